//! The bench on the screen: whether it is out, what it shows of the mocks, and what its controls do.

use std::time::Duration;

use reelhouse_hal::acceptor::Document;
use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::{Button, Lamp, Switch};
use strum::IntoEnumIterator;

use super::bench::{Bench, MockFault};
use super::cabinet::Cabinet;
use crate::game::Force;
use crate::ledger::{Currency, Mode, Money};
use crate::machine::{Event, Machine};
use crate::screens::bench::{self, BenchAction, BenchView};
use crate::screens::scene::{Rect, Scene};
use crate::screens::{self, Action};
use crate::theme::Theme;

const SLIDE: Duration = Duration::from_millis(300);
/// In major units. A currency with no minor unit has notes a hundred times these.
const NOTES: [u64; 6] = [1, 5, 10, 20, 50, 100];

#[derive(Default)]
pub struct BenchPanel {
    pub open: bool,
    /// When it last began to slide.
    moved: Option<Duration>,
    cursor: Option<BenchAction>,
    /// The ticket turned back to, and how many there were then. A new ticket comes to the top.
    turned_to: (usize, usize),
    /// Finding these takes trial draws, so they are kept with the terms and the game that they are for.
    forces: Option<((u32, usize), Vec<Force>)>,
}

fn notes(currency: &Currency) -> [Money; 6] {
    NOTES.map(|note| Money(note * currency.major_unit().0.max(100)))
}

impl BenchPanel {
    /// Draws the machine, and in demo mode the bench or its tab.
    pub fn draw(&mut self, scene: &mut Scene<Action>, machine: &Machine, theme: &Theme, mocks: &Bench) {
        let run = self.moved.map_or(1.0, |moved| (machine.now() - moved).div_duration_f32(SLIDE).min(1.0));
        if self.open || run < 1.0 {
            let view = self.view(machine, mocks, if self.open { run } else { 1.0 - run });
            return bench::draw(scene, &view, |scene| screens::draw(scene, machine, theme));
        }
        screens::draw(scene, machine, theme);
        let fills_screen = machine.service().is_some_and(|service| service.page.figure.fills_screen());
        if machine.mode() == Mode::Demo && !machine.asleep() && !fills_screen {
            bench::tab(scene);
        }
    }

    fn ticket_of(&self, mocks: &Bench) -> (usize, usize) {
        let count = mocks.printer.ticket_count();
        if self.turned_to.1 == count { self.turned_to } else { (count, count) }
    }

    fn view(&mut self, machine: &Machine, mocks: &Bench, slid: f32) -> BenchView {
        let (currency, game) = (machine.currency(), (machine.books().revision, machine.table().game));
        self.forces.take_if(|(of, _)| *of != game);
        let forces = || Force::iter().filter(|&force| machine.game().rules.can_force(force)).collect();
        let forces = self.forces.get_or_insert_with(|| (game, forces())).1.clone();
        let ticket_of = self.ticket_of(mocks);
        let whole = Currency { digits: 0, ..currency.clone() };
        let printed = || Some((mocks.printer.ticket(ticket_of.0.checked_sub(1)?)?, 1.0));
        BenchView {
            slid,
            cursor: self.cursor,
            notes: notes(currency).map(|note| whole.show(Money(note.0 / currency.major_unit().0))).into(),
            accepting: mocks.acceptor_wired.then(|| mocks.acceptor.accepting()),
            cash_box: currency.show(Money(mocks.acceptor.stacked_value())),
            ticket: mocks.printer.printing().or_else(printed),
            ticket_of,
            switches: Switch::iter().map(|switch| (switch, mocks.panel.switch(switch))).collect(),
            faults: MockFault::iter().map(|fault| (fault.to_string(), mocks.has(fault))).collect(),
            forces,
            forced: machine.forced(),
            lit: Lamp::iter().filter(|&lamp| mocks.panel.lit(lamp)).collect(),
            meters: HardMeter::iter().map(|meter| (meter, mocks.meters.reading(meter))).collect(),
        }
    }

    /// Does nothing outside demo mode.
    pub fn perform(&mut self, action: BenchAction, cabinet: &mut Cabinet, mocks: &mut Bench) {
        let (machine, (number, count)) = (cabinet.machine(), self.ticket_of(mocks));
        match action {
            _ if machine.mode() != Mode::Demo => {}
            BenchAction::Toggle => {
                (self.open, self.moved, self.cursor) = (!self.open, Some(machine.now()), None)
            }
            BenchAction::Note(index) => {
                mocks
                    .acceptor
                    .insert(Document::Note { value: notes(machine.currency())[index].0, currency: None });
            }
            BenchAction::Feed => {
                let ticket = number.checked_sub(1).and_then(|index| mocks.printer.ticket(index));
                ticket
                    .into_iter()
                    .for_each(|it| mocks.acceptor.insert(Document::Ticket { number: it.number }));
            }
            BenchAction::Older => self.turned_to = (number.saturating_sub(1).max(1).min(count), count),
            BenchAction::Newer => self.turned_to = (count.min(number + 1), count),
            BenchAction::Switch(switch) => mocks.panel.set_switch(switch, !mocks.panel.switch(switch)),
            BenchAction::Fault(index) => {
                let Some(fault) = MockFault::iter().nth(index) else { return };
                mocks.set_fault(fault, !mocks.has(fault));
                if fault == MockFault::RngStuck {
                    cabinet.test_entropy();
                }
            }
            BenchAction::Force(force) => cabinet.handle(Event::Force(force)),
        }
    }

    /// Whether the open bench has a use for this key. The other keys still work the game.
    pub fn takes(&self, key: &str) -> bool {
        self.open && matches!(key, "left" | "right" | "up" | "down" | "return" | "keypad-enter" | "escape")
    }

    /// Moves the cursor among the controls that `scene` shows, or says which of them to work.
    pub fn steer(&mut self, button: Button, scene: &Scene<Action>) -> Option<BenchAction> {
        let controls = || {
            scene.targets().iter().filter_map(|&(place, action)| match action {
                Action::Bench(action) => Some((place, action)),
                _ => None,
            })
        };
        let here = controls().find(|(_, action)| Some(*action) == self.cursor);
        let (from, heading) = match (button, here) {
            (Button::Back, _) => return Some(BenchAction::Toggle),
            (_, None) => {
                self.cursor =
                    controls().map(|(_, action)| action).find(|action| *action != BenchAction::Toggle);
                return None;
            }
            (Button::Left, Some((from, _))) => (from, (-1.0, 0.0)),
            (Button::Right, Some((from, _))) => (from, (1.0, 0.0)),
            (Button::BetUp, Some((from, _))) => (from, (0.0, -1.0)),
            (Button::BetDown, Some((from, _))) => (from, (0.0, 1.0)),
            (_, Some((_, action))) => return Some(action),
        };
        let ahead = controls().filter_map(|(to, action)| Some((effort(from, to, heading)?, action)));
        self.cursor = ahead.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, action)| action).or(self.cursor);
        None
    }
}

/// How far off a control is, if it lies ahead. Going sideways counts for more.
fn effort(from: Rect, to: Rect, (x, y): (f32, f32)) -> Option<f32> {
    let (dx, dy) = (to.center().0 - from.center().0, to.center().1 - from.center().1);
    let (ahead, aside) = (dx * x + dy * y, (dx * y - dy * x).abs());
    let clear = (x.abs() * (from.w + to.w) + y.abs() * (from.h + to.h)) / 2.0;
    (ahead >= clear - 1.0).then_some(ahead + 2.0 * aside)
}
