//! The phases that every feature goes through. `free_games` and `bonus` say what comes when.

use std::time::Duration;

use reelhouse_hal::panel::Button;

use super::{Tier, count_up};
use crate::cue::{Cue, Music};
use crate::game::{Feature, FreeKind};
use crate::ledger::{BookedRound, Money, Record};
use crate::machine::{Control, Machine, State};

/// A feature's total counts up for this long.
pub const TOTAL_COUNT: Duration = Duration::from_millis(1800);
/// The last seconds of a timed choice are sounded.
const COUNTDOWN_SECONDS: u32 = 5;

/// Free games: `Bell`, [`Choosing`, `Opened`], `Intro`, `Ready`, then `Playing` and `Result` for each.
/// The vault: `Bell`, `Intro`, then `Choosing` and `Opened` for each pick, and `Result`.
/// The wheel: `Bell`, `Intro`, `Ready`, `Playing`, `Result`. A jackpot: `Bell`.
/// All end with `Total` and `Return`, except a wheel that hands over to a jackpot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// A hold on the triggering board.
    Bell,
    /// The transition in, and what has been won.
    Intro,
    /// Waiting for a star or a box. The time-out takes the one at the cursor.
    Choosing,
    /// The last choice is shown; for stars, the others too.
    Opened,
    /// "Press to start".
    Ready,
    /// The reels or the wheel turn.
    Playing,
    /// A free game's wins, the wheel's prize, or the boxes that were not picked.
    Result,
    /// What the feature paid.
    Total,
    /// The transition back to the main game.
    Return,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub phase: Phase,
    /// When the phase ends by itself. A press may cut it short.
    pub length: Duration,
    /// Which of the round's features this is.
    pub feature: usize,
    /// The place that the buttons would choose.
    pub cursor: u8,
    /// How many of the feature's choices, and of its free games, have been shown.
    pub opened: usize,
    pub landed: usize,
    /// When `Total` began. Its picture goes on moving through `Return`.
    pub closing_since: Duration,
    /// Ticks sounded in this phase, or `None` when there are to be no more.
    pub(super) ticks: Option<u32>,
}

/// The feature in play.
pub struct Featured<'a> {
    pub play: Play,
    pub round: &'a BookedRound,
    pub feature: &'a Feature,
    /// The choices that have been shown.
    pub chosen: &'a [u8],
}

impl Machine {
    pub fn featured(&self) -> Option<Featured<'_>> {
        let (State::Bonus(play) | State::FreeGames(play) | State::LockedWilds(play)) = self.state else {
            return None;
        };
        let round = self.books.round.as_ref()?;
        let chosen = round.chosen.get(play.feature)?.get(..play.opened)?;
        Some(Featured { play, round, feature: round.round.features.get(play.feature)?, chosen })
    }

    /// What the feature in play has been seen to pay so far.
    pub fn feature_win(&self) -> Money {
        let Some(featured) = self.featured().filter(|it| it.play.feature == it.round.features_ended) else {
            return Money::ZERO;
        };
        match featured.feature {
            Feature::FreeGames(_) => {
                self.money(featured.games_seen().iter().map(|game| game.spin.credits()).sum())
            }
            Feature::Vault(_) => self.money(featured.feature.credits(featured.chosen)),
            Feature::Wheel(_) if featured.play.landed > 0 => self.money(featured.feature.credits(&[])),
            Feature::Jackpot(_) if featured.play.phase != Phase::Bell => {
                self.awards(featured.round).amounts[featured.play.feature]
            }
            Feature::Wheel(_) | Feature::Jackpot(_) => Money::ZERO,
        }
    }

    /// How the feature's total is greeted. `None` is a plain total, for no more than the stake.
    pub fn feature_tier(&self) -> Option<Tier> {
        Tier::of(self.feature_win(), self.stake())
    }

    /// The closing screen's figure, which counts up if it is celebrated.
    pub fn feature_total(&self) -> Money {
        match self.featured() {
            Some(Featured { play: Play { phase: Phase::Total, ticks: Some(_), .. }, .. }) => {
                count_up(Money::ZERO, self.feature_win(), self.elapsed(), TOTAL_COUNT)
            }
            _ => self.feature_win(),
        }
    }

    /// Whether a feature is waiting for a press or its time-out.
    pub fn awaits_player(&self) -> bool {
        self.featured()
            .is_some_and(|it| matches!(it.play.phase, Phase::Choosing | Phase::Ready | Phase::Total))
    }

    /// Starts the round's next feature, or settles the round if there is none.
    pub(super) fn next_feature(&mut self) {
        let Some(round) = &self.books.round else { return };
        let Some((_, chosen)) = round.feature() else { return self.settle() };
        let play = Play {
            phase: Phase::Bell,
            length: Duration::ZERO,
            feature: round.features_ended,
            cursor: 0,
            opened: chosen.len(),
            landed: round.landed,
            closing_since: Duration::ZERO,
            ticks: None,
        };
        self.table.spin = round.round.spin.clone();
        if play.opened == 0 && play.landed == 0 {
            return self.enter_phase(play, Phase::Bell);
        }
        self.set_play(play);
        let phase = self.resumed_phase();
        self.enter_phase(play, phase);
    }

    /// After a power cut or a tilt, with the paid spin long landed.
    pub(super) fn resume_feature(&mut self) {
        if let Some(round) = &self.books.round {
            self.table.spin = round.round.spin.clone();
        }
        self.table.outcome = None;
        self.enter(State::Spin);
        self.next_feature();
    }

    fn resumed_phase(&mut self) -> Phase {
        match self.featured().map(|it| it.feature) {
            Some(Feature::FreeGames(_)) => self.resume_free_games(),
            Some(Feature::Vault(_)) => Phase::Opened,
            _ => Phase::Result,
        }
    }

    pub(super) fn set_play(&mut self, play: Play) {
        self.state = match self.books.round.as_ref().and_then(|round| round.round.features.get(play.feature))
        {
            Some(Feature::FreeGames(free)) if free.kind == FreeKind::LockedWilds => State::LockedWilds(play),
            Some(Feature::FreeGames(_)) => State::FreeGames(play),
            _ => State::Bonus(play),
        };
    }

    pub(super) fn enter_phase(&mut self, mut play: Play, phase: Phase) {
        (play.phase, play.ticks, self.entered) = (phase, Some(0), self.now);
        if phase == Phase::Total {
            play.closing_since = self.now;
        }
        self.set_play(play);
        let free = !matches!(self.state, State::Bonus(_));
        let jackpot = matches!(self.featured().map(|it| it.feature), Some(Feature::Jackpot(_)));
        let celebrated = self.feature_tier().is_some();
        let (length_ms, cues): (u64, &[Cue]) = match phase {
            Phase::Bell => (1000, &[Cue::Bell]),
            Phase::Intro if free => (3200, &[Cue::Transition, Cue::Congratulations]),
            Phase::Intro => (2400, &[Cue::Transition]),
            Phase::Choosing => (15_000, &[]),
            Phase::Opened => (if free { 2600 } else { 1100 }, &[Cue::Reveal]),
            Phase::Ready => (10_000, &[]),
            Phase::Playing | Phase::Result if free => (self.begin_free_phase(phase), &[]),
            Phase::Playing | Phase::Result => (self.begin_bonus_phase(phase), &[]),
            Phase::Total if !celebrated => (4000, &[Cue::Transition]),
            Phase::Total if jackpot => (14_000, &[Cue::Jackpot, Cue::Coins]),
            Phase::Total => (8000, &[Cue::Transition, Cue::Congratulations, Cue::Coins]),
            Phase::Return => (700, &[Cue::Transition]),
        };
        cues.iter().for_each(|&cue| self.cue(cue));
        play.length = Duration::from_millis(length_ms);
        play.ticks = play.ticks.filter(|_| phase != Phase::Total || celebrated);
        if phase == Phase::Choosing && !self.can_choose(play.cursor) {
            play.cursor = self.next_place(play.cursor, 1);
        }
        self.set_play(play);
    }

    pub(super) fn advance_feature(&mut self, mut play: Play) {
        let Some(round) = &self.books.round else { return };
        if round.features_ended > play.feature {
            return self.next_feature();
        }
        if round.chosen[play.feature].len() > play.opened {
            return self.enter_phase(Play { opened: play.opened + 1, ..play }, Phase::Opened);
        }
        if round.landed > play.landed {
            return self.enter_phase(Play { landed: play.landed + 1, ..play }, Phase::Result);
        }
        let free = !matches!(self.state, State::Bonus(_));
        match play.phase {
            Phase::Total => self.sound_count(&mut play.ticks, TOTAL_COUNT),
            Phase::Choosing | Phase::Ready => self.sound_countdown(&mut play),
            Phase::Playing if free => self.advance_reels(),
            Phase::Playing => self.sound_wheel(&mut play),
            _ => {}
        }
        self.set_play(play);
        if self.elapsed() < play.length || self.table.reels.is_some() || !self.can_commit() {
            return;
        }
        // Whatever changes the round's progress is written first, and picked up above.
        match play.phase {
            Phase::Choosing => self.commit([Record::Chose { place: play.cursor }]),
            Phase::Playing => self.commit([Record::Landed]),
            Phase::Ready => self.enter_phase(play, Phase::Playing),
            Phase::Total => self.enter_phase(play, Phase::Return),
            phase => {
                match self.featured().filter(|_| phase != Phase::Return).and_then(|it| it.next_phase()) {
                    Some(next) => self.enter_phase(play, next),
                    None => self.commit([Record::FeatureEnded]),
                }
            }
        }
    }

    fn sound_countdown(&mut self, play: &mut Play) {
        let left = play.length.saturating_sub(self.elapsed());
        let due = COUNTDOWN_SECONDS.saturating_sub(left.as_secs() as u32);
        if !left.is_zero() && play.ticks.is_some_and(|sounded| due > sounded) {
            play.ticks = Some(due);
            self.cue(Cue::Countdown);
        }
    }

    pub(super) fn control_feature(&mut self, mut play: Play, control: Control) {
        use Button::{Back, BetDown, BetUp, Left, Right, Select, Spin};
        // A choice that has been made stands while it waits for the ledger.
        let choosing = play.phase == Phase::Choosing && self.elapsed() < play.length;
        match (control, play.phase) {
            (Control::Button(Back), _) => self.queue_exit(),
            (Control::Pick(place), _) if choosing && self.can_choose(place) => {
                (play.cursor, play.length) = (place, self.elapsed());
            }
            (Control::Button(button @ (Left | Right | BetUp | BetDown)), _) if choosing => {
                play.cursor =
                    self.next_place(play.cursor, if matches!(button, Right | BetUp) { 1 } else { -1 });
                self.cue(Cue::Button);
            }
            (Control::Button(Spin | Select), Phase::Playing) => self.skill_stop(),
            (Control::Button(Spin | Select), Phase::Total) if play.ticks.is_some() => play.ticks = None,
            (
                Control::Button(Spin | Select),
                Phase::Choosing | Phase::Ready | Phase::Result | Phase::Total,
            ) => {
                play.length = play.length.min(self.elapsed());
            }
            _ => {}
        }
        self.set_play(play);
    }

    fn can_choose(&self, place: u8) -> bool {
        self.books.round.as_ref().is_some_and(|round| round.can_choose(place))
    }

    /// The next place that is still closed, going round.
    fn next_place(&self, from: u8, step: i32) -> u8 {
        let places = self.featured().map_or(0, |it| it.feature.choices().1) as i32;
        let mut round = (1..=places).map(|steps| (i32::from(from) + steps * step).rem_euclid(places) as u8);
        round.find(|&place| self.can_choose(place)).unwrap_or(from)
    }

    pub(in crate::machine) fn feature_music(&self, play: Play) -> Option<Music> {
        Some(match self.featured()?.feature {
            _ if matches!(play.phase, Phase::Bell | Phase::Return) => return None,
            _ if play.phase == Phase::Total && self.feature_tier().is_none() => return None,
            Feature::FreeGames(free) if free.kind == FreeKind::LockedWilds => Music::LockedWilds,
            Feature::FreeGames(_) => Music::FreeGames,
            Feature::Vault(_) => Music::Vault,
            Feature::Wheel(_) => Music::Wheel,
            Feature::Jackpot(_) => Music::Jackpot,
        })
    }
}
