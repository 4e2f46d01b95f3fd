//! Carries out steps. Whoever drives it supplies the passing of time, real or virtual.

use std::path::Path;
use std::time::Duration;

use reelhouse_hal::acceptor::Document;
use reelhouse_hal::panel::{Button, InputEvent};

use super::Step;
use crate::input_file::unknown;
use crate::machine::service::Service;
use crate::machine::{Control, Event, State};
use crate::runtime::bench::{Bench, MockFault};
use crate::runtime::cabinet::Cabinet;
use crate::runtime::chores::Sequel;
use crate::runtime::status::Status;

/// The step of virtual time.
pub const TICK: Duration = Duration::from_millis(10);
/// The step while nothing is in progress, so that a script can wait for a ticket to expire.
const STRIDE: Duration = Duration::from_secs(1);
/// No state or phase lasts this long unless it is stuck, as behind a stalled mock.
const STUCK_AFTER: Duration = Duration::from_secs(60);

/// Why a step could not be carried out.
#[derive(Debug, PartialEq, Eq)]
pub enum Halt {
    /// The script asks for something that this cabinet does not have.
    BadStep(String),
    Failed(String),
    /// The window was closed, a signal came, or staff asked for a restart.
    End(Sequel),
}

/// A demo cabinet with a clock and a screen.
pub trait Rig {
    fn cabinet(&mut self) -> &mut Cabinet;
    fn bench(&mut self) -> &mut Bench;
    /// Lets a little time pass: a frame of real time, or else this much virtual time.
    fn pass_time(&mut self, virtual_step: Duration) -> Result<(), Halt>;
    fn touch(&mut self, x: f32, y: f32) -> Result<(), Halt>;
    fn screenshot(&mut self, path: &Path) -> Result<(), Halt>;
    fn print(&mut self, line: &str) -> Result<(), Halt>;

    /// Returns once the step is done and whatever it wrote is on disk.
    fn run(&mut self, step: &Step) -> Result<(), Halt> {
        match step {
            Step::Bill(value) => insert(self, Document::Note { value: *value, currency: None })?,
            Step::Ticket(number) => insert(self, Document::Ticket { number: number.clone() })?,
            Step::Press(button) => self.bench().panel.press(*button),
            Step::Hold(button, length) => {
                let edge = |down| Event::Input(InputEvent::Button { button: *button, down });
                self.cabinet().handle(edge(true));
                wait(self, *length)?;
                self.cabinet().handle(edge(false));
            }
            Step::Type(text) => {
                text.chars().for_each(|letter| self.cabinet().handle(Event::Control(Control::Type(letter))))
            }
            Step::Choose(label) => choose(self.cabinet(), label)?,
            Step::Switch(switch, on) => self.bench().panel.set_switch(*switch, *on),
            Step::Touch(x, y) => self.touch(*x, *y)?,
            Step::Game(id) => choose_game(self.cabinet(), id)?,
            Step::Fault(fault, on) => {
                self.bench().set_fault(*fault, *on);
                if *fault == MockFault::RngStuck {
                    self.cabinet().test_entropy();
                }
            }
            Step::Force(force) if !self.cabinet().machine().game().rules.can_force(*force) => {
                return Err(Halt::BadStep(format!(
                    "{} has no {force}",
                    self.cabinet().machine().game().rules.name()
                )));
            }
            Step::Force(force) => self.cabinet().handle(Event::Force(*force)),
            Step::Wait(length) => wait(self, *length)?,
            Step::Settle => settle(self)?,
            Step::Play(rounds) => play(self, *rounds)?,
            Step::Screenshot(path) => self.screenshot(path)?,
            Step::Status => {
                let line = serde_json::to_string(&Status::of(self.cabinet()));
                self.print(&line.map_err(|error| Halt::Failed(error.to_string()))?)?;
            }
        }
        self.pass_time(Duration::ZERO)?;
        while self.cabinet().writing() || self.cabinet().machine().service().is_some_and(Service::busy) {
            self.pass_time(TICK)?;
        }
        Ok(())
    }
}

fn now(rig: &mut (impl Rig + ?Sized)) -> Duration {
    rig.cabinet().machine().now()
}

/// Waits until the document has been taken or given back.
fn insert(rig: &mut (impl Rig + ?Sized), document: Document) -> Result<(), Halt> {
    if !rig.bench().acceptor_wired {
        return Err(Halt::BadStep(
            "this step feeds the mock acceptor, but the config names a real one".into(),
        ));
    }
    rig.bench().acceptor.insert(document);
    while rig.bench().acceptor.busy() || rig.cabinet().writing() {
        rig.pass_time(TICK)?;
    }
    Ok(())
}

fn wait(rig: &mut (impl Rig + ?Sized), length: Duration) -> Result<(), Halt> {
    let until = now(rig) + length;
    while let Some(left) = until.checked_sub(now(rig)).filter(|left| !left.is_zero()) {
        let step = if busy(rig) || rig.bench().meters.busy() { TICK } else { STRIDE };
        rig.pass_time(left.min(step))?;
    }
    Ok(())
}

/// Takes the label that is the same, or else the first that begins so, in any letter case.
fn choose(cabinet: &mut Cabinet, label: &str) -> Result<(), Halt> {
    let machine = cabinet.machine();
    let (labels, control): (Vec<String>, fn(usize) -> Control) = match (machine.dialog(), machine.service()) {
        (Some(dialog), _) => (dialog.keys.concat().iter().map(|key| key.label()).collect(), Control::Key),
        (_, Some(service)) => {
            (service.page.rows.iter().map(|row| row.cells[0].clone()).collect(), Control::Row)
        }
        _ => return Err(Halt::BadStep("no menu or dialog is open".into())),
    };
    let wanted = label.to_lowercase();
    let index = labels.iter().position(|label| label.to_lowercase() == wanted);
    let index = index.or(labels.iter().position(|label| label.to_lowercase().starts_with(&wanted)));
    let index = index.ok_or_else(|| Halt::BadStep(unknown("choice", label, &labels)))?;
    cabinet.handle(Event::Control(control(index)));
    Ok(())
}

fn choose_game(cabinet: &mut Cabinet, id: &str) -> Result<(), Halt> {
    let index = cabinet.machine().games().iter().position(|game| game.id == id);
    let index =
        index.ok_or_else(|| Halt::BadStep(format!("`{id}` is not offered until the credit is zero")))?;
    cabinet.handle(Event::Control(Control::Game(index)));
    Ok(())
}

/// Whether something will happen by itself if time passes.
fn busy(rig: &mut (impl Rig + ?Sized)) -> bool {
    let mocks = rig.bench().busy();
    let (writing, machine) = (rig.cabinet().writing(), rig.cabinet().machine());
    let stacking = machine.books().incoming().next().is_some() && !machine.tilts().any();
    mocks || writing || stacking || machine.in_progress()
}

fn settle(rig: &mut (impl Rig + ?Sized)) -> Result<(), Halt> {
    let started = now(rig);
    while busy(rig) && rig.cabinet().machine().elapsed().min(now(rig) - started) < STUCK_AFTER {
        if rig.cabinet().machine().awaits_player() {
            rig.cabinet().handle(Event::Control(Control::Button(Button::Select)));
        }
        rig.pass_time(TICK)?;
    }
    Ok(())
}

fn play(rig: &mut (impl Rig + ?Sized), rounds: u64) -> Result<(), Halt> {
    for _ in 0..rounds {
        rig.run(&Step::Press(Button::Spin))?;
        settle(rig)?;
        let machine = rig.cabinet().machine();
        if machine.state() != State::Idle || machine.dialog().is_some() || !machine.can_afford() {
            break;
        }
    }
    Ok(())
}
