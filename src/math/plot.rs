//! The shapes of the PAR sheet's two plots, in the units of their SVG drawings.

use rayon::prelude::*;

use super::Band;
use super::report::grouped;
use super::simulate::{BATCH, Player, stream};
use crate::game::Game;

/// The plotting area. The template leaves room around it for the labels.
pub const WIDTH: f64 = 620.0;
pub const HEIGHT: f64 = 190.0;

pub const SESSIONS: u64 = 2000;
const SESSION_ROUNDS: usize = 2000;
/// In bets.
const BANKROLLS: [u64; 3] = [25, 50, 100];

/// A mark on an axis.
pub struct Tick {
    pub at: f64,
    pub label: String,
}

pub struct Bar {
    pub middle: f64,
    pub top: f64,
    pub label: String,
    pub value: String,
}

/// The win distribution, on a logarithmic scale.
pub struct Bars {
    pub bars: Vec<Bar>,
    pub ticks: Vec<Tick>,
}

pub fn bars(bands: &[Band]) -> Bars {
    let least = bands.iter().map(|band| band.chance).filter(|&chance| chance > 0.0).fold(0.1, f64::min);
    let decades = (0.2 - least.log10()).ceil().min(9.0);
    let height = |chance: f64| HEIGHT * (-chance.log10() / decades).clamp(0.0, 1.0);
    let bar = |(at, band): (usize, &Band)| Bar {
        middle: WIDTH * (at as f64 + 0.5) / bands.len() as f64,
        top: height(band.chance),
        label: band.label(),
        value: match 100.0 * band.chance {
            0.0 => String::new(),
            share => format!("{share:.0$}%", (1.0 - share.log10().floor()).clamp(1.0, 8.0) as usize),
        },
    };
    let tick = |decade| Tick {
        at: height(0.1_f64.powi(decade as i32)),
        label: format!("1 in {}", grouped(10_u64.pow(decade))),
    };
    Bars {
        bars: bands.iter().enumerate().map(bar).collect(),
        ticks: (0..=decades as u32).map(tick).collect(),
    }
}

pub struct Curve {
    pub bankroll: u64,
    pub points: String,
    /// The rounds that half of all sessions last, in words.
    pub median: String,
}

/// The share of sessions that can still place a bet after each number of rounds.
pub struct Bankrolls {
    pub curves: Vec<Curve>,
    pub rounds: Vec<Tick>,
    pub shares: Vec<Tick>,
}

pub fn bankrolls(game: &Game) -> Bankrolls {
    let bet = game.bets()[0];
    let player = Player::new(game, bet, SESSIONS * SESSION_ROUNDS as u64);
    // A larger bankroll plays on from where a smaller one ran out.
    let session = |session| {
        let (mut rng, mut net, mut played) = (stream(0, session), 0_i128, 0);
        let mut batch = [(0, false); BATCH];
        BANKROLLS.map(|bankroll| {
            while played <= SESSION_ROUNDS && i128::from(bankroll * bet) + net >= i128::from(bet) {
                if played % BATCH == 0 {
                    player.play(&mut batch, &mut rng);
                }
                net += i128::from(batch[played % BATCH].0) - i128::from(bet);
                played += 1;
            }
            played
        })
    };
    let sessions: Vec<_> = (0..SESSIONS).into_par_iter().map(session).collect();
    let across = |rounds: usize| WIDTH * rounds as f64 / SESSION_ROUNDS as f64;
    let curve = |(at, bankroll): (usize, u64)| {
        let mut lengths: Vec<usize> = sessions.iter().map(|lengths| lengths[at]).collect();
        lengths.sort_unstable();
        let point = |rounds| {
            let ended = lengths.partition_point(|&length| length <= rounds);
            format!("{:.1},{:.1} ", across(rounds), HEIGHT * ended as f64 / SESSIONS as f64)
        };
        let median = match lengths[lengths.len() / 2] {
            rounds if rounds > SESSION_ROUNDS => format!("over {}", grouped(SESSION_ROUNDS as u64)),
            rounds => grouped(rounds as u64),
        };
        Curve { bankroll, points: (0..=SESSION_ROUNDS).step_by(10).map(point).collect(), median }
    };
    let rounds = |rounds| Tick { at: across(rounds), label: grouped(rounds as u64) };
    let share =
        |quarter: u8| Tick { at: HEIGHT * f64::from(4 - quarter) / 4.0, label: format!("{}%", 25 * quarter) };
    Bankrolls {
        curves: BANKROLLS.into_iter().enumerate().map(curve).collect(),
        rounds: (0..=SESSION_ROUNDS).step_by(250).map(rounds).collect(),
        shares: (0..=4).map(share).collect(),
    }
}
