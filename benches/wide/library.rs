//! Times each public call of `Lab` and `planning`. library.js gives it the inputs and prints the result.

use serde::Deserialize;
use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};
use tiltyard::Lab;
use tiltyard::planning::{Car, Task};

#[derive(Deserialize)]
struct Inputs {
    scenes: Vec<Scene>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Scene {
    name: String,
    address: String,
    /// With a recorded run.
    file: String,
}

/// Of TPCAP.
#[derive(Deserialize)]
struct Case {
    name: String,
    text: String,
}

/// A call, its input and its mean milliseconds.
type Row<'a> = (&'static str, &'a str, f64);

struct Timer<'a> {
    input: &'a str,
    rows: Vec<Row<'a>>,
}

impl<'a> Timer<'a> {
    fn new(input: &'a str) -> Self {
        let rows = Vec::new();
        Self { input, rows }
    }

    /// Repeats `call` for a while, with the count so far, and gives its first result.
    fn time<T>(&mut self, name: &'static str, mut call: impl FnMut(u32) -> T) -> T {
        let start = Instant::now();
        let (first, mut count) = (call(0), 1);
        while start.elapsed() < Duration::from_millis(20) {
            black_box(call(count));
            count += 1;
        }
        let mean = start.elapsed().as_secs_f64() * 1e3 / f64::from(count);
        self.rows.push((name, self.input, mean));
        first
    }
}

fn time_lab(scene: &Scene) -> Result<Vec<Row<'_>>, Box<dyn Error>> {
    let mut timer = Timer::new(&scene.name);
    timer.time("open", |_| Lab::open(&scene.address))?;
    let mut lab = timer.time("load", |_| Lab::load(&scene.file))?;
    let last = timer.time("last_tick", |_| lab.last_tick());
    lab.step(last);
    timer.time("tick", |_| lab.tick());
    timer.time("hash", |_| lab.hash());
    timer.time("state", |_| lab.state());
    timer.time("save", |_| lab.save());
    timer.time("seek", |count| {
        lab.seek(last * [37, 91][count as usize % 2] / 100)
    })?;
    lab.seek(last)?;
    timer.time("step(1)", |_| lab.step(1));
    timer.time("set", |count| {
        lab.set("vectors", ["1", "0"][count as usize % 2])
    })?;
    timer.time("drive", |_| lab.drive(0.1, 0.5))?;
    timer.time("release", |_| lab.release());
    Ok(timer.rows)
}

fn time_planning(case: &Case) -> Result<Vec<Row<'_>>, Box<dyn Error>> {
    let mut timer = Timer::new(&case.name);
    let mut task = timer.time("Task::from_tpcap", |_| Task::from_tpcap(&case.text))?;
    task.margin = 0.0;
    timer.time("Car::new", |_| {
        Car::new(4.19, 1.825, black_box(2.58), 0.745, 3.73)
    });
    timer.time("Task::new", |_| Task::new(task.car, task.start, task.goal));
    let plan = timer.time("Task::plan", |_| task.plan())?;
    let search = timer.time("Task::search", |_| task.search());
    timer.time("Search::progress", |_| search.progress());
    timer.time("Search::advance(60,000), the first", |_| {
        task.search().advance(60_000)
    });
    timer.time("Plan::moves", |_| plan.moves());
    timer.time("Plan::clearance", |_| plan.clearance());
    timer.time("Plan::margin", |_| plan.margin());
    let length = timer.time("Plan::length", |_| plan.length());
    timer.time("Plan::gear_changes", |_| plan.gear_changes());
    timer.time("Plan::end", |_| plan.end());
    timer.time("Plan::pose_at", |_| plan.pose_at(0.9 * length));
    timer.time("Plan::poses", |_| plan.poses());
    Ok(timer.rows)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Inputs { scenes, cases } = serde_json::from_reader(std::io::stdin().lock())?;
    let lab: Vec<_> = scenes.iter().map(time_lab).collect::<Result<_, _>>()?;
    let planning: Vec<_> = cases.iter().map(time_planning).collect::<Result<_, _>>()?;
    let (lab, planning) = (lab.concat(), planning.concat());
    println!(
        "{}",
        serde_json::json!({ "lab": lab, "planning": planning })
    );
    Ok(())
}
