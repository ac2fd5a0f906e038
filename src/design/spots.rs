//! The places on a design where a figure can stand, and their names.

use super::Design;
use crate::model::{Feature, Form, HalfSide, Mark, Part, SiteForm, Spot};

impl Design {
    /// Its segments, then its sites, then its farms.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (0..self.tile.segments.len())
            .map(Spot::Segment)
            .chain((0..self.tile.sites.len()).map(Spot::Site))
            .chain((0..self.topology.farms.len()).map(Spot::Farm))
    }

    pub fn feature_at(&self, spot: Spot) -> Feature {
        match spot {
            Spot::Segment(index) => Feature::Segment(self.tile.segments[index].terrain.clone()),
            Spot::Site(index) => Feature::Site(self.tile.sites[index].kind.clone()),
            Spot::Farm(_) => Feature::Farm,
        }
    }

    pub fn marks_at(&self, spot: Spot) -> Vec<&Mark> {
        let of = |part| self.tile.marks_of(part).iter().map(|mark| &mark.value).collect();
        match spot {
            Spot::Segment(index) => of(Part::Segment(index)),
            Spot::Site(index) => of(Part::Site(index)),
            Spot::Farm(index) => (self.tile.marks.iter())
                .filter(|entry| entry.farm.and_then(|name| self.topology.farm_named(name.value)) == Some(index))
                .map(|entry| &entry.mark.value)
                .collect(),
        }
    }

    /// Each spot with the names by which a board may call it, the usual one first. No name stands for two spots.
    pub fn spot_names(&self) -> Vec<(Spot, Vec<String>)> {
        let mut spots: Vec<(Spot, Vec<String>)> = self.spots().map(|spot| (spot, self.labelled_names(spot))).collect();
        for index in 0..spots.len() {
            let spot = spots[index].0;
            let feature = self.feature_at(spot);
            let bare = feature.to_string();
            if spots[index].1.is_empty() {
                // A site is called by its kind alone, where that is free.
                let mut name = if let Spot::Site(_) = spot { bare.clone() } else { format!("{bare}:inner") };
                let mut number = 1;
                while spots.iter().any(|(_, names)| names.contains(&name)) {
                    name = if number == 1 { format!("{bare}:inner") } else { format!("{bare}:inner-{number}") };
                    number += 1;
                }
                spots[index].1.push(name);
            }
            let is_only_one = self.spots().filter(|&other| self.feature_at(other) == feature).count() == 1;
            if is_only_one && !spots[index].1.contains(&bare) {
                spots[index].1.push(bare);
            }
        }
        spots
    }

    /// The names that a spot has from its sides, half-sides, id or label.
    fn labelled_names(&self, spot: Spot) -> Vec<String> {
        let tile = &self.tile;
        let labels: Vec<String> = match spot {
            Spot::Segment(index) => {
                let segment = &tile.segments[index];
                let mut labels: Vec<String> = segment.sides().map(|side| tile.side_label(index, side)).collect();
                labels.extend(segment.id.clone());
                // An id that reads as a half-side keeps its meaning.
                let is_id = |name: &str| tile.segments.iter().any(|other| other.id == Some(name.to_lowercase()));
                let on_mixed = segment.halves.iter().filter(|&half| tile.is_mixed(HalfSide(half).side())).collect();
                let mut halves = tile.half_side_names(on_mixed);
                halves.retain(|name| !is_id(name) && !labels.contains(name));
                [labels, halves].concat()
            }
            Spot::Site(index) => tile.sites[index].label.iter().cloned().collect(),
            Spot::Farm(index) => tile.half_side_names(self.topology.farms[index].sides),
        };
        labels.iter().map(|label| format!("{}:{label}", self.feature_at(spot))).collect()
    }

    /// The usual name of a spot.
    pub fn spot_name(&self, spot: Spot) -> String {
        let names = self.spot_names().into_iter().find(|(other, _)| *other == spot);
        names.and_then(|(_, names)| names.into_iter().next()).unwrap_or_default()
    }

    /// The rivers that end at a spot, if it is a spring or a lake.
    pub fn rivers_ending_at(&self, spot: Spot) -> Vec<Spot> {
        let Spot::Site(site) = spot else { return Vec::new() };
        let is_water = matches!(self.tile.sites[site].kind.traits.form, SiteForm::Spring | SiteForm::Lake);
        (self.tile.segments.iter().enumerate())
            .filter(|(_, segment)| is_water && segment.terrain.form() == Form::River)
            .filter(|(_, segment)| segment.sites().any(|end| end == site))
            .map(|(index, _)| Spot::Segment(index))
            .collect()
    }
}
