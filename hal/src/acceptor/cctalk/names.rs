//! What ccTalk's coin and bill names are worth, and what its fault codes mean.

use crate::acceptor::desk::currency;
use crate::acceptor::settings::scaled;
use crate::acceptor::{Document, Settings};
use crate::fault::{Fault, FaultKind};

/// A name such as `GB050A`: a country, a value in minor units and an issue. `TK` is a token.
pub fn coin(name: &[u8], settings: &Settings) -> Option<Document> {
    let (country, (units, power)) = split(name).filter(|(country, _)| *country != b"TK")?;
    Some(Document::Coin { value: scaled(units, power), currency: country_currency(country, settings) })
}

/// A name such as `EU0020A`, with its country's scaling factor and decimal places.
pub fn bill(name: &[u8], scaling: &[u8], settings: &Settings) -> Option<Document> {
    let ((country, (units, power)), &[low, high, places]) = (split(name)?, scaling) else { return None };
    let units = units * u64::from(u16::from_le_bytes([low, high]));
    let value = settings.minor_units(units, power - i32::from(places));
    Some(Document::Note { value, currency: country_currency(country, settings) })
}

/// The country, and the value as digits and a power of ten. A point or a prefix marks the
/// units' place: `2.5`, `2K5`, `M10`.
pub fn split(name: &[u8]) -> Option<(&[u8], (u64, i32))> {
    let [_, _, code @ .., _] = name else { return None };
    let code = str::from_utf8(code).ok().filter(|code| code.is_ascii() && (3..=4).contains(&code.len()))?;
    let marks = [('m', -3), ('.', 0), ('K', 3), ('M', 6), ('G', 9)];
    let marked = marks.iter().find_map(|(mark, power)| Some((code.split_once(*mark)?, *power)));
    let ((whole, fraction), power) = marked.unwrap_or(((code, ""), 0));
    Some((&name[..2], (format!("{whole}{fraction}").parse().ok()?, power - fraction.len() as i32)))
}

/// A currency's code starts with its country's, and ccTalk calls the euro's country `EU`.
fn country_currency(country: &[u8], settings: &Settings) -> Option<String> {
    if settings.currency.as_bytes().starts_with(country) {
        Some(settings.currency.clone())
    } else {
        currency(country)
    }
}

pub fn bill_fault(code: u8) -> Option<Fault> {
    let kind = match code {
        6 | 7 | 15 | 16 => FaultKind::Jam,
        8 | 9 | 17 | 18 => FaultKind::Cheated,
        11 => FaultKind::CashBoxRemoved,
        13 | 19 => FaultKind::Failure,
        14 => FaultKind::StackerFull,
        _ => return None,
    };
    Some(Fault::new(kind, format!("bill event {code}")))
}

pub fn coin_fault(code: u8) -> Option<Fault> {
    let kind = match code {
        14 | 15 | 26 | 32 | 35 => FaultKind::Jam,
        17 | 20 | 29 | 40 => FaultKind::Cheated,
        _ => return None,
    };
    Some(Fault::new(kind, format!("coin error {code}")))
}

/// The errors after which a coin has been neither credited nor rejected.
pub fn coin_kept(code: u8) -> bool {
    matches!(code, 6 | 16 | 18 | 19 | 23 | 36)
}

pub fn self_check_fault(code: u8) -> Option<Fault> {
    let kind = match code {
        0 => return None,
        39 => FaultKind::Jam,
        44 => FaultKind::CashBoxRemoved,
        45 => FaultKind::StackerFull,
        _ => FaultKind::Failure,
    };
    Some(Fault::new(kind, format!("self-check fault {code}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::acceptor::Protocol;

    #[test]
    fn every_blockage_in_the_specification_is_a_jam_and_a_true_coin_that_sticks_is_kept() {
        assert!([14, 15, 26, 32].into_iter().all(|code| coin_fault(code).unwrap().kind == FaultKind::Jam));
        assert_eq!([1, 2, 6, 36].map(coin_kept), [false, false, true, true]);
    }

    #[test]
    fn names_have_the_values_in_the_specification() {
        let settings = Settings { currency: "EUR".into(), ..Settings::new(Protocol::Cctalk, "") };
        let coin = |name: &str| coin(name.as_bytes(), &settings);
        for (name, value) in
            [("EU200A", 200), ("EU2K5A", 2500), ("EUM10A", 100_000), ("EU10KB", 10_000), ("EU2.5A", 0)]
        {
            assert_eq!(coin(name), Some(Document::Coin { value, currency: Some("EUR".into()) }));
        }
        assert_eq!(coin("GB050A"), Some(Document::Coin { value: 50, currency: Some("GB".into()) }));
        assert_eq!([coin("......"), coin("      "), coin("TK025A"), coin("")], [None, None, None, None]);
        let note = |value| Some(Document::Note { value, currency: Some("EUR".into()) });
        assert_eq!(bill(b"EU0020A", &[100, 0, 2], &settings), note(2000));
        assert_eq!(bill(b"EU0.10A", &[0xE8, 3, 2], &settings), note(100));
    }
}
