use reelhouse::game::Rule;
use reelhouse::machine::{Control, State};
use reelhouse::screens::Action;
use reelhouse::screens::scene::{Scene, Sprite};
use reelhouse_hal::panel::Button;

use crate::{GAMES, Player};

fn shows(scene: &Scene<Action>, sprites: &[Sprite]) -> bool {
    sprites.iter().any(|&sprite| scene.places(sprite).next().is_some())
}

/// Thin rules are cut from the same sprite.
fn has_line(scene: &Scene<Action>) -> bool {
    scene.places(Sprite::Beam).any(|place| place.w.min(place.h) > 10.0)
}

pub fn celebrates(scene: &Scene<Action>) -> bool {
    shows(scene, &[Sprite::CellFrame, Sprite::Rays, Sprite::Ribbon])
        || has_line(scene)
        || shows(scene, &Sprite::COINS)
}

#[test]
fn nothing_celebrates_a_return_at_or_below_the_stake() {
    // Clover's smallest win is above its stake.
    for game in ["midnight-gold", "777"] {
        let mut player = Player::at(game);
        player.spin_for(|round| (1..=round.bet).contains(&round.spin.credits()));
        player.watch(16, |_, scene| assert!(!celebrates(scene), "{game}"));
        let (window, logo) = (player.theme.layout.window.inset(10.0), player.theme.layout.logo);
        let mut stills = Vec::new();
        for _ in 0..40 {
            let scene = player.look();
            assert!(!celebrates(scene), "{game}");
            let places = scene.shapes().iter().map(|shape| shape.bounds);
            stills.push(
                places.filter(|it| window.contains(it.center()) && !it.overlaps(logo)).collect::<Vec<_>>(),
            );
            player.pass(110);
        }
        assert!(stills.windows(2).all(|pair| pair[0] == pair[1]), "{game}: something moved");
        let outcome = player.machine().table().outcome.unwrap();
        let currency = player.machine().currency().clone();
        player
            .must_read(&currency.show(outcome.paid))
            .must_read(&currency.show_net(outcome.paid.net(outcome.stake)));
    }
}

#[test]
fn a_win_frames_exactly_its_cells_and_throws_coins() {
    for game in GAMES {
        let mut player = Player::at(game);
        player.spin_for(|round| {
            round.spin.wins.len() == 1 && (round.bet + 1..10 * round.bet).contains(&round.spin.credits())
        });
        player.until(|machine| matches!(machine.state(), State::Win(_))).pass(300);
        let (theme, win) = (player.theme.clone(), player.machine().table().spin.wins[0].clone());
        let scene = player.look();
        let framed: Vec<_> = scene.places(Sprite::CellFrame).collect();
        assert_eq!(framed.len(), win.cells.len());
        assert!(
            win.cells
                .iter()
                .all(|&cell| framed.iter().any(|frame| frame.contains(theme.cell(cell).center())))
        );
        assert_eq!(has_line(scene), !matches!(win.rule, Rule::Pattern { .. } | Rule::Scatter));
        assert!(shows(scene, &Sprite::COINS));
    }
}

#[test]
fn big_and_mega_wins_have_their_banners() {
    for (stakes, banner) in [(15..50, "BIG WIN"), (50..1000, "MEGA WIN")] {
        let mut player = Player::at("777");
        player.spin_for(|round| stakes.contains(&(round.spin.credits() / round.bet)));
        player.until(|machine| matches!(machine.state(), State::Win(_))).pass(1500);
        assert!(shows(player.must_read(banner).look(), &[Sprite::Rays]));
    }
}

#[test]
fn the_arrows_step_through_clovers_patterns() {
    let mut player = Player::at("clover");
    player.spin_for(|round| round.spin.wins.len() == 3).script("settle");
    let (rules, spin) = (player.machine().game().rules.clone(), player.machine().table().spin.clone());
    let right = Action::Control(Control::Button(Button::Right));
    let right = player.look().targets().iter().find(|(_, action)| *action == right).unwrap().0.center();
    for (win, place) in spin.wins.iter().zip(1..) {
        player.touch(right);
        let Rule::Pattern { pattern } = win.rule else { panic!("not a pattern") };
        // At 15 credits a point is worth 10.
        player.must_read(&format!("{} ×{}", rules.pattern(pattern).name, win.credits / 10));
        player.must_read(&format!("{place} of 3")).must_read(&format!("Total ×{}", spin.credits() / 10));
        assert_eq!(player.look().places(Sprite::CellFrame).count(), win.cells.len());
    }
}

#[test]
fn the_attract_loop_moves_and_shows_no_win() {
    for game in GAMES {
        let mut player = Player::arrives(&format!("games = ['{game}']"));
        let mut pays_seen = false;
        for _ in 0..120 {
            let scene = player.look();
            assert!(!shows(scene, &[Sprite::CellFrame, Sprite::Ribbon]) && !shows(scene, &Sprite::COINS));
            pays_seen |= player.reads("TOP PAYS");
            player.pass(250);
        }
        assert!(pays_seen && player.machine().state() == State::Attract);
    }
}
