//! The hall: its people, the ways in and out, contracts, and promotional credit.

mod choosing;
#[path = "../common/mod.rs"]
mod common;
mod contracts;
mod fortune;
mod promotional;
mod screen;
mod walking;

use common::TestCabinet;
use reelhouse::hall::FLOOR;
use reelhouse::ledger::{Contract, Task};
use reelhouse::machine::{Control, Event, HallControl, Place, Standing};

impl TestCabinet {
    fn in_hall(&mut self, control: HallControl) -> &mut Self {
        self.cabinet.handle(Event::Control(Control::Hall(control)));
        self
    }

    /// Opens the dialog with a visitor, from a game or the hall.
    fn talk_to(&mut self, visitor: usize) -> &mut Self {
        self.script("press back").in_hall(HallControl::Open(Place::Visitor(visitor)))
    }

    /// Today's offer of this task on this game, and who makes it.
    fn offer(&self, task: Task, game: Option<&str>) -> (usize, Contract) {
        let wanted = |visitor| match self.machine().standing(visitor) {
            Standing::Offered(it) if it.task == task && it.game.as_deref() == game => Some((visitor, it)),
            _ => None,
        };
        (0..FLOOR.visitors.len()).find_map(wanted).unwrap()
    }

    fn accept(&mut self, task: Task, game: Option<&str>) -> (usize, Contract) {
        let (visitor, contract) = self.offer(task, game);
        self.talk_to(visitor).in_hall(HallControl::Accept).in_hall(HallControl::Close);
        (visitor, contract)
    }

    fn contract(&self, visitor: usize) -> &Contract {
        &self.books().contracts.accepted[&visitor]
    }

    /// Fulfils a contract on 777, and stops in the dialog short of claiming it.
    fn earn(&mut self) -> (usize, u64) {
        let (visitor, contract) = self.script("bill 2000").accept(Task::Play, Some("777"));
        self.script(&format!("game 777; play {}", contract.goal)).talk_to(visitor);
        (visitor, contract.reward.0)
    }

    fn promotional(&self) -> u64 {
        self.books().promotional.0
    }
}
