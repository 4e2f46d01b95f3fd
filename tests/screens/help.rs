//! The help pages say what the game file says.

use reelhouse::game::Symbol;
use reelhouse::screens::scene::{Rect, Sprite};

use crate::{GAMES, Player, layout};

/// Turns to each page in turn, and stops at the first again.
fn each_page(player: &mut Player, mut read: impl FnMut(&mut Player, &str)) {
    player.script("press help");
    for page in 1.. {
        layout::check(player.look());
        let strings: Vec<String> = player.scene.strings().map(String::from).collect();
        let count = strings.last().unwrap().strip_prefix(&format!("{page} / ")).unwrap();
        read(player, &strings[0]);
        player.touch((1820.0, 990.0));
        if count == page.to_string() {
            break;
        }
    }
    player.must_read("1 / ").touch((130.0, 990.0));
    assert_eq!(player.rig.state(), "idle");
}

fn all_words(player: &mut Player) -> Vec<String> {
    let mut words = Vec::new();
    each_page(player, |player, _| words.extend(player.scene.strings().map(String::from)));
    words
}

/// The words on the card that shows this symbol.
fn beside(player: &mut Player, name: &str) -> Vec<String> {
    let index = player.machine().game().rules.symbols().iter().position(|it| it == name).unwrap();
    let picture = player.theme.symbol(Symbol(index as u8)).unwrap().still;
    let scene = player.look();
    let art: Rect = scene.places(picture).next().unwrap();
    let card = scene.places(Sprite::Meter).find(|card| card.encloses(art)).unwrap();
    scene.placed_strings().filter(|(_, place)| card.encloses(*place)).map(|(text, _)| text.into()).collect()
}

#[test]
fn pays_are_money_at_the_bet_and_follow_it() {
    let mut player = Player::at("midnight-gold");
    player.script("press help");
    assert_eq!(beside(&mut player, "A"), ["5", "$5.00", "4", "$1.00", "3", "$0.50"]);
    player.touch((1200.0, 990.0));
    assert_eq!(beside(&mut player, "K"), ["5", "$2.00", "4", "$1.00", "3", "$0.40"]);

    let mut player = Player::at("777");
    assert_eq!(beside(player.script("press help"), "cherries"), ["3", "$0.80", "Pair", "$0.20"]);

    let mut player = Player::at("clover");
    let seven = beside(player.script("press help"), "seven");
    assert_eq!(
        (&seven[..2], &seven[12..]),
        (&["×10", "$7.00"].map(String::from)[..], &["×1", "$0.70"].map(String::from)[..])
    );
}

#[test]
fn every_rule_and_return_is_there_uncut() {
    for game in GAMES {
        let mut player = Player::at(game);
        let (words, machine) = (all_words(&mut player), player.machine());
        let help =
            machine.game().rules.help_in(machine.bet(), &|it| machine.currency().show(machine.money(it)));
        let sentences = help.features.into_iter().flat_map(|feature| feature.sentences);
        let patterns = help.patterns.into_iter().map(|(pattern, _)| pattern.name);
        let returns = machine.game().returns.iter().map(|&rtp| reelhouse::ledger::percent(rtp));
        for text in help.rules.into_iter().chain(sentences).chain(patterns).chain(returns) {
            assert!(words.contains(&text), "{game} lacks `{text}`");
        }
        assert!(words.iter().any(|text| text.contains("It cannot change the result")), "{game}");
        assert!(!words.iter().any(|text| text.ends_with('…') || text.contains(" credits")), "{game}");
    }
}

#[test]
fn arranged_near_misses_are_disclosed() {
    let staged = concat!(env!("CARGO_MANIFEST_DIR"), "/config/examples/staged.toml");
    let words = all_words(Player::arrives(&format!("games = [{staged:?}]")).script("bill 500; settle"));
    assert!(words.iter().any(|text| text.contains("arranged in advance")));
    assert!(!words.iter().any(|text| text.starts_with("No losing board")));
}

#[test]
fn the_largest_game_shows_every_symbol_line_and_bet() {
    let names: Vec<String> = (0..64).map(|index| format!("S{index}")).collect();
    let line =
        |index: u32| (0..8).map(|reel| (index >> reel & 1) * 4 + (index + reel) % 4).collect::<Vec<_>>();
    let pays =
        names.iter().map(|name| format!("{name} = {{ 3 = 1, 4 = 2, 5 = 5, 6 = 50, 7 = 500, 8 = 50000 }}\n"));
    let game = format!(
        "name = 'Largest'\nrows = 8\nreels = {:?}\nlines = {:?}\nbets = {:?}\n[pays]\n{}\
         [[combos]]\nreels = {:?}\npay = 3\n",
        vec![&names; 8],
        (0..256).map(line).collect::<Vec<_>>(),
        (1..=9).map(|bet| bet * 256).collect::<Vec<_>>(),
        pays.collect::<String>(),
        [&names[..1], &names[..5], &names[..20], &names[2..], &names[..]],
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("largest.toml");
    std::fs::write(&path, game).unwrap();
    let mut player = Player::arrives(&format!("games = [{path:?}]"));
    let (mut symbols, mut lines, mut bets) = (0, Vec::new(), 0);
    each_page(player.script("bill 500; settle"), |player, title| match title {
        "Pay table" => symbols += player.scene.strings().filter(|text| *text == "$500.00").count(),
        "Lines" => lines.extend(player.scene.strings().filter_map(|text| text.parse::<u32>().ok())),
        "Fair play" => bets += player.scene.strings().filter(|text| text.ends_with('%')).count(),
        _ => {}
    });
    assert_eq!((symbols, lines, bets), (64, (1..=256).collect(), 9));
}
