//! The draw as a row of independent choices, which is how a walk takes it.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::game::grid::Window;
use crate::game::reels::Reels;

/// One choice in the draw: a reel's window, or one face.
pub struct Choice {
    pub reel: usize,
    pub rows: Range<usize>,
    /// Each different thing that can be shown. `None` leaves the reel to its faces.
    pub options: Vec<Option<Window>>,
    /// The option that each stop or face is.
    pub option_of: Vec<usize>,
    /// The chance of the standard draw, and the chance of each option by other means.
    pub share: f64,
    fixed: Vec<f64>,
}

impl Choice {
    fn new(
        reel: usize,
        rows: Range<usize>,
        share: f64,
        standard: &[Window],
        fixed: &[(Option<Window>, f64)],
    ) -> Self {
        let (mut options, mut known) = (Vec::new(), FxHashMap::default());
        let mut index = |option| {
            *known.entry(option).or_insert_with(|| {
                options.push(option);
                options.len() - 1
            })
        };
        let option_of = standard.iter().map(|&window| index(Some(window))).collect();
        let placed: Vec<_> = fixed.iter().map(|&(option, chance)| (index(option), chance)).collect();
        let mut fixed = vec![0.0; options.len()];
        placed.into_iter().for_each(|(option, chance)| fixed[option] += chance);
        Self { reel, rows, options, option_of, share, fixed }
    }

    /// A set of reels as choices, in order.
    pub fn all(reels: &Reels) -> Vec<Self> {
        let (share, mut choices) = (reels.standard_chance(), Vec::new());
        for reel in 0..reels.strips.len() {
            let mut fixed: Vec<_> =
                reels.preset_windows().map(|(window, chance)| (Some(window), chance)).collect();
            let Some(faces) = &reels.faces else {
                choices.push(Self::new(reel, 0..reels.rows, share, &reels.windows[reel], &fixed));
                continue;
            };
            if !fixed.is_empty() {
                fixed.push((None, share));
                choices.push(Self::new(reel, 0..reels.rows, 0.0, &[], &fixed));
            }
            let faces: Vec<Window> = (0..faces[reel].weights.len() as u8).map(|symbol| [symbol; _]).collect();
            choices.extend((0..reels.rows).map(|row| Self::new(reel, row..row + 1, 1.0, &faces, &[])));
        }
        choices
    }

    /// The chance of each option, given those of the reel's stops or faces.
    pub fn chances(&self, standard: &[f64]) -> Vec<f64> {
        let mut chances = self.fixed.clone();
        self.option_of
            .iter()
            .zip(standard)
            .for_each(|(&option, chance)| chances[option] += self.share * chance);
        chances
    }
}
