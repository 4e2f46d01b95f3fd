//! Game recall: each of the last rounds, step by step, under the rules that it was played by.

use std::sync::Arc;

use super::Place;
use crate::game::{Feature, FreeKind, Game, Lock, Prize, Spin};
use crate::ledger::report::Section;
use crate::ledger::{BookedRound, Money};
use crate::machine::Machine;
use crate::machine::menu::{Figure, Page, Row, Tone};
use crate::machine::service::{Act, Service};

/// A row, and the board to show beside it.
type Shot<'a> = (Row, &'a Spin, Vec<Lock>);

impl Machine {
    pub(super) fn recall_page(&self) -> Page {
        let rounds = &self.books.history.rounds;
        let table = Section::Rounds.table(&self.books, 0..rounds.len());
        let row = |(fields, round): (&Vec<crate::ledger::report::Field>, &BookedRound)| Row {
            cells: fields.iter().map(|field| field.show(self.currency())).collect(),
            ..Row::default().does(Act::Open(Place::Round(round.number)))
        };
        // Its outcome is drawn, and staff must not know the boxes before the player does.
        let open = self.books.round.as_ref().map(|round| {
            let text =
                format!("Game {} is in progress, for {}", round.number, self.currency().show(round.stake));
            Row::new(text).tone(Tone::Barred).hint("It can be recalled once it is over.")
        });
        let intro = if rounds.is_empty() { "No game has been finished yet." } else { "Newest first." };
        let page = Page::new("Game recall", intro)
            .with(open)
            .with(table.rows.iter().zip(rounds.iter().rev()).map(row));
        Page { columns: table.columns.iter().map(|name| name.replace('_', " ")).collect(), ..page }
    }

    pub(super) fn round_page(&self, service: &Service, number: u64) -> Page {
        let title = format!("Game {number}");
        let round = self.books.history.rounds.iter().find(|round| round.number == number);
        let Some((round, rules)) = round.and_then(|round| Some((round, self.rules_of(round, service)?)))
        else {
            return Page::new(title, "This game can no longer be shown.");
        };
        let show = |amount| self.currency().show(amount);
        let intro = format!(
            "{}, {}. Opening credit {}, stake {}, paid {}.",
            rules.name(),
            round.at,
            show(round.opening_credit),
            show(round.stake),
            show(round.paid)
        );
        let shots = self.shots(round, &rules);
        let (_, spin, locks) = &shots[service.cursor.saturating_sub(1).min(shots.len() - 1)];
        let figure =
            Figure::Board { id: round.game.clone(), rules, spin: (*spin).clone(), locks: locks.clone() };
        Page { figure, ..Page::new(title, intro).with(shots.into_iter().map(|(row, ..)| row)) }
    }

    /// The page keeps its rules from one refresh to the next, so they are parsed once.
    fn rules_of(&self, round: &BookedRound, service: &Service) -> Option<Arc<Game>> {
        if let Figure::Board { rules, .. } = &service.page.figure {
            return Some(rules.clone());
        }
        let terms = self.books.history.terms.get(&round.revision).unwrap_or(&self.books.terms);
        let game = terms.games.iter().find(|game| game.id == round.game)?;
        Game::parse(&crate::input_file::Source::new(&game.id, &game.definition)).ok().map(Arc::new)
    }

    fn shots<'a>(&self, booked: &'a BookedRound, rules: &Game) -> Vec<Shot<'a>> {
        let money = |credits: u64| self.currency().show(Money(booked.denomination.0.saturating_mul(credits)));
        let spin_row = |label: String, spin: &Spin| {
            Row::new(label).value(money(spin.credits())).hint(wins_in_words(spin, rules, &money))
        };
        let paid = &booked.round.spin;
        let mut shots: Vec<Shot> = vec![(spin_row("Paid spin".into(), paid), paid, Vec::new())];
        for (feature, chosen) in booked.round.features.iter().zip(&booked.chosen) {
            let mut beside_paid_spin = |row: Row| shots.push((row, paid, Vec::new()));
            match feature {
                Feature::FreeGames(free) => {
                    let offer = chosen.first().map_or(0, |&place| usize::from(place));
                    let row = Row::new(format!("{} free games", free.offers[offer]))
                        .value(money(feature.credits(chosen)));
                    beside_paid_spin(match free.kind {
                        FreeKind::Revealed => {
                            row.hint(format!("Touched number {} of these: {:?}.", offer + 1, free.offers))
                        }
                        _ => row,
                    });
                    let mut before: &[Lock] = &[];
                    for (index, game) in free.played(offer).iter().enumerate() {
                        let row = spin_row(format!("Free game {}", index + 1), &game.spin);
                        shots.push((row, &game.spin, covering(before, &game.locks)));
                        before = &game.locks;
                    }
                }
                Feature::Vault(vault) => {
                    let all: Vec<String> = vault.prizes.iter().map(|&prize| money(prize)).collect();
                    for (pick, &place) in chosen.iter().enumerate() {
                        let row = Row::new(format!("Vault pick {}: box {}", pick + 1, place + 1))
                            .value(&all[usize::from(place)]);
                        beside_paid_spin(row.hint(format!("The boxes held {}.", all.join(", "))));
                    }
                }
                Feature::Wheel(wheel) => {
                    let row =
                        Row::new(format!("Wheel: segment {} of {}", wheel.landed + 1, wheel.segments.len()));
                    beside_paid_spin(match wheel.segments[usize::from(wheel.landed)] {
                        Prize::Credits(credits) => row.value(money(credits)),
                        Prize::Jackpot(_) => row.value("jackpot"),
                    });
                }
                Feature::Jackpot(jackpot) => {
                    let level =
                        rules.progressives().get(usize::from(jackpot.level)).map_or("", |level| &level.name);
                    let all = booked
                        .win(booked.features_ended)
                        .and_then(|win| booked.paid.minus(win))
                        .unwrap_or_default();
                    beside_paid_spin(
                        Row::new(format!("{level} jackpot"))
                            .value(self.currency().show(all))
                            .hint("The round's jackpots together."),
                    );
                }
            }
        }
        shots
    }
}

/// The locks on a free game's board: those that stay after it, and those whose last game it was.
fn covering(before: &[Lock], after: &[Lock]) -> Vec<Lock> {
    let ended = before.iter().filter(|lock| after.iter().all(|stays| stays.cell != lock.cell));
    ended.map(|&lock| Lock { games: Some(0), ..lock }).chain(after.iter().copied()).collect()
}

/// "Line 4: 3 × A, $0.50. Scatter: 3 × STAR, $1.00."
pub(super) fn wins_in_words(spin: &Spin, rules: &Game, money: &impl Fn(u64) -> String) -> String {
    use crate::game::Rule;
    let words = |win: &crate::game::Win| {
        let rule = match win.rule {
            Rule::Line { line } | Rule::Combo { line, .. } | Rule::Pair { line } => {
                format!("Line {}", line + 1)
            }
            Rule::Scatter => "Scatter".into(),
            Rule::Pattern { pattern } => rules.pattern(pattern).name.clone(),
        };
        format!(
            "{rule}: {} × {}, {}.",
            win.cells.len(),
            rules.symbols()[usize::from(win.symbol.0)],
            money(win.credits)
        )
    };
    if spin.wins.is_empty() {
        "No win.".into()
    } else {
        spin.wins.iter().map(words).collect::<Vec<_>>().join(" ")
    }
}
