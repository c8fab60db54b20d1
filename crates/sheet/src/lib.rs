//! This crate draws a vehicle's swept path over a lot, on a sheet of paper at a true scale.
//!
//! A [`Sheet`] holds all that goes on the page, its words included. It is laid out as a list of
//! marks in millimetres, which [`Sheet::svg`] and [`Sheet::dxf`] write.

mod column;
mod diagram;
mod dxf;
pub mod envelope;
mod labels;
mod layout;
mod marks;
mod notes;
mod opening;
mod options;
mod outline;
mod plan_view;
mod scale;
mod site;
mod spots;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod title_block;
mod track;
mod words;

pub use options::{Options, Paper};
pub use track::{Station, Track};
pub use words::{Term, Words};

use glam::DVec2;
use serde::{Deserialize, Serialize};
use tiltyard_sim::lot::{Lot, LotError};
use tiltyard_vehicle::car::Vehicle;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub lot: Lot,
    pub vehicle: Vehicle,
    pub track: Track,
    /// Metres from the body's envelope to the clearance envelope. With 0 there is none.
    pub clearance: f64,
    /// Lengths to dimension besides those that the sheet finds, each by its ends.
    pub dimensions: Vec<[DVec2; 2]>,
    /// Lengths are written in feet and inches, and the scale is one of an engineer's rule.
    pub in_feet: bool,
    /// The lot's picture, as a `data:` URL.
    pub picture: Option<String>,
    pub options: Options,
    pub words: Words,
}

/// A sheet as SVG, sized in millimetres.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub svg: String,
    /// It is drawn at 1 to this.
    pub scale: u32,
    /// Some scales at which the path fits, the largest first.
    pub scales: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SheetError {
    #[error(transparent)]
    Lot(#[from] LotError),
    #[error("the path is empty, or has a pose that is not a place")]
    BadTrack,
    #[error("the path is longer than {most} m")]
    TooLong { most: f64 },
    #[error("the clearance must be from 0 to {most} m")]
    BadClearance { most: f64 },
}

impl Sheet {
    /// What highway authorities usually ask for.
    pub const CLEARANCE: f64 = 0.3;
    const MOST_CLEARANCE: f64 = 5.0;

    pub fn svg(&self) -> Result<Page, SheetError> {
        self.check()?;
        let layout = layout::for_paper(self);
        Ok(Page {
            svg: svg::write(self, &layout),
            scale: layout.scale,
            scales: layout.scales,
        })
    }

    /// The plan in model space, in the coordinates and unit of the lot's source, and the rest of
    /// the sheet round it in paper space.
    pub fn dxf(&self) -> Result<String, SheetError> {
        self.check()?;
        Ok(dxf::write(self, &layout::for_cad(self)))
    }

    fn check(&self) -> Result<(), SheetError> {
        let most = Self::MOST_CLEARANCE;
        if !(0.0..=most).contains(&self.clearance) {
            return Err(SheetError::BadClearance { most });
        }
        self.lot.check()?;
        self.vehicle.check().map_err(LotError::from)?;
        self.track.check()
    }

    fn length(&self, metres: f64) -> String {
        text::length(metres, self.in_feet)
    }
}
