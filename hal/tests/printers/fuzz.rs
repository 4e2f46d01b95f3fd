//! Noise into each parser. `PROPTEST_CASES` makes the run as long as is wanted.

use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reelhouse_hal::serial::{Direction, Simulator};
use reelhouse_hal::simulator::printer::{Model, PrinterFault, SimulatedPrinter};

use crate::rig::{PrinterDriver, Rig, escpos, tcl, ticket};

/// Random bytes, mixed with pieces of both protocols so that the parsers are led deep.
fn noise() -> impl Strategy<Value = Vec<Vec<u8>>> {
    let pieces: &[&[u8]] = &[
        b"\x12",
        b"\x16",
        b"\x37\x22",
        b"\x37\x2200",
        b"\x1D(H\x06\x0000",
        b"\x1D(",
        b"\x1DkF\x12",
        b"\x1Dk\x05",
        b"\x1DV",
        b"\x10\x04",
        b"\x1B!",
        b"\n",
        b"*S|0|PAY-6.22B|",
        b"@|",
        b"`|",
        b"P0|*",
        b"^P|0|1|",
        b"|^",
        b"||||||||",
        b"0056",
    ];
    let piece =
        prop_oneof![any::<[u8; 2]>().prop_map(Vec::from), prop::sample::select(pieces).prop_map(Vec::from)];
    prop::collection::vec(prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat()), 1..30)
}

/// The job is stuck in a printer with no paper, so any word that it has printed is false.
fn proves_nothing(mut rig: Rig<impl PrinterDriver>, mut noise: Vec<Vec<u8>>) {
    rig.wait(3).link.device.arm(PrinterFault::PaperOut);
    rig.print(ticket()).link.tamper(move |direction, bytes| match direction {
        Direction::ToHost => vec![noise.pop().unwrap_or(bytes)],
        Direction::ToDevice => vec![bytes],
    });
    assert!(rig.wait(40).results.iter().all(Result::is_err));
    assert!(rig.link.trace().lines.len() <= 101);
    rig.link.device.set_fault(PrinterFault::PaperOut, false);
    assert_eq!(rig.wait(20).healths.last(), Some(&None));
    assert_eq!(rig.results.len(), 1);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_escpos_driver_takes_no_noise_for_proof_and_recovers(noise in noise()) {
        proves_nothing(escpos(Model::Full), noise.clone());
        proves_nothing(escpos(Model::NoProcessId), noise);
    }

    #[test]
    fn the_tcl_driver_takes_no_noise_for_proof_and_recovers(noise in noise()) {
        proves_nothing(tcl(), noise);
    }

    #[test]
    fn the_simulators_still_answer_after_noise(noise in noise()) {
        for (mut printer, question) in
            [(SimulatedPrinter::escpos(Model::Full, 384), &b"\x10\x04\x01"[..]), (SimulatedPrinter::tcl(), b"?^Se|^")]
        {
            for (second, bytes) in (0..).zip(&noise) {
                printer.exchange(bytes, Duration::from_secs(second));
            }
            prop_assert!(!printer.exchange(question, Duration::from_secs(60)).is_empty());
        }
    }
}
