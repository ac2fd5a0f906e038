//! Plane geometry, which knows nothing of tiles.

mod angle;
pub(crate) mod convex;
mod line;
mod region;

pub(crate) use angle::{angle_of, direction, rotation, rotation_about};
pub(crate) use line::{Polyline, TINY, crosses_ray, nearest_fraction, smooth, unit};
pub(crate) use region::{Region, best_point};
