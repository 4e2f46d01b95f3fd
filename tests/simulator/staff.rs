//! Staff: they turn keys, run errands, and try whatever the menus offer.

use reelhouse::machine::{Control, State};
use reelhouse_hal::panel::{Button, Switch};
use strum::IntoEnumIterator;

use crate::site::{Done, Site, Stop};

const TYPED: [&str; 14] =
    ["", "0", "1", "5", "25", "30", "90", "95", "500", "2.50", "90.5", "40,80", "12:30", "99999999999"];

impl Site {
    pub fn turn_reset_key(&mut self) -> Done {
        self.say(format_args!("reset key"));
        self.bench.panel.set_switch(Switch::ResetKey, false);
        self.pause(10, 20)?;
        self.witness.keyed = true;
        self.bench.panel.set_switch(Switch::ResetKey, true);
        self.pause(50, 500)?;
        self.bench.panel.set_switch(Switch::ResetKey, false);
        self.pause(50, 500)
    }

    /// Goes straight to a page, as chance seldom would, and then wanders.
    pub fn errand(&mut self) -> Done {
        self.open_menus()?;
        let group =
            self.dice.pick(["Games", "Money", "Limits", "Play", "Contracts", "Protection", "Tickets"]);
        let path = self.dice.pick([
            vec!["Attendant"],
            vec!["Attendant"],
            vec!["Accounting", "Outstanding tickets"],
            vec!["Tests", "Acceptor"],
            vec!["Settings", group],
        ]);
        path.iter().try_for_each(|label| self.choose(label))?;
        self.wander()
    }

    pub fn wander(&mut self) -> Done {
        if self.machine().state() != State::Diagnostics {
            self.open_menus()?;
        }
        for _ in 0..self.dice.below(25) {
            self.until("the disk", 15, |site| !site.machine().writing())?;
            if self.machine().dialog().is_some() {
                self.answer_dialog()?;
                continue;
            }
            let Some(page) = self.running.as_ref().and_then(|it| Some(&it.machine().service()?.page)) else {
                return Ok(());
            };
            self.seen.add(
                format!("page {}", page.title.split(|it: char| "0123456789*:".contains(it)).next().unwrap()),
                1,
            );
            let acting = (0..page.rows.len()).filter(|&row| page.rows[row].acts());
            let control = match self.dice.below(12) {
                0 => Control::Button(self.dice.pick(Button::iter())),
                1 => self.dice.pick([
                    Control::Scroll(-9),
                    Control::Scroll(9),
                    Control::Point(5, 5),
                    Control::Row(999),
                ]),
                _ => Control::Row(self.dice.pick(acting)),
            };
            // A Reset row does what the key does.
            let row =
                if let Control::Row(row) = control { row } else { self.machine().service().unwrap().cursor };
            self.witness.keyed |= page.rows.get(row).is_some_and(|row| row.cells[0] == "Reset");
            self.control(control)?;
        }
        self.leave_menus()
    }

    pub fn answer_dialog(&mut self) -> Done {
        self.answer_pin_pads()?;
        let Some(title) = self.machine().dialog().map(|dialog| dialog.title.clone()) else { return Ok(()) };
        let text = match title.as_str() {
            // Only a count of the cash box can decide one.
            "Settle the dispute?" => return self.work(Control::Button(Button::Back)),
            _ if self.dice.one_in(6) => return self.work(Control::Button(Button::Back)),
            "Redeem a ticket" | "Pay a ticket" => self.some_ticket(),
            "Set the clock" => {
                self.dice.pick(["202703011230", "199901010000", "999912312359", "2027"]).into()
            }
            "RAM clear" => "0000".into(),
            // Digits would make the amount on a ticket ambiguous.
            _ if title.contains("ign ") || title.contains(" mark") => {
                self.dice.pick(["", "£", "-", " "]).into()
            }
            _ => self.dice.pick(TYPED).into(),
        };
        self.witness.keyed |= title.starts_with("Key off") || title.starts_with("Void the ticket");
        let before = self.books().overrides.clone();
        self.type_and_accept(&text)?;
        self.seen.add("setting changed", (self.books().overrides != before).into());
        Ok(())
    }

    /// Hands back to the file each setting that the menus now allow.
    pub fn undo_settings(&mut self) -> Done {
        self.open_menus()?;
        self.choose("Settings")?;
        for group in
            ["Games", "Money", "Limits", "Play", "Contracts", "Protection", "Tickets", "Sound", "Screen"]
        {
            self.choose(group)?;
            let page = &self.machine().service().ok_or(Stop::Balked("the menus closed".into()))?.page;
            let set = page
                .rows
                .iter()
                .enumerate()
                .filter(|(_, row)| row.acts() && row.cells.last().unwrap() == "menu");
            for row in Vec::from_iter(set.map(|(row, _)| row)) {
                self.work(Control::Row(row))?;
                self.choose("Go back to the file")?;
                if self.machine().dialog().is_some() {
                    self.choose("CONFIRM")?;
                }
                self.choose("Back")?;
            }
            self.choose("Back")?;
        }
        self.leave_menus()
    }
}
