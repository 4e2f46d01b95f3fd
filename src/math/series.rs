//! Numbers that stand for distributions of wins: a sum of them is a mixture, and a product is the
//! total of independent wins.

use std::ops::{Add, Mul};

pub trait Series: Copy + Add<Output = Self> + Mul<Output = Self> {
    /// No win, with this chance.
    fn chance(chance: f64) -> Self;

    fn close_to(self, other: Self) -> bool;

    /// The total of so many independent wins.
    fn repeated(self, times: u64) -> Self {
        (0..u64::BITS - times.leading_zeros()).rev().fold(Self::chance(1.0), |power, bit| {
            if times >> bit & 1 == 1 { power * power * self } else { power * power }
        })
    }

    fn sum(terms: impl Iterator<Item = Self>) -> Self {
        terms.fold(Self::chance(0.0), Add::add)
    }
}

/// The total chance, and the chance-weighted sums of the win and of its square.
#[derive(Clone, Copy)]
pub struct Moments(pub f64, pub f64, pub f64);

impl Add for Moments {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Mul for Moments {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        let squares = self.2 * other.0 + 2.0 * self.1 * other.1 + self.0 * other.2;
        Self(self.0 * other.0, self.1 * other.0 + self.0 * other.1, squares)
    }
}

impl Series for Moments {
    fn chance(chance: f64) -> Self {
        Self(chance, 0.0, 0.0)
    }

    fn close_to(self, other: Self) -> bool {
        (self.2 - other.2).abs() <= 1e-14 * self.2
    }
}

/// A generating function's value at one point.
pub type Complex = rustfft::num_complex::Complex64;

impl Series for Complex {
    fn chance(chance: f64) -> Self {
        chance.into()
    }

    fn close_to(self, other: Self) -> bool {
        (self - other).l1_norm() <= 1e-15
    }
}
