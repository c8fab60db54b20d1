//! A still picture of a scene, for a tile.

use crate::document::Document;
use crate::document::address::{Address, Faults};
use crate::input::Input;
use crate::scenes::{Look, Presentation, Simulation};
use crate::ui::markup::{Node, el};
use glam::DVec2;
use std::collections::BTreeMap;
use tiltyard_render::Drawing;
use tiltyard_render::camera::{Camera, View};
use tiltyard_render::picture::Picture;

/// The view that it is drawn for. The styles scale it to its tile.
const SIZE: DVec2 = DVec2::new(420.0, 280.0);

static NO_BESTS: BTreeMap<String, f64> = BTreeMap::new();

pub(crate) struct Preview {
    document: Document,
    simulation: Simulation,
    presentation: Presentation,
}

/// A canvas that `web` fills with the scene at this address, as it stands after so many ticks.
pub(super) fn canvas(address: &Address, ticks: u32) -> Node {
    let subject = format!("{ticks}{}", address.fragment());
    el("canvas")
        .attr("data-key", &subject)
        .attr("data-preview", subject)
        .attr("aria-hidden", true)
}

impl Preview {
    /// `subject` is the `data-preview` of a [`canvas`].
    #[cfg_attr(
        not(any(test, target_arch = "wasm32")),
        allow(dead_code, reason = "only web calls it")
    )]
    pub fn new(subject: &str) -> Self {
        let ticks = subject.split('#').next().and_then(|it| it.parse().ok());
        let document = Address::parse(subject).preset(&|_| 1, &mut Faults::default());
        let mut preview = Self {
            simulation: document.scene.start(&document.start(SIZE)),
            presentation: document.scene.presentation(),
            document,
        };
        for _ in 0..ticks.unwrap_or(0) {
            (preview.simulation).step(&Input::default(), &mut Vec::new());
            let look = look(&preview.simulation, &preview.document);
            preview.presentation.follow(&look, &mut Vec::new());
        }
        preview
    }

    fn look(&self) -> Look<'_> {
        look(&self.simulation, &self.document)
    }
}

fn look<'a>(simulation: &'a Simulation, document: &'a Document) -> Look<'a> {
    Look {
        simulation,
        settings: document.settings(),
        view: View::whole(SIZE),
        play_area: Some(SIZE),
        blend: 1.0,
        zoom: 1.0,
        touch: false,
        quarter_turns: 1,
        tilt: false,
        reduced_motion: true,
        units: Default::default(),
        bests: &NO_BESTS,
        ranked: true,
    }
}

impl Drawing for Preview {
    fn camera(&self) -> Camera {
        self.presentation.camera(&self.look())
    }

    fn ground_key(&self) -> Option<u64> {
        None
    }

    fn draw_ground(&self, picture: &mut Picture) {
        self.presentation.draw_ground(picture, &self.look());
    }

    fn draw(&self, picture: &mut Picture) {
        self.presentation.draw(picture, &self.look());
    }
}
