//! One cabinet where it stands: its disks, devices and clock, and the passing of time.

use std::fmt;
use std::time::Duration;

use reelhouse::ledger::{Books, Ledger, Stamp};
use reelhouse::machine::service::Keys;
use reelhouse::machine::{Control, Event, Machine, WallClock};
use reelhouse::runtime::bench::Bench;
use reelhouse::runtime::cabinet::Cabinet;
use reelhouse::runtime::config::Config;
use reelhouse_hal::mock::MockStorage;
use reelhouse_hal::panel::{Button, Switch};

use crate::Seen;
use crate::common::{NOON, copies};
use crate::dice::Dice;
use crate::plan::{self, Plan};
use crate::power::Power;
use crate::storm::Storm;
use crate::tally::Till;
use crate::wires::Wires;
use crate::witness::Witness;

/// Why somebody did not finish what they were doing.
#[derive(Debug)]
pub enum Stop {
    /// The program has stopped, and must be switched on again.
    Off,
    /// The cabinet would not do it.
    Balked(String),
}

pub type Done<T = ()> = Result<T, Stop>;

pub struct Site {
    pub dice: Dice,
    pub plan: Plan,
    pub config: Config,
    pub disks: [MockStorage; 2],
    pub wires: Wires,
    pub bench: Bench,
    /// `None` only before the first start.
    pub running: Option<Cabinet>,
    /// The books did not open at this start.
    pub locked: bool,
    /// True time, and the system's clock when that was zero.
    pub now: Duration,
    pub clock: WallClock,
    pub power: Power,
    pub cuts: u64,
    pub storm: Storm,
    pub witness: Witness,
    pub till: Till,
    pub seen: Seen,
    diary: Option<String>,
}

impl Site {
    pub fn new(seed: u64, diary: bool) -> Self {
        let mut dice = Dice::new(seed);
        let plan = Plan::draw(&mut dice);
        let (config, disk) = (plan.config(&mut dice), MockStorage::default());
        let disks = [disk.sibling(), disk];
        let setup = plan::setup(&config, &Keys::new(), &[]);
        let books = Books::new(config.identity(), setup.terms, setup.preferences, NOON.stamp);
        Ledger::create(copies(&disks), books).unwrap();
        let mut site = Self {
            wires: Wires::new(&plan, &mut dice),
            dice,
            plan,
            config,
            disks,
            bench: Bench::default(),
            running: None,
            locked: false,
            now: Duration::ZERO,
            clock: NOON,
            power: Power::default(),
            cuts: 0,
            storm: Storm::default(),
            witness: Witness::default(),
            till: Till::default(),
            seen: Seen::default(),
            diary: diary.then(String::new),
        };
        site.say(format_args!("{:?}\n{}", site.plan, site.config.source.text));
        site.switch_on();
        site
    }

    pub fn close(mut self) -> Seen {
        self.seen.add("cabinets", 1);
        self.seen.add("cuts", self.cuts);
        self.seen.add("seconds", self.now.as_secs());
        self.seen.add("commits", self.books().commits);
        std::mem::take(&mut self.seen).merged(std::mem::take(&mut self.witness.seen))
    }

    pub fn cabinet(&mut self) -> &mut Cabinet {
        self.running.as_mut().unwrap()
    }

    pub fn machine(&self) -> &Machine {
        self.running.as_ref().unwrap().machine()
    }

    pub fn books(&self) -> &Books {
        self.machine().books()
    }

    pub fn wall_clock(&self) -> WallClock {
        let unix = self.clock.stamp.unix + self.now.as_secs() as i64;
        WallClock { stamp: Stamp { unix, ..self.clock.stamp }, ..self.clock }
    }

    pub fn say(&self, what: fmt::Arguments) {
        if self.diary.is_some() {
            println!("{:10.3}  {what}", self.now.as_secs_f64());
        }
    }

    pub fn send(&mut self, event: Event) {
        self.cabinet().handle(event);
        self.look();
    }

    /// Somebody presses or touches something, and a frame passes.
    pub fn control(&mut self, control: Control) -> Done {
        self.say(format_args!("{control:?}"));
        self.send(Event::Control(control));
        self.frame()
    }

    pub fn press(&mut self, button: Button) -> Done {
        self.say(format_args!("press {button}"));
        self.bench.panel.press(button);
        self.frame()
    }

    pub fn wait(&mut self, time: Duration) -> Done {
        let end = self.now + time;
        while self.now < end {
            self.frame()?;
        }
        Ok(())
    }

    pub fn pause(&mut self, least_ms: u64, most_ms: u64) -> Done {
        let time = self.dice.time(least_ms, most_ms);
        self.wait(time)
    }

    pub fn until(&mut self, what: &str, seconds: u64, done: impl Fn(&Self) -> bool) -> Done {
        let end = self.now + Duration::from_secs(seconds);
        while !done(self) {
            if self.now > end {
                return Err(Stop::Balked(format!("waited in vain for {what}")));
            }
            self.frame()?;
        }
        Ok(())
    }

    /// Frames are long while the disk is idle, which only makes the machine slower to answer.
    fn frame(&mut self) -> Done {
        self.check_power()?;
        let step = Duration::from_millis(if self.machine().writing() { 15 } else { 60 });
        let (before, now) = (self.now, self.machine().now() + step);
        self.now += step;
        self.blow();
        self.cabinet().pump(now);
        self.look();
        if before.as_secs() != self.now.as_secs() {
            self.send(Event::Clock(self.wall_clock()));
        }
        self.answer_requests()
    }

    pub fn look(&mut self) {
        if self.diary.is_some() {
            let (summary, last) = (self.summary(), self.diary.take());
            if Some(&summary) != last.as_ref() {
                println!("{:10.3}    {summary}", self.now.as_secs_f64());
            }
            self.diary = Some(summary);
        }
        if !self.locked {
            let key_turned = self.bench.panel.switch(Switch::ResetKey);
            self.witness.look(self.running.as_ref().unwrap().machine(), key_turned);
        }
    }

    pub fn summary(&self) -> String {
        let (machine, books) = (self.machine(), self.books());
        let paths = self.wires.acceptors.iter().map(|(&inlet, wire)| {
            let device = wire.device();
            format!("{inlet} {:?} {} {:?}", device.place(), device.tally().stacked.len(), books.held(inlet))
        });
        format!(
            "#{} {} credit {}+{} {:?} tilts {:?} {:?} disputes {} page {:?} dialog {:?}",
            books.commits,
            machine.state(),
            books.credit.0,
            books.promotional.0,
            books.payout,
            machine.tilts().list(),
            Vec::from_iter(paths),
            books.disputes.len(),
            machine.service().map(|service| (&service.page.title, &service.message)),
            machine.dialog().map(|dialog| &dialog.title),
        )
    }
}

/// A replay that fails ends with what the devices last said.
impl Drop for Site {
    fn drop(&mut self) {
        if std::thread::panicking() && self.diary.is_some() {
            self.wires.acceptors.iter().for_each(|(inlet, wire)| println!("{inlet}:\n{}", wire.trace()));
            self.wires.printer.iter().for_each(|wire| println!("printer:\n{}", wire.trace()));
        }
    }
}
