//! The pages of the menus, each built afresh from the books and the readings.

mod accounts;
mod attendant;
mod devices;
mod hardware;
mod recall;
mod set_up;
mod settings;
mod system;

pub(super) use self::hardware::RNG_SAMPLE;
use super::catalogue::Group;
use super::{Act, Request, Role, Service};
use crate::ledger::report::Section;
use crate::ledger::{MOST_OPEN_TICKETS, Mode};
use crate::machine::menu::{Page, Row, Tone};
use crate::machine::{Device, Machine, Tilt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::machine) enum Place {
    Home,
    Tilts,
    Attendant,
    Disputes,
    Dispute(usize),
    Accounts,
    /// A report, from this row on.
    Report(Section, usize),
    Ticket(String),
    Returns,
    Export,
    Recall,
    /// A round, by its number.
    Round(u64),
    Tests,
    Inputs,
    Lamps,
    AcceptorTest,
    Touch,
    Patterns,
    Sounds,
    Rng,
    Storage,
    PayChecks,
    PayCheck(usize),
    Devices,
    Device(Device),
    Settings,
    Group(Group),
    Setting(String),
    /// The regions, or the zones of one.
    Zones(Option<String>),
    System,
    SetUp,
    /// The values that a key of the set-up may have.
    Choices(String),
    Wiring,
    /// Waiting for a press to give this name.
    Assign(String),
}

fn link(label: impl Into<String>, place: Place) -> Row {
    Row::new(label).does(Act::Open(place))
}

impl Service {
    /// Why a row is barred to an attendant.
    fn operator_only(&self) -> Option<&'static str> {
        (self.role != Role::Operator).then_some("Sign in as the operator first.")
    }
}

impl Machine {
    pub(super) fn page(&self, service: &Service) -> Page {
        match &service.place {
            Place::Home => self.home_page(service),
            Place::Tilts => self.tilts_page(),
            Place::Attendant => self.attendant_page(service),
            Place::Disputes => self.disputes_page(),
            Place::Dispute(index) => self.dispute_page(service, *index),
            Place::Accounts => self.accounts_page(service),
            Place::Report(section, from) => self.report_page(*section, *from),
            Place::Ticket(number) => self.ticket_page(service, number),
            Place::Returns => self.returns_page(service),
            Place::Export => accounts::export_page(service),
            Place::Recall => self.recall_page(),
            Place::Round(number) => self.round_page(service, *number),
            Place::Tests => self.tests_page(),
            Place::Inputs => self.inputs_page(service),
            Place::Lamps => self.lamps_page(service),
            Place::AcceptorTest => hardware::acceptor_page(service),
            Place::Touch => hardware::touch_page(service),
            Place::Patterns => hardware::pattern_page(service),
            Place::Sounds => hardware::sounds_page(),
            Place::Rng => self.rng_page(service),
            Place::Storage => self.storage_page(service),
            Place::PayChecks => self.pay_checks_page(),
            Place::PayCheck(game) => self.pay_check_page(service, *game),
            Place::Devices => self.devices_page(service),
            Place::Device(device) => self.device_page(service, *device),
            Place::Settings => self.settings_page(),
            Place::Group(group) => self.group_page(*group),
            Place::Setting(key) => self.setting_page(key),
            Place::Zones(region) => settings::zones_page(service, region.as_deref()),
            Place::System => self.system_page(service),
            Place::SetUp => self.set_up_page(service),
            Place::Choices(key) => set_up::choices_page(service, key),
            Place::Wiring => set_up::wiring_page(service),
            Place::Assign(name) => set_up::assign_page(name),
        }
    }

    fn home_page(&self, service: &Service) -> Page {
        let (tilts, alerts) = (self.tilts.list().len(), self.alerts().len());
        let (status, tone) = match (tilts, alerts) {
            (0, 0) => ("none".into(), Tone::Good),
            (0, _) => (format!("{alerts} to read"), Tone::Warning),
            _ => (format!("{tilts} stopping play"), Tone::Bad),
        };
        let attendant = link("Attendant", Place::Attendant).hint("Handpays, tickets, disputes and credit.");
        let attendant = match (self.books.pending(), self.books.open_disputes().count()) {
            (pending, _) if !pending.is_zero() => {
                attendant.value(format!("{} to pay", self.currency().show(pending))).tone(Tone::Warning)
            }
            (_, 0) => attendant,
            (_, disputes) => attendant.value(format!("{disputes} in dispute")).tone(Tone::Warning),
        };
        let set_up = link("Set-up", Place::SetUp)
            .hint("Mode, currency, ports and buttons.")
            .barred(service.operator_only());
        let mut rows = vec![
            link("Tilts and alerts", Place::Tilts)
                .value(status)
                .tone(tone)
                .hint("What is wrong, and its remedy."),
            attendant,
            link("Accounting", Place::Accounts).hint("Meters, returns, logs, collection and export."),
            link("Game recall", Place::Recall).hint("The last 100 games."),
            link("Tests", Place::Tests).hint("None of them moves a money meter."),
            link("Devices", Place::Devices).hint("State, errors and recent traffic."),
            link("Settings", Place::Settings)
                .hint("Games, limits, sound, screen and PINs.")
                .barred(service.operator_only()),
            link("System", Place::System).hint("Version, hashes, clock, restart and RAM clear."),
        ];
        rows.insert(if self.tilts.stands(Tilt::NoBooks) { 0 } else { rows.len() }, set_up);
        rows.extend(service.operator_only().map(|_| Row::new("Sign in as the operator").does(Act::AskPin)));
        let mut page =
            Page::new("Diagnostics", "Play is stopped and money is refused while these menus are open.")
                .with(rows);
        page.rows[0] = Row::new("Leave").does(Act::Back).hint("Back to the game, where it was.");
        page
    }

    /// Why a request that replaces the books must wait.
    pub(super) fn why_not(&self, request: &Request) -> Option<&'static str> {
        let money_matters = match request {
            Request::RamClear => !self.tilts.books_unusable(),
            // Demo credit is only play money, and stays in the demo books.
            Request::SetUp(_) => self.mode() != Mode::Demo,
            _ => return None,
        };
        // A disk that is only away would bring the old books back.
        let away = self.tilts.stands(Tilt::Storage).then_some("Mend the storage first.");
        away.or((money_matters && !self.books.at_rest()).then_some("Pay out or clear the credit first."))
    }

    /// What staff should know, though it does not stop play.
    fn alerts(&self) -> Vec<(String, &'static str)> {
        let astray = self.books.returns.iter().filter(|(_, returns)| returns.far_astray());
        let hint = "Luck can do this, rarely. Look at the chart under Accounting, and at the game recall.";
        let mut alerts: Vec<_> =
            astray.map(|(game, _)| (format!("The return of {game} is far outside its band"), hint)).collect();
        if self.trusted_time().is_none() {
            alerts.push((
                "The clock has jumped".into(),
                "Confirm or set it under System. Until then no ticket expires.",
            ));
        }
        if self.books.tickets.outstanding_count() >= MOST_OPEN_TICKETS / 10 * 9 {
            alerts.push((
                format!("At {MOST_OPEN_TICKETS} open tickets no more are printed"),
                "Void the expired ones under Attendant, or export the books and make a RAM clear.",
            ));
        }
        if self.terms_waiting() {
            alerts.push((
                "New games or money settings are waiting".into(),
                "They apply at zero credit, between rounds.",
            ));
        }
        alerts
    }

    fn tilts_page(&self) -> Page {
        let tilts = self.tilts.list();
        let intro =
            if self.tilts.any() { "Choose a tilt to read its remedy." } else { "Nothing is stopping play." };
        let tilt = |(tilt, detail): &(Tilt, &str)| {
            Row::new(tilt.cause())
                .value(format!("tilt {}", tilt.number()))
                .tone(Tone::Bad)
                .hint(format!("{} {detail}", tilt.remedy()))
        };
        let alert =
            |(text, hint): (String, &str)| Row::new(text).value("alert").tone(Tone::Warning).hint(hint);
        Page::new("Tilts and alerts", intro)
            .with(self.tilts.any().then(attendant::reset_row))
            .with(tilts.iter().map(tilt))
            .with(self.alerts().into_iter().map(alert))
    }
}
