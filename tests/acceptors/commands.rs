//! The real program at both ends of a pty, and the config that joins them.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Output, Stdio};
use std::thread;
use std::time::Duration;

use reelhouse::input_file::Source;
use reelhouse::ledger::Inlet;
use reelhouse::runtime::config::Config;
use reelhouse_hal::acceptor::{Checksum, Protocol, Settings};
use strum::IntoEnumIterator;

use crate::talker::{Talker, reelhouse};

/// The cabinet is killed between two equal notes or coins.
fn take_money_over_a_pty(table: &str, protocol: Protocol, options: &str, item: &str) {
    let folder = tempfile::tempdir().unwrap();
    let config = format!(
        "mode = 'demo'\ngames = ['777']\ncabinet.currency = 'EUR'\n[{table}]\nprotocol = '{protocol}'\nport = 'tty'\n{}",
        if matches!(protocol, Protocol::Apex | Protocol::Id003) { "values = [100, 200]" } else { "" }
    );
    fs::write(folder.path().join("cabinet.toml"), config).unwrap();
    let mut device =
        Talker::start(folder.path(), &format!("emulate {protocol} --currency eur --link tty{options}"));
    assert_eq!(Path::new(&device.hear()), fs::read_link(folder.path().join("tty")).unwrap());
    for credit in [200, 400] {
        let mut cabinet =
            Talker::start(folder.path(), "run --headless --config cabinet.toml --data books --script -");
        device.say(&format!("{item} 200"));
        for heard in 0.. {
            match device.hear().split(' ').next() {
                Some("stacked") => break,
                // It came before the cabinet was ready, or while a busy disk had it tilted.
                Some("returned") if heard < 20 => device.say(&format!("{item} 200")),
                news => assert_eq!(news, Some("escrow"), "{protocol}"),
            }
        }
        cabinet.await_status(|status| status["credit"] == credit);
    }
}

#[test]
fn every_protocol_takes_money_over_a_pty_before_and_after_the_cabinet_is_killed() {
    thread::scope(|scope| {
        for protocol in Protocol::iter() {
            scope.spawn(move || take_money_over_a_pty("acceptor", protocol, "", "bill"));
        }
        take_money_over_a_pty("coin_acceptor", Protocol::Cctalk, " --coins", "coin");
    });
}

fn emulate(folder: &Path, arguments: &str, input: &str) -> Output {
    let mut child = reelhouse(folder, arguments).stderr(Stdio::piped()).spawn().unwrap();
    // It may have refused its arguments and gone already.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();
    child.wait_with_output().unwrap()
}

#[test]
fn the_emulator_names_each_bad_order_and_carries_on() {
    let folder = tempfile::tempdir().unwrap();
    let input =
        "\u{feff}BILL 500\r\nbil 500\nbill $5\ncoin 25\nfault jamm on\nticket 12\n\n# fine\n Power-Cycle \n";
    let output = emulate(folder.path(), "emulate SSP --link tty", input);
    let errors = String::from_utf8(output.stderr).unwrap();
    let causes = ["`bill`", "`$5`", "takes bills", "`jam`", "6 to 24 digits"];
    for ((number, cause), line) in (2..).zip(causes).zip(errors.lines()) {
        assert!(line.starts_with(&format!("stdin:{number}: ")) && line.contains(cause), "{errors}");
    }
    assert!(errors.ends_with("5 of 9 lines were not understood\n"), "{errors}");
    assert!(String::from_utf8(output.stdout).unwrap().ends_with("\npower-cycled\n"));
    assert_eq!((output.status.code(), fs::read_dir(folder.path()).unwrap().count()), (Some(2), 0));
}

#[test]
fn the_emulators_link_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    assert_eq!(emulate(folder.path(), "emulate ssp --link notes", "").status.code(), Some(1));
    assert_eq!(fs::read_to_string(folder.path().join("notes")).unwrap(), "mine");
}

fn config(tables: &str) -> Result<Config, String> {
    let source = Source::new("cabinet.toml", format!("mode = 'demo'\n{tables}"));
    Config::parse(source, Path::new("/etc")).map_err(|error| error.to_string())
}

#[test]
fn every_key_reaches_the_driver() {
    let config = config(
        "cabinet.currency = 'jpy'
        [acceptor]
        protocol = ' eSSP'
        port = '/dev/ttyACM0'
        baud = 19200
        poll_ms = 300
        timeout_ms = 700
        address = 16
        key = 'ABCDEF0123456789'
        tickets = false
        [coin_acceptor]
        protocol = 'cctalk'
        port = 'coins'
        checksum = 'CRC'
        values = [100, 0, 500]",
    );
    let yen = |protocol, port| Settings {
        currency: "JPY".into(),
        minor_digits: 0,
        ..Settings::new(protocol, port)
    };
    let notes = Settings {
        baud: 19200,
        poll: Duration::from_millis(300),
        timeout: Duration::from_millis(700),
        address: Some(16),
        key: 0xABCD_EF01_2345_6789,
        tickets: false,
        ..yen(Protocol::Essp, "/dev/ttyACM0")
    };
    let values = vec![100, 0, 500];
    let coins =
        Settings { coins: true, checksum: Checksum::Crc, values, ..yen(Protocol::Cctalk, "/etc/coins") };
    assert_eq!(config.unwrap().serial_acceptors().unwrap(), [(Inlet::Notes, notes), (Inlet::Coins, coins)]);
}

#[test]
fn a_bad_key_is_an_error_at_its_line() {
    let table = |protocol, rest| format!("[acceptor]\nprotocol = '{protocol}'\nport = '/dev/ttyS9'\n{rest}");
    for (tables, line, cause) in [
        ("[acceptor]\nprotocol = 'id003'".into(), 2, "needs a `port`"),
        ("[acceptor]\nprotocol = 'id003'\nport = ' '".into(), 4, "needs a `port`"),
        ("[acceptor]\nprotocol = 'id03'".into(), 3, "`id003`"),
        ("[coin_acceptor]\nprotocol = 'ssp'\nport = 'a'".into(), 2, "takes no coins"),
        (table("mock", ""), 4, "`port` is not used by `mock`"),
        (table("id003", "address = 2"), 5, "`address` is not used by `id003`"),
        (table("ssp", "key = '0123456701234567'"), 5, "`key` is not used by `ssp`"),
        (table("ssp", "values = [100]"), 5, "`values` is not used by `ssp`"),
        (table("ebds", "checksum = 'crc'"), 5, "`checksum` is not used by `ebds`"),
        (table("essp", "key = '+123456701234567'"), 5, "16 hex digits"),
        (table("ssp", "address = 126"), 5, "from 0 to 125"),
        (table("cctalk", "address = 1"), 5, "from 2 to 255"),
        (table("apex", "values = [1, 2, 3, 4, 5, 6, 7, 8]"), 5, "at most 7"),
        (table("apex", "values = [0]"), 5, "at least one"),
        (table("apex", "[cabinet]\ncurrency = 'EUR'"), 2, "needs `values`"),
        (table("ebds", "poll_ms = 5000"), 5, "from 50 to 1000"),
        (
            table("cctalk", "[coin_acceptor]\nprotocol = 'cctalk'\nport = '/dev/ttyS9'"),
            7,
            "a port of its own",
        ),
    ] {
        let error = config(&tables).err().unwrap_or_default();
        assert!(
            error.starts_with(&format!("cabinet.toml:{line}:")) && error.contains(cause),
            "{tables}\n{error}"
        );
    }
}
