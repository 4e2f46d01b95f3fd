//! Books that a released version wrote. Never change a folder under `stored/`: a new format adds one.
//!
//! `format-1` has a snapshot and commits after it, two open tickets, and free games in progress.
//! Its `audit.json` is what the version that wrote it reported.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::commands::{fails, folder, json};

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cabinet/stored/format-1");
const COPIES: [&str; 2] = ["books/a/journal", "books/b/journal"];
const PLAY: &str = "--config cabinet.toml --data books --headless --script -";
const AUDIT: &str = "audit --data books --json";

fn copy() -> TempDir {
    let folder = folder();
    for name in COPIES.into_iter().chain(["cabinet.toml"]) {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::copy(Path::new(STORED).join(name), folder.path().join(name)).unwrap();
    }
    folder
}

/// A later version may report more, but nothing less and nothing different.
fn includes(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(_), Value::Object(then)) => then.iter().all(|(key, then)| includes(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            let mut now = now.iter();
            then.iter().all(|then| now.any(|now| includes(now, then)))
        }
        _ => now == then,
    }
}

#[test]
fn stored_books_read_as_they_did() {
    let then: Value =
        serde_json::from_slice(&fs::read(Path::new(STORED).join("audit.json")).unwrap()).unwrap();
    let now = json(copy().path(), AUDIT, "");
    for (key, then) in then.as_object().unwrap() {
        assert!(includes(&now[key], then), "{key} was {then}, and is now {}", now[key]);
    }
}

#[test]
fn the_stored_feature_ends_and_the_stored_ticket_redeems() {
    let folder = copy();
    let resumed = json(folder.path(), PLAY, "status");
    assert_eq!((&resumed["state"], &resumed["credit"]), (&"free-games".into(), &1980.into()));
    assert_eq!(resumed["board"][3], serde_json::json!(["A", "A", "A"]));
    assert_eq!(json(folder.path(), PLAY, "settle; status")["credit"], 1992);
    let twice = "ticket 377638728012845440; ticket 377638728012845440; status";
    assert_eq!(json(folder.path(), PLAY, twice)["credit"], 1992 + 9798);
    let sign_in = "switch service-key on; choose sign in; type 2468; choose ok; choose settings; status";
    assert_eq!(json(folder.path(), PLAY, sign_in)["page"], "Settings");
}

#[test]
fn a_newer_format_is_refused_and_left_as_it_is() {
    let folder = copy();
    let path = folder.path();
    let mut newer = fs::read(path.join(COPIES[0])).unwrap();
    for sector in newer.as_chunks_mut::<512>().0 {
        sector[4] += 1;
        let crc = crc32fast::hash(&sector[..508]);
        sector[508..].copy_from_slice(&crc.to_le_bytes());
    }
    // The other copy is older and sound, and must not be used to "repair" this one.
    fs::write(path.join(COPIES[1]), newer).unwrap();
    let files = || COPIES.map(|name| fs::read(path.join(name)).unwrap());
    let before = files();
    for command in [AUDIT, "--config cabinet.toml --data books --headless", "reset-pin --data books"] {
        fails(path, command, "", 1, "b/journal is in format 2, which needs a newer version");
    }
    assert_eq!(json(path, PLAY, "bill 500; status")["tilts"][0], "books-damaged");
    assert!(files() == before);
}
