//! The figures that describe a game's rounds, and the counts that a simulation makes them from.

use serde::Serialize;

/// Wins are grouped up to and including these multiples of the bet, and then comes all the rest.
pub const BAND_TOPS: [u64; 10] = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500];

pub type Bands<T> = [T; BAND_TOPS.len() + 1];

/// Standard errors to either side, for 95% confidence.
const Z: f64 = 1.959_964;

pub fn band_of(credits: u64, bet: u64) -> usize {
    BAND_TOPS.partition_point(|top| top * bet < credits)
}

/// Rounds that win more than `above` times the bet, and at most `up_to` times.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Band {
    pub above: Option<u64>,
    pub up_to: Option<u64>,
    pub chance: f64,
    /// Half the 95% interval, or `None` if the chance is exact.
    pub margin: Option<f64>,
}

/// Half the 95% interval of each figure that was simulated. `None` means that it is exact.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Margins {
    pub rtp: Option<f64>,
    pub hit_frequency: Option<f64>,
    pub std_dev: Option<f64>,
    pub above_stake: Option<f64>,
}

/// For whole rounds at one bet, as fractions. All but the return count a progressive at its seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Figures {
    pub rtp: f64,
    /// The paid spin pays or starts a feature.
    pub hit_frequency: f64,
    /// Of a round's win, in bets.
    pub std_dev: f64,
    /// The round wins more than its stake.
    pub above_stake: f64,
    pub bet: u64,
    pub margins: Margins,
    pub distribution: Vec<Band>,
}

impl Figures {
    pub(super) fn set_bands(&mut self, chances: Bands<f64>, margin: impl Fn(f64) -> Option<f64>) {
        let band = |(at, chance): (usize, f64)| Band {
            above: at.checked_sub(1).map(|below| BAND_TOPS[below]),
            up_to: BAND_TOPS.get(at).copied(),
            chance,
            margin: margin(chance),
        };
        self.distribution = chances.into_iter().enumerate().map(band).collect();
        self.above_stake = chances[band_of(1, 1) + 1..].iter().sum();
        self.margins.above_stake = margin(self.above_stake);
    }
}

#[derive(Clone, Default)]
pub struct Tally {
    pub hits: u64,
    bands: Bands<u64>,
    /// Sums of the first four powers of the win in bets.
    powers: [f64; 4],
}

impl Tally {
    pub fn count(&mut self, credits: u64, bet: u64, rounds: u64) {
        self.bands[band_of(credits, bet)] += rounds;
        let win = credits as f64 / bet as f64;
        let mut term = rounds as f64;
        for sum in &mut self.powers {
            term *= win;
            *sum += term;
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.hits += other.hits;
        self.bands.iter_mut().zip(other.bands).for_each(|(sum, more)| *sum += more);
        self.powers.iter_mut().zip(other.powers).for_each(|(sum, more)| *sum += more);
    }

    pub fn figures(&self, bet: u64) -> Figures {
        let rounds = self.bands.iter().sum::<u64>() as f64;
        let [mean, second, third, fourth] = self.powers.map(|sum| sum / rounds);
        let variance = (second - mean * mean).max(0.0);
        let fourth = fourth - 4.0 * mean * third + 6.0 * mean * mean * second - 3.0 * mean.powi(4);
        let margin = |variance: f64| Some(Z * (variance.max(0.0) / rounds).sqrt());
        // Agresti and Coull's interval, which stays honest for a count of nought.
        let of_share = |share: f64| {
            let share = (share * rounds + 2.0) / (rounds + 4.0);
            margin(share * (1.0 - share))
        };
        let (hit_frequency, std_dev) = (self.hits as f64 / rounds, variance.sqrt());
        let margins = Margins {
            rtp: margin(variance),
            hit_frequency: of_share(hit_frequency),
            std_dev: margin((fourth - variance * variance) / (4.0 * variance).max(f64::MIN_POSITIVE)),
            above_stake: None,
        };
        let mut figures = Figures { rtp: mean, hit_frequency, std_dev, bet, margins, ..Figures::default() };
        figures.set_bands(self.bands.map(|count| count as f64 / rounds), of_share);
        figures
    }
}
