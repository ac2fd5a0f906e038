//! Plane geometry, which knows nothing of tiles.

mod angle;
mod border;
pub(crate) mod convex;
mod line;
mod region;
mod search;

pub(crate) use angle::{angle_of, direction, rotation, rotation_about};
pub(crate) use border::Border;
pub(crate) use line::{Polyline, TINY, crosses_ray, nearest_fraction, simplified, smooth, unit};
pub(crate) use region::Region;
pub(crate) use search::best_point;
