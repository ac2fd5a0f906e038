//! Whether each mark is on something that it is for.

use crate::design::Design;
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{Bearer, Farm, Mark};
use crate::text::{inline_table, quoted, quoted_list, words};

pub(super) fn check(Design { tile, topology }: &Design, diagnostics: &mut Sink) {
    let on_segments = tile.segments.iter().map(|segment| (&segment.marks, &segment.terrain.name));
    for (marks, kind) in on_segments.chain(tile.sites.iter().map(|site| (&site.marks, &site.kind.name))) {
        diagnostics.extend(marks.iter().filter_map(|mark| misplaced(mark, kind)));
    }
    for entry in &tile.marks {
        let bearer = if entry.farm.is_some() { Bearer::Farm } else { Bearer::Tile };
        if let Some(mistake) = misplaced(&entry.mark, bearer.name()) {
            diagnostics.push(mistake);
        } else if let Some(farm) = entry.farm.filter(|farm| topology.farm_named(farm.value).is_none()) {
            let inner = Farm::count_inner(&topology.farms);
            let message = format!("`inner` means the only inner farm, but this tile has {inner}");
            let help = "name the farm by one of its half-sides";
            diagnostics.push(Diagnostic::new(Code::MisplacedMark, farm.span, message).help(help));
        }
    }
}

fn misplaced(mark: &Spanned<Mark>, bearer: &str) -> Option<Diagnostic> {
    let allowed = &mark.traits.on;
    if allowed.iter().any(|allowed| allowed.name() == bearer) {
        return None;
    }
    let name = &mark.name;
    let wanted = words::or(allowed.iter().map(|allowed| words::a(allowed.name())));
    let help = match allowed.first()? {
        Bearer::Tile => format!("move it to the tile's own list: marks = {}", quoted_list([name])),
        Bearer::Farm => {
            let entry = inline_table([("id", quoted(name)), ("in", quoted("SL"))]);
            format!("name its farm in the tile's own list: marks = [{entry}]")
        }
        Bearer::Kind(kind) => format!("move it to the `marks` of {}", words::a(kind)),
    };
    let message = format!("`{name}` belongs on {wanted}, not on {}", words::a(bearer));
    let diagnostic = Diagnostic::new(Code::MisplacedMark, mark.span, message).help(help);
    Some(match mark.declared {
        Some(span) => diagnostic.label(span, format!("declared for {wanted}")),
        None => diagnostic,
    })
}
