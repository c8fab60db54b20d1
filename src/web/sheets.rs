//! Has `parts/sheet` draw in a worker: for the preview, a download or `tiltyard.export`.

use super::dom::{callback, property, when_settled, window};
use super::parts::{Job, Report};
use super::planning::{self, settle};
use super::values::{given, thrown};
use super::{files, page};
use crate::app::protocol::{Call, Reply, Request, SheetTask};
use crate::drawing::{Format, Shown};
use crate::ui::Error;
use js_sys::{Array, Function, JSON, Promise};
use std::cell::RefCell;
use tiltyard_sheet::Sheet;
use wasm_bindgen::prelude::*;
use web_sys::Url;

const MILLISECONDS_BETWEEN_ASKING: i32 = 20;

thread_local! {
    /// The preview that is being drawn, and the address of the last one.
    static PREVIEW: RefCell<(Option<Job>, String)> = RefCell::default();
}

/// Hands over the file's text, and for SVG the `Page` that it came in.
fn draw(
    sheet: &Sheet,
    format: Format,
    then: impl Fn(Result<(String, JsValue), Error>) + 'static,
) -> Job {
    let input = serde_json::json!(sheet).to_string();
    Job::start(
        "sheet",
        format.name(),
        &input.into(),
        move |report| match report {
            Report::Progress(_) => {}
            Report::Done(text) => {
                let text = text.as_string().unwrap_or_default();
                then(Ok(match format {
                    Format::Dxf => (text, JsValue::NULL),
                    Format::Svg => {
                        let page = JSON::parse(&text).unwrap_or_default();
                        (property(&page, "svg").as_string().unwrap_or_default(), page)
                    }
                }));
            }
            Report::Failed(cause) => then(Err(error!(
                "drawing.failed",
                cause = cause.as_string().unwrap_or_default()
            ))),
            Report::Unloaded(cause) => then(Err(cause)),
        },
    )
}

pub fn carry_out(sheet: &Sheet, task: SheetTask) {
    match task {
        SheetTask::Preview(number) => {
            let job = draw(sheet, Format::Svg, move |drawn| {
                page::send(Request::Previewed(
                    number,
                    drawn.map(|(svg, page)| shown(&svg, &page)),
                ));
            });
            PREVIEW
                .with_borrow_mut(|it| it.0.replace(job))
                .inspect(Job::cancel);
        }
        SheetTask::Download(format, name) => {
            draw(sheet, format, move |drawn| match drawn {
                Ok((text, _)) => files::download_text(&name, format.media_type(), &text),
                Err(cause) => drop(page::send(Request::Refuse(cause))),
            });
        }
    }
}

fn shown(svg: &str, page: &JsValue) -> Shown {
    let blob = files::text_blob(Format::Svg.media_type(), svg);
    let address = blob
        .and_then(|it| Url::create_object_url_with_blob(&it).ok())
        .unwrap_or_default();
    let _ = Url::revoke_object_url(
        &PREVIEW.with_borrow_mut(|it| std::mem::replace(&mut it.1, address.clone())),
    );
    let whole = |value: JsValue| value.as_f64().unwrap_or_default() as u32;
    Shown {
        address,
        scale: whole(property(page, "scale")),
        scales: Array::from(&property(page, "scales"))
            .iter()
            .map(whole)
            .collect(),
    }
}

pub fn export(kind: JsValue) -> Promise {
    Promise::new(&mut |resolve, reject| try_to_export(kind.clone(), resolve, reject))
}

fn try_to_export(kind: JsValue, resolve: Function, reject: Function) {
    let reply = page::ask(Request::Call(Call::Export(given(&kind))));
    let again = {
        let (resolve, reject) = (resolve.clone(), reject.clone());
        move || try_to_export(kind.clone(), resolve.clone(), reject.clone())
    };
    let answer = move |text: Result<String, JsValue>| match text {
        Ok(text) => settle(&resolve, &text.into()),
        Err(cause) => settle(&reject, &cause),
    };
    match reply {
        Ok(Reply::Text(text)) => answer(Ok(text)),
        Ok(Reply::Sheet(sheet, format)) => {
            draw(&sheet, format, move |drawn| {
                answer(drawn.map(|it| it.0).map_err(thrown))
            });
        }
        Ok(Reply::Unplanned) => {
            when_settled(
                &planning::plan(&JsValue::UNDEFINED),
                move |plan| match plan {
                    Ok(plan) if property(&plan, "found").is_truthy() => again(),
                    Ok(plan) => {
                        let cause = property(&plan, "reason").as_string().unwrap_or_default();
                        answer(Err(thrown(error!("drawing.noPlan", cause = cause))));
                    }
                    Err(cause) => answer(Err(cause)),
                },
            )
        }
        Ok(_) => {
            let again = callback(Box::new(move |_| again()));
            let _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(
                &again,
                MILLISECONDS_BETWEEN_ASKING,
            );
        }
        Err(cause) => answer(Err(thrown(cause))),
    }
}
