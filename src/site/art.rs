//! The answer on the canvas.

use super::SiteCheck;
use super::planning::Status;
use super::solver::{Blockage, Obstruction};
use super::words;
use crate::scenes::manoeuvre::{Manoeuvre, Step};
use crate::ui::units::Units;
use glam::{DVec2, dvec2};
use tiltyard_geometry::Pose;
use tiltyard_planner::{Change, Diagnosis, Plan};
use tiltyard_render::palette::{AMBER, Color, MIST, NIGHT, RED, SKY, WHITE};
use tiltyard_render::picture::Picture;
use tiltyard_sim::lot::Lot;
use tiltyard_vehicle::car::Vehicle;

/// Pixels between the arrowheads of a track.
const ARROW_PITCH: f64 = 90.0;
/// With fewer pixels to the metre, the tightest gap's label would hide the path.
const LABELLED_SCALE: f64 = 12.0;

impl SiteCheck {
    /// The path, which lies under the vehicle and the editor's handles.
    pub fn draw_under(&self, picture: &mut Picture) {
        match (self.answer(), &self.planning.outdated) {
            (Some((Status::Found(manoeuvre), _)), _) => draw_path(picture, manoeuvre),
            (Some((Status::Working, _)), Some(outdated)) => {
                let pen = picture.pen(MIST.alpha(0.6), 1.5);
                let dotted = pen.dashed(picture.px(1.0), picture.px(6.0));
                picture.polyline(track(&outdated.steps)).stroke(dotted);
            }
            _ => {}
        }
    }

    /// The tightest spot, or what is in the way.
    pub fn draw_over(&self, picture: &mut Picture, units: Units) {
        let Some((status, subject)) = self.answer() else {
            return;
        };
        match status {
            Status::Found(manoeuvre) => {
                let plan = &manoeuvre.plan;
                if let Some(tightest) = plan.tightest {
                    let (from, to) = (tightest.on_car, tightest.on_obstacle);
                    let text = match picture.camera().scale < LABELLED_SCALE {
                        true => String::new(),
                        false => tr!("guide.tightest", gap = units.length(plan.clearance)),
                    };
                    draw_spot(picture, from.midpoint(to), to - from, &text, WHITE);
                }
            }
            Status::NoWay(blockage) => {
                draw_blockage(picture, blockage, &subject.lot, &subject.vehicle, units)
            }
            Status::Fault(fault) => {
                draw_spot(picture, fault.at, DVec2::Y, &tr!("site.fault.here"), RED)
            }
            _ => {}
        }
    }
}

fn track(steps: &[Step]) -> impl Iterator<Item = DVec2> {
    steps.iter().flat_map(|step| step.trace(DVec2::ZERO))
}

/// Solid going forward and dashed in reverse, with the vehicle wherever it stops.
fn draw_path(picture: &mut Picture, manoeuvre: &Manoeuvre) {
    let Manoeuvre { vehicle, plan, .. } = manoeuvre;
    for part in &manoeuvre.swept {
        picture.polygon(part);
    }
    picture.fill(SKY.alpha(0.2));
    draw_stop(picture, vehicle, plan, plan.length_in());
    let mut along = 0.0;
    for run in manoeuvre
        .steps
        .chunk_by(|a, b| a.reverses() == b.reverses())
    {
        let (color, dash, gear) = match run[0].reverses() {
            true => (AMBER, picture.px(6.0), -1.0),
            false => (SKY, 0.0, 1.0),
        };
        let (edge, pen) = (picture.pen(NIGHT.alpha(0.5), 4.5), picture.pen(color, 2.5));
        picture
            .polyline(track(run))
            .stroke(edge)
            .stroke(pen.dashed(dash, dash));
        let length: f64 = run.iter().map(Step::length).sum();
        let count = (length / picture.px(ARROW_PITCH)).round().min(20.0);
        for index in 0..count as u32 {
            let at = plan.pose_at(along + length * (f64::from(index) + 0.5) / count);
            let head = [dvec2(7.0, 0.0), dvec2(-5.0, 5.5), dvec2(-5.0, -5.5)];
            let head = head.map(|point| at.to_world(point * picture.px(gear)));
            picture.polygon(&head).fill(color);
        }
        along += length;
        draw_stop(picture, vehicle, plan, along);
    }
}

fn draw_stop(picture: &mut Picture, vehicle: &Vehicle, plan: &Plan, along: f64) {
    let (pose, angle) = (plan.pose_at(along), plan.hitch_angle_at(along));
    draw_outline(picture, vehicle, pose, WHITE.alpha(0.8));
    if let Some(trailer) = vehicle.trailer {
        let pen = picture.pen(WHITE.alpha(0.8), 1.5);
        picture.polygon(&trailer.body(pose, angle)).stroke(pen);
    }
}

/// With a chevron at the nose.
fn draw_outline(picture: &mut Picture, vehicle: &Vehicle, pose: Pose, color: Color) {
    let (nose, side) = (vehicle.reach(), 0.3 * vehicle.width);
    let chevron = [
        dvec2(nose - 2.0 * side, side),
        dvec2(nose - side, 0.0),
        dvec2(nose - 2.0 * side, -side),
    ];
    let pen = picture.pen(color, 1.5);
    picture.polygon(&vehicle.body(pose));
    picture
        .polyline(chevron.map(|it| pose.to_world(it)))
        .stroke(pen);
}

fn draw_blockage(
    picture: &mut Picture,
    blockage: &Blockage,
    lot: &Lot,
    vehicle: &Vehicle,
    units: Units,
) {
    let Some(Diagnosis {
        pose,
        point,
        remedy,
    }) = &blockage.diagnosis
    else {
        match blockage.obstruction {
            Obstruction::AtStart => draw_outline(picture, vehicle, lot.start.pose(), RED),
            Obstruction::AtTarget => draw_outline(picture, vehicle, lot.goals(vehicle)[0], RED),
            Obstruction::OnTheWay | Obstruction::TooLarge => {}
        }
        return;
    };
    picture.polygon(&vehicle.body(*pose)).fill(RED.alpha(0.3));
    draw_outline(picture, vehicle, *pose, WHITE);
    let Some(remedy) = remedy else {
        return draw_spot(
            picture,
            *point,
            *point - pose.position(),
            &tr!("site.tightest"),
            RED,
        );
    };
    let (point, away) = match remedy.change {
        Change::WidenGap {
            between: [moved, other],
        } => (moved, (moved - other).normalize_or_zero()),
        Change::MoveBack { point, direction } => (point, direction),
    };
    picture.arrow(point, point + away * picture.px(32.0), AMBER, 3.0);
    draw_spot(
        picture,
        point,
        away.perp(),
        &words::change(remedy, lot, units),
        RED,
    );
}

/// A ring, with its words on the side that `away` points to.
fn draw_spot(picture: &mut Picture, spot: DVec2, away: DVec2, text: &str, color: Color) {
    let radius = picture.px(8.0);
    let (edge, line) = (
        picture.pen(if color == WHITE { NIGHT } else { WHITE }, 5.0),
        picture.pen(color, 2.5),
    );
    picture.circle(spot, radius).stroke(edge).stroke(line);
    picture.keep_clear(spot, 10.0);
    picture.label(
        spot + away.normalize_or(DVec2::Y) * dvec2(7.0, 3.0) * radius,
        text,
        WHITE,
    );
}
