//! The share panel: a link, its QR code and an iframe for a blog.

use super::settings::{label_key, offered};
use crate::frame::markup::{Node, button, div, el, switch};
use crate::lab::address::Address;
use crate::lab::app::App;
use crate::lab::qr;

/// The person's choices, and what was made from them. Packing a link is too slow for each frame.
#[derive(Default)]
pub(crate) struct Sharing {
    pub is_current: bool,
    pub with_run: bool,
    pub handing_in: bool,
    /// Whether the link offers only the `chosen` parameters.
    limited: bool,
    chosen: Vec<String>,
    link: String,
    fault: Option<String>,
    code: Option<Node>,
}

impl Sharing {
    pub fn choose(&mut self, option: &str, on: bool) {
        match option.strip_prefix("offer.") {
            Some(name) => {
                self.chosen.retain(|other| other != name);
                self.chosen.extend(on.then(|| name.to_owned()));
            }
            None if option == "run" => (self.with_run, self.handing_in) = (on, false),
            None => self.limited = on,
        }
    }
}

impl App {
    pub(in crate::lab) fn prepare_sharing(&mut self) {
        let sharing = &self.sharing;
        let show = match &self.shown {
            _ if sharing.limited => Some(
                offered(self)
                    .map(|param| param.name)
                    .filter(|name| sharing.chosen.iter().any(|other| other == name))
                    .collect(),
            ),
            shown => shown.clone(),
        };
        let url = |mut address: Address| {
            if let Some(names) = &show {
                address = address.with("show", &names.join(","));
            }
            if sharing.handing_in {
                address = address.with("hand-in", "1");
            }
            self.host.page_url() + &address.fragment()
        };
        let link = self.link_address(sharing.with_run).map(url);
        // A preset's short address makes a code that a camera reads from across a room.
        let is_preset = self.lab.is_plain() && !sharing.with_run && self.lab.name().is_empty();
        let code = if is_preset {
            Ok(url(Address::of_preset(&self.lab.again())))
        } else {
            link.clone()
        };
        self.sharing.code = code.ok().and_then(|text| qr::svg(&text));
        (self.sharing.fault, self.sharing.link) = (link.clone().err(), link.unwrap_or_default());
        self.sharing.is_current = true;
        self.refresh();
    }
}

fn copy_field(label: String, text: &str, id: &str) -> Node {
    let field = el("input")
        .attr("type", "text")
        .attr("id", id)
        .flag("readonly", true)
        .attr("value", text);
    div("copy").children([
        el("label")
            .class("field wide")
            .children([el("span").text(label), field]),
        button(tr!("share.copy"), "app.copy")
            .attr("value", id)
            .class(if id == "share-link" { "primary" } else { "" }),
    ])
}

fn iframe(link: &str) -> String {
    let source = format!("{link}&embed=1")
        .replace('&', "&amp;")
        .replace('"', "&quot;");
    let allow = "accelerometer; gyroscope; gamepad; fullscreen; screen-wake-lock";
    format!(
        r#"<iframe src="{source}" title="Tiltyard" width="100%" height="520" loading="lazy" allow="{allow}"></iframe>"#
    )
}

pub fn markup(app: &App) -> Node {
    let sharing = &app.sharing;
    let choices = offered(app).filter(|_| sharing.limited).map(|param| {
        let on = sharing.chosen.iter().any(|name| name == param.name);
        switch(
            tr!(&label_key(app.lab.kind(), param)),
            on,
            &format!("app.share.offer.{}", param.name),
        )
    });
    let options = div("fields").children([
        switch(tr!("share.run"), sharing.with_run, "app.share.run"),
        switch(tr!("share.limit"), sharing.limited, "app.share.limit"),
        div("fields indented").children(choices),
    ]);
    let download = button(tr!("files.download"), "app.download")
        .attr("value", if sharing.with_run { "run" } else { "" });
    if let Some(fault) = &sharing.fault {
        return div("stack").children([el("p").class("bad").text(fault), options, download]);
    }
    let code = match &sharing.code {
        Some(code) => el("figure")
            .class("share-code")
            .children([code.clone(), el("figcaption").text(tr!("share.code"))]),
        None => el("p").class("muted").text(tr!("share.no-code")),
    };
    div("stack").children([
        copy_field(
            tr!(if sharing.handing_in {
                "share.result"
            } else {
                "share.link"
            }),
            &sharing.link,
            "share-link",
        ),
        options,
        code,
        copy_field(tr!("share.embed"), &iframe(&sharing.link), "share-embed"),
        download,
    ])
}
