//! A contract in words and as a bar, and the small card that follows it during a game.

use super::GOLD;
use crate::hall::FLOOR;
use crate::ledger::{Contract, Task};
use crate::machine::Machine;
use crate::screens::scene::{Color, Rect, Scene, Sprite};
use crate::screens::{Action, View, deck};

/// Along the top of the deck, on the right.
const CARD: Rect = Rect::new(1464.0, 888.0, 240.0, 34.0);
/// Along the top of the deck, over the credit meter's left end.
const PROMOTIONAL: Rect = Rect::new(236.0, 888.0, 230.0, 34.0);

pub(super) fn wording(machine: &Machine, contract: &Contract) -> String {
    let (goal, name) = (contract.goal, |id| machine.books().terms.games.iter().find(|game| game.id == id));
    let game = contract.game.as_deref().map_or("any game", |id| name(id).map_or(id, |game| &game.name));
    let count = |one: &str, many: &str| if goal == 1 { one.into() } else { format!("{goal} {many}") };
    let task = match contract.task {
        Task::Play => format!("Play {}", count("a round", "rounds")),
        Task::Win => format!("Win {}", count("a round", "rounds")),
        Task::Feature => format!("Reach {}", count("any feature", "features")),
        Task::FreeGames => format!("Reach free games{}", count("", "times")),
        Task::Patterns => format!("Hit {}", count("a pattern", "patterns")),
        Task::LargePatterns => {
            format!("Hit {} of {} or more symbols", count("a pattern", "patterns"), Task::LARGE_PATTERN)
        }
    };
    format!("{task} on {game}")
}

pub(super) fn tally(contract: &Contract) -> String {
    if contract.claimable() {
        "Reward ready".into()
    } else {
        format!("{} of {}", contract.progress, contract.goal)
    }
}

pub(super) fn bar(scene: &mut Scene<Action>, place: Rect, contract: &Contract) {
    let (radius, done) = (place.h / 2.0, contract.progress as f32 / contract.goal as f32);
    scene.rounded(place, radius, Color::BLACK, Color::hex(0x3c3058));
    if done > 0.0 {
        scene.rounded(Rect { w: (place.w * done).max(place.h), ..place }, radius, GOLD, Color::hex(0xd08818));
    }
}

/// The one nearest to its goal.
pub(super) fn leading<'a>(
    open: impl Iterator<Item = (usize, &'a Contract)>,
) -> Option<(usize, &'a Contract)> {
    open.max_by_key(|(_, contract)| 1000 * contract.progress / contract.goal)
}

/// It keeps still and silent: a contract is there to be glanced at.
pub fn draw_in_game(scene: &mut Scene<Action>, view: View) {
    let machine = view.machine;
    if !machine.books().promotional.is_zero() {
        let words = format!("Promotional {}", view.show(machine.books().promotional));
        deck::tag(scene, &words, PROMOTIONAL, Sprite::Meter);
    }
    let here = machine.open_contracts().filter(|(_, contract)| contract.counts(&machine.game().id));
    if let Some((visitor, contract)) = leading(here) {
        let words = format!("{} · {}", FLOOR.visitors[visitor].name, tally(contract));
        deck::tag(scene, &words, CARD, Sprite::Meter);
    }
}
