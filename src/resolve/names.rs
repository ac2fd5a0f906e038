//! The names by which one tile's parts refer to each other.

use kurbo::Point;

use super::identity::id;
use super::kinds::{find, other_sort};
use super::mistakes::{bad_value, too_many};
use super::spaces::StatedSpaces;
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::*;
use crate::syntax::{Coordinates, PartMark, ShortOrLong, WrittenSpace};
use crate::text::{closest, fold, quoted, words};

/// What a segment can be named by.
pub(super) struct Handle {
    pub terrain: Terrain,
    pub id: Option<String>,
    pub sides: Set,
    pub halves: Set,
}

/// One tile in the course of being resolved.
pub(super) struct TileResolver<'a> {
    pub kinds: &'a Kinds,
    pub shape: Shape,
    pub edges: &'a [Spanned<Edge>],
    pub handles: Vec<Handle>,
    pub sites: Vec<Site>,
    pub pins: Vec<Pin>,
    pub stated: StatedSpaces,
    pub diagnostics: &'a mut Sink,
}

impl TileResolver<'_> {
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
        let mut resolved = Vec::new();
        for item in written {
            match resolve(self, item) {
                Ok(value) => resolved.push(Spanned::new(value, item.span)),
                Err(mistake) => self.diagnostics.push(mistake),
            }
        }
        resolved
    }

    /// Any name that `joins` can hold. Naming a site creates it.
    pub fn anchor(&mut self, name: &Text) -> Result<Anchor, Diagnostic> {
        if let Some(side) = self.rim_name(name, Shape::side_named) {
            return Ok(Anchor::Middle(side));
        }
        if let Some(corner) = self.rim_name(name, Shape::corner_named) {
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

    /// A place on the rim, unless the pack has declared that name.
    pub fn rim_name<T>(&self, name: &str, named: fn(Shape, &str) -> Option<T>) -> Option<T> {
        // No pack can declare the name of a square's side, which spares most tiles the search.
        let is_declared = || name.len() > 1 && self.kinds.sites.contains_key(&*fold(name));
        named(self.shape, name).filter(|_| !is_declared())
    }

    fn site(&mut self, kind: &SiteKind, label: Option<&str>, span: Span) -> Result<usize, Diagnostic> {
        let label = label.map(|label| id(&Spanned::new(label.to_owned(), span), "a site's label")).transpose()?;
        let site = Site::new(kind.clone(), label.map(|label| fold(&label).into_owned()), span);
        // Every plain `end` is a site of its own.
        if !site.is_plain(SiteForm::End)
            && let Some(known) = self.sites.iter().position(|other| other.kind == *kind && other.label == site.label)
        {
            return Ok(known);
        }
        self.sites.push(site);
        Ok(self.sites.len() - 1)
    }

    fn segment_names(&self, wanted: impl Fn(&Terrain) -> bool) -> Vec<String> {
        let labels = |handle: &Handle| {
            let sides = handle.sides.iter().map(|side| self.shape.side_name(Side(side)));
            sides.chain(handle.id.as_deref()).map(|label| format!("{}:{label}", handle.terrain)).collect::<Vec<_>>()
        };
        self.handles.iter().filter(|handle| wanted(&handle.terrain)).flat_map(labels).collect()
    }

    /// The segments that a side, an id or a half-side names. Only a side can name two.
    fn labelled(&self, label: &str, wanted: impl Fn(&Terrain) -> bool) -> Vec<Stretch> {
        let having = |side: Option<Side>, has: &dyn Fn(&Handle) -> bool| -> Vec<Stretch> {
            let found = self.handles.iter().enumerate().filter(|(_, handle)| wanted(&handle.terrain) && has(handle));
            found.map(|(segment, _)| Stretch { segment, side }).collect()
        };
        if let Some(side) = self.shape.side_named(label) {
            return having(Some(side), &|handle| handle.sides.contains(side.0));
        }
        let by_id = having(None, &|handle| handle.id.as_deref() == Some(&fold(label)));
        match self.shape.half_side_named(label).filter(|_| by_id.is_empty()) {
            Some(half) => having(Some(half.side()), &|handle| handle.halves.contains(half.0)),
            None => by_id,
        }
    }

    /// The segment that a label names, if any. Two that have a half each make it a mistake.
    fn only_labelled(
        &self,
        label: &str,
        name: &Text,
        wanted: impl Fn(&Terrain) -> bool,
    ) -> Result<Option<Stretch>, Diagnostic> {
        let found = self.labelled(label, wanted);
        let [first @ Stretch { side: Some(side), .. }, second] = found[..] else { return Ok(found.first().copied()) };
        let own_half = |stretch: Stretch| {
            let handle = &self.handles[stretch.segment];
            let [left, right] = side.halves().map(|half| handle.halves.contains(half.0).then_some(half));
            Some(format!("{}:{}", handle.terrain, self.shape.half_side_name(left.xor(right)?)))
        };
        // Two that claim the same part of the side are another mistake, which is reported later.
        let (Some(one), Some(other)) = (own_half(first), own_half(second)) else { return Ok(Some(first)) };
        let message = format!("`{}` could be either of the two that share that side", name.trim());
        Err(bad_value(name.span, message, format!("name one by its half: {}", words::choices([one, other]))))
    }

    fn stretch(&self, terrain: &Terrain, label: Option<&str>, name: &Text) -> Result<Stretch, Diagnostic> {
        if let Some(label) = label
            && let Some(stretch) = self.only_labelled(label, name, |other| other == terrain)?
        {
            return Ok(stretch);
        }
        let side = label.and_then(|label| self.shape.side_named(label));
        let message = match (side, label) {
            (Some(side), _) => format!("no {terrain} reaches side {}", self.shape.side_name(side)),
            (None, Some(label)) if self.shape.half_side_named(label).is_some() => {
                format!("no {terrain} covers the half-side {}", label.trim())
            }
            (None, Some(label)) => format!("no {terrain} has the id `{}`", label.trim()),
            (None, None) => format!("`{terrain}` alone does not say which {terrain}"),
        };
        let diagnostic = Diagnostic::new(Code::UnknownName, name.span, message);
        let known = self.segment_names(|other| other == terrain);
        Err(match side.map(|side| (self.shape.side_name(side), &self.edges[side.0])) {
            Some((side, edge)) if edge.terrains().any(|other| other == terrain) => diagnostic
.label(edge.span, format!("side {side} is {}", edge.value))
                .help(format!("add \"{side}\" to the `joins` of {} in `segments`", words::a(&terrain.name))),
            _ if known.is_empty() => diagnostic.help(format!(
                "add the {terrain} to `segments`; if it reaches no side, give it an `id` and write \"{terrain}:that-id\""
            )),
            _ => diagnostic.help(format!("did you mean {}?", words::choices(&known))),
        })
    }

    fn unknown_name(&self, name: &Text, kind: &str, label: Option<&str>) -> Diagnostic {
        let diagnostic = Diagnostic::new(Code::UnknownName, name.span, format!("nothing is called `{}`", name.trim()));
        if let Some(half) = self.shape.half_side_named(name) {
            let side = self.shape.side_name(half.side());
            return diagnostic.help(format!(
                "half-sides are only for farms, `in` and the `joins` of a city; did you mean the side `{side}`?"
            ));
        }
        if let Some(stretch) = self.labelled(name, |_| true).first() {
            let meant = format!("{}:{kind}", self.handles[stretch.segment].terrain);
            return diagnostic.help(format!("did you mean `{meant}`?")).replace_with(quoted(&meant));
        }
        if let Some(mistaken) = other_sort(self.kinds, name.borrowed(), "a side, segment or site") {
            return mistaken;
        }
        let mut known: Vec<&str> = self.kinds.sites.keys().map(String::as_str).collect();
        if label.is_some() {
            known.extend(self.kinds.segment_terrains().map(|terrain| terrain.name.as_str()));
        }
        // A word such as `north` may mean a side. Anything shorter is near to all of them.
        if kind.len() > 3 {
            known.extend(self.shape.side_names());
        }
        if let Some(meant) = closest(kind, &known) {
            let meant = label.map_or_else(|| meant.to_owned(), |label| format!("{meant}:{label}"));
            return diagnostic.help(format!("did you mean `{meant}`?")).replace_with(quoted(&meant));
        }
        let (shape, sides) = (self.shape.name(), words::or(self.shape.side_names()));
        let sites = words::choices(self.kinds.sites.keys());
        diagnostic
            .help(format!("write a side of this {shape} tile ({sides}), a segment such as `city:N`, or a site"))
            .help(format!("the sites are {sites}; declare a new one under [sites.{kind}]"))
    }

    /// A city of a stated farm: one of its sides, or its id, with or without its terrain in front.
    pub fn city(&self, name: &Text) -> Result<usize, Diagnostic> {
        let (kind, label) =
            name.split_once(':').map_or((None, name.as_str()), |(kind, label)| (Some(fold(kind)), label));
        let wanted = |terrain: &Terrain| terrain.is_area() && kind.as_ref().is_none_or(|kind| *kind == terrain.name);
        if let Some(city) = self.only_labelled(label, name, wanted)? {
            return Ok(city.segment);
        }
        let names = self.segment_names(Terrain::is_area);
        let known: Vec<&str> = names.iter().filter_map(|name| Some(name.split_once(':')?.1)).collect();
        let unknown =
            Diagnostic::new(Code::UnknownName, name.span, format!("no city is at or called `{}`", name.trim()));
        if known.is_empty() {
            return Err(unknown.help("this tile has no city with a side or an `id`: remove it"));
        }
        Err(unknown.help(format!("did you mean {}?", words::choices(known))))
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
        if edge.ground(half).is_none() {
            return Ok(FarmName::With(half));
        }
        let message =
            format!("no farm has this half-side: side {} is {}", self.shape.side_name(half.side()), edge.value);
        Err(bad_value(name.span, message, "name a half-side that is field")
            .label(edge.span, "its left half comes first, going clockwise"))
    }

    /// The value of `in`.
    pub fn place(&mut self, name: &Option<Text>) -> Option<Spanned<Place>> {
        self.each(name.as_slice(), Self::place_named).pop()
    }

    fn place_named(&mut self, name: &Text) -> Result<Place, Diagnostic> {
        if !name.contains(':') {
            return self.farm_name(name).map(Place::Farm);
        }
        if let Anchor::Segment(city) = self.anchor(name)?
            && self.handles[city.segment].terrain.is_area()
        {
            return Ok(Place::City(city));
        }
        let help = "write a half-side, `inner`, or a city such as `city:N`";
        Err(bad_value(name.span, "nothing can lie inside this", help))
    }

    pub fn mark(&self, name: Spanned<&str>) -> Result<Mark, Diagnostic> {
        find(self.kinds, &self.kinds.marks, name, "mark").cloned()
    }

    pub fn marks(&mut self, holder: Part, written: &[PartMark]) -> Vec<Spanned<Mark>> {
        let mut marks = Vec::new();
        for (rank, entry) in written.iter().enumerate() {
            let (name, at) = match &entry.value {
                ShortOrLong::Short(name) => (Spanned::new(name.as_str(), entry.span), None),
                ShortOrLong::Long(mark) => (mark.id.borrowed(), mark.at),
            };
            marks.extend(self.diagnostics.keep(self.mark(name)).map(|mark| Spanned::new(mark, name.span)));
            self.pin(Some(holder), rank, at);
        }
        marks
    }

    pub fn pin(&mut self, holder: Option<Part>, rank: usize, at: Option<Coordinates>) {
        let at = self.points(at.as_slice()).pop();
        self.pins.extend(at.map(|at| Pin { holder, rank, at }));
    }

    /// The space that `half` or `space` names, if either is given.
    pub fn space(&mut self, half: Option<Spanned<u32>>, space: Option<WrittenSpace>) -> Option<TileSpace> {
        let named = match (half, space) {
            (None, None) => return None,
            (None, Some(space)) => self.space_named(&space),
            (Some(half), Some(_)) => {
                Err(bad_value(half.span, "`half` and `space` say the same thing", "remove `half`"))
            }
            (Some(Spanned { value, span }), None) => match self.shape {
                _ if value == 1 => Ok(TileSpace(0)),
                Shape::DOUBLE if value == 2 => Ok(TileSpace(1)),
                Shape::DOUBLE => {
                    Err(bad_value(span, "`half` is 1 or 2", "write 1 for the western half, or 2 for the eastern"))
                }
                Shape::SQUARE | Shape::Half => {
                    Err(bad_value(span, "only a double tile has two halves", "remove `half`"))
                }
                _ => Err(bad_value(span, "a block has spaces, not halves", "write space = [x, y], from [1, 1]")),
            },
        };
        self.diagnostics.keep(named)
    }

    pub fn space_named(&self, written: &WrittenSpace) -> Result<TileSpace, Diagnostic> {
        let numbers = written.value.map(|number| number as usize);
        self.shape.spaces().find(|space| space.numbers() == numbers).ok_or_else(|| {
            let last = TileSpace::new(self.shape.columns() - 1, self.shape.rows() - 1);
            let help = format!("its spaces are [x, y], from [1, 1] at the north-west to {last} at the south-east");
            bad_value(written.span, format!("a {} tile has no space {numbers:?}", self.shape.name()), help)
        })
    }

    pub fn points(&mut self, written: &[Coordinates]) -> Vec<Spanned<Point>> {
        self.each(written, |resolver, written| {
            let point = Point::new(written[0], written[1]);
            if resolver.shape.depth(point) >= 0.0 {
                return Ok(point);
            }
            let help = "measure in side lengths from the top-left corner, y down: the middle of a square is [0.5, 0.5]";
            Err(bad_value(written.span, "this point lies outside the tile", help))
        })
    }

    pub fn via(&mut self, written: &[Coordinates]) -> Vec<Spanned<Point>> {
        if let Some(excess) = written.get(MAX_VIA_POINTS) {
            self.diagnostics.push(too_many(excess.span, written.len(), MAX_VIA_POINTS, "`via` point"));
        }
        self.points(written)
    }
}
