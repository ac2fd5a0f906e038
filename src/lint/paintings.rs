//! Warnings where a painting shows another tile than the one that it is on.

use kurbo::Point;

use super::pictures::reframing;
use crate::design::Design;
use crate::diag::{Code, Diagnostic, Sources};
use crate::model::{Edge, HalfSide, Part, Side, TILE_MM, Tile};
use crate::reading::{Dispute, Turn, Verdict};
use crate::text::words;

/// One painting beside its tile.
pub(crate) struct Comparison<'a> {
    pub tile: &'a Tile,
    pub warnings: Vec<Diagnostic>,
    /// Whether the painting was read well enough to agree or to differ.
    pub is_judged: bool,
}

/// Where tiles are written, which decides how they can be mended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    Pack,
    AddOn,
}

/// Each design has a verdict if it is painted.
pub(crate) fn compare_paintings<'a>(
    designs: &'a [Design],
    verdicts: &[Option<Verdict>],
    origin: Origin,
    sources: &Sources,
) -> Vec<Comparison<'a>> {
    let compare = |(design, verdict): (&'a Design, &Option<Verdict>)| {
        let verdict = verdict.as_ref()?;
        let is_judged = !verdict.is_open || !verdict.disputes.is_empty();
        Some(Comparison { tile: &design.tile, warnings: warnings(design, verdict, origin, sources), is_judged })
    };
    designs.iter().zip(verdicts).filter_map(compare).collect()
}

fn warnings(design: &Design, verdict: &Verdict, origin: Origin, sources: &Sources) -> Vec<Diagnostic> {
    let tile = &design.tile;
    let (Some(image), Some((first, _))) = (&tile.image, verdict.disputes.first()) else { return Vec::new() };
    let code = if first.is_of_a_side() { Code::PaintingSides } else { Code::PaintingFarms };
    // The sides are one finding, since one turn or one wrong file changes them all.
    let findings = verdict.disputes.chunk_by(|_, _| first.is_of_a_side() || verdict.remedy.is_some());
    let warning = |disputes: &[(Dispute, Point)]| {
        let mut warning = Diagnostic::new(code, image.span, message(design, disputes));
        for (dispute, _) in disputes {
            if let Dispute::Side(side, _) = dispute {
                let says = format!("side {} is {}", tile.shape.side_name(*side), tile.edge(*side));
                warning = warning.label(tile.edges[side.0].span, says);
            }
        }
        let agrees = |turn| format!("it agrees with the tile if it is {}", turn_phrase(turn));
        match (verdict.remedy, origin) {
            (None, Origin::Pack) => {
                warning.help(advice(design, &disputes[0].0)).help("`tilewright render --overlay` rings the place")
            }
            (None, Origin::AddOn) => {
                warning.help("see that this is the right file, and compare it with the tile's XML")
            }
            (Some(turn), Origin::AddOn) => warning.help(agrees(turn)),
            (Some(turn), Origin::Pack) if tile.is_image_mirrored => {
                warning.help(agrees(turn)).help("mend the tile that this one is borrowed from")
            }
            (Some(turn), Origin::Pack) => {
                let framing = image.framing.turned(90.0 * f64::from(turn.quarters), turn.is_mirrored);
                let fix = reframing(image, framing, &sources.file(image.span.file).text);
                warning.help(format!("{}: image = {}", agrees(turn), framing.written(&image.path))).edits(fix)
            }
        }
    };
    findings.map(warning).collect()
}

fn message(design: &Design, disputes: &[(Dispute, Point)]) -> String {
    let mut sights: Vec<(&Edge, Vec<&str>)> = Vec::new();
    for (dispute, _) in disputes {
        let Dispute::Side(side, edge) = dispute else { continue };
        let name = design.tile.shape.side_name(*side);
        match sights.iter_mut().find(|(known, _)| *known == edge) {
            Some((_, sides)) => sides.push(name),
            None => sights.push((edge, vec![name])),
        }
    }
    let sight = |(edge, sides): &(&Edge, Vec<&str>)| {
        format!("{} on {} {}", shown(edge), if sides.len() == 1 { "side" } else { "sides" }, words::and(sides))
    };
    let shows =
        (!sights.is_empty()).then(|| format!("shows {}", Vec::from_iter(sights.iter().map(sight)).join(", and ")));
    let others = disputes.iter().filter_map(|(dispute, at)| clause(design, dispute, *at));
    format!("the painting {}", words::and(shows.into_iter().chain(others)))
}

fn turn_phrase(turn: Turn) -> String {
    let turned = ["", "turned a quarter clockwise", "turned upside down", "turned a quarter anticlockwise"];
    let parts = [turned[usize::from(turn.quarters)], if turn.is_mirrored { "mirrored" } else { "" }];
    words::and(parts.into_iter().filter(|part| !part.is_empty()))
}

/// "a road", "field", "sea/field".
fn shown(edge: &Edge) -> String {
    match edge.plain() {
        Some(terrain) if terrain.is_line() => words::a(&terrain.name),
        _ => edge.to_string(),
    }
}

/// Where a painter would look for it.
fn place(tile: &Tile, at: Point) -> String {
    let (size, millimetres) = (tile.shape.size(), (at.to_vec2() * TILE_MM).round());
    let third = |share: f64| ((3.0 * share) as usize).min(2);
    let names =
        [["upper left", "top", "upper right"], ["left", "middle", "right"], ["lower left", "bottom", "lower right"]];
    let name = names[third(at.y / size.height)][third(at.x / size.width)];
    format!("near the {name}, {} mm from the left edge and {} mm from the top", millimetres.x, millimetres.y)
}

/// Completes "the painting ...". `None` for a side, since those are said together.
fn clause(design: &Design, dispute: &Dispute, at: Point) -> Option<String> {
    let (tile, shape) = (&design.tile, design.tile.shape);
    let side_name = |side: &Side| shape.side_name(*side);
    let farm = |farm: usize| {
        design.topology.farms[farm].half_sides().next().map(|half| shape.half_side_name(half)).unwrap_or_default()
    };
    let half_name = |half: &HalfSide| shape.half_side_name(*half);
    let segment = |segment: &usize| tile.phrase(Part::Segment(*segment));
    Some(match dispute {
        Dispute::Side(..) => return None,
        Dispute::OffMiddle(side, along) => {
            let off = ((along - 0.5).abs() * TILE_MM).round();
            format!("has the {} on side {} about {off} mm off the middle", tile.edge(*side), side_name(side))
        }
        Dispute::Joins([a, b]) => {
            format!("joins the farms at {} and {} through a gap {}", farm(*a), farm(*b), place(tile, at))
        }
        Dispute::Divides([a, b]) => {
            format!("divides the farm between {} and {} {}", half_name(a), half_name(b), place(tile, at))
        }
        Dispute::InnerField => format!("has a field that is none of the tile's farms {}", place(tile, at)),
        Dispute::NoInnerField => "has no field for the tile's inner farm".into(),
        Dispute::Merges([a, b]) => format!("has no field between {} and {}", segment(a), segment(b)),
        Dispute::Splits(area, [a, b]) => {
            format!("parts {} between sides {} and {}", segment(area), side_name(a), side_name(b))
        }
    })
}

fn advice(design: &Design, dispute: &Dispute) -> String {
    match dispute {
        Dispute::Side(..) => "see that this is the right file, and that `edges` goes clockwise from the top".into(),
        Dispute::OffMiddle(..) => {
            "it will miss the next tile's: move it to the middle, or see that the picture is cut at the tile's edges"
                .into()
        }
        &Dispute::Joins([a, b]) => {
            let dividers = design.topology.dividers(|one, other| [one, other] == [a, b]);
            match words::and(dividers.into_iter().map(|part| design.tile.phrase(part))) {
                none if none.is_empty() => "close the gap in the painting".into(),
                dividers => format!(
                    "on the tile, they are divided by {dividers}: close the gap in the painting, or change the tile"
                ),
            }
        }
        Dispute::Divides(_) => {
            "leave a strip of field there, or give the tile a separator such as `trees` or `touch`".into()
        }
        _ => "see that this is the right file, and which sides each city `joins`".into(),
    }
}
