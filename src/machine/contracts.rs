//! Contracts: today's offers, the talk with a visitor, and promotional credit left behind.

use std::time::Duration;

use jiff::civil::Date;
use reelhouse_hal::panel::Button;

use super::{Control, HallControl, Machine};
use crate::cue::Cue;
use crate::hall::{FLOOR, offers};
use crate::ledger::{Contract, Money, Record};

/// With credit on the meter, the player is taken to be there for at least this long.
const LONG_ABSENCE: Duration = Duration::from_secs(600);

/// A dialog with a visitor. The hall stands still behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Talk {
    pub visitor: usize,
    pub since: Duration,
    /// Whether the cabinet's buttons have moved to Close.
    pub on_close: bool,
    /// A press that waits for the ledger.
    asked: Option<HallControl>,
}

/// How things stand with one visitor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Contracts are off, the day's cap is reached, or no date has been trusted yet.
    NoOffer,
    Offered(Contract),
    Accepted(Contract),
}

impl Standing {
    /// The one press that would change it.
    pub fn next(&self) -> Option<HallControl> {
        match self {
            Self::Offered(_) => Some(HallControl::Accept),
            Self::Accepted(contract) if contract.claimable() => Some(HallControl::Reward),
            Self::Accepted(_) | Self::NoOffer => None,
        }
    }
}

impl Machine {
    pub fn has_contracts(&self) -> bool {
        self.books.terms.contracts.enabled && self.has_hall()
    }

    /// The local date, unless a later one has been opened. In doubt, the day stays as it is.
    fn contract_day(&self) -> Option<Date> {
        self.books.contracts.day.max(self.trusted_time().map(|_| self.stamp().local().date()))
    }

    pub fn standing(&self, visitor: usize) -> Standing {
        let (terms, contracts) = (&self.books.terms, &self.books.contracts);
        let Some(day) = self.contract_day().filter(|_| self.has_contracts()) else {
            return Standing::NoOffer;
        };
        if let Some(contract) = contracts.accepted.get(&visitor) {
            return Standing::Accepted(contract.clone());
        }
        let games: Vec<_> = self.games.iter().map(|game| (game.id.as_str(), &*game.rules)).collect();
        let offer = offers::offer(visitor, day, &games, terms.denomination);
        // The cap is applied here, so that an accepted contract is always paid.
        let within = |cap: Money| contracts.promised().plus(offer.reward).is_ok_and(|total| total <= cap);
        if terms.contracts.daily_cap.is_none_or(within) {
            Standing::Offered(offer)
        } else {
            Standing::NoOffer
        }
    }

    /// For the operator.
    pub(super) fn contracts_cost(&self) -> String {
        let (terms, show) = (&self.books.terms, |amount| self.currency().show(amount));
        format!(
            "Contracts cost at most {} a day in promotional credit. Today has promised {}.",
            show(offers::greatest_daily_cost(terms.contracts, terms.denomination)),
            show(self.books.contracts.promised()),
        )
    }

    /// Those accepted and not yet paid, with their visitors.
    pub fn open_contracts(&self) -> impl Iterator<Item = (usize, &Contract)> {
        let accepted = self.books.contracts.accepted.iter().map(|(&visitor, contract)| (visitor, contract));
        accepted
            .filter(|(visitor, it)| self.has_contracts() && !it.claimed && *visitor < FLOOR.visitors.len())
    }

    pub fn talk(&self) -> Option<Talk> {
        self.lobby.talk
    }

    pub(super) fn talk_to(&mut self, visitor: usize) {
        if visitor < FLOOR.visitors.len() {
            self.lobby.leave();
            self.lobby.talk = Some(Talk { visitor, since: self.now, on_close: false, asked: None });
            self.cue(Cue::Button);
        }
    }

    pub(super) fn control_talk(&mut self, control: Control) {
        use Button::{Back, BetDown, BetUp, Left, Right, Select, Spin};
        let Some(talk) = self.lobby.talk else { return };
        let next = self.standing(talk.visitor).next();
        let wanted = match control {
            Control::Button(Left | Right | BetDown | BetUp) => {
                return self.lobby.talk = Some(Talk { on_close: !talk.on_close, ..talk });
            }
            Control::Button(Spin | Select) => next.filter(|_| !talk.on_close).unwrap_or(HallControl::Close),
            Control::Button(Back) => HallControl::Close,
            Control::Hall(wanted @ (HallControl::Accept | HallControl::Reward | HallControl::Close)) => {
                wanted
            }
            _ => return,
        };
        if wanted == HallControl::Close {
            self.lobby.talk = None;
            self.cue(Cue::Button);
        } else if Some(wanted) == next {
            self.lobby.talk = Some(Talk { asked: next, ..talk });
        } else {
            self.cue(Cue::Refused);
        }
    }

    /// Each step is checked against the books as it is written, so a repeated press does nothing.
    pub(super) fn advance_contracts(&mut self) {
        if !self.can_commit() || !self.books.between_rounds() {
            return;
        }
        let opened = self.books.contracts.day;
        // A cabinet on which no contract has ever been accepted has no day to end.
        if let Some(day) = opened.and_then(|_| self.contract_day()).filter(|&day| Some(day) > opened) {
            return self.commit([Record::ContractDay(day)]);
        }
        let Some(talk) = &mut self.lobby.talk else { return };
        let (visitor, Some(asked)) = (talk.visitor, talk.asked.take()) else { return };
        match self.standing(visitor) {
            standing if standing.next() != Some(asked) => {}
            Standing::Offered(contract) => {
                let first_day = self.contract_day().filter(|_| opened.is_none()).map(Record::ContractDay);
                self.cue(Cue::Button);
                self.commit(first_day.into_iter().chain([Record::ContractAccepted { visitor, contract }]));
            }
            Standing::Accepted(_) | Standing::NoOffer => self.commit([Record::RewardClaimed { visitor }]),
        }
    }

    /// A cash-out ends promotional credit in its own record. This is for a player who walks away.
    pub(super) fn expire_when_left_alone(&mut self, patience: Duration) {
        let reading = matches!(self.state, super::State::Help { .. });
        let patience =
            if self.books.credit.is_zero() && !reading { patience } else { patience.max(LONG_ABSENCE) };
        let left = self.now - self.last_press.max(self.entered) >= patience && self.books.between_rounds();
        if left && !self.books.promotional.is_zero() && self.can_commit() {
            self.commit([Record::PromotionalExpired]);
        }
    }
}
