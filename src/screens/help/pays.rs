//! What each symbol and each combination pays.

use super::{Book, Chapter, cards, share, symbol};
use crate::game::{ComboRow, Help, PayRow, Symbol};
use crate::screens::scene::{Rect, Sprite, Text};
use crate::screens::widgets::{self, Align, Grid, Scene};

const MOST_ROWS: usize = 8;
/// Cards of up to this many rows are short, and more of them fit.
const FEW_ROWS: usize = 4;
const COMBOS_A_PAGE: usize = 4;
/// More symbols than this on one reel of a combination are named, not pictured.
const MOST_PICTURED: usize = 6;

/// One symbol's card.
pub struct Price {
    symbol: Symbol,
    /// How its pays are counted, where that is not along a line, or what more it can win.
    caption: Option<&'static str>,
    /// What is needed, and the credits that it pays.
    rows: Vec<(String, u64)>,
}

pub fn prices(help: &Help) -> Vec<Price> {
    let counted = |row: &PayRow, caption| Price {
        symbol: row.symbol,
        caption,
        rows: row.pays.iter().map(|(count, credits)| (count.to_string(), *credits)).collect(),
    };
    let jackpot = |row: &PayRow| {
        let mut levels =
            help.features.iter().filter(|feature| feature.kind == crate::game::FeatureKind::Jackpot);
        levels.any(|level| level.symbol == Some(row.symbol)).then_some("+ Progressive")
    };
    let mut prices: Vec<Price> = help.pays.iter().map(|row| counted(row, jackpot(row))).collect();
    for &(symbol, credits) in &help.pairs {
        let row = ("Pair".into(), credits);
        match prices.iter_mut().find(|price| price.symbol == symbol) {
            Some(price) => price.rows.push(row),
            None => prices.push(Price { symbol, caption: None, rows: vec![row] }),
        }
    }
    prices.extend(help.scatter.iter().map(|row| counted(row, Some("Anywhere"))));
    let mut factors: Vec<u64> = help.patterns.iter().map(|(pattern, _)| pattern.factor).collect();
    factors.sort_unstable_by(|a, b| b.cmp(a));
    factors.dedup();
    prices.extend(help.pattern_values.iter().map(|&(symbol, value)| Price {
        symbol,
        caption: (!help.pays.is_empty()).then_some("Patterns"),
        rows: factors.iter().map(|factor| (format!("×{factor}"), value.saturating_mul(*factor))).collect(),
    }));
    let parts = |price: &Price| {
        let part = |rows: &[(String, u64)]| Price { rows: rows.to_vec(), ..*price };
        price.rows.chunks(MOST_ROWS).map(part).collect::<Vec<_>>()
    };
    prices.iter().flat_map(parts).collect()
}

fn shapes(book: &Book) -> (&'static [(usize, usize)], usize) {
    if book.prices.iter().all(|price| price.rows.len() <= FEW_ROWS) {
        (&[(3, 2), (3, 3), (4, 3)], 12)
    } else {
        (&[(3, 2), (4, 2)], 8)
    }
}

pub fn symbols(book: &Book) -> Chapter {
    let footnote = match (book.help.pays.is_empty(), book.help.patterns.is_empty()) {
        (_, true) => {
            "Amounts are for your bet, and include the stake. A number is how many in a row, from the left."
        }
        (true, false) => {
            "Amounts are for your bet, and include the stake. Each is for one pattern of that factor."
        }
        (false, false) => "Amounts are for your bet, and include the stake.",
    };
    let draw = |scene: &mut Scene, book: &Book, part| {
        let (shapes, most) = shapes(book);
        cards(scene, share(&book.prices, most, part), shapes, |scene, price, place| {
            card(scene, book, price, place)
        });
    };
    Chapter { title: "Pay table", pages: book.prices.len().div_ceil(shapes(book).1), footnote, draw }
}

fn card(scene: &mut Scene, book: &Book, price: &Price, place: Rect) {
    let theme = scene.theme().clone();
    let side = place.w * 0.42;
    let mut art = Rect::centered((place.x + 16.0 + side / 2.0, place.center().1), side, place.h - 24.0);
    if let Some(caption) = price.caption {
        art.h -= 40.0;
        scene.text(caption, (art.center().0, art.bottom() + 16.0), Text::label(20.0).fit(side));
    }
    scene
        .sprite(Sprite::Glow, art.fit((1.0, 1.0)).inset(-10.0))
        .tint(theme.colors.label)
        .alpha(0.3)
        .additive();
    symbol(scene, price.symbol, art);
    let pitch = ((place.h - 36.0) / price.rows.len() as f32).min(58.0);
    let size: f32 = if pitch < 46.0 { 30.0 } else { 46.0 };
    let (left, right) = (art.right() + 12.0, place.right() - 26.0);
    for (index, (count, credits)) in price.rows.iter().enumerate() {
        let y = place.center().1 + pitch * (index as f32 - (price.rows.len() - 1) as f32 / 2.0);
        let count = scene.text(
            count,
            (left, y),
            Text::meter(size.min(40.0)).color(theme.colors.label).left().fit(90.0),
        );
        let style = Text::meter(size).color(theme.colors.button).right().fit(right - count.right() - 12.0);
        scene.text(&book.money(*credits), (right, y), style);
        if index > 0 {
            scene.fill(Rect::new(left, y - pitch / 2.0, right - left, 1.0), theme.colors.label.alpha(0.2));
        }
    }
}

pub fn combos(book: &Book) -> Chapter {
    Chapter {
        title: "Combinations",
        pages: book.help.combos.len().div_ceil(COMBOS_A_PAGE),
        footnote: "On a line, from the left. Where a reel shows several symbols, any one of them will do.",
        draw: |scene, book, part| {
            let combos = share(&book.help.combos, COMBOS_A_PAGE, part);
            cards(scene, combos, &[(1, 3), (1, COMBOS_A_PAGE)], |scene, row, place| {
                combo(scene, book, row, place)
            });
        },
    }
}

fn combo(scene: &mut Scene, book: &Book, combo: &ComboRow, place: Rect) {
    let (theme, rules) = (scene.theme().clone(), &book.machine.game().rules);
    let reels =
        Grid { place: Rect { w: place.w - 360.0, ..place }.inset(16.0), across: rules.reels(), down: 1 };
    for (reel, allowed) in combo.reels.iter().enumerate() {
        let room = reels.column(reel).inset(5.0);
        scene.fill(Rect::new(room.right() + 4.0, room.y, 2.0, room.h), theme.colors.label.alpha(0.25));
        if allowed.len() <= MOST_PICTURED && allowed.len() < rules.symbols().len() {
            let down = if room.w / allowed.len() as f32 >= room.h / 2.0 { 1 } else { 2 };
            let grid = Grid::fitted(room, allowed.len().div_ceil(down), down, (1.0, 1.0));
            (0..).zip(allowed).for_each(|(index, &it)| symbol(scene, it, grid.nth(index, allowed.len())));
            continue;
        }
        let names = |wanted: bool| {
            let symbols =
                (0..).zip(rules.symbols()).filter(|(at, _)| allowed.contains(&Symbol(*at)) == wanted);
            symbols.map(|(_, name)| name.as_str()).collect::<Vec<_>>()
        };
        let text = match (names(true), names(false)) {
            (_, barred) if barred.is_empty() => "Any".into(),
            (allowed, barred) if barred.len() < allowed.len() => format!("Any but {}", barred.join(", ")),
            (allowed, _) => allowed.join(", "),
        };
        widgets::paragraph(scene, &text, room, Align::Center, 34.0, theme.colors.text);
    }
    let style = Text::meter(48.0).color(theme.colors.button).right().fit(310.0);
    scene.text(&book.money(combo.credits), (place.right() - 36.0, place.center().1), style);
}
