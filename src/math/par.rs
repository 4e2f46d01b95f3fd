//! The PAR sheet: a game's probability and accounting report, as one printable page of HTML.

use askama::Template;
use sha2::{Digest, Sha256};

use super::plot::{self, Bankrolls, Bars, HEIGHT, SESSIONS, WIDTH};
use super::reel_odds::ReelOdds;
use super::report::{grouped, one_in, percent};
use super::{Analysis, analyze};
use crate::game::features::Play;
use crate::game::reels::Reels;
use crate::game::weights::Weights;
use crate::game::{Cell, FeatureKind, Game, Help, Prize, Symbol};
use crate::input_file::{FileError, Source};
use crate::plural::counted;

/// A table of text. The template escapes every cell.
struct Listing {
    title: String,
    note: String,
    head: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// A line or a pattern, drawn small.
struct Shape {
    label: String,
    cells: Vec<Cell>,
}

#[derive(Template)]
#[template(path = "par.html")]
struct Sheet<'a> {
    game: &'a Game,
    analysis: &'a Analysis,
    help: Help,
    digest: String,
    bars: Bars,
    bankrolls: Bankrolls,
    returns: Vec<Listing>,
    volatility: Vec<Listing>,
    pays: Vec<Listing>,
    shapes: Vec<Shape>,
    draws: Vec<Listing>,
}

pub fn par_sheet(source: &Source) -> Result<String, FileError> {
    let game = &Game::parse(source)?;
    let (analysis, help) = (&analyze(game), game.help(game.bets()[0]));
    let lines = game.lines().iter().enumerate().map(|(at, line)| Shape {
        label: format!("Line {}", at + 1),
        cells: (0..).zip(line).map(|(reel, &row)| Cell(reel, row)).collect(),
    });
    let patterns = help.patterns.iter().map(|(pattern, places)| Shape {
        label: format!("{} ×{}", pattern.name, pattern.factor)
            + &if *places > 1 { format!(", {places} places") } else { String::new() },
        cells: pattern.cells.clone(),
    });
    let sheet = Sheet {
        game,
        analysis,
        digest: format!("{:x}", Sha256::digest(&source.text)),
        bars: plot::bars(&analysis.figures.distribution),
        bankrolls: plot::bankrolls(game),
        returns: returns(game, analysis),
        volatility: volatility(analysis),
        pays: pays(game, analysis),
        shapes: lines.chain(patterns).collect(),
        draws: draws(game),
        help,
    };
    Ok(sheet.to_string())
}

fn listing(
    title: &str,
    note: &str,
    head: impl IntoIterator<Item = impl ToString>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Listing {
    let head = head.into_iter().map(|name| name.to_string()).collect();
    Listing { title: title.into(), note: note.into(), head, rows: rows.collect() }
}

fn returns(game: &Game, analysis: &Analysis) -> Vec<Listing> {
    let bets = analysis.bets.iter().map(|at| vec![grouped(at.bet), percent(at.rtp), percent(1.0 - at.rtp)]);
    let symbols = analysis.symbols.iter().map(|share| vec![share.name.clone(), percent(share.rtp)]);
    let spins = vec![
        "Paid spins".into(),
        String::new(),
        percent(analysis.symbols.iter().map(|share| share.rtp).sum()),
    ];
    let features = analysis.features.iter().map(|share| {
        let name = share.name.clone() + if share.top_bet_only { " (top bet only)" } else { "" };
        vec![name, one_in(share.chance), percent(share.rtp)]
    });
    let levels = game.progressives().iter().map(|level| {
        vec![
            level.name.clone(),
            grouped(level.seed),
            format!("{}%", level.rate_percent()),
            grouped(level.ceiling),
        ]
    });
    vec![
        listing("By bet", "", ["Credits", "Return", "Hold"], bets),
        listing("By feature", "", ["Source", "Odds", "Return"], [spins].into_iter().chain(features)),
        listing(
            "Progressives",
            "In credits, as the top bet wins them.",
            ["Level", "Seed", "Rate", "Ceiling"],
            levels,
        ),
        listing("Paid spins, by symbol", "", ["Symbol", "Return"], symbols),
    ]
}

fn pays(game: &Game, analysis: &Analysis) -> Vec<Listing> {
    let awards = (analysis.awards.iter()).map(|award| {
        vec![award.name.clone(), grouped(award.credits), one_in(award.per_spin), percent(award.rtp)]
    });
    let list = |items: Vec<String>| items.join(", ");
    let mut prizes = Vec::new();
    for trigger in &game.features.triggers {
        let items = match &trigger.play {
            Play::Vault(boxes) => boxes.iter().map(|prize| format!("{prize}×")).collect(),
            Play::Free(rule) => {
                let offers = rule.offer_chances().into_iter().flatten();
                offers
                    .map(|(games, chance)| format!("{} ({:.1}%)", counted(games, "game"), 100.0 * chance))
                    .collect()
            }
            Play::Jackpot(_) => Vec::new(),
        };
        prizes.push(vec![trigger.kind().to_string(), list(items)]);
    }
    let segment = |&prize: &Prize| match prize {
        Prize::Credits(multiple) => format!("{multiple}×"),
        Prize::Jackpot(level) => game.progressives()[usize::from(level)].name.clone(),
    };
    let wheel = game.features.wheel.iter().map(|wheel| list(wheel.segments.iter().map(segment).collect()));
    prizes.extend(wheel.map(|segments| vec![FeatureKind::Wheel.to_string(), segments]));
    vec![
        listing(
            "Feature prizes",
            "",
            ["Feature", "Prizes"],
            prizes.into_iter().filter(|row| !row[1].is_empty()),
        ),
        listing("Wins in paid spins", "", ["Win", "Credits", "Per spin", "Return"], awards),
    ]
}

fn volatility(analysis: &Analysis) -> Vec<Listing> {
    // Standard deviations to either side that hold 90% of a normal distribution.
    let (figures, index) = (&analysis.figures, 1.644_854 * analysis.figures.std_dev);
    let range = |rounds: u64| {
        let end = |side: f64| {
            format!("{:.2}%", 100.0 * (figures.rtp + side * index / (rounds as f64).sqrt()).max(0.0))
        };
        vec![grouped(rounds), end(-1.0), end(1.0)]
    };
    let note = format!(
        "The volatility index is {index:.2}, at 90% confidence. The ranges assume a normal distribution, \
         which is rough until the large prizes have come several times."
    );
    let bands = figures.distribution.iter().map(|band| band.row().into());
    vec![
        listing("A round's win, in bets", "A range includes its top.", ["Win", "Chance", "Odds", ""], bands),
        listing(
            "Return to expect",
            &note,
            ["Rounds", "From", "To"],
            (3..9).map(|power| range(10_u64.pow(power))),
        ),
    ]
}

fn weighted(title: &str, names: impl Iterator<Item = String>, weights: &Weights) -> Listing {
    let names = names.chain(["standard draw".to_owned()]);
    let row = |(name, (&weight, &chance))| vec![name, grouped(weight), percent(chance)];
    listing(
        title,
        "",
        ["", "Weight", "Chance"],
        names.zip(weights.weights.iter().zip(&weights.chances)).map(row),
    )
}

fn draws(game: &Game) -> Vec<Listing> {
    let shown =
        |symbols: &[Symbol]| symbols.iter().map(|&s| game.symbol_name(s)).collect::<Vec<_>>().join(" ");
    let mut listings = Vec::new();
    if let Some(stage) = &game.presets {
        let names = stage.entries.iter().map(|entry| {
            let board: Vec<String> = entry.example.grid.board().iter().map(|reel| shown(reel)).collect();
            let kind = if entry.is_board() { "" } else { "a random board, such as " };
            format!("{}: {kind}{}", entry.name, board.join(" | "))
        });
        listings.push(weighted("Stage 1: whole outcomes", names, &stage.weights));
    }
    if let Some(stage) = &game.base.presets {
        let windows = stage.windows.iter().map(|window| shown(&window.map(Symbol)[..game.rows()]));
        let names = stage.names.iter().zip(windows).map(|(name, window)| format!("{name}: {window}"));
        listings.push(weighted("Stage 2: predefined reels", names, &stage.weights));
    }
    listings.extend(reel_set(game, &game.base, "Base game"));
    listings.extend(game.free.iter().flat_map(|free| reel_set(game, free, "Free games")));
    listings
}

fn reel_set(game: &Game, reels: &Reels, name: &str) -> Vec<Listing> {
    let head = |first: &str| {
        [first.to_owned()].into_iter().chain((1..=game.reels()).map(|reel| format!("Reel {reel}")))
    };
    let row = |first: String, cell: &dyn Fn(usize) -> String| {
        [first].into_iter().chain((0..game.reels()).map(cell)).collect()
    };
    if let Some(faces) = &reels.faces {
        let weights = game.symbols().iter().enumerate().map(|(symbol, name)| {
            row(name.clone(), &|reel| {
                format!(
                    "{} ({:.2}%)",
                    grouped(faces[reel].weights[symbol]),
                    100.0 * faces[reel].chances[symbol]
                )
            })
        });
        return vec![listing("Weighted faces", "Each cell is drawn alone.", head("Symbol"), weights)];
    }
    let (odds, middle) = (ReelOdds::new(game, reels), (game.rows() as u8 - 1) / 2);
    let counts = (0..).zip(game.symbols()).map(|(symbol, name)| {
        row(name.clone(), &|reel| {
            let stops = reels.strips[reel].iter().filter(|on_strip| on_strip.0 == symbol).count();
            format!("{stops} ({:.2}%)", 100.0 * odds.cell(reel, middle)[usize::from(symbol)])
        })
    });
    let even = reels.stops.iter().flat_map(|stops| &stops.weights).all(|&weight| weight == 1);
    let stops = (0..reels.strips.iter().map(Vec::len).max().unwrap_or(0)).map(|stop| {
        row(stop.to_string(), &|reel| match reels.strips[reel]
            .get(stop)
            .map(|&symbol| game.symbol_name(symbol))
        {
            Some(name) if even => name.to_owned(),
            Some(name) => format!("{name} ({})", grouped(reels.stops[reel].weights[stop])),
            None => String::new(),
        })
    });
    let counted =
        format!("The stops that hold each symbol, and its chance on row {} from the top.", middle + 1);
    let weights = if even { "All stops are equally likely." } else { "Weights are in brackets." };
    vec![
        listing(&format!("{name}: symbols"), &counted, head("Symbol"), counts),
        listing(
            &format!("{name}: strips"),
            &format!("A stop shows its own symbol on top. {weights}"),
            head("Stop"),
            stops,
        ),
    ]
}
