//! What the bench can do to the cabinet: notes, switches, faults and forced features.

use reelhouse_hal::panel::Switch;

use super::{BenchAction, BenchView, DIM, ENGRAVED, lens, plate};
use crate::screens::scene::{Color, Rect, Sprite, Text};
use crate::screens::widgets::{self, Align, Face, Grid, Look, Scene};

const PAPERS: [u32; 6] = [0xc8e8c0, 0xc0d8f4, 0xf8d4a8, 0xe0c8f0, 0xf8c4c4, 0xf4e8a0];
const RED: Color = Color::hex(0xff4030);
const AMBER: Color = Color::hex(0xffb020);

pub fn acceptor(scene: &mut Scene, view: &BenchView, place: Rect) {
    let Some(accepting) = view.accepting else {
        let room = plate(scene, place, "Acceptor", "");
        return widgets::paragraph(
            scene,
            "The config names a real acceptor.",
            room,
            Align::Center,
            26.0,
            DIM,
        );
    };
    let state = if accepting { "Ready" } else { "Refusing" };
    let room = plate(scene, place, "Acceptor", &format!("{state}. The cash box holds {}", view.cash_box));
    lens(
        scene,
        Rect::centered((place.x + 204.0, place.y + 26.0), 24.0, 24.0),
        Color::hex(0x40ff70),
        accepting,
    );
    let grid = Grid { place: room, across: 3, down: 2 };
    for (index, (value, paper)) in view.notes.iter().zip(PAPERS).enumerate() {
        let (place, paper) = (grid.nth(index, view.notes.len()).inset(4.0), Color::hex(paper));
        scene.sprite(Sprite::BenchNote, place).tint(paper);
        let ink = paper.mix(Color::BLACK, 0.82);
        scene.text(value, place.center(), Text::meter(34.0).color(ink).fit(place.w * 0.46));
        view.control(scene, place, BenchAction::Note(index));
    }
}

/// A switch, its pilot lamp and its name.
fn lever(scene: &mut Scene, place: Rect, name: &str, on: bool, keyed: bool, color: Color) {
    let body = Rect::centered((place.x + 30.0, place.center().1), 56.0, 56.0);
    if keyed {
        scene.sprite(Sprite::BenchKey, body).rotate(if on { 90.0 } else { 0.0 });
    } else {
        scene.sprite(Sprite::BenchToggle, body).stretch(1.0, if on { -1.0 } else { 1.0 });
    }
    lens(scene, Rect::centered(body.at(0.98, 0.16), 18.0, 18.0), color, on);
    let style =
        Text::body(20.0).leading(1.1).left().color(if on { color.mix(Color::WHITE, 0.45) } else { ENGRAVED });
    scene.text(name, (place.x + 72.0, place.center().1), style.fit(place.w - 74.0));
}

pub fn switches(scene: &mut Scene, view: &BenchView, place: Rect) {
    let room = plate(
        scene,
        place,
        "Doors, keys and sensors",
        "The service key opens diagnostics. The reset key ends a handpay.",
    );
    let grid = Grid { place: room, across: view.switches.len(), down: 1 };
    for (index, &(switch, on)) in view.switches.iter().enumerate() {
        let (name, states, keyed) = match switch {
            Switch::MainDoor => ("Main\ndoor", ["shut", "OPEN"], false),
            Switch::LogicDoor => ("Logic\ndoor", ["shut", "OPEN"], false),
            Switch::CashDoor => ("Cash\ndoor", ["shut", "OPEN"], false),
            Switch::Tilt => ("Tilt\nsensor", ["still", "SHAKEN"], false),
            Switch::ServiceKey => ("Service\nkey", ["off", "TURNED"], true),
            Switch::ResetKey => ("Reset\nkey", ["off", "TURNED"], true),
            Switch::PowerFail => ("Power\nsupply", ["good", "FAILING"], false),
        };
        let place = grid.column(index);
        lever(scene, place, &format!("{name}\n{}", states[usize::from(on)]), on, keyed, AMBER);
        view.control(scene, place, BenchAction::Switch(switch));
    }
}

pub fn faults(scene: &mut Scene, view: &BenchView, place: Rect) {
    let room = plate(scene, place, "Faults", "Up breaks it, and down mends it.");
    let grid = Grid { place: room, across: 4, down: view.faults.len().div_ceil(4) };
    for (index, (name, on)) in view.faults.iter().enumerate() {
        let place = grid.nth(index, view.faults.len());
        let name = name
            .rsplit_once('-')
            .map_or(name.clone(), |(device, fault)| format!("{}\n{fault}", device.replace('-', " ")));
        lever(scene, place, &name, *on, false, RED);
        view.control(scene, place, BenchAction::Fault(index));
    }
}

pub fn forces(scene: &mut Scene, view: &BenchView, place: Rect) {
    let room = plate(scene, place, "Next spin starts", "");
    if view.forces.is_empty() {
        widgets::paragraph(scene, "This game has no feature to force.", room, Align::Center, 26.0, DIM);
    }
    let grid = Grid { place: room, across: 2, down: 3 };
    for (index, &force) in view.forces.iter().enumerate() {
        let (place, armed) = (grid.nth(index, view.forces.len()).inset(1.0), view.forced == Some(force));
        let name = force.to_string().replace('-', "\n");
        view.button(
            scene,
            place,
            Face::Caption(&name),
            if armed { Look::Lit } else { Look::Plain },
            BenchAction::Force(force),
        );
        if armed {
            widgets::icon(scene, widgets::Icon::Tick, place.at(0.94, 0.14), 30.0, widgets::GOOD);
        }
    }
}
