use reelhouse::screens::scene::{Color, Rect, Scene, Text};
use reelhouse::theme::{Needs, Theme};

use crate::rig::*;

const ROLES: [fn(f32) -> Text; 4] = [Text::banner, Text::meter, Text::label, Text::body];

fn scene() -> Scene<()> {
    Scene::new(&Theme::load(&Needs::default()))
}

#[test]
fn a_meters_digits_are_all_one_width_in_any_font() {
    for font in ["Roboto Slab", "League Spartan", "Lobster", "Leckerli One"] {
        let folder = Folder::new().with("theme.toml", format!("fonts.meter = '{font}'"));
        let scene = Scene::<()>::new(&Theme::load(&folder.needs()));
        let widths = ["$1,111.11", "$8,080.47"].map(|amount| scene.measure(amount, Text::meter(60.0)).0);
        assert!((widths[0] - widths[1]).abs() < 0.01, "{font}: {widths:?}");
    }
}

#[test]
fn pairs_are_kerned() {
    let width = |text| scene().measure(text, Text::body(100.0)).0;
    assert!(width("AV") < width("A") + width("V") - 2.0);
}

#[test]
fn text_fits_and_wraps_within_its_width() {
    let (scene, words) = (scene(), "Wilds stand for any symbol but Donaudampfschifffahrtsgesellschaft");
    for role in ROLES {
        let (w, line) = scene.measure(words, role(40.0));
        assert_eq!(scene.measure(words, role(40.0).fit(w + 1.0)).0, w);
        assert!((560.0..=600.0).contains(&scene.measure(words, role(40.0).fit(600.0)).0));
        let (w, h) = scene.measure(words, role(40.0).wrap(400.0));
        assert!(w <= 400.0 && h >= 3.0 * line, "{w} x {h}");
    }
}

#[test]
fn capitals_are_centred_sharp_and_inside_their_box_at_every_size() {
    let mut frontend = headless(&[]);
    for size in [18.0, 23.0, 47.0, 49.0, 90.0, 200.0] {
        let mut place = Rect::default();
        let style = Text::body(size).color(Color::WHITE);
        let picture = shot(&mut frontend, |scene, _| place = scene.text("HIH", (900.0, 500.0), style));
        let ink = Rect::spanning(inked(&picture));
        assert!(place.encloses(ink), "{size}");
        assert!(
            (ink.center().0 - 900.0).abs() <= 1.0 && (ink.center().1 - 500.0).abs() <= 1.0,
            "{size}: {ink:?}"
        );
        // Across the five stems, each edge takes at most two pixels to go from dark to light.
        let row: Vec<u8> = (0..1920).map(|x| pixel(&picture, (x as f32, ink.at(0.0, 0.2).1))[0]).collect();
        assert!(row.iter().filter(|shade| (16..240).contains(*shade)).count() <= 20, "{size}");
        assert!(row.iter().any(|&shade| shade >= 240), "{size}");
    }
}

#[test]
fn every_role_has_accents_cyrillic_and_currency_signs() {
    let mut scene = scene();
    let theme = scene.theme().clone();
    for role in ROLES {
        // A missing letter would be blank, or share a font's one empty box with the others.
        let mut glyphs = Vec::new();
        for letter in "ÉŁŐЖЇΩ€£¥₽₴₹₺".chars() {
            scene.begin(&theme);
            scene.text(&letter.to_string(), (500.0, 500.0), role(40.0));
            let texel = scene.batches().first().unwrap_or_else(|| panic!("{letter}")).vertices[0].texel;
            assert!(!glyphs.contains(&texel), "{letter}");
            glyphs.push(texel);
        }
    }
}

#[test]
fn any_string_can_be_drawn() {
    let mut frontend = headless(&[]);
    let long = "word ".repeat(20_000);
    let picture = shot(&mut frontend, |scene, _| {
        for text in [
            "",
            " ",
            "\n\n",
            "a\r\nb\t\0",
            "שלום abc\u{2029}مرحبا x",
            "a\u{202e}b\u{85}ש",
            "e\u{301}\u{301}😀",
            &long,
        ] {
            for role in ROLES {
                scene.text(text, (900.0, 500.0), role(20.0).fit(0.0));
                scene.text(text, (900.0, 500.0), role(20.0).wrap(300.0));
            }
        }
    });
    assert!(inked(&picture).count() > 1000);
}

#[test]
fn a_count_uploads_nothing_after_its_first_frame() {
    let mut frontend = headless(&[]);
    let mut scene = Scene::<()>::new(frontend.theme());
    for (frame, cents) in (0..1200_u64).map(|step| step.pow(3)).enumerate() {
        scene.begin(frontend.theme());
        for role in ROLES {
            let style = role(70.0).fit(330.0).scale(1.0 + frame as f32 / 9000.0);
            scene.text(&format!("${}.{:02}", cents / 100, cents % 100), (900.0, 500.0), style);
        }
        frontend.submit(&scene).unwrap();
        assert_eq!(frontend.counters().uploads > 0, frame == 0, "frame {frame}");
    }
}

#[test]
fn text_is_unchanged_when_its_page_fills_up() {
    let mut frontend = headless(&[]);
    let mut frame = |filler: &str| {
        let picture = shot(&mut frontend, |scene, _| {
            scene.text("Before", (900.0, 300.0), Text::body(40.0));
            scene.text(filler, (900.0, -900.0), Text::body(256.0));
            scene.text("After", (900.0, 600.0), Text::body(40.0));
        });
        (picture, frontend.counters().texture_switches)
    };
    let (first, _) = frame("");
    let letters: Vec<char> = ('À'..'ж').collect();
    let turned =
        letters.chunks(40).map(|filler| frame(&filler.iter().collect::<String>())).find(|frame| frame.1 == 2);
    assert!(turned.expect("a page fills up").0 == first);
    assert!(frame("") == (first, 1));
}

#[test]
fn a_number_set_from_zeros_looks_as_one_that_was_shaped() {
    for font in ["Roboto Slab", "Inter", "Lobster", "DSEG7 Classic"] {
        let folder = Folder::new().with("theme.toml", format!("fonts.meter = '{font}'"));
        let mut frontend = headless(&[folder.needs()]);
        for text in ["$1,234,567.89", "17:05", "−€90 × 3rd", "₪ 12 של 345"] {
            // Text that may wrap is always shaped.
            let [set, shaped] = [Text::meter(60.0), Text::meter(60.0).wrap(1800.0)]
                .map(|style| shot(&mut frontend, |scene, _| _ = scene.text(text, (900.0, 500.0), style)));
            let most = set.data().iter().zip(shaped.data()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
            assert!(inked(&set).count() > 500 && most < 8, "{text} in {font} is out by {most}");
        }
    }
}
