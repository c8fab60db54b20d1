use super::*;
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
