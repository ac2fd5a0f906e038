//! Warnings about one tile that has no error.

use super::amendment::Amendment;
use crate::design::Design;
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{End, Farm, Part, SiteForm, Tile};
use crate::syntax::edit;
use crate::text::words;
use crate::topology;

pub(super) fn check(design: &Design, text: &str, diagnostics: &mut Sink) {
    let Design { tile, topology } = design;
    let mut encloses = None;
    for (index, separator) in tile.separators.iter().enumerate() {
        let removal = Amendment::RemoveSeparator(index);
        let Ok(without) = topology::derive(&removal.applied_to(tile)) else { continue };
        let phrase = tile.phrase(Part::Separator(index));
        if without.farms == topology.farms {
            let message = format!("the farms are the same without {phrase}");
            let idle = Diagnostic::new(Code::IdleSeparator, separator.span, message)
                .help("a farm can pass around its end; join it to something that reaches the rim, or remove it")
                .help("if it is there only to be seen, add allow = [\"idle-separator\"] to the tile");
            diagnostics.push(idle);
        } else if Farm::count_inner(&without.farms) < Farm::count_inner(&topology.farms) {
            encloses = Some((separator.span, phrase));
        }
    }
    if let (Some((span, phrase)), None) = (encloses, &tile.stated) {
        let statement = format!("farms = {}", topology.farms.len());
        let fix = edit::add_key(text, tile.places.table, tile.places.separators.unwrap_or(tile.id.span), &statement);
        let message = format!("a farm that reaches no side is enclosed by {phrase}");
        let help = format!("if that is meant, say so with {statement}; if not, remove this separator");
        diagnostics.push(Diagnostic::new(Code::UnstatedInnerFarm, span, message).help(help).edits(fix));
    }
    diagnostics.extend((0..tile.sites.len()).filter_map(|site| shared_house(tile, site)));
}

fn shared_house(tile: &Tile, index: usize) -> Option<Diagnostic> {
    if !tile.sites[index].is_plain(SiteForm::House) {
        return None;
    }
    let mut ends = tile.segments.iter().filter_map(|segment| {
        let end = segment.ends.iter().find(|end| end.value == End::Site(index))?;
        Some(Spanned::new(&segment.terrain, end.span))
    });
    let first = ends.next()?;
    let second = ends.find(|end| end.value == first.value)?;
    let message = format!("two {} end at the same house, which divides the farms", words::plural(&first.name));
    Some(
        Diagnostic::new(Code::SharedHouse, second.span, message)
            .label(first.span, "the same house as this")
            .help("if each has a house of its own, label them: \"house:1\" and \"house:2\"")
            .help("if they share one, give both the same label, as in \"house:inn\""),
    )
}
