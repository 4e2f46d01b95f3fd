//! The program under a stand-in for systemd. The real one is in `make vm-test`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixDatagram;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::Site;

fn terminate(child: &Child) {
    let kill = format!("kill -TERM {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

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
    terminate(&service);

    assert!(service.wait().unwrap().success());
    assert_eq!(messages, ["READY=1\nSTATUS=In service, in demo mode\n", "WATCHDOG=1\n", "WATCHDOG=1\n"]);
    assert!(refusal.contains("systemctl stop reelhouse"), "{refusal}");
    let audit = site.audit();
    assert_eq!(audit["credit"], 500);
    assert!(audit["events"][0].to_string().contains("Shut down"), "{audit}");
}

#[test]
fn a_stop_that_comes_during_a_restart_is_obeyed() {
    let site = Site::new("");
    let mut command = site.command("run --headless --script -");
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut steps, mut printed) =
        (game.stdin.take().unwrap(), BufReader::new(game.stdout.take().unwrap()).lines());
    writeln!(steps, "switch service-key on\nwait 500\nstatus").unwrap();
    assert!(printed.next().unwrap().unwrap().contains("diagnostics"));

    // As a pipe, the config holds the restart at the point where it is read again.
    let path = site.folder().join("cabinet.toml");
    let config = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    // System, Restart, and Confirm.
    for button in ["left", "left", "left", "select", "right", "select", "right", "select"] {
        writeln!(steps, "press {button}\nwait 100").unwrap();
    }
    writeln!(steps, "wait 1000\nwait 1000\nstatus").unwrap();
    drop(steps);
    let (opened, reading) = mpsc::channel();
    thread::spawn(move || opened.send(File::create(path).unwrap()));
    let mut pipe = reading.recv_timeout(Duration::from_secs(60)).expect("no restart");
    terminate(&game);
    pipe.write_all(&config).unwrap();
    drop(pipe);

    assert!(printed.next().is_none(), "it played on");
    assert!(game.wait().unwrap().success());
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
