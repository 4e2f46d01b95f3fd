//! How wins are read: the rules, and diagrams of the lines and patterns that pay.

use super::{Book, CONTENT, Chapter, cards, share, symbol};
use crate::game::{Cell, Game};
use crate::screens::scene::{Color, Rect, Text};
use crate::screens::widgets::{self, Align, Grid, Icon, Scene};

const RULES_A_PAGE: usize = 6;
const LINES_A_PAGE: usize = 20;
const PATTERNS_A_PAGE: usize = 12;

pub fn rules(book: &Book) -> Chapter {
    Chapter {
        title: "How to win",
        pages: book.help.rules.len().div_ceil(RULES_A_PAGE),
        footnote: "The framed symbols are an example of a win.",
        draw: |scene, book, part| {
            example(
                scene,
                book,
                Rect { x: CONTENT.x + 30.0, y: CONTENT.y + 8.0, w: 830.0, h: CONTENT.h - 16.0 },
            );
            let rules = share(&book.help.rules, RULES_A_PAGE, part);
            let mut room = Rect { x: CONTENT.x + 930.0, w: CONTENT.w - 936.0, ..CONTENT };
            if let Some((wild, note)) = &book.help.wild {
                room.h -= 290.0;
                let card = Rect { y: room.bottom() + 10.0, h: 250.0, ..room };
                widgets::card(scene, card);
                symbol(scene, *wild, Rect { w: 260.0, ..card }.inset(20.0));
                let words = Rect { x: card.x + 250.0, w: card.w - 260.0, ..card }.inset(16.0);
                widgets::paragraph(scene, note, words, Align::Left, 34.0, scene.theme().colors.text);
            }
            widgets::bullets(scene, rules, room, 40.0);
        },
    }
}

fn on_line(rows: &[u8]) -> Vec<Cell> {
    (0..).zip(rows).map(|(reel, &row)| Cell(reel, row)).collect()
}

/// The best run on the first line, or else the best symbol in the last pattern.
fn example(scene: &mut Scene, book: &Book, room: Rect) {
    let (rules, help) = (&book.machine.game().rules, &book.help);
    let line = rules.lines().first();
    let run =
        line.zip(help.pays.first()).map(|(line, row)| (on_line(&line[..row.pays[0].0 as usize]), row.symbol));
    let pattern = || Some((help.patterns.last()?.0.cells.clone(), help.pattern_values.first()?.0));
    let (mut board, win) = (rules.rest_spin().board, run.or_else(pattern));
    let cells = win.map_or_else(Vec::new, |(cells, symbol)| {
        cells.iter().for_each(|&Cell(reel, row)| board[usize::from(reel)][usize::from(row)] = symbol);
        cells
    });
    let grid = widgets::board(scene, room, &board, rules.symbols(), &cells);
    if let Some(line) = line {
        let (path, accent) = (grid.path(line), scene.theme().colors.accent);
        widgets::icon(scene, Icon::Right, (grid.place.x - 32.0, path[0].1), 32.0, accent);
        widgets::icon(scene, Icon::Left, (grid.place.right() + 32.0, path[path.len() - 1].1), 32.0, accent);
    }
}

pub fn lines(book: &Book) -> Chapter {
    let count = book.machine.game().rules.lines().len();
    Chapter {
        title: "Lines",
        // A single line is already drawn beside the rules.
        pages: if count > 1 { count.div_ceil(LINES_A_PAGE) } else { 0 },
        footnote: "Every line is played at every bet.",
        draw: |scene, book, part| {
            let rules = &book.machine.game().rules;
            let numbered: Vec<_> = (1..).zip(rules.lines()).collect();
            let shapes = [(3, 2), (4, 3), (5, 3), (5, 4)];
            cards(scene, share(&numbered, LINES_A_PAGE, part), &shapes, |scene, (number, rows), place| {
                let style = Text::meter(40.0).color(scene.theme().colors.button).fit(64.0);
                scene.text(&format!("{number}"), (place.x + 52.0, place.center().1), style);
                let room = Rect { x: place.x + 76.0, w: place.w - 80.0, ..place }.inset(18.0);
                let grid = diagram(scene, rules, &on_line(rows), room);
                scene.beam(&grid.path(rows), 16.0, Color::WHITE);
            });
        },
    }
}

pub fn patterns(book: &Book) -> Chapter {
    Chapter {
        title: "Patterns",
        pages: book.help.patterns.len().div_ceil(PATTERNS_A_PAGE),
        footnote: "Patterns are tried in this order. The pay table gives each symbol's pay for each factor.",
        draw: |scene, book, part| {
            let patterns = share(&book.help.patterns, PATTERNS_A_PAGE, part);
            cards(scene, patterns, &[(3, 2), (4, 3)], |scene, (pattern, places), place| {
                let inner = place.inset(20.0);
                widgets::line(
                    scene,
                    &pattern.name,
                    Rect { h: 36.0, ..inner },
                    Align::Center,
                    Text::label(26.0).color(Color::WHITE),
                );
                let below = Rect { y: inner.y + 44.0, h: inner.h - 44.0, ..inner };
                diagram(
                    scene,
                    &book.machine.game().rules,
                    &pattern.cells,
                    Rect { w: below.w * 0.62, ..below },
                );
                let style = Text::meter(56.0).color(scene.theme().colors.button).fit(below.w * 0.32);
                scene.text(
                    &format!("×{}", pattern.factor),
                    below.at(0.82, if *places > 1 { 0.36 } else { 0.5 }),
                    style,
                );
                if *places > 1 {
                    let style = Text::body(26.0).color(scene.theme().colors.label).fit(below.w * 0.34);
                    scene.text(&format!("{places} places"), below.at(0.82, 0.76), style);
                }
            });
        },
    }
}

/// The board as tiles, with some of them lit.
fn diagram(scene: &mut Scene, rules: &Game, lit: &[Cell], room: Rect) -> Grid {
    let colors = scene.theme().colors.clone();
    let grid = Grid::fitted(room, rules.reels(), rules.rows(), (1.15, 1.0));
    for reel in 0..grid.across {
        scene.gradient(grid.column(reel).inset(1.5), colors.label.alpha(0.3), colors.label.alpha(0.16));
    }
    for row in 1..grid.down {
        scene.fill(Rect { y: grid.at(0, row).y - 1.5, h: 3.0, ..grid.place }, Color::BLACK.alpha(0.8));
    }
    for &cell in lit {
        let (top, bottom) = (colors.accent.mix(Color::WHITE, 0.25), colors.accent.mix(Color::BLACK, 0.4));
        scene.gradient(grid.cell(cell).inset(1.5), top, bottom);
    }
    grid
}
