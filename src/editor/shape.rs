//! The rectangles, discs and paths that items have.

use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, direction, wrap_angle};
use tiltyard_geometry::polygon::{Bounds, contains, nearest_on_segment};
use tiltyard_sim::lot::Rect;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Rect(Rect),
    Disc { centre: DVec2, radius: f64 },
    Path(Path),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Path {
    /// Never empty.
    pub points: Vec<DVec2>,
    pub closed: bool,
    /// Of the line. `None` makes a filled polygon.
    pub width: Option<f64>,
}

/// To the micrometre, which keeps files readable and links short.
pub(crate) fn rounded(point: DVec2) -> DVec2 {
    (point * 1e6).round() / 1e6 + 0.0
}

pub(crate) fn upright(bounds: Bounds) -> Rect {
    let size = bounds.size();
    Rect::new(Pose::at(bounds.centre(), 0.0), size.x, size.y)
}

impl Path {
    pub fn polygon(points: Vec<DVec2>) -> Shape {
        Shape::Path(Self {
            points,
            closed: true,
            width: None,
        })
    }

    /// From a line that is closed by repeating its first point.
    pub fn line(points: &[DVec2], width: f64) -> Shape {
        let closed = points.len() > 3 && points.first() == points.last();
        Shape::Path(Self {
            points: points[..points.len() - usize::from(closed)].to_vec(),
            closed,
            width: Some(width),
        })
    }

    /// The points, with the first again if it is closed.
    pub fn outline(&self) -> Vec<DVec2> {
        let again = self.points.first().filter(|_| self.closed);
        self.points.iter().chain(again).copied().collect()
    }

    pub fn fewest_points(&self) -> usize {
        if self.closed { 3 } else { 2 }
    }
}

impl Shape {
    /// What other items snap to.
    pub fn corners(&self) -> Vec<DVec2> {
        match self {
            Self::Rect(rect) if rect.length == 0.0 => vec![rect.centre()],
            Self::Rect(rect) => rect.corners().to_vec(),
            Self::Disc { centre, .. } => vec![*centre],
            Self::Path(path) => path.points.clone(),
        }
    }

    /// The outline or centre line, as an unbroken run of points.
    pub fn outline(&self) -> Vec<DVec2> {
        if let Self::Path(path) = self {
            return path.outline();
        }
        let mut corners = self.corners();
        corners.push(corners[0]);
        corners
    }

    /// How far the shape reaches beyond its `outline`.
    pub fn half_width(&self) -> f64 {
        match self {
            Self::Rect(_) => 0.0,
            Self::Disc { radius, .. } => *radius,
            Self::Path(path) => path.width.unwrap_or(0.0) / 2.0,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.corners()).padded(self.half_width())
    }

    pub fn is_filled(&self) -> bool {
        !matches!(self, Self::Path(Path { width: Some(_), .. }))
    }

    pub fn nearest_on_outline(&self, point: DVec2) -> DVec2 {
        let outline = self.outline();
        outline.windows(2).fold(outline[0], |best, ends| {
            let other = nearest_on_segment(point, ends[0], ends[1]);
            let nearer = other.distance_squared(point) < best.distance_squared(point);
            if nearer { other } else { best }
        })
    }

    /// 0 inside.
    pub fn distance(&self, point: DVec2) -> f64 {
        if self.is_filled() && contains(&self.corners(), point) {
            return 0.0;
        }
        (self.nearest_on_outline(point).distance(point) - self.half_width()).max(0.0)
    }

    /// A path's is that of its first side.
    pub fn yaw(&self) -> f64 {
        match self {
            Self::Rect(rect) => rect.yaw,
            Self::Path(Path { points, .. }) if points.len() > 1 => angle_of(points[1] - points[0]),
            _ => 0.0,
        }
    }

    /// The rectangle round it that lies along its `yaw`.
    pub fn frame(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Disc { centre, radius } => {
                Rect::new(Pose::at(*centre, 0.0), 2.0 * radius, 2.0 * radius)
            }
            Self::Path(path) => frame_round(&path.points, self.yaw()),
        }
    }

    pub fn centre(&self) -> DVec2 {
        self.frame().centre()
    }

    /// Moves and stretches it so that its `frame` becomes `to`.
    pub fn reframe(&mut self, to: Rect) {
        let from = self.frame();
        let size = rounded(DVec2::new(to.length, to.width));
        match self {
            Self::Rect(rect) => {
                let pose = Pose::at(rounded(to.centre()), wrap_angle(to.yaw));
                *rect = Rect::new(pose, size.x, size.y);
            }
            Self::Disc { centre, radius } => {
                (*centre, *radius) = (rounded(to.centre()), size.x / 2.0)
            }
            Self::Path(path) => {
                let ratio = |new: f64, old: f64| if old > 1e-5 { new / old } else { 1.0 };
                let stretch = DVec2::new(ratio(size.x, from.length), ratio(size.y, from.width));
                for point in &mut path.points {
                    *point = rounded(to.pose().to_world(from.pose().to_local(*point) * stretch));
                }
            }
        }
    }
}

/// The least rectangle along `yaw` that holds `points`, of which there is at least one.
pub(super) fn frame_round(points: &[DVec2], yaw: f64) -> Rect {
    let (origin, back) = (Pose::at(points[0], yaw), direction(-yaw));
    let local = (points.iter()).fold(Bounds::EMPTY, |all, &point| {
        all.including(back.rotate(point - points[0]))
    });
    let centre = Pose::at(origin.to_world(local.centre()), yaw);
    Rect::new(centre, local.size().x, local.size().y)
}
