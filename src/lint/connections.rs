//! Whether the edges and the segments agree.

use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::{Anchor, End, Form, HalfSide, Part, Side, Terrain, Tile};
use crate::syntax::edit;
use crate::text::{inline_table, quoted, quoted_list, words};

/// A side or half-side that no segment joins, with the terrain that waits there.
#[derive(Clone, Copy)]
struct Loose<'a> {
    side: Side,
    end: End,
    terrain: &'a Terrain,
}

/// By side: where its left ground, its line and its right ground are joined.
type Owners = Vec<[Option<Span>; 3]>;

/// Which of the three parts of its side an end takes.
fn parts_taken<'a>(tile: &'a Tile, terrain: &'a Terrain, side: Side, end: End) -> impl Iterator<Item = usize> + 'a {
    let is_named = move |part: usize| if let End::Half(half) = end { part == 2 * (half.0 % 2) } else { true };
    (0..3).filter(move |&part| is_named(part) && tile.edge(side).parts()[part] == Some(terrain))
}

pub(super) fn check(tile: &Tile, text: &str, diagnostics: &mut Sink) {
    let mut owners: Owners = vec![[None; 3]; tile.shape.side_count()];
    let (mut mismatched, mut shared) = (Vec::new(), Vec::new());
    for segment in &tile.segments {
        for &end in segment.ends.iter() {
            let Some(side) = end.side() else { continue };
            let parts = parts_taken(tile, &segment.terrain, side, end.value);
            match parts.map(|part| owners[side.0][part].replace(end.span)).reduce(Option::or) {
                None => mismatched.push((&segment.terrain, side, end)),
                Some(earlier) => shared.extend(earlier.map(|earlier| (&segment.terrain, end, earlier))),
            }
        }
    }
    let mut loose = loose_ends(tile, &owners);
    for (terrain, side, end) in mismatched {
        diagnostics.push(edge_mismatch(tile, terrain, side, end, &loose));
    }
    for anchor in tile.separators.iter().flat_map(|separator| &separator.joins) {
        if let Anchor::Middle(side) = anchor.value {
            diagnostics.extend(taken_middle(tile, Spanned::new(side, anchor.span)));
        }
    }
    // A side that nothing joins is often the other face of a side joined twice, or of a missing end: one mistake.
    let mut take_loose = |terrain: &Terrain| {
        let index = loose.iter().position(|loose| loose.terrain == terrain)?;
        Some(loose.remove(index))
    };
    for (terrain, end, earlier) in shared {
        diagnostics.push(shared_side(tile, terrain, end, earlier, take_loose(terrain)));
    }
    for (index, segment) in tile.segments.iter().enumerate() {
        if segment.terrain.is_line() && segment.ends.len() < 2 {
            diagnostics.push(match take_loose(&segment.terrain) {
                Some(loose) => unfinished(tile, text, index, loose),
                None => dangling_end(tile, text, index),
            });
        }
    }
    while let Some(&first) = loose.first() {
        let alike: Vec<Loose<'_>> = loose.extract_if(.., |other| other.terrain == first.terrain).collect();
        diagnostics.push(unconnected_sides(tile, text, &alike));
    }
}

fn loose_ends<'a>(tile: &'a Tile, owners: &Owners) -> Vec<Loose<'a>> {
    let mut loose = Vec::new();
    for side in tile.shape.sides() {
        let parts = tile.edge(side).parts();
        for part in (0..3).filter(|&part| owners[side.0][part].is_none()) {
            let Some(terrain) = parts[part].filter(|terrain| terrain.has_segments()) else { continue };
            let has_twin = part != 1 && parts[2 - part] == Some(terrain);
            if has_twin && owners[side.0][2 - part].is_some() {
                loose.push(Loose { side, end: End::Half(side.halves()[part / 2]), terrain });
            } else if !has_twin || part == 0 {
                loose.push(Loose { side, end: End::Side(side), terrain });
            }
        }
    }
    loose
}

/// "side N", or "half-side NL".
fn rim_phrase(tile: &Tile, end: End) -> String {
    format!("{} {}", if let End::Half(_) = end { "half-side" } else { "side" }, tile.end_name(end))
}

fn is_not(tile: &Tile, side: Side, end: Spanned<End>, what: &str, wanted: &str) -> Diagnostic {
    let edge = &tile.edges[side.0];
    let found = match end.value {
        End::Half(half) => tile.ground(half).map_or("field".into(), Terrain::to_string),
        _ => edge.to_string(),
    };
    let message = format!("{what} joins {}, which is {found}, not {wanted}", rim_phrase(tile, end.value));
    let label = format!("side {} is {}", tile.shape.side_name(side), edge.value);
    Diagnostic::new(Code::EdgeMismatch, end.span, message).label(edge.span, label)
}

/// A separator ends at the middle only of a side that is all field.
fn taken_middle(tile: &Tile, side: Spanned<Side>) -> Option<Diagnostic> {
    let edge = tile.edge(side.value);
    let terrain = edge.line.as_ref().or(edge.terrains().next())?;
    let is_there = |half: &HalfSide| tile.is_mixed(side.value) && tile.ground(*half) == Some(terrain);
    let place = side.halves().into_iter().find(is_there).map_or(End::Side(side.value), End::Half);
    let meant = quoted(&format!("{terrain}:{}", tile.end_name(place)));
    let diagnostic = is_not(tile, side.value, Spanned::new(End::Side(side.value), side.span), "a separator", "field");
    Some(diagnostic.help(format!("to join the {terrain}, write {meant}")).replace_with(meant))
}

fn edge_mismatch(tile: &Tile, terrain: &Terrain, side: Side, end: Spanned<End>, loose: &[Loose<'_>]) -> Diagnostic {
    let (name, edge) = (tile.shape.side_name(side), tile.edge(side));
    let diagnostic = is_not(tile, side, end, &words::a(&terrain.name), &terrain.name);
    let alike = || loose.iter().filter(|loose| loose.terrain == terrain);
    if let (End::Half(half), Some(_)) = (end.value, alike().find(|loose| loose.side == side)) {
        let other = quoted(&tile.shape.half_side_name(HalfSide(half.0 ^ 1)));
        return diagnostic.help(format!("did you mean {other}? Going clockwise, L comes before R")).replace_with(other);
    }
    if let Some(free) = alike().next().map(|free| quoted(&tile.end_name(free.end))) {
        return diagnostic
            .help(format!("did you mean {free}? That side is {terrain}, and nothing joins it"))
            .replace_with(free);
    }
    let written = |parts: &[&str]| format!("write {name} = {} in `edges`", quoted_list(parts));
    let mut grounds = edge.grounds.each_ref().map(|ground| ground.as_ref().map_or("field", |area| &area.name));
    let area = edge.grounds.iter().flatten().find(|ground| ground.is_area());
    match (end.value, area) {
        (End::Half(half), _) => {
            grounds[half.0 % 2] = &terrain.name;
            let line = edge.line.as_ref().map(|line| line.name.as_str());
            let parts = Vec::from_iter([Some(grounds[0]), line, Some(grounds[1])].into_iter().flatten());
            diagnostic.help(format!("{}, or take it out of `joins`", written(&parts)))
        }
        (_, Some(area)) if terrain.is_line() => diagnostic
            .help(format!("to end the {terrain} at a gate of the {area}, write \"{area}:{name}\""))
            .help(format!("to lead it on to the next tile, {}", written(&[grounds[0], &terrain.name, grounds[1]])))
            .replace_with(quoted(&format!("{area}:{name}"))),
        _ => diagnostic.help(format!(
            "make side {name} {terrain} in `edges`, which go clockwise from the top, or take it out of `joins`"
        )),
    }
}

fn shared_side(
    tile: &Tile,
    terrain: &Terrain,
    end: Spanned<End>,
    earlier: Span,
    loose: Option<Loose<'_>>,
) -> Diagnostic {
    let message = format!("two segments join {}", rim_phrase(tile, end.value));
    let mut diagnostic = Diagnostic::new(Code::SharedSide, end.span, message)
        .label(earlier, "already joined here")
        .help(format!("if they are one {terrain}, list all its sides in one segment"));
    if terrain.is_line() {
        diagnostic =
            diagnostic.help("if they end where they meet, give each side a segment of its own that joins `junction`");
    } else if let Some(side) = end.side().filter(|&side| tile.edge(side).grounds[0] == tile.edge(side).grounds[1]) {
        let [left, right] = side.halves().map(|half| quoted(&tile.shape.half_side_name(half)));
        diagnostic =
            diagnostic.help(format!("if each has half of the side, let one join {left} and the other {right}"));
    }
    match loose.map(|free| quoted(&tile.end_name(free.end))) {
        Some(free) => diagnostic.help(format!("or did you mean {free}? Nothing joins that side")).replace_with(free),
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

fn nothing_joins(tile: &Tile, loose: &[Loose<'_>]) -> Diagnostic {
    let names = words::or(loose.iter().map(|loose| tile.end_name(loose.end)));
    let message = format!("no {} joins side {names}", loose[0].terrain);
    let mut diagnostic = Diagnostic::new(Code::UnconnectedSide, tile.edges[loose[0].side.0].span, message);
    for &Loose { side, .. } in loose {
        let label = format!("side {} is {}", tile.shape.side_name(side), tile.edge(side));
        diagnostic = diagnostic.label(tile.edges[side.0].span, label);
    }
    diagnostic
}

fn unfinished(tile: &Tile, text: &str, index: usize, loose: Loose<'_>) -> Diagnostic {
    let ends = &tile.segments[index].ends;
    let name = quoted(&tile.end_name(loose.end));
    nothing_joins(tile, &[loose])
        .label(ends.span, "this lacks an end")
        .help(format!("if {} runs there, add {name} to its `joins`", tile.phrase(Part::Segment(index))))
        .edits(edit::add_entry(text, ends.span, &name).filter(|_| !ends.is_empty()))
}

fn unconnected_sides(tile: &Tile, text: &str, loose: &[Loose<'_>]) -> Diagnostic {
    let terrain = loose[0].terrain;
    let mut joins: Vec<String> = loose.iter().map(|loose| tile.end_name(loose.end)).collect();
    if terrain.is_line() && loose.len() == 1 {
        joins.push(plain_end(terrain.form()).into());
    }
    let entry = inline_table([("kind", quoted(&terrain.name)), ("joins", quoted_list(joins))]);
    let help =
        format!("add {entry} to `segments`, or add the side to {} that is already there", words::a(&terrain.name));
    let fix = edit::add_to_list(text, tile.places.table, tile.id.span, ("segments", tile.places.segments), &entry);
    nothing_joins(tile, loose).help(help).edits(fix)
}
