//! Hosts the import of a plan, and the panel of the picture under a lot.

use super::App;
use super::protocol::Effect;
use crate::action::Panel;
use crate::document::Document;
use crate::document::file::MAX_NAME_CHARS;
use crate::editor::{self, Command};
use crate::import::picture::{self, Adjust};
use crate::import::{Action, Import, Options, Report, Setup, Task};
use crate::scenes::{Layout, SceneId};
use crate::site::Step;
use crate::ui::Error;
use crate::ui::markup::Node;
use crate::ui::text::shortened;
use serde_json::{Value, json};
use std::mem::discriminant;
use tiltyard_cad::Drawing;
use tiltyard_render::Drawing as _;
use tiltyard_sim::lot::Lot;

impl App {
    pub(super) fn hear_of_import(&mut self, report: Report) {
        if let Report::Began { name } = &report {
            self.view.notices.forget_answers();
            self.start();
            self.show_panel(Some(Panel::Import));
            self.import = Some(Import::new(name.clone(), self.view.canvas));
            self.view.ground_version += 1;
        }
        let Some(import) = &mut self.import else {
            return;
        };
        let outcome = match import.hear(report, self.view.units) {
            Ok(()) if import.is_settled() => self.finish_import(),
            Ok(()) => Ok(()),
            Err(cause) => {
                self.view.panel = None;
                Err(cause.at(&import.name))
            }
        };
        self.report(outcome);
    }

    pub(super) fn use_import(&mut self, action: Action) -> Result<(), Error> {
        if matches!(action, Action::Finish) {
            return self.finish_import();
        }
        if let Some(task) = self.import.as_mut().and_then(|import| import.act(&action)) {
            self.effect(Effect::Import(task));
        }
        Ok(())
    }

    fn finish_import(&mut self) -> Result<(), Error> {
        let Some((import, Some(lot))) = self.import.as_ref().map(|it| (it, it.lot())) else {
            return Ok(());
        };
        let (name, image) = (import.name.clone(), import.image().cloned());
        self.open_plan(&name, lot);
        match self.is_embedded {
            true => self.toggle_editor(),
            false => self.visit_site_check(Step::Plan)?,
        }
        self.try_to_act(editor::Action::Do(Command::Fit).into())?;
        self.view.panel = image.is_some().then_some(Panel::Underlay);
        image.into_iter().for_each(|image| self.keep_image(image));
        self.write_address();
        Ok(())
    }

    fn open_plan(&mut self, file_name: &str, lot: Lot) {
        let mut document = Document::first_preset(SceneId::Parking, 0).with_layout(lot.into());
        let stem = file_name.rsplit_once('.').map_or(file_name, |it| it.0);
        document.name = stem.trim().chars().take(MAX_NAME_CHARS).collect();
        document.site = Some(Default::default());
        self.open_file(document.into());
    }

    /// `tiltyard.importPlan`, which answers with what it made of the drawing.
    pub(super) fn import_plan(
        &mut self,
        name: &str,
        drawing: Drawing,
        options: Options,
    ) -> Result<Value, Error> {
        let is_guess = options.unit.or(drawing.unit).is_none();
        let (setup, missing) = Setup::chosen(drawing, options)?;
        self.open_plan(name, setup.lot()?);
        if let Some(name) = missing.first() {
            self.view
                .notices
                .warn(tr!("import.missing-layer", name = shortened(name)));
        }
        if is_guess {
            self.view.notices.warn(tr!("import.unit.none"));
        }
        let Drawing {
            layers, skipped, ..
        } = &setup.drawing;
        let skipped = skipped
            .iter()
            .map(|&(kind, count)| json!({"kind": kind, "count": count}));
        Ok(json!({
            "unit": setup.unit,
            "unitGuessed": is_guess,
            "layers": layers.iter().map(|it| it.name.as_str()).collect::<Value>(),
            "missing": Value::from(missing),
            "skipped": skipped.collect::<Value>(),
        }))
    }

    pub(super) fn has_unscaled_picture(&self) -> bool {
        self.open_editor()
            .and_then(|it| it.picture())
            .is_some_and(|it| it.unscaled)
    }

    pub(super) fn import_markup(&self) -> Option<Node> {
        if let Some(import) = &self.import {
            return Some(import.markup(self.view.units));
        }
        let editor = self.open_editor()?;
        Some(picture::markup(
            editor.picture()?,
            editor.tape(),
            self.view.units,
        ))
    }

    /// Both panels end when anything else takes the dock.
    pub(super) fn follow_import(&mut self) {
        if self.view.panel != Some(Panel::Import) && self.import.take().is_some() {
            self.effect(Effect::Import(Task::Stop));
            self.view.ground_version += 1;
            self.refresh();
        }
        if self.open_editor().is_none_or(|it| it.picture().is_none()) {
            self.view.panel.take_if(|panel| *panel == Panel::Underlay);
        }
        if let Some(editor) = &mut self.editor {
            editor.measure_picture(self.view.panel == Some(Panel::Underlay));
        }
        self.follow_image();
    }

    pub(super) fn update_import(&mut self) {
        let Some(import) = &mut self.import else {
            return;
        };
        let input = self.devices.sample(Some(import.camera()), false);
        self.pending.picture |= import.update(&input, self.devices.wheel.take(), self.view.canvas);
    }

    pub(super) fn adjust_picture(&mut self, adjust: Adjust) -> Result<(), Error> {
        self.view.notices.forget_answers();
        let Some(editor) = &mut self.editor else {
            return Ok(());
        };
        let Some(lot) = editor.lot() else {
            return Ok(());
        };
        let next = picture::adjusted(lot, &adjust, editor.tape(), self.view.units)?;
        let next = Layout::from(next).editable(self.session.document().settings());
        // A slider's moves in a row are one step to undo.
        let (kind, before) = (discriminant(&adjust), editor.revision());
        let amends =
            !matches!(adjust, Adjust::Scale(_)) && self.view.adjusted == Some((kind, before));
        editor.replace(next.into(), amends, &mut self.events);
        if editor.revision() != before {
            self.view.adjusted = Some((kind, editor.revision()));
        }
        Ok(())
    }
}
