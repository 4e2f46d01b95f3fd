//! The count: staff bring the cabinet to rest, and settle its disputes by what they find.

use std::time::Duration;

use reelhouse::ledger::Inlet;
use reelhouse::machine::{Control, Device, State};
use reelhouse_hal::acceptor::Document;
use reelhouse_hal::panel::{Button, Switch};
use reelhouse_hal::simulator::acceptor::{Item, Place};

use crate::site::{Done, Site, Stop};

/// More turns than any round, payout or PIN lock-out needs.
const PATIENCE: usize = 1500;

impl Site {
    /// Staff settle each dispute by what they find. Then every cent must agree.
    pub fn count_the_money(&mut self) {
        // Noise can leave a printer waiting for kilobytes, until it is switched off.
        self.wires.cycle_printer();
        while self.insist("settle up", |site| {
            site.come_to_rest()?;
            site.open_menus()?;
            site.wait(Duration::from_secs(2))?;
            site.until("the acceptors", 60, Site::acceptors_rest)?;
            site.until("the hard meters", 60, |site| !site.bench.meters.busy())?;
            site.settle_a_dispute()
        }) {}
        self.wires.cycle_printer();
        self.take_papers();
        self.check_the_books();
    }

    /// No state is a dead end: the mended cabinet takes a note, plays and pays.
    pub fn serve_one_more_player(&mut self) {
        self.insist("serve a player", |site| {
            site.come_to_rest()?;
            let (notes, rounds) = (site.books().meters.bill_in.0, site.witness.rounds);
            site.insert(Inlet::Notes, Item::Note(2000));
            site.until("the note", 60, |site| site.books().meters.bill_in.0 >= notes + 2000)?;
            site.control(Control::Game(0))?;
            site.press(Button::Spin)?;
            site.until("a round", 5, |site| site.witness.rounds > rounds)
        });
        let (books, witness) = (self.books().clone(), &mut self.witness);
        witness.seen.add("money notes", books.meters.bill_in.0);
        witness.seen.add("money coins", books.meters.physical_coin_in.0);
        witness.seen.add("money tickets in", books.meters.voucher_in.0);
        witness.seen.add("money tickets out", books.meters.voucher_out.0);
        witness.seen.add("money handpays", witness.handpaid);
        witness.seen.add("money promotional", books.meters.promotional_in.0);
    }

    fn insist<T>(&mut self, what: &str, task: impl Fn(&mut Self) -> Done<T>) -> T {
        let mut causes = Vec::new();
        while causes.len() < 12 {
            match task(self) {
                Ok(result) => return result,
                Err(Stop::Off) => self.switch_on(),
                Err(Stop::Balked(cause)) => {
                    self.say(format_args!("balked: {cause}"));
                    // A PIN pad's wait doubles with each try.
                    _ = self.wait(Duration::from_secs(1 << causes.len()));
                    causes.push(cause);
                }
            }
        }
        panic!("a dead end: staff could not {what}: {:?}\n{}", causes.last(), self.summary());
    }

    /// Does only what the screen asks for, until nothing is owed and the settings are the file's.
    fn come_to_rest(&mut self) -> Done {
        self.bench.panel.set_switch(Switch::ResetKey, false);
        self.leave_menus()?;
        for _ in 0..PATIENCE {
            self.answer_pin_pads()?;
            let (machine, books) = (self.machine(), self.books());
            match machine.state() {
                _ if machine.dialog().is_some() => self.press(Button::Back)?,
                State::Diagnostics => self.leave_menus()?,
                State::Tilt | State::Handpay => self.turn_reset_key()?,
                _ if books.round.is_some() => self.press(Button::Select)?,
                _ if machine.in_progress() || !self.acceptors_rest() => {}
                _ if !books.credit.is_zero() => self.press(Button::CashOut)?,
                // Promotional credit expires once it is left alone.
                _ if !books.at_rest() && books.preferences.attract_after <= 30 => {}
                _ if !books.overrides.is_empty() => self.undo_settings()?,
                _ if self.wires.acceptors.values().all(|wire| wire.device().at_rest()) => return Ok(()),
                _ => {}
            }
            self.pause(200, 400)?;
        }
        Err(Stop::Balked("it never came to rest".into()))
    }

    fn acceptors_rest(&self) -> bool {
        self.wires.acceptors.iter().all(|(&inlet, wire)| {
            let healthy = self.machine().tilts().health(Device::Acceptor(inlet)) == Some(None);
            healthy && wire.device().place() == Place::Empty && self.books().held(inlet).is_none()
        }) && !self.machine().writing()
    }

    /// Those that name their document come first. Says whether there was one.
    fn settle_a_dispute(&mut self) -> Done<bool> {
        let open = self.books().open_disputes().min_by_key(|(_, dispute)| dispute.document.is_none());
        let Some((index, document)) = open.map(|(index, dispute)| (index, dispute.document.clone())) else {
            return Ok(false);
        };
        let unbooked = self.unbooked();
        let (taken, amount) = match document {
            Some(Document::Note { value, .. }) => (unbooked.notes.contains(&value), None),
            Some(Document::Ticket { number }) => (unbooked.tickets.contains(&number), None),
            Some(Document::Coin { .. }) => (unbooked.coins > 0, Some(unbooked.coins)),
            None => (!unbooked.notes.is_empty(), unbooked.notes.first().copied()),
        };
        self.choose("Attendant")?;
        self.choose("Disputes")?;
        self.work(Control::Row(self.books().disputes.len() - index))?;
        match amount {
            _ if !taken => self.choose("It was not taken")?,
            None => self.choose("It was taken")?,
            Some(amount) => {
                self.choose("Credit another amount")?;
                self.type_and_accept(&format!("{}.{:02}", amount / 100, amount % 100))?;
            }
        }
        if self.dice.one_in(4) {
            self.disks[0].cut_power_after(1 + self.dice.below(4) as u64);
        }
        self.choose("CONFIRM")?;
        assert!(
            self.books().disputes[index].settled.is_some(),
            "a dispute cannot be settled: {}",
            self.summary()
        );
        self.seen.add(if taken { "dispute credited" } else { "dispute dismissed" }, 1);
        Ok(true)
    }
}
