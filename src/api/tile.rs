//! One design of a loaded pack.

use super::Pack;
use crate::design::Design;
use crate::diag::Error;
use crate::interop::bundle::PictureStyle;
use crate::model::{self, Spot};
use crate::paint::{self, Art, Theme};
use crate::text::fold;

/// One design. Outlines, sites and wagon links are in the export to [`Target::Json`](crate::Target::Json).
#[derive(Clone, Copy)]
pub struct Tile<'a> {
    pub(super) pack: &'a Pack,
    pub(super) design: &'a Design,
}

/// One side of a tile.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side<'a> {
    /// Such as `N`, or on a double tile `N1`.
    pub name: &'a str,
    /// Such as `field`, `road`, a terrain that a pack declares, or `mixed` for a side with several.
    pub terrain: &'a str,
}

/// A road, river or city: one thing that a follower can hold.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Segment<'a> {
    /// Its terrain.
    pub kind: &'a str,
    /// The sides that it reaches, clockwise.
    pub sides: Vec<&'a str>,
    /// Its marks. A repeat counts twice.
    pub marks: Vec<&'a str>,
    /// Whether a follower may be placed on it.
    pub claimable: bool,
}

/// A region outside the cities, as it was derived.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Farm<'a> {
    /// Its half-sides, clockwise, such as `NL`. An inner farm has none.
    pub sides: Vec<String>,
    /// The cities whose wall it lies along, as indexes into [`Tile::segments`].
    pub cities: Vec<usize>,
    /// Its marks.
    pub marks: Vec<&'a str>,
}

impl Pack {
    /// Its own designs, in the order of the source.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile<'_>> {
        self.checked.designs.iter().map(|design| Tile { pack: self, design })
    }

    /// The design with this id, ignoring case.
    pub fn tile(&self, id: &str) -> Option<Tile<'_>> {
        self.tiles().find(|tile| fold(tile.id()) == fold(id))
    }
}

impl<'a> Tile<'a> {
    /// Unique in its pack, ignoring case.
    pub fn id(self) -> &'a str {
        &self.design.tile.id
    }

    /// The number of copies. It can be 0.
    pub fn count(self) -> u32 {
        self.design.tile.count
    }

    /// Clockwise from the top: four on a square, three on a half, and one for each space along a larger tile's rim.
    pub fn sides(self) -> Vec<Side<'a>> {
        let tile = &self.design.tile;
        tile.shape
            .sides()
            .map(|side| Side { name: tile.shape.side_name(side), terrain: tile.edge(side).name() })
            .collect()
    }

    /// In the order of the source.
    pub fn segments(self) -> Vec<Segment<'a>> {
        let tile = &self.design.tile;
        let segment = |(index, segment): (usize, &'a model::Segment)| Segment {
            kind: &segment.terrain.name,
            sides: segment.side_set().iter().map(|side| tile.shape.side_name(model::Side(side))).collect(),
            marks: self.marks(Spot::Segment(index)),
            claimable: segment.claimable,
        };
        tile.segments.iter().enumerate().map(segment).collect()
    }

    /// Clockwise by first half-side, then the inner farms.
    pub fn farms(self) -> Vec<Farm<'a>> {
        let farm = |(index, farm): (usize, &model::Farm)| Farm {
            sides: self.design.tile.half_side_names(farm.sides),
            cities: farm.cities.iter().collect(),
            marks: self.marks(Spot::Farm(index)),
        };
        self.design.topology.farms.iter().enumerate().map(farm).collect()
    }

    /// Its picture as an SVG file, `size` pixels to a side.
    ///
    /// # Errors
    ///
    /// If the tile is too crowded to be drawn, a picture on it is broken or [gone](Pack::load), or `size`
    /// is not from 8 to 8192.
    pub fn to_svg(self, size: u32) -> Result<String, Error> {
        self.art(size)?.to_svg(size.into(), "").text().map_err(|mistake| self.pack.error(vec![mistake]))
    }

    /// Its picture as a PNG file, `size` pixels to a side.
    ///
    /// # Errors
    ///
    /// As for [`Self::to_svg`].
    pub fn to_png(self, size: u32) -> Result<Vec<u8>, Error> {
        let png = PictureStyle { theme: &Theme::default(), size }.png(&self.art(size)?);
        png.map_err(|error| self.pack.failure(error.into()))
    }

    fn art(self, size: u32) -> Result<Art, Error> {
        if !paint::SIZES.contains(&size.into()) {
            let help = format!("give from {} to {}", paint::SIZES.start(), paint::SIZES.end());
            return Err(Error::new(format!("a tile cannot be drawn {size} pixels to a side")).help(help));
        }
        let theme = Theme::default();
        paint::paint(self.design, paint::Options::plain(&theme, &self.pack.checked))
            .map_err(|fault| self.pack.error(vec![fault]))
    }

    fn marks(self, spot: Spot) -> Vec<&'a str> {
        self.design.marks_at(spot).into_iter().map(|mark| mark.name.as_str()).collect()
    }
}

impl std::fmt::Debug for Tile<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_tuple("Tile").field(&self.id()).finish()
    }
}
