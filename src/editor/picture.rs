//! What the editor does for the picture under a lot: measuring it, and taking its changes as steps to undo.

use super::draft::{Draft, ToolState};
use super::{Editable, Editor, Tool};
use crate::action::{Panel, Show};
use crate::scenes::Event;
use crate::ui::markup::{Node, button, icon_button};
use std::rc::Rc;
use tiltyard_sim::lot::{Lot, PlanPicture};

const PICTURE: &str = "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9h.01";

impl Editor {
    pub fn lot(&self) -> Option<&Lot> {
        Some(self.edited.lot()?.0)
    }

    pub fn picture(&self) -> Option<&PlanPicture> {
        self.lot()?.underlay.picture.as_ref()
    }

    /// Takes up the tape, which then snaps to nothing, or puts it down again.
    pub fn measure_picture(&mut self, on: bool) {
        if std::mem::replace(&mut self.measures_picture, on) != on {
            (self.tool, self.press) = (if on { Tool::Tape } else { Tool::Select }, None);
            self.draft.select(Vec::new());
            self.update_preview();
        }
        // Escape puts any tool down.
        if on {
            self.tool = Tool::Tape;
        }
    }

    /// The length that the tape spans.
    pub fn tape(&self) -> Option<f64> {
        match self.draft.tool_state {
            ToolState::Measured([from, to]) if from != to => Some(from.distance(to)),
            _ => None,
        }
    }

    /// Makes `next` the layout, as a step to undo. One that `amends` takes the place of the last step.
    pub fn replace(&mut self, next: Rc<dyn Editable>, amends: bool, events: &mut Vec<Event>) {
        let draft = Draft::new(next.clone(), next.items());
        let is_resized = match (
            next.lot().and_then(|it| it.0.underlay.picture),
            self.picture(),
        ) {
            (Some(new), Some(old)) => new.at.length != old.at.length,
            _ => false,
        };
        if let Err(reason) = draft.assemble() {
            return events.push(Event::Notice(tr!("editor.refused", reason = reason)));
        }
        match amends {
            true => self.draft = draft,
            false => self.history.advance(&mut self.draft, draft),
        }
        let (layout, is_new) = (next.layout(), false);
        events.push(Event::Drawn { layout, is_new });
        self.adopt(next);
        if is_resized {
            self.show_everything();
        }
        self.update_preview();
    }

    /// Opens the picture's panel.
    pub fn picture_button(&self) -> Option<Node> {
        let open = Show::Panel(Some(Panel::Underlay));
        Some(match self.picture()?.unscaled {
            true => {
                button(format!("⚠ {}", tr!("picture.set-scale")), open).class("chip editor-warning")
            }
            false => icon_button(PICTURE, tr!("panel.picture"), open),
        })
    }
}
