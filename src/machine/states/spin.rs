//! Spin: from the press, through the stake and the landing, to the settled round.

use std::sync::Arc;
use std::time::Duration;

use reelhouse_hal::panel::Button;

use crate::cue::Cue;
use crate::ledger::{BookedRound, Mode, Money, OutOfRange, Record};
use crate::machine::{Control, Machine, Reels, State, Tilt};

impl Machine {
    pub(super) fn start_spin(&mut self) {
        if !self.can_afford() {
            let enough_for_less = self.books.playable() >= self.money(self.game().bets[0]);
            return self.refuse(if enough_for_less {
                "Not enough credit for this bet"
            } else {
                "Not enough credit"
            });
        }
        if !self.protect() {
            self.notice = None;
            self.begin_session();
            self.start_reels();
        }
    }

    pub fn free_play(&self) -> bool {
        self.books.terms.free_play && self.mode() != Mode::Cash
    }

    pub fn can_afford(&self) -> bool {
        self.books.playable() >= self.stake() || self.free_play()
    }

    /// The reels move at once, even if the ledger is busy.
    pub(super) fn start_reels(&mut self) {
        (self.table.outcome, self.table.inspected) = (None, None);
        let cycle = Duration::from_millis(self.books.preferences.protection.min_cycle_ms.into());
        self.table.reels = Some(Reels::start(self.now, false, cycle));
        self.cue(Cue::SpinStart);
        self.enter(State::Spin);
    }

    pub(super) fn control_spin(&mut self, control: Control) {
        match control {
            Control::Button(Button::Spin | Button::Select) => self.skill_stop(),
            Control::Button(Button::Back) => self.queue_exit(),
            _ => {}
        }
    }

    pub(super) fn queue_exit(&mut self) {
        if self.games.len() > 1 {
            self.table.exit_queued = true;
            self.tell("Leaving for the hall after this game");
        }
    }

    pub(super) fn advance_spin(&mut self) {
        let Some(round) = self.books.round.as_ref().map(|booked| booked.round.clone()) else {
            if self.can_commit() && self.can_afford() {
                self.take_stake();
            } else if self.can_commit() {
                // The commit that was being written at the press took the credit away.
                self.table.reels = None;
                self.resume();
            }
            return;
        };
        self.aim_reels(&round.spin, round.bet);
        self.advance_reels();
        if self.table.reels.is_none() {
            self.next_feature();
        }
    }

    /// Draws the whole round. Nothing of it is shown until the commit comes back.
    fn take_stake(&mut self) {
        let (game, bet, stake) = (self.game().clone(), self.bet(), self.stake());
        let forced =
            self.forced.take().and_then(|force| game.rules.draw_forced(bet, force, &mut self.generator));
        let round = forced.unwrap_or_else(|| game.rules.draw(bet, &mut self.generator));
        let mut pools = self.pools(&game);
        for level in game.rules.progressives() {
            if let Some(pool) = pools.get_mut(&level.name) {
                level.contribute(pool, stake.0, self.books.terms.denomination.0);
            }
        }
        let lacking =
            stake.minus(self.books.playable()).ok().filter(|lacking| !lacking.is_zero() && self.free_play());
        let staked = Record::Staked { game: game.id, round: Arc::new(round), pools };
        self.commit(lacking.map(|amount| Record::FreeCredit { amount }).into_iter().chain([staked]));
    }

    /// Pays the round, once its features are over.
    pub(super) fn settle(&mut self) {
        let Some(round) = self.books.round.as_ref().filter(|_| self.can_commit()) else { return };
        match self.settlement(round) {
            Ok(records) => self.commit(records),
            Err(cause) => self.set_tilt(Tilt::OutOfBalance, Some(cause.to_string())),
        }
    }

    fn settlement(&self, round: &BookedRound) -> Result<[Record; 2], OutOfRange> {
        let awards = self.awards(round);
        let (win, jackpots) = (round.win(round.features_ended)?, Money::total(awards.amounts)?);
        let (paid, limits) = (win.plus(jackpots)?, &self.books.terms.limits);
        let overflows = self.books.credit.plus(paid)? > limits.credit_meter;
        let by_hand = !paid.is_zero() && (overflows || limits.handpay_win.is_some_and(|limit| paid >= limit));
        let pools = if jackpots.is_zero() { Default::default() } else { awards.pools };
        Ok([Record::Settled { win, jackpots, pools, by_hand }, self.visit_record(paid.net(round.stake))])
    }

    /// The settlement is on disk.
    pub(in crate::machine) fn round_settled(&mut self) {
        let Some(round) = self.books.history.rounds.back() else { return };
        self.table.show(round, self.now);
        (self.last_press, self.table.door_closed) = (self.now, false);
        if let Some(session) = &mut self.table.session {
            session.net += round.paid.net(round.stake);
        }
        if matches!(self.state, State::Spin | State::Bonus(_) | State::FreeGames(_) | State::LockedWilds(_)) {
            self.present_win();
        }
    }
}
