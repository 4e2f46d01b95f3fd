use reelhouse::screens::scene::{Color, Group, Rect, SCREEN, Scene, Sprite, Text};
use reelhouse::sdl::Frontend;
use reelhouse::theme::{Needs, Theme};

use crate::rig::*;

const PLACE: Rect = Rect::new(400.0, 300.0, 600.0, 400.0);

/// `glow` is red on the left and blue on the right. `panel` is blue, with a red top-left corner.
fn flags() -> (Folder, Frontend) {
    let on_blue = |w, h| {
        svg(&format!(
            "<rect width='100' height='100' fill='blue'/><rect width='{w}' height='{h}' fill='red'/>"
        ))
    };
    let folder = Folder::new()
        .with("art/glow.svg", on_blue(50, 100))
        .with("art/panel.svg", on_blue(25, 25))
        .with("art/beam.svg", square("white"))
        .with("art/sparkle.svg", svg("<path d='M25 25h50v50h-50z' fill='white'/>"));
    let frontend = headless(&[folder.needs()]);
    (folder, frontend)
}

#[test]
fn a_sprite_fills_its_place_to_the_edge_with_nothing_from_its_neighbours() {
    let picture = shot(&mut flags().1, |scene, _| drop(scene.sprite(Sprite::Glow, PLACE)));
    assert_eq!(inked(&picture).count(), 600 * 400);
    for y in 300..700 {
        assert_eq!([400.0, 999.0].map(|x| pixel(&picture, (x, y as f32))), [RED, BLUE]);
    }
    let [red, _, blue] = pixel(&picture, (700.0, 500.0));
    assert!(red > 20 && blue > 20, "a stretched sprite is filtered");
}

#[test]
fn sprites_turn_flip_crop_tint_fade_and_add() {
    let place = |n: u8| Rect::new(f32::from(n) * 200.0, 100.0, 100.0, 100.0);
    let picture = shot(&mut flags().1, |scene, _| {
        scene.fill(Rect::new(800.0, 0.0, 400.0, 300.0), Color::hex(0x00c800));
        scene.sprite(Sprite::Glow, place(0)).rotate(90.0);
        scene.sprite(Sprite::Glow, place(1)).stretch(-1.0, 1.0);
        scene.sprite(Sprite::Glow, place(2)).part(Rect::new(0.6, 0.0, 0.4, 1.0));
        scene.sprite(Sprite::Glow, place(3)).tint(Color::hex(0x40ff80));
        scene.sprite(Sprite::Glow, place(4)).alpha(0.2);
        scene.sprite(Sprite::Glow, place(5)).additive();
    });
    let seen = [0, 1, 2, 3, 4, 5].map(|n| pixel(&picture, place(n).at(0.2, 0.8)));
    assert_eq!(seen, [BLUE, BLUE, BLUE, [64, 0, 0], [51, 160, 0], [255, 200, 0]]);
    assert_eq!(pixel(&picture, place(0).at(0.8, 0.2)), RED);
}

#[test]
fn a_stretched_panel_keeps_its_corners_and_has_no_seams() {
    let (_folder, mut frontend) = flags();
    let picture = shot(&mut frontend, |scene, _| drop(scene.sprite(Sprite::Panel, PLACE)));
    assert_eq!(
        [(494.0, 394.0), (500.0, 310.0), (410.0, 400.0)].map(|at| pixel(&picture, at)),
        [RED, BLUE, BLUE]
    );
    let picture =
        shot(&mut frontend, |scene, _| _ = scene.sprite(Sprite::Panel, PLACE).rotate(17.0).alpha(0.4));
    let inside = PLACE.inset(130.0);
    let shades: Vec<_> =
        inked(&picture).filter(|&at| inside.contains(at)).map(|at| pixel(&picture, at)).collect();
    assert_eq!(shades, vec![[0, 0, 102]; 340 * 140]);
}

#[test]
fn light_edges_have_no_dark_fringe() {
    let picture = shot(&mut flags().1, |scene, _| {
        scene.fill(SCREEN, Color::WHITE);
        scene.sprite(Sprite::Sparkle, PLACE).rotate(20.0);
        scene.text("Fringe", (1400.0, 300.0), Text::body(90.0).color(Color::WHITE).rotate(10.0));
    });
    assert!(picture.data().iter().all(|&byte| byte == 255));
}

#[test]
fn nothing_is_painted_outside_a_clip() {
    let (_folder, mut frontend) = flags();
    let mut scene = Scene::<()>::new(frontend.theme());
    scene.push(Group::new().clip(PLACE).shift(30.0, 0.0));
    scene.sprite(Sprite::Glow, SCREEN).rotate(30.0);
    scene.beam(&[(0.0, 0.0), (700.0, 500.0), (1900.0, 100.0)], 48.0, Color::WHITE);
    scene.rounded(PLACE.shifted(300.0, 300.0), 90.0, Color::WHITE, Color::WHITE);
    scene
        .group(Group::new().clip(SCREEN), |scene| scene.text("Cut off", (400.0, 300.0), Text::banner(200.0)));
    scene.text("Hidden", (100.0, 100.0), Text::body(20.0));
    scene.pop();
    assert!(scene.shapes().iter().all(|shape| PLACE.encloses(shape.bounds)));
    assert_eq!(scene.strings().collect::<Vec<_>>(), ["Cut off"]);
    let picture = frontend.capture(&scene).unwrap();
    assert!(inked(&picture).all(|at| PLACE.contains(at)));
    assert!(inked(&picture).count() > 200_000);
}

#[test]
fn groups_nest_and_carry_their_targets() {
    let mut scene = Scene::new(&Theme::load(&Needs::default()));
    let unit = Rect::new(0.0, 0.0, 100.0, 100.0);
    scene.target(SCREEN, "under");
    scene.group(Group::new().shift(500.0, 0.0).opacity(0.5), |scene| {
        scene.group(Group::new().zoom((0.0, 0.0), 2.0).opacity(0.5), |scene| {
            scene.sprite(Sprite::Glow, unit);
            scene.target(unit, "over");
        });
    });
    scene.sprite(Sprite::Glow, unit);
    assert_eq!(scene.places(Sprite::Glow).collect::<Vec<_>>(), [Rect::new(500.0, 0.0, 200.0, 200.0), unit]);
    assert_eq!(scene.batches()[0].vertices[0].color.a, 64);
    assert_eq!([(690.0, 190.0), (50.0, 50.0)].map(|at| scene.target_at(at)), [Some(&"over"), Some(&"under")]);
}

#[test]
fn regrouping_saves_switches_but_never_changes_what_is_on_top() {
    let (_folder, mut frontend) = flags();
    let mut scene = Scene::<()>::new(frontend.theme());
    let tile = |n: u8| Rect::new(f32::from(n) * 60.0, 0.0, 60.0, 60.0);
    for n in 0..30 {
        scene.sprite(Sprite::Glow, tile(n));
        scene.fill(tile(n).inset(10.0), Color::WHITE);
    }
    assert_eq!(scene.texture_switches(), 2);
    scene.sprite(Sprite::Glow, tile(0));
    assert_eq!(scene.texture_switches(), 3);
    let picture = frontend.capture(&scene).unwrap();
    assert_eq!([0, 1].map(|n| pixel(&picture, tile(n).at(0.3, 0.5))), [RED, [255; 3]]);
}

#[test]
fn only_what_shows_counts_as_painted() {
    let mut scene = Scene::<()>::new(&Theme::load(&Needs::default()));
    scene.sprite(Sprite::Backdrop, SCREEN).around(Rect::new(480.0, 270.0, 960.0, 540.0));
    scene.fill(SCREEN.shifted(960.0, 0.0), Color::WHITE);
    scene.sprite(Sprite::Glow, SCREEN).alpha(0.0);
    scene.sprite(Sprite::Glow, SCREEN).scale(f32::NAN);
    scene.sprite(Sprite::Panel, Rect::default());
    scene.polygon([]);
    scene.beam(&[(5.0, 5.0), (5.0, 5.0)], 48.0, Color::WHITE);
    assert_eq!(scene.screens_painted(), 0.75 + 0.5);
}

#[test]
fn a_polygon_has_smooth_edges_and_its_true_area_either_way_round() {
    let corners = [(100.0, 100.0), (700.0, 233.0), (100.0, 500.0)];
    let mut frontend = headless(&[]);
    for corners in [corners, [corners[2], corners[1], corners[0]]] {
        let picture = shot(&mut frontend, |scene, _| scene.polygon(corners.map(|at| (at, Color::WHITE))));
        let shades: Vec<u8> = inked(&picture).map(|at| pixel(&picture, at)[0]).collect();
        let area = shades.iter().map(|&shade| f64::from(shade)).sum::<f64>() / 255.0;
        assert!((area - 120_000.0).abs() < 100.0, "{area}");
        assert!(shades.iter().filter(|shade| (40..215).contains(*shade)).count() > 500);
    }
}

#[test]
fn a_beam_keeps_its_width_and_is_painted_once_at_a_bend() {
    let points = [(100.0, 100.0), (500.0, 100.0), (500.0, 600.0)];
    let picture = shot(&mut flags().1, |scene, _| scene.beam(&points, 40.0, Color::WHITE.alpha(0.4)));
    let seen = [(300.0, 81.0), (485.0, 115.0), (518.0, 82.0), (519.0, 400.0), (521.0, 400.0)];
    assert_eq!(seen.map(|at| pixel(&picture, at)[0]), [102, 102, 102, 102, 0]);
}
