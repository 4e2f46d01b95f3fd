//! Each serial acceptor under cuts, faults and noise all at once, judged by where its paper went.
//! `FUZZ_ROUNDS` makes the run longer, and `FUZZ_FROM` names its first seed.

#[path = "../common/dice.rs"]
mod dice;
mod host;
mod site;

use std::collections::BTreeMap;

use reelhouse_hal::acceptor::{Protocol, Settings};
use reelhouse_hal::simulator::acceptor::Model;
use strum::IntoEnumIterator;

use crate::site::Site;

/// `hard` are seeds that have found a fault.
fn weather(settings: &Settings, hard: &[u64]) {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse::<u64>().unwrap());
    let (from, rounds) = (number("FUZZ_FROM", 0), number("FUZZ_ROUNDS", 40));
    let mut failures = BTreeMap::<_, Vec<_>>::new();
    for model in Model::iter() {
        let (mut cuts, mut disputes) = (0, 0);
        for seed in (from..from + rounds).chain(hard.iter().copied().filter(|_| rounds > 1)) {
            let mut site = Site::new(settings, model, seed);
            if let Err(cause) = site.weather() {
                if rounds == 1 {
                    println!("{model}: {cause}\n{}", site.summary());
                }
                failures.entry(format!("{model}: {cause}")).or_default().push(seed);
            }
            if let Err(cause) = Site::new(settings, model, seed).start_in_noise() {
                failures.entry(format!("{model}, starting in noise: {cause}")).or_default().push(seed);
            }
            (cuts, disputes) = (cuts + site.cuts, disputes + site.disputes());
        }
        println!("{model} {}: {cuts} cuts, {disputes} disputes", settings.protocol);
    }
    assert!(failures.is_empty(), "FUZZ_ROUNDS=1 FUZZ_FROM=SEED tells a seed's story: {failures:?}");
}

#[test]
fn id003() {
    weather(&Settings::new(Protocol::Id003, ""), &[]);
}

#[test]
fn ebds() {
    weather(&Settings::new(Protocol::Ebds, ""), &[148, 366, 4248]);
}

#[test]
fn apex() {
    weather(&Settings::new(Protocol::Apex, ""), &[228, 247, 2070]);
}

#[test]
fn plain_ssp() {
    weather(&Settings::new(Protocol::Ssp, ""), &[124]);
}

#[test]
fn essp() {
    weather(&Settings::new(Protocol::Essp, ""), &[127, 219]);
}

#[test]
fn cctalk_bills() {
    weather(&Settings::new(Protocol::Cctalk, ""), &[]);
}

#[test]
fn cctalk_coins() {
    weather(
        &Settings { coins: true, ..Settings::new(Protocol::Cctalk, "") },
        &[650, 921, 1900, 4092, 4572, 13305, 15390],
    );
}
