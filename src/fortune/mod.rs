//! A sitting at the fortune table. Pure, and it knows nothing of money or of the game's generator.

mod arcana;
mod question;

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};
use reelhouse_hal::panel::Button;

pub use self::arcana::{ARCANA, Card};
pub use self::question::{LONGEST_QUESTION, Question};
use crate::keypad::{Key, step};

/// From one character of speech to the next.
pub const LETTER: Duration = Duration::from_millis(28);
/// The most that one tick moves the scene on, so that a stall skips nothing.
pub const LONGEST_STEP: Duration = Duration::from_millis(250);
/// What each of the three cards stands for.
pub const SPREAD: [&str; 3] = ["Past", "Present", "Future"];

/// A number is a place in the spread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Selection,
    Asking,
    Shuffling,
    Dealing(usize),
    Turning(usize),
    Reading(usize),
    Closing,
    Rising,
    Gazing,
    NoAnswer,
}

impl Stage {
    /// How long it lasts and what follows, unless it waits for the player.
    fn timed(self) -> Option<(Duration, Self)> {
        let (ms, next) = match self {
            Self::Shuffling => (3200, Self::Dealing(0)),
            Self::Dealing(2) => (1000, Self::Turning(0)),
            Self::Dealing(place) => (1000, Self::Dealing(place + 1)),
            Self::Turning(place) => (800, Self::Reading(place)),
            Self::Reading(2) => (3600, Self::Closing),
            Self::Reading(place) => (3600, Self::Turning(place + 1)),
            Self::Rising => (2400, Self::Gazing),
            Self::Gazing => (6000, Self::NoAnswer),
            Self::Selection | Self::Asking | Self::Closing | Self::NoAnswer => return None,
        };
        Some((Duration::from_millis(ms), next))
    }

    /// How many cards have been read, or are being read.
    pub fn cards_read(self) -> usize {
        match self {
            Self::Turning(place) => place,
            Self::Reading(place) => place + 1,
            Self::Closing => SPREAD.len(),
            _ => 0,
        }
    }
}

/// A button of the fortune table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Tarot,
    CrystalBall,
    Continue,
    Again,
    Selection,
    Leave,
}

/// What the player does at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Choice(Choice),
    Button(Button),
    /// A key on the screen, by its place in reading order.
    Key(usize),
    /// A character from a real keyboard. Backspace is U+0008.
    Type(char),
}

pub struct Fortune {
    stage: Stage,
    elapsed: Duration,
    /// The last stage and how far it got, so that the teller moves on from where she was.
    before: (Stage, Duration),
    /// Since the teller began her present line.
    speaking: Duration,
    question: Question,
    cards: [Card; 3],
    cursor: Choice,
    whims: ChaCha8Rng,
}

impl Fortune {
    pub fn new(seed: u64) -> Self {
        Self {
            stage: Stage::Selection,
            elapsed: Duration::ZERO,
            before: (Stage::Selection, Duration::ZERO),
            speaking: Duration::ZERO,
            question: Question::default(),
            cards: Default::default(),
            cursor: Choice::Tarot,
            whims: ChaCha8Rng::seed_from_u64(seed),
        }
    }

    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Since the stage began.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// From 0 to 1 through the stage. One that waits for the player is at 1.
    pub fn progress(&self) -> f32 {
        self.stage.timed().map_or(1.0, |(length, _)| self.elapsed.div_duration_f32(length))
    }

    pub fn before(&self) -> (Stage, Duration) {
        self.before
    }

    pub fn question(&self) -> &Question {
        &self.question
    }

    pub fn cards(&self) -> [Card; 3] {
        self.cards
    }

    /// The teller's whole line.
    pub fn speech(&self) -> &'static str {
        match self.stage {
            Stage::Selection => {
                "Welcome, traveller. Shall I lay out the cards, or look into the crystal ball?"
            }
            Stage::Asking => "What would you ask of the cards? Your question stays between us.",
            Stage::Shuffling => "Hold your question in mind while I shuffle.",
            Stage::Dealing(_) => "One for the past, one for the present, one for the future.",
            Stage::Turning(place) => ["First, the past…", "Now, the present…", "Last, the future…"][place],
            Stage::Reading(place) => self.cards[place].meaning(),
            Stage::Closing => {
                "So the cards have fallen. They only tell a story: what comes next is up to you."
            }
            Stage::Rising => "Hush, now. The crystal wakes.",
            Stage::Gazing => "The mist gathers… it turns, and turns again… let me look closer…",
            Stage::NoAnswer => {
                "The ball gives no answer. It is only glass and mist, and cannot know the future."
            }
        }
    }

    /// How many characters of the line have been spoken. It counts on past the end.
    pub fn spoken(&self) -> f32 {
        self.speaking.div_duration_f32(LETTER)
    }

    pub fn speech_finished(&self) -> bool {
        self.speaking >= LETTER * self.speech().chars().count() as u32
    }

    /// Whether nothing more happens until the player acts.
    pub fn waiting(&self) -> bool {
        self.stage.timed().is_none() && self.speech_finished()
    }

    /// The buttons on show, in the order that the cursor visits them.
    pub fn choices(&self) -> &'static [Choice] {
        match self.stage {
            Stage::Selection => &[Choice::Tarot, Choice::CrystalBall, Choice::Leave],
            Stage::Asking => &[Choice::Leave],
            _ => &[Choice::Leave, Choice::Selection, Choice::Again, Choice::Continue],
        }
    }

    pub fn offers(&self, choice: Choice) -> bool {
        match choice {
            Choice::Continue => {
                matches!(self.stage, Stage::Reading(_) | Stage::Gazing) && self.speech_finished()
            }
            Choice::Again => matches!(self.stage, Stage::Closing | Stage::NoAnswer) && self.waiting(),
            _ => self.choices().contains(&choice),
        }
    }

    /// The button under the cursor, unless the keyboard has it.
    pub fn focus(&self) -> Option<Choice> {
        match self.cursor {
            _ if self.stage == Stage::Asking => None,
            Choice::Continue if self.offers(Choice::Again) => Some(Choice::Again),
            cursor => Some(cursor),
        }
    }

    pub fn advance(&mut self, time: Duration) {
        let time = time.min(LONGEST_STEP);
        self.elapsed += time;
        self.speaking += time;
        if let Some((length, next)) = self.stage.timed()
            && let Some(over) = self.elapsed.checked_sub(length)
        {
            self.enter(next);
            self.elapsed = over;
            self.speaking = self.speaking.max(over);
        }
    }

    /// Returns the button that was pressed, if it was on offer. Leaving is for the caller to do.
    pub fn press(&mut self, press: Press) -> Option<Choice> {
        let choice = match press {
            Press::Choice(choice) => choice,
            Press::Button(Button::Back) => Choice::Leave,
            _ if self.stage == Stage::Asking => self.write(press)?,
            Press::Button(Button::Spin | Button::Select) => self.focus()?,
            Press::Button(button) => {
                let mut reachable = self.choices().to_vec();
                reachable.retain(|&it| self.offers(it) || (it == Choice::Continue && !self.waiting()));
                let index = reachable.iter().position(|&it| Some(it) == self.focus())?;
                self.cursor = reachable[step(index, reachable.len(), button)];
                return None;
            }
            Press::Key(_) | Press::Type(_) => return None,
        };
        // The keyboard has a Selection key of its own.
        if !self.offers(choice) && (choice, self.stage) != (Choice::Selection, Stage::Asking) {
            return None;
        }
        match (choice, self.stage) {
            (Choice::Leave, _) => {}
            (Choice::Continue, stage) => self.enter(stage.timed()?.1),
            (Choice::Selection, _) => self.start(Stage::Selection, Choice::Tarot),
            (Choice::Tarot, _) | (Choice::Again, Stage::Closing) => {
                self.start(Stage::Asking, Choice::Continue)
            }
            (Choice::CrystalBall | Choice::Again, _) => self.start(Stage::Rising, Choice::Continue),
        }
        Some(choice)
    }

    fn write(&mut self, press: Press) -> Option<Choice> {
        let (keys, cursor) = (self.question.keys().concat(), self.question.cursor());
        // After typing on a real keyboard, Enter asks.
        let (key, cursor) = match press {
            Press::Type('\u{8}') => (Key::Delete, None),
            Press::Type(letter) => (Key::Type(letter), None),
            Press::Key(index) => (*keys.get(index)?, Some(index)),
            Press::Button(Button::Spin | Button::Select) => (keys[cursor], Some(cursor)),
            Press::Button(button) => {
                self.question.point_at(Some(step(cursor, keys.len(), button)));
                return None;
            }
            _ => return None,
        };
        self.question.point_at(cursor);
        match key {
            Key::Cancel(_) => return Some(Choice::Selection),
            Key::Accept(_) if !self.question.text().is_empty() => self.shuffle(),
            _ => self.question.press(key),
        }
        None
    }

    fn shuffle(&mut self) {
        let mut deck: Vec<usize> = (0..ARCANA.len()).collect();
        for card in &mut self.cards {
            let number = deck.swap_remove(self.whims.next_u32() as usize % deck.len());
            *card = Card { number, reversed: self.whims.next_u32() % 2 == 1 };
        }
        self.enter(Stage::Shuffling);
    }

    fn start(&mut self, stage: Stage, cursor: Choice) {
        (self.question, self.cursor) = (Question::default(), cursor);
        self.enter(stage);
    }

    fn enter(&mut self, stage: Stage) {
        let line = self.speech();
        self.before = (self.stage, self.elapsed);
        (self.stage, self.elapsed) = (stage, Duration::ZERO);
        if self.speech() != line {
            self.speaking = Duration::ZERO;
        }
    }
}
