//! The driving aids for a trailer.

use super::aids::{ALARM, draw_dashes, draw_lane, trace};
use crate::action::Edit;
use crate::scenes::driving::Player;
use crate::scenes::parking::params::TRAILER_KNOB;
use crate::scenes::parking::simulation::ParkingSimulation;
use crate::ui::markup::{Node, icon_button};
use glam::{DVec2, dvec2};
use std::f64::consts::PI;
use tiltyard_geometry::math::direction;
use tiltyard_render::palette::{AMBER, NIGHT, WHITE};
use tiltyard_render::picture::Picture;
use tiltyard_vehicle::car::Car;
use tiltyard_vehicle::knob::Knob;

/// The lines look ahead by the trailer's wheelbase and so many metres more.
const FURTHER: f64 = 2.0;
const STEPS: usize = 24;
/// The shares of the angle of a jackknife from which the gauge shows, and from which it is red.
const GAUGE: (f64, f64) = (0.55, 0.8);

/// A knob, between the two ways that it turns.
const KNOB_ICON: &str = "M12 8a6 6 0 1 0 0 12a6 6 0 0 0 0-12zM12 8v5M4 8a10.5 10.5 0 0 1 16 0M3.5 4.5L4 8l3.5-.5M20.5 4.5L20 8l-3.5-.5";

/// Switches the knob, for a vehicle that has a trailer. While it steers, the touch wheel looks like one.
pub(super) fn knob_button(sim: &ParkingSimulation) -> Option<Node> {
    let (player, is_on) = (&sim.attempt.player, sim.params.trailer_knob);
    player.vehicle.trailer.map(|_| {
        let switch = Edit::Set(&TRAILER_KNOB, (!is_on).into());
        icon_button(KNOB_ICON, tr!(TRAILER_KNOB.label), switch)
            .class("icon-button knob-switch")
            .attr("aria-pressed", is_on)
            .flag("data-steers", player.knob.is_some())
    })
}

/// The vehicle at even steps through `length` metres, as far as any jackknife. The steering is
/// held, or else the knob is.
fn forecast(player: &Player, from: Car, length: f64) -> Vec<Car> {
    let vehicle = &player.vehicle;
    let distance = length / STEPS as f64 * if player.in_reverse { -1.0 } else { 1.0 };
    let knob = Knob::of(vehicle).zip(player.knob);
    let step = |car: &Car| {
        let steer = knob.map_or(car.steer, |(knob, set)| knob.steer(set, car.hitch_angle));
        let car = Car { steer, ..*car };
        (car.jackknife(vehicle, distance).is_none()).then(|| car.advanced(vehicle, distance))
    };
    std::iter::successors(Some(from), step)
        .take(STEPS + 1)
        .collect()
}

/// In reverse, where the trailer's tail will go, with a red bar where it would jackknife. Going
/// forward, dashes follow its inner wheel, which cuts the corner.
pub(super) fn draw_trailer_lines(picture: &mut Picture, player: &Player, blend: f64) {
    let Some(trailer) = player.vehicle.trailer else {
        return;
    };
    let (car, reach) = (player.shown(blend), trailer.wheelbase + FURTHER);
    let (later, pitch) = (forecast(player, car, reach), reach / STEPS as f64);
    let last = later.len() - 1;
    let pose_after = |metres: f64| {
        let steps = metres / pitch;
        let [from, to] = [0, 1]
            .map(|next| later[(steps as usize + next).min(last)])
            .map(|it| trailer.pose(it.pose, it.hitch_angle));
        from.blended(to, steps.fract())
    };
    let (length, side) = (pitch * last as f64, trailer.width / 2.0);
    picture.sprite(|picture| {
        if !player.in_reverse {
            let angle = later[last].hitch_angle;
            if angle.abs() > 0.05 {
                let wheel = DVec2::Y * side.copysign(angle);
                draw_dashes(picture, trace(wheel, length, &pose_after));
            }
            return;
        }
        let tail = dvec2(-trailer.rear_overhang, side);
        draw_lane(picture, tail, length, &pose_after);
        if last < STEPS {
            let (end, pen) = (pose_after(length), picture.pen(ALARM, 4.0));
            let [left, right] = [tail, dvec2(tail.x, -side)].map(|it| end.to_world(it));
            picture.line(left, right).stroke(pen);
        }
    });
}

/// An arc about the hitch that fills toward the angle of a jackknife, once that is near.
pub(super) fn draw_hitch_gauge(picture: &mut Picture, player: &Player, blend: f64) {
    let (Some(trailer), car) = (player.vehicle.trailer, player.shown(blend)) else {
        return;
    };
    let share = car.hitch_angle.abs() / trailer.max_angle;
    if share < GAUGE.0 {
        return;
    }
    let (hitch, radius) = (trailer.hitch_at(car.pose), picture.px(24.0));
    let (behind, limit) = (
        car.pose.yaw + PI,
        -trailer.max_angle.copysign(car.hitch_angle),
    );
    let color = if share < GAUGE.1 { AMBER } else { ALARM };
    let pens = [(NIGHT.alpha(0.8), 9.0), (color, 5.0), (WHITE, 2.5)];
    let [track, filled, stop] = pens.map(|(color, pixels)| picture.pen(color, pixels));
    picture.faded(((share - GAUGE.0) * 12.0).min(1.0), |picture| {
        picture.arc(hitch, radius, behind, limit).stroke(track);
        picture
            .arc(hitch, radius, behind, limit * share)
            .stroke(filled);
        let end = direction(behind + limit) * radius;
        picture
            .line(hitch + end * 0.72, hitch + end * 1.28)
            .stroke(stop);
    });
}
