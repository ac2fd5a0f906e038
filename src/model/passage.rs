//! Which roads and rivers run inside which areas.

use super::{End, Part, Place, Set, Side, Tile};

impl Tile {
    /// The area that holds both halves of a side, so that a line there begins inside it.
    pub fn area_across(&self, side: Side) -> Option<usize> {
        let [left, right] = side.halves();
        self.area_at(left).filter(|&area| self.segments[area].halves.contains(right.0))
    }

    /// The areas that some line begins in or passes through.
    pub fn entered_areas(&self) -> Set {
        let is_flanked = |&side: &Side| self.edge(side).line.is_some() && self.edge(side).grounds[0].is_some();
        let begun = self.shape.sides().filter(is_flanked).filter_map(|side| self.area_across(side));
        begun.chain(self.segments.iter().filter_map(|line| Some(line.through?.segment))).collect()
    }

    /// The area in which an end of a line lies. A site counts only in one of the `entered` areas: in any other, it
    /// and whatever ends at it are cut off from the rest of the tile.
    pub fn area_around(&self, end: End, entered: Set) -> Option<usize> {
        let area = match end {
            _ if entered.is_empty() => None,
            End::Side(side) => self.area_across(side),
            End::Site(site) => self.holder_of(Part::Site(site)),
            End::Half(_) | End::Gate(_) => None,
        };
        area.filter(|&area| entered.contains(area))
    }

    /// The area that a part's `in` names.
    pub fn holder_of(&self, part: Part) -> Option<usize> {
        if let Place::City(area) = self.place_of(part)?.value { Some(area.segment) } else { None }
    }

    /// The areas in which a segment runs for some of its length.
    pub fn areas_entered_by(&self, segment: usize) -> Set {
        let (line, entered) = (&self.segments[segment], self.entered_areas());
        if line.terrain.is_area() {
            return Set::default();
        }
        let at_ends = line.ends.iter().filter_map(|end| self.area_around(end.value, entered));
        at_ends.chain(line.through.map(|area| area.segment)).collect()
    }

    /// Two lines that run in the same area cross there.
    pub fn area_of_bridge(&self, upper: usize, lower: usize) -> Option<usize> {
        self.areas_entered_by(upper).shared(self.areas_entered_by(lower)).first()
    }

    /// The entered area in which all of a part lies.
    pub fn area_hiding(&self, part: Part) -> Option<usize> {
        match part {
            Part::Segment(segment) => self.area_enclosing(segment),
            Part::Site(site) => self.area_around(End::Site(site), self.entered_areas()),
            Part::Separator(_) => None,
        }
    }

    /// The area in which all the ends of a line lie, so that it never comes out.
    pub fn area_enclosing(&self, segment: usize) -> Option<usize> {
        let (line, entered) = (&self.segments[segment], self.entered_areas());
        let area = self.area_around(line.ends.first().filter(|_| line.terrain.is_line())?.value, entered)?;
        line.ends.iter().all(|end| self.area_around(end.value, entered) == Some(area)).then_some(area)
    }
}
