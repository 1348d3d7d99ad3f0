//! The names of things: kinds of object, kinds of day, and ways to end.

/// What an object in the cave is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// A spike from the roof or the floor.
    Stalactite,
    /// One of a pair of spikes, from both sides.
    Chicane,
    /// A floating ball that bobs.
    Mine,
    /// A dome on a wall that fires one shot across the ship's way.
    Cannon,
    /// A spike that shakes, drops ahead of the ship and sticks in the floor.
    FallingStalactite,
    /// A rock in the middle of a chamber, with a pass on each side.
    Boulder,
    /// A still mine on the inside of a bend.
    ApexMine,
    /// A coin that widens the corridor.
    Gold,
    /// A coin that cuts the speed.
    Slow,
    /// A coin that absorbs one hit.
    Shield,
    /// A coin that draws coins in.
    Magnet,
    /// A coin that clears the hazards ahead.
    Blast,
}

impl Kind {
    /// Every kind, hazards first. A kind's place here is `kind as usize`.
    pub const ALL: [Self; 12] = [
        Self::Stalactite,
        Self::Chicane,
        Self::Mine,
        Self::Cannon,
        Self::FallingStalactite,
        Self::Boulder,
        Self::ApexMine,
        Self::Gold,
        Self::Slow,
        Self::Shield,
        Self::Magnet,
        Self::Blast,
    ];

    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stalactite => "stalactite",
            Self::Chicane => "chicane",
            Self::Mine => "mine",
            Self::Cannon => "cannon",
            Self::FallingStalactite => "falling-stalactite",
            Self::Boulder => "boulder",
            Self::ApexMine => "apex-mine",
            Self::Gold => "gold",
            Self::Slow => "slow",
            Self::Shield => "shield",
            Self::Magnet => "magnet",
            Self::Blast => "blast",
        }
    }

    /// Whether it is collected, not avoided.
    pub const fn is_coin(self) -> bool {
        self as u8 >= Self::Gold as u8
    }
}

/// The character of a day's cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Archetype {
    /// An even mix.
    Classic,
    /// More spikes, fewer mines and cannons.
    Needles,
    /// More mines, fewer spikes.
    Minefield,
    /// More coins, and more hazards to spend them on.
    CoinRush,
}

impl Archetype {
    /// Every archetype. An archetype's place here is `archetype as usize`.
    pub const ALL: [Self; 4] = [
        Self::Classic,
        Self::Needles,
        Self::Minefield,
        Self::CoinRush,
    ];

    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Classic => "classic",
            Self::Needles => "needles",
            Self::Minefield => "minefield",
            Self::CoinRush => "coin-rush",
        }
    }
}

/// What the ship hit, or why else its flight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// The roof or the floor.
    Wall,
    /// The flight lasted [`MAX_TICKS`](crate::MAX_TICKS).
    Time,
    /// A hazard.
    Hazard(Kind),
}

impl Cause {
    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Time => "time",
            Self::Hazard(kind) => kind.name(),
        }
    }
}
