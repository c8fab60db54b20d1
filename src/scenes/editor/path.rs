//! The path scene's layout, taken apart into items and put together again.

use super::item::{Item, Path, Role, Shape};
use super::layout::world;
use super::sheet::Sheet;
use crate::scenes::path::layout::{Layout, Obstacle, Play, RoadLayout};
use glam::DVec2;

/// The road as it is edited. One that a finger bent or drew has too many points to handle, and
/// becomes a curve through a few of them.
fn editable(layout: &Layout) -> RoadLayout {
    let mut road = layout.road.clone();
    if let (Play::Bend | Play::Draw, Some(&end)) = (layout.play, road.points.last()) {
        let (spacing, mut last) = (layout.size.element_sum() / 16.0, DVec2::INFINITY);
        road.points.retain(|&point| {
            let is_kept = !last.is_finite()
                || point == end
                || point.distance(last).min(2.0 * point.distance(end)) >= spacing;
            last = if is_kept { point } else { last };
            is_kept
        });
        road.smooth |= road.points != layout.road.points;
    }
    road
}

pub(super) fn items(layout: &Layout) -> Vec<Item> {
    let mut items = vec![world(layout.size)];
    let road = editable(layout);
    if !road.points.is_empty() {
        let path = Path {
            points: road.points.clone(),
            closed: road.closed,
            width: Some(2.0 * road.radius),
        };
        let smooth = road.smooth;
        items.push(Item::new(Role::Road { smooth }, Shape::Path(path)));
    }
    for obstacle in &layout.obstacles {
        items.push(Item::disc(Role::Boulder, obstacle.centre, obstacle.radius));
    }
    items
}

pub(super) fn assemble(original: &Layout, sheet: &Sheet) -> Layout {
    let mut layout = original.clone();
    layout.road.points.clear();
    layout.obstacles.clear();
    for item in &sheet.items {
        match (&item.role, &item.shape) {
            (_, Shape::Rect(world)) => layout.size = DVec2::new(world.length, world.width),
            (&Role::Road { smooth }, Shape::Path(path)) => {
                layout.road = RoadLayout {
                    points: path.points.clone(),
                    radius: item.shape.girth(),
                    closed: path.closed,
                    smooth,
                };
            }
            (_, &Shape::Disc { centre, radius }) => {
                layout.obstacles.push(Obstacle { centre, radius });
            }
            _ => {}
        }
    }
    if layout.road == editable(original) {
        layout.road = original.road.clone();
    }
    // In the other kinds of play, the first touch would bend or replace the road just drawn.
    let is_new = match original.play {
        Play::Classic => layout != *original,
        _ => layout.road != original.road,
    };
    if is_new && !layout.road.points.is_empty() {
        layout.play = Play::Drag;
    }
    layout
}
