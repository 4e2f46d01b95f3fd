//! A ticket as the 17 fields of template 0, which is stored in the printer.

use crate::printer::Ticket;
use crate::printer::text::{dashed, labelled, spelled, wrapped};

const COLUMNS: usize = 64;
/// The template's fields that a ticket leaves empty.
const SPARE_FIELDS: usize = 3;

/// One print command for each piece of paper. Only a slip with many details needs more than one.
pub fn pages(ticket: &Ticket) -> Vec<Vec<u8>> {
    let details: Vec<String> = ticket.details.iter().flat_map(|line| lines(line)).collect();
    let pages = details.len().div_ceil(SPARE_FIELDS).max(1);
    (0..pages).map(|at| page(ticket, &details[at * SPARE_FIELDS..])).collect()
}

fn lines(text: &str) -> Vec<String> {
    wrapped(&spelled(text, "").replace(['^', '|', '*', '~'], " "), COLUMNS)
}

fn page(ticket: &Ticket, details: &[String]) -> Vec<u8> {
    let line = |text: &str, at: usize| lines(text).into_iter().nth(at).unwrap_or_default();
    let detail = |at: usize| details.get(at).cloned().unwrap_or_default();
    // The template has a title of its own, so a slip must say elsewhere what it is.
    let number = if ticket.number.is_empty() { line(&ticket.title, 0) } else { dashed(&ticket.number) };
    let fields = [
        number.clone(),
        line(&ticket.site, 0),
        line(&ticket.address, 0),
        // The city's field, which every template is known to print.
        line(&ticket.notice, 0),
        detail(0),
        detail(1),
        number,
        line(&ticket.date, 0),
        line(&ticket.time, 0),
        format!("TICKET # {:04}", ticket.sequence),
        line(&ticket.amount_in_words, 0),
        line(&ticket.amount_in_words, 1),
        line(&ticket.amount, 0),
        detail(2),
        line(&ticket.expiry, 0),
        line(&labelled("MACHINE#", &ticket.cabinet), 0),
        ticket.number.clone(),
    ];
    format!("^P|0|1|{}|^", fields.join("|")).into_bytes()
}
