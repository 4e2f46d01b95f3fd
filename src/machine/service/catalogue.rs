//! The settings that the menus can change, and how each is shown and logged.

use strum::{Display, EnumIter};

use crate::ledger::{Chooser, GameTerms, Money, Preferences, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "title_case")]
pub(in crate::machine) enum Group {
    Games,
    Money,
    Limits,
    Play,
    Contracts,
    Protection,
    Tickets,
    Sound,
    Screen,
}

/// How a value is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// With its present value.
    Flag(bool),
    /// One of two words, with the one that it is not.
    Either(&'static str),
    Amount,
    Number,
    Decimal,
    List,
    Text,
    Time,
    Zone,
}

pub(super) struct Setting {
    /// Its key in the config file.
    pub key: String,
    pub group: Group,
    pub label: String,
    pub value: String,
    pub kind: Kind,
    pub hint: &'static str,
    pub touches_money: bool,
}

struct List {
    all: Vec<Setting>,
    group: Group,
    touches_money: bool,
}

impl List {
    fn add(
        &mut self,
        key: impl Into<String>,
        label: impl Into<String>,
        kind: Kind,
        value: impl ToString,
        hint: &'static str,
    ) {
        let Self { group, touches_money, .. } = *self;
        self.all.push(Setting {
            key: key.into(),
            group,
            label: label.into(),
            value: value.to_string(),
            kind,
            hint,
            touches_money,
        });
    }

    fn flag(&mut self, key: impl Into<String>, label: impl Into<String>, on: bool, hint: &'static str) {
        self.add(key, label, Kind::Flag(on), if on { "on" } else { "off" }, hint);
    }
}

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

pub(super) fn settings(terms: &Terms, preferences: &Preferences) -> Vec<Setting> {
    let mut list = List { all: Vec::new(), group: Group::Games, touches_money: true };
    terms.games.iter().for_each(|game| game_settings(&mut list, game));
    money_settings(&mut list, terms, preferences);
    contract_settings(&mut list, terms, preferences);
    list.touches_money = false;
    other_settings(&mut list, preferences);
    list.all
}

fn game_settings(list: &mut List, game: &GameTerms) {
    let key = |rest: &str| format!("game.{}.{rest}", toml_edit::Key::new(&game.id).display_repr());
    let label = |rest: &str| format!("{}: {rest}", game.name);
    let bets: Vec<String> = game.odds.iter().map(|odds| odds.bet.to_string()).collect();
    list.flag(key("enabled"), label("offered"), game.enabled, "At least one game stays on.");
    list.add(
        key("rtp"),
        label("payout ratio"),
        Kind::Decimal,
        game.range(|odds| odds.rtp),
        "A percentage, at the lowest bet. The exact result is shown before it applies.",
    );
    list.add(
        key("hit_frequency"),
        label("hit frequency"),
        Kind::Decimal,
        game.range(|odds| odds.hit_frequency),
        "The percentage of spins that pay or start a feature.",
    );
    list.add(
        key("bets"),
        label("bets, in credits"),
        Kind::List,
        bets.join(", "),
        "Stakes in credits, with commas between.",
    );
    for (level, fields) in &game.progressives {
        for (field, value) in fields {
            let key = key(&format!("progressives.{}.{field}", toml_edit::Key::new(level).display_repr()));
            let (kind, unit, hint) = match field.as_str() {
                "rate" => (Kind::Decimal, "percent", "The share of each stake that goes to the pool."),
                "seed" => (Kind::Number, "credits", "What the pool returns to after a win."),
                _ => (Kind::Number, "credits", "Above this, contributions wait for the next pool."),
            };
            list.add(key, label(&format!("{level} {field}, in {unit}")), kind, value, hint);
        }
    }
}

fn money_settings(list: &mut List, terms: &Terms, preferences: &Preferences) {
    let (limits, show) = (&terms.limits, |amount: Money| preferences.currency.show(amount));
    list.group = Group::Money;
    list.add(
        "cabinet.denomination",
        "Denomination",
        Kind::Amount,
        show(terms.denomination),
        "The value of one credit.",
    );
    list.group = Group::Limits;
    list.add(
        "limits.credit_in",
        "Most credit from money in",
        Kind::Amount,
        show(limits.credit_in),
        "Money that would take the credit above this is returned.",
    );
    list.add(
        "limits.handpay_win",
        "Handpay for a win from",
        Kind::Amount,
        or_none(limits.handpay_win.map(show)),
        "Zero is no limit.",
    );
    list.add(
        "limits.handpay_ticket",
        "Handpay for a cash-out from",
        Kind::Amount,
        show(limits.handpay_ticket),
        "No ticket is printed for this much or more.",
    );
    list.add(
        "limits.credit_meter",
        "Most that the meter holds",
        Kind::Amount,
        show(limits.credit_meter),
        "A win that would pass this is paid by hand.",
    );
    list.add(
        "limits.max_bet",
        "Highest stake",
        Kind::Amount,
        or_none(limits.max_bet.map(show)),
        "Zero is no limit.",
    );
    list.add(
        "limits.notes_per_minute",
        "Most notes a minute",
        Kind::Number,
        or_none(limits.notes_per_minute),
        "More is a tilt. Zero is no limit.",
    );
    list.group = Group::Play;
    list.flag("play.free_play", "Free play", terms.free_play, "A spin needs no credit. Not in cash mode.");
    list.add(
        "play.free_credit",
        "Credit button gives",
        Kind::Amount,
        show(terms.free_credit),
        "Zero turns the button off. It never works in cash mode.",
    );
    list.group = Group::Tickets;
    list.add(
        "cabinet.ticket_days",
        "Tickets last, in days",
        Kind::Number,
        terms.ticket_days,
        "Zero is for ever.",
    );
}

fn contract_settings(list: &mut List, terms: &Terms, preferences: &Preferences) {
    list.group = Group::Contracts;
    list.flag(
        "contracts.enabled",
        "Daily contracts",
        terms.contracts.enabled,
        "They encourage play. Only the hall offers them.",
    );
    list.add(
        "contracts.daily_cap",
        "Most rewards in a day",
        Kind::Amount,
        or_none(terms.contracts.daily_cap.map(|cap| preferences.currency.show(cap))),
        "A contract that would pass this is not offered. Zero is no cap.",
    );
}

fn other_settings(list: &mut List, preferences: &Preferences) {
    let Preferences { currency, protection, sound, screen, .. } = preferences;
    let shown = |text: &str| format!("\"{text}\"");
    list.group = Group::Money;
    list.add(
        "cabinet.currency_prefix",
        "Sign before amounts",
        Kind::Text,
        shown(&currency.prefix),
        "The currency itself is fixed when the books are created.",
    );
    list.add("cabinet.currency_suffix", "Sign after amounts", Kind::Text, shown(&currency.suffix), "");
    list.add("cabinet.decimal_mark", "Decimal mark", Kind::Text, shown(&currency.decimal_mark), "");
    list.add("cabinet.thousands_mark", "Thousands mark", Kind::Text, shown(&currency.thousands_mark), "");
    list.group = Group::Play;
    list.flag(
        "play.skill_stop",
        "Skill stop",
        preferences.skill_stop,
        "A second press lands the reels early, on the same result.",
    );
    let other = if preferences.chooser == Chooser::Hall { "plain" } else { "hall" };
    list.add(
        "play.chooser",
        "Game chooser",
        Kind::Either(other),
        preferences.chooser,
        "The hall, or a plain row of games.",
    );
    list.add(
        "play.attract_after",
        "Attract after, in seconds",
        Kind::Number,
        preferences.attract_after,
        "At zero credit. The next player's limits start afresh then.",
    );
    list.group = Group::Protection;
    list.add(
        "protection.min_cycle_ms",
        "Shortest game, in ms",
        Kind::Number,
        protection.min_cycle_ms,
        "From the press until the reels are still.",
    );
    list.add(
        "protection.reality_check_minutes",
        "Reality check every, in minutes",
        Kind::Number,
        or_none(protection.reality_check),
        "Zero is never.",
    );
    list.add(
        "protection.loss_limit",
        "Loss limit",
        Kind::Amount,
        or_none(protection.loss_limit.map(|limit| currency.show(limit))),
        "For each player. Zero is no limit.",
    );
    list.add(
        "protection.time_limit_minutes",
        "Time limit, in minutes",
        Kind::Number,
        or_none(protection.time_limit),
        "For each player. Zero is no limit.",
    );
    list.group = Group::Tickets;
    list.add("cabinet.site", "Site", Kind::Text, shown(&preferences.site), "Printed on tickets.");
    list.add("cabinet.address", "Address", Kind::Text, shown(&preferences.address), "Printed on tickets.");
    list.group = Group::Sound;
    list.add("sound.master", "Master volume", Kind::Number, sound.master, "0 to 100.");
    list.add("sound.music", "Music volume", Kind::Number, sound.music, "0 to 100.");
    list.add("sound.effects", "Effects volume", Kind::Number, sound.effects, "0 to 100.");
    list.flag("sound.silent_attract", "Silent attract", sound.silent_attract, "No music while nobody plays.");
    list.group = Group::Screen;
    let clock =
        |time: Option<jiff::civil::Time>| or_none(time.map(|time| time.strftime("%H:%M").to_string()));
    list.add(
        "display.sleep_from",
        "Screen sleeps from",
        Kind::Time,
        clock(screen.sleep_from),
        "As 23:30, or nothing for never. Only while nobody plays.",
    );
    list.add(
        "display.sleep_until",
        "Screen sleeps until",
        Kind::Time,
        clock(screen.sleep_until),
        "As 08:00, or nothing for never.",
    );
    list.add(
        "display.rotation",
        "Picture rotation",
        Kind::Number,
        screen.rotation,
        "0, 90, 180 or 270 degrees, clockwise.",
    );
    list.add(
        "display.touch_rotation",
        "Touch rotation",
        Kind::Number,
        screen.touch_rotation,
        "0, 90, 180 or 270 degrees. Check it under Tests.",
    );
    list.add(
        "cabinet.time_zone",
        "Time zone",
        Kind::Zone,
        preferences.time_zone.as_deref().unwrap_or("the system's"),
        "For tickets, logs and daily totals.",
    );
}

/// Each setting that differs: a line with its old and new value.
pub(in crate::machine) fn changes(old: (&Terms, &Preferences), new: (&Terms, &Preferences)) -> Vec<String> {
    // Amounts are written alike on both sides, so that a new sign is not taken for new limits.
    let in_new_format = Preferences { currency: new.1.currency.clone(), ..old.1.clone() };
    let (before, alike) = (settings(old.0, old.1), settings(old.0, &in_new_format));
    let change = |setting: Setting| {
        let list = if setting.kind == Kind::Amount { &alike } else { &before };
        let was = list.iter().find(|old| old.key == setting.key).map_or("absent", |old| &old.value);
        (was != setting.value).then(|| format!("{}: was {was}, now {}", setting.label, setting.value))
    };
    settings(new.0, new.1).into_iter().filter_map(change).collect()
}
