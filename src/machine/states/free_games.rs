//! Free games, with or without locking wilds.

use super::{Featured, Phase, Tier};
use crate::cue::Cue;
use crate::game::{Feature, FreeGame, FreeGames, FreeKind, Lock};
use crate::machine::{Machine, Reels};

impl<'a> Featured<'a> {
    /// The free games and the offer taken, once that is known.
    fn offer(&self) -> Option<(&'a FreeGames, usize)> {
        let Feature::FreeGames(free) = self.feature else { return None };
        let offer = if free.kind == FreeKind::Revealed { usize::from(*self.chosen.first()?) } else { 0 };
        Some((free, offer))
    }

    /// The free games awarded at the start. Zero until a star has been touched.
    pub fn games_awarded(&self) -> u32 {
        self.offer().map_or(0, |(free, offer)| free.offers[offer])
    }

    /// The free games that have landed.
    pub fn games_seen(&self) -> &'a [FreeGame] {
        self.offer().and_then(|(free, offer)| free.played(offer).get(..self.play.landed)).unwrap_or_default()
    }

    /// Free games still to start. A retrigger counts once it has landed.
    pub fn games_remaining(&self) -> u32 {
        let added: u32 = self.games_seen().iter().map(|game| game.added).sum();
        let started = self.play.landed as u32 + u32::from(self.play.phase == Phase::Playing);
        (self.games_awarded() + added).saturating_sub(started)
    }

    /// The wilds that are locked for the game being played, or for the next one.
    pub fn locks(&self) -> &'a [Lock] {
        self.games_seen().last().map_or(&[], |game| &game.locks)
    }

    fn next_game(&self) -> Option<&'a FreeGame> {
        self.offer().and_then(|(free, offer)| free.played(offer).get(self.play.landed))
    }

    pub(super) fn next_free_phase(&self) -> Phase {
        match self.play.phase {
            Phase::Bell if self.offer().is_none() => Phase::Choosing,
            Phase::Bell | Phase::Opened => Phase::Intro,
            _ if self.next_game().is_none() => Phase::Total,
            Phase::Intro => Phase::Ready,
            _ => Phase::Playing,
        }
    }
}

impl Machine {
    /// Starts a game or shows its result, and gives the phase's length in milliseconds.
    pub(super) fn begin_free_phase(&mut self, phase: Phase) -> u64 {
        let Some(featured) = self.featured() else { return 0 };
        if phase == Phase::Playing {
            let Some(spin) = featured.next_game().map(|game| game.spin.clone()) else { return 0 };
            self.table.reels = Some(Reels::start(self.now, true, std::time::Duration::ZERO));
            self.aim_reels(&spin, self.bet());
            self.cue(Cue::SpinStart);
            return 0;
        }
        let Some((game, earlier)) = featured.games_seen().split_last() else { return 0 };
        let before = earlier.last().map_or(&[][..], |game| &game.locks);
        let locked = game.locks.iter().any(|lock| before.iter().all(|old| old.cell != lock.cell));
        let (retriggered, won) = (game.added > 0, !game.spin.wins.is_empty());
        let celebrated = Tier::of(self.money(game.spin.credits()), self.stake()).is_some();
        let cues = [
            (locked, Cue::Lock),
            (retriggered, Cue::Bell),
            (celebrated, Cue::WinPlain),
            (celebrated, Cue::Coins),
        ];
        cues.into_iter().filter(|(due, _)| *due).for_each(|(_, cue)| self.cue(cue));
        match () {
            () if retriggered || celebrated => 2200,
            () if locked || won => 1200,
            () => 450,
        }
    }

    /// Puts the last game back on the reels, and waits for the player before the next.
    pub(super) fn resume_free_games(&mut self) -> Phase {
        let Some(featured) = self.featured() else { return Phase::Total };
        let more = featured.next_game().is_some();
        let Some(last) = featured.games_seen().last() else { return Phase::Opened };
        self.table.spin = last.spin.clone();
        if more { Phase::Ready } else { Phase::Total }
    }
}
