//! The real binary on real folders.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// On the build's own disk: live books are refused on tmpfs.
pub fn folder() -> TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

fn start(folder: &Path, args: &str) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_reelhouse"));
    command.args(args.split(' ')).current_dir(folder).env("XDG_DATA_HOME", folder.join("home"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn run(folder: &Path, args: &str, script: &str) -> Output {
    let mut child = start(folder, args);
    // A command that refuses to start never reads it.
    _ = child.stdin.take().unwrap().write_all(script.replace(';', "\n").as_bytes());
    child.wait_with_output().unwrap()
}

#[track_caller]
pub fn json(folder: &Path, args: &str, script: &str) -> Value {
    let output = run(folder, args, script);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_str(String::from_utf8(output.stdout).unwrap().lines().last().unwrap()).unwrap()
}

#[track_caller]
pub fn fails(folder: &Path, args: &str, script: &str, status: i32, words: &str) {
    let output = run(folder, args, script);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(status) && said.contains(words), "{:?}: {said}", output.status);
}

/// Feeds a running cabinet some steps, and waits for its status.
fn steer(child: &mut Child, steps: &str) -> Value {
    writeln!(child.stdin.as_mut().unwrap(), "{}\nstatus", steps.replace(';', "\n")).unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    serde_json::from_str(&line).unwrap()
}

const PLAY: &str = "run --headless --script - --data books --seed 7";
const AUDIT: &str = "audit --data books --json";

#[test]
fn a_killed_cabinet_finishes_the_same_spin() {
    let (calm, cut) = (folder(), folder());
    let expected = json(calm.path(), PLAY, "bill 2000; play 3; status");
    let mut child = start(cut.path(), PLAY);
    assert_eq!(steer(&mut child, "bill 2000; play 2; press spin; wait 300")["state"], "spin");
    fails(cut.path(), PLAY, "", 1, "in use by another reelhouse process");
    assert_eq!(json(cut.path(), AUDIT, "")["round_open"], true);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(json(cut.path(), "--headless --script - --data books", "settle; status"), expected);
    assert_eq!(json(cut.path(), AUDIT, "")["meters"], json(calm.path(), AUDIT, "")["meters"]);
}

#[test]
fn a_bad_file_or_other_books_exit_2_and_touch_nothing() {
    let folder = folder();
    let path = folder.path();
    json(path, PLAY, "bill 500; status");
    let before = fs::read(path.join("books/a/journal")).unwrap();
    fs::write(path.join("game.toml"), "name = 'G'\nrows = 0x\n").unwrap();
    fs::write(path.join("steps"), "bill 100\npress spn\n").unwrap();
    for (config, words) in [
        ("games = ['game.toml']", "game.toml:2:"),
        ("mod = 'demo'", "c.toml:1:1: unknown key `mod`"),
        ("mode = 'amusement'", "in demo mode"),
        ("[cabinet]\ncurrency = 'EUR'", "in USD, but the config is for"),
    ] {
        fs::write(path.join("c.toml"), config).unwrap();
        fails(path, "--headless --config c.toml --data books", "", 2, words);
    }
    fails(path, "--headless --script steps --data books", "", 2, "steps:2:7: unknown button `spn`");
    assert!(fs::read(path.join("books/a/journal")).unwrap() == before);
}

#[test]
fn a_repair_is_in_the_event_log_though_its_start_failed() {
    for (config, words) in [("games = ['absent.toml']", "absent.toml"), ("mode = 'cash'", "in demo mode")] {
        let folder = folder();
        let path = folder.path();
        json(path, PLAY, "bill 500; status");
        fs::remove_file(path.join("books/b/journal")).unwrap();
        fs::write(path.join("c.toml"), config).unwrap();
        fails(path, "--headless --config c.toml --data books", "", 2, words);
        assert!(json(path, AUDIT, "").to_string().contains("missing; rebuilt and verified"), "{config}");
        assert_eq!(json(path, PLAY, "status")["credit"], 500);
    }
}

#[test]
fn live_books_are_made_only_on_purpose_and_never_on_tmpfs() {
    let folder = folder();
    let path = folder.path();
    fs::write(path.join("c.toml"), "mode = 'cash'").unwrap();
    fails(path, "--headless --config c.toml --data books", "", 1, "reelhouse init");
    fails(path, AUDIT, "", 1, "no books");
    assert!(!path.join("books").exists());
    fails(path, "init --config c.toml --data /dev/shm/reelhouse-books", "", 1, "tmpfs");
    if reelhouse_hal::storage::is_volatile(path).unwrap() {
        return eprintln!("skipped the rest: the build folder is on tmpfs or an overlay");
    }
    assert!(run(path, "init --config c.toml --data books", "").status.success());
    fails(path, "init --config c.toml --data books", "", 1, "already holds books");
    fails(path, "--headless --config c.toml --data books --seed 1", "", 2, "refuses --script and --seed");
    fails(path, "ram-clear --data books --yes", "", 2, "in cash mode");
    assert_eq!(json(path, AUDIT, "")["mode"], "cash");
}

#[test]
fn a_ram_clear_archives_the_old_books_first() {
    let folder = folder();
    let path = folder.path();
    let clear = "bill 500; press cash-out; settle; switch service-key on; choose system; choose ram clear; type 0000; choose ok";
    assert_eq!(json(path, PLAY, &format!("{clear}; bill 100; status"))["credit"], 100);
    let archive = fs::read_dir(path.join("books/archive")).unwrap().next().unwrap().unwrap().file_name();
    let old = json(path, &format!("audit --json --data books/archive/{}", archive.display()), "");
    assert_eq!(
        (&old["meters"]["bill_in"], &json(path, AUDIT, "")["meters"]["bill_in"]),
        (&500.into(), &100.into())
    );
    fails(path, "ram-clear --data books", "", 2, "These books owe $1.00");
}

#[test]
fn set_up_writes_the_config_and_keeps_demo_money_apart() {
    let folder = folder();
    let path = folder.path();
    fs::write(path.join("c.toml"), "# Mine\n[sound]\nmaster = 10\n").unwrap();
    let steps = "bill 500; switch service-key on; choose set-up; choose mode; choose amusement; \
                 choose currency; type gbp; choose ok; choose save; choose confirm; status";
    let output = run(path, "--headless --script - --config c.toml", steps);
    if reelhouse_hal::storage::is_volatile(path).unwrap() {
        return assert!(String::from_utf8_lossy(&output.stdout).contains("tmpfs or an overlay"));
    }
    let config = fs::read_to_string(path.join("c.toml")).unwrap();
    assert!(
        config.contains("# Mine\n[sound]\nmaster = 10") && config.contains("mode = \"amusement\""),
        "{config}"
    );
    let (live, demo) = (json(path, "audit --json --config c.toml", ""), json(path, "audit --json", ""));
    assert_eq!(
        (&live["currency"], &live["credit"], &demo["credit"]),
        (&"GBP".into(), &0.into(), &500.into())
    );
}

#[test]
fn the_menus_export_what_audit_prints_and_the_card_resets_a_pin() {
    let folder = folder();
    let path = folder.path();
    let pin = "choose settings; choose operator pin; type 2468; choose ok; type 2468; choose ok; choose back";
    json(
        path,
        PLAY,
        &format!(
            "bill 500; switch service-key on; {pin}; choose accounting; choose export; choose books; status"
        ),
    );
    let mut files: Vec<_> =
        fs::read_dir(path.join("books/exports")).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let exported: Value = serde_json::from_slice(&fs::read(&files[1]).unwrap()).unwrap();
    assert_eq!((files.len(), &exported["meters"]), (3, &json(path, AUDIT, "")["meters"]));

    let settings = "switch service-key on; choose settings; status";
    assert_eq!(json(path, PLAY, settings)["page"], "Diagnostics");
    assert!(run(path, "reset-pin --data books", "").status.success());
    assert_eq!(json(path, PLAY, settings)["page"], "Settings");
}

#[test]
fn a_mirror_is_locked_too_and_its_absence_hides_neither_credit_nor_pin() {
    let folder = folder();
    let path = folder.path();
    fs::write(path.join("c.toml"), "[storage]\nmirror = 'stick'").unwrap();
    let play = format!("{PLAY} --config c.toml");
    let mut child = start(path, &play);
    let pin = "switch service-key on; choose settings; choose operator pin; type 2468; choose ok; type 2468; choose ok";
    steer(&mut child, &format!("bill 5000; {pin}"));
    fs::create_dir(path.join("other")).unwrap();
    fails(path, &play.replace("books", "other"), "", 1, "in use by another");
    child.kill().unwrap();
    child.wait().unwrap();

    fs::remove_dir_all(path.join("stick")).unwrap();
    let status = json(path, &play, "switch service-key on; choose settings; status");
    assert_eq!(
        (&status["credit"], &status["tilts"][0], &status["page"]),
        (&5000.into(), &"storage".into(), &"Diagnostics".into())
    );
}
