//! The kinds that a pack may use: its own declarations and those of what it requires.

use std::collections::BTreeMap;

use super::identity::id;
use super::mistakes::{bad_value, unknown};
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::*;
use crate::picture::Album;
use crate::syntax::{MarkDeclaration, PackFile, SiteDeclaration, TerrainDeclaration};
use crate::text::{fold, words};

/// Words that have a meaning of their own wherever a kind can be named.
const RESERVED: [&str; 6] = ["tile", "farm", "inner", "space", "segment", "site"];

/// Finds a kind by name in `known`, which is a part of `kinds`. New ones are declared under the plural of `noun`.
pub(super) fn find<'k, T>(
    kinds: &Kinds,
    known: &'k BTreeMap<String, Kind<T>>,
    name: Spanned<&str>,
    noun: &str,
) -> Result<&'k Kind<T>, Diagnostic> {
    known.get(&*fold(&name)).ok_or_else(|| {
        let names: Vec<&String> = known.keys().collect();
        if let Some(mistaken) = other_sort(kinds, name, &words::a(noun)) {
            return mistaken.help(format!("here, write {}", words::choices(&names)));
        }
        let message = format!("there is no {noun} `{}`", name.trim());
        Diagnostic::new(Code::UnknownName, name.span, message).suggest(&name, &names, || {
            format!("write {}, or declare it under [{noun}s.{}]", words::choices(&names), name.trim())
        })
    })
}

/// Says what a name stands for, if it is known as something other than what is `wanted`.
pub(super) fn other_sort(kinds: &Kinds, name: Spanned<&str>, wanted: &str) -> Option<Diagnostic> {
    let folded = fold(&name);
    let (sort, help) = if kinds.sites.contains_key(&*folded) {
        ("site", "a tile has a site in `sites` or `joins`, and a rule scores one as its `feature`")
    } else if kinds.terrains.contains_key(&*folded) {
        ("terrain", "a tile has a terrain in `edges` and `segments`, and a rule scores one as its `feature`")
    } else if kinds.marks.contains_key(&*folded) {
        ("mark", "a tile, segment or site has a mark in `marks`, and a rule names one in `with` or `per`")
    } else {
        return None;
    };
    let message = format!("`{}` is a {sort}, not {wanted}", name.trim());
    Some(Diagnostic::new(Code::UnknownName, name.span, message).help(help))
}

/// Takes over the kinds of a required pack, which is named at `span`.
pub(crate) fn inherit(kinds: &mut Kinds, required: &Kinds, span: Span, diagnostics: &mut Sink) {
    for terrain in required.terrains.values() {
        diagnostics.keep(add(&mut kinds.terrains, terrain.clone(), span));
    }
    for site in required.sites.values() {
        diagnostics.keep(add(&mut kinds.sites, site.clone(), span));
    }
    for mark in required.marks.values() {
        diagnostics.keep(add(&mut kinds.marks, mark.clone(), span));
    }
}

/// Two packs may declare the same name, if they mean the same by it.
fn add<T: PartialEq>(known: &mut BTreeMap<String, Kind<T>>, kind: Kind<T>, span: Span) -> Result<(), Diagnostic> {
    let earlier = known.entry(kind.name.clone()).or_insert_with(|| kind.clone());
    if earlier.traits == kind.traits { Ok(()) } else { Err(taken(&kind.name, span, earlier.declared)) }
}

fn taken(name: &str, span: Span, earlier: Option<Span>) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(Code::ConflictingDeclaration, span, format!("`{name}` already has another meaning"));
    match earlier {
        Some(earlier) => diagnostic.label(earlier, "first declared here").help("rename one of the two"),
        None => diagnostic.help("that name is built in: remove the declaration, or choose another name"),
    }
}

/// Adds what a file declares.
pub(crate) fn declare(kinds: &mut Kinds, file: &PackFile, pictures: &Album, diagnostics: &mut Sink) {
    for (name, declaration) in &file.terrains.0 {
        diagnostics.keep(declare_terrain(kinds, name, declaration));
    }
    for (name, declaration) in &file.sites.0 {
        let icon = pictures.get(&declaration.icon, diagnostics).map(|icon| icon.value);
        let emblem = Emblem { icon, look: declaration.look, color: declaration.color };
        diagnostics.keep(declare_site(kinds, name, declaration, emblem));
    }
    for (name, declaration) in &file.marks.0 {
        let icon = pictures.get(&declaration.icon, diagnostics).map(|icon| icon.value);
        let emblem = Emblem { icon, look: declaration.look, color: declaration.color };
        diagnostics.keep(declare_mark(kinds, name, declaration, emblem));
    }
}

fn declare_terrain(kinds: &mut Kinds, name: &Text, declaration: &TerrainDeclaration) -> Result<(), Diagnostic> {
    let folded = new_name(name, &kinds.sites)?;
    let forms = [("city", Form::City), ("road", Form::Road), ("river", Form::River)];
    let form = one_of(declaration.like.borrowed(), "like", &forms)?;
    let texture = declaration.texture.unwrap_or_default();
    let color = declaration.color.unwrap_or(texture.usual_color());
    let border = declaration.border.unwrap_or(color.mix(Color::BLACK, 0.5));
    let coat = Some(Coat { color, border, texture });
    let meets = declaration.meets.iter().map(|other| fold(other).into_owned()).collect();
    let traits = TerrainTraits { form, letter: None, coat, meets };
    add(&mut kinds.terrains, Kind::new(&folded, Some(name.span), traits), name.span)
}

/// Checks each `meets` of a file, once everything that it may name is declared.
pub(crate) fn check_meets(kinds: &Kinds, file: &PackFile, diagnostics: &mut Sink) {
    for (name, declaration) in &file.terrains.0 {
        let Some(own) = kinds.terrains.get(&*fold(name)) else { continue };
        for name in &declaration.meets {
            let Some(other) = diagnostics.keep(find(kinds, &kinds.terrains, name.borrowed(), "terrain")) else {
                continue;
            };
            let is_alike = if own.is_area() { other.is_area() } else { other.is_line() };
            if !is_alike && other.form() != Form::Field {
                let message = format!("{} never lies against {}", words::a(&own.name), words::a(&other.name));
                let alike = if own.is_area() { "a city" } else { "a road or river" };
                diagnostics.push(bad_value(name.span, message, format!("name `field`, or a terrain like {alike}")));
            }
        }
    }
}

fn declare_site(
    kinds: &mut Kinds,
    name: &Text,
    declaration: &SiteDeclaration,
    emblem: Emblem,
) -> Result<(), Diagnostic> {
    let folded = new_name(name, &kinds.terrains)?;
    let form = match &declaration.like {
        Some(like) => one_of(like.borrowed(), "like", &SITE_FORMS)?,
        None => SiteForm::House,
    };
    add(&mut kinds.sites, Kind::new(&folded, Some(name.span), SiteTraits { form, emblem }), name.span)
}

fn declare_mark(
    kinds: &mut Kinds,
    name: &Text,
    declaration: &MarkDeclaration,
    emblem: Emblem,
) -> Result<(), Diagnostic> {
    let id = id(name, "a mark's name")?;
    let traits = MarkTraits { on: bearers(declaration, kinds)?, emblem };
    add(&mut kinds.marks, Kind::new(&fold(&id), Some(name.span), traits), name.span)
}

/// Terrains and sites stand beside sides and corners in `joins`, so no two of those may share a name.
fn new_name<T>(name: &Text, others: &BTreeMap<String, Kind<T>>) -> Result<String, Diagnostic> {
    let folded = fold(&id(name, "a new kind's name")?).into_owned();
    // The names that only blocks have stay free, and there a declared name goes first.
    let on_rim = |shape: &Shape| {
        let is_corner = shape.corners().any(|corner| shape.corner_name(corner).eq_ignore_ascii_case(&folded));
        is_corner || shape.side_named(&folded).is_some()
    };
    match others.get(&folded) {
        Some(other) => Err(taken(&folded, name.span, other.declared)),
        None if RESERVED.contains(&&*folded) || Shape::NAMED.iter().any(on_rim) => Err(taken(&folded, name.span, None)),
        None => Ok(folded),
    }
}

fn one_of<T: Copy>(written: Spanned<&str>, key: &str, known: &[(&str, T)]) -> Result<T, Diagnostic> {
    let found = known.iter().find(|(name, _)| *name == fold(&written));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = known.iter().map(|(name, _)| *name).collect();
        unknown(written, format!("`{key}` cannot be `{}`", written.value), &names)
    })
}

pub(super) fn separator_kind(written: &Text) -> Result<SeparatorKind, Diagnostic> {
    one_of(written.borrowed(), "kind", &SeparatorKind::ALL.map(|kind| (kind.name(), kind)))
}

fn bearers(declaration: &MarkDeclaration, kinds: &Kinds) -> Result<Unordered<Bearer>, Diagnostic> {
    let written = declaration.on.list();
    if written.is_empty() {
        let help = "write \"tile\", \"farm\", a terrain or a kind of site";
        return Err(bad_value(declaration.on.span, "a mark must be on something", help));
    }
    let names = kinds.segment_terrains().map(|terrain| &terrain.name).chain(kinds.sites.keys());
    let all: Vec<Bearer> = [Bearer::Tile, Bearer::Farm].into_iter().chain(names.cloned().map(Bearer::Kind)).collect();
    let known: Vec<(&str, &Bearer)> = all.iter().map(|bearer| (bearer.name(), bearer)).collect();
    let bearer = |name: Spanned<&str>| match one_of(name, "on", &known) {
        Err(unknown) if kinds.marks.contains_key(&*fold(&name)) => {
            Err(other_sort(kinds, name, "something that a mark can be on").unwrap_or(unknown))
        }
        found => found.cloned(),
    };
    written.into_iter().map(bearer).collect()
}
