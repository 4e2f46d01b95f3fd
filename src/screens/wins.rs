//! The main game and its wins: all together, then one by one, or as the player steps through them.

use std::slice;
use std::time::Duration;

use reelhouse_hal::panel::Button;

use super::base::{self, Look, STAGE};
use super::effects::Fountain;
use super::reels::{Lit, Marks};
use super::scene::{Group, Rect, Scene, Sprite, Text};
use super::tween::{looped, pop, ramp};
use super::{Action, View, banner, deck};
use crate::game::{Rule, Win};
use crate::machine::{Control, Outcome, State, Tier};

/// Each win has the board for this long: two beats of its symbols.
const TURN: f32 = 1.8;
const STRIP: Rect = Rect::new(420.0, 867.0, 1080.0, 57.0);

/// The last round's wins, and which of them is being shown.
struct Shown<'a> {
    outcome: Outcome,
    wins: &'a [Win],
    /// `None` while they are shown together.
    place: Option<usize>,
    tier: Option<Tier>,
    time: f32,
    turn: f32,
}

impl<'a> Shown<'a> {
    fn now(view: View<'a>) -> Option<Self> {
        let (machine, table) = (view.machine, view.machine.table());
        let at_table = matches!(machine.state(), State::Idle | State::Win(_));
        let (outcome, wins) = (table.outcome.filter(|_| at_table)?, &table.spin.wins[..]);
        let tier = Tier::of(machine.money(table.spin.credits()), outcome.stake);
        let time = looped(machine.now() - outcome.since);
        let cycling =
            tier.is_some() && wins.len() > 1 && machine.state() == State::Idle && table.inspected.is_none();
        let idle = looped(machine.elapsed());
        let (place, turn) = match wins.len() {
            0 => return None,
            1 => (Some(0), time),
            count if cycling => (Some((idle / TURN) as usize % count), idle % TURN),
            count => (table.inspected.filter(|&place| place < count), time),
        };
        Some(Self { outcome, wins, place, tier, time, turn })
    }

    fn selection(&self) -> &'a [Win] {
        self.place.map_or(self.wins, |place| slice::from_ref(&self.wins[place]))
    }

    fn has_strip(&self) -> bool {
        self.wins.len() > 1 || matches!(self.wins[0].rule, Rule::Pattern { .. })
    }
}

pub fn draw(scene: &mut Scene<Action>, view: View) {
    let Some(shown) = Shown::now(view) else { return base::draw(scene, view, &Look::of(view)) };
    let marks = match shown.tier {
        Some(_) => Marks::Lit(Lit { turn: shown.turn, ..Lit::wins(view, shown.selection(), shown.time) }),
        None => Marks::plain(shown.selection()),
    };
    base::draw(scene, view, &Look { marks, ..Look::of(view) });
    if shown.tier == Some(Tier::Plain) {
        coins(scene, view, &shown);
    }
    if let State::Win(celebration) = view.machine.state() {
        amount(scene, view, &view.show(view.machine.shown_win()), celebration.length());
    }
    if has_strip(view) {
        strip(scene, view, &shown);
    }
}

/// Whether the strip that names the wins lies along the foot of the reels.
pub fn has_strip(view: View) -> bool {
    view.machine.state() == State::Idle && Shown::now(view).is_some_and(|shown| shown.has_strip())
}

/// A win's amount, springing up over the foot of the reels for a state or phase of this length.
pub fn amount(scene: &mut Scene<Action>, view: View, amount: &str, length: Duration) {
    let (time, length) = (view.elapsed(), length.as_secs_f32());
    let scale = pop(time, 0.0) * (1.0 - ramp(time, length - 0.12, length));
    let at = (view.theme.layout.window.center().0, 888.0);
    scene.group(Group::new().zoom(at, scale), |scene| {
        scene.sprite(Sprite::Ribbon, Rect::centered(at, 400.0, 100.0));
        scene.text(amount, at, Text::meter(46.0).gold().outlined().fit(250.0));
    });
}

fn coins(scene: &mut Scene<Action>, view: View, shown: &Shown) {
    let stakes = (shown.outcome.paid.0 / shown.outcome.stake.0.max(1)).min(15) as f32;
    let from = (view.theme.layout.window.center().0, STAGE.bottom() - 40.0);
    let fountain = Fountain { from, rate: 30.0, throw: (0.0, -1350.0), spread: 420.0, size: 72.0, seed: 0 };
    if shown.time < 4.0 {
        fountain.draw(scene, shown.time, 0.3 + 0.07 * stakes);
    }
}

/// The name of a win, its place among the others, and the round's totals.
fn strip(scene: &mut Scene<Action>, view: View, shown: &Shown) {
    let Outcome { paid, stake, .. } = shown.outcome;
    let count = shown.wins.len();
    let name = match shown.place {
        Some(place) => format!("{} · {} of {count}", describe(view, &shown.wins[place]), place + 1),
        None => format!("{count} prizes"),
    };
    let points: Option<u64> = shown.wins.iter().map(|win| view.machine.game().rules.points(win)).sum();
    let multiplier = points.map_or(String::new(), |points| format!("Total ×{points} · "));
    let net = view.machine.currency().show_net(paid.net(stake));
    let totals = format!("{multiplier}Paid {} · Net {net}", view.show(paid));
    let (style, colors) = (Text::label(25.0), &view.theme.colors);
    scene.sprite(Sprite::Meter, STRIP);
    scene.text(&name, STRIP.at(0.27, 0.5), style.color(colors.button).fit(STRIP.w * 0.49));
    banner::rule(scene, Rect::centered(STRIP.at(0.54, 0.5), 2.0, 32.0), colors.label.alpha(0.4));
    scene.text(&totals, STRIP.at(0.765, 0.5), style.color(colors.text).fit(STRIP.w * 0.41));
    for (side, button) in [(-1.0, Button::Left), (1.0, Button::Right)] {
        if count > 1 {
            let (x, y) = STRIP.at(0.5 + 0.543 * side, 0.5);
            let place = Rect::centered((x, y), 88.0, STRIP.h);
            deck::button(scene, view, place, "", button);
            let arrow = [(x + 12.0 * side, y), (x - 9.0 * side, y - 13.0), (x - 9.0 * side, y + 13.0)];
            scene.polygon(arrow.map(|at| (at, colors.button)));
            scene.target(
                Rect::new(place.x, place.y - 24.0, place.w, 96.0),
                Action::Control(Control::Button(button)),
            );
        }
    }
}

/// "Line 4 · 4 cherries · $6.00"
fn describe(view: View, win: &Win) -> String {
    let rules = &view.machine.game().rules;
    let label = view.theme.symbol(win.symbol).map_or("", |art| &art.label);
    let (count, amount) = (win.cells.len(), view.show_credits(win.credits));
    let on_line = |line: u16, what: &str| match rules.lines().len() {
        1 => format!("{what} · {amount}"),
        _ => format!("Line {} · {what} · {amount}", line + 1),
    };
    match win.rule {
        Rule::Line { line } | Rule::Pair { line } => on_line(line, &format!("{count} {label}")),
        Rule::Combo { line, .. } => on_line(line, "combination"),
        Rule::Scatter => format!("{count} {label} anywhere · {amount}"),
        Rule::Pattern { pattern } => {
            format!("{} ×{} · {amount}", rules.pattern(pattern).name, rules.points(win).unwrap_or(0))
        }
    }
}

/// Wins in one line.
pub fn summary(view: View, wins: &[Win]) -> String {
    match wins {
        [] => String::new(),
        [win] => describe(view, win),
        _ => {
            format!("{} prizes · {}", wins.len(), view.show_credits(wins.iter().map(|win| win.credits).sum()))
        }
    }
}

/// Whether a big win is still counting, so that the small print must not give its total away.
pub fn counting_big(view: View) -> bool {
    matches!(view.machine.state(), State::Win(win) if win.is_big() && view.machine.elapsed() < win.count)
}

/// The deck's message line.
pub fn message(view: View) -> String {
    let machine = view.machine;
    if let Some(featured) = machine.featured() {
        return super::feature::message(view, &featured);
    }
    let by_features = |shown: &Shown| {
        shown
            .outcome
            .paid
            .minus(machine.money(machine.table().spin.credits()))
            .ok()
            .filter(|rest| !rest.is_zero())
    };
    match (Shown::now(view), machine.state()) {
        _ if counting_big(view) => String::new(),
        (Some(shown), _) if shown.outcome.paid == shown.outcome.stake => {
            format!("{} · Stake returned", summary(view, shown.selection()))
        }
        (Some(shown), _) => {
            let bonus =
                by_features(&shown).map_or(String::new(), |rest| format!(" · Bonus {}", view.show(rest)));
            summary(view, shown.selection()) + &bonus
        }
        (_, State::Spin) => "Good luck".into(),
        (_, State::Idle) if machine.offers(Button::Spin) => "Press spin to play".into(),
        _ => String::new(),
    }
}
