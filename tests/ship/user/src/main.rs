//! Runs a scene and plans a path, through the public interface alone.

use tiltyard::Lab;
use tiltyard::planning::{Car, Pose, Task};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let mut lab = Lab::open(&arguments[1])?;
    lab.step(arguments[2].parse()?);
    println!("{}", lab.hash());

    let car = Car::new(4.19, 1.825, 2.58, 0.745, 3.73);
    let straight_on = Task::new(car, Pose::new(0.0, 0.0, 0.0), Pose::new(10.0, 0.0, 0.0));
    println!("{:.3} m", straight_on.plan()?.length());
    Ok(())
}
