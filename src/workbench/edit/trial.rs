//! Trying the ways in which an edit could be carried out.

use super::command::{Crossing, Refusal};
use super::sketch::Sketch;
use crate::design::Design;
use crate::diag::{Diagnostic, Sink, Sources};
use crate::layout::{self, Widths};
use crate::model::Kinds;
use crate::picture::Album;
use crate::syntax::{Document, WrittenTile};
use crate::world::Memory;
use crate::{lint, resolve};

/// A crowded tile has many more ways, and each that fails to be laid out takes a while.
const MOST_TRIED: usize = 200;
const MOST_LAID_OUT: usize = 4;

/// A sketch that is free of errors and can be drawn.
pub(super) struct Sound {
    pub sketch: Sketch,
    pub design: Design,
}

#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub id: &'a str,
    pub kinds: &'a Kinds,
}

impl Trial<'_> {
    /// The first that is sound, or else the fault of the first.
    pub fn first(self, sketches: impl IntoIterator<Item = Sketch>) -> Result<Sound, Refusal> {
        let (mut first_fault, mut laid_out) = (None, 0);
        for sketch in sketches.into_iter().take(MOST_TRIED) {
            let drawn = self.check(&sketch).and_then(|design| {
                laid_out += 1;
                layout::lay_out(&design, Widths::default()).map(|_| design).map_err(|fault| reason(&fault))
            });
            match drawn {
                Ok(design) => return Ok(Sound { sketch, design }),
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
            if laid_out == MOST_LAID_OUT {
                break;
            }
        }
        Err(first_fault.unwrap_or_else(|| "that cannot be done on this tile".into()).into())
    }

    /// The same for an edit that may make the places of other things impossible, which are then given up.
    pub fn first_loosened(self, sketches: impl IntoIterator<Item = Sketch>) -> Result<Sound, Refusal> {
        self.first(sketches.into_iter().flat_map(loosened))
    }

    fn check(self, sketch: &Sketch) -> Result<Design, String> {
        let mut tile = sketch.keys(self.kinds);
        tile.extend([("id", self.id), ("shape", sketch.shape.name())].map(|(key, text)| (key.into(), text.into())));
        let text = toml::Table::from_iter([("tile".into(), vec![tile].into())]).to_string();
        let file = Sources::default().add(String::new(), text.as_str().into());
        let (document, mut found) = (Document::parse(file, &text, "tile"), Sink::default());
        let design = document
            .entry::<WrittenTile>(0, "this tile", &mut found)
            .and_then(|written| {
                resolve::tile(&written, self.kinds, &Album::new(Memory::default().into_folder()), &mut found)
            })
            .and_then(|tile| lint::check_tile(tile, &text, &mut found));
        found.keep_first_stage();
        match (found.iter().find(|found| found.is_error()), design) {
            (None, Some(design)) => Ok(design),
            (fault, _) => Err(fault.map(reason).unwrap_or_default()),
        }
    }
}

fn reason(fault: &Diagnostic) -> String {
    fault.message.clone()
}

/// A sketch; then without its hints; then with what stands loose in each farm, in case its own is unclear or gone.
fn loosened(sketch: Sketch) -> Vec<Sketch> {
    let plain = sketch.unhinted();
    let mut all = if plain == sketch { vec![sketch] } else { vec![sketch, plain.clone()] };
    let is_loose = |id: &str| plain.ending_at(id).is_empty();
    let is_inner = |place: &Option<String>| place.as_deref() == Some("inner");
    let inner = plain.marks.iter().map(|mark| &mark.place).chain(plain.separators.iter().map(|it| &it.place));
    if plain.sites.iter().any(|site| is_loose(&site.id)) || inner.into_iter().any(is_inner) {
        for place in plain.shape.half_sides().map(|half| Some(plain.shape.half_side_name(half))).chain([None]) {
            let mut placed = plain.clone();
            let of_sites = placed.sites.iter_mut().filter(|site| is_loose(&site.id)).map(|site| &mut site.place);
            let of_marks = placed.marks.iter_mut().map(|mark| &mut mark.place);
            let others = of_marks.chain(placed.separators.iter_mut().map(|it| &mut it.place));
            for own in of_sites.chain(others.filter(|own| is_inner(own))) {
                own.clone_from(&place);
            }
            all.push(placed);
        }
    }
    all
}

/// The ways in which one segment could get past the others.
pub(super) fn crossings(sketch: &Sketch, mover: usize, crossing: Crossing, kinds: &Kinds) -> Vec<Sketch> {
    let is_line = |&index: &usize| kinds.terrains.get(&sketch.segments[index].kind).is_some_and(|kind| kind.is_line());
    let (lines, areas): (Vec<usize>, Vec<usize>) =
        (0..sketch.segments.len()).filter(|&index| index != mover).partition(is_line);
    let with = |index: usize, change: &dyn Fn(&mut super::sketch::Segment)| {
        let mut changed = sketch.clone();
        changed.segments[index].put_on_the_ground();
        change(&mut changed.segments[index]);
        changed
    };
    let name = |&index: &usize| sketch.names_of(index).into_iter().next();
    // An area stays as it is, and one of the lines gives way.
    let givers = if is_line(&mover) { vec![mover] } else { lines.clone() };
    match crossing {
        Crossing::Viaduct => vec![with(mover, &|segment| segment.viaduct = Some(true))],
        Crossing::Tunnel => givers.iter().map(|&index| with(index, &|segment| segment.tunnel = Some(true))).collect(),
        Crossing::Through => {
            let crossed = if is_line(&mover) { areas } else { vec![mover] };
            let pairs = givers.iter().flat_map(|&line| crossed.iter().filter_map(name).map(move |area| (line, area)));
            pairs.map(|(line, area)| with(line, &|segment| segment.through = vec![area.clone()])).collect()
        }
        Crossing::Bridge if is_line(&mover) => {
            let mut lower: Vec<Vec<String>> =
                lines.iter().flat_map(|&line| sketch.names_of(line)).map(|it| vec![it]).collect();
            for (rank, one) in lines.iter().enumerate() {
                lower.extend(lines[..rank].iter().filter_map(|other| Some(vec![name(other)?, name(one)?])));
            }
            lower.iter().map(|names| with(mover, &|segment| segment.bridges = names.clone())).collect()
        }
        Crossing::Bridge => Vec::new(),
    }
}
