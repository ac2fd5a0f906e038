//! A tile as written into a resolved tile.

use super::identity::{free_text, id};
use super::levels::levels;
use super::mistakes::{bad_value, too_many};
use super::names::TileResolver;
use super::spaces::{self, StatedSpaces};
use super::{edges, references};
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned, Stage};
use crate::model::*;
use crate::picture::Album;
use crate::syntax::{ShortOrLong, WrittenEdges, WrittenFarm, WrittenMark, WrittenSite, WrittenTile, missing_key};

const SIZES: std::ops::RangeInclusive<f64> = 0.2..=5.0;

/// Resolves a tile, unless a value or a name is wrong. `diagnostics` is this tile's alone.
pub(crate) fn tile(
    written: &Spanned<WrittenTile>,
    kinds: &Kinds,
    pictures: &Album,
    diagnostics: &mut Sink,
) -> Option<Tile> {
    let shape = written.shape.unwrap_or_default();
    let (written_id, edges) = diagnostics.keep(essentials(written))?;
    let id = diagnostics.keep(id(written_id, "a tile's id"));
    let edges = diagnostics.keep(edges::edges(edges, shape, kinds))?;
    let segments = written.segments.as_ref().map_or(&[][..], |list| list);
    let separators = written.separators.as_ref().map_or(&[][..], |list| list);
    let sites = written.sites.as_deref().unwrap_or_default();
    let bridges = segments.iter().flat_map(|entry| &entry.bridges);
    diagnostics.keep(check_limit(segments.iter().map(|entry| entry.span), MAX_SEGMENTS.on(shape), "segment"))?;
    diagnostics.keep(check_limit(separators.iter().map(|entry| entry.span), MAX_SEPARATORS.on(shape), "separator"))?;
    diagnostics.keep(check_limit(sites.iter().map(|entry| entry.span), MAX_SITES.on(shape), "site"))?;
    diagnostics.keep(check_limit(bridges.map(|name| name.span), MAX_BRIDGES.on(shape), "bridge"))?;

    let stated = StatedSpaces::default();
    let mut resolver = TileResolver {
        kinds,
        shape,
        edges: &edges,
        handles: Vec::new(),
        sites: Vec::new(),
        pins: Vec::new(),
        stated,
        diagnostics,
    };
    for segment in segments {
        let handle = resolver.diagnostics.keep(resolver.handle(segment))?;
        resolver.handles.push(handle);
    }
    let segments = segments.iter().enumerate().map(|(index, segment)| resolver.segment(index, segment)).collect();
    let separators = separators.iter().filter_map(|separator| resolver.separator(separator)).collect();
    resolver.site_details(sites);
    let marks = resolver.each(written.marks.as_deref().unwrap_or_default(), |resolver, mark| resolver.tile_mark(mark));
    for (rank, entry) in written.marks.iter().flatten().enumerate() {
        if let ShortOrLong::Long(mark) = &entry.value {
            resolver.pin(None, rank, mark.at);
        }
    }
    let stated = written.farms.as_ref().map(|farms| Spanned::new(resolver.stated_farms(farms), farms.span));
    let TileResolver { sites, pins, stated: stated_spaces, .. } = resolver;
    let [allow, deny] = [&written.allow, &written.deny].map(|codes| codes.as_deref().unwrap_or_default());

    let mut tile = Tile {
        id: id?,
        name: free_text(&written.name),
        note: free_text(&written.note),
        count: written.count.map_or(1, |count| count.value),
        shape,
        edges,
        segments,
        sites,
        separators,
        marks: marks.into_iter().map(|mark| mark.value).collect(),
        pins,
        variation: written.variation.unwrap_or(1),
        stated,
        start: written.start.filter(|start| start.value).map(|start| start.span),
        image: written.image.as_ref().and_then(|image| super::image::image(written_id, image, pictures, diagnostics)),
        back: pictures.for_tile(Some(written_id), &written.back, diagnostics),
        is_image_mirrored: false,
        origin: None,
        levels: levels(allow, deny, diagnostics),
        jcloisterzone: written.jcloisterzone.clone(),
        places: WrittenPlaces {
            table: written.span,
            segments: written.segments.as_ref().map(|list| list.span),
            separators: written.separators.as_ref().map(|list| list.span),
        },
    };
    references::check(&tile, diagnostics);
    if tile.is_abbey() {
        diagnostics.keep(settle_abbey(&mut tile, kinds));
    }
    if let Some(count) = written.count {
        diagnostics.keep(check_count(count, tile.start));
    }
    diagnostics.keep(check_limit(tile.sites.iter().map(|site| site.span), MAX_SITES.on(shape), "site"));
    diagnostics.keep(check_limit(tile.all_marks().map(|mark| mark.span), MAX_MARKS.on(shape), "mark"));
    if diagnostics.has_passed(Stage::Limits) {
        diagnostics.keep(spaces::settle(&mut tile, &stated_spaces));
    }
    diagnostics.has_passed(Stage::Names).then_some(tile)
}

/// The keys that only a borrowed tile may leave out.
fn essentials(written: &Spanned<WrittenTile>) -> Result<(&Text, &WrittenEdges), Diagnostic> {
    if let Some(mirror) = written.mirror.filter(|mirror| mirror.value && written.from.is_none()) {
        let help = "name the tile to turn over in `from`, or remove `mirror`";
        return Err(bad_value(mirror.span, "only a borrowed tile can be mirrored", help));
    }
    let lacks = |key: &str| missing_key(written.span, "this tile", key).help("or borrow a tile with `from`");
    Ok((written.id.as_ref().ok_or_else(|| lacks("id"))?, written.edges.as_ref().ok_or_else(|| lacks("edges"))?))
}

fn check_limit(mut spans: impl Iterator<Item = Span>, most: usize, noun: &str) -> Result<(), Diagnostic> {
    let Some(excess) = spans.nth(most) else { return Ok(()) };
    Err(too_many(excess, most + 1 + spans.count(), most, noun))
}

fn check_count(count: Spanned<u32>, start: Option<Span>) -> Result<(), Diagnostic> {
    if count.value > MAX_COPIES {
        let message = format!("this tile has {} copies; the most is {MAX_COPIES}", count.value);
        return Err(
            Diagnostic::new(Code::TooComplex, count.span, message).help("lower `count`, and print several sets")
        );
    }
    let (0, Some(start)) = (count.value, start) else { return Ok(()) };
    let help = "raise `count`: the start tile is one of the copies";
    Err(bad_value(count.span, "the start tile needs at least one copy", help).label(start, "the start tile"))
}

/// A tile with abbey sides holds the site `abbey`, whether or not it says so, and nothing else.
fn settle_abbey(tile: &mut Tile, kinds: &Kinds) -> Result<(), Diagnostic> {
    let kind = &kinds.sites["abbey"];
    let abbey = tile.sites.iter().position(|site| site.kind == *kind).unwrap_or(tile.sites.len());
    if abbey == tile.sites.len() {
        tile.sites.push(Site::new(kind.clone(), None, tile.edges[0].span));
    }
    let other = tile.parts().find(|&part| part != Part::Site(abbey)).map(|part| tile.span_of(part));
    let Some(span) = other.or(tile.sites[abbey].place.map(|place| place.span)) else { return Ok(()) };
    let message = "a tile with abbey sides holds only its abbey, and has no farms";
    Err(bad_value(span, message, "remove this, or change `edges`"))
}

impl TileResolver<'_> {
    fn site_details(&mut self, entries: &[Spanned<WrittenSite>]) {
        let mut described: Vec<(usize, Span)> = Vec::new();
        for entry in entries {
            let site = self.anchor(&entry.id).and_then(|anchor| match anchor {
                Anchor::Site(site) => Ok(site),
                _ => Err(bad_value(entry.id.span, "this is not a site", "write a kind of site, such as \"monastery\"")),
            });
            let Some(index) = self.diagnostics.keep(site) else { continue };
            if let Some(&(_, earlier)) = described.iter().find(|&&(site, _)| site == index) {
                let help = format!("if there are two, give each a label, as in \"{}:2\"", self.sites[index].kind);
                let twice = bad_value(entry.id.span, "this site is listed twice", help);
                self.diagnostics.push(twice.label(earlier, "first listed here"));
            }
            described.push((index, entry.id.span));
            if let Some(size) = entry.size.filter(|size| !SIZES.contains(&size.value)) {
                let message = format!("`size` is between {} and {}", SIZES.start(), SIZES.end());
                self.diagnostics.push(bad_value(size.span, message, "it is a factor: 1.5 is half as large again"));
            }
            let at = self.points(entry.at.as_slice()).pop();
            let space = self.space(entry.half, entry.space).or(at.map(|at| self.shape.space_at(at.value)));
            self.stated.sites.extend(space.map(|_| index));
            self.sites[index] = Site {
                marks: self.marks(Part::Site(index), &entry.marks),
                place: self.place(&entry.place),
                space: space.unwrap_or_default(),
                size: entry.size,
                at,
                span: entry.span,
                ..self.sites[index].clone()
            };
        }
    }

    fn tile_mark(&self, written: &Spanned<ShortOrLong<String, WrittenMark>>) -> Result<TileMark, Diagnostic> {
        let (name, farm) = match &written.value {
            ShortOrLong::Short(name) => (Spanned::new(name.as_str(), written.span), None),
            ShortOrLong::Long(mark) => (mark.id.borrowed(), mark.place.as_ref()),
        };
        Ok(TileMark {
            mark: Spanned::new(self.mark(name)?, name.span),
            farm: farm.map(|farm| self.farm_name(farm).map(|name| Spanned::new(name, farm.span))).transpose()?,
        })
    }

    fn stated_farms(&mut self, written: &ShortOrLong<u32, Vec<WrittenFarm>>) -> StatedFarms {
        let farms = match written {
            ShortOrLong::Short(count) => return StatedFarms::Count(*count as usize),
            ShortOrLong::Long(farms) => farms,
        };
        let stated_farm = |farm: &WrittenFarm| {
            let sides = self.each(&farm.sides, |resolver, name| resolver.half_side(name));
            let cities = farm.cities.as_ref().map(|names| {
                let cities = self.each(names, |resolver, name| resolver.city(name));
                Spanned::new(cities.iter().map(|city| city.value).collect(), names.span)
            });
            StatedFarm { sides: Spanned::new(sides.iter().map(|half| half.0).collect(), farm.sides.span), cities }
        };
        StatedFarms::List(farms.iter().map(stated_farm).collect())
    }
}
