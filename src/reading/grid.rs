//! A rectangle of cells, and what is measured on one. A cell is known by its place in reading order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;
use std::ops::{Index, IndexMut, Range};

#[derive(Debug, Clone)]
pub(super) struct Grid<T> {
    pub width: usize,
    pub height: usize,
    values: Vec<T>,
}

/// Which of several spreading owners reached a cell first, and at what cost.
#[derive(Debug, Clone, Copy)]
pub(super) struct Claim {
    pub owner: usize,
    pub cost: f64,
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    fn index(&self, cell: usize) -> &T {
        &self.values[cell]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.values[cell]
    }
}

impl<T> Grid<T> {
    pub fn new([width, height]: [usize; 2], mut value: impl FnMut(usize, usize) -> T) -> Self {
        Self { width, height, values: (0..width * height).map(|cell| value(cell % width, cell / width)).collect() }
    }

    /// Another of the same size.
    pub fn with<U>(&self, value: impl FnMut(usize) -> U) -> Grid<U> {
        Grid { width: self.width, height: self.height, values: self.cells().map(value).collect() }
    }

    pub fn cells(&self) -> Range<usize> {
        0..self.values.len()
    }

    pub fn place(&self, cell: usize) -> [usize; 2] {
        [cell % self.width, cell / self.width]
    }

    /// The cell nearest to a place, which may lie outside.
    pub fn cell_at(&self, x: f64, y: f64) -> usize {
        (y as usize).min(self.height - 1) * self.width + (x as usize).min(self.width - 1)
    }

    fn stepped(&self, [x, y]: [usize; 2], [right, down]: [isize; 2]) -> Option<usize> {
        let (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
        (x < self.width && y < self.height).then(|| y * self.width + x)
    }

    /// The cells that share an edge with one.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        let place = self.place(cell);
        [[-1, 0], [1, 0], [0, -1], [0, 1]].into_iter().filter_map(move |step| self.stepped(place, step))
    }

    /// Spreads owners from their seeds, the cheapest step first. `step` is given the claim so far and the next cell,
    /// and says what that costs in all, which is no less, or `None` if it cannot be entered.
    pub fn spread(
        &self,
        seeds: impl IntoIterator<Item = (usize, usize)>,
        step: impl Fn(Claim, usize) -> Option<f64>,
    ) -> Grid<Option<Claim>> {
        let mut claims = self.with(|_| None::<Claim>);
        // Costs are never negative, so their bits are in the same order.
        let mut queue = BinaryHeap::new();
        for (cell, owner) in seeds {
            claims[cell] = Some(Claim { owner, cost: 0.0 });
            queue.push(Reverse((0, cell)));
        }
        while let Some(Reverse((bits, cell))) = queue.pop() {
            let Some(claim) = claims[cell].filter(|claim| claim.cost.to_bits() == bits) else { continue };
            for next in self.beside(cell) {
                let Some(cost) = step(claim, next) else { continue };
                if claims[next].is_none_or(|earlier| cost < earlier.cost) {
                    claims[next] = Some(Claim { cost, ..claim });
                    queue.push(Reverse((cost.to_bits(), next)));
                }
            }
        }
        claims
    }
}

impl Grid<Option<Claim>> {
    pub fn owners(&self) -> Grid<Option<usize>> {
        self.with(|cell| self[cell].map(|claim| claim.owner))
    }

    /// Where two owners meet at the least cost, and that cost.
    pub fn meeting(&self, cost: impl Fn(f64, f64) -> f64) -> Option<(usize, f64)> {
        let pairs = self.cells().flat_map(|cell| self.beside(cell).map(move |next| (cell, next)));
        let meetings = pairs.filter_map(|(cell, next)| {
            let (own, other) = (self[cell]?, self[next]?);
            (own.owner != other.owner).then(|| (cell, cost(own.cost, other.cost)))
        });
        meetings.min_by(|a, b| a.1.total_cmp(&b.1))
    }
}

impl Grid<f64> {
    /// With specks taken out: each cell is the mean of itself and those beside it, but for the least and the greatest.
    pub fn calmed(&self) -> Self {
        self.with(|cell| {
            let (mut sum, mut count, mut least, mut most) = (self[cell], 1.0, self[cell], self[cell]);
            for value in self.beside(cell).map(|next| self[next]) {
                (sum, count, least, most) = (sum + value, count + 1.0, least.min(value), most.max(value));
            }
            (sum - least - most) / (count - 2.0)
        })
    }
}

impl Grid<bool> {
    pub fn members(&self) -> impl Iterator<Item = usize> + Clone {
        self.cells().filter(|&cell| self[cell])
    }

    pub fn inverse(&self) -> Self {
        self.with(|cell| !self[cell])
    }

    /// How many cells each is from the nearest member, to within 8%. Without one, that is the grid's width and height.
    pub fn distances(&self) -> Grid<f64> {
        const EARLIER: [([isize; 2], f64); 4] = [([-1, 0], 1.0), ([0, -1], 1.0), ([-1, -1], SQRT_2), ([1, -1], SQRT_2)];
        let mut distances = self.with(|cell| if self[cell] { 0.0 } else { (self.width + self.height) as f64 });
        let forward = self.cells().map(|cell| (cell, 1));
        for (cell, sign) in forward.chain(self.cells().rev().map(|cell| (cell, -1))).filter(|&(cell, _)| !self[cell]) {
            let place = self.place(cell);
            for ([right, down], length) in EARLIER {
                if let Some(earlier) = self.stepped(place, [right * sign, down * sign]) {
                    distances[cell] = distances[cell].min(distances[earlier] + length);
                }
            }
        }
        distances
    }

    pub fn grown(&self, cells: f64) -> Self {
        let distances = self.distances();
        self.with(|cell| distances[cell] <= cells)
    }

    pub fn shrunk(&self, cells: f64) -> Self {
        self.inverse().grown(cells).inverse()
    }

    /// Numbers the connected pieces from 0, and gives the size of each.
    pub fn pieces(&self) -> (Grid<Option<usize>>, Vec<usize>) {
        let (mut numbers, mut sizes) = (self.with(|_| None), Vec::new());
        for start in self.members() {
            if numbers[start].is_some() {
                continue;
            }
            let (mut open, mut size) = (vec![start], 0);
            numbers[start] = Some(sizes.len());
            while let Some(cell) = open.pop() {
                size += 1;
                for next in self.beside(cell) {
                    if self[next] && numbers[next].is_none() {
                        numbers[next] = Some(sizes.len());
                        open.push(next);
                    }
                }
            }
            sizes.push(size);
        }
        (numbers, sizes)
    }
}
