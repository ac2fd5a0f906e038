//! Angles, in radians from east toward south.
//!
//! kurbo's own methods call the system's trigonometry, whose last digit differs from one system to the next.

use kurbo::{Affine, Point, Vec2};

/// The vector of length 1 at an angle.
pub(crate) fn direction(angle: f64) -> Vec2 {
    let (sine, cosine) = libm::sincos(angle);
    Vec2::new(cosine, sine)
}

pub(crate) fn angle_of(vector: Vec2) -> f64 {
    libm::atan2(vector.y, vector.x)
}

pub(crate) fn rotation(angle: f64) -> Affine {
    let Vec2 { x, y } = direction(angle);
    Affine::new([x, y, -y, x, 0.0, 0.0])
}

pub(crate) fn rotation_about(angle: f64, centre: Point) -> Affine {
    (rotation(angle) * Affine::translate(-centre.to_vec2())).then_translate(centre.to_vec2())
}
