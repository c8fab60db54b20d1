//! How far ahead the way is free of road users.

use super::{GENTLE_BRAKING, Surroundings, safe_gap};
use tiltyard_vehicle::parts::Height;
use tiltyard_vehicle::trailer::Stance;

/// How much of the `left` metres can be driven without nearing a road user. `after` says how the
/// vehicle then stands, and it turns no more tightly than `curvature`.
pub(super) fn free_distance(
    around: &Surroundings,
    left: f64,
    curvature: f64,
    after: &dyn Fn(f64) -> Stance,
) -> f64 {
    const STEP: f64 = 0.2;
    /// Metres short of someone at which to stop.
    const COURTESY: f64 = 0.8;
    /// Seconds ahead that others' motion is foreseen.
    const FORESIGHT: [f64; 3] = [0.0, 0.6, 1.2];
    let (car, vehicle) = (around.car, around.vehicle);
    let horizon = left.min(car.speed * car.speed / (2.0 * GENTLE_BRAKING) + COURTESY + 3.0 * STEP);
    let gap_after =
        |distance: f64, other: &[_]| vehicle.overall_gap(after(distance), other, Height::Tall);
    let (length, reach) = (
        vehicle.overall_length(),
        vehicle.overall_length() + vehicle.width,
    );
    // No point of the car moves further than this, however it turns.
    let travel = (horizon + STEP) * (1.0 + curvature.abs() * reach);
    let mut free = left;
    for user in around.traffic.users() {
        let range = horizon + length + user.vehicle().length + 2.0 * user.speed.abs();
        if user.pose.position().distance(car.pose.position()) > range {
            continue;
        }
        for seconds in FORESIGHT
            .into_iter()
            .filter(|&it| it == 0.0 || user.speed != 0.0)
        {
            let other = user.body().map(|corner| corner + user.velocity() * seconds);
            let gap_now = gap_after(0.0, &other);
            if gap_now - travel > safe_gap(user) + 1e-3 {
                continue;
            }
            // Whoever is near already holds the car up only if it would come nearer still.
            let least = (safe_gap(user) + 1e-3).min(gap_now - 1e-3);
            let samples = (1..=(horizon / STEP).ceil() as u32)
                .map(|count| (f64::from(count) * STEP).min(left));
            if let Some(blocked) = { samples }.find(|&distance| gap_after(distance, &other) < least)
            {
                free = free.min(blocked - COURTESY);
            }
        }
    }
    // Creeping up by inches would only look nervous.
    if free < left && free < 2.0 * STEP && car.speed == 0.0 {
        0.0
    } else {
        free.max(0.0)
    }
}
