//! The machine's side of the hall: its people, the spotlight, and what the player does there.

use std::cell::{Cell, Ref, RefCell};
use std::time::Duration;

use reelhouse_hal::panel::Button;

use super::contracts::Talk;
use super::{Control, Machine, State};
use crate::cue::Cue;
use crate::hall::{Bank, FLOOR, Facing, Hall, view};
use crate::ledger::Chooser;

/// Nobody can tell how long the visitors have wandered unseen, so no more than this is made up.
const LONGEST_UNSEEN: Duration = Duration::from_secs(20);
/// As `Cell::distance` counts.
const AT_THE_TABLE: u32 = 6;

/// What a player does only in the hall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HallControl {
    /// A walking key has gone down, or up.
    Steer(Facing, bool),
    Open(Place),
    /// Talks to whoever is near.
    Talk,
    Accept,
    Reward,
    Close,
}

/// Something in the hall that opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Cabinet(usize),
    FortuneTable,
    /// By identity.
    Visitor(usize),
}

pub(super) struct Lobby {
    /// They catch up only when something looks at them, so a run with no screen pays nothing.
    people: RefCell<Hall>,
    unseen: Cell<Duration>,
    /// Where the buttons have put the spotlight. Walking hands it back to whatever is near.
    chosen: Option<Place>,
    pub(super) talk: Option<Talk>,
}

impl Lobby {
    pub(super) fn new(seed: u64) -> Self {
        Self { people: Hall::new(seed).into(), unseen: Cell::default(), chosen: None, talk: None }
    }

    fn people(&self) -> Ref<'_, Hall> {
        let unseen = self.unseen.take();
        if !unseen.is_zero() {
            self.people.borrow_mut().advance(unseen);
        }
        self.people.borrow()
    }

    fn people_mut(&mut self) -> &mut Hall {
        self.people.get_mut().advance(self.unseen.take());
        self.people.get_mut()
    }

    /// The figure stays where it is, for the player to come back to.
    pub(super) fn leave(&mut self) {
        self.talk = None;
        self.people.get_mut().halt();
    }
}

impl Machine {
    /// Whether games are chosen in the hall, and not from the plain chooser or not at all.
    pub fn has_hall(&self) -> bool {
        self.games.len() > 1 && self.books.preferences.chooser == Chooser::Hall
    }

    /// Whether the hall is on the screen, as the chooser or as the attract scene.
    pub fn in_hall(&self) -> bool {
        self.has_hall() && matches!(self.state, State::Attract | State::Hall { .. })
    }

    pub fn hall(&self) -> Ref<'_, Hall> {
        self.lobby.people()
    }

    pub(super) fn pass_time_in_hall(&mut self, elapsed: Duration) {
        if self.in_hall() && self.lobby.talk.is_none() {
            self.lobby.unseen.set(LONGEST_UNSEEN.min(self.lobby.unseen.get() + elapsed));
        }
    }

    /// What the play button would open.
    pub fn spotlight(&self) -> Place {
        let State::Hall { cursor } = self.state else { return Place::Cabinet(self.table.game) };
        let near = || {
            let cell = self.hall().player.cell;
            let table = (cell.distance(FLOOR.fortune) <= AT_THE_TABLE).then_some(Place::FortuneTable);
            table.or(Bank::new(self.games.len()).opposite(cell).map(Place::Cabinet))
        };
        match self.lobby.talk.map(|talk| Place::Visitor(talk.visitor)).or(self.lobby.chosen) {
            Some(place) if self.places().contains(&place) => place,
            Some(_) => Place::Cabinet(cursor),
            None => near().unwrap_or(Place::Cabinet(cursor)),
        }
    }

    /// In the order that Right steps through them. A contract can be reached while its visitor is away.
    fn places(&self) -> Vec<Place> {
        let here = |identity: &usize| self.hall().visitors.iter().any(|it| it.identity == *identity);
        let open = |identity: &usize| self.open_contracts().any(|(visitor, _)| visitor == *identity);
        let visitors = (0..FLOOR.visitors.len()).filter(|it| self.has_contracts() && (here(it) || open(it)));
        let cabinets = (0..self.games.len()).map(Place::Cabinet);
        cabinets.chain([Place::FortuneTable]).chain(visitors.map(Place::Visitor)).collect()
    }

    pub(super) fn light_current_game(&mut self) {
        self.lobby.chosen = Some(Place::Cabinet(self.table.game));
    }

    pub(super) fn leave_fortune_table(&mut self) {
        self.enter_hall();
        self.lobby.chosen = Some(Place::FortuneTable);
    }

    pub(super) fn control_lobby(&mut self, control: Control) {
        use Button::{BetDown, BetUp, CashOut, Credit, Help, Left, Right, Select, Spin};
        match control {
            Control::Button(CashOut | Credit) | Control::Game(_) => self.control_idle(control),
            _ if self.lobby.talk.is_some() => self.control_talk(control),
            Control::Button(Left | BetDown) => self.move_spotlight(false),
            Control::Button(Right | BetUp) => self.move_spotlight(true),
            Control::Button(Spin | Select) => self.open_place(self.spotlight()),
            Control::Button(Help) => self.tell("Touch a cabinet to play, or the floor to walk there"),
            Control::Hall(HallControl::Open(place)) => self.open_place(place),
            Control::Hall(HallControl::Talk) => {
                let neighbour = self.hall().neighbour().map(|visitor| visitor.identity);
                neighbour.into_iter().for_each(|identity| self.talk_to(identity));
            }
            Control::Hall(HallControl::Steer(facing, down)) => {
                self.lobby.chosen.take_if(|_| down);
                self.lobby.people_mut().steer(facing, down);
            }
            Control::Point(x, y) => {
                if let Some(cell) = view::cell_at((x.into(), y.into())) {
                    self.lobby.chosen = None;
                    self.lobby.people_mut().walk_to(cell);
                }
            }
            _ => {}
        }
    }

    fn move_spotlight(&mut self, forward: bool) {
        let (places, lit) = (self.places(), self.spotlight());
        let index = places.iter().position(|&place| place == lit).unwrap_or(0);
        let place = places[(index + if forward { 1 } else { places.len() - 1 }) % places.len()];
        self.lobby.chosen = Some(place);
        match place {
            Place::Cabinet(game) => {
                self.state = State::Hall { cursor: game };
                self.lobby.people_mut().walk_to(Bank::new(self.games.len()).cell(game));
            }
            Place::FortuneTable => self.lobby.people_mut().walk_to(FLOOR.fortune),
            Place::Visitor(_) => {}
        }
        self.cue(Cue::Button);
    }

    fn open_place(&mut self, place: Place) {
        match place {
            Place::Cabinet(game) => self.open_game(game),
            Place::FortuneTable => self.enter_fortune(),
            Place::Visitor(identity) => self.talk_to(identity),
        }
    }
}
