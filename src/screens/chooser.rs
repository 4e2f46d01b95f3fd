//! The plain chooser: a row of posters that slides along with the cursor.

use reelhouse_hal::panel::Button;

use super::Action;
use super::scene::{Color, Rect, Sprite, Text};
use super::widgets::{self, Face, Icon, Look, Scene, press};
use crate::machine::{Control, Installed, Machine};

const AT_ONCE: usize = 3;
const POSTER: (f32, f32) = (432.0, 540.0);
const PITCH: f32 = 520.0;
const MOST_JACKPOTS: usize = 2;

pub fn draw(scene: &mut Scene, machine: &Machine, cursor: usize) {
    let games = machine.games();
    let shown = games.len().min(AT_ONCE);
    let first = cursor.saturating_sub(1).min(games.len() - shown);
    widgets::scenery(scene, Rect::new(0.0, 930.0, 1920.0, 150.0));
    widgets::heading(scene, "Choose your game", Rect::new(160.0, 26.0, 1600.0, 100.0));
    for (slot, index) in (first..first + shown).enumerate() {
        let x = 960.0 + PITCH * (slot as f32 - (shown - 1) as f32 / 2.0);
        game(scene, machine, index, Rect::centered((x, 436.0), POSTER.0, POSTER.1), index == cursor);
    }
    if games.len() > AT_ONCE {
        let arrow = |x: f32| Rect::centered((x, 436.0), 120.0, 200.0);
        widgets::button(scene, arrow(100.0), Face::Icon(Icon::Left), Look::Plain, press(Button::Left));
        widgets::button(scene, arrow(1820.0), Face::Icon(Icon::Right), Look::Plain, press(Button::Right));
        scene.text(
            &format!("{} of {}", cursor + 1, games.len()),
            (1820.0, 570.0),
            Text::body(30.0).outlined(),
        );
    }
    let credit = machine.shown_credit();
    widgets::deck(scene);
    let look = Look::off_unless(!credit.is_zero());
    widgets::button(
        scene,
        widgets::slot(24.0, 240.0),
        Face::Caption("Cash out"),
        look,
        press(Button::CashOut),
    );
    widgets::credit(scene, machine, widgets::slot(288.0, 400.0));
    widgets::notice_strip(scene, machine, "Touch a game to play it.", widgets::slot(712.0, 900.0));
    widgets::button(
        scene,
        widgets::slot(1636.0, 260.0),
        Face::Caption("Play"),
        Look::Lit,
        press(Button::Select),
    );
}

fn game(scene: &mut Scene, machine: &Machine, index: usize, rest: Rect, chosen: bool) {
    let (theme, game) = (scene.theme().clone(), &machine.games()[index]);
    let place = if chosen { Rect::centered(rest.center(), rest.w * 1.06, rest.h * 1.06) } else { rest };
    if chosen {
        let breath = 0.75 + 0.2 * (machine.elapsed().as_secs_f32() * 2.4).sin();
        scene.sprite(Sprite::Glow, place.inset(-190.0)).tint(theme.colors.accent).alpha(breath).additive();
    }
    if let Some(poster) = theme.poster(index) {
        scene.sprite(poster, place).tint(if chosen { Color::WHITE } else { Color::hex(0xc4c4c4) });
    }
    if chosen {
        scene.sprite(Sprite::CellFrame, place.inset(-16.0)).hollow();
    }
    let plate = Rect::new(rest.x - 22.0, 742.0, rest.w + 44.0, 168.0);
    widgets::card(scene, plate);
    let name = Text::meter(40.0).color(if chosen { theme.colors.accent } else { theme.colors.text });
    let row = |index: f32| Rect::new(plate.x + 30.0, plate.y + 76.0 + 38.0 * index, plate.w - 60.0, 38.0);
    scene.text(game.rules.name(), row(-1.4).center(), name.fit(row(0.0).w));
    for (line, (caption, figure)) in facts(machine, game).iter().enumerate() {
        let row = row(line as f32);
        widgets::line(
            scene,
            caption,
            Rect { w: row.w * 0.56, ..row },
            widgets::Align::Left,
            Text::label(22.0),
        );
        scene.text(
            figure,
            row.at(1.0, 0.5),
            Text::meter(30.0).color(theme.colors.button).right().fit(row.w * 0.42),
        );
    }
    scene.target(
        Rect { y: rest.y, h: plate.bottom() - rest.y, ..plate },
        Action::Control(Control::Game(index)),
    );
}

/// Its top jackpots as the top bet would win them, and then its bets.
fn facts(machine: &Machine, game: &Installed) -> Vec<(String, String)> {
    let (least, most) = (game.bets[0], game.bets[game.bets.len() - 1]);
    let jackpots =
        machine.jackpots(game, most).into_iter().map(|(name, amount)| (format!("{name}, top bet"), amount));
    let bets =
        [("Lowest bet", least), ("Top bet", most)].map(|(caption, bet)| (caption.into(), machine.money(bet)));
    jackpots
        .chain(bets)
        .take(MOST_JACKPOTS)
        .map(|(caption, amount)| (caption, machine.currency().show(amount)))
        .collect()
}
