//! Files that would hang or crash whatever draws them, given to the real program.

use crate::rig::*;

const SQUARE: &str = "<rect width='99' height='99'/>";

fn new_game() -> Folder {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new-game", "."]).0, Some(0));
    folder
}

/// The selector is tried against every choice of ten ancestors out of a hundred.
fn endless() -> String {
    let (open, close) = ("<g>".repeat(100), "</g>".repeat(100));
    svg(&format!("<style>x g g g g g g g g g g {{ fill: red }}</style>{open}{SQUARE}{close}"))
}

/// Its tile is gigabytes at the size that a backdrop is shown, and nothing at a thumbnail's.
fn greedy() -> String {
    svg(&format!(
        "<pattern id='p' width='3000' height='3000' patternUnits='userSpaceOnUse'>{SQUARE}</pattern>\
         <rect width='99' height='99' fill='url(#p)'/>"
    ))
}

fn bottomless() -> String {
    let mask = |n| format!("<mask id='m{n}' mask='url(#m{})'>{SQUARE}</mask>", n + 1);
    svg(&((0..30_000).map(mask).collect::<String>() + "<rect width='99' height='99' mask='url(#m0)'/>"))
}

#[test]
fn check_names_an_svg_that_needs_too_much_memory_or_stack() {
    let folder = new_game()
        .with("theme/art/backdrop.svg", greedy())
        .with("theme/art/frame.svg", bottomless())
        .with("theme/art/glow.svg", svg("\n<g>\n</h>"));
    let (status, said) = folder.run(&["check", "--config", "cabinet.toml"]);
    assert_eq!(status, Some(2), "{said}");
    for fault in [
        "art/backdrop.svg: needs more than 512 MiB to draw",
        "art/frame.svg: needs more than 512 MiB to draw, or its references go too deep",
        "art/glow.svg:3:1: a damaged SVG: expected 'g' tag, not 'h'\n",
    ] {
        assert!(said.contains(fault), "{said}");
    }
}

#[test]
fn a_cabinet_plays_on_with_the_defaults_and_waits_for_a_slow_file_only_once() {
    let folder = new_game().with("steps", "bill 1000\nsettle\nplay 1\nscreenshot shot.png\nplay 2\nstatus");
    let play = |folder: &Folder, data| {
        let args =
            ["--config", "cabinet.toml", "--headless", "--seed", "1", "--script", "steps", "--data", data];
        let (status, said) = folder.run(&args);
        assert_eq!(status, Some(0), "{said}");
        let result = said.lines().next().unwrap().to_owned();
        assert!(result.contains("\"games_played\":3"), "{said}");
        ((result, std::fs::read(folder.path("shot.png")).unwrap()), said)
    };
    let (sound, _) = play(&folder, "a");
    let folder = folder.with("theme/art/backdrop.svg", greedy()).with("theme/art/spin.svg", endless());
    let (bad, said) = play(&folder, "b");
    assert!(bad == sound, "the same round, credit and picture");
    assert!(
        said.contains("backdrop.svg: needs more") && said.contains("spin.svg: takes more than 3 s"),
        "{said}"
    );
    let cache = std::fs::read_dir(folder.path("cache/reelhouse/art")).unwrap();
    let marks = cache.filter(|file| file.as_ref().unwrap().file_name().to_string_lossy().contains("slow"));
    assert_eq!(marks.count(), 1);
}
