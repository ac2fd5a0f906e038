//! The same tile, turned, mirrored or written in another order.

use fastrand::Rng;

use super::chance::shuffle;
use super::{Name, Shape, Tile};

/// A way to lay a shape on its own outline: first mirrored, if at all, and then turned by some sides.
#[derive(Debug, Clone, Copy)]
pub struct Symmetry {
    shape: Shape,
    is_mirrored: bool,
    turn: usize,
}

impl Symmetry {
    pub fn half_side(self, half: usize) -> usize {
        let halves = 2 * self.shape.rim().len();
        let image_of_first_side = if self.shape == Shape::Half { 2 } else { self.shape.size().0 - 1 };
        let mirrored = if self.is_mirrored { halves + 2 * image_of_first_side + 1 - half } else { half };
        (mirrored + 2 * self.turn) % halves
    }

    fn side(self, side: usize) -> usize {
        self.half_side(2 * side) / 2
    }

    fn name(self, name: Name) -> Name {
        match name {
            Name::Side(side) => Name::Side(self.side(side)),
            Name::Segment(side) => Name::Segment(self.side(side)),
            Name::HalfSide(half) => Name::HalfSide(self.half_side(half)),
            Name::Area(half) => Name::Area(self.half_side(half)),
            Name::Corner(corner) => Name::Corner(self.half_side(2 * corner).div_ceil(2) % self.shape.rim().len()),
            Name::Keep | Name::Site(_) => name,
        }
    }
}

impl Shape {
    pub fn symmetries(self) -> Vec<Symmetry> {
        let (count, (width, height)) = (self.rim().len(), self.size());
        let step = if self == Self::Half {
            count
        } else if width == height {
            count / 4
        } else {
            count / 2
        };
        (0..count)
            .step_by(step)
            .flat_map(|turn| [false, true].map(|is_mirrored| Symmetry { shape: self, is_mirrored, turn }))
            .collect()
    }
}

impl Tile {
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut tile = self.clone();
        for (side, &edge) in self.edges.iter().enumerate() {
            let [left, line, right] = edge;
            tile.edges[symmetry.side(side)] = if symmetry.is_mirrored { [right, line, left] } else { edge };
        }
        let swaps_halves = self.shape == Shape::Double && symmetry.is_mirrored == (symmetry.turn == 0);
        for site in &mut tile.sites {
            site.is_in_second_half ^= swaps_halves;
        }
        let names = (tile.segments.iter_mut())
            .flat_map(|segment| {
                segment
                    .joins
                    .iter_mut()
                    .chain(&mut segment.bridges)
                    .chain(&mut segment.through)
                    .chain(&mut segment.place)
            })
            .chain(tile.separators.iter_mut().flat_map(|separator| &mut separator.joins))
            .chain(tile.sites.iter_mut().flat_map(|site| site.place.iter_mut().chain(&mut site.near)))
            .chain(&mut tile.herd);
        for name in names {
            *name = symmetry.name(*name);
        }
        tile
    }

    /// The same tile, with each of its lists in another order.
    pub fn shuffled(&self, rng: &mut Rng) -> Self {
        let mut tile = self.clone();
        shuffle(rng, &mut tile.segments);
        shuffle(rng, &mut tile.separators);
        for segment in &mut tile.segments {
            shuffle(rng, &mut segment.joins);
            shuffle(rng, &mut segment.bridges);
        }
        for separator in &mut tile.separators {
            shuffle(rng, &mut separator.joins);
        }
        tile
    }
}
