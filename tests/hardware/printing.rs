//! One suite for every printer driver: whatever is cut or garbled, the player ends with one value.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use reelhouse::machine::Device;
use reelhouse::runtime::devices::Devices;
use reelhouse_hal::mock::Tear;
use reelhouse_hal::printer::escpos::EscPos;
use reelhouse_hal::printer::tcl::Tcl;
use reelhouse_hal::printer::{PrinterEvent, Ticket};
use reelhouse_hal::serial::{Direction, Driver, Link};
use reelhouse_hal::simulator::printer::{Model, Paper, PrinterFault, SimulatedPrinter};

use crate::cable::{Cable, SharedLink};
use crate::common::TestCabinet;

const AMOUNT: u64 = 500;
/// From the press to the proof, with time to spare.
const PRINT_MS: usize = 3000;

trait PrinterDriver: Driver<Command = Ticket, Event = PrinterEvent> {}
impl<D: Driver<Command = Ticket, Event = PrinterEvent>> PrinterDriver for D {}

/// Each case starts with [`AMOUNT`] of credit, and ends by putting its ticket back in.
struct Rig<D: Driver> {
    cabinet: TestCabinet,
    link: SharedLink<D, SimulatedPrinter>,
    cases: u64,
}

impl<D: PrinterDriver> Rig<D> {
    fn new(driver: fn() -> D, printer: SimulatedPrinter) -> Self {
        let link = Rc::new(RefCell::new(Link::new(driver(), printer)));
        let shared = link.clone();
        let wiring = move |devices: &mut Devices| {
            devices.printer = Some(Box::new(Cable::plug(&shared, Duration::from_millis(300), driver())));
        };
        let mut cabinet = TestCabinet::wired("games = ['777']", 1, Box::new(wiring));
        cabinet.script(&format!("wait 5000; bill {AMOUNT}"));
        Self { cabinet, link, cases: 0 }
    }

    fn fault(&self, fault: PrinterFault, on: bool) {
        self.link.borrow_mut().device.set_fault(fault, on);
    }

    fn cut_printer(&self) {
        [true, false].into_iter().for_each(|on| self.fault(PrinterFault::PowerCut, on));
    }

    fn cash_out(&mut self, ms: usize) -> &mut Self {
        self.cabinet.script(&format!("press cash-out; wait {ms}"));
        self
    }

    /// Does what the screen asks of the player and the attendant. Returns whether it was reprinted.
    fn see_it_through(&mut self, case: &str) -> bool {
        let mut reprinted = false;
        for turn in 1..300 {
            // A damaged length can leave a printer waiting for kilobytes, until it is switched off.
            if turn == 150 {
                self.cut_printer();
            }
            let cabinet = self.cabinet.script("wait 500");
            let mended = cabinet.machine().tilts().health(Device::Printer) == Some(None);
            if mended && cabinet.tilts() == ["ticket-interrupted"] {
                cabinet.script("switch reset-key on; wait 100; switch reset-key off");
                reprinted = true;
            } else if cabinet.credit() > 0 {
                cabinet.script("press cash-out");
            } else if cabinet.books().payout.is_none() && cabinet.tilts().is_empty() {
                return reprinted;
            }
        }
        panic!("{case}: stuck in {:?}\n{:#?}", self.cabinet.tilts(), self.link.borrow().trace());
    }

    /// One ticket is open and the player holds its number. Returns the papers that bear it.
    fn assert_one_value(&mut self, case: &str) -> Vec<Paper> {
        self.cases += 1;
        let books = self.cabinet.books();
        let open: Vec<_> =
            books.tickets.outstanding().map(|(number, it)| (number.clone(), it.amount.0)).collect();
        let [(number, AMOUNT)] = &open[..] else { panic!("{case}: open tickets are {open:?}") };
        assert!(books.balanced() && books.meters.vouchers_out == self.cases, "{case}: {:?}", books.meters);
        let mut papers = self.link.borrow_mut().device.take_papers();
        let legible = |paper: &Paper| paper.lines().any(|line| line.replace('-', "").contains(number));
        papers.retain(|paper| paper.barcode() == Some(number) || legible(paper));
        assert!(!papers.is_empty(), "{case}: no paper bears the number");
        self.cabinet.script(&format!("wait 3500; ticket {number}; ticket {number}"));
        assert_eq!(self.cabinet.credit(), AMOUNT, "{case}: {:?}", self.cabinet.tilts());
        papers
    }

    /// As [`Self::assert_one_value`], on a whole ticket, with any second one marked.
    fn assert_whole_ticket(&mut self, case: &str) {
        let mut papers = self.assert_one_value(case);
        papers.retain(|paper| paper.whole && paper.barcode().is_some() && paper.amount() == Some("$5.00"));
        let originals = papers.iter().filter(|paper| !paper.lines().any(|line| line.contains("DUPLICATE")));
        assert!(!papers.is_empty() && originals.count() <= 1, "{case}: {papers:#?}");
    }

    /// Makes trouble at each moment of a cash-out. Returns how many cases needed the attendant.
    fn at_each_moment(&mut self, what: &str, step_ms: usize, trouble: impl Fn(&mut Self)) -> usize {
        let mut reprints = 0;
        for ms in (0..=PRINT_MS).step_by(step_ms) {
            let case = format!("{what} after {ms} ms");
            self.cash_out(ms);
            assert!(
                ms < PRINT_MS || self.cabinet.books().payout.is_none(),
                "the sweep ends before the ticket does"
            );
            trouble(self);
            reprints += usize::from(self.see_it_through(&case));
            self.assert_whole_ticket(&case);
        }
        reprints
    }

    fn cuts(mut self) {
        assert!(self.at_each_moment("host cut", 40, |rig| _ = rig.cabinet.restart()) > 0);
        assert!(self.at_each_moment("printer cut", 20, |rig| rig.cut_printer()) > 0);
        assert!(self.at_each_moment("replugged", 40, |rig| rig.link.borrow_mut().replug()) > 0);
        let both = |rig: &mut Self| {
            rig.cut_printer();
            rig.cabinet.restart();
        };
        assert!(self.at_each_moment("both cut", 40, both) > 0);
        for operations in 0..10 {
            for tear in [Tear::Lost, Tear::Kept, Tear::Scattered(operations)] {
                let case = format!("disk cut after {operations} operations, {tear:?}");
                self.cabinet.disks[0].cut_power_after(operations);
                self.cash_out(PRINT_MS).cabinet.power_cut(tear);
                self.see_it_through(&case);
                self.assert_whole_ticket(&case);
            }
        }
    }

    fn faults(mut self) {
        use PrinterFault::*;
        for fault in [PaperOut, CoverOpen, Jam, PowerCut, LateReplies, StaleReplies, NoReplies] {
            let reprints = self.at_each_moment(&fault.to_string(), 100, |rig| {
                rig.fault(fault, true);
                rig.cabinet.script("wait 20000");
                rig.fault(fault, false);
            });
            // Under the weaker proof, paper that ends right behind the ticket leaves a doubt.
            assert!(reprints <= 6 || ![PaperOut, CoverOpen].contains(&fault), "{fault}: {reprints} reprints");
        }
    }

    /// Garbles the first burst that `garble` takes a liking to. Returns whether there was one.
    fn garbled(
        &mut self,
        case: &str,
        mut garble: impl FnMut(Direction, &[u8]) -> Option<Vec<Vec<u8>>> + 'static,
    ) -> bool {
        let struck = Rc::new(Cell::new(false));
        let flag = struck.clone();
        self.link.borrow_mut().tamper(move |direction, burst| {
            let pieces = if flag.get() { None } else { garble(direction, &burst) };
            flag.set(flag.get() || pieces.is_some());
            pieces.unwrap_or(vec![burst])
        });
        self.cash_out(PRINT_MS).link.borrow_mut().tamper(|_, burst| vec![burst]);
        self.see_it_through(case);
        // A ticket whose cut was garbled is torn off by hand.
        self.cabinet.script("wait 2000");
        self.cut_printer();
        self.cabinet.script("wait 6000");
        self.assert_one_value(case);
        struck.get()
    }

    fn bad_bursts(mut self) {
        type Garble = fn(&[u8]) -> Vec<Vec<u8>>;
        let garbles: [(&str, Garble); 5] = [
            ("lost", |_| Vec::new()),
            ("repeated", |burst| vec![burst.into(); 2]),
            ("split", |burst| burst.chunks(1).map(Vec::from).collect()),
            ("halved", |burst| vec![burst[..burst.len() / 2].into()]),
            ("corrupted", |burst| vec![burst.iter().map(|byte| byte ^ 0x20).collect()]),
        ];
        for (name, garble) in garbles {
            let bursts = (0..).take_while(|&target| {
                let mut bursts = 0..;
                let strike = move |_, burst: &[u8]| (bursts.next() == Some(target)).then(|| garble(burst));
                self.garbled(&format!("burst {target} {name}"), strike)
            });
            assert!(bursts.count() > 20);
        }
    }

    /// With no checksum the printer cannot notice, so the number is on the paper three times.
    fn bad_bytes_in_the_job(mut self) {
        let bytes = (0..).take_while(|&at| {
            self.garbled(&format!("byte {at}"), move |direction, job| {
                (direction == Direction::ToDevice && job.len() > at.max(100)).then(|| {
                    let flipped = (at % 2 == 0).then_some(job[at] ^ (1 << (at / 2 % 8)));
                    vec![[&job[..at], flipped.as_slice(), &job[at + 1..]].concat()]
                })
            })
        });
        assert!(bytes.count() > 150);
    }

    fn handpay(mut self) {
        self.link.borrow_mut().device.arm(PrinterFault::Jam);
        self.cash_out(5000);
        assert_eq!(self.cabinet.tilts(), ["printer-jam", "ticket-interrupted"]);
        let number = self.cabinet.books().tickets.outstanding().next().unwrap().0.clone();
        let key = "switch reset-key on; wait 100; switch reset-key off; wait 1000";
        assert_eq!(self.cabinet.script(key).state(), "handpay");
        self.cabinet.script(key);
        self.fault(PrinterFault::Jam, false);
        self.cabinet.script(&format!("wait 20000; ticket {number}"));
        let stored = self.cabinet.stored();
        assert_eq!((stored.credit.0, stored.meters.handpays().unwrap().0), (0, AMOUNT));
        assert!(self.cabinet.tilts().is_empty() && stored.tickets.outstanding().next().is_none());
    }
}

macro_rules! conformance {
    ($($kind:ident: $driver:expr, $printer:expr;)*) => {$(
        mod $kind {
            use super::*;

            fn rig() -> Rig<impl PrinterDriver> {
                Rig::new(|| $driver(Default::default()), $printer)
            }

            #[test]
            fn a_cut_of_the_host_the_printer_or_both_leaves_one_value() {
                rig().cuts();
            }

            #[test]
            fn a_fault_at_any_moment_leaves_one_value() {
                rig().faults();
            }

            #[test]
            fn a_lost_repeated_split_or_corrupted_burst_leaves_one_value() {
                rig().bad_bursts();
            }

            #[test]
            fn a_lost_or_corrupted_byte_of_the_job_leaves_one_value() {
                rig().bad_bytes_in_the_job();
            }

            #[test]
            fn a_ticket_that_is_paid_by_hand_is_void() {
                rig().handpay();
            }
        }
    )*};
}

conformance! {
    escpos: EscPos::new, SimulatedPrinter::escpos(Model::Full, 384);
    escpos_without_process_ids: EscPos::new, SimulatedPrinter::escpos(Model::NoProcessId, 384);
    tcl: Tcl::new, SimulatedPrinter::tcl();
}
