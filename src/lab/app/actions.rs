//! What each control of the page does.

use super::App;
use crate::frame::json;
use crate::frame::param::Effect;
use crate::frame::text::set_language;
use crate::lab::file::{self, MAX_NAME_CHARS};
use crate::lab::panels::{Panel, numbers};
use crate::lab::setup::{Setup, kind_named, param_named};
use crate::scenes::KINDS;

const ZOOM_STEP: f64 = 1.25;

impl App {
    /// Carries out the action of a control. A fault becomes a message on the page.
    pub fn act(&mut self, action: &str, value: &str) {
        let outcome = match (action.strip_prefix("app."), &mut self.editor) {
            (Some(own), _) => self.act_on_shell(own, value),
            (None, Some(editor)) if self.editing => {
                let revision = editor.revision();
                editor.act(action, value, &mut self.lab.events);
                self.note_edits(revision);
                Ok(())
            }
            (None, _) => {
                self.lab.act(action, value);
                Ok(())
            }
        };
        self.report(outcome);
        self.pass_on_events();
    }

    /// Says whether the key, by its `code`, is one of the shell's.
    pub fn shortcut(&mut self, code: &str) -> bool {
        let tab = code
            .strip_prefix("Digit")
            .and_then(|digit| KINDS.get(digit.parse::<usize>().ok()?.checked_sub(1)?));
        match (code, tab) {
            ("Equal" | "NumpadAdd", _) => return self.zoom_by(None, ZOOM_STEP),
            ("Minus" | "NumpadSubtract", _) => return self.zoom_by(None, 1.0 / ZOOM_STEP),
            ("KeyM", _) => self.act("app.mute", ""),
            ("Slash", _) => self.act(
                "app.panel",
                if self.panel == Some(Panel::Keys) {
                    ""
                } else {
                    "keys"
                },
            ),
            ("Escape", _) if self.panel.is_some() => self.act("app.panel", ""),
            _ if self.editing => return false,
            ("KeyP", _) => self.act("app.pause", ""),
            ("Period", _) => self.act("app.step", ""),
            ("Comma", _) => self.act("app.seek", &self.lab.tick().saturating_sub(1).to_string()),
            ("KeyR", _) => self.act("app.reset", ""),
            (_, Some(kind)) if !self.embedded => self.act("app.scene", kind.name),
            _ => return false,
        }
        true
    }

    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let param = param_named(self.lab.kind(), name)?;
        let restarts = param.effect == Effect::Restart;
        // A restart forgets that the layout was changed in play, so that is noted first.
        if restarts && self.lab.scene().revision() != 0 {
            self.save();
        }
        self.lab.set_param(param, value)?;
        if restarts {
            self.restarted();
        }
        self.changed(false);
        self.stale.ground = true;
        self.refresh();
        Ok(())
    }

    fn show_panel(&mut self, panel: Option<Panel>) {
        self.panel = panel;
        self.last_panel = panel
            .filter(|panel| *panel != Panel::Fit)
            .unwrap_or(self.last_panel);
        self.list_scenes();
        if panel == Some(Panel::Share) {
            self.prepare_sharing();
        }
    }

    fn act_on_shell(&mut self, action: &str, value: &str) -> Result<(), String> {
        self.adopt_edits();
        let on = value == "1";
        match action.split_once('.').unwrap_or((action, "")) {
            ("start", _) => self.started = true,
            ("scene", _) => self.open_tab(kind_named(value)?)?,
            ("preset", _) => self.open(Setup::new(
                self.lab.kind(),
                Some(value),
                self.host.random(),
            )?)?,
            ("reset", _) => self.reset()?,
            ("reseed", _) => {
                self.lab.restart(Setup {
                    seed: self.host.random(),
                    ..self.lab.recipe()
                })?;
                self.restarted();
                self.changed(false);
            }
            ("set", name) => self.set(name, value)?,
            ("slide", name) => self.set(
                name,
                &crate::lab::panels::settings::count_at(param_named(self.lab.kind(), name)?, value),
            )?,
            ("defaults", _) => {
                for (param, default) in self.lab.kind().defaults(self.lab.preset()).iter() {
                    if self
                        .shown
                        .as_ref()
                        .is_none_or(|shown| shown.contains(&param.name))
                        && default != self.lab.params().number(param)
                    {
                        self.set(param.name, &param.text(default))?;
                    }
                }
            }
            ("pause", _) => {
                self.hands.forget_taps();
                self.pause(!self.paused);
            }
            ("step", _) => {
                self.pause(true);
                self.tick();
            }
            ("slow", _) => self.clock.slow_motion ^= true,
            ("seek", _) => (self.paused, self.seeking) = (true, value.parse().ok()),
            ("replay", _) => {
                self.lab.replay();
                (self.paused, self.seeking) = (false, None);
            }
            ("edit", _) => self.toggle_editing()?,
            ("panel", _) => self.show_panel(Panel::named(value)),
            ("toggle-panel", _) => {
                self.show_panel((!self.is_menu_open()).then_some(self.last_panel))
            }
            ("more", _) => self.more_settings ^= true,
            ("dismiss", _) => self.notices.shown.retain(|notice| notice.text != value),
            ("mute", _) => {
                self.muted ^= true;
                self.shelf
                    .prefer("muted", if self.muted { "1" } else { "0" });
            }
            ("invert-tilt", _) => {
                self.invert_tilt = on;
                self.shelf.prefer("invertTilt", value);
            }
            ("language", _) => {
                set_language(value);
                self.shelf.prefer("language", value);
                if self.address.get("lang").is_some() {
                    self.address = self.address.clone().with("lang", value);
                    self.stale.address = true;
                }
                self.stale.ground = true;
            }
            ("name", _) => {
                self.lab
                    .rename(value.trim().chars().take(MAX_NAME_CHARS).collect());
                self.changed(true);
                self.save();
            }
            ("open-saved", _) => self.open_saved(value)?,
            ("delete-saved", _) => self.delete_saved(value),
            ("undelete", _) => self.undelete(),
            ("download", _) => {
                self.download("json", "application/json", self.file_text(value == "run")?)
            }
            ("csv", _) => self.download("csv", "text/csv", numbers::csv(&self.lab)),
            ("hand-in", _) => {
                (self.sharing.with_run, self.sharing.handing_in) = (true, true);
                self.show_panel(Some(Panel::Share));
            }
            ("share", option) => {
                self.sharing.choose(option, on);
                self.prepare_sharing();
            }
            ("fit", action) => self.fit.act(action, value, &mut self.lab.events),
            ("try-fit", _) => {
                if let Some(lot) = self.fit.lot() {
                    self.open_work(file::lot_setup(json::write(&lot))?)?;
                    self.show_panel(None);
                }
            }
            _ => debug_assert!(false, "no action app.{action}"),
        }
        Ok(())
    }
}
