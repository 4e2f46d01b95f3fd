//! What is in front of the player: the game, the bet, the reels and the last result.

use std::time::Duration;

use super::{Installed, Machine, Reels, State};
use crate::game::{Feature, Spin};
use crate::ledger::{BookedRound, Books, Money, OutOfRange, Pools, Visit};

pub struct Table {
    /// A place in [`Machine::games`].
    pub game: usize,
    /// A place in the game's `bets`.
    pub bet: usize,
    /// The last spin to have landed whole, paid or free.
    pub spin: Spin,
    /// Set from the press until the last reel lands.
    pub reels: Option<Reels>,
    /// The last round's result, until the next spin.
    pub outcome: Option<Outcome>,
    /// The win of `spin` that the player has stepped to with Left and Right.
    pub inspected: Option<usize>,
    /// The player has asked to leave for the hall once the round is over.
    pub exit_queued: bool,
    pub session: Option<Session>,
    /// A door has been open since the last game ended, which the screen says.
    pub door_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub stake: Money,
    /// Everything that the round paid, features and jackpots included.
    pub paid: Money,
    pub since: Duration,
}

impl Outcome {
    /// A return at or below the stake is shown plainly, with no sound, flash or coins.
    pub fn celebrated(&self) -> bool {
        self.paid > self.stake
    }
}

/// One player's visit, from their first money to their cash-out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Session {
    since: Duration,
    /// Time played before the last restart.
    earlier: Duration,
    /// Wins less stakes, over settled rounds.
    pub net: i128,
    /// When the player last saw a reality check.
    pub(super) checked: Duration,
    /// When SPIN was last pressed at such a question.
    pub(super) tapped: Duration,
}

impl Session {
    pub(super) fn new(now: Duration, visit: Visit) -> Self {
        Self {
            since: now,
            earlier: Duration::from_secs(visit.seconds),
            net: visit.net,
            checked: now,
            tapped: now,
        }
    }

    pub fn played(&self, now: Duration) -> Duration {
        self.earlier + now.saturating_sub(self.since)
    }
}

/// What a round's progressives pay, and the pools afterwards.
pub struct Awards {
    /// One for each feature, and zero where that is not a jackpot.
    pub amounts: Vec<Money>,
    pub pools: Pools,
}

impl Table {
    /// A game at rest, or the first game if there is none of that id.
    pub(super) fn at(games: &[Installed], id: &str, bet: u64) -> Self {
        let game = games.iter().position(|game| game.id == id).unwrap_or(0);
        Self {
            game,
            bet: games[game].bets.iter().position(|&offered| offered == bet).unwrap_or(0),
            spin: games[game].rules.rest_spin(),
            reels: None,
            outcome: None,
            inspected: None,
            exit_queued: false,
            session: None,
            door_closed: false,
        }
    }

    /// As it was when the power went.
    pub(super) fn recall(books: &Books, games: &[Installed]) -> Self {
        let last = books.history.rounds.back();
        let (id, bet) = books.round.as_ref().or(last).map_or(("", 0), |round| (&round.game, round.round.bet));
        let mut table = Self::at(games, id, bet);
        table.session = (!books.at_rest()).then_some(Session::new(Duration::ZERO, books.visit));
        if let Some(last) = last.filter(|last| last.game == id && last.revision == books.revision) {
            table.show(last, Duration::ZERO);
        }
        table
    }

    pub(super) fn show(&mut self, round: &BookedRound, now: Duration) {
        self.spin = round.round.spin.clone();
        self.outcome = Some(Outcome { stake: round.stake, paid: round.paid, since: now });
    }
}

impl Machine {
    /// The stake in credits.
    pub fn bet(&self) -> u64 {
        self.game().bets[self.table.bet]
    }

    pub fn stake(&self) -> Money {
        self.money(self.bet())
    }

    /// A game's pools. One that has never been played for is at its seed.
    pub(super) fn pools(&self, game: &Installed) -> Pools {
        let stored = self.books.pools.get(&game.id);
        let pool = |level: &crate::game::Progressive| {
            let pool = stored.and_then(|pools| pools.get(&level.name)).cloned();
            (level.name.clone(), pool.unwrap_or_else(|| level.open(self.books.terms.denomination.0)))
        };
        game.rules.progressives().iter().map(pool).collect()
    }

    /// Each progressive's name and what `bet` would win of it, top level first.
    pub fn jackpots<'a>(&self, game: &'a Installed, bet: u64) -> Vec<(&'a str, Money)> {
        let pools = self.pools(game);
        let levels = game.rules.progressives().iter();
        levels
            .map(|level| {
                (level.name.as_str(), Money(level.shown(&pools[&level.name], bet, game.rules.top_bet())))
            })
            .collect()
    }

    /// Pools do not move during a round, so this is the same from its stake to its end.
    pub fn awards(&self, round: &BookedRound) -> Awards {
        let game = self.game();
        let mut pools = self.pools(game);
        let mut award = |feature: &Feature| {
            let Feature::Jackpot(jackpot) = feature else { return None };
            let level = game.rules.progressives().get(usize::from(jackpot.level))?;
            Some(level.award(
                pools.get_mut(&level.name)?,
                round.round.bet,
                game.rules.top_bet(),
                round.denomination.0,
            ))
        };
        let amounts = round.round.features.iter().map(|feature| Money(award(feature).unwrap_or(0))).collect();
        Awards { amounts, pools }
    }

    /// What the open round's finished features have paid.
    fn features_won(&self, round: &BookedRound) -> Result<Money, OutOfRange> {
        let jackpots = Money::total(self.awards(round).amounts.into_iter().take(round.features_ended))?;
        round.win(round.features_ended)?.minus(round.win(0)?)?.plus(jackpots)
    }

    /// The win meter: it follows a count-up, and never runs ahead of what has been shown.
    pub fn shown_win(&self) -> Money {
        match (&self.books.round, self.state) {
            (_, State::Win(celebration)) => celebration.counted(self.elapsed()),
            (Some(round), _) => {
                // Other features have shown their win before the closing count; a jackpot has not.
                let jackpot = self.featured().is_some_and(|it| matches!(it.feature, Feature::Jackpot(_)));
                let seen = if jackpot { self.feature_total() } else { self.feature_win() };
                self.features_won(round).and_then(|won| won.plus(seen)).unwrap_or_default()
            }
            (None, _) => self.table.outcome.map_or(Money::ZERO, |outcome| outcome.paid),
        }
    }

    /// The credit meter, less what a count-up has yet to add to it.
    pub fn shown_credit(&self) -> Money {
        match self.state {
            State::Win(celebration) if self.books.payout.is_none() => {
                let to_come = celebration.to.minus(self.shown_win());
                to_come.and_then(|to_come| self.books.credit.minus(to_come)).unwrap_or(self.books.credit)
            }
            _ => self.books.credit,
        }
    }
}
