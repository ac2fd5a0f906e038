//! Checks on a pack as a whole. They need all of its tiles, so they wait for a pack without errors.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::likeness;
use super::lookalikes::lookalikes;
use crate::design::{CheckedPack, Design, copies_in_play};
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::{Kinds, Segment, Tile};
use crate::text::words::{self, counted};

/// Diagnostics, each with the tile whose `allow` and `deny` apply to it.
type Found<'a> = Vec<(Diagnostic, Option<&'a Tile>)>;

/// `of_engines` is what those have found.
pub(crate) fn check_pack<'a>(pack: &'a CheckedPack, total: Option<Spanned<u32>>, of_engines: Found<'a>) -> Found<'a> {
    let mut found = Found::new();
    if let Some(stated) = total.filter(|stated| u64::from(stated.value) != pack.total()) {
        found.push((total_mismatch(pack.total(), stated), None));
    }
    let mut starts = pack.designs.iter().filter_map(|design| Some((design.tile.start?, &design.tile)));
    if let Some((first, _)) = starts.next() {
        for (span, tile) in starts {
            let diagnostic = Diagnostic::new(Code::DuplicateStart, span, "this pack already has a start tile")
                .label(first, "the first start tile")
                .help("keep `start = true` on one design");
            found.push((diagnostic, Some(tile)));
        }
    }
    found.extend(of_engines);
    if !found.iter().any(|(diagnostic, _)| diagnostic.is_error()) {
        found.extend(duplicate_tiles(pack));
        found.extend(never_completes(pack));
        let inherited = inherited_declarations(pack);
        found.extend(lookalikes(pack, |span| !inherited.contains(&span)).into_iter().map(|warning| (warning, None)));
        found.extend(super::pictures::check_shared(pack).into_iter().map(|warning| (warning, None)));
        // A pack without tiles exists to share its declarations.
        if !pack.designs.is_empty() {
            found.extend(unused_declarations(pack));
        }
    }
    found
}

fn total_mismatch(total: u64, stated: Spanned<u32>) -> Diagnostic {
    let message =
        format!("the counts add up to {}, but `total` says {}", counted(total as usize, "tile"), stated.value);
    Diagnostic::new(Code::TotalMismatch, stated.span, message)
        .help(format!("look for a missing tile or a wrong `count`, or write total = {total}"))
        .replace_with(total.to_string())
}

fn duplicate_tiles(pack: &CheckedPack) -> Found<'_> {
    let designs = &pack.designs;
    let origin = |tile: &Tile| tile.origin.clone().unwrap_or_else(|| format!("{}/{}", pack.about.id, tile.id.value));
    let fingerprints: Vec<u64> = designs.par_iter().map(likeness::fingerprint).collect();
    let mut seen: HashMap<u64, &Tile> = HashMap::with_capacity(designs.len());
    let mut found = Vec::new();
    for (Design { tile, .. }, fingerprint) in designs.iter().zip(fingerprints) {
        let first = *seen.entry(fingerprint).or_insert(tile);
        if !std::ptr::eq(first, tile) && origin(first) != origin(tile) {
            let name = &first.id.value;
            let message = format!("this tile is the same as `{name}`, up to rotation");
            let diagnostic = Diagnostic::new(Code::DuplicateTile, tile.id.span, message)
                .label(first.id.span, "the same tile")
                .help(format!("remove it, and give `{name}` count = {}", first.count + tile.count));
            found.push((diagnostic, Some(tile)));
        }
    }
    found
}

fn never_completes(pack: &CheckedPack) -> Found<'_> {
    let lineup = pack.lineup();
    let own = pack.designs.iter().map(|design| &design.tile).filter(|tile| tile.count > 0);
    let all = lineup.iter().flat_map(|&owner| owner.designs.iter().map(move |design| (owner, &design.tile)));
    let everything =
        || all.clone().filter(|&(owner, tile)| copies_in_play(&lineup, owner, tile) > 0).map(|(_, tile)| tile);
    if everything().any(Tile::is_abbey) {
        return Vec::new();
    }
    // A segment with one side ends here, and so does an area in one corner; one with more goes on.
    let ends_here = |segment: &&Segment| segment.sides().count() == 1 || segment.halves.len() == 2;
    let ending = everything().flat_map(|tile| &tile.segments).filter(ends_here);
    let mut settled: HashSet<&str> = ending.map(|segment| segment.terrain.name.as_str()).collect();
    for terrain in pack.kinds.terrains.values().filter(|terrain| !terrain.traits.meets.is_empty()) {
        settled.extend(terrain.traits.meets.iter().chain([&terrain.name]).map(String::as_str));
    }
    let mut found = Vec::new();
    for (tile, segment) in own.flat_map(|tile| tile.segments.iter().map(move |segment| (tile, segment))) {
        let terrain = &segment.terrain;
        if segment.sides().next().is_some() && settled.insert(&terrain.name) {
            let message = format!("no {terrain} ends on any tile of this pack or of those that it requires");
            let is_a_coast = terrain.is_area() && segment.halves.len() < 2 * segment.sides().count();
            let ending = if is_a_coast { "fills only one corner" } else { "joins only one side" };
            let help = format!(
                "add a tile on which {} {ending}, or add a pack with one to `requires`",
                words::a(&terrain.name)
            );
            found.push((Diagnostic::new(Code::NeverCompletes, segment.span, message).help(help), Some(tile)));
        }
    }
    found
}

fn inherited_declarations(pack: &CheckedPack) -> HashSet<Span> {
    pack.required.iter().flat_map(|required| declarations(&required.kinds)).map(|(span, ..)| span).collect()
}

fn unused_declarations(pack: &CheckedPack) -> Found<'_> {
    let mut settled = inherited_declarations(pack);
    for Design { tile, .. } in &pack.designs {
        settled.extend(tile.all_marks().filter_map(|mark| mark.declared));
        settled.extend(tile.sites.iter().filter_map(|site| site.kind.declared));
        settled.extend(tile.segments.iter().filter_map(|segment| segment.terrain.declared));
    }
    let mut found = Vec::new();
    for (span, noun, name) in declarations(&pack.kinds).filter(|(span, ..)| !settled.contains(span)) {
        let diagnostic = Diagnostic::new(Code::UnusedDeclaration, span, format!("no tile has the {noun} `{name}`"));
        found.push((diagnostic.help("put it on a tile, or remove the declaration"), None));
    }
    found
}

/// Where each kind that is not built in is declared, with what it is and its name.
fn declarations(kinds: &Kinds) -> impl Iterator<Item = (Span, &str, &String)> {
    let marks = kinds.marks.values().filter_map(|kind| Some((kind.declared?, "mark", &kind.name)));
    let sites = kinds.sites.values().filter_map(|kind| Some((kind.declared?, "site", &kind.name)));
    let terrains = kinds.terrains.values().filter_map(|kind| Some((kind.declared?, "terrain", &kind.name)));
    marks.chain(sites).chain(terrains)
}
