//! The path scene's layout, taken apart into items and put together again.

use super::item::{Item, Path, Role, Shape};
use super::layout::world;
use super::sheet::Sheet;
use crate::scenes::path::layout::{Layout, Obstacle, Play, RoadLayout};
use glam::DVec2;

pub(super) fn items(layout: &Layout) -> Vec<Item> {
    let mut items = vec![world(layout.size)];
    let road = &layout.road;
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
