//! Whether each mark is on something that it is for.

use crate::design::Design;
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::{Bearer, Mark};
use crate::text::words;

pub(super) fn check(Design { tile, topology }: &Design, diagnostics: &mut Sink) {
    let on_segments = tile.segments.iter().map(|segment| (&segment.marks, &segment.terrain.name));
    for (marks, kind) in on_segments.chain(tile.sites.iter().map(|site| (&site.marks, &site.kind.name))) {
        diagnostics.extend(marks.iter().filter_map(|mark| misplaced(mark, kind)));
    }
    for entry in &tile.marks {
        let bearer = if entry.farm.is_some() { Bearer::Farm } else { Bearer::Tile };
        let unplaced = entry.farm.filter(|farm| topology.farm_named(farm.value).is_none()).map(|farm| {
            let inner = topology.farms.iter().filter(|farm| farm.is_inner()).count();
            let message = format!("`inner` means the only inner farm, but this tile has {inner}");
            Diagnostic::new(Code::MisplacedMark, farm.span, message).help("name the farm by one of its half-sides")
        });
        diagnostics.extend(misplaced(&entry.mark, bearer.name()).or(unplaced));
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
        Bearer::Tile => format!("move it to the tile's own list: marks = [\"{name}\"]"),
        Bearer::Farm => format!("name its farm in the tile's own list: marks = [{{ id = \"{name}\", in = \"SL\" }}]"),
        Bearer::Kind(kind) => format!("move it to the `marks` of {}", words::a(kind)),
    };
    let message = format!("`{name}` belongs on {wanted}, not on {}", words::a(bearer));
    let diagnostic = Diagnostic::new(Code::MisplacedMark, mark.span, message).help(help);
    Some(
        mark.declared
            .into_iter()
            .fold(diagnostic, |diagnostic, span| diagnostic.label(span, format!("declared for {wanted}"))),
    )
}
