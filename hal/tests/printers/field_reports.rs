//! Trouble that users of other drivers have reported.

use reelhouse_hal::fault::FaultKind::{Failure, Jam, Offline, PaperOut};
use reelhouse_hal::printer::escpos::{EscPos, Questions, Settings};
use reelhouse_hal::serial::Direction;
use reelhouse_hal::simulator::printer::{Model, PrinterFault, SimulatedPrinter};

use crate::rig::{NUMBER, PrinterDriver, Rig, escpos, tcl, ticket};

/// <https://github.com/wwandreww/esc_pos_printer/issues/108>, and with the weaker proof
/// <https://github.com/Klemen1337/node-thermal-printer/issues/211>
#[test]
fn a_job_that_runs_out_of_paper_waits_and_gives_one_ticket() {
    fn check(mut rig: Rig<impl PrinterDriver>) {
        rig.wait(5).link.device.arm(PrinterFault::PaperOut);
        rig.print(ticket()).wait(600);
        assert_eq!((&rig.healths[..], &rig.results[..]), (&[None, Some(PaperOut)][..], &[][..]));
        rig.link.device.set_fault(PrinterFault::PaperOut, false);
        rig.wait(5).assert_one_ticket();
        assert_eq!(rig.times_sent(NUMBER.as_bytes()), 1);
    }
    check(escpos(Model::Full));
    check(escpos(Model::NoProcessId));
    check(tcl());
}

/// <https://github.com/fabienbellanger/escpos-rs/issues/18>
#[test]
fn late_stale_or_missing_replies_never_send_a_ticket_to_an_empty_printer() {
    fn check(mut rig: Rig<impl PrinterDriver>, fault: PrinterFault) {
        rig.wait(5).link.device.set_fault(fault, true);
        rig.wait(5).link.device.set_fault(PrinterFault::PaperOut, true);
        rig.print(ticket()).wait(30);
        assert_eq!(rig.times_sent(NUMBER.as_bytes()), 0, "{fault}");
        assert!(rig.healths.last().unwrap().is_some(), "{fault}");
        rig.link.device.set_fault(fault, false);
        assert_eq!(rig.wait(5).healths.last(), Some(&Some(PaperOut)), "{fault}");
    }
    for fault in [PrinterFault::LateReplies, PrinterFault::StaleReplies, PrinterFault::NoReplies] {
        check(escpos(Model::Full), fault);
        check(tcl(), fault);
    }
}

#[test]
fn silence_is_a_fault_that_clears_by_itself() {
    fn check(mut rig: Rig<impl PrinterDriver>) {
        rig.wait(5).link.device.set_fault(PrinterFault::NoReplies, true);
        rig.wait(5).link.device.set_fault(PrinterFault::NoReplies, false);
        assert_eq!(rig.wait(5).healths, [None, Some(Offline), None]);
    }
    check(escpos(Model::Full));
    check(tcl());
}

/// <https://github.com/lsongdev/node-escpos/issues/288>
#[test]
fn online_is_both_12_and_16() {
    for online in [0x12, 0x16] {
        let mut rig = escpos(Model::Full);
        rig.link.tamper(move |_, bytes| vec![if bytes == [0x16] { vec![online] } else { bytes }]);
        rig.print(ticket()).assert_one_ticket();
    }
}

/// <https://github.com/python-escpos/python-escpos/issues/434>
#[test]
fn a_model_that_always_reads_as_offline_prints_on_its_paper_status() {
    assert_eq!(escpos(Model::OddStatus).wait(10).healths, [Some(Offline)]);
    let driver = EscPos::new(Settings { questions: Questions::Paper, ..Settings::default() });
    let mut rig = Rig::new(driver, SimulatedPrinter::escpos(Model::OddStatus, 384));
    rig.print(ticket()).assert_one_ticket();
    rig.link.device.set_fault(PrinterFault::PaperOut, true);
    assert_eq!(rig.wait(2).healths, [None, Some(PaperOut)]);
}

#[test]
fn a_printer_that_can_prove_nothing_is_sent_nothing() {
    let mut rig = escpos(Model::NoProof);
    rig.print(ticket()).wait(10);
    assert_eq!(rig.healths, [Some(Failure)]);
    assert_eq!(rig.results, [Err("the printer was not ready".into())]);
    assert!(rig.papers().is_empty());
}

#[test]
fn the_noise_of_a_dying_printer_is_no_proof() {
    let mut rig = escpos(Model::NoProcessId);
    rig.wait(5).link.device.arm(PrinterFault::PowerCut);
    rig.print(ticket()).link.device.set_fault(PrinterFault::PowerCut, false);
    let mut noise = vec![0, 0];
    rig.link.tamper(move |direction, bytes| match direction {
        Direction::ToHost => vec![[std::mem::take(&mut noise), bytes].concat()],
        Direction::ToDevice => vec![bytes],
    });
    assert_eq!(rig.wait(15).results, [Err("the printer did not confirm the ticket".into())]);
}

#[test]
fn a_jam_spoils_the_job_and_nothing_prints_until_it_is_cleared() {
    fn check(mut rig: Rig<impl PrinterDriver>) {
        rig.wait(5).link.device.arm(PrinterFault::Jam);
        rig.print(ticket()).print(ticket()).wait(30);
        assert_eq!(rig.healths, [None, Some(Jam)]);
        assert!(matches!(std::mem::take(&mut rig.results)[..], [Err(_), Err(_)]));
        rig.link.device.set_fault(PrinterFault::Jam, false);
        assert_eq!(rig.wait(15).papers(), ["spoiled $5.00"]);
        rig.print(ticket()).assert_one_ticket();
    }
    check(escpos(Model::Full));
    check(tcl());
}
