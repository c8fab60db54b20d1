//! The touch wheel and pedals and the gamepad, turned into a [`Drive`].

use crate::input::Drive;
use crate::ui::markup::{Node, div, el, icon};
use glam::{DVec2, dvec2};
use tiltyard_geometry::Bounds;
use tiltyard_geometry::math::{angle_of, lerp, wrap_angle};

/// Degrees that the wheel turns from straight to full lock.
const FULL_TURN: f64 = 120.0;
/// A finger within this share of the wheel's radius slides sideways, since it has no angle to turn by.
const HUB: f64 = 0.4;
/// A wheel this near straight, as a share of the lock, is straight.
const DETENT: f64 = 0.03;
/// The share of a pedal's height, from its heel, that creeps.
const CREEP_ZONE: f64 = 0.36;
const STICK_DEAD_ZONE: f64 = 0.12;
/// The least and the most CSS pixels kept for readouts: one row and two. The view then holds still
/// while chips come and go.
const READOUTS: (f64, f64) = (52.0, 102.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Control {
    Wheel,
    Brake,
    Back,
    Forward,
}

impl Control {
    #[cfg_attr(
        not(target_arch = "wasm32"),
        allow(dead_code, reason = "only web reads it")
    )]
    pub const PEDALS: [Self; 3] = [Self::Brake, Self::Back, Self::Forward];

    /// The id of its element.
    pub fn id(self) -> &'static str {
        ["wheel", "pedal-brake", "pedal-back", "pedal-forward"][self as usize]
    }
}

/// A finger on a control. Places run from −1 to 1 across the control, y up.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Finger {
    control: Control,
    pointer: i32,
    at: DVec2,
    slides: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TouchControls {
    fingers: [Option<Finger>; 4],
    /// Where the finger has turned the wheel, as a share of the lock.
    turned: f64,
}

impl TouchControls {
    /// The wheel is taken where the car's own `steering` has it.
    pub fn press(&mut self, control: Control, pointer: i32, at: DVec2, steering: f64) {
        let slides = at.length() < HUB;
        self.fingers = (self.fingers)
            .map(|finger| finger.filter(|it| it.control != control && it.pointer != pointer));
        if let Some(free) = self.fingers.iter_mut().find(|it| it.is_none()) {
            *free = Some(Finger {
                control,
                pointer,
                at,
                slides,
            });
        }
        if control == Control::Wheel {
            self.turned = steering;
        }
    }

    fn finger_on(&self, control: Control) -> Option<&Finger> {
        self.fingers
            .iter()
            .flatten()
            .find(|it| it.control == control)
    }

    /// A finger may come to one pedal from another.
    pub fn move_to(&mut self, control: Control, pointer: i32, at: DVec2) {
        let mut fingers = self.fingers.iter_mut().flatten();
        let Some(finger) = fingers.find(|it| it.pointer == pointer) else {
            return;
        };
        finger.control = control;
        let from = std::mem::replace(&mut finger.at, at);
        if control == Control::Wheel {
            let turn = if finger.slides {
                from.x - at.x
            } else {
                // A finger that strays across the hub must not spin the wheel.
                let leverage = (at.length().min(from.length()) / HUB).min(1.0);
                wrap_angle(angle_of(at) - angle_of(from)).to_degrees() / FULL_TURN * leverage
            };
            self.turned = (self.turned + turn).clamp(-1.0, 1.0);
        }
    }

    pub fn release(&mut self, pointer: i32) {
        self.fingers = self
            .fingers
            .map(|finger| finger.filter(|it| it.pointer != pointer));
    }

    /// The heel of a pedal creeps, and from there it goes faster toward the toe.
    fn depth(&self, pedal: Control) -> f64 {
        self.finger_on(pedal)
            .map_or(0.0, |finger| match (finger.at.y + 1.0) / 2.0 {
                ..CREEP_ZONE => 0.3,
                height => lerp(0.55, 1.0, ((height - CREEP_ZONE) / 0.45).min(1.0)),
            })
    }

    pub fn drive(&self) -> Option<Drive> {
        let steer = if self.turned.abs() < DETENT {
            0.0
        } else {
            self.turned
        };
        self.fingers.iter().any(Option::is_some).then(|| Drive {
            pedal: self.depth(Control::Forward) - self.depth(Control::Back),
            steer: self.finger_on(Control::Wheel).map(|_| steer),
            brake: self.depth(Control::Brake).ceil(),
        })
    }

    /// The wheel follows the finger, and the arc round it the car's own `steering`, which lags.
    /// Keys do the same jobs, so a screen reader is not told of these.
    pub fn markup(&self, steering: f64) -> Vec<Node> {
        let control = |control: Control, class: &str| {
            let held = self.finger_on(control).is_some();
            div(class)
                .attr("id", control.id())
                .flag("data-held", held)
                .attr("aria-hidden", "true")
        };
        let shown = self
            .drive()
            .and_then(|drive| drive.steer)
            .unwrap_or(steering);
        let degrees = |share: f64| (-share * FULL_TURN).round();
        let ring = |class: &str, radius: u32| el("circle").class(class).attr("r", radius);
        let path = |class: &str, data: &str| el("path").class(class).attr("d", data);
        let arc = (ring("arc", 48).attr("pathLength", 360))
            .attr(
                "stroke-dasharray",
                format!("{} 360", degrees(steering).abs()),
            )
            .attr(
                "transform",
                format!("rotate({})", degrees(steering).min(0.0) - 90.0),
            );
        let wheel = el("g")
            .attr("transform", format!("rotate({})", degrees(shown)))
            .children([
                path(
                    "spokes",
                    "M-37-7Q0-17 37-7V4Q12 4 7 18L5 37H-5L-7 18Q-12 4-37 4Z",
                ),
                ring("rim", 38),
                ring("hub", 9),
                path("mark", "M0-43V-33"),
                path(
                    "trailer",
                    "M0-27V-19M-9 -11L0-19L9-11M-11-11H11V17H-11ZM-15 1V10M15 1V10",
                ),
            ]);
        let pedal = |pedal: Control, letter: &str, arrows: &str| {
            control(pedal, "pedal")
                .flag("data-creeping", self.depth(pedal) < 0.5)
                .children([
                    div("toe").children([icon(arrows), el("b").text(letter)]),
                    div("heel").text(tr!("driving.creep")),
                ])
        };
        vec![
            control(Control::Wheel, "wheel").child(
                el("svg").attr("viewBox", "-50 -50 100 100").children([
                    ring("well", 50),
                    arc,
                    wheel,
                ]),
            ),
            control(Control::Brake, "pedal").text(tr!("driving.brake")),
            pedal(Control::Back, "R", "M6 9l6 6 6-6"),
            pedal(Control::Forward, "D", "M6 15l6-6 6 6"),
        ]
    }
}

/// The wheel's width on a canvas of this size, in CSS pixels. The pedals are sized from it.
pub(crate) fn wheel_size(canvas: DVec2) -> f64 {
    (canvas * dvec2(0.37, 0.4))
        .min_element()
        .clamp(112.0, 160.0)
        .round()
}

/// The part of the canvas that readouts so high, and any wheel and pedals, leave clear.
pub(crate) fn clear_part(canvas: DVec2, readouts: f64, with_controls: bool) -> Bounds {
    let top = (readouts + 8.0).clamp(READOUTS.0, READOUTS.1);
    let wheel = if with_controls {
        wheel_size(canvas) + 12.0
    } else {
        0.0
    };
    let above = Bounds::new(dvec2(0.0, top), dvec2(canvas.x, canvas.y - wheel));
    let between = Bounds::new(dvec2(wheel, top), dvec2(canvas.x - wheel * 1.25, canvas.y));
    let room = |part: Bounds| part.size().min_element();
    match if room(between) > room(above) {
        between
    } else {
        above
    } {
        part if room(part) < 60.0 => Bounds::new(DVec2::ZERO, canvas),
        part => part,
    }
}

/// From a gamepad in the standard layout: `stick` is the left one's x, and `button` says how far
/// one is pressed. A pad at rest gives nothing.
#[cfg_attr(
    not(target_arch = "wasm32"),
    allow(dead_code, reason = "only web calls it")
)]
pub(crate) fn gamepad_drive(stick: f64, button: &dyn Fn(u32) -> f64) -> Option<Drive> {
    let [a, b, left_trigger, right_trigger, up, down, left, right] =
        [0, 1, 6, 7, 12, 13, 14, 15].map(button);
    // Squaring spreads the small angles over more of the stick's travel.
    let lean = ((stick.abs() - STICK_DEAD_ZONE) / (1.0 - STICK_DEAD_ZONE)).clamp(0.0, 1.0);
    let steer = (lean * lean).copysign(-stick) + left - right;
    let pressed = |trigger: f64| (trigger - 0.04).max(0.0) / 0.96;
    let drive = Drive {
        pedal: (pressed(right_trigger) - pressed(left_trigger) + 0.3 * (up - down))
            .clamp(-1.0, 1.0),
        steer: (steer != 0.0).then_some(steer.clamp(-1.0, 1.0)),
        brake: a.max(b).clamp(0.0, 1.0),
    };
    (drive != Drive::default()).then_some(drive)
}

#[cfg(test)]
mod tests {
    use super::*;
    use tiltyard_geometry::math::direction;
    use tiltyard_vehicle::driver::Handling;

    #[test]
    fn the_wheel_turns_from_where_it_is_taken_and_stops_at_full_lock() {
        let mut controls = TouchControls::default();
        let rim = |degrees: f64| direction(degrees.to_radians()) * 0.8;
        controls.press(Control::Wheel, 1, rim(170.0), 0.25);
        for (degrees, share) in [(200.0, 0.5), (300.0, 1.0), (240.0, 0.5), (182.0, 0.0)] {
            controls.move_to(Control::Wheel, 1, rim(degrees));
            assert!((controls.drive().unwrap().steer.unwrap() - share).abs() < 1e-9);
        }
        controls.release(1);
        assert_eq!(controls.drive(), None);
    }

    #[test]
    fn the_heel_of_a_pedal_creeps_and_its_toe_gives_top_speed() {
        let mut controls = TouchControls::default();
        controls.press(Control::Back, 1, DVec2::ZERO, 0.0);
        for (y, speed) in [(-3.0, 0.5), (-0.4, 0.5), (0.7, 3.0), (5.0, 3.0)] {
            controls.move_to(Control::Back, 1, dvec2(0.0, y));
            let drive = controls.drive().unwrap();
            assert_eq!(
                (Handling::PARKING.held_speed(-drive.pedal), drive.steer),
                (speed, None)
            );
        }
    }

    #[test]
    fn a_thumb_slides_from_pedal_to_pedal_and_past_another_finger() {
        let mut controls = TouchControls::default();
        controls.press(Control::Forward, 1, DVec2::Y, 0.0);
        controls.press(Control::Back, 2, DVec2::Y, 0.0);
        controls.move_to(Control::Back, 1, DVec2::Y);
        controls.move_to(Control::Brake, 1, DVec2::Y);
        let pedals = |it: TouchControls| it.drive().map(|it| (it.pedal, it.brake));
        assert_eq!(pedals(controls), Some((-1.0, 1.0)));
        controls.release(2);
        assert_eq!(pedals(controls), Some((0.0, 1.0)));
    }

    #[test]
    fn a_drifting_gamepad_is_at_rest() {
        assert_eq!(
            gamepad_drive(0.1, &|index| if index == 7 { 0.03 } else { 0.0 }),
            None
        );
        let drive = gamepad_drive(-1.0, &|index| f64::from(index == 6)).unwrap();
        assert_eq!((drive.pedal, drive.steer), (-1.0, Some(1.0)));
    }
}
