//! The paper path, and the truth about where each item went.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::time::Duration;

use super::{Model, Trouble};
use crate::acceptor::{Protocol, Settings};

const MOST_WAITING: usize = 1000;
const MOST_NEWS: usize = 1000;

/// Values are in minor units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Note(u64),
    Coin(u64),
    Ticket(String),
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Note(value) => write!(f, "bill {value}"),
            Self::Coin(value) => write!(f, "coin {value}"),
            Self::Ticket(number) => write!(f, "ticket {number}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Empty,
    Reading,
    Escrow,
    /// On its way to the point of no return.
    Stacking,
    /// Past that point, and being pushed into the box.
    Storing,
    /// Going back from escrow.
    Returning,
    /// Going back because the device will not have it.
    Rejecting,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub stacked: Vec<Item>,
    pub returned: Vec<Item>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Escrowed,
    /// The item has passed the point of no return.
    Taken,
    Stored,
    Returned,
    Rejected,
    PulledOut,
    Trouble(Trouble, bool),
}

pub struct Mechanism {
    pub settings: Settings,
    pub model: Model,
    /// The notes or coins that it knows, in the order of their numbers.
    pub values: Vec<u64>,
    pub place: Place,
    /// What is in the path, or was last.
    pub item: Item,
    pub tally: Tally,
    pub happenings: VecDeque<Happening>,
    pub news: VecDeque<String>,
    pub now: Duration,
    /// Nothing moves until the face says so, as after a power cut.
    pub halted: bool,
    time_in_place: Duration,
    waiting: VecDeque<Item>,
    troubles: BTreeSet<Trouble>,
}

impl Mechanism {
    pub fn new(settings: &Settings, model: Model) -> Self {
        let major = 10u64.pow(settings.minor_digits.into());
        let values = match (&settings.values[..], settings.coins) {
            ([], true) => vec![1, 2, 5, 10, 20, 25, 50, 100, 200],
            ([], false) => [1, 2, 5, 10, 20, 50, 100].map(|units| units * major).into(),
            (values, _) => values.into(),
        };
        Self {
            settings: settings.clone(),
            model,
            values,
            place: Place::Empty,
            item: Item::Note(0),
            tally: Tally::default(),
            happenings: VecDeque::new(),
            news: VecDeque::new(),
            now: Duration::ZERO,
            halted: false,
            time_in_place: Duration::ZERO,
            waiting: VecDeque::new(),
            troubles: BTreeSet::new(),
        }
    }

    pub fn insert(&mut self, item: Item) -> Result<(), String> {
        match &item {
            _ if matches!(item, Item::Coin(_)) != self.settings.coins => Err(format!(
                "this device takes {}",
                if self.settings.coins { "coins" } else { "bills and tickets" }
            )),
            Item::Ticket(number)
                if !(6..=24).contains(&number.len()) || !number.bytes().all(|b| b.is_ascii_digit()) =>
            {
                Err("a ticket's number has 6 to 24 digits".into())
            }
            _ if self.waiting.len() >= MOST_WAITING => {
                Err(format!("{MOST_WAITING} items are already waiting"))
            }
            _ => {
                self.waiting.push_back(item);
                Ok(())
            }
        }
    }

    pub fn offered(&self) -> Option<&Item> {
        self.waiting.front()
    }

    pub fn at_rest(&self) -> bool {
        self.place == Place::Empty && self.waiting.is_empty()
    }

    /// A note's or coin's number, from 1. Zero for a ticket or an unknown value.
    pub fn number(&self, item: &Item) -> u8 {
        let (Item::Note(value) | Item::Coin(value)) = item else { return 0 };
        self.values.iter().position(|known| known == value).map_or(0, |index| index as u8 + 1)
    }

    /// Whether a mask with a bit for each number lets an item in. What has no number may try.
    pub fn in_mask(&self, item: &Item, mask: u16) -> bool {
        self.number(item).checked_sub(1).map_or(mask != 0, |bit| mask.unbounded_shr(bit.into()) & 1 == 1)
    }

    pub fn ticket(&self) -> Option<&[u8]> {
        if let Item::Ticket(number) = &self.item { Some(number.as_bytes()) } else { None }
    }

    /// A value as a few digits and a power of ten, in major units.
    pub fn scientific(&self, value: u64) -> (u64, i32) {
        let zeros =
            (1..19).take_while(|&zeros| value > 0 && value.is_multiple_of(10u64.pow(zeros))).count() as u32;
        (value / 10u64.pow(zeros), zeros as i32 - i32::from(self.settings.minor_digits))
    }

    pub fn major_units(&self, value: u64) -> u64 {
        value / 10u64.pow(self.settings.minor_digits.into())
    }

    pub fn has(&self, trouble: Trouble) -> bool {
        self.troubles.contains(&trouble)
    }

    /// The first of a face's `codes` whose trouble stands.
    pub fn trouble_code<T: Copy>(&self, codes: &[(Trouble, T)]) -> Option<T> {
        codes.iter().find(|(trouble, _)| self.has(*trouble)).map(|(_, code)| *code)
    }

    pub fn set_trouble(&mut self, trouble: Trouble, on: bool) {
        let changed = if on { self.troubles.insert(trouble) } else { self.troubles.remove(&trouble) };
        if changed {
            self.happenings.push_back(Happening::Trouble(trouble, on));
        }
        if on && trouble == Trouble::Cheated && !matches!(self.place, Place::Empty | Place::Storing) {
            self.tally.returned.push(self.item.clone());
            self.arrive(Place::Empty, Happening::PulledOut, Some("pulled out"));
        }
    }

    pub fn cut_power(&mut self) {
        self.happenings.clear();
        self.tell("power-cycled".into());
    }

    /// Sends the item in escrow on or back, and says whether there was one.
    pub fn route(&mut self, stack: bool) -> bool {
        let in_escrow = self.place == Place::Escrow;
        match (in_escrow, stack, self.has(Trouble::Reject)) {
            (false, ..) => {}
            (true, true, true) => self.go(Place::Rejecting, None),
            (true, true, false) => self.go(Place::Stacking, None),
            (true, false, _) => self.go(Place::Returning, None),
        }
        in_escrow
    }

    /// Hands back whatever has not yet left escrow, as a device does when it starts.
    pub fn clear_head(&mut self) {
        if matches!(self.place, Place::Reading | Place::Escrow) {
            self.go(Place::Rejecting, None);
        }
    }

    /// Moves time on. `open` is whether the item at the slot may come in.
    pub fn run(&mut self, now: Duration, open: bool) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.now, now));
        if self.halted || self.has(Trouble::Jam) || self.has(Trouble::Stall) {
            return;
        }
        self.time_in_place += elapsed;
        if self.time_in_place < self.stay() {
            return;
        }
        let shut = [Trouble::StackerFull, Trouble::CashBoxRemoved, Trouble::Cheated, Trouble::Failure];
        let readable = self.ticket().is_some() || self.number(&self.item) > 0;
        match self.place {
            Place::Empty if open && !shut.iter().any(|trouble| self.has(*trouble)) => {
                if let Some(item) = self.waiting.pop_front() {
                    self.item = item;
                    self.go(Place::Reading, None);
                }
            }
            Place::Empty => {}
            Place::Reading if !readable => self.go(Place::Rejecting, None),
            Place::Reading if !self.settings.coins => {
                self.arrive(Place::Escrow, Happening::Escrowed, Some("escrow"))
            }
            Place::Escrow => self.go(Place::Returning, None),
            Place::Reading | Place::Stacking => {
                self.tally.stacked.push(self.item.clone());
                self.arrive(Place::Storing, Happening::Taken, Some("stacked"));
            }
            Place::Storing => self.arrive(Place::Empty, Happening::Stored, None),
            Place::Returning | Place::Rejecting => {
                self.tally.returned.push(self.item.clone());
                let how =
                    if self.place == Place::Returning { Happening::Returned } else { Happening::Rejected };
                self.arrive(Place::Empty, how, Some("returned"));
            }
        }
    }

    /// How long an item stays where it is.
    fn stay(&self) -> Duration {
        Duration::from_millis(match (self.place, self.settings.protocol) {
            _ if self.settings.coins => 40,
            (Place::Escrow, Protocol::Cctalk | Protocol::Ebds | Protocol::Apex) => 30_000,
            (Place::Escrow, _) => 10_000,
            (Place::Empty | Place::Storing, _) => 250,
            _ => 400,
        })
    }

    fn arrive(&mut self, place: Place, happening: Happening, verb: Option<&str>) {
        self.happenings.push_back(happening);
        self.go(place, verb);
    }

    fn go(&mut self, place: Place, verb: Option<&str>) {
        (self.place, self.time_in_place) = (place, Duration::ZERO);
        if let Some(verb) = verb {
            self.tell(format!("{verb} {}", self.item));
        }
    }

    fn tell(&mut self, line: String) {
        if self.news.len() == MOST_NEWS {
            self.news.pop_front();
        }
        self.news.push_back(line);
    }
}
