//! A whole SVG file whose pictures are named, and not yet in it.
//!
//! Pictures are decoded only when a document is written or drawn, at the size that it needs, so art costs no memory
//! for them until then.

use std::collections::{BTreeMap, HashMap};

use kurbo::Size;
use rayon::prelude::*;
use resvg::usvg::{self, ImageKind};

use crate::diag::{Diagnostic, Error};
use crate::model::Picture;
use crate::picture::{self, Need, svg_options};

/// A screen may have this many pixels for each of an SVG's.
const SCREEN_DENSITY: f64 = 2.0;
/// An icon's size varies from tile to tile. It is rounded up in such steps, so that few sizes are made.
const ICON_STEP: f64 = 1.25;
/// What a picture's name stands between. A designer's text never holds a bare quotation mark.
const BEFORE_NAME: &str = "xlink:href=\"";
const NAME_START: &str = "picture:";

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

/// By the names that stand for them in the SVG.
pub(crate) type PlacedPictures = BTreeMap<String, PlacedPicture>;

impl PlacedPicture {
    /// It comes from the content, so it means the same in every piece of art.
    pub(super) fn name(&self) -> String {
        let Self { picture, size, role } = self;
        format!("{NAME_START}{:x}-{role:?}-{:.4}-{:.4}", picture.fingerprint, size.width, size.height)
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
    pub(super) svg: String,
    pub(super) pictures: PlacedPictures,
    /// The length of a tile's side, in the units of the document's size.
    pub(super) side: f64,
}

impl Document {
    /// The file, for a screen.
    pub fn text(&self) -> Result<String, Diagnostic> {
        self.text_with(Detail::Vectors(SCREEN_DENSITY * self.side))
    }

    pub fn text_with(&self, detail: Detail) -> Result<String, Diagnostic> {
        let urls = self.each_picture(|_, placed| picture::data_url(&placed.picture, placed.need(detail)))?;
        let mut parts = self.svg.split(BEFORE_NAME);
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (name, rest) = part.split_at(part.find('"').unwrap_or_default());
            text.extend([BEFORE_NAME, urls.get(name).map_or(name, String::as_str), rest]);
        }
        Ok(text)
    }

    pub fn tree(&self, detail: Detail) -> Result<usvg::Tree, Error> {
        self.tree_with(|_, placed| picture::image(&placed.picture, placed.need(detail)))
    }

    /// `image` gives what stands in the tree for each picture, given its name.
    pub fn tree_with(
        &self,
        image: impl Fn(&str, &PlacedPicture) -> Result<ImageKind, Diagnostic> + Sync,
    ) -> Result<usvg::Tree, Error> {
        let images = self.each_picture(image)?;
        let mut options: usvg::Options<'_> = svg_options();
        options.image_href_resolver.resolve_string = Box::new(|name, _| images.get(name).cloned());
        usvg::Tree::from_str(&self.svg, &options).map_err(|error| Error::new(format!("cannot draw a picture: {error}")))
    }

    fn each_picture<T: Send>(
        &self,
        make: impl Fn(&str, &PlacedPicture) -> Result<T, Diagnostic> + Sync,
    ) -> Result<HashMap<&str, T>, Diagnostic> {
        self.pictures.par_iter().map(|(name, placed)| Ok((name.as_str(), make(name, placed)?))).collect()
    }
}
