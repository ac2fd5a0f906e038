//! Moves a mesh toward its goals by Gauss–Newton steps, each cut short before any point could pass a line.

use kurbo::{Point, Vec2};

use super::clearance::Clearance;
use super::equations::{Equations, Gradient};
use super::flaw::Flaw;
use super::mesh::{Mesh, Mobility};
use super::watch::Watch;
use crate::geometry::{TINY, unit};
use crate::model::Shape;

/// Something that should be so.
#[derive(Debug, Clone)]
pub(super) enum Goal {
    /// A weighted sum of points, seen along `axis`, equals `value`.
    Linear { points: [(usize, f64); 3], axis: Vec2, value: f64 },
    /// Two points are this far apart.
    Distance { ends: [usize; 2], length: f64, stiffness: f64 },
}

/// The work done on one tile. It is counted and not timed, so that the verdict is the same on every machine.
#[derive(Debug)]
pub(super) struct Effort {
    done: usize,
    most: usize,
}

impl Effort {
    /// In products of blocks: a few tenths of a second, for each two spaces of the tile.
    const MOST: usize = 80_000_000;
    /// What a step spends on one goal or near clearance, and how many far ones it passes for one product.
    const OF_RESIDUAL: usize = 12;
    const FAR_PAIRS: usize = 2;

    pub fn for_shape(shape: Shape) -> Self {
        Self { done: 0, most: Self::MOST * shape.space_count().div_ceil(2) }
    }

    /// The share that is used up.
    pub fn spent(&self) -> f64 {
        self.done as f64 / self.most as f64
    }
}

/// No point moves farther than this in one step, since the equations hold only nearby.
const LONGEST_STEP: f64 = 0.1;
/// A step that is shorter than this, or leaves this share of the energy, changes nothing that shows.
const SETTLED_STEP: f64 = 0.003;
const SETTLED_ENERGY: f64 = 0.99;
/// Holds still whatever no goal has an opinion on.
const DAMPING: f64 = 3.0;
/// A step cut to less than this share overreached somewhere, so the next is more cautious everywhere.
const CUT_SHORT: f64 = 0.2;
/// The factor by which damping rises after such a step, and falls after any other.
const CAUTION: f64 = 4.0;
/// A step that still makes things worse after this many tries is not worth taking.
const MOST_HALVINGS: usize = 6;
/// One step closes no more than this share of a gap, so that nothing ever touches.
const MOST_CLOSING: f64 = 0.8;
/// Nor does it ask a gap to open by more than this many times its width. All the gaps of a tangle then ask alike, and
/// it swells as a whole, where they would otherwise block each other.
const MOST_OPENING: f64 = 1.5;

impl Goal {
    /// How far it is from being so, and how that changes.
    fn residual(&self, points: &[Point]) -> (f64, Gradient) {
        match *self {
            Self::Linear { points: [a, b, c], axis, value } => {
                let term = |(point, weight): (usize, f64)| points[point].to_vec2() * weight;
                let gradient = [(a.0, axis * a.1), (b.0, axis * b.1), (c.0, axis * c.1)];
                (axis.dot(term(a) + term(b) + term(c)) - value, gradient)
            }
            Self::Distance { ends: [a, b], length, stiffness } => {
                let (offset, weight) = (points[a] - points[b], stiffness.sqrt());
                let push = unit(offset) * weight;
                (weight * (offset.length() - length), [(a, push), (b, -push), (b, Vec2::ZERO)])
            }
        }
    }

    fn is_linear(&self) -> bool {
        matches!(self, Self::Linear { .. })
    }
}

/// The same for a clearance, if it is not kept.
fn overlap(clearance: &Clearance, points: &[Point]) -> Option<(f64, Gradient)> {
    let (fraction, offset) = clearance.measure(points);
    if offset.hypot2() >= clearance.distance * clearance.distance {
        return None;
    }
    // The logarithm is a spring for small overlaps, and a barrier as the distance nears 0.
    let (distance, weight) = (offset.length().max(TINY), clearance.stiffness.sqrt() * clearance.distance);
    let push = unit(offset) * (-weight / distance);
    let [a, b] = clearance.piece;
    let gradient = [(clearance.point, push), (a, -push * (1.0 - fraction)), (b, -push * fraction)];
    Some((weight * libm::log(clearance.distance / distance), gradient))
}

fn energy(points: &[Point], goals: &[Goal], near: &[Clearance]) -> f64 {
    let of_goals = goals.iter().map(|goal| goal.residual(points).0);
    let of_clearances = near.iter().filter_map(|clearance| Some(overlap(clearance, points)?.0));
    of_goals.chain(of_clearances).map(|residual| residual * residual).sum()
}

/// The stiffness of the linear goals, which is the same in every step.
fn constant_part(mesh: &Mesh, goals: &[Goal], near: &[Clearance]) -> Equations {
    let is_free: Vec<bool> = mesh.mobility.iter().map(|&mobility| mobility == Mobility::Free).collect();
    let along = mesh.chains.iter().flat_map(|chain| chain.windows(2)).map(|pair| [pair[0], pair[1]]);
    let across = near.iter().map(|clearance| [clearance.point, clearance.piece[0]]);
    let mut equations = Equations::new(&is_free, along.chain(across));
    for goal in goals.iter().filter(|goal| goal.is_linear()) {
        equations.add_stiffness(&goal.residual(&mesh.points).1);
    }
    equations
}

/// Gives the energy that is left: the sum of the squared residuals.
pub(super) fn settle(
    mesh: &mut Mesh,
    goals: &[Goal],
    watch: &mut Watch<'_>,
    most_steps: usize,
    effort: &mut Effort,
) -> Result<f64, Flaw> {
    let constant = constant_part(mesh, goals, watch.near());
    let (mut equations, mut moved, mut damping) = (constant.clone(), mesh.points.clone(), DAMPING);
    let mut left = f64::INFINITY;
    for _ in 0..most_steps {
        equations.reset_to(&constant);
        let mut before = 0.0;
        for goal in goals {
            let (residual, gradient) = goal.residual(&mesh.points);
            if !goal.is_linear() {
                equations.add_stiffness(&gradient);
            }
            equations.add_force(&gradient, residual);
            before += residual * residual;
        }
        for clearance in watch.near() {
            let Some((residual, gradient)) = overlap(clearance, &mesh.points) else { continue };
            equations.add(&gradient, residual.min(MOST_OPENING * clearance.stiffness.sqrt() * clearance.distance));
            before += residual * residual;
        }
        let moves = equations.solve(damping)?;
        let distances: Vec<f64> = moves.iter().map(|step| step.length()).collect();
        let longest = distances.iter().copied().fold(0.0, f64::max);
        let mut share = (LONGEST_STEP / longest.max(TINY)).min(1.0);
        watch.look_ahead(&mesh.points, &distances, share);
        let near = watch.near();
        share = share.min(safe_share(&mesh.points, &moves, near));
        effort.done += equations.products() + Effort::OF_RESIDUAL * (goals.len() + near.len());
        effort.done += moves.len() * moves.len() / Effort::FAR_PAIRS;

        let mut after = None;
        for _ in 0..MOST_HALVINGS {
            for ((moved, &point), &step) in moved.iter_mut().zip(&mesh.points).zip(&moves) {
                *moved = point + step * share;
            }
            let tried = energy(&moved, goals, near);
            if tried <= before {
                std::mem::swap(&mut mesh.points, &mut moved);
                after = Some(tried);
                break;
            }
            share /= 2.0;
        }
        left = after.unwrap_or(before);
        if after.is_some() {
            watch.advance(&distances, share);
        }
        if effort.spent() >= 1.0 {
            break;
        }
        if share < CUT_SHORT {
            damping *= CAUTION;
            continue;
        }
        damping = (damping / CAUTION).max(DAMPING);
        if after.is_some_and(|after| longest < SETTLED_STEP || after > before * SETTLED_ENERGY) {
            break;
        }
    }
    Ok(left)
}

/// The share of a step that keeps every point on its own side of every piece.
fn safe_share(points: &[Point], moves: &[Vec2], near: &[Clearance]) -> f64 {
    let mut share: f64 = 1.0;
    for clearance in near {
        let (fraction, normal) = clearance.measure(points);
        if fraction > 0.0 && fraction < 1.0 {
            share = share.min(share_beside(clearance, points, moves));
            continue;
        }
        for end in clearance.piece {
            let closing = normal.dot(moves[end] - moves[clearance.point]);
            let allowed = MOST_CLOSING * normal.dot(points[clearance.point] - points[end]).max(0.0);
            if closing * share > allowed {
                share = allowed / closing;
            }
        }
    }
    share
}

/// The same for a point beside a piece, which may turn about it. The area of their triangle is quadratic in the share.
fn share_beside(&Clearance { point, piece: [a, b], .. }: &Clearance, points: &[Point], moves: &[Vec2]) -> f64 {
    let (along, off) = (points[b] - points[a], points[point] - points[a]);
    let (along_move, off_move) = (moves[b] - moves[a], moves[point] - moves[a]);
    let hand = along.cross(off).signum();
    let allowed = MOST_CLOSING * hand * along.cross(off);
    let closing = -hand * (along.cross(off_move) + along_move.cross(off));
    let discriminant = closing * closing - 4.0 * hand * along_move.cross(off_move) * allowed;
    if discriminant < 0.0 || closing + discriminant.sqrt() <= 0.0 {
        return 1.0;
    }
    2.0 * allowed / (closing + discriminant.sqrt())
}
