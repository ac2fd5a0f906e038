//! A tile as written into a resolved tile.

use super::kinds::borrowed;
use super::names::{Scope, bad_value, too_many};
use super::{edges, free_text, segment};
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned, Stage};
use crate::model::*;
use crate::picture::Album;
use crate::syntax::{ShortOrLong, WrittenFarm, WrittenMark, WrittenSite, WrittenTile};

const SIZES: std::ops::RangeInclusive<f64> = 0.2..=5.0;

/// Resolves a tile, unless a value or a name is wrong. `diagnostics` is this tile's alone.
pub(crate) fn tile(
    written: &Spanned<WrittenTile>,
    kinds: &Kinds,
    pictures: &Album,
    diagnostics: &mut Sink,
) -> Option<Tile> {
    let shape = written.shape.unwrap_or_default();
    let id = super::id(&written.id, "a tile's id").map_err(|error| diagnostics.push(error)).ok();
    let edges = edges::edges(written, shape, kinds).map_err(|error| diagnostics.push(error)).ok()?;
    let segments = written.segments.as_ref().map_or(&[][..], |list| list);
    let separators = written.separators.as_ref().map_or(&[][..], |list| list);
    let limits = [
        excess(segments.iter().map(|entry| entry.span), MAX_SEGMENTS, "segment"),
        excess(separators.iter().map(|entry| entry.span), MAX_SEPARATORS, "separator"),
        excess(written.sites.iter().map(|entry| entry.span), MAX_SITES, "site"),
        excess(segments.iter().flat_map(|entry| &entry.bridges).map(|name| name.span), MAX_BRIDGES, "bridge"),
    ];
    if let Some(past_limit) = limits.into_iter().flatten().next() {
        diagnostics.push(past_limit);
        return None;
    }

    let mut scope = Scope { kinds, shape, edges: &edges, handles: Vec::new(), sites: Vec::new(), diagnostics };
    for segment in segments {
        let handle = scope.keep(scope.handle(segment))?;
        scope.handles.push(handle);
    }
    let segments = segments.iter().enumerate().map(|(index, segment)| scope.segment(index, segment)).collect();
    let separators = separators.iter().filter_map(|separator| scope.separator(separator)).collect();
    scope.site_details(&written.sites);
    let marks = scope.each(&written.marks, |scope, mark| scope.tile_mark(mark));
    let stated = written.farms.as_ref().map(|farms| Spanned::new(scope.stated_farms(farms), farms.span));
    let sites = scope.sites;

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
        stated,
        start: written.start.filter(|start| start.value).map(|start| start.span),
        image: pictures.get(&written.image, diagnostics),
        back: pictures.get(&written.back, diagnostics),
        levels: super::levels(&written.allow, &written.deny, diagnostics),
        jcloisterzone: written.jcloisterzone.clone(),
        places: WrittenPlaces {
            table: written.span,
            segments: written.segments.as_ref().map(|list| list.span),
            separators: written.separators.as_ref().map(|list| list.span),
        },
    };
    segment::check_references(&tile, diagnostics);
    diagnostics.extend(settle_abbey(&mut tile, kinds));
    diagnostics.extend(check_count(&tile, written.count));
    diagnostics.extend(excess(tile.sites.iter().map(|site| site.span), MAX_SITES, "site"));
    diagnostics.extend(excess(tile.all_marks().map(|mark| mark.span), MAX_MARKS, "mark"));
    diagnostics.iter().all(|diagnostic| diagnostic.code.stage() > Stage::Names).then_some(tile)
}

fn excess(mut spans: impl Iterator<Item = Span>, most: usize, noun: &str) -> Option<Diagnostic> {
    spans.nth(most).map(|first| too_many(first, most + 1 + spans.count(), most, noun))
}

fn check_count(tile: &Tile, count: Option<Spanned<u32>>) -> Option<Diagnostic> {
    let count = count?;
    if count.value > MAX_COPIES {
        let message = format!("this tile has {} copies; the most is {MAX_COPIES}", count.value);
        return Some(
            Diagnostic::new(Code::TooComplex, count.span, message).help("lower `count`, and print several sets"),
        );
    }
    let start = tile.start.filter(|_| count.value == 0)?;
    let help = "raise `count`: the start tile is one of the copies";
    Some(bad_value(count.span, "the start tile needs at least one copy", help).label(start, "the start tile"))
}

/// A tile with abbey sides holds the site `abbey`, whether or not it says so, and nothing else.
fn settle_abbey(tile: &mut Tile, kinds: &Kinds) -> Option<Diagnostic> {
    if !tile.is_abbey() {
        return None;
    }
    let kind = kinds.sites.get("abbey")?.clone();
    let abbey = tile.sites.iter().position(|site| site.kind == kind).unwrap_or_else(|| {
        let (space, span) = (TileSpace::default(), tile.edges[0].span);
        tile.sites.push(Site { kind, label: None, marks: Vec::new(), place: None, space, size: None, at: None, span });
        tile.sites.len() - 1
    });
    let other = tile.parts().find(|&part| part != Part::Site(abbey)).map(|part| tile.span_of(part));
    let span = other.or(tile.sites[abbey].place.map(|place| place.span))?;
    Some(bad_value(
        span,
        "a tile with abbey sides holds only its abbey, and has no farms",
        "remove this, or change `edges`",
    ))
}

impl Scope<'_> {
    fn site_details(&mut self, entries: &[Spanned<WrittenSite>]) {
        let mut described: Vec<(usize, Span)> = Vec::new();
        for entry in entries {
            let site = self.anchor(&entry.id).and_then(|anchor| match anchor {
                Anchor::Site(site) => Ok(site),
                _ => Err(bad_value(entry.id.span, "this is not a site", "write a kind of site, such as \"monastery\"")),
            });
            let Some(index) = self.keep(site) else { continue };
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
            let at = self.each(entry.at.as_slice(), |scope, point| scope.point(point)).pop();
            self.sites[index] = Site {
                marks: self.marks(&entry.marks),
                place: self.place(&entry.place),
                space: at
                    .filter(|_| entry.half.is_none())
                    .map(|at| self.shape.space_at(at.value))
                    .unwrap_or_else(|| self.half(entry.half)),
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
            ShortOrLong::Long(mark) => (borrowed(&mark.id), mark.place.as_ref()),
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
            let sides = self.each(&farm.sides, |scope, name| scope.half_side(name));
            let cities = farm.cities.as_ref().map(|names| {
                Spanned::new(
                    self.each(names, |scope, name| scope.city(name)).iter().map(|city| city.value).collect(),
                    names.span,
                )
            });
            StatedFarm { sides: Spanned::new(sides.iter().map(|half| half.0).collect(), farm.sides.span), cities }
        };
        StatedFarms::List(farms.iter().map(stated_farm).collect())
    }
}
