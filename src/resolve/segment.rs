//! Segments and separators: the parts that join others.

use super::identity::id;
use super::kinds::{find, separator_kind};
use super::mistakes::bad_value;
use super::names::{Handle, TileResolver};
use crate::diag::{Code, Diagnostic, Spanned};
use crate::model::*;
use crate::syntax::{WrittenSegment, WrittenSeparator};
use crate::text::{fold, words};

impl TileResolver<'_> {
    /// Segments may name later ones, so all of them are given a handle before any is resolved.
    pub fn handle(&self, written: &WrittenSegment) -> Result<Handle, Diagnostic> {
        let kind = &written.kind;
        if SeparatorKind::ALL.iter().any(|separator| separator.name() == fold(kind))
            && !self.kinds.terrains.contains_key(&*fold(kind))
        {
            let message = format!("`{}` is a separator, not a segment", kind.trim());
            return Err(Diagnostic::new(Code::UnknownName, kind.span, message).help("move this entry to `separators`"));
        }
        let terrain = find(self.kinds, &self.kinds.terrains, kind.borrowed(), "terrain")?.clone();
        if !terrain.has_segments() {
            let help = "remove this entry: farms are derived from the roads, rivers and cities";
            return Err(bad_value(kind.span, format!("{} is not a segment", words::a(&terrain.name)), help));
        }
        let id = written.id.as_ref().map(|id| self.segment_id(id)).transpose()?;
        let (mut sides, mut halves) = (Set::default(), Set::default());
        for end in written.joins.iter().filter_map(|name| self.rim_end(&terrain, name)) {
            let Some(side) = end.side() else { continue };
            sides.insert(side.0);
            let is_named = |half: HalfSide| end == End::Side(side) || end == End::Half(half);
            let own = side.halves().into_iter().filter(|&half| self.edges[side.0].ground(half) == Some(&terrain));
            halves = halves.union(own.filter(|&half| is_named(half)).map(|half| half.0).collect());
        }
        Ok(Handle { terrain, id, sides, halves })
    }

    fn rim_end(&self, terrain: &Terrain, name: &Text) -> Option<End> {
        let half = || self.rim_name(name, Shape::half_side_named).filter(|_| terrain.is_area()).map(End::Half);
        self.rim_name(name, Shape::side_named).map(End::Side).or_else(half)
    }

    fn segment_id(&self, written: &Text) -> Result<String, Diagnostic> {
        let id = fold(&id(written, "a segment's id")?).into_owned();
        if self.shape.side_named(&id).is_some() || self.handles.iter().any(|other| other.id.as_ref() == Some(&id)) {
            let message = format!("`{}` already names a side or another segment", written.trim());
            return Err(bad_value(written.span, message, "choose another id"));
        }
        Ok(id)
    }

    pub fn segment(&mut self, index: usize, written: &Spanned<WrittenSegment>) -> Segment {
        let Handle { terrain, id, sides, halves } = &self.handles[index];
        let (terrain, id, has_sides, halves) = (terrain.clone(), id.clone(), !sides.is_empty(), *halves);
        let level = self.diagnostics.keep(level(written, &terrain)).unwrap_or(Level::Ground);
        let keys = [("half", written.half.map(|half| half.span)), ("space", written.space.map(|space| space.span))];
        for (key, span) in keys.into_iter().filter_map(|(key, span)| Some((key, span.filter(|_| has_sides)?))) {
            let help = format!("remove `{key}`: it lies in the spaces of its sides, or in those that `spaces` lists");
            self.diagnostics.push(bad_value(span, format!("`{key}` is only for a segment without a side"), help));
        }
        if let Some(space) = self.space(written.half, written.space) {
            self.stated.segments.push((index, space));
        }
        let occupancy = written.spaces.as_ref().map_or_else(Occupancy::default, |list| {
            let spaces = self.each(list, |resolver, space| resolver.space_named(space));
            Occupancy {
                spaces: spaces.iter().map(|space| space.0).collect(),
                alternative: None,
                stated: Some(list.span),
            }
        });
        if let Some(second) = written.through.get(1) {
            let help = "keep one; for more, let it end at a site between them, and go on as another segment";
            self.diagnostics.push(bad_value(second.span, "a segment passes through only one area", help));
        }
        let ends = self.each(&written.joins, |resolver, name| resolver.end(&terrain, name));
        Segment {
            ends: Spanned::new(ends, written.joins.span),
            marks: self.marks(Part::Segment(index), &written.marks),
            claimable: written.claimable.unwrap_or(true),
            level,
            bridges: self.each(&written.bridges, |resolver, name| resolver.bridged(&terrain, name)),
            place: self.place(&written.place),
            through: self.each(&written.through, |resolver, name| resolver.passed(written, &terrain, name)).pop(),
            occupancy,
            halves,
            via: self.via(&written.via),
            span: written.span,
            terrain,
            id,
        }
    }

    fn end(&mut self, terrain: &Terrain, name: &Text) -> Result<End, Diagnostic> {
        let refusal = |predicate, help| bad_value(name.span, format!("{} {predicate}", words::a(&terrain.name)), help);
        let touch = || format!("to make it reach `{}`, add a separator of kind \"touch\"", name.trim());
        if let Some(end) = self.rim_end(terrain, name) {
            return Ok(end);
        }
        match self.anchor(name)? {
            Anchor::Middle(side) => Ok(End::Side(side)),
            _ if terrain.is_area() => Err(refusal("joins only the sides that it covers", touch())
                .help(format!("a road that ends at it names it in its own `joins`, as in \"{terrain}:N\""))),
            Anchor::Site(site) => Ok(End::Site(site)),
            Anchor::Segment(other) if self.handles[other.segment].terrain.is_area() => Ok(End::Gate(other)),
            Anchor::Segment(_) => {
                let help = "for one forked road, list all its ends in one segment; for separate roads, let each join `junction`";
                Err(refusal("cannot end at another road or river", help.into()))
            }
            Anchor::Corner(_) => Err(refusal("cannot end at a corner", touch())),
        }
    }

    fn bridged(&mut self, upper: &Terrain, name: &Text) -> Result<Stretch, Diagnostic> {
        let anchor = self.anchor(name)?;
        if upper.is_area() {
            return Err(bad_value(name.span, "only a road or river can have a bridge", "set `viaduct = true` instead"));
        }
        let help = match anchor {
            Anchor::Segment(lower) if self.handles[lower.segment].terrain.is_line() => return Ok(lower),
            Anchor::Segment(_) => {
                "to cross a city, name it in `through`, or set `viaduct = true` or `tunnel = true` instead"
            }
            _ => "name it by a side, as in \"river:E\"",
        };
        Err(bad_value(name.span, "a bridge crosses only a road or river", help))
    }

    /// An entry of `through`.
    fn passed(&mut self, written: &WrittenSegment, terrain: &Terrain, name: &Text) -> Result<Stretch, Diagnostic> {
        let anchor = self.anchor(name)?;
        let (message, help) = match anchor {
            _ if terrain.is_area() => ("only a road or river can pass through something", "put `through` on the road"),
            _ if !matches!(level(written, terrain), Ok(Level::Ground)) => {
                ("a tunnel or viaduct crosses anything as it is", "remove `through`, or else `tunnel` or `viaduct`")
            }
            _ if written.joins.len() > 2 => {
                ("a fork cannot pass through an area", "let its arms be segments that end at a `junction`")
            }
            Anchor::Segment(area) if self.handles[area.segment].terrain.is_area() => return Ok(area),
            Anchor::Segment(_) => ("a road or river is crossed by a bridge", "name it in `bridges` instead"),
            _ => ("`through` names a city or a terrain like one", "name it by a side, as in \"city:E\""),
        };
        Err(bad_value(name.span, message, help))
    }

    pub fn separator(&mut self, written: &Spanned<WrittenSeparator>) -> Option<Separator> {
        let kind = self.diagnostics.keep(separator_kind(&written.kind));
        let joins = self.each(&written.joins, Self::anchor);
        let (place, via) = (self.place(&written.place), self.via(&written.via));
        let separator = Separator { kind: kind?, joins, place, via, span: written.span };
        self.diagnostics.keep(check_ends(&separator, &written.joins));
        Some(separator)
    }
}

/// `written` also holds the names that could not be resolved.
fn check_ends(separator: &Separator, written: &Spanned<Vec<Text>>) -> Result<(), Diagnostic> {
    let span = written.span;
    if written.len() < 2 {
        return Err(bad_value(span, "a separator joins at least two things", "name what lies at each of its ends"));
    }
    if separator.kind != SeparatorKind::Touch {
        return Ok(());
    }
    if written.len() > 2 {
        return Err(bad_value(span, "a `touch` joins exactly two things", "write one `touch` for each contact"));
    }
    let is_on_rim = |anchor: &Spanned<Anchor>| matches!(anchor.value, Anchor::Middle(_) | Anchor::Corner(_));
    if separator.joins.len() == 2 && separator.joins.iter().all(is_on_rim) {
        return Err(bad_value(span, "two places on the rim cannot touch", "use `trees`, `bushes`, `cliff` or `wall`"));
    }
    let Some(point) = separator.via.first() else { return Ok(()) };
    let help = "put `via` on one of the things that touch";
    Err(bad_value(point.span, "a `touch` is not drawn, so it has no course", help))
}

fn level(written: &WrittenSegment, terrain: &Terrain) -> Result<Level, Diagnostic> {
    let set = |switch: Option<Spanned<bool>>| switch.filter(|switch| switch.value).map(|switch| switch.span);
    match (set(written.tunnel), set(written.viaduct)) {
        (Some(tunnel), Some(viaduct)) => {
            Err(bad_value(viaduct, "a segment cannot be both a tunnel and a viaduct", "remove one of the two")
                .label(tunnel, "a tunnel"))
        }
        (Some(tunnel), None) if terrain.is_area() => {
            let message = format!("{} cannot be a tunnel", words::a(&terrain.name));
            Err(bad_value(tunnel, message, "set `viaduct = true` on whatever passes over it"))
        }
        (None, Some(viaduct)) if terrain.is_area() && written.joins.len() < 2 => {
            let help = "remove `viaduct`, or join another side";
            Err(bad_value(viaduct, "a viaduct runs between at least two sides", help))
        }
        (Some(_), None) => Ok(Level::Tunnel),
        (None, Some(_)) => Ok(Level::Viaduct),
        (None, None) => Ok(Level::Ground),
    }
}
