//! Backups, and the tickets that may have been paid since one was made.

use std::fs;

use serde_json::json;

use crate::Site;

const KEY_OFF: &str = "switch reset-key on; switch reset-key off; wait 100";

/// A site whose ticket for 500 was backed up, redeemed and then restored. It gives the number.
fn restored_after_paying() -> (Site, String) {
    let site = Site::new("");
    let number =
        site.play("bill 500; press cash-out; settle")["tickets"][0]["number"].as_str().unwrap().to_owned();
    let backup = site.exits(0, "backup .");
    assert_eq!(site.play(&format!("ticket {number}; settle"))["credit"], 500);
    site.exits(0, &format!("restore {backup} --yes"));
    (site, number)
}

#[test]
fn a_ticket_paid_since_the_backup_is_not_paid_again() {
    let (site, number) = restored_after_paying();
    let status = site.play(&format!("{KEY_OFF}; ticket {number}; settle"));
    assert_eq!((&status["credit"], &status["tilts"]), (&json!(0), &json!([])));
    let audit = site.audit();
    assert_eq!(audit["tickets"][0]["held"], "held");
    assert!(audit["events"].to_string().contains("Restored from ./reelhouse-1-demo-"), "{audit}");
}

#[test]
fn staff_approve_a_held_ticket_or_void_it() {
    for (row, credit, logged) in
        [("It is still owed", 500, "was approved"), ("It was paid", 0, "was voided as already paid")]
    {
        let (site, number) = restored_after_paying();
        let page = format!("choose Attendant; choose Pay a ticket in cash; type {number}; choose OK");
        site.play(&format!(
            "{KEY_OFF}; switch service-key on; {page}; choose {row}; choose CONFIRM; switch service-key off"
        ));
        assert_eq!(site.play(&format!("ticket {number}; settle"))["credit"], credit);
        let audit = site.audit();
        assert_eq!(audit["tickets"], json!([]));
        assert!(audit["events"].to_string().contains(logged), "{audit}");
    }
}

#[test]
fn restored_credit_cannot_be_played_until_staff_have_looked() {
    let site = Site::new("");
    let before = site.play("bill 2000; play 5");
    let backup = site.exits(0, "backup .");
    fs::remove_dir_all(site.folder().join("books")).unwrap();
    site.exits(0, &format!("restore {backup} --yes"));
    let after = site.play("press spin; press cash-out; settle");
    assert_eq!((&after["credit"], &after["games_played"]), (&before["credit"], &json!(5)));
    assert_eq!(after["tilts"], json!(["restored"]));
    assert_eq!(site.play(&format!("{KEY_OFF}; play 1"))["games_played"], 6);
}

#[test]
fn a_restore_asks_first_and_archives_what_it_replaces() {
    let site = Site::new("");
    site.play("bill 2000; play 1");
    let backup = site.exits(0, "backup .");
    site.play("play 2; press cash-out; settle");
    let question = site.exits(2, &format!("restore {backup}"));
    assert!(question.contains("after 3 games") && question.contains("only they know: 1"), "{question}");
    assert_eq!(site.audit()["meters"]["games_played"], 3);

    let said = site.exits(0, &format!("restore {backup} --yes"));
    let archive = said.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert!(site.exits(0, &format!("audit --json --data {archive}")).contains("\"games_played\":3"));
    assert_eq!(site.audit()["meters"]["games_played"], 1);
}

#[test]
fn a_backup_that_is_damaged_or_of_another_cabinet_changes_nothing() {
    let (site, other) = (Site::new(""), Site::new("mode = \"cash\""));
    site.play("bill 500");
    other.exits(0, "init");
    let foreign = other.exits(0, &format!("backup {}", site.folder().display()));
    assert!(site.exits(2, &format!("restore {foreign} --yes")).contains("in cash mode"));

    let backup = site.exits(0, "backup .");
    site.write(&format!("{backup}/a/journal"), "noise");
    assert!(site.exits(2, &format!("restore {backup}")).contains("Add --yes"), "one copy is enough");
    site.write(&format!("{backup}/b/journal"), "noise");
    assert!(site.exits(2, &format!("restore {backup} --yes")).contains("damaged"));
    assert!(site.exits(2, "restore nowhere --yes").contains("nowhere"));
    assert!(site.exits(2, "backup unmounted").contains("is the stick mounted"));
    assert_eq!(site.audit()["credit"], 500);
    assert!(!site.folder().join("books/demo/archive").exists());
}
