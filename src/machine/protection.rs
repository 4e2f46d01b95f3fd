//! Player protection: the reality check, and the limits on loss and time.

use std::time::Duration;

use reelhouse_hal::panel::Button;

use super::menu::{Dialog, Key};
use super::service::Act;
use super::{Control, Machine, Session};
use crate::ledger::{Money, Record, Visit};
use crate::plural::counted;

const PAUSE: Duration = Duration::from_millis(1500);

fn minutes(count: u32) -> Duration {
    Duration::from_secs(u64::from(count) * 60)
}

impl Machine {
    /// Holds a spin back if the player must first be told something, and says whether it did.
    pub(super) fn protect(&mut self) -> bool {
        let Some(session) = self.table.session else { return false };
        let rules = &self.books.preferences.protection;
        let out_of_time = rules.time_limit.is_some_and(|limit| session.played(self.now) >= minutes(limit));
        // The stake could be lost too, so it counts before it is taken.
        let loses = |stake: Money| {
            rules.loss_limit.is_some_and(|limit| i128::from(stake.0) - session.net > limit.0.into())
        };
        let (title, stay) = if out_of_time {
            ("Time limit reached", "CLOSE")
        } else if loses(self.money(self.game().bets[0])) {
            ("Loss limit reached", "CLOSE")
        } else if loses(self.stake()) {
            ("This bet could pass the loss limit", "CLOSE")
        } else if rules.reality_check.is_some_and(|every| self.now - session.checked >= minutes(every)) {
            ("Reality check", "CONTINUE")
        } else {
            return false;
        };
        let text = self.session_summary(session);
        let keys = vec![vec![Key::Cancel(stay), Key::Accept("CASH OUT")]];
        self.table.session.iter_mut().for_each(|session| session.tapped = self.now);
        self.ask(Dialog { keys, ..Dialog::confirm(title, text, Act::CashOut) });
        true
    }

    /// A player who is tapping SPIN must pause before that button answers the question.
    pub(super) fn still_tapping(&mut self, control: Control) -> bool {
        let Some(session) = &mut self.table.session else { return false };
        let spin = matches!(control, Control::Button(Button::Spin | Button::Select));
        spin && self.now - std::mem::replace(&mut session.tapped, self.now) < PAUSE
    }

    /// A visit is kept in the books, so that a restart lifts no limit.
    pub(super) fn visit_record(&self, net: i128) -> Record {
        let played = self.table.session.map_or(0, |session| session.played(self.now).as_secs());
        Record::Visit(Visit {
            net: net + self.table.session.map_or(0, |session| session.net),
            seconds: played,
        })
    }

    pub(super) fn begin_session(&mut self) {
        if self.table.session.is_none() {
            self.table.session = Some(Session::new(self.now, Visit::default()));
            if self.books.visit != Visit::default() {
                self.deferred.push(self.visit_record(0));
            }
        }
    }

    fn session_summary(&self, session: Session) -> String {
        let played = session.played(self.now).as_secs() / 60;
        let amount = self.currency().show(Money(session.net.unsigned_abs().try_into().unwrap_or(u64::MAX)));
        let result = match session.net.signum() {
            1 => format!("won {amount} more than you staked"),
            -1 => format!("lost {amount}"),
            _ => "neither won nor lost".into(),
        };
        format!("You have played for {} and {result}.", counted(played, "minute"))
    }
}
