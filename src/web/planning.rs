//! `tiltyard.plan`: a search in slices, so that frames go on between them.

use super::dom::{call, property, seconds, window};
use super::page;
use super::values::{self, function, given, option, table, thrown, wrong_type};
use crate::answer::{self, Options};
use crate::app::protocol::{Call, Reply, Request};
use crate::drawing::Subject;
use crate::ui::Error;
use js_sys::{Function, Promise};
use tiltyard_planner::{DEFAULT_MARGIN, NoPlan, Plan, SLICE, Search};
use wasm_bindgen::prelude::*;

const SECONDS_BETWEEN_PAUSES: f64 = 0.02;

struct Job {
    search: Search,
    subject: Box<Subject>,
    signal: JsValue,
    on_progress: Option<Function>,
    resolve: Function,
    reject: Function,
}

pub fn plan(options: &JsValue) -> Promise {
    Promise::new(
        &mut |resolve, reject| match Job::new(options, resolve, reject.clone()) {
            Ok(job) => job.work(),
            Err(cause) => settle(&reject, &thrown(cause)),
        },
    )
}

pub fn settle(with: &Function, value: &JsValue) {
    let _ = with.call1(&JsValue::UNDEFINED, value);
}

impl Job {
    fn new(options: &JsValue, resolve: Function, reject: Function) -> Result<Self, Error> {
        let margin = option(options, "margin")?.map_or(Ok(DEFAULT_MARGIN), |margin| {
            given(&margin).number("margin", Options::MARGINS)
        })?;
        let speed = option(options, "speed")?.map(|it| given(&it).number("speed", Options::SPEEDS));
        let speed = speed.transpose()?;
        let signal = option(options, "signal")?;
        if signal
            .as_ref()
            .is_some_and(|signal| property(signal, "aborted").as_bool().is_none())
        {
            return Err(wrong_type("signal", msg!("type.signal")));
        }
        let on_progress = option(options, "onProgress")?.map(|it| function("onProgress", it));
        let on_progress = on_progress.transpose()?;
        let Reply::Search(search) = page::ask(Request::Call(Call::Search { margin, speed }))?
        else {
            unreachable!("a search was asked for");
        };
        let Reply::Subject(subject) = page::ask(Request::Call(Call::Subject))? else {
            unreachable!("the subject was asked for");
        };
        Ok(Self {
            search: *search,
            subject,
            signal: signal.unwrap_or_default(),
            on_progress,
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
            Some(Err(NoPlan::Invalid(cause))) => settle(&self.reject, &thrown(cause.into())),
            Some(answer) => {
                let report = report(&answer);
                self.subject.plan = answer.ok();
                page::send(Request::Call(Call::KeepPlan(self.subject)));
                settle(&self.resolve, &report);
            }
            None => {
                drop(window().set_timeout_with_callback(
                    Closure::once_into_js(|| self.work()).unchecked_ref(),
                ))
            }
        }
    }
}

fn report(answer: &Result<Plan, NoPlan>) -> JsValue {
    let report = values::value(&answer::fields(answer).into());
    if let Ok(plan) = answer {
        let poses =
            answer::with_trailer(plan).map_or_else(|| table(&plan.poses()), |it| table(&it));
        let _ = js_sys::Reflect::set(&report, &"poses".into(), &poses);
    }
    report
}
