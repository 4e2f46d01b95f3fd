//! What a frame costs, on every screen.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use reelhouse::fortune::Choice;
use reelhouse::game::{Game, STOCK_IDS, stock};
use reelhouse::hall::FLOOR;
use reelhouse::machine::{Control, HallControl, Place};
use reelhouse::rng::Generator;

use crate::inputs::{Age, cabinet, large_config};
use crate::menus;
use crate::report::{MIB, at_most, budget_row, figure, heading, ms, row, table};
use crate::watch::{Frame, Watch};

const CPU_MS: f64 = 0.5;
const SOON_ATTRACT: &str = "play.attract_after = 5";
const BENCH_TAB: &str = "touch 10 780";

/// Goes round twice, since only then can no letter or picture be new.
fn tour(config: &str, visit: impl Fn(&mut Watch)) -> Vec<Frame> {
    let mut watch = Watch::new(cabinet(config, Age::TenYears, 1));
    visit(&mut watch);
    watch.frames.iter_mut().for_each(|frame| frame.steady = false);
    let seen: BTreeSet<String> = watch.frames.iter().map(|frame| frame.screen.clone()).collect();
    visit(&mut watch);
    // The second round's spins may win a feature that the first round's did not.
    watch.frames.iter_mut().for_each(|frame| frame.steady &= seen.contains(&frame.screen));
    watch.frames
}

fn game(watch: &mut Watch) {
    watch.script("wait 20000; bill 20000; play 30; wait 3000; press help");
    for _ in 0..12 {
        watch.script("wait 1700; press right");
    }
    watch.script("press help; press cash-out; settle");
}

fn features(watch: &mut Watch) {
    watch.script("bill 2000");
    for feature in ["free-games", "locked-wilds", "vault", "wheel", "jackpot"] {
        watch.script(&format!("force {feature}; press spin; wait 8000; settle"));
    }
}

fn hall(watch: &mut Watch) {
    let open = |place| Control::Hall(HallControl::Open(place));
    watch.script("wait 10000; bill 2000; press back");
    for x in [400, 1500, 900] {
        watch.control(Control::Point(x, 700)).script("wait 4000");
    }
    for visitor in 0..FLOOR.visitors.len() {
        watch.control(open(Place::Visitor(visitor))).script("wait 2000");
        watch.control(Control::Hall(HallControl::Accept)).script("wait 2000");
        watch.control(Control::Hall(HallControl::Close));
    }
    watch.control(open(Place::FortuneTable)).script("wait 3000; press select; wait 3000");
    watch.script("type Will it rain? Что меня ждёт?; wait 2000; press select; settle");
    watch.control(Control::Fortune(Choice::Selection)).control(Control::Fortune(Choice::CrystalBall));
    watch.script("settle; press back; game midnight-gold");
}

fn interruptions(watch: &mut Watch) {
    watch.script("bill 2000; press back; wait 3000; press right; wait 3000; game 777");
    watch.script("wait 61000; press spin; wait 5000; press back; settle");
    watch.script("switch main-door on; fault paper-out on; wait 9000; fault paper-out off");
    watch
        .script("switch main-door off; press cash-out; wait 6000; switch reset-key on; switch reset-key off");
}

fn workbench(watch: &mut Watch) {
    watch.label = Some("Test bench".into());
    watch.script(BENCH_TAB).script("bill 2000; play 3; press cash-out; settle; wait 2000");
    watch.label = Some("Test bench and overlay".into());
    watch.session.front().overlay = true;
    watch.script("bill 2000; play 3");
    watch.session.front().overlay = false;
}

/// A big win and a mega win, where the game has them in its first million seeds.
fn celebrations(id: &str) -> Vec<Frame> {
    let rules = Game::parse(&stock(id).unwrap()).unwrap();
    let seeds = [15..50, 50..u64::MAX].into_iter().filter_map(|stakes| {
        (1..1_000_000).find(|&seed| {
            let round = rules.draw(rules.bets()[0], &mut Generator::repeatable(seed));
            round.features.is_empty() && stakes.contains(&(round.spin.credits() / round.bet))
        })
    });
    let play = |seed| {
        let mut watch = Watch::new(cabinet(&format!("games = ['{id}']"), Age::Fresh, seed));
        watch.script("bill 2000; play 1").frames.retain(|frame| frame.celebrating);
        watch.frames.into_iter().map(|frame| Frame { steady: false, ..frame })
    };
    seeds.flat_map(play).collect()
}

fn player_screens() -> Vec<Frame> {
    let plain =
        "[play]\nchooser = 'plain'\n[protection]\nreality_check_minutes = 1\n[limits]\nhandpay_ticket = 500";
    let mut frames = tour("", hall);
    for id in STOCK_IDS {
        frames.extend(tour(&format!("games = ['{id}']\n{SOON_ATTRACT}"), game));
        frames.extend(celebrations(id));
    }
    frames.extend(tour(&format!("{}\n{SOON_ATTRACT}", large_config()), |watch| {
        game(watch.script("bill 2000; force free-games; play 1; press cash-out; settle"));
    }));
    frames.extend(tour("", features));
    frames.extend(tour(plain, interruptions));
    frames.extend(tour("", workbench));
    frames
}

/// A core that sleeps between frames wakes with cold caches, which the other figures do not show.
fn in_real_time() -> Vec<Frame> {
    let mut watch = Watch::in_real_time(cabinet("", Age::TenYears, 1));
    let mut frames = Vec::new();
    for (name, way_in, steps) in [
        ("Hall", "wait 0", "wait 10000"),
        ("Midnight Gold", "bill 2000; game midnight-gold", "play 4"),
        ("Event log", "switch service-key on; choose accounting; choose event log", "wait 10000"),
    ] {
        watch.label = Some(name.into());
        watch.script(way_in).script("wait 1000").frames.clear();
        frames.append(&mut watch.script(steps).frames);
    }
    frames
}

fn by_screen(frames: &[Frame]) -> BTreeMap<&str, Vec<&Frame>> {
    let mut screens = BTreeMap::<_, Vec<_>>::new();
    frames.iter().for_each(|frame| screens.entry(frame.screen.as_str()).or_default().push(frame));
    screens
}

fn percentile(frames: &[&Frame], percent: usize, time: fn(&Frame) -> Duration) -> f64 {
    let mut times: Vec<_> = frames.iter().map(|frame| time(frame)).collect();
    times.sort();
    ms(times[times.len() * percent / 100])
}

fn p99(frames: &[&Frame]) -> String {
    at_most(percentile(frames, 99, |frame| frame.cpu), CPU_MS)
}

fn most<'a>(frames: impl IntoIterator<Item = &'a Frame>, value: impl Fn(&Frame) -> f64) -> Option<f64> {
    frames.into_iter().map(value).reduce(f64::max)
}

const COUNTS: [&str; 5] = [
    "Screens painted (2.5)",
    "Celebrating (4)",
    "Switches (16)",
    "Steady frames that upload (0)",
    "Slowest frame, ms",
];

fn counts(frames: &[&Frame]) -> Vec<String> {
    let all = || frames.iter().copied();
    let painted = |celebrating, budget| {
        let frames = all().filter(|frame| frame.celebrating == celebrating);
        most(frames, |frame| frame.counters.screens_painted.into()).map(|it| at_most(it, budget))
    };
    let uploading = all().filter(|frame| frame.steady && frame.counters.uploads > 0).count();
    let counts = [
        painted(false, 2.5),
        painted(true, 4.0),
        most(all(), |frame| frame.counters.texture_switches as f64).map(|it| at_most(it, 16.0)),
        all().any(|frame| frame.steady).then(|| at_most(uploading as f64, 0.0)),
        most(all(), |frame| ms(frame.cpu)).map(figure),
    ];
    counts.map(Option::unwrap_or_default).into()
}

fn longest_side() -> f64 {
    let mut watch = Watch::new(cabinet("", Age::Fresh, 1));
    let sides = STOCK_IDS.map(|id| {
        let theme = watch.script(&format!("game {id}")).session.front().frontend.theme();
        let pages = theme.pages().chain(&theme.hall().pages).chain(&theme.fortune().pages);
        pages.map(|page| page.size().0.max(page.size().1)).max()
    });
    sides.into_iter().flatten().max().unwrap().into()
}

pub fn run() {
    heading("Frames");
    // Rasterises all the stock art, which is measured under start-up.
    tour("", |watch| _ = watch.script("game 777; game clover"));
    let frames = player_screens();
    table(&[&["Screen", "CPU p99, ms (0.5)"][..], &COUNTS].concat(), || {
        for (name, frames) in by_screen(&frames) {
            row(&[vec![name.into(), p99(&frames)], counts(&frames)].concat());
        }
    });
    table(&["Textures", "Budget", "Measured"], || {
        let bytes = most(&frames, |frame| frame.counters.texture_bytes as f64);
        budget_row("Most held at once, MiB", 128.0, &[bytes.unwrap() / MIB]);
        budget_row("Longest side, pixels", 2048.0, &[longest_side()]);
    });
}

pub fn real_time() {
    heading("Frames in real time");
    let frames = in_real_time();
    table(&["Screen", "Our CPU, ms, median", "p99 (0.5)", "With present and sleep, median", "p99"], || {
        for (name, frames) in by_screen(&frames) {
            let own = [50, 99].map(|percent| percentile(&frames, percent, |frame| frame.own));
            let whole = [50, 99].map(|percent| figure(percentile(&frames, percent, |frame| frame.cpu)));
            row(&[&[name.into(), figure(own[0]), at_most(own[1], CPU_MS)][..], &whole].concat());
        }
    });
}

pub fn menus() {
    heading("Frames in the menus");
    let [fresh, old] = [Age::Fresh, Age::Fullest].map(menus::crawl);
    let (pages, fresh_pages) = (by_screen(&old), by_screen(&fresh));
    println!("<details><summary>The {} pages and dialogs of the menus</summary>\n", pages.len());
    table(&[&["Page", "CPU p99, ms, fresh (0.5)", "Fullest (0.5)"][..], &COUNTS].concat(), || {
        for (name, frames) in pages {
            let fresh = fresh_pages.get(name).map(|frames| p99(frames)).unwrap_or_default();
            row(&[vec![name.into(), fresh, p99(&frames)], counts(&frames)].concat());
        }
    });
    println!("</details>\n");
}
