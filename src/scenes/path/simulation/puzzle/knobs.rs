//! Moves a puzzle's knobs: the points of its road between the two ends.

use crate::input::{Input, Key, Phase};
use crate::scenes::Event;
use crate::scenes::path::layout::Layout;
use crate::scenes::path::simulation::gestures::{REACH, confirms, inside, spoken};
use glam::DVec2;
use tiltyard_geometry::polygon::nearest_on_segment;

#[derive(Clone, Copy, Debug)]
struct Drag {
    pointer: i32,
    /// An index into the road's points.
    knob: usize,
    /// From the pointer to the knob.
    offset: DVec2,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Knobs {
    drags: Vec<Drag>,
    /// The one that the keys move.
    chosen: Option<usize>,
}

impl Knobs {
    pub fn holds(&self, knob: usize) -> bool {
        self.chosen == Some(knob) || self.drags.iter().any(|drag| drag.knob == knob)
    }

    /// The knobs that this tick moves, and where to. `nudge` is the way that the arrow keys ask for.
    pub fn moves(
        &mut self,
        input: &Input,
        layout: &Layout,
        nudge: DVec2,
        events: &mut Vec<Event>,
    ) -> Vec<(usize, DVec2)> {
        let points = &layout.road.points;
        self.drags.retain(|drag| {
            (input.pointer(drag.pointer))
                .is_some_and(|it| !it.began && matches!(it.phase, Phase::Held | Phase::Released))
        });
        let mut moves = Vec::new();
        for pointer in &input.pointers {
            if pointer.began {
                self.chosen = None;
                let drag = self.take_hold(pointer.id, pointer.origin, points, REACH * input.pixel);
                self.drags.extend(drag);
            }
            let drag = self.drags.iter().find(|drag| drag.pointer == pointer.id);
            // A tap moves nothing.
            if let Some(drag) = drag.filter(|_| pointer.position != pointer.origin) {
                moves.push((drag.knob, inside(layout, pointer.position + drag.offset)));
            }
        }
        self.choose(input, points, nudge, events);
        if let Some(knob) = self.chosen.filter(|_| nudge != DVec2::ZERO) {
            moves.push((knob, inside(layout, points[knob] + nudge)));
        }
        moves.retain(|&(knob, place)| points[knob] != place);
        moves
    }

    /// A press on a knob takes it as it lies. Any other press calls the nearer knob of the nearest
    /// stretch of road, so the road can be bent wherever it is touched.
    fn take_hold(&self, pointer: i32, press: DVec2, points: &[DVec2], reach: f64) -> Option<Drag> {
        let distance = |knob: usize| points[knob].distance(press);
        let remoteness = |knob: usize| {
            let [before, after] = [knob - 1, knob + 1].map(|other| {
                nearest_on_segment(press, points[knob], points[knob].midpoint(points[other]))
                    .distance(press)
            });
            match distance(knob) <= reach {
                true => distance(knob),
                false => reach + before.min(after),
            }
        };
        let knob = (1..points.len() - 1)
            .filter(|&knob| !self.holds(knob))
            .min_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)))?;
        let offset = (points[knob] - press) * f64::from(distance(knob) <= reach);
        Some(Drag {
            pointer,
            knob,
            offset,
        })
    }

    fn choose(&mut self, input: &Input, points: &[DVec2], nudge: DVec2, events: &mut Vec<Event>) {
        let count = points.len() - 2;
        let steps_on = confirms(input) || input.pressed.has(Key::BracketRight);
        let steps_back = input.pressed.has(Key::BracketLeft);
        let knob = match self.chosen {
            Some(knob) if steps_back => (knob + 2 * count - 2) % count + 1,
            Some(knob) if steps_on => knob % count + 1,
            None if steps_on || steps_back || nudge != DVec2::ZERO => 1,
            _ => return,
        };
        self.chosen = Some(knob);
        events.push(Event::Say(tr!(
            "path.say.handle",
            number = knob,
            count = count,
            place = spoken(points[knob])
        )));
    }
}
