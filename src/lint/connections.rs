//! Whether the edges and the segments agree.

use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::{Anchor, End, Form, Part, Segment, Side, Terrain, Tile};
use crate::syntax::edit;
use crate::text::{inline_table, quoted, quoted_list, words};

pub(super) fn check(tile: &Tile, text: &str, diagnostics: &mut Sink) {
    let mut owners: Vec<Option<Span>> = vec![None; tile.shape.side_count()];
    let mut shared = Vec::new();
    for segment in &tile.segments {
        for end in segment.ends.iter() {
            let End::Side(side) = end.value else { continue };
            if *tile.edge(side) != segment.terrain {
                diagnostics.push(edge_mismatch(tile, segment, Spanned::new(side, end.span)));
            } else if let Some(earlier) = owners[side.0].replace(end.span) {
                shared.push((Spanned::new(side, end.span), earlier));
            }
        }
    }
    for anchor in tile.separators.iter().flat_map(|separator| &separator.joins) {
        if let Anchor::Middle(side) = anchor.value
            && tile.edge(side).form() != Form::Field
        {
            let meant = format!("{}:{}", tile.edge(side), tile.shape.side_name(side));
            let diagnostic = side_is_not(tile, Spanned::new(side, anchor.span), "a separator", "field");
            let help = format!("to join the {}, write \"{meant}\"", tile.edge(side));
            diagnostics.push(diagnostic.help(help).replace_with(quoted(&meant)));
        }
    }

    // A side that nothing joins is often the other face of a side joined twice, or of a missing end: one mistake.
    let mut unconnected: Vec<Side> =
        tile.shape.sides().filter(|&side| tile.edge(side).has_segments() && owners[side.0].is_none()).collect();
    let mut take_unconnected = |terrain: &Terrain| {
        let index = unconnected.iter().position(|&side| tile.edge(side) == terrain)?;
        Some(unconnected.remove(index))
    };
    for (side, earlier) in shared {
        diagnostics.push(shared_side(tile, side, earlier, take_unconnected(tile.edge(side.value))));
    }
    for (index, segment) in tile.segments.iter().enumerate() {
        if segment.terrain.is_line() && segment.ends.len() < 2 {
            diagnostics.push(match take_unconnected(&segment.terrain) {
                Some(side) => unfinished(tile, text, index, side),
                None => dangling_end(tile, text, index),
            });
        }
    }
    while let Some(&first) = unconnected.first() {
        let alike: Vec<Side> = unconnected.extract_if(.., |side| tile.edge(*side) == tile.edge(first)).collect();
        diagnostics.push(unconnected_sides(tile, text, &alike));
    }
}

fn side_is_not(tile: &Tile, side: Spanned<Side>, what: &str, wanted: &str) -> Diagnostic {
    let (name, edge) = (tile.shape.side_name(side.value), &tile.edges[side.0]);
    let message = format!("{what} joins side {name}, which is {}, not {wanted}", edge.value);
    Diagnostic::new(Code::EdgeMismatch, side.span, message).label(edge.span, format!("side {name} is {}", edge.value))
}

fn edge_mismatch(tile: &Tile, segment: &Segment, side: Spanned<Side>) -> Diagnostic {
    let (name, edge, terrain) = (tile.shape.side_name(side.value), tile.edge(side.value), &segment.terrain);
    let diagnostic = side_is_not(tile, side, &words::a(&terrain.name), &terrain.name);
    let free = tile.shape.sides().find(|&other| tile.edge(other) == terrain && tile.segment_at(other).is_none());
    match free.map(|free| tile.shape.side_name(free)) {
        Some(free) => diagnostic
            .help(format!("did you mean \"{free}\"? That side is {terrain}, and nothing joins it"))
            .replace_with(quoted(free)),
        None if edge.is_area() && terrain.is_line() => diagnostic
            .help(format!("to end the {terrain} at a gate of the {edge}, write \"{edge}:{name}\""))
            .replace_with(quoted(&format!("{edge}:{name}"))),
        None => diagnostic.help(format!(
            "make side {name} {terrain} in `edges`, which go clockwise from the top, or take it out of `joins`"
        )),
    }
}

fn shared_side(tile: &Tile, side: Spanned<Side>, earlier: Span, unconnected: Option<Side>) -> Diagnostic {
    let (name, terrain) = (tile.shape.side_name(side.value), tile.edge(side.value));
    let mut diagnostic = Diagnostic::new(Code::SharedSide, side.span, format!("two segments join side {name}"))
        .label(earlier, "already joined here")
        .help(format!("if they are one {terrain}, list all its sides in one segment"));
    if terrain.is_line() {
        diagnostic =
            diagnostic.help("if they end where they meet, give each side a segment of its own that joins `junction`");
    }
    match unconnected.map(|free| tile.shape.side_name(free)) {
        Some(free) => {
            diagnostic.help(format!("or did you mean \"{free}\"? Nothing joins that side")).replace_with(quoted(free))
        }
        None => diagnostic,
    }
}

/// The plainest way for a road or river to stop.
fn plain_end(form: Form) -> &'static str {
    if form == Form::River { "spring" } else { "end" }
}

fn dangling_end(tile: &Tile, text: &str, index: usize) -> Diagnostic {
    let segment = &tile.segments[index];
    let sites =
        if segment.terrain.form() == Form::River { "`spring` or `lake`" } else { "`house`, `monastery` or just `end`" };
    let count = if segment.ends.is_empty() { "no end" } else { "only one end" };
    let end = quoted(plain_end(segment.terrain.form()));
    Diagnostic::new(Code::DanglingEnd, segment.ends.span, format!("{} has {count}", tile.phrase(Part::Segment(index))))
        .help(format!("say where it stops: at another side, at a gate such as `city:N`, or at a site such as {sites}"))
        .edits(edit::add_entry(text, segment.ends.span, &end).filter(|_| !segment.ends.is_empty()))
}

fn nothing_joins(tile: &Tile, sides: &[Side]) -> Diagnostic {
    let names = words::or(sides.iter().map(|&side| tile.shape.side_name(side)));
    let terrain = tile.edge(sides[0]);
    let message = format!("no {terrain} joins side {names}");
    let mut diagnostic = Diagnostic::new(Code::UnconnectedSide, tile.edges[sides[0].0].span, message);
    for &side in sides {
        let label = format!("side {} is {terrain}", tile.shape.side_name(side));
        diagnostic = diagnostic.label(tile.edges[side.0].span, label);
    }
    diagnostic
}

fn unfinished(tile: &Tile, text: &str, index: usize, side: Side) -> Diagnostic {
    let ends = &tile.segments[index].ends;
    let name = quoted(tile.shape.side_name(side));
    nothing_joins(tile, &[side])
        .label(ends.span, "this lacks an end")
        .help(format!("if {} runs there, add {name} to its `joins`", tile.phrase(Part::Segment(index))))
        .edits(edit::add_entry(text, ends.span, &name).filter(|_| !ends.is_empty()))
}

fn unconnected_sides(tile: &Tile, text: &str, sides: &[Side]) -> Diagnostic {
    let terrain = tile.edge(sides[0]);
    let mut joins: Vec<&str> = sides.iter().map(|&side| tile.shape.side_name(side)).collect();
    if terrain.is_line() && sides.len() == 1 {
        joins.push(plain_end(terrain.form()));
    }
    let entry = inline_table([("kind", quoted(&terrain.name)), ("joins", quoted_list(joins))]);
    let help =
        format!("add {entry} to `segments`, or add the side to {} that is already there", words::a(&terrain.name));
    let fix = edit::add_to_list(text, tile.places.table, tile.id.span, ("segments", tile.places.segments), &entry);
    nothing_joins(tile, sides).help(help).edits(fix)
}
