//! A whole file whose pictures are named, and not yet in it.
//!
//! Pictures are decoded only when a document is written or drawn, at the size that it needs, so art costs no memory
//! for them until then.

use std::collections::{BTreeMap, HashMap};

use kurbo::{Rect, Size};
use rayon::prelude::*;

use super::list::Step;
use super::svg;
use crate::diag::Diagnostic;
use crate::model::Picture;
use crate::picture::{self, Need};

/// A screen may have this many pixels for each of an SVG's.
const SCREEN_DENSITY: f64 = 2.0;
/// An icon's size varies from tile to tile. It is rounded up in such steps, so that few sizes are made.
const ICON_STEP: f64 = 1.25;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It lets what is under it show.
    Icon,
    /// It lies on white paper.
    Painting,
}

/// How many pixels of an output make one side of a tile.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Detail {
    Pixels(f64),
    /// For a PDF or an SVG, which a viewer scales again.
    Vectors(f64),
}

/// A picture at one size.
#[derive(Debug, Clone)]
pub(crate) struct PlacedPicture {
    pub picture: Picture,
    /// In sides.
    pub size: Size,
    pub role: Role,
}

/// By the names that stand for them in the display list.
pub(crate) type PlacedPictures = BTreeMap<String, PlacedPicture>;

impl PlacedPicture {
    /// It comes from the content, so it means the same in every piece of art.
    pub(super) fn name(&self) -> String {
        let Self { picture, size, role } = self;
        format!("{:x}-{role:?}-{:.4}-{:.4}", picture.fingerprint, size.width, size.height)
    }

    pub fn need(&self, detail: Detail) -> Need {
        let (Detail::Pixels(side) | Detail::Vectors(side)) = detail;
        let is_scaled_again = matches!(detail, Detail::Vectors(_));
        if self.role == Role::Painting {
            return Need { pixels: self.size * side, is_scaled_again, is_on_paper: true };
        }
        // An icon is small, so more pixels cost little, and its edges show their lack.
        let wanted = self.size.max_side() * side * if is_scaled_again { SCREEN_DENSITY } else { 1.0 };
        let mut longest = 1.0;
        while longest < wanted {
            longest *= ICON_STEP;
        }
        let own = self.picture.size;
        Need { pixels: own * (longest / own.max_side()), is_scaled_again, is_on_paper: false }
    }
}

pub(crate) struct Document {
    pub(super) steps: Vec<Step>,
    pub(super) pictures: PlacedPictures,
    /// What it shows, in sides.
    pub(super) frame: Rect,
    pub(super) size: Size,
    pub(super) unit: &'static str,
}

impl Document {
    /// As SVG, for a screen.
    pub fn text(&self) -> Result<String, Diagnostic> {
        self.text_with(Detail::Vectors(SCREEN_DENSITY * self.size.width / self.frame.width()))
    }

    pub fn text_with(&self, detail: Detail) -> Result<String, Diagnostic> {
        let urls = each_picture(&self.pictures, |_, placed| picture::data_url(&placed.picture, placed.need(detail)))?;
        Ok(svg::file(&self.steps, self.frame, self.size, self.unit, &urls))
    }
}

/// Makes something of each picture, given its name.
pub(crate) fn each_picture<T: Send>(
    pictures: &PlacedPictures,
    make: impl Fn(&str, &PlacedPicture) -> Result<T, Diagnostic> + Sync,
) -> Result<HashMap<&str, T>, Diagnostic> {
    pictures.par_iter().map(|(name, placed)| Ok((name.as_str(), make(name, placed)?))).collect()
}
