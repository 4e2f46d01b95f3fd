use std::fs;

use reelhouse::game::{Cell, Symbol};
use reelhouse::screens::scene::{Color, Rect, SCREEN, Scene, Sprite, Text};
use reelhouse::sdl::{Frontend, Output};
use reelhouse::theme::{self, Cache, Easing, Manifest, Needs, Origin, Theme};
use resvg::tiny_skia::Pixmap;

use crate::rig::*;

fn first_symbol(folder: &Folder) -> Pixmap {
    shot(&mut headless(&[folder.needs()]), |scene, theme| {
        scene.sprite_at(theme.symbol(Symbol(0)).unwrap().still, SCREEN.center());
    })
}

fn backdrop_corner(folder: &Folder, cache: &Cache) -> [u8; 3] {
    let mut frontend = Frontend::open(Output::Headless, &[folder.needs()], cache.clone()).unwrap();
    pixel(&shot(&mut frontend, |scene, _| drop(scene.sprite(Sprite::BackdropJackpot, SCREEN))), (0.0, 0.0))
}

#[test]
fn the_stock_themes_are_sound() {
    for name in ["default", "midnight-gold", "777", "clover"] {
        let origin = Origin::named(name, None);
        assert_eq!([theme::check(&origin), reelhouse::audio::check(&origin)].concat(), []);
    }
}

#[test]
fn a_manifest_falls_back_key_by_key_however_it_was_saved() {
    let text = "\u{feff}[reels]\r\neasing = ' Quadratic '\r\n[colors]\r\naccent = '#F80'\r\n";
    let folder = Folder::new().with("Theme.TOML", text);
    let mut expected = Manifest::read(&Origin::default()).unwrap();
    (expected.reels.easing, expected.colors.accent) = (Easing::Quadratic, Color::hex(0xff8800));
    assert_eq!(Manifest::read(&folder.origin()).unwrap(), expected);
}

#[test]
fn a_faulty_manifest_is_placed_and_does_not_stop_the_game() {
    let cases = [
        ("[layout]\nwindw = 1", "2:1: unknown key `windw`; the nearest is `window`"),
        ("layout.window = [1, 2, 3]", "1:17: a place is [x, y, width, height]"),
        ("layout.window = [900, 0, 1300, 600]", "1:17: this place lies outside"),
        ("layout.frame = [0, 0, nan, 600]", "1:16: the width is NaN"),
        ("layout.gap = -1", "1:14: `gap` is -1, but must be from 0 to 40"),
        ("layout.bulbs = [[1, 2], [3]]", "1:16: bulb 2 is not"),
        ("reels.motion = 'spun'", "1:16: unknown motion `spun`; the nearest is `spin`"),
        ("reels.stop_ms = []", "1:17: the number of times is 0"),
        ("reels.stop_ms = [900, 800]", "1:17: a reel may not stop before"),
        ("colors.text = 'whité'", "1:15: `whité` is not a colour"),
        ("colors.banner = []", "1:17: the number of colours is 0"),
        ("fonts.body = 'DejaVu Sand'", "1:14: unknown font `DejaVu Sand`; the nearest is `DejaVu Sans`"),
        ("symbols.A.fps = 61", "1:17: `fps` is 61"),
        (&format!("symbols.A.frames = [{}]", "'a',".repeat(33)), "1:20: the number of frames is 33"),
        (&format!("symbols.A.label = '{}'", "é".repeat(256)), "1:19: the number of characters is 256"),
        (&format!("fonts.body = '{}'", "a".repeat(1 << 20)), "1:14: the number of characters is 1048576"),
        (
            &(100..357).map(|n| format!("symbols.S{n}.fps = 9\n")).collect::<String>(),
            "257:9: 257 symbols are listed; the limit is 256",
        ),
        ("symbols.A.fps = 0", "1:17: `fps` is 0"),
        ("symbols.A.fps = 9\nsymbols.a.fps = 9", "2:9: this symbol is listed twice"),
        ("symbols.A.art = '../theme.toml'", "1:17: unknown file in symbols/ `../theme.toml`"),
    ];
    let default = Manifest::read(&Origin::default()).unwrap();
    for (text, expected) in cases {
        let folder = Folder::new().with("theme.toml", text);
        let faults = folder.faults();
        assert!(faults.len() == 1 && faults[0].starts_with(&format!("theme.toml:{expected}")), "{faults:?}");
        assert_eq!(Theme::load(&folder.needs()).layout, default.layout);
    }
}

#[test]
fn a_theme_that_is_not_there_is_named() {
    let folder = Folder::new();
    let cause = |name, beside| theme::check(&Origin::named(name, beside)).remove(0).cause;
    assert_eq!(cause("clovr", None), "unknown stock theme `clovr`; the nearest is `clover`");
    assert_eq!(cause("mine", Some(&folder.path(""))), "neither a theme's folder nor a stock theme");
    assert_eq!(Origin::named("Clover", Some(&folder.path(""))), Origin::Stock("clover".into()));
}

#[test]
fn symbols_are_found_in_any_letter_case_and_keep_their_shape() {
    let listed = Folder::new()
        .with("theme.toml", "symbols.PLUM.art = 'fruit.png'")
        .with("Symbols/Fruit.PNG", png(1500, 3000, RED));
    let by_name = Folder::new().with("symbols/plum.png", png(20, 40, RED));
    for folder in [listed, by_name] {
        assert_eq!(folder.faults(), [""; 0]);
        let picture = first_symbol(&folder);
        let ink = Rect::spanning(inked(&picture));
        assert!(ink.h == 227.0 && (ink.w - 114.0).abs() <= 1.0, "{ink:?}");
        assert_eq!(pixel(&picture, SCREEN.center()), RED);
    }
}

#[test]
fn a_symbol_has_a_blur_and_its_win_frames() {
    let folder = Folder::new()
        .with("theme.toml", "[symbols.plum]\nframes = ['plum.svg', 'lit.svg']\nfps = 10")
        .with("symbols/plum.svg", square("red"))
        .with("symbols/lit.svg", square("blue"));
    let mut frontend = headless(&[folder.needs()]);
    let theme = frontend.theme().clone();
    let (art, cell) = (theme.symbol(Symbol(0)).unwrap(), theme.cell(Cell(2, 1)));
    let mut draw = |picture| shot(&mut frontend, |scene, _| drop(scene.sprite(picture, cell)));
    assert_eq!(
        [0.05, 0.15, 0.25].map(|time| pixel(&draw(art.winning(time)), cell.center())),
        [RED, BLUE, RED]
    );
    let (still, blurred) = (Rect::spanning(inked(&draw(art.still))), draw(art.blurred));
    let smear = Rect::spanning(inked(&blurred));
    assert!(smear.w == still.w && smear.h > still.h + 40.0, "{still:?} {smear:?}");
    assert!((100..155).contains(&pixel(&blurred, cell.at(0.5, 0.0))[0]));
}

#[test]
fn bad_art_is_named_and_replaced() {
    let outside = Folder::new().with("private.svg", square("red"));
    let image =
        svg(&format!("<image href='{}' width='100' height='100'/>", outside.path("private.svg").display()));
    let cases = [
        ("plum.png", png(64, 64, RED)[..90].to_vec(), ": a damaged PNG"),
        ("plum.png", png(4097, 1, RED), ": 4097x1 pixels; the limit is 4096 a side"),
        ("plum.png", vec![0; (16 << 20) + 1], ": larger than the limit of 16384 KiB"),
        ("plum.png", Vec::new(), ": the file is empty"),
        ("plum.png", b"\xff\xd8\xff\xe0\0\x10JFIF".into(), ": neither a PNG nor an SVG"),
        ("plum.svg", "<html>Not found</html>".into(), ": neither a PNG nor an SVG"),
        ("plum.svg", square("red").into_bytes()[..70].to_vec(), ": the SVG is cut short"),
        (
            "plum.svg",
            svg(&("<g>".repeat(129) + &"</g>".repeat(129))).into(),
            ": its elements nest more than 128",
        ),
        ("plum.svg", image.into(), ":1:63: an SVG may not hold an <image>"),
        ("plum.svg", svg("\n<use href='other.svg#a'/>").into(), ":2:1: an SVG may not <use> another file"),
    ];
    let lettered = first_symbol(&Folder::new());
    assert!(inked(&lettered).count() > 20_000);
    for (name, bytes, cause) in cases {
        let folder = Folder::new().with(&format!("symbols/{name}"), bytes);
        let faults = folder.faults();
        assert!(faults.len() == 1 && faults[0].starts_with(&format!("symbols/{name}{cause}")), "{faults:?}");
        assert!(first_symbol(&folder) == lettered, "{cause}");
    }
}

#[test]
fn an_image_in_a_hidden_layer_does_no_harm() {
    let sketch = "<image href='sketch.png' width='9' height='9'/>";
    let layers = format!(
        "<style>.a {{ display: none }}</style><g class='a'>{sketch}</g><g style='display:none'>{sketch}</g>"
    );
    let folder = Folder::new().with("symbols/plum.svg", svg(&layers));
    assert_eq!(folder.faults(), [""; 0]);
}

#[test]
fn a_bad_sprite_gives_way_to_the_defaults() {
    let spin = |folder: Folder| {
        shot(&mut headless(&[folder.needs()]), |scene, _| drop(scene.sprite(Sprite::Spin, SCREEN)))
    };
    let default = spin(Folder::new());
    assert!(spin(Folder::new().with("art/spin.svg", "<svg")) == default);
    assert!(spin(Folder::new().with("art/spin.svg", square("red"))) != default);
}

#[test]
fn files_that_would_never_be_read_are_named_but_working_files_are_not() {
    let folder = Folder::new()
        .with("art/backdorp.png", png(1, 1, RED))
        .with("art/logo.jpg", "")
        .with("art/spin.xcf", "")
        .with("art/spin.png", png(1, 1, RED))
        .with("art/._spin.png", "")
        .with("art/Thumbs.db", "")
        .with("fonts/bad.ttf", "not a font")
        .with("fonts/cut.ttf", dejavu::sans_mono::regular().split_last_chunk::<500>().unwrap().0);
    let expected = [
        "fonts/bad.ttf: not an OpenType or TrueType font",
        "fonts/cut.ttf: the font is cut short",
        "art/backdorp.png: unknown name `backdorp`; the nearest is `backdrop`",
        "art/logo.jpg: only .png and .svg files are read",
    ];
    assert_eq!(folder.faults(), expected);
}

#[test]
fn a_theme_may_bring_a_font() {
    let manifest = "fonts.body = 'dejavu sans mono'";
    let folder =
        Folder::new().with("theme.toml", manifest).with("fonts/Mono.TTF", dejavu::sans_mono::regular());
    assert_eq!(folder.faults(), [""; 0]);
    let scene = Scene::<()>::new(&Theme::load(&folder.needs()));
    assert_eq!(scene.measure("iiii", Text::body(50.0)), scene.measure("WWWW", Text::body(50.0)));
}

#[test]
fn a_themes_fonts_are_limited_in_all() {
    let mut font = dejavu::sans_mono::regular().to_vec();
    font.resize(13 << 20, 0);
    let folder = (1..=4).fold(Folder::new(), |folder, n| folder.with(&format!("fonts/{n}.ttf"), &font));
    assert_eq!(folder.faults(), ["fonts/4.ttf: the theme's fonts pass their limit of 48 MiB"]);
}

#[test]
fn any_games_poster_can_be_drawn_from_any_theme() {
    let folders = [RED, BLUE].map(|color| Folder::new().with("art/poster.png", png(48, 60, color)));
    let picture = shot(&mut headless(&folders.each_ref().map(Folder::needs)), |scene, theme| {
        scene.sprite_at(theme.poster(0).unwrap(), (400.0, 500.0));
        scene.sprite_at(theme.poster(1).unwrap(), (1400.0, 500.0));
    });
    assert_eq!([400.0, 900.0, 1400.0].map(|x| pixel(&picture, (x, 500.0))), [RED, BLACK, BLUE]);
}

#[test]
fn a_name_is_lettered_as_text_where_there_is_no_logo() {
    let logo = |title: &str| {
        let needs = Needs { title: title.into(), ..Needs::default() };
        shot(&mut headless(&[needs]), |scene, theme| drop(scene.sprite(Sprite::Logo, theme.layout.logo)))
    };
    assert!(inked(&logo("R&B </text> Ёж")).count() > 10_000);
    assert_eq!(inked(&logo(" ")).count(), 0);
}

#[test]
fn saving_a_file_changes_the_stamp_and_the_picture() {
    let (folder, store) = (Folder::new().with("art/backdrop-jackpot.svg", square("red")), Folder::new());
    let (cache, stamp) = (Cache::at(store.path("art"), 1 << 30), folder.origin().stamp());
    assert_eq!((backdrop_corner(&folder, &cache), folder.origin().stamp()), (RED, stamp));
    let folder = folder.with("art/backdrop-jackpot.svg", square("blue"));
    assert_ne!(folder.origin().stamp(), stamp);
    assert_eq!(backdrop_corner(&folder, &cache), BLUE);
}

#[test]
fn the_cache_is_used_mended_and_bounded() {
    let (folder, store) = (Folder::new().with("art/backdrop-jackpot.svg", square("red")), Folder::new());
    let files = || {
        let paths = fs::read_dir(store.path("art")).unwrap().map(|entry| entry.unwrap().path());
        let mut files: Vec<_> = paths
            .map(|path| (fs::read(&path).unwrap(), fs::metadata(&path).unwrap().modified().unwrap(), path))
            .collect();
        files.sort();
        files
    };
    let cache = Cache::at(store.path("art"), 1 << 30);
    backdrop_corner(&folder, &cache);
    let written = files();
    assert_eq!(backdrop_corner(&folder, &cache), RED);
    assert!(files() == written, "nothing is rasterised again");

    for (bytes, _, path) in &written {
        fs::write(path, [&bytes[..6], &[!bytes[6]], &bytes[7..]].concat()).unwrap();
    }
    assert_eq!(backdrop_corner(&folder, &cache), RED);
    assert!(files().iter().zip(&written).all(|(now, before)| now.0 == before.0));

    let limit = written.iter().map(|file| file.0.len()).sum::<usize>() - 1;
    let folder = folder.with("art/backdrop-jackpot.svg", square("blue"));
    assert_eq!(backdrop_corner(&folder, &Cache::at(store.path("art"), limit as u64)), BLUE);
    assert!((1..=limit).contains(&files().iter().map(|file| file.0.len()).sum()));

    let unwritable = Cache::at(folder.path("art/backdrop-jackpot.svg/art"), 1 << 30);
    assert_eq!(backdrop_corner(&folder, &unwritable), BLUE);
}
