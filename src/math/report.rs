//! Results in words, for the terminal and the PAR sheet.

use std::fmt::{self, Display, Formatter};

use super::{Analysis, Band, Figures, Simulation};
use crate::plural::counted;

pub fn percent(fraction: f64) -> String {
    format!("{:.4}%", 100.0 * fraction)
}

/// "1,234,567".
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

pub fn one_in(chance: f64) -> String {
    match 1.0 / chance {
        _ if chance <= 0.0 => "never".into(),
        spins if spins < 100.0 => format!("1 in {spins:.2}"),
        spins if spins < 1e15 => format!("1 in {}", grouped(spins.round() as u64)),
        spins => format!("1 in {spins:.2e}"),
    }
}

/// How sure a figure is. `show` writes the margin in the figure's unit.
fn certainty(margin: Option<f64>, show: fn(f64) -> String) -> String {
    margin.map_or("exact".into(), |margin| format!("simulated, ± {}", show(margin)))
}

impl Figures {
    /// Each headline figure: its name, its value, and how sure it is.
    pub(super) fn headlines(&self) -> [[String; 3]; 4] {
        let bets: fn(f64) -> String = |bets| format!("{bets:.4}");
        let row = |name: &str, value, margin, show: fn(f64) -> String| {
            [name.into(), show(value), certainty(margin, show)]
        };
        [
            row("Return", self.rtp, self.margins.rtp, percent),
            row("Hit frequency", self.hit_frequency, self.margins.hit_frequency, percent),
            row("Wins above the stake", self.above_stake, self.margins.above_stake, percent),
            row("Standard deviation", self.std_dev, self.margins.std_dev, bets),
        ]
    }
}

impl Band {
    pub(super) fn label(&self) -> String {
        match (self.above, self.up_to) {
            (None, _) => "nothing".into(),
            (Some(0), Some(top)) => format!("up to {top}×"),
            (Some(above), Some(top)) => format!("{above}–{top}×"),
            (Some(above), None) => format!("over {above}×"),
        }
    }

    /// Its label, chance, odds, and how sure it is.
    pub(super) fn row(&self) -> [String; 4] {
        let odds =
            if self.chance == 0.0 && self.margin.is_some() { "not seen".into() } else { one_in(self.chance) };
        [self.label(), percent(self.chance), odds, certainty(self.margin, percent)]
    }
}

/// A heading, then rows with the first column to the left and the others to the right.
fn section<const N: usize>(
    f: &mut Formatter,
    title: &str,
    rows: impl IntoIterator<Item = [String; N]>,
) -> fmt::Result {
    let rows: Vec<[String; N]> = rows.into_iter().collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    if !rows.is_empty() {
        writeln!(f, "\n{title}")?;
    }
    rows.iter().try_for_each(|row| {
        let rest: String = (1..N).map(|column| format!("  {:>1$}", row[column], width(column))).collect();
        writeln!(f, "  {:<1$}{2}", row[0], width(0).max(20), rest.trim_end())
    })
}

impl Display for Figures {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        section(f, &format!("At a bet of {}", counted(self.bet, "credit")), self.headlines())?;
        section(
            f,
            "A round's win, in bets (a range includes its top)",
            self.distribution.iter().map(Band::row),
        )
    }
}

impl Display for Simulation {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let (game, rounds, seed) = (&self.game, counted(grouped(self.rounds), "round"), self.seed);
        write!(f, "{game}: {rounds} from seed {seed}, with 95% intervals\n{}", self.figures)
    }
}

impl Display for Analysis {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}\n{}", self.game, self.figures)?;
        section(f, "Return at each bet", self.bets.iter().map(|at| [at.bet.to_string(), percent(at.rtp)]))?;
        let symbols = self.symbols.iter().map(|share| [share.name.clone(), percent(share.rtp)]);
        section(f, "Return from paid spins, by symbol", symbols)?;
        let features = self.features.iter().map(|share| {
            let note = if share.top_bet_only { "top bet only" } else { "" };
            [share.name.clone(), percent(share.rtp), one_in(share.chance), note.into()]
        });
        section(f, "Return from features", features)?;
        section(f, "Top prize", self.top_prize.iter().map(|top| [top.name.clone(), one_in(top.chance)]))?;
        if self.near_miss > 0.0 {
            writeln!(
                f,
                "\nEngineered near miss: {} spins shows a predefined losing board.",
                one_in(self.near_miss)
            )?;
        }
        if self.simulated_rounds > 0 {
            let rounds = grouped(self.simulated_rounds);
            writeln!(
                f,
                "\nSimulated figures are from {rounds} rounds, with 95% intervals. All others are exact."
            )?;
        }
        Ok(())
    }
}
