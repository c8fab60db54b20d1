//! The car scene's layout, taken apart into cones and put together again.

use super::item::{Item, Role};
use super::layout::world;
use super::sheet::Sheet;
use crate::scenes::car::Layout;
use glam::DVec2;

/// Wider than the cone, so that its ring shows when it is selected.
pub(super) fn cone(centre: DVec2) -> Item {
    Item::disc(Role::Cone, centre, 0.7)
}

pub(super) fn items(cones: &[DVec2]) -> Vec<Item> {
    let mut items = vec![world(DVec2::ZERO)];
    items.extend(cones.iter().copied().map(cone));
    items
}

/// The lines and the car keep the `original`'s places until a cone is changed.
pub(super) fn assemble(original: &Layout, sheet: &Sheet) -> Layout {
    let mut cones: Vec<DVec2> = Vec::new();
    for (_, item) in sheet.things() {
        let mut cone = item.shape.centre();
        // Gates are passed in order of x, so no two may be level.
        while cones.iter().any(|other| other.x == cone.x) {
            cone.x += 0.01;
        }
        cones.insert(cones.partition_point(|other| other.x < cone.x), cone);
    }
    if cones == original.cones() {
        original.clone()
    } else {
        Layout::through(cones)
    }
}
