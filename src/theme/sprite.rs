//! The sprites that every theme has, as `docs/themes.md` lists them.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{Layout, Rect};

/// A picture in a theme's `art/` folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter)]
#[strum(serialize_all = "kebab-case")]
pub enum Sprite {
    Backdrop,
    BackdropFreeGames,
    BackdropLockedWilds,
    BackdropVault,
    BackdropWheel,
    BackdropJackpot,
    /// Draw it at `layout.frame`. Its middle is left out.
    Frame,
    Reel,
    Divider,
    ReelShade,
    /// The game's name, lettered, if the theme has no logo.
    Logo,
    Deck,
    Button,
    ButtonLit,
    Meter,
    Panel,
    Spin,
    SpinLit,
    CellFrame,
    Bulb,
    #[strum(serialize = "jackpot-1")]
    Jackpot1,
    #[strum(serialize = "jackpot-2")]
    Jackpot2,
    Ribbon,
    #[strum(serialize = "coin-1")]
    Coin1,
    #[strum(serialize = "coin-2")]
    Coin2,
    #[strum(serialize = "coin-3")]
    Coin3,
    #[strum(serialize = "coin-4")]
    Coin4,
    #[strum(serialize = "coin-5")]
    Coin5,
    #[strum(serialize = "coin-6")]
    Coin6,
    #[strum(serialize = "coin-7")]
    Coin7,
    #[strum(serialize = "coin-8")]
    Coin8,
    Glow,
    Rays,
    Sparkle,
    Beam,
    ReelGlow,
    Lock,
    Box,
    BoxOpen,
    WheelRim,
    WheelHub,
    WheelPointer,
    BenchPlate,
    BenchToggle,
    BenchKey,
    BenchLens,
    BenchNote,
    BenchTower,
}

/// A part of a game that has art of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
pub enum FeatureArt {
    FreeGames,
    LockedWilds,
    Vault,
    Wheel,
    Jackpot,
    /// No game asks for it, so it is rasterised only when the bench is first pulled out.
    Bench,
}

/// How a file of another shape is made to fill its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Fit {
    Stretch,
    /// Whole and centred.
    Contain,
    /// Cropped, and made opaque.
    Cover,
}

pub(super) struct Spec {
    pub size: (f32, f32),
    pub corner: f32,
    pub fit: Fit,
}

impl Sprite {
    /// Half a turn of a coin.
    pub const COINS: [Self; 8] = [
        Self::Coin1,
        Self::Coin2,
        Self::Coin3,
        Self::Coin4,
        Self::Coin5,
        Self::Coin6,
        Self::Coin7,
        Self::Coin8,
    ];

    pub(super) fn feature(self) -> Option<FeatureArt> {
        match self {
            Self::BackdropFreeGames => Some(FeatureArt::FreeGames),
            Self::BackdropLockedWilds | Self::Lock => Some(FeatureArt::LockedWilds),
            Self::BackdropVault | Self::Box | Self::BoxOpen => Some(FeatureArt::Vault),
            Self::BackdropWheel | Self::WheelRim | Self::WheelHub | Self::WheelPointer => {
                Some(FeatureArt::Wheel)
            }
            Self::BackdropJackpot | Self::Jackpot1 | Self::Jackpot2 => Some(FeatureArt::Jackpot),
            Self::BenchPlate
            | Self::BenchToggle
            | Self::BenchKey
            | Self::BenchLens
            | Self::BenchNote
            | Self::BenchTower => Some(FeatureArt::Bench),
            _ => None,
        }
    }

    pub(super) fn spec(self, layout: &Layout, reel: Rect) -> Spec {
        use Fit::{Contain, Cover, Stretch};
        let (w, h, corner, fit) = match self {
            Self::Backdrop => (1920.0, 1080.0, 0.0, Cover),
            Self::BackdropFreeGames
            | Self::BackdropLockedWilds
            | Self::BackdropVault
            | Self::BackdropWheel
            | Self::BackdropJackpot => (1280.0, 720.0, 0.0, Cover),
            Self::Frame => (layout.frame.w, layout.frame.h, 0.0, Stretch),
            Self::Reel => (reel.w, reel.h, 0.0, Stretch),
            Self::Divider => (layout.gap.max(1.0), reel.h, 0.0, Stretch),
            Self::ReelShade => (64.0, 120.0, 0.0, Stretch),
            Self::Logo => (layout.logo.w, layout.logo.h, 0.0, Contain),
            Self::Deck => (1920.0, 156.0, 0.0, Stretch),
            Self::Button | Self::ButtonLit | Self::Meter => (128.0, 104.0, 32.0, Stretch),
            Self::Panel => (384.0, 384.0, 96.0, Stretch),
            Self::Spin | Self::SpinLit => (200.0, 200.0, 0.0, Contain),
            Self::CellFrame => (256.0, 256.0, 48.0, Stretch),
            Self::Bulb => (48.0, 48.0, 0.0, Contain),
            Self::Jackpot1 | Self::Jackpot2 => (460.0, 140.0, 0.0, Stretch),
            Self::Ribbon => (1200.0, 300.0, 0.0, Stretch),
            Self::Coin1
            | Self::Coin2
            | Self::Coin3
            | Self::Coin4
            | Self::Coin5
            | Self::Coin6
            | Self::Coin7
            | Self::Coin8
            | Self::Sparkle => (96.0, 96.0, 0.0, Contain),
            Self::Glow => (256.0, 256.0, 0.0, Stretch),
            Self::Rays => (768.0, 768.0, 0.0, Stretch),
            Self::Beam => (64.0, 48.0, 0.0, Stretch),
            Self::ReelGlow => (256.0, 512.0, 64.0, Stretch),
            Self::Lock => (96.0, 112.0, 0.0, Contain),
            Self::Box | Self::BoxOpen => (280.0, 200.0, 0.0, Contain),
            Self::WheelRim => (900.0, 900.0, 0.0, Stretch),
            Self::WheelHub => (220.0, 220.0, 0.0, Contain),
            Self::WheelPointer => (120.0, 160.0, 0.0, Contain),
            Self::BenchPlate => (128.0, 128.0, 32.0, Stretch),
            Self::BenchToggle | Self::BenchKey | Self::BenchLens => (64.0, 64.0, 0.0, Contain),
            Self::BenchNote => (218.0, 86.0, 0.0, Stretch),
            Self::BenchTower => (92.0, 86.0, 0.0, Stretch),
        };
        Spec { size: (w, h), corner, fit }
    }
}
