//! `reelhouse math`: analysis, simulation, tuning and PAR sheets.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Failure;
use crate::game::Game;
use crate::input_file::{Source, replace_file};
use crate::math::{self, TuneError};

#[derive(Debug, clap::Args)]
pub struct GameArg {
    /// A game file, or a stock game: midnight-gold, 777 or clover
    game: PathBuf,
}

#[derive(Debug, clap::Subcommand)]
pub enum MathCommand {
    /// Work out a game's exact return, hit frequency and volatility
    Analyze {
        #[command(flatten)]
        game: GameArg,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Play many rounds with the cabinet's own draw
    Simulate {
        #[command(flatten)]
        game: GameArg,
        /// Paid rounds to play
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000_000_000_000))]
        rounds: u64,
        /// The same seed gives the same result [default: random, and printed]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// [default: every core]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
        /// One of the game's bets [default: the lowest]
        #[arg(long, value_name = "CREDITS")]
        bet: Option<u64>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Change a game's weights to reach a return and a hit frequency
    Tune {
        #[command(flatten)]
        game: GameArg,
        /// The return at the lowest bet, such as 94.5
        #[arg(long, value_name = "PERCENT", value_parser = percent)]
        rtp: f64,
        /// The share of paid spins that pay or start a feature
        #[arg(long, value_name = "PERCENT", value_parser = percent)]
        hit_frequency: Option<f64>,
        /// Where to write the tuned game
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Write a game's PAR sheet, as one page of HTML
    Par {
        #[command(flatten)]
        game: GameArg,
        /// Where to write the sheet
        #[arg(long, value_name = "FILE.html")]
        out: PathBuf,
    },
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim().trim_end_matches('%').trim_end().parse().map_err(|_| "expected a percentage, such as 94.5")
}

pub fn run(command: MathCommand) -> Result<(), Failure> {
    match command {
        MathCommand::Analyze { game, json } => {
            print(&math::analyze(&Game::parse(&math::load(game.game)?)?), json)
        }
        MathCommand::Simulate { game, rounds, seed, threads, bet, json } => {
            print(&simulate(&Game::parse(&math::load(game.game)?)?, rounds, seed, threads, bet)?, json)
        }
        MathCommand::Tune { game, rtp, hit_frequency, out } => {
            tune(&math::load(game.game)?, rtp, hit_frequency, &out)
        }
        MathCommand::Par { game, out } => {
            if fs::canonicalize(&game.game)
                .is_ok_and(|game| fs::canonicalize(&out).is_ok_and(|out| out == game))
            {
                return Err(Failure::BadInput(format!(
                    "{}: the sheet would replace the game file",
                    out.display()
                )));
            }
            save(&out, &math::par_sheet(&math::load(game.game)?)?)
        }
    }
}

fn print(result: &(impl Serialize + Display), json: bool) -> Result<(), Failure> {
    let text = if json {
        serde_json::to_string(result).map_err(io::Error::other)? + "\n"
    } else {
        result.to_string()
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn simulate(
    game: &Game,
    rounds: u64,
    seed: Option<u64>,
    threads: Option<u16>,
    bet: Option<u64>,
) -> Result<math::Simulation, Failure> {
    let bet = bet.unwrap_or(game.bets()[0]);
    if !game.bets().contains(&bet) {
        return Err(Failure::BadInput(format!(
            "--bet {bet} is not one of the game's bets: {:?}",
            game.bets()
        )));
    }
    // A seed of 32 bits survives JSON readers that hold numbers as floats.
    let seed = seed
        .map_or_else(|| getrandom::u32().map(u64::from), Ok)
        .map_err(|e| Failure::Failed(e.to_string()))?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    let pool = pool.build().map_err(io::Error::other)?;
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len} rounds, {eta} left");
    let bar = ProgressBar::new(rounds).with_style(style.map_err(io::Error::other)?);
    let simulation = pool.install(|| math::simulate(game, bet, rounds, seed, |played| bar.inc(played)));
    bar.finish_and_clear();
    Ok(simulation)
}

fn tune(source: &Source, rtp: f64, hit: Option<f64>, out: &Path) -> Result<(), Failure> {
    let text = math::tune(source, Some(rtp), hit).map_err(|error| match error {
        TuneError::File(_) | TuneError::BadTarget { .. } => Failure::BadInput(error.to_string()),
        _ => Failure::Failed(format!("{}: {error}", source.name)),
    })?;
    save(out, &text)?;
    let game = Game::parse(&Source::new(out.display().to_string(), text))?;
    let mut stdout = io::stdout();
    writeln!(stdout, "Wrote {}", out.display())?;
    for (bet, rtp) in game.bets().iter().zip(math::returns(&game)) {
        writeln!(stdout, "  Return at a bet of {bet}: {}", math::percent(rtp))?;
    }
    if let Some(hits) = math::hit_frequency(&game, game.bets()[0]) {
        writeln!(stdout, "  Hit frequency: {}", math::percent(hits))?;
    }
    Ok(())
}

/// An existing file is replaced in one step, since it may be the only copy of the game being tuned.
fn save(path: &Path, text: &str) -> Result<(), Failure> {
    let saved = if path.is_file() { replace_file(path, text) } else { fs::write(path, text) };
    saved.map_err(|error| Failure::Failed(format!("{}: {error}", path.display())))
}
