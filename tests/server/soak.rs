//! Players keep flying while the clock runs through several midnights.

use crate::rig::{HOUR, Rig, day_plus, eventually, run_on};
use crate::support::Engine;
use std::collections::BTreeMap;

on_both_databases!(midnights_lose_no_run_and_leave_nothing_behind);

fn midnights_lose_no_run_and_leave_nothing_behind(engine: Engine) {
    const PLAYERS: usize = 8;
    let rig = Rig::new(engine);
    let players = [(); PLAYERS].map(|()| rig.join(None));
    let mut bests = BTreeMap::new();
    for night in 0..4 {
        // Each player sends runs of both days while the first of them moves the clock from 23:00 to 02:00.
        let fly = |seat: usize| {
            let mut taken = Vec::new();
            for step in 0..12 {
                if seat == 0 {
                    rig.set_time(day_plus(night), 23 * HOUR + step * HOUR / 4);
                }
                for day in [day_plus(night), day_plus(night + 1)] {
                    let run = run_on(
                        day,
                        (night * 1000 + step * 10) as u64 + seat as u64,
                        1 + step as u32,
                    );
                    match rig.submit(&players[seat], &run) {
                        answer if answer.status == 200 => {
                            taken.push(((day, seat), run.distance.unwrap()))
                        }
                        answer => assert!(
                            answer.text().contains(r#""code":"day-"#),
                            "{}",
                            answer.text()
                        ),
                    }
                }
            }
            taken
        };
        let threads = std::thread::scope(|scope| {
            std::array::from_fn::<_, PLAYERS, _>(|seat| scope.spawn(move || fly(seat)))
                .map(|thread| thread.join().unwrap())
        });
        for (key, distance) in threads.concat() {
            bests
                .entry(key)
                .and_modify(|best| *best = distance.max(*best))
                .or_insert(distance);
        }
        rig.set_time(day_plus(night + 1), 12 * HOUR);
        eventually(|| {
            rig.metric("board_days") == 1 && rig.metric("board_entries") <= PLAYERS as u64
        });
    }
    assert!(bests.keys().filter(|(_, seat)| *seat == 0).count() == 5);
    for ((day, seat), best) in bests {
        let board = rig.board(day);
        assert_eq!(
            board
                .iter()
                .find(|entry| entry["player"] == players[seat].id)
                .unwrap()["distance"],
            best.depth()
        );
    }
}
