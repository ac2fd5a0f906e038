//! How long each strand of a net must be, and how wide the gaps.

use super::net::{Fibre, Net, Step};

/// The strip of farm between two things, before any shrinking.
const GAP: f64 = 0.1;
/// Even when squeezed, a strip this wide still reads as farm.
const NARROWEST_GAP: f64 = 0.052;

/// What touches the rim reaches it by a spur, since running off the tile would look like an exit.
const SPUR_LENGTH: f64 = 0.14;
/// Two roads or rivers that touch keep their own edges, or they would read as joined.
const SEAM: f64 = 0.008;
/// Other things that touch overlap, so that no farm slips between them.
const OVERLAP: f64 = 0.03;
/// A contact with no length would have no direction.
const SHORTEST_CONTACT: f64 = 0.025;
/// Long enough to go round a farm.
const RING_LENGTH: f64 = 0.6;
/// How much of a line shows between the things at its ends, before and after shrinking. A separator needs more, to
/// hold a tree or two.
const LINE_SHOWN: (f64, f64) = (0.12, 0.07);
const BARRIER_SHOWN: (f64, f64) = (0.17, 0.09);

/// An area that touches a line from the rim on keeps to it this far, or it would seem to shy away.
const BESIDE_AREA: (f64, f64) = (0.36, 0.14);
/// Even a thin thing hides this much of a wall that it touches, on each hand.
const SHORTEST_WEDGE: f64 = 0.07;
/// The tower on each hand of a gate hides this much.
const GATE_TOWER: f64 = 0.05;

pub(super) fn gap(net: &Net) -> f64 {
    (GAP * net.fit.scale).max(NARROWEST_GAP)
}

/// The length that a `touch` has, and the least that any other strand needs to be seen.
pub(super) fn rest_length(net: &Net, index: usize) -> f64 {
    let strand = &net.strands[index];
    let reach: f64 = strand.ends.iter().map(|&knot| net.radii[knot]).sum();
    let showing = |(usual, least): (f64, f64)| {
        strand.ends.iter().map(|&knot| hidden(net, strand.fibre, knot)).sum::<f64>()
            + (usual * net.fit.scale).max(least)
    };
    let is_on_course = |&knot: &usize| net.leaving(knot).any(|step| matches!(net.fibre(step), Fibre::Course(_)));
    match strand.fibre {
        Fibre::Rim | Fibre::Tether => 0.0,
        Fibre::Touch(_) if net.reaches_rim(index) => reach + SPUR_LENGTH * net.fit.scale,
        Fibre::Touch(_) if net.is_winding(index) => showing(LINE_SHOWN),
        Fibre::Touch(_) if strand.ends.iter().all(is_on_course) => reach + SEAM,
        Fibre::Touch(_) => (reach - OVERLAP).max(SHORTEST_CONTACT),
        _ if strand.ends[0] == strand.ends[1] => RING_LENGTH * net.fit.scale,
        Fibre::Barrier(_) => showing(BARRIER_SHOWN),
        Fibre::Course(_) if net.areas_along(index).next().is_some() => showing(BESIDE_AREA),
        Fibre::Wall | Fibre::Course(_) => showing(LINE_SHOWN),
    }
}

/// How much of a line is hidden by what it meets at a knot.
fn hidden(net: &Net, fibre: Fibre, knot: usize) -> f64 {
    if net.knots[knot].is_disc() {
        return net.radii[knot];
    }
    let breadth = |step: Step| match net.fibre(step) {
        // A farm must border a wall in the open, and not just in the wedge under what touches it.
        Fibre::Touch(_) if fibre == Fibre::Wall => net.radii[net.end(step)].max(SHORTEST_WEDGE),
        Fibre::Course(_) if fibre == Fibre::Wall => net.strands[step.strand].half_width + GATE_TOWER,
        _ => net.strands[step.strand].half_width,
    };
    let widest = net.leaving(knot).filter(|&step| net.fibre(step) != fibre).map(breadth).fold(0.0, f64::max);
    if fibre == Fibre::Wall { widest * net.fit.parting } else { widest }
}
