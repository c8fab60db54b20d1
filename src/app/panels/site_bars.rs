//! The bars of the site check, which take the place of the scene tabs, the transport and the tools.

use super::bars::{menu_tab, tab, title};
use super::icons;
use crate::action::{Screen, Show};
use crate::app::App;
use crate::site::{Action, SiteCheck, Step};
use crate::ui::markup::{Node, button, el, icon_button};

const NEXT: &str = "M5 12h14M13 6l6 6-6 6";
const DONE: &str = "M5 12.5l4.5 4.5L19 7.5";

pub fn steps(site: &SiteCheck) -> Vec<Node> {
    let step_tab = |step: Step| {
        tab(step.icon(), step.title(), Action::Go(step))
            .class("tab site-step")
            .attr("aria-current", step == site.step)
    };
    Step::ALL.map(step_tab).into()
}

pub fn heading(app: &App, site: &SiteCheck) -> Vec<Node> {
    let document = app.session.document();
    let name = match document.name.is_empty() && !document.is_preset() {
        true => tr!("home.site"),
        false => tr!("site.heading", name = title(document)),
    };
    let other_plan = (site.step == Step::Plan && !site.offers_plans)
        .then(|| button(tr!("site.plan.other"), Action::OfferPlans(true)).class("site-other"));
    let leave = match app.is_embedded {
        true => icon_button(icons::CLOSE, tr!("site.close"), Action::Close),
        false => icon_button(icons::HOME, tr!("home.title"), Show::Screen(Screen::Home)),
    };
    let title = el("p").class("bar-title").text(name);
    [leave, title].into_iter().chain(other_plan).collect()
}

pub fn tools(app: &App, site: &SiteCheck) -> Vec<Node> {
    let onward = match site.step.next() {
        _ if site.driven.is_some() => tab(DONE, tr!("site.drive.keep"), Action::KeepDrive),
        Some(next) => tab(NEXT, tr!("site.next"), Action::Go(next)),
        None => tab(DONE, tr!("site.done"), Action::Close),
    };
    vec![onward.class("tab go"), menu_tab(app)]
}
