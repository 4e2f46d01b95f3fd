//! The bank of cabinets, each with its game's poster and live jackpots.

use super::GOLD;
use crate::hall::Bank;
use crate::machine::{Control, Place, State};
use crate::screens::base::shade;
use crate::screens::scene::{Color, Group, Rect, Scene, Sprite, Text};
use crate::screens::tween::wave;
use crate::screens::{Action, View};

/// On the dais, under the sign.
const BANK: Rect = Rect::new(591.0, 98.0, 738.0, 416.0);
/// Places on a cabinet at its full size.
const BODY: Rect = Rect::new(0.0, 0.0, 240.0, 416.0);
const POSTER: Rect = Rect::new(22.0, 81.0, 196.0, 245.0);
const LIGHTS: Rect = Rect::new(-30.0, 0.0, 300.0, 380.0);
const DISPLAY: Rect = Rect::new(26.0, 28.0, 188.0, 44.0);
const PITCH: f32 = 246.0;
/// Smaller than this, the display could not be read.
const SMALLEST_LETTERED: f32 = 0.45;
const NEON: [u32; 6] = [0xb458ff, 0xff4838, 0x30e070, 0x38a8ff, 0xffa828, 0xff58b8];
/// For each jackpot, when a game has several.
const TURN_SECONDS: f32 = 4.0;

/// The first games stand on the floor, and later ones on the ledges above.
fn place(bank: Bank, game: usize) -> Rect {
    let (across, tier_height) = (bank.across(), BANK.h / bank.tiers as f32);
    let scale = (BANK.w / (across as f32 * PITCH)).min(tier_height / BODY.h);
    let (tier, column) = (game / across, game % across);
    let in_tier = across.min(bank.games - tier * across);
    let x = BANK.center().0 + BANK.w / across as f32 * (column as f32 - (in_tier - 1) as f32 / 2.0);
    let (w, h) = (BODY.w * scale, BODY.h * scale);
    Rect::new(x - w / 2.0, BANK.bottom() - tier_height * tier as f32 - h, w, h)
}

pub fn draw(scene: &mut Scene<Action>, view: View, lit: Place, time: f32) {
    let (art, bank) = (view.theme.hall(), Bank::new(view.machine.games().len()));
    for tier in 1..bank.tiers {
        let y = place(bank, tier * bank.across()).bottom() - 8.0;
        scene.sprite(art.ledge, Rect::new(BANK.x + 10.0, y, BANK.w - 20.0, 16.0));
    }
    // Layer by layer, since neighbours' lights overlap and each change of texture costs.
    let each = |scene: &mut Scene<Action>, draw: &dyn Fn(&mut Scene<Action>, usize, f32)| {
        for game in 0..bank.games {
            let place = place(bank, game);
            let scale = place.w / BODY.w;
            let group = Group::new().zoom((0.0, 0.0), scale).shift(place.x, place.y);
            scene.group(group, |scene| draw(scene, game, scale));
        }
    };
    let neon = |game: usize| Color::hex(NEON[game % NEON.len()]);
    let strength = |game: usize| {
        if lit == Place::Cabinet(game) { 1.0 } else { 0.3 + 0.25 * wave(time - 0.5 * game as f32, 2.4) }
    };
    each(scene, &|scene, game, _| {
        if game < bank.across() {
            let pool = Rect::centered((BODY.center().0, BODY.h + 50.0), 330.0, 110.0);
            scene.sprite(Sprite::Glow, pool).tint(neon(game)).alpha(0.55 * strength(game)).additive();
        }
    });
    each(scene, &|scene, game, _| {
        scene.sprite(art.cabinet, BODY);
        scene.target(BODY, Action::Control(Control::Game(game)));
    });
    each(scene, &|scene, game, _| {
        let bright = lit == Place::Cabinet(game) || view.machine.state() == State::Attract;
        if let Some(poster) = view.theme.poster(game) {
            scene.sprite(poster, POSTER).tint(shade(if bright { 1.0 } else { 0.74 }));
        }
    });
    each(scene, &|scene, game, _| {
        scene.sprite(art.cabinet_light, LIGHTS).tint(neon(game)).alpha(strength(game)).additive();
    });
    each(scene, &|scene, game, scale| {
        if lit == Place::Cabinet(game) {
            scene.sprite(Sprite::CellFrame, POSTER.inset(-20.0)).hollow().alpha(0.7 + 0.3 * wave(time, 1.2));
        }
        if scale >= SMALLEST_LETTERED {
            display(scene, view, game, time);
        }
    });
}

/// A lower bet wins only a share of a jackpot, so the display names the bet.
fn display(scene: &mut Scene<Action>, view: View, index: usize, time: f32) {
    let (machine, game) = (view.machine, &view.machine.games()[index]);
    let bet = game.bets[game.bets.len() - 1];
    let jackpots = machine.jackpots(game, bet);
    let turn = ((time / TURN_SECONDS) as usize).checked_rem(jackpots.len());
    let (caption, amount) = match turn.map(|turn| jackpots[turn]) {
        Some((name, amount)) => (format!("{name} at {} bet", view.show_credits(bet)), view.show(amount)),
        None => ("Play from".into(), view.show_credits(game.bets[0])),
    };
    scene.text(&caption, DISPLAY.at(0.5, 0.2), Text::label(14.0).color(GOLD).fit(DISPLAY.w - 10.0));
    scene.text(&amount, DISPLAY.at(0.5, 0.69), Text::meter(28.0).color(Color::WHITE).fit(DISPLAY.w));
}
