//! The layout in its scene's own art.

use super::layout::Layout;
use super::lot::waiting_cars;
use crate::scenes::car_art::{CarLook, draw_car};
use crate::scenes::{bead, car, lot_art, path};
use tiltyard_render::picture::Picture;
use tiltyard_sim::lot::{Lot, ParkedCar};

pub(super) struct Scenery {
    /// Without what is `lifted`.
    shown: Layout,
    /// The cars, obstacles or graph being dragged. The ground is not painted again as they move.
    lifted: Lot,
    ground_key: u64,
}

/// Takes out of `now` what differs from `before`.
fn lift<T: PartialEq>(now: &mut Vec<T>, before: &[T]) -> Vec<T> {
    let mut before = before.iter();
    now.extract_if(.., |it| before.next() != Some(it)).collect()
}

fn has_same_ground(a: &Lot, b: &Lot) -> bool {
    (a.ground, &a.areas, &a.bays, &a.marks) == (b.ground, &b.areas, &b.bays, &b.marks)
        && (&a.obstacles, &a.cars) == (&b.obstacles, &b.cars)
        && (&a.waypoints, &a.events) == (&b.waypoints, &b.events)
}

impl Scenery {
    pub fn new(layout: &Layout) -> Self {
        Self {
            shown: layout.clone(),
            lifted: Lot::default(),
            ground_key: 0,
        }
    }

    /// Shows `layout`, which is `settled` or what a drag is making of it.
    pub fn show(&mut self, mut layout: Layout, settled: &Layout) {
        let is_same = match (&mut layout, settled, &self.shown) {
            (Layout::Lot(lot, _), Layout::Lot(settled, _), Layout::Lot(shown, _)) => {
                self.lifted.cars = lift(&mut lot.cars, &settled.cars);
                self.lifted.obstacles = lift(&mut lot.obstacles, &settled.obstacles);
                self.lifted.waypoints.clear();
                if lot.waypoints != settled.waypoints {
                    std::mem::swap(&mut self.lifted.waypoints, &mut lot.waypoints);
                }
                has_same_ground(lot, shown)
            }
            (layout, _, shown) => layout == shown,
        };
        self.ground_key += u64::from(!is_same);
        self.shown = layout;
    }

    pub fn ground_key(&self) -> u64 {
        self.ground_key
    }

    pub fn draw_ground(&self, picture: &mut Picture) {
        match &self.shown {
            Layout::Lot(lot, _) => {
                lot_art::draw_ground(picture, lot);
                lot_art::draw_solids(picture, lot);
                for body in waiting_cars(lot) {
                    let (car, pose) = ParkedCar { body, paint: 0 }.vehicle();
                    picture.faded(0.5, |picture| {
                        draw_car(picture, &car, pose, &CarLook::parked(&car, 0))
                    });
                }
                picture.faded(0.55, |picture| lot_art::draw_canopy(picture, lot));
                lot_art::draw_waypoints(picture, &lot.waypoints);
            }
            Layout::Bead(layout) => bead::draw_layout(picture, layout),
            Layout::Slalom(layout) => car::draw_layout(picture, layout),
            Layout::Path(layout) => {
                path::art::draw_field(picture, layout.size);
                path::art::draw_layout(picture, layout);
            }
        }
    }

    pub fn draw(&self, picture: &mut Picture) {
        if let Layout::Lot(lot, vehicle) = &self.shown {
            lot_art::draw_target(picture, &lot.target.bay);
            lot_art::draw_solids(picture, &self.lifted);
            draw_car(picture, vehicle, lot.start, &CarLook::player(vehicle));
            lot_art::draw_waypoints(picture, &self.lifted.waypoints);
        }
    }
}
