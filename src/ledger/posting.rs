//! What each record does to the books, and when it makes no sense.

use std::mem;
use std::sync::Arc;

use reelhouse_hal::acceptor::{Document, Held};
use reelhouse_hal::meters::HardMeter;

use super::TicketState::{Disputed, Open, Printing, Redeemed, Void};
use super::{
    BookedRound, Books, Commit, Dispute, Meters, Money, Movement, MovementKind, OutOfRange, Payout, Pools,
    Record, masked,
};
use crate::game::{Feature, Pool, Round};

/// A commit that the books cannot take. They are not to be used after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Inconsistent(pub &'static str);

impl From<OutOfRange> for Inconsistent {
    fn from(_: OutOfRange) -> Self {
        Self("an amount is out of range")
    }
}

pub(super) type Posted = Result<(), Inconsistent>;

pub(super) fn require(holds: bool, otherwise: &'static str) -> Posted {
    if holds { Ok(()) } else { Err(Inconsistent(otherwise)) }
}

fn count(counter: &mut u64, more: u64) -> Result<(), OutOfRange> {
    counter.checked_add(more).map(|total| *counter = total).ok_or(OutOfRange)
}

const NO_ROUND: Inconsistent = Inconsistent("no round is open");
const WRONG_TICKET: Inconsistent = Inconsistent("a ticket is not in the state that its record needs");

impl Books {
    /// Posts a commit, and checks that the books still balance.
    pub fn apply(&mut self, commit: &Commit) -> Posted {
        require(self.commits.checked_add(1) == Some(commit.number), "a commit is out of order")?;
        (self.commits, self.at) = (commit.number, commit.at);
        commit.records.iter().try_for_each(|record| self.post(record))?;
        require(self.balanced(), "the meters do not account for the credit")
    }

    fn post(&mut self, record: &Record) -> Posted {
        match record {
            Record::Terms(terms) => {
                require(self.between_rounds(), "the terms changed in a round")?;
                self.history.retire(self.revision, mem::replace(&mut self.terms, terms.clone()));
                self.revision = self.revision.wrapping_add(1);
            }
            Record::Preferences(preferences) => self.preferences = preferences.clone(),
            Record::Override { key, value: Some(value) } => {
                _ = self.overrides.insert(key.clone(), value.clone())
            }
            Record::Override { key, value: None } => _ = self.overrides.remove(key),
            Record::Stacking { inlet, document } => {
                let held = Held { document: document.clone(), credited: false };
                let before = self.inlets.entry(*inlet).or_default().held.replace(held);
                require(before.is_none(), "an acceptor holds two documents")?;
            }
            Record::Credited { inlet } => {
                let held = self.inlets.entry(*inlet).or_default().held.as_mut().filter(|held| !held.credited);
                let held = held.ok_or(Inconsistent("credit for a document that is not being stacked"))?;
                held.credited = true;
                let document = held.document.clone();
                self.take_in(&document)?;
            }
            Record::Released { inlet } => self.inlets.entry(*inlet).or_default().held = None,
            Record::Counted { document } => self.take_in(document)?,
            Record::Disputed { document, detail } => self.open_dispute(document, detail)?,
            Record::DisputeSettled { dispute, amount } => self.settle_dispute(*dispute, *amount)?,
            Record::Bookmark { inlet, bookmark } => {
                self.inlets.entry(*inlet).or_default().bookmark = bookmark.clone();
            }
            Record::FreeCredit { amount } => {
                self.credit.gain(*amount)?;
                self.meter(|meters| meters.free_credit.gain(*amount))?;
                self.moved(MovementKind::FreeCredit, *amount, None);
            }
            Record::ServiceCredit { amount } => {
                self.credit.gain(*amount)?;
                self.meter(|meters| meters.service_credit.gain(*amount))?;
                self.moved(MovementKind::ServiceCredit, *amount, None);
            }
            Record::ContractDay(day) => self.contracts.open_day(*day)?,
            Record::ContractAccepted { visitor, contract } => self.contracts.accept(*visitor, contract)?,
            Record::RewardClaimed { visitor } => self.claim_reward(*visitor)?,
            Record::PromotionalExpired => self.expire_promotional()?,
            Record::Staked { game, round, pools } => self.stake(game, round, pools)?,
            Record::Chose { place } => {
                let round = self.round.as_mut().ok_or(NO_ROUND)?;
                require(round.can_choose(*place), "a choice that was not on offer")?;
                round.chosen[round.features_ended].push(*place);
            }
            Record::Landed => {
                let round = self.round.as_mut().ok_or(NO_ROUND)?;
                round.landed = round.landed.saturating_add(1);
            }
            Record::FeatureEnded => {
                let round = self.round.as_mut().ok_or(NO_ROUND)?;
                require(round.feature().is_some() && !round.choosing(), "a feature ended early")?;
                (round.features_ended, round.landed) = (round.features_ended + 1, 0);
            }
            Record::Settled { win, jackpots, pools, by_hand } => {
                self.settle(*win, *jackpots, pools, *by_hand)?
            }
            Record::TicketIssued { number, expires } => {
                let amount = self.debit_all()?;
                require(self.tickets.issue(number, amount, self.at, *expires), "a ticket number was reused")?;
                self.payout = Some(Payout::Ticket { number: number.clone(), amount });
            }
            Record::TicketPrinted => self.end_ticket(true)?,
            Record::TicketAbandoned => self.end_ticket(false)?,
            Record::TicketClosed { number, paid } => self.close_ticket(number, *paid)?,
            Record::Restored => self.restore()?,
            Record::TicketApproved { number } => self.tickets.approve(number),
            Record::HandpayCalled => self.payout = Some(Payout::Credit { amount: self.debit_all()? }),
            Record::HandpayKeyedOff => self.key_off()?,
            Record::CreditCleared => {
                let amount = self.debit_all()?;
                self.meter(|meters| meters.credit_cleared.gain(amount))?;
                self.moved(MovementKind::CreditCleared, amount, None);
            }
            Record::Pulsed { meter, pulses } => {
                let owed = self.pulses_owed.entry(*meter).or_default();
                owed.pulses = owed.pulses.saturating_sub(*pulses);
            }
            Record::PulsedAhead { meter } => {
                let owed = self.pulses_owed.entry(*meter).or_default();
                (owed.pulses, owed.ahead) = (owed.pulses.saturating_add(1), owed.ahead.saturating_add(1));
            }
            Record::Collected => {
                (self.period, self.game_period, self.period_since) =
                    (Meters::default(), Default::default(), self.at)
            }
            Record::Visit(visit) => self.visit = *visit,
            Record::Started => self.games_at_start = self.meters.games_played,
            Record::Door { open: false } => self.games_at_door = self.meters.games_played,
            Record::Door { open: true } => self.meter(|meters| count(&mut meters.door_openings, 1))?,
            Record::Pin { role, hash: Some(hash) } => _ = self.pins.insert(*role, hash.clone()),
            Record::Pin { role, hash: None } => _ = self.pins.remove(role),
            Record::PinFailures(count) => self.pin_failures = *count,
            Record::Fingerprint { name, hash } => _ = self.fingerprints.insert(name.clone(), hash.clone()),
            Record::ClockCorrected(seconds) => self.clock_correction = *seconds,
            Record::Latched { tilt, on: true } => _ = self.latched.insert(tilt.clone()),
            Record::Latched { tilt, on: false } => _ = self.latched.remove(tilt),
            Record::ClockDoubted(doubted) => self.clock_doubted = *doubted,
            Record::Noted(text) => self.history.add_event(self.at, text.clone()),
        }
        Ok(())
    }

    fn take_in(&mut self, document: &Document) -> Posted {
        let amount = self.value(document);
        match document {
            Document::Note { .. } => {
                self.moved(MovementKind::NoteIn, amount, None);
                self.meter(|meters| {
                    count(meters.bills.entry(amount.0).or_default(), 1)?;
                    meters.bill_in.gain(amount)
                })?;
            }
            Document::Coin { .. } => {
                self.moved(MovementKind::CoinIn, amount, None);
                self.meter(|meters| meters.physical_coin_in.gain(amount))?;
            }
            Document::Ticket { number } => {
                self.tickets.advance(number, Open, Redeemed).ok_or(WRONG_TICKET)?;
                self.moved(MovementKind::TicketIn, amount, Some(number));
                self.meter(|meters| {
                    count(&mut meters.vouchers_in, 1)?;
                    meters.voucher_in.gain(amount)
                })?;
            }
        }
        self.credit.gain(amount)?;
        self.owe_pulses(HardMeter::Credit, amount)
    }

    fn open_dispute(&mut self, document: &Option<Document>, detail: &str) -> Posted {
        if let Some(Document::Ticket { number }) = document {
            self.tickets.advance(number, Open, Disputed).ok_or(WRONG_TICKET)?;
        }
        self.disputes.push(Dispute {
            at: self.at,
            document: document.clone(),
            detail: detail.into(),
            settled: None,
        });
        Ok(())
    }

    fn settle_dispute(&mut self, index: usize, amount: Money) -> Posted {
        let dispute = self.disputes.get_mut(index).filter(|dispute| dispute.settled.is_none());
        let dispute = dispute.ok_or(Inconsistent("a dispute that is not open was settled"))?;
        dispute.settled = Some(amount);
        let document = match dispute.document.clone() {
            Some(Document::Ticket { number }) => {
                let value = self.tickets.advance(&number, Disputed, Open).ok_or(WRONG_TICKET)?;
                require(amount.is_zero() || amount == value, "a ticket was credited in part")?;
                Document::Ticket { number }
            }
            Some(Document::Coin { .. }) => Document::Coin { value: amount.0, currency: None },
            Some(Document::Note { .. }) | None => Document::Note { value: amount.0, currency: None },
        };
        if amount.is_zero() { Ok(()) } else { self.take_in(&document) }
    }

    fn stake(&mut self, game: &str, round: &Arc<Round>, pools: &Pools) -> Posted {
        require(self.between_rounds(), "a stake was taken in a round or a payout")?;
        require(round.features.iter().all(Feature::is_whole), "a feature is not whole")?;
        let (opening_credit, denomination) = (self.playable(), self.terms.denomination);
        let stake = denomination.times(round.bet)?;
        self.spend(game, stake)?;
        self.game_meter(game, |meters| {
            count(&mut meters.games_played, 1)?;
            meters.coin_in.gain(stake)
        })?;
        self.owe_pulses(HardMeter::In, stake)?;
        if self.preferences.meter_unit.is_some() {
            self.pulses_owed.entry(HardMeter::Played).or_default().add(Money(1), Money(1))?;
        }
        self.set_pools(game, pools)?;
        self.round = Some(BookedRound {
            number: self.meters.games_played,
            at: self.at,
            game: game.into(),
            revision: self.revision,
            denomination,
            opening_credit,
            stake,
            round: round.clone(),
            chosen: vec![Vec::new(); round.features.len()],
            features_ended: 0,
            landed: 0,
            paid: Money::ZERO,
        });
        Ok(())
    }

    fn settle(&mut self, win: Money, jackpots: Money, pools: &Pools, by_hand: bool) -> Posted {
        let mut round = self.round.take().ok_or(NO_ROUND)?;
        require(round.feature().is_none(), "a round was settled before its features")?;
        require(round.win(round.features_ended)? == win, "a win differs from the drawn outcome")?;
        let paid = win.plus(jackpots)?;
        self.game_meter(&round.game, |meters| {
            count(&mut meters.games_won, u64::from(!paid.is_zero()))?;
            if by_hand {
                return meters.won_by_hand.gain(paid);
            }
            meters.coin_out.gain(win)?;
            meters.progressive_out.gain(jackpots)
        })?;
        if by_hand {
            self.payout = Some(Payout::Win { amount: paid, jackpots });
        } else {
            self.credit.gain(paid)?;
        }
        self.set_pools(&round.game, pools)?;
        let odds = self.terms.games.iter().filter(|game| game.id == round.game).flat_map(|game| &game.odds);
        let odds = odds.copied().find(|odds| odds.bet == round.round.bet).unwrap_or_default();
        self.returns.entry(round.game.clone()).or_default().add(round.stake, paid, odds);
        round.paid = paid;
        self.contracts.count(&round);
        self.history.add_round(round);
        self.owe_pulses(HardMeter::Out, paid)
    }

    fn debit_all(&mut self) -> Result<Money, Inconsistent> {
        require(self.between_rounds(), "a cash-out in a round or a payout")?;
        self.expire_promotional()?;
        Ok(mem::take(&mut self.credit))
    }

    fn end_ticket(&mut self, printed: bool) -> Posted {
        let Some(Payout::Ticket { number, amount }) = self.payout.take() else {
            return Err(Inconsistent("no ticket is pending"));
        };
        self.tickets.advance(&number, Printing, if printed { Open } else { Void }).ok_or(WRONG_TICKET)?;
        if !printed {
            self.payout = Some(Payout::Credit { amount });
            return Ok(());
        }
        self.moved(MovementKind::TicketOut, amount, Some(&number));
        self.meter(|meters| {
            count(&mut meters.vouchers_out, 1)?;
            meters.voucher_out.gain(amount)
        })
    }

    fn close_ticket(&mut self, number: &str, paid: bool) -> Posted {
        let amount =
            self.tickets.advance(number, Open, if paid { Redeemed } else { Void }).ok_or(WRONG_TICKET)?;
        self.moved(
            if paid { MovementKind::TicketPaid } else { MovementKind::TicketVoided },
            amount,
            Some(number),
        );
        self.meter(|meters| {
            if paid { &mut meters.vouchers_paid } else { &mut meters.vouchers_voided }.gain(amount)
        })
    }

    /// The acceptors and the hard meters have moved on, so what the backup knew of them is dropped.
    fn restore(&mut self) -> Posted {
        for document in self.incoming().cloned().collect::<Vec<_>>() {
            self.open_dispute(&Some(document), "it was being stacked when the backup was made")?;
        }
        self.inlets.clear();
        self.pulses_owed.clear();
        self.tickets.hold_all();
        Ok(())
    }

    fn key_off(&mut self) -> Posted {
        self.moved(MovementKind::Handpay, self.pending(), None);
        match self.payout.take() {
            Some(Payout::Credit { amount }) => {
                self.meter(|meters| meters.attendant_paid_cancelled_credits.gain(amount))
            }
            Some(Payout::Win { amount, jackpots }) => self.meter(|meters| {
                meters.attendant_paid_progressives.gain(jackpots)?;
                meters.attendant_paid_jackpots.gain(amount.minus(jackpots)?)
            }),
            _ => Err(Inconsistent("no handpay is pending")),
        }
    }

    fn set_pools(&mut self, game: &str, pools: &Pools) -> Posted {
        if !pools.is_empty() {
            self.pools.entry(game.into()).or_default().extend(pools.clone());
        }
        require(pools.values().all(Pool::balanced), "a progressive pool does not account for its money")
    }

    /// Makes one change to the lifetime meters, the period's and the day's.
    pub(super) fn meter(&mut self, change: impl Fn(&mut Meters) -> Result<(), OutOfRange>) -> Posted {
        change(&mut self.meters)?;
        change(&mut self.period)?;
        Ok(change(self.history.days.entry(self.at.local().date()).or_default())?)
    }

    pub(super) fn game_meter(
        &mut self,
        game: &str,
        change: impl Fn(&mut Meters) -> Result<(), OutOfRange>,
    ) -> Posted {
        change(self.game_meters.entry(game.into()).or_default())?;
        change(self.game_period.entry(game.into()).or_default())?;
        self.meter(change)
    }

    fn owe_pulses(&mut self, meter: HardMeter, amount: Money) -> Posted {
        if let Some(unit) = self.preferences.meter_unit {
            self.pulses_owed.entry(meter).or_default().add(amount, unit)?;
        }
        Ok(())
    }

    pub(super) fn moved(&mut self, kind: MovementKind, amount: Money, ticket: Option<&str>) {
        let reference = ticket.map(masked).unwrap_or_default();
        self.history.add_movement(Movement { at: self.at, kind, amount, reference });
    }
}
