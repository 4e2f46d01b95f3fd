//! Every page of the menus can be reached, and left, by three buttons alone and by touch alone.

use std::collections::BTreeSet;

use reelhouse::machine::menu::Figure;
use reelhouse::machine::service::Service;
use reelhouse::machine::{Control, Event};
use reelhouse::runtime::chores::Origin;
use reelhouse::screens::scene::Scene;
use reelhouse::screens::{self, Action};
use reelhouse::theme::Theme;
use reelhouse_hal::acceptor::Document;
use reelhouse_hal::panel::Button;

use crate::common::{TestCabinet, config};

fn service(it: &TestCabinet) -> &Service {
    it.machine().service().unwrap()
}

/// What the screen offers to a finger now.
fn targets(it: &TestCabinet) -> Vec<Control> {
    thread_local!(static THEME: std::cell::OnceCell<std::rc::Rc<Theme>> = const { std::cell::OnceCell::new() });
    let theme = THEME.with(|theme| {
        theme
            .get_or_init(|| Theme::load(&reelhouse::theme::Needs::of(&it.machine().game().rules, None)))
            .clone()
    });
    let mut scene = Scene::new(&theme);
    screens::draw(&mut scene, it.machine(), &theme);
    let on_top = scene.targets().iter().filter_map(|(place, _)| scene.target_at(place.center()));
    on_top
        .filter_map(|action| if let Action::Control(control) = action { Some(*control) } else { None })
        .collect()
}

#[derive(Clone, Copy, PartialEq)]
enum By {
    Buttons,
    Touch,
}

impl By {
    fn touch(it: &mut TestCabinet, wanted: impl Fn(&Control) -> bool) -> bool {
        let found = targets(it).into_iter().find(wanted);
        found.inspect(|control| it.cabinet.handle(Event::Control(*control))).is_some()
    }

    fn row(self, it: &mut TestCabinet, row: usize) {
        while self == Self::Buttons && service(it).cursor != row {
            it.script(if service(it).cursor < row { "press bet-down" } else { "press bet-up" });
        }
        if self == Self::Buttons {
            it.script("press spin");
            return;
        }
        let back = |control: &Control| row == 0 && *control == Control::Button(Button::Back);
        while !Self::touch(it, |control| *control == Control::Row(row) || back(control)) {
            let down = service(it).cursor < row;
            assert!(
                Self::touch(it, |control| matches!(control, Control::Scroll(rows) if (*rows > 0) == down)),
                "row {row} is out of reach"
            );
        }
        it.script("wait 0");
    }

    fn cancel(self, it: &mut TestCabinet) {
        let cancel = it.machine().dialog().unwrap().keys.concat().len() - 2;
        match self {
            Self::Touch => assert!(Self::touch(it, |control| *control == Control::Key(cancel))),
            Self::Buttons => {
                while it.machine().dialog().unwrap().cursor != cancel {
                    it.script("press bet-up");
                }
                it.script("press spin");
            }
        }
    }

    fn leave_picture(self, it: &mut TestCabinet) {
        while matches!(service(it).page.figure, Figure::Pattern(_) | Figure::Touches(_)) {
            match self {
                Self::Buttons => _ = it.script("press spin"),
                Self::Touch if Self::touch(it, |control| matches!(control, Control::Button(_))) => {}
                Self::Touch => it.cabinet.handle(Event::Control(Control::Point(900, 500))),
            }
        }
    }
}

/// Chooses every row of this page and of those below it, but confirms nothing.
fn walk(it: &mut TestCabinet, by: By, seen: &mut BTreeSet<String>) {
    let depth = service(it).depth();
    for row in 1.. {
        match service(it).page.rows.get(row).map(|row| row.acts()) {
            None => return,
            Some(false) => continue,
            Some(true) => by.row(it, row),
        }
        it.script("settle");
        let first_visit = service(it).depth() > depth && seen.insert(service(it).page.title.clone());
        if it.machine().dialog().is_some() {
            by.cancel(it);
        }
        by.leave_picture(it);
        if first_visit && service(it).depth() > depth {
            walk(it, by, seen);
        }
        if service(it).depth() > depth {
            by.row(it, 0);
        }
        if service(it).depth() < depth {
            return;
        }
    }
}

fn pages(by: By) -> BTreeSet<String> {
    let mut it = TestCabinet::new("games = ['777', 'clover']");
    it.bench.acceptor.insert(Document::Coin { value: 100, currency: Some("EUR".into()) });
    it.script("bill 500; play 2; press cash-out; settle; switch service-key on");
    let origin = Origin { config: config(""), config_path: None, data: None };
    let mut readings = reelhouse::runtime::readings::gather(&origin);
    (readings.devices, readings.time_zones) =
        (it.cabinet.devices().traces(), ["Europe/London".into()].into());
    it.cabinet.handle(Event::Readings(Box::new(readings)));
    let (meters, mut seen) = (it.books().meters.clone(), BTreeSet::new());
    walk(&mut it, by, &mut seen);
    assert_eq!(it.books().meters, meters);
    by.row(&mut it, 0);
    assert_eq!(it.state(), "idle");
    seen
}

#[test]
fn every_page_is_walked_by_three_buttons_and_by_touch() {
    let (by_buttons, by_touch) = (pages(By::Buttons), pages(By::Touch));
    assert_eq!(by_buttons, by_touch);
    let deepest = [
        "Dispute 1",
        "Game 2",
        "Event log",
        "Screen patterns",
        "Pay check: 777",
        "Printer",
        "Denomination",
        "Press spin",
        "Export",
    ];
    for title in deepest {
        assert!(by_buttons.contains(title), "{title} is not among {by_buttons:?}");
    }
}
