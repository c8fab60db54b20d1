//! `tiltyard.plan`: a search in slices, so that frames go on between them.

use super::api::{option, to_js, typed, wrong_type};
use super::dom::{call, property, seconds, window};
use super::page;
use crate::frame::errors::Worded;
use crate::frame::param::Param;
use crate::lab::app::App;
use js_sys::{Function, Promise};
use serde_json::Value;
use tiltyard_planner::{DEFAULT_MARGIN, NoPlan, Plan, SLICE, Search};
use wasm_bindgen::prelude::*;

const MARGIN: Param = Param::number("margin", "m", DEFAULT_MARGIN, [0.0, 2.0, 0.01]);
const SECONDS_BETWEEN_PAUSES: f64 = 0.02;

struct Job {
    search: Search,
    signal: JsValue,
    on_progress: Option<Function>,
    resolve: Function,
    reject: Function,
}

pub fn search(app: &mut App, margin: f64) -> Result<Search, String> {
    app.adopt_edits();
    (app.lab.scene().search(margin))
        .ok_or_else(|| tr!("error.no-target", scene = app.lab.kind().name))
}

pub fn plan(options: &JsValue) -> Promise {
    Promise::new(
        &mut |resolve, reject| match Job::new(options, resolve, reject.clone()) {
            Ok(job) => job.work(),
            Err(cause) => settle(&reject, &JsError::new(&cause).into()),
        },
    )
}

fn settle(with: &Function, value: &JsValue) {
    let _ = with.call1(&JsValue::UNDEFINED, value);
}

impl Job {
    fn new(options: &JsValue, resolve: Function, reject: Function) -> Result<Self, String> {
        let margin = option(options, "margin")?
            .map_or(Ok(DEFAULT_MARGIN), |margin| MARGIN.parse(&typed(&margin)))?;
        let signal = option(options, "signal")?;
        if signal
            .as_ref()
            .is_some_and(|signal| property(signal, "aborted").as_bool().is_none())
        {
            return Err(wrong_type("signal", "type.signal"));
        }
        let on_progress = option(options, "onProgress")?
            .map(JsCast::dyn_into)
            .transpose();
        Ok(Self {
            search: page::with(|page| search(&mut page.app, margin))
                .unwrap_or_else(|| Err(tr!("error.stopped")))?,
            signal: signal.unwrap_or_default(),
            on_progress: on_progress.map_err(|_| wrong_type("onProgress", "type.function"))?,
            resolve,
            reject,
        })
    }

    fn is_cancelled(&self) -> bool {
        let aborted = property(&self.signal, "aborted").is_truthy();
        if aborted {
            let error = js_sys::Error::new(&tr!("error.cancelled"));
            error.set_name("AbortError");
            settle(&self.reject, &error);
        }
        aborted
    }

    fn work(mut self) {
        if self.is_cancelled() {
            return;
        }
        let pause_at = seconds() + SECONDS_BETWEEN_PAUSES;
        let mut answer = None;
        while answer.is_none() && seconds() < pause_at {
            answer = self.search.advance(SLICE);
        }
        if let Some(Err(error)) = (self.on_progress.as_ref())
            .map(|tell| tell.call1(&JsValue::UNDEFINED, &self.search.progress().into()))
        {
            call(&window(), "reportError", &error);
        }
        match answer {
            _ if self.is_cancelled() => {}
            Some(Err(NoPlan::Invalid(cause))) => {
                settle(&self.reject, &JsError::new(&cause.worded()).into())
            }
            Some(answer) => settle(&self.resolve, &to_js(&report(&answer))),
            None => {
                drop(window().set_timeout_with_callback(
                    Closure::once_into_js(|| self.work()).unchecked_ref(),
                ))
            }
        }
    }
}

/// An answer as the page's `plan` call gives it.
fn report(answer: &Result<Plan, NoPlan>) -> Value {
    match answer {
        Ok(plan) => object! {
            "found": true,
            "poses": plan.poses(),
            "moves": Value::from_iter(
                plan.moves().iter().map(|m| object! {"length": m.length, "curvature": m.curvature})
            ),
            "length": plan.length(),
            "gearChanges": plan.gear_changes(),
            // JSON has no infinity.
            "clearance": plan.clearance().min(f64::MAX),
            "margin": plan.margin(),
        },
        Err(reason) => object! {"found": false, "reason": reason.worded()},
    }
}
