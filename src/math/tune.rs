//! Setting a game's return and hit frequency by changing only its weights.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use super::hits::Hits;
use super::returns::returns;
use super::search::{HIT, Point, RTP, Search, scaled, unscaled};
use super::walk::Goal;
use crate::game::{Game, limits, same_name};
use crate::input_file::{FileError, Source};

/// How near a tuned game is to its targets, as fractions: 0.01 points of return, 0.1 of hit frequency.
const TOLERANCE: [f64; 2] = [1e-4, 1e-3];

/// Figures are percentages.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TuneError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the {what} must be a percentage {range}, not {given}")]
    BadTarget { what: &'static str, range: &'static str, given: f64 },
    #[error(
        "a return of {target}% cannot be reached by weights alone; the range found is {lowest:.2}% to {highest:.2}%"
    )]
    ReturnOutOfReach { target: f64, lowest: f64, highest: f64 },
    #[error(
        "a hit frequency of {target}% cannot be reached at a return of {rtp:.2}%; \
         the range found there is {lowest:.2}% to {highest:.2}%"
    )]
    HitsOutOfReach { target: f64, rtp: f64, lowest: f64, highest: f64 },
    #[error("this game has too many different boards for an exact hit frequency; tune its return alone")]
    TooLarge,
    #[error("the targets are at the very edge of what whole weights can give; move them a little")]
    TooFine,
}

/// The text of the game with new weights, and all else as it was. The targets are percentages at
/// the lowest bet. Without `rtp` the return stays; without `hit` the hit frequency goes where it will.
pub fn tune(source: &Source, rtp: Option<f64>, hit: Option<f64>) -> Result<String, TuneError> {
    let game = Game::parse(source)?;
    match (rtp, hit) {
        (None, None) => return Ok(source.text.clone()),
        (Some(given), _) if !(given > 0.0 && given.is_finite()) => {
            return Err(TuneError::BadTarget { what: "return", range: "above 0", given });
        }
        (_, Some(given)) if !(given > 0.0 && given <= 100.0) => {
            return Err(TuneError::BadTarget {
                what: "hit frequency",
                range: "above 0 and at most 100",
                given,
            });
        }
        _ => {}
    }
    let rtp = rtp.unwrap_or_else(|| 100.0 * returns(&game)[0]);
    let target = [rtp / 100.0, hit.unwrap_or(50.0) / 100.0];
    // The return is reached first, with the hit frequency left free.
    let mut searches = vec![Search::new(&game, None)];
    if hit.is_some() {
        let hits = Hits::new(&game, game.bets()[0], Goal::Hit).ok_or(TuneError::TooLarge)?;
        searches.push(Search::new(&game, Some(hits)));
    }
    let point = reach(&searches, target).map_err(|(figure, [lowest, highest])| match hit {
        Some(target) if figure == HIT => TuneError::HitsOutOfReach { target, rtp, lowest, highest },
        _ => TuneError::ReturnOutOfReach { target: rtp, lowest, highest },
    })?;
    let search = &searches[searches.len() - 1];
    let weights = whole_weights(search, &game, &search.nearest(point), target);
    let text = rewrite(source, &game, &weights)?;
    // The proof is the file as it will be read, not the search.
    let tuned = Game::parse(&Source::new(format!("{} as tuned", source.name), &text))?;
    let reached =
        [returns(&tuned)[0], search.hits.as_ref().map_or(target[HIT], |hits| hits.as_written(&tuned))];
    if miss(reached, target) <= 1.0 { Ok(text) } else { Err(TuneError::TooFine) }
}

/// The larger miss, in tolerances.
fn miss(reached: [f64; 2], target: [f64; 2]) -> f64 {
    [RTP, HIT].map(|at| (reached[at] - target[at]).abs() / TOLERANCE[at]).into_iter().fold(0.0, f64::max)
}

/// Takes each figure in turn to its target. Failing that, gives the figure that stuck and the
/// range of percentages that it was able to reach.
fn reach(searches: &[Search], target: [f64; 2]) -> Result<Point, (usize, [f64; 2])> {
    let goal = scaled(target[RTP], target[HIT]);
    let mut stuck = Vec::new();
    // Reels that start alike would stay alike, which many targets rule out. A shaken start parts them.
    'starts: for shake in [0.0, 0.3, 1.5] {
        let mut point = searches[RTP].shaken(shake);
        for (figure, search) in searches.iter().enumerate() {
            let from = search.at(point.chances);
            point = search.towards(from.clone(), figure, goal[figure]);
            let reached = unscaled(point.figures)[figure];
            if !(0.0..=TOLERANCE[figure] / 2.0).contains(&(reached - target[figure]).abs()) {
                stuck.push((figure, from, reached));
                continue 'starts;
            }
        }
        return Ok(point);
    }
    let figure = stuck.iter().map(|attempt| attempt.0).max().unwrap_or(RTP);
    let ends = stuck.into_iter().filter(|attempt| attempt.0 == figure).flat_map(|(_, from, near)| {
        let far = searches[figure].towards(from, figure, if near < target[figure] { -8.0 } else { 8.0 });
        [near, unscaled(far.figures)[figure]]
    });
    let (lowest, highest) = ends
        .filter(|end| end.is_finite())
        .fold((f64::MAX, 0.0), |(low, high), end| (end.min(low), end.max(high)));
    // Rounded inwards, so that both ends can be asked for.
    let lowest = (lowest * 1e4 - 1e-6).ceil() / 100.0;
    Err((figure, [lowest, ((highest * 1e4 + 1e-6).floor() / 100.0).max(lowest)]))
}

/// The smallest weights that are well within the tolerance, or else the nearest that were found.
fn whole_weights(search: &Search, game: &Game, point: &Point, target: [f64; 2]) -> Vec<Vec<u64>> {
    let standard = game.base.standard_weights();
    let stage = game.presets.as_ref().map_or(1, |stage| stage.weights.total);
    let totals: Vec<u64> = standard.iter().map(|weights| weights.total).chain([stage]).collect();
    let mut best = (f64::INFINITY, Vec::new());
    // Past the last power of ten every table is at the limit, and a little under it rounds another way.
    let scales =
        (0..7).map(|power| (10_f64.powi(power), 0)).chain((0..200).map(|under| (f64::MAX, 997 * under)));
    for (scale, under) in scales {
        let round = |(chances, &total): (&Vec<f64>, &u64)| -> Vec<u64> {
            let most = (limits::WEIGHT - under) as f64 / chances.iter().copied().fold(0.0, f64::max);
            let total = most.min(total as f64 * scale);
            chances
                .iter()
                .map(|&chance| ((chance * total).round() as u64).max((chance > 0.0).into()))
                .collect()
        };
        let weights: Vec<Vec<u64>> = point.chances.iter().zip(&totals).map(round).collect();
        let chances =
            weights.iter().map(|table| table.iter().map(|&weight| weight as f64).collect()).collect();
        let missed = miss(unscaled(search.at(chances).figures), target);
        if missed < best.0 || best.1.is_empty() {
            best = (missed, weights);
        }
        if missed < 0.04 {
            break;
        }
    }
    best.1
}

/// Changes a number, and keeps the spaces and comments around it.
fn set(item: &mut Item, weight: u64) {
    let mut value = Value::from(weight as i64);
    *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = Item::Value(value);
}

fn rewrite(source: &Source, game: &Game, weights: &[Vec<u64>]) -> Result<String, FileError> {
    let mut file: DocumentMut = source.text.parse().map_err(|error| FileError::whole(&source.name, error))?;
    let (standard, stage) = (&weights[..weights.len() - 1], &weights[weights.len() - 1]);
    if game.base.faces.is_some() {
        rewrite_faces(&mut file["faces"], game, standard);
    } else if file.contains_key("weights") {
        for (reel, weights) in standard.iter().enumerate() {
            weights
                .iter()
                .enumerate()
                .for_each(|(stop, &weight)| set(&mut file["weights"][reel][stop], weight));
        }
    } else {
        file["weights"] = toml_edit::value(laid_out(standard));
    }
    if let (Some(_), [entries @ .., standard]) = (&game.presets, &stage[..]) {
        set(&mut file["stages"]["standard_outcome"], *standard);
        for (entry, &weight) in entries.iter().enumerate() {
            set(&mut file["stages"]["outcomes"][entry]["weight"], weight);
        }
    }
    Ok(file.to_string())
}

/// Tuned reels may differ, so each gets a table of its own.
fn rewrite_faces(faces: &mut Item, game: &Game, reels: &[Vec<u64>]) {
    let Some(faces) = faces.as_table_like_mut() else { return };
    if let Some(tables) = faces.get_mut("reel_weights") {
        for (reel, weights) in reels.iter().enumerate() {
            for (key, item) in tables[reel].as_table_like_mut().into_iter().flat_map(|table| table.iter_mut())
            {
                let symbol = game.symbols().iter().position(|name| same_name(name, &key));
                set(item, symbol.map_or(0, |symbol| weights[symbol]));
            }
        }
        return;
    }
    let table = |weights: &Vec<u64>| {
        let named = game.symbols().iter().zip(weights).filter(|(_, weight)| **weight > 0);
        named.map(|(name, &weight)| (name, weight as i64)).collect::<InlineTable>().into()
    };
    let shared = ["weights", "logarithmic"];
    let comment = shared.iter().find_map(|&key| Some(faces.key(key)?.leaf_decor().clone()));
    shared.iter().for_each(|key| drop(faces.remove(key)));
    faces.insert("reel_weights", toml_edit::value(broken(reels.iter().map(table).collect(), 1, "")));
    if let (Some(mut key), Some(comment)) = (faces.key_mut("reel_weights"), comment) {
        *key.leaf_decor_mut() = comment;
    }
}

/// A reel to a paragraph, ten stops to a line.
fn laid_out(reels: &[Vec<u64>]) -> Array {
    let reel = |stops: &Vec<u64>| {
        broken(stops.iter().map(|&weight| (weight as i64).into()).collect(), 10, "  ").into()
    };
    broken(reels.iter().map(reel).collect(), 1, "")
}

fn broken(values: Vec<Value>, per_line: usize, indent: &str) -> Array {
    let mut array = Array::new();
    for (at, value) in values.into_iter().enumerate() {
        let before = if at % per_line == 0 { format!("\n{indent}  ") } else { " ".into() };
        array.push_formatted(value.decorated(before, ""));
    }
    array.set_trailing_comma(true);
    array.set_trailing(format!("\n{indent}"));
    array
}
