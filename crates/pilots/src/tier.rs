//! How well each tier of bot flies. To change the game's difficulty, tune the cave and not these.

/// A level of skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tier {
    /// Models a newcomer.
    Novice,
    /// Models a practised player.
    Regular,
    /// Models a good player.
    Skilled,
    /// Models one of the best.
    Expert,
}

/// A bot's limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skill {
    /// How long after seeing something it can act on it.
    pub reaction_ms: f64,
    /// The standard deviation of the error in each press and each release.
    pub timing_ms: f64,
    /// The standard deviation, in units, of the error in where it thinks the ship is.
    pub height_error: f64,
}

impl Tier {
    /// Every tier, weakest first.
    pub const ALL: [Self; 4] = [Self::Novice, Self::Regular, Self::Skilled, Self::Expert];

    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Novice => "novice",
            Self::Regular => "regular",
            Self::Skilled => "skilled",
            Self::Expert => "expert",
        }
    }

    /// The tier's limits.
    pub const fn skill(self) -> Skill {
        let (reaction_ms, timing_ms, height_error) = match self {
            Self::Novice => (300.0, 60.0, 24.0),
            Self::Regular => (250.0, 40.0, 14.0),
            Self::Skilled => (200.0, 25.0, 8.0),
            Self::Expert => (160.0, 15.0, 4.0),
        };
        Skill {
            reaction_ms,
            timing_ms,
            height_error,
        }
    }
}
