//! How soon the screen answers a press.

use std::time::{Duration, Instant};

use reelhouse::game::{STOCK_IDS, Symbol};
use reelhouse::machine::Control;
use reelhouse::runtime::script::Rig;
use reelhouse::screens;
use reelhouse::screens::scene::{Rect, Scene};
use reelhouse_hal::panel::Button;

use crate::inputs::{Age, cabinet};
use crate::report::{at_most, figure, heading, ms, row, table};
use crate::watch::Watch;

const STALL: Duration = Duration::from_millis(500);

/// Where the symbols are drawn.
fn symbols(watch: &mut Watch) -> Vec<Rect> {
    let theme = watch.session.front().frontend.theme().clone();
    let mut scene = Scene::new(&theme);
    screens::draw(&mut scene, watch.machine(), &theme);
    let art = (0..=u8::MAX).map_while(|symbol| theme.symbol(Symbol(symbol)));
    art.flat_map(|art| scene.places(art.still).chain(scene.places(art.blurred))).collect()
}

fn press_in_a_stall(id: &str) {
    let mut it = cabinet("", Age::Fresh, 1);
    let disk = it.script("bill 2000").disks[1].clone();
    let mut watch = Watch::in_real_time(it);
    watch.script("press back; wait 100");
    let start = Instant::now();
    watch.script(&format!("game {id}"));
    let opening = start.elapsed();
    let still = symbols(watch.script("wait 300"));
    assert!(still == symbols(watch.script("wait 0")), "the symbols move before any press");

    disk.set_stalled(true);
    let (pressed, mut moved) = (Instant::now(), Vec::new());
    watch.control(Control::Button(Button::Spin));
    while pressed.elapsed() < STALL {
        moved.push(symbols(&mut watch) != still);
        watch.pass_time(Duration::ZERO).unwrap();
    }
    assert!(watch.cabinet().writing(), "the commit was not held up");
    disk.set_stalled(false);
    let first = moved.iter().position(|&moved| moved).map_or(f64::INFINITY, |frame| frame as f64 + 1.0);
    row(&[id.into(), at_most(first, 1.0), moved.len().to_string(), figure(ms(opening))]);
}

pub fn run() {
    heading("Answering a press");
    let columns = [
        "Game",
        "Frames from spin to movement, in a stalled sync (1)",
        "Frames shown in the 500 ms stall",
        "Opening it from the hall, ms",
    ];
    table(&columns, || STOCK_IDS.into_iter().for_each(press_in_a_stall));
}
