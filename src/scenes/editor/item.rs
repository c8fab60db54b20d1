//! One thing that can be edited: what it is, and the shape it has. Every scene's layout is taken
//! apart into these, so the same tools serve them all.

use super::chain::Links;
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, direction, wrap_angle};
use tiltyard_geometry::polygon::{Bounds, contains, nearest_on_segment};
use tiltyard_sim::lot::{EventKind, Facing, MarkKind, ObstacleKind, Population, Rect, Surface};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Item {
    pub role: Role,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Role {
    /// One of these two comes first, and holds the scene's own settings.
    World,
    Lot(Surface, Population),
    Start,
    Target(Facing),
    Ground(Surface),
    Bay,
    Mark(MarkKind),
    Obstacle(ObstacleKind),
    /// With its paint.
    Car(u8),
    Event(EventKind),
    /// Its shape is a rectangle with no length.
    Waypoint(Links),
    /// The bead scene's: a wall with no thickness, where beads start, and so many counting bins.
    ThinWall,
    Source,
    Histogram(u32),
    Peg,
    /// The path scene's.
    Road {
        smooth: bool,
    },
    Boulder,
    /// The car scene's.
    Cone,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Shape {
    Rect(Rect),
    Disc { centre: DVec2, radius: f64 },
    Path(Path),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    /// Never empty.
    pub points: Vec<DVec2>,
    pub closed: bool,
    /// Of the line. `None` makes a filled polygon.
    pub width: Option<f64>,
}

/// To the micrometre, which keeps files readable and links short.
pub(super) fn tidy(point: DVec2) -> DVec2 {
    (point * 1e6).round() / 1e6 + 0.0
}

impl Role {
    pub fn name(&self) -> String {
        let key = match self {
            Self::World | Self::Lot(..) => "scene",
            Self::Start => "start",
            Self::Target(_) => "target",
            Self::Ground(_) => "ground",
            Self::Bay => "bay",
            Self::Mark(_) => "mark",
            Self::Obstacle(ObstacleKind::Wall) | Self::ThinWall => "wall",
            Self::Obstacle(ObstacleKind::Kerb) => "kerb",
            Self::Obstacle(ObstacleKind::Pillar) => "pillar",
            Self::Obstacle(ObstacleKind::Building) => "building",
            Self::Obstacle(ObstacleKind::Block) => "block",
            Self::Car(_) => "parked",
            Self::Event(_) => "event",
            Self::Waypoint(_) => "waypoint",
            Self::Source => "source",
            Self::Histogram(_) => "histogram",
            Self::Peg => "peg",
            Self::Road { .. } => "road",
            Self::Boulder => "obstacle",
            Self::Cone => "cone",
        };
        tr!(&format!("editor.name.{key}"))
    }

    /// Whether the scene cannot do without it.
    pub fn is_needed(&self) -> bool {
        matches!(
            self,
            Self::World | Self::Lot(..) | Self::Start | Self::Target(_)
        )
    }

    /// Whether a scene has at most one.
    pub fn is_single(&self) -> bool {
        self.is_needed() || self.is_upright() || matches!(self, Self::Road { .. })
    }

    pub fn is_parked(&self) -> bool {
        matches!(self, Self::Car(_) | Self::Event(EventKind::BackOut))
    }

    pub fn is_upright(&self) -> bool {
        matches!(self, Self::Source | Self::Histogram(_))
    }

    /// How strongly it draws a tap from what lies under or beside it, as a share of the reach.
    pub fn pull(&self) -> f64 {
        match self {
            Self::Waypoint(_) => 1.0,
            Self::Start => 0.7,
            Self::Target(_) => 0.4,
            Self::Mark(_) => 0.3,
            Self::Bay => 0.2,
            Self::Event(_) | Self::Road { .. } => 0.1,
            _ if self.is_backdrop() => -2.0,
            _ => 0.6,
        }
    }

    /// Whether it is so large that a press on it mostly means the empty space.
    pub fn is_backdrop(&self) -> bool {
        matches!(self, Self::Ground(_)) || self.is_upright()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other)
    }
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
    pub fn run(&self) -> Vec<DVec2> {
        let again = self.points.first().filter(|_| self.closed);
        self.points.iter().chain(again).copied().collect()
    }

    pub fn fewest_points(&self) -> usize {
        if self.closed { 3 } else { 2 }
    }
}

impl Shape {
    /// What other things snap to.
    pub fn corners(&self) -> Vec<DVec2> {
        match self {
            Self::Rect(rect) if rect.length == 0.0 => vec![rect.centre()],
            Self::Rect(rect) => rect.corners().to_vec(),
            Self::Disc { centre, .. } => vec![*centre],
            Self::Path(path) => path.points.clone(),
        }
    }

    /// The outline or centre line, as an unbroken run of points.
    pub fn run(&self) -> Vec<DVec2> {
        if let Self::Path(path) = self {
            return path.run();
        }
        let mut corners = self.corners();
        corners.push(corners[0]);
        corners
    }

    /// How far the shape reaches beyond its `run`.
    pub fn girth(&self) -> f64 {
        match self {
            Self::Rect(_) => 0.0,
            Self::Disc { radius, .. } => *radius,
            Self::Path(path) => path.width.unwrap_or(0.0) / 2.0,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.corners()).padded(self.girth())
    }

    pub fn is_filled(&self) -> bool {
        !matches!(self, Self::Path(Path { width: Some(_), .. }))
    }

    pub fn nearest_on_run(&self, point: DVec2) -> DVec2 {
        let run = self.run();
        run.windows(2).fold(run[0], |best, ends| {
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
        (self.nearest_on_run(point).distance(point) - self.girth()).max(0.0)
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
        let size = tidy(DVec2::new(to.length, to.width));
        match self {
            Self::Rect(rect) => {
                let pose = Pose::at(tidy(to.centre()), wrap_angle(to.yaw));
                *rect = Rect::new(pose, size.x, size.y);
            }
            Self::Disc { centre, radius } => (*centre, *radius) = (tidy(to.centre()), size.x / 2.0),
            Self::Path(path) => {
                let ratio = |new: f64, old: f64| if old > 1e-5 { new / old } else { 1.0 };
                let stretch = DVec2::new(ratio(size.x, from.length), ratio(size.y, from.width));
                for point in &mut path.points {
                    *point = tidy(to.pose().to_world(from.pose().to_local(*point) * stretch));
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

impl Item {
    pub fn new(role: Role, shape: Shape) -> Self {
        Self { role, shape }
    }

    pub fn rect(role: Role, rect: Rect) -> Self {
        Self::new(role, Shape::Rect(rect))
    }

    pub fn disc(role: Role, centre: DVec2, radius: f64) -> Self {
        Self::new(role, Shape::Disc { centre, radius })
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.shape {
            Shape::Path(path) => Some(path),
            _ => None,
        }
    }

    /// A path whose points move one by one. A pillar is resized like a rectangle instead.
    pub fn free_path(&self) -> Option<&Path> {
        let is_pillar = self.role == Role::Obstacle(ObstacleKind::Pillar);
        (self.path()).filter(|path| !(is_pillar && path.points.len() == 4))
    }

    /// Turns it about `pivot`, then shifts it.
    pub fn shift(&mut self, pivot: DVec2, turn: f64, offset: DVec2) {
        let mut frame = self.shape.frame();
        let centre = pivot + direction(turn).rotate(frame.centre() - pivot) + offset;
        (frame.x, frame.y) = centre.into();
        if !self.role.is_upright() {
            frame.yaw += turn;
        }
        self.shape.reframe(frame);
    }

    /// The same thing with its middle at `pose`.
    pub fn placed(mut self, pose: Pose) -> Self {
        let Rect { length, width, .. } = self.shape.frame();
        self.shape.reframe(Rect::new(pose, length, width));
        self
    }

    pub fn bytes(&self) -> usize {
        let points = self.path().map_or(0, |path| path.points.capacity());
        let branches = self.links().map_or(0, |links| links.branches.capacity());
        size_of::<Self>() + points * size_of::<DVec2>() + (branches + 2) * size_of::<usize>()
    }
}
