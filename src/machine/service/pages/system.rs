//! The system page: what is running, the clock, restarting, and the RAM clear.

use crate::machine::Machine;
use crate::machine::menu::{Dialog, Page, Row, Tone};
use crate::machine::service::{Act, RAM_CLEAR_RESETS, Reading, Request, Service};

pub(super) fn reading_row(reading: &Reading) -> Row {
    Row::new(&reading.label).value(&reading.value).tone(reading.tone).hint(&reading.value)
}

/// A hash is 64 digits; its row shows the start, and its hint the whole.
fn hash_row((name, hash): (&String, &String)) -> Row {
    Row::new(format!("SHA-256 of {name}")).value(hash.get(..16).unwrap_or(hash)).hint(hash)
}

impl Machine {
    pub(super) fn system_page(&self, service: &Service) -> Page {
        let identity = &self.books.identity;
        let set = Dialog::keypad(
            "Set the clock",
            "Year, month, day, hour and minute, as 202701311530.",
            "",
            Act::SetClock,
        );
        let clock = Row::new("Clock").does(Act::ask(set)).hint("Choose this to set it.");
        let clock = match self.trusted_time() {
            Some(_) => clock.value(self.stamp()),
            None => clock.value(format!("{}, IN DOUBT", self.stamp())).tone(Tone::Warning),
        };
        let confirm =
            self.trusted_time().is_none().then(|| Row::new("The clock is right").does(Act::ConfirmClock));
        let request = |label: &str, request, text| {
            Row::new(label).does(Act::Request(request).confirmed(&format!("{label}?"), text))
        };
        Page::new(
            "System",
            format!("Cabinet \"{}\", in {} mode, in {}.", identity.cabinet, identity.mode, identity.currency),
        )
        .with([clock].into_iter().chain(confirm).map(|row| row.barred(service.operator_only())))
        .with([
            request(
                "Restart",
                Request::Restart,
                "The game starts again. Credit and any round in progress are kept.",
            ),
            request(
                "Shut down",
                Request::PowerOff,
                "Wait for the screen to go dark before cutting the power.",
            ),
            self.ram_clear_row().barred(service.operator_only()),
            Row::new("Version").value(env!("CARGO_PKG_VERSION")),
        ])
        .with(service.readings.system.iter().map(reading_row))
        .with(self.books.fingerprints.iter().map(hash_row))
    }

    fn ram_clear_row(&self) -> Row {
        let text = format!(
            "{RAM_CLEAR_RESETS} Outstanding tickets ({}) will no longer redeem here. Type 0000 to go on.",
            self.books.tickets.outstanding_count()
        );
        Row::new("RAM clear")
            .does(Act::ask(Dialog::keypad("RAM clear", text, "", Act::RamClear)))
            .hint("Archives the books and starts new ones.")
            .barred(self.why_not(&Request::RamClear))
    }
}
