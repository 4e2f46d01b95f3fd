//! Bytes and line settings, against examples that owe nothing to the simulators.

use std::time::Duration;

use reelhouse_hal::fault::FaultKind::{self, CoverOpen, Failure, Jam, PaperOut};
use reelhouse_hal::printer::Ticket;
use reelhouse_hal::printer::escpos::{self, EscPos};
use reelhouse_hal::printer::tcl::{self, Tcl};
use reelhouse_hal::serial::{Driver, FlowControl, Simulator};
use reelhouse_hal::simulator::printer::{Model, SimulatedPrinter};

use crate::rig::{self, NUMBER, Rig, Scripted, ticket};

#[test]
fn line_settings() {
    let lines = [EscPos::new(Default::default()).line(), Tcl::new(Default::default()).line()];
    assert_eq!(lines.map(|line| line.to_string()), ["9600 8N1", "38400 8N1"]);
    assert_eq!(lines.map(|line| line.flow_control), [FlowControl::None; 2]);
    assert_eq!(EscPos::new(escpos::Settings { baud: 115_200, ..Default::default() }).line().baud, 115_200);
    assert_eq!(Tcl::new(tcl::Settings { baud: 9600, ..Default::default() }).line().baud, 9600);
}

#[test]
fn escpos_sends_the_barcode_once_and_asks_for_proof_after_the_cut() {
    let mut rig = rig::escpos(Model::Full);
    rig.print(ticket());
    assert_eq!(rig.times_sent(b"\x1D\x6B\x46\x12005671408547977327"), 1);
    assert_eq!(rig.times_sent(b"\x1D\x56\x01\x1D\x28\x48\x06\x00\x30\x30"), 1);
}

#[test]
fn the_escpos_simulator_answers_a_process_id() {
    let mut printer = SimulatedPrinter::escpos(Model::Full, 384);
    assert_eq!(printer.exchange(b"\x1D\x28\x48\x06\x00\x30\x300042", Duration::ZERO), b"\x37\x220042\x00");
}

#[test]
fn escpos_statuses() {
    let cases: [([u8; 4], Option<FaultKind>); 9] = [
        ([0x12, 0x12, 0x12, 0x12], None),
        ([0x16, 0x12, 0x12, 0x12], None),
        ([0x12, 0x1A, 0x12, 0x1E], None),
        ([0x1A, 0x32, 0x12, 0x72], Some(PaperOut)),
        ([0x12, 0x12, 0x12, 0x7E], Some(PaperOut)),
        ([0x1A, 0x16, 0x12, 0x12], Some(CoverOpen)),
        ([0x1A, 0x52, 0x1A, 0x12], Some(Jam)),
        ([0x1A, 0x52, 0x32, 0x12], Some(Failure)),
        ([0x1A, 0x12, 0x12, 0x12], Some(Failure)),
    ];
    for (answers, health) in cases {
        // XOFF and XON may fall anywhere.
        let printer = Scripted(move |heard: &[u8]| match *heard {
            [0x10, 4, question] => vec![0x13, answers[usize::from(question) - 1], 0x11],
            [.., 0x1D, b'(', b'H', 6, 0, b'0', b'0', a, b, c, d] => vec![0x37, 0x22, a, b, 0x13, c, d, 0],
            _ => Vec::new(),
        });
        assert_eq!(
            Rig::new(EscPos::new(Default::default()), printer).wait(3).healths,
            [health],
            "{answers:02X?}"
        );
    }
}

#[test]
fn tcl_prints_template_0() {
    let mut rig = rig::tcl();
    rig.print(Ticket { notice: "Anytown".into(), ..ticket() });
    let command = "^P|0|1|00-5671-4085-4797-7327|Test Hall|1 Main St|Anytown|||00-5671-4085-4797-7327|01/02/2027|\
                   12:00:00|TICKET # 0001|FIVE DOLLARS||$5.00||30 days|MACHINE# 1|005671408547977327|^";
    assert_eq!(rig.times_sent(command.as_bytes()), 1);
}

const IDLE: &str = "*S|0|PAY-6.22B|@|@|@|@|p|P |*";
const BUSY: &str = "*S|0|PAY-6.22B|`|@|@|@|@|P |*";
const FINISHED: &str = "*S|0|PAY-6.22B|@|@|H|@|p|P0|*";

/// A printer that gives `before` until it is sent a ticket, and then each of `after` five times.
fn tcl_saying(before: &'static str, after: [&'static str; 2]) -> Rig<Tcl, impl Simulator> {
    let mut polls = None;
    let printer = Scripted(move |heard: &[u8]| {
        assert!(!heard.windows(2).any(|pair| pair == b"^^"), "two commands came together");
        if heard.starts_with(b"^P|") {
            polls = Some(0);
        }
        if !heard.ends_with(b"^Se|^") {
            return Vec::new();
        }
        polls = polls.map(|polls| polls + 1);
        polls.map_or(before, |polls| after[usize::from(polls > 5)]).into()
    });
    Rig::new(Tcl::new(Default::default()), printer)
}

#[test]
fn tcl_needs_to_see_the_printer_start_and_finish() {
    let result = |before, after| tcl_saying(before, after).print(ticket()).wait(15).results.remove(0);
    assert_eq!(result(IDLE, [BUSY, FINISHED]), Ok(NUMBER.into()));
    assert_eq!(result(FINISHED, [FINISHED, FINISHED]), Err("the printer did not confirm the ticket".into()));
    assert_eq!(result(IDLE, [BUSY, IDLE]), Err("the printer did not confirm the ticket".into()));
    assert_eq!(result(IDLE, [BUSY, "*S|0|PAY-6.22B|@|@|@|@|q|P |*"]), Err("the printer restarted".into()));
    assert_eq!(result(BUSY, [BUSY, FINISHED]), Err("the printer was not ready".into()));
}

#[test]
fn tcl_prints_even_if_the_reset_flag_never_clears() {
    let after = ["*S|0|PAY-6.22B|`|@|@|@|A|P |*", "*S|0|PAY-6.22B|@|@|H|@|q|P0|*"];
    assert_eq!(
        tcl_saying("*S|0|PAY-6.22B|@|@|@|@|q|P |*", after).print(ticket()).results,
        [Ok(NUMBER.into())]
    );
}

#[test]
fn tcl_statuses_are_read_by_place() {
    let cases = [
        (IDLE, None),
        ("*S|0|PAY-6.22B|@|@|@|A|p|P |*", None),
        ("*S|0|PAY-6.22B|T|@|@|@|p|P |*", Some(PaperOut)),
        ("*S|0|PAY-6.22B|P|@|@|B|p|P |*", Some(Jam)),
        ("*S|0|PAY-6.22B|||@|@|@|^|P |*", Some(CoverOpen)),
        ("*S|0|PAY-6.22B|R|@|@|@|p|P |*", Some(Failure)),
    ];
    for (status, health) in cases {
        let mut rig = tcl_saying(status, [status; 2]);
        assert_eq!(rig.wait(2).healths, [health], "{status}");
        assert_eq!(rig.link.trace().identity, "link, PAY-6.22B");
    }
}
