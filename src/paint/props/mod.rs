//! Small pictures. Each fills a disc of radius 100, is seen from above and a little in front, and is lit from the left.

mod buildings;
mod emblems;
mod nature;

pub(super) use buildings::*;
pub(super) use emblems::*;
pub(super) use nature::*;
