//! Player protection: the reality check, and the limits on loss and time.

use std::time::Duration;

use super::menu::{Dialog, Key};
use super::service::Act;
use super::{Machine, Session};
use crate::ledger::Money;

fn minutes(count: u32) -> Duration {
    Duration::from_secs(u64::from(count) * 60)
}

impl Machine {
    /// Holds a spin back if the player must first be told something, and says whether it did.
    pub(super) fn protect(&mut self) -> bool {
        let Some(session) = self.table.session else { return false };
        let rules = &self.books.preferences.protection;
        let out_of_time = rules.time_limit.is_some_and(|limit| self.now - session.since >= minutes(limit));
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
        self.table.session = Some(Session { checked: self.now, ..session });
        self.ask(Dialog { keys, ..Dialog::confirm(title, text, Act::CashOut) });
        true
    }

    fn session_summary(&self, session: Session) -> String {
        let played = (self.now - session.since).as_secs() / 60;
        let amount = self.currency().show(Money(session.net.unsigned_abs().try_into().unwrap_or(u64::MAX)));
        let result = match session.net.signum() {
            1 => format!("won {amount} more than you staked"),
            -1 => format!("lost {amount}"),
            _ => "neither won nor lost".into(),
        };
        format!("You have played for {played} minute{} and {result}.", if played == 1 { "" } else { "s" })
    }
}
