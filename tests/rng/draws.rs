//! Every choice in the rounds that a cabinet draws, against the weights in the game's file.
//! `SAMPLE_ROUNDS` makes the sample larger.

use std::convert::Infallible;

use rand_core::{Rng, TryRng};
use reelhouse::game::{Feature, FreeKind, Game, Round, Spin, stock};
use reelhouse::input_file::Source;
use reelhouse::math;
use reelhouse::rng::Generator;
use toml::Value;

use crate::statistics::Draws;

const ROUNDS: usize = 100_000;

/// The cabinet's generator, with a flaw that takes each word and the one before it.
struct Words {
    generator: Generator,
    flaw: fn(u64, u64) -> u64,
    last: u64,
}

const SOUND: fn(u64, u64) -> u64 = |word, _| word;

impl TryRng for Words {
    type Error = Infallible;

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.last = (self.flaw)(self.generator.next_u64(), self.last);
        Ok(self.last)
    }

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!("a draw takes whole words")
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        unreachable!("a draw takes whole words")
    }
}

/// Calls `draw` so many times, with the generator cycled and reseeded in between as in a cabinet.
fn sample(rounds: usize, flaw: fn(u64, u64) -> u64, mut draw: impl FnMut(&mut Words, &mut Draws)) -> Draws {
    let (mut words, mut draws) =
        (Words { generator: Generator::from_seed([42; 32]), flaw, last: 0 }, Draws::default());
    for round in 0..rounds {
        (0..round % 3).for_each(|_| words.generator.cycle());
        if round.is_multiple_of(10) {
            words.generator.reseed(&[0; 32]);
        }
        draw(&mut words, &mut draws);
    }
    draws
}

/// The weights as the file gives them, read without the game's own reader.
struct Written {
    stops: Vec<Vec<f64>>,
    free_stops: Vec<Vec<f64>>,
    /// By symbol.
    faces: Option<Vec<f64>>,
    /// By the number of games.
    offers: Vec<f64>,
    /// Each prize, and the number of boxes that hold it.
    prizes: (Vec<u64>, Vec<f64>),
    wheel: Option<[f64; 2]>,
}

impl Written {
    fn read(source: &Source, game: &Game) -> Self {
        let file: Value = toml::from_str(&source.text).unwrap();
        let get = |table: &str, key: &str| file.get(table)?.get(key);
        let number = |value: Option<&Value>| value.map_or(0.0, |value| value.as_integer().unwrap() as f64);
        let even = |free| (0..game.reels()).map(|reel| vec![1.0; game.strip(reel, free).len()]).collect();
        let mut prizes: Vec<u64> =
            get("vault", "prizes").map_or(Vec::new(), |list| list.clone().try_into().unwrap());
        prizes.sort_unstable();
        let offer =
            |games: u32| number(get("scattered_spins", "offers").and_then(|all| all.get(games.to_string())));
        Self {
            stops: file.get("weights").map_or_else(|| even(false), |lists| lists.clone().try_into().unwrap()),
            free_stops: even(true),
            faces: get("faces", "weights")
                .map(|all| game.symbols().iter().map(|name| number(all.get(name))).collect()),
            offers: (0..=20).map(offer).collect(),
            prizes: prizes.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as f64)).unzip(),
            wheel: get("wheel", "one_in").map(|one_in| [number(Some(one_in)) - 1.0, 1.0]),
        }
    }

    fn record_spin(&self, game: &Game, spin: &Spin, group: &'static str, draws: &mut Draws) {
        let free = group != "reel";
        for (reel, (&stop, shown)) in spin.stops.iter().zip(&spin.board).enumerate() {
            draws.record(
                group,
                reel,
                stop.into(),
                if free { &self.free_stops[reel] } else { &self.stops[reel] },
            );
            let strip = game.strip(reel, free);
            for (row, symbol) in shown.iter().enumerate() {
                match &self.faces {
                    Some(faces) => draws.record("face", reel * shown.len() + row, symbol.0.into(), faces),
                    None => assert_eq!(*symbol, strip[(usize::from(stop) + row) % strip.len()]),
                }
            }
        }
    }

    fn record(&self, game: &Game, round: &Round, draws: &mut Draws) {
        self.record_spin(game, &round.spin, "reel", draws);
        if let Some(weights) = &self.wheel {
            let came = round.features.iter().any(|feature| matches!(feature, Feature::Wheel(_)));
            draws.record("wheel or not", 0, came.into(), weights);
        }
        for feature in &round.features {
            match feature {
                Feature::FreeGames(free) => {
                    let revealed = free.kind == FreeKind::Revealed;
                    let group = if revealed { "scattered spins' reel" } else { "locking wilds' reel" };
                    free.games.iter().for_each(|played| self.record_spin(game, &played.spin, group, draws));
                    for &games in free.offers.iter().filter(|_| revealed) {
                        draws.record("star", 0, games as usize, &self.offers);
                    }
                }
                Feature::Vault(vault) => {
                    for (place, prize) in vault.prizes.iter().enumerate() {
                        let value = self.prizes.0.binary_search(&(prize / round.bet)).unwrap();
                        draws.record("vault box", place, value, &self.prizes.1);
                    }
                }
                Feature::Wheel(wheel) => {
                    draws.record("wheel segment", 0, wheel.landed.into(), &vec![1.0; wheel.segments.len()]);
                }
                Feature::Jackpot(_) => {}
            }
        }
    }
}

/// Rounds of `played` at its top bet, which starts every feature, held to the weights of `written`.
fn rounds(played: &Source, written: &Source, rounds: usize, flaw: fn(u64, u64) -> u64) -> Draws {
    let game = Game::parse(played).unwrap();
    let written = Written::read(written, &game);
    sample(rounds, flaw, |words, draws| written.record(&game, &game.draw(game.top_bet(), words), draws))
}

/// With weighted stops, as an operator's `rtp` gives them.
fn tuned(id: &str) -> Source {
    Source::new(format!("{id} at 80%"), math::tune(&stock(id).unwrap(), Some(80.0), None).unwrap())
}

fn sample_size() -> usize {
    std::env::var("SAMPLE_ROUNDS").map_or(ROUNDS, |rounds| rounds.parse().unwrap())
}

#[test]
fn raw_bytes_pass() {
    let draws = sample(sample_size(), SOUND, |words, draws| {
        let bytes = words.next_u64().to_le_bytes().into_iter().enumerate();
        bytes.for_each(|(place, byte)| draws.record("byte", place, byte.into(), &[1.0; 256]));
    });
    assert_eq!(draws.failures("raw bytes"), [""; 0]);
}

#[test]
fn every_draw_of_every_stock_game_passes_with_even_and_weighted_stops() {
    let [gold, sevens, clover] = ["midnight-gold", "777", "clover"].map(|id| stock(id).unwrap());
    for (source, groups) in
        [(gold, 7), (tuned("midnight-gold"), 7), (sevens, 1), (tuned("777"), 1), (clover, 2)]
    {
        let draws = rounds(&source, &source, sample_size(), SOUND);
        assert_eq!((draws.failures(&source.name), draws.groups().len()), (Vec::new(), groups));
    }
}

#[test]
fn the_tests_catch_a_biased_generator_in_every_kind_of_draw() {
    // Half of the words that should be in the upper half are in the lower.
    let biased = |word: u64, _| if word.is_multiple_of(2) { word & u64::MAX >> 1 } else { word };
    for (id, count) in [("midnight-gold", ROUNDS), ("777", 2000), ("clover", 2000)] {
        let draws = rounds(&stock(id).unwrap(), &stock(id).unwrap(), count, biased);
        let failures = draws.failures(&format!("control: {id}, biased"));
        for group in draws.groups() {
            assert!(
                failures.iter().any(|name| name.starts_with(group) && name.ends_with("chi-square")),
                "{group}"
            );
        }
    }
}

#[test]
fn the_tests_catch_memory_linked_cells_and_slightly_wrong_weights() {
    let repeating = |word: u64, last| if word.is_multiple_of(20) { last } else { word };
    let (sevens, clover) = (stock("777").unwrap(), stock("clover").unwrap());
    let with_memory = ["reel 0: serial", "reel 0: runs", "reel 0: correlation with the last"];
    for (title, draws, expected) in [
        ("777, repeating", rounds(&sevens, &sevens, 30_000, repeating), &with_memory[..]),
        ("clover, repeating", rounds(&clover, &clover, 30_000, repeating), &["face 1: correlation with 0"]),
        ("777 at 80% for 90%", rounds(&tuned("777"), &sevens, ROUNDS, SOUND), &["reel 0: chi-square"]),
    ] {
        let failures = draws.failures(&format!("control: {title}"));
        assert!(expected.iter().all(|name| failures.contains(&name.to_string())), "{title}: {failures:?}");
    }
}
