//! Amounts, and how they are written.

use serde::{Deserialize, Serialize};

/// An amount in the currency's minor unit. It has no `+` or `-`: all arithmetic is checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Money(pub u64);

/// A sum that does not fit, or a debit larger than the balance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an amount is out of range")]
pub struct OutOfRange;

impl Money {
    pub const ZERO: Self = Self(0);

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    pub fn plus(self, other: Self) -> Result<Self, OutOfRange> {
        self.0.checked_add(other.0).map(Self).ok_or(OutOfRange)
    }

    pub fn minus(self, other: Self) -> Result<Self, OutOfRange> {
        self.0.checked_sub(other.0).map(Self).ok_or(OutOfRange)
    }

    pub fn times(self, count: u64) -> Result<Self, OutOfRange> {
        self.0.checked_mul(count).map(Self).ok_or(OutOfRange)
    }

    /// Adds in place.
    pub fn gain(&mut self, other: Self) -> Result<(), OutOfRange> {
        *self = self.plus(other)?;
        Ok(())
    }

    pub fn total(amounts: impl IntoIterator<Item = Self>) -> Result<Self, OutOfRange> {
        amounts.into_iter().try_fold(Self::ZERO, Self::plus)
    }

    /// The signed difference, as in a win less its stake.
    pub fn net(self, other: Self) -> i128 {
        i128::from(self.0) - i128::from(other.0)
    }
}

/// How amounts are written on the screen and on tickets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Currency {
    /// ISO 4217.
    pub code: String,
    /// Digits after the decimal mark.
    pub digits: u8,
    pub prefix: String,
    pub suffix: String,
    pub decimal_mark: String,
    pub thousands_mark: String,
}

impl Currency {
    /// The usual way to write this currency in English. One without a sign gets its code.
    pub fn of(code: &str) -> Self {
        let digits = match code {
            "BIF" | "CLP" | "DJF" | "GNF" | "ISK" | "JPY" | "KMF" | "KRW" | "PYG" | "RWF" | "UGX" | "VND"
            | "VUV" | "XAF" | "XOF" | "XPF" => 0,
            "BHD" | "IQD" | "JOD" | "KWD" | "LYD" | "OMR" | "TND" => 3,
            _ => 2,
        };
        let prefix = match code {
            "USD" | "CAD" | "AUD" | "NZD" | "MXN" => "$".into(),
            "EUR" => "€".into(),
            "GBP" => "£".into(),
            "JPY" => "¥".into(),
            _ => format!("{code} "),
        };
        Self {
            code: code.into(),
            digits,
            prefix,
            suffix: String::new(),
            decimal_mark: ".".into(),
            thousands_mark: ",".into(),
        }
    }

    /// Minor units in one major unit.
    pub fn major_unit(&self) -> Money {
        Money(10u64.pow(self.digits.into()))
    }

    /// "1,234"
    pub fn grouped(&self, number: u64) -> String {
        let (digits, mut text) = (number.to_string(), String::new());
        for (index, digit) in digits.char_indices() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                text += &self.thousands_mark;
            }
            text.push(digit);
        }
        text
    }

    /// "$1,234.50"
    pub fn show(&self, amount: Money) -> String {
        let (major, minor) = self.split(amount);
        let mut text = self.prefix.clone() + &self.grouped(major);
        if let Some(minor) = minor {
            text += &self.decimal_mark;
            text += &minor;
        }
        text + &self.suffix
    }

    /// "+$5.60", "−$0.40" or "$0.00"
    pub fn show_net(&self, net: i128) -> String {
        let sign = match net.signum() {
            1 => "+",
            -1 => "−",
            _ => "",
        };
        format!("{sign}{}", self.show(Money(net.unsigned_abs().try_into().unwrap_or(u64::MAX))))
    }

    /// "TWELVE AND 50/100 USD", as on a cheque, which suits every currency.
    pub fn in_words(&self, amount: Money) -> String {
        match self.split(amount) {
            (major, Some(minor)) => {
                format!("{} AND {minor}/{} {}", words(major), self.major_unit().0, self.code)
            }
            (major, None) => format!("{} {}", words(major), self.code),
        }
    }

    /// An amount as typed on a keypad, such as "5" or "5.5". One too fine to pay is refused.
    pub fn parse(&self, typed: &str) -> Option<Money> {
        let (major, minor) = typed.split_once('.').unwrap_or((typed, ""));
        let width = usize::from(self.digits);
        let digits = typed.bytes().filter(u8::is_ascii_digit).count();
        let sound = digits > 0 && digits == major.len() + minor.len() && minor.len() <= width;
        format!("{major}{minor:0<width$}").parse().ok().filter(|_| sound).map(Money)
    }

    fn split(&self, amount: Money) -> (u64, Option<String>) {
        let (unit, width) = (self.major_unit().0, usize::from(self.digits));
        (amount.0 / unit, (width > 0).then(|| format!("{:0width$}", amount.0 % unit)))
    }
}

fn words(number: u64) -> String {
    const SMALL: [&str; 20] = [
        "ZERO",
        "ONE",
        "TWO",
        "THREE",
        "FOUR",
        "FIVE",
        "SIX",
        "SEVEN",
        "EIGHT",
        "NINE",
        "TEN",
        "ELEVEN",
        "TWELVE",
        "THIRTEEN",
        "FOURTEEN",
        "FIFTEEN",
        "SIXTEEN",
        "SEVENTEEN",
        "EIGHTEEN",
        "NINETEEN",
    ];
    const TENS: [&str; 8] = ["TWENTY", "THIRTY", "FORTY", "FIFTY", "SIXTY", "SEVENTY", "EIGHTY", "NINETY"];
    const SCALES: [(u64, &str); 4] =
        [(1_000_000_000, "BILLION"), (1_000_000, "MILLION"), (1_000, "THOUSAND"), (100, "HUNDRED")];
    let (head, joint, rest) = match SCALES.iter().find(|(scale, _)| number >= *scale) {
        Some((scale, name)) => (format!("{} {name}", words(number / scale)), ' ', number % scale),
        None if number >= 20 => (TENS[number as usize / 10 - 2].into(), '-', number % 10),
        None => return SMALL[number as usize].into(),
    };
    if rest == 0 { head } else { format!("{head}{joint}{}", words(rest)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_written_by_their_currency() {
        assert_eq!(Currency::of("USD").show(Money(123_456_705)), "$1,234,567.05");
        assert_eq!(Currency::of("USD").show(Money(7)), "$0.07");
        assert_eq!(Currency::of("JPY").show(Money(1000)), "¥1,000");
        assert_eq!(Currency::of("KWD").show(Money(1050)), "KWD 1.050");
        assert_eq!(Currency::of("GBP").show_net(-40), "−£0.40");
    }

    #[test]
    fn amounts_are_spelled_out() {
        let dollars = Currency::of("USD");
        assert_eq!(dollars.in_words(Money(5)), "ZERO AND 05/100 USD");
        assert_eq!(dollars.in_words(Money(194_250)), "ONE THOUSAND NINE HUNDRED FORTY-TWO AND 50/100 USD");
        assert_eq!(Currency::of("JPY").in_words(Money(2_000_013)), "TWO MILLION THIRTEEN JPY");
    }

    #[test]
    fn typed_amounts_are_exact_or_refused() {
        let typed = ["5", "5.5", ".05", "5.", "5.005", "", ".", "1.2.3", "+5", "99999999999999999999"];
        let expected = [Some(500), Some(550), Some(5), Some(500), None, None, None, None, None, None];
        assert_eq!(typed.map(|typed| Currency::of("USD").parse(typed).map(|amount| amount.0)), expected);
    }

    #[test]
    fn arithmetic_refuses_to_wrap() {
        assert_eq!(Money(1).minus(Money(2)), Err(OutOfRange));
        assert_eq!(Money(u64::MAX).plus(Money(1)), Err(OutOfRange));
        assert_eq!(Money(u64::MAX).times(2), Err(OutOfRange));
    }
}
