//! Reading features, and checking that their return can be worked out.

use toml::Spanned;

use super::reader::{Checked, Reader, same_name};
use super::schema::{self, Counts, File, Number};
use crate::game::features::{Counting, Features, FreeRule, Play, Trigger, WheelRule};
use crate::game::pays::ByCount;
use crate::game::progressive::PARTS;
use crate::game::{FreeKind, Game, Prize, Progressive, Symbol, limits, odds};
use crate::input_file::unknown;

fn trigger(symbol: Symbol, counting: Counting, awards: ByCount, play: Play) -> Trigger {
    Trigger { symbol, counting, awards, top_bet_only: false, play }
}

impl Reader<'_> {
    pub fn features(&self, file: &File, top_bet: u64) -> Checked<Features> {
        let triggers = [
            file.vault.as_ref().map(|vault| self.vault(vault, top_bet)),
            file.free_games.as_ref().map(|free| self.free_games(free, file)),
            file.scattered_spins.as_ref().map(|spins| self.scattered_spins(spins)),
            file.locking_wilds.as_ref().map(|locking| self.locking_wilds(locking, file)),
        ];
        let triggers = triggers.into_iter().flatten().collect::<Checked<_>>()?;
        let mut features = Features { triggers, ..Features::default() };
        for level in &file.progressives {
            self.progressive(level, file, &mut features)?;
        }
        let wheel = |wheel| self.wheel(wheel, &features.progressives, top_bet);
        features.wheel = file.wheel.as_ref().map(wheel).transpose()?;
        Ok(features)
    }

    /// Counts up to `most`, to awards from 1 to `largest`.
    fn awards(&self, table: &Counts, most: usize, what: &str, largest: u64) -> Checked<ByCount> {
        if table.get_ref().is_empty() {
            return self.fail(table, "expected at least one count, as in { 3 = 10 }");
        }
        self.counts(table, most, |number| self.number(number, what, 1..=largest))
    }

    fn free_rule(&self, kind: FreeKind, multiplier: Option<&Number>) -> Checked<FreeRule> {
        Ok(FreeRule {
            kind,
            multiplier: self.multiplier(multiplier)?,
            retrigger: false,
            offers: None,
            stay: None,
        })
    }

    fn vault(&self, vault: &schema::Vault, top_bet: u64) -> Checked<Trigger> {
        let prizes = self.list(&vault.prizes, "prizes", 2..=limits::PRIZES)?;
        let awards = self.awards(&vault.picks, self.reels * self.rows, "picks", prizes.len() as u64)?;
        let prizes = prizes.iter().map(|prize| self.pay(prize, top_bet)).collect::<Checked<_>>()?;
        Ok(trigger(self.symbol(&vault.symbol)?, Counting::Anywhere, awards, Play::Vault(prizes)))
    }

    fn free_games(&self, free: &schema::FreeGames, file: &File) -> Checked<Trigger> {
        let Some(scatter) = &file.scatter else {
            return self.fail(&free.trigger, "`[free_games]` needs a `[scatter]` to start it");
        };
        let awards =
            self.awards(&free.trigger, self.reels * self.rows, "free games", limits::AWARDED_GAMES)?;
        let rule = FreeRule {
            retrigger: free.retrigger,
            ..self.free_rule(FreeKind::Plain, free.multiplier.as_ref())?
        };
        Ok(trigger(self.symbol(&scatter.symbol)?, Counting::Anywhere, awards, Play::Free(rule)))
    }

    fn scattered_spins(&self, spins: &schema::ScatteredSpins) -> Checked<Trigger> {
        let count = self.number(&spins.count, "a count", 1..=(self.reels * self.rows) as u64)?;
        let offers =
            self.counts(&spins.offers, limits::AWARDED_GAMES as usize, |weight| self.weight(weight))?;
        let (games, weights) = offers.0.into_iter().unzip();
        let offers = Some((games, self.weights(&spins.offers, weights)?));
        let rule = FreeRule { offers, ..self.free_rule(FreeKind::Revealed, spins.multiplier.as_ref())? };
        let awards = ByCount(vec![(count as u32, 1)]);
        Ok(Trigger {
            top_bet_only: spins.top_bet_only.unwrap_or(true),
            ..trigger(self.symbol(&spins.symbol)?, Counting::Anywhere, awards, Play::Free(rule))
        })
    }

    fn locking_wilds(&self, locking: &schema::LockingWilds, file: &File) -> Checked<Trigger> {
        if file.wild.is_none() {
            return self.fail(&locking.symbol, "`[locking_wilds]` needs a `[wild]`");
        }
        let awards = self.awards(&locking.trigger, self.reels, "free games", limits::AWARDED_GAMES)?;
        let stay = locking.stay.as_ref().map(|stay| self.number(stay, "`stay`", 1..=limits::AWARDED_GAMES));
        let stay = stay.transpose()?.map(|games| games as u8);
        let rule = FreeRule { stay, ..self.free_rule(FreeKind::LockedWilds, locking.multiplier.as_ref())? };
        Ok(trigger(self.symbol(&locking.symbol)?, Counting::FromLeft, awards, Play::Free(rule)))
    }

    fn progressive(&self, level: &schema::Progressive, file: &File, features: &mut Features) -> Checked<()> {
        let (name, index) = (self.name(&level.name)?, features.progressives.len());
        if index == limits::PROGRESSIVES {
            return self.fail(&level.name, format!("more than the limit of {index} progressives"));
        } else if features.progressives.iter().any(|other| same_name(&other.name, &name)) {
            return self.fail(&level.name, "another progressive has this name");
        }
        let parts = level.rate.get_ref() * PARTS as f64 / 100.0;
        if !(0.0..=PARTS as f64).contains(&parts) || (parts - parts.round()).abs() > 1e-6 {
            return self
                .fail(&level.rate, "a rate is a percentage from 0 to 100, with at most four decimals");
        }
        let seed = self.number(&level.seed, "a seed", 1..=limits::PAY)?;
        let ceiling = self.number(&level.ceiling, "the ceiling", seed..=limits::PAY)?;
        features.progressives.push(Progressive { name, seed, rate_ppm: parts.round() as u64, ceiling });
        match (&level.symbol, &level.count) {
            (None, None) => {}
            (None, Some(count)) => return self.fail(count, "`count` goes with `symbol`"),
            (Some(symbol), _) if file.lines.is_none() => {
                return self.fail(symbol, "this progressive needs `lines`");
            }
            (Some(symbol), count) => {
                let reels = self.reels as u64;
                let count =
                    count.as_ref().map_or(Ok(reels), |count| self.number(count, "a count", 1..=reels))?;
                let (awards, play) = (ByCount(vec![(count as u32, 1)]), Play::Jackpot(index as u8));
                features.triggers.push(trigger(self.symbol(symbol)?, Counting::OnLine, awards, play));
            }
        }
        Ok(())
    }

    fn wheel(&self, wheel: &schema::Wheel, levels: &[Progressive], top_bet: u64) -> Checked<WheelRule> {
        let prize = |segment: &Spanned<toml::Value>| match segment.get_ref() {
            toml::Value::Integer(pay) => {
                self.pay(&Spanned::new(segment.span(), *pay), top_bet).map(Prize::Credits)
            }
            toml::Value::String(name) => match levels.iter().position(|level| same_name(&level.name, name)) {
                Some(level) => Ok(Prize::Jackpot(level as u8)),
                None => {
                    self.fail(segment, unknown("progressive", name, levels.iter().map(|level| &level.name)))
                }
            },
            _ => self.fail(segment, "a segment is a whole multiple of the bet, or the name of a progressive"),
        };
        let segments = self.list(&wheel.segments, "segments", 2..=limits::PRIZES)?.iter().map(prize);
        let one_in = self.number(&wheel.one_in, "`one_in`", 1..=1_000_000_000)?;
        Ok(WheelRule { one_in, segments: segments.collect::<Checked<_>>()? })
    }

    pub fn check_features(&self, file: &File, game: &Game) -> Checked<()> {
        for trigger in &game.features.triggers {
            match (&trigger.play, &file.free_games) {
                (Play::Free(rule), Some(free)) if rule.retrigger => {
                    let counts = odds::anywhere(&game.reel_set(true).all_row_sets(trigger.symbol));
                    let added = odds::mean_award(&counts, &trigger.awards);
                    if !odds::retriggers_end(&counts, &trigger.awards, limits::FREE_GAMES) {
                        let fault = match added < 1.0 {
                            true => format!("could run past the limit of {} games", limits::FREE_GAMES),
                            false => "never end".into(),
                        };
                        let cause = format!("the free games {fault}: each adds {added:.3} more on average");
                        return self.fail(&free.trigger, cause);
                    }
                }
                (Play::Jackpot(level), _) => {
                    let reels = game.base.all_row_sets(trigger.symbol);
                    if odds::on_a_line(&reels[..trigger.least() as usize], game.lines()).is_none() {
                        let cause = "this progressive can be won in too many ways to work out its odds; \
                                     use fewer lines, or keep its symbol unstacked on strips";
                        return self.fail(&file.progressives[usize::from(*level)].name, cause);
                    }
                }
                _ => {}
            }
        }
        match (0..)
            .zip(&file.progressives)
            .find(|(at, level)| level.symbol.is_none() && !game.features.on_wheel(*at))
        {
            Some((_, level)) => {
                self.fail(&level.name, "nothing wins this: give it a `symbol` or a wheel segment")
            }
            None => Ok(()),
        }
    }
}
