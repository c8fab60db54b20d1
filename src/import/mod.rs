//! Makes a lot from a plan: a CAD drawing, a picture or a page of a PDF. `web` reads the file.

mod ends;
pub(crate) mod format;
mod guess;
mod outlines;
mod panel;
pub(crate) mod picture;
mod preview;
mod setup;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use setup::{Options, Setup};

use crate::document::image::Image;
use crate::ui::Error;
use crate::ui::units::Units;
use glam::DVec2;
use preview::Preview;
use tiltyard_cad::Drawing;
use tiltyard_render::camera::View;
use tiltyard_sim::lot::Lot;

/// What a layer of a drawing becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    Wall,
    Kerb,
    Drawn,
    Hidden,
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    /// For one layer, or for all.
    Use(Option<usize>, Use),
    Unit(f64),
    /// Crops to what is on screen, or no longer crops.
    Crop(bool),
    Zoom(f64),
    /// From 1.
    Page(u32),
    Retry,
    /// Makes the lot.
    Finish,
}

/// What the browser tells of the file that it reads.
#[cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "web makes these")
)]
pub(crate) enum Report {
    Began {
        name: String,
    },
    Progress(f64),
    Drawing(Drawing),
    Page(Page),
    /// The reader could not be fetched.
    Unloaded(Error),
    Failed(Error),
}

/// What the browser is asked to do with that file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    DrawPage(u32),
    Retry,
    Stop,
}

/// A page of a PDF as a picture. A picture's file has one page.
pub(crate) struct Page {
    pub number: u32,
    pub count: u32,
    pub image: Image,
    pub pixels: DVec2,
}

pub(crate) struct Import {
    pub name: String,
    stage: Stage,
    preview: Preview,
}

enum Stage {
    /// With the share that is read, once that is known.
    Reading(Option<f64>),
    Unloaded(Error),
    /// With the number of the page that is wanted.
    Page(Page, u32),
    /// With the lot that it makes.
    Drawing(Box<Setup>, Box<Result<Lot, Error>>),
}

impl Import {
    pub fn new(name: String, view: View) -> Self {
        Self {
            name,
            stage: Stage::Reading(None),
            preview: Preview::new(view),
        }
    }

    /// An error ends the import.
    pub fn hear(&mut self, report: Report, units: Units) -> Result<(), Error> {
        self.stage = match report {
            Report::Began { .. } => Stage::Reading(None),
            Report::Progress(share) => Stage::Reading(Some(share)),
            Report::Unloaded(cause) => Stage::Unloaded(cause),
            Report::Failed(cause) => return Err(cause),
            Report::Page(page) => {
                self.preview.show(picture::frame(&page));
                let number = page.number;
                Stage::Page(page, number)
            }
            Report::Drawing(drawing) => {
                let setup = Setup::guessed(drawing, units)?;
                self.preview.show(setup.main_part());
                let lot = setup.lot();
                Stage::Drawing(setup.into(), lot.into())
            }
        };
        Ok(())
    }

    pub fn act(&mut self, action: &Action) -> Option<Task> {
        match (action, &mut self.stage) {
            (&Action::Zoom(factor), _) => self.preview.zoom_by(factor),
            (Action::Retry, Stage::Unloaded(_)) => {
                self.stage = Stage::Reading(None);
                return Some(Task::Retry);
            }
            (&Action::Page(number), Stage::Page(page, wanted)) => {
                *wanted = number.clamp(1, page.count);
                return Some(Task::DrawPage(*wanted));
            }
            (_, Stage::Drawing(setup, lot)) => {
                match *action {
                    Action::Use(Some(layer), role) => *setup.uses.get_mut(layer)? = role,
                    Action::Use(None, role) => setup.uses.fill(role),
                    Action::Unit(unit) => {
                        setup.unit = unit;
                        self.preview.show(setup.main_part());
                    }
                    Action::Crop(on) => {
                        setup.crop_to(on.then(|| self.preview.frame()));
                        self.preview
                            .show(setup.extent().unwrap_or(self.preview.frame()));
                    }
                    _ => return None,
                }
                **lot = setup.lot();
                self.preview.repaint();
            }
            _ => {}
        }
        None
    }

    /// Whether it is a lone picture, which leaves nothing to choose.
    pub fn is_settled(&self) -> bool {
        matches!(&self.stage, Stage::Page(page, _) if page.count == 1)
    }

    pub fn image(&self) -> Option<&Image> {
        match &self.stage {
            Stage::Page(page, _) => Some(&page.image),
            _ => None,
        }
    }

    /// The lot, once there is one to make.
    pub fn lot(&self) -> Option<Lot> {
        match &self.stage {
            Stage::Page(page, wanted) if page.number == *wanted => Some(picture::lot(page)),
            Stage::Drawing(_, lot) => (**lot).clone().ok(),
            _ => None,
        }
    }
}
