//! Moves a mesh toward its goals by Gauss–Newton steps, each cut short before any point could pass a line.

use kurbo::{Point, Vec2};

use super::flaw::Flaw;
use super::mesh::{Mesh, Mobility};
use crate::geometry::{TINY, nearest_fraction, unit};

/// Normal equations of a least-squares problem, solved by a Cholesky factorisation that skips leading zeros.
pub(super) struct Equations {
    size: usize,
    /// The lower triangle, by rows.
    matrix: Vec<f64>,
    first_column: Vec<usize>,
    right: Vec<f64>,
}

impl Equations {
    pub fn new(size: usize) -> Self {
        Self { size, matrix: vec![0.0; size * size], first_column: (0..size).collect(), right: vec![0.0; size] }
    }

    /// Asks that `residual`, which changes with the unknowns as `gradient` says, become 0.
    pub fn add(&mut self, gradient: &[(usize, f64)], residual: f64) {
        for &(row, by_row) in gradient {
            self.right[row] -= by_row * residual;
            for &(column, by_column) in gradient.iter().filter(|(column, _)| *column <= row) {
                self.matrix[row * self.size + column] += by_row * by_column;
                self.first_column[row] = self.first_column[row].min(column);
            }
        }
    }

    pub fn solve(mut self, damping: f64) -> Result<Vec<f64>, Flaw> {
        let size = self.size;
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        for index in 0..size {
            let (above, rest) = self.matrix.split_at_mut(index * size);
            let (row, first) = (&mut rest[..=index], self.first_column[index]);
            for column in first..index {
                let (other, from) = (&above[column * size..], first.max(self.first_column[column]));
                row[column] = (row[column] - dot(&row[from..column], &other[from..column])) / other[column];
            }
            row[index] = (row[index] + damping - dot(&row[first..index], &row[first..index])).sqrt();
            self.right[index] = (self.right[index] - dot(&row[first..index], &self.right[first..index])) / row[index];
        }
        for index in (0..size).rev() {
            let row = &self.matrix[index * size..];
            self.right[index] /= row[index];
            let value = self.right[index];
            let columns = self.first_column[index]..index;
            for (right, factor) in self.right[columns.clone()].iter_mut().zip(&row[columns]) {
                *right -= factor * value;
            }
        }
        if self.right.iter().all(|value| value.is_finite()) { Ok(self.right) } else { Err(Flaw::Unsolvable) }
    }
}

/// Something that should be so.
#[derive(Debug, Clone)]
pub(super) enum Goal {
    /// A weighted sum of points, seen along `axis`, equals `value`.
    Linear { points: [(usize, f64); 3], axis: Vec2, value: f64 },
    /// Two points are this far apart.
    Distance { ends: [usize; 2], length: f64, stiffness: f64 },
}

/// A point keeps its distance from a piece of line, or from another point if the piece's ends are the same.
#[derive(Debug, Clone, Copy)]
pub(super) struct Clearance {
    pub point: usize,
    pub piece: [usize; 2],
    pub distance: f64,
    pub stiffness: f64,
}

impl Clearance {
    /// The fraction along the piece that is nearest, and the offset of the point from there.
    pub fn measure(&self, points: &[Point]) -> (f64, Vec2) {
        let [a, b] = self.piece.map(|end| points[end]);
        let fraction = nearest_fraction(points[self.point], a, b);
        (fraction, points[self.point] - a.lerp(b, fraction))
    }
}

/// No point moves farther than this in one step, so only near pairs can meet during it.
const LONGEST_STEP: f64 = 0.1;
/// A step that is shorter than this, or leaves this share of the energy, changes nothing that shows.
const SETTLED_STEP: f64 = 0.003;
const SETTLED_ENERGY: f64 = 0.998;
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

/// Calls `visit` with each residual and its gradient.
fn residuals(
    points: &[Point],
    goals: &[Goal],
    clearances: &[Clearance],
    mut visit: impl FnMut(f64, [(usize, Vec2); 3]),
) {
    for goal in goals {
        match *goal {
            Goal::Linear { points: terms, axis, value } => {
                let sum: f64 = terms.iter().map(|&(point, weight)| weight * axis.dot(points[point].to_vec2())).sum();
                visit(sum - value, terms.map(|(point, weight)| (point, axis * weight)));
            }
            Goal::Distance { ends: [a, b], length, stiffness } => {
                let (offset, weight) = (points[a] - points[b], stiffness.sqrt());
                let push = unit(offset) * weight;
                visit(weight * (offset.length() - length), [(a, push), (b, -push), (b, Vec2::ZERO)]);
            }
        }
    }
    for clearance in clearances {
        let (fraction, offset) = clearance.measure(points);
        if offset.hypot2() < clearance.distance * clearance.distance {
            // The logarithm is a spring for small overlaps, and a barrier as the distance nears 0.
            let (distance, weight) = (offset.length().max(TINY), clearance.stiffness.sqrt() * clearance.distance);
            let push = unit(offset) * (-weight / distance);
            let [a, b] = clearance.piece;
            let gradient = [(clearance.point, push), (a, -push * (1.0 - fraction)), (b, -push * fraction)];
            visit(weight * libm::log(clearance.distance / distance), gradient);
        }
    }
}

pub(super) fn settle(mesh: &mut Mesh, goals: &[Goal], clearances: &[Clearance], most_steps: usize) -> Result<(), Flaw> {
    // Knots come last, since they couple distant points.
    let free: Vec<usize> =
        (0..mesh.points.len()).rev().filter(|&point| mesh.mobility[point] == Mobility::Free).collect();
    let mut unknown = vec![None; mesh.points.len()];
    for (index, &point) in free.iter().enumerate() {
        unknown[point] = Some(2 * index);
    }
    let mut damping = DAMPING;
    for _ in 0..most_steps {
        let is_near = |clearance: &&Clearance| {
            let reach = clearance.distance + 2.0 * LONGEST_STEP;
            clearance.measure(&mesh.points).1.hypot2() < reach * reach
        };
        let near: Vec<Clearance> = clearances.iter().filter(is_near).copied().collect();
        let (mut equations, mut energy, mut row) = (Equations::new(2 * free.len()), 0.0, Vec::new());
        residuals(&mesh.points, goals, &near, |residual, gradient| {
            row.clear();
            for (point, push) in gradient {
                if push != Vec2::ZERO
                    && let Some(index) = unknown[point]
                {
                    row.extend([(index, push.x), (index + 1, push.y)]);
                }
            }
            equations.add(&row, residual);
            energy += residual * residual;
        });
        let solution = equations.solve(damping)?;
        let moves: Vec<Vec2> = unknown
            .iter()
            .map(|index| index.map_or(Vec2::ZERO, |index| Vec2::new(solution[index], solution[index + 1])))
            .collect();
        let longest = moves.iter().map(|step| step.length()).fold(0.0, f64::max);
        let mut share = safe_share(&mesh.points, &moves, &near).min(LONGEST_STEP / longest.max(TINY));
        let mut new_energy = None;
        for _ in 0..MOST_HALVINGS {
            let moved: Vec<Point> =
                mesh.points.iter().zip(&moves).map(|(&point, &step)| point + step * share).collect();
            let mut tried = 0.0;
            residuals(&moved, goals, &near, |residual, _| tried += residual * residual);
            if tried <= energy {
                (mesh.points, new_energy) = (moved, Some(tried));
                break;
            }
            share /= 2.0;
        }
        if share < CUT_SHORT {
            damping *= CAUTION;
            continue;
        }
        damping = (damping / CAUTION).max(DAMPING);
        if new_energy.is_some_and(|new| longest < SETTLED_STEP || new > energy * SETTLED_ENERGY) {
            break;
        }
    }
    Ok(())
}

/// The share of a step that keeps every point on its own side of every piece.
fn safe_share(points: &[Point], moves: &[Vec2], near: &[Clearance]) -> f64 {
    let mut share: f64 = 1.0;
    for clearance in near {
        let normal = unit(clearance.measure(points).1);
        for end in clearance.piece {
            let closing = normal.dot(moves[end] - moves[clearance.point]);
            if closing > 0.0 {
                share = share.min(MOST_CLOSING * normal.dot(points[clearance.point] - points[end]).max(0.0) / closing);
            }
        }
    }
    share
}
