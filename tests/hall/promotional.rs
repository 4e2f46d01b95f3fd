//! Promotional credit: staked first, never paid out, and gone when the player is.

use reelhouse::ledger::{Meters, Money};
use reelhouse::machine::HallControl::{Close, Reward};

use crate::common::TestCabinet;

/// In the hall, with a reward claimed.
fn rewarded(config: &str) -> (TestCabinet, u64) {
    let mut cabinet = TestCabinet::new(config);
    let (_, reward) = cabinet.earn();
    cabinet.in_hall(Reward).in_hall(Close);
    (cabinet, reward)
}

fn meters(cabinet: &TestCabinet) -> [u64; 3] {
    let books = cabinet.stored();
    assert!(books.balanced());
    let Meters { promotional_in, promotional_played, promotional_expired, .. } = books.meters;
    [promotional_in.0, promotional_played.0, promotional_expired.0]
}

#[test]
fn it_is_spent_first_and_what_it_wins_is_credit() {
    let (mut cabinet, reward) = rewarded("");
    let (credit, won) = (cabinet.credit(), cabinet.books().meters.coin_out.0);
    cabinet.script("game 777; play 12");
    let won = cabinet.books().meters.coin_out.0 - won;
    assert!(won > 0);
    assert_eq!((cabinet.promotional(), cabinet.credit()), (reward - 120, credit + won));

    cabinet.script("press bet-up; press bet-up; press bet-up; press spin; wait 100");
    assert_eq!(cabinet.credit(), credit + won - (500 - (reward - 120)), "the rest of the stake is credit");
    assert_eq!(meters(&cabinet), [reward, reward, 0]);
}

#[test]
fn it_never_reaches_a_ticket_or_a_handpay() {
    for config in ["", "limits.handpay_ticket = 1"] {
        let (mut cabinet, reward) = rewarded(config);
        let credit = cabinet.credit();
        cabinet.script("press cash-out; settle; switch reset-key on; switch reset-key off; settle");
        let paid = &cabinet.books().meters;
        assert_eq!(paid.voucher_out.plus(paid.handpays().unwrap()), Ok(Money(credit)));
        assert_eq!((cabinet.promotional(), meters(&cabinet)), (0, [reward, 0, reward]));
    }
}

#[test]
fn it_plays_without_credit_and_expires_when_the_player_walks_away() {
    let mut cabinet = TestCabinet::new("");
    let (visitor, reward) = cabinet.earn();
    cabinet.in_hall(Close).script("press cash-out; settle").talk_to(visitor).in_hall(Reward).in_hall(Close);
    cabinet.script("press cash-out; settle; game 777; wait 40000");
    assert_eq!(
        (cabinet.credit(), cabinet.promotional(), cabinet.bench.printer.tickets().len()),
        (0, reward, 1)
    );
    assert!(cabinet.machine().can_afford());
    assert_eq!(cabinet.script("wait 7000").state(), "attract");
    assert_eq!(meters(&cabinet), [reward, 0, reward]);
}

#[test]
fn beside_credit_it_outlasts_a_pause_but_not_a_long_absence() {
    let (mut cabinet, reward) = rewarded("");
    let credit = cabinet.credit();
    assert_eq!(cabinet.script("wait 300000").promotional(), reward);
    assert_eq!((cabinet.script("wait 301000").promotional(), cabinet.credit()), (0, credit));
}
