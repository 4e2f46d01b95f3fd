//! The help pages. All that they say of a game comes from its file, at the current bet.

mod cabinet;
mod features;
mod pays;
mod shapes;

use reelhouse_hal::panel::Button;

use super::scene::{Color, Rect, Sprite};
use super::widgets::{self, Face, Grid, Icon, Look, Scene, press, slot};
use crate::game::{Help, Symbol};
use crate::machine::Machine;

const PANEL: Rect = Rect::new(16.0, 4.0, 1888.0, 918.0);
const CONTENT: Rect = Rect::new(84.0, 132.0, 1752.0, 672.0);

/// What the pages are made from.
struct Book<'a> {
    machine: &'a Machine,
    help: Help,
    prices: Vec<pays::Price>,
}

/// Pages on one subject. `draw` is given the page's place among them.
struct Chapter {
    title: &'static str,
    pages: usize,
    footnote: &'static str,
    draw: fn(&mut Scene, &Book, usize),
}

impl Book<'_> {
    fn money(&self, credits: u64) -> String {
        self.machine.currency().show(self.machine.money(credits))
    }

    fn chapters(&self) -> [Chapter; 8] {
        [
            pays::symbols(self),
            pays::combos(self),
            shapes::rules(self),
            shapes::lines(self),
            shapes::patterns(self),
            features::chapter(self),
            cabinet::fair_play(self),
            cabinet::controls(),
        ]
    }
}

/// `turned` counts presses to the right, and wraps round.
pub fn draw(scene: &mut Scene, machine: &Machine, turned: i32) {
    let help = machine
        .game()
        .rules
        .help_in(machine.bet(), &|credits| machine.currency().show(machine.money(credits)));
    let book = Book { machine, prices: pays::prices(&help), help };
    let chapters = book.chapters();
    let count: usize = chapters.iter().map(|chapter| chapter.pages).sum();
    let page = turned.rem_euclid(count as i32) as usize;
    widgets::stage(scene, PANEL);
    let mut pages = chapters.iter().flat_map(|chapter| (0..chapter.pages).map(move |part| (chapter, part)));
    if let Some((chapter, part)) = pages.nth(page) {
        widgets::heading(scene, chapter.title, Rect::new(120.0, 48.0, 1680.0, 74.0));
        (chapter.draw)(scene, &book, part);
        widgets::notice(scene, machine, chapter.footnote, Rect::new(120.0, 806.0, 1680.0, 42.0));
    }
    dots(scene, page, count);
    deck(scene, machine, page, count);
}

fn dots(scene: &mut Scene, page: usize, count: usize) {
    let pitch = (1500.0 / count as f32).min(40.0);
    for dot in 0..count {
        let at = (960.0 + pitch * (dot as f32 - (count - 1) as f32 / 2.0), 864.0);
        let (scale, tint) = if dot == page { (1.0, Color::WHITE) } else { (0.55, Color::hex(0x8c8074)) };
        scene.sprite_at(Sprite::Bulb, at).scale(scale).tint(tint);
    }
}

fn deck(scene: &mut Scene, machine: &Machine, page: usize, count: usize) {
    let (bet, top) = (machine.table().bet, machine.game().bets.len() - 1);
    widgets::deck(scene);
    for (x, width, face, usable, button) in [
        (24.0, 220.0, Face::Both(Icon::Cross, "Close"), true, Button::Help),
        (744.0, 110.0, Face::Icon(Icon::Minus), bet > 0, Button::BetDown),
        (1148.0, 110.0, Face::Icon(Icon::Plus), bet < top, Button::BetUp),
        (1376.0, 140.0, Face::Icon(Icon::Left), true, Button::Left),
        (1756.0, 140.0, Face::Icon(Icon::Right), true, Button::Right),
    ] {
        widgets::button(scene, slot(x, width), face, Look::off_unless(usable), press(button));
    }
    widgets::credit(scene, machine, slot(290.0, 380.0));
    widgets::meter(scene, slot(866.0, 270.0), "Bet", &machine.currency().show(machine.stake()));
    widgets::meter(scene, slot(1528.0, 216.0), "Page", &format!("{} / {count}", page + 1));
}

/// One page's share of a list, in pages as nearly equal as they can be.
fn share<T>(items: &[T], most: usize, part: usize) -> &[T] {
    let each = items.len().div_ceil(items.len().div_ceil(most).max(1)).max(1);
    items.chunks(each).nth(part).unwrap_or_default()
}

/// Draws a card for each item, on the first of `shapes` (across, down) that holds them all.
fn cards<T>(
    scene: &mut Scene,
    items: &[T],
    shapes: &[(usize, usize)],
    mut draw: impl FnMut(&mut Scene, &T, Rect),
) {
    let Some(&(across, down)) = shapes.iter().find(|(across, down)| across * down >= items.len()) else {
        return;
    };
    let grid = Grid { place: CONTENT, across, down };
    let spare = (down - items.len().div_ceil(across)) as f32 * grid.at(0, 0).h;
    for (index, item) in items.iter().enumerate() {
        let place = grid.nth(index, items.len()).inset(6.0).shifted(0.0, spare / 2.0);
        widgets::card(scene, place);
        draw(scene, item, place);
    }
}

fn symbol(scene: &mut Scene, symbol: Symbol, room: Rect) {
    if let Some(picture) = scene.theme().symbol(symbol).map(|art| art.still) {
        scene.sprite(picture, room.fit(picture.size));
    }
}
