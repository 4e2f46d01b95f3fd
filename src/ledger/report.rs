//! The accounts as tables. The menus show them, and `export` writes them out.

use std::ops::Range;

use reelhouse_hal::acceptor::Document;
use serde_json::Value;
use strum::{Display, EnumIter};

use super::{Books, Currency, Meters, Money, Stamp, UNCOUNTED_COINS, masked, rough_percent};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    Totals,
    Notes,
    Games,
    Progressives,
    Days,
    Tickets,
    MoneyLog,
    TicketLog,
    HandpayLog,
    Disputes,
    Events,
    Rounds,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Field {
    Text(String),
    Amount(Money),
    Count(u64),
    /// In millionths.
    Ratio(u64),
    Time(Stamp),
    Blank,
}

pub struct Table {
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<Field>>,
}

impl Field {
    /// For people.
    pub fn show(&self, currency: &Currency) -> String {
        match self {
            Self::Text(text) => text.replace(char::is_control, " "),
            Self::Amount(amount) => currency.show(*amount),
            Self::Count(count) => count.to_string(),
            Self::Ratio(ratio) => rough_percent(*ratio),
            Self::Time(stamp) => stamp.to_string(),
            Self::Blank => String::new(),
        }
    }

    /// For programs: minor units, fractions and RFC 3339 times.
    pub fn value(&self) -> Value {
        match self {
            Self::Text(text) => text.as_str().into(),
            Self::Amount(Money(number)) | Self::Count(number) => (*number).into(),
            Self::Ratio(ratio) => (*ratio as f64 / 1e6).into(),
            Self::Time(stamp) => stamp.rfc3339().into(),
            Self::Blank => Value::Null,
        }
    }
}

fn text(text: impl ToString) -> Field {
    Field::Text(text.to_string())
}

/// "a note of $5.00", with a ticket's number masked.
pub fn describe(books: &Books, document: Option<&Document>) -> String {
    let money = |what: &str, value: &u64, code: &Option<String>| match code {
        Some(code) if *code != books.identity.currency => {
            format!("a {what} of {}", Currency::of(code).show(Money(*value)))
        }
        _ => format!("a {what} of {}", books.preferences.currency.show(Money(*value))),
    };
    match document {
        Some(coins) if *coins == UNCOUNTED_COINS => "an unknown amount in coins".into(),
        Some(Document::Note { value, currency }) => money("note", value, currency),
        Some(Document::Coin { value, currency }) => money("coin", value, currency),
        Some(Document::Ticket { number }) => format!("ticket {}", masked(number)),
        None => "an unknown amount".into(),
    }
}

impl Section {
    pub fn title(self) -> &'static str {
        self.words().0
    }

    pub fn intro(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Totals => (
                "Meters",
                "Coin in is what was staked, not what was inserted. The period runs from the last collection.",
            ),
            Self::Notes => ("Notes by value", "The period's count should match the cash box."),
            Self::Games => ("Meters by game", "Each game over its life, and then in this period."),
            Self::Progressives => ("Progressives", "What has gone in equals what was paid and what is held."),
            Self::Days => ("Daily totals", "Newest first, by local date."),
            Self::Tickets => ("Outstanding tickets", "Issued, and not yet redeemed, paid or voided."),
            Self::MoneyLog => ("Note, coin and credit log", "Newest first."),
            Self::TicketLog => ("Ticket log", "Newest first."),
            Self::HandpayLog => ("Handpay log", "Newest first."),
            Self::Disputes => ("Disputes", "Money that an acceptor may have taken."),
            Self::Events => ("Event log", "Newest first."),
            Self::Rounds => ("Last games", "Newest first."),
        }
    }

    /// Some of the section's rows.
    pub fn table(self, books: &Books, range: Range<usize>) -> Table {
        fn table<T>(
            columns: &'static [&'static str],
            items: impl Iterator<Item = T>,
            range: Range<usize>,
            row: impl Fn(T) -> Vec<Field>,
        ) -> Table {
            Table { columns, rows: items.skip(range.start).take(range.len()).map(row).collect() }
        }
        use Field::{Amount, Blank, Count, Time};
        let history = &books.history;
        match self {
            Self::Totals => {
                table(&["meter", "lifetime", "period"], totals(books).into_iter(), range, Vec::from)
            }
            Self::Notes => {
                table(&["note", "lifetime", "period"], books.meters.bills.iter(), range, |(value, count)| {
                    vec![
                        Amount(Money(*value)),
                        Count(*count),
                        Count(books.period.bills.get(value).copied().unwrap_or(0)),
                    ]
                })
            }
            Self::Games => table(
                &["game", "span", "played", "coin_in", "won", "actual", "theoretical"],
                games(books),
                range,
                Vec::from,
            ),
            Self::Progressives => {
                table(&["game", "level", "meter", "value"], progressives(books).into_iter(), range, Vec::from)
            }
            Self::Days => table(
                &["date", "played", "coin_in", "won", "money_in", "tickets_out", "handpays", "promotional"],
                history.days.iter().rev(),
                range,
                |(date, day)| {
                    let sums = [
                        Ok(day.coin_in),
                        day.won(),
                        day.bought(),
                        Ok(day.voucher_out),
                        day.handpays(),
                        Ok(day.promotional_in),
                    ];
                    [text(date), Count(day.games_played)]
                        .into_iter()
                        .chain(sums.map(|sum| sum.map_or(Blank, Amount)))
                        .collect()
                },
            ),
            Self::Tickets => table(
                &["ticket", "number", "amount", "issued", "expires", "held"],
                books.tickets.outstanding(),
                range,
                |(number, ticket)| {
                    let expires = ticket.expires.map_or(Blank, |unix| Time(Stamp { unix, ..ticket.issued }));
                    vec![
                        Count(ticket.sequence),
                        text(masked(number)),
                        Amount(ticket.amount),
                        Time(ticket.issued),
                        expires,
                        if books.tickets.unapproved().contains(number) { text("held") } else { Blank },
                    ]
                },
            ),
            Self::MoneyLog | Self::TicketLog | Self::HandpayLog => {
                let log = history.movements.iter().rev().filter(|movement| movement.kind.section() == self);
                table(&["time", "kind", "amount", "ticket"], log, range, |it| {
                    vec![Time(it.at), text(it.kind), Amount(it.amount), text(&it.reference)]
                })
            }
            Self::Disputes => {
                table(&["time", "what", "cause", "settled_for"], books.disputes.iter().rev(), range, |it| {
                    vec![
                        Time(it.at),
                        text(describe(books, it.document.as_ref())),
                        text(&it.detail),
                        it.settled.map_or(Blank, Amount),
                    ]
                })
            }
            Self::Events => table(&["time", "event"], history.events.iter().rev(), range, |(at, event)| {
                vec![Time(*at), text(event)]
            }),
            Self::Rounds => table(
                &["number", "time", "game", "opening_credit", "stake", "paid"],
                history.rounds.iter().rev(),
                range,
                |it| {
                    vec![
                        Count(it.number),
                        Time(it.at),
                        text(&it.game),
                        Amount(it.opening_credit),
                        Amount(it.stake),
                        Amount(it.paid),
                    ]
                },
            ),
        }
    }
}

fn totals(books: &Books) -> Vec<[Field; 3]> {
    let both = books.meters.readings().into_iter().zip(books.period.readings());
    let since = |name: &str, mark: u64| {
        [text(name), Field::Count(books.meters.games_played.saturating_sub(mark)), Field::Blank]
    };
    both.map(|((name, lifetime), (_, period))| [text(name), lifetime, period])
        .chain([
            since("games since power-up", books.games_at_start),
            since("games since a door closed", books.games_at_door),
        ])
        .collect()
}

fn games(books: &Books) -> impl Iterator<Item = [Field; 7]> {
    let row = |span: &str, (id, meters): (&String, &Meters)| {
        let won = meters.won().unwrap_or_default();
        let actual = (u128::from(won.0) * 1_000_000).checked_div(meters.coin_in.0.into());
        let actual = actual.map_or(Field::Blank, |actual| Field::Ratio(actual as u64));
        let theory = books
            .returns
            .get(id)
            .filter(|_| span == "lifetime")
            .map_or(Field::Blank, |returns| Field::Ratio(returns.now().expected));
        [
            text(id),
            text(span),
            Field::Count(meters.games_played),
            Field::Amount(meters.coin_in),
            Field::Amount(won),
            actual,
            theory,
        ]
    };
    let lifetime = books.game_meters.iter().map(move |game| row("lifetime", game));
    lifetime.chain(books.game_period.iter().map(move |game| row("period", game)))
}

fn progressives(books: &Books) -> Vec<[Field; 4]> {
    let pools = books
        .pools
        .iter()
        .flat_map(|(game, pools)| pools.iter().map(move |(level, pool)| (game, level, pool)));
    let rows = |(game, level, pool): (&String, &String, &crate::game::Pool)| {
        let amounts = [
            ("value", pool.value.0),
            ("overflow", pool.overflow.0),
            ("wagered", pool.wagered),
            ("contributed", pool.contributed.0),
            ("seeded", pool.seeded.0),
            ("paid", pool.paid),
        ];
        let readings = amounts.map(|(name, amount)| (name, Field::Amount(Money(amount))));
        let [game, level] = [game, level].map(text);
        readings
            .into_iter()
            .chain([("hits", Field::Count(pool.hits))])
            .map(move |(name, value)| [game.clone(), level.clone(), text(name), value])
    };
    pools.flat_map(rows).collect()
}
