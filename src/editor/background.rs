//! The layout in its scene's own art, under all that the editor draws.

use super::editable::Editable;
use std::rc::Rc;

pub(super) struct Background {
    /// The edited layout, or what a drag is making of it.
    pub shown: Rc<dyn Editable>,
    /// Changes whenever the ground must be painted again.
    pub ground_key: u64,
}

impl Background {
    pub fn show(&mut self, next: Rc<dyn Editable>) {
        let is_same = Rc::ptr_eq(&next, &self.shown) || next.has_same_ground(&self.shown.layout());
        self.ground_key += u64::from(!is_same);
        self.shown = next;
    }
}
