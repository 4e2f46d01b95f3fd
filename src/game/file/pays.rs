//! Reading lines, pays and patterns.

use super::reader::{Checked, Reader, same_name};
use super::schema::{self, File, Shape};
use crate::game::line::{Automaton, Combo, LineRules};
use crate::game::pays::{Pattern, Patterns, Paytable, Scatter};
use crate::game::steps::Steps;
use crate::game::{Symbol, grid, limits};
use crate::input_file::FileError;

impl Reader<'_> {
    pub fn lines(&self, file: &File) -> Checked<Vec<Vec<u8>>> {
        let Some(lines) = &file.lines else {
            let on_lines = !(file.pays.is_empty() && file.combos.is_empty() && file.pairs.is_empty());
            return match on_lines || file.patterns.is_none() && file.scatter.is_none() {
                true => Err(FileError::whole(&self.source.name, "the game needs `lines`")),
                false => Ok(Vec::new()),
            };
        };
        let row = |number| Ok(self.number(number, "a line's row", 0..=self.rows as u64 - 1)? as u8);
        let line =
            |line| self.list(line, "rows, one a reel", self.reels..=self.reels)?.iter().map(row).collect();
        self.list(lines, "lines", 1..=limits::LINES)?.iter().map(line).collect()
    }

    pub fn point(&self, file: &File) -> Checked<(u64, u64)> {
        let part = |number| self.number(number, "each part of `point`", 1..=1000);
        match file.patterns.as_ref().and_then(|patterns| patterns.point.as_ref()) {
            Some((points, per)) => Ok((part(points)?, part(per)?)),
            None => Ok((1, 1)),
        }
    }

    /// `top` is the top bet times the largest free-game multiplier.
    pub fn paytable(
        &self,
        file: &File,
        lines: Vec<Vec<u8>>,
        point: (u64, u64),
        top: u64,
    ) -> Checked<Paytable> {
        let rules = self.line_rules(file, top)?;
        let Some(automaton) = Automaton::new(&rules, self.reels) else {
            let cause =
                "the combos and pairs overlap in too many ways to analyse; use fewer, or simpler ones";
            return Err(FileError::whole(&self.source.name, cause));
        };
        let scatter = file.scatter.as_ref().map(|scatter| self.scatter(scatter, top)).transpose()?;
        let mut patterns = Patterns { placings: Vec::new(), values: Vec::new(), point };
        if let Some(written) = &file.patterns {
            self.patterns(written, &mut patterns, top)?;
        }
        Ok(Paytable { lines, rules, steps: Steps::new(&automaton, |pay| pay), automaton, scatter, patterns })
    }

    fn line_rules(&self, file: &File, top: u64) -> Checked<LineRules> {
        let wild = file.wild.as_ref().map(|wild| self.symbol(&wild.symbol)).transpose()?;
        let wild_multiplier =
            self.multiplier(file.wild.as_ref().and_then(|wild| wild.multiplier.as_ref()))?;
        let runs = self.by_symbol(&file.pays, |counts| {
            let listed = self.counts(counts, self.reels, |pay| self.pay(pay, top * wild_multiplier))?;
            let mut pays = vec![0; self.reels + 1];
            listed.0.into_iter().for_each(|(count, pay)| pays[count as usize] = pay);
            Ok(pays)
        })?;
        if let Some(extra) = file.combos.get(limits::COMBOS) {
            return self.fail(&extra.reels, format!("more than the limit of {} combos", limits::COMBOS));
        }
        let combos = file.combos.iter().map(|combo| self.combo(combo, top)).collect::<Checked<_>>()?;
        let pairs = self.by_symbol(&file.pairs, |pay| match self.reels {
            3 => self.pay(pay, top),
            _ => self.fail(pay, "`[pairs]` is for games of three reels"),
        })?;
        let pairs = pairs.into_iter().map(Option::unwrap_or_default).collect();
        Ok(LineRules { runs, combos, pairs, wild, wild_multiplier })
    }

    fn combo(&self, combo: &schema::Combo, top: u64) -> Checked<Combo> {
        let allowed = |list| {
            Ok(self.symbol_list(list, 1..=limits::SYMBOLS)?.iter().fold(0, |set, symbol| set | 1 << symbol.0))
        };
        let reels = self.list(&combo.reels, "reels", 1..=self.reels)?.iter().map(allowed);
        Ok(Combo { reels: reels.collect::<Checked<_>>()?, pay: self.pay(&combo.pay, top)? })
    }

    fn scatter(&self, scatter: &schema::Scatter, top: u64) -> Checked<Scatter> {
        let read = |counts| {
            let pays = self.counts(counts, self.reels * self.rows, |pay| self.pay(pay, top))?;
            match pays.0.windows(2).any(|pair| pair[0].1 > 0 && pair[1].1 == 0) {
                true => self.fail(counts, "a count pays nothing, though a lower one pays"),
                false => Ok(pays),
            }
        };
        let pays = scatter.pays.as_ref().map(read).transpose()?.unwrap_or_default();
        Ok(Scatter { symbol: self.symbol(&scatter.symbol)?, pays })
    }

    fn patterns(&self, written: &schema::Patterns, patterns: &mut Patterns, top: u64) -> Checked<()> {
        for shape in &written.shapes {
            if self.reels * self.rows > limits::PATTERN_CELLS {
                let limit = limits::PATTERN_CELLS;
                return self.fail(&shape.rows, format!("patterns need a board of at most {limit} cells"));
            } else if patterns.placings.iter().any(|other| same_name(&other.name, shape.name.get_ref())) {
                return self.fail(&shape.name, "another shape has this name");
            }
            patterns.placings.extend(self.placings(shape)?);
            if patterns.placings.len() > limits::PATTERNS {
                return self
                    .fail(&shape.rows, format!("more than the limit of {} placings", limits::PATTERNS));
            }
        }
        let factors: u64 = patterns.placings.iter().map(|pattern| pattern.factor).sum();
        let worth = factors.max(1).saturating_mul(patterns.point_credits(top));
        let values = (0..).map(Symbol).zip(self.by_symbol(&written.values, |value| self.pay(value, worth))?);
        patterns.values =
            values.filter_map(|(symbol, value)| Some((symbol, value.filter(|&v| v > 0)?))).collect();
        Ok(())
    }

    /// A shape in every place that it fits, top to bottom and left to right.
    fn placings(&self, shape: &Shape) -> Checked<Vec<Pattern>> {
        let rows = self.list(&shape.rows, "rows", 1..=self.rows)?;
        let width = rows[0].get_ref().trim().len();
        let mut set = 0;
        for (row, written) in rows.iter().enumerate() {
            let text = written.get_ref().trim();
            if text.len() != width || width > self.reels || text.contains(|c| c != '#' && c != '.') {
                let reels = self.reels;
                return self
                    .fail(written, format!("a shape's rows are `#` and `.`, equally long, at most {reels}"));
            }
            set |= text.match_indices('#').map(|(reel, _)| grid::bit(reel, row)).sum::<u64>();
        }
        if set == 0 {
            return self.fail(&shape.rows, "this shape has no `#`");
        }
        let (name, factor) =
            (self.name(&shape.name)?, self.number(&shape.factor, "a factor", 1..=limits::WEIGHT)?);
        let places = (0..=self.rows - rows.len())
            .flat_map(|row| (0..=self.reels - width).map(move |reel| set << (8 * reel + row)));
        let placed =
            |set| Pattern { name: name.clone(), cells: grid::cells(set), factor, adds: shape.adds, set };
        Ok(places.map(placed).collect())
    }
}
