//! The acceptors of `reelhouse emulate`.

use reelhouse_hal::acceptor::{Protocol, Settings};
use reelhouse_hal::simulator::acceptor::{Item, SimulatedAcceptor};

use super::{EmulateArgs, Failure, Puppet, on_or_off};
use crate::input_file::{choose, unknown};
use crate::ledger::Currency;

pub fn build(protocol: Protocol, args: &EmulateArgs) -> Result<SimulatedAcceptor, Failure> {
    let currency = args.currency.trim().to_ascii_uppercase();
    if currency.len() != 3 || !currency.bytes().all(|letter| letter.is_ascii_uppercase()) {
        return Err(Failure::BadInput("--currency takes a three-letter code, such as USD".into()));
    }
    if args.paper.is_some() || args.png.is_some() {
        return Err(Failure::BadInput("--paper and --png are for printers only".into()));
    }
    let minor_digits = Currency::of(&currency).digits;
    let (coins, checksum) = (args.coins, args.checksum);
    let settings = Settings { coins, checksum, currency, minor_digits, ..Settings::new(protocol, "") };
    Ok(SimulatedAcceptor::new(&settings, choose("model", &args.model).map_err(Failure::BadInput)?))
}

impl Puppet for SimulatedAcceptor {
    fn obey(&mut self, order: &str, arguments: &[&str]) -> Result<(), String> {
        let amount =
            |text: &str| text.parse().map_err(|_| format!("`{text}` is not a whole number of minor units"));
        match (order, arguments) {
            ("bill", [value]) => self.insert(Item::Note(amount(value)?))?,
            ("coin", [value]) => self.insert(Item::Coin(amount(value)?))?,
            ("ticket", groups @ [_, ..]) => self.insert(Item::Ticket(groups.concat().replace('-', "")))?,
            ("fault", [name, state]) => self.set_trouble(choose("fault", name)?, on_or_off(state)?),
            ("power-cycle", []) => self.power_cycle(),
            ("bill" | "coin", _) => return Err(format!("expected `{order} CENTS`")),
            ("ticket", _) => return Err("expected `ticket NUMBER`".into()),
            ("fault", _) => return Err("expected `fault NAME on|off`".into()),
            ("power-cycle", _) => return Err("expected `power-cycle` alone".into()),
            _ => return Err(unknown("order", order, ["bill", "coin", "ticket", "fault", "power-cycle"])),
        }
        Ok(())
    }

    fn news(&mut self) -> Vec<String> {
        self.take_news()
    }
}
