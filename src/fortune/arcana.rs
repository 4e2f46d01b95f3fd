//! The 22 major arcana and their traditional meanings.

pub struct Arcanum {
    pub name: &'static str,
    upright: &'static str,
    reversed: &'static str,
}

/// A card as it was dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Card {
    /// Its place in [`ARCANA`], which is the numeral on its face.
    pub number: usize,
    pub reversed: bool,
}

impl Card {
    /// Its name and orientation.
    pub fn title(self) -> String {
        format!("{}, {}", ARCANA[self.number].name, if self.reversed { "reversed" } else { "upright" })
    }

    pub fn meaning(self) -> &'static str {
        let arcanum = &ARCANA[self.number];
        if self.reversed { arcanum.reversed } else { arcanum.upright }
    }
}

const fn card(name: &'static str, upright: &'static str, reversed: &'static str) -> Arcanum {
    Arcanum { name, upright, reversed }
}

/// No meaning speaks of luck or winnings, since it is told beside games of chance.
pub const ARCANA: [Arcanum; 22] = [
    card("The Fool", "A fresh start, made with a light heart.", "A careless step. Look before you leap."),
    card(
        "The Magician",
        "Skill and will. The tools are already yours.",
        "Talent left idle, or a clever trick.",
    ),
    card(
        "The High Priestess",
        "Intuition. Listen to the quiet voice within.",
        "A secret kept, an instinct ignored.",
    ),
    card(
        "The Empress",
        "Care and creation. What you tend will grow.",
        "Care that smothers, or none left for you.",
    ),
    card("The Emperor", "Order, authority and a steady hand.", "A grip too tight, a rule too rigid."),
    card(
        "The Hierophant",
        "Tradition, and a teacher worth hearing.",
        "Old customs questioned. Find your own way.",
    ),
    card(
        "The Lovers",
        "A true bond, and a choice of the heart.",
        "Two hearts out of step, or values at odds.",
    ),
    card(
        "The Chariot",
        "Resolve. Hold the reins and keep your course.",
        "Pulled two ways, with no one steering.",
    ),
    card("Strength", "Quiet courage. Gentleness tames the lion.", "Self-doubt, or a temper off its leash."),
    card(
        "The Hermit",
        "Time alone, and a small light to think by.",
        "Solitude has turned lonely. Open the door.",
    ),
    card(
        "Wheel of Fortune",
        "Seasons turn, and nothing stays as it is.",
        "A setback, or a cycle that needs breaking.",
    ),
    card("Justice", "Truth and fairness. Deeds are weighed.", "A tilted scale, or blame passed along."),
    card(
        "The Hanged Man",
        "A willing pause brings a new point of view.",
        "Stalling, and sacrifice to no purpose.",
    ),
    card("Death", "One chapter ends so that another can begin.", "Holding on to what is already over."),
    card(
        "Temperance",
        "Patience, and all things in good measure.",
        "Too much of one thing. Restore the balance.",
    ),
    card("The Devil", "A habit or a longing has you on its chain.", "The chain is loose. You can walk away."),
    card("The Tower", "Sudden upheaval clears a false foundation.", "A needed change, put off out of fear."),
    card("The Star", "Hope, healing and calm after the storm.", "Faith runs low. Rest, and look up again."),
    card("The Moon", "Dreams and doubts. Not all is as it seems.", "The fog lifts, and old fears shrink."),
    card("The Sun", "Joy, warmth and everything in plain light.", "Gladness behind a passing cloud."),
    card(
        "Judgement",
        "An awakening. Take stock and answer the call.",
        "A call unheeded, or too harsh an inner judge.",
    ),
    card("The World", "A journey complete, a circle closed.", "Nearly there, with loose ends still to tie."),
];
