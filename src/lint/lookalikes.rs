//! Marks and sites that a player could not tell apart.

use crate::design::CheckedPack;
use crate::diag::{Code, Diagnostic, Span};
use crate::model::{Color, Emblem};
use crate::text::words::initials;

/// Tints that differ by less than this in every channel look the same at this size.
const LEAST_DIFFERENCE: u8 = 40;

struct Sign<'a> {
    name: &'a str,
    declared: Option<Span>,
    emblem: &'a Emblem,
}

impl Sign<'_> {
    fn looks_like(&self, other: &Self) -> bool {
        let (own, others) = (self.emblem, other.emblem);
        if own.icon.is_some() || others.icon.is_some() {
            return own.icon.as_ref().map(|icon| icon.fingerprint) == others.icon.as_ref().map(|icon| icon.fingerprint);
        }
        let is_near = |(Color(a), Color(b))| (0..3).all(|channel| a[channel].abs_diff(b[channel]) < LEAST_DIFFERENCE);
        let has_its_tint = own.color.zip(others.color).map_or(own.color == others.color, is_near);
        has_its_tint && own.look == others.look && (own.look.is_some() || initials(self.name) == initials(other.name))
    }
}

/// What is on the tiles of a pack and of those that it requires, each once, with the oldest declaration first.
fn signs(pack: &CheckedPack) -> Vec<Sign<'_>> {
    let packs = pack.required.iter().map(|required| &**required).chain([pack]);
    let mut signs = std::collections::BTreeMap::new();
    for tile in packs.flat_map(|pack| &pack.designs).map(|design| &design.tile).filter(|tile| tile.image.is_none()) {
        let marks = tile.all_marks().map(|mark| (&mark.name, mark.declared, &mark.traits.emblem));
        let sites = tile.sites.iter().map(|site| &site.kind).filter(|kind| kind.declared.is_some());
        let sites = sites.map(|kind| (&kind.name, kind.declared, &kind.traits.emblem));
        for (name, declared, emblem) in marks.chain(sites) {
            signs.insert((declared.map(|span| span.start), name), Sign { name, declared, emblem });
        }
    }
    signs.into_values().collect()
}

/// A warning on each of the pack's own declarations that looks like an earlier or an inherited one.
pub(super) fn lookalikes(pack: &CheckedPack, is_own: impl Fn(Span) -> bool) -> Vec<Diagnostic> {
    let mut signs = signs(pack);
    signs.sort_by_key(|sign| sign.declared.is_some_and(&is_own));
    let mut found = Vec::new();
    for (rank, sign) in signs.iter().enumerate() {
        let Some(span) = sign.declared.filter(|&span| is_own(span)) else { continue };
        let Some(twin) = signs[..rank].iter().find(|other| other.name != sign.name && sign.looks_like(other)) else {
            continue;
        };
        let (both, help) = match (&sign.emblem.icon, sign.emblem.look) {
            (Some(_), _) => ("have the same icon".into(), "give it another `icon`"),
            (None, Some(look)) => {
                (format!("are both drawn as `{}`", look.name()), "give it another `look`, or another `color`")
            }
            (None, None) => (
                format!("are both a badge that says {}", initials(sign.name)),
                "give it a `look`, an `icon` or another `color`",
            ),
        };
        let message = format!("`{}` and `{}` {both}, so players cannot tell them apart", twin.name, sign.name);
        let warning = Diagnostic::new(Code::LookalikeMarks, span, message)
            .help(help)
            .help("`tilewright looks` shows the stock pictures");
        found.push(match twin.declared {
            Some(other) => warning.label(other, "it looks like this one"),
            None => warning,
        });
    }
    found
}
