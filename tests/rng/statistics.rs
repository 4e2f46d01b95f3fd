//! Chi-square, runs, serial and correlation tests on weighted choices. Each gives a standard normal score.

use std::collections::BTreeMap;

/// 99% confidence, two-sided, shared among up to 1,000 scores.
const LIMIT: f64 = 4.42;

/// Every result of one choice, in order.
struct Series {
    chances: Vec<f64>,
    values: Vec<u16>,
}

/// Series by group and then by name. Those of a group are drawn together, and should be independent.
#[derive(Default)]
pub struct Draws(BTreeMap<&'static str, BTreeMap<usize, Series>>);

/// How far counts are from their chances, by Wilson and Hilferty's cube root.
fn chi_square(values: impl Iterator<Item = usize>, chances: &[f64]) -> f64 {
    let mut counts = vec![0.0; chances.len()];
    values.for_each(|value| counts[value] += 1.0);
    let all: f64 = counts.iter().sum();
    let cells = counts.into_iter().zip(chances.iter().map(|chance| chance * all));
    // Rare results are too lumpy to judge alone, so they join the least of the others.
    let (rare, mut cells): (Vec<_>, Vec<_>) = cells.partition(|cell| cell.1 < 5.0);
    cells.sort_by(|a, b| a.1.total_cmp(&b.1));
    cells[0] = rare.iter().fold(cells[0], |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    let sum: f64 = cells.iter().map(|(count, expected)| (count - expected).powi(2) / expected).sum();
    let freedom = cells.len() as f64 - 1.0;
    let variance = 2.0 / (9.0 * freedom);
    ((sum / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

/// Of two series that are standardised.
fn correlation(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum::<f64>() / (first.len() as f64).sqrt()
}

/// Wald and Wolfowitz's runs above and below the mean.
fn runs(standardised: &[f64]) -> f64 {
    let high: Vec<_> = standardised.iter().map(|&value| value > 0.0).collect();
    let runs = high.chunk_by(|a, b| a == b).count() as f64;
    let (all, above) = (high.len() as f64, high.iter().filter(|&&high| high).count() as f64);
    let mean = 2.0 * above * (all - above) / all + 1.0;
    (runs - mean) / ((mean - 1.0) * (mean - 2.0) / (all - 1.0)).sqrt()
}

impl Series {
    fn standardised(&self) -> Vec<f64> {
        let values = || self.values.iter().map(|&value| f64::from(value));
        let mean = values().sum::<f64>() / self.values.len() as f64;
        let spread =
            (values().map(|value| (value - mean).powi(2)).sum::<f64>() / self.values.len() as f64).sqrt();
        values().map(|value| (value - mean) / spread).collect()
    }

    /// Chi-square on successive pairs, with neighbouring results merged as far as the sample needs.
    fn serial(&self) -> f64 {
        let bins = (self.values.len() / 100).isqrt().clamp(2, self.chances.len());
        let bin = |value: usize| value * bins / self.chances.len();
        let mut chances = vec![0.0; bins];
        self.chances.iter().enumerate().for_each(|(value, chance)| chances[bin(value)] += chance);
        let both: Vec<f64> = chances.iter().flat_map(|a| chances.iter().map(move |b| a * b)).collect();
        let pairs = self.values.as_chunks().0.iter().map(|&[a, b]| bin(a.into()) * bins + bin(b.into()));
        chi_square(pairs, &both)
    }
}

impl Draws {
    pub fn record(&mut self, group: &'static str, place: usize, value: usize, weights: &[f64]) {
        let series = self.0.entry(group).or_default().entry(place).or_insert_with(|| {
            let total: f64 = weights.iter().sum();
            Series { chances: weights.iter().map(|weight| weight / total).collect(), values: Vec::new() }
        });
        series.values.push(value as u16);
    }

    pub fn groups(&self) -> Vec<&str> {
        self.0.keys().copied().collect()
    }

    fn scores(&self) -> Vec<(String, f64)> {
        let mut scores = Vec::new();
        for (group, places) in &self.0 {
            let standardised: Vec<_> = places.values().map(Series::standardised).collect();
            for (place, (series, values)) in places.values().zip(&standardised).enumerate() {
                let mut score = |test: &str, score| scores.push((format!("{group} {place}: {test}"), score));
                score(
                    "chi-square",
                    chi_square(series.values.iter().map(|&value| value.into()), &series.chances),
                );
                score("serial", series.serial());
                score("runs", runs(values));
                score("correlation with the last", correlation(&values[1..], values));
                // The boxes of a vault share one set of prizes.
                for (other, others) in
                    standardised[..place].iter().enumerate().filter(|_| *group != "vault box")
                {
                    score(&format!("correlation with {other}"), correlation(values, others));
                }
            }
        }
        scores
    }

    /// The tests that fail. It prints how many there were, and the worst.
    pub fn failures(&self, title: &str) -> Vec<String> {
        let scores = self.scores();
        let (name, worst) = scores.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs())).unwrap();
        let fewest =
            self.0.values().flat_map(BTreeMap::values).map(|series| series.values.len()).min().unwrap();
        println!(
            "{title}: {} tests on {fewest} draws or more; the worst is {worst:.2} ({name})",
            scores.len()
        );
        scores
            .into_iter()
            .filter(|(_, score)| score.is_nan() || score.abs() > LIMIT)
            .map(|(name, _)| name)
            .collect()
    }
}
