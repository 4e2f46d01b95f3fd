//! Checks on single values of a game file.

use std::cell::Cell;
use std::fmt::Display;
use std::ops::RangeInclusive;

use toml::Spanned;

use super::schema::{Counts, List, Name, Number, Table};
use crate::game::pays::ByCount;
use crate::game::weights::Weights;
use crate::game::{Symbol, limits};
use crate::input_file::{FileError, Source, unknown};

pub type Checked<T> = Result<T, FileError>;

/// Names match whatever their letter case and surrounding spaces.
pub fn same_name(a: &str, b: &str) -> bool {
    let folded = |name| str::trim(name).chars().flat_map(char::to_lowercase);
    folded(a).eq(folded(b))
}

/// A table's entries in the order that they were written.
pub fn in_order<T>(table: &Table<T>) -> Vec<(&Name, &T)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

pub struct Reader<'a> {
    pub source: &'a Source,
    pub symbols: Vec<String>,
    pub reels: usize,
    pub rows: usize,
    /// The most credits that any pay read so far can come to.
    pub largest_pay: Cell<u64>,
}

impl Reader<'_> {
    pub fn fail<T, V>(&self, at: &Spanned<V>, cause: impl Display) -> Checked<T> {
        Err(self.source.error(at.span(), cause))
    }

    pub fn number(&self, number: &Number, what: &str, range: RangeInclusive<u64>) -> Checked<u64> {
        match u64::try_from(*number.get_ref()) {
            Ok(value) if range.contains(&value) => Ok(value),
            _ => {
                let (least, most, value) = (range.start(), range.end(), number.get_ref());
                self.fail(number, format!("{what} must be from {least} to {most}, not {value}"))
            }
        }
    }

    pub fn multiplier(&self, number: Option<&Number>) -> Checked<u64> {
        number.map_or(Ok(1), |number| self.number(number, "a multiplier", 1..=limits::MULTIPLIER))
    }

    /// A pay, each unit of which can come to `worth` credits.
    pub fn pay(&self, number: &Number, worth: u64) -> Checked<u64> {
        let pay = self.number(number, "a pay", 0..=i64::MAX as u64)?;
        if pay.saturating_mul(worth) > limits::PAY {
            let limit = limits::PAY;
            return self.fail(
                number,
                format!("this pay is too large: at the top bet it could pass {limit} credits"),
            );
        }
        self.largest_pay.update(|largest| largest.max(pay * worth));
        Ok(pay)
    }

    pub fn list<'l, T>(
        &self,
        list: &'l List<T>,
        what: &str,
        range: RangeInclusive<usize>,
    ) -> Checked<&'l [T]> {
        let (least, most, found) = (range.start(), range.end(), list.get_ref().len());
        match range.contains(&found) {
            true => Ok(list.get_ref()),
            false if least == most => self.fail(list, format!("expected {least} {what}, found {found}")),
            false => self.fail(list, format!("expected from {least} to {most} {what}, found {found}")),
        }
    }

    pub fn name(&self, name: &Name) -> Checked<String> {
        let text = name.get_ref().trim();
        if !(1..=limits::NAME).contains(&text.chars().count()) || text.contains(char::is_control) {
            return self.fail(name, format!("a name must be 1 to {} printable characters", limits::NAME));
        }
        Ok(text.to_owned())
    }

    fn find(&self, name: &str) -> Option<Symbol> {
        let exact = self.symbols.iter().position(|known| known == name);
        exact
            .or_else(|| self.symbols.iter().position(|known| same_name(known, name)))
            .map(|at| Symbol(at as u8))
    }

    /// Adds a symbol to the game, unless it is known.
    pub fn declare(&mut self, name: &Name) -> Checked<()> {
        if self.find(name.get_ref()).is_none() {
            if self.symbols.len() == limits::SYMBOLS {
                return self.fail(name, format!("more than the limit of {} symbols", limits::SYMBOLS));
            }
            self.symbols.push(self.name(name)?);
        }
        Ok(())
    }

    pub fn symbol(&self, name: &Name) -> Checked<Symbol> {
        self.find(name.get_ref())
            .map_or_else(|| self.fail(name, unknown("symbol", name.get_ref(), &self.symbols)), Ok)
    }

    pub fn symbol_list(&self, list: &List<Name>, range: RangeInclusive<usize>) -> Checked<Vec<Symbol>> {
        self.list(list, "symbols", range)?.iter().map(|name| self.symbol(name)).collect()
    }

    /// A table keyed by symbol, as one place for each of the game's symbols.
    pub fn by_symbol<T, V: Clone>(
        &self,
        table: &Table<T>,
        read: impl Fn(&T) -> Checked<V>,
    ) -> Checked<Vec<Option<V>>> {
        let mut values = vec![None; self.symbols.len()];
        for (name, value) in in_order(table) {
            if values[usize::from(self.symbol(name)?.0)].replace(read(value)?).is_some() {
                return self.fail(name, "this symbol is listed twice; names match in any letter case");
            }
        }
        Ok(values)
    }

    pub fn counts(
        &self,
        table: &Counts,
        most: usize,
        read: impl Fn(&Number) -> Checked<u64>,
    ) -> Checked<ByCount> {
        let mut awards = Vec::new();
        for (key, value) in in_order(table.get_ref()) {
            match key.get_ref().trim().parse::<u32>() {
                Ok(count) if awards.iter().any(|&(other, _)| other == count) => {
                    return self.fail(key, "this count is listed twice");
                }
                Ok(count) if (1..=most).contains(&(count as usize)) => awards.push((count, read(value)?)),
                _ => return self.fail(key, format!("expected a count from 1 to {most}")),
            }
        }
        awards.sort_unstable();
        Ok(ByCount(awards))
    }

    pub fn weight(&self, number: &Number) -> Checked<u64> {
        self.number(number, "a weight", 0..=limits::WEIGHT)
    }

    pub fn weights<V>(&self, at: &Spanned<V>, weights: Vec<u64>) -> Checked<Weights> {
        if weights.iter().all(|&weight| weight == 0) {
            return self.fail(at, "these weights are all zero, so nothing can be drawn");
        }
        Ok(Weights::new(weights))
    }
}
