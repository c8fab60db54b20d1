//! Hosts the site check: opens it, moves between its steps, and lends it the editor.

use super::App;
use crate::document::preset_named;
use crate::editor::{self, Command};
use crate::scenes::SceneId;
use crate::site::{self, Action, SiteCheck, Step};
use crate::ui::Error;

impl App {
    pub(super) fn check_site(&mut self, action: Action) -> Result<(), Error> {
        match action {
            Action::Open => self.open_site_check(Step::Plan)?,
            Action::Close => self.close_site_check(),
            Action::Go(step) => self.go_to_step(step),
            Action::OfferPlans(on) => self.offer_plans(on),
            Action::TryExample => {
                self.open_example()?;
                self.offer_plans(false);
                self.go_to_step(Step::Vehicle);
            }
            Action::DrawPlan => {
                self.offer_plans(false);
                self.act(editor::Action::Do(Command::Blank).into());
            }
        }
        self.write_address();
        Ok(())
    }

    pub(super) fn open_site_check(&mut self, step: Step) -> Result<(), Error> {
        if !site::is_site(self.session.document()) {
            self.open_example()?;
        }
        self.site = Some(SiteCheck::new(step, self.session.document()));
        self.go_to_step(step);
        Ok(())
    }

    fn open_example(&mut self) -> Result<(), Error> {
        let example = preset_named(SceneId::Parking, Some(&site::EXAMPLE.into()))?;
        self.open_preset(SceneId::Parking, example, 0);
        Ok(())
    }

    fn offer_plans(&mut self, on: bool) {
        if let Some(site) = &mut self.site {
            site.offers_plans = on;
        }
    }

    fn go_to_step(&mut self, step: Step) {
        let Some(site) = &mut self.site else { return };
        site.step = step;
        self.view.panel = None;
        if !self.view.is_editing {
            self.toggle_editor();
        }
        if let Some(editor) = &mut self.editor {
            editor.offer(Some(step.tools()));
        }
    }

    fn close_site_check(&mut self) {
        self.site = None;
        if let Some(editor) = &mut self.editor {
            editor.offer(None);
        }
        if self.view.is_editing {
            self.toggle_editor();
        }
    }

    /// Another document is on show. The flow starts again on it if it is a site, and otherwise ends.
    pub(super) fn restart_site_check(&mut self) {
        let document = self.session.document();
        self.site = (self.site.take())
            .filter(|_| site::is_site(document))
            .map(|_| SiteCheck::new(Step::Plan, document));
        self.go_to_step(Step::Plan);
    }

    /// What the browser's Back button does in the flow.
    pub(super) fn site_step_back(&self) -> Option<Action> {
        let step = self.site.as_ref()?.step;
        Some(step.previous().map_or(Action::Close, Action::Go))
    }
}
