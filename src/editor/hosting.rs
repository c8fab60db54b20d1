//! What a host, such as the site check, asks of the editor.

use super::Editor;
use super::draft::Draft;
use super::editable::Editable;
use super::inspection::Inspection;
use super::tools::Tool;
use std::rc::Rc;
use tiltyard_geometry::Bounds;

impl Editor {
    /// Puts down the tool and the selection, and offers only these tools from here on.
    pub fn offer(&mut self, tools: Option<&'static [Tool]>) {
        (self.offered, self.tool, self.press) = (tools, Tool::Select, None);
        (self.shows_all_tools, self.inspection) = (false, Inspection::new());
        self.draft.select(Vec::new());
        self.update_preview();
    }

    /// Fits the view to this part of the layout, or else to all of it.
    pub fn frame(&mut self, part: Option<Bounds>) {
        (self.focus, self.framed) = (None, part);
        self.fit();
    }

    /// Round the start, the target and the gates, with room to turn. `None` with no gates.
    pub fn journey_bounds(&self) -> Option<Bounds> {
        let (lot, vehicle) = self.edited.lot()?;
        let gates = lot.via.iter().chain(&lot.exit).flat_map(|gate| gate.ends());
        let gates = gates
            .map(|end| Bounds::new(end, end))
            .reduce(Bounds::union)?;
        let ends = [vehicle.body(lot.start.pose()), lot.target.bay.corners()];
        Some(
            gates
                .union(Bounds::around(ends.as_flattened()))
                .padded(0.7 * vehicle.length),
        )
    }

    pub(super) fn tools(&self) -> &'static [Tool] {
        self.offered.unwrap_or(self.edited.tools())
    }

    /// Whether no tool is in hand, and nothing is selected.
    pub fn is_idle(&self) -> bool {
        self.tool == Tool::Select && self.draft.selected.is_empty()
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Changes whenever `shown` may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The layout as a drag under way has it, or else as it was last edited.
    pub fn shown(&self) -> Rc<dyn Editable> {
        let dragged = self.dragged.as_ref().and_then(|it| it.assemble().ok());
        dragged.map_or_else(|| self.edited.clone(), Rc::from)
    }
}
