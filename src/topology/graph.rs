//! A tile as a graph: the rim, and one node for each thing on the ground, linked to what it joins.
//!
//! A whole stretch of road, or a whole city, is one node. Shrinking it to a point changes no region, and it spares
//! us from choosing the order of the things along it.

use super::Fault;
use crate::model::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum GraphNode {
    Corner(Corner),
    /// The middle of a side that is not city.
    Middle(Side),
    /// Consecutive sides that one city covers.
    Front {
        first: Side,
        last: Side,
    },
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
    /// A piece of the rim: a half-side of field, or half of a city's front.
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

/// The rim comes first among both the nodes and the links, in clockwise order.
#[derive(Debug, Clone, Default)]
pub(super) struct Graph {
    pub nodes: Vec<GraphNode>,
    pub links: Vec<Link>,
    /// The number of nodes, and of links, on the rim. It is 0 if the tile has no room for a farm.
    pub rim: usize,
    /// The node of each city's side.
    city_sides: Vec<(Side, usize)>,
}

impl GraphNode {
    pub fn part(self) -> Option<Part> {
        match self {
            Self::City(segment) | Self::Stretch(segment) | Self::Mouth(segment) => Some(Part::Segment(segment)),
            Self::Site(site) => Some(Part::Site(site)),
            Self::Separator(separator) => Some(Part::Separator(separator)),
            Self::Corner(_) | Self::Middle(_) | Self::Front { .. } | Self::Bridge { .. } => None,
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

/// A bridge on one arm of a segment. An arm runs from the segment's own node to the end with the same index.
#[derive(Clone, Copy)]
struct Cut {
    bridge: usize,
    segment: usize,
    arm: usize,
    /// Its place among the earlier cuts of this arm.
    rank: usize,
}

/// Visits one graph for each way of ordering the bridges along the segments.
pub(super) fn for_each_variant(tile: &Tile, visit: &mut dyn FnMut(Graph) -> Result<(), Fault>) -> Result<(), Fault> {
    let crossed: Vec<Stretch> =
        tile.bridges().flat_map(|(upper, lower)| [Stretch { segment: upper, side: None }, lower.value]).collect();
    choose_cuts(tile, &crossed, &mut Vec::new(), visit)
}

fn choose_cuts(
    tile: &Tile,
    crossed: &[Stretch],
    cuts: &mut Vec<Cut>,
    visit: &mut dyn FnMut(Graph) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let Some(&Stretch { segment, side }) = crossed.get(cuts.len()) else {
        return Graph::build(tile, cuts).map_or(Ok(()), visit);
    };
    let ends = &tile.segments[segment].ends;
    let arms = match side.and_then(|side| ends.iter().position(|end| end.value == End::Side(side))) {
        _ if ends.len() == 2 => 1..2,
        Some(named) => named..named + 1,
        None => 0..ends.len(),
    };
    for arm in arms {
        for rank in 0..=cuts.iter().filter(|cut| (cut.segment, cut.arm) == (segment, arm)).count() {
            cuts.push(Cut { bridge: cuts.len() / 2, segment, arm, rank });
            choose_cuts(tile, crossed, cuts, visit)?;
            cuts.pop();
        }
    }
    Ok(())
}

/// The city on the ground that covers a side.
fn ground_city(tile: &Tile, side: Side) -> Option<usize> {
    tile.segment_at(side).filter(|&city| tile.edge(side).is_area() && tile.segments[city].level == Level::Ground)
}

/// The city that has a corner inside it, by covering the sides on both hands.
pub(super) fn city_around(tile: &Tile, corner: Corner) -> Option<usize> {
    let [before, after] = tile.shape.sides_at(corner);
    ground_city(tile, before).filter(|&city| ground_city(tile, after) == Some(city))
}

impl Graph {
    /// `None` if a separator leads to a corner inside a city.
    fn build(tile: &Tile, cuts: &[Cut]) -> Option<Self> {
        let mut graph = Self { nodes: Vec::with_capacity(24), links: Vec::with_capacity(24), ..Self::default() };
        graph.add_rim(tile);
        let first_site = graph.nodes.len();
        graph.nodes.extend((0..tile.sites.len()).map(GraphNode::Site));
        let first_bridge = graph.nodes.len();
        graph.nodes.extend(tile.bridges().map(|(upper, lower)| GraphNode::Bridge { upper, lower: lower.segment }));
        for (index, city) in tile.segments.iter().enumerate().filter(|(_, segment)| segment.terrain.is_area()) {
            graph.add_city(index, city);
        }

        let mut line_sides: Vec<(Side, usize)> = Vec::new();
        for (index, line) in tile.segments.iter().enumerate().filter(|(_, segment)| segment.terrain.is_line()) {
            let hub = (line.level == Level::Ground).then(|| graph.add(GraphNode::Stretch(index)));
            for (arm, end) in line.ends.iter().enumerate() {
                let mut last = hub.unwrap_or_else(|| graph.add(GraphNode::Mouth(index)));
                let mut bridges = Vec::new();
                for cut in cuts.iter().filter(|cut| (cut.segment, cut.arm) == (index, arm)) {
                    bridges.insert(cut.rank, first_bridge + cut.bridge);
                }
                for bridge in bridges {
                    graph.link(last, bridge, LinkKind::Course(index));
                    last = graph.add(GraphNode::Stretch(index));
                    graph.link(bridge, last, LinkKind::Course(index));
                }
                let target = match end.value {
                    End::Site(site) => first_site + site,
                    End::Gate(city) => graph.city(city)?,
                    End::Side(side) => {
                        line_sides.push((side, last));
                        graph.find(GraphNode::Middle(side))?
                    }
                };
                graph.link(last, target, LinkKind::Course(index));
            }
        }

        for (index, separator) in tile.separators.iter().enumerate() {
            let node_of = |anchor: Anchor| match anchor {
                Anchor::Middle(side) => graph.find(GraphNode::Middle(side)),
                Anchor::Corner(corner) => graph.find(GraphNode::Corner(corner)),
                Anchor::Site(site) => Some(first_site + site),
                Anchor::Segment(city) if tile.segments[city.segment].terrain.is_area() => graph.city(city),
                Anchor::Segment(Stretch { segment, side: None }) => graph.find(GraphNode::Stretch(segment)),
                Anchor::Segment(Stretch { side, .. }) => {
                    line_sides.iter().find(|&&(reached, _)| Some(reached) == side).map(|&(_, node)| node)
                }
            };
            let ends: Vec<usize> = separator.joins.iter().map(|anchor| node_of(anchor.value)).collect::<Option<_>>()?;
            match ends[..] {
                // Two arms of a fork are one stretch, which cannot touch itself.
                [a, b] if separator.kind == SeparatorKind::Touch && a == b => return None,
                [a, b] if separator.kind == SeparatorKind::Touch => graph.link(a, b, LinkKind::Touch(index)),
                _ => {
                    let hub = graph.add(GraphNode::Separator(index));
                    for end in ends {
                        graph.link(hub, end, LinkKind::Barrier(index));
                    }
                }
            }
        }
        Some(graph)
    }

    fn add_rim(&mut self, tile: &Tile) {
        let shape = tile.shape;
        let is_open = |corner: Corner| !tile.is_abbey() && city_around(tile, corner).is_none();
        for corner in shape.corners().filter(|&corner| is_open(corner)) {
            let first = Side(corner.0);
            let mut last = first;
            while !is_open(shape.corners_of(last)[1]) {
                last = shape.after(last);
            }
            let has_field = tile.edge(first).has_field();
            let start = self.add(GraphNode::Corner(corner));
            self.add(if has_field { GraphNode::Middle(first) } else { GraphNode::Front { first, last } });
            for (step, half) in first.halves().into_iter().enumerate() {
                self.link(start + step, start + step + 1, LinkKind::Rim(has_field.then_some(half)));
            }
        }
        self.rim = self.nodes.len();
        if let Some(closing) = self.links.last_mut() {
            closing.ends[1] = 0;
        }
    }

    fn add_city(&mut self, index: usize, city: &Segment) {
        let whole = (city.level == Level::Ground).then(|| self.add(GraphNode::City(index)));
        for side in city.sides() {
            let node = whole.unwrap_or_else(|| self.add(GraphNode::City(index)));
            self.city_sides.push((side, node));
            let front =
                self.nodes.iter().position(|node| matches!(*node, GraphNode::Front { first, .. } if first == side));
            if let Some(front) = front {
                self.link(node, front, LinkKind::Spoke(index));
            }
        }
    }

    pub fn city(&self, city: Stretch) -> Option<usize> {
        match city.side {
            Some(side) => self.city_sides.iter().find(|&&(covered, _)| covered == side).map(|&(_, node)| node),
            None => self.find(GraphNode::City(city.segment)),
        }
    }

    fn find(&self, wanted: GraphNode) -> Option<usize> {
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
