//! The display list: what a picture is made of, whichever format it is then written in. Lengths are in sides.

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect};

use crate::model::Color;

#[derive(Debug, Clone)]
pub(crate) enum Step {
    Path(BezPath, Paint),
    /// A designer's picture, by its name, stretched over a frame.
    Picture(String, Rect),
    Group(Effect, Steps),
    /// Only a format that is text keeps it.
    Remark(&'static str),
}

pub(crate) type Steps = Arc<[Step]>;

/// What a group does to the steps in it.
#[derive(Debug, Clone)]
pub(crate) enum Effect {
    None,
    Transform(Affine),
    Clip(BezPath),
    /// No edge is smoothed, and nothing is translucent.
    Crisp,
    /// They are the outlines of this text.
    Label(String),
    /// They come again under the same name, and need be stored only once.
    Shared(String),
}

/// How a shape is painted. Lines have round joins.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Paint {
    pub fill: Option<Color>,
    /// With its width.
    pub stroke: Option<(Color, f64)>,
    /// Of the fill, or of the stroke if there is no fill.
    opacity: Option<f64>,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f64; 2]>,
    pub has_square_ends: bool,
}

pub(crate) fn fill(color: Color) -> Paint {
    Paint { fill: Some(color), ..Paint::default() }
}

pub(crate) fn stroke(color: Color, width: f64) -> Paint {
    Paint::default().edged(color, width)
}

impl Paint {
    pub fn edged(self, color: Color, width: f64) -> Self {
        Self { stroke: Some((color, width)).filter(|_| width > 0.0), ..self }
    }

    pub fn hollow(self) -> Self {
        Self { fill: None, ..self }
    }

    pub fn faint(self, opacity: f64) -> Self {
        Self { opacity: Some(opacity), ..self }
    }

    pub fn dashed(self, on: f64, off: f64) -> Self {
        Self { dash: Some([on, off]), ..self.cut_square() }
    }

    pub fn cut_square(self) -> Self {
        Self { has_square_ends: true, ..self }
    }

    /// Of the fill and of the stroke, in hundredths.
    pub fn opacities(&self) -> [f64; 2] {
        let opacity = self.opacity.map_or(1.0, |opacity| (opacity * 100.0).round() / 100.0);
        if self.fill.is_some() { [opacity, 1.0] } else { [1.0, opacity] }
    }

    pub fn shows(&self) -> bool {
        !self.opacities().contains(&0.0) && (self.fill.is_some() || self.stroke.is_some())
    }
}
