//! Working the menus by what the screen says, and standing in for the runtime behind them.

use std::io;
use std::time::Duration;

use reelhouse::ledger::Mode;
use reelhouse::ledger::export::{self, Format};
use reelhouse::machine::menu::Key;
use reelhouse::machine::service::{Answer, Readings, Request, Role};
use reelhouse::machine::{Control, Event, State};
use reelhouse_hal::panel::{Button, InputEvent, Switch};
use strum::IntoEnumIterator;

use crate::common::STOCK_GAMES;
use crate::site::{Done, Site, Stop};

const OPERATOR_PIN: &str = "2468";
const ATTENDANT_PIN: &str = "13579";

impl Site {
    pub fn open_menus(&mut self) -> Done {
        self.leave_menus()?;
        if self.plan.service_key {
            self.bench.panel.set_switch(Switch::ServiceKey, true);
        } else {
            let edge = |down| Event::Input(InputEvent::Button { button: Button::Attendant, down });
            self.send(edge(true));
            self.wait(Duration::from_millis(5100))?;
            self.send(edge(false));
            self.answer_pin_pads()?;
        }
        self.until("the menus", 1, |site| site.machine().service().is_some())?;
        if self.machine().service().is_some_and(|service| service.role == Role::Attendant) {
            self.choose("Sign in")?;
            self.answer_pin_pads()?;
        }
        let readings = Readings {
            devices: self.cabinet().devices().traces(),
            export_folders: vec!["stick".into()],
            protocols: reelhouse::runtime::config::protocols(),
            time_zones: ["Europe/London".to_owned()].into(),
            ..Readings::default()
        };
        self.send(Event::Readings(Box::new(readings)));
        Ok(())
    }

    pub fn leave_menus(&mut self) -> Done {
        self.bench.panel.set_switch(Switch::ServiceKey, false);
        self.pause(10, 20)?;
        for _ in 0..20 {
            self.answer_pin_pads()?;
            if self.machine().state() != State::Diagnostics {
                return Ok(());
            }
            self.work(Control::Button(Button::Back))?;
        }
        Err(Stop::Balked("the menus would not close".into()))
    }

    /// Waits for the disk, so that the next press lands on the page that it was meant for.
    pub fn work(&mut self, control: Control) -> Done {
        self.control(control)?;
        self.until("the disk", 15, |site| !site.machine().writing())
    }

    /// The row or the key whose label begins so.
    pub fn choose(&mut self, label: &str) -> Done {
        self.until("the disk", 15, |site| !site.machine().writing())?;
        let machine = self.machine();
        let control = match (machine.dialog(), machine.service()) {
            (Some(dialog), _) => {
                dialog.keys.concat().iter().position(|key| key.label() == label).map(Control::Key)
            }
            (_, Some(service)) => {
                let mut rows = service.page.rows.iter();
                rows.position(|row| row.acts() && row.cells[0].starts_with(label)).map(Control::Row)
            }
            _ => None,
        };
        self.work(control.ok_or_else(|| Stop::Balked(format!("there is no \"{label}\"")))?)
    }

    pub fn type_and_accept(&mut self, text: &str) -> Done {
        self.until("the disk", 15, |site| !site.machine().writing())?;
        self.say(format_args!("type {text}"));
        let keys = self.machine().dialog().ok_or(Stop::Balked("there is no dialog".into()))?.keys.concat();
        let accept = keys.iter().position(|key| matches!(key, Key::Accept(_))).unwrap();
        text.chars().for_each(|letter| self.send(Event::Control(Control::Type(letter))));
        self.work(Control::Key(accept))
    }

    /// Staff know their PINs, and choose no others.
    pub fn answer_pin_pads(&mut self) -> Done {
        let mut chosen = None;
        while let Some(dialog) = self.machine().dialog() {
            let pin = match dialog.title.as_str() {
                "Choose the operator PIN" => OPERATOR_PIN,
                "Choose the attendant PIN" => ATTENDANT_PIN,
                "Type it again" => chosen.unwrap_or("0"),
                "Staff PIN" if self.storm.raging && self.books().pin_failures == 0 => {
                    self.dice.pick([OPERATOR_PIN, OPERATOR_PIN, ATTENDANT_PIN, "1"])
                }
                "Staff PIN" => OPERATOR_PIN,
                _ => break,
            };
            chosen = Some(pin);
            self.type_and_accept(pin)?;
        }
        Ok(())
    }

    pub fn answer_requests(&mut self) -> Done {
        for request in self.cabinet().take_requests() {
            self.say(format_args!("{request:?}"));
            let answer = match request {
                Request::Try(keys) => {
                    let known = [&self.books().terms.games[..], &STOCK_GAMES].concat();
                    let loaded = self.config.load_with(&keys, &known);
                    Answer::Tried(loaded.map(|loaded| Box::new(loaded.setup)).map_err(|error| error.cause))
                }
                Request::Export(_) => {
                    Format::iter().for_each(|it| export::write(it, self.books(), &[], io::sink()).unwrap());
                    Answer::Done(Ok("Written".into()))
                }
                Request::Listen(false) => continue,
                Request::Listen(true) => Answer::Heard { table: "gpio.inputs".into(), value: "5".into() },
                Request::Restart | Request::PowerOff => {
                    self.cabinet().set_commit_time(Duration::ZERO);
                    self.send(Event::ShutDown);
                    self.seen.add("restart from the menus", 1);
                    return Err(Stop::Off);
                }
                // These two replace real folders, so here they are only checked for what they would wipe.
                Request::RamClear | Request::SetUp(_) => {
                    let demo_set_up = request != Request::RamClear && self.plan.mode == Mode::Demo;
                    assert!(self.books().at_rest() || demo_set_up, "{request:?} would wipe a player's money");
                    Answer::Done(Err("Not in the simulator".into()))
                }
            };
            self.send(Event::Answer(answer));
        }
        Ok(())
    }
}
