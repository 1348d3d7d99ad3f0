//! What there is to meet in a cave, and how deep a flight must get to meet it.

use onecave_game::{Cave, Kind, MAX_DEPTH};

/// Something that the game was built to show people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A kind of hazard or coin.
    Object(Kind),
    /// The corridor changing its style.
    Morph,
    /// The speed's swell and ebb.
    Pulse,
    /// A chamber.
    Chamber,
}

impl Content {
    pub(crate) const COUNT: usize = Kind::ALL.len() + 3;

    /// All of it: hazards, coins, then the deep run's features.
    pub fn all() -> impl Iterator<Item = Self> {
        Kind::ALL
            .into_iter()
            .map(Self::Object)
            .chain([Self::Morph, Self::Pulse, Self::Chamber])
    }

    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Object(kind) => kind.name(),
            Self::Morph => "morph",
            Self::Pulse => "pulse",
            Self::Chamber => "chamber",
        }
    }

    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Object(kind) => kind as usize,
            Self::Morph => Kind::ALL.len(),
            Self::Pulse => Kind::ALL.len() + 1,
            Self::Chamber => Kind::ALL.len() + 2,
        }
    }
}

/// A ship this near the depth of an object has passed it or hit it. Seeing it from afar is not enough.
const NEAR: f64 = 90.0;
/// The depth surveyed at a time.
const STRETCH: u32 = 4000;

/// The depth at which one cave first shows each piece of content, surveyed as far as flights get.
#[derive(Clone, Debug)]
pub(crate) struct Sights {
    first: [f64; Content::COUNT],
    surveyed: u32,
}

impl Default for Sights {
    fn default() -> Self {
        Self {
            first: [MAX_DEPTH; Content::COUNT],
            surveyed: 0,
        }
    }
}

impl Sights {
    /// Whether a flight that got to `depth` in `cave` met each piece of content, by its index.
    pub(crate) fn met(&mut self, cave: &Cave, depth: f64) -> [bool; Content::COUNT] {
        while f64::from(self.surveyed) < depth + NEAR && self.first.contains(&MAX_DEPTH) {
            self.survey(cave);
        }
        self.first.map(|first| depth >= first)
    }

    fn survey(&mut self, cave: &Cave) {
        let (from, to) = (self.surveyed, self.surveyed + STRETCH);
        self.surveyed = to;
        let features_to_find = self.first[Kind::ALL.len()..].contains(&MAX_DEPTH);
        let mut note = |content: Content, x: f64| {
            let first = &mut self.first[content.index()];
            *first = first.min(x);
        };
        for object in cave.objects(from.into(), to.into()) {
            note(Content::Object(object.kind), object.x - NEAR);
        }
        if !features_to_find || f64::from(to) < cave.rules().deep.gate {
            return;
        }
        // A feature is met where it has grown enough to notice, not at its gate.
        for x in (from..to).step_by(100).map(f64::from) {
            let (deep, base) = (cave.sample(x), cave.base_sample(x));
            for (content, shows) in [
                (
                    Content::Morph,
                    (deep.walls.middle() - base.walls.middle()).abs() > 4.0
                        && deep.wiggle != base.wiggle,
                ),
                (Content::Pulse, deep.speed < 0.98 * base.speed),
                (Content::Chamber, cave.chamber(x) > 0.5),
            ] {
                if shows {
                    note(content, x);
                }
            }
        }
    }
}
