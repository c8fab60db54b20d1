//! The tools, and what a tap or a drag with each does to a sheet.

use super::bays::{MOST_IN_ROW, Options, WALL_THICKNESS};
use super::item::{Item, Path, Role, Shape, tidy};
use super::layout::{Layout, upright};
use super::lot::{car_at, roomy};
use super::sheet::{Pen, Sheet};
use super::{garage, slalom};
use crate::scenes::car::CONE_PITCH;
use glam::DVec2;
use std::f64::consts::{FRAC_PI_2, PI};
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::{angle_of, wrap_angle};
use tiltyard_geometry::polygon::{Bounds, rectangle};
use tiltyard_sim::lot::{EventKind, MarkKind, ObstacleKind, Rect, Surface, UserKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
    Select,
    Marquee,
    Tape,
    Wall,
    Kerb,
    Block,
    Ground,
    Garage,
    Bay,
    Row,
    Car,
    Pillar,
    Start,
    Target,
    Footpath,
    Lane,
    Mark,
    Event,
    ThinWall,
    Peg,
    Source,
    Road,
    Boulder,
    Cone,
}

impl Tool {
    /// Its name in messages and markup, and its icon.
    #[rustfmt::skip]
    pub fn badge(self) -> (&'static str, &'static str) {
        match self {
            Self::Select => ("select", "M6 3l13 9-6 1.5-3 6z"),
            Self::Marquee => ("marquee", "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2"),
            Self::Tape => ("tape", "M2 8h20v8H2zM6 8v3M10 8v4M14 8v3M18 8v4"),
            Self::Wall | Self::ThinWall => ("wall", "M3 6h18v12H3zM3 12h18M9 6v6M15 12v6"),
            Self::Kerb => ("kerb", "M4 20v-8a8 8 0 0 1 8-8h8M9 20v-7a4 4 0 0 1 4-4h7"),
            Self::Block => ("block", "M4 10l8-6 8 5-3 11H7z"),
            Self::Ground => ("ground", "M3 9l9-5 9 5-9 5zM3 15l9 5 9-5"),
            Self::Garage => ("garage", "M3 20V9l9-5 9 5v11M7 20v-8h10v8M7 16h10"),
            Self::Bay => ("bay", "M5 21V3h14v18M10 16V8h2.5a2 2 0 0 1 0 4.5H10"),
            Self::Row => ("row", "M3 18V6h18v12M9 6v12M15 6v12"),
            Self::Car => ("parked", "M3 17v-4l3-6h12l3 6v4zM4 12h16M6 17v2M18 17v2"),
            Self::Pillar => ("pillar", "M5 4h14M5 20h14M8 4v16M16 4v16M12 8v8"),
            Self::Start => ("start", "M6 21V4h13l-3 4 3 4H6"),
            Self::Target => ("target", "M12 5a7 7 0 1 0 .01 0M12 2v6M12 16v6M2 12h6M16 12h6"),
            Self::Footpath => ("footpath", "M13 3a1.5 1.5 0 1 0 .01 0M8 21l3-7 4 3v4M11 14l1-6-4 2-1 3M12 8l3 4h3"),
            Self::Lane => ("lane", "M6 21v-7a5 5 0 0 1 5-5h9M16 5l4 4-4 4"),
            Self::Mark => ("mark", "M4 5v14M9.3 5v14M14.7 5v14M20 5v14"),
            Self::Event => ("event", "M13 2L5 14h6l-1 8 9-12h-6z"),
            Self::Peg => ("peg", "M12 4a2 2 0 1 0 .01 0M6 15a2 2 0 1 0 .01 0M18 15a2 2 0 1 0 .01 0"),
            Self::Source => ("source", "M3 4h18v9H3zM8 8.5h.01M12 8.5h.01M16 8.5h.01M12 16v5M9 18l3 3 3-3"),
            Self::Road => ("road", "M8 3L4 21M16 3l4 18M12 4v3M12 10v4M12 17v3"),
            Self::Boulder => ("obstacle", "M12 4a8 8 0 1 0 .01 0M6.5 17.5l11-11"),
            Self::Cone => ("cone", "M3 20h18M6 20l5-16h2l5 16M8 14h8M9.5 9h5"),
        }
    }

    pub fn name(self) -> String {
        tr!(&format!("editor.name.{}", self.badge().0))
    }

    pub fn users(self) -> Option<UserKind> {
        match self {
            Self::Footpath => Some(UserKind::Person),
            Self::Lane => Some(UserKind::Car),
            _ => None,
        }
    }

    /// For a tool that draws a path, its role and width.
    pub fn ink(self) -> Option<(Role, Option<f64>)> {
        Some(match self {
            Self::Wall => (Role::Obstacle(ObstacleKind::Wall), Some(WALL_THICKNESS)),
            Self::Kerb => (Role::Obstacle(ObstacleKind::Kerb), Some(0.15)),
            Self::Block => (Role::Obstacle(ObstacleKind::Block), None),
            Self::Ground => (Role::Ground(Surface::Pavement), None),
            Self::ThinWall => (Role::ThinWall, Some(0.0)),
            Self::Road => (Role::Road { smooth: true }, Some(2.0)),
            _ => return None,
        })
    }

    /// Whether a drag, or two taps, mark two opposite corners or ends.
    pub fn spans(self) -> bool {
        matches!(self, Self::Marquee | Self::Tape | Self::Source)
    }

    /// Whether a drag sets the heading of what it places.
    pub fn aims(self) -> bool {
        use Tool::*;
        matches!(
            self,
            Garage | Bay | Car | Pillar | Start | Target | Mark | Event
        )
    }

    /// Whether it gives way to `Select` once it has done its job.
    pub fn is_for_once(self) -> bool {
        use Tool::*;
        matches!(self, Marquee | Garage | Start | Target | Source | Road)
    }
}

/// A tap or a drag, already snapped.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// Where a drag began.
    pub from: Option<DVec2>,
    pub to: DVec2,
    /// How near counts as the same place.
    pub reach: f64,
}

impl Stroke {
    fn start(self) -> DVec2 {
        self.from.unwrap_or(self.to)
    }

    fn heading(self) -> Option<f64> {
        self.from.map(|from| angle_of(self.to - from))
    }
}

/// A mark's usual length and width.
pub(super) fn mark_size(kind: MarkKind) -> [f64; 2] {
    match kind {
        MarkKind::Crossing => [6.0, 3.0],
        MarkKind::Arrow => [3.0, 0.9],
        MarkKind::Line | MarkKind::YellowLine | MarkKind::Dashes => [8.0, 0.15],
        MarkKind::Hatching => [5.0, 2.5],
        MarkKind::Drain => [0.7, 0.4],
        MarkKind::Bench => [1.8, 0.5],
        MarkKind::Hedge => [4.0, 0.9],
        MarkKind::Tree => [3.0, 3.0],
    }
}

impl Sheet {
    pub fn work(&mut self, tool: Tool, stroke: Stroke, options: &Options, layout: &Layout) {
        if let Some(kind) = tool.users() {
            if let (Some(from), Pen::Up) = (stroke.from, &self.pen) {
                self.extend_chain(kind, from, stroke.reach);
            }
            return self.extend_chain(kind, stroke.to, stroke.reach);
        }
        if let Some((role, width)) = tool.ink() {
            return self.draw_path(role, width, stroke);
        }
        let here = Pose::at(stroke.start(), stroke.heading().unwrap_or(FRAC_PI_2));
        let sized =
            |role, [length, width]: [f64; 2]| Item::rect(role, Rect::new(here, length, width));
        // Pegs and obstacles start at a size that suits the world.
        let disc = |role, share: f64| {
            let size = layout.bounds().size().min_element() * share;
            Item::disc(role, stroke.start(), (size * 100.0).ceil().min(1e4) / 100.0)
        };
        match tool {
            Tool::Garage => self.add(garage::parts(Rect::new(
                here,
                options.garage.x,
                options.garage.y,
            ))),
            Tool::Bay => {
                let yaw = stroke.heading().unwrap_or(options.angle());
                self.add(vec![options.bay(Pose::at(stroke.start(), yaw))]);
            }
            Tool::Row => self.add(row(options, stroke)),
            Tool::Car => self.stamp(Item::rect(Role::Car(0), car_at(here)), stroke),
            Tool::Pillar => {
                let square = Path::polygon(rectangle(here, 0.6, 0.6).to_vec());
                self.stamp(
                    Item::new(Role::Obstacle(ObstacleKind::Pillar), square),
                    stroke,
                );
            }
            Tool::Mark => {
                let kind = MarkKind::Crossing;
                self.stamp(sized(Role::Mark(kind), mark_size(kind)), stroke);
            }
            Tool::Event => self.stamp(sized(Role::Event(EventKind::StepOut), [6.0, 1.0]), stroke),
            Tool::Start | Tool::Target => self.relocate(tool, stroke, layout),
            Tool::Peg => self.stamp_discs(disc(Role::Peg, 0.02), stroke),
            Tool::Boulder => self.stamp_discs(disc(Role::Boulder, 0.04), stroke),
            Tool::Cone => self.stamp_discs(slalom::cone(stroke.start()), stroke),
            _ if tool.spans() => self.span(tool, stroke),
            _ => self.pick(stroke.to, stroke.reach),
        }
    }

    fn span(&mut self, tool: Tool, stroke: Stroke) {
        let from = match (stroke.from, &self.pen) {
            (Some(from), _) => from,
            (None, Pen::Begun(points)) => points[0],
            _ => return self.pen = Pen::Begun(vec![stroke.to]),
        };
        let area = Bounds::around(&[from, stroke.to]);
        match tool {
            Tool::Tape => self.pen = Pen::Measured([from, stroke.to]),
            Tool::Source => self.add_single(Item::rect(Role::Source, upright(area))),
            _ => self.select_within(area),
        }
    }

    /// Adds it in place of any other of its kind, if the scene can have only one.
    fn add_single(&mut self, item: Item) {
        if item.role.is_single() {
            self.remove(self.find(&item.role).into_iter().collect());
        }
        self.add(vec![item]);
    }

    /// The points of the path that is being drawn.
    pub fn pen_points(&self) -> &[DVec2] {
        match (&self.pen, self.only().and_then(|(_, item)| item.path())) {
            (Pen::Begun(points), _) => points,
            (Pen::Growing, Some(path)) => &path.points,
            _ => &[],
        }
    }

    fn draw_path(&mut self, role: Role, width: Option<f64>, stroke: Stroke) {
        let mut points = self.pen_points().to_vec();
        let is_near = |point: &DVec2| point.distance(stroke.to) <= stroke.reach;
        let is_growing = self.pen == Pen::Growing && !points.is_empty();
        let mut pen = Pen::Growing;
        if let Some(from) = stroke.from.filter(|_| points.is_empty()) {
            let area = Bounds::around(&[from, stroke.to]);
            points = vec![from, stroke.to];
            if width.is_none() && area.size().min_element() > 0.0 {
                (points, pen) = (area.corners().to_vec(), Pen::Up);
            }
        } else if points.last().is_some_and(is_near) {
            return self.select(self.selected.clone());
        } else if points.len() > 2 && is_near(&points[0]) {
            if let Some(path) = self.path_mut() {
                path.closed = true;
            }
            return self.select(self.selected.clone());
        } else {
            points.push(stroke.to);
        }
        let (last, closed) = (points.len() - 1, width.is_none());
        let path = Path {
            points,
            closed,
            width,
        };
        if is_growing && let Some(growing) = self.path_mut() {
            growing.points = path.points;
        } else if path.points.len() < path.fewest_points() {
            self.select(Vec::new());
            return self.pen = Pen::Begun(path.points);
        } else {
            // A new road keeps the width of the one that it replaces.
            let replaced = self.find(&role).filter(|_| role.is_single());
            let width = replaced.map_or(width, |it| Some(2.0 * self.items[it].shape.girth()));
            self.add_single(Item::new(role, Shape::Path(Path { width, ..path })));
        }
        self.vertex = (pen == Pen::Growing).then_some(last);
        self.pen = pen;
    }

    /// The last selected item if it is of this kind, so that a tool repeats what was just adjusted.
    fn model(&self, usual: Item) -> Item {
        let is_same_kind = |item: &&Item| match usual.role {
            Role::Obstacle(_) => item.role == usual.role,
            _ => item.role.is_like(&usual.role),
        };
        let last = self.selection().last();
        last.filter(is_same_kind).cloned().unwrap_or(usual)
    }

    /// The bay that `point` lies in.
    pub fn bay_at(&self, point: DVec2) -> Option<Rect> {
        let mut bays = self.things().filter(|(_, item)| item.role == Role::Bay);
        let found = bays.find(|(_, bay)| bay.shape.distance(point) == 0.0);
        found.map(|(_, bay)| bay.shape.frame())
    }

    /// Where a tap puts something whose heading is `yaw`: squarely in a bay, if it belongs in one.
    fn pose_for(&self, role: &Role, yaw: f64, stroke: Stroke) -> Pose {
        let parks = matches!(role, Role::Car(_) | Role::Start) && stroke.from.is_none();
        match self.bay_at(stroke.to).filter(|_| parks) {
            Some(bay) => aligned(bay, yaw),
            None => Pose::at(stroke.start(), stroke.heading().unwrap_or(yaw)),
        }
    }

    fn stamp(&mut self, usual: Item, stroke: Stroke) {
        let mut item = self.model(usual);
        if let Role::Car(paint) = &mut item.role {
            *paint = self.items.len() as u8;
        }
        let pose = self.pose_for(&item.role, item.shape.yaw(), stroke);
        self.add(vec![item.placed(pose)]);
    }

    /// One disc, or a line of them for a drag.
    fn stamp_discs(&mut self, usual: Item, stroke: Stroke) {
        let model = self.model(usual);
        let span = stroke.to - stroke.start();
        let pitch = match model.role {
            Role::Cone => CONE_PITCH,
            _ => 6.0 * model.shape.girth(),
        };
        let gaps = (span.length() / pitch).round();
        let gaps = (gaps as u32).min(MOST_IN_ROW);
        let discs = (0..=gaps).map(|index| {
            let share = f64::from(index) / f64::from(gaps.max(1));
            (model.clone()).placed(Pose::at(stroke.start() + span * share, 0.0))
        });
        self.add(discs.collect());
    }

    /// Moves the start or the target. A target takes over a tapped bay, and any car there leaves.
    fn relocate(&mut self, tool: Tool, stroke: Stroke, layout: &Layout) {
        let (role, bay) = match tool {
            Tool::Start => (Role::Start, None),
            _ => (Role::Target(Default::default()), self.bay_at(stroke.to)),
        };
        let (Some(index), Layout::Lot(_, vehicle)) = (self.find(&role), layout) else {
            return;
        };
        let mut frame = self.items[index].shape.frame();
        if let Some(bay) = bay.filter(|_| stroke.from.is_none()) {
            frame = roomy(bay, vehicle);
            let is_in_it = |item: &Item| {
                item.role.is_parked() && Shape::Rect(bay).distance(item.shape.centre()) == 0.0
            };
            let cars = self.things().filter(|(_, item)| is_in_it(item));
            self.remove(cars.map(|(index, _)| index).collect());
        } else {
            frame = Rect::new(
                self.pose_for(&role, frame.yaw, stroke),
                frame.length,
                frame.width,
            );
        }
        self.item_mut(index).shape.reframe(frame);
        self.select(vec![index]);
    }

    /// Puts a car in each selected bay that has no car, start or target.
    pub fn fill_bays(&mut self) {
        let takes_a_bay = |it: &&Item| it.role.is_parked() || it.role.is_needed();
        let taken: Vec<DVec2> = (self.things().map(|(_, item)| item).filter(takes_a_bay))
            .map(|item| item.shape.centre())
            .collect();
        let mut cars = Vec::new();
        for bay in self.selection().filter(|item| item.role == Role::Bay) {
            let (frame, bounds) = (bay.shape.frame(), bay.shape.bounds());
            if !(taken.iter()).any(|&it| bounds.contains(it) && bay.shape.distance(it) == 0.0) {
                let paint = (self.items.len() + cars.len()) as u8;
                cars.push(Item::rect(Role::Car(paint), car_at(frame.pose())));
            }
        }
        if !cars.is_empty() {
            self.add(cars);
        }
    }
}

/// The middle of `bay`, facing whichever way along it is nearer to `yaw`.
pub(super) fn aligned(bay: Rect, yaw: f64) -> Pose {
    let is_reversed = wrap_angle(yaw - bay.yaw).abs() > FRAC_PI_2 + 1e-6;
    Pose::at(bay.centre(), bay.yaw + if is_reversed { PI } else { 0.0 })
}

/// A drag lays as many bays as fit along it. A tap lays the chosen number, centred on it.
fn row(options: &Options, stroke: Stroke) -> Vec<Item> {
    let Some(yaw) = stroke.heading() else {
        let half = f64::from(options.count) * options.pitch() / 2.0;
        let edge = Pose::at(tidy(stroke.to - DVec2::X * half), 0.0);
        return options.row(edge, options.count);
    };
    let count = (stroke.start().distance(stroke.to) / options.pitch()).round() as u32;
    options.row(Pose::at(stroke.start(), yaw), count.clamp(1, MOST_IN_ROW))
}
