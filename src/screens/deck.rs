//! The control deck: buttons, meters and the small print.

use reelhouse_hal::panel::Button;

use super::base::shade;
use super::scene::{Color, Group, Rect, Scene, Sprite, Text};
use super::tween::{ramp, swell, wave};
use super::widgets::{self, press, reading, slot};
use super::{Action, View, banner, wins};
use crate::ledger::Mode;
use crate::machine::{Phase, State};

pub(super) const SPIN: Rect = Rect::new(1712.0, 874.0, 200.0, 200.0);
const CREDIT: Rect = slot(452.0, 272.0);
const WIN: Rect = slot(732.0, 456.0);
const BET: Rect = slot(1296.0, 190.0);
pub(super) const SMALL_PRINT_Y: f32 = 1062.0;

pub fn draw(scene: &mut Scene<Action>, view: View) {
    let machine = view.machine;
    ground(scene, view);
    let (help, cash_out) = if machine.games().len() > 1 {
        button(scene, view, slot(114.0, 100.0), "Hall", Button::Back);
        (slot(218.0, 100.0), slot(322.0, 122.0))
    } else {
        (slot(114.0, 140.0), slot(258.0, 186.0))
    };
    button(scene, view, help, "Help", Button::Help);
    button(scene, view, cash_out, "Cash\nout", Button::CashOut);
    for (x, control) in [(1196.0, Button::BetDown), (1490.0, Button::BetUp)] {
        button(scene, view, slot(x, 96.0), if control == Button::BetUp { "+" } else { "−" }, control);
    }
    button(scene, view, slot(1590.0, 114.0), "Max\nbet", Button::MaxBet);
    meters(scene, view);
    small_print(scene, view);
    spin_button(scene, view);
}

/// The deck with what it always has before a player: the call button and the credit meter.
pub(super) fn ground(scene: &mut Scene<Action>, view: View) {
    widgets::deck(scene);
    let call = if view.machine.attendant_called() { "Called" } else { "Call" };
    button(scene, view, slot(14.0, 96.0).inset(8.0), call, Button::Attendant);
    widgets::credit(scene, view.machine, CREDIT);
}

/// From 1 at a press, by touch or otherwise, to 0 a moment later.
fn pressed(view: View, button: Button) -> f32 {
    view.machine.since_press(button).map_or(0.0, |since| 1.0 - ramp(since.as_secs_f32(), 0.08, 0.26))
}

/// A button that dims when it is not offered, and dips and lights when it is pressed.
pub fn button(scene: &mut Scene<Action>, view: View, place: Rect, caption: &str, button: Button) {
    let (offered, pressed) = (view.machine.offers(button), pressed(view, button));
    let latched = button == Button::Attendant && view.machine.attendant_called();
    scene.group(Group::new().zoom(place.center(), 1.0 - 0.06 * pressed), |scene| {
        scene.sprite(Sprite::Button, place).tint(shade(if offered { 1.0 } else { 0.5 }));
        scene.sprite(Sprite::ButtonLit, place).alpha(if latched { 1.0 } else { pressed });
        let style = if caption.chars().count() == 1 { Text::meter(56.0) } else { Text::label(23.0) };
        let style = style.color(view.theme.colors.button).alpha(if offered { 1.0 } else { 0.35 });
        scene.text(caption, place.center(), style.fit(place.w - 26.0));
    });
    scene.target(place, press(button));
}

fn spin_button(scene: &mut Scene<Action>, view: View) {
    let machine = view.machine;
    let turning = machine.table().reels.is_some();
    let offered = machine.offers(Button::Spin);
    let caption = match (machine.state(), machine.featured().map(|it| it.play.phase)) {
        _ if turning && offered => "STOP",
        (State::Win(celebration), _) if celebration.is_big() => "SKIP",
        (_, Some(Phase::Choosing)) => "PICK",
        (_, Some(Phase::Ready)) => "START",
        (_, Some(Phase::Total)) => "OK",
        _ => "SPIN",
    };
    let pressed = pressed(view, Button::Spin).max(pressed(view, Button::Select));
    let beckoning = if machine.awaits_player() { 0.8 * wave(view.elapsed(), 1.2) } else { 0.0 };
    scene.group(Group::new().zoom(SPIN.center(), 1.0 - 0.06 * pressed), |scene| {
        let light = shade(if offered { 1.0 } else { 0.5 });
        scene.sprite(Sprite::Spin, SPIN).tint(light);
        scene.sprite(Sprite::SpinLit, SPIN).alpha(pressed.max(beckoning));
        scene.text(caption, SPIN.center(), Text::banner(46.0).color(light).fit(128.0));
    });
    scene.target(SPIN, press(Button::Spin));
}

fn meters(scene: &mut Scene<Action>, view: View) {
    let (machine, figures) = (view.machine, Text::meter(48.0));
    scene.sprite(Sprite::Meter, WIN);
    widgets::meter(scene, BET, "Bet", &view.show(machine.stake()));

    let won = machine.shown_win();
    let open_stake =
        machine.books().round.as_ref().filter(|_| machine.state() != State::Spin).map(|it| it.stake);
    let net = open_stake.or(machine.table().outcome.map(|outcome| outcome.stake)).map(|stake| won.net(stake));
    let paid = Rect { w: WIN.w * 0.56, ..WIN };
    let style = match machine.state() {
        State::Win(it) => {
            figures.gold().scale(1.0 + 0.14 * swell(view.elapsed(), it.count.as_secs_f32(), 0.35))
        }
        _ if net.is_some_and(|net| net > 0) => figures.gold(),
        _ => figures,
    };
    reading(scene, paid, "Win", &view.show(won), style);
    banner::rule(
        scene,
        Rect::new(paid.right() - 1.0, WIN.y + 20.0, 2.0, WIN.h - 40.0),
        view.theme.colors.label.alpha(0.3),
    );
    let counting = matches!(machine.state(), State::Win(it) if machine.elapsed() < it.count);
    let net = net.filter(|_| !counting).map_or("–".into(), |net| machine.currency().show_net(net));
    reading(scene, Rect { x: paid.right(), w: WIN.w - paid.w, ..WIN }, "Net", &net, Text::meter(38.0));
}

pub(super) fn session(scene: &mut Scene<Action>, view: View) {
    let (machine, small) = (view.machine, Text::label(17.0));
    if let Some(session) = machine.table().session.filter(|_| !wins::counting_big(view)) {
        let minutes = session.played(machine.now()).as_secs() / 60;
        let words =
            format!("Played {minutes} min · Session net {}", machine.currency().show_net(session.net));
        scene.text(&words, (24.0, SMALL_PRINT_Y), small.left().fit(480.0));
    }
}

fn small_print(scene: &mut Scene<Action>, view: View) {
    let colors = &view.theme.colors;
    session(scene, view);
    let message = Text::label(21.0).color(colors.button).fit(740.0);
    scene.text(&wins::message(view), (WIN.center().0, SMALL_PRINT_Y), message);
    let warning = Text::body(16.0).color(colors.label).right().fit(360.0);
    scene.text("Malfunction voids all pays and plays", (1712.0, SMALL_PRINT_Y), warning);

    let denomination = format!("1 credit = {}", view.show_credits(1));
    tag(scene, &denomination, Rect::new(50.0, 888.0, 180.0, 34.0), Sprite::Meter);
    demo_tag(scene, view);
}

pub(super) fn demo_tag(scene: &mut Scene<Action>, view: View) {
    if view.machine.mode() == Mode::Demo {
        tag(scene, "Demo", Rect::new(1822.0, 2.0, 94.0, 30.0), Sprite::ButtonLit);
    }
}

pub(super) fn tag(scene: &mut Scene<Action>, words: &str, place: Rect, ground: Sprite) {
    scene.sprite(ground, place).corners(14.0);
    scene.text(words, place.center(), Text::label(17.0).color(Color::WHITE).outlined().fit(place.w - 24.0));
}
