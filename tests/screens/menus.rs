//! Cash-out, handpay, tilts, dialogs and diagnostics.

use std::collections::{BTreeSet, VecDeque};

use reelhouse::machine::menu::Figure;
use reelhouse::machine::{Control, Event, Tilt};
use reelhouse::screens::Action;
use reelhouse::screens::scene::{Rect, Sprite};
use reelhouse_hal::panel::Button;
use strum::IntoEnumIterator;

use crate::{GAMES, Player, layout};

impl Player {
    /// Touches the place where these words stand.
    #[track_caller]
    fn touch_words(&mut self, words: &str) -> &mut Self {
        let found = self.look().placed_strings().filter(|(text, _)| *text == words).last();
        let (_, place) = found.unwrap_or_else(|| panic!("no `{words}`"));
        self.touch(place.center());
        self
    }

    fn controls(&mut self) -> Vec<Control> {
        let control =
            |(_, action): &(_, Action)| if let Action::Control(it) = action { Some(*it) } else { None };
        self.look().targets().iter().filter_map(control).collect()
    }
}

#[test]
fn a_cash_out_never_shows_the_tickets_number() {
    let mut player = Player::at("777");
    let mut words = BTreeSet::new();
    player.script("press cash-out").watch(100, |_, scene| words.extend(scene.strings().map(String::from)));
    assert!(["Printing your ticket", "Take your ticket", "$100.00"].iter().all(|it| words.contains(*it)));
    let end = &player.rig.last_ticket()[14..];
    assert!(!words.iter().any(|text| text.contains(end)), "{words:?}");
}

#[test]
fn a_handpay_shows_its_amount_and_only_calls_the_attendant() {
    let mut player = Player::arrives("[limits]\nhandpay_ticket = 1000");
    player.script("bill 2000; settle; press cash-out; settle").must_read("by hand").must_read("$20.00");
    layout::check(player.look());
    assert_eq!(player.controls(), [Control::Button(Button::Attendant)]);
    player.touch((1700.0, 990.0));
    player.must_read("Attendant called");
}

#[test]
fn every_standing_tilt_takes_its_turn_beside_the_credit() {
    let mut player = Player::at("clover");
    for tilt in Tilt::iter() {
        player.rig.cabinet.handle(Event::Locked(tilt, format!("What the device said of {tilt}")));
    }
    let mut words = BTreeSet::new();
    for _ in 0..Tilt::iter().len() {
        layout::check(player.must_read("$100.00").look());
        words.extend(player.scene.strings().map(String::from));
        player.pass(4000);
    }
    let tilts = player.machine().tilts().list();
    assert!(tilts.len() > 20);
    for (tilt, detail) in tilts {
        for text in [&format!("Tilt {}", tilt.number()), tilt.cause(), tilt.remedy(), detail] {
            assert!(text.is_empty() || words.contains(text), "no `{text}`");
        }
    }
}

#[test]
fn a_closed_door_is_noted_until_a_game_ends() {
    let mut player = Player::at("777");
    player.script("switch main-door on; switch main-door off; settle").must_read("Door closed");
    assert!(!player.script("play 1").reads("Door closed"));
}

#[test]
fn a_sleeping_screen_is_black() {
    let mut player = Player::arrives("[display]\nsleep_from = '11:00'\nsleep_until = '13:00'");
    assert_eq!((player.look().shapes().len(), player.controls().len()), (1, 0));
}

#[test]
fn the_chooser_reaches_each_of_many_games_by_touch() {
    let folder = tempfile::tempdir().unwrap();
    let write = |index: usize| {
        let (path, name) = (folder.path().join(format!("{index}.toml")), "Game ".repeat(1 + index % 12));
        let rules = "rows = 1\nreels = [['A', 'B']]\nlines = [[0]]\nbets = [1]\n[pays]\nA = { 1 = 1 }";
        std::fs::write(&path, format!("name = '{name}{index}'\n{rules}")).unwrap();
        path
    };
    let mut player = Player::arrives(&format!(
        "games = {:?}\n[play]\nchooser = 'plain'",
        (0..32).map(write).collect::<Vec<_>>()
    ));
    player.script("bill 500; settle; press back");
    for index in 0..32 {
        assert!(player.controls().contains(&Control::Game(index)), "{index}");
        layout::check(player.must_read("$5.00").look());
        player.touch((1820.0, 436.0));
    }
    player.touch((960.0, 436.0));
    assert_eq!((player.rig.state().as_str(), player.machine().table().game), ("idle", 1));
}

#[test]
fn a_dialog_takes_every_touch() {
    let mut player = Player::arrives("[protection]\nreality_check_minutes = 1");
    player.script("bill 2000; settle; wait 61000; press spin").must_read("Reality check").must_read("$20.00");
    layout::check(player.look());
    assert_eq!(player.controls(), [Control::Key(0), Control::Key(1)]);
    assert_eq!(player.touch_words("CASH OUT").rig.state(), "cash-out");
}

#[test]
fn a_keypad_works_by_touch_and_hides_a_pin() {
    let mut player = Player::at("777");
    player.script("switch service-key on").touch_words("Attendant").touch_words("Give service credit");
    for key in ["1", "2", "DELETE", ".", "5", "OK"] {
        player.touch_words(key);
    }
    assert_eq!(player.script("settle").rig.credit(), 10_150);
    player.touch_words("Back").script("choose Settings; choose Operator PIN; type 4821");
    assert!(player.reads("••••") && !player.reads("4821"));
}

#[test]
fn scrolling_reaches_every_row_and_keeps_the_way_back() {
    let mut player = Player::at("777");
    player.script("play 25; switch service-key on; choose Game recall");
    let mut rows = BTreeSet::new();
    loop {
        let controls = player.controls();
        assert!(controls.contains(&Control::Row(0)));
        rows.extend(
            controls.iter().filter_map(|it| if let Control::Row(row) = it { Some(*row) } else { None }),
        );
        let Some(&down) = controls.iter().find(|it| matches!(it, Control::Scroll(1..))) else { break };
        player.rig.cabinet.handle(Event::Control(down));
    }
    assert_eq!(rows, (0..=25).collect());
}

#[test]
fn a_recalled_free_game_shows_the_symbols_that_paid() {
    let mut player = Player::at("midnight-gold");
    let (mut wins, wild) = (0, player.machine().game().rules.wild().unwrap());
    for _ in 0..4 {
        player.script("force locked-wilds; play 1; switch service-key on; choose Game recall; press select");
        for _ in 0..10 {
            let page = &player.script("press right").machine().service().unwrap().page;
            let Figure::Board { spin, .. } = page.figure.clone() else { panic!("no board") };
            player.look();
            let (scene, theme) = (&player.scene, &player.theme);
            let reels: Vec<Rect> = scene.places(Sprite::Reel).collect();
            for (win, cell) in spin.wins.iter().flat_map(|win| win.cells.iter().map(move |cell| (win, cell)))
            {
                let center = reels[usize::from(cell.0)].at(0.5, (f32::from(cell.1) + 0.5) / 3.0);
                let mut places = [win.symbol, wild]
                    .into_iter()
                    .flat_map(|it| scene.places(theme.symbol(it).unwrap().still));
                assert!(places.any(|place| place.contains(center)), "{win:?} at {cell:?}");
                wins += 1;
            }
        }
        player.script("switch service-key off");
    }
    assert!(wins > 50);
}

#[test]
fn every_page_and_dialog_of_diagnostics_is_laid_out_well() {
    for game in GAMES {
        let mut player = Player::at(game);
        player.script("play 3; press cash-out; settle");
        let (mut seen, mut paths) = (BTreeSet::new(), VecDeque::from([Vec::new()]));
        while let Some(path) = paths.pop_front() {
            player.script("switch service-key off; switch service-key on");
            for &row in &path {
                player.rig.cabinet.handle(Event::Control(Control::Row(row)));
            }
            layout::check(player.look());
            let (Some(service), None) = (player.machine().service(), player.machine().dialog()) else {
                continue;
            };
            // Choosing on these pages would change the cabinet under the test.
            let changes = service
                .page
                .rows
                .get(1)
                .is_some_and(|row| row.cells[0] == "Change it" && row.cells[1].len() <= 3);
            if seen.insert(service.page.title.clone()) && !changes {
                let rows = service.page.rows.iter().enumerate().skip(1).filter(|(_, row)| row.acts());
                paths.extend(rows.map(|(row, _)| [&path[..], &[row]].concat()));
            }
        }
        assert!(seen.len() > 50, "{seen:?}");
    }
}
