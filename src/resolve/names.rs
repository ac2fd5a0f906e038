//! The names by which one tile's parts refer to each other.

use super::kinds::{borrowed, find};
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::*;
use crate::syntax::Coordinates;
use crate::text::{closest, fold, quoted, words};

/// What a segment can be named by.
pub(super) struct Handle {
    pub terrain: Terrain,
    pub id: Option<String>,
    pub sides: Set,
}

/// One tile in the course of being resolved.
pub(super) struct Scope<'a> {
    pub kinds: &'a Kinds,
    pub shape: Shape,
    pub edges: &'a [Spanned<Terrain>],
    pub handles: Vec<Handle>,
    pub sites: Vec<Site>,
    pub diagnostics: &'a mut Sink,
}

pub(super) fn bad_value(span: Span, message: impl Into<String>, help: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::BadValue, span, message).help(help)
}

pub(super) fn too_many(span: Span, count: usize, most: usize, noun: &str) -> Diagnostic {
    Diagnostic::new(
        Code::TooComplex,
        span,
        format!("this tile has {}; the most is {most}", words::counted(count, noun)),
    )
    .help("leave some out, or spread them over several tiles")
}

impl Scope<'_> {
    /// Notes a mistake and carries on, so that one run finds the others too.
    pub fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.diagnostics.push(error)).ok()
    }

    /// Resolves each name of a list, leaving out the mistaken ones.
    pub fn each<W, T>(
        &mut self,
        written: &[Spanned<W>],
        resolve: impl Fn(&mut Self, &Spanned<W>) -> Result<T, Diagnostic>,
    ) -> Vec<Spanned<T>> {
        if let Some(excess) = written.get(Set::CAPACITY) {
            self.diagnostics.push(too_many(excess.span, written.len(), Set::CAPACITY, "entry"));
            return Vec::new();
        }
        let resolve_one = |item: &Spanned<W>| {
            let result = resolve(self, item);
            self.keep(result).map(|value| Spanned::new(value, item.span))
        };
        written.iter().filter_map(resolve_one).collect()
    }

    /// Any name that `joins` can hold. Naming a site creates it.
    pub fn anchor(&mut self, name: &Text) -> Result<Anchor, Diagnostic> {
        if let Some(side) = self.shape.side_named(name) {
            return Ok(Anchor::Middle(side));
        }
        if let Some(corner) = self.shape.corner_named(name) {
            return Ok(Anchor::Corner(corner));
        }
        let (kind, label) = name.split_once(':').map_or((name.as_str(), None), |(kind, label)| (kind, Some(label)));
        let kind = fold(kind);
        match (self.kinds.sites.get(&*kind), self.kinds.terrains.get(&*kind)) {
            (Some(site), _) => self.site(site, label, name.span).map(Anchor::Site),
            (_, Some(terrain)) => self.stretch(terrain, label, name).map(Anchor::Segment),
            _ => Err(self.unknown_name(name, &kind, label)),
        }
    }

    fn site(&mut self, kind: &SiteKind, label: Option<&str>, span: Span) -> Result<usize, Diagnostic> {
        let label =
            label.map(|label| super::id(&Spanned::new(label.to_owned(), span), "a site's label")).transpose()?;
        let label = label.map(|label| fold(&label).into_owned());
        let is_always_new = label.is_none() && kind.declared.is_none() && kind.traits.form == SiteForm::End;
        let known = self.sites.iter().position(|site| site.kind == *kind && site.label == label);
        Ok(known.filter(|_| !is_always_new).unwrap_or_else(|| {
            let (kind, space) = (kind.clone(), TileSpace::default());
            self.sites.push(Site { kind, label, marks: Vec::new(), place: None, space, size: None, at: None, span });
            self.sites.len() - 1
        }))
    }

    fn segment_names(&self, wanted: impl Fn(&Terrain) -> bool) -> Vec<String> {
        let labels = |handle: &Handle| {
            let sides = handle.sides.iter().map(|side| self.shape.side_name(Side(side)));
            sides.chain(handle.id.as_deref()).map(|label| format!("{}:{label}", handle.terrain)).collect::<Vec<_>>()
        };
        self.handles.iter().filter(|handle| wanted(&handle.terrain)).flat_map(labels).collect()
    }

    fn labelled(&self, label: &str, wanted: impl Fn(&Terrain) -> bool) -> Option<Stretch> {
        let side = self.shape.side_named(label);
        let matches = |handle: &Handle| match side {
            Some(side) => handle.sides.contains(side.0),
            None => handle.id.as_deref() == Some(&fold(label)),
        };
        let segment = self.handles.iter().position(|handle| wanted(&handle.terrain) && matches(handle))?;
        Some(Stretch { segment, side })
    }

    fn stretch(&self, terrain: &Terrain, label: Option<&str>, name: &Text) -> Result<Stretch, Diagnostic> {
        label.and_then(|label| self.labelled(label, |other| other == terrain)).ok_or_else(|| {
            let side = label.and_then(|label| self.shape.side_named(label));
            let message = match (side, label) {
                (Some(side), _) => format!("no {terrain} reaches side {}", self.shape.side_name(side)),
                (None, Some(label)) => format!("no {terrain} has the id `{}`", label.trim()),
                (None, None) => format!("`{terrain}` alone does not say which {terrain}"),
            };
            let diagnostic = Diagnostic::new(Code::UnknownName, name.span, message);
            let known = self.segment_names(|other| other == terrain);
            match side.map(|side| (self.shape.side_name(side), &self.edges[side.0])) {
                Some((side, edge)) if edge.value == *terrain => diagnostic
                    .label(edge.span, format!("side {side} is {terrain}"))
                    .help(format!("add \"{side}\" to the `joins` of {} in `segments`", words::a(&terrain.name))),
                _ if known.is_empty() => diagnostic.help(format!(
                    "add the {terrain} to `segments`; if it reaches no side, give it an `id` and write \"{terrain}:that-id\""
                )),
                _ => diagnostic.help(format!("did you mean {}?", words::choices(&known))),
            }
        })
    }

    fn unknown_name(&self, name: &Text, kind: &str, label: Option<&str>) -> Diagnostic {
        let diagnostic = Diagnostic::new(Code::UnknownName, name.span, format!("nothing is called `{}`", name.trim()));
        let sides = words::or(self.shape.side_names());
        if let Some(half) = self.shape.half_side_named(name) {
            let side = self.shape.side_name(half.side());
            return diagnostic.help(format!("half-sides are only for farms and `in`; did you mean the side `{side}`?"));
        }
        if let Some(stretch) = self.labelled(name, |_| true) {
            let meant = format!("{}:{kind}", self.handles[stretch.segment].terrain);
            return diagnostic.help(format!("did you mean `{meant}`?")).replace_with(quoted(&meant));
        }
        let terrains = self.kinds.segment_terrains().filter(|_| label.is_some()).map(|terrain| &terrain.name);
        let kinds: Vec<&str> = self
            .kinds
            .sites
            .keys()
            .chain(terrains)
            .map(String::as_str)
            .chain(self.shape.side_names().iter().copied().filter(|_| kind.len() > 3))
            .collect();
        match closest(kind, &kinds) {
            Some(meant) => {
                let meant = label.map_or_else(|| meant.to_owned(), |label| format!("{meant}:{label}"));
                diagnostic.help(format!("did you mean `{meant}`?")).replace_with(quoted(&meant))
            }
            None => diagnostic
                .help(format!(
                    "write a side of this {} tile ({sides}), a segment such as `city:N`, or a site",
                    self.shape.name()
                ))
                .help(format!(
                    "the sites are {}; declare a new one under [sites.{kind}]",
                    words::choices(self.kinds.sites.keys())
                )),
        }
    }

    /// A city of a stated farm: one of its sides, or its id, with or without its terrain in front.
    pub fn city(&self, name: &Text) -> Result<usize, Diagnostic> {
        let (kind, label) =
            name.split_once(':').map_or((None, name.as_str()), |(kind, label)| (Some(fold(kind)), label));
        let wanted = |terrain: &Terrain| terrain.is_area() && kind.as_ref().is_none_or(|kind| *kind == terrain.name);
        self.labelled(label, wanted).map(|city| city.segment).ok_or_else(|| {
            let names = self.segment_names(Terrain::is_area);
            let known: Vec<&str> = names.iter().filter_map(|name| Some(name.split_once(':')?.1)).collect();
            Diagnostic::new(Code::UnknownName, name.span, format!("no city is at or called `{}`", name.trim())).help(
                match known.is_empty() {
                    true => "this tile has no city with a side or an `id`: remove it".into(),
                    false => format!("did you mean {}?", words::choices(known)),
                },
            )
        })
    }

    pub fn half_side(&self, name: &Text) -> Result<HalfSide, Diagnostic> {
        self.shape.half_side_named(name).ok_or_else(|| {
            let diagnostic =
                Diagnostic::new(Code::UnknownName, name.span, format!("there is no half-side `{}`", name.trim()));
            let all = self.shape.half_sides().map(|half| self.shape.half_side_name(half));
            match self.shape.side_named(name).map(|side| side.halves().map(|half| self.shape.half_side_name(half))) {
                Some([left, right]) => {
                    diagnostic.help(format!("that side has two halves: `{left}` and then, going clockwise, `{right}`"))
                }
                None => diagnostic.help(format!("going clockwise, the half-sides are {}", words::and(all))),
            }
        })
    }

    pub fn farm_name(&self, name: &Text) -> Result<FarmName, Diagnostic> {
        if fold(name) == "inner" {
            return Ok(FarmName::Inner);
        }
        let half = self.half_side(name)?;
        let edge = &self.edges[half.side().0];
        if edge.has_field() {
            return Ok(FarmName::With(half));
        }
        let side = self.shape.side_name(half.side());
        Err(bad_value(
            name.span,
            format!("no farm has this half-side: side {side} is {}", edge.value),
            "name a half-side that is field",
        )
        .label(edge.span, format!("{} from corner to corner", edge.value)))
    }

    pub fn place(&mut self, name: &Option<Text>) -> Option<Spanned<Place>> {
        let name = name.as_ref()?;
        let place = match name.contains(':') {
            false => self.farm_name(name).map(Place::Farm),
            true => self.anchor(name).and_then(|anchor| match anchor {
                Anchor::Segment(city) if self.handles[city.segment].terrain.is_area() => Ok(Place::City(city)),
                _ => Err(bad_value(
                    name.span,
                    "nothing can lie inside this",
                    "write a half-side, `inner`, or a city such as `city:N`",
                )),
            }),
        };
        self.keep(place).map(|place| Spanned::new(place, name.span))
    }

    pub fn mark(&self, name: Spanned<&str>) -> Result<Mark, Diagnostic> {
        find(&self.kinds.marks, name, "mark", "marks").cloned()
    }

    pub fn marks(&mut self, names: &[Text]) -> Vec<Spanned<Mark>> {
        self.each(names, |scope, name| scope.mark(borrowed(name)))
    }

    pub fn half(&mut self, written: Option<Spanned<u32>>) -> TileSpace {
        let half = written.and_then(|half| {
            self.keep(match (half.value as usize).checked_sub(1) {
                Some(index) if index < self.shape.spaces() => Ok(TileSpace(index)),
                _ if self.shape.spaces() == 1 => {
                    Err(bad_value(half.span, "only a double tile has two halves", "remove `half`"))
                }
                _ => {
                    Err(bad_value(half.span, "`half` is 1 or 2", "write 1 for the western half, or 2 for the eastern"))
                }
            })
        });
        half.unwrap_or_default()
    }

    pub fn point(&self, written: &Coordinates) -> Result<kurbo::Point, Diagnostic> {
        let point = kurbo::Point::new(written[0], written[1]);
        if self.shape.depth(point) >= 0.0 {
            return Ok(point);
        }
        let help = "measure in side lengths from the top-left corner, y down: the middle of a square is [0.5, 0.5]";
        Err(bad_value(written.span, "this point lies outside the tile", help))
    }

    pub fn via(&mut self, written: &[Coordinates]) -> Vec<Spanned<kurbo::Point>> {
        if let Some(excess) = written.get(MAX_VIA_POINTS) {
            self.diagnostics.push(too_many(excess.span, written.len(), MAX_VIA_POINTS, "`via` point"));
        }
        self.each(written, |scope, point| scope.point(point))
    }
}
