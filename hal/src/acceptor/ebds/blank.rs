//! Telling a stacker that has run empty from one that may have taken money.

use strum::FromRepr;

use super::frame::state::*;
use super::reply::Reply;

/// What a stack with no value would mean while no document is held.
#[derive(Clone, Copy, Default, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum Blank {
    // Bookmarks on disk hold these numbers.
    #[default]
    Unexplained = 0,
    /// Devices run the stacker empty at power-up and when the cassette goes back. The note of a
    /// dispute that is already open may also come late.
    Expected = 1,
    /// Paper that jammed may be pushed through, whatever else happens.
    AfterJam = 2,
}

impl Blank {
    /// As things stand for this reply's event.
    pub fn during(self, reply: &Reply) -> Self {
        match self {
            _ if reply.any(JAMMED) => Self::AfterJam,
            Self::Unexplained if reply.any(POWER_UP) || !reply.any(CASSETTE) => Self::Expected,
            same => same,
        }
    }

    pub fn after(self, reply: &Reply) -> Self {
        let clear = reply.any(IDLE) && !reply.any(POWER_UP) && reply.fault().is_none();
        match self {
            _ if reply.any(JAMMED) => self,
            _ if reply.any(ACCEPTING | ESCROW | STACKED | RETURNED | REJECTED) => Self::Unexplained,
            Self::AfterJam if clear => Self::Unexplained,
            same => same,
        }
    }
}
