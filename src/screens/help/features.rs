//! Each feature and each progressive.

use super::{Book, Chapter, cards, symbol};
use crate::game::{FeatureHelp, FeatureKind};
use crate::screens::scene::{Group, Rect, Sprite, Text};
use crate::screens::wheel_face::{self, Segment};
use crate::screens::widgets::{self, Align, Scene};

const A_PAGE: usize = 2;

pub fn chapter(book: &Book) -> Chapter {
    Chapter {
        title: "Features",
        pages: book.help.features.len().div_ceil(A_PAGE),
        footnote: "Amounts are for your bet. Every choice has a time-out, and can be made with the buttons.",
        draw: |scene, book, part| {
            let machine = book.machine;
            let mut pools =
                machine.jackpots(machine.game(), machine.bet()).into_iter().map(|(_, amount)| amount);
            let pool =
                |feature: &FeatureHelp| (feature.kind == FeatureKind::Jackpot).then(|| pools.next())?;
            let features = book.help.features.iter().zip(book.help.features.iter().map(pool));
            let features: Vec<_> = features.collect();
            let features = features.chunks(A_PAGE).nth(part).unwrap_or_default();
            cards(scene, features, &[(1, A_PAGE)], |scene, (feature, pool), place| {
                card(scene, feature, pool.map(|amount| machine.currency().show(amount)), place);
            });
        },
    }
}

/// `pool` is what a progressive would pay now.
fn card(scene: &mut Scene, feature: &FeatureHelp, pool: Option<String>, place: Rect) {
    let art = Rect::centered((place.x + 170.0, place.center().1), 270.0, 250.0);
    let accent = scene.theme().colors.accent;
    scene.sprite(Sprite::Glow, art.inset(-30.0)).tint(accent).alpha(0.3).additive();
    match feature.symbol {
        Some(it) => symbol(scene, it, art),
        None => wheel(scene, art.fit((1.0, 1.0))),
    }
    let mut head = Rect::new(place.x + 340.0, place.y + 20.0, place.w - 380.0, 56.0);
    widgets::rule(scene, Rect { y: head.bottom() + 2.0, h: 2.0, ..head });
    widgets::bullets(
        scene,
        &feature.sentences,
        Rect { y: head.bottom() + 10.0, h: place.h - 104.0, ..head },
        34.0,
    );
    if let Some(pool) = pool {
        let style = Text::meter(46.0).color(scene.theme().colors.button).right().fit(480.0);
        head.w -= scene.text(&format!("Now {pool}"), head.at(1.0, 0.5), style).w + 30.0;
    }
    widgets::line(scene, &feature.title, head, Align::Left, Text::banner(46.0));
}

fn wheel(scene: &mut Scene, place: Rect) {
    let segments = vec![Segment { label: String::new(), jackpot: false, light: 1.0 }; 12];
    let (x, y) = place.center();
    let small = Group::new().zoom((0.0, 0.0), place.w / 2.0 / wheel_face::REACH * 1.1).shift(x, y);
    scene.group(small, |scene| wheel_face::draw(scene, &segments, 0.0));
}
