//! Builds the graph of a tile's open ground, and those of the areas that lines run in.

use super::bridges::{Arm, Cut};
use super::graph::{Graph, GraphNode, LinkKind};
use crate::model::*;

/// The city that has the start of a half-side inside it, by covering the rim on both hands.
fn city_before(tile: &Tile, half: HalfSide) -> Option<usize> {
    tile.ground(half)?;
    let city = tile.area_at(half)?;
    let is_middle = half.0 % 2 == 1;
    let segment = &tile.segments[city];
    let is_unbroken = is_middle || segment.level == Level::Ground;
    (is_unbroken && segment.halves.contains(tile.shape.half_before(half).0)).then_some(city)
}

pub(super) fn city_around(tile: &Tile, corner: Corner) -> Option<usize> {
    city_before(tile, tile.shape.halves_at(corner)[1])
}

/// `None` if a separator leads to a corner inside a city.
pub(super) fn open_ground(tile: &Tile, cuts: &[Cut]) -> Option<Graph> {
    let mut builder = Builder::new(tile, cuts, None, &[]);
    builder.graph.entered = builder.entered;
    builder.add_rim();
    builder.add_sites_and_bridges();
    for city in tile.areas() {
        builder.add_city(city);
    }
    builder.add_lines()?;
    for (index, separator) in tile.separators.iter().enumerate() {
        builder.add_separator(index, separator)?;
    }
    Some(builder.graph)
}

/// The inside of an area. `rim` has the places at which lines come in, clockwise.
pub(super) fn interior(tile: &Tile, outside: &Graph, area: usize, rim: Vec<GraphNode>) -> Option<Graph> {
    let mut builder = Builder::new(tile, &outside.cuts, Some(area), &outside.passages);
    let count = rim.len();
    (builder.graph.nodes, builder.graph.rim) = (rim, count);
    for node in 0..count {
        builder.graph.link(node, (node + 1) % count, LinkKind::Rim(None));
    }
    builder.add_sites_and_bridges();
    builder.add_lines()?;
    Some(builder.graph)
}

struct Builder<'a> {
    tile: &'a Tile,
    entered: Set,
    graph: Graph,
    /// For an interior, those of the open ground.
    passages: &'a [(usize, Arm)],
    /// By bridge: its node, if it lies here.
    bridges: Vec<Option<usize>>,
}

impl<'a> Builder<'a> {
    fn new(tile: &'a Tile, cuts: &[Cut], area: Option<usize>, passages: &'a [(usize, Arm)]) -> Self {
        let (nodes, links) = (Vec::with_capacity(24), Vec::with_capacity(24));
        let graph = Graph { nodes, links, area, cuts: cuts.to_vec(), ..Graph::default() };
        Self { tile, entered: tile.entered_areas(), graph, passages, bridges: Vec::new() }
    }

    fn add_rim(&mut self) {
        let (tile, graph) = (self.tile, &mut self.graph);
        let is_open = |half: &HalfSide| !tile.is_abbey() && city_before(tile, *half).is_none();
        let starts: Set = tile.shape.half_sides().filter(is_open).map(|half| half.0).collect();
        for (start, next) in starts.iter().zip(starts.iter().cycle().skip(1)) {
            let first = HalfSide(start);
            let side = first.side();
            let node =
                graph.add(if start % 2 == 0 { GraphNode::Corner(Corner(side.0)) } else { GraphNode::Middle(side) });
            if tile.ground(first).is_none() {
                graph.link(node, node + 1, LinkKind::Rim(Some(first)));
                continue;
            }
            let front = graph.add(GraphNode::Front { first, last: tile.shape.half_before(HalfSide(next)) });
            graph.link(node, front, LinkKind::Rim(None));
            graph.link(front, front + 1, LinkKind::Rim(None));
        }
        graph.rim = graph.nodes.len();
        if let Some(closing) = graph.links.last_mut() {
            closing.ends[1] = 0;
        }
    }

    fn add_sites_and_bridges(&mut self) {
        let (tile, graph) = (self.tile, &mut self.graph);
        for site in 0..tile.sites.len() {
            if tile.area_around(End::Site(site), self.entered) == graph.area {
                graph.add(GraphNode::Site(site));
            }
        }
        for (upper, lower) in tile.bridges() {
            let is_here = tile.area_of_bridge(upper, lower.segment) == graph.area;
            self.bridges.push(is_here.then(|| graph.add(GraphNode::Bridge { upper, lower: lower.segment })));
        }
    }

    fn add_city(&mut self, index: usize) {
        let (city, graph) = (&self.tile.segments[index], &mut self.graph);
        let whole = (city.level == Level::Ground).then(|| graph.add(GraphNode::City(index)));
        for side in city.sides() {
            let node = whole.unwrap_or_else(|| graph.add(GraphNode::City(index)));
            graph.named.push((Stretch { segment: index, side: Some(side) }, node));
            let begins_here = |node: &GraphNode| matches!(*node, GraphNode::Front { first, .. } if first.side() == side && city.halves.contains(first.0));
            if let Some(front) = graph.nodes.iter().position(begins_here) {
                graph.link(node, front, LinkKind::Spoke(index));
            }
        }
    }

    fn add_lines(&mut self) -> Option<()> {
        for (index, line) in self.tile.segments.iter().enumerate().filter(|(_, segment)| segment.terrain.is_line()) {
            let is_at_home = self.entered.is_empty() || self.tile.area_enclosing(index) == self.graph.area;
            let is_whole = line.level == Level::Ground && line.through.is_none();
            let hub = (is_at_home && is_whole).then(|| self.graph.add(GraphNode::Stretch(index)));
            for end in 0..line.ends.len() {
                let arm = Arm { segment: index, end, area: self.graph.area };
                match hub {
                    Some(hub) => self.add_arm(arm, hub)?,
                    None => self.add_loose_arm(arm, is_at_home)?,
                }
            }
            if self.graph.area.is_some() && line.through.map(|passed| passed.segment) == self.graph.area {
                let [first, second] = [0, 1].map(|end| Arm { segment: index, end, area: self.graph.area });
                let last = self.cross_bridges(second, self.passage(first)?)?;
                self.graph.link(last, self.passage(second)?, LinkKind::Course(index));
            }
        }
        Some(())
    }

    /// An arm that begins at a mouth or at the edge of an area, if any of it lies here.
    fn add_loose_arm(&mut self, arm: Arm, is_at_home: bool) -> Option<()> {
        let line = &self.tile.segments[arm.segment];
        let ends_here = self.tile.area_around(line.ends[arm.end].value, self.entered) == arm.area;
        let start = match line.through {
            _ if line.level != Level::Ground && ends_here => self.graph.add(GraphNode::Mouth(arm.segment)),
            Some(passed) if is_at_home => {
                let stretch = self.graph.add(GraphNode::Stretch(arm.segment));
                self.enter(arm, stretch, passed.segment)?;
                stretch
            }
            _ if ends_here => self.passage(arm)?,
            _ => return Some(()),
        };
        self.add_arm(arm, start)
    }

    fn add_arm(&mut self, arm: Arm, start: usize) -> Option<()> {
        let last = self.cross_bridges(arm, start)?;
        let end = self.tile.segments[arm.segment].ends[arm.end].value;
        if let End::Side(side) = end {
            self.graph.named.push((Stretch { segment: arm.segment, side: Some(side) }, last));
        }
        if let Some(area) = self.tile.area_around(end, self.entered).filter(|_| arm.area.is_none()) {
            return self.enter(arm, last, area);
        }
        self.graph.link(last, self.node_of(end.into())?, LinkKind::Course(arm.segment));
        Some(())
    }

    /// Gives the stretch beyond the last of an arm's bridges.
    fn cross_bridges(&mut self, arm: Arm, start: usize) -> Option<usize> {
        let (mut last, mut bridges) = (start, Vec::new());
        for cut in self.graph.cuts.iter().filter(|cut| cut.arm == arm) {
            bridges.insert(cut.rank, self.bridges[cut.bridge]?);
        }
        for bridge in bridges {
            self.graph.link(last, bridge, LinkKind::Course(arm.segment));
            last = self.graph.add(GraphNode::Stretch(arm.segment));
            self.graph.link(bridge, last, LinkKind::Course(arm.segment));
        }
        Some(last)
    }

    /// For the farms, going into an area is a gate.
    fn enter(&mut self, arm: Arm, from: usize, area: usize) -> Option<()> {
        self.graph.passages.push((self.graph.links.len(), Arm { area: Some(area), ..arm }));
        self.graph.link(from, self.graph.find(GraphNode::City(area))?, LinkKind::Course(arm.segment));
        Some(())
    }

    fn passage(&self, arm: Arm) -> Option<usize> {
        let &(link, _) = self.passages.iter().find(|&&(_, inside)| inside == arm)?;
        self.graph.find(GraphNode::Passage(link))
    }

    fn node_of(&self, anchor: Anchor) -> Option<usize> {
        match anchor {
            Anchor::Middle(side) => self.graph.find(GraphNode::Middle(side)),
            Anchor::Corner(corner) => self.graph.find(GraphNode::Corner(corner)),
            Anchor::Site(site) => self.graph.find(GraphNode::Site(site)),
            Anchor::Segment(stretch) => self.graph.segment(stretch),
        }
    }

    fn add_separator(&mut self, index: usize, separator: &Separator) -> Option<()> {
        let ends: Vec<usize> =
            separator.joins.iter().map(|anchor| self.node_of(anchor.value)).collect::<Option<_>>()?;
        match ends[..] {
            // Two arms of a fork are one stretch, which cannot touch itself.
            [a, b] if separator.kind == SeparatorKind::Touch && a == b => return None,
            [a, b] if separator.kind == SeparatorKind::Touch => self.graph.link(a, b, LinkKind::Touch(index)),
            _ => {
                let hub = self.graph.add(GraphNode::Separator(index));
                for end in ends {
                    self.graph.link(hub, end, LinkKind::Barrier(index));
                }
            }
        }
        Some(())
    }
}
