use reelhouse::game::Feature;
use reelhouse::machine::{Control, Machine, Phase};
use reelhouse::screens::Action;
use reelhouse::screens::scene::{Rect, Sprite};

use crate::wins::celebrates;
use crate::{Player, custom};

fn in_phase(phase: Phase) -> impl Fn(&Machine) -> bool {
    move |machine| machine.featured().is_some_and(|it| it.play.phase == phase)
}

fn forced(feature: &str) -> Player {
    let mut player = Player::at("midnight-gold");
    player.script(&format!("force {feature}; press spin"));
    player
}

fn picks(player: &mut Player) -> Vec<Rect> {
    let targets = player.look().targets().iter();
    targets.filter(|(_, action)| matches!(action, Action::Control(Control::Pick(_)))).map(|it| it.0).collect()
}

fn reads_in(player: &mut Player, place: Rect, words: &str) -> bool {
    player.look().placed_strings().any(|(text, at)| text == words && place.contains(at.center()))
}

#[test]
fn free_games_run_in_order_with_their_wording() {
    let (core, _folder) = custom(5, 3);
    let mut players = [forced("locked-wilds"), core];
    players[1].script("force free-games; press spin");
    for player in &mut players {
        player.until(in_phase(Phase::Intro)).pass(1500);
        let games = player.machine().featured().unwrap().games_awarded();
        player.must_read("Congratulations,").must_read("you won").must_read(&format!("{games} free spins"));
        player.until(in_phase(Phase::Ready)).pass(600);
        player.must_read("Press to start").must_read("Starting in 10").touch((960.0, 500.0));
        player.pass(20);
        assert!(in_phase(Phase::Playing)(player.machine()));
        player.must_read("FREE GAMES IN PLAY").must_read("GAMES REMAINING").must_read("BONUS WIN");
        player.until(in_phase(Phase::Total)).pass(2000);
        let (credits, celebrated) =
            (player.machine().feature_win().0, player.machine().feature_tier().is_some());
        player.must_read(&format!("{} credits", player.machine().currency().grouped(credits)));
        assert_eq!(player.reads("Congratulations,"), celebrated);
    }
}

#[test]
fn a_feature_that_pays_no_more_than_the_stake_ends_plainly() {
    let (mut player, _folder) = custom(5, 3);
    for _ in 0..50 {
        player.script("force free-games; press spin").until(in_phase(Phase::Total)).pass(700);
        if player.machine().feature_tier().is_none() {
            assert!(
                !celebrates(player.must_read("Feature total").look()) && !player.reads("Congratulations")
            );
            return;
        }
        player.script("settle");
    }
    panic!("every feature beat its stake");
}

#[test]
fn locked_wilds_stay_put_with_their_counters_while_the_reels_turn() {
    let mut player = forced("locked-wilds");
    let (theme, mut seen) = (player.theme.clone(), 0);
    player.watch(90, |machine, scene| {
        let Some(featured) = machine.featured().filter(|it| it.play.phase == Phase::Playing) else { return };
        let wild = theme.symbol(machine.game().rules.wild().unwrap()).unwrap().still;
        assert_eq!(scene.places(Sprite::Lock).count(), featured.locks().len());
        for lock in featured.locks() {
            let (cell, games) = (theme.cell(lock.cell), lock.games.unwrap().to_string());
            assert!(scene.places(wild).any(|place| place.encloses(cell.inset(1.0))));
            assert!(
                scene.placed_strings().any(|(text, place)| text == games && cell.contains(place.center()))
            );
            seen += 1;
        }
    });
    assert!(seen > 0);
}

#[test]
fn the_stars_and_the_boxes_that_were_not_picked_are_shown_truthfully() {
    for (feature, shown_in) in [("free-games", Phase::Opened), ("vault", Phase::Result)] {
        let mut player = forced(feature);
        player.until(in_phase(Phase::Choosing)).must_read("Auto pick in 15");
        let places = picks(&mut player);
        let hidden: Vec<String> = match player.machine().featured().unwrap().feature {
            Feature::FreeGames(free) => free.offers.iter().map(u32::to_string).collect(),
            Feature::Vault(vault) => vault
                .prizes
                .iter()
                .map(|&it| player.machine().currency().show(player.machine().money(it)))
                .collect(),
            other => panic!("{other:?}"),
        };
        assert_eq!(places.len(), hidden.len());
        assert!(!places.iter().zip(&hidden).any(|(&place, words)| reads_in(&mut player, place, words)));
        player.touch(places[2].center());
        player.until(in_phase(shown_in)).pass(1800);
        assert_eq!(player.machine().featured().unwrap().chosen[0], 2);
        for (&place, words) in places.iter().zip(&hidden) {
            assert!(reads_in(&mut player, place, words), "{feature}: no {words} in {place:?}");
        }
        assert!(!reads_in(&mut player, places[2], "Not picked"));
    }
}

#[test]
fn the_wheel_stops_with_its_prize_level_at_the_pointer() {
    let mut player = Player::at("midnight-gold");
    for _ in 0..6 {
        player.script("force wheel; press spin").until(in_phase(Phase::Result));
        let won = player.machine().feature_win();
        let prize = if won.is_zero() { "MINOR".into() } else { player.machine().currency().show(won) };
        let pointer = player.look().places(Sprite::WheelPointer).next().unwrap();
        let before = Rect::new(pointer.x - 200.0, pointer.center().1 - 2.0, 200.0, 4.0);
        let level =
            |(text, at): (&str, Rect)| text == prize && before.contains(at.center()) && at.w > 2.0 * at.h;
        assert!(player.look().placed_strings().any(level), "{prize}");
        player.script("settle");
    }
}

#[test]
fn the_win_meter_keeps_step_with_a_jackpots_count() {
    let mut player = forced("jackpot");
    player.until(in_phase(Phase::Total)).pass(900);
    let (counted, whole) = (player.machine().feature_total(), player.machine().feature_win());
    assert!(!counted.is_zero() && counted < whole);
    let [counted, whole] = [counted, whole].map(|amount| player.machine().currency().show(amount));
    assert!(reads_in(&mut player, Rect::new(732.0, 940.0, 256.0, 104.0), &counted) && !player.reads(&whole));
}

#[test]
fn the_jackpot_award_names_its_level_and_what_is_paid() {
    let mut player = forced("jackpot");
    player.until(in_phase(Phase::Total)).pass(2000);
    let amount = player.machine().currency().show(player.machine().feature_win());
    player.must_read("GRAND JACKPOT").must_read(&amount);
}
