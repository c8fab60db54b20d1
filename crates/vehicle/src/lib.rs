//! The car model, the driver's controls and contact with obstacles.

pub mod arc;
pub mod car;
pub mod classes;
pub mod contact;
pub mod driver;
