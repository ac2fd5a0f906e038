//! Segments and separators: the parts that join others.

use super::kinds::{borrowed, find, separator_kind};
use super::names::{Handle, Scope, bad_value};
use crate::diag::{Code, Diagnostic, Sink, Spanned};
use crate::model::*;
use crate::syntax::{WrittenSegment, WrittenSeparator};
use crate::text::{fold, words};

impl Scope<'_> {
    /// Segments may name later ones, so all of them are given a handle before any is resolved.
    pub fn handle(&self, written: &WrittenSegment) -> Result<Handle, Diagnostic> {
        let kind = &written.kind;
        if SeparatorKind::ALL.iter().any(|separator| separator.name() == fold(kind))
            && !self.kinds.terrains.contains_key(&*fold(kind))
        {
            return Err(Diagnostic::new(
                Code::UnknownName,
                kind.span,
                format!("`{}` is a separator, not a segment", kind.trim()),
            )
            .help("move this entry to `separators`"));
        }
        let terrain = find(&self.kinds.terrains, borrowed(kind), "terrain", "terrains")?.clone();
        if !terrain.has_segments() {
            let help = "remove this entry: farms are derived from the roads, rivers and cities";
            return Err(bad_value(kind.span, format!("{} is not a segment", words::a(&terrain.name)), help));
        }
        let id = written.id.as_ref().map(|id| self.segment_id(id)).transpose()?;
        let sides = written.joins.iter().filter_map(|name| self.shape.side_named(name)).map(|side| side.0).collect();
        Ok(Handle { terrain, id, sides })
    }

    fn segment_id(&self, written: &Text) -> Result<String, Diagnostic> {
        let id = fold(&super::id(written, "a segment's id")?).into_owned();
        if self.shape.side_named(&id).is_some() || self.handles.iter().any(|other| other.id.as_ref() == Some(&id)) {
            let message = format!("`{}` already names a side or another segment", written.trim());
            return Err(bad_value(written.span, message, "choose another id"));
        }
        Ok(id)
    }

    pub fn segment(&mut self, index: usize, written: &Spanned<WrittenSegment>) -> Segment {
        let Handle { terrain, id, sides } = &self.handles[index];
        let (terrain, id, has_sides) = (terrain.clone(), id.clone(), !sides.is_empty());
        let level = self.keep(level(written, &terrain)).unwrap_or(Level::Ground);
        if let Some(half) = written.half.filter(|_| has_sides) {
            let help = "remove `half`: this segment lies in the halves of its sides";
            self.diagnostics.push(bad_value(half.span, "`half` is only for a segment without a side", help));
        }
        Segment {
            ends: Spanned::new(self.each(&written.joins, |scope, name| scope.end(&terrain, name)), written.joins.span),
            marks: self.marks(&written.marks),
            claimable: written.claimable.unwrap_or(true),
            level,
            bridges: self.each(&written.bridges, |scope, name| scope.bridged(&terrain, name)),
            place: self.place(&written.place),
            space: self.half(written.half),
            via: self.via(&written.via),
            span: written.span,
            terrain,
            id,
        }
    }

    fn end(&mut self, terrain: &Terrain, name: &Text) -> Result<End, Diagnostic> {
        let anchor = self.anchor(name)?;
        let touch = format!("to make it reach `{}`, add a separator of kind \"touch\"", name.trim());
        match anchor {
            Anchor::Middle(side) => Ok(End::Side(side)),
            _ if terrain.is_area() => Err(bad_value(
                name.span,
                format!("{} joins only the sides that it covers", words::a(&terrain.name)),
                touch,
            )
            .help(format!("a road that ends at it names it in its own `joins`, as in \"{terrain}:N\""))),
            Anchor::Site(site) => Ok(End::Site(site)),
            Anchor::Segment(other) if self.handles[other.segment].terrain.is_area() => Ok(End::Gate(other)),
            Anchor::Segment(_) => Err(bad_value(
                name.span,
                format!("{} cannot end at another road or river", words::a(&terrain.name)),
                "for one forked road, list all its ends in one segment; for separate roads, let each join `junction`",
            )),
            Anchor::Corner(_) => {
                Err(bad_value(name.span, format!("{} cannot end at a corner", words::a(&terrain.name)), touch))
            }
        }
    }

    fn bridged(&mut self, upper: &Terrain, name: &Text) -> Result<Stretch, Diagnostic> {
        let help = "to pass over or under a city, set `viaduct = true` or `tunnel = true` instead";
        match self.anchor(name)? {
            _ if upper.is_area() => {
                Err(bad_value(name.span, "only a road or river can have a bridge", "set `viaduct = true` instead"))
            }
            Anchor::Segment(lower) if self.handles[lower.segment].terrain.is_line() => Ok(lower),
            Anchor::Segment(_) => Err(bad_value(name.span, "a bridge crosses only a road or river", help)),
            _ => Err(bad_value(
                name.span,
                "a bridge crosses only a road or river",
                "name it by a side, as in \"river:E\"",
            )),
        }
    }

    pub fn separator(&mut self, written: &Spanned<WrittenSeparator>) -> Option<Separator> {
        let kind = self.keep(separator_kind(&written.kind));
        let joins = self.each(&written.joins, Self::anchor);
        let (place, via, kind) = (self.place(&written.place), self.via(&written.via), kind?);
        let span = written.joins.span;
        let on_rim = |anchor: &Spanned<Anchor>| matches!(anchor.value, Anchor::Middle(_) | Anchor::Corner(_));
        let is_touch = kind == SeparatorKind::Touch;
        self.diagnostics.extend(match written.joins.len() {
            0 | 1 => {
                Some(bad_value(span, "a separator joins at least two things", "name what lies at each of its ends"))
            }
            3.. if is_touch => {
                Some(bad_value(span, "a `touch` joins exactly two things", "write one `touch` for each contact"))
            }
            _ if is_touch && joins.len() == 2 && joins.iter().all(on_rim) => {
                Some(bad_value(span, "two places on the rim cannot touch", "use `trees`, `bushes`, `cliff` or `wall`"))
            }
            _ => via.first().filter(|_| is_touch).map(|point| {
                bad_value(
                    point.span,
                    "a `touch` is not drawn, so it has no course",
                    "put `via` on one of the things that touch",
                )
            }),
        });
        Some(Separator { kind, joins, place, via, span: written.span })
    }
}

fn level(written: &WrittenSegment, terrain: &Terrain) -> Result<Level, Diagnostic> {
    let set = |switch: Option<Spanned<bool>>| switch.filter(|switch| switch.value).map(|switch| switch.span);
    match (set(written.tunnel), set(written.viaduct)) {
        (None, None) => Ok(Level::Ground),
        (Some(tunnel), Some(viaduct)) => {
            Err(bad_value(viaduct, "a segment cannot be both a tunnel and a viaduct", "remove one of the two")
                .label(tunnel, "a tunnel"))
        }
        (Some(tunnel), None) if terrain.is_area() => Err(bad_value(
            tunnel,
            format!("{} cannot be a tunnel", words::a(&terrain.name)),
            "set `viaduct = true` on whatever passes over it",
        )),
        (Some(_), None) => Ok(Level::Tunnel),
        (None, Some(viaduct)) if terrain.is_area() && written.joins.len() < 2 => Err(bad_value(
            viaduct,
            "a viaduct runs between at least two sides",
            "remove `viaduct`, or join another side",
        )),
        (None, Some(_)) => Ok(Level::Viaduct),
    }
}

/// Mistakes in how the parts name each other, which show only once all of them are resolved.
pub(super) fn check_references(tile: &Tile, diagnostics: &mut Sink) {
    for segment in &tile.segments {
        check_joins(tile, segment.ends.iter().map(|end| Spanned::new(end.value.into(), end.span)), diagnostics);
    }
    for separator in &tile.separators {
        check_joins(tile, separator.joins.iter().copied(), diagnostics);
        diagnostics.extend(covered_corner(tile, separator));
    }
    for place in tile.parts().filter_map(|part| tile.place_of(part)) {
        if let Place::City(city) = place.value {
            diagnostics.extend(cut_and_named_by_id(tile, Spanned::new(Anchor::Segment(city), place.span)));
        }
    }
    for (index, (upper, lower)) in tile.bridges().enumerate() {
        let is_same_pair = |&(a, b): &(usize, Spanned<Stretch>)| {
            (a, b.segment) == (upper, lower.segment) || (b.segment, a) == (upper, lower.segment)
        };
        let off_ground =
            [upper, lower.segment].into_iter().find(|&segment| tile.segments[segment].level != Level::Ground);
        if upper == lower.segment {
            diagnostics.push(bad_value(
                lower.span,
                "a segment cannot bridge itself",
                "name the road or river beneath it",
            ));
        } else if let Some(segment) = off_ground {
            let message = format!(
                "{} is a {}, which needs no bridge",
                tile.phrase(Part::Segment(segment)),
                tile.segments[segment].level.name()
            );
            diagnostics.push(bad_value(
                lower.span,
                message,
                "remove this bridge: a tunnel or viaduct crosses anything",
            ));
        } else if let Some((_, earlier)) = tile.bridges().take(index).find(is_same_pair) {
            let twice = bad_value(
                lower.span,
                "these two segments cross only once",
                "keep the bridge of the one that is on top",
            );
            diagnostics.push(twice.label(earlier.span, "they already cross here"));
        }
    }
}

fn check_joins(tile: &Tile, joins: impl Iterator<Item = Spanned<Anchor>> + Clone, diagnostics: &mut Sink) {
    for (index, anchor) in joins.clone().enumerate() {
        diagnostics.extend(cut_and_named_by_id(tile, anchor));
        let is_same = |other: &Spanned<Anchor>| match (other.value, anchor.value) {
            (Anchor::Segment(a), Anchor::Segment(b)) if !tile.is_cut(a.segment) => a.segment == b.segment,
            (a, b) => a == b,
        };
        if let Some(earlier) = joins.clone().take(index).find(is_same) {
            let help = match anchor.value {
                Anchor::Site(site) => {
                    format!("if there are two, give each a label, as in \"{}:2\"", tile.sites[site].kind)
                }
                _ => "name each thing once".into(),
            };
            let message = format!("this `joins` names {} twice", tile.anchor_phrase(anchor.value));
            diagnostics.push(bad_value(anchor.span, message, help).label(earlier.span, "first named here"));
        }
    }
}

fn cut_and_named_by_id(tile: &Tile, anchor: Spanned<Anchor>) -> Option<Diagnostic> {
    let Anchor::Segment(Stretch { segment, side: None }) = anchor.value else { return None };
    tile.is_cut(segment).then(|| {
        let phrase = tile.phrase(Part::Segment(segment));
        let help = match tile.segments[segment].sides().next() {
            Some(_) => format!("name the stretch by its side, as in \"{}\"", tile.segment_name(segment)),
            None => "it reaches no side, so join a site at one of its ends instead".into(),
        };
        bad_value(anchor.span, format!("{phrase} is cut into stretches, and its id does not say which one"), help)
    })
}

fn covered_corner(tile: &Tile, separator: &Separator) -> Option<Diagnostic> {
    separator.joins.iter().find_map(|anchor| {
        let Anchor::Corner(corner) = anchor.value else { return None };
        let covers = |other: &&Spanned<Anchor>| {
            let Anchor::Segment(stretch) = other.value else { return false };
            let city = &tile.segments[stretch.segment];
            let is_its_ground = |side: &Side| city.level == Level::Ground || Some(*side) == stretch.side;
            city.terrain.is_area()
                && city.sides().filter(is_its_ground).any(|side| tile.shape.sides_at(corner).contains(&side))
        };
        let city = separator.joins.iter().find(covers)?;
        let message = format!("{} already covers {}", tile.anchor_phrase(city.value), tile.anchor_phrase(anchor.value));
        Some(
            bad_value(anchor.span, message, "a city covers its sides from corner to corner: leave this corner out")
                .label(city.span, "covers it"),
        )
    })
}
