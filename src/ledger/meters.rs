//! The accounting meters. They only ever rise.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::report::Field;
use super::{Money, OutOfRange};

/// Named as in the trade, where "coin in" is wagers and not money inserted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Meters {
    /// Wagers.
    pub coin_in: Money,
    /// Pay-table wins that went to the credit meter.
    pub coin_out: Money,
    /// Progressive wins that went to the credit meter.
    pub progressive_out: Money,
    /// Wins of either kind that were sent to the attendant, keyed off or not.
    pub won_by_hand: Money,
    pub bill_in: Money,
    pub physical_coin_in: Money,
    pub voucher_in: Money,
    pub voucher_out: Money,
    /// From the credit button.
    pub free_credit: Money,
    pub service_credit: Money,
    /// Contracts' rewards.
    pub promotional_in: Money,
    /// The part of `coin_in` that was promotional.
    pub promotional_played: Money,
    pub promotional_expired: Money,
    /// Pay-table wins keyed off.
    pub attendant_paid_jackpots: Money,
    /// Progressive wins keyed off.
    pub attendant_paid_progressives: Money,
    /// Cash-outs keyed off.
    pub attendant_paid_cancelled_credits: Money,
    pub credit_cleared: Money,
    /// Tickets that staff paid in cash, or voided. Both were counted in `voucher_out` when printed.
    pub vouchers_paid: Money,
    pub vouchers_voided: Money,
    pub door_openings: u64,
    pub games_played: u64,
    pub games_won: u64,
    pub vouchers_in: u64,
    pub vouchers_out: u64,
    /// How many notes of each value.
    pub bills: BTreeMap<u64, u64>,
}

impl Meters {
    /// Each meter, by the name that reports give it.
    pub fn readings(&self) -> Vec<(&'static str, Field)> {
        let amounts = [
            ("coin in", self.coin_in),
            ("coin out", self.coin_out),
            ("progressive out", self.progressive_out),
            ("won by hand", self.won_by_hand),
            ("bill in", self.bill_in),
            ("physical coin in", self.physical_coin_in),
            ("voucher in", self.voucher_in),
            ("voucher out", self.voucher_out),
            ("vouchers paid", self.vouchers_paid),
            ("vouchers voided", self.vouchers_voided),
            ("attendant paid jackpots", self.attendant_paid_jackpots),
            ("attendant paid progressives", self.attendant_paid_progressives),
            ("attendant paid cancelled credits", self.attendant_paid_cancelled_credits),
            ("free credit", self.free_credit),
            ("service credit", self.service_credit),
            ("promotional in", self.promotional_in),
            ("promotional played", self.promotional_played),
            ("promotional expired", self.promotional_expired),
            ("credit cleared", self.credit_cleared),
        ];
        let counts = [
            ("games played", self.games_played),
            ("games won", self.games_won),
            ("vouchers in", self.vouchers_in),
            ("vouchers out", self.vouchers_out),
            ("door openings", self.door_openings),
        ];
        let amounts = amounts.map(|(name, amount)| (name, Field::Amount(amount)));
        amounts.into_iter().chain(counts.map(|(name, count)| (name, Field::Count(count)))).collect()
    }

    /// Notes, coins and tickets.
    pub fn bought(&self) -> Result<Money, OutOfRange> {
        Money::total([self.bill_in, self.physical_coin_in, self.voucher_in])
    }

    pub fn won(&self) -> Result<Money, OutOfRange> {
        Money::total([self.coin_out, self.progressive_out, self.won_by_hand])
    }

    pub fn handpays(&self) -> Result<Money, OutOfRange> {
        Money::total([
            self.attendant_paid_jackpots,
            self.attendant_paid_progressives,
            self.attendant_paid_cancelled_credits,
        ])
    }

    pub fn promotional_left(&self) -> Result<Money, OutOfRange> {
        self.promotional_in.minus(self.promotional_played)?.minus(self.promotional_expired)
    }

    /// What the cabinet should still owe: everything in and won, less everything staked and out.
    pub fn owed(&self) -> Result<Money, OutOfRange> {
        let gone = Money::total([
            self.coin_in,
            self.voucher_out,
            self.handpays()?,
            self.credit_cleared,
            self.promotional_expired,
        ])?;
        Money::total([
            self.bought()?,
            self.free_credit,
            self.service_credit,
            self.promotional_in,
            self.won()?,
        ])?
        .minus(gone)
    }
}

/// What a hard meter has still to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PulsesOwed {
    pub pulses: u64,
    /// Test pulses, which take the place of the next real ones.
    pub ahead: u64,
    /// Money too small for a pulse, kept for the next.
    carry: Money,
}

impl PulsesOwed {
    pub(super) fn add(&mut self, amount: Money, unit: Money) -> Result<(), OutOfRange> {
        let total = self.carry.plus(amount)?;
        let due = total.0.checked_div(unit.0).ok_or(OutOfRange)?;
        self.pulses = self.pulses.saturating_add(due.saturating_sub(self.ahead));
        self.ahead = self.ahead.saturating_sub(due);
        self.carry = Money(total.0 % unit.0);
        Ok(())
    }
}
