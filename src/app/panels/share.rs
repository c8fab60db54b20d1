//! The share panel: a link, its QR code and an iframe for a blog.

use crate::action::{File, Share};
use crate::app::App;
use crate::app::sharing::{EMBED_FIELD, LINK_FIELD, embed_snippet};
use crate::app::tab::Purpose;
use crate::ui::markup::{Node, button, div, el, field, switch};

pub fn link_field(label: String, text: &str, id: &str) -> Node {
    let input = el("input")
        .attr("type", "text")
        .attr("id", id)
        .flag("readonly", true)
        .attr("value", text);
    field(label, input).class("field wide")
}

fn copy_field(label: String, text: &str, id: &str, copy: Node) -> Node {
    div("copy").children([link_field(label, text, id), copy])
}

pub fn markup(app: &App) -> Node {
    let (sharing, tab) = (&app.view.sharing, &app.session.tab);
    let choices = sharing.offered.iter().flat_map(|offered| {
        let params = app
            .session
            .document()
            .scene
            .params()
            .filter(|param| tab.offers(param));
        params.map(|param| {
            switch(tr!(param.label), offered.contains(&param), move |on| {
                Share::Offer(param, on)
            })
        })
    });
    let options = div("fields").children([
        switch(tr!("share.run"), sharing.with_run, Share::WithRun),
        switch(tr!("share.limit"), sharing.offered.is_some(), Share::Limit),
        div("fields indented").children(choices),
    ]);
    let download = button(
        tr!("files.download"),
        File::Download {
            with_run: sharing.with_run,
        },
    );
    let (link, code) = match sharing.made.as_ref().map(|made| (&made.link, &made.code)) {
        Some((Ok(link), code)) => (link, code),
        Some((Err(fault), _)) => {
            return div("stack").children([
                el("p").class("bad").text(fault.to_string()),
                options,
                download,
            ]);
        }
        None => return div("stack"),
    };
    let code = match code {
        Some(code) => el("figure")
            .class("share-code")
            .children([code.clone(), el("figcaption").text(tr!("share.code"))]),
        None => el("p").class("muted").text(tr!("share.no-code")),
    };
    let label = if sharing.purpose == Purpose::HandIn {
        tr!("share.result")
    } else {
        tr!("share.link")
    };
    let picture = (app.session.document().image_id())
        .map(|_| el("p").class("import-doubt").text(tr!("share.no-picture")));
    let options = div("stack").children(picture).child(options);
    let copy = |action| button(tr!("share.copy"), action);
    div("stack").children([
        copy_field(
            label,
            link,
            LINK_FIELD,
            copy(Share::CopyLink).class("primary"),
        ),
        options,
        code,
        copy_field(
            tr!("share.embed"),
            &embed_snippet(link),
            EMBED_FIELD,
            copy(Share::CopyEmbed),
        ),
        download,
    ])
}
