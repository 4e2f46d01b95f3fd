//! Notices, and the prompt that tells a player with no credit how to get some.

use reelhouse_hal::panel::Button;

use super::scene::{Group, Rect, Scene, Sprite, Text};
use super::tween::{pop, ramp, wave};
use super::{Action, View, wins};
use crate::ledger::Mode;
use crate::machine::{Control, NOTICE_LASTS, State};

const HEIGHT: f32 = 84.0;
const WIDEST: f32 = 1240.0;

pub fn draw(scene: &mut Scene<Action>, view: View) {
    let machine = view.machine;
    let mut y = if wins::has_strip(view) || machine.awaits_player() { 812.0 } else { 881.0 };
    let waiting = matches!(machine.state(), State::Attract | State::Idle) && machine.books().between_rounds();
    let waiting = waiting || (machine.in_hall() && machine.talk().is_none());
    if waiting && machine.books().playable() < machine.money(machine.game().bets[0]) {
        let place = toast(scene, view, how_to_pay(view), y, 0.25 + 0.6 * wave(view.clock(), 2.0));
        if machine.offers(Button::Credit) {
            scene.target(place, Action::Control(Control::Button(Button::Credit)));
        }
        y -= HEIGHT + 6.0;
    }
    if let Some(notice) = machine.notice() {
        let (age, life) = ((machine.now() - notice.since).as_secs_f32(), NOTICE_LASTS.as_secs_f32());
        let arrival = Group::new().zoom((960.0, y), 0.8 + 0.2 * pop(age, 0.0));
        scene.group(arrival.opacity(1.0 - ramp(age, life - 0.3, life)), |scene| {
            toast(scene, view, &notice.text, y, 0.0);
        });
    }
}

fn how_to_pay(view: View) -> &'static str {
    match view.machine.mode() {
        Mode::Demo => "Press N to insert a play note, B for the test bench",
        Mode::Amusement if view.machine.offers(Button::Credit) => "Press the credit button, or touch here",
        Mode::Amusement | Mode::Cash => "Insert money",
    }
}

fn toast(scene: &mut Scene<Action>, view: View, words: &str, y: f32, lit: f32) -> Rect {
    let style = Text::body(34.0).color(view.theme.colors.text).fit(WIDEST);
    let place = Rect::centered((960.0, y), (scene.measure(words, style).0 + 110.0).round(), HEIGHT);
    scene.sprite(Sprite::Button, place);
    scene.sprite(Sprite::ButtonLit, place).alpha(lit);
    scene.text(words, place.center(), style.outlined());
    place
}
