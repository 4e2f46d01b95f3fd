//! The vault: a wall of boxes, whose doors swing open on their prizes.

use simple_easing::cubic_out;

use super::stars::cursor;
use crate::game::Vault;
use crate::machine::{Control, Featured, Phase, Tier};
use crate::screens::banner::{self, COUNTERS};
use crate::screens::base::shade;
use crate::screens::effects::{self, Fountain};
use crate::screens::scene::{Group, Rect, Scene, Sprite, Text};
use crate::screens::tween::{pop, ramp};
use crate::screens::{Action, View};

const WALL: Rect = Rect::new(250.0, 190.0, 1420.0, 666.0);
/// A box with the space round it.
const PITCH: (f32, f32) = (310.0, 222.0);
const BOX: (f32, f32) = (280.0, 200.0);
/// Long enough ago for any movement to be over.
const LONG_AGO: f32 = 60.0;

/// The boxes, as large as they fit, in full rows if that costs nothing.
fn places(count: usize) -> impl Iterator<Item = Rect> {
    let scale = |columns: usize| {
        (WALL.w / (PITCH.0 * columns as f32))
            .min(WALL.h / (PITCH.1 * count.div_ceil(columns) as f32))
            .min(1.25)
    };
    let merit = |&columns: &usize| ((scale(columns) * 100.0) as u32, count.is_multiple_of(columns), columns);
    let columns = (1..=count).max_by_key(merit).unwrap_or(1);
    let (scale, rows) = (scale(columns), count.div_ceil(columns));
    (0..count).map(move |index| {
        let (row, column) = (index / columns, index % columns);
        let across = column as f32 - (columns.min(count - row * columns) - 1) as f32 / 2.0;
        let down = row as f32 - (rows - 1) as f32 / 2.0;
        let place = Rect::centered(WALL.center(), BOX.0 * scale, BOX.1 * scale);
        place.shifted(across * PITCH.0 * scale, down * PITCH.1 * scale)
    })
}

pub fn draw(scene: &mut Scene<Action>, view: View, featured: &Featured, vault: &Vault) {
    let (phase, time, count) = (featured.play.phase, view.elapsed(), vault.prizes.len());
    for ((place, &prize), index) in places(count).zip(&vault.prizes).zip(0..=u8::MAX) {
        let (picked, in_turn) = (featured.chosen.contains(&index), f32::from(index) / count as f32);
        let open_for = match phase {
            Phase::Opened if featured.chosen.last() == Some(&index) => time,
            Phase::Result if !picked => time - 0.1 - 0.7 * in_turn,
            _ if picked || phase == Phase::Total => LONG_AGO,
            _ => -1.0,
        };
        let scale = if phase == Phase::Intro { pop(time, 1.5 + 0.45 * in_turn) } else { 1.0 };
        scene.group(Group::new().zoom(place.center(), scale), |scene| {
            draw_box(scene, view, place, &view.show_credits(prize), picked, open_for);
        });
        if phase == Phase::Choosing && !picked {
            scene.target(place, Action::Control(Control::Pick(index)));
        }
    }
    let left = usize::from(vault.picks).saturating_sub(featured.chosen.len());
    banner::headline(scene, if phase == Phase::Intro || left == 0 { "VAULT BONUS" } else { "PICK A BOX" });
    banner::counter(scene, COUNTERS[0], "PICKS LEFT", &left.to_string());
    banner::counter(scene, COUNTERS[1], "BONUS WIN", &view.show(view.machine.feature_win()));
    let place_of = |index: Option<&u8>| places(count).nth(usize::from(*index?));
    match phase {
        Phase::Intro => invitation(scene, vault, time),
        Phase::Choosing => {
            effects::twinkle(scene, WALL.inset(110.0), 4, 64.0, view.clock());
            place_of(Some(&featured.play.cursor)).into_iter().for_each(|place| cursor(scene, view, place));
            banner::countdown(scene, view, featured.play, "Auto pick", (960.0, 888.0));
        }
        Phase::Opened if Tier::of(view.machine.feature_win(), view.machine.stake()).is_some() => {
            place_of(featured.chosen.last()).into_iter().for_each(|place| spill(scene, place, time));
        }
        _ => {}
    }
}

fn invitation(scene: &mut Scene<Action>, vault: &Vault, time: f32) {
    let words = format!("Pick {} {}", vault.picks, if vault.picks == 1 { "box" } else { "boxes" });
    scene.group(Group::new().opacity(1.0 - ramp(time, 1.45, 1.7)), |scene| {
        banner::announce(scene, &words, WALL.center(), 1100.0, time - 0.45);
    });
}

fn spill(scene: &mut Scene<Action>, place: Rect, time: f32) {
    effects::burst(scene, place.center(), place.w * 0.8, time - 0.15);
    let from = place.at(0.5, 0.2);
    let fountain = Fountain { from, rate: 50.0, throw: (0.0, -620.0), spread: 420.0, size: 60.0, seed: 6 };
    scene.group(Group::new().opacity(1.0 - ramp(time, 0.85, 1.1)), |scene| {
        fountain.draw(scene, time - 0.15, 0.25)
    });
}

/// `time` is since the door began to open, and negative before that.
fn draw_box(scene: &mut Scene<Action>, view: View, place: Rect, prize: &str, picked: bool, time: f32) {
    let (open, colors) = (cubic_out(ramp(time, 0.0, 0.45)), &view.theme.colors);
    if time > 0.0 {
        scene.sprite(Sprite::BoxOpen, place).tint(shade(if picked { 1.0 } else { 0.42 }));
        if picked {
            scene.sprite(Sprite::Glow, place.inset(place.h * 0.08)).tint(colors.accent).alpha(0.55);
            let style = Text::meter(place.h * 0.3).gold().outlined().fit(place.w * 0.74);
            scene.text(prize, place.center(), style.scale(pop(time, 0.08)));
        } else {
            let style = Text::meter(place.h * 0.22).color(colors.label).fit(place.w * 0.7);
            scene.text(prize, place.at(0.5, 0.45), style);
            scene.text("Not picked", place.at(0.5, 0.67), Text::label(place.h * 0.1).alpha(0.8));
        }
    }
    // The door turns on its left edge, away from the light.
    let door = Rect { w: place.w * (1.0 - open), ..place };
    scene.sprite(Sprite::Box, door).tint(shade(1.0 - 0.6 * open)).stretch(1.0, 1.0 + 0.12 * open);
}
