//! Plans many files on all cores, and reports them in order.

use crate::Status;
use crate::error::{Error, open_scene};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Instant;
use tiltyard::planning::{Format, Options};
use walkdir::WalkDir;

/// Ends the names of what is written, so that a folder of cases can hold their plans too.
const SUFFIX: &str = ".plan";

#[derive(clap::Args)]
pub struct Arguments {
    /// Scene files, TPCAP cases, or folders to search for .json and .csv files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Metres to keep from obstacles
    #[arg(long, value_name = "M", default_value_t = Options::default().margin, value_parser = within(Options::MARGINS))]
    margin: f64,
    /// Steer only on the move, at so many metres a second
    #[arg(long, value_name = "V", value_parser = within(Options::SPEEDS))]
    speed: Option<f64>,
    /// Write each path as NAME.plan.csv in this folder
    #[arg(long, value_name = "FOLDER")]
    csv: Option<PathBuf>,
    /// Write each drawing as NAME.plan.svg in this folder
    #[arg(long, value_name = "FOLDER")]
    svg: Option<PathBuf>,
    /// Write each drawing as NAME.plan.dxf in this folder
    #[arg(long, value_name = "FOLDER")]
    dxf: Option<PathBuf>,
    /// How many files to plan at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

fn within([least, most]: [f64; 2]) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok();
        (number.filter(|it| RangeInclusive::new(least, most).contains(it)))
            .ok_or_else(|| format!("it must be a number from {least} to {most}"))
    }
}

struct Case {
    file: PathBuf,
    /// For what is written. No two cases have the same.
    name: String,
    /// From looking for it.
    error: Option<Error>,
}

fn is_case(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let stem = name.strip_suffix(".json").or(name.strip_suffix(".csv"));
    stem.is_some_and(|it| !it.ends_with(SUFFIX)) && !name.starts_with('.') && !path.is_dir()
}

/// Puts Case2 before Case10.
fn reading_order(entry: &walkdir::DirEntry) -> Vec<(usize, Vec<u8>)> {
    let name = entry.file_name().as_encoded_bytes();
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(|run| (run.len(), run.to_vec())).collect()
}

fn files_in(path: &Path) -> Vec<(PathBuf, Option<Error>)> {
    if !path.is_dir() {
        return vec![(path.to_owned(), None)];
    }
    let entries = WalkDir::new(path).sort_by_key(reading_order).into_iter();
    let found: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => is_case(entry.path()).then(|| (entry.into_path(), None)),
            Err(cause) => Some((
                cause.path()?.to_owned(),
                Some(Error::Unreadable(cause.into())),
            )),
        })
        .collect();
    match found.is_empty() {
        true => vec![(path.to_owned(), Some(Error::EmptyFolder))],
        false => found,
    }
}

fn cases(paths: &[PathBuf]) -> Vec<Case> {
    let mut uses = HashMap::new();
    let case = |(file, error): (PathBuf, _)| {
        let stem = file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let count = uses
            .entry(stem.to_lowercase())
            .and_modify(|it| *it += 1)
            .or_insert(1);
        let name = if *count == 1 {
            stem
        } else {
            format!("{stem}~{count}")
        };
        Case { file, name, error }
    };
    paths.iter().flat_map(|it| files_in(it)).map(case).collect()
}

struct Report {
    line: String,
    status: Status,
    length: f64,
    gear_changes: usize,
}

impl Arguments {
    fn report(&self, mut case: Case) -> Report {
        let file = case.file.to_string_lossy().into_owned();
        let planned = case
            .error
            .take()
            .map_or_else(|| self.plan(&case, &file), Err);
        planned.unwrap_or_else(|error| Report {
            line: json!({"file": file, "error": error.to_string()}).to_string(),
            status: Status::BadInput,
            length: 0.0,
            gear_changes: 0,
        })
    }

    fn plan(&self, case: &Case, file: &str) -> Result<Report, Error> {
        let mut options = Options::default();
        (options.margin, options.speed) = (self.margin, self.speed);
        let answer = open_scene(&case.file)?.plan(options)?;
        let exports = [
            (&self.csv, Format::Csv),
            (&self.svg, Format::Svg),
            (&self.dxf, Format::Dxf),
        ];
        for (folder, format) in exports.into_iter().filter(|_| answer.plan().is_some()) {
            if let Some(folder) = folder {
                let path = folder.join(format!("{}{SUFFIX}.{}", case.name, format.extension()));
                let text = answer.export(format)?;
                std::fs::create_dir_all(folder)
                    .and_then(|()| std::fs::write(&path, text))
                    .map_err(|cause| Error::from(cause).in_file(&path))?;
            }
        }
        Ok(Report {
            line: format!("{{\"file\":{},{}", json!(file), &answer.json()[1..]),
            status: answer.plan().map_or(Status::Failure, |_| Status::Success),
            length: answer.plan().map_or(0.0, |it| it.length()),
            gear_changes: answer.plan().map_or(0, |it| it.gear_changes()),
        })
    }
}

#[derive(Default)]
struct Summary {
    /// By status.
    counts: [usize; 3],
    length: f64,
    gear_changes: usize,
}

pub fn all(arguments: &Arguments) -> Result<Status, Error> {
    let (began, cases) = (Instant::now(), cases(&arguments.files));
    let threads = arguments.jobs.map_or(0, |it| it.get().min(cases.len()));
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()?;
    let bar = ProgressBar::new(cases.len() as u64);
    let (mut summary, mut worst) = (Summary::default(), Status::Success);
    std::thread::scope(|scope| {
        let (sender, reports) = mpsc::channel();
        // A bridge hands the cases out in order, so that few reports wait for an earlier one.
        let plan = move || {
            let send = |(index, case)| sender.send((index, arguments.report(case))).ok();
            cases
                .into_iter()
                .enumerate()
                .par_bridge()
                .try_for_each(send)
        };
        scope.spawn(|| pool.install(plan));
        let (mut waiting, mut next) = (BTreeMap::new(), 0);
        for (index, report) in reports {
            bar.inc(1);
            waiting.insert(index, report);
            while let Some(report) = waiting.remove(&next) {
                bar.suspend(|| writeln!(io::stdout(), "{}", report.line))?;
                summary.counts[report.status as usize] += 1;
                summary.length += report.length;
                summary.gear_changes += report.gear_changes;
                (worst, next) = (worst.max(report.status), next + 1);
            }
        }
        io::Result::Ok(())
    })?;
    bar.finish_and_clear();
    let Summary {
        counts: [found, missed, bad],
        length,
        gear_changes,
    } = summary;
    eprintln!(
        "planned: {found}, not found: {missed}, bad files: {bad}; length: {length:.1} m, gear changes: {gear_changes}; time: {:.2} s",
        began.elapsed().as_secs_f64()
    );
    Ok(worst)
}
