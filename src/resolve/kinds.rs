//! The kinds that a pack may use: its own declarations and those of what it requires.

use std::collections::BTreeMap;

use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::*;
use crate::picture::Album;
use crate::syntax::{MarkDeclaration, PackFile, SiteDeclaration, TerrainDeclaration};
use crate::text::{fold, words};

/// Words that have a meaning of their own wherever a kind can be named.
const RESERVED: [&str; 6] = ["tile", "farm", "inner", "space", "segment", "site"];

/// Finds a kind by name. `table` is the heading under which new ones are declared.
pub(super) fn find<'k, T>(
    known: &'k BTreeMap<String, Kind<T>>,
    name: Spanned<&str>,
    noun: &str,
    table: &str,
) -> Result<&'k Kind<T>, Diagnostic> {
    known.get(&*fold(&name)).ok_or_else(|| {
        let names: Vec<&String> = known.keys().collect();
        let unknown = Diagnostic::new(Code::UnknownName, name.span, format!("there is no {noun} `{}`", name.trim()));
        unknown.suggest(&name, &names, || {
            format!("write {}, or declare it under [{table}.{}]", words::choices(&names), name.trim())
        })
    })
}

pub(super) fn borrowed(text: &Text) -> Spanned<&str> {
    Spanned::new(text.as_str(), text.span)
}

/// Takes over the kinds of a required pack, which is named at `span`.
pub(crate) fn inherit(kinds: &mut Kinds, required: &Kinds, span: Span, diagnostics: &mut Sink) {
    fn merge<T: PartialEq>(
        into: &mut BTreeMap<String, Kind<T>>,
        from: &BTreeMap<String, Kind<T>>,
        span: Span,
    ) -> Vec<Diagnostic> {
        from.values().filter_map(|kind| add(into, kind.clone(), span).err()).collect()
    }
    diagnostics.extend(merge(&mut kinds.terrains, &required.terrains, span));
    diagnostics.extend(merge(&mut kinds.sites, &required.sites, span));
    diagnostics.extend(merge(&mut kinds.marks, &required.marks, span));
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
        let terrain = new_name(name, &kinds.sites)
            .and_then(|folded| Ok(Kind::new(&folded, Some(name.span), terrain(declaration)?)));
        diagnostics.extend(terrain.and_then(|terrain| add(&mut kinds.terrains, terrain, name.span)).err());
    }
    for (name, declaration) in &file.sites.0 {
        let icon = pictures.get(&declaration.icon, diagnostics).map(|icon| icon.value);
        let site = new_name(name, &kinds.terrains).and_then(|folded| {
            Ok(Kind::new(&folded, Some(name.span), SiteTraits { form: site_form(declaration)?, icon }))
        });
        diagnostics.extend(site.and_then(|site| add(&mut kinds.sites, site, name.span)).err());
    }
    for (name, declaration) in &file.marks.0 {
        let icon = pictures.get(&declaration.icon, diagnostics).map(|icon| icon.value);
        let mark = super::id(name, "a mark's name").and_then(|id| {
            let traits = MarkTraits { on: bearers(declaration, kinds)?, look: declaration.look, icon };
            Ok(Kind::new(&fold(&id), Some(name.span), traits))
        });
        diagnostics.extend(mark.and_then(|mark| add(&mut kinds.marks, mark, name.span)).err());
    }
}

/// Terrains and sites stand beside sides and corners in `joins`, so no two of those may share a name.
fn new_name<T>(name: &Text, others: &BTreeMap<String, Kind<T>>) -> Result<String, Diagnostic> {
    let folded = fold(&super::id(name, "a new kind's name")?).into_owned();
    let on_rim = |shape: &Shape| shape.side_named(&folded).is_some() || shape.corner_named(&folded).is_some();
    match others.get(&folded) {
        Some(other) => Err(taken(&folded, name.span, other.declared)),
        None if RESERVED.contains(&&*folded) || Shape::ALL.iter().any(on_rim) => Err(taken(&folded, name.span, None)),
        None => Ok(folded),
    }
}

fn one_of<T: Copy>(written: Spanned<&str>, key: &str, known: &[(&str, T)]) -> Result<T, Diagnostic> {
    let found = known.iter().find(|(name, _)| *name == fold(&written));
    found.map(|&(_, value)| value).ok_or_else(|| {
        let names: Vec<&str> = known.iter().map(|(name, _)| *name).collect();
        Diagnostic::new(Code::UnknownName, written.span, format!("`{key}` cannot be `{}`", written.value)).suggest(
            &written,
            &names,
            || format!("write {}", words::choices(&names)),
        )
    })
}

pub(super) fn separator_kind(written: &Text) -> Result<SeparatorKind, Diagnostic> {
    one_of(borrowed(written), "kind", &SeparatorKind::ALL.map(|kind| (kind.name(), kind)))
}

fn terrain(declaration: &TerrainDeclaration) -> Result<TerrainTraits, Diagnostic> {
    let forms = [("city", Form::City), ("road", Form::Road), ("river", Form::River)];
    let color = declaration.color.unwrap_or(Color::hex(0x9a93a8));
    let border = declaration.border.unwrap_or(color.mix(Color::BLACK, 0.5));
    let coat = Coat { color, border, texture: declaration.texture.unwrap_or_default() };
    Ok(TerrainTraits { form: one_of(borrowed(&declaration.like), "like", &forms)?, letter: None, coat: Some(coat) })
}

fn site_form(declaration: &SiteDeclaration) -> Result<SiteForm, Diagnostic> {
    declaration.like.as_ref().map_or(Ok(SiteForm::House), |like| one_of(borrowed(like), "like", &SITE_FORMS))
}

fn bearers(declaration: &MarkDeclaration, kinds: &Kinds) -> Result<Vec<Bearer>, Diagnostic> {
    let written = declaration.on.list();
    if written.is_empty() {
        return Err(Diagnostic::new(Code::BadValue, declaration.on.span, "a mark must be on something")
            .help("write \"tile\", \"farm\", a terrain or a kind of site"));
    }
    let names = kinds.segment_terrains().map(|terrain| &terrain.name).chain(kinds.sites.keys());
    let all: Vec<Bearer> = [Bearer::Tile, Bearer::Farm].into_iter().chain(names.cloned().map(Bearer::Kind)).collect();
    let known: Vec<(&str, &Bearer)> = all.iter().map(|bearer| (bearer.name(), bearer)).collect();
    written.into_iter().map(|name| one_of(name, "on", &known).cloned()).collect()
}
