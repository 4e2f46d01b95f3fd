//! The mock hardware of a demo cabinet, as scripts and the bench panel work it.

use std::collections::BTreeSet;

use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::mock::{MockAcceptor, MockEntropy, MockMeters, MockPanel, MockPrinter};
use strum::{Display, EnumIter, EnumString};

/// A way to break a mock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumIter, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum MockFault {
    AcceptorOffline,
    AcceptorJam,
    StackerFull,
    CashBoxRemoved,
    AcceptorCheated,
    AcceptorStall,
    PrinterOffline,
    PrinterJam,
    PaperOut,
    PrinterStall,
    MetersOffline,
    RngStuck,
}

/// Handles on the mocks. One that the config replaces with a real device is simply not wired in.
#[derive(Clone, Default)]
pub struct Bench {
    pub acceptor: MockAcceptor,
    pub printer: MockPrinter,
    pub meters: MockMeters,
    pub panel: MockPanel,
    pub entropy: MockEntropy,
    /// False when the config names a real acceptor.
    pub acceptor_wired: bool,
    pub printer_wired: bool,
    faults: BTreeSet<MockFault>,
}

impl Bench {
    /// Whether a mock that is wired in will do something if time passes.
    pub fn busy(&self) -> bool {
        self.acceptor_wired && self.acceptor.busy() || self.printer_wired && self.printer.busy()
    }

    pub fn has(&self, fault: MockFault) -> bool {
        self.faults.contains(&fault)
    }

    pub fn set_fault(&mut self, fault: MockFault, on: bool) {
        use MockFault::*;
        if on {
            self.faults.insert(fault);
        } else {
            self.faults.remove(&fault);
        }
        // A device reports one fault at a time: the gravest.
        let gravest = |kinds: &[(MockFault, FaultKind)]| {
            kinds.iter().find(|(fault, _)| self.has(*fault)).map(|(_, kind)| *kind)
        };
        self.acceptor.set_fault(gravest(&[
            (AcceptorOffline, FaultKind::Offline),
            (AcceptorCheated, FaultKind::Cheated),
            (AcceptorJam, FaultKind::Jam),
            (CashBoxRemoved, FaultKind::CashBoxRemoved),
            (StackerFull, FaultKind::StackerFull),
        ]));
        self.printer.set_fault(gravest(&[
            (PrinterOffline, FaultKind::Offline),
            (PrinterJam, FaultKind::Jam),
            (PaperOut, FaultKind::PaperOut),
        ]));
        self.meters.set_fault(gravest(&[(MetersOffline, FaultKind::Offline)]));
        self.acceptor.set_stalled(self.has(AcceptorStall));
        self.printer.set_stalled(self.has(PrinterStall));
        self.entropy.set_stuck(self.has(RngStuck));
    }
}
