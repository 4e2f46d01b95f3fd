//! A paper ticket.

use reelhouse_hal::printer::Ticket;

use super::{Align, Scene, line};
use crate::screens::scene::{Color, Rect, Text};

pub const TICKET_SIZE: (f32, f32) = (660.0, 276.0);
const INK: Color = Color::hex(0x1c1a1e);
/// Interleaved 2 of 5: which of each digit's five elements are wide, the first in the highest bit.
const WIDE: [u8; 10] =
    [0b00110, 0b10001, 0b01001, 0b11000, 0b00101, 0b10100, 0b01100, 0b00011, 0b10010, 0b01010];

/// Draws it at [`TICKET_SIZE`] from the origin; a group moves it. Its number is shown only if it
/// has one.
pub fn ticket(scene: &mut Scene, ticket: &Ticket) {
    let paper = Rect::new(0.0, 0.0, TICKET_SIZE.0, TICKET_SIZE.1);
    scene.rounded(paper, 5.0, Color::hex(0xfffdf6), Color::hex(0xe6e0d0));
    let trim = scene.theme().colors.accent.mix(INK, 0.25);
    for y in [7.0, paper.h - 10.0] {
        scene.fill(Rect::new(0.0, y, paper.w, 3.0), trim);
    }
    let row = |y: f32| Rect::new(28.0, y - 10.0, paper.w - 52.0, 20.0);
    let small = Text::body(16.0).color(INK);
    let site = [ticket.site.as_str(), &ticket.address].into_iter().filter(|part| !part.is_empty());
    line(scene, &site.collect::<Vec<_>>().join(", "), row(25.0), Align::Center, small);
    line(scene, &ticket.title, row(53.0), Align::Center, Text::label(30.0).color(INK));
    if ticket.details.is_empty() {
        barcode(scene, &ticket.number, Rect::centered((paper.w / 2.0, 98.0), 540.0, 52.0));
        line(scene, &grouped(&ticket.number), row(136.0), Align::Center, small);
    } else {
        super::paragraph(
            scene,
            &ticket.details.join(", "),
            Rect { h: 76.0, ..row(80.0) },
            Align::Center,
            18.0,
            INK,
        );
    }
    scene.text(&ticket.amount, row(171.0).center(), Text::meter(46.0).color(INK).fit(row(0.0).w));
    line(scene, &ticket.amount_in_words, row(204.0), Align::Center, small);
    line(scene, &ticket.notice, row(227.0), Align::Center, Text::label(16.0).color(INK));
    if !ticket.date.is_empty() {
        let Ticket { date, time, cabinet, sequence, expiry, .. } = ticket;
        let small_print =
            format!("{date} {time}  ·  Machine {cabinet}  ·  Ticket {sequence}  ·  Expires {expiry}");
        line(scene, &small_print, row(250.0), Align::Center, small);
    }
}

/// "00-5671-4085-4797-7327"
fn grouped(number: &str) -> String {
    let groups = number.as_bytes().rchunks(4).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join("-")
}

/// The widths of bars and spaces in turn, in narrow elements.
fn elements(number: &str) -> Vec<u8> {
    let digits: Vec<u8> = number.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
    let width = |digit: u8, bit: u8| 1 + 2 * (WIDE[usize::from(digit)] >> bit & 1);
    let pairs = digits
        .chunks_exact(2)
        .flat_map(|pair| (0..5).rev().flat_map(|bit| [width(pair[0], bit), width(pair[1], bit)]));
    [1, 1, 1, 1].into_iter().chain(pairs).chain([3, 1, 1]).collect()
}

fn barcode(scene: &mut Scene, number: &str, room: Rect) {
    // With no number to show, the bars spell one that no ticket has.
    let elements = elements(if number.is_empty() { "3141592653589793238462" } else { number });
    let modules: f32 = elements.iter().copied().map(f32::from).sum();
    let narrow = (room.w / modules).floor().max(1.0);
    let mut x = (room.center().0 - narrow * modules / 2.0).round();
    for (index, element) in elements.into_iter().enumerate() {
        let w = narrow * f32::from(element);
        if index % 2 == 0 {
            scene.fill(Rect { x, w, ..room }, INK);
        }
        x += w;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digit_is_the_sum_of_the_weights_of_its_wide_elements() {
        for digit in 0..10 {
            let elements = elements(&format!("{digit}{}", 9 - digit));
            let read = |first: usize| {
                let wide = elements[first..14]
                    .iter()
                    .step_by(2)
                    .zip([1, 2, 4, 7, 0])
                    .filter(|(width, _)| **width == 3);
                wide.map(|(_, weight)| weight).sum::<u8>() % 11
            };
            assert_eq!((read(4), read(5)), (digit, 9 - digit));
        }
    }
}
