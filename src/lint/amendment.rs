//! Small changes to a tile that might mend it. Each is tried out before it is suggested.

use crate::diag::{Edit, Span, Spanned};
use crate::model::{Level, Part, Place, Separator, Set, Stretch, Tile, space_list};
use crate::syntax::edit;
use crate::text::{quoted, quoted_list};

#[derive(Debug, Clone)]
pub(super) enum Amendment {
    AddSeparator(Separator),
    RemoveSeparator(usize),
    AddBridge { upper: usize, lower: Stretch },
    LeaveGround(usize, Level),
    Place(Part, Place),
    PassThrough { line: usize, area: Stretch },
    Occupy(usize, Set),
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
            Self::PassThrough { line, area } => {
                tile.segments[*line].through = Some(Spanned::new(*area, Span::default()))
            }
            Self::Occupy(segment, spaces) => tile.segments[*segment].occupancy.spaces = *spaces,
            Self::LeaveGround(segment, level) => tile.segments[*segment].level = *level,
            Self::Place(part, place) => *tile.place_mut(*part) = Some(Spanned::new(*place, Span::default())),
        }
        tile
    }

    pub fn added(&self) -> Option<&Separator> {
        if let Self::AddSeparator(separator) = self { Some(separator) } else { None }
    }

    /// The key and value that it adds to a part, if that is what it does.
    fn new_key(&self, tile: &Tile) -> Option<(Part, String)> {
        Some(match *self {
            Self::AddSeparator(_) | Self::RemoveSeparator(_) => return None,
            Self::AddBridge { upper, lower } => {
                (Part::Segment(upper), format!("bridges = {}", quoted_list([tile.stretch_name(lower)])))
            }
            Self::PassThrough { line, area } => {
                (Part::Segment(line), format!("through = {}", quoted_list([tile.stretch_name(area)])))
            }
            Self::Occupy(segment, spaces) => (Part::Segment(segment), format!("spaces = {}", space_list(spaces))),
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
                let text = format!("{}, ", quoted(&tile.stretch_name(*lower)));
                Some(Edit { span: Span { end: first.start, ..first }, text })
            }
            _ => {
                let (part, key) = self.new_key(tile)?;
                let table = tile.span_of(part);
                let is_a_table = text[table.range()].starts_with(['{', '[']);
                // `tunnel = false` or `bridges = []` may stand there already.
                let is_new =
                    key.split(' ').next().is_some_and(|name| name == "in" || !text[table.range()].contains(name));
                if is_a_table && is_new { edit::add_key(text, table, table, &key) } else { None }
            }
        }
    }
}

pub(super) fn add_separators(tile: &Tile, text: &str, entries: &str) -> Option<Edit> {
    let after = tile.places.segments.unwrap_or(tile.id.span);
    edit::add_to_list(text, tile.places.table, after, ("separators", tile.places.separators), entries)
}
