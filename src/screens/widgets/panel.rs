//! What menus stand on: the scenery, the panel, cards and headings.

use super::{Align, Icon, Scene, WARNING, icon, paragraph};
use crate::machine::Machine;
use crate::screens::scene::{Color, Rect, SCREEN, Sprite, Text};

/// A panel is opaque from this far inside its edge.
const PANEL_EDGE: f32 = 40.0;

/// The game's backdrop in shadow, but for a part that something opaque will cover.
pub fn scenery(scene: &mut Scene, covered: Rect) {
    scene.sprite(Sprite::Backdrop, SCREEN).tint(Color::hex(0x686868)).around(covered);
}

/// A panel in front of the scenery, under the logo if there is room for it.
pub fn stage(scene: &mut Scene, panel: Rect) {
    scenery(scene, panel.inset(PANEL_EDGE));
    let logo = scene.theme().layout.logo;
    if !logo.overlaps(panel.inset(PANEL_EDGE)) {
        scene.sprite(Sprite::Logo, logo);
    }
    scene.sprite(Sprite::Panel, panel);
}

/// Dark glass, to set something apart on a panel.
pub fn card(scene: &mut Scene, place: Rect) {
    scene.sprite(Sprite::Meter, place).corners(24.0);
}

/// A thin line that fades out at both ends.
pub fn rule(scene: &mut Scene, place: Rect) {
    let (light, half) = (scene.theme().colors.accent.alpha(0.6), Rect { w: place.w / 2.0, ..place });
    scene.gradient_across(half, light.alpha(0.0), light);
    scene.gradient_across(half.shifted(half.w, 0.0), light, light.alpha(0.0));
}

/// A title in the theme's lettering, between two ornaments.
pub fn heading(scene: &mut Scene, title: &str, place: Rect) {
    let words = scene.text(title, place.center(), Text::banner(place.h * 0.8).fit(place.w - 80.0));
    let (accent, y) = (scene.theme().colors.accent, place.center().1);
    let reach = ((place.w - words.w) / 2.0 - 56.0).min(420.0);
    if reach > 20.0 {
        scene.gradient_across(
            Rect::new(words.x - 56.0 - reach, y - 1.5, reach, 3.0),
            accent.alpha(0.0),
            accent,
        );
        scene.gradient_across(
            Rect::new(words.right() + 56.0, y - 1.5, reach, 3.0),
            accent,
            accent.alpha(0.0),
        );
        icon(scene, Icon::Diamond, (words.x - 40.0, y), 20.0, accent);
        icon(scene, Icon::Diamond, (words.right() + 40.0, y), 20.0, accent);
    }
}

/// The machine's line for the player if it has one, and otherwise `usual`.
pub fn notice(scene: &mut Scene, machine: &Machine, usual: &str, place: Rect) {
    let (text, color) = match machine.notice() {
        Some(notice) => (notice.text.as_str(), WARNING),
        None => (usual, scene.theme().colors.label),
    };
    paragraph(scene, text, place, Align::Center, 30.0, color);
}
