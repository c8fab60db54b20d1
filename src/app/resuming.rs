//! What a reload would lose besides the open document: the other scenes' tabs, and linked scenes.

use super::App;
use super::tab::{OpenDocument, Tab};
use crate::document::address::Address;
use serde::{Deserialize, Serialize};

const KEY: &str = "tiltyard.tabs";

#[derive(Serialize, Deserialize)]
struct StoredTab {
    address: String,
    linked: Option<String>,
    is_linked: bool,
}

impl App {
    /// The tab on show comes last, under the page's own address.
    pub(super) fn remember_tabs(&self) {
        let Some(store) = self.host.session_store().filter(|_| !self.is_embedded) else {
            return;
        };
        let fragment =
            |open: &OpenDocument| self.address_of(open, open.document.settings()).fragment();
        let stored = |tab: &Tab, address| StoredTab {
            address,
            linked: tab.linked.as_ref().map(fragment),
            is_linked: tab.open.is_linked,
        };
        let others = self
            .other_tabs
            .iter()
            .map(|tab| stored(tab, fragment(&tab.open)));
        let shown = stored(&self.session.tab, self.saving.address.fragment());
        let tabs: Vec<_> = others.chain([shown]).collect();
        if !store.set(KEY, &serde_json::json!(tabs).to_string()) {
            store.remove(KEY);
        }
    }

    /// Opens the address, and with it the tabs that were remembered under it.
    pub(super) fn resume_tabs(&mut self, address: &Address) {
        let store = self.host.session_store().filter(|_| !self.is_embedded);
        let tabs: Vec<StoredTab> = store
            .and_then(|store| serde_json::from_str(&store.get(KEY)?).ok())
            .unwrap_or_default();
        if tabs
            .last()
            .is_none_or(|tab| Address::parse(&tab.address) != *address)
        {
            self.visit(address);
            return;
        }
        for stored in tabs {
            let linked = (stored.linked).filter(|linked| self.visit(&Address::parse(linked)));
            let linked = linked.and_then(|_| self.session.tab.linked.take());
            self.view.panel = None;
            if self.visit(&Address::parse(&stored.address)) {
                let tab = &mut self.session.tab;
                (tab.linked, tab.open.is_linked) = (linked, stored.is_linked);
            }
        }
    }
}
