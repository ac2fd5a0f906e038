//! A tile as a graph: the rim, and one node for each thing on the ground, linked to what it joins.
//!
//! A whole stretch of road, or a whole city, is one node. Shrinking it to a point changes no region, and it spares
//! us from choosing the order of the things along it.

use super::bridges::{Arm, Cut};
use crate::model::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GraphNode {
    Corner(Corner),
    /// The middle of a side, unless that is inside an area and has no line.
    Middle(Side),
    /// Consecutive half-sides that one city covers.
    Front {
        first: HalfSide,
        last: HalfSide,
    },
    /// On the rim of an interior: where the link with this index, in the graph of the open ground, comes in.
    Passage(usize),
    /// A city, or one end of a city on a viaduct.
    City(usize),
    /// A road or river, or its part between bridges.
    Stretch(usize),
    /// Where a tunnel or viaduct leaves the ground.
    Mouth(usize),
    Bridge {
        upper: usize,
        lower: usize,
    },
    Site(usize),
    Separator(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum LinkKind {
    /// A piece of the rim: a half-side of field, or else a part of an area's border.
    Rim(Option<HalfSide>),
    /// From a city to its front.
    Spoke(usize),
    /// Along a road or river.
    Course(usize),
    /// Along a separator that is drawn.
    Barrier(usize),
    Touch(usize),
    /// Holds a loose part in its face. It is not on the tile, and has the same face on both hands.
    Tether,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Link {
    pub ends: [usize; 2],
    pub kind: LinkKind,
}

/// The open ground of a tile, or the interior of one area. The rim comes first among both the nodes and the links, in clockwise order.
#[derive(Debug, Clone, Default)]
pub(super) struct Graph {
    pub nodes: Vec<GraphNode>,
    pub links: Vec<Link>,
    /// The number of nodes, and of links, on the rim. It is 0 if the tile has no room for a farm.
    pub rim: usize,
    /// The area, if this is its interior.
    pub area: Option<usize>,
    /// The areas that have an interior to be drawn after this.
    pub entered: Set,
    /// The links by which lines go into areas, each with the arm as it goes on inside.
    pub passages: Vec<(usize, Arm)>,
    /// The order of the bridges, which the interiors keep to.
    pub cuts: Vec<Cut>,
    /// The node that each side of a segment names.
    pub named: Vec<(Stretch, usize)>,
}

impl GraphNode {
    pub fn part(self) -> Option<Part> {
        match self {
            Self::City(segment) | Self::Stretch(segment) | Self::Mouth(segment) => Some(Part::Segment(segment)),
            Self::Site(site) => Some(Part::Site(site)),
            Self::Separator(separator) => Some(Part::Separator(separator)),
            Self::Corner(_) | Self::Middle(_) | Self::Front { .. } | Self::Passage(_) | Self::Bridge { .. } => None,
        }
    }
}

impl LinkKind {
    pub fn part(self) -> Option<Part> {
        match self {
            Self::Spoke(segment) | Self::Course(segment) => Some(Part::Segment(segment)),
            Self::Barrier(separator) | Self::Touch(separator) => Some(Part::Separator(separator)),
            Self::Rim(_) | Self::Tether => None,
        }
    }
}

impl Graph {
    /// The node of a segment, or of the stretch or end that is named.
    pub fn segment(&self, stretch: Stretch) -> Option<usize> {
        let index = stretch.segment;
        match stretch.side {
            Some(_) => self.named.iter().find(|&&(name, _)| name == stretch).map(|&(_, node)| node),
            None => self.find(GraphNode::City(index)).or_else(|| self.find(GraphNode::Stretch(index))),
        }
    }

    pub fn find(&self, wanted: GraphNode) -> Option<usize> {
        self.nodes.iter().position(|&node| node == wanted)
    }

    pub fn add(&mut self, node: GraphNode) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn link(&mut self, from: usize, to: usize, kind: LinkKind) {
        self.links.push(Link { ends: [from, to], kind });
    }
}
