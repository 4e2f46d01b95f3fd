//! A feature's closing screen, and the jackpot award.

use crate::game::Feature;
use crate::machine::{Featured, Phase, TOTAL_COUNT, Tier};
use crate::plural::counted;
use crate::screens::scene::{Color, Rect, Scene, Sprite, Text};
use crate::screens::tween::{pop, swell};
use crate::screens::{Action, View, banner, big_win, effects};

pub fn draw(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    let machine = view.machine;
    // The doors may close at any moment of the total, so its coins and rays keep their own time.
    let time = (machine.now() - featured.play.closing_since).as_secs_f32();
    let amount = machine.feature_total();
    let credits = credits(view, amount.0 / machine.money(1).0.max(1));
    let Some(tier) = machine.feature_tier() else { return plain(scene, view, featured, &credits) };
    let counted = TOTAL_COUNT.as_secs_f32();
    let scale = pop(time, 0.3) * (1.0 + 0.12 * swell(time, counted, 0.4));
    if let Feature::Jackpot(jackpot) = featured.feature {
        let levels = machine.game().rules.progressives();
        let name = levels.get(usize::from(jackpot.level)).map_or("", |level| &level.name);
        big_win::splendour(scene, view, (960.0, 480.0), Tier::Mega, time, f32::MAX);
        banner::shadow(scene, (960.0, 660.0), 1500.0, 480.0);
        scene.text(
            "Congratulations, you won the",
            (960.0, 150.0),
            Text::banner(84.0).color(Color::WHITE).scale(pop(time, 0.2)),
        );
        banner::announce(
            scene,
            &format!("{} JACKPOT", name.to_uppercase()),
            (960.0, 370.0),
            1400.0,
            time - 0.2,
        );
        scene.text(
            &view.show(amount),
            (960.0, 660.0),
            Text::meter(200.0).gold().outlined().fit(1500.0).scale(scale),
        );
    } else {
        big_win::splendour(scene, view, (960.0, 480.0), tier, time, f32::MAX);
        announce(scene, time, &credits, scale);
        banner::plate(scene, &view.show(amount), (960.0, 752.0), Text::meter(56.0).gold().fit(900.0));
    }
    effects::burst(scene, (960.0, 620.0), 600.0, time - counted);
    wait(scene, view, featured);
}

/// "Congratulations, you won", and then what.
pub fn announce(scene: &mut Scene<Action>, time: f32, what: &str, scale: f32) {
    banner::shadow(scene, (960.0, 560.0), 1500.0, 520.0);
    banner::announce(scene, "Congratulations,", (960.0, 230.0), 1300.0, time - 0.15);
    scene.text("you won", (960.0, 430.0), Text::banner(84.0).color(Color::WHITE).scale(pop(time, 0.25)));
    scene.text(what, (960.0, 590.0), Text::meter(162.0).gold().outlined().fit(1500.0).scale(scale));
}

fn credits(view: View, count: u64) -> String {
    counted(view.machine.currency().grouped(count), "credit")
}

/// For no more than the stake: no greeting, and nothing that moves.
fn plain(scene: &mut Scene<Action>, view: View, featured: &Featured, credits: &str) {
    let place = Rect::centered((960.0, 460.0), 860.0, 400.0);
    scene.sprite(Sprite::Panel, place);
    scene.text("Feature total", place.at(0.5, 0.25), Text::label(40.0));
    scene.text(&view.show(view.machine.feature_total()), place.center(), Text::meter(104.0).fit(700.0));
    scene.text(credits, place.at(0.5, 0.75), Text::label(32.0).fit(700.0));
    wait(scene, view, featured);
}

fn wait(scene: &mut Scene<Action>, view: View, featured: &Featured) {
    if featured.play.phase == Phase::Total {
        banner::countdown(scene, view, featured.play, "Continuing", (960.0, 876.0));
    }
}
