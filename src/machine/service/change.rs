//! Changing a setting from the menus: work out the result, show it, and only then apply it.

use super::catalogue::{Kind, Setting, settings};
use super::pages::Place;
use super::{Act, Request};
use crate::ledger::Record;
use crate::machine::menu::Dialog;
use crate::machine::{Machine, Setup};

pub(super) struct Change {
    key: String,
    /// TOML, or `None` to hand the key back to the file.
    value: Option<String>,
    touches_money: bool,
    /// What it comes to, once the runtime has said.
    setup: Option<Box<Setup>>,
}

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

impl Machine {
    pub(super) fn setting(&self, key: &str) -> Option<Setting> {
        settings(&self.books.terms, &self.books.preferences).into_iter().find(|setting| setting.key == key)
    }

    pub(super) fn set(&mut self, key: String, value: Option<String>, typed: &str) -> Result<String, String> {
        let kind = self.setting(&key).ok_or("There is no such setting")?.kind;
        let number = |typed: &str| typed.trim().parse::<u64>().map_err(|_| "That is not a whole number");
        let value = match (value, kind) {
            (Some(value), _) => value,
            (None, Kind::Amount) => {
                self.currency().parse(typed).ok_or("That is not an amount")?.0.to_string()
            }
            (None, Kind::Number) => number(typed)?.to_string(),
            (None, Kind::Decimal) => {
                format!("{:?}", typed.parse::<f64>().map_err(|_| "That is not a number")?)
            }
            (None, Kind::List) => {
                format!("{:?}", typed.split(',').map(number).collect::<Result<Vec<_>, _>>()?)
            }
            (None, _) => quoted(typed),
        };
        self.try_change(key, Some(value))
    }

    pub(super) fn try_change(&mut self, key: String, value: Option<String>) -> Result<String, String> {
        let mut keys = self.books.overrides.clone();
        match &value {
            Some(value) => keys.insert(key.clone(), value.clone()),
            None => keys.remove(&key),
        };
        let touches_money = self.setting(&key).is_some_and(|setting| setting.touches_money);
        if let Some(service) = &mut self.service {
            service.change = Some(Change { key, value, touches_money, setup: None });
        }
        self.request(Request::Try(keys));
        Ok(String::new())
    }

    pub(super) fn tried(&mut self, result: Result<Box<Setup>, String>) {
        let Some(change) = self.service.as_mut().and_then(|service| service.change.as_mut()) else { return };
        let setup = match result {
            Ok(setup) if setup.fingerprints == self.offer.setup.fingerprints => {
                change.setup.insert(setup).clone()
            }
            Ok(_) => {
                return self.report(Err("A game file has changed. Put it back, or restart, first".into()));
            }
            Err(cause) => return self.report(Err(cause)),
        };
        if !change.touches_money {
            return;
        }
        let lines =
            super::changes((&self.books.terms, &self.books.preferences), (&setup.terms, &setup.preferences));
        let text = if lines.is_empty() { "The value stays as it is.".into() } else { lines.join("\n") };
        self.ask(Dialog::confirm("Apply this change?", text, Act::Apply));
    }

    /// A change that touches no money needs no confirming, only its turn at the ledger.
    pub(super) fn apply_harmless_change(&mut self) {
        let change = self.service.as_ref().and_then(|service| service.change.as_ref());
        let tried = change.filter(|change| change.setup.is_some() && self.dialog.is_none());
        if !self.ledger_busy() && tried.is_some_and(|change| !change.touches_money) {
            self.perform(Act::Apply, "");
        }
    }

    pub(super) fn apply_change(&mut self) -> Result<String, String> {
        let change = self.service.as_mut().and_then(|service| service.change.take());
        let Some(Change { key, value, touches_money, setup: Some(setup) }) = change else {
            return Ok(String::new());
        };
        if touches_money && !self.books.at_rest() {
            return Err("This changes only at zero credit, between rounds".into());
        }
        let text = format!(
            "{key} was {}",
            if value.is_some() { "set in the menus" } else { "handed back to the file" }
        );
        self.book(Record::Override { key, value }, text)?;
        self.offer(*setup);
        while self.service.as_ref().is_some_and(|service| matches!(service.place, Place::Zones(_))) {
            self.go_back();
        }
        Ok("Saved".into())
    }

    pub(super) fn draft(&mut self, key: String, value: Option<String>, typed: &str) {
        let Some(service) = &mut self.service else { return };
        let chosen_from_list = matches!(service.place, Place::Choices(_));
        service.draft.insert(key, value.unwrap_or_else(|| quoted(typed)));
        if chosen_from_list {
            self.go_back();
        }
    }

    pub(super) fn heard(&mut self, table: &str, value: String) {
        let Some(service) = &mut self.service else { return };
        let Place::Assign(name) = &service.place else { return };
        // One wire does one job, and one job has one wire.
        let prefix = format!("{table}.");
        service.draft.retain(|key, old| {
            !(key.ends_with(&format!(".{name}")) || (key.starts_with(&prefix) && *old == value))
        });
        service.draft.insert(format!("{prefix}{name}"), value);
        self.go_back();
    }
}
