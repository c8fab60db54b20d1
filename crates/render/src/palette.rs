//! The one palette. The page's style sheet gets these as custom properties.

/// Red, green, blue and alpha, from the high byte down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Color(pub u32);

impl Color {
    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        Self(hex << 8 | 0xff)
    }

    /// The same colour with its opacity multiplied by `opacity`.
    pub const fn alpha(self, opacity: f64) -> Self {
        Self(self.0 & !0xff | ((self.0 & 0xff) as f64 * opacity + 0.5) as u8 as u32)
    }

    /// The colour `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let (from, to) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        Self(u32::from_be_bytes(std::array::from_fn(|i| {
            (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share + 0.5) as u8
        })))
    }

    pub fn css(self) -> String {
        format!("#{:08x}", self.0)
    }
}

/// Ground.
pub const NAVY: Color = Color::rgb(0x293462);
/// Beyond the world's edge, and behind the page's bars.
pub const NIGHT: Color = Color::rgb(0x141a35);
pub const ASPHALT: Color = Color::rgb(0x3a3f4d);
/// The player's thing.
pub const YELLOW: Color = Color::rgb(0xfff80a);
/// Gravity and guides.
pub const AMBER: Color = Color::rgb(0xfeb139);
/// Aim and the target bay.
pub const RED: Color = Color::rgb(0xd61742);
/// Targets and things done well.
pub const GREEN: Color = Color::rgb(0x4ade9a);
/// Velocity and plans.
pub const SKY: Color = Color::rgb(0x6cc8ff);
/// Walls, and text of second rank.
pub const MIST: Color = Color::rgb(0xb4bde3);
/// A maze's floor, its walls, and its floor where the bead is shot.
pub const WALNUT: Color = Color::rgb(0x8a5733);
pub const MAPLE: Color = Color::rgb(0xf6dcae);
pub const FELT: Color = Color::rgb(0x27825a);
pub const WHITE: Color = Color::rgb(0xffffff);
pub const BLACK: Color = Color::rgb(0x000000);
pub const SHADOW: Color = BLACK.alpha(0.25);

pub const CSS_PROPERTIES: [(&str, Color); 8] = [
    ("--navy", NAVY),
    ("--night", NIGHT),
    ("--yellow", YELLOW),
    ("--amber", AMBER),
    ("--red", RED),
    ("--green", GREEN),
    ("--sky", SKY),
    ("--mist", MIST),
];
