//! The cabinet config's errors.

use std::path::Path;

use reelhouse::input_file::Source;
use reelhouse::ledger::{Mode, Money};
use reelhouse::machine::Setup;
use reelhouse::runtime::config::Config;

fn load(text: &str) -> Result<Setup, String> {
    let config = Config::parse(Source::new("c.toml", text), Path::new(""));
    config
        .and_then(|config| config.load_with(&Default::default(), &[]))
        .map(|loaded| loaded.setup)
        .map_err(|error| error.to_string())
}

#[test]
fn each_mistake_is_placed_and_explained() {
    let mistakes = [
        ("[sound]\nmastr = 1", "c.toml:2:1: unknown key `mastr`; the nearest is `master`"),
        ("mode = 'csh'", "c.toml:1:8: unknown value `csh`; the nearest is `cash`"),
        (
            "[cabinet]\ndenomination = 0.01",
            "c.toml:2:16: expected a whole number from 1 to 100000, found 0.01",
        ),
        ("[cabinet]\ncurrency = '$'", "c.toml:2:12: expected a three-letter currency code"),
        ("[cabinet]\nsite = \"a\\u001bb\"", "c.toml:2:8: expected one line of plain text"),
        (
            "[cabinet]\ntime_zone = 'Europe/Londn'",
            "c.toml:2:13: unknown time zone `Europe/Londn`; the nearest is `Europe/London`",
        ),
        ("[cabinet]\nthousands_mark = '.'", "c.toml:2:18: there must be a decimal mark, and it must differ"),
        ("[limits]\ncredit_meter = 5", "c.toml:1:1: `credit_in` is more than `credit_meter` can hold"),
        ("\n[limits]\nmax_bet = 5", "c.toml:2:1: midnight-gold: every bet is above `limits.max_bet`"),
        ("games = ['777', 'nope']", "c.toml:1:17: `nope` is neither a file nor a stock game"),
        ("games = []", "c.toml:1:9: list from 1 to 32 games"),
        ("[game.clovr]\nrtp = 90", "c.toml:1:7: unknown game `clovr`; the nearest is `clover`"),
        ("[game.clover]\nbets = [10]", "c.toml:1:7: clover: "),
        ("[game.777]\nrtp = 900000", "c.toml:2:7: "),
        ("mode = 'cash'\n[game.777]\nrtp = 101", "c.toml:2:7: 777: it returns 10"),
        ("mode = 'cash'\n[play]\nfree_play = true", "c.toml:3:13: `cash` mode has no free play"),
        ("mode = 'cash'\n[printer]\nprotocol = 'mock'", "c.toml:2:1: `cash` mode refuses mock devices"),
        (
            "[rng]\ndevice = '/dev/hwrng'",
            "c.toml:1:1: a config that names a real device must state its `mode`",
        ),
    ];
    for (text, expected) in mistakes {
        let error = load(text).map(|_| ()).unwrap_err();
        assert!(error.starts_with(expected), "{text:?} gave {error:?}");
    }
}

#[test]
fn letter_case_and_spaces_in_values_do_not_matter() {
    let clean =
        load("mode = 'cash'\ngames = ['clover']\n[cabinet]\ncurrency = 'EUR'\nsite = 'Pier'").unwrap();
    let typed = load(
        "mode = ' Cash '\r\ngames = [' Clover']\r\n[cabinet]\r\ncurrency = 'eur '\r\nsite = ' Pier '\r\n",
    )
    .unwrap();
    assert_eq!((clean.terms, clean.preferences), (typed.terms, typed.preferences));
}

#[test]
fn only_cash_mode_limits_wins_and_play_by_default() {
    for mode in [Mode::Demo, Mode::Amusement, Mode::Cash] {
        let Setup { terms, preferences, .. } = load(&format!("mode = '{mode}'")).unwrap();
        let (limits, cash) = (terms.limits, mode == Mode::Cash);
        assert_eq!(
            [limits.credit_in, limits.handpay_ticket, limits.credit_meter],
            [300_000, 200_000, 1_000_000_000].map(Money)
        );
        assert_eq!(limits.handpay_win, cash.then_some(Money(200_000)));
        assert_eq!(
            (preferences.protection.min_cycle_ms > 0, preferences.protection.reality_check.is_some()),
            (cash, cash)
        );
    }
}
