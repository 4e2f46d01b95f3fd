//! A set of reels, each an independent weighted choice of windows: stages 2 to 4 of the draw.

use std::ops::Range;

use rand_core::Rng;

use super::grid::{self, Grid, Window};
use super::weights::{self, Weights};
use super::{Symbol, limits};

pub type Stops = [u16; limits::REELS];

/// Where the reels came to rest.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub stops: Stops,
    pub grid: Grid,
}

/// Stage 2: windows that any reel may show in place of its standard draw.
#[derive(Clone, Debug)]
pub struct PresetReels {
    pub names: Vec<String>,
    pub windows: Vec<Window>,
    /// One for each window, then the standard draw's.
    pub weights: Weights,
}

/// A symbol that a reel must show, on one row or on any.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub reel: usize,
    pub row: Option<u8>,
    pub symbol: Symbol,
}

#[derive(Clone, Debug)]
pub struct Reels {
    pub rows: usize,
    pub strips: Vec<Vec<Symbol>>,
    /// What each stop of each strip shows.
    pub windows: Vec<Vec<Window>>,
    pub stops: Vec<Weights>,
    /// For each reel, by symbol. With faces, the strips are only what passes in a spin.
    pub faces: Option<Vec<Weights>>,
    pub presets: Option<PresetReels>,
    totals: Vec<u64>,
    /// Neighbouring reels that share one random word, with the product of their totals.
    batches: Vec<(Range<usize>, u64)>,
}

impl Reels {
    pub fn from_strips(rows: usize, strips: Vec<Vec<Symbol>>, stops: Vec<Weights>) -> Self {
        let windows = |strip: &Vec<Symbol>| {
            let from = |stop| grid::window((0..rows).map(|row| strip[(stop + row) % strip.len()]));
            (0..strip.len()).map(from).collect()
        };
        let totals: Vec<u64> = stops.iter().map(|weights| weights.total).collect();
        let mut batches: Vec<(Range<usize>, u64)> = Vec::new();
        for (reel, &total) in totals.iter().enumerate() {
            match batches.last_mut() {
                // Eight bits are left over, so that fewer than one word in 256 is rejected.
                Some((reels, product)) if product.saturating_mul(total) < 1 << 56 => {
                    reels.end += 1;
                    *product *= total;
                }
                _ => batches.push((reel..reel + 1, total)),
            }
        }
        let windows = strips.iter().map(windows).collect();
        Self { rows, windows, strips, stops, faces: None, presets: None, totals, batches }
    }

    pub fn from_faces(rows: usize, faces: Vec<Weights>) -> Self {
        const LENGTH: f64 = 48.0;
        let copies = |(symbol, chance): (u8, &f64)| vec![Symbol(symbol); (chance * LENGTH).ceil() as usize];
        let strip = |faces: &Weights| (0..).zip(&faces.chances).flat_map(copies).collect();
        let (mut strips, mut rng): (Vec<Vec<Symbol>>, _) =
            (faces.iter().map(strip).collect(), weights::fixed_rng());
        strips.iter_mut().for_each(|strip| weights::shuffle(&mut rng, strip));
        let stops = strips.iter().map(|strip| Weights::new(vec![1; strip.len()])).collect();
        Self { faces: Some(faces), ..Self::from_strips(rows, strips, stops) }
    }

    /// For each reel, the weights of its standard draw: its faces, or else its stops.
    pub fn standard_weights(&self) -> &[Weights] {
        self.faces.as_ref().unwrap_or(&self.stops)
    }

    /// Whether the stops alone decide the board.
    pub fn plain(&self) -> bool {
        self.faces.is_none() && self.presets.is_none()
    }

    pub fn draw_stops(&self, rng: &mut impl Rng) -> Stops {
        self.draw_stops_of(self.strips.len(), rng)
    }

    /// `reels` is the number of reels. A caller that makes it a constant gets the loops unrolled.
    #[inline(always)]
    pub fn draw_stops_of(&self, reels: usize, rng: &mut impl Rng) -> Stops {
        let mut numbers = [0; limits::REELS];
        match &self.batches[..] {
            [(_, product)] => weights::fill(rng, &self.totals[..reels], *product, &mut numbers[..reels]),
            _ => numbers = self.draw_batches(rng),
        }
        let mut stops = Stops::default();
        for (reel, weights) in self.stops[..reels].iter().enumerate() {
            stops[reel] = weights.choice(numbers[reel]) as u16;
        }
        stops
    }

    fn draw_batches(&self, rng: &mut impl Rng) -> [u64; limits::REELS] {
        let mut numbers = [0; limits::REELS];
        for (reels, product) in &self.batches {
            weights::fill(rng, &self.totals[reels.clone()], *product, &mut numbers[reels.clone()]);
        }
        numbers
    }

    /// What the strips show at these stops.
    #[inline]
    pub fn at(&self, stops: Stops) -> Landing {
        let mut grid = Grid::BLANK;
        for ((window, windows), stop) in grid.0.iter_mut().zip(&self.windows).zip(stops) {
            *window = windows[usize::from(stop)];
        }
        Landing { stops, grid }
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Landing {
        let mut landing = self.at(self.draw_stops(rng));
        for (reel, window) in landing.grid.0[..self.strips.len()].iter_mut().enumerate() {
            let preset = self.presets.as_ref().and_then(|stage| stage.windows.get(stage.weights.pick(rng)));
            match (preset, &self.faces) {
                (Some(preset), _) => *window = *preset,
                (None, Some(faces)) => window[..self.rows].fill_with(|| faces[reel].pick(rng) as u8),
                (None, None) => {}
            }
        }
        landing
    }

    /// An ordinary draw, but with these reels moved to where they show what is wanted.
    pub fn draw_showing(&self, wanted: &[Wanted], rng: &mut impl Rng) -> Option<Landing> {
        let mut landing = self.draw(rng);
        for &Wanted { reel, row, symbol } in wanted {
            let rows = row.map_or(u8::MAX, |row| 1 << row);
            if self.has_face(reel, symbol) {
                let row = row.map_or_else(|| weights::below(rng, self.rows), usize::from);
                landing.grid.0[reel][row] = symbol.0;
                continue;
            }
            let fits = |(_, window): &(Option<u16>, Window)| grid::rows_showing(*window, symbol) & rows != 0;
            let options: Vec<_> = self.listed(reel).filter(fits).collect();
            let (stop, window) = *options.get(weights::below(rng, options.len().max(1)))?;
            landing.stops[reel] = stop.unwrap_or(landing.stops[reel]);
            landing.grid.0[reel] = window;
        }
        Some(landing)
    }

    /// The most of a symbol that a reel can show on these rows (one bit a row).
    pub fn most(&self, reel: usize, rows: u8, symbol: Symbol) -> u32 {
        if self.has_face(reel, symbol) {
            return (rows & u8::MAX >> (8 - self.rows)).count_ones();
        }
        let count = |(_, window)| (grid::rows_showing(window, symbol) & rows).count_ones();
        self.listed(reel).map(count).max().unwrap_or(0)
    }

    /// The chance that a reel takes its standard draw, and not a predefined window.
    pub fn standard_chance(&self) -> f64 {
        self.presets.as_ref().map_or(1.0, |stage| stage.weights.chances[stage.windows.len()])
    }

    /// Stage 2's windows, with the chance of each on any reel.
    pub fn preset_windows(&self) -> impl Iterator<Item = (Window, f64)> {
        self.presets
            .iter()
            .flat_map(|stage| stage.windows.iter().copied().zip(stage.weights.chances.iter().copied()))
    }

    fn has_face(&self, reel: usize, symbol: Symbol) -> bool {
        self.standard_chance() > 0.0
            && self.faces.as_ref().is_some_and(|faces| faces[reel].weights[usize::from(symbol.0)] > 0)
    }

    /// The windows that can land whole, each with its stop if it has one.
    fn listed(&self, reel: usize) -> impl Iterator<Item = (Option<u16>, Window)> {
        let on_strip = self.faces.is_none() && self.standard_chance() > 0.0;
        let stops = (0..).zip(&self.windows[reel]).zip(&self.stops[reel].weights);
        let stops = stops.filter(move |&(_, &weight)| on_strip && weight > 0);
        let presets =
            self.preset_windows().filter(|&(_, chance)| chance > 0.0).map(|(window, _)| (None, window));
        stops.map(|((stop, &window), _)| (Some(stop), window)).chain(presets)
    }
}
