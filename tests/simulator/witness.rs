//! Somebody who watches, without a break, all that the machine gives its screen, and adds it up.

use std::collections::BTreeMap;

use reelhouse::game::Feature;
use reelhouse::ledger::{BookedRound, Books, Payout};
use reelhouse::machine::menu::Tone;
use reelhouse::machine::{Machine, Reels, State, Tilt};

use crate::Seen;

#[derive(Default)]
pub struct Witness {
    pub rounds: u64,
    pub staked: u64,
    pub won: u64,
    pub handpaid: u64,
    /// Each ticket that was said to be printing, with its amount, unless it became a handpay.
    pub tickets: BTreeMap<String, u64>,
    pub voided: Vec<String>,
    /// Whether staff have turned the key, or confirmed in the menus, since the payout appeared.
    pub keyed: bool,
    pub seen: Seen,
    commits: u64,
    /// The round in play, and what its jackpots' meters promised.
    open: Option<(BookedRound, u64)>,
    payout: Option<Payout>,
    /// The machine that is running shows the books. A locked one may not.
    trusted: bool,
    state: Option<State>,
    receipt: Option<String>,
}

impl Witness {
    /// The books after a start hold all that the last run showed, and at most the commit that it was writing.
    pub fn recovered(&self, books: &Books, last_run: Option<&Machine>) {
        assert!((self.commits..=self.commits + 1).contains(&books.commits), "a commit was lost");
        if let Some(machine) = last_run.filter(|_| self.trusted && books.commits == self.commits) {
            assert!(machine.books() == books, "the books changed on the disk");
        }
    }

    pub fn started(&mut self, locked: bool) {
        self.trusted = !locked;
    }

    pub fn look(&mut self, machine: &Machine, key_turned: bool) {
        let books = machine.books();
        let committed = std::mem::replace(&mut self.commits, books.commits) != books.commits;
        if committed {
            self.follow_round(machine);
            self.follow_payout(books, key_turned);
        }
        watch_reels(machine);
        self.watch_receipt(machine, committed);
        for tilt in [Tilt::OutOfBalance, Tilt::BooksDamaged, Tilt::NoBooks] {
            assert!(!machine.tilts().stands(tilt), "{:?}", machine.tilts().list());
        }
        if machine.state() == State::Tilt && self.state != Some(State::Tilt) {
            machine.tilts().list().iter().for_each(|(tilt, _)| self.seen.add(format!("tilt {tilt}"), 1));
        }
        self.state = Some(machine.state());
    }

    fn follow_round(&mut self, machine: &Machine) {
        let books = machine.books();
        if let Some((shown, jackpots)) = self.open.take() {
            let now = books.round.as_ref().filter(|round| round.number == shown.number);
            let round = now.or(books.history.rounds.back()).expect("a round has vanished");
            let mut choices = round.chosen.iter().zip(&shown.chosen);
            assert!(
                (round.number, round.stake, &round.round) == (shown.number, shown.stake, &shown.round)
                    && (round.features_ended, round.landed) >= (shown.features_ended, shown.landed)
                    && choices.all(|(now, before)| now.starts_with(before)),
                "an outcome changed from {shown:?} to {round:?}"
            );
            match now {
                Some(_) => self.open = Some((round.clone(), jackpots)),
                None => self.add_win(round, jackpots),
            }
        }
        if let (None, Some(round)) = (&self.open, &books.round) {
            let (rules, drawn) = (&machine.game().rules, &round.round);
            assert_eq!((round.number, &round.game), (self.rounds + 1, &machine.game().id));
            assert_eq!(rules.check(&drawn.spin.board, drawn.bet).credits(), drawn.spin.credits());
            self.rounds += 1;
            self.staked += machine.money(drawn.bet).0;
            self.open = Some((round.clone(), promised(machine, round)));
            self.seen.add(format!("round of {}", round.game), 1);
        }
    }

    fn add_win(&mut self, round: &BookedRound, jackpots: u64) {
        let mut credits = round.round.spin.credits();
        for (feature, chosen) in round.round.features.iter().zip(&round.chosen) {
            credits += feature.credits(chosen);
            let name = match feature {
                Feature::FreeGames(_) => "feature free games",
                Feature::Vault(_) => "feature vault",
                Feature::Wheel(_) => "feature wheel",
                Feature::Jackpot(_) => "feature jackpot",
            };
            self.seen.add(name, 1);
        }
        let due = credits * round.denomination.0 + jackpots;
        assert_eq!(round.paid.0, due, "a round paid other than it showed: {round:?}");
        self.won += due;
    }

    fn follow_payout(&mut self, books: &Books, key_turned: bool) {
        if self.payout == books.payout {
            return;
        }
        match (self.payout.take(), &books.payout) {
            (Some(Payout::Ticket { number, .. }), Some(_)) => {
                assert!(self.keyed, "a ticket was voided with nobody there");
                self.tickets.remove(&number);
                self.voided.push(number);
            }
            (Some(Payout::Credit { amount } | Payout::Win { amount, .. }), _) => {
                assert!(self.keyed, "a handpay went away with nobody there");
                self.handpaid += amount.0;
            }
            (None, Some(Payout::Ticket { number, amount })) => {
                _ = self.tickets.insert(number.clone(), amount.0)
            }
            _ => {}
        }
        (self.payout, self.keyed) = (books.payout.clone(), key_turned);
    }

    /// Staff are told that something is done only by the commit that records it.
    fn watch_receipt(&mut self, machine: &Machine, committed: bool) {
        const UNRECORDED: [&str; 4] = ["Printing", "Printed", "Reset", "Written"];
        let message = machine.service().and_then(|service| service.message.as_ref());
        let receipt = message.filter(|(_, tone)| *tone == Tone::Good).map(|(text, _)| text);
        if receipt == self.receipt.as_ref() {
            return;
        }
        self.receipt = receipt.cloned();
        let Some(text) = receipt.filter(|text| !UNRECORDED.contains(&text.as_str())) else { return };
        let logged = machine.books().history.events.back().is_some_and(|(_, line)| line.starts_with(text));
        assert!(committed && (logged || text == "Saved"), "\"{text}\" is shown before it is in the books");
    }
}

/// What the jackpots' meters show, which is what a win of each must pay.
fn promised(machine: &Machine, round: &BookedRound) -> u64 {
    let levels = round.round.features.iter().filter_map(|feature| match feature {
        Feature::Jackpot(jackpot) => Some(usize::from(jackpot.level)),
        _ => None,
    });
    match Vec::from_iter(levels)[..] {
        [] => 0,
        [level] => machine.jackpots(machine.game(), round.round.bet)[level].1.0,
        // A second win may be of the pool that the first has just reseeded.
        _ => machine.awards(round).amounts.iter().map(|amount| amount.0).sum(),
    }
}

/// Reels land only on what the books hold.
fn watch_reels(machine: &Machine) {
    let Some(Reels { target: Some(target), free, .. }) = &machine.table().reels else { return };
    let round =
        machine.books().round.as_ref().expect("the reels are landing on a round that is not in the books");
    let due = match round.feature() {
        Some((Feature::FreeGames(games), _)) if *free => &games.games[round.landed].spin,
        _ => &round.round.spin,
    };
    assert!(target.spin == *due, "the reels are landing on {:?}, but the books hold {due:?}", target.spin);
}
