//! What each effect looks like.

use crate::Effect;
use crate::effects::{Effects, Look, Spark};
use crate::scene::Shot;
use onecave_art::Colour;
use onecave_art::shapes::{Face, coin_colour};
use onecave_game::{Cause, Kind, Object, Pose};

/// Starts an effect's sparks, and returns the face that the ship pulls.
pub fn respond(effect: Effect, effects: &mut Effects, shot: &Shot, objects: &[Object]) -> Face {
    let Shot { frame, palette, .. } = *shot;
    let here = Some((frame.x, frame.y));
    let mut add = |look, colour, place, reach, life| {
        effects.add(
            Spark {
                look,
                colour,
                place,
                reach,
                life,
            },
            shot.time,
        )
    };
    match effect {
        Effect::Pickup(coin) => {
            let (colour, place) = (coin_colour(coin.kind), Some((coin.x, coin.y)));
            add(
                Look::Coin(coin.kind),
                colour,
                place,
                0.,
                0.1 + (coin.x - frame.x).abs() * 0.001,
            );
            add(Look::Ring, Colour::WHITE, None, 34., 0.4);
            add(Look::Shards(9), colour, None, 70., 0.55);
            if coin.kind == Kind::Blast {
                add(Look::Ring, Colour::WHITE.alpha(0.6), here, 800., 0.8);
                for hazard in objects {
                    if !hazard.kind.is_coin()
                        && !frame.flight.shows(hazard)
                        && hazard.x > frame.x - 60.
                    {
                        let y = match hazard.pose(frame.x, 0.) {
                            Pose::Spike { root_y, tip_y, .. } => (root_y + 2. * tip_y) / 3.,
                            Pose::Ball { y, .. } | Pose::Cannon { y, .. } => y,
                        };
                        add(
                            Look::Shards(12),
                            palette.shade,
                            Some((hazard.x, y)),
                            110.,
                            0.8,
                        );
                        add(Look::Rays, Colour::WHITE, Some((hazard.x, y)), 40., 0.4);
                    }
                }
            }
            Face::Happy
        }
        Effect::Contact(_) => {
            add(Look::Shards(8), palette.rim(), here, 70., 0.5);
            if frame.flight.immune() {
                add(Look::Shards(14), coin_colour(Kind::Shield), None, 110., 0.7);
            }
            Face::Startled
        }
        Effect::NearMiss => {
            add(Look::Rays, Colour::WHITE, None, 24., 0.35);
            Face::Startled
        }
        Effect::Milestone | Effect::PassedGhost => {
            add(Look::Ring, Colour::WHITE, None, 110., 0.7);
            add(Look::Shards(14), Colour::WHITE, None, 130., 0.8);
            Face::Happy
        }
        Effect::PassedBest => {
            add(Look::Ring, Colour::GOLD, None, 190., 0.9);
            add(Look::Rays, Colour::WHITE, None, 90., 0.6);
            for (count, colour, reach) in [
                (22, Colour::GOLD, 260.),
                (14, Colour::CORAL, 190.),
                (12, Colour::WHITE, 130.),
            ] {
                add(Look::Shards(count), colour, None, reach, 1.3);
            }
            Face::Happy
        }
        Effect::Crash(Cause::Time) => Face::Happy,
        Effect::Crash(_) => {
            add(Look::Ring, Colour::WHITE, here, 130., 0.55);
            add(Look::Burst, Colour::WHITE, here, 58., 0.35);
            add(Look::Shards(14), palette.rock, here, 170., 0.8);
            add(Look::Shards(9), Colour::CORAL, here, 120., 0.8);
            Face::Dazed
        }
    }
}
