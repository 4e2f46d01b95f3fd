//! Cash-out. Its ticket is a likeness: the real number never shows, since a photograph would redeem it.

use reelhouse_hal::printer::Ticket;

use super::scene::{Color, Group, Rect, Sprite};
use super::widgets::{self, Scene, TICKET_SIZE};
use crate::ledger::Mode;
use crate::machine::{CashOut, CashOutStage, Machine};

const MOUTH: Rect = Rect::new(500.0, 240.0, 110.0, 440.0);
const ZOOM: f32 = 1.3;
/// The share of the ticket that shows before the printer has proved that all of it is out.
const WHILE_PRINTING: f32 = 0.8;

pub fn draw(scene: &mut Scene, machine: &Machine, CashOut { amount, stage }: CashOut) {
    let (seconds, shown) = (machine.elapsed().as_secs_f32(), machine.currency().show(amount));
    let eased = |seconds: f32| 1.0 - (-seconds).exp();
    let (title, advice, out) = match stage {
        CashOutStage::Asked => ("Cashing out", "One moment, please.", 0.0),
        CashOutStage::Printing => (
            "Printing your ticket",
            "Please wait until it is all the way out.",
            WHILE_PRINTING * eased(seconds * 2.2),
        ),
        CashOutStage::Printed => (
            "Take your ticket",
            "Thank you for playing.",
            WHILE_PRINTING + (1.0 - WHILE_PRINTING) * eased(seconds * 9.0),
        ),
        CashOutStage::Score => ("Thank you for playing", "For amusement only. It has no cash value.", 0.0),
    };
    widgets::paying(scene, title, advice);
    match stage {
        CashOutStage::Asked => widgets::plaque(scene, machine, "Your credit", &shown),
        CashOutStage::Score => widgets::plaque(scene, machine, "Your final score", &shown),
        CashOutStage::Printing | CashOutStage::Printed => printer(scene, &likeness(machine, amount), out),
    }
    widgets::deck(scene);
    widgets::credit(scene, machine, widgets::slot(540.0, 400.0));
    widgets::meter(scene, widgets::slot(980.0, 400.0), "Cash out", &shown);
}

fn likeness(machine: &Machine, amount: crate::ledger::Money) -> Ticket {
    Ticket {
        title: "CASHOUT TICKET".into(),
        notice: if machine.mode() == Mode::Cash { "" } else { "NO CASH VALUE" }.into(),
        site: machine.books().preferences.site.clone(),
        amount: machine.currency().show(amount),
        amount_in_words: machine.currency().in_words(amount),
        ..Ticket::default()
    }
}

fn printer(scene: &mut Scene, ticket: &Ticket, out: f32) {
    let (accent, (slot, middle)) = (scene.theme().colors.accent, MOUTH.center());
    let (w, h) = (TICKET_SIZE.0 * ZOOM, TICKET_SIZE.1 * ZOOM);
    scene
        .sprite(Sprite::Glow, Rect::centered((slot + w / 2.0, middle), 1100.0, 560.0))
        .tint(accent)
        .alpha(0.3 * out)
        .additive();
    scene.sprite(Sprite::ButtonLit, MOUTH);
    scene.rounded(Rect::centered((slot, middle), 22.0, h + 24.0), 11.0, Color::BLACK, Color::hex(0x141414));
    let paper = Rect::new(slot + w * (out - 1.0), middle - h / 2.0, w, h);
    let outside = Rect::new(slot, MOUTH.y, w + 20.0, MOUTH.h);
    scene.group(Group::new().clip(outside), |scene| {
        scene.gradient(
            Rect::new(paper.x, paper.bottom(), w, 22.0),
            Color::BLACK.alpha(0.5),
            Color::BLACK.alpha(0.0),
        );
        scene.group(Group::new().zoom((0.0, 0.0), ZOOM).shift(paper.x, paper.y), |scene| {
            widgets::ticket(scene, ticket)
        });
        let shadow = Rect { x: slot, w: (w * out).min(48.0), ..paper };
        scene.gradient_across(shadow, Color::BLACK.alpha(0.6), Color::BLACK.alpha(0.0));
    });
}
