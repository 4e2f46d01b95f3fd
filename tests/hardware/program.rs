//! The real program, with `reelhouse emulate` at the far end of each pty.

use std::path::Path;
use std::process::Command;
use std::{env, fs, io, thread};

use reelhouse_hal::acceptor::Protocol;
use serde_json::Value;
use strum::IntoEnumIterator;

use crate::talker::Talker;

const RUN: &str = "run --headless --config cabinet.toml --data books --script - --seed 1";

fn ready(status: &Value) -> bool {
    status["tilts"] == Value::Array(Vec::new()) && status["state"] != "cash-out"
}

fn emulate(folder: &Path, arguments: &str) -> Talker {
    let mut device = Talker::start(folder, &format!("emulate {arguments}"));
    assert!(device.hear().starts_with("/dev/"));
    device
}

fn write_config(folder: &Path, tables: &str) {
    fs::write(folder.join("cabinet.toml"), format!("mode = 'demo'\ngames = ['777']\n{tables}")).unwrap();
}

/// Returns the number of the ticket.
fn cash_out(cabinet: &mut Talker, printer: &mut Talker, amount: u64) -> String {
    cabinet.say("press cash-out");
    let status = cabinet.await_status(|status| status["tickets"][0]["amount"] == amount && ready(status));
    let number = status["tickets"][0]["number"].as_str().unwrap();
    assert_eq!(printer.hear(), format!("ticket {number} ${}.{:02}", amount / 100, amount % 100));
    number.into()
}

fn note_play_ticket_out_and_ticket_in(acceptor: Protocol, printer: &str) {
    let folder = tempfile::tempdir().unwrap();
    let tables = format!(
        "acceptor = {{ protocol = '{acceptor}', port = 'in' }}\nprinter = {{ protocol = '{printer}', port = 'out' }}"
    );
    write_config(folder.path(), &tables);
    let mut acceptor = emulate(folder.path(), &format!("{acceptor} --link in"));
    let mut printer = emulate(folder.path(), &format!("{printer} --link out"));
    let mut cabinet = Talker::start(folder.path(), RUN);
    // What the acceptor did in the end with the next thing that it was fed.
    let mut feed = |item: &str| {
        acceptor.say(item);
        std::iter::repeat_with(|| acceptor.hear())
            .find(|line| line.starts_with("stacked") || line.starts_with("returned"))
    };

    assert_eq!(feed("bill 2000").unwrap(), "stacked bill 2000");
    cabinet.await_status(|status| status["credit"] == 2000 && ready(status));
    cabinet.say("play 1");
    let status = cabinet.await_status(|status| status["games_played"] == 1 && status["state"] == "idle");
    let [credit, bet, win] = ["credit", "bet", "win"].map(|key| status[key].as_u64().unwrap());
    assert_eq!(credit, 2000 - bet + win);

    let ticket = format!("ticket {}", cash_out(&mut cabinet, &mut printer, credit));
    assert_eq!(feed(&ticket).unwrap(), format!("stacked {ticket}"));
    cabinet.await_status(|status| status["credit"] == credit);
    assert_eq!(feed(&ticket).unwrap(), format!("returned {ticket}"));

    let audit = Talker::start(folder.path(), "audit --config cabinet.toml --data books --json").hear_all();
    let audit: Value = serde_json::from_str(&audit).unwrap();
    let meters = ["bill_in", "voucher_out", "voucher_in"].map(|meter| audit["meters"][meter].clone());
    assert_eq!(meters, [2000, credit, credit]);
    assert!(audit["credit"] == credit && audit["balanced"] == true, "{audit}");
}

#[test]
fn every_acceptor_with_every_printer_takes_a_note_plays_and_redeems_its_ticket_once() {
    thread::scope(|scope| {
        for (acceptor, printer) in
            Protocol::iter().flat_map(|acceptor| [(acceptor, "escpos"), (acceptor, "tcl")])
        {
            let thread = thread::Builder::new().name(format!("{acceptor} with {printer}"));
            thread
                .spawn_scoped(scope, move || note_play_ticket_out_and_ticket_in(acceptor, printer))
                .unwrap();
        }
    });
}

fn scan_a_printed_ticket(protocol: &str, keys: &str, options: &str) {
    let folder = tempfile::tempdir().unwrap();
    write_config(folder.path(), &format!("[printer]\nprotocol = '{protocol}'\nport = 'out'\n{keys}"));
    let mut printer = emulate(folder.path(), &format!("{protocol} --link out --png tickets{options}"));
    let mut cabinet = Talker::start(folder.path(), RUN);
    cabinet.say("bill 500");
    cabinet.await_status(|status| status["credit"] == 500 && ready(status));
    let number = cash_out(&mut cabinet, &mut printer, 500);
    let scan = Command::new("zbarimg")
        .args(["--quiet", "--nodbus", "tickets/0001.png"])
        .current_dir(&folder)
        .output();
    assert_eq!(String::from_utf8(scan.unwrap().stdout).unwrap(), format!("I2/5:{number}\n"));
}

#[test]
fn zbarimg_reads_the_barcode() {
    if Command::new("zbarimg").arg("--version").output().is_err() {
        assert!(!env::var("CI").is_ok_and(|ci| ci == "true"), "zbarimg is missing: install zbar-tools");
        // Written to the handle, which the test harness does not capture.
        return io::Write::write_all(
            &mut io::stderr(),
            b"SKIPPED zbarimg_reads_the_barcode: zbarimg is missing\n",
        )
        .unwrap();
    }
    thread::scope(|scope| {
        scope.spawn(|| scan_a_printed_ticket("escpos", "", ""));
        scope.spawn(|| scan_a_printed_ticket("escpos", "paper_mm = 80", " --paper 80"));
        scan_a_printed_ticket("tcl", "", "");
    });
}

#[test]
fn a_device_that_cannot_be_opened_is_a_tilt_and_never_a_mock() {
    let folder = tempfile::tempdir().unwrap();
    let tables = "printer = { protocol = 'tcl', port = 'absent' }
        acceptor = { protocol = 'pulse', pulse = { input = 4, value = 100 } }
        gpio = { chip = 'absent', inputs.spin = 17, meters.in = 21 }";
    write_config(folder.path(), tables);
    let wanted = ["acceptor-offline", "printer-offline", "meters-offline", "panel-offline"];
    Talker::start(folder.path(), RUN).await_status(|status| status["tilts"] == Value::from(wanted));
}
