//! Sparks, rings and flying coins. Each is drawn from its age alone, and all are small and local:
//! nothing here changes the brightness of the view, so nothing flashes.

use crate::scene::Shot;
use onecave_art::{Colour, Pen, chance, shapes, unit};
use onecave_game::{Kind, cos, lerp, sin};
use std::f64::consts::TAU;

/// More than a blast through the densest cave makes.
const MOST_SPARKS: usize = 32;

/// How a spark looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    /// This many shards thrown outward, which then fall.
    Shards(u8),
    /// A ring that spreads and thins.
    Ring,
    /// Lines that shoot out from the centre.
    Rays,
    /// A coin flying from where it stood into the ship.
    Coin(Kind),
    /// The star of a crash.
    Burst,
}

#[derive(Clone, Copy, Debug)]
pub struct Spark {
    pub look: Look,
    pub colour: Colour,
    /// Where it is in the cave, or none to travel with the ship.
    pub place: Option<(f64, f64)>,
    /// How far it spreads.
    pub reach: f64,
    /// How long it lasts, in seconds.
    pub life: f64,
}

#[derive(Default)]
pub struct Effects {
    /// Each with the time at which it began.
    sparks: Vec<(Spark, f64)>,
}

impl Effects {
    pub fn add(&mut self, spark: Spark, time: f64) {
        if self.sparks.len() < MOST_SPARKS {
            self.sparks.push((spark, time));
        }
    }

    pub fn expire(&mut self, time: f64) {
        self.sparks.retain(|(spark, born)| time - born < spark.life);
    }

    pub fn is_empty(&self) -> bool {
        self.sparks.is_empty()
    }

    pub fn draw(&self, pen: &mut Pen, shot: &Shot) {
        let ship = (shot.frame.x, shot.frame.y);
        for &(spark, born) in &self.sparks {
            let age = unit((shot.time - born) / spark.life);
            let (left, still) = (1. - age, shot.options.reduced_motion);
            let spread = spark.reach * if still { 0.6 } else { 1. - left * left * left };
            let (x, y) = spark.place.unwrap_or(ship);
            let before = pen.place(x, y, 1.);
            match spark.look {
                Look::Ring => {
                    // A broad ring that spreads fast would light much of the view at once.
                    let width = (3. + spark.reach * 0.035).min(9.);
                    pen.circle(0., 0., 14. + spread)
                        .stroke(spark.colour, width * left + 0.1);
                }
                _ if still => {}
                Look::Rays => {
                    for _ in 0..10 {
                        pen.start(20. + spread * (0.5 + 0.5 * age), 0.)
                            .to(21. + spread, 0.)
                            .turn(TAU / 10.);
                    }
                    pen.stroke(spark.colour, 4. * left + 0.5);
                }
                Look::Shards(count) => {
                    for shard in 0..count.into() {
                        let roll = |purpose: u32| chance(purpose + (born * 64. + x) as u32, shard);
                        let (angle, far) = (TAU * roll(0), spread * (0.3 + 0.7 * roll(1)));
                        let size = left * (0.5 + roll(2)) * (0.7 + spark.reach * 0.002);
                        let centre = pen.place(
                            far * cos(angle),
                            far * sin(angle) + spark.reach * 0.5 * age * age,
                            size,
                        );
                        pen.turn(angle + age * 7.);
                        pen.trace("M-7 0L1-4 7 0 0 4Z").at = centre;
                    }
                    pen.fill(spark.colour);
                }
                Look::Coin(kind) => {
                    pen.place(
                        lerp(0., ship.0 - x, age),
                        lerp(0., ship.1 - y, age * age),
                        1. - 0.5 * age,
                    );
                    shapes::coin(pen, kind);
                }
                Look::Burst => {
                    pen.place(
                        0.,
                        0.,
                        unit(age * 6. + 0.4) * (1. - age * age) * spark.reach / 60.,
                    );
                    shapes::burst(pen);
                }
            }
            pen.at = before;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sparks_are_bounded_and_die_out() {
        let mut effects = Effects::default();
        let spark = Spark {
            look: Look::Ring,
            colour: Colour::WHITE,
            place: None,
            reach: 9.,
            life: 1.,
        };
        for _ in 0..1000 {
            effects.add(spark, 5.);
        }
        effects.expire(5.9);
        assert_eq!(effects.sparks.len(), MOST_SPARKS);
        effects.expire(6.);
        assert!(effects.is_empty());
    }
}
