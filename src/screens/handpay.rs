//! Handpay: the amount, large enough to read from across the room.

use super::widgets::{self, Scene};
use crate::ledger::Payout;
use crate::machine::Machine;

pub fn draw(scene: &mut Scene, machine: &Machine) {
    let books = machine.books();
    let caption = match books.payout {
        Some(Payout::Win { jackpots, .. }) if !jackpots.is_zero() => "Jackpot, to be paid by hand",
        Some(Payout::Win { .. }) => "Your win, to be paid by hand",
        _ => "Your credit, to be paid by hand",
    };
    let advice = "Please stay at this machine. It is locked until the attendant has paid you.";
    widgets::paying(scene, "Call attendant", advice);
    widgets::plaque(scene, machine, caption, &machine.currency().show(books.pending()));
    widgets::locked_deck(scene, machine, "The attendant pays, and then turns the reset key.");
}
