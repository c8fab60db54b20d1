//! The plan that a lot was made from. It is drawn under the lot, and stops nothing.

use super::Rect;
use glam::DVec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::RangeInclusive;
use std::sync::Arc;
use tiltyard_geometry::Bounds;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Underlay {
    /// Metres to one unit of the source drawing. Dividing the lot's coordinates by it gives the drawing's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<f64>,
    #[serde(skip_serializing_if = "Linework::is_empty")]
    pub lines: Linework,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<PlanPicture>,
}

/// A photo or a scan, and where it lies.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlanPicture {
    pub image: ImageId,
    /// The picture's rows run along the `length`, and its top is on the left of `yaw`.
    pub at: Rect,
    /// From 0 to 1.
    pub opacity: f64,
    /// Its top is on the right of `yaw` instead.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub mirrored: bool,
    /// Its size is only a guess, as nobody has measured it yet.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub unscaled: bool,
}

/// Names a picture's pixels, which are kept apart from the lot. Files have it as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct ImageId(pub u64);

impl From<ImageId> for String {
    fn from(id: ImageId) -> Self {
        format!("{:016x}", id.0)
    }
}

impl TryFrom<String> for ImageId {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}

/// Open polylines; a closed one repeats its first point. Copies share them, and so cost nothing.
#[derive(Clone, Debug, Default)]
pub struct Linework(Arc<[(Bounds, Vec<DVec2>)]>);

impl Underlay {
    /// Points of all the lines together.
    pub const MOST_POINTS: usize = 100_000;
    /// From a micrometre to more than a mile.
    pub const UNITS: RangeInclusive<f64> = 1e-6..=1e4;

    /// `None` when there is nothing to see.
    pub fn bounds(&self) -> Option<Bounds> {
        let picture = (self.picture.iter()).map(|it| Bounds::around(&it.at.corners()));
        let lines = self.lines.0.iter().map(|(bounds, _)| *bounds);
        lines.chain(picture).reduce(Bounds::union)
    }
}

impl PlanPicture {
    /// Where its top left, top right, bottom right and bottom left corners lie.
    pub fn corners(&self) -> [DVec2; 4] {
        let [rear_right, front_right, front_left, rear_left] = self.at.corners();
        match self.mirrored {
            false => [rear_left, front_left, front_right, rear_right],
            true => [rear_right, front_right, front_left, rear_left],
        }
    }
}

impl Linework {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[DVec2]> {
        self.0.iter().map(|(_, points)| points.as_slice())
    }

    /// Each line with the box round it.
    pub fn boxed(&self) -> &[(Bounds, Vec<DVec2>)] {
        &self.0
    }
}

impl FromIterator<Vec<DVec2>> for Linework {
    fn from_iter<T: IntoIterator<Item = Vec<DVec2>>>(lines: T) -> Self {
        let boxed = lines.into_iter().map(|it| (Bounds::around(&it), it));
        Self(boxed.collect())
    }
}

impl PartialEq for Linework {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.iter().eq(other.iter())
    }
}

impl Serialize for Linework {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Linework {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}
