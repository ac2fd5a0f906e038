//! Each gesture to what carries it out.

use super::command::{Gesture, Refusal, Thing};
use super::placing::Easel;
use super::plainest::set_side;
use super::sketch::Sketch;
use super::trial::{Sound, Trial};
use crate::design::Design;
use crate::layout::{self, Widths};
use crate::model::Side;

pub(super) fn carry_out(
    gesture: &Gesture,
    before: &Sketch,
    design: &Design,
    trial: Trial<'_>,
) -> Result<Sound, Refusal> {
    let (things, places) = match *gesture {
        Gesture::SetSide { side, .. } => (vec![Thing::Side(side)], vec![]),
        Gesture::Join { from, to, .. } | Gesture::Separate { from, to, .. } => {
            (vec![from.thing, to.thing], vec![from.at, to.at])
        }
        Gesture::PlaceSite { at, .. } | Gesture::PlaceMark { at, .. } => (vec![], vec![at]),
        Gesture::Move { thing, to } => (vec![thing], vec![to]),
        Gesture::Straighten { thing } | Gesture::Remove { thing } => (vec![thing], vec![]),
        Gesture::SetLevel { segment, .. } | Gesture::SetClaimable { segment, .. } => {
            (vec![Thing::Segment(segment)], vec![])
        }
    };
    let exists = |thing: &Thing| match *thing {
        Thing::Side(index) | Thing::Corner(index) => index < before.edges.len(),
        Thing::Segment(index) => index < before.segments.len(),
        Thing::Site(index) => index < before.sites.len(),
        Thing::Separator(index) => index < before.separators.len(),
        Thing::Mark(_) | Thing::Farm(_) => true,
    };
    let frame = before.shape.size().to_rect().inset(0.5);
    if !things.iter().all(exists) || !places.iter().all(|&[x, y]| frame.contains(kurbo::Point::new(x, y))) {
        return Err("that is not on the tile".into());
    }
    let layout = layout::lay_out(design, Widths::default());
    let easel = || match &layout {
        Ok(layout) => Ok(Easel { before, design, layout, trial }),
        Err(_) => Err("this tile has no picture: change a side, or its text"),
    };
    match *gesture {
        Gesture::SetSide { ref parts, .. } if parts.is_empty() => Err("a side needs a terrain".into()),
        Gesture::SetSide { side, ref parts } => set_side(before, Side(side), parts, trial),
        Gesture::Join { from, to, ref line, crossing } => easel()?.join([from, to], line.as_deref(), crossing),
        Gesture::Separate { from, to, kind } => easel()?.separate([from, to], kind),
        Gesture::PlaceSite { ref kind, at } => easel()?.place_site(kind, at),
        Gesture::PlaceMark { ref kind, at } => easel()?.place_mark(kind, at),
        Gesture::Move { thing, to } => easel()?.move_to(thing, to),
        Gesture::Straighten { thing } => easel()?.straighten(thing),
        Gesture::Remove { thing } => easel()?.remove(thing),
        Gesture::SetLevel { segment, crossing } => easel()?.set_level(segment, crossing),
        Gesture::SetClaimable { segment, claimable } => {
            let mut sketch = before.clone();
            sketch.segments[segment].claimable = (!claimable).then_some(false);
            trial.first([sketch])
        }
    }
}
