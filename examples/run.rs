//! Runs a scene with no screen, and prints the hash of where it ends.
//!
//!     cargo run --example run -- 'scene=parking&preset=hard&seed=7' 600
//!     cargo run --example run -- my-run.json
//!
//! With no count of ticks, it plays the run that the file or link holds.

use std::error::Error;
use std::process::ExitCode;
use tiltyard::Lab;

fn run() -> Result<String, Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let source = arguments.next().ok_or("usage: run FILE|ADDRESS [TICKS]")?;
    let mut lab = if source.contains('=') {
        Lab::open(&source)?
    } else {
        Lab::load(&std::fs::read_to_string(source)?)?
    };
    let ticks = arguments
        .next()
        .map_or(Ok(lab.last_tick()), |text| text.parse())?;
    lab.step(ticks);
    Ok(lab.hash())
}

fn main() -> ExitCode {
    match run() {
        Ok(hash) => println!("{hash}"),
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}
