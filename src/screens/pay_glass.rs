//! The pay glass: a game's best pays at the current bet, as rows of symbols.

use super::scene::{Color, Rect, Scene, Sprite, Text};
use super::tween::wave;
use super::{Action, View, banner};
use crate::game::{PayRow, Symbol, Win};

const MOST_ROWS: usize = 12;
const FOOTNOTE: f32 = 30.0;

/// So many of a symbol, and what they pay in credits.
#[derive(Clone, Copy)]
pub struct Pay {
    /// `None` for a pair of any symbol that has no row of its own.
    symbol: Option<Symbol>,
    count: usize,
    credits: u64,
}

/// Each symbol's best pay, best first, and then the pairs. For patterns, it is the smallest shape.
pub fn best_pays(view: View) -> Vec<Pay> {
    let rules = &view.machine.game().rules;
    let table = rules.pay_table(view.machine.bet());
    let pay = |symbol, count, credits| Pay { symbol: Some(symbol), count, credits };
    let best = |row: &PayRow| pay(row.symbol, row.pays[0].0 as usize, row.pays[0].1);
    let mut pays: Vec<Pay> = table.pays.iter().map(best).collect();
    if let Some(shape) = rules.patterns().iter().min_by_key(|shape| shape.cells.len()) {
        let values = table.pattern_values.iter();
        pays.extend(values.map(|&(symbol, value)| pay(symbol, shape.cells.len(), value * shape.factor)));
    }
    // Pairs that pay the least are one row, if no symbol is left out.
    let least = table.pairs.last().map(|pair| pair.1).filter(|_| table.pairs.len() == rules.symbols().len());
    let named = table.pairs.iter().filter(|pair| Some(pair.1) != least);
    pays.extend(named.map(|&(symbol, credits)| pay(symbol, 2, credits)));
    pays.extend(least.map(|credits| Pay { symbol: None, count: 2, credits }));
    pays.extend(table.scatter.iter().map(best));
    pays
}

/// The rows of the wins in `lit` are picked out.
pub fn draw(scene: &mut Scene<Action>, view: View, glass: Rect, lit: &[Win]) {
    let mut pays = best_pays(view);
    pays.truncate(MOST_ROWS);
    let pitch = ((glass.h - FOOTNOTE) / pays.len().max(1) as f32).min(96.0);
    for (row, pay) in pays.iter().enumerate() {
        let place = Rect { y: glass.y + pitch * row as f32, h: pitch, ..glass };
        if lit.iter().any(|win| Some(win.symbol) == pay.symbol && win.cells.len() == pay.count) {
            let glow = 0.6 + 0.4 * wave(view.clock(), 0.9);
            scene.sprite(Sprite::ButtonLit, place.inset(-3.0)).corners(18.0).alpha(glow);
        }
        banner::rule(scene, Rect { y: place.bottom(), h: 1.0, ..place }, Color::WHITE.alpha(0.12));
        draw_row(scene, view, Rect::centered(place.center(), place.w - 16.0, pitch - 4.0), pay, 30.0);
    }
    let footnote = (glass.center().0, glass.bottom() - FOOTNOTE / 2.0 + 2.0);
    scene.text("Pays include the stake", footnote, Text::label(17.0).fit(glass.w));
}

/// The symbols on the left of the place, and the amount on the right.
pub fn draw_row(scene: &mut Scene<Action>, view: View, place: Rect, pay: &Pay, size: f32) {
    let step = (place.w * 0.6 / pay.count as f32).min(place.h * 1.2);
    if let Some(art) = pay.symbol.and_then(|symbol| view.theme.symbol(symbol)) {
        // A cell may be far from square, and the symbol fills only its shorter side.
        let (w, h) = art.still.size;
        let scale = 0.95 * step.min(place.h) / w.min(h);
        for index in 0..pay.count {
            let center = (place.x + step * (index as f32 + 0.5), place.center().1);
            scene.sprite(art.still, Rect::centered(center, w * scale, h * scale));
        }
    } else {
        let style = Text::label(size * 0.68).color(view.theme.colors.text).left().fit(place.w * 0.58);
        scene.text("Any other pair", (place.x + 4.0, place.center().1), style);
    }
    let style = Text::meter(size).gold().outlined().right().fit(place.w * 0.36);
    scene.text(&view.show_credits(pay.credits), place.at(1.0, 0.5), style);
}
