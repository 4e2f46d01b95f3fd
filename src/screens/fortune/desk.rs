//! The fortune table's control deck.

use super::GOLD;
use crate::fortune::{Choice, Fortune};
use crate::machine::Control;
use crate::screens::deck::{self, SMALL_PRINT_Y};
use crate::screens::scene::{Rect, Text};
use crate::screens::widgets::{self, Face, Look, Scene, slot};
use crate::screens::{Action, View};

const DISCLAIMER: &str = "Only entertainment · It is free, foretells nothing and changes no game";

pub fn draw(scene: &mut Scene, view: View, fortune: &Fortune) {
    deck::ground(scene, view);
    for (choice, place) in [
        (Choice::Leave, slot(118.0, 322.0)),
        (Choice::Selection, slot(900.0, 300.0)),
        (Choice::Again, slot(1216.0, 300.0)),
        (Choice::Continue, slot(1532.0, 370.0)),
    ] {
        if fortune.choices().contains(&choice) {
            button(scene, fortune, choice, place);
        }
    }
    if !fortune.choices().contains(&Choice::Continue) {
        widgets::heading(scene, "The Fortune Table", Rect::new(760.0, 954.0, 1130.0, 76.0));
    }
    deck::session(scene, view);
    scene.text(DISCLAIMER, (1210.0, SMALL_PRINT_Y), Text::label(21.0).color(GOLD).fit(1340.0));
    deck::demo_tag(scene, view);
}

pub fn action(choice: Choice) -> Action {
    Action::Control(Control::Fortune(choice))
}

pub fn button(scene: &mut Scene, fortune: &Fortune, choice: Choice, place: Rect) {
    let caption = match choice {
        Choice::Tarot => "Tarot",
        Choice::CrystalBall => "Crystal ball",
        Choice::Continue => "Continue",
        Choice::Again => "Again",
        Choice::Selection => "Selection",
        Choice::Leave => "Leave",
    };
    let look =
        if fortune.offers(choice) { Look::focused_if(fortune.focus() == Some(choice)) } else { Look::Off };
    widgets::button(scene, place, Face::Caption(caption), look, action(choice));
}
