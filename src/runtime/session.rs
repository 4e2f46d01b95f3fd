//! One run of the program: the loop that gives the cabinet its time, its screen and its script.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, TryRecvError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::bench::Bench;
use super::cabinet::Cabinet;
use super::chores::{Chores, Done, Origin, Sequel};
use super::config::LoadedGame;
use super::front::{Front, cpu_time};
use super::kiosk::Kiosk;
use super::script::{Halt, Line, Rig, Script};
use super::supervisor::Supervisor;
use super::watcher::Watcher;
use super::{readings, wall_clock};
use crate::input_file::FileError;
use crate::ledger::Mode;
use crate::machine::Event;
use crate::machine::menu::Tone;
use crate::machine::service::{Readings, Request};
use crate::sdl::{self, Output};

/// How often a cabinet with no window looks at its devices.
const HEADLESS_POLL: Duration = Duration::from_millis(2);
const REOPEN_AFTER: Duration = Duration::from_secs(10);
const HOUSEKEEPING: Duration = Duration::from_secs(1);

/// One flag serves every session, or a signal that came during a restart would be lost.
fn signalled() -> io::Result<Arc<AtomicBool>> {
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    if let Some(flag) = FLAG.get() {
        return Ok(flag.clone());
    }
    let flag = FLAG.get_or_init(Arc::default);
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag.clone())
}

/// Why a run ended early.
pub enum Stop {
    Script(FileError),
    /// With the script's line.
    Step(usize, Halt),
}

pub struct Session {
    cabinet: Cabinet,
    bench: Bench,
    /// When the machine's time began. `None` on virtual time.
    started: Option<Instant>,
    housekept: Duration,
    front: Front,
    /// Whether frames are shown. Headless, one is made only for a touch or a screenshot.
    windowed: bool,
    chores: Chores,
    watcher: Watcher,
    /// Whether a chore is gathering readings for the menus.
    reading: bool,
    /// Whether the menus have any since they were opened.
    read: bool,
    signalled: Arc<AtomicBool>,
    kiosk: Option<Kiosk>,
    supervisor: Supervisor,
    /// The copies' folders, if a fault of the disk kept the books from opening. They are tried again.
    pub awaited: Option<[PathBuf; 2]>,
}

impl Session {
    pub fn new(
        cabinet: Cabinet,
        bench: Bench,
        front: Front,
        origin: Origin,
        games: &[LoadedGame],
        virtual_time: bool,
    ) -> io::Result<Self> {
        let signalled = signalled()?;
        let started = (!virtual_time).then(Instant::now);
        let kiosk = matches!(front.output, Output::Kiosk { .. }).then(|| Kiosk::new(&origin.config));
        let (chores, watcher) = (Chores::new(origin, virtual_time), Watcher::new(games));
        Ok(Self {
            cabinet,
            bench,
            started,
            housekept: Duration::ZERO,
            windowed: front.output != Output::Headless,
            front,
            chores,
            watcher,
            reading: false,
            read: false,
            signalled,
            kiosk,
            supervisor: Supervisor::default(),
            awaited: None,
        })
    }

    pub fn front(&mut self) -> &mut Front {
        &mut self.front
    }

    /// Runs until the script ends, the window closes or a signal comes.
    pub fn run_to_end(&mut self, script: Option<&Script>) -> Result<(), Stop> {
        let mut steps = || {
            while let Some((line, step)) = self.next_step(script)? {
                self.run(&step).map_err(|halt| Stop::Step(line, halt))?;
            }
            Ok(())
        };
        let result = steps();
        self.cabinet.shut_down();
        result
    }

    /// Serves the devices until the script has another step.
    fn next_step(&mut self, script: Option<&Script>) -> Result<Option<Line>, Stop> {
        loop {
            match script.map(|script| &script.lines) {
                None => {}
                Some(lines) if self.started.is_none() => {
                    match lines.recv_timeout(Duration::from_millis(50)) {
                        Err(RecvTimeoutError::Timeout) => {}
                        line => return line.ok().transpose().map_err(Stop::Script),
                    }
                }
                Some(lines) => match lines.try_recv() {
                    Err(TryRecvError::Empty) => {}
                    line => return line.ok().transpose().map_err(Stop::Script),
                },
            }
            self.pass_time(Duration::ZERO).map_err(|halt| Stop::Step(0, halt))?;
        }
    }

    fn keep_house(&mut self) -> Result<(), Halt> {
        let machine = self.cabinet.machine();
        let (now, in_menus) = (machine.now(), machine.service().is_some());
        let due = now - self.housekept >= HOUSEKEEPING;
        self.read &= in_menus;
        if in_menus && !self.reading && (!self.read || (due && self.started.is_some())) {
            self.reading = true;
            self.chores.start(|origin| Done::Readings(Box::new(readings::gather(origin))));
        }
        if due && self.started.is_some() {
            self.housekept = now;
            self.cabinet.handle(Event::Clock(wall_clock::read(&machine.books().preferences)));
            self.watch_files();
            self.kiosk.iter_mut().for_each(|kiosk| kiosk.keep_house(&mut self.cabinet));
            let present = |folders: &[PathBuf; 2]| folders.iter().all(|folder| folder.exists());
            if now >= REOPEN_AFTER && !in_menus && self.awaited.as_ref().is_some_and(present) {
                return Err(Halt::End(Sequel::Restart));
            }
        }
        for request in self.cabinet.take_requests() {
            match request {
                Request::Listen(on) => {
                    self.front.listening = on;
                    self.cabinet.devices_mut().listen(on);
                }
                request => self.chores.request(request, self.cabinet.machine().books()),
            }
        }
        while let Some(done) = self.chores.poll() {
            self.finish(done)?;
        }
        Ok(())
    }

    /// A demo reloads a game when it is saved. In a live cabinet that is tampering.
    fn watch_files(&mut self) {
        let books = self.cabinet.machine().books();
        if books.identity.mode != Mode::Demo {
            let changed = self.watcher.changed().map(|file| file.display().to_string());
            return changed.into_iter().for_each(|file| self.cabinet.handle(Event::GameFileChanged(file)));
        }
        if !books.between_rounds() || (self.watcher.changed().is_none() && !self.watcher.theme_changed()) {
            return;
        }
        let (keys, known) = (books.overrides.clone(), books.terms.games.clone());
        self.chores.start(move |origin| Done::Reloaded(Box::new(origin.config.load_keeping(&keys, &known))));
    }

    fn finish(&mut self, done: Done) -> Result<(), Halt> {
        let event = match done {
            Done::End(sequel) => return Err(Halt::End(sequel)),
            Done::Answer(answer) => Event::Answer(answer),
            Done::Readings(mut readings) => {
                let times = self
                    .front
                    .frame_time(50)
                    .zip(self.front.frame_time(99))
                    .map(|(median, p99)| format!("{median:.2?} median, {p99:.2?} p99"));
                readings.system.push(readings::reading(
                    "Frame time",
                    times.unwrap_or("no window".into()),
                    Tone::Plain,
                ));
                (self.reading, self.read) = (false, true);
                let devices = self.cabinet.devices();
                Event::Readings(Box::new(Readings {
                    devices: devices.traces(),
                    wiring: devices.wiring.clone(),
                    ..*readings
                }))
            }
            Done::Reloaded(loaded) => match *loaded {
                Ok(loaded) => {
                    self.watcher = Watcher::new(&loaded.games);
                    self.front.reload_themes();
                    Event::Setup(Box::new(loaded.setup))
                }
                Err(error) => {
                    tracing::error!("{error}");
                    Event::Tell(error.to_string())
                }
            },
        };
        self.cabinet.handle(event);
        Ok(())
    }
}

impl From<sdl::Error> for Halt {
    fn from(error: sdl::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl Rig for Session {
    fn cabinet(&mut self) -> &mut Cabinet {
        &mut self.cabinet
    }

    fn bench(&mut self) -> &mut Bench {
        &mut self.bench
    }

    fn pass_time(&mut self, virtual_step: Duration) -> Result<(), Halt> {
        if self.signalled.load(Ordering::Relaxed) {
            return Err(Halt::End(Sequel::Exit));
        }
        let began = self.windowed.then(cpu_time);
        if self.windowed && self.front.take_input(&mut self.cabinet, &mut self.bench) {
            return Err(Halt::End(Sequel::Exit));
        }
        let now =
            self.started.map_or(self.cabinet.machine().now() + virtual_step, |started| started.elapsed());
        self.cabinet.pump(now);
        self.keep_house()?;
        if let Some(began) = began {
            self.front.frame(&mut self.cabinet, &self.bench, began)?;
        }
        match self.started {
            Some(_) if self.windowed => self.front.frontend.pace(),
            Some(_) => thread::sleep(HEADLESS_POLL),
            None => {}
        }
        self.supervisor.frame_shown(&self.cabinet);
        Ok(())
    }

    fn touch(&mut self, x: f32, y: f32) -> Result<(), Halt> {
        self.front.touch((x, y), &mut self.cabinet, &mut self.bench);
        Ok(())
    }

    fn screenshot(&mut self, path: &Path) -> Result<(), Halt> {
        Ok(self.front.screenshot(self.cabinet.machine(), &self.bench, path)?)
    }

    fn print(&mut self, line: &str) -> Result<(), Halt> {
        writeln!(io::stdout(), "{line}").map_err(|error| Halt::Failed(format!("stdout: {error}")))
    }
}
