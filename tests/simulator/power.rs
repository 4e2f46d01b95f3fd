//! Pulling the plug, and starting again.

use std::time::Duration;

use reelhouse::ledger::Inlet;
use reelhouse::ledger::journal::FILE;
use reelhouse::machine::Tilt;
use reelhouse::runtime::cabinet::{Cabinet, Opened, Parts};
use reelhouse::runtime::devices::Devices;
use reelhouse_hal::mock::Tear;
use reelhouse_hal::simulator::acceptor::Place;

use crate::site::{Done, Site, Stop};
use crate::{common, plan};

/// When the next cut comes.
#[derive(Clone, Copy, Default)]
pub enum Power {
    #[default]
    Steady,
    At(Duration),
    /// From this time on: soon after money next moves, or in the next few writes.
    WithMoneyFrom(Duration),
    InWritesFrom(Duration),
}

/// How long an aimed cut waits for its moment.
const AIM: Duration = Duration::from_secs(3);

impl Site {
    pub fn plan_cut(&mut self) {
        let at = self.now + self.dice.time(300, 10_000);
        self.power = self.dice.pick([Power::At(at), Power::WithMoneyFrom(at), Power::InWritesFrom(at)]);
    }

    fn note_in_path(&self) -> bool {
        self.wires.acceptors[&Inlet::Notes].device().place() != Place::Empty
    }

    pub fn check_power(&mut self) -> Done {
        let money_moves = self.note_in_path() || self.books().payout.is_some();
        match self.power {
            Power::WithMoneyFrom(from) if self.now >= from && money_moves || self.now > from + AIM => {
                self.power = Power::At(self.now + Duration::from_millis(self.dice.below(1500) as u64));
            }
            Power::InWritesFrom(from) if self.now >= from => {
                self.disks[0].cut_power_after(1 + self.dice.below(12) as u64);
                self.power = Power::At(self.now + AIM);
            }
            _ => {}
        }
        let in_write = !self.disks[0].powered();
        if !in_write && !matches!(self.power, Power::At(at) if self.now >= at) {
            return Ok(());
        }
        self.seen.add(format!("cut in state {}", self.machine().state()), 1);
        self.seen.add("cut in a write", in_write.into());
        self.seen.add("cut with a note in the path", self.note_in_path().into());
        self.cut();
        Err(Stop::Off)
    }

    fn cut(&mut self) {
        let seed = self.dice.seed();
        let tear = [Tear::Lost, Tear::Kept, Tear::Overtaken, Tear::Scattered(seed), Tear::Garbled(seed)];
        let tear = self.dice.pick(tear);
        self.say(format_args!("POWER CUT, {tear:?}"));
        self.disks[0].power_cycle(tear);
        (self.cuts, self.power) = (self.cuts + 1, Power::Steady);
        // Noise in one copy and decay in the other can be more than any two copies survive.
        self.storm.copies_sound &= !matches!(tear, Tear::Garbled(_));
        if self.storm.copies_sound && self.dice.one_in(8) {
            self.rot();
        }
        // Each device may be on a supply of its own.
        for wire in self.wires.acceptors.values().filter(|_| !self.dice.one_in(3)) {
            wire.device().power_cycle();
        }
        if !self.dice.one_in(3) {
            self.wires.cycle_printer();
        }
    }

    fn rot(&mut self) {
        let disk = self.dice.pick(self.disks.clone());
        let Some(mut file) = disk.contents(FILE) else { return };
        let (at, how) = (self.dice.below(file.len()), self.dice.below(5));
        self.say(format_args!("rot {how} at byte {at}"));
        match how {
            0 => file.truncate(at),
            1 => file.iter_mut().skip(at).take(20_000).for_each(|byte| *byte = 0),
            _ => file[at] ^= 1 << self.dice.below(8),
        }
        disk.set_contents(FILE, (how != 2).then_some(file));
        self.storm.copies_sound = false;
    }

    /// Recovers the books, however often the power goes meanwhile.
    fn recover(&mut self) -> Opened {
        loop {
            let armed = self.storm.raging && self.dice.one_in(7);
            if armed {
                self.disks[0].cut_power_after(self.dice.below(14) as u64);
            }
            let books = common::open(&self.config, &self.disks);
            if self.disks[0].powered() {
                return books;
            }
            self.seen.add("cut in recovery", 1);
            self.cut();
        }
    }

    pub fn switch_on(&mut self) {
        let books = self.recover();
        if self.storm.raging && self.dice.one_in(40) {
            self.config = self.plan.config(&mut self.dice);
        }
        self.locked = !matches!(books, Opened::Ledger { .. });
        self.storm.copies_sound = !self.locked;
        match &books {
            Opened::Ledger { ledger, repairs } => {
                self.seen.add("copy repaired", repairs.len() as u64);
                self.witness.recovered(ledger.books(), self.running.as_ref().map(Cabinet::machine));
            }
            Opened::Locked { tilt, detail, .. } => {
                assert!(
                    *tilt == Tilt::Storage && self.storm.disk_is_faulty(),
                    "the books are lost: {detail}"
                );
            }
        }
        let setup = match books.readable() {
            Some(books) => plan::setup(&self.config, &books.overrides, &books.terms.games),
            None => plan::setup(&self.config, &Default::default(), &[]),
        };

        let outage =
            if self.dice.one_in(12) { self.dice.time(4000, 40_000) } else { self.dice.time(50, 2000) };
        self.now += outage;
        self.bench.meters.power_cycle();
        self.bench.panel.power_cycle();
        let mut devices = Devices::mocks(&mut self.bench);
        self.wires.connect(&self.plan, outage, &mut devices);
        devices.wiring.extend(self.plan.service_key.then(|| ("service-key".into(), String::new())));
        let (clock, seed) = (self.wall_clock(), Some(self.dice.seed()));
        self.say(format_args!("START after {outage:?}"));
        let parts = Parts { books, setup, devices, clock, seed, virtual_time: true, screen: true };
        self.running = Some(Cabinet::boot(parts).unwrap());
        self.witness.started(self.locked);
        self.set_disk_speed();
        if self.storm.raging {
            self.plan_cut();
        }
        self.look();
    }
}
