//! Plays random sequences of all that a person can do, beside a model that only remembers what they
//! made. Whatever they made and did not delete must still open, unchanged.
//!
//! `TILTYARD_SEQUENCES=2000` plays so many sequences.

use super::browser::{DESKTOP, PHONE, Window, open};
use crate::app::protocol::Request;
use glam::dvec2;
use serde_json::Value;
use tiltyard_geometry::random::Random;

const STEPS: u32 = 70;

/// A name and a layout.
type Work = (Value, Value);

type Deed = (&'static str, fn(&mut Person));

struct Person {
    page: Window,
    random: Random,
    made: Vec<Work>,
    /// By the name on the button that restores it.
    deleted: Vec<(String, Work)>,
    names: u32,
    steps: Vec<&'static str>,
}

fn work_of(file: &Value) -> Work {
    (file["name"].clone(), file["layout"].clone())
}

impl Person {
    fn shown(&mut self) -> Work {
        work_of(&self.page.save(false).parse().unwrap())
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.random.index(options.len())].clone()
    }

    fn press_if_there(&mut self, label: &str) -> bool {
        let is_there = self.page.has(label);
        if is_there {
            self.page.press(label);
        }
        is_there
    }

    fn close_layers(&mut self) {
        while self.page.status.layers > 0 {
            self.page.send(Request::Back);
        }
    }

    /// What was on show is changed into what is on show now.
    fn revise(&mut self, before: &Work) {
        let after = self.shown();
        if after != *before {
            if let Some(index) = self.made.iter().position(|it| it == before) {
                self.made.remove(index);
            }
            self.made.push(after);
        }
    }

    /// A rewind may show another layout than the one that the next edit starts from.
    fn start_afresh(&mut self) -> Work {
        self.close_layers();
        self.page.press("Start again");
        self.shown()
    }

    fn draw_in_play(&mut self) {
        self.close_layers();
        self.page.press("Path");
        self.press_if_there("Play");
        // Ends any replay, in which the road would change by itself.
        self.page.hold("ShiftLeft", 1);
        let before = self.shown();
        if self.page.state()["handles"].as_array().unwrap().len() > 1 {
            // A drag that repeats the log to the pixel is that log's replay, and makes nothing new.
            let handle = self.page.state()["handles"][self.random.index(2)].clone();
            let from = self.page.pixel(&handle) + self.random.between(-3.0, 3.0);
            self.page
                .drag(&[from, from + 10.0, from + self.random.between(15.0, 25.0)]);
        } else {
            let [left, right] = [(); 2].map(|()| self.random.between(0.3, 0.7));
            self.page.stroke(left, right);
        }
        let is_on_trial = self.page.has("Keep this change");
        let after = self.shown();
        if is_on_trial && self.random.chance(0.5) {
            // Keeping revises the drawing, which may not be what was on show.
            let drawing = work_of(
                &crate::document::file::Fields::from(self.page.app.session.document())
                    .compact()
                    .parse()
                    .unwrap(),
            );
            self.page.press("Keep this change");
            self.revise(&drawing);
        } else if is_on_trial || after == before {
        } else if after.0 == before.0 {
            self.revise(&before);
        } else {
            self.made.push(after);
        }
    }

    fn edit(&mut self) {
        let before = self.start_afresh();
        self.page.press("Edit");
        if self.random.chance(0.2) && self.press_if_there("New blank lot") {
            let blank = self.shown();
            self.made.extend((blank != before).then_some(blank));
        } else {
            let tools = ["Peg", "Obstacle", "Cone", "Pillar"];
            assert!(tools.iter().any(|tool| self.press_if_there(tool)));
            let share = dvec2(
                self.random.between(0.45, 0.55),
                self.random.between(0.2, 0.3),
            );
            self.page.drag(&[share * self.page.size]);
            self.revise(&before);
        }
    }

    fn rename(&mut self) {
        let before = self.start_afresh();
        self.names += 1;
        self.page.name(&format!("Work {}", self.names));
        self.revise(&before);
    }

    fn open_saved(&mut self) -> Option<usize> {
        let saved = self.page.saved();
        let index = (!saved.is_empty()).then(|| self.random.index(saved.len()))?;
        self.page.use_control(&saved[index], "");
        Some(index)
    }

    fn delete(&mut self) {
        let Some(index) = self.open_saved() else {
            return;
        };
        let work = self.shown();
        let lists = self.page.nodes("dock");
        let list = lists
            .iter()
            .find(|it| it.attribute("class") == Some("saved"))
            .unwrap();
        let bin = list.children[index].children[1].clone();
        if self.random.chance(0.5) {
            self.open_preset();
        }
        self.page.use_control(&bin, "");
        if let Some(index) = self.made.iter().position(|it| *it == work) {
            self.made.remove(index);
        }
        self.deleted.push((
            bin.attribute("aria-label")
                .unwrap()
                .replacen("Delete", "Restore", 1),
            work,
        ));
    }

    fn restore(&mut self) {
        if let Some((label, work)) = self.deleted.pop() {
            self.page.panel("Files");
            self.page.press(&label);
            self.made.push(work);
        }
    }

    fn open_preset(&mut self) {
        self.close_layers();
        let preset = match self.page.state()["scene"].as_str().unwrap() {
            "path" => self.pick(&["draw", "eight", "bend"]),
            "car" => "cones",
            "bead" => "single",
            _ => "easy",
        };
        self.page.fill("Preset", preset);
    }

    fn rewind(&mut self) {
        self.close_layers();
        let last = self.page.last_tick();
        let tick = self.random.index(last as usize + 1);
        self.page.seek(tick as u32);
        if self.random.chance(0.4) {
            self.press_if_there("Replay");
        }
    }

    /// Told that closing would lose work, the person makes room first.
    fn reload(&mut self) {
        self.page.send(Request::Leave);
        if self.page.status.has_unstored_work {
            self.page.profile.set_full(false);
        }
        self.page.reload();
        self.deleted.clear();
        let stored: Vec<_> = self.page.profile.files().iter().map(work_of).collect();
        self.assert_all_among(&stored);
    }

    fn assert_all_among(&self, found: &[Work]) {
        for work in &self.made {
            assert!(
                found.contains(work),
                "{} is lost after {}",
                work.0,
                self.steps.join(", ")
            );
        }
    }

    fn do_something(&mut self) {
        let deeds: [Deed; 17] = [
            ("draw", Self::draw_in_play),
            ("draw", Self::draw_in_play),
            ("edit", Self::edit),
            ("rename", Self::rename),
            ("rewind", Self::rewind),
            ("rewind", Self::rewind),
            ("preset", Self::open_preset),
            ("delete", Self::delete),
            ("restore", Self::restore),
            ("reload", Self::reload),
            ("open", |it| _ = it.open_saved()),
            ("again", |it| _ = it.start_afresh()),
            ("play", |it| it.page.frames(it.random.index(40) as u32)),
            ("fill", |it| it.page.profile.set_full(it.random.chance(0.6))),
            ("resize", |it| {
                it.page.size = it.pick(&[DESKTOP, PHONE, dvec2(900.0, 700.0)])
            }),
            ("tab", |it| {
                let tab = it.pick(&["Bead", "Path", "Car", "Parking"]);
                it.page.press(tab);
            }),
            ("link", |it| {
                let link = it.page.link(it.random.chance(0.5));
                it.page.visit(&link);
            }),
        ];
        let (name, deed) = self.pick(&deeds);
        self.steps.push(name);
        deed(self);
        self.page.lay_out();
    }
}

#[test]
fn all_that_was_made_and_not_deleted_still_opens_unchanged() {
    let sequences = std::env::var("TILTYARD_SEQUENCES").map_or(24, |text| text.parse().unwrap());
    let mut works = 0;
    for seed in 0..sequences {
        println!("seed {seed}");
        let mut person = Person {
            page: open("scene=path&preset=draw"),
            random: Random::new(seed, 0),
            made: Vec::new(),
            deleted: Vec::new(),
            names: 0,
            steps: Vec::new(),
        };
        (0..STEPS).for_each(|_| person.do_something());
        person.reload();
        let mut opened = Vec::new();
        for saved in person.page.saved() {
            person.page.use_control(&saved, "");
            opened.push(person.shown());
        }
        person.assert_all_among(&opened);
        works += person.made.len();
    }
    assert!(
        works > 3 * sequences as usize,
        "too little was made to prove anything"
    );
}
