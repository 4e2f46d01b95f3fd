//! Setting a game's return and hit frequency by changing only its weights.

use super::hits::Hits;
use super::returns::returns;
use super::rewrite::rewrite;
use super::search::{HIT, Point, RTP, Search, scaled, unscaled};
use super::walk::Goal;
use crate::game::{Game, limits};
use crate::input_file::{FileError, Source};

/// How near a tuned game is to its targets, as fractions: 0.01 points of return, 0.1 of hit frequency.
const TOLERANCE: [f64; 2] = [1e-4, 1e-3];
/// The least targets, as percentages. Anything lower was meant as a fraction, as the JSON results are.
const LEAST: [f64; 2] = [2.0, 1.0];

/// Figures are percentages.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TuneError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("the {what} must be a percentage {range}, not {given}; write 94 for 94%")]
    BadTarget { what: &'static str, range: String, given: f64 },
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
        (Some(given), _) if !(LEAST[RTP]..f64::INFINITY).contains(&given) => {
            return Err(TuneError::BadTarget {
                what: "return",
                range: format!("from {}", LEAST[RTP]),
                given,
            });
        }
        (_, Some(given)) if !(LEAST[HIT]..=100.0).contains(&given) => {
            let range = format!("from {} to 100", LEAST[HIT]);
            return Err(TuneError::BadTarget { what: "hit frequency", range, given });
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
    'starts: for mut point in searches[RTP].starts() {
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
    let lowest = ((lowest * 1e4 - 1e-6).ceil() / 100.0).max(LEAST[figure].min(highest * 100.0));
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
