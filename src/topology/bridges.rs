//! The ways in which a tile's bridges can be ordered along its roads and rivers.

use super::Fault;
use crate::model::{End, Stretch, Tile};

/// A bridge on one arm of a segment. An arm runs from the segment's own node to the end with the same index.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cut {
    pub bridge: usize,
    pub arm: Arm,
    /// Its place among the earlier cuts of this arm.
    pub rank: usize,
}

/// So much of an arm as lies in the open, or in one area.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Arm {
    pub segment: usize,
    pub end: usize,
    pub area: Option<usize>,
}

type Visit<'a> = &'a mut dyn FnMut(&[Cut]) -> Result<(), Fault>;

pub(super) fn for_each_order(tile: &Tile, visit: Visit<'_>) -> Result<(), Fault> {
    let mut choices = Vec::new();
    for (upper, lower) in tile.bridges() {
        let area = tile.area_of_bridge(upper, lower.segment);
        choices.extend([Stretch { segment: upper, side: None }, lower.value].map(|line| arms(tile, line, area)));
    }
    choose(&choices, &mut Vec::new(), visit)
}

fn choose(choices: &[Vec<Arm>], cuts: &mut Vec<Cut>, visit: Visit<'_>) -> Result<(), Fault> {
    let Some(arms) = choices.get(cuts.len()) else { return visit(cuts) };
    for &arm in arms {
        for rank in 0..=cuts.iter().filter(|cut| cut.arm == arm).count() {
            cuts.push(Cut { bridge: cuts.len() / 2, arm, rank });
            choose(choices, cuts, visit)?;
            cuts.pop();
        }
    }
    Ok(())
}

/// The arms of a line on which a bridge in `area` can lie.
fn arms(tile: &Tile, Stretch { segment, side }: Stretch, area: Option<usize>) -> Vec<Arm> {
    let (line, entered) = (&tile.segments[segment], tile.entered_areas());
    let is_at_home = area == tile.area_enclosing(segment);
    let arm = |end: usize| Arm { segment, end, area };
    // Where both arms are one run, it does not matter which is cut.
    let is_one_run = match line.through {
        Some(passed) => area == Some(passed.segment),
        None => is_at_home && line.ends.len() == 2,
    };
    if is_one_run {
        return vec![arm(1)];
    }
    let runs_there = |&end: &usize| is_at_home || tile.area_around(line.ends[end].value, entered) == area;
    let ends = (0..line.ends.len()).filter(runs_there);
    match ends.clone().find(|&end| Some(line.ends[end].value) == side.map(End::Side)) {
        Some(named) => vec![arm(named)],
        None => ends.map(arm).collect(),
    }
}
