//! The settings pages. Each value says whether the file, the menus or a default gave it.

use std::collections::BTreeSet;

use strum::IntoEnumIterator;

use super::{Place, link};
use crate::machine::Machine;
use crate::machine::menu::{Dialog, Page, Row};
use crate::machine::service::catalogue::{Group, Kind, Setting, settings};
use crate::machine::service::{Act, Role, Service};

impl Machine {
    pub(super) fn settings_page(&self) -> Page {
        let pin = |label: &str, role| {
            Row::new(label)
                .value(if self.books.pins.contains_key(&role) { "set" } else { "none" })
                .does(Act::AskNewPin(role))
        };
        let no_operator =
            (!self.books.pins.contains_key(&Role::Operator)).then_some("Set the operator's PIN first.");
        Page::new("Settings", "A value set here overrides the config file. Every change is logged.")
            .with(Group::iter().map(|group| link(group.to_string(), Place::Group(group))))
            .with([
                pin("Operator PIN", Role::Operator),
                pin("Attendant PIN", Role::Attendant).barred(no_operator),
            ])
    }

    fn set_by(&self, key: &str) -> &'static str {
        match () {
            () if self.books.overrides.contains_key(key) => "menu",
            () if self.offer.setup.in_file.contains(&key.to_lowercase()) => "file",
            () => "default",
        }
    }

    fn frozen(&self, setting: &Setting) -> Option<&'static str> {
        (setting.touches_money && !self.books.at_rest())
            .then_some("This changes only at zero credit, between rounds.")
    }

    pub(super) fn group_page(&self, group: Group) -> Page {
        let row = |setting: Setting| {
            let row = link(&setting.label, Place::Setting(setting.key.clone()))
                .value(&setting.value)
                .value(self.set_by(&setting.key));
            row.hint(setting.hint).barred(self.frozen(&setting))
        };
        let all = settings(&self.books.terms, &self.books.preferences).into_iter();
        let intro = if group == Group::Contracts { self.contracts_cost() } else { String::new() };
        let page =
            Page::new(group.to_string(), intro).with(all.filter(|setting| setting.group == group).map(row));
        Page { columns: ["setting", "value", "set by"].map(String::from).into(), ..page }
    }

    pub(super) fn setting_page(&self, key: &str) -> Page {
        let Some(setting) = self.setting(key) else {
            return Page::new("Setting", "It is no longer offered.");
        };
        let typed = Act::Set(key.into(), None);
        let keypad = |marks| Act::ask(Dialog::keypad(&setting.label, setting.hint, marks, typed.clone()));
        let change = match setting.kind {
            Kind::Flag(on) => Act::Set(key.into(), Some((!on).to_string())),
            Kind::Either(other) => Act::Set(key.into(), Some(format!("\"{other}\""))),
            Kind::Amount | Kind::Decimal => keypad("."),
            Kind::Number => keypad(""),
            Kind::List => keypad(","),
            Kind::Time => keypad(":"),
            Kind::Text => Act::ask(Dialog::keyboard(&setting.label, setting.hint, typed.clone())),
            Kind::Zone => Act::Open(Place::Zones(None)),
        };
        let by_file = (!self.books.overrides.contains_key(key)).then_some("The menus have not set this.");
        Page::new(&setting.label, setting.hint).with([
            Row::new("Change it").value(&setting.value).does(change).barred(self.frozen(&setting)),
            Row::new("Set by").value(self.set_by(key)).hint(format!("Its key in the config file is {key}.")),
            Row::new("Go back to the file's value")
                .does(Act::Unset(key.into()))
                .barred(self.frozen(&setting).or(by_file)),
        ])
    }
}

pub(super) fn zones_page(service: &Service, region: Option<&str>) -> Page {
    let zones = service.readings.time_zones.iter();
    let choose = |zone: &str| {
        Row::new(zone.replace('_', " "))
            .does(Act::Set("cabinet.time_zone".into(), Some(format!("\"{zone}\""))))
    };
    let page = Page::new("Time zone", "");
    match region {
        Some(region) => {
            page.with(zones.filter(|zone| zone.split('/').next() == Some(region)).map(|zone| choose(zone)))
        }
        None => {
            let regions: BTreeSet<&str> = zones.filter_map(|zone| Some(zone.split_once('/')?.0)).collect();
            page.with([choose("UTC")])
                .with(regions.into_iter().map(|region| link(region, Place::Zones(Some(region.into())))))
        }
    }
}
