//! Plans a TPCAP case, or with no file, a parallel park.
//!
//! `cargo run --release --example plan -- [CASE.csv [MARGIN]]`

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};
use tiltyard::planning::{Car, Pose, Task};

fn main() -> ExitCode {
    if let Err(cause) = run() {
        eprintln!("{cause}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let mut task = match arguments.next() {
        Some(path) => {
            let text = fs::read_to_string(&path).map_err(|cause| format!("{path}: {cause}"))?;
            Task::from_tpcap(&text)?
        }
        None => parallel_park(),
    };
    if let Some(margin) = arguments.next() {
        task.margin =
            (margin.parse()).map_err(|_| format!("The margin, “{margin}”, is not a number."))?;
    }

    let plan = task.plan()?;
    for step in plan.moves() {
        let wheel = match step.curvature {
            0.0 => "Straight",
            ..0.0 => "Full right lock",
            _ => "Full left lock",
        };
        let gear = if step.length < 0.0 {
            "reverse"
        } else {
            "forward"
        };
        println!("{wheel}, {gear} {:.2} m", step.length.abs());
    }
    println!(
        "Length {:.2} m, gear changes {}, clearance {:.3} m",
        plan.length(),
        plan.gear_changes(),
        plan.clearance()
    );
    Ok(())
}

/// A gap of 6 m between two cars, along a kerb.
fn parallel_park() -> Task {
    let car = Car::new(4.19, 1.825, 2.58, 0.745, 3.73);
    let parked = |x: f64| vec![[x, -0.9], [x + 4.5, -0.9], [x + 4.5, 0.9], [x, 0.9]];
    let kerb = vec![[-20.0, -1.2], [20.0, -1.2]];
    let mut task = Task::new(car, Pose::new(-6.0, 2.8, 0.0), Pose::new(1.65, 0.0, 0.0));
    task.obstacles = vec![parked(-4.5), parked(6.0), kerb];
    task
}
