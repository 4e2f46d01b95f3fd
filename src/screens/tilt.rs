//! Tilt: why play has stopped, and what mends it.

use super::scene::{Color, Rect, Sprite, Text};
use super::widgets::{self, Align, DECK, Icon, Scene, WARNING};
use crate::machine::{Machine, Tilt};

const CARD: Rect = Rect::new(190.0, 0.0, 1540.0, 184.0);
const PITCH: f32 = CARD.h + 10.0;
const AT_ONCE: usize = 3;
/// More tilts than fit take turns.
const SECONDS_A_PAGE: u64 = 8;

pub fn draw(scene: &mut Scene, machine: &Machine) {
    let tilts = machine.tilts().list();
    let pages = tilts.len().div_ceil(AT_ONCE).max(1);
    let page = (machine.elapsed().as_secs() / SECONDS_A_PAGE) as usize % pages;
    let height = 326.0 + PITCH * tilts.len().clamp(1, AT_ONCE) as f32;
    let logo = scene.theme().layout.logo;
    let top = if logo.bottom() + height < DECK.y { logo.bottom() } else { 0.0 };
    let panel = Rect::centered((960.0, ((top + DECK.y) / 2.0).round()), 1720.0, height);
    widgets::stage(scene, panel);
    let title = if tilts.is_empty() { "One moment, please" } else { "Play is paused" };
    widgets::heading(scene, title, Rect::new(200.0, panel.y + 52.0, 1520.0, 84.0));
    let advice = match tilts.len() {
        0 => "Play is about to go on.".into(),
        1..=AT_ONCE => "Please call the attendant.".into(),
        count => format!("Please call the attendant. There are {count} tilts: page {} of {pages}.", page + 1),
    };
    scene.text(&advice, (960.0, panel.y + 166.0), Text::body(34.0));
    for (index, (tilt, detail)) in tilts.iter().skip(page * AT_ONCE).take(AT_ONCE).enumerate() {
        card(scene, *tilt, detail, CARD.shifted(0.0, panel.y + 206.0 + PITCH * index as f32));
    }
    let style = Text::body(34.0).color(scene.theme().colors.accent).fit(CARD.w);
    scene.text(&what_is_kept(machine), (960.0, panel.bottom() - 84.0), style);
    widgets::locked_deck(scene, machine, "Money is refused until play goes on.");
}

fn what_is_kept(machine: &Machine) -> String {
    let books = machine.books();
    match (books.pending(), &books.round) {
        (pending, _) if !pending.is_zero() => {
            format!("{} is still to be paid to you.", machine.currency().show(pending))
        }
        (_, Some(_)) => "Your game is kept, and will go on where it stopped.".into(),
        _ if !books.credit.is_zero() => "Your credit is kept.".into(),
        _ => "No game is in progress.".into(),
    }
}

fn card(scene: &mut Scene, tilt: Tilt, detail: &str, place: Rect) {
    let theme = scene.theme().clone();
    widgets::card(scene, place);
    let (x, y) = (place.x + 112.0, place.y + 70.0);
    scene
        .sprite(Sprite::Glow, Rect::centered((x, y + 10.0), 210.0, 160.0))
        .tint(Color::hex(0xff5020))
        .alpha(0.55)
        .additive();
    widgets::icon(scene, Icon::Warning, (x, y), 76.0, WARNING);
    scene.text(&format!("Tilt {}", tilt.number()), (x, y + 72.0), Text::label(30.0).color(Color::WHITE));
    let column = |y: f32, h: f32| Rect::new(place.x + 232.0, place.y + y, place.w - 268.0, h);
    let top = if detail.is_empty() { 28.0 } else { 16.0 };
    widgets::line(
        scene,
        tilt.cause(),
        column(top, 52.0),
        Align::Left,
        Text::meter(46.0).color(theme.colors.button),
    );
    widgets::paragraph(
        scene,
        tilt.remedy(),
        column(top + 50.0, 78.0 - 10.0 * f32::from(!detail.is_empty())),
        Align::Left,
        34.0,
        theme.colors.text,
    );
    widgets::paragraph(scene, detail, column(126.0, 48.0), Align::Left, 26.0, theme.colors.label);
}
