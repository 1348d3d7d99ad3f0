//! The geometry that keeps every day fair, over many days and depths.

use crate::{days, depths, rules};
use onecave_game::rules::Curve;
use onecave_game::{COIN_RADIUS, Cave, HEIGHT, Kind, Object, Pose, Rules, SHIP_RADIUS, VIEW_AHEAD};

type Check = fn(&Cave, f64, f64) -> Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($why:tt)*) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($why)*));
        }
    };
}

fn over_days(count: i64, rules: &Rules, check: Check) -> Result<(), String> {
    days(count).try_for_each(|day| {
        let cave = Cave::with_rules(day, rules);
        let stretches = [(0.0, 130_000.0), (1e7, 1e7 + 20_000.0)];
        stretches
            .into_iter()
            .try_for_each(|(from, to)| check(&cave, from, to))
            .map_err(|why| format!("{day}: {why}"))
    })
}

/// `check` passes under the real rules, and fails under rules that are `spoiled`.
fn holds(days: i64, check: Check, spoil: fn(&mut Rules)) {
    assert_eq!(over_days(days, &rules(), check), Ok(()));
    let mut spoiled = rules();
    spoil(&mut spoiled);
    assert!(
        over_days(days, &spoiled, check).is_err(),
        "the check missed spoiled rules"
    );
}

#[test]
fn wiggle_energy_stays_within_its_cap() {
    let check: Check = |cave, from, to| {
        for x in depths(from, to, 97.0) {
            ensure!(
                cave.sample(x).wiggle <= 1.03 * cave.base_sample(x).wiggle,
                "{x}"
            );
        }
        Ok(())
    };
    holds(200, check, |rules| rules.deep.styles[1].1 = 1.3);
}

#[test]
fn the_deep_run_never_narrows_the_corridor_or_raises_the_speed() {
    let check: Check = |cave, from, to| {
        let mut widest = 0.0f64;
        for x in depths(from, to, 97.0) {
            let (deep, base) = (cave.sample(x), cave.base_sample(x));
            let gained =
                (deep.walls.bottom - deep.walls.top) - (base.walls.bottom - base.walls.top);
            ensure!(
                gained > -1e-9 && (gained < 1e-9 || cave.chamber(x) > 0.0),
                "width at {x}"
            );
            ensure!(
                deep.walls.top >= HEIGHT / 60.0 && deep.walls.bottom <= HEIGHT - HEIGHT / 60.0,
                "edge at {x}"
            );
            ensure!(deep.speed <= base.speed, "speed at {x}");
            widest = widest.max(gained);
        }
        ensure!(widest > 80.0, "no chamber");
        Ok(())
    };
    holds(200, check, |rules| rules.deep.pulse_cut = -0.01);
}

/// The least gap to `hazard` of a ship anywhere in a lane with this much `slack`, gold or no gold.
fn lane_gap(cave: &Cave, hazard: &Object, slack: f64) -> f64 {
    let mut least = f64::MAX;
    let reach = if hazard.kind == Kind::Cannon {
        130.0
    } else {
        64.0
    };
    for x in depths(hazard.x - reach, hazard.x + reach, 2.0) {
        let lane = cave.lane(x);
        for widening in [0.0, cave.rules().powers.gold_cap] {
            let pose = hazard.pose(x, widening);
            least = [-slack, 0.0, slack]
                .iter()
                .fold(least, |least, off| least.min(pose.gap(x, lane + off)));
        }
    }
    least
}

#[test]
fn the_lane_is_clear_of_walls_and_hazards() {
    let check: Check = |cave, from, to| {
        let slack = 16.0;
        for x in depths(from, to, 23.0) {
            let (walls, lane) = (cave.walls(x), cave.lane(x));
            ensure!(
                (lane - walls.top).min(walls.bottom - lane) >= SHIP_RADIUS + slack - 1e-6,
                "a wall at {x}"
            );
        }
        for hazard in cave
            .objects(from, to)
            .iter()
            .filter(|object| !object.kind.is_coin())
        {
            ensure!(lane_gap(cave, hazard, slack) >= 0.0, "{hazard:?}");
        }
        Ok(())
    };
    holds(60, check, |rules| {
        rules.lane.margin = Curve(60.0, 0.0, -6.0)
    });
}

#[test]
fn following_the_lane_takes_at_most_800_units_a_second_squared() {
    let check: Check = |cave, from, to| {
        let climb = |x: f64| (cave.lane(x + 0.5) - cave.lane(x - 0.5)) * cave.speed(x);
        for x in depths(from, to, 41.0) {
            let acceleration = (climb(x + cave.speed(x) * 0.1) - climb(x)) / 0.1;
            ensure!(acceleration.abs() <= 800.0, "{acceleration} at {x}");
        }
        Ok(())
    };
    holds(365, check, |rules| rules.deep.styles[0].0 = 1.4);
}

#[test]
fn no_coin_is_inside_a_hazard_or_out_of_reach() {
    let check: Check = |cave, from, to| {
        let (coins, hazards): (Vec<_>, Vec<_>) = cave
            .objects(from, to)
            .into_iter()
            .partition(|o| o.kind.is_coin());
        for coin in coins {
            let walls = cave.walls(coin.x);
            ensure!(
                coin.y - COIN_RADIUS > walls.top && coin.y + COIN_RADIUS < walls.bottom,
                "in rock: {coin:?}"
            );
            for hazard in hazards
                .iter()
                .filter(|hazard| (hazard.x - coin.x).abs() < 200.0)
            {
                for depth in depths(coin.x - VIEW_AHEAD, coin.x + 300.0, 10.0) {
                    // A whole ship fits where the coin is, whenever it is in view.
                    ensure!(
                        hazard.pose(depth, 0.0).gap(coin.x, coin.y) > 0.0,
                        "{coin:?} in {hazard:?}"
                    );
                }
            }
        }
        Ok(())
    };
    holds(100, check, |rules| {
        rules.lane.margin = Curve(-40.0, -40.0, -40.0)
    });
}

#[test]
fn a_boulder_stands_alone_in_a_chamber_with_both_passes_open() {
    let check: Check = |cave, from, to| {
        let hazards: Vec<_> = cave
            .objects(from, to)
            .into_iter()
            .filter(|o| !o.kind.is_coin())
            .collect();
        for boulder in hazards.iter().filter(|hazard| hazard.kind == Kind::Boulder) {
            let Pose::Ball { x, y, radius } = boulder.pose(boulder.x, 0.0) else {
                unreachable!()
            };
            ensure!(cave.chamber(x) == 1.0, "no chamber at {x}");
            ensure!(
                hazards
                    .iter()
                    .filter(|other| (other.x - x).abs() < 350.0)
                    .count()
                    == 1,
                "company at {x}"
            );
            for walls in depths(x - radius, x + radius, 2.0).map(|x| cave.walls(x)) {
                ensure!(
                    (y - walls.top).min(walls.bottom - y) - radius >= 58.0,
                    "a narrow pass at {x}"
                );
            }
        }
        Ok(())
    };
    holds(300, check, |rules| rules.sizes.boulder_pass = 40.0);
}

#[test]
fn cannons_and_falling_stalactites_signal_in_view_before_they_move() {
    let mut checked = 0;
    for cave in days(20).map(Cave::new) {
        for hazard in cave.objects(0.0, 130_000.0) {
            // Whether it is signalling, and where its moving part is.
            let state = |depth| match hazard.pose(depth, 0.0) {
                Pose::Spike {
                    warning, root_y, ..
                } => (warning > 0.0, Some(root_y)),
                Pose::Cannon { warning, shot, .. } => (warning > 0.0, shot.map(|shot| shot.1)),
                Pose::Ball { .. } => unreachable!(),
            };
            if matches!(hazard.kind, Kind::Cannon | Kind::FallingStalactite) {
                let at_rest = state(hazard.x - VIEW_AHEAD);
                let approach = depths(hazard.x - VIEW_AHEAD, hazard.x, 1.0);
                let signalling = approach.filter(|&depth| state(depth) == (true, at_rest.1));
                let seconds: f64 = signalling.map(|depth| 1.0 / cave.speed(depth)).sum();
                assert!(
                    !at_rest.0 && seconds >= 0.8 && state(hazard.x - 70.0).1 != at_rest.1,
                    "{hazard:?}"
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 500);
}
