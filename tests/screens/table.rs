use reelhouse::machine::State;
use reelhouse::screens::scene::Rect;

use crate::Player;

#[test]
fn the_first_screen_says_how_to_get_credit() {
    let cash = "mode = 'cash'\ngames = ['777']";
    Player::arrives(cash).must_read("Insert money").must_read("Malfunction voids all pays and plays");
    assert!(!Player::arrives(cash).reads("Demo"));
    for (config, prompt) in [("", "Press N to insert a play note"), ("mode = 'amusement'", "credit button")] {
        let mut player = Player::arrives(config);
        let place = player.look().placed_strings().find(|(text, _)| text.contains(prompt)).unwrap().1;
        player.touch(place.center());
        assert!(player.rig.credit() > 0 && !player.reads(prompt));
    }
}

#[test]
fn the_deck_works_by_touch() {
    let mut player = Player::at("midnight-gold");
    let touch = |player: &mut Player, caption: &str| {
        let place = player.look().placed_strings().find(|(text, _)| *text == caption).unwrap().1;
        player.touch(place.center());
    };
    for (caption, bet) in [("+", 40), ("−", 20), ("Max\nbet", 200)] {
        touch(&mut player, caption);
        assert_eq!(player.machine().bet(), bet);
    }
    touch(&mut player, "SPIN");
    touch(&mut player, "STOP");
    assert!(player.machine().table().reels.as_ref().unwrap().hurried.is_some());
    player.script("settle");
    touch(&mut player, "Call");
    assert!(player.machine().attendant_called());
    touch(&mut player, "Hall");
    assert!(matches!(player.machine().state(), State::Hall { .. }));
    assert!(!Player::arrives("games = ['777']").reads("Hall"));
}

#[test]
fn a_notice_is_shown() {
    Player::arrives("").script("press spin; wait 500").must_read("Not enough credit");
}

#[test]
fn long_amounts_shrink_to_their_meters() {
    let config = "[cabinet]\ncurrency = 'KWD'\ndenomination = 100000\n[play]\nfree_credit = 900000000\n\
                  [limits]\ncredit_in = 1000000000";
    let mut player = Player::arrives(config);
    player.script("press credit; press max-bet; play 1");
    let on_deck = player.look().placed_strings().filter(|(_, place)| place.y > 924.0).collect::<Vec<_>>();
    for (index, (text, place)) in on_deck.iter().enumerate() {
        let beside = |other: &&(&str, Rect)| place.inset(5.0).overlaps(other.1) && other.1.y == place.y;
        assert_eq!(on_deck[index + 1..].iter().find(beside), None, "{text}");
    }
    let credit = on_deck.iter().find(|(text, _)| text.starts_with("KWD")).unwrap();
    assert!(credit.0.len() > 13 && credit.1.w <= 250.0, "{credit:?}");
}

#[test]
fn the_pay_glass_follows_the_bet() {
    Player::at("777")
        .must_read("$15.00")
        .must_read("Any other pair")
        .script("press bet-up")
        .must_read("$75.00");
}
