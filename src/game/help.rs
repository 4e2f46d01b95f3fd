//! The rules in sentences, for the help pages and the PAR sheet.

use super::features::{Counting, FreeRule, Play, Trigger, WheelRule};
use super::pays::ByCount;
use super::{ComboRow, FeatureKind, Game, Pattern, PayRow, Prize, Symbol};
use crate::plural::counted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FeatureHelp {
    pub kind: FeatureKind,
    pub title: String,
    /// The symbol that starts it, if one does.
    pub symbol: Option<Symbol>,
    pub sentences: Vec<String>,
}

/// Lists of pays have the best first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Help {
    /// For a run on one line.
    pub pays: Vec<PayRow>,
    pub combos: Vec<ComboRow>,
    /// For exactly two on a line.
    pub pairs: Vec<(Symbol, u64)>,
    pub scatter: Option<PayRow>,
    /// For a pattern of factor 1.
    pub pattern_values: Vec<(Symbol, u64)>,
    /// Each shape once, in the order that they are tried, with the number of places that it can take.
    pub patterns: Vec<(Pattern, usize)>,
    /// How wins are read.
    pub rules: Vec<String>,
    pub wild: Option<(Symbol, String)>,
    pub features: Vec<FeatureHelp>,
    /// The disclosure, for a game with predefined losing boards.
    pub near_miss: Option<String>,
}

/// "a, b or c".
fn either<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Writes an amount of credits.
type Amount<'a> = &'a dyn Fn(u64) -> String;

fn span(values: impl Iterator<Item = u64> + Clone, amount: Amount) -> String {
    match (values.clone().min().unwrap_or(0), values.max().unwrap_or(0)) {
        (least, most) if least == most => amount(least),
        (least, most) => format!("{} to {}", amount(least), amount(most)),
    }
}

impl Game {
    pub fn help(&self, bet: u64) -> Help {
        self.help_in(bet, &|credits| counted(credits, "credit"))
    }

    /// With the amounts in its sentences written by `amount`, as money for instance.
    pub fn help_in(&self, bet: u64, amount: Amount) -> Help {
        Help {
            rules: self.rule_notes(),
            wild: self.wild().map(|wild| (wild, self.wild_note(wild))),
            features: self.feature_help(bet, amount),
            near_miss: self.has_near_miss().then(|| {
                let one_in = 1.0 / self.near_miss_chance();
                format!(
                    "About 1 spin in {one_in:.0} shows a losing board that was arranged in advance. \
                     It may look close to a win, but it was not."
                )
            }),
            ..self.pay_table(bet)
        }
    }

    fn rule_notes(&self) -> Vec<String> {
        let mut notes = vec!["Pays include the stake.".to_owned()];
        match self.lines().len() {
            0 => {}
            1 => notes.push("Only the marked line pays, from the left, and only its best win.".into()),
            lines => notes.push(format!(
                "All {lines} lines are played. Each pays its best win from the left, and wins add up."
            )),
        }
        if self.pays.rules.pairs.iter().any(|&pay| pay > 0) {
            notes.push("A pair is exactly two alike, anywhere on the line.".into());
        }
        if let Some(scatter) = self.pays.scatter.as_ref().filter(|scatter| scatter.pays.least().is_some()) {
            notes.push(format!("{} pays anywhere on the reels.", self.symbol_name(scatter.symbol)));
        }
        if !self.patterns().is_empty() {
            notes.push("A pattern filled with one symbol pays its factor times that symbol's value.".into());
            notes.push(
                "Patterns add up, but one that lies wholly on patterns already paid is skipped.".into(),
            );
        }
        let adding = self.patterns().chunk_by(|a, b| a.name == b.name).filter(|places| places[0].adds);
        notes.extend(adding.map(|places| format!("{} pays on top of all the others.", places[0].name)));
        notes
    }

    fn wild_note(&self, wild: Symbol) -> String {
        let rules = &self.pays.rules;
        let others = (0..).zip(&self.symbols).filter(|&(at, _)| Symbol(at) != wild);
        let others =
            either(others.filter(|&(at, _)| rules.runs[usize::from(at)].is_none()).map(|other| other.1));
        let mut note = format!("{} stands for any symbol on a line", self.symbol_name(wild));
        note += &if others.is_empty() { ".".into() } else { format!(", but not for {others}.") };
        if !rules.combos.is_empty() || rules.pairs.iter().any(|&pay| pay > 0) {
            note += " It does not stand in for pairs or mixed combinations.";
        }
        if rules.wild_multiplier > 1 {
            note += &format!(" A win that it completes is multiplied by {}.", rules.wild_multiplier);
        }
        note
    }

    fn feature_help(&self, bet: u64, amount: Amount) -> Vec<FeatureHelp> {
        let mut features = Vec::new();
        for trigger in &self.features.triggers {
            let sentences = match &trigger.play {
                Play::Jackpot(_) => continue,
                Play::Free(rule) => self.free_help(trigger, rule, amount),
                Play::Vault(prizes) => vec![
                    self.starts(trigger, &format!("picks of {} boxes", prizes.len())),
                    format!("Each box holds {}.", span(prizes.iter().map(|prize| prize * bet), amount)),
                    "The prizes are placed before the first touch, and the boxes left over are shown as they were."
                        .into(),
                ],
            };
            let kind = trigger.kind();
            features.push(FeatureHelp {
                kind,
                title: kind.to_string(),
                symbol: Some(trigger.symbol),
                sentences,
            });
        }
        features.extend(self.features.wheel.as_ref().map(|wheel| self.wheel_help(wheel, bet, amount)));
        features
            .extend((0..self.progressives().len() as u8).map(|level| self.jackpot_help(level, bet, amount)));
        features
    }

    /// "3, 4 or 5 BONUS anywhere give 3, 4 or 5 picks."
    fn starts(&self, trigger: &Trigger, what: &str) -> String {
        let ByCount(awards) = &trigger.awards;
        let place = match trigger.counting {
            Counting::FromLeft => "on adjacent reels from the left",
            _ => "anywhere",
        };
        let (counts, awards) = match awards.iter().all(|award| award.1 == awards[0].1) {
            true => (format!("{} or more", awards[0].0), awards[0].1.to_string()),
            false => (either(awards.iter().map(|award| award.0)), either(awards.iter().map(|award| award.1))),
        };
        format!("{counts} {} {place} give {awards} {what}.", self.symbol_name(trigger.symbol))
    }

    fn free_help(&self, trigger: &Trigger, rule: &FreeRule, amount: Amount) -> Vec<String> {
        let name = self.symbol_name(trigger.symbol);
        let mut sentences = vec![match &rule.offers {
            None => self.starts(trigger, "free games"),
            Some((games, weights)) => {
                let games = games.iter().zip(&weights.weights).filter(|offer| *offer.1 > 0);
                let games = span(games.map(|offer| u64::from(*offer.0)), &|games| games.to_string());
                format!(
                    "With {} or more {name} anywhere, touch one to reveal {games} free games.",
                    trigger.least()
                )
            }
        }];
        if trigger.top_bet_only {
            sentences.push(format!("It starts only at the top bet of {}.", amount(self.top_bet())));
        }
        if let (FeatureKind::LockedWilds, Some(wild)) = (trigger.kind(), self.wild()) {
            let stay = match rule.stay {
                None => "to the end of the free games".into(),
                Some(1) => "for the next game".into(),
                Some(games) => format!("for the next {games} games"),
            };
            sentences.push(format!("Each {} that lands stays locked {stay}.", self.symbol_name(wild)));
        }
        if rule.multiplier > 1 {
            sentences.push(format!("Wins in the free games are multiplied by {}.", rule.multiplier));
        }
        if self.free.is_some() {
            sentences.push("Free games use their own reels.".into());
        }
        let more = if rule.retrigger { "More free games can be won" } else { "No feature starts" };
        sentences.push(format!("{more} during them."));
        sentences
    }

    fn wheel_help(&self, wheel: &WheelRule, bet: u64, amount: Amount) -> FeatureHelp {
        let credits = wheel.segments.iter().filter_map(|&prize| match prize {
            Prize::Credits(multiple) => Some(multiple * bet),
            Prize::Jackpot(_) => None,
        });
        let levels = (0..).zip(self.progressives()).filter(|(at, _)| self.features.on_wheel(*at));
        let prizes = credits.clone().next().map(|_| span(credits, amount));
        let prizes =
            either(prizes.into_iter().chain(levels.map(|(_, level)| format!("the {}", level.title()))));
        let sentences = vec![
            format!("The wheel comes at random after a paid spin, 1 time in {} on average.", wheel.one_in),
            format!("It pays {prizes}."),
            format!("Each of its {} segments is as likely as any other.", wheel.segments.len()),
        ];
        FeatureHelp {
            kind: FeatureKind::Wheel,
            title: FeatureKind::Wheel.to_string(),
            symbol: None,
            sentences,
        }
    }

    fn jackpot_help(&self, index: u8, bet: u64, amount: Amount) -> FeatureHelp {
        let level = &self.progressives()[usize::from(index)];
        let trigger =
            self.features.triggers.iter().find(|t| matches!(t.play, Play::Jackpot(at) if at == index));
        let on_wheel = self.features.on_wheel(index);
        let on_line = trigger.map(|trigger| {
            let name = self.symbol_name(trigger.symbol);
            format!("by {} {name} on a line in a paid spin, without wilds", trigger.least())
        });
        let at_bet = |credits| amount(self.share_at(credits, bet));
        let sentences = vec![
            format!("Won {}.", either(on_line.into_iter().chain(on_wheel.then(|| "on the mystery wheel".into())))),
            format!("{}% of every stake goes to its pool.", level.rate_percent()),
            "The top bet wins the whole pool, and a lower bet its share. The meter shows what your bet would win."
                .into(),
            format!("At this bet it runs from {} to {}.", at_bet(level.seed), at_bet(level.ceiling)),
        ];
        let (title, symbol) = (level.title(), trigger.map(|trigger| trigger.symbol));
        FeatureHelp { kind: FeatureKind::Jackpot, title, symbol, sentences }
    }
}
