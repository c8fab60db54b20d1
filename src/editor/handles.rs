//! The handles of the selection, and what dragging each does.

use super::draft::Draft;
use super::item::{Item, Role};
use super::maze::Piece;
use super::placing::aligned;
use super::shape::{Shape, rounded};
use super::snap::{Snap, is_landmark};
use glam::DVec2;
use tiltyard_geometry::Pose;
use tiltyard_geometry::math::angle_of;
use tiltyard_render::camera::Camera;
use tiltyard_render::thinning::thin_out;
use tiltyard_sim::lot::Rect;

/// Pixels from the selection to the handle that turns it.
const ROTATE_OFFSET: f64 = 34.0;
/// A handle that would stand nearer than this many pixels to its neighbour waits for a closer zoom.
const LEAST_SPACING: f64 = 26.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Handle {
    /// The selection itself.
    Body,
    Rotate,
    Vertex(usize),
    /// The middle of the side that leads to this point. Dragging it makes a new point.
    Split(usize),
    /// The side that lies this way from the middle, in the item's own frame.
    Side(DVec2),
}

impl Draft {
    pub fn can_turn(&self) -> bool {
        let is_fixed =
            |item: &Item| item.role.is_upright() || matches!(item.shape, Shape::Disc { .. });
        !self.only().is_some_and(|(_, item)| is_fixed(item))
    }

    /// Each handle and its place.
    pub fn handles(&self, camera: Camera) -> Vec<(Handle, DVec2)> {
        let (mut handles, room) = (Vec::new(), LEAST_SPACING / camera.scale);
        let Some(frame) = self.frame() else {
            return handles;
        };
        let only =
            (self.selection().next()).filter(|_| self.selected.len() == 1 || self.is_opening());
        let is_round = only.is_some_and(|item| matches!(item.shape, Shape::Disc { .. }));
        if self.can_turn() {
            let ahead = frame.length / 2.0 + ROTATE_OFFSET / camera.scale;
            handles.push((Handle::Rotate, frame.pose().to_world(DVec2::X * ahead)));
        }
        let Some(item) = only
            .filter(|item| !matches!(item.role, Role::Start | Role::Cone | Role::Maze(Piece::Gem)))
        else {
            return handles;
        };
        if let Some(path) = item.free_path() {
            let (mut last, visible) = (DVec2::INFINITY, camera.visible());
            for (index, &point) in path.points.iter().enumerate() {
                if point.distance(last) >= 0.75 * room || self.vertex == Some(index) {
                    handles.push((Handle::Vertex(index), point));
                    last = point;
                }
            }
            for (index, ends) in path.outline().windows(2).enumerate() {
                if ends[0].distance(ends[1]) >= 3.0 * room {
                    handles.push((Handle::Split(index + 1), ends[0].midpoint(ends[1])));
                }
            }
            handles.retain(|(_, place)| visible.contains(*place));
            // The first is never left out.
            let chosen = self.vertex.map(Handle::Vertex);
            if let Some(at) = handles.iter().position(|it| Some(it.0) == chosen) {
                handles[..=at].rotate_right(1);
            }
            thin_out(&mut handles, room);
            return handles;
        }
        let half = DVec2::new(frame.length, frame.width) / 2.0;
        let sides = [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y];
        for &side in &sides[..if is_round { 1 } else { 4 }] {
            if (side * half).length() >= room {
                handles.push((Handle::Side(side), frame.pose().to_world(side * half)));
            }
        }
        handles
    }

    /// Whether a press here would take hold of the selection.
    pub fn holds(&self, point: DVec2, reach: f64) -> bool {
        let in_frame = |frame| Shape::Rect(frame).distance(point) <= reach;
        match self.only() {
            Some((_, item)) => item.distance(point) <= reach,
            None => self.frame().is_some_and(in_frame),
        }
    }

    /// Drags `handle` as the finger has gone from `from` to `to`.
    pub fn drag(&mut self, handle: Handle, from: DVec2, to: DVec2, snap: &Snap) {
        let Some(frame) = self.frame() else { return };
        match handle {
            Handle::Body => self.drag_body(frame, from, to, snap),
            Handle::Rotate => {
                let yaw = snap.angle(angle_of(to - frame.centre()));
                self.shift(yaw - frame.yaw, DVec2::ZERO);
            }
            Handle::Vertex(vertex) => self.drag_vertex(vertex, to - from, snap),
            Handle::Split(vertex) => {
                self.split(vertex);
                self.drag_vertex(vertex, to - from, snap);
            }
            Handle::Side(side) => {
                let pulled = frame.pose().heading().rotate(side).dot(to - from);
                self.drag_side(frame, side, pulled, snap);
            }
        }
    }

    /// Adds and selects a point in the middle of the side that leads to `vertex`.
    pub fn split(&mut self, vertex: usize) {
        if let Some(path) = self.path_mut()
            && let Some(&[from, to]) = path.outline().get(vertex - 1..=vertex)
        {
            path.points.insert(vertex, rounded(from.midpoint(to)));
            self.vertex = Some(vertex);
        }
    }

    fn drag_body(&mut self, frame: Rect, from: DVec2, to: DVec2, snap: &Snap) {
        let (wanted, first) = (to - from, &self.items[self.selected[0]]);
        let parks = matches!(first.role, Role::Car(_) | Role::Start | Role::Target(_));
        if snap.is_on
            && parks
            && self.selected.len() == 1
            && let Some(bay) = self.bay_at(frame.centre() + wanted)
            && bay.centre().distance(frame.centre() + wanted) <= snap.reach
        {
            let pose = aligned(bay, frame.yaw);
            return self.shift(pose.yaw - frame.yaw, pose.position() - frame.centre());
        }
        // The corner nearest to the finger is the one that seeks another's.
        let away = |corner: &DVec2| corner.distance_squared(from);
        let corners = self.selection().flat_map(|item| item.shape.corners());
        let anchor = corners
            .min_by(|a, b| away(a).total_cmp(&away(b)))
            .unwrap_or(from);
        let is_other = |index, item: &_| !self.is_selected(index) && is_landmark(item);
        let met = (snap.corner(anchor + wanted, self, is_other)).filter(|_| is_landmark(first));
        self.shift(0.0, met.map_or(snap.grid(wanted), |met| met - anchor));
    }

    fn drag_vertex(&mut self, vertex: usize, offset: DVec2, snap: &Snap) {
        let Some(points) = (self.only()).and_then(|(_, item)| Some(&item.path()?.points)) else {
            return;
        };
        let wanted = points[vertex] + offset;
        let neighbours = [1, points.len() - 1].map(|step| points[(vertex + step) % points.len()]);
        let is_other = |index, item: &_| !self.is_selected(index) && is_landmark(item);
        let place = (snap.corner(wanted, self, is_other))
            .unwrap_or_else(|| snap.guided(wanted, &neighbours));
        if let Some(path) = self.path_mut() {
            path.points[vertex] = rounded(place);
        }
        self.vertex = Some(vertex);
    }

    /// A rectangle's far side stays where it is. A disc and a waypoint grow about their middle.
    fn drag_side(&mut self, frame: Rect, side: DVec2, pulled: f64, snap: &Snap) {
        let item = &self.items[self.selected[0]];
        let is_centred = item.links().is_some() || matches!(item.shape, Shape::Disc { .. });
        let mut size = DVec2::new(frame.length, frame.width);
        let old = size.dot(side.abs());
        let growth = if is_centred { 2.0 * pulled } else { pulled };
        let change = snap.round(old + growth).max(snap.step.min(old)) - old;
        size += side.abs() * change;
        let drift = if is_centred { 0.0 } else { change / 2.0 };
        let centre = frame.pose().to_world(side * drift);
        // The gates of one opening are resized together, each with its own heading.
        for index in self.selected.clone() {
            let shape = &mut self.item_mut(index).shape;
            shape.reframe(Rect::new(Pose::at(centre, shape.yaw()), size.x, size.y));
        }
    }
}
