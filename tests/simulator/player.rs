//! Players: they pay, play, wander, press at random and cash out.

use reelhouse::fortune::Choice;
use reelhouse::game::Force;
use reelhouse::hall::Facing;
use reelhouse::ledger::{Inlet, Mode};
use reelhouse::machine::{Control, Event, HallControl, Place, State};
use reelhouse_hal::panel::Button;
use reelhouse_hal::simulator::acceptor::Item;
use strum::IntoEnumIterator;

use crate::site::{Done, Site};

impl Site {
    /// Somebody comes to the cabinet and does one thing.
    pub fn visit(&mut self) -> Done {
        self.pause(20, 600)?;
        self.take_papers();
        let (roll, machine) = (self.dice.below(100), self.machine());
        let broke = !machine.can_afford() && machine.books().round.is_none();
        match machine.state() {
            _ if machine.dialog().is_some() => self.answer_dialog(),
            State::Diagnostics if roll < 50 => self.leave_menus(),
            State::Diagnostics => self.wander(),
            State::Tilt | State::Handpay if roll < 60 => self.turn_reset_key(),
            State::Tilt | State::Handpay if roll < 70 => self.errand(),
            _ if roll >= 97 => self.errand(),
            _ if roll >= 94 => self.wander(),
            _ if roll >= 88 => self.fidget(),
            _ if roll >= 84 => self.tour_hall(),
            _ if roll >= 72 || broke => self.pay(),
            _ if roll >= 63 => self.press(Button::CashOut),
            _ => self.play(),
        }
    }

    pub fn insert(&mut self, inlet: Inlet, item: Item) {
        self.say(format_args!("insert {item}"));
        self.wires.acceptors[&inlet].device().insert(item).unwrap();
    }

    fn pay(&mut self) -> Done {
        let inlet = self.dice.pick(self.wires.acceptors.keys().copied());
        if !self.wires.acceptors[&inlet].device().at_rest() {
            return self.pause(200, 1000);
        }
        let most = if inlet == Inlet::Coins { 7 } else { 2 };
        for _ in 0..=self.dice.below(most) {
            let item = match inlet {
                Inlet::Coins => Item::Coin(self.dice.pick([5, 25, 100, 200])),
                Inlet::Notes if self.dice.one_in(3) => Item::Ticket(self.some_ticket()),
                // No acceptor knows a note of $7.
                Inlet::Notes => Item::Note(self.dice.pick([100, 500, 500, 700, 1000, 2000, 10_000])),
            };
            self.insert(inlet, item);
        }
        self.pause(100, 3000)
    }

    /// One that has been printed, spent or not, or else a forgery.
    pub fn some_ticket(&mut self) -> String {
        let newest = self.till.wallet.iter().rev().take(3).cloned();
        let forged = format!("{:018}", self.dice.seed() >> 8);
        self.dice.pick(newest.chain([forged]))
    }

    fn play(&mut self) -> Done {
        if self.dice.one_in(5) {
            let game = self.dice.below(self.machine().games().len());
            self.control(Control::Game(game))?;
        }
        if self.dice.one_in(5) {
            let button = self.dice.pick([Button::BetUp, Button::BetDown, Button::BetDown, Button::MaxBet]);
            self.press(button)?;
        }
        if self.plan.mode == Mode::Demo && self.dice.one_in(8) {
            let force = self.dice.pick(Force::iter());
            self.send(Event::Force(force));
        }
        self.press(Button::Spin)?;
        while self.machine().in_progress() && !self.dice.one_in(40) {
            self.pause(60, 500)?;
            let pick = Control::Pick(self.dice.below(12) as u8);
            let controls = [Button::Select, Button::Spin, Button::Right].map(Control::Button);
            let control = self.dice.pick(controls.into_iter().chain([pick]));
            self.try_control(control)?;
        }
        Ok(())
    }

    /// Players keep their hands off the staff's dialogs and menus.
    fn try_control(&mut self, control: Control) -> Done {
        let machine = self.machine();
        if machine.dialog().is_some() || machine.service().is_some() { Ok(()) } else { self.control(control) }
    }

    fn fidget(&mut self) -> Done {
        for _ in 0..self.dice.below(12) {
            let dice = &mut self.dice;
            let choices =
                [Choice::Tarot, Choice::CrystalBall, Choice::Continue, Choice::Again, Choice::Leave];
            let facing = dice.pick([Facing::Up, Facing::Down, Facing::Left, Facing::Right]);
            let control = match dice.below(10) {
                0 => Control::Fortune(dice.pick(choices)),
                1 => Control::Hall(HallControl::Steer(facing, dice.one_in(2))),
                2 => Control::Point(dice.below(1920) as u16, dice.below(1080) as u16),
                3 => dice.pick([Control::Type('a'), Control::Key(1), Control::Game(9), Control::Pick(200)]),
                _ => Control::Button(dice.pick(Button::iter())),
            };
            self.try_control(control)?;
            self.pause(10, 300)?;
        }
        Ok(())
    }

    fn tour_hall(&mut self) -> Done {
        self.try_control(Control::Button(Button::Back))?;
        if self.dice.one_in(4) {
            self.try_control(Control::Hall(HallControl::Open(Place::FortuneTable)))?;
            return self.fidget();
        }
        let finished = self.machine().open_contracts().find(|(_, contract)| contract.claimable());
        let visitor = finished.map(|(visitor, _)| visitor).unwrap_or(self.dice.below(12));
        use HallControl::{Accept, Close, Open, Reward};
        [Open(Place::Visitor(visitor)), Accept, Reward, Reward, Close]
            .into_iter()
            .try_for_each(|control| self.try_control(Control::Hall(control)))
    }
}
