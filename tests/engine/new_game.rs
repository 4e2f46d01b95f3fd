use std::fs;

use reelhouse::game::{Game, Symbol};
use reelhouse::input_file::Source;
use reelhouse::screens::scene::SCREEN;
use reelhouse::theme::Needs;

use crate::rig::*;

#[test]
fn a_new_game_is_valid_and_takes_a_png_in_place_of_a_symbol() {
    let folder = Folder::new();
    let (status, said) = folder.run(&["new-game", "Jo's game"]);
    assert!(status == Some(0) && said.ends_with("reelhouse --config \"Jo's game/cabinet.toml\"\n"), "{said}");
    let folder = folder.with("Jo's game/theme/symbols/grapes.png", png(256, 256, BLUE));
    let (status, said) = folder.run(&["check", "--config", "Jo's game/cabinet.toml"]);
    assert!(status == Some(0) && said.contains("my-game: returns") && said.contains("is valid"), "{said}");

    let file = folder.path("Jo's game/my-game.toml");
    let needs = Needs::of(&Game::parse(&Source::read(&file).unwrap()).unwrap(), Some(&file));
    for name in &needs.symbols {
        assert!(
            folder.path(&format!("Jo's game/theme/symbols/{}.svg", name.to_lowercase())).is_file(),
            "{name}"
        );
    }
    let grapes = Symbol(needs.symbols.iter().position(|name| name == "grapes").unwrap() as u8);
    let picture = shot(&mut headless(&[needs]), |scene, theme| {
        scene.sprite_at(theme.symbol(grapes).unwrap().still, SCREEN.center());
    });
    assert_eq!(pixel(&picture, SCREEN.center()), BLUE);
}

#[test]
fn nothing_is_overwritten() {
    for name in ["cabinet.toml", "my-game.toml", "theme/symbols/bell.svg"] {
        let folder = Folder::new().with(name, "mine");
        let (status, said) = folder.run(&["new-game", "."]);
        assert!(status == Some(2) && said.contains("already exists"), "{said}");
        assert_eq!(fs::read_to_string(folder.path(name)).unwrap(), "mine");
        assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 1);
    }
}
