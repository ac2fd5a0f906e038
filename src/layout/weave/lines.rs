//! Opens the node of a road, river or separator out into its length.

use super::loom::{Loom, fibre_of};
use crate::layout::net::{Knot, Step};
use crate::topology::Dart;

/// Gives each thing that meets the line a joint of its own along it.
pub(super) fn open_line(loom: &mut Loom<'_>, darts: &[Dart], rng: &mut fastrand::Rng) {
    let drawing = loom.drawing;
    let part = drawing.nodes[drawing.origin(darts[0])].part();
    let arms: Vec<usize> = (0..darts.len()).filter(|&index| drawing.kind(darts[index]).part() == part).collect();
    let fibre = fibre_of(drawing.kind(darts[arms[0]]));
    let root = loom.knot(if arms.len() == 2 { Knot::Joint } else { Knot::Fork }, 0.0);
    // By dart: the steps from the root to its port.
    let mut routes: Vec<Vec<Step>> = vec![Vec::new(); darts.len()];
    for (arm, meetings) in meetings_by_arm(&arms, darts.len(), rng) {
        let (mut knot, mut route) = (root, Vec::new());
        for index in meetings {
            let joint = loom.knot(Knot::Joint, 0.0);
            route.push(loom.strand([knot, joint], fibre));
            (knot, routes[index]) = (joint, route.clone());
        }
        routes[arm] = route;
    }
    for (index, &dart) in darts.iter().enumerate() {
        let (from, to) = (&routes[(index + 1) % darts.len()], &routes[index]);
        let common = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let back = from[common..].iter().rev().map(|step| step.reversed());
        loom.before[dart.0] = back.chain(to[common..].iter().copied()).collect();
        loom.ports[dart.0] = Some(to.last().map_or(root, |&step| loom.net.end(step)));
    }
}

/// Shares the other darts out among the arms, each arm's from the root outward. All are given by their places among
/// the `count` darts around the node.
fn meetings_by_arm(arms: &[usize], count: usize, rng: &mut fastrand::Rng) -> Vec<(usize, Vec<usize>)> {
    let following = |arm: usize| -> Vec<usize> {
        (1..count).map(|step| (arm + step) % count).take_while(|index| !arms.contains(index)).collect()
    };
    let [first, second] = *arms else {
        return arms.iter().map(|&arm| (arm, following(arm).into_iter().rev().collect())).collect();
    };
    // The two banks keep their own orders, and may interleave in any way.
    let mut banks = [following(first), following(second)];
    banks[0].reverse();
    let mut meetings = Vec::new();
    while banks.iter().any(|bank| !bank.is_empty()) {
        meetings.extend(banks[usize::from(rng.bool())].pop());
    }
    // The first meets the line at the root itself.
    vec![(second, meetings.split_off(1))]
}
