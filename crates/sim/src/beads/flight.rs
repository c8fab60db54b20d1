//! Closed forms of a bead's flight, which the single bead and the crowd share.

use glam::DVec2;

/// When `gap + speed·t + ½·acceleration·t²` first falls to zero; infinite if it never does.
pub(super) fn time_to_close(gap: f64, speed: f64, acceleration: f64) -> f64 {
    let discriminant = speed * speed - 2.0 * acceleration * gap;
    if speed < 0.0 && discriminant >= 0.0 {
        2.0 * gap / (discriminant.sqrt() - speed)
    } else if acceleration < 0.0 {
        (speed + discriminant.sqrt()) / -acceleration
    } else {
        f64::INFINITY
    }
}

/// The velocity with the same speed, along the surface that has this normal.
pub(super) fn turned_along(velocity: DVec2, normal: DVec2) -> DVec2 {
    normal.perp() * velocity.length().copysign(velocity.dot(normal.perp()))
}

/// The velocity that keeps a bead's energy when it is moved by `shift`, as far as any can.
pub(super) fn after_shift(velocity: DVec2, gravity: DVec2, shift: DVec2) -> DVec2 {
    let squared = velocity.length_squared() + 2.0 * gravity.dot(shift);
    velocity.normalize_or_zero() * squared.max(0.0).sqrt()
}
