//! The attract loop: the reels at rest, then the title, the top pays and the jackpots in turn.
//! It never spins and never marks a win.

use std::f32::consts::TAU;

use super::base::{self, Look};
use super::scene::{Group, Rect, SCREEN, Scene, Sprite, Text};
use super::tween::{looped, pop, ramp, wave};
use super::{Action, View, effects, pay_glass, reels};
use crate::game::Symbol;

const SLIDE: f32 = 7.0;
const DOORS: f32 = 0.8;
const FADE: f32 = 0.35;
/// Slides are laid out here, and scaled to the theme's window.
const CARD: Rect = Rect::new(360.0, 220.0, 1200.0, 660.0);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slide {
    Reels,
    Title,
    Pays,
    Jackpots,
}

pub fn draw(scene: &mut Scene<Action>, view: View) {
    let slides = [Slide::Reels, Slide::Title, Slide::Pays, Slide::Jackpots];
    let slides = &slides[..if view.machine.game().rules.progressives().is_empty() { 3 } else { 4 }];
    let time = looped(view.machine.elapsed());
    let (turn, time) = ((time / SLIDE) as usize, time % SLIDE);
    let (slide, window, look) = (slides[turn % slides.len()], view.theme.layout.window, Look::of(view));
    // The reels part like doors on the scenery, in front of which the other slides take turns.
    let closed = if turn == 0 { 1.0 } else { ramp(time, 0.0, DOORS) } - ramp(time, SLIDE - DOORS, SLIDE);
    let reels = |scene: &mut Scene<Action>| {
        reels::draw(scene, view, &look);
        effects::twinkle(scene, window, 5, 72.0, time);
    };
    base::cabinet(scene, view, &look, |scene| {
        let scenery =
            |scene: &mut Scene<Action>| _ = scene.sprite(Sprite::Backdrop, SCREEN).tint(base::shade(0.5));
        if slide == Slide::Reels {
            return effects::doors(scene, window, 1.0 - closed, reels, scenery);
        }
        scenery(scene);
        let presence = ramp(time, 0.0, FADE) - ramp(time, SLIDE - FADE, SLIDE);
        scene.group(Group::new().opacity(presence), |scene| card(scene, view, slide, time));
    });
    base::jackpots(scene, view);
    base::logo(scene, view, 1.0);
}

fn card(scene: &mut Scene<Action>, view: View, slide: Slide, time: f32) {
    let (window, colors) = (view.theme.layout.window, &view.theme.colors);
    let (x, y) = window.center();
    let scale = window.fit((CARD.w, CARD.h)).w / CARD.w;
    let card = Group::new().shift(x - CARD.center().0, y - CARD.center().1).zoom((x, y), scale);
    scene.group(card, |scene| {
        let size = if slide == Slide::Title { 900.0 } else { 760.0 };
        effects::rays(scene, CARD.center(), size, colors.accent.alpha(0.45), time);
        effects::twinkle(scene, CARD, 6, 64.0, time);
        match slide {
            Slide::Title => title(scene, view, time),
            Slide::Pays => pays(scene, view, time),
            Slide::Jackpots | Slide::Reels => jackpots(scene, view, time),
        }
    });
}

/// The game's symbols circle its name.
fn title(scene: &mut Scene<Action>, view: View, time: f32) {
    let (x, y) = (CARD.center().0, CARD.center().1 - 25.0);
    let count = view.theme.needs().symbols.len().min(10);
    for index in 0..count {
        let Some(art) = view.theme.symbol(Symbol(index as u8)) else { continue };
        let (sin, cos) = (TAU * index as f32 / count as f32 + time * 0.35).sin_cos();
        let size = (1580.0 + 260.0 * sin) / count.max(8) as f32 * pop(time, 0.3 + 0.05 * index as f32);
        let place = Rect::centered((x + 490.0 * cos, y + 212.0 * sin), size * 1.4, size);
        scene.sprite(art.still, place.fit(art.still.size)).rotate(-8.0 * cos);
    }
    let place = Rect::centered((x, y), 780.0, 240.0).fit(view.theme.sprite(Sprite::Logo).size);
    scene.sprite(Sprite::Logo, place).scale(pop(time, 0.2) * (1.0 + 0.04 * wave(time, 2.0)));
}

fn heading(scene: &mut Scene<Action>, words: &str, time: f32) {
    scene.text(words, CARD.at(0.5, 0.1), Text::banner(68.0).fit(1000.0).scale(pop(time, 0.3)));
}

fn pays(scene: &mut Scene<Action>, view: View, time: f32) {
    heading(scene, &format!("TOP PAYS AT {}", view.show(view.machine.stake())), time);
    for (row, pay) in pay_glass::best_pays(view).iter().take(4).enumerate() {
        let place = Rect::new(CARD.x + 130.0, CARD.y + 128.0 + 118.0 * row as f32, CARD.w - 260.0, 114.0);
        let sway = 1.0 + 0.03 * wave(time - 0.3 * row as f32, 2.4);
        scene.group(Group::new().zoom(place.center(), pop(time, 0.5 + 0.18 * row as f32) * sway), |scene| {
            pay_glass::draw_row(scene, view, place, pay, 68.0);
        });
    }
}

fn jackpots(scene: &mut Scene<Action>, view: View, time: f32) {
    heading(scene, &format!("JACKPOTS AT {}", view.show(view.machine.stake())), time);
    let levels = view.machine.jackpots(view.machine.game(), view.machine.bet());
    for (level, ((name, amount), (down, scale))) in levels.iter().zip([(0.39, 1.7), (0.74, 1.3)]).enumerate()
    {
        let place = Rect::centered(CARD.at(0.5, down), 460.0 * scale, 140.0 * scale);
        scene.group(Group::new().zoom(place.center(), pop(time, 0.5 + 0.25 * level as f32)), |scene| {
            base::plaque(scene, view, place, level, name, &view.show(*amount));
        });
    }
}
