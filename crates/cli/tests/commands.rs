//! The commands, run as a person runs them, in a folder of their own.

use serde_json::{Value, json};
use std::fs;
use std::process::Command;
use tempfile::TempDir;
use tiltyard::Lab;
use tiltyard::planning::Pose;

/// From (7, 3) into a gap between two blocks.
const GAP: &str = "7,3,0,0,0,0,2,4,4,-6,-1,-2,-1,-2,1,-6,1,5,-1,9,-1,9,1,5,1";
/// The goal is inside a block.
const BLOCKED: &str = "20,0,0,0,0,0,1,4,-6,-1,2,-1,2,1,-6,1";

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.0.path().join("cases")).unwrap();
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The exit status, the output and the messages.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard-cli"));
        let done = command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [out, messages] = [done.stdout, done.stderr].map(|it| String::from_utf8(it).unwrap());
        (done.status.code().unwrap(), out, messages)
    }

    fn fault(&self, case: &str, poses: &[Vec<f64>]) -> String {
        self.write("path.json", &json!(poses).to_string());
        let (status, out, _) = self.run(&format!("check {case} path.json"));
        let verdict: Value = out.parse().unwrap();
        assert_eq!(verdict["valid"], status == 0);
        assert!(status <= 1);
        verdict["fault"].as_str().unwrap_or("none").to_owned()
    }

    fn poses(&self, arguments: &str) -> Vec<Vec<f64>> {
        let mut plan: Value = self.run(arguments).1.parse().unwrap();
        serde_json::from_value(plan["poses"].take()).unwrap()
    }
}

#[test]
fn a_folder_is_planned_in_order_past_a_bad_file_and_its_cases_are_left_alone() {
    let files = [
        ("cases/Case10.csv", GAP),
        ("cases/Case2.CSV", "1,2,x"),
        ("cases/Case1.csv", BLOCKED),
        ("cases/notes.txt", ""),
    ];
    let folder = Folder::with(&files);
    for jobs in [1, 3] {
        let (status, out, summary) = folder.run(&format!(
            "plan cases gone.csv -j {jobs} --csv cases --svg out --dxf out"
        ));
        let lines: Vec<Value> = out.lines().map(|it| it.parse().unwrap()).collect();
        let seen = lines
            .iter()
            .map(|it| json!([it["file"], it["found"], it["error"].is_string()]));
        let expected = json!([
            ["cases/Case1.csv", false, false],
            ["cases/Case2.CSV", null, true],
            ["cases/Case10.csv", true, false],
            ["gone.csv", null, true]
        ]);
        assert_eq!((status, Value::from_iter(seen)), (2, expected));
        assert!(
            summary.starts_with("planned: 1, not found: 1, bad files: 2"),
            "{summary}"
        );
    }
    assert_eq!(folder.read("cases/Case10.csv"), GAP);
    assert!(folder.read("out/Case10.plan.svg").contains("</svg>"));
    assert!(
        folder
            .read("out/Case10.plan.dxf")
            .trim_end()
            .ends_with("EOF")
    );
    assert_eq!(
        folder.run("check cases/Case10.csv cases/Case10.plan.csv").0,
        0
    );
    for (arguments, status) in [
        ("plan cases/Case10.csv", 0),
        ("plan cases/Case1.csv", 1),
        ("plan cases --margin 9", 2),
        ("--help", 0),
    ] {
        assert_eq!(folder.run(arguments).0, status, "{arguments}");
    }
}

#[test]
fn check_measures_a_straight_drive_and_names_each_fault() {
    // The car is 1.942 m wide, and the block's side is 2 m from its middle.
    let folder = Folder::with(&[("case.csv", "0,0,0,20,0,0,1,4,9,2,10,2,10,3,9,3")]);
    folder.write("path.csv", "x,y,yaw\n0,0,0\n22,0,0\n20,0,0");
    let verdict: Value = folder.run("check case.csv path.csv").1.parse().unwrap();
    assert_eq!(
        json!([verdict["valid"], verdict["length"], verdict["gearChanges"]]),
        json!([true, 24.0, 1])
    );
    assert!((verdict["clearance"].as_f64().unwrap() - 1.029).abs() < 1e-3);

    let line = |place: &dyn Fn(f64) -> [f64; 3]| {
        Vec::from_iter((0..=400).map(|it| place(f64::from(it) / 20.0).to_vec()))
    };
    let circle = |r: f64| {
        line(&|s| {
            let Pose { x, y, yaw } = Pose::default().advanced(s, 1.0 / r);
            [x, y, yaw]
        })
    };
    for (poses, fault) in [
        (line(&|s| [s + 0.1, 0.0, 0.0]), "does not begin"),
        (line(&|s| [s * 0.99, 0.0, 0.0]), "does not stop"),
        (line(&|s| [s, 0.02 * s, 0.0]), "sideways"),
        (circle(2.97), "lock"),
        (circle(3.01), "does not stop"),
        (circle(20.0), "touches"),
        (vec![vec![0.0; 3], vec![1e300, 0.0, 0.0]], "longer than"),
    ] {
        let found = folder.fault("case.csv", &poses);
        assert!(found.contains(fault), "{found}, not {fault}");
    }
    folder.write("wall.csv", "0,0,0,20,0,0,1,4,9,-5,9.001,-5,9.001,5,9,5");
    assert!(
        folder
            .fault("wall.csv", &[vec![0.0; 3], vec![20.0, 0.0, 0.0]])
            .contains("touches")
    );
}

#[test]
fn check_passes_our_plans_though_they_are_rounded_or_thinned() {
    let folder = Folder::with(&[("gap.csv", GAP)]);
    for preset in ["driveway", "hard", "caravan"] {
        let lab = Lab::open(&format!("scene=parking&preset={preset}")).unwrap();
        folder.write(&format!("{preset}.json"), &lab.save());
    }
    for case in ["gap.csv", "driveway.json", "hard.json", "caravan.json"] {
        let poses = folder.poses(&format!("plan {case}"));
        let rounded = poses
            .iter()
            .map(|pose| Vec::from_iter(pose.iter().map(|it| (it * 1e3).round() / 1e3)));
        let thinned = poses.iter().step_by(3).chain(poses.last()).cloned();
        for path in [poses.clone(), rounded.collect(), thinned.collect()] {
            assert_eq!(folder.fault(case, &path), "none", "{case}");
        }
    }
    assert_eq!(
        folder.fault("gap.csv", &folder.poses("plan gap.csv --margin 0")),
        "none"
    );
    let mut rigid = folder.poses("plan caravan.json");
    rigid.iter_mut().for_each(|pose| pose[5] = pose[2]);
    assert!(
        folder
            .fault("caravan.json", &rigid)
            .contains("trailer does not follow")
    );
}

#[test]
fn run_prints_a_row_for_each_tick_and_tells_a_replay_that_differs() {
    let mut file: Value = Lab::open("scene=bead&drag=0")
        .unwrap()
        .save()
        .parse()
        .unwrap();
    let folder = Folder::with(&[("scene.json", &file.to_string())]);
    assert!(folder.run("run scene.json").2.contains("--ticks"));
    let (status, csv, _) = folder.run("run scene.json --ticks 12");
    let height = |row: &str| row.split(',').nth(1).unwrap().parse::<f64>().unwrap();
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!((status, rows.len()), (0, 14));
    assert!((height(rows[1]) - height(rows[13]) - 9.81 * 0.2 * 0.2 / 2.0).abs() < 1e-5);

    let mut lab = Lab::load(&file.to_string()).unwrap();
    lab.step(12);
    for (hash, status) in [(lab.hash(), 0), ("0".repeat(16), 1)] {
        file["run"] = json!({"ticks": 12, "hash": hash, "changes": []});
        folder.write("run.json", &file.to_string());
        let done = folder.run("run run.json");
        assert_eq!((done.0, done.1), (status, csv.clone()));
    }
}
