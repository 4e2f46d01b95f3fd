//! Values that check themselves as they are read, so that an error points at the value.

use std::fmt::Display;
use std::str::FromStr;

use jiff::civil::Time;
use jiff::tz::TimeZone;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use strum::IntoEnumIterator;

use crate::input_file;

/// Text in lower case. A digit or a time may be written without its quotes.
pub fn written<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let value = toml::Value::deserialize(deserializer)?;
    Ok(value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_lowercase()))
}

/// A whole number from `MIN` to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Within<const MIN: u64, const MAX: u64>(pub u64);

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for Within<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = toml::Value::deserialize(deserializer)?;
        let number = value.as_integer().and_then(|number| u64::try_from(number).ok());
        number.filter(|number| (MIN..=MAX).contains(number)).map(Self).ok_or_else(|| {
            D::Error::custom(format!("expected a whole number from {MIN} to {MAX}, found {value}"))
        })
    }
}

/// One of an enum's names, in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice<T>(pub T);

impl<'de, T: FromStr + IntoEnumIterator + Display> Deserialize<'de> for Choice<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        input_file::choice(deserializer).map(Self)
    }
}

/// One trimmed line of at most `MAX` characters, such as goes on a ticket.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line<const MAX: usize>(pub String);

impl<'de, const MAX: usize> Deserialize<'de> for Line<MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        match text.trim() {
            text if text.chars().any(char::is_control) => {
                Err(D::Error::custom("expected one line of plain text"))
            }
            text if text.chars().count() > MAX => {
                Err(D::Error::custom(format!("longer than {MAX} characters")))
            }
            text => Ok(Self(text.into())),
        }
    }
}

/// An ISO 4217 code, in capitals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CurrencyCode(pub String);

impl<'de> Deserialize<'de> for CurrencyCode {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?.trim().to_ascii_uppercase();
        if code.len() == 3 && code.bytes().all(|letter| letter.is_ascii_uppercase()) {
            Ok(Self(code))
        } else {
            Err(D::Error::custom("expected a three-letter currency code, such as \"USD\""))
        }
    }
}

/// A currency's sign or separator. Its spaces count.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Mark(pub String);

impl TryFrom<String> for Mark {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let sound = text.chars().count() <= 6
            && !text.chars().any(|letter| letter.is_control() || letter.is_numeric());
        sound.then_some(Self(text)).ok_or("expected up to six characters, with no digits")
    }
}

/// A time of day, or none if it is empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hour(pub Option<Time>);

impl<'de> Deserialize<'de> for Hour {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Some(written(deserializer)?).filter(|text| !text.is_empty());
        let time = text.map(|text| Time::strptime("%H:%M", text)).transpose();
        time.map(Self).map_err(|_| D::Error::custom("expected a time of day, such as \"23:30\""))
    }
}

/// Degrees clockwise.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "i64")]
pub struct Rotation(pub u16);

impl TryFrom<i64> for Rotation {
    type Error = &'static str;

    fn try_from(degrees: i64) -> Result<Self, Self::Error> {
        matches!(degrees, 0 | 90 | 180 | 270)
            .then_some(Self(degrees as u16))
            .ok_or("expected 0, 90, 180 or 270")
    }
}

/// A time zone's IANA name.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Zone(pub String);

impl TryFrom<String> for Zone {
    type Error = String;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let known = || jiff::tz::db().available().map(|name| name.to_string());
        let zone =
            TimeZone::get(name.trim()).map_err(|_| input_file::unknown("time zone", &name, known()))?;
        Ok(Self(zone.iana_name().unwrap_or(name.trim()).into()))
    }
}
