//! The numbers and choices that can be typed for the selection, the scene or the tool.
//!
//! A field is a parameter whose default is its present value. Its label is `editor.field.NAME`.

use super::bays::{FOOT, MOST_IN_ROW, Options, SLANTS, STANDARDS};
use super::item::{Item, Role, Shape};
use super::sheet::Sheet;
use super::tools::{Tool, mark_size};
use crate::frame::param::Param;
use crate::frame::text::lookup;
use glam::DVec2;
use tiltyard_geometry::math::{angle_of, direction};
use tiltyard_geometry::number::parse_number;
use tiltyard_sim::beads::layout::MOST_BINS;
use tiltyard_sim::lot::{EventKind, Facing, Lot, MarkKind, ObstacleKind, Surface, Turn, UserKind};

/// The values of an enum, and their names in messages.
struct Choices<T: 'static>(&'static [T], &'static [&'static str]);

impl<T: Copy + PartialEq> Choices<T> {
    fn field(&self, name: &'static str, value: T) -> Param {
        Param::choice(
            name,
            self.1,
            self.0.iter().position(|&it| it == value).unwrap_or(0),
        )
    }

    fn at(&self, index: f64) -> T {
        self.0[index as usize]
    }
}

const SURFACES: Choices<Surface> = {
    use Surface::*;
    Choices(
        &[Asphalt, Pavement, Grass, Concrete, Water],
        &["asphalt", "pavement", "grass", "concrete", "water"],
    )
};
const OBSTACLES: Choices<ObstacleKind> = {
    use ObstacleKind::*;
    Choices(
        &[Wall, Kerb, Pillar, Building, Block],
        &["wall", "kerb", "pillar", "building", "block"],
    )
};
#[rustfmt::skip]
const MARKS: Choices<MarkKind> = {
    use MarkKind::*;
    Choices(
        &[Crossing, Arrow, Line, YellowLine, Dashes, Hatching, Drain, Bench, Hedge, Tree],
        &["crossing", "arrow", "line", "yellowLine", "dashes", "hatching", "drain", "bench", "hedge", "tree"],
    )
};
const EVENTS: Choices<EventKind> = Choices(
    &[EventKind::StepOut, EventKind::BackOut, EventKind::Stop],
    &["stepOut", "backOut", "stop"],
);
const FACINGS: Choices<Facing> = Choices(
    &[Facing::Either, Facing::Along, Facing::Against],
    &["either", "along", "against"],
);
const USERS: Choices<UserKind> = Choices(&[UserKind::Person, UserKind::Car], &["people", "cars"]);
const TURNS: Choices<Turn> = Choices(
    &[Turn::None, Turn::Left, Turn::Right],
    &["none", "left", "right"],
);

/// A layout's own check sets the tighter limits.
fn metres(name: &'static str, value: f64) -> Param {
    Param::number(name, "m", value, [0.01, Lot::WIDEST, 0.0])
}

fn coordinates(point: DVec2) -> [Param; 2] {
    let range = [-Lot::FARTHEST, Lot::FARTHEST, 0.0];
    [("x", point.x), ("y", point.y)].map(|(name, value)| Param::number(name, "m", value, range))
}

/// From 0 to 360, since some phones' number pads have no minus sign.
fn degrees(name: &'static str, radians: f64) -> Param {
    let value = ((radians.to_degrees() * 100.0).round() / 100.0).rem_euclid(360.0);
    Param::number(name, "°", value, [-360.0, 360.0, 0.0])
}

fn garage_sizes(inside: DVec2) -> Vec<Param> {
    let size = |name, value| Param::number(name, "m", value, [1.0, 100.0, 0.0]);
    vec![size("innerLength", inside.x), size("innerWidth", inside.y)]
}

pub(super) fn label(field: &Param) -> &'static str {
    lookup(&format!("editor.field.{}", field.name)).unwrap_or(field.name)
}

/// Reads what was typed, with or without the field's unit. A length may come in another unit.
pub(super) fn parse(field: &Param, text: &str) -> Result<f64, String> {
    let typed = text.trim().to_ascii_lowercase();
    let others = [
        ("mm", 0.001),
        ("cm", 0.01),
        ("ft", FOOT),
        ("in", FOOT / 12.0),
    ];
    let converted = (others.iter().filter(|_| field.unit == "m"))
        .find_map(|(unit, metres)| Some(parse_number(typed.strip_suffix(unit)?)? * metres));
    let plain = converted.map(|metres| metres.to_string());
    let name = label(field);
    let bare = typed
        .strip_suffix(field.unit)
        .filter(|it| parse_number(it).is_some());
    Param { name, ..*field }.parse(plain.as_deref().or(bare).unwrap_or(text))
}

impl Options {
    pub fn fields(&self, tool: Tool) -> Vec<Param> {
        let standard = Param::choice("standard", &STANDARDS, self.standard);
        let slant = Param::choice("slant", &SLANTS, self.slant);
        match tool {
            Tool::Bay => vec![standard, slant],
            Tool::Row => vec![
                standard,
                slant,
                Param::count("count", self.count, 1, MOST_IN_ROW),
                Param::toggle("bothSides", self.both_sides),
            ],
            Tool::Garage => garage_sizes(self.garage),
            _ => Vec::new(),
        }
    }

    pub fn set(&mut self, name: &str, value: f64) {
        match name {
            "standard" => self.standard = value as usize,
            "slant" => self.slant = value as usize,
            "count" => self.count = value as u32,
            "bothSides" => self.both_sides = value != 0.0,
            "innerLength" => self.garage.x = value,
            _ => self.garage.y = value,
        }
    }
}

impl Item {
    fn fields(&self) -> Vec<Param> {
        let frame = self.shape.frame();
        let mut fields = match (&self.role, &self.shape) {
            (Role::World, _) if frame.length > 0.0 => {
                vec![metres("across", frame.length), metres("up", frame.width)]
            }
            (Role::Lot(..) | Role::Start | Role::Cone, _) => Vec::new(),
            (Role::Waypoint(_), _) => {
                vec![Param::number("width", "m", frame.width, [0.0, 50.0, 0.0])]
            }
            (_, Shape::Disc { radius, .. }) => vec![metres("radius", *radius)],
            (Role::Road { .. }, shape) => vec![metres("roadWidth", 2.0 * shape.girth())],
            _ => [metres("length", frame.length), metres("width", frame.width)]
                .into_iter()
                .filter(|size| size.default > 1e-5)
                .collect(),
        };
        match &self.role {
            Role::Lot(ground, traffic) => fields.extend([
                Param::count("people", traffic.people, 0, Lot::MOST_PEOPLE),
                Param::count("cars", traffic.cars, 0, Lot::MOST_CARS),
                Param::number(
                    "events",
                    "",
                    traffic.events_per_minute,
                    [0.0, Lot::MOST_EVENTS_PER_MINUTE, 0.0],
                ),
                SURFACES.field("around", *ground),
            ]),
            Role::Waypoint(links) => fields.extend([
                Param::number("ratio", "%", links.ratio * 100.0, [0.0, 100.0, 0.0]),
                TURNS.field("turn", links.turn),
                USERS.field("users", links.kind),
            ]),
            &Role::Obstacle(kind) => {
                fields.extend(
                    self.path()
                        .and_then(|it| Some(metres("thickness", it.width?))),
                );
                fields.push(OBSTACLES.field("kind", kind));
            }
            &Role::Target(facing) => fields.push(FACINGS.field("facing", facing)),
            &Role::Ground(surface) => fields.insert(0, SURFACES.field("kind", surface)),
            &Role::Mark(kind) => fields.insert(0, MARKS.field("kind", kind)),
            &Role::Event(kind) => fields.insert(0, EVENTS.field("kind", kind)),
            &Role::Histogram(bins) => fields.push(Param::count("bins", bins, 1, MOST_BINS)),
            &Role::Road { smooth } => fields.push(Param::toggle("smooth", smooth)),
            _ => {}
        }
        let line = self
            .path()
            .filter(|it| it.width.is_some() && it.points.len() > 2);
        fields.extend(line.map(|line| Param::toggle("closed", line.closed)));
        fields
    }

    /// Takes a value in the range of one of its `fields`.
    fn set(&mut self, name: &str, value: f64) {
        let mut frame = self.shape.frame();
        let before = frame;
        match (name, &mut self.role, &mut self.shape) {
            ("length" | "across", ..) => frame.length = value,
            ("width" | "up", ..) => frame.width = value,
            ("radius", ..) => frame.length = 2.0 * value,
            ("thickness" | "roadWidth", _, Shape::Path(path)) => path.width = Some(value),
            ("closed", _, Shape::Path(path)) => path.closed = value != 0.0,
            ("people", Role::Lot(_, traffic), _) => traffic.people = value as u32,
            ("cars", Role::Lot(_, traffic), _) => traffic.cars = value as u32,
            ("events", Role::Lot(_, traffic), _) => traffic.events_per_minute = value,
            ("ratio", Role::Waypoint(links), _) => links.ratio = value / 100.0,
            ("turn", Role::Waypoint(links), _) => links.turn = TURNS.at(value),
            (_, Role::Obstacle(kind), _) => *kind = OBSTACLES.at(value),
            (_, Role::Target(facing), _) => *facing = FACINGS.at(value),
            (_, Role::Ground(surface) | Role::Lot(surface, _), _) => *surface = SURFACES.at(value),
            (_, Role::Event(kind), _) => *kind = EVENTS.at(value),
            (_, Role::Histogram(bins), _) => *bins = value as u32,
            (_, Role::Road { smooth }, _) => *smooth = value != 0.0,
            (_, Role::Mark(kind), _) => {
                *kind = MARKS.at(value);
                [frame.length, frame.width] = mark_size(*kind);
            }
            _ => {}
        }
        if frame == before {
            return;
        }
        // A drawn line grows away from its first point, which may be joined to something.
        let first = self.free_path().map(|path| path.points[0]);
        self.shape.reframe(frame);
        if let Some((was, now)) = first.zip(self.path().map(|path| path.points[0])) {
            self.shift(was, 0.0, was - now);
        }
    }
}

impl Sheet {
    /// The side that ends at the selected point.
    fn side(&self) -> Option<[DVec2; 2]> {
        let (path, vertex) = self.selected_vertex()?;
        let before = (vertex.checked_sub(1)).or(path.closed.then_some(path.points.len() - 1))?;
        Some([path.points[before], path.points[vertex]])
    }

    /// Those of the selected point, or those that all of the selection has, or else the scene's.
    pub fn fields(&self) -> Vec<Param> {
        let (Some(first), Some(frame)) = (self.selection().next(), self.frame()) else {
            return self.items[0].fields();
        };
        let mut fields = Vec::new();
        if let Some([from, to]) = self.side() {
            fields.push(metres("sideLength", from.distance(to)));
            fields.push(degrees("sideAngle", angle_of(to - from)));
        } else if self.vertex.is_none() {
            fields = first.fields();
            for item in self.selection().skip(1) {
                let is_like = !fields.is_empty() && item.role.is_like(&first.role);
                let theirs = if is_like { item.fields() } else { Vec::new() };
                fields.retain(|field| theirs.iter().any(|it| it.name == field.name));
            }
            if let Some(inside) = self.garage() {
                fields = garage_sizes(DVec2::new(inside.length, inside.width));
            }
            if self.can_turn() && matches!(first.shape, Shape::Rect(_) | Shape::Path(_)) {
                fields.push(degrees("angle", frame.yaw));
            }
        }
        fields.extend(coordinates(self.spot().unwrap_or_default()));
        fields
    }

    pub fn set(&mut self, name: &str, value: f64) {
        let (Some(spot), Some(frame)) = (self.spot(), self.frame()) else {
            return self.item_mut(0).set(name, value);
        };
        let [from, to] = self.side().unwrap_or_default();
        match name {
            "x" => self.nudge(DVec2::X * (value - spot.x)),
            "y" => self.nudge(DVec2::Y * (value - spot.y)),
            "angle" => self.shift(value.to_radians() - frame.yaw, DVec2::ZERO),
            "sideLength" => self.nudge(from + (to - from).normalize_or(DVec2::X) * value - to),
            "sideAngle" => {
                self.nudge(from + direction(value.to_radians()) * from.distance(to) - to)
            }
            "innerLength" | "innerWidth" => self.resize_garage(name == "innerLength", value),
            "users" => self.set_users(USERS.at(value)),
            _ => {
                for index in self.selected.clone() {
                    self.item_mut(index).set(name, value);
                }
            }
        }
    }
}
