//! A whole cabinet on mock devices, mock disks and virtual time, worked by script lines.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use reelhouse::input_file::Source;
use reelhouse::ledger::{Books, CopySource, GameTerms, Ledger, Stamp};
use reelhouse::machine::service::{Answer, Keys, Request};
use reelhouse::machine::{Event, Machine, WallClock};
use reelhouse::runtime::bench::Bench;
use reelhouse::runtime::cabinet::{Cabinet, Opened, Parts};
use reelhouse::runtime::config::{Config, Loaded};
use reelhouse::runtime::devices::Devices;
use reelhouse::runtime::script::{Halt, Rig, Step};
use reelhouse_hal::mock::{MockStorage, Tear};

/// Noon on 1 March 2027, UTC.
pub const NOON: WallClock =
    WallClock { stamp: Stamp { unix: 1_803_902_400, offset: 0 }, synchronised: false };

/// Analysed once for all the tests.
pub static STOCK_GAMES: LazyLock<Vec<GameTerms>> =
    LazyLock::new(|| config("").load_with(&Keys::new(), &[]).unwrap().setup.terms.games);

/// Changes the mocks that a cabinet is wired to, at each boot.
pub type Wiring = Box<dyn Fn(&mut Devices)>;

pub struct TestCabinet {
    pub cabinet: Cabinet,
    pub bench: Bench,
    pub disks: [MockStorage; 2],
    pub config: Config,
    /// What `status` steps have printed.
    pub printed: Vec<String>,
    /// What the menus have asked for, apart from trying a setting.
    pub requests: Vec<Request>,
    /// The wall clock at the next boot.
    pub clock: WallClock,
    pub seed: u64,
    /// False puts the ledger on its own thread at the next boot.
    pub virtual_time: bool,
    wiring: Wiring,
}

pub fn config(text: &str) -> Config {
    Config::parse(Source::new("cabinet.toml", text), Path::new("")).unwrap()
}

pub fn copies(disks: &[MockStorage; 2]) -> CopySource {
    let disks = disks.clone();
    Box::new(move || disks.clone().map(|disk| Box::new(disk) as _))
}

impl TestCabinet {
    /// It has every mock, whatever the config's mode.
    pub fn new(config: &str) -> Self {
        Self::wired(config, 1, Box::new(|_| {}))
    }

    pub fn wired(text: &str, seed: u64, wiring: Wiring) -> Self {
        let (config, disk, mut bench) = (config(text), MockStorage::default(), Bench::default());
        let disks = [disk.sibling(), disk];
        let setup = config.load_with(&Keys::new(), &STOCK_GAMES).unwrap().setup;
        Ledger::create(
            copies(&disks),
            Books::new(config.identity(), setup.terms, setup.preferences, NOON.stamp),
        )
        .unwrap();
        let cabinet = boot(&config, &disks, &mut bench, (seed, NOON, true), &wiring);
        Self {
            cabinet,
            bench,
            disks,
            config,
            printed: Vec::new(),
            requests: Vec::new(),
            clock: NOON,
            seed,
            virtual_time: true,
            wiring,
        }
    }

    /// Pulls the plug and starts again. The devices lose power too, but keep what they hold.
    pub fn power_cut(&mut self, tear: Tear) -> &mut Self {
        self.disks[0].power_cycle(tear);
        self.bench.printer.power_cycle();
        self.bench.meters.power_cycle();
        self.bench.panel.power_cycle();
        self.seed += 1;
        self.cabinet = boot(
            &self.config,
            &self.disks,
            &mut self.bench,
            (self.seed, self.clock, self.virtual_time),
            &self.wiring,
        );
        self
    }

    pub fn restart(&mut self) -> &mut Self {
        self.power_cut(Tear::Lost)
    }

    /// Runs script lines, with `;` between them.
    #[track_caller]
    pub fn script(&mut self, lines: &str) -> &mut Self {
        for line in lines.split([';', '\n']) {
            if let Some(step) = Step::parse(line).unwrap() {
                assert_eq!(self.run(&step), Ok(()), "at `{line}`");
            }
        }
        self
    }

    pub fn machine(&self) -> &Machine {
        self.cabinet.machine()
    }

    pub fn books(&self) -> &Books {
        self.machine().books()
    }

    /// The books as `audit` would read them from the disks.
    pub fn stored(&self) -> Books {
        Ledger::read(&copies(&self.disks)()).unwrap().0
    }

    pub fn credit(&self) -> u64 {
        self.books().credit.0
    }

    pub fn state(&self) -> String {
        self.machine().state().to_string()
    }

    pub fn tilts(&self) -> Vec<String> {
        self.machine().tilts().list().iter().map(|(tilt, _)| tilt.to_string()).collect()
    }

    /// The line shown to the technician, or else to the player.
    pub fn notice(&self) -> String {
        let message =
            self.machine().service().and_then(|service| service.message.clone()).map(|(text, _)| text);
        message.or(self.machine().notice().map(|notice| notice.text.clone())).unwrap_or_default()
    }

    pub fn last_ticket(&self) -> String {
        self.bench.printer.tickets().pop().unwrap().number
    }

    pub fn logged(&self, words: &str) -> bool {
        self.books().history.events.iter().any(|(_, event)| event.contains(words))
    }
}

pub fn open(config: &Config, disks: &[MockStorage; 2]) -> Opened {
    match Ledger::open(copies(disks)) {
        Ok((ledger, repairs)) => Opened::Ledger { ledger: Box::new(ledger), repairs },
        Err(error) => {
            let read = Ledger::read(&copies(disks)()).ok().map(|(books, _)| books);
            Opened::locked(&error, Path::new("books"), read, config.identity(), true)
        }
    }
}

fn boot(
    config: &Config,
    disks: &[MockStorage; 2],
    bench: &mut Bench,
    (seed, clock, virtual_time): (u64, WallClock, bool),
    wiring: &Wiring,
) -> Cabinet {
    let books = open(config, disks);
    let Loaded { setup, .. } = match books.readable() {
        Some(books) => config.load_keeping(&books.overrides, &books.terms.games).unwrap(),
        None => config.load_with(&Keys::new(), &STOCK_GAMES).unwrap(),
    };
    let mut devices = Devices::mocks(bench);
    wiring(&mut devices);
    bench.printer_wired = devices.printer.is_some();
    Cabinet::boot(Parts { books, setup, devices, clock, seed: Some(seed), virtual_time, screen: false })
        .unwrap()
}

impl Rig for TestCabinet {
    fn cabinet(&mut self) -> &mut Cabinet {
        &mut self.cabinet
    }

    fn bench(&mut self) -> &mut Bench {
        &mut self.bench
    }

    fn pass_time(&mut self, step: Duration) -> Result<(), Halt> {
        self.cabinet.pump(self.machine().now() + step);
        for request in self.cabinet.take_requests() {
            let answer = match &request {
                Request::Try(keys) => {
                    let loaded = self.config.load_with(keys, &self.books().terms.games);
                    Answer::Tried(loaded.map(|loaded| Box::new(loaded.setup)).map_err(|error| error.cause))
                }
                _ => {
                    self.requests.push(request);
                    Answer::Done(Ok(String::new()))
                }
            };
            self.cabinet.handle(Event::Answer(answer));
        }
        Ok(())
    }

    fn touch(&mut self, _: f32, _: f32) -> Result<(), Halt> {
        Err(Halt::Failed("this cabinet has no screen".into()))
    }

    fn screenshot(&mut self, _: &Path) -> Result<(), Halt> {
        self.touch(0.0, 0.0)
    }

    fn print(&mut self, line: &str) -> Result<(), Halt> {
        self.printed.push(line.into());
        Ok(())
    }
}
