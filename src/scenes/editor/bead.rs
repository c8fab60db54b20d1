//! The bead scene's layout, taken apart into items and put together again.

use super::item::{Item, Path, Role, Shape, tidy};
use super::layout::{upright, world};
use super::sheet::Sheet;
use glam::DVec2;
use tiltyard_geometry::Bounds;
use tiltyard_sim::beads::layout::{Area, Histogram, Layout, Peg};
use tiltyard_sim::lot::Rect;

fn rect_of(area: Area) -> Rect {
    upright(Bounds::new(area.min, area.max))
}

pub(super) fn items(layout: &Layout) -> Vec<Item> {
    let mut items = vec![world(layout.size)];
    items.extend((layout.start).map(|area| Item::rect(Role::Source, rect_of(area))));
    items.extend(
        (layout.histogram).map(|it| Item::rect(Role::Histogram(it.bins), rect_of(it.area))),
    );
    for wall in &layout.walls {
        items.push(Item::new(Role::ThinWall, Path::line(wall, 0.0)));
    }
    for peg in &layout.pegs {
        items.push(Item::disc(Role::Peg, peg.at, peg.radius));
    }
    items
}

pub(super) fn assemble(original: &Layout, sheet: &Sheet) -> Layout {
    let frame = sheet.items[0].shape.frame();
    let mut layout = Layout::empty(DVec2::new(frame.length, frame.width));
    // Areas are cut to the box, so that it can shrink past them.
    let area = |rect: Rect, before: Option<Area>| {
        let Bounds { min, max } = Bounds::around(&rect.corners().map(tidy));
        let unchanged = before.filter(|&area| rect_of(area) == rect);
        let Area { min, max } = unchanged.unwrap_or(Area { min, max });
        Area {
            min: min.max(DVec2::ZERO),
            max: max.min(layout.size),
        }
    };
    for item in &sheet.items {
        match (&item.role, &item.shape) {
            (Role::Source, &Shape::Rect(rect)) => layout.start = Some(area(rect, original.start)),
            (&Role::Histogram(bins), &Shape::Rect(rect)) => {
                let area = area(rect, original.histogram.map(|it| it.area));
                layout.histogram = Some(Histogram { area, bins });
            }
            (_, Shape::Path(path)) => layout.walls.push(path.run()),
            (_, &Shape::Disc { centre, radius }) => layout.pegs.push(Peg { at: centre, radius }),
            _ => {}
        }
    }
    layout
}
