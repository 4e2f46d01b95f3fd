//! Finds every page of the menus by choosing every row.

use std::collections::BTreeSet;

use reelhouse::machine::{Control, Machine};

use crate::inputs::{Age, cabinet};
use crate::watch::{Frame, Watch};

/// More than any page of links has. Longer pages are lists of one kind of thing.
const MOST_ROWS: usize = 30;

/// Pages that differ only in their subject are taken together.
fn name(machine: &Machine, path: &[String]) -> String {
    let page = &machine.service().unwrap().page;
    let numbered = !page.title.starts_with("Pay check");
    let title = page.title.replace(|it: char| numbered && (it.is_ascii_digit() || it == '*'), "");
    match (machine.dialog().map(|dialog| dialog.keys.concat().len()), path) {
        (Some(..=2), _) => "Dialog: confirmation".into(),
        (Some(..=20), _) => "Dialog: keypad".into(),
        (Some(_), _) => "Dialog: keyboard".into(),
        (_, [menu, _, _, ..]) if menu == "Settings" => "Settings: each setting".into(),
        (_, [menu, _, _, ..]) if menu == "Set-up" => "Set-up: each button".into(),
        (_, [menu, _, ..]) => format!("{menu}: {}", title.trim()),
        _ => title,
    }
}

struct Crawler {
    watch: Watch,
    seen: BTreeSet<String>,
    path: Vec<String>,
}

impl Crawler {
    fn depth(&mut self) -> usize {
        self.watch.machine().service().unwrap().depth()
    }

    /// Stays on the page or dialog that the last frame opened, unless it has been seen.
    fn stay(&mut self) -> bool {
        let (first, machine) = (self.watch.frames.pop().unwrap(), self.watch.machine());
        let page = &machine.service().unwrap().page.title;
        let title = machine.dialog().map_or(page, |dialog| &dialog.title).replace(char::is_numeric, "");
        let screen = name(machine, &self.path);
        let alike = self.seen.iter().filter(|seen| seen.starts_with(&screen)).count();
        let new = self.seen.insert(format!("{screen} {title}"));
        if new {
            self.watch.frames.push(Frame { screen: screen.clone(), ..first });
            self.watch.label = Some(screen);
            self.watch.script(if alike == 0 { "wait 5000" } else { "wait 2000" });
            self.watch.label = Some(String::new());
        }
        new
    }

    fn explore(&mut self) {
        let (depth, page) = (self.depth(), self.watch.machine().service().unwrap().page.clone());
        // Choosing on these would change the cabinet, and never opens anything.
        let changes =
            page.rows.get(1).is_some_and(|row| row.cells[0] == "Change it" && row.cells[1].len() <= 3);
        let rows = page.rows.iter().enumerate().skip(1).filter(|(_, row)| row.acts() && !changes);
        for (index, row) in rows.take(MOST_ROWS) {
            self.watch.control(Control::Row(index));
            self.path.push(row.cells[0].clone());
            let opened = self.depth() > depth;
            if self.watch.machine().dialog().is_some() {
                self.stay();
                self.watch.script("press back");
            } else if opened && self.stay() {
                self.explore();
            }
            while self.depth() > depth {
                self.watch.script("press back");
            }
            self.path.pop();
            if self.depth() < depth {
                return;
            }
        }
    }
}

pub fn crawl(age: Age) -> Vec<Frame> {
    let mut it = cabinet("", age, 1);
    let rounds = if age == Age::Fresh { 1 } else { 100 };
    it.script(&format!("bill 10000; play {rounds}; force locked-wilds; play 1; press cash-out; settle"));
    it.script("bill 500; press cash-out; settle").restart();
    let mut crawler = Crawler { watch: Watch::new(it), seen: BTreeSet::new(), path: Vec::new() };
    crawler.watch.label = Some(String::new());
    crawler.watch.script("switch service-key on");
    crawler.stay();
    crawler.explore();
    crawler.watch.frames.into_iter().filter(|frame| !frame.screen.is_empty()).collect()
}
