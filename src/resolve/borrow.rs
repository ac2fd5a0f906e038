//! A borrowed tile. Its source is spelt out again, as if it were written at `from`, and resolved like any other.

use super::mistakes::bad_value;
use crate::diag::{Diagnostic, Sink, Span, Spanned};
use crate::model::jcloisterzone::Extras;
use crate::model::*;
use crate::picture::Album;
use crate::syntax::*;

/// A tile that is borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub tile: &'a Tile,
    pub farms: usize,
    pub pack_id: &'a str,
    /// What its pack allows.
    pub levels: &'a Levels,
}

/// The keys of `written` describe the new tile, so a mirror does not turn them.
pub(crate) fn borrowed_tile(
    mut written: Spanned<WrittenTile>,
    source: Source<'_>,
    kinds: &Kinds,
    pictures: &Album,
    diagnostics: &mut Sink,
) -> Option<Tile> {
    let (original, span) = (source.tile, written.from.as_ref()?.span);
    let is_mirrored = written.mirror.is_some_and(|mirror| mirror.value);
    let (speller, own) = (Speller { tile: original, is_mirrored, span }, &mut written.value);
    let is_redrawn = own.edges.is_some() || own.segments.is_some() || own.separators.is_some();
    if !is_redrawn {
        own.farms.get_or_insert(speller.here(ShortOrLong::Short(source.farms as u32)));
    }
    if own.jcloisterzone.is_none() {
        own.jcloisterzone = diagnostics.keep(speller.extras())?;
    }
    let keeps_sites = own.segments.is_none();
    own.id.get_or_insert_with(|| speller.here(original.id.value.clone()));
    own.name = own.name.take().or(original.name.clone());
    own.note = own.note.take().or(original.note.clone());
    own.shape.get_or_insert(original.shape);
    own.variation.get_or_insert(original.variation);
    own.edges.get_or_insert_with(|| speller.edges());
    own.segments.get_or_insert_with(|| {
        speller.here(speller.all(&Vec::from_iter(0..original.segments.len()), Speller::segment))
    });
    own.separators.get_or_insert_with(|| speller.here(speller.all(&original.separators, Speller::separator)));
    own.sites.get_or_insert_with(|| speller.sites(keeps_sites));
    own.marks.get_or_insert_with(|| speller.all(&Vec::from_iter(0..original.marks.len()), Speller::mark));
    let allowed = original.levels.allow.iter().chain(&source.levels.allow);
    own.allow.get_or_insert_with(|| allowed.map(|code| speller.here(code.name().to_owned())).collect());

    let mut tile = super::tile(&written, kinds, pictures, diagnostics)?;
    let lent = |picture: &Option<Spanned<_>>| picture.clone().map(|picture| speller.here(picture.value));
    if written.image.is_none() {
        (tile.image, tile.is_image_mirrored) = (lent(&original.image), original.is_image_mirrored != is_mirrored);
    }
    if written.back.is_none() {
        tile.back = lent(&original.back);
    }
    tile.origin = Some(original.origin.clone().unwrap_or_else(|| format!("{}/{}", source.pack_id, original.id.value)));
    Some(tile)
}

struct Speller<'a> {
    tile: &'a Tile,
    is_mirrored: bool,
    span: Span,
}

impl Speller<'_> {
    fn here<T>(&self, value: T) -> Spanned<T> {
        Spanned::new(value, self.span)
    }

    fn all<T, W>(&self, items: &[T], spell: impl Fn(&Self, &T) -> W) -> Vec<Spanned<W>> {
        items.iter().map(|item| self.here(spell(self, item))).collect()
    }

    fn half(&self, half: HalfSide) -> HalfSide {
        if self.is_mirrored { self.tile.shape.mirrored(half) } else { half }
    }

    fn side_name(&self, side: Side) -> &'static str {
        self.tile.shape.side_name(self.half(side.halves()[0]).side())
    }

    fn half_name(&self, half: HalfSide) -> String {
        self.tile.shape.half_side_name(self.half(half))
    }

    fn point(&self, point: &Spanned<kurbo::Point>) -> [f64; 2] {
        let point = if self.is_mirrored { self.tile.shape.mirror() * point.value } else { point.value };
        [point.x, point.y]
    }

    fn space(&self, space: TileSpace) -> WrittenSpace {
        let column = if self.is_mirrored { self.tile.shape.columns() - 1 - space.column() } else { space.column() };
        self.here(TileSpace::new(column, space.row()).numbers().map(|number| number as u32))
    }

    fn stretch(&self, stretch: Stretch) -> String {
        let segment = &self.tile.segments[stretch.segment];
        let Some(side) = stretch.side else { return self.tile.stretch_name(stretch) };
        let is_shared = self.tile.shape.side_named(&self.tile.side_label(stretch.segment, side)).is_none();
        match side.halves().into_iter().find(|half| is_shared && segment.halves.contains(half.0)) {
            Some(half) => format!("{}:{}", segment.terrain, self.half_name(half)),
            None => format!("{}:{}", segment.terrain, self.side_name(side)),
        }
    }

    fn anchor(&self, anchor: Anchor) -> String {
        let shape = self.tile.shape;
        match anchor {
            Anchor::Middle(side) => self.side_name(side).to_owned(),
            Anchor::Corner(corner) => {
                let leaving = self.half(shape.halves_at(corner)[usize::from(!self.is_mirrored)]);
                shape.corner_name(Corner(leaving.side().0)).to_owned()
            }
            Anchor::Site(site) => self.tile.site_name(site),
            Anchor::Segment(stretch) => self.named(stretch),
        }
    }

    /// A segment that was named by its id is named so again.
    fn named(&self, stretch: Stretch) -> String {
        let segment = &self.tile.segments[stretch.segment];
        match (stretch.side, &segment.id) {
            (None, Some(id)) => format!("{}:{id}", segment.terrain),
            _ => self.stretch(stretch),
        }
    }

    fn farm(&self, name: FarmName) -> Text {
        self.here(if let FarmName::With(half) = name { self.half_name(half) } else { self.tile.farm_name(name) })
    }

    fn place(&self, place: Option<Spanned<Place>>) -> Option<Text> {
        Some(match place?.value {
            Place::Farm(name) => self.farm(name),
            Place::City(city) => self.here(self.named(city)),
        })
    }

    fn marks(&self, holder: Part) -> Vec<PartMark> {
        let mark = |(rank, mark): (usize, &Spanned<Mark>)| {
            self.here(ShortOrLong::Long(PlacedMark {
                id: self.here(mark.name.clone()),
                at: self.pin(Some(holder), rank),
            }))
        };
        self.tile.marks_of(holder).iter().enumerate().map(mark).collect()
    }

    fn pin(&self, holder: Option<Part>, rank: usize) -> Option<Coordinates> {
        self.tile.pin(holder, rank).map(|at| self.here(self.point(&at)))
    }

    fn edges(&self) -> WrittenEdges {
        let entry = |side: Side| {
            let edge = if self.is_mirrored { self.tile.edge(side).mirrored() } else { self.tile.edge(side).clone() };
            let parts = self.all(&edge.words(), |_, &word| word.to_owned());
            (self.here(self.side_name(side).to_owned()), self.here(ShortOrLong::Long(parts)))
        };
        self.here(ShortOrLong::Long(Entries(self.tile.shape.sides().map(entry).collect())))
    }

    fn segment(&self, &index: &usize) -> WrittenSegment {
        let segment = &self.tile.segments[index];
        let end = |_: &Self, end: &Spanned<End>| match end.value {
            End::Half(half) => self.half_name(half),
            other => self.anchor(other.into()),
        };
        // A choice that the source has made stays made, so that a mirror image occupies the mirrored spaces.
        let has_spaces = self.tile.shape.space_count() > 1;
        WrittenSegment {
            kind: self.here(segment.terrain.name.clone()),
            joins: self.here(self.all(&segment.ends, end)),
            id: segment.id.clone().map(|id| self.here(id)),
            marks: self.marks(Part::Segment(index)),
            claimable: Some(segment.claimable),
            bridges: self.all(&segment.bridges, |_, lower| self.named(lower.value)),
            through: self.all(segment.through.as_slice(), |_, area| self.named(area.value)),
            tunnel: Some(self.here(segment.level == Level::Tunnel)),
            viaduct: Some(self.here(segment.level == Level::Viaduct)),
            place: self.place(segment.place),
            half: None,
            space: None,
            spaces: has_spaces.then(|| self.here(segment.spaces().map(|space| self.space(space)).collect())),
            via: self.all(&segment.via, Self::point),
        }
    }

    fn separator(&self, separator: &Separator) -> WrittenSeparator {
        WrittenSeparator {
            kind: self.here(separator.kind.name().to_owned()),
            joins: self.here(self.all(&separator.joins, |_, anchor| self.anchor(anchor.value))),
            place: self.place(separator.place),
            via: self.all(&separator.via, Self::point),
        }
    }

    /// A site at which a segment ends goes with the segments, unless those are kept or it has details.
    fn sites(&self, keeps_segments: bool) -> Vec<Spanned<WrittenSite>> {
        let tile = self.tile;
        let is_an_end = |index: usize| tile.segments.iter().flat_map(Segment::sites).any(|end| end == index);
        let is_kept = |&(index, site): &(usize, &Site)| {
            !is_an_end(index) || (tile.site_is_nameable(index) && (keeps_segments || !site.marks.is_empty()))
        };
        let site = |(index, site): (usize, &Site)| WrittenSite {
            id: self.here(tile.site_name(index)),
            marks: self.marks(Part::Site(index)),
            place: self.place(site.place),
            half: None,
            space: Some(self.space(site.space)),
            size: site.size.map(|size| self.here(size.value)),
            at: site.at.map(|at| self.here(self.point(&at))),
        };
        tile.sites.iter().enumerate().filter(is_kept).map(|entry| self.here(site(entry))).collect()
    }

    fn mark(&self, &rank: &usize) -> ShortOrLong<String, WrittenMark> {
        let entry = &self.tile.marks[rank];
        let place = entry.farm.map(|farm| self.farm(farm.value));
        ShortOrLong::Long(WrittenMark { id: self.here(entry.mark.name.clone()), place, at: self.pin(None, rank) })
    }

    /// The id is left behind, since it is the source's alone.
    fn extras(&self) -> Result<Option<Box<Extras>>, Diagnostic> {
        let Some(extras) = &self.tile.jcloisterzone else { return Ok(None) };
        let Extras { id: _, attributes, features, elements, linked, unlinked } = &**extras;
        let is_bare = attributes.0.is_empty() && features.0.is_empty() && elements.is_empty();
        if self.is_mirrored && !(is_bare && linked.is_empty() && unlinked.is_empty()) {
            let message = "this tile has `jcloisterzone` extras, which cannot be mirrored";
            return Err(bad_value(self.span, message, "write them for the new tile, or write jcloisterzone = {}"));
        }
        Ok(Some(Box::new(Extras { id: None, ..(**extras).clone() })))
    }
}
