//! Tiltyard on the command line. docs/command-line.md is its manual.

mod error;
mod path_file;
mod plan;

use clap::{Parser, Subcommand};
use error::{Error, open_scene, read_file};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Plans parking manoeuvres, checks anyone's paths and replays runs, with the same code as the page.
///
/// A FILE is a Tiltyard scene file or a TPCAP case. The exit status is 0 if all is well, 1 if no plan
/// was found, a path is not valid or a replay differs, and 2 for a bad file or argument.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Plan each file, and print one line of JSON for each, in order
    Plan(plan::Arguments),
    /// Judge a path, and print the verdict as JSON
    Check {
        /// The scene file or TPCAP case
        file: PathBuf,
        /// A plan's JSON, or CSV with the x, y and yaw of the rear axle's middle
        path: PathBuf,
    },
    /// Play a file's recorded run, and print what the page plots as CSV
    Run {
        /// The scene file
        file: PathBuf,
        /// Run so many ticks of 1/60 s, whatever was recorded
        #[arg(long)]
        ticks: Option<u32>,
    },
}

/// In the order of the exit statuses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success,
    Failure,
    BadInput,
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Plan(arguments) => plan::all(&arguments),
        Command::Check { file, path } => check(&file, &path),
        Command::Run { file, ticks } => run(&file, ticks),
    };
    let status = outcome.unwrap_or_else(|error| match error {
        // The reader, such as `head`, has all that it wants.
        Error::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Status::Success,
        error => {
            eprintln!("error: {error}");
            Status::BadInput
        }
    });
    ExitCode::from(status as u8)
}

fn check(file: &Path, path: &Path) -> Result<Status, Error> {
    let lab = open_scene(file).map_err(|cause| cause.in_file(file))?;
    let poses = read_file(path)
        .and_then(|bytes| Ok(path_file::read(tiltyard::file_text(&bytes)?)?))
        .map_err(|cause| cause.in_file(path))?;
    let verdict = lab
        .check(&poses)
        .map_err(|cause| Error::from(cause).in_file(file))?;
    let line = serde_json::json!({
        "valid": verdict.fault.is_none(),
        "fault": verdict.fault.map(|it| it.to_string()),
        "length": verdict.length,
        "gearChanges": verdict.gear_changes,
        "clearance": verdict.clearance,
    });
    writeln!(io::stdout(), "{line}")?;
    Ok(verdict.fault.map_or(Status::Success, |_| Status::Failure))
}

fn run(file: &Path, ticks: Option<u32>) -> Result<Status, Error> {
    let mut lab = open_scene(file).map_err(|cause| cause.in_file(file))?;
    let recorded = Some(lab.last_tick()).filter(|it| *it > 0);
    let last = ticks
        .or(recorded)
        .ok_or_else(|| Error::NoRun.in_file(file))?;
    let (mut out, mut status) = (io::BufWriter::new(io::stdout().lock()), Status::Success);
    out.write_all((lab.csv_header() + &lab.csv_row()).as_bytes())?;
    while lab.tick() < last {
        lab.step(1);
        out.write_all(lab.csv_row().as_bytes())?;
        if Some(lab.tick()) == recorded && lab.replay_differs() {
            eprintln!("warning: the replay does not end as the recorded run did");
            status = Status::Failure;
        }
    }
    out.flush()?;
    Ok(status)
}
