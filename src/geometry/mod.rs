//! Plane geometry, which knows nothing of tiles.

pub(crate) mod convex;
mod line;
mod region;

pub(crate) use line::{Polyline, crosses_ray, nearest_fraction, smooth, unit};
pub(crate) use region::{Region, best_point};
