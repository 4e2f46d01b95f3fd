//! Reading the ways to draw a board: strips, faces and stages.

use toml::Spanned;

use super::reader::{Checked, Reader, in_order};
use super::schema::{Faces, File, List, Name, Number, Outcome, Stages, Table};
use crate::game::grid::{self, Grid};
use crate::game::presets::{Placing, Preset, Presets};
use crate::game::reels::{Landing, PresetReels, Reels, Stops};
use crate::game::weights::{Weights, fixed_rng};
use crate::game::{Board, Game, limits};
use crate::input_file::FileError;

fn names(lists: Option<&List<List<Name>>>) -> impl Iterator<Item = &Name> {
    lists.into_iter().flat_map(Spanned::get_ref).flat_map(Spanned::get_ref)
}

impl Reader<'_> {
    pub fn reel_count(&self, file: &File) -> Checked<usize> {
        match (&file.reels, &file.faces) {
            (Some(strips), None) => Ok(self.list(strips, "reels", 1..=limits::REELS)?.len()),
            (None, Some(faces)) => Ok(self.number(&faces.reels, "reels", 1..=limits::REELS as u64)? as usize),
            (Some(strips), Some(_)) => self.fail(strips, "give `reels` or `[faces]`, not both"),
            (None, None) => Err(FileError::whole(&self.source.name, "the game needs `reels` or `[faces]`")),
        }
    }

    /// The symbols are those listed in `symbols`, or else those that can be drawn.
    pub fn declare_symbols(&mut self, file: &File) -> Checked<()> {
        if let Some(listed) = &file.symbols {
            return listed.get_ref().iter().try_for_each(|name| self.declare(name));
        }
        let mut drawn: Vec<&Name> = names(file.reels.as_ref()).collect();
        if let Some(faces) = &file.faces {
            let tables = faces.weights.iter().chain(faces.reel_weights.iter().flat_map(Spanned::get_ref));
            drawn.extend(tables.flat_map(in_order).map(|(name, _)| name));
            drawn.extend(faces.logarithmic.iter().flat_map(|spaced| spaced.symbols.get_ref()));
        }
        if let Some(stages) = &file.stages {
            drawn.extend(stages.reels.iter().flat_map(|reel| reel.window.get_ref()));
            drawn.extend(stages.outcomes.iter().flat_map(|outcome| names(outcome.board.as_ref())));
        }
        drawn.extend(names(file.free_reels.as_ref().map(|free| &free.reels)));
        drawn.extend(names(file.free_games.as_ref().and_then(|free| free.reels.as_ref())));
        drawn.into_iter().try_for_each(|name| self.declare(name))
    }

    pub fn base_reels(&self, file: &File) -> Checked<Reels> {
        let mut reels = match (&file.reels, &file.faces, &file.weights) {
            (Some(strips), _, weights) => self.strips(strips, weights.as_ref())?,
            (None, _, Some(weights)) => {
                return self.fail(weights, "`weights` goes with `reels`, not with `[faces]`");
            }
            (None, faces, None) => {
                let faces = faces.as_ref().expect("the reel count came from the faces");
                Reels::from_faces(self.rows, self.faces(faces)?)
            }
        };
        reels.presets = file.stages.as_ref().map_or(Ok(None), |stages| self.preset_reels(stages))?;
        Ok(reels)
    }

    pub fn free_reels(&self, file: &File) -> Checked<Option<Reels>> {
        let own = file.free_games.as_ref().map(|free| (free.reels.as_ref(), free.weights.as_ref()));
        match (&file.free_reels, own.unwrap_or_default()) {
            (None, (None, None)) => Ok(None),
            (Some(free), (None, None)) => self.strips(&free.reels, free.weights.as_ref()).map(Some),
            (Some(free), _) => self.fail(&free.reels, "`[free_games]` already gives the free games' reels"),
            (None, (Some(strips), weights)) => self.strips(strips, weights).map(Some),
            (None, (None, Some(weights))) => match &file.reels {
                Some(strips) => self.strips(strips, Some(weights)).map(Some),
                None => self.fail(weights, "these weights need `reels`"),
            },
        }
    }

    fn strips(&self, strips: &List<List<Name>>, weights: Option<&List<List<Number>>>) -> Checked<Reels> {
        let each_reel = self.reels..=self.reels;
        let strips = self.list(strips, "reels", each_reel.clone())?.iter();
        let strips: Board =
            strips.map(|strip| self.symbol_list(strip, 1..=limits::STOPS)).collect::<Checked<_>>()?;
        let stops = match weights {
            None => strips.iter().map(|strip| Weights::new(vec![1; strip.len()])).collect(),
            Some(weights) => (self
                .list(weights, "lists of weights, one a reel", each_reel)?
                .iter()
                .zip(&strips))
            .map(|(list, strip)| {
                let numbers = self.list(list, "weights, one a stop", strip.len()..=strip.len())?;
                self.weights(list, numbers.iter().map(|number| self.weight(number)).collect::<Checked<_>>()?)
            })
            .collect::<Checked<_>>()?,
        };
        Ok(Reels::from_strips(self.rows, strips, stops))
    }

    fn faces(&self, faces: &Faces) -> Checked<Vec<Weights>> {
        let read = |table: &Table<Number>| {
            let weights = self.by_symbol(table, |number| self.weight(number))?;
            let first = in_order(table).first().map_or(&faces.reels, |entry| entry.1);
            self.weights(first, weights.into_iter().map(Option::unwrap_or_default).collect())
        };
        match (&faces.weights, &faces.reel_weights, &faces.logarithmic) {
            (Some(table), None, None) => Ok(vec![read(table)?; self.reels]),
            (None, Some(tables), None) => self
                .list(tables, "tables of weights, one a reel", self.reels..=self.reels)?
                .iter()
                .map(read)
                .collect(),
            (None, None, Some(spaced)) => {
                let symbols = self.symbol_list(&spaced.symbols, 2..=limits::SYMBOLS)?;
                let commonest = self.number(&spaced.commonest, "a weight", 1..=limits::WEIGHT)?;
                let rarest = self.number(&spaced.rarest, "the rarest weight", 1..=commonest)?;
                let ratio = rarest as f64 / commonest as f64;
                let mut weights = vec![0; self.symbols.len()];
                for (step, symbol) in symbols.iter().enumerate() {
                    let weight = commonest as f64 * ratio.powf(step as f64 / (symbols.len() - 1) as f64);
                    if std::mem::replace(&mut weights[usize::from(symbol.0)], weight.round() as u64) > 0 {
                        return self.fail(&spaced.symbols.get_ref()[step], "this symbol is listed twice");
                    }
                }
                Ok(vec![Weights::new(weights); self.reels])
            }
            _ => {
                self.fail(&faces.reels, "`[faces]` needs one of `weights`, `reel_weights` and `logarithmic`")
            }
        }
    }

    /// The weights of a stage's entries, then of its standard draw. `None` if it has no entries.
    fn stage(&self, entries: Vec<&Number>, standard: Option<&Number>, key: &str) -> Checked<Option<Weights>> {
        let Some(first) = entries.first() else { return Ok(None) };
        if let Some(extra) = entries.get(limits::PRESETS) {
            return self
                .fail(extra, format!("more than the limit of {} entries in a stage", limits::PRESETS));
        }
        let Some(standard) = standard else {
            return self.fail(first, format!("`[stages]` needs `{key}`, the weight of the ordinary draw"));
        };
        let weights = entries.iter().chain([&standard]).map(|number| self.weight(number));
        self.weights(standard, weights.collect::<Checked<_>>()?).map(Some)
    }

    fn preset_reels(&self, stages: &Stages) -> Checked<Option<PresetReels>> {
        let entries = stages.reels.iter().map(|reel| &reel.weight).collect();
        let Some(weights) = self.stage(entries, stages.standard_reel.as_ref(), "standard_reel")? else {
            return Ok(None);
        };
        let mut stage = PresetReels { names: Vec::new(), windows: Vec::new(), weights };
        for reel in &stages.reels {
            stage.names.push(self.name(&reel.name)?);
            stage.windows.push(grid::window(self.symbol_list(&reel.window, self.rows..=self.rows)?));
        }
        Ok(Some(stage))
    }

    pub fn presets(&self, file: &File, game: &Game) -> Checked<Option<Presets>> {
        let Some(stages) = &file.stages else { return Ok(None) };
        let entries = stages.outcomes.iter().map(|outcome| &outcome.weight).collect();
        let Some(weights) = self.stage(entries, stages.standard_outcome.as_ref(), "standard_outcome")? else {
            return Ok(None);
        };
        let entries =
            stages.outcomes.iter().map(|outcome| self.preset(outcome, game)).collect::<Checked<_>>()?;
        Ok(Some(Presets { entries, weights }))
    }

    fn preset(&self, outcome: &Outcome, game: &Game) -> Checked<Preset> {
        let stops = outcome.stops.as_ref().map(|list| self.stops(list, &game.base)).transpose()?;
        let (placing, example) = match (&outcome.board, stops, &outcome.prize) {
            (Some(board), _, None) => {
                let reels = self.list(board, "reels", self.reels..=self.reels)?.iter();
                let board = reels.map(|reel| self.symbol_list(reel, self.rows..=self.rows));
                let grid = Grid::of(&board.collect::<Checked<_>>()?);
                (Placing::Board(stops), Landing { stops: stops.unwrap_or_default(), grid })
            }
            (None, Some(stops), None) if game.base.faces.is_none() => {
                (Placing::Board(Some(stops)), game.base.at(stops))
            }
            (None, None, Some(table)) => {
                let prize = match in_order(table.get_ref())[..] {
                    [] => None,
                    [(name, count)] => Some((
                        self.symbol(name)?,
                        self.number(count, "a count", 1..=self.reels as u64)? as usize,
                    )),
                    _ => return self.fail(table, "a prize is one symbol and its count, or {} for no win"),
                };
                if prize.is_some_and(|(symbol, count)| game.pays.rules.run_pay(symbol, count) == 0) {
                    return self.fail(table, "this prize is not in `[pays]`");
                }
                let Some(example) = game.find_prize(prize, &mut fixed_rng()) else {
                    return self.fail(table, "no board was found that pays this prize and nothing else");
                };
                (Placing::Prize(prize), example)
            }
            _ => {
                return self
                    .fail(&outcome.name, "an outcome needs a `board`, `stops` on strips, or else a `prize`");
            }
        };
        Ok(Preset { name: self.name(&outcome.name)?, placing, example })
    }

    fn stops(&self, list: &List<Number>, reels: &Reels) -> Checked<Stops> {
        let mut stops = Stops::default();
        for (reel, number) in self.list(list, "stops", self.reels..=self.reels)?.iter().enumerate() {
            stops[reel] = self.number(number, "a stop", 0..=reels.strips[reel].len() as u64 - 1)? as u16;
        }
        Ok(stops)
    }
}
