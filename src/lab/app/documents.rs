//! Opening scenes, and keeping the person's work.
//!
//! A preset with changed parameters lives in the page's address. Once a scene is edited, named or
//! loaded it is a document: it gets an id, and is stored after each change. Opening something else
//! starts another document, so nothing is ever overwritten by it.

use super::App;
use super::notices::Notice;
use crate::frame::event::Event;
use crate::frame::export;
use crate::lab::address::{Address, noting};
use crate::lab::panels::Panel;
use crate::lab::setup::Setup;
use crate::lab::shelf::{Saved, Shelf};
use crate::lab::{Lab, file, link};
use crate::scenes::Kind;
use crate::scenes::editor::Editor;
use glam::DVec2;
use std::rc::Rc;

const SECONDS_BETWEEN_SAVES: f64 = 0.3;
/// So long a save waits for a frame in which the editor has nothing to draw.
const SECONDS_OF_PATIENCE: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Document {
    id: Option<String>,
    /// The file as this tab last read or wrote it. If the store holds another, a second tab wrote that.
    stored: String,
    changed: bool,
    /// Whether it is more than a preset.
    is_work: bool,
    revision: u32,
    saved_at: f64,
    /// When the first change was made that is not saved yet.
    changed_at: f64,
}

fn start_saved(shelf: &Shelf, id: &str, view: DVec2) -> Result<(Lab, Document), String> {
    let saved = shelf.scene(id).ok_or_else(|| tr!("error.not-saved-here"))?;
    let lab = Lab::start(file::read(&saved.text)?, view)?;
    let document = Document {
        id: Some(saved.id),
        stored: saved.text,
        is_work: true,
        ..Document::default()
    };
    Ok((lab, document))
}

/// Starts the scene that an address names, or else the last work. A link that can't be read starts none.
pub(super) fn start_named(
    address: &Address,
    shelf: &Shelf,
    seed: u32,
    view: DVec2,
    faults: &mut Vec<String>,
) -> Option<(Lab, Document)> {
    let resumed = shelf.preference("resume");
    let saved = match address.get("saved") {
        None if !address.names_a_scene() && shelf.scene(&resumed).is_some() => Some(&*resumed),
        named => named,
    };
    noting(faults, saved.map(|id| start_saved(shelf, id, view))).or_else(|| {
        let setup = address.setup(seed, faults);
        let is_readable = setup.layout.is_some() || address.get("file").is_none();
        let lab = noting(faults, is_readable.then(|| Lab::start(setup, view)))?;
        Some((lab, Document::default()))
    })
}

impl App {
    /// On a fault the present scene stays.
    fn open_document(&mut self, setup: Setup, document: Document) -> Result<(), String> {
        let lab = Lab::start(setup, self.view.size)?;
        self.show_document(lab, document);
        Ok(())
    }

    pub(super) fn show_document(&mut self, mut lab: Lab, document: Document) {
        self.adopt_edits();
        self.save();
        if lab.kind().name == self.lab.kind().name {
            if !lab.is_replaying() {
                lab.challenges = self.lab.challenges;
            }
        } else {
            self.set_aside
                .retain(|(setup, _)| setup.kind.name != self.lab.kind().name);
            self.set_aside
                .push((self.lab.recipe(), self.document.clone()));
            self.shown = None;
            self.panel = self.panel.filter(|panel| *panel != Panel::Fit);
        }
        self.lab = lab;
        (self.document, self.just_opened) = (document, true);
        (self.editor, self.editing, self.zoom) = (None, false, 1.0);
        self.restarted();
    }

    /// Opens a preset.
    pub fn open(&mut self, setup: Setup) -> Result<(), String> {
        self.open_document(setup, Document::default())?;
        self.write_address();
        Ok(())
    }

    pub(super) fn open_tab(&mut self, kind: &'static Kind) -> Result<(), String> {
        if kind.name == self.lab.kind().name {
            return Ok(());
        }
        let earlier = self
            .set_aside
            .iter()
            .find(|(setup, _)| setup.kind.name == kind.name)
            .cloned();
        let (setup, document) = earlier.unwrap_or_else(|| {
            (
                Setup::default_of(kind, self.host.random()),
                Document::default(),
            )
        });
        self.open_document(setup, document)?;
        self.write_address();
        Ok(())
    }

    /// Opens a scene file or a TPCAP case.
    pub fn load(&mut self, text: &str) -> Result<(), String> {
        self.open_work(file::read(text)?)
    }

    pub(super) fn open_work(&mut self, setup: Setup) -> Result<(), String> {
        self.open_document(
            setup,
            Document {
                is_work: true,
                changed: true,
                ..Document::default()
            },
        )?;
        self.save();
        Ok(())
    }

    pub(super) fn open_saved(&mut self, id: &str) -> Result<(), String> {
        self.save();
        let (lab, document) = start_saved(&self.shelf, id, self.view.size)?;
        self.show_document(lab, document);
        self.write_address();
        Ok(())
    }

    pub(super) fn delete_saved(&mut self, id: &str) {
        if self.document.id.as_deref() == Some(id) {
            self.document = Document {
                revision: self.document.revision,
                ..Document::default()
            };
            self.write_address();
        }
        self.deleted = self.shelf.scene(id);
        self.shelf.remove_scene(id);
        self.notices.add(Notice {
            text: tr!("files.deleted"),
            seconds_left: Some(12.0),
            offer: Some(("files.undo", "app.undelete")),
        });
        self.list_scenes();
    }

    pub(super) fn undelete(&mut self) {
        if let Some(saved) = self.deleted.take() {
            self.store(&saved);
        }
        self.notices
            .shown
            .retain(|notice| notice.seconds_left.is_none());
        self.list_scenes();
    }

    /// A new run has begun.
    pub(super) fn restarted(&mut self) {
        self.seeking = None;
        self.document.revision = self.lab.scene().revision();
        self.sharing.is_current = false;
        self.stale.ground = true;
        self.hands.forget_taps();
        self.refresh();
    }

    /// The scene's file would now read differently. `is_work` if more than a parameter changed.
    pub(super) fn changed(&mut self, is_work: bool) {
        self.document.is_work |= is_work || !self.lab.is_plain();
        if !std::mem::replace(&mut self.document.changed, true) {
            self.document.changed_at = self.host.seconds();
        }
        self.sharing.is_current = false;
    }

    pub fn reset(&mut self) -> Result<(), String> {
        self.save();
        // What was drawn in play stays among the saved scenes, apart from the fresh start.
        let drew = self.lab.scene().revision() != 0;
        self.lab.restart(self.lab.again())?;
        if drew {
            self.document = Document::default();
            self.changed(false);
        }
        self.restarted();
        Ok(())
    }

    pub(super) fn toggle_editing(&mut self) -> Result<(), String> {
        if !self.editing {
            let layout = self.lab.scene().layout();
            if self
                .editor
                .as_ref()
                .is_none_or(|editor| editor.layout() != layout)
            {
                self.editor = Some(Editor::open(
                    self.lab.kind(),
                    &layout,
                    self.lab.params(),
                    self.view,
                )?);
            }
            (self.editing, self.panel) = (true, None);
        } else {
            (self.editing, self.paused) = (
                false,
                self.paused && self.address.flag("paused", &mut Vec::new()),
            );
        }
        self.hands.forget_taps();
        self.stale.ground = true;
        Ok(())
    }

    /// Notes any edit since the editor's `revision`. A large scene takes many frames' time to build,
    /// so that is left to `adopt_edits`.
    pub(super) fn note_edits(&mut self, revision: u32) {
        if self.editor().is_some_and(|it| it.revision() != revision) {
            self.has_edits = true;
            self.changed(true);
            self.refresh();
        }
    }

    /// Builds the scene from the editor's layout. All that reads or runs the scene calls this first.
    pub fn adopt_edits(&mut self) {
        if self.has_edits {
            self.pass_on_events();
            let outcome = self.lab.restart(self.standing());
            self.has_edits = false;
            self.report(outcome);
            self.document.revision = self.lab.scene().revision();
        }
    }

    /// Whether the preset, seed and parameters alone describe what is shown.
    pub(in crate::lab) fn is_plain(&self) -> bool {
        self.lab.is_plain() && !self.has_edits
    }

    /// The scene for a file, with all edits.
    fn standing(&self) -> Setup {
        match &self.editor {
            Some(editor) if self.has_edits => Setup {
                layout: Some(Rc::new(editor.layout())),
                ..self.lab.again()
            },
            _ => self.lab.standing(),
        }
    }

    pub(super) fn save_when_due(&mut self) {
        let now = self.host.seconds();
        let is_busy = self.editing
            && self.stale.picture
            && now < self.document.changed_at + SECONDS_OF_PATIENCE;
        if !is_busy
            && !self.hands.is_pressing()
            && now >= self.document.saved_at + SECONDS_BETWEEN_SAVES
        {
            self.save();
            if self.panel == Some(Panel::Share) && !self.sharing.is_current {
                self.adopt_edits();
                self.prepare_sharing();
            }
        }
    }

    pub fn save(&mut self) {
        let revision = self.lab.scene().revision();
        if revision != std::mem::replace(&mut self.document.revision, revision) {
            self.changed(true);
        }
        if !std::mem::take(&mut self.document.changed) {
            return;
        }
        self.document.saved_at = self.host.seconds();
        if self.document.is_work && !self.embedded {
            let text = file::write_compact(&self.standing());
            let id = self.id_for(&text);
            let (name, scene) = (self.lab.name().to_owned(), self.lab.kind().name.to_owned());
            let saved = Saved {
                id,
                changed: self.host.date(),
                name,
                scene,
                text,
            };
            self.store(&saved);
            (self.document.id, self.document.stored) = (Some(saved.id), saved.text);
            self.list_scenes();
        }
        self.write_address();
        self.stale.markup = true;
    }

    fn id_for(&mut self, text: &str) -> String {
        let own = match &self.document.id {
            Some(id)
                if self
                    .shelf
                    .scene(id)
                    .is_some_and(|held| held.text != self.document.stored) =>
            {
                self.notices.tell(tr!("files.forked"));
                None
            }
            Some(id) => Some(id.clone()),
            None => self
                .shelf
                .scenes()
                .into_iter()
                .find(|saved| saved.text == text)
                .map(|saved| saved.id),
        };
        own.unwrap_or_else(|| format!("{:08x}{:04x}", self.host.random(), self.host.random() >> 16))
    }

    fn store(&mut self, saved: &Saved) {
        let warned = self.shelf.holds_unstored_scene();
        if !self.shelf.put_scene(saved) && !warned {
            self.notices.add(Notice {
                text: tr!("files.no-storage"),
                seconds_left: None,
                offer: Some(("files.download", "app.download")),
            });
        }
    }

    pub(super) fn list_scenes(&mut self) {
        self.listed = if self.panel == Some(Panel::Files) {
            self.shelf.scenes()
        } else {
            Vec::new()
        };
    }

    pub(in crate::lab) fn document_id(&self) -> Option<&str> {
        self.document.id.as_deref()
    }

    /// Makes the address reopen what is shown.
    pub(super) fn write_address(&mut self) {
        let mut address = match &self.document.id {
            Some(id) => Address::default()
                .with("scene", self.lab.kind().name)
                .with("saved", id),
            None => Address::of_preset(&self.lab.again()),
        };
        if let Some(shown) = &self.shown {
            address = address.with("show", &shown.join(","));
        }
        self.address = address.with_page_keys_of(&self.address);
        self.stale.address = true;
        self.shelf
            .prefer("resume", self.document.id.as_deref().unwrap_or_default());
    }

    fn setup_to_send(&self, with_run: bool) -> Result<Setup, String> {
        if with_run {
            self.lab.with_recording()
        } else {
            Ok(self.standing())
        }
    }

    pub fn file_text(&self, with_run: bool) -> Result<String, String> {
        Ok(file::write(&self.setup_to_send(with_run)?))
    }

    pub(in crate::lab) fn link_address(&self, with_run: bool) -> Result<Address, String> {
        Ok(Address::default().with("file", &link::pack(&self.setup_to_send(with_run)?)?))
    }

    pub fn link(&self, with_run: bool) -> Result<String, String> {
        Ok(self.host.page_url() + &self.link_address(with_run)?.fragment())
    }

    pub fn file_name(&self, extension: &str) -> String {
        let title = match self.lab.name() {
            "" => format!("{} {}", self.lab.kind().name, self.lab.preset()),
            name => name.chars().take(60).collect(),
        };
        export::file_name(&title, extension)
    }

    pub(super) fn download(&mut self, extension: &str, media_type: &'static str, text: String) {
        self.lab.events.push(Event::Download {
            name: self.file_name(extension),
            media_type,
            text,
        });
    }
}
