//! The table of all tuning. Lengths are in units, times in ticks and speeds in units a second.
//!
//! A released table never changes. To retune, add the next number to [`SCHEDULE`] from a future day.

use crate::Day;

/// Every table, oldest first, each with the first day (YYYYMMDD) that it governs.
pub const SCHEDULE: &[(u32, Rules)] = &[(19_700_101, RULES_1)];

/// One numbered set of rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The number that runs and ghosts name.
    pub number: u32,
    /// How the ship moves.
    pub ship: Ship,
    /// The way through that hazards leave clear.
    pub lane: Lane,
    /// Where single spikes stand.
    pub stalactites: Placement,
    /// Where pairs of spikes stand.
    pub chicanes: Placement,
    /// Where bobbing mines float.
    pub mines: Placement,
    /// Where cannons sit.
    pub cannons: Placement,
    /// Where falling stalactites hang.
    pub falling: Placement,
    /// Where apex mines float.
    pub apex_mines: Placement,
    /// Where coins float.
    pub coins: Placement,
    /// The sizes of hazards.
    pub sizes: Sizes,
    /// What coins do.
    pub powers: Powers,
    /// Morph, pulse, chambers and boulders.
    pub deep: Deep,
}

/// A quantity that changes with depth: its values at depth 0, at 14,000 and from 54,000 on.
///
/// It runs on the fast clock to the second, and in a straight line to the third.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve(pub f64, pub f64, pub f64);

/// How the ship moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ship {
    /// Acceleration downward when released, in units/s².
    pub gravity: f64,
    /// Acceleration upward when held, in units/s².
    pub thrust: f64,
    /// The greatest vertical speed.
    pub max_climb: f64,
    /// The scroll speed at depth 0.
    pub start_speed: f64,
    /// The scroll speed at depth 14,000.
    pub cruise_speed: f64,
    /// The greatest scroll speed.
    pub top_speed: f64,
    /// The depth at which the scroll speed stops rising.
    pub top_speed_depth: f64,
    /// How long the walls bounce the ship at the start.
    pub grace_ticks: u32,
    /// The vertical speed with which the ship leaves a bounce.
    pub rebound: f64,
}

/// The lane: the corridor's arc plus a slow weave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    /// How much wider than the ship it is on each side.
    pub slack: f64,
    /// How far hazards stand back from it on average, where the walls leave room.
    pub margin: Curve,
    /// The amplitude of the weave, where the walls leave room.
    pub weave: Curve,
    /// The frequency of the weave, in radians a unit.
    pub weave_frequency: f64,
}

/// Where one system puts its candidates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The first candidate stands within 200 units after this depth.
    pub gate: f64,
    /// The average distance between candidates.
    pub spacing: Curve,
    /// What each archetype multiplies the spacing by: classic, needles, minefield, coin-rush.
    pub by_archetype: [f64; 4],
}

/// The sizes of hazards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sizes {
    /// The least and the greatest length of a spike.
    pub spike: (f64, f64),
    /// The distance along the cave between the spikes of a chicane.
    pub chicane_stagger: f64,
    /// The radius of a mine.
    pub mine: f64,
    /// How far a mine bobs each way.
    pub bob: f64,
    /// The radius of a cannon's dome.
    pub dome: f64,
    /// The radius of a cannon's shot.
    pub shot: f64,
    /// The least and the greatest radius of a boulder.
    pub boulder: (f64, f64),
    /// The least width of a pass beside a boulder.
    pub boulder_pass: f64,
}

/// What coins do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Powers {
    /// How far from the ship's centre a coin's centre is collected.
    pub reach: f64,
    /// How far each gold coin pushes the walls back.
    pub gold_push: f64,
    /// How far gold can push them in all.
    pub gold_cap: f64,
    /// How long the walls stay back after the last gold coin.
    pub gold_ticks: u32,
    /// The share of the speed that a slow coin takes.
    pub slow_cut: f64,
    /// How long the speed takes to come back.
    pub slow_ticks: u32,
    /// How long an unused shield lasts.
    pub shield_ticks: u32,
    /// How long nothing can end the flight after a shield has broken.
    pub immune_ticks: u32,
    /// The reach with a magnet.
    pub magnet_reach: f64,
    /// How long a magnet lasts.
    pub magnet_ticks: u32,
    /// How far ahead a blast clears hazards.
    pub blast_reach: f64,
}

/// The deep run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Deep {
    /// The depth at which it opens.
    pub gate: f64,
    /// The length over which one style of corridor blends into the next.
    pub morph_length: f64,
    /// The styles, as factors on the arc and on the ripple.
    pub styles: [(f64, f64); 3],
    /// The share of the speed that the pulse takes at its ebb.
    pub pulse_cut: f64,
    /// The length of one swell and ebb.
    pub pulse_length: f64,
    /// The average distance between chambers.
    pub chamber_spacing: f64,
    /// The length of a chamber.
    pub chamber_length: f64,
    /// The share of hazards that the middle of a chamber does without.
    pub chamber_thinning: f64,
    /// The share of chambers, after the first, that hold a boulder.
    pub boulder_share: f64,
}

const RULES_1: Rules = Rules {
    number: 1,
    ship: Ship {
        gravity: 1000.0,
        thrust: 1150.0,
        max_climb: 520.0,
        start_speed: 300.0,
        cruise_speed: 480.0,
        top_speed: 590.0,
        top_speed_depth: 60_000.0,
        grace_ticks: 360,
        rebound: 240.0,
    },
    lane: Lane {
        slack: 16.0,
        margin: Curve(61.0, 4.0, 0.0),
        weave: Curve(60.0, 95.0, 95.0),
        weave_frequency: 0.0039,
    },
    stalactites: Placement {
        gate: 1200.0,
        spacing: Curve(500.0, 230.0, 150.0),
        by_archetype: [1.0, 0.87, 1.2, 1.0],
    },
    chicanes: Placement {
        gate: 2650.0,
        spacing: Curve(1500.0, 1800.0, 650.0),
        by_archetype: [1.0, 0.62, 1.3, 1.0],
    },
    mines: Placement {
        gate: 4100.0,
        spacing: Curve(900.0, 1300.0, 1500.0),
        by_archetype: [1.0, 1.3, 0.62, 1.0],
    },
    cannons: Placement {
        gate: 5550.0,
        spacing: Curve(1200.0, 2000.0, 2200.0),
        by_archetype: [1.0, 1.3, 1.0, 0.5],
    },
    falling: Placement {
        gate: 7000.0,
        spacing: Curve(1300.0, 2000.0, 2000.0),
        by_archetype: [1.0, 0.7, 1.3, 0.7],
    },
    apex_mines: Placement {
        gate: 54_000.0,
        spacing: Curve(3000.0, 3000.0, 3000.0),
        by_archetype: [1.0, 1.4, 0.7, 0.85],
    },
    coins: Placement {
        gate: 500.0,
        spacing: Curve(380.0, 900.0, 2000.0),
        by_archetype: [1.0, 1.0, 1.0, 0.75],
    },
    sizes: Sizes {
        spike: (22.0, 220.0),
        chicane_stagger: 90.0,
        mine: 15.0,
        bob: 18.0,
        dome: 16.0,
        shot: 8.0,
        boulder: (20.0, 46.0),
        boulder_pass: 58.0,
    },
    powers: Powers {
        reach: 30.0,
        gold_push: 12.0,
        gold_cap: 24.0,
        gold_ticks: 480,
        slow_cut: 0.35,
        slow_ticks: 540,
        shield_ticks: 660,
        immune_ticks: 120,
        magnet_reach: 150.0,
        magnet_ticks: 840,
        blast_reach: 750.0,
    },
    deep: Deep {
        gate: 9000.0,
        morph_length: 3000.0,
        styles: [(1.05, 0.35), (0.55, 1.21), (0.6, 0.55)],
        pulse_cut: 0.08,
        pulse_length: 5200.0,
        chamber_spacing: 4200.0,
        chamber_length: 1040.0,
        chamber_thinning: 0.8,
        boulder_share: 0.4,
    },
};

impl Rules {
    /// The one table that governs `day`.
    pub fn for_day(day: Day) -> &'static Self {
        let begun = SCHEDULE.iter().rfind(|(from, _)| *from <= day.number());
        &begun.unwrap_or(&SCHEDULE[0]).1
    }

    /// The same rules with no deep run, to measure what it does to the difficulty.
    pub fn without_deep_run(mut self) -> Self {
        const NEVER: f64 = 2.0 * crate::MAX_DEPTH;
        self.deep.gate = NEVER;
        self.apex_mines.gate = NEVER;
        self
    }
}
