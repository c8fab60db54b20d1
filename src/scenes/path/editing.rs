//! The path scene's layout, taken apart into items and put together again.

use super::layout::{Layout, Obstacle, Play, RoadLayout};
use super::{Params, art};
use crate::editor::{Draft, Editable, Item, Path, Role, Shape, Tool};
use crate::scenes::{self, Scene};
use crate::ui::Error;
use glam::DVec2;
use std::rc::Rc;
use tiltyard_geometry::Bounds;
use tiltyard_render::picture::Picture;

pub(crate) fn editable(layout: &Rc<Layout>, _: &Params) -> Box<dyn Editable> {
    Box::new(layout.clone())
}

impl Editable for Rc<Layout> {
    fn layout(&self) -> scenes::Layout {
        scenes::Layout::Path(self.clone())
    }

    fn items(&self) -> Vec<Item> {
        items(self)
    }

    fn blank(&self) -> Vec<Item> {
        vec![Item::world(self.size)]
    }

    fn with(&self, draft: &Draft) -> Result<Box<dyn Editable>, Error> {
        let layout = assemble(self, draft);
        super::Path::check(&layout)?;
        Ok(Box::new(Rc::new(layout)))
    }

    fn tools(&self) -> &'static [Tool] {
        use Tool::*;
        &[Select, Road, RoundObstacle, Marquee, Tape]
    }

    fn bounds(&self) -> Bounds {
        Bounds::new(DVec2::ZERO, self.size)
    }

    fn draw_ground(&self, picture: &mut Picture) {
        art::draw_field(picture, self.size);
        art::draw_layout(picture, self);
    }
}

/// The road as it is edited. One that a finger bent or drew has too many points to handle, and
/// becomes a curve through a few of them.
fn simplified(layout: &Layout) -> RoadLayout {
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

fn items(layout: &Layout) -> Vec<Item> {
    let mut items = vec![Item::world(layout.size)];
    let road = simplified(layout);
    if !road.points.is_empty() {
        let path = Path {
            points: road.points.clone(),
            closed: road.closed,
            width: Some(2.0 * road.radius),
        };
        let (smooth, has_goal) = (road.smooth, layout.goal.is_some());
        items.push(Item::new(
            Role::Road { smooth, has_goal },
            Shape::Path(path),
        ));
    }
    for obstacle in &layout.obstacles {
        items.push(Item::disc(
            Role::RoundObstacle,
            obstacle.centre,
            obstacle.radius,
        ));
    }
    items
}

fn assemble(original: &Layout, draft: &Draft) -> Layout {
    let mut layout = original.clone();
    layout.road.points.clear();
    layout.obstacles.clear();
    let mut goal = layout.goal.take();
    for item in &draft.items {
        match (&item.role, &item.shape) {
            (_, Shape::Rect(world)) => layout.size = DVec2::new(world.length, world.width),
            (&Role::Road { smooth, has_goal }, Shape::Path(path)) => {
                layout.goal = goal.take().filter(|_| has_goal);
                layout.road = RoadLayout {
                    points: path.points.clone(),
                    radius: item.shape.half_width(),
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
    if layout.road == simplified(original) {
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
