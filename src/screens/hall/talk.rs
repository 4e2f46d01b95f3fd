//! The dialog with a visitor.

use super::GOLD;
use super::contracts::{bar, tally, wording};
use super::figure::{Figure, Pose};
use crate::hall::{FLOOR, Facing};
use crate::ledger::{Contract, Task};
use crate::machine::{Control, HallControl, Standing, Talk};
use crate::screens::scene::{Color, Group, Rect, Scene, Sprite, Text};
use crate::screens::tween::{pop, swell, wave};
use crate::screens::widgets::{self, Face, Look};
use crate::screens::{Action, View};

const PANEL: Rect = Rect::new(350.0, 96.0, 1220.0, 700.0);
/// What the panel hides, even as it springs open.
pub const COVERED: Rect = PANEL.inset(60.0);
const ALCOVE: Rect = Rect::new(400.0, 150.0, 330.0, 580.0);
const WORDS: Rect = Rect::new(770.0, 146.0, 740.0, 600.0);

pub fn draw(scene: &mut Scene<Action>, view: View, talk: Talk) {
    let (age, who) = ((view.machine.now() - talk.since).as_secs_f32(), &FLOOR.visitors[talk.visitor]);
    let standing = view.machine.standing(talk.visitor);
    scene.push(Group::new().zoom(PANEL.center(), 0.96 + 0.04 * pop(age, 0.0)));
    scene.sprite(Sprite::Panel, PANEL);
    portrait(scene, view, talk.visitor, age);
    scene.text(&who.name, (WORDS.x, WORDS.y + 50.0), Text::banner(76.0).left());
    let speech = match &standing {
        Standing::NoOffer => format!("{}\nI have no contract to offer just now.", who.greeting),
        Standing::Offered(_) => format!("{}\nHere is today's contract.", who.greeting),
        Standing::Accepted(it) if it.claimed => {
            "Paid in full. I shall have another contract tomorrow.".into()
        }
        Standing::Accepted(it) if it.claimable() => "Well done! Your reward is waiting.".into(),
        Standing::Accepted(_) => "We have a deal. There is no hurry.".into(),
    };
    scene.text(&speech, (WORDS.x, WORDS.y + 102.0), Text::body(28.0).left().top().wrap(WORDS.w));
    if let Standing::Offered(contract) | Standing::Accepted(contract) = &standing {
        terms(scene, view, contract, matches!(standing, Standing::Accepted(_)));
    }
    buttons(scene, talk, &standing);
    scene.pop();
}

fn portrait(scene: &mut Scene<Action>, view: View, visitor: usize, age: f32) {
    let (art, feet) = (view.theme.hall(), ALCOVE.at(0.5, 0.965));
    scene.sprite(Sprite::Glow, Rect::centered(ALCOVE.at(0.5, 0.45), 460.0, 640.0)).tint(GOLD).alpha(0.45);
    scene.sprite_at(art.ring, feet).scale(2.0).tint(GOLD);
    let hello = (3.0 * swell(age, 0.1, 2.0)).min(1.0);
    let arms = [(38.0, -48.0), (14.0 + 20.0 * hello, 4.0 + hello * (140.0 + 22.0 * wave(age, 0.5)))];
    let pose = Pose { gesture: (arms, 1.0), ..Pose::standing(Facing::Down, age) };
    let build = FLOOR.visitors[visitor].build;
    Figure { sheet: art.close_ups[visitor], build, light: Color::WHITE }.draw(scene, &pose, feet, 3.25);
}

fn terms(scene: &mut Scene<Action>, view: View, contract: &Contract, accepted: bool) {
    let card = Rect::new(WORDS.x, WORDS.y + 196.0, WORDS.w, 176.0);
    let (left, right) = (card.x + 30.0, card.right() - 30.0);
    scene.sprite(Sprite::Meter, card);
    let task = Text::meter(36.0).left().fit(right - left);
    scene.text(&wording(view.machine, contract), (left, card.y + 44.0), task);
    bar(scene, Rect::new(left, card.y + 82.0, right - left, 16.0), contract);
    let state = if contract.claimed {
        "Paid".into()
    } else if accepted {
        tally(contract)
    } else {
        "Not begun".into()
    };
    scene.text(&state, (left, card.y + 134.0), Text::label(24.0).left());
    let amount =
        scene.text(&view.show(contract.reward), (right, card.y + 134.0), Text::meter(44.0).gold().right());
    scene.text(
        "Promotional credit",
        (amount.x - 16.0, card.y + 134.0),
        Text::label(20.0).color(GOLD).right(),
    );
    let wins =
        if contract.task == Task::Win { "A win is a round that pays more than its stake. " } else { "" };
    let print = format!(
        "{wins}The contract ends at midnight. Promotional credit is staked first, cannot be cashed out, and \
         expires when you cash out or leave. What it wins is yours."
    );
    let style = Text::body(19.0).color(view.theme.colors.label).left().top().wrap(WORDS.w).leading(1.3);
    scene.text(&print, (WORDS.x, card.bottom() + 12.0), style);
}

fn buttons(scene: &mut Scene<Action>, talk: Talk, standing: &Standing) {
    let next = standing.next();
    let focus = next.filter(|_| !talk.on_close).unwrap_or(HallControl::Close);
    let keys = [
        ("1", "Accept", HallControl::Accept),
        ("2", "Reward", HallControl::Reward),
        ("0", "Close", HallControl::Close),
    ];
    for (index, (key, caption, control)) in keys.into_iter().enumerate() {
        if *standing == Standing::NoOffer && control != HallControl::Close {
            continue;
        }
        let place = Rect::new(WORDS.x + 252.0 * index as f32, WORDS.bottom() - 100.0, 236.0, 96.0);
        let usable = control == HallControl::Close || Some(control) == next;
        let look = if usable { Look::focused_if(control == focus) } else { Look::Off };
        let action = Action::Control(Control::Hall(control));
        widgets::button(scene, place, Face::Caption(&format!("{caption} ({key})")), look, action);
    }
}
