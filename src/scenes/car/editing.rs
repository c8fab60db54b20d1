//! The car scene's layout, taken apart into cones and put together again.

use super::layout::CONE_PITCH;
use super::{Layout, Params, art};
use crate::editor::{Draft, Editable, Item, Tool};
use crate::scenes;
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
        scenes::Layout::Car(self.clone())
    }

    fn items(&self) -> Vec<Item> {
        items(self.cones())
    }

    fn blank(&self) -> Vec<Item> {
        items(&[])
    }

    fn with(&self, draft: &Draft) -> Result<Box<dyn Editable>, Error> {
        let layout = assemble(self, draft);
        layout.check()?;
        Ok(Box::new(Rc::new(layout)))
    }

    fn tools(&self) -> &'static [Tool] {
        use Tool::*;
        &[Select, Cone, Marquee, Tape]
    }

    fn bounds(&self) -> Bounds {
        Layout::bounds(self)
    }

    fn draw_ground(&self, picture: &mut Picture) {
        art::draw_layout(picture, self);
    }

    fn focus(&self) -> Option<DVec2> {
        self.cones().first().copied()
    }

    fn disc_pitch(&self, _: f64) -> f64 {
        CONE_PITCH
    }
}

fn items(cones: &[DVec2]) -> Vec<Item> {
    let mut items = vec![Item::world(DVec2::ZERO)];
    items.extend(cones.iter().copied().map(Item::cone));
    items
}

/// The lines and the car keep the `original`'s places until a cone is changed.
fn assemble(original: &Layout, draft: &Draft) -> Layout {
    let mut cones: Vec<DVec2> = Vec::new();
    for (_, item) in draft.objects() {
        let mut cone = item.shape.centre();
        // Gates are passed in order of x, so no two may be level.
        while cones.iter().any(|other| other.x == cone.x) {
            cone.x += 0.01;
        }
        cones.push(cone);
    }
    cones.sort_by(|a, b| a.x.total_cmp(&b.x));
    if cones == original.cones() {
        original.clone()
    } else {
        Layout::through(cones)
    }
}
