//! The lab as other Rust programs see it.

use super::address::Address;
use super::{Lab, file};
use crate::frame::input::Drive;
use crate::frame::param::Param;
use tiltyard_render::camera::View;

/// Why a call was refused, in words for a person.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

impl Lab {
    /// Opens what an address names, such as `scene=parking&preset=hard&seed=7`, or a whole link.
    /// The seed is 0 when absent, and a world that follows the view gets one of 1280×720 pixels.
    pub fn open(address: &str) -> Result<Self, Error> {
        let mut faults = Vec::new();
        let setup = Address::parse(address).setup(0, &mut faults);
        match faults.into_iter().next() {
            Some(fault) => Err(Error(fault)),
            None => Self::start(setup, View::default().size).map_err(Error),
        }
    }

    /// Opens a scene file or a TPCAP case. If the file holds a run, [`step`](Self::step) replays it.
    pub fn load(text: &str) -> Result<Self, Error> {
        file::read(text)
            .and_then(|setup| Self::start(setup, View::default().size))
            .map_err(Error)
    }

    /// The scene file, as text.
    pub fn save(&self) -> String {
        file::write(&self.standing())
    }

    /// Runs so many ticks of 1/60 s.
    pub fn step(&mut self, ticks: u32) {
        let input = self.held.clone();
        for _ in 0..ticks {
            self.advance(&input);
            self.events.clear();
        }
    }

    /// Sets a parameter, from its value as an address gives it.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let param = super::setup::param_named(self.kind(), name).map_err(Error)?;
        self.set_param(param, value).map_err(Error)
    }

    /// Holds the car's controls, each −1 to 1, until [`release`](Self::release). Left is positive.
    pub fn drive(&mut self, pedal: f64, steer: f64) -> Result<(), Error> {
        self.held.drive =
            Some(held_controls(&pedal.to_string(), &steer.to_string()).map_err(Error)?);
        Ok(())
    }

    /// Lets go of the car's controls.
    pub fn release(&mut self) {
        self.held.drive = None;
    }

    /// Goes to a tick of the recorded run.
    pub fn seek(&mut self, tick: u32) -> Result<(), Error> {
        self.seek_typed(&tick.to_string()).map_err(Error)
    }

    pub(crate) fn seek_typed(&mut self, tick: &str) -> Result<(), String> {
        let (first, last) = self.reach();
        let tick = Param::count("tick", 0, first, last).parse(tick)?;
        self.travel(tick as u32, &|| false);
        Ok(())
    }

    /// The last tick of the recorded run.
    pub fn last_tick(&self) -> u32 {
        self.reach().1
    }

    /// The state as JSON, with the fields of the page's `tiltyard.state()` other than `paused`.
    pub fn state(&self) -> String {
        self.describe(true).to_string()
    }
}

pub(crate) fn held_controls(pedal: &str, steer: &str) -> Result<Drive, String> {
    let read = |name, text| Param::number(name, "", 0.0, [-1.0, 1.0, 0.0]).parse(text);
    Ok(Drive {
        pedal: read("pedal", pedal)?,
        steer: Some(read("steer", steer)?),
        brake: 0.0,
    })
}
