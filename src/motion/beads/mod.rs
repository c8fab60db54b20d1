//! Discs in a box with thin walls and round pegs.

pub(crate) mod layout;
