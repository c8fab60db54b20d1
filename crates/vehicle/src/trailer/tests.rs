use super::*;
use crate::car::Vehicle;
use crate::library::Model;
use std::f64::consts::PI;
use tiltyard_geometry::polygon::nearest_in_polygon;
use tiltyard_geometry::random::Random;

fn trailer(hitch: f64, wheelbase: f64) -> Trailer {
    Trailer {
        hitch,
        wheelbase,
        length: wheelbase + 1.0,
        width: 2.0,
        rear_overhang: 1.5,
        max_angle: 1.2,
    }
}

/// The hitch angle at each of a thousand steps, by the classical Runge-Kutta method.
fn integrated(trailer: &Trailer, mut angle: f64, distance: f64, curvature: f64) -> Vec<f64> {
    let rate =
        |a: f64| curvature - (sin(a) - trailer.hitch * curvature * cos(a)) / trailer.wheelbase;
    let step = distance / 1000.0;
    let next = |_| {
        let first = rate(angle);
        let second = rate(angle + step * first / 2.0);
        let third = rate(angle + step * second / 2.0);
        angle += step * (first + 2.0 * (second + third) + rate(angle + step * third)) / 6.0;
        angle
    };
    (0..1000).map(next).collect()
}

#[test]
fn the_closed_forms_agree_with_numerical_integration() {
    let mut random = Random::new(1, 0);
    let mut jackknives = 0;
    for case in 0..400 {
        let trailer = trailer(random.between(-1.0, 2.5), random.between(2.0, 12.0));
        let (angle, distance) = (random.between(-1.2, 1.2), random.between(-20.0, 20.0));
        let curvature = match case % 8 {
            0 => 0.0,
            _ => random.between(-0.3, 0.3),
        };
        let angles = integrated(&trailer, angle, distance, curvature);
        let error = wrap_angle(trailer.angle_after(angle, distance, curvature) - angles[999]);
        assert!(error.abs() < 1e-7, "case {case}: {error}");
        let folded = angles.iter().position(|it| it.abs() > trailer.max_angle);
        let step = trailer.jackknife(angle, distance, curvature);
        let step = step.map(|reach| (1000.0 * reach / distance) as usize);
        assert_eq!(step, folded, "case {case}");
        jackknives += usize::from(folded.is_some());
    }
    assert!((100..300).contains(&jackknives));
}

#[test]
fn a_jackknifed_trailer_can_be_pulled_out_but_not_pushed_further() {
    let trailer = trailer(1.0, 4.0);
    assert_eq!(trailer.jackknife(1.2, -0.1, 0.0), Some(0.0));
    assert_eq!(trailer.jackknife(1.2, 50.0, 0.0), None);
}

#[test]
fn on_a_circle_the_axle_settles_on_the_radius_that_pythagoras_gives() {
    for (hitch, wheelbase, radius) in [(1.1, 4.2, 6.0), (0.0, 7.8, 10.0), (-0.5, 7.8, 12.0)] {
        let trailer = trailer(hitch, wheelbase);
        let angle = trailer.angle_after(0.0, 400.0, 1.0 / radius);
        let axle = trailer.pose(Pose::new(radius, 0.0, std::f64::consts::FRAC_PI_2), angle);
        let expected = (radius * radius + hitch * hitch - wheelbase * wheelbase).sqrt();
        assert!((axle.position().length() - expected).abs() < 1e-9);
        assert!((trailer.steady_angle(1.0 / radius).unwrap() - angle).abs() < 1e-9);
        assert!((trailer.steady_curvature(angle) * radius - 1.0).abs() < 1e-9);
        assert!((trailer.tractor_pose(axle, angle).x - radius).abs() < 1e-9);
    }
}

/// The front axle's middle runs straight, round half a circle about the origin, and straight again.
/// Gives the least distance from the origin to the inner end of the last axle.
fn least_inside_radius(vehicle: &Vehicle, radius: f64) -> f64 {
    const STEP: f64 = 0.005;
    let trailer = vehicle.trailer.unwrap();
    let (mut pose, mut angle) = (Pose::new(-vehicle.wheelbase, -radius, 0.0), 0.0);
    let mut least = f64::INFINITY;
    while pose.y < 0.0 || pose.x > -3.0 * trailer.wheelbase {
        let front = pose.to_world(DVec2::X * vehicle.wheelbase);
        let bearing = match front.x >= 0.0 {
            true => angle_of(front.perp()),
            false => PI * f64::from(front.y > 0.0),
        };
        let curvature = vehicle.curvature(wrap_angle(bearing - pose.yaw));
        pose = pose.advanced(STEP, curvature);
        angle = trailer.angle_after(angle, STEP, curvature);
        let inner = trailer
            .pose(pose, angle)
            .to_world(DVec2::Y * trailer.width / 2.0);
        least = least.min(inner.length());
        assert!(angle.abs() <= trailer.max_angle, "it jackknifes at {angle}");
    }
    least
}

#[test]
fn the_design_semi_trailers_have_their_published_inside_radii() {
    const FOOT: f64 = 0.3048;
    for (model, centre_line, published) in [(Model::Wb40, 36.0, 19.3), (Model::Wb62, 41.0, 7.4)] {
        let inside = least_inside_radius(&model.vehicle(), centre_line * FOOT) / FOOT;
        assert!((inside - published).abs() < 0.1, "{model:?}: {inside} ft");
    }
}

#[test]
fn the_european_semi_trailer_circles_within_the_ring_of_12_5_and_5_3_m() {
    let vehicle = Model::EuropeanSemi.vehicle();
    let trailer = vehicle.trailer.unwrap();
    // The outer front corner runs on the outer circle.
    let radius = (12.5 * 12.5 - vehicle.reach() * vehicle.reach()).sqrt() - vehicle.width / 2.0;
    let angle = trailer.steady_angle(1.0 / radius).unwrap();
    assert!(radius >= vehicle.least_radius() && angle <= trailer.max_angle);
    let pose = Pose::new(0.0, -radius, 0.0);
    for body in [vehicle.body(pose), trailer.body(pose, angle)] {
        assert!(body.iter().all(|corner| corner.length() < 12.5 + 1e-9));
        let inside = nearest_in_polygon(DVec2::ZERO, &body).length();
        assert!(inside >= 5.3, "{inside}");
    }
}
