//! From the config's tables to a machine's setup, with each mode's defaults.

use super::{Config, ConfigFile, DEFAULT_HANDPAY, LoadedGame, values};
use crate::input_file::FileError;
use crate::ledger::{
    ContractTerms, Currency, Identity, Limits, Mode, Money, Preferences, Protection, Screen, Sound, Terms,
};
use crate::machine::{Installed, Setup};

/// Zero turns a limit off.
fn unless_zero(limit: u64) -> Option<u64> {
    (limit > 0).then_some(limit)
}

impl Config {
    pub fn identity(&self) -> Identity {
        let cabinet = &self.file.cabinet;
        Identity { mode: self.mode(), cabinet: cabinet.id.0.clone(), currency: cabinet.currency.0.clone() }
    }

    pub fn currency(&self) -> Currency {
        let table = &self.file.cabinet;
        let usual = Currency::of(&table.currency.0);
        let or = |mark: &Option<toml::Spanned<values::Mark>>, usual: String| {
            mark.as_ref().map_or(usual, |mark| mark.get_ref().0.clone())
        };
        let decimal_mark = or(&table.decimal_mark, usual.decimal_mark);
        Currency {
            // A sign after the amount replaces the usual one before it.
            prefix: or(
                &table.currency_prefix,
                if table.currency_suffix.is_some() { String::new() } else { usual.prefix },
            ),
            suffix: or(&table.currency_suffix, usual.suffix),
            thousands_mark: or(
                &table.thousands_mark,
                if decimal_mark == "," { ".".into() } else { usual.thousands_mark },
            ),
            decimal_mark,
            ..usual
        }
    }

    pub(super) fn setup(&self, games: &[LoadedGame]) -> Result<Setup, FileError> {
        let ConfigFile { cabinet, play, contracts, .. } = &self.file;
        let terms = Terms {
            denomination: Money(cabinet.denomination.0),
            limits: self.limits(),
            free_credit: Money(play.free_credit.0),
            free_play: play.free_play.as_ref().is_some_and(|on| *on.get_ref()),
            ticket_days: cabinet.ticket_days.0 as u16,
            contracts: ContractTerms {
                enabled: contracts.enabled.unwrap_or(self.mode() != Mode::Cash),
                daily_cap: contracts.daily_cap.and_then(|cap| unless_zero(cap.0)).map(Money),
            },
            games: games.iter().map(|game| game.terms.clone()).collect(),
        };
        if let Some(on) = play.free_play.as_ref().filter(|_| terms.free_play && self.mode() == Mode::Cash) {
            return Err(self.source.error(on.span(), "`cash` mode has no free play"));
        }
        let installed = Installed::all(&terms).map_err(|error| {
            let span = self.file.limits.as_ref().map_or(0..0, |limits| limits.span());
            self.source.error(span, error)
        })?;
        let paces = games.iter().map(|game| (game.terms.id.clone(), game.pace())).collect();
        let (in_file, fingerprints, dropped) = Default::default();
        Ok(Setup {
            terms,
            games: installed,
            preferences: self.preferences(),
            paces,
            in_file,
            fingerprints,
            dropped,
        })
    }

    fn preferences(&self) -> Preferences {
        let ConfigFile { cabinet, play, sound, display, protection, .. } = &self.file;
        let in_cash = |value| if self.mode() == Mode::Cash { value } else { 0 };
        Preferences {
            currency: self.currency(),
            site: cabinet.site.0.clone(),
            address: cabinet.address.0.clone(),
            skill_stop: play.skill_stop.unwrap_or(self.mode() != Mode::Cash),
            attract_after: play.attract_after.0 as u32,
            chooser: play.chooser.map(|chooser| chooser.0).unwrap_or_default(),
            meter_unit: self.meter_unit(),
            sound: Sound {
                master: sound.master.0 as u8,
                music: sound.music.0 as u8,
                effects: sound.effects.0 as u8,
                silent_attract: sound.silent_attract,
            },
            screen: Screen {
                sleep_from: display.sleep_from.0,
                sleep_until: display.sleep_until.0,
                rotation: display.rotation.0,
                touch_rotation: display.touch_rotation.unwrap_or(display.rotation).0,
            },
            protection: Protection {
                min_cycle_ms: protection.min_cycle_ms.map_or(in_cash(2500), |ms| ms.0) as u32,
                reality_check: unless_zero(protection.reality_check_minutes.map_or(in_cash(30), |it| it.0))
                    .map(|it| it as u32),
                loss_limit: unless_zero(protection.loss_limit.map_or(0, |it| it.0)).map(Money),
                time_limit: unless_zero(protection.time_limit_minutes.map_or(0, |it| it.0))
                    .map(|it| it as u32),
            },
            time_zone: cabinet.time_zone.as_ref().map(|zone| zone.0.clone()),
        }
    }

    fn limits(&self) -> Limits {
        let table = self.file.limits.as_ref().map(|limits| limits.get_ref().clone()).unwrap_or_default();
        let handpay_win = if self.mode() == Mode::Cash { DEFAULT_HANDPAY } else { 0 };
        // The quickest acceptors take about two seconds a note.
        let notes_per_minute = if self.mode() == Mode::Demo { 0 } else { 40 };
        Limits {
            credit_in: Money(table.credit_in.0),
            handpay_win: unless_zero(table.handpay_win.map_or(handpay_win, |limit| limit.0)).map(Money),
            handpay_ticket: Money(table.handpay_ticket.0),
            credit_meter: Money(table.credit_meter.0),
            max_bet: unless_zero(table.max_bet.map_or(0, |limit| limit.0)).map(Money),
            notes_per_minute: unless_zero(table.notes_per_minute.map_or(notes_per_minute, |limit| limit.0))
                .map(|it| it as u32),
        }
    }

    pub(super) fn check_marks(&self) -> Result<(), FileError> {
        let (table, currency) = (&self.file.cabinet, self.currency());
        match table.thousands_mark.as_ref().or(table.decimal_mark.as_ref()) {
            Some(mark)
                if currency.decimal_mark.is_empty() || currency.decimal_mark == currency.thousands_mark =>
            {
                Err(self.source.error(
                    mark.span(),
                    "there must be a decimal mark, and it must differ from the thousands mark",
                ))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_limits(&self) -> Result<(), FileError> {
        let limits = self.limits();
        match &self.file.limits {
            Some(table) if limits.credit_in > limits.credit_meter => {
                Err(self.source.error(table.span(), "`credit_in` is more than `credit_meter` can hold"))
            }
            _ => Ok(()),
        }
    }
}
