//! Checks on a pack as a whole. They need all of its tiles, so they wait for a pack without errors.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::likeness;
use crate::design::{CheckedPack, Design};
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::{Kind, Tile};
use crate::text::words::{self, counted};

/// The diagnostics, each with the tile whose `allow` and `deny` apply to it. `of_engines` is what those have found.
pub(crate) fn check_pack<'a>(
    pack: &'a CheckedPack,
    total: Option<Spanned<u32>>,
    of_engines: Vec<(Diagnostic, Option<&'a Tile>)>,
) -> Vec<(Diagnostic, Option<&'a Tile>)> {
    let mut found: Vec<(Diagnostic, Option<&Tile>)> = Vec::new();
    found.extend(total_mismatch(pack, total).map(|diagnostic| (diagnostic, None)));
    let mut starts = pack.designs.iter().filter_map(|design| Some((design.tile.start?, &design.tile)));
    if let Some((first, _)) = starts.next() {
        found.extend(starts.map(|(span, tile)| {
            let diagnostic = Diagnostic::new(Code::DuplicateStart, span, "this pack already has a start tile");
            (diagnostic.label(first, "the first start tile").help("keep `start = true` on one design"), Some(tile))
        }));
    }
    found.extend(of_engines);
    if !found.iter().any(|(diagnostic, _)| diagnostic.is_error()) {
        found.extend(duplicate_tiles(&pack.designs));
        found.extend(never_completes(pack));
        found.extend(unused_declarations(pack).into_iter().map(|diagnostic| (diagnostic, None)));
    }
    found
}

fn total_mismatch(pack: &CheckedPack, stated: Option<Spanned<u32>>) -> Option<Diagnostic> {
    let total = pack.total();
    let stated = stated.filter(|stated| u64::from(stated.value) != total)?;
    let message =
        format!("the counts add up to {}, but `total` says {}", counted(total as usize, "tile"), stated.value);
    Some(
        Diagnostic::new(Code::TotalMismatch, stated.span, message)
            .help(format!("look for a missing tile or a wrong `count`, or write total = {total}"))
            .replace_with(total.to_string()),
    )
}

fn duplicate_tiles(designs: &[Design]) -> Vec<(Diagnostic, Option<&Tile>)> {
    let fingerprints: Vec<u64> = designs.par_iter().map(likeness::fingerprint).collect();
    let mut seen: HashMap<u64, &Tile> = HashMap::with_capacity(designs.len());
    let mut found = Vec::new();
    for (Design { tile, .. }, fingerprint) in designs.iter().zip(fingerprints) {
        let first = *seen.entry(fingerprint).or_insert(tile);
        if !std::ptr::eq(first, tile) {
            let name = &first.id.value;
            let diagnostic = Diagnostic::new(
                Code::DuplicateTile,
                tile.id.span,
                format!("this tile is the same as `{name}`, up to rotation"),
            )
            .label(first.id.span, "the same tile")
            .help(format!("remove it, and give `{name}` count = {}", first.count + tile.count));
            found.push((diagnostic, Some(tile)));
        }
    }
    found
}

fn never_completes(pack: &CheckedPack) -> Vec<(Diagnostic, Option<&Tile>)> {
    fn deck(pack: &CheckedPack) -> impl Iterator<Item = &Tile> {
        pack.designs.iter().map(|design| &design.tile).filter(|tile| tile.count > 0)
    }
    let everything = || deck(pack).chain(pack.required.iter().flat_map(|required| deck(required)));
    if everything().any(Tile::is_abbey) {
        return Vec::new();
    }
    // A segment with one side ends here; one with more goes on.
    let ending = everything().flat_map(|tile| &tile.segments).filter(|segment| segment.sides().count() == 1);
    let mut settled: HashSet<&str> = ending.map(|segment| segment.terrain.name.as_str()).collect();
    let mut found = Vec::new();
    for (tile, segment) in deck(pack).flat_map(|tile| tile.segments.iter().map(move |segment| (tile, segment))) {
        let terrain = &segment.terrain;
        if segment.sides().next().is_some() && settled.insert(&terrain.name) {
            let message = format!("no {terrain} ends on any tile of this pack or of those that it requires");
            let help = format!(
                "add a tile on which {} joins only one side, or add a pack with one to `requires`",
                words::a(&terrain.name)
            );
            found.push((Diagnostic::new(Code::NeverCompletes, segment.span, message).help(help), Some(tile)));
        }
    }
    found
}

fn unused_declarations(pack: &CheckedPack) -> Vec<Diagnostic> {
    // A pack without tiles exists to share its declarations.
    if pack.designs.is_empty() {
        return Vec::new();
    }
    let inherited = |span: Span| {
        pack.required.iter().any(|required| {
            let kinds = &required.kinds;
            let spans =
                kinds.marks.values().map(|kind| kind.declared).chain(kinds.sites.values().map(|kind| kind.declared));
            spans.chain(kinds.terrains.values().map(|kind| kind.declared)).any(|declared| declared == Some(span))
        })
    };
    let tiles = || pack.designs.iter().map(|design| &design.tile);
    let kinds = &pack.kinds;
    let mut found = unused(kinds.marks.values(), tiles().flat_map(Tile::all_marks).map(|mark| &mark.value), "mark");
    found.extend(unused(kinds.sites.values(), tiles().flat_map(|tile| &tile.sites).map(|site| &site.kind), "site"));
    found.extend(unused(
        kinds.terrains.values(),
        tiles().flat_map(|tile| &tile.segments).map(|segment| &segment.terrain),
        "terrain",
    ));
    found.retain(|diagnostic| !inherited(diagnostic.span));
    found
}

fn unused<'a, T: 'a>(
    known: impl Iterator<Item = &'a Kind<T>>,
    used: impl Iterator<Item = &'a Kind<T>>,
    noun: &str,
) -> Vec<Diagnostic> {
    let used: HashSet<Span> = used.filter_map(|kind| kind.declared).collect();
    let report = |kind: &Kind<T>| {
        let span = kind.declared.filter(|span| !used.contains(span))?;
        Some(
            Diagnostic::new(Code::UnusedDeclaration, span, format!("no tile has the {noun} `{kind}`"))
                .help("put it on a tile, or remove the declaration"),
        )
    };
    known.filter_map(report).collect()
}
