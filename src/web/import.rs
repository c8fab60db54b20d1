//! Reads a plan's file off the page's thread: a drawing in a worker, and a picture or a PDF through www/images.js.

use super::dom::{call, property, when_settled};
use super::page;
use super::parts::{self, Job};
use super::values::{given, option, thrown, wrong_type};
use crate::app::protocol::{Call, Reply, Request};
use crate::document::file::too_large;
use crate::document::image::Image;
use crate::import::format::Format;
use crate::import::{Options, Page, Report, Task};
use crate::ui::Error;
use crate::ui::errors::Worded;
use glam::DVec2;
use js_sys::{Array, Float64Array, JSON, Promise, Uint8Array};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use tiltyard_cad::{Curve, Drawing, ReadError};
use tiltyard_geometry::Bounds;
use tiltyard_sim::lot::Underlay;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

/// More would take a phone's whole memory to decode.
const MOST_MEGAPIXELS: u32 = 200;

#[wasm_bindgen(js_namespace = tiltyardImages)]
extern "C" {
    #[wasm_bindgen(js_name = fromFile)]
    fn picture_of_file(file: &Blob, most_pixels: u32) -> JsValue;
    #[wasm_bindgen(js_name = fromPage)]
    fn picture_of_page(pdf: &JsValue, number: u32) -> JsValue;
}

/// A file that is being read. Once it is stopped, it reports nothing.
struct Reading {
    file: Blob,
    format: Format,
    tell: Box<dyn Fn(Report)>,
    is_stopped: Cell<bool>,
    job: RefCell<Option<Job>>,
    pdf: RefCell<JsValue>,
    /// The page of it that was last asked for.
    page: Cell<u32>,
}

thread_local! {
    /// The file of the import's panel.
    static SHOWN: RefCell<Option<Rc<Reading>>> = const { RefCell::new(None) };
}

/// Opens the import's panel on a file.
pub fn begin(name: String, file: Blob, format: Format) {
    carry_out(Task::Stop);
    let tell = |report| {
        page::send(Request::Import(report));
    };
    tell(Report::Began { name });
    let reading = Reading::new(file, format, Box::new(tell));
    SHOWN.set(Some(reading.clone()));
    reading.start();
}

pub fn carry_out(task: Task) {
    let Some(reading) = SHOWN.with_borrow(Clone::clone) else {
        return;
    };
    match task {
        Task::Retry => reading.start(),
        Task::DrawPage(number) => reading.draw_page(number),
        Task::Stop => {
            SHOWN.set(None);
            reading.stop();
        }
    }
}

impl Reading {
    fn new(file: Blob, format: Format, tell: Box<dyn Fn(Report)>) -> Rc<Self> {
        Rc::new(Self {
            file,
            format,
            tell,
            is_stopped: false.into(),
            job: None.into(),
            pdf: RefCell::default(),
            page: 1.into(),
        })
    }

    fn report(&self, report: Report) {
        if !self.is_stopped.get() {
            (self.tell)(report);
        }
    }

    fn stop(&self) {
        self.is_stopped.set(true);
        self.job.take().inspect(Job::cancel);
        call(&self.pdf.take(), "close", &JsValue::UNDEFINED);
    }

    fn start(self: Rc<Self>) {
        match self.format {
            Format::Picture => {
                let picture = picture_of_file(&self.file, MOST_MEGAPIXELS * 1_000_000);
                self.await_page(&picture, 1, 1);
            }
            Format::Pdf => parts::load("pdf", move |part| match part {
                Ok(part) => self.clone().open_pdf(&part),
                Err(cause) => self.report(Report::Unloaded(cause)),
            }),
            _ => when_settled(&self.file.array_buffer(), move |bytes| match bytes {
                _ if self.is_stopped.get() => {}
                Ok(bytes) => self.clone().read_drawing(&Uint8Array::new(&bytes)),
                Err(_) => self.report(Report::Failed(error!("error.unreadable"))),
            }),
        }
    }

    fn read_drawing(self: Rc<Self>, bytes: &JsValue) {
        let reading = self.clone();
        let job = Job::start("cad", "read", bytes, move |report| {
            reading.report(match report {
                parts::Report::Progress(share) => Report::Progress(share.as_f64().unwrap_or(0.0)),
                parts::Report::Unloaded(cause) => Report::Unloaded(cause),
                parts::Report::Done(answer) | parts::Report::Failed(answer) => {
                    reading.drawing(&answer)
                }
            });
        });
        self.job.replace(Some(job));
    }

    /// Any answer but the JSON and the curves is what the reader threw, on a panic or for lack of memory.
    fn drawing(&self, answer: &JsValue) -> Report {
        let failure = match self.format {
            Format::Dwg => ReadError::Dwg,
            _ => ReadError::Damaged,
        };
        let json = property(answer, "0").as_string().unwrap_or_default();
        match serde_json::from_str(&json).unwrap_or(Err(failure)) {
            Ok(drawing) => Report::Drawing(Drawing {
                curves: Curve::unpack(
                    &property(answer, "1")
                        .unchecked_into::<Float64Array>()
                        .to_vec(),
                ),
                ..drawing
            }),
            Err(cause) => Report::Failed(Error::new(cause.worded())),
        }
    }

    fn open_pdf(self: Rc<Self>, part: &JsValue) {
        let opening = call(part, "open", &self.file).unwrap_or_default();
        when_settled(&opening, move |pdf| match pdf {
            Ok(pdf) => {
                self.pdf.replace(pdf);
                match self.is_stopped.get() {
                    true => self.stop(),
                    false => self.clone().draw_page(1),
                }
            }
            Err(cause) => self.fail(&cause),
        });
    }

    fn draw_page(self: Rc<Self>, number: u32) {
        let pdf = self.pdf.borrow().clone();
        let count = property(&pdf, "pages").as_f64().unwrap_or(1.0);
        self.await_page(&picture_of_page(&pdf, number), number, count as u32);
    }

    fn await_page(self: Rc<Self>, picture: &JsValue, number: u32, count: u32) {
        self.page.set(number);
        when_settled(picture, move |picture| match picture {
            _ if self.page.get() != number => {}
            Ok(picture) => {
                let size = |name| property(&picture, name).as_f64().unwrap_or(1.0);
                let pixels = DVec2::new(size("width"), size("height"));
                let image = Image::read(&property(&picture, "url").as_string().unwrap_or_default());
                let page = |image| Page {
                    number,
                    count,
                    image,
                    pixels,
                };
                self.report(image.map(page).map_or_else(Report::Failed, Report::Page));
            }
            Err(cause) => self.fail(&cause),
        });
    }

    fn fail(&self, cause: &JsValue) {
        let name = property(cause, "name");
        self.report(Report::Failed(match self.format {
            Format::Pdf if name == "PasswordException" => error!("import.error.password"),
            Format::Pdf => error!("import.error.pdf"),
            _ if name == "RangeError" => error!("import.error.pixels", most = MOST_MEGAPIXELS),
            _ => error!("import.error.picture"),
        }));
    }
}

/// Tells a file's format from its start, and refuses a file that is too large for it.
pub fn sort(file: &Blob, then: impl Fn(Result<Format, Error>) + 'static) {
    let size = file.size();
    let head = file.slice_with_i32_and_i32(0, Format::HEAD_BYTES as i32);
    when_settled(
        &head.map_or(JsValue::NULL, |it| it.array_buffer().into()),
        move |head| {
            then(
                match head.map(|it| Format::of(&Uint8Array::new(&it).to_vec())) {
                    Ok(format) if size > format.most_bytes() as f64 => {
                        Err(too_large(format.most_bytes()))
                    }
                    format => format.map_err(|_| error!("error.unreadable")),
                },
            );
        },
    );
}

/// `tiltyard.importPlan`.
pub fn import_plan(file: &JsValue, options: &JsValue) -> Promise {
    Promise::new(&mut |resolve, reject| {
        let settle = Rc::new(move |outcome: Result<JsValue, Error>| {
            let _ = match outcome {
                Ok(summary) => resolve.call1(&JsValue::UNDEFINED, &summary),
                Err(cause) => reject.call1(&JsValue::UNDEFINED, &thrown(cause)),
            };
        });
        if let Err(cause) = read_options(options).and_then(|it| read_plan(file, it, settle.clone()))
        {
            settle(Err(cause));
        }
    })
}

fn read_plan(
    file: &JsValue,
    options: Options,
    settle: Rc<dyn Fn(Result<JsValue, Error>)>,
) -> Result<(), Error> {
    // A blob from another frame is no instance of this one's class.
    if !property(file, "arrayBuffer").is_function() {
        return Err(wrong_type("blob", msg!("type.blob")));
    }
    let name = property(file, "name").as_string().unwrap_or_default();
    let tell = Rc::new(move |report| match report {
        Report::Drawing(drawing) => {
            let call = Call::ImportPlan(name.clone(), Box::new((drawing, options.clone())));
            settle(page::ask(Request::Call(call)).map(|reply| match reply {
                Reply::Text(json) => JSON::parse(&json).unwrap_or_default(),
                _ => JsValue::UNDEFINED,
            }));
        }
        Report::Failed(cause) | Report::Unloaded(cause) => settle(Err(cause)),
        _ => {}
    });
    let file: Blob = file.clone().unchecked_into();
    sort(&file.clone(), move |format| match format {
        Ok(format @ (Format::Dxf | Format::Dwg)) => {
            let tell = tell.clone();
            Reading::new(file.clone(), format, Box::new(move |report| tell(report))).start();
        }
        Ok(_) => tell(Report::Failed(error!("import.error.not-dxf"))),
        Err(cause) => tell(Report::Failed(cause)),
    });
    Ok(())
}

fn read_options(options: &JsValue) -> Result<Options, Error> {
    let field = |name| option(options, name).map(|it| it.filter(|it| !it.is_null()));
    let list = |value: JsValue| Array::is_array(&value).then(|| Array::from(&value).to_vec());
    let solid = field("solid")?.map(|names| {
        let names = list(names).and_then(|it| it.iter().map(JsValue::as_string).collect());
        names.ok_or_else(|| wrong_type("solid", msg!("type.names")))
    });
    let crop = field("crop")?.map(|corners| {
        let numbers: Option<Vec<f64>> =
            list(corners).and_then(|it| it.iter().map(JsValue::as_f64).collect());
        match numbers.as_deref() {
            Some(&[left, bottom, right, top]) if left < right && bottom < top => Ok(Bounds::new(
                DVec2::new(left, bottom),
                DVec2::new(right, top),
            )),
            _ => Err(wrong_type("crop", msg!("type.box"))),
        }
    });
    let units = [*Underlay::UNITS.start(), *Underlay::UNITS.end()];
    Ok(Options {
        solid: solid.transpose()?.unwrap_or_default(),
        unit: field("unit")?
            .map(|it| given(&it).number("unit", units))
            .transpose()?,
        crop: crop.transpose()?,
    })
}
