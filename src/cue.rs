//! The sounds that the machine asks for. A theme holds each in a file of the same name.

use strum::{Display, EnumIter};

/// A sound effect, in a theme's `sounds/` folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Cue {
    Button,
    BetUp,
    BetDown,
    /// A press or a note that the machine cannot take.
    Refused,
    MoneyIn,
    SpinStart,
    ReelStop,
    PowerStop,
    /// A symbol that keeps a feature or a jackpot possible has landed.
    SpecialLand,
    WinPlain,
    WinBig,
    WinMega,
    /// One step of a count-up.
    Count,
    CountEnd,
    Coins,
    /// A feature has been won.
    Bell,
    Transition,
    /// The fanfare under "Congratulations".
    Congratulations,
    /// A star or a vault box has opened.
    Reveal,
    Lock,
    WheelTick,
    WheelStop,
    Jackpot,
    /// Each of the last five seconds of a timed choice.
    Countdown,
    Ticket,
    Attendant,
    Alarm,
}

/// A loop, in a theme's `music/` folder. One plays at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Music {
    Attract,
    Base,
    /// While a reel is slowed.
    Suspense,
    /// Under a big or mega win.
    Celebration,
    FreeGames,
    LockedWilds,
    Vault,
    Wheel,
    Jackpot,
}
