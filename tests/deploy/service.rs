//! The program under a stand-in for systemd. The real one is in `make vm-test`.

use std::os::unix::net::UnixDatagram;
use std::process::Command;
use std::time::Duration;

use crate::Site;

#[test]
fn it_reports_ready_feeds_the_watchdog_and_stops_cleanly() {
    let (site, sockets) = (Site::new(""), tempfile::tempdir().unwrap());
    site.play("bill 500");
    let address = sockets.path().join("notify");
    let systemd = UnixDatagram::bind(&address).unwrap();
    systemd.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    let heard = || {
        let mut message = [0; 256];
        let length = systemd.recv(&mut message).unwrap_or_default();
        String::from_utf8_lossy(&message[..length]).into_owned()
    };
    let mut service = site.command("run --headless").env("NOTIFY_SOCKET", &address).spawn().unwrap();
    let messages = [heard(), heard(), heard()];
    let backup = site.exits(0, "backup .");
    let refusal = site.exits(1, &format!("restore {backup} --yes"));
    assert!(
        Command::new("sh").args(["-c", &format!("kill -TERM {}", service.id())]).status().unwrap().success()
    );

    assert!(service.wait().unwrap().success());
    assert_eq!(messages, ["READY=1\nSTATUS=In service, in demo mode\n", "WATCHDOG=1\n", "WATCHDOG=1\n"]);
    assert!(refusal.contains("systemctl stop reelhouse"), "{refusal}");
    let audit = site.audit();
    assert_eq!(audit["credit"], 500);
    assert!(audit["events"][0].to_string().contains("Shut down"), "{audit}");
}

#[test]
fn the_packaged_config_is_a_valid_demo_and_valid_with_every_example_switched_on() {
    let shipped = include_str!("../../packaging/cabinet.toml");
    let is_example = |line: &&str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let lines = shipped.lines().map(|line| line.strip_prefix("# ").filter(is_example).unwrap_or(line));
    let live = lines.collect::<Vec<_>>().join("\n").replace("mode = \"demo\"", "mode = \"cash\"");
    assert!(live.contains("\n[acceptor]\nprotocol"));
    let site = Site::new("");
    for (text, mode) in [(shipped, "demo"), (&live, "cash")] {
        site.write("cabinet.toml", &format!("games = [\"777\"]\n{text}"));
        assert!(site.exits(0, "check").ends_with(&format!("is valid, in {mode} mode")));
    }
}
