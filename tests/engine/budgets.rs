use reelhouse::game::{Cell, Game, STOCK_IDS, Symbol, stock};
use reelhouse::screens::scene::{SCREEN, Scene, Sprite, Text};
use reelhouse::sdl::{Counters, Frontend, MAX_TEXTURE_BYTES};
use reelhouse::theme::{FeatureArt, Needs, PAGE_SIDE, Theme};

use crate::rig::*;

fn stock_games() -> Vec<Needs> {
    STOCK_IDS.iter().map(|id| Needs::of(&Game::parse(&stock(id).unwrap()).unwrap(), None)).collect()
}

/// Draws a game's reels, with every symbol, and returns what that cost.
fn show(frontend: &mut Frontend, game: usize) -> Counters {
    frontend.choose(game);
    let theme = frontend.theme().clone();
    let (mut scene, needs) = (Scene::<()>::new(&theme), theme.needs());
    scene.sprite(Sprite::Backdrop, SCREEN);
    for index in 0..needs.reels * needs.rows {
        let cell = theme.cell(Cell((index / needs.rows) as u8, (index % needs.rows) as u8));
        assert!(theme.layout.window.inset(-1.0).encloses(cell));
        scene.sprite(Sprite::Reel, cell);
        scene.sprite(theme.symbol(Symbol((index % needs.symbols.len()) as u8)).unwrap().still, cell);
        scene.text("x2", cell.center(), Text::label(20.0));
    }
    frontend.submit(&scene).unwrap();
    frontend.counters()
}

#[test]
fn textures_stay_in_budget_with_twenty_games() {
    let games: Vec<Needs> = stock_games().into_iter().cycle().take(20).collect();
    let mut frontend = headless(&games);
    for game in (0..20).chain([0]) {
        let (first, steady) = (show(&mut frontend, game), show(&mut frontend, game));
        assert!(first.uploads > 0 && first.texture_bytes <= MAX_TEXTURE_BYTES, "{first:?}");
        assert!(steady.uploads == 0 && steady.texture_switches <= 4, "{steady:?}");
    }
}

#[test]
fn the_largest_games_stay_in_budget() {
    let frames = format!("frames = [{}]", "'a.svg',".repeat(32));
    let manifest: String = (0..64).map(|n| format!("[symbols.S{n}]\n{frames}\n")).collect();
    let folder = Folder::new().with("theme.toml", manifest);
    for (reels, rows) in [(1, 1), (3, 1), (5, 3), (8, 8)] {
        let symbols = (0..64).map(|n| format!("S{n}")).collect();
        let theme = Theme::load(&Needs { symbols, reels, rows, ..folder.needs() });
        assert_eq!(theme.symbol(Symbol(63)).unwrap().frames.len(), 32);
        let sizes: Vec<_> = theme.pages().map(|page| page.size()).collect();
        assert!(sizes.iter().all(|&(w, h)| w.max(h) <= PAGE_SIDE));
        assert!(
            sizes.iter().map(|&(w, h)| (w * h * 4) as usize).sum::<usize>() < MAX_TEXTURE_BYTES * 2 / 3,
            "{sizes:?}"
        );
    }
}

#[test]
fn a_game_prepares_only_the_art_of_its_own_features() {
    let pictures = |features| {
        let theme = Theme::load(&Needs { features, ..Needs::default() });
        theme.pages().map(|page| page.jobs(0).len()).sum::<usize>()
    };
    // The backdrop, and two boxes at two sizes.
    assert_eq!(pictures(vec![FeatureArt::Vault]), pictures(Vec::new()) + 5);
}
