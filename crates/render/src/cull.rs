//! Leaves out of a picture whatever would fall outside a window.

use super::picture::{Op, Picture};
use glam::DVec2;
use tiltyard_geometry::Bounds;

/// How many widths of a pen a sharp corner can stick out, at the canvas's mitre limit.
const MITRE_REACH: f64 = 5.0;

/// A box round the points of `ops`, without the width of any pen.
pub(super) fn extent(ops: &[Op]) -> Bounds {
    let Bounds { mut min, mut max } = Bounds::EMPTY;
    for op in ops {
        let (a, b) = match *op {
            Op::Move(to) | Op::Line(to) => (to, to),
            Op::Curve { control, end } => (control, end),
            Op::Arc { centre, radius, .. } => (centre - radius, centre + radius),
            _ => continue,
        };
        // In this order, a point that is not a number leaves the box as it is.
        (min, max) = (a.min(b.min(min)), a.max(b.max(max)));
    }
    Bounds::new(min, max)
}

/// The index of the first step from `from` on for which `goes_on` does not hold.
fn run_end(ops: &[Op], from: usize, goes_on: impl Fn(&Op) -> bool) -> usize {
    from + ops[from..].iter().take_while(|op| goes_on(op)).count()
}

/// How far past their path `ops` paint.
pub(super) fn reach(ops: &[Op]) -> f64 {
    let reaches = ops.iter().filter_map(|op| match op {
        Op::Stroke(pen) => Some(pen.width * if pen.round { 0.5 } else { MITRE_REACH }),
        _ => None,
    });
    reaches.fold(0.0, f64::max) + 1.0
}

impl Picture {
    /// Drops each stretch of path, and each text, that is wholly outside `window` or an inset.
    pub fn cull(&mut self, window: Bounds) {
        let (ops, painted) = (&mut self.ops, &mut self.painted);
        painted.clear();
        let mut note_painted = |bounds: Bounds| match painted.last_mut() {
            Some(last) if last.overlaps(bounds) => *last = last.union(bounds),
            _ => painted.push(bounds),
        };
        let (mut kept, mut next, mut open) = (0, 0, window);
        while next < ops.len() {
            let path_end = run_end(ops, next, Op::extends_path);
            let end = run_end(ops, path_end, |op| !op.extends_path());
            let reach = reach(&ops[path_end..end]);
            let clips = ops.get(path_end) == Some(&Op::Clip);
            let before = kept;
            while next < path_end {
                let stretch_end =
                    run_end(&ops[..path_end], next + 1, |op| !matches!(op, Op::Move(_)));
                let bounds = extent(&ops[next..stretch_end]).padded(reach);
                if clips {
                    open = bounds;
                }
                if clips || bounds.overlaps(open) {
                    note_painted(bounds.cut_to(open));
                    ops.copy_within(next..stretch_end, kept);
                    kept += stretch_end - next;
                }
                next = stretch_end;
            }
            let has_path = kept > before;
            for index in path_end..end {
                let shows = match ops[index] {
                    Op::Fill(_) | Op::FillRadial { .. } | Op::FillImage { .. } | Op::Stroke(_) => {
                        has_path
                    }
                    Op::Text { at, text, size, .. } => {
                        // No letter is wider than 1.2 times its size.
                        let half = DVec2::new(0.6 * (text[1] - text[0]) as f64, 1.0) * size + 3.0;
                        let bounds = Bounds::new(at - half, at + half);
                        let shows = bounds.overlaps(open);
                        if shows {
                            note_painted(bounds);
                        }
                        shows
                    }
                    Op::Unclip => {
                        open = window;
                        true
                    }
                    _ => true,
                };
                ops[kept] = ops[index];
                kept += usize::from(shows);
            }
            next = end;
        }
        ops.truncate(kept);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::camera::{Camera, View};
    use crate::palette::RED;
    use crate::picture::Pen;
    use glam::dvec2;

    const WINDOW: Bounds = Bounds::new(DVec2::ZERO, DVec2::splat(100.0));

    fn drawn(draw: impl Fn(&mut Picture)) -> Picture {
        let mut picture = Picture::default();
        picture.begin(Camera::default(), 1.0);
        picture.on_screen(draw);
        picture
    }

    #[test]
    fn keeps_just_what_can_be_seen() {
        let scene = |with_hidden: bool| {
            drawn(|picture| {
                if with_hidden {
                    picture.circle(dvec2(-20.0, 50.0), 10.0).fill(RED);
                    picture.circle(dvec2(50.0, 120.0), 10.0);
                }
                picture.circle(dvec2(105.0, 50.0), 10.0).fill(RED);
                // Only the width of the pen brings this one in.
                picture.line(dvec2(0.0, -9.0), dvec2(50.0, -9.0));
                picture.stroke(Pen::new(RED, 20.0));
                picture.text(dvec2(-5.0, 9.0), "near", 10.0, RED, false);
                if with_hidden {
                    picture.text(dvec2(-90.0, 9.0), "far", 10.0, RED, false);
                    picture.line(dvec2(0.0, -9.0), dvec2(50.0, -9.0));
                    picture.stroke(Pen::new(RED, 2.0));
                }
            })
        };
        let mut picture = scene(true);
        picture.cull(WINDOW);
        assert_eq!(picture.ops, scene(false).ops);
        let is_painted = |x, y| picture.painted.iter().any(|it| it.contains(dvec2(x, y)));
        assert!(is_painted(96.0, 50.0) && is_painted(55.0, 0.5) && is_painted(4.0, 12.0));
        assert!(!is_painted(50.0, 50.0));
    }

    #[test]
    fn an_inset_is_a_window_until_it_ends() {
        let view = View {
            size: WINDOW.max,
            clear: Bounds::new(DVec2::splat(60.0), DVec2::splat(90.0)),
        };
        let scene = |with_hidden: bool| {
            drawn(|picture| {
                picture.inset(Camera::new(view, DVec2::ZERO, 1.0), 2.0, |picture| {
                    picture.circle(DVec2::ZERO, 5.0).fill(RED);
                    if with_hidden {
                        picture.circle(dvec2(-50.0, 0.0), 5.0).fill(RED);
                    }
                });
                picture.circle(dvec2(25.0, 75.0), 5.0).fill(RED);
            })
        };
        let mut picture = scene(true);
        picture.cull(WINDOW);
        assert_eq!(picture.ops, scene(false).ops);
    }
}
