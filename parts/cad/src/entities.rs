//! What each kind of entity draws.

use crate::path::Path;
use crate::spline;
use acadrust::entities::{MLine, Spline, VertexFlags};
use acadrust::{EntityType, Vector3};
use glam::{DMat3, DVec3};
use std::f64::consts::TAU;
use tiltyard_cad::Skipped;

/// Paths, in a frame that `axes` turns into their block's.
pub struct Figure {
    pub paths: Vec<Path>,
    pub axes: DMat3,
    pub width: f64,
}

pub fn vector(Vector3 { x, y, z }: Vector3) -> DVec3 {
    DVec3::new(x, y, z)
}

/// The frame of a flat entity, by DXF's arbitrary axis algorithm. Mirroring an entity turns its normal down.
pub fn axes(normal: Vector3) -> DMat3 {
    let z = vector(normal).normalize_or(DVec3::Z);
    let is_upright = z.truncate().abs().max_element() < 1.0 / 64.0;
    let x = if is_upright { DVec3::Y } else { DVec3::Z }
        .cross(z)
        .normalize();
    DMat3::from_cols(x, z.cross(x), z)
}

pub fn figure(entity: &EntityType) -> Result<Figure, Skipped> {
    use EntityType::*;
    let flat = |path, normal, width| Figure {
        paths: vec![path],
        axes: axes(normal),
        width,
    };
    let spatial = |path| flat(path, Vector3::new(0.0, 0.0, 1.0), 0.0);
    let arc = |centre, radius: f64, from, to| {
        let axes = [DVec3::X, DVec3::Y].map(|axis| axis * radius.abs());
        Path::ellipse(vector(centre), axes, from, to)
    };
    let is_frame = |flags: u8| flags & VertexFlags::SPLINE_CONTROL.bits() != 0;
    Ok(match entity {
        Line(it) => spatial(straight([it.start, it.end], false)),
        Circle(it) => flat(arc(it.center, it.radius, 0.0, TAU), it.normal, 0.0),
        Arc(it) => flat(
            arc(it.center, it.radius, it.start_angle, it.end_angle),
            it.normal,
            0.0,
        ),
        Ellipse(it) => {
            let major = vector(it.major_axis);
            let minor = axes(it.normal).z_axis.cross(major) * it.minor_axis_ratio;
            spatial(Path::ellipse(
                vector(it.center),
                [major, minor],
                it.start_parameter,
                it.end_parameter,
            ))
        }
        LwPolyline(it) => {
            let vertices = (it.vertices.iter()).map(|at| {
                (
                    DVec3::new(at.location.x, at.location.y, it.elevation),
                    at.bulge,
                )
            });
            let widths = it.vertices.iter().map(|at| [at.start_width, at.end_width]);
            let width = it.constant_width.max(even_width(widths));
            flat(Path::polyline(vertices, it.is_closed), it.normal, width)
        }
        Polyline2D(it) => {
            let vertices = (it.vertices.iter().filter(|at| !is_frame(at.flags.bits())))
                .map(|at| (vector(at.location).with_z(it.elevation), at.bulge));
            let widths = it.vertices.iter().map(|at| [at.start_width, at.end_width]);
            let width = it.start_width.min(it.end_width).max(even_width(widths));
            flat(Path::polyline(vertices, it.is_closed()), it.normal, width)
        }
        Polyline(it) => {
            let vertices = it.vertices.iter().filter(|at| !is_frame(at.flags.bits()));
            spatial(straight(vertices.map(|at| at.location), it.is_closed()))
        }
        Polyline3D(it) => {
            let vertices = it.vertices.iter().filter(|at| !is_frame(at.flags as u8));
            spatial(straight(vertices.map(|at| at.position), it.flags.closed))
        }
        Spline(it) => spatial(curved(it).ok_or(Skipped::Damaged)?),
        MLine(it) => Figure {
            paths: parallels(it),
            axes: DMat3::IDENTITY,
            width: 0.0,
        },
        Text(_) | MText(_) | AttributeDefinition(_) | AttributeEntity(_) | Table(_) => {
            return Err(Skipped::Text);
        }
        Dimension(_) | Leader(_) | MultiLeader(_) | Tolerance(_) => return Err(Skipped::Dimension),
        Hatch(_) | Solid(_) | Wipeout(_) => return Err(Skipped::Hatch),
        RasterImage(_) | Underlay(_) | Ole2Frame(_) => return Err(Skipped::Picture),
        Face3D(_) | Mesh(_) | Solid3D(_) | Region(_) | Body(_) | Surface(_) | PolyfaceMesh(_)
        | PolygonMesh(_) => return Err(Skipped::Solid),
        _ => return Err(Skipped::Other),
    })
}

/// The width that every stretch has, from those at the start and end of each. A tapered line, such as an arrow, has none.
fn even_width(widths: impl DoubleEndedIterator<Item = [f64; 2]>) -> f64 {
    // The last vertex of an open line starts no stretch.
    widths
        .rev()
        .skip(1)
        .flatten()
        .reduce(f64::min)
        .unwrap_or(0.0)
}

fn straight(points: impl IntoIterator<Item = Vector3>, is_closed: bool) -> Path {
    Path::polyline(points.into_iter().map(|it| (vector(it), 0.0)), is_closed)
}

fn curved(spline: &Spline) -> Option<Path> {
    let vectors = |points: &[Vector3]| points.iter().copied().map(vector).collect::<Vec<_>>();
    if spline.control_points.is_empty() {
        let directions = [spline.begin_tangent, spline.end_tangent].map(vector);
        return spline::fitted(vectors(&spline.fit_points), directions, spline.flags.closed);
    }
    let degree = spline.degree.try_into().ok()?;
    spline::controlled(
        degree,
        &vectors(&spline.control_points),
        &spline.weights,
        &spline.knots,
    )
}

/// The lines of a multiline, as walls are often drawn.
fn parallels(multiline: &MLine) -> Vec<Path> {
    let count = (multiline.vertices.iter().map(|it| it.segments.len()).min()).unwrap_or(0);
    let line = |index: usize| {
        let points = multiline.vertices.iter().map(|it| {
            let offset = it.segments[index].parameters.first().unwrap_or(&0.0);
            (vector(it.position) + vector(it.miter) * offset, 0.0)
        });
        Path::polyline(points, multiline.is_closed())
    };
    (0..count).map(line).collect()
}
