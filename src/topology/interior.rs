//! The order in which lines come into an area, which is all that its interior needs to know of the open ground.

use super::embedding::Dart;
use super::faces::Sketch;
use super::graph::GraphNode;
use crate::model::{HalfSide, Side, Tile};

/// The sides and passages at which lines come in, clockwise.
pub(super) fn ways_in(tile: &Tile, sketch: &Sketch, area: usize) -> Vec<GraphNode> {
    let (graph, embedding) = (&sketch.pruned.graph, &sketch.embedding);
    let has_line = |&side: &Side| tile.edge(side).line.is_some() && tile.area_across(side) == Some(area);
    let passages: Vec<usize> =
        graph.passages.iter().filter(|(_, arm)| arm.area == Some(area)).map(|&(link, _)| link).collect();
    let Some(&first) = passages.first() else {
        return tile.shape.sides().filter(has_line).map(GraphNode::Middle).collect();
    };
    let mut ways = Vec::new();
    for dart in embedding.around(Dart::along(first).reversed()) {
        if passages.contains(&dart.link()) {
            ways.push(GraphNode::Passage(dart.link()));
        } else if let GraphNode::Front { first, last } = graph.nodes[embedding.target(dart)] {
            let halves = tile.shape.halves_between(first, last).filter(|half| half.0 % 2 == 0);
            let sides: Vec<Side> = halves.map(HalfSide::side).filter(has_line).collect();
            ways.extend(sides.into_iter().rev().map(GraphNode::Middle));
        }
    }
    ways.reverse();
    ways
}
