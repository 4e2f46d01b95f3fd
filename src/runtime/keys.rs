//! What each key of a keyboard does.

use reelhouse_hal::panel::Button;

/// By the names that `sdl::Input` gives keys.
pub fn button(key: &str) -> Option<Button> {
    Some(match key {
        "space" => Button::Spin,
        "return" | "keypad-enter" => Button::Select,
        "w" | "up" => Button::BetUp,
        "s" | "down" => Button::BetDown,
        "a" | "left" => Button::Left,
        "d" | "right" => Button::Right,
        "m" => Button::MaxBet,
        "c" => Button::CashOut,
        "p" => Button::Help,
        "escape" => Button::Back,
        "t" => Button::Attendant,
        "f" => Button::Credit,
        _ => return None,
    })
}

/// Whether the key writes a character, and so belongs to a dialog's field while one is open.
pub fn writes(key: &str) -> bool {
    key == "space" || key.chars().count() == 1
}
