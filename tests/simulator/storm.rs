//! Everything but power that goes wrong: disks, lines, devices, switches and the clock.

use std::time::Duration;

use reelhouse::ledger::Inlet;
use reelhouse::runtime::bench::MockFault;
use reelhouse_hal::fault::FaultKind;
use reelhouse_hal::mock::{StorageFault, Tear};
use reelhouse_hal::panel::Switch;
use reelhouse_hal::simulator::acceptor::Trouble;
use reelhouse_hal::simulator::printer::PrinterFault;
use strum::IntoEnumIterator;

use crate::power::Power;
use crate::site::Site;
use crate::wires::Quality;

#[derive(Clone, Copy, Debug)]
enum Fault {
    Disk(usize, StorageFault),
    SlowDisk(Duration),
    Acceptor(Inlet, Trouble),
    AcceptorLine(Inlet, Quality),
    Printer(PrinterFault),
    PrinterLine(Quality),
    Switch(Switch),
    Mock(MockFault),
    Panel,
}

#[derive(Default)]
pub struct Storm {
    pub raging: bool,
    /// Whether both copies were whole at the last start, so that one may decay.
    pub copies_sound: bool,
    next: Duration,
    /// With when each is mended.
    faults: Vec<(Duration, Fault)>,
}

impl Storm {
    pub fn disk_is_faulty(&self) -> bool {
        self.faults.iter().any(|(_, fault)| matches!(fault, Fault::Disk(..)))
    }
}

impl Site {
    /// In the calm everything is mended, and no cut is on its way.
    pub fn set_weather(&mut self, raging: bool) {
        self.say(format_args!("storm: {raging}"));
        self.storm.raging = raging;
        if raging {
            return self.plan_cut();
        }
        std::mem::take(&mut self.storm.faults)
            .into_iter()
            .for_each(|(_, fault)| self.set_fault(fault, false));
        self.power = Power::Steady;
        if !self.disks[0].powered() || self.locked {
            self.disks[0].power_cycle(Tear::Lost);
            self.switch_on();
        }
        self.disks[0].cut_power_after(u64::MAX / 2);
    }

    pub fn blow(&mut self) {
        while let Some(index) = self.storm.faults.iter().position(|(until, _)| self.now >= *until) {
            let (_, fault) = self.storm.faults.remove(index);
            self.set_fault(fault, false);
        }
        if self.storm.raging && self.now >= self.storm.next {
            self.storm.next = self.now + self.dice.time(300, 60_000);
            self.strike();
        }
    }

    fn strike(&mut self) {
        use StorageFault::{Full, ReadOnly, SyncFails, Vanished};
        use Switch::{CashDoor, LogicDoor, MainDoor, PowerFail, Tilt};
        let (dice, mut most_ms) = (&mut self.dice, 8000);
        let inlet = dice.pick(self.wires.acceptors.keys().copied());
        let fault = match dice.below(18) {
            0 | 1 => Fault::Disk(dice.below(2), dice.pick([Full, ReadOnly, SyncFails, Vanished])),
            2 => Fault::SlowDisk(dice.time(100, 12_000)),
            3..6 => Fault::Acceptor(inlet, dice.pick(Trouble::iter())),
            6 => Fault::AcceptorLine(inlet, Quality::Unplugged),
            7 | 8 => Fault::AcceptorLine(inlet, Quality::Noisy),
            9 | 10 => Fault::Printer(dice.pick(PrinterFault::iter())),
            11 => Fault::PrinterLine(Quality::Unplugged),
            12 => Fault::PrinterLine(Quality::Noisy),
            13 => Fault::Switch(dice.pick([MainDoor, LogicDoor, CashDoor, Tilt, PowerFail])),
            14 => dice.pick([
                Fault::Mock(MockFault::MetersOffline),
                Fault::Mock(MockFault::RngStuck),
                Fault::Panel,
            ]),
            15 => {
                self.say(format_args!("the {inlet} acceptor loses power"));
                return self.wires.acceptors[&inlet].device().power_cycle();
            }
            _ => return self.jump_clock(),
        };
        if let Fault::AcceptorLine(_, Quality::Noisy) | Fault::PrinterLine(Quality::Noisy) = fault {
            most_ms = 60_000;
        }
        self.storm.faults.push((self.now + self.dice.time(most_ms / 40, most_ms), fault));
        self.set_fault(fault, true);
    }

    fn jump_clock(&mut self) {
        let seconds = self.dice.pick([59, 3601, 86_400, 40 * 86_400, 3650 * 86_400]);
        self.clock.stamp.unix = (self.clock.stamp.unix + self.dice.pick([seconds, -seconds])).max(0);
        self.clock.synchronised = self.dice.one_in(2);
        self.say(format_args!("{:?}", self.clock));
        self.seen.add("clock jumped", 1);
    }

    /// A commit always takes a little time, so that things happen while it is being written.
    pub fn set_disk_speed(&mut self) {
        let slow = self.storm.faults.iter().find_map(|(_, fault)| match fault {
            Fault::SlowDisk(time) => Some(*time),
            _ => None,
        });
        let time = slow.unwrap_or(self.dice.time(1, 60));
        self.cabinet().set_commit_time(time);
    }

    fn set_fault(&mut self, fault: Fault, on: bool) {
        self.say(format_args!("{fault:?}: {on}"));
        let quality = |spoilt| if on { spoilt } else { Quality::Clean };
        let printer = self.wires.printer.iter();
        match fault {
            Fault::Disk(copy, fault) => self.disks[copy].set_fault(on.then_some(fault)),
            Fault::SlowDisk(_) => self.set_disk_speed(),
            Fault::Acceptor(inlet, trouble) => self.wires.acceptors[&inlet].device().set_trouble(trouble, on),
            Fault::AcceptorLine(inlet, spoilt) => self.wires.acceptors[&inlet].set_quality(quality(spoilt)),
            Fault::Printer(fault) => printer.for_each(|wire| wire.device().set_fault(fault, on)),
            Fault::PrinterLine(spoilt) => printer.for_each(|wire| wire.set_quality(quality(spoilt))),
            Fault::Switch(switch) => self.bench.panel.set_switch(switch, on),
            Fault::Panel => self.bench.panel.set_fault(on.then_some(FaultKind::Offline)),
            Fault::Mock(fault) => {
                self.bench.set_fault(fault, on);
                self.cabinet().test_entropy();
                self.look();
            }
        }
    }
}
