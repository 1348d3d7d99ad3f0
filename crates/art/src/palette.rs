//! The minerals that give each day's cave its name and colours.

use crate::Colour;
use onecave_game::{Day, cos};
use std::f64::consts::TAU;

/// The depth over which the light turns to its second mood and back.
const LIGHT_CYCLE: f64 = 22_000.;

/// The colours of one cave.
#[derive(Debug, PartialEq)]
pub struct Palette {
    /// The mineral in English, in lower case with hyphens: the key of the cave's name.
    pub key: &'static str,
    /// Two moods of the air, each from its bright heart to its edge.
    moods: [[Colour; 3]; 2],
    /// Distant rock, seen through the haze.
    pub shade: Colour,
    /// Rock where the light reaches it.
    pub rock: Colour,
    /// Rock where it does not.
    pub deep: Colour,
    /// The mineral itself: crystals, veins and buttons.
    pub accent: Colour,
}

/// In the order of the days, so that neighbours differ in hue.
#[rustfmt::skip]
static MINERALS: [Palette; 10] = [
    // The air's first mood (3), its second (3), shade, rock, deep, accent.
    mineral("amber", [0xfff3c4, 0xffbe5c, 0xf2834a, 0xffe9d0, 0xff9f80, 0xe66f9c, 0xb8405a, 0x742c38, 0x170812, 0xffb84d]),
    mineral("sapphire", [0xe6fbff, 0x7fd0ff, 0x5c98f4, 0xf6eeff, 0xb0b0ff, 0xa086f4, 0x3f58c8, 0x243e8c, 0x060a1e, 0x6cc4ff]),
    mineral("peridot", [0xfbffd0, 0xcdea6a, 0x6fbc58, 0xfff6cf, 0xf0dc70, 0x50bc98, 0x2a8060, 0x2c5834, 0x07120c, 0xc4ec5a]),
    mineral("amethyst", [0xffeaf6, 0xe0a6f5, 0xa882f0, 0xfff0dc, 0xffa8c4, 0xd078d8, 0x6c48c0, 0x4a2a88, 0x0d0820, 0xd9a2ff]),
    mineral("turquoise", [0xf0fff4, 0x7eeadc, 0x2cb4c8, 0xfff8dc, 0xa8dcf0, 0x6c9cf0, 0x1878a0, 0x125868, 0x04111a, 0x55e6d8]),
    mineral("garnet", [0xffe8d6, 0xff9c8c, 0xf46c80, 0xfff2c8, 0xffb468, 0xf47858, 0xb03064, 0x761c40, 0x160510, 0xff8a94]),
    mineral("moonstone", [0xffffff, 0xc8daf4, 0x8ca0d0, 0xfff4e0, 0xf8ccc4, 0xac94cc, 0x56629f, 0x3a466c, 0x0a0c16, 0xbcd4ff]),
    mineral("citrine", [0xfffce0, 0xffe066, 0xeca438, 0xfff4dc, 0xffc080, 0xe88070, 0xac6030, 0x64401f, 0x140c06, 0xffd84d]),
    mineral("malachite", [0xecffdc, 0x86e8ac, 0x30b490, 0xffffd8, 0xc4ec90, 0x38b0b8, 0x147870, 0x11584e, 0x031210, 0x5cf0a8]),
    mineral("rose-quartz", [0xfff4ec, 0xffc0cc, 0xec88ac, 0xfff0f8, 0xe4bcf8, 0x9898f0, 0xa84c90, 0x682e5e, 0x140814, 0xffa8c8]),
];

#[rustfmt::skip]
static HIGH_CONTRAST: Palette =
    mineral("", [0xf4f4f4, 0xf4f4f4, 0xf4f4f4, 0xf4f4f4, 0xf4f4f4, 0xf4f4f4, 0x404040, 0, 0, 0xffe600]);

const fn mineral(key: &'static str, hex: [u32; 10]) -> Palette {
    const fn mood(heart: u32, body: u32, edge: u32) -> [Colour; 3] {
        [Colour::hex(heart), Colour::hex(body), Colour::hex(edge)]
    }
    Palette {
        key,
        moods: [mood(hex[0], hex[1], hex[2]), mood(hex[3], hex[4], hex[5])],
        shade: Colour::hex(hex[6]),
        rock: Colour::hex(hex[7]),
        deep: Colour::hex(hex[8]),
        accent: Colour::hex(hex[9]),
    }
}

impl Palette {
    /// Every mineral.
    pub fn all() -> &'static [Palette] {
        &MINERALS
    }

    /// The mineral of a day's cave.
    pub fn for_day(day: Day) -> &'static Palette {
        &MINERALS[day.index() as usize % MINERALS.len()]
    }

    /// Black rock in plain white air.
    pub fn high_contrast() -> &'static Palette {
        &HIGH_CONTRAST
    }

    /// Whether scenery is left out, as it is in high contrast.
    pub fn is_plain(&self) -> bool {
        self.key.is_empty()
    }

    /// The air at a depth, from its bright heart to its edge.
    pub fn air(&self, depth: f64) -> [Colour; 3] {
        let turn = 0.5 - 0.5 * cos(depth * (TAU / LIGHT_CYCLE));
        let [mut air, second] = self.moods;
        for (colour, other) in air.iter_mut().zip(second) {
            *colour = colour.mix(other, turn);
        }
        air
    }

    /// The lit edge of the rock.
    pub fn rim(&self) -> Colour {
        self.accent.mix(self.moods[0][0], 0.65)
    }

    /// A hazard's body, and its facets that catch the light.
    pub fn hazard(&self) -> [Colour; 2] {
        [
            self.deep.mix(self.rock, 0.14),
            self.deep.mix(self.rock, 0.55),
        ]
    }

    /// The menus' colours, by the names of their CSS variables. `--text`, `--muted` and
    /// `--accent` can be read on `--deep`, `--panel` and `--raised`, and `--line` can be seen there.
    pub fn menu(&self, high_contrast: bool) -> [(&'static str, Colour); 8] {
        let Palette {
            rock, deep, accent, ..
        } = *if high_contrast { &HIGH_CONTRAST } else { self };
        let text = Colour::WHITE.mix(accent, 0.08);
        [
            ("--deep", deep),
            ("--panel", deep.mix(rock, 0.26)),
            ("--raised", deep.mix(rock, 0.6)),
            ("--line", rock.mix(accent, 0.62)),
            ("--text", text),
            ("--muted", text.mix(accent, 0.4).mix(rock, 0.2)),
            ("--accent", accent),
            ("--on-accent", deep),
        ]
    }
}
