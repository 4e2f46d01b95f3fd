//! Forced rounds, prize-first draws and progressive pools.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reelhouse::game::{Feature, Force, FreeKind, Progressive};
use reelhouse::math;
use strum::IntoEnumIterator;

use crate::{assert_near, load, parse, rng};

#[test]
fn a_forced_round_starts_that_feature_alone_from_the_real_strips() {
    let (game, mut rng) = (load("midnight-gold"), rng(1));
    for (force, bet) in Force::iter().flat_map(|force| [(force, 20), (force, 200)]) {
        let round = game.draw_forced(bet, force, &mut rng).unwrap();
        match (force, &round.features[..]) {
            (Force::LockedWilds, [Feature::FreeGames(free)]) => assert_eq!(free.kind, FreeKind::LockedWilds),
            (Force::FreeGames, [Feature::FreeGames(free)]) => {
                assert_eq!(free.offers.len(), free.trigger.len())
            }
            (Force::Jackpot, [Feature::Jackpot(won)]) => assert_eq!((won.level, won.trigger.len()), (0, 5)),
            (Force::Vault, [Feature::Vault(_)]) | (Force::Wheel, [Feature::Wheel(_), ..]) => {}
            other => panic!("{other:?}"),
        }
        for (reel, (&stop, shown)) in round.spin.stops.iter().zip(&round.spin.board).enumerate() {
            assert!(game.strip(reel, false).iter().cycle().skip(stop.into()).take(3).eq(shown));
        }
    }
    assert!(Force::iter().all(|force| game.can_force(force) && !load("777").can_force(force)));
}

#[test]
fn a_prize_drawn_first_is_all_that_its_board_pays() {
    let outcomes = "[stages]\nstandard_outcome = 0\noutcomes = [\n\
        { name = 'bells', weight = 1, prize = { bell = 3 } }, { name = 'none', weight = 19, prize = {} }]";
    let game = parse(&(math::load("777").unwrap().text + outcomes));
    assert_near(math::returns(&game)[0], 15.0 / 20.0, 1e-12);
    assert!(!game.has_near_miss());
    let mut rng = rng(2);
    let mut wins: Vec<_> =
        (0..4000).map(|_| game.draw(10, &mut rng).spin).filter(|spin| spin.credits() > 0).collect();
    assert!((150..250).contains(&wins.len()) && wins.iter().all(|spin| spin.credits() == 150));
    wins.sort_by_key(|spin| spin.stops.clone());
    wins.dedup();
    assert_eq!(wins.len(), 27, "every way to show three bells comes up");
}

#[test]
fn logarithmic_faces_fall_by_equal_ratios() {
    let game = parse(
        "name = 'x'\nrows = 1\nlines = [[0]]\n[pays]\nB = { 1 = 111 }\n[faces]\nreels = 1\n\
         logarithmic = { symbols = ['A', 'B', 'C'], commonest = 100, rarest = 1 }",
    );
    assert_near(math::returns(&game)[0], 10.0, 1e-12);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn contributions_and_seeds_equal_what_is_paid_and_held(
        (seed, room, rate_ppm, denomination) in (1..500_u64, 0..50_u64, 0..300_000_u64, 1..30_u64),
        rounds in prop::collection::vec((1..=70_u64, prop::bool::weighted(0.1)), 0..200),
    ) {
        let level = Progressive { name: "x".into(), seed, rate_ppm, ceiling: seed + room };
        let mut pool = level.open(denomination);
        let (mut staked, mut paid) = (0, 0);
        for (bet, wins) in rounds {
            let before = level.shown(&pool, bet, 70);
            level.contribute(&mut pool, bet * denomination, denomination);
            let shown = level.shown(&pool, bet, 70);
            prop_assert!(shown >= before);
            staked += bet * denomination;
            if wins {
                prop_assert_eq!(level.award(&mut pool, bet, 70, denomination), shown);
                paid += shown;
            }
            let [value, overflow, seeded] = [pool.value, pool.overflow, pool.seeded].map(|m| m.0 * 1_000_000 + u64::from(m.1));
            prop_assert_eq!(staked * rate_ppm + seeded, paid * 1_000_000 + value + overflow);
            prop_assert!(pool.balanced() && (seed..=seed + room).contains(&(pool.value.0 / denomination)));
        }
    }
}

#[test]
fn a_played_pool_returns_the_stated_share_at_every_bet() {
    // With the lower ceiling, contributions pile up in the overflow and never come back.
    for (ceiling, share) in [(5000, 0.15), (600, 0.12)] {
        let game = parse(&format!(
            "name = 'x'\nrows = 1\nbets = [20, 100]\nlines = [[0]]\nreels = [['J', '-']]\nweights = [[1, 49]]\n\
             [[progressives]]\nname = 'x'\nsymbol = 'J'\nseed = 500\nrate = 5\nceiling = {ceiling}"
        ));
        let level = &game.progressives()[0];
        for (&bet, rtp) in game.bets().iter().zip(math::returns(&game)) {
            let mut pool = level.open(1);
            for round in 1..=200_000 {
                level.contribute(&mut pool, bet, 1);
                if round % 50 == 0 {
                    level.award(&mut pool, bet, 100, 1);
                }
            }
            assert_near(rtp, share, 1e-12);
            assert_near(pool.paid as f64 / pool.wagered as f64, share, 0.0005);
        }
    }
}
