//! The outside tally: the cash box, the paper and the attendant's payouts, against the books.

use std::collections::BTreeMap;

use reelhouse::ledger::{Ledger, Money, TicketState, masked};
use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::simulator::acceptor::Item;
use reelhouse_hal::simulator::printer::Paper;

use crate::common::copies;
use crate::site::Site;

#[derive(Default)]
pub struct Till {
    /// The barcodes that players hold, oldest first.
    pub wallet: Vec<String>,
    papers: Vec<Paper>,
}

/// What is in the boxes and not in the books.
#[derive(Debug, Default, PartialEq)]
pub struct Unbooked {
    pub notes: Vec<u64>,
    pub coins: u64,
    pub tickets: Vec<String>,
}

fn amount_in(text: &str) -> u64 {
    text.replace(|letter: char| !letter.is_ascii_digit(), "").parse().unwrap_or(0)
}

impl Site {
    pub fn take_papers(&mut self) {
        for paper in self.wires.printer.iter().flat_map(|wire| wire.device().take_papers()) {
            self.say(format_args!("{paper}"));
            self.till.wallet.extend(paper.barcode().filter(|it| it.len() == 18).map(String::from));
            self.till.papers.push(paper);
        }
    }

    pub fn check_the_books(&self) {
        assert_eq!(self.unbooked(), Unbooked::default(), "money is in the box, with no dispute");
        self.check_tickets();
        self.check_balance();
        self.check_hard_meters();
        let stored = Ledger::read(&copies(&self.disks)()).unwrap().0;
        self.witness.recovered(&stored, Some(self.machine()));
    }

    fn stacked(&self) -> Vec<Item> {
        self.wires.acceptors.values().flat_map(|wire| wire.device().tally().stacked.clone()).collect()
    }

    /// Coins that fell in during the acceptor test, which the log lists and nobody is credited for.
    fn test_coins(&self) -> u64 {
        let log = self.books().history.events.iter();
        log.filter(|(_, line)| line.ends_with("and kept it")).map(|(_, line)| amount_in(line)).sum()
    }

    pub fn unbooked(&self) -> Unbooked {
        let (books, mut found) = (self.books(), Unbooked::default());
        let mut booked = books.meters.bills.clone();
        let coins = books.meters.physical_coin_in.0 + self.test_coins();
        for item in self.stacked() {
            match item {
                Item::Coin(value) => found.coins += value,
                Item::Note(value) => match booked.get_mut(&value) {
                    Some(count @ 1..) => *count -= 1,
                    _ => found.notes.push(value),
                },
                Item::Ticket(number) => {
                    let state = books.tickets.get(&number).map(|ticket| ticket.state);
                    found.tickets.extend((state != Some(TicketState::Redeemed)).then_some(number));
                }
            }
        }
        assert!(
            booked.values().all(|&count| count == 0),
            "notes were credited and never stacked: {booked:?}"
        );
        found.coins = found.coins.checked_sub(coins).expect("coins were credited and never taken");
        found
    }

    fn check_tickets(&self) {
        let (books, shown) = (self.books(), &self.witness.tickets);
        let bears = |paper: &Paper, number: &str| {
            paper.barcode() == Some(number)
                || paper.lines().any(|line| line.replace('-', "").contains(number))
        };
        for (number, &amount) in shown {
            let mut papers = self.till.papers.iter().filter(|paper| bears(paper, number));
            let sound =
                |paper: &Paper| paper.barcode().is_some() && paper.amount().map(amount_in) == Some(amount);
            assert!(
                papers.any(|paper| self.plan.misprints || sound(paper)),
                "ticket {number} was never printed"
            );
            assert_eq!(books.tickets.get(number).map(|ticket| ticket.amount.0), Some(amount));
        }
        assert_eq!(books.meters.voucher_out.0, shown.values().sum::<u64>(), "tickets out");
        for number in self.till.wallet.iter().filter(|number| !self.plan.misprints && amount_in(number) > 0) {
            assert!(
                shown.contains_key(number) || self.witness.voided.contains(number),
                "{number} is not booked"
            );
        }

        let mut taken = BTreeMap::<String, usize>::new();
        for item in self.stacked() {
            let Item::Ticket(number) = item else { continue };
            assert!(shown.contains_key(&number), "ticket {number} was taken, and is worth nothing");
            *taken.entry(number).or_default() += 1;
        }
        let (mut credited, mut in_cash) = (0, 0);
        for (number, amount) in shown {
            let by_staff = |what: &str| {
                let (start, log) = (format!("Ticket {}", masked(number)), books.history.events.iter());
                let alone = shown.keys().filter(|other| masked(other) == masked(number)).count() == 1;
                let mine =
                    |line: &str| alone || line.contains(&books.preferences.currency.show(Money(*amount)));
                log.filter(|(_, line)| line.starts_with(&start) && line.contains(what) && mine(line)).count()
            };
            let (fed, typed, paid) =
                (taken.get(number).unwrap_or(&0), by_staff("redeemed"), by_staff("paid"));
            assert!(fed + typed + paid <= 1, "ticket {number} was honoured twice");
            credited += amount * (fed + typed) as u64;
            in_cash += amount * paid as u64;
        }
        assert_eq!(
            (books.meters.voucher_in.0, books.meters.vouchers_paid.0),
            (credited, in_cash),
            "tickets in"
        );
    }

    /// Only gifts and wipes, which exist nowhere but in the books, are taken from them.
    fn check_balance(&self) {
        let (books, witness) = (self.books(), &self.witness);
        let meters = &books.meters;
        let cash = self.stacked().into_iter().map(|item| match item {
            Item::Note(value) | Item::Coin(value) => value,
            Item::Ticket(_) => 0,
        });
        let gifts = meters.free_credit.0 + meters.service_credit.0 + meters.promotional_in.0;
        let came = cash.sum::<u64>() - self.test_coins() + meters.voucher_in.0 + gifts + witness.won;
        let wiped = meters.credit_cleared.0 + meters.promotional_expired.0;
        let went = witness.staked + witness.tickets.values().sum::<u64>() + witness.handpaid + wiped;
        assert_eq!(came, went + books.playable().0 + books.pending().0, "the balance");
        assert_eq!(
            (meters.games_played, meters.coin_in.0, meters.won().unwrap().0, meters.handpays().unwrap().0),
            (witness.rounds, witness.staked, witness.won, witness.handpaid),
            "games, stakes, wins and handpays"
        );
    }

    /// A cut may make a hard meter count some pulses again, but never miss one.
    fn check_hard_meters(&self) {
        let (books, witness) = (self.books(), &self.witness);
        let Some(unit) = books.preferences.meter_unit else { return };
        let bought = books.meters.bought().unwrap().0;
        for (meter, due) in [
            (HardMeter::Credit, bought / unit.0),
            (HardMeter::In, witness.staked / unit.0),
            (HardMeter::Out, witness.won / unit.0),
            (HardMeter::Played, witness.rounds),
        ] {
            assert!(self.bench.meters.reading(meter) >= due, "the {meter} meter is behind");
        }
    }
}
