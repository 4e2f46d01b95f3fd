//! What goes into the machine, and what comes out.

use reelhouse_hal::acceptor::{AcceptorCommand, AcceptorEvent};
use reelhouse_hal::meters::{HardMeter, MeterEvent};
use reelhouse_hal::panel::{Button, InputEvent, Lamp};
use reelhouse_hal::printer::{PrinterEvent, Ticket};

use super::service::{Answer, Readings, Request};
use super::{HallControl, Setup, Tilt, WallClock};
use crate::cue::Cue;
use crate::fortune::Choice;
use crate::game::Force;
use crate::ledger::{Commit, Inlet};

/// Something that a player does. A touch target holds one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Button(Button),
    /// Opens a game, by its place in [`super::Machine::games`].
    Game(usize),
    Hall(HallControl),
    Fortune(Choice),
    /// Chooses a star or a vault box, by its place in the feature.
    Pick(u8),
    /// Chooses a row of a page.
    Row(usize),
    /// Moves a page's cursor by this many rows.
    Scroll(i8),
    /// Presses a key of a dialog.
    Key(usize),
    /// A character from a real keyboard. Backspace is U+0008.
    Type(char),
    /// A touch that hit no target.
    Point(u16, u16),
}

pub enum Event {
    Control(Control),
    Input(InputEvent),
    Acceptor(Inlet, AcceptorEvent),
    Printer(PrinterEvent),
    Meters(MeterEvent),
    /// A fresh seed, or why there is none.
    Entropy(Result<[u8; 32], String>),
    Clock(WallClock),
    /// Why a player has nothing to press, or `None` once there is something.
    NoInput(Option<String>),
    /// The last [`Effect::Commit`] is on both copies.
    Committed,
    /// The ledger is in trouble. [`Tilt::Storage`] clears if the commit gets through after all.
    Locked(Tilt, String),
    /// New settings or games, to be taken up as soon as the rules allow.
    Setup(Box<Setup>),
    /// The file of a game is no longer what the cabinet started with.
    GameFileChanged(String),
    Readings(Box<Readings>),
    Answer(Answer),
    /// Ignored outside demo mode.
    Force(Force),
    /// A line for the event log, such as a repair to the journal.
    Note(String),
    /// A line for the screen, such as why a game file could not be reloaded.
    Tell(String),
    /// The program is about to end: write out whatever has been put off.
    ShutDown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Answered by [`Event::Committed`]. There is never more than one unanswered.
    Commit(Commit),
    Acceptor(Inlet, AcceptorCommand),
    Print(Box<Ticket>),
    Pulse(HardMeter, u64),
    Lamp(Lamp, bool),
    Sound(Cue),
    Request(Request),
}

/// The devices that the cabinet has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fitted {
    pub inlets: Vec<Inlet>,
    pub printer: bool,
    pub service_key: bool,
    pub screen: bool,
    /// The books that hold the PINs cannot be read.
    pub pins_unknown: bool,
}
