//! A garage is a floor, a bay and three walls. A file knows only the parts, so they are told to be
//! one thing by how they lie.

use super::bays::WALL_THICKNESS;
use super::draft::Draft;
use super::item::{Item, Role};
use super::shape::{Path, rounded};
use glam::DVec2;
use tiltyard_sim::lot::{ObstacleKind, Rect, Surface};

const FLOOR: Role = Role::Ground(Surface::Concrete);
/// Metres by which a part may be out of place, after rounding.
const TOLERANCE: f64 = 1e-3;

/// It is entered along the heading of the space `inside`.
pub(super) fn parts(inside: Rect) -> Vec<Item> {
    // A wall reaches half its thickness past its points, at the mouth as well.
    let middle = inside.pose().advanced(WALL_THICKNESS / 2.0, 0.0);
    let walls = Rect::new(middle, inside.length, inside.width + WALL_THICKNESS);
    let bay = rounded(DVec2::new(inside.length, inside.width) - 0.4);
    vec![
        Item::new(FLOOR, Path::polygon(inside.corners().map(rounded).to_vec())),
        Item::rect(Role::Bay, Rect::new(inside.pose(), bay.x, bay.y)),
        Item::new(
            Role::obstacle(ObstacleKind::Wall),
            Path::line(&walls.corners().map(rounded), WALL_THICKNESS),
        ),
    ]
}

fn is_same(item: &Item, part: &Item) -> bool {
    item.role == part.role && {
        let (ours, theirs) = (item.shape.corners(), part.shape.corners());
        ours.len() == theirs.len()
            && ours
                .iter()
                .zip(theirs)
                .all(|(a, b)| a.distance(b) < TOLERANCE)
    }
}

impl Draft {
    /// The space inside the garage that this item is a part of, and the places of all its parts,
    /// with the target's if that stands in it.
    fn garage_with(&self, index: usize) -> Option<(Rect, Vec<usize>)> {
        let mut floors = self.objects().filter(|(_, item)| item.role == FLOOR);
        floors.find_map(|(_, floor)| {
            let inside = floor.shape.frame();
            let parts = parts(inside);
            let is_part = |item: &Item| parts.iter().any(|part| is_same(item, part));
            let is_target = |item: &Item| {
                matches!(item.role, Role::Target(_))
                    && floor.shape.distance(item.shape.centre()) == 0.0
            };
            if !is_part(&self.items[index]) && !is_target(&self.items[index])
                || self.objects().filter(|it| is_part(it.1)).count() != parts.len()
            {
                return None;
            }
            let found = self
                .objects()
                .filter(|(_, item)| is_part(item) || is_target(item));
            Some((inside, found.map(|(index, _)| index).collect()))
        })
    }

    /// The item, or all of its garage or its opening.
    pub fn whole(&self, index: usize) -> Vec<usize> {
        let garage = || Some(self.garage_with(index)?.1);
        (self.opening_with(index).or_else(garage)).unwrap_or(vec![index])
    }

    /// The space inside the selection, if that is one garage.
    pub fn garage(&self) -> Option<Rect> {
        let (inside, places) = self.garage_with(*self.selected.last()?)?;
        (places == self.selected).then_some(inside)
    }

    /// Sets the length or the width of the selected garage about its middle. A target in it follows.
    pub fn resize_garage(&mut self, lengthwise: bool, metres: f64) {
        let Some(mut inside) = self.garage() else {
            return;
        };
        *if lengthwise {
            &mut inside.length
        } else {
            &mut inside.width
        } = metres;
        let parts = parts(inside);
        for index in self.selected.clone() {
            let item = self.item_mut(index);
            if let Some(part) = parts.iter().find(|part| part.role == item.role) {
                item.shape = part.shape.clone();
            } else {
                let (old, bay) = (item.shape.frame(), parts[1].shape.frame());
                let length = old.length.min(inside.length).max(bay.length);
                let width = old.width.min(inside.width).max(bay.width);
                item.shape.reframe(Rect::new(old.pose(), length, width));
            }
        }
    }
}
