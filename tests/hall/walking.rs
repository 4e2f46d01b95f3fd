//! The floor plan, and the people on it.

use std::collections::BTreeSet;
use std::time::Duration;

use reelhouse::hall::{Bank, Cell, FLOOR, Facing, Hall, PRESENT, SIDE, Walker, route, view};

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| Cell(column, row)))
}

fn after(hall: &mut Hall, ms: u64) -> &Hall {
    hall.advance(Duration::from_millis(ms));
    hall
}

#[test]
fn every_destination_is_reachable() {
    for spot in &FLOOR.spots {
        assert!(route(FLOOR.arrival, spot.at, |cell| FLOOR.open(cell, false)).is_some(), "{spot:?}");
        assert!(route(spot.at, FLOOR.departure, |cell| FLOOR.open(cell, true)).is_some(), "{spot:?}");
        assert!(FLOOR.spots.iter().all(|other| other == spot || !other.at.crowds(spot.at)), "{spot:?}");
        assert!(!spot.at.crowds(FLOOR.player), "{spot:?}");
    }
    let cabinets = (2..=32).flat_map(|games| (0..games).map(move |game| Bank::new(games).cell(game)));
    for cell in cells().filter(|&cell| FLOOR.indoors(cell)).chain(cabinets).chain([FLOOR.fortune]) {
        assert!(route(FLOOR.player, cell, |cell| FLOOR.indoors(cell)).is_some(), "{cell:?}");
    }
}

#[test]
fn a_touch_finds_the_cell_that_is_drawn_under_it() {
    for cell in cells() {
        assert_eq!(view::cell_at(view::on_screen(cell.middle())), Some(cell));
    }
    assert_eq!([view::cell_at((960.0, 100.0)), view::cell_at((960.0, 1000.0))], [None, None]);
}

#[test]
fn equal_time_gives_equal_movement_at_any_frame_rate() {
    let run = |rate: u32| {
        let mut hall = Hall::new(7);
        hall.walk_to(Cell(3, 24));
        let at = |frame: u32| Duration::from_secs(frame.into()) / rate;
        (0..90 * rate).for_each(|frame| hall.advance(at(frame + 1) - at(frame)));
        hall
    };
    assert_eq!(run(24), run(60));
    assert_eq!(run(144), run(60));
    assert_ne!(run(60).visitors, Hall::new(7).visitors);
}

#[test]
fn time_short_of_a_tick_is_carried_and_drawn() {
    let mut hall = Hall::new(1);
    hall.steer(Facing::Right, true);
    after(&mut hall, 10);
    let mut last = hall.player.position(hall.later()).0;
    for _ in 0..280 {
        after(&mut hall, 1);
        let now = hall.player.position(hall.later()).0;
        assert!((now - last - 1.0 / 280.0).abs() < 1e-4, "from {last} to {now}");
        last = now;
    }
}

#[test]
fn a_tap_is_one_step_and_a_held_key_walks_to_the_wall() {
    let (mut hall, Cell(column, row)) = (Hall::new(1), FLOOR.player);
    hall.steer(Facing::Down, true);
    hall.steer(Facing::Down, false);
    assert_eq!(after(&mut hall, 1000).player.cell, Cell(column, row + 1));
    hall.steer(Facing::Down, true);
    assert_eq!(after(&mut hall, 20_000).player.cell, Cell(column, 25), "the player stays indoors");
}

#[test]
fn a_touch_on_furniture_walks_up_to_it() {
    let (mut hall, bar) = (Hall::new(1), Cell(24, 19));
    hall.walk_to(bar);
    let cell = after(&mut hall, 10_000).player.cell;
    assert!(FLOOR.indoors(cell) && cell.distance(bar) <= 4, "{cell:?}");
}

fn check_apart(hall: &Hall) {
    let walkers: Vec<&Walker> = hall.visitors.iter().map(|it| &it.walker).chain([&hall.player]).collect();
    assert!(FLOOR.indoors(hall.player.bound_for()));
    for (index, walker) in walkers.iter().enumerate() {
        let next = walker.bound_for();
        assert!(FLOOR.open(next, true) || FLOOR.open(next, false) || next == FLOOR.arrival, "{walker:?}");
        for other in &walkers[..index] {
            let (a, b) = (walker.position(0.0), other.position(0.0));
            assert!((a.0 - b.0).abs() > 0.99 || (a.1 - b.1).abs() > 1.99, "{walker:?} and {other:?}");
        }
    }
}

#[test]
fn nobody_overlaps_or_stays_stuck_in_an_hour() {
    // The player stands still, stands in the entrance, stands in the lounge, and roams.
    for (seed, goal) in [(1, Some(FLOOR.player)), (2, Some(Cell(15, 25))), (3, Some(Cell(8, 18))), (4, None)]
    {
        let mut hall = Hall::new(seed);
        let (mut came, mut sat) = (BTreeSet::new(), BTreeSet::new());
        let mut moved: Vec<_> = hall.visitors.iter().map(|it| (it.walker.cell, 0)).collect();
        let mut replaced: Vec<_> = hall.visitors.iter().map(|it| (it.identity, 0)).collect();
        for tenth in 0..36_000 {
            if tenth % 70 == 0 {
                hall.walk_to(goal.unwrap_or(Cell((tenth / 10 % 31) as i8, 12 + (tenth / 10 % 13) as i8)));
            }
            check_apart(after(&mut hall, 100));
            let present: BTreeSet<_> = hall.visitors.iter().map(|visitor| visitor.identity).collect();
            assert_eq!(present.len(), PRESENT);
            came.extend(present);
            for (slot, visitor) in hall.visitors.iter().enumerate() {
                if visitor.seated(0.0) == 1.0 {
                    sat.insert(visitor.identity);
                }
                if moved[slot].0 != visitor.walker.cell {
                    moved[slot] = (visitor.walker.cell, tenth);
                }
                if replaced[slot].0 != visitor.identity {
                    assert_eq!(moved[slot].0.1, FLOOR.arrival.1, "they come along the pavement");
                    replaced[slot] = (visitor.identity, tenth);
                }
                assert!(tenth - moved[slot].1 < 400, "seed {seed}: still for 40 s: {visitor:?}");
                assert!(tenth - replaced[slot].1 < 4000, "seed {seed}: never leaves: {visitor:?}");
            }
        }
        assert_eq!((came.len(), sat.len()), (12, 12));
    }
}
