//! Clocks, and the tables that figures are printed in.

use std::fmt::Display;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use reelhouse::runtime::front::cpu_time;

pub const MIB: f64 = (1 << 20) as f64;

static MISSES: AtomicUsize = AtomicUsize::new(0);

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// Seconds of CPU time for one call, at the best of several.
pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (begun, mut best) = (cpu_time(), f64::INFINITY);
    while cpu_time() - begun < Duration::from_millis(250) {
        let (start, calls) = (cpu_time(), if best < 1e-3 { 100 } else { 1 });
        (0..calls).for_each(|_| drop(std::hint::black_box(work())));
        best = best.min((cpu_time() - start).as_secs_f64() / f64::from(calls));
    }
    best
}

pub fn heading(title: &str) {
    println!("### {title}\n");
}

/// Prints a table's head, then whatever rows `body` prints.
pub fn table(columns: &[&str], body: impl FnOnce()) {
    row(columns);
    println!("|{}", "---|".repeat(columns.len()));
    body();
    println!();
}

pub fn row(cells: &[impl Display]) {
    println!("|{}", cells.iter().map(|cell| format!(" {cell} |")).collect::<String>());
}

/// To about three digits.
pub fn figure(value: f64) -> String {
    let places = if value.fract() == 0.0 { 0.0 } else { (2.0 - value.log10().floor()).clamp(0.0, 2.0) };
    format!("{value:.*}", places as usize)
}

pub fn marked(value: f64, met: bool) -> String {
    MISSES.fetch_add(usize::from(!met), Ordering::Relaxed);
    if met { figure(value) } else { format!("**{} MISSED**", figure(value)) }
}

pub fn at_most(value: f64, budget: f64) -> String {
    marked(value, value <= budget)
}

/// A row of what is measured, its budget, and a figure for each further column.
pub fn budget_row(what: &str, budget: f64, values: &[f64]) {
    let figures = values.iter().map(|&value| at_most(value, budget));
    row(&[what.into(), budget.to_string()].into_iter().chain(figures).collect::<Vec<_>>());
}

pub fn verdict() -> ExitCode {
    let misses = MISSES.load(Ordering::Relaxed);
    println!("Figures that miss their budget: {misses}.");
    ExitCode::from(u8::from(misses > 0))
}
