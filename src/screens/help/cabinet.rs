//! The returns, how the result is decided, and the controls.

use super::{Book, CONTENT, Chapter, cards};
use crate::ledger::percent;
use crate::screens::scene::{Rect, Sprite, Text};
use crate::screens::widgets::{self, Align, Icon, Scene};

const BETS_A_PAGE: usize = 8;

/// Each button, what it does, and the keys that stand for it.
const CONTROLS: [(&str, &str, &str); 10] = [
    ("Spin", "Plays a game, or moves a feature on.", "Space or Enter"),
    ("Bet + −", "Changes the bet, between games.", "W and S, or Up and Down"),
    ("Max bet", "Chooses the top bet. It does not spin.", "M"),
    ("Cash out", "Pays out all of your credit.", "C"),
    ("Help", "Opens and closes these pages.", "P"),
    ("Hall, back", "Closes a page, or leaves for the hall.", "Escape"),
    ("Left, right", "Steps through pages, choices and wins.", "A and D, or Left and Right"),
    ("Select", "Takes the choice that is marked.", "Enter"),
    ("Call", "Calls staff, or cancels the call.", "T"),
    ("Credit", "Adds play money, where it is offered.", "F"),
];

pub fn fair_play(book: &Book) -> Chapter {
    Chapter {
        title: "Fair play",
        pages: book.machine.game().bets.len().div_ceil(BETS_A_PAGE),
        footnote: "The return is an average over very many games. It promises nothing for one visit.",
        draw: |scene, book, part| {
            returns(scene, book, part, Rect { w: 600.0, ..CONTENT }.inset(6.0));
            let stop = if book.machine.books().preferences.skill_stop {
                "Pressing SPIN again stops the reels sooner. It cannot change the result."
            } else {
                "The reels stop by themselves. No button can change the result."
            };
            let notes = [
                "The result is drawn at random when the stake is taken. Earlier games make no difference to it.",
                stop,
                "A reel slows down only when the reels already stopped leave a feature or a top prize possible.",
                book.help
                    .near_miss
                    .as_deref()
                    .unwrap_or("No losing board is arranged to look like a near miss."),
                "After a power cut, the same game goes on with the same result.",
            ];
            widgets::bullets(
                scene,
                &notes,
                Rect { x: CONTENT.x + 660.0, w: CONTENT.w - 680.0, ..CONTENT },
                34.0,
            );
        },
    }
}

fn returns(scene: &mut Scene, book: &Book, part: usize, place: Rect) {
    let (theme, game) = (scene.theme().clone(), book.machine.game());
    widgets::card(scene, place);
    let (left, right) = (place.x + 76.0, place.right() - 44.0);
    scene.text("Bet", (left, place.y + 52.0), Text::label(26.0).left());
    scene.text("Return to player", (right, place.y + 52.0), Text::label(26.0).right());
    widgets::rule(scene, Rect::new(place.x + 20.0, place.y + 84.0, place.w - 40.0, 2.0));
    let pitch = ((place.h - 116.0) / game.bets.len().min(BETS_A_PAGE) as f32).min(110.0);
    let rows = game.bets.iter().zip(&game.returns).skip(part * BETS_A_PAGE).take(BETS_A_PAGE);
    for (index, (&bet, &rtp)) in rows.enumerate() {
        let y = place.y + 96.0 + pitch * (index as f32 + 0.5);
        let color = if bet == book.machine.bet() { theme.colors.accent } else { theme.colors.text };
        if bet == book.machine.bet() {
            scene
                .sprite(Sprite::Glow, Rect::centered((place.center().0, y), place.w, 100.0))
                .tint(color)
                .alpha(0.3)
                .additive();
            widgets::icon(scene, Icon::Right, (left - 30.0, y), 24.0, color);
        }
        scene.text(&book.money(bet), (left, y), Text::meter(40.0).color(color).left().fit(250.0));
        scene.text(&percent(rtp), (right, y), Text::meter(40.0).color(color).right().fit(220.0));
    }
}

pub fn controls() -> Chapter {
    Chapter {
        title: "Buttons and keys",
        pages: 1,
        footnote: "A button that is held down counts once.",
        draw: |scene, _, _| {
            cards(scene, &CONTROLS, &[(2, 5)], |scene, (name, does, keys), place| {
                let colors = scene.theme().colors.clone();
                let cap = Rect::new(place.x + 18.0, place.y + 20.0, 210.0, place.h - 40.0);
                scene.sprite(Sprite::Button, cap).corners(26.0);
                scene.text(
                    name,
                    cap.center(),
                    Text::label(24.0).color(colors.button).outlined().fit(cap.w - 32.0),
                );
                let row = |y: f32| Rect::new(cap.right() + 18.0, place.y + y, place.w - 270.0, 40.0);
                widgets::line(scene, does, row(22.0), Align::Left, Text::body(30.0));
                widgets::line(
                    scene,
                    &format!("Key: {keys}"),
                    row(60.0),
                    Align::Left,
                    Text::body(26.0).color(colors.label),
                );
            });
        },
    }
}
