//! Both drivers on the real port loop.

use std::os::unix::fs::symlink;
use std::thread::sleep;
use std::time::Duration;

use reelhouse_hal::fault::{Fault, FaultKind};
use reelhouse_hal::printer::escpos::EscPos;
use reelhouse_hal::printer::tcl::Tcl;
use reelhouse_hal::printer::{Printer, PrinterEvent};
use reelhouse_hal::serial::{Port, Pty};
use reelhouse_hal::simulator::printer::{Model, PrinterFault, SimulatedPrinter};

use crate::rig::{NUMBER, PrinterDriver, ticket};

fn expect(printer: &mut impl Printer, wanted: impl Fn(&PrinterEvent) -> bool) {
    let arrives = |_| {
        sleep(Duration::from_millis(10));
        printer.poll(Duration::ZERO).is_some_and(|event| wanted(&event))
    };
    assert!((0..3000).any(arrives), "{:#?}", printer.trace());
}

fn late_then_printing_then_unplugged(driver: impl PrinterDriver, device: SimulatedPrinter) {
    let is = |kind| move |event: &_| matches!(event, PrinterEvent::Health(Some(Fault { kind: it, .. })) if *it == kind);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("printer");
    let mut port = Port::open("printer", path.to_str().unwrap(), driver);
    expect(&mut port, is(FaultKind::Offline));

    let pty = Pty::serve(device).unwrap();
    symlink(pty.path(), &path).unwrap();
    expect(&mut port, |event| *event == PrinterEvent::Health(None));
    port.print(ticket());
    expect(&mut port, |event| *event == PrinterEvent::Printed { number: NUMBER.into() });
    assert_eq!(pty.with(SimulatedPrinter::take_papers)[0].barcode(), Some(NUMBER));

    pty.with(|printer| printer.arm(PrinterFault::PaperOut));
    port.print(ticket());
    expect(&mut port, is(FaultKind::PaperOut));
    // The pty's name may go to another test next.
    std::fs::remove_file(&path).unwrap();
    drop(pty);
    expect(&mut port, |event| matches!(event, PrinterEvent::Failed { number, .. } if number == NUMBER));
}

#[test]
fn escpos() {
    late_then_printing_then_unplugged(
        EscPos::new(Default::default()),
        SimulatedPrinter::escpos(Model::Full, 384),
    );
}

#[test]
fn tcl() {
    late_then_printing_then_unplugged(Tcl::new(Default::default()), SimulatedPrinter::tcl());
}
