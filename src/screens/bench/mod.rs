//! The test bench of demo mode: the mock hardware made visible.
//!
//! It slides in from the right and from below. The game shrinks to a monitor in the corner that is
//! left, so that all of it can still be seen and touched.

mod inputs;
mod outputs;

use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::{Lamp, Switch};
use reelhouse_hal::printer::Ticket;

use super::Action;
use super::scene::{Color, Group, Rect, SCREEN, Sprite, Text};
use super::widgets::{self, Face, Icon, Look, Scene};
use crate::game::Force;

const MONITOR: Rect = Rect::new(16.0, 16.0, 1152.0, 648.0);
const TAB: Rect = Rect::new(-30.0, 700.0, 72.0, 168.0);
const ENGRAVED: Color = Color::hex(0xdfe6ee);
const DIM: Color = Color::hex(0x9aa6b4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BenchAction {
    #[default]
    Toggle,
    /// By its place in [`BenchView::notes`].
    Note(usize),
    /// Feeds the ticket on show to the acceptor.
    Feed,
    Older,
    Newer,
    Switch(Switch),
    /// By its place in [`BenchView::faults`].
    Fault(usize),
    Force(Force),
}

/// The mocks at one moment.
pub struct BenchView {
    /// From 0, out of sight, to 1.
    pub slid: f32,
    /// What the keys have reached, once they have been used.
    pub cursor: Option<BenchAction>,
    pub notes: Vec<String>,
    /// `None` if the config names a real acceptor.
    pub accepting: Option<bool>,
    pub cash_box: String,
    /// The ticket on show, and how much of it is out.
    pub ticket: Option<(Ticket, f32)>,
    /// Its number among the whole tickets, from 1, and their count.
    pub ticket_of: (usize, usize),
    pub switches: Vec<(Switch, bool)>,
    pub faults: Vec<(String, bool)>,
    /// The features that the game has.
    pub forces: Vec<Force>,
    pub forced: Option<Force>,
    pub lit: Vec<Lamp>,
    pub meters: Vec<(HardMeter, u64)>,
}

/// The handle that pulls the bench out.
pub fn tab(scene: &mut Scene) {
    scene.sprite(Sprite::Button, TAB).corners(24.0);
    let style = Text::label(24.0).color(scene.theme().colors.button).rotate(-90.0);
    scene.text("Bench", (TAB.right() - 22.0, TAB.center().1), style);
    scene.target(TAB, Action::Bench(BenchAction::Toggle));
}

pub fn draw(scene: &mut Scene, view: &BenchView, game: impl FnOnce(&mut Scene)) {
    let slid = simple_easing::cubic_out(view.slid);
    let zoom = 1.0 + (MONITOR.w / SCREEN.w - 1.0) * slid;
    let monitor = Rect::new(MONITOR.x * slid, MONITOR.y * slid, SCREEN.w * zoom, SCREEN.h * zoom);
    scene.group(Group::new().zoom((0.0, 0.0), zoom).shift(monitor.x, monitor.y).clip(monitor), game);
    // The plates stand on the black that a frame begins with, which costs no pixels.
    scene.group(Group::new().shift(monitor.right() - MONITOR.right(), 0.0), |scene| {
        header(scene, view, Rect::new(1180.0, 10.0, 730.0, 72.0));
        inputs::acceptor(scene, view, Rect::new(1180.0, 88.0, 730.0, 250.0));
        outputs::printer(scene, view, Rect::new(1180.0, 342.0, 730.0, 434.0));
        outputs::lamps_and_meters(scene, view, Rect::new(1180.0, 780.0, 730.0, 292.0));
    });
    scene.group(Group::new().shift(0.0, monitor.bottom() - MONITOR.bottom()), |scene| {
        inputs::switches(scene, view, Rect::new(10.0, 674.0, 1164.0, 138.0));
        inputs::faults(scene, view, Rect::new(10.0, 816.0, 810.0, 256.0));
        inputs::forces(scene, view, Rect::new(824.0, 816.0, 350.0, 256.0));
    });
}

fn header(scene: &mut Scene, view: &BenchView, place: Rect) {
    scene.text("Test bench", (place.x + 12.0, place.y + 26.0), Text::banner(46.0).left());
    let keys = "Arrows move, Enter works a control, B closes.";
    scene.text(keys, (place.x + 12.0, place.y + 62.0), Text::body(20.0).color(DIM).left());
    let close = Rect { x: place.right() - 190.0, w: 190.0, ..place };
    view.button(scene, close, Face::Both(Icon::Cross, "Close"), Look::Plain, BenchAction::Toggle);
}

/// A steel plate with its name, and perhaps a status. Returns the room under them.
fn plate(scene: &mut Scene, place: Rect, name: &str, status: &str) -> Rect {
    scene.sprite(Sprite::BenchPlate, place);
    let name = scene.text(name, (place.x + 38.0, place.y + 26.0), Text::label(20.0).color(ENGRAVED).left());
    let room = Rect::new(name.right() + 20.0, place.y + 12.0, place.right() - name.right() - 58.0, 28.0);
    widgets::line(scene, status, room, widgets::Align::Right, Text::body(20.0).color(DIM));
    Rect::new(place.x + 26.0, place.y + 46.0, place.w - 52.0, place.h - 64.0)
}

/// A pilot lamp.
fn lens(scene: &mut Scene, place: Rect, color: Color, lit: bool) {
    scene.sprite(Sprite::BenchLens, place).tint(if lit {
        color
    } else {
        color.mix(Color::hex(0x20242a), 0.8)
    });
    if lit {
        scene.sprite(Sprite::Glow, place.inset(-place.w * 0.55)).tint(color).alpha(0.8).additive();
    }
}

impl BenchView {
    fn button(&self, scene: &mut Scene, place: Rect, face: Face, look: Look, action: BenchAction) {
        widgets::button(scene, place, face, look, Action::Bench(action));
        self.mark(scene, place, action);
    }

    /// Makes a place work as a control.
    fn control(&self, scene: &mut Scene, place: Rect, action: BenchAction) {
        scene.target(place, Action::Bench(action));
        self.mark(scene, place, action);
    }

    fn mark(&self, scene: &mut Scene, place: Rect, action: BenchAction) {
        if self.cursor == Some(action) {
            widgets::focus_ring(scene, place);
        }
    }
}
