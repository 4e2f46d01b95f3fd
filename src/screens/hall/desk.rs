//! The hall's control deck. Money is where it is in the games.

use reelhouse_hal::panel::Button;

use super::contracts::{bar, leading, tally};
use super::open;
use crate::hall::FLOOR;
use crate::ledger::Mode;
use crate::machine::{Place, State};
use crate::screens::deck::{self, SMALL_PRINT_Y, SPIN, button};
use crate::screens::scene::{Color, Group, Rect, Scene, Sprite, Text};
use crate::screens::tween::wave;
use crate::screens::widgets::{self, Face, Icon, Look, press, reading, slot};
use crate::screens::{Action, View};

/// Seconds.
const ARRIVING: f32 = 0.1;
const PROMOTIONAL: Rect = slot(114.0, 200.0);
const CONTRACT: Rect = slot(1400.0, 304.0);

pub fn draw(scene: &mut Scene<Action>, view: View, lit: Place) {
    let machine = view.machine;
    deck::ground(scene, view);
    if machine.has_contracts() {
        scene.sprite(Sprite::Meter, PROMOTIONAL);
        reading(
            scene,
            PROMOTIONAL,
            "Promotional",
            &view.show(machine.books().promotional),
            Text::meter(38.0),
        );
        button(scene, view, slot(322.0, 122.0), "Cash\nout", Button::CashOut);
        contract(scene, view);
        choice(scene, view, lit, CONTRACT.x - 8.0);
    } else {
        button(scene, view, slot(114.0, 330.0), "Cash out", Button::CashOut);
        choice(scene, view, lit, CONTRACT.right());
    }
    deck::session(scene, view);
    let hint = match machine.mode() {
        Mode::Demo => "Touch a cabinet to play · Touch the floor or use the arrow keys to walk",
        Mode::Amusement | Mode::Cash => "Touch a cabinet to play · Touch the floor to walk",
    };
    scene.text(hint, (1110.0, SMALL_PRINT_Y), Text::label(19.0).color(view.theme.colors.button).fit(1140.0));
    deck::demo_tag(scene, view);
}

/// A place's caption, its name, and what its button says.
fn words(view: View<'_>, place: Place) -> (&str, &str, &str) {
    match place {
        Place::Cabinet(game) => ("Game", view.machine.games()[game].rules.name(), "PLAY"),
        Place::FortuneTable => ("Free, and only for fun", "Fortune table", "SIT"),
        Place::Visitor(identity) => ("Visitor", FLOOR.visitors[identity].name.as_str(), "TALK"),
    }
}

/// What is in the spotlight, between the arrows that move it, and the button that opens it.
fn choice(scene: &mut Scene<Action>, view: View, lit: Place, right: f32) {
    let (caption, name, verb) = words(view, lit);
    let place = slot(832.0, right - 932.0);
    for (x, icon, button) in [(732.0, Icon::Left, Button::Left), (right - 96.0, Icon::Right, Button::Right)] {
        widgets::button(scene, slot(x, 96.0), Face::Icon(icon), Look::Plain, press(button));
    }
    let (verb, action) =
        if view.machine.talk().is_some() { ("OK", press(Button::Select)) } else { (verb, open(lit)) };
    scene.sprite(Sprite::Meter, place);
    scene.sprite(Sprite::Spin, SPIN);
    scene.sprite(Sprite::SpinLit, SPIN).alpha(0.6 * wave(view.clock(), 2.0));
    let letter = |scene: &mut Scene<Action>, (caption, name, verb)| {
        reading(scene, place, caption, name, Text::meter(42.0).gold());
        scene.text(verb, SPIN.center(), Text::banner(46.0).color(Color::WHITE).fit(128.0));
    };
    letter(scene, (caption, name, verb));
    // Walking moves the spotlight, so these are lettered unseen on the way in, and not in mid-stride.
    if matches!(view.machine.state(), State::Hall { .. }) && view.elapsed() < ARRIVING {
        for place in (0..view.machine.games().len()).map(Place::Cabinet).chain([Place::FortuneTable]) {
            scene.group(Group::new().opacity(0.0), |scene| letter(scene, words(view, place)));
        }
    }
    scene.target(place, open(lit));
    scene.target(SPIN, action);
}

fn contract(scene: &mut Scene<Action>, view: View) {
    scene.sprite(Sprite::Meter, CONTRACT);
    let Some((visitor, contract)) = leading(view.machine.open_contracts()) else {
        return reading(scene, CONTRACT, "Contracts", "Talk to a visitor", Text::meter(28.0));
    };
    let caption = format!("{}'s contract", FLOOR.visitors[visitor].name);
    scene.text(&caption, CONTRACT.at(0.5, 0.25), Text::label(20.0));
    let style = if contract.claimable() { Text::meter(32.0).gold() } else { Text::meter(32.0) };
    scene.text(&tally(contract), CONTRACT.at(0.5, 0.54), style);
    bar(scene, Rect::centered(CONTRACT.at(0.5, 0.8), CONTRACT.w - 56.0, 8.0), contract);
    scene.target(CONTRACT, open(Place::Visitor(visitor)));
}
