//! The tick must not touch the heap.

use crate::support::*;

#[test]
fn a_tick_allocates_nothing() {
    let mut game = Game::new(EVERY_MOVE);
    let counted = allocation_counter::measure(|| {
        for held in ["^", "j", "", ">j", ">", ">d", ">", ">j", "", "v", "vj", "<d", "<"] {
            game.play(keys(held), 0.3);
        }
    });
    assert!(game.events.len() > 20, "the run must be eventful");
    assert_eq!(counted.count_total, 0);
}
