//! Tilts: what each one means, and which of them stand.

use std::collections::{BTreeMap, BTreeSet};

use reelhouse_hal::fault::{Fault, FaultKind};
use reelhouse_hal::panel::Switch;
use strum::{Display, EnumIter, EnumString};

use super::Machine;
use crate::cue::Cue;
use crate::ledger::{Books, Inlet, Mode, Record};

/// A reason to stop play. The discriminant is the number on the screen and in the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Tilt {
    BooksDamaged = 10,
    OutOfBalance = 11,
    NoBooks = 12,
    Storage = 13,
    Rng = 14,
    PowerFail = 15,
    GameChanged = 16,
    Restored = 17,
    MainDoor = 20,
    LogicDoor = 21,
    CashDoor = 22,
    #[strum(serialize = "tilt")]
    Shaken = 23,
    AcceptorOffline = 30,
    AcceptorJam = 31,
    StackerFull = 32,
    CashBoxRemoved = 33,
    AcceptorCheated = 34,
    AcceptorFailure = 35,
    MoneyRate = 36,
    MoneySequence = 37,
    PrinterOffline = 40,
    PrinterJam = 41,
    PaperOut = 42,
    PrinterOpen = 43,
    PrinterFailure = 44,
    TicketInterrupted = 45,
    MetersOffline = 50,
    PanelOffline = 51,
    StuckButton = 52,
    NoInput = 53,
}

impl Tilt {
    pub fn number(self) -> u8 {
        self as u8
    }

    /// The cause, in words that the public may see.
    pub fn cause(self) -> &'static str {
        self.words().0
    }

    pub fn remedy(self) -> &'static str {
        self.words().1
    }

    #[rustfmt::skip]
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::BooksDamaged => ("The books cannot be read", "Nothing has been erased. Copy the data folder, then run reelhouse audit to see the damage."),
            Self::OutOfBalance => ("The books do not balance", "Restart the cabinet, run reelhouse audit, and report the fault."),
            Self::NoBooks => ("The books are missing", "Mount the data partition and restart. On a new cabinet, run reelhouse init."),
            Self::Storage => ("The books cannot be written", "Free some space, or refit the card or stick. Play resumes by itself."),
            Self::Rng => ("The random source has failed", "Check the device named under [rng]. Play resumes when it passes its tests."),
            Self::PowerFail => ("The power is failing", "Check the supply. Play resumes when it is good."),
            Self::GameChanged => ("A game file has changed", "The cabinet still holds the old game. Put the file back, or restart to take up the new one at zero credit. Then turn the reset key."),
            Self::Restored => ("The books were restored from a backup", "Any credit or payout that they show may have been paid since. Check it under Attendant, then turn the reset key."),
            Self::NoInput => ("There is nothing to press", "Plug in the touch screen's lead, a keyboard or the button encoder, or run reelhouse doctor."),
            Self::MoneyRate => ("Money came in impossibly fast", "Compare the cash box with the meters, and inspect the acceptor's wiring. Then turn the reset key."),
            Self::MoneySequence => ("The acceptor spoke out of turn", "Nothing was credited. Inspect the acceptor, settle the dispute, and turn the reset key."),
            Self::StuckButton => ("A button is stuck", "Free the button, or check its wiring and polarity."),
            Self::MainDoor => ("Main door open", "Close the main door."),
            Self::LogicDoor => ("Logic door open", "Close the logic door."),
            Self::CashDoor => ("Cash door open", "Close the cash door."),
            Self::Shaken => ("The cabinet was shaken", "Inspect the cabinet, then turn the reset key."),
            Self::AcceptorOffline => ("The acceptor is not answering", "Check its power, its cable and its port in the config."),
            Self::AcceptorJam => ("The acceptor is jammed", "Open the acceptor and clear its path."),
            // The public is not told that a cabinet is full of cash.
            Self::StackerFull => ("The acceptor needs service", "Service the acceptor as the manual describes for this number."),
            Self::CashBoxRemoved => ("The cash box is out", "Refit the cash box."),
            Self::AcceptorCheated => ("The acceptor was tampered with", "Look for a string or tape in the acceptor, then turn the reset key."),
            Self::AcceptorFailure => ("The acceptor has a fault", "Look up its code in the maker's manual."),
            Self::PrinterOffline => ("The printer is not answering", "Check its power, its cable and its port in the config."),
            Self::PrinterJam => ("The printer is jammed", "Open the printer and clear the paper path and the cutter."),
            Self::PaperOut => ("The printer is out of paper", "Load paper. A waiting ticket then prints by itself."),
            Self::PrinterOpen => ("The printer is open", "Close the printer's cover."),
            Self::PrinterFailure => ("The printer has a fault", "Look up its code in the maker's manual."),
            Self::TicketInterrupted => ("A ticket may not have printed", "Mend the printer and turn the reset key to print it again. Turning the key with the printer still faulty voids it for a handpay."),
            Self::MetersOffline => ("The hard meters are not connected", "Check the GPIO wiring and the pins in the config."),
            Self::PanelOffline => ("The buttons are not connected", "Check the GPIO wiring and the pins in the config."),
        }
    }

    /// Whether it outlasts its cause, and a restart, until the reset key is turned.
    pub fn latches(self, mode: Mode) -> bool {
        match self {
            Self::Shaken => mode != Mode::Amusement,
            _ => matches!(
                self,
                Self::AcceptorCheated
                    | Self::GameChanged
                    | Self::Restored
                    | Self::MoneyRate
                    | Self::MoneySequence
            ),
        }
    }

    pub(super) fn is_printers(self) -> bool {
        (Self::PrinterOffline..=Self::PrinterFailure).contains(&self)
    }

    fn of_switch(switch: Switch) -> Option<Self> {
        match switch {
            Switch::MainDoor => Some(Self::MainDoor),
            Switch::LogicDoor => Some(Self::LogicDoor),
            Switch::CashDoor => Some(Self::CashDoor),
            Switch::Tilt => Some(Self::Shaken),
            Switch::PowerFail => Some(Self::PowerFail),
            Switch::ServiceKey | Switch::ResetKey => None,
        }
    }

    pub(super) fn of_fault(device: Device, kind: FaultKind) -> Self {
        match (device, kind) {
            (Device::Acceptor(_), FaultKind::Offline) => Self::AcceptorOffline,
            (Device::Acceptor(_), FaultKind::Jam) => Self::AcceptorJam,
            (Device::Acceptor(_), FaultKind::StackerFull) => Self::StackerFull,
            (Device::Acceptor(_), FaultKind::CashBoxRemoved) => Self::CashBoxRemoved,
            (Device::Acceptor(_), FaultKind::Cheated) => Self::AcceptorCheated,
            (Device::Acceptor(_), _) => Self::AcceptorFailure,
            (Device::Printer, FaultKind::Offline) => Self::PrinterOffline,
            (Device::Printer, FaultKind::Jam) => Self::PrinterJam,
            (Device::Printer, FaultKind::PaperOut) => Self::PaperOut,
            (Device::Printer, FaultKind::CoverOpen) => Self::PrinterOpen,
            (Device::Printer, _) => Self::PrinterFailure,
            (Device::Meters, _) => Self::MetersOffline,
            (Device::Panel, _) => Self::PanelOffline,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    Acceptor(Inlet),
    Printer,
    Meters,
    Panel,
}

impl Device {
    pub fn name(self) -> &'static str {
        match self {
            Self::Acceptor(Inlet::Notes) => "Note acceptor",
            Self::Acceptor(Inlet::Coins) => "Coin acceptor",
            Self::Printer => "Printer",
            Self::Meters => "Hard meters",
            Self::Panel => "Buttons and switches",
        }
    }
}

/// The tilts that stand.
pub struct Tilts {
    /// Those whose cause is present, with its detail.
    present: BTreeMap<Tilt, String>,
    latched: BTreeSet<Tilt>,
    /// Each device that has reported, and its fault.
    devices: BTreeMap<Device, Option<Fault>>,
}

impl Tilts {
    pub(super) fn recall(books: &Books) -> Self {
        let latched = books.latched.iter().filter_map(|name| name.parse().ok()).collect();
        Self { present: BTreeMap::new(), latched, devices: BTreeMap::new() }
    }

    pub fn any(&self) -> bool {
        !self.present.is_empty() || !self.latched.is_empty()
    }

    pub fn stands(&self, tilt: Tilt) -> bool {
        self.present.contains_key(&tilt) || self.latched.contains(&tilt)
    }

    /// Each with its detail for the technician, lowest number first.
    pub fn list(&self) -> Vec<(Tilt, &str)> {
        let all: BTreeSet<Tilt> = self.present.keys().chain(&self.latched).copied().collect();
        all.into_iter().map(|tilt| (tilt, self.present.get(&tilt).map_or("", String::as_str))).collect()
    }

    /// `None` until the device has been heard from or missed.
    pub fn health(&self, device: Device) -> Option<Option<&Fault>> {
        self.devices.get(&device).map(Option::as_ref)
    }

    pub(super) fn healthy(&self, device: Device) -> bool {
        self.health(device) == Some(None)
    }

    /// Whether somebody may be at the cabinet who should not be, so that the alarm repeats.
    pub(super) fn tampered(&self) -> bool {
        !self.latched.is_empty() || self.present.range(Tilt::MainDoor..=Tilt::CashDoor).next().is_some()
    }

    pub(super) fn books_unusable(&self) -> bool {
        [Tilt::BooksDamaged, Tilt::OutOfBalance, Tilt::NoBooks]
            .iter()
            .any(|tilt| self.present.contains_key(tilt))
    }
}

impl Machine {
    /// Raises a tilt, with its detail, or says that its cause has gone.
    pub(super) fn set_tilt(&mut self, tilt: Tilt, cause: Option<String>) {
        let stood = self.tilts.stands(tilt);
        let Some(detail) = cause else {
            if self.tilts.present.remove(&tilt).is_some() && !self.tilts.stands(tilt) {
                self.note(format!("Tilt {} cleared: {}", tilt.number(), tilt.cause()));
            }
            return;
        };
        if !stood {
            self.cue(Cue::Alarm);
            self.note(format!("Tilt {}: {}. {detail}", tilt.number(), tilt.cause()).trim_end().into());
        }
        self.tilts.present.insert(tilt, detail);
        if tilt.latches(self.mode()) && self.tilts.latched.insert(tilt) {
            self.deferred.push(Record::Latched { tilt: tilt.to_string(), on: true });
        }
    }

    /// Clears each latched tilt whose cause has gone.
    pub(super) fn unlatch(&mut self) {
        let Tilts { present, latched, .. } = &mut self.tilts;
        for tilt in latched.extract_if(.., |tilt| !present.contains_key(tilt)) {
            self.deferred.push(Record::Latched { tilt: tilt.to_string(), on: false });
            self.deferred.push(Record::Noted(format!("Tilt {} keyed off: {}", tilt.number(), tilt.cause())));
        }
    }

    pub(super) fn health(&mut self, device: Device, fault: Option<Fault>) {
        let tilt = |fault: &Option<Fault>| fault.as_ref().map(|fault| Tilt::of_fault(device, fault.kind));
        let after = tilt(&fault);
        let before = self.tilts.devices.insert(device, fault).and_then(|fault| tilt(&fault));
        // Two acceptors share their tilts, so each is worked out from every device.
        for changed in [after, before].into_iter().flatten() {
            let mut faults =
                self.tilts.devices.iter().filter_map(|(device, fault)| Some((*device, fault.as_ref()?)));
            let cause = faults.find(|(device, fault)| Tilt::of_fault(*device, fault.kind) == changed);
            self.set_tilt(changed, cause.map(|(_, fault)| fault.detail.clone()));
        }
    }

    pub(super) fn switch(&mut self, switch: Switch, on: bool) {
        let changed = if on { self.switches.insert(switch) } else { self.switches.remove(&switch) };
        if !changed {
            return;
        }
        if let Some(tilt) = Tilt::of_switch(switch) {
            self.set_tilt(tilt, on.then(String::new));
        }
        match switch {
            Switch::MainDoor | Switch::LogicDoor | Switch::CashDoor => {
                self.deferred.push(Record::Door { open: on });
                self.table.door_closed = !on;
            }
            Switch::ServiceKey => self.service_key(on),
            Switch::ResetKey if on => {
                self.note("The reset key was turned".into());
                self.attendant_called = false;
                // A key that was already turned at start-up keys nothing off.
                self.keyed = self.tilts.health(Device::Panel).is_some();
            }
            Switch::ResetKey | Switch::Tilt | Switch::PowerFail => {}
        }
    }
}
