//! The accounting pages. Their tables are those that `reelhouse audit` prints.

use strum::IntoEnumIterator;

use super::{Place, link};
use crate::ledger::report::Section;
use crate::ledger::{Stamp, TicketState, masked, rough_percent};
use crate::machine::Machine;
use crate::machine::menu::{Figure, Page, Row, Tone};
use crate::machine::service::{Act, Request, Service};
use crate::plural::counted;

/// A long report is read this many rows at a time.
const ROWS_AT_ONCE: usize = 50;

impl Machine {
    pub(super) fn accounts_page(&self, service: &Service) -> Page {
        let period = &self.books.period;
        let cash = period.bill_in.plus(period.physical_coin_in).unwrap_or_default();
        let cash = self.currency().show(cash);
        let text = format!(
            "The box should hold {cash} and {}. The period's meters start again, and a slip is printed.",
            counted(period.vouchers_in, "ticket")
        );
        let balanced = if self.books.balanced() { "The books balance." } else { "THE BOOKS DO NOT BALANCE." };
        let reports =
            Section::iter().filter(|section| !matches!(section, Section::Rounds | Section::Disputes));
        Page::new("Accounting", format!("{balanced} This period began {}.", self.books.period_since))
            .with([
                Row::new("Collect the cash box")
                    .value(cash)
                    .does(Act::Collect.confirmed("Collect the cash box?", text))
                    .hint("Ends the period, and prints a slip."),
                link("Actual against theoretical return", Place::Returns).hint("A chart for each game."),
            ])
            .with(reports.map(|section| link(section.title(), Place::Report(section, 0))))
            .with([link("Export", Place::Export)
                .hint("Every report as text, JSON and CSV.")
                .barred(service.operator_only())])
    }

    pub(super) fn report_page(&self, section: Section, from: usize) -> Page {
        let table = section.table(&self.books, from..from + ROWS_AT_ONCE + 1);
        let tickets = (section == Section::Tickets).then(|| self.books.tickets.outstanding().skip(from));
        let mut numbers = tickets.into_iter().flatten().map(|(number, _)| number.clone());
        let row = |fields: &Vec<crate::ledger::report::Field>| {
            let cells: Vec<String> = fields.iter().map(|field| field.show(self.currency())).collect();
            let act = numbers.next().map(|number| Act::Open(Place::Ticket(number)));
            let hint = if section == Section::Events { cells.join("  ") } else { String::new() };
            Row { cells, hint, tone: Tone::Plain, act }
        };
        let more = (table.rows.len() > ROWS_AT_ONCE)
            .then(|| link("More", Place::Report(section, from + ROWS_AT_ONCE)));
        let intro = if table.rows.is_empty() { "There is nothing to show yet." } else { section.intro() };
        let page =
            Page::new(section.title(), intro).with(table.rows.iter().take(ROWS_AT_ONCE).map(row)).with(more);
        Page { columns: table.columns.iter().map(|name| name.replace('_', " ")).collect(), ..page }
    }

    pub(super) fn ticket_page(&self, service: &Service, number: &str) -> Page {
        let title = format!("Ticket {}", masked(number));
        let Some(ticket) = self.books.tickets.get(number).filter(|ticket| ticket.state == TicketState::Open)
        else {
            return Page::new(title, "This ticket is not open.");
        };
        let amount = self.currency().show(ticket.amount);
        if self.books.tickets.unapproved().contains(number) {
            return held_ticket_page(service, title, number, &amount, ticket.issued);
        }
        let close = |paid| Act::CloseTicket { number: number.into(), paid };
        let rows = [
            Row::new("Mark it paid").does(
                close(true)
                    .confirmed("Mark this ticket paid?", format!("Confirm once its holder has {amount}.")),
            ),
            Row::new("Void it")
                .does(close(false).confirmed("Void this ticket?", "It can never be redeemed.")),
            Row::new("Print it again")
                .does(Act::ReprintTicket(number.into()))
                .hint("With the same number, marked DUPLICATE. Only one of the two redeems."),
        ];
        Page::new(title, format!("Ticket {} for {amount}, issued {}.", ticket.sequence, ticket.issued))
            .with(rows.map(|row| row.barred(service.operator_only())))
    }

    pub(super) fn returns_page(&self, service: &Service) -> Page {
        let games: Vec<_> = self.books.returns.iter().collect();
        let row = |(id, returns): &(&String, &crate::ledger::Returns)| {
            let now = returns.now();
            let (low, high) = now.band();
            let hint = format!(
                "After {}, 95% of honest cabinets lie between {} and {}, about {}.",
                counted(now.games, "game"),
                rough_percent(low),
                rough_percent(high),
                rough_percent(now.expected)
            );
            Row::new(
                self.books.terms.games.iter().find(|game| game.id == **id).map_or(*id, |game| &game.name),
            )
            .value(rough_percent(now.actual))
            .hint(hint)
            .tone(if returns.far_astray() { Tone::Warning } else { Tone::Plain })
        };
        let intro = if games.is_empty() {
            "No game has been played yet."
        } else {
            "What each game has paid back, against the band in which luck alone keeps it."
        };
        let chosen = games.get(service.cursor.saturating_sub(1));
        let figure = chosen.map_or(Figure::None, |(_, returns)| Figure::Returns(returns.points().collect()));
        Page { figure, ..Page::new("Actual against theoretical return", intro).with(games.iter().map(row)) }
    }
}

fn held_ticket_page(service: &Service, title: String, number: &str, amount: &str, issued: Stamp) -> Page {
    let decide = |owed| Act::DecideTicket { number: number.into(), owed };
    let intro = format!(
        "For {amount}, issued {issued}. It may have been paid since the backup: look for it among the paid tickets."
    );
    Page::new(title, intro).with(
        [
            Row::new("It is still owed: approve it").does(
                decide(true)
                    .confirmed("Approve this ticket?", format!("It can then be redeemed for {amount}.")),
            ),
            Row::new("It was paid: void it")
                .does(decide(false).confirmed("Void this ticket?", "It can never be redeemed.")),
        ]
        .map(|row| row.barred(service.operator_only())),
    )
}

pub(super) fn export_page(service: &Service) -> Page {
    let row = |folder: &String| Row::new(folder).does(Act::Request(Request::Export(folder.clone())));
    Page::new(
        "Export",
        "Choose a folder. A USB stick appears here once it is mounted. Ticket numbers are masked.",
    )
    .with(service.readings.export_folders.iter().map(row))
}
