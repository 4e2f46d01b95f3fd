//! What must hold on every menu: budgets, room for a finger, and text in its place.

use reelhouse::screens::Action;
use reelhouse::screens::scene::{Rect, SCREEN, Scene, Sprite};

const SMALLEST_TARGET: f32 = 56.0;

fn each_pair<T>(items: &[T], check: impl Fn(&T, &T)) {
    for (index, a) in items.iter().enumerate() {
        items[index + 1..].iter().for_each(|b| check(a, b));
    }
}

#[track_caller]
pub fn check(scene: &Scene<Action>) {
    let case: Vec<&str> = scene.strings().take(3).collect();
    assert!(scene.screens_painted() <= 2.5, "{case:?}: {} screens", scene.screens_painted());
    assert!(scene.texture_switches() <= 16, "{case:?}: {} switches", scene.texture_switches());
    for (place, action) in scene.targets() {
        assert!(place.w.min(place.h) >= SMALLEST_TARGET, "{case:?}: {action:?} at {place:?}");
    }
    each_pair(scene.targets(), |a, b| assert!(!a.0.inset(0.1).overlaps(b.0), "{case:?}: {a:?} is on {b:?}"));

    // A string's box includes the space between lines, which neighbours may share.
    let ink =
        |place: Rect| Rect::centered(place.center(), place.w - 1.0, place.h - (place.h * 0.4).min(24.0));
    let strings: Vec<(&str, Rect)> = scene.placed_strings().map(|(text, place)| (text, ink(place))).collect();
    each_pair(&strings, |a, b| assert!(!a.1.overlaps(b.1), "{case:?}: {a:?} is on {b:?}"));
    let grounds = [Sprite::Panel, Sprite::Meter, Sprite::Button, Sprite::ButtonLit];
    let boxes: Vec<Rect> = grounds.into_iter().flat_map(|it| scene.places(it)).chain([SCREEN]).collect();
    for (text, place) in strings {
        for around in boxes.iter().filter(|around| around.contains(place.center())) {
            assert!(around.encloses(place), "{case:?}: `{text}` at {place:?} leaves {around:?}");
        }
    }
}
