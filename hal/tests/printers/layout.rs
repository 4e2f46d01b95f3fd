//! What ends up on the paper.

use reelhouse_hal::printer::Ticket;
use reelhouse_hal::printer::escpos::{EscPos, Roll, Settings};
use reelhouse_hal::simulator::printer::{Model, Row, SimulatedPrinter};

use crate::rig::{NUMBER, PrinterDriver, Rig, escpos, tcl, ticket};

fn lines(mut rig: Rig<impl PrinterDriver>, ticket: Ticket) -> Vec<String> {
    assert_eq!(rig.print(ticket.clone()).wait(10).results, [Ok(ticket.number)]);
    rig.link.device.take_papers().iter().flat_map(|paper| paper.lines().map(String::from)).collect()
}

#[test]
fn a_receipt_carries_every_field_with_its_number_on_the_leading_edge() {
    let wanted = [
        "00-5671-4085-4797-7327",
        "Test Hall",
        "1 Main St",
        "CASHOUT TICKET",
        "DUPLICATE",
        "$5.00",
        "FIVE DOLLARS",
        "00-5671-4085-4797-7327",
        "01/02/2027 12:00:00",
        "Ticket 0001",
        "Machine 1",
        "Expires 30 days",
    ];
    for model in [Model::Full, Model::NoProcessId] {
        assert_eq!(lines(escpos(model), Ticket { notice: "DUPLICATE".into(), ..ticket() }), wanted);
    }
}

#[test]
fn the_barcode_fits_each_roll() {
    for (roll, head, bars) in [(Roll::Mm58, 384, 305), (Roll::Mm58, 576, 305), (Roll::Mm80, 512, 476)] {
        let driver = EscPos::new(Settings { roll, ..Settings::default() });
        let mut rig = Rig::new(driver, SimulatedPrinter::escpos(Model::Full, head));
        let paper = rig.print(ticket()).link.device.take_papers().remove(0);
        let width = |row: &Row| if let Row::Barcode { widths, .. } = row { widths.iter().sum() } else { 0 };
        assert_eq!(paper.rows.iter().map(width).sum::<u32>(), bars);
    }
}

#[test]
fn operators_text_stays_text() {
    let site = "Café\x1DV\x01\x10\x05\x02|^r|^ Łódź".to_owned();
    let ticket = Ticket { site, amount: "£5.00".into(), address: "５€ ｜＾".into(), ..ticket() };
    let receipt = lines(escpos(Model::Full), ticket.clone());
    assert_eq!([&receipt[1], &receipt[2], &receipt[4]], ["Café V    |^r|^ Lódz", "5EUR  |^", "£5.00"]);
    let voucher = lines(tcl(), ticket);
    assert_eq!([&voucher[1], &voucher[2], &voucher[4]], ["Cafe V      r   Lodz", "5EUR", "GBP 5.00"]);
}

#[test]
fn a_long_amount_stays_on_one_line() {
    let amount = "KWD 1,000,000.000".to_owned();
    assert!(lines(escpos(Model::Full), Ticket { amount: amount.clone(), ..ticket() }).contains(&amount));
}

#[test]
fn a_slip_has_all_its_details_and_no_barcode() {
    let details: Vec<String> = (1..=7).map(|count| format!("Notes of {count}:  12")).collect();
    let slip =
        Ticket { title: "COLLECTION".into(), number: String::new(), details: details.clone(), ..ticket() };
    for mut lines in [lines(escpos(Model::Full), slip.clone()), lines(tcl(), slip.clone())] {
        assert!(lines.contains(&slip.title));
        lines.retain(|line| line.starts_with("Notes"));
        assert_eq!(lines, details);
    }
    assert_eq!(escpos(Model::Full).print(slip).papers(), ["slip $5.00"]);
}

#[test]
fn a_number_that_a_barcode_cannot_hold_is_refused() {
    for number in [&NUMBER[1..], "00567140854797732|"] {
        let mut rig = tcl();
        rig.print(Ticket { number: number.into(), ..ticket() });
        assert_eq!(rig.results, [Err("a ticket's number must have 18 digits".into())]);
        assert!(rig.papers().is_empty());
    }
}

#[test]
fn the_trace_does_not_show_the_number() {
    for trace in [escpos(Model::Full).print(ticket()).link.trace(), tcl().print(ticket()).link.trace()] {
        let text = trace.lines.join("\n");
        assert!(text.contains("** ** 2D") && !text.contains("35 36 37 31"), "{text}");
    }
}
