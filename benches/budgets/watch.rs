//! The program's own loop, window and sound, with what each frame costs.

use std::path::Path;
use std::time::Duration;

use reelhouse::fortune::Stage;
use reelhouse::machine::{Control, Event, Machine, Phase, State};
use reelhouse::runtime::bench::Bench;
use reelhouse::runtime::cabinet::Cabinet;
use reelhouse::runtime::chores::Origin;
use reelhouse::runtime::front::{Front, cpu_time};
use reelhouse::runtime::script::{Halt, Rig, Step};
use reelhouse::runtime::session::Session;
use reelhouse::sdl::{Counters, Output};

use crate::common::TestCabinet;
use crate::inputs::scratch;

const FRAME: Duration = Duration::from_micros(16_667);

pub struct Frame {
    pub screen: String,
    /// For the whole turn of the loop, and for the update, scene and submit alone.
    pub cpu: Duration,
    pub own: Duration,
    pub counters: Counters,
    pub celebrating: bool,
    /// Whether it is in the same phase as the frame before, and no step came between them.
    pub steady: bool,
}

pub struct Watch {
    pub session: Session,
    pub frames: Vec<Frame>,
    /// What to call the screen, where its state does not say.
    pub label: Option<String>,
    /// When the last frame was over, so that the next is charged with any press between.
    lap: Duration,
    phase: Option<String>,
}

impl Watch {
    /// On virtual time frames follow without a pause, and the ledger works within them.
    pub fn new(it: TestCabinet) -> Self {
        let games = it.config.load_games(&it.books().terms.games).unwrap();
        let front = Front::open(Output::Window { size: Some((1920, 1080)) }, &games).unwrap();
        let origin = Origin { config: it.config, config_path: None, data: Some(scratch().join("books")) };
        let mut session = Session::new(it.cabinet, it.bench, front, origin, &games, it.virtual_time).unwrap();
        session.pass_time(Duration::ZERO).unwrap();
        Self { session, frames: Vec::new(), label: None, lap: cpu_time(), phase: None }
    }

    /// As a cabinet runs: waiting for each frame's turn, with the ledger on its own thread.
    pub fn in_real_time(mut it: TestCabinet) -> Self {
        it.virtual_time = false;
        it.restart();
        Self::new(it)
    }

    pub fn machine(&mut self) -> &Machine {
        self.session.cabinet().machine()
    }

    /// Runs script lines, with `;` between them.
    #[track_caller]
    pub fn script(&mut self, lines: &str) -> &mut Self {
        for line in lines.split(';') {
            (self.lap, self.phase) = (cpu_time(), None);
            assert_eq!(self.run(&Step::parse(line).unwrap().unwrap()), Ok(()), "at `{line}`");
        }
        self
    }

    pub fn control(&mut self, control: Control) -> &mut Self {
        (self.lap, self.phase) = (cpu_time(), None);
        self.cabinet().handle(Event::Control(control));
        self.pass_time(FRAME).unwrap();
        self
    }
}

fn screen(machine: &Machine) -> String {
    let game = machine.game().rules.name();
    match machine.state() {
        _ if machine.dialog().is_some() => "Reality check".into(),
        State::Hall { .. } if machine.talk().is_some() => "Hall, talking".into(),
        _ if machine.in_hall() => "Hall".into(),
        State::Hall { .. } => "Plain chooser".into(),
        State::Fortune => "Fortune table".into(),
        State::CashOut(_) => "Cash-out".into(),
        State::Handpay => "Handpay".into(),
        State::Tilt => "Tilt".into(),
        State::Idle | State::Spin => format!("{game}, idle and spin"),
        State::Win(win) if win.is_big() => format!("{game}, big and mega win"),
        state => format!("{game}, {}", state.to_string().replace('-', " ")),
    }
}

impl Rig for Watch {
    fn cabinet(&mut self) -> &mut Cabinet {
        self.session.cabinet()
    }

    fn bench(&mut self) -> &mut Bench {
        self.session.bench()
    }

    fn pass_time(&mut self, _: Duration) -> Result<(), Halt> {
        self.session.pass_time(FRAME)?;
        let (cpu, counters) = (cpu_time() - self.lap, self.session.front().frontend.counters());
        let own = self.session.front().frame_times[0];
        let machine = self.session.cabinet().machine();
        let screen = self.label.clone().unwrap_or_else(|| screen(machine));
        let play = machine.featured().map(|it| it.play.phase);
        let celebrating = matches!(machine.state(), State::Win(_))
            || play.is_some_and(|phase| !matches!(phase, Phase::Playing | Phase::Choosing));
        let stage = machine.fortune().map(|it| it.stage());
        let near = machine.in_hall().then(|| machine.hall().neighbour().map(|it| it.identity));
        let phase = format!("{} {:?}", machine.state(), (play, stage, near, machine.notice()));
        // A card's face is loaded as it comes into view.
        let steady = self.phase.replace(phase) == self.phase && !matches!(stage, Some(Stage::Turning(_)));
        self.frames.push(Frame { screen, cpu, own, counters, celebrating, steady });
        self.lap = cpu_time();
        Ok(())
    }

    fn touch(&mut self, x: f32, y: f32) -> Result<(), Halt> {
        self.session.touch(x, y)
    }

    fn screenshot(&mut self, path: &Path) -> Result<(), Halt> {
        self.session.screenshot(path)
    }

    fn print(&mut self, line: &str) -> Result<(), Halt> {
        self.session.print(line)
    }
}
