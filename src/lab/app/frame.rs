//! One frame of the app: input, ticks, events and the picture.

use super::App;
use crate::frame::event::Event;
use crate::lab::panels::Panel;
use glam::DVec2;
use tiltyard_render::Drawing;
use tiltyard_render::camera::Camera;
use tiltyard_render::picture::Picture;

/// Ticks stop for this frame once they have taken so many seconds.
const FRAME_BUDGET: f64 = 0.02;
const ZOOM_RANGE: [f64; 2] = [0.25, 4.0];

impl App {
    /// Moves on by `elapsed` seconds of real time, and says how many ticks that ran.
    pub fn frame(&mut self, elapsed: f64) -> u32 {
        let deadline = self.host.seconds() + FRAME_BUDGET;
        let mut ticks = 0;
        if self.editing {
            self.edit();
        } else if let Some(goal) = self.seeking {
            if self.lab.travel(goal, &|| self.host.seconds() > deadline) {
                self.seeking = None;
            }
            self.refresh();
        } else if self.is_running() {
            let mut clock = std::mem::take(&mut self.clock);
            clock.run(elapsed, &mut || {
                let was_replaying = self.lab.is_replaying();
                self.tick();
                ticks += 1;
                if was_replaying && !self.lab.is_replaying() && !self.lab.has_branched() {
                    self.pause(true);
                }
                !self.paused && self.host.seconds() < deadline
            });
            self.clock = clock;
            self.stale.picture = true;
        }
        let fitted = self.panel == Some(Panel::Fit) && self.fit.work();
        if self.lab.work() | fitted | self.notices.age(elapsed.min(0.5)) {
            self.refresh();
        }
        self.pass_on_events();
        self.save_when_due();
        ticks
    }

    /// One tick, with the keys, pointers and tilt as they stand.
    pub fn tick(&mut self) {
        self.adopt_edits();
        // In a driven scene, pointers only zoom.
        let points = !self.lab.kind().driven && !self.editing && self.hands.has_pointers();
        let camera = points.then(|| self.camera());
        self.hands.deal(&mut self.input, camera);
        self.input.view = self.lab.follows_view().then_some(self.view.size);
        self.seeking = None;
        self.lab.advance(&self.input);
        self.pass_on_events();
        self.stale.picture = true;
    }

    fn edit(&mut self) {
        let Some(editor) = &mut self.editor else {
            return;
        };
        editor.heed(self.lab.params());
        self.hands.deal(&mut self.input, Some(editor.camera()));
        let revision = editor.revision();
        if editor.update(
            &self.input,
            self.hands.wheel.take(),
            self.view,
            &mut self.lab.events,
        ) {
            self.refresh();
        }
        self.note_edits(revision);
    }

    pub fn pause(&mut self, on: bool) {
        self.paused = on;
        self.refresh();
    }

    /// Goes to a tick at once. The timeline's slider goes there a little each frame instead.
    pub fn seek(&mut self, tick: &str) -> Result<(), String> {
        self.lab.seek_typed(tick)?;
        self.seeking = None;
        Ok(())
    }

    /// From the wheel or keys, about a point of the canvas. Says whether it did anything.
    pub fn zoom_by(&mut self, at: Option<DVec2>, factor: f64) -> bool {
        if self.editing {
            let so_far = self.hands.wheel.map_or(1.0, |(_, so_far)| so_far);
            self.hands.wheel = Some((at.unwrap_or(self.view.size / 2.0), so_far * factor));
        } else if self.is_driving() {
            self.zoom = (self.zoom * factor).clamp(ZOOM_RANGE[0], ZOOM_RANGE[1]);
            self.stale.picture = true;
        }
        self.editing || self.is_driving()
    }

    pub fn pass_on_events(&mut self) {
        let mut events = std::mem::take(&mut self.lab.events);
        for event in events.drain(..) {
            self.stale.markup |= !matches!(event, Event::Sound(_) | Event::Impact { .. });
            match event {
                Event::Say(text) => self.notices.spoken = text,
                Event::Notice(text) => self.notices.tell(text),
                Event::Warning(text) => self.notices.warn(text),
                Event::Record {
                    key,
                    value,
                    lower_wins,
                } if self.lab.is_first_hand() => {
                    self.shelf.offer_result(&key, value, lower_wins);
                    self.bests = self.shelf.bests();
                }
                Event::Record { .. } => {}
                Event::Sound(_) if self.muted => {}
                _ => self.outbox.push((self.lab.tick(), event)),
            }
        }
        self.lab.events = events;
    }
}

impl Drawing for App {
    fn camera(&self) -> Camera {
        self.camera()
    }

    fn ground_key(&self) -> Option<u64> {
        self.editor().map_or_else(
            || self.lab.scene().ground_key(&self.look()),
            |editor| editor.ground_key(),
        )
    }

    fn draw_ground(&self, picture: &mut Picture) {
        match self.editor() {
            Some(editor) => editor.draw_ground(picture),
            None => self.lab.scene().draw_ground(picture, &self.look()),
        }
    }

    fn draw(&self, picture: &mut Picture) {
        match self.editor() {
            Some(editor) => editor.draw(picture),
            None => self.lab.scene().draw(picture, &self.look()),
        }
    }
}
