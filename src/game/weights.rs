//! Turning random words into choices, without bias.

use rand_chacha::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};

/// Reads a word of `BITS` bits as one digit below each bound, or rejects it. `product` is the
/// product of the bounds. Exactly `2^BITS mod product` words are rejected, which leaves every
/// combination of digits with the same number of words.
#[inline(always)]
fn scale<const BITS: u32>(word: u64, bounds: &[u64], product: u64, digits: &mut [u64]) -> bool {
    let mut rest = word;
    for (digit, &bound) in digits.iter_mut().zip(bounds) {
        let wide = u128::from(rest) * u128::from(bound);
        *digit = (wide >> BITS) as u64;
        rest = (wide % (1 << BITS)) as u64;
    }
    // The first test spares nearly every word the division.
    rest >= product || u128::from(rest) >= (1 << BITS) % u128::from(product)
}

/// Fills `digits`, each below its bound, from one accepted word.
#[inline(always)]
pub fn fill(rng: &mut impl Rng, bounds: &[u64], product: u64, digits: &mut [u64]) {
    while !scale::<64>(rng.next_u64(), bounds, product, digits) {}
}

/// A number below `bound`, each as likely as the next.
#[inline]
pub fn below(rng: &mut impl Rng, bound: usize) -> usize {
    let mut digit = [0];
    fill(rng, &[bound as u64], bound as u64, &mut digit);
    digit[0] as usize
}

pub fn shuffle<T>(rng: &mut impl Rng, items: &mut [T]) {
    for last in (1..items.len()).rev() {
        items.swap(last, below(rng, last + 1));
    }
}

/// For searches that must come out the same every time. No outcome is drawn from it.
pub fn fixed_rng() -> impl Rng {
    ChaCha20Rng::seed_from_u64(0)
}

/// A weighted choice. The weights are not all zero.
#[derive(Clone, Debug)]
pub struct Weights {
    pub weights: Vec<u64>,
    pub chances: Vec<f64>,
    pub total: u64,
    /// Running totals; empty when every weight is one.
    ends: Vec<u64>,
}

impl Weights {
    pub fn new(weights: Vec<u64>) -> Self {
        let total: u64 = weights.iter().sum();
        let chances = weights.iter().map(|&weight| weight as f64 / total as f64).collect();
        let mut ends = Vec::new();
        if weights.iter().any(|&weight| weight != 1) {
            weights.iter().for_each(|weight| ends.push(ends.last().unwrap_or(&0) + weight));
        }
        Self { weights, chances, total, ends }
    }

    /// The choice that a number below the total stands for.
    #[inline(always)]
    pub fn choice(&self, number: u64) -> usize {
        if self.ends.is_empty() { number as usize } else { self.ends.partition_point(|&end| end <= number) }
    }

    pub fn pick(&self, rng: &mut impl Rng) -> usize {
        self.choice(below(rng, self.total as usize) as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_even(bounds: &[u64]) {
        let product: u64 = bounds.iter().product();
        let mut counts = vec![0; product as usize];
        let mut digits = vec![0; bounds.len()];
        for word in 0..1 << 10 {
            if scale::<10>(word, bounds, product, &mut digits) {
                counts
                    [digits.iter().zip(bounds).fold(0, |at, (digit, bound)| at * bound + digit) as usize] +=
                    1;
            }
        }
        assert!(counts.iter().all(|&count| count == 1024 / product), "{bounds:?}");
    }

    #[test]
    fn every_narrow_word_scales_evenly_to_every_bound() {
        (1..=1024).for_each(|bound| assert_even(&[bound]));
    }

    #[test]
    fn digits_that_share_a_word_are_even_together() {
        (0..1000).for_each(|n| assert_even(&[n / 100 + 1, n / 10 % 10 + 1, n % 10 + 1]));
    }

    #[test]
    fn each_choice_takes_as_many_numbers_as_its_weight() {
        let weights = Weights::new(vec![0, 2, 0, 3, 1, 0]);
        let choices: Vec<usize> = (0..weights.total).map(|number| weights.choice(number)).collect();
        assert_eq!(choices, [1, 1, 3, 3, 3, 4]);
    }
}
