//! The wild, each feature and each progressive.

use super::{Book, Chapter, cards, symbol};
use crate::game::{FeatureHelp, FeatureKind, Symbol};
use crate::screens::scene::{Color, Rect, Sprite, Text};
use crate::screens::widgets::{self, Align, Scene};

const A_PAGE: usize = 2;

enum Entry<'a> {
    Wild(&'a (Symbol, String)),
    Feature(&'a FeatureHelp),
    /// With its level.
    Jackpot(&'a FeatureHelp, usize),
}

fn entries<'a>(book: &'a Book) -> Vec<Entry<'a>> {
    let of_kind = |jackpot: bool| {
        book.help.features.iter().filter(move |it| (it.kind == FeatureKind::Jackpot) == jackpot)
    };
    let jackpots = of_kind(true).zip(0..).map(|(feature, level)| Entry::Jackpot(feature, level));
    jackpots.chain(book.help.wild.iter().map(Entry::Wild)).chain(of_kind(false).map(Entry::Feature)).collect()
}

pub fn chapter(book: &Book) -> Chapter {
    Chapter {
        title: "Features",
        pages: entries(book).len().div_ceil(A_PAGE),
        footnote: "Amounts are for your bet. Every choice has a time-out, and can be made with the buttons.",
        draw: |scene, book, part| {
            let entries = entries(book);
            let entries = entries.chunks(A_PAGE).nth(part).unwrap_or_default();
            cards(scene, entries, &[(1, A_PAGE)], |scene, entry, place| card(scene, book, entry, place));
        },
    }
}

fn card(scene: &mut Scene, book: &Book, entry: &Entry, place: Rect) {
    let art = Rect::centered((place.x + 190.0, place.center().1), 270.0, 250.0);
    let accent = scene.theme().colors.accent;
    scene.sprite(Sprite::Glow, art.inset(-30.0)).tint(accent).alpha(0.3).additive();
    let (title, sentences) = match entry {
        Entry::Wild((wild, note)) => {
            symbol(scene, *wild, art);
            ("Wild", std::slice::from_ref(note))
        }
        Entry::Feature(feature) | Entry::Jackpot(feature, _) => {
            match feature.symbol {
                Some(it) => symbol(scene, it, art),
                None => wheel(scene, art.fit((1.0, 1.0))),
            }
            (feature.title.as_str(), &feature.sentences[..])
        }
    };
    let mut head = Rect::new(place.x + 380.0, place.y + 20.0, place.w - 420.0, 56.0);
    widgets::rule(scene, Rect { y: head.bottom() + 2.0, h: 2.0, ..head });
    widgets::bullets(scene, sentences, Rect { y: head.bottom() + 10.0, h: place.h - 104.0, ..head }, 34.0);
    let machine = book.machine;
    if let Entry::Jackpot(_, level) = entry
        && let Some((_, amount)) = machine.jackpots(machine.game(), machine.bet()).get(*level)
    {
        let style = Text::meter(46.0).color(scene.theme().colors.button).right().fit(480.0);
        head.w -=
            scene.text(&format!("Now {}", machine.currency().show(*amount)), head.at(1.0, 0.5), style).w
                + 30.0;
    }
    widgets::line(scene, title, head, Align::Left, Text::banner(46.0));
}

fn wheel(scene: &mut Scene, place: Rect) {
    const SEGMENTS: [u32; 4] = [0xd02040, 0x1f6fd8, 0xe8a818, 0x1c9c50];
    const COUNT: usize = 12;
    let (center, scale) = (place.center(), place.w / 900.0);
    let rim = |turn: f32| {
        let (sin, cos) = (turn / COUNT as f32 * std::f32::consts::TAU).sin_cos();
        (center.0 + 400.0 * scale * sin, center.1 - 400.0 * scale * cos)
    };
    for index in 0..COUNT {
        let color = Color::hex(SEGMENTS[index % SEGMENTS.len()]);
        let edge = [-0.5, 0.0, 0.5].map(|step| (rim(index as f32 + step), color));
        scene.polygon([(center, color.mix(Color::BLACK, 0.6))].into_iter().chain(edge));
    }
    scene.sprite(Sprite::WheelRim, place);
    scene.sprite_at(Sprite::WheelHub, center).scale(scale * 1.2);
    scene.sprite_at(Sprite::WheelPointer, place.at(0.5, 0.07)).scale(scale * 1.3);
}
