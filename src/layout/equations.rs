//! The normal equations of a least-squares problem in the moves of points.
//!
//! Each point is linked to few others. So the points are numbered to keep linked ones close, and each row of the
//! matrix is kept only from its diagonal back to its first entry, which is also all that factorising it fills.

use kurbo::Vec2;

use super::flaw::Flaw;

/// How a residual changes with the moves of up to three points.
pub(super) type Gradient = [(usize, Vec2); 3];

/// The 2×2 part of the matrix for one pair of points, by columns.
#[derive(Debug, Clone, Copy, Default)]
struct Block(Vec2, Vec2);

impl Block {
    fn times(self, vector: Vec2) -> Vec2 {
        self.0 * vector.x + self.1 * vector.y
    }

    fn add_product(&mut self, column: Vec2, row: Vec2) {
        self.0 += column * row.x;
        self.1 += column * row.y;
    }

    /// Takes away `left` times the transpose of `right`.
    fn subtract(&mut self, left: Self, right: Self) {
        self.0 -= left.0 * right.0.x + left.1 * right.1.x;
        self.1 -= left.0 * right.0.y + left.1 * right.1.y;
    }

    /// Of a symmetric block.
    fn inverse(self) -> Self {
        let factor = 1.0 / (self.0.x * self.1.y - self.0.y * self.0.y);
        Self(Vec2::new(self.1.y, -self.0.y) * factor, Vec2::new(-self.0.y, self.0.x) * factor)
    }
}

#[derive(Debug, Clone)]
pub(super) struct Equations {
    /// By point: its row, if it may move.
    row_of: Vec<Option<usize>>,
    /// Each runs from the diagonal leftward.
    rows: Vec<Vec<Block>>,
    right: Vec<Vec2>,
}

impl Equations {
    /// `links` are the pairs of points that are expected to share a residual. Others may, at some cost in time.
    pub fn new(is_free: &[bool], links: impl Iterator<Item = [usize; 2]>) -> Self {
        /// Room for most rows, so that few have to grow.
        const USUAL_ROW: usize = 16;
        let order = narrow_order(is_free, links);
        let mut row_of = vec![None; is_free.len()];
        for (row, &point) in order.iter().enumerate() {
            row_of[point] = Some(row);
        }
        let mut rows = Vec::with_capacity(order.len());
        for _ in &order {
            let mut row = Vec::with_capacity(USUAL_ROW);
            row.push(Block::default());
            rows.push(row);
        }
        Self { row_of, rows, right: vec![Vec2::ZERO; order.len()] }
    }

    /// Becomes a copy of equations in the same points.
    pub fn reset_to(&mut self, other: &Self) {
        self.rows.clone_from(&other.rows);
        self.right.clone_from(&other.right);
    }

    /// Asks that `residual` become 0.
    pub fn add(&mut self, gradient: &Gradient, residual: f64) {
        self.add_stiffness(gradient);
        self.add_force(gradient, residual);
    }

    /// The half of [`Self::add`] that does not depend on the residual.
    pub fn add_stiffness(&mut self, gradient: &Gradient) {
        let row_of = |&(point, push): &(usize, Vec2)| self.row_of[point].filter(|_| push != Vec2::ZERO);
        let rows = [row_of(&gradient[0]), row_of(&gradient[1]), row_of(&gradient[2])];
        for (row, &(_, by_row)) in rows.iter().zip(gradient) {
            let Some(row) = *row else { continue };
            let blocks = &mut self.rows[row];
            for (column, &(_, by_column)) in rows.iter().zip(gradient) {
                let Some(back) = column.and_then(|column| row.checked_sub(column)) else { continue };
                if blocks.len() <= back {
                    blocks.resize(back + 1, Block::default());
                }
                blocks[back].add_product(by_row, by_column);
            }
        }
    }

    /// The other half.
    pub fn add_force(&mut self, gradient: &Gradient, residual: f64) {
        for &(point, push) in gradient {
            if let Some(row) = self.row_of[point] {
                self.right[row] -= push * residual;
            }
        }
    }

    /// At most how many products of blocks solving takes.
    pub fn products(&self) -> usize {
        self.rows.iter().map(|row| row.len() * row.len() / 2).sum()
    }

    /// The move of each point. It leaves the matrix factorised as L·D·Lᵀ, with the inverse of D on the diagonal.
    pub fn solve(&mut self, damping: f64) -> Result<Vec<Vec2>, Flaw> {
        for index in 0..self.rows.len() {
            let (above, rest) = self.rows.split_at_mut(index);
            let row = &mut rest[0];
            for back in (1..row.len()).rev() {
                let mut block = row[back];
                for (&own, &other) in row[back + 1..].iter().zip(&above[index - back][1..]) {
                    block.subtract(own, other);
                }
                row[back] = block;
            }
            let (mut diagonal, mut right) = (row[0], self.right[index]);
            diagonal.0.x += damping;
            diagonal.1.y += damping;
            for back in 1..row.len() {
                let (block, inverse) = (row[back], above[index - back][0]);
                row[back] = Block(block.times(inverse.0), block.times(inverse.1));
                diagonal.subtract(block, row[back]);
                right -= row[back].times(self.right[index - back]);
            }
            (row[0], self.right[index]) = (diagonal.inverse(), right);
        }
        for (row, right) in self.rows.iter().zip(&mut self.right) {
            *right = row[0].times(*right);
        }
        for (index, row) in self.rows.iter().enumerate().rev() {
            let step = self.right[index];
            for (block, right) in row[1..].iter().zip(self.right[..index].iter_mut().rev()) {
                *right -= Vec2::new(block.0.dot(step), block.1.dot(step));
            }
        }
        if !self.right.iter().all(|step| step.is_finite()) {
            return Err(Flaw::Unsolvable);
        }
        Ok(self.row_of.iter().map(|row| row.map_or(Vec2::ZERO, |row| self.right[row])).collect())
    }
}

/// The free points in reverse Cuthill–McKee order: breadth first from one with few links, and then backward.
fn narrow_order(is_free: &[bool], links: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    // Each point's links form a list: the point at the other end, and the next in the list.
    let (mut first, mut list, mut counts) = (vec![None; is_free.len()], Vec::new(), vec![0; is_free.len()]);
    for [a, b] in links.filter(|&[a, b]| a != b && is_free[a] && is_free[b]) {
        for (from, to) in [(a, b), (b, a)] {
            list.push((to, first[from].replace(list.len())));
            counts[from] += 1;
        }
    }
    let (mut is_waiting, mut order, mut visited) = (is_free.to_vec(), Vec::with_capacity(is_free.len()), 0);
    while let Some(start) = (0..is_free.len()).filter(|&point| is_waiting[point]).min_by_key(|&point| counts[point]) {
        is_waiting[start] = false;
        order.push(start);
        while let Some(&point) = order.get(visited) {
            visited += 1;
            let mut link = first[point];
            while let Some((other, next)) = link.map(|link| list[link]) {
                if std::mem::take(&mut is_waiting[other]) {
                    order.push(other);
                }
                link = next;
            }
        }
    }
    order.reverse();
    // A point with no near neighbour may still pull on many, and its row is then the only long one.
    order.sort_by_key(|&point| counts[point] == 0);
    order
}
