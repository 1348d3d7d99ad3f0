//! Colours, and the few that mean the same in every cave.

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u32);

impl Colour {
    /// Highlights.
    pub const WHITE: Self = Self::hex(0xffffff);
    /// The outline that lifts bright things off bright air.
    pub const OUTLINE: Self = Self::hex(0x1a1028);
    /// Warnings, and whatever ended the flight.
    pub const DANGER: Self = Self::hex(0xff3b47);
    /// Gold coins and personal bests.
    pub const GOLD: Self = Self::hex(0xffd23c);
    /// The ship's fins and ribbon.
    pub const CORAL: Self = Self::hex(0xff5a3c);

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self(rgb << 8 | 0xff)
    }

    /// Red, green, blue and alpha.
    pub fn rgba(self) -> [u8; 4] {
        self.0.to_be_bytes()
    }

    /// The colour a `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f64) -> Self {
        let share = crate::unit(share);
        let mut mixed = self.rgba();
        for (from, to) in mixed.iter_mut().zip(other.rgba()) {
            *from = (f64::from(*from) * (1. - share) + f64::from(to) * share + 0.5) as u8;
        }
        Self(u32::from_be_bytes(mixed))
    }

    /// The colour with a `share` of its opacity.
    pub fn alpha(self, share: f64) -> Self {
        Self(self.0 & !0xff).mix(self, share)
    }

    /// `#rrggbb`, or `#rrggbbaa` when it is not opaque.
    pub fn css(self) -> String {
        let digits = if self.0 & 0xff == 0xff { 6 } else { 8 };
        let mut text = String::with_capacity(9);
        text.push('#');
        for place in 0..digits {
            let digit = self.0 >> (28 - 4 * place) & 15;
            text.push(b"0123456789abcdef"[digit as usize] as char);
        }
        text
    }
}
