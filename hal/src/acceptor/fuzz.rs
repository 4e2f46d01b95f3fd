//! Feeds both ends of each protocol frames that are mutated and then given good checksums, so
//! that they reach the parsers. `FUZZ_ROUNDS` makes the run longer.

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};
use strum::IntoEnumIterator;

use super::*;
use crate::serial::{Cut, Link};
use crate::simulator::acceptor::{Item, Model, SimulatedAcceptor, Trouble};

const STEPS: u32 = 20_000;

fn below(rng: &mut ChaCha8Rng, limit: usize) -> usize {
    rng.next_u32() as usize % limit
}

fn mutate(rng: &mut ChaCha8Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=below(rng, 3) {
        let (at, byte) = (below(rng, bytes.len() + 1), rng.next_u32() as u8);
        match below(rng, 6) {
            0 => bytes.truncate(at),
            1 => bytes.extend((0..below(rng, 30)).map(|_| rng.next_u32() as u8)),
            _ if at == bytes.len() => bytes.push(byte),
            2 => bytes[at] = byte,
            3 => bytes[at] = [0, 1, 0x7F, 0xFF][usize::from(byte % 4)],
            4 => bytes[at] = bytes[at].wrapping_add(byte % 9).wrapping_sub(4),
            _ => bytes[at] ^= 1 << (byte % 8),
        }
    }
    bytes
}

/// The frame with other contents and a good checksum, or `None` if the burst is not one frame.
fn forge(rng: &mut ChaCha8Rng, settings: &Settings, burst: &[u8]) -> Option<Vec<u8>> {
    let whole = |cut| (cut == Cut::Frame(burst.len())).then_some(());
    match settings.protocol {
        Protocol::Id003 => {
            whole(id003::frame::cut(burst))?;
            let body = mutate(rng, &burst[2..burst.len() - 2]);
            body.split_first().map(|(code, data)| id003::frame::build(*code, data))
        }
        Protocol::Ebds | Protocol::Apex => {
            whole(ebds::frame::cut(burst))?;
            let (kind, toggle, data) = ebds::frame::open(burst);
            let data: Vec<u8> = mutate(rng, data).iter().map(|byte| byte & 0x7F).collect();
            Some(ebds::frame::build(kind, toggle, &data))
        }
        Protocol::Ssp | Protocol::Essp => {
            whole(ssp::frame::cut(burst))?;
            let (head, data) = ssp::frame::open(burst);
            Some(ssp::frame::build(head, &mutate(rng, &data)))
        }
        Protocol::Cctalk => {
            whole(cctalk::frame::cut(settings.checksum, settings.bus_address(), burst))?;
            let (to, header, data) = cctalk::frame::open(burst);
            Some(cctalk::frame::build(settings.checksum, to, burst[2], header, &mutate(rng, data)))
        }
    }
}

/// Runs one hostile conversation, and returns how many reports it drew.
fn converse(settings: &Settings, model: Model, seed: u64) -> u32 {
    let mut link = Link::new(driver(settings), SimulatedAcceptor::new(settings, model));
    let (mut rng, wire_settings) = (ChaCha8Rng::seed_from_u64(seed), settings.clone());
    let (mut wire_rng, rarity) = (ChaCha8Rng::seed_from_u64(!seed), 4 << below(&mut rng, 5));
    let mut stuck = [None, None];
    link.tamper(move |direction, burst| {
        let rng = &mut wire_rng;
        let bytes = match below(rng, rarity) {
            0 => mutate(rng, &burst),
            1 | 2 => forge(rng, &wire_settings, &burst).unwrap_or(burst.clone()),
            // A lie that is told twice passes for the truth in ccTalk.
            _ => stuck[direction as usize].take().unwrap_or(burst.clone()),
        };
        stuck[direction as usize] = (bytes != burst && below(rng, 2) == 0).then(|| bytes.clone());
        vec![bytes]
    });
    let (mut answer, mut bookmark, mut reports) = (None, Bookmark::default(), 0);
    for step in 0..STEPS {
        if step % 5000 == 0 {
            link.restart_host(Duration::from_secs(1), driver(settings));
            let document = Document::Note { value: 500, currency: None };
            let held =
                (below(&mut rng, 3) == 0).then(|| Held { document, credited: below(&mut rng, 2) == 0 });
            link.send(AcceptorCommand::Resume { held, bookmark: Bookmark(mutate(&mut rng, &bookmark.0)) });
            link.send(AcceptorCommand::Enable(true));
            answer = None;
        }
        meddle(&mut rng, &mut link.device);
        link.step();
        while let Some(event) = link.next_event() {
            let AcceptorEvent::Report(report) = event else { continue };
            assert!(answer.is_none(), "{} seed {seed}: two reports at once", settings.protocol);
            assert!(report.bookmark.0.len() < 150);
            (bookmark, reports) = (report.bookmark, reports + 1);
            answer = Some(match report.step {
                Step::Escrow(_) if below(&mut rng, 4) == 0 => AcceptorCommand::Return,
                Step::Escrow(_) => AcceptorCommand::Stack,
                _ => AcceptorCommand::Acknowledge,
            });
        }
        if let Some(answer) = answer.take_if(|_| below(&mut rng, 10) == 0) {
            link.send(answer);
        }
    }
    assert!(link.trace().lines.len() <= 101);
    reports
}

fn meddle(rng: &mut ChaCha8Rng, device: &mut SimulatedAcceptor) {
    let items =
        || [Item::Note(500), Item::Note(3), Item::Coin(25), Item::Ticket("005671408547977327".into())];
    match below(rng, 6000) {
        0 => device.power_cycle(),
        1 => Trouble::iter().for_each(|trouble| device.set_trouble(trouble, below(rng, 8) == 0)),
        2..10 => Trouble::iter().for_each(|trouble| device.set_trouble(trouble, false)),
        // A device refuses the kinds that it has no slot for.
        10..60 => _ = device.insert(items()[below(rng, 4)].clone()),
        _ => {}
    }
}

#[test]
fn forged_frames_cause_no_panic_and_never_break_the_conversation() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(10, |rounds| rounds.parse().unwrap());
    let coins = Settings { coins: true, ..Settings::new(Protocol::Cctalk, "") };
    let crc = Settings { checksum: Checksum::Crc, ..Settings::new(Protocol::Cctalk, "") };
    for settings in Protocol::iter().map(|protocol| Settings::new(protocol, "")).chain([coins, crc]) {
        let runs = (0..rounds).flat_map(|seed| Model::iter().map(move |model| (model, seed)));
        let reports: u64 = runs.map(|(model, seed)| u64::from(converse(&settings, model, seed))).sum();
        assert!(reports > 10 * rounds, "{} hardly got going: {reports} reports", settings.protocol);
    }
}
