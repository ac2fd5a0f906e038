//! Small changes to a tile that might mend it. Each is tried out before it is suggested.

use crate::diag::{Edit, Span, Spanned};
use crate::model::*;
use crate::syntax::edit;
use crate::text::quoted;

#[derive(Debug, Clone)]
pub(super) enum Amendment {
    AddSeparator(Separator),
    RemoveSeparator(usize),
    AddBridge { upper: usize, lower: Stretch },
    LeaveGround(usize, Level),
    Place(Part, Place),
}

impl Amendment {
    pub fn applied_to(&self, tile: &Tile) -> Tile {
        let mut tile = tile.clone();
        match self {
            Self::AddSeparator(separator) => tile.separators.push(separator.clone()),
            Self::RemoveSeparator(index) => drop(tile.separators.remove(*index)),
            Self::AddBridge { upper, lower } => {
                tile.segments[*upper].bridges.push(Spanned::new(*lower, Span::default()))
            }
            Self::LeaveGround(segment, level) => tile.segments[*segment].level = *level,
            Self::Place(part, place) => *tile.place_mut(*part) = Some(Spanned::new(*place, Span::default())),
        }
        tile
    }

    /// The key and value that it adds to a part, if that is what it does.
    fn new_key(&self, tile: &Tile) -> Option<(Part, String)> {
        Some(match *self {
            Self::AddSeparator(_) | Self::RemoveSeparator(_) => return None,
            Self::AddBridge { upper, lower } => {
                (Part::Segment(upper), format!("bridges = [{}]", quoted(&tile.stretch_name(lower))))
            }
            Self::LeaveGround(segment, level) => (Part::Segment(segment), format!("{} = true", level.name())),
            Self::Place(part, Place::Farm(name)) => (part, format!("in = {}", quoted(&tile.farm_name(name)))),
            Self::Place(part, Place::City(city)) => (part, format!("in = {}", quoted(&tile.stretch_name(city)))),
        })
    }

    /// What the designer should do, as the end of a sentence.
    pub fn instruction(&self, tile: &Tile) -> String {
        match (self, self.new_key(tile)) {
            (Self::AddSeparator(separator), _) => format!("add {} to `separators`", tile.separator_entry(separator)),
            (Self::RemoveSeparator(index), _) => format!("remove {}", tile.separator_entry(&tile.separators[*index])),
            (_, Some((part @ Part::Site(_), key))) => format!("add {key} to {} in `sites`", tile.phrase(part)),
            (_, key) => key.map(|(part, key)| format!("add {key} to {}", tile.phrase(part))).unwrap_or_default(),
        }
    }

    /// The same as a change to the text, where the way that the tile is written allows one.
    pub fn edit(&self, tile: &Tile, text: &str) -> Option<Edit> {
        match self {
            Self::AddSeparator(separator) => add_separators(tile, text, &tile.separator_entry(separator)),
            Self::RemoveSeparator(index) => edit::remove_entry(text, tile.separators[*index].span),
            Self::AddBridge { upper, lower } if !tile.segments[*upper].bridges.is_empty() => {
                let first = tile.segments[*upper].bridges[0].span;
                Some(Edit {
                    span: Span { end: first.start, ..first },
                    text: format!("{}, ", quoted(&tile.stretch_name(*lower))),
                })
            }
            _ => {
                let (part, key) = self.new_key(tile)?;
                let table = tile.span_of(part);
                let is_a_table = text[table.range()].starts_with(['{', '[']);
                // `tunnel = false` or `bridges = []` may stand there already.
                let is_new =
                    key.split(' ').next().is_some_and(|name| name == "in" || !text[table.range()].contains(name));
                (is_a_table && is_new).then(|| edit::add_key(text, table, table, &key)).flatten()
            }
        }
    }
}

pub(super) fn add_separators(tile: &Tile, text: &str, entries: &str) -> Option<Edit> {
    let places = tile.places;
    edit::add_to_list(
        text,
        places.table,
        places.segments.unwrap_or(tile.id.span),
        ("separators", places.separators),
        entries,
    )
}

/// Every site and stretch that a separator can name.
fn things(tile: &Tile) -> Vec<Anchor> {
    let mut anchors: Vec<Anchor> =
        (0..tile.sites.len()).filter(|&site| tile.site_is_nameable(site)).map(Anchor::Site).collect();
    let mut segments: Vec<usize> = (0..tile.segments.len()).collect();
    segments.sort_by_key(|&segment| tile.segments[segment].terrain.is_area());
    for segment in segments {
        let stretches = if tile.is_cut(segment) { usize::MAX } else { 1 };
        let sides: Vec<Side> = tile.segments[segment].sides().take(stretches).collect();
        let by_id = (sides.is_empty() && stretches == 1 && tile.segments[segment].id.is_some()).then_some(None);
        anchors.extend(sides.into_iter().map(Some).chain(by_id).map(|side| Anchor::Segment(Stretch { segment, side })));
    }
    anchors
}

fn likely_kind(tile: &Tile, ends: [Anchor; 2]) -> SeparatorKind {
    let segments = ends.map(|end| if let Anchor::Segment(stretch) = end { Some(stretch.segment) } else { None });
    match segments {
        [Some(a), Some(b)] if a == b => SeparatorKind::Cliff,
        _ if segments.iter().flatten().any(|&segment| tile.segments[segment].terrain.is_area()) => SeparatorKind::Touch,
        _ => SeparatorKind::Trees,
    }
}

/// The separators that could be added between two things on the tile, plainest first.
pub(super) fn inner_separators(tile: &Tile) -> Vec<Separator> {
    let things = things(tile);
    let pairs = things.iter().enumerate().flat_map(|(index, &a)| things[index + 1..].iter().map(move |&b| [a, b]));
    pairs.map(|ends| Separator::between(likely_kind(tile, ends), ends)).collect()
}

/// The separators that could be added from a thing on the tile to the rim.
pub(super) fn rim_separators(tile: &Tile) -> Vec<Separator> {
    let middles = tile.shape.sides().filter(|&side| tile.edge(side).form() == Form::Field).map(Anchor::Middle);
    let rim: Vec<Anchor> = tile.shape.corners().map(Anchor::Corner).chain(middles).collect();
    let is_covered = |ends: &[Anchor; 2]| match *ends {
        [Anchor::Segment(city), Anchor::Corner(corner)] => {
            let city = &tile.segments[city.segment];
            city.terrain.is_area() && city.sides().any(|side| tile.shape.sides_at(corner).contains(&side))
        }
        _ => false,
    };
    let pairs = things(tile).into_iter().flat_map(|thing| rim.iter().map(move |&place| [thing, place]));
    pairs.filter(|ends| !is_covered(ends)).map(|ends| Separator::between(likely_kind(tile, ends), ends)).collect()
}
