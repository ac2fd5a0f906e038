//! Why one attempt at a layout is given up.

use kurbo::Point;

use crate::model::{Farm, HalfSide, Part};

/// Parts are given by their indexes on the tile.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(super) enum Flaw {
    #[error("a net of {0} strands is too large")]
    TooManyStrands(usize),
    #[error("the equations have no single solution")]
    Unsolvable,
    #[error("site {0} has no ground to stand on")]
    NoGround(usize),
    #[error("{part:?} misses its point {rank}")]
    MissedHint { part: Part, rank: usize },
    #[error("the farm at {0:.2} is too narrow for a follower")]
    NarrowFarm(Point),
    #[error("city {0} is too small to be made out")]
    TinyCity(usize),
    #[error("the farm at {0:.2} hangs together by a hairline")]
    PinchedFarm(Point),
    #[error("a farm reaches only some of {0:?}")]
    DoubtfulHalfSide(HalfSide),
    #[error("only the tip of the farm at {farm:.2} borders city {city}")]
    DoubtfulBorder { farm: Point, city: usize },
    #[error("the picture has other farms: {0:?}")]
    OtherFarms(Vec<Farm>),
    #[error("{0:?} is in the wrong space")]
    WrongSpace(Part),
    #[error("site {0} is too near the rim")]
    SiteAtRim(usize),
    #[error("site {0} is not where its `in` says")]
    SiteOutOfPlace(usize),
    #[error("{0:?} lies on {1:?}")]
    Overlap(Part, Part),
}
