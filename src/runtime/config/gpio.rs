//! The `[gpio]` tables, and the pins of pulse acceptors.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

use reelhouse_hal::acceptor::Document;
use reelhouse_hal::gpio::{Backend, DEBOUNCE, Input, Level, Pace, Pull, PulseWiring, Signal, Wiring};
use reelhouse_hal::meters::HardMeter;
use reelhouse_hal::panel::{Lamp, Sense};
use serde::Deserialize;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};
use toml::Spanned;

use super::values::{Choice, Within};
use super::wires::{Entry, Shortened, Use, Wires};
use super::{AcceptorProtocol, Config};
use crate::input_file::FileError;
use crate::ledger::Inlet;

/// By BCM number, as on the 40-pin header.
type Pin = Within<0, 27>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
enum Library {
    Auto,
    Rppal,
    Gpiocdev,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GpioTable {
    backend: Option<Choice<Library>>,
    chip: Option<Spanned<PathBuf>>,
    debounce_ms: Option<Within<1, 200>>,
    meter_on_ms: Option<Within<10, 1000>>,
    meter_off_ms: Option<Within<10, 1000>>,
    pub(super) inputs: Wires<InputPin>,
    lamps: Wires<OutputPin>,
    pub(super) meters: Wires<OutputPin>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputPin {
    pin: Pin,
    active: Option<Choice<Level>>,
    pull: Option<Choice<Pull>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutputPin {
    pin: Pin,
    active: Option<Choice<Level>>,
}

/// `[acceptor.pulse]` or `[coin_acceptor.pulse]`.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PulseTable {
    input: Spanned<Entry<InputPin>>,
    inhibit: Option<Spanned<Entry<OutputPin>>>,
    value: Within<1, 1_000_000>,
    min_ms: Option<Within<5, 500>>,
    max_ms: Option<Within<5, 500>>,
}

impl GpioTable {
    /// Where a pin is first named, if one is.
    pub(super) fn first_pin(&self) -> Option<Range<usize>> {
        let names = self.inputs.keys().chain(self.lamps.keys()).chain(self.meters.keys());
        names.map(Spanned::span).min_by_key(|span| span.start)
    }
}

impl Shortened for InputPin {
    const KEY: &str = "pin";
}

impl Shortened for OutputPin {
    const KEY: &str = "pin";
}

fn signal(pin: Pin, active: Option<Choice<Level>>, usual: Level) -> Signal {
    Signal { pin: pin.0 as u8, active: active.map_or(usual, |level| level.0) }
}

fn millis<const MIN: u64, const MAX: u64>(key: Option<Within<MIN, MAX>>, usual: Duration) -> Duration {
    key.map_or(usual, |ms| Duration::from_millis(ms.0))
}

/// Everything on the header.
pub struct Header {
    pub backend: Backend,
    pub wiring: Wiring,
    /// One for each of the wiring's acceptors.
    pub inlets: Vec<Inlet>,
    /// Each pin in use, by names such as "spin" and "spin lamp".
    pub signals: BTreeMap<String, Signal>,
}

#[derive(Default)]
struct Pins {
    signals: BTreeMap<String, Signal>,
    uses: Vec<Use>,
}

impl Pins {
    fn take(&mut self, name: String, signal: Signal, span: Range<usize>) -> Signal {
        self.uses.push(Use { thing: format!("GPIO {}", signal.pin), user: format!("`{name}`"), span });
        self.signals.insert(name, signal);
        signal
    }

    /// The pull is up whatever the polarity, since contacts close to ground.
    fn input(&mut self, name: String, pin: &InputPin, span: Range<usize>) -> Input {
        let signal = self.take(name, signal(pin.pin, pin.active, Level::Low), span);
        Input { signal, pull: pin.pull.map_or(Pull::Up, |pull| pull.0) }
    }
}

impl Config {
    pub fn header(&self) -> Result<Header, FileError> {
        let none = GpioTable::default();
        let table = self.file.gpio.as_ref().unwrap_or(&none);
        let mut pins = Pins::default();
        let inputs = self.named(&table.inputs, &Vec::from_iter(Sense::all()))?.into_iter();
        let inputs =
            inputs.map(|(sense, (pin, span))| (sense, pins.input(sense.to_string(), pin, span))).collect();
        let (inlets, acceptors) = self.pulse_acceptors(&mut pins)?.into_iter().unzip();
        let usual = Pace::default();
        let wiring = Wiring {
            inputs,
            lamps: self.outputs::<Lamp>(&table.lamps, "lamp", &mut pins)?,
            meters: self.outputs::<HardMeter>(&table.meters, "meter", &mut pins)?,
            acceptors,
            debounce: millis(table.debounce_ms, DEBOUNCE),
            pace: Pace {
                on: millis(table.meter_on_ms, usual.on),
                off: millis(table.meter_off_ms, usual.off),
            },
        };
        self.refuse_clashes(pins.uses)?;
        Ok(Header { backend: self.backend(table)?, wiring, inlets, signals: pins.signals })
    }

    pub fn has_gpio_buttons(&self) -> bool {
        self.header().is_ok_and(|header| header.wiring.inputs.keys().any(|it| matches!(it, Sense::Button(_))))
    }

    fn backend(&self, table: &GpioTable) -> Result<Backend, FileError> {
        match (table.backend.map_or(Library::Auto, |library| library.0), &table.chip) {
            (Library::Auto, None) => Ok(Backend::Auto),
            (Library::Rppal, None) => Ok(Backend::Rppal),
            (Library::Rppal, Some(chip)) => {
                Err(self.source.error(chip.span(), "`chip` is not used by `rppal`"))
            }
            (_, chip) => Ok(Backend::Gpiocdev(chip.as_ref().map(|chip| self.folder.join(chip.get_ref())))),
        }
    }

    fn outputs<K: IntoEnumIterator + Display + Ord + Copy>(
        &self,
        wires: &Wires<OutputPin>,
        kind: &str,
        pins: &mut Pins,
    ) -> Result<BTreeMap<K, Signal>, FileError> {
        let take = |(thing, (pin, span)): (K, (&OutputPin, _))| {
            (thing, pins.take(format!("{thing} {kind}"), signal(pin.pin, pin.active, Level::High), span))
        };
        Ok(self.named(wires, &Vec::from_iter(K::iter()))?.into_iter().map(take).collect())
    }

    fn pulse_acceptors(&self, pins: &mut Pins) -> Result<Vec<(Inlet, PulseWiring)>, FileError> {
        let tables = [
            (Inlet::Notes, "acceptor", &self.file.acceptor),
            (Inlet::Coins, "coin_acceptor", &self.file.coin_acceptor),
        ];
        let mut found = Vec::new();
        for (inlet, name, table) in tables {
            let Some(table) = table.as_ref().filter(|it| it.get_ref().protocol.0 == AcceptorProtocol::Pulse)
            else {
                continue;
            };
            let Some(pulse) = &table.get_ref().pulse else {
                let cause =
                    format!("`pulse` needs a table `[{name}.pulse]`, with its `input` pin and `value`");
                return Err(self.source.error(table.span(), cause));
            };
            let wiring = pulse.wiring(inlet, name, pins);
            if wiring.shortest >= wiring.longest {
                let (shortest, longest) = (wiring.shortest.as_millis(), wiring.longest.as_millis());
                let cause = format!("`min_ms` ({shortest}) must be less than `max_ms` ({longest})");
                return Err(self.source.error(table.span(), cause));
            }
            found.push((inlet, wiring));
        }
        Ok(found)
    }
}

impl PulseTable {
    pub(super) fn span(&self) -> Range<usize> {
        self.input.span()
    }

    fn wiring(&self, inlet: Inlet, name: &str, pins: &mut Pins) -> PulseWiring {
        // Low is what an unpowered or booting Pi gives, so low refuses money.
        let inhibit = self.inhibit.as_ref().map(|entry| {
            let OutputPin { pin, active } = entry.get_ref().0;
            pins.take(format!("{name}.inhibit"), signal(pin, active, Level::Low), entry.span())
        });
        let (value, currency) = (self.value.0, None);
        PulseWiring {
            line: pins.input(format!("{name}.input"), &self.input.get_ref().0, self.input.span()),
            inhibit,
            unit: match inlet {
                Inlet::Notes => Document::Note { value, currency },
                Inlet::Coins => Document::Coin { value, currency },
            },
            // Common acceptors send from 20 to 120 ms, give or take a fifth.
            shortest: millis(self.min_ms, Duration::from_millis(15)),
            longest: millis(self.max_ms, Duration::from_millis(150)),
        }
    }
}
