//! Naming the parts of a tile: as a designer writes them, and as a sentence mentions them.

use super::{
    Anchor, End, Farm, FarmName, HalfSide, Part, Separator, SeparatorKind, Set, Side, SiteForm, Stretch, Tile,
    TileSpace,
};
use crate::text::{inline_table, quoted, quoted_list, words};

impl Tile {
    /// What players call a design.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| words::capitalised(&self.id.replace(['-', '_'], " ")))
    }

    /// `road:N`, or `city:keep`.
    pub fn stretch_name(&self, stretch: Stretch) -> String {
        let segment = &self.segments[stretch.segment];
        match (stretch.side.or(segment.sides().next()), &segment.id) {
            (Some(side), _) => format!("{}:{}", segment.terrain, self.side_label(stretch.segment, side)),
            (None, Some(id)) => format!("{}:{id}", segment.terrain),
            (None, None) => segment.terrain.to_string(),
        }
    }

    /// What tells a segment from the others of its terrain on one of its sides: the side, or else its half.
    pub fn side_label(&self, segment: usize, side: Side) -> String {
        let own = side.halves().into_iter().find(|half| self.segments[segment].halves.contains(half.0));
        let [left, right] = &self.edge(side).grounds;
        match own.filter(|_| left == right && self.area_across(side).is_none()) {
            Some(half) => self.shape.half_side_name(half),
            None => self.shape.side_name(side).to_owned(),
        }
    }

    /// An entry of a segment's `joins`.
    pub fn end_name(&self, end: End) -> String {
        if let End::Half(half) = end { self.shape.half_side_name(half) } else { self.anchor_name(end.into()) }
    }

    pub fn segment_name(&self, segment: usize) -> String {
        self.stretch_name(Stretch { segment, side: None })
    }

    /// `house`, or `house:mill`.
    pub fn site_name(&self, site: usize) -> String {
        let site = &self.sites[site];
        site.label.as_ref().map_or_else(|| site.kind.to_string(), |label| format!("{}:{label}", site.kind))
    }

    /// Whether a site can be named a second time. An unlabelled `end` cannot.
    pub fn site_is_nameable(&self, site: usize) -> bool {
        !self.sites[site].is_plain(SiteForm::End)
    }

    pub fn anchor_name(&self, anchor: Anchor) -> String {
        match anchor {
            Anchor::Middle(side) => self.shape.side_name(side).to_owned(),
            Anchor::Corner(corner) => self.shape.corner_name(corner).to_owned(),
            Anchor::Site(site) => self.site_name(site),
            Anchor::Segment(stretch) => self.stretch_name(stretch),
        }
    }

    pub fn farm_name(&self, name: FarmName) -> String {
        match name {
            FarmName::With(half) => self.shape.half_side_name(half),
            FarmName::Inner => "inner".into(),
        }
    }

    pub fn half_side_names(&self, sides: Set) -> Vec<String> {
        sides.iter().map(|half| self.shape.half_side_name(HalfSide(half))).collect()
    }

    /// Each city as `cities = [...]` names it: by one of its sides, or by its id.
    pub fn city_names(&self, cities: Set) -> Vec<String> {
        let name = |city: usize| {
            let full = self.segment_name(city);
            // Where two terrains share a side, that side alone does not say which.
            let is_shared = self.segments[city].sides().next().map(|side| &self.edge(side).grounds);
            if matches!(is_shared, Some([Some(left), Some(right)]) if left != right) {
                return full;
            }
            full.split_once(':').map_or(full.as_str(), |(_, label)| label).to_owned()
        };
        cities.iter().map(name).collect()
    }

    /// A farm as an entry of `farms`.
    pub fn farm_entry(&self, farm: Farm) -> String {
        let mut entries = vec![("sides", quoted_list(self.half_side_names(farm.sides)))];
        if self.areas().next().is_some() {
            entries.push(("cities", quoted_list(self.city_names(farm.cities))));
        }
        inline_table(entries)
    }

    /// A separator as an entry of `separators`.
    pub fn separator_entry(&self, separator: &Separator) -> String {
        let joins = quoted_list(separator.joins.iter().map(|anchor| self.anchor_name(anchor.value)));
        inline_table([("kind", quoted(separator.kind.name())), ("joins", joins)])
    }

    /// "the river", or "the road at N" where the tile has several.
    pub fn phrase(&self, part: Part) -> String {
        match part {
            Part::Segment(index) => {
                let segment = &self.segments[index];
                let terrain = &segment.terrain;
                if self.segments.iter().filter(|other| other.terrain == *terrain).count() == 1 {
                    return format!("the {terrain}");
                }
                match (&segment.id, segment.sides().next()) {
                    (Some(id), _) => format!("the {terrain} \"{id}\""),
                    (None, Some(side)) => format!("the {terrain} at {}", self.side_label(index, side)),
                    (None, None) if segment.ends.is_empty() => format!("the inner {terrain}"),
                    (None, None) => {
                        let ends = segment.ends.iter().map(|end| self.anchor_phrase(end.value.into()));
                        format!("the {terrain} between {}", words::and(ends))
                    }
                }
            }
            Part::Site(index) => {
                let site = &self.sites[index];
                let noun = match site.kind.traits.form {
                    SiteForm::Tower if site.kind.declared.is_none() => "tower foundation",
                    SiteForm::End if site.kind.declared.is_none() => "dead end",
                    _ => &site.kind.name,
                };
                site.label.as_ref().map_or_else(|| format!("the {noun}"), |label| format!("the {noun} \"{label}\""))
            }
            Part::Separator(index) => {
                let separator = &self.separators[index];
                if separator.kind != SeparatorKind::Touch {
                    return format!("the {}", separator.kind.name());
                }
                let ends = separator.joins.iter().map(|anchor| self.anchor_phrase(anchor.value));
                format!("the contact of {}", words::and(ends))
            }
        }
    }

    pub fn farm_phrase(&self, name: FarmName) -> String {
        if name == FarmName::Inner { "the inner farm".into() } else { format!("the farm at {}", self.farm_name(name)) }
    }

    pub fn anchor_phrase(&self, anchor: Anchor) -> String {
        match anchor {
            Anchor::Middle(side) => format!("the middle of side {}", self.shape.side_name(side)),
            Anchor::Corner(corner) => format!("the corner {}", self.shape.corner_name(corner)),
            Anchor::Site(site) => self.phrase(Part::Site(site)),
            Anchor::Segment(stretch) => self.phrase(Part::Segment(stretch.segment)),
        }
    }

    /// The edges in one string: `RICI`, or words where a side has no letter.
    pub fn edge_letters(&self) -> String {
        let letters: Option<String> = self.edges.iter().map(|edge| edge.plain()?.traits.letter).collect();
        letters.unwrap_or_else(|| self.edges.iter().map(|edge| edge.to_string()).collect::<Vec<_>>().join(" "))
    }
}

/// Some spaces, as `spaces` takes them.
pub(crate) fn space_list(spaces: Set) -> String {
    format!("{:?}", Vec::from_iter(spaces.iter().map(|space| TileSpace(space).numbers())))
}
