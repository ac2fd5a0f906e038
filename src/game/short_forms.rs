//! The short tables of `[rules]`, as the general rules that they stand for.

use crate::model::*;

impl BonusRule {
    pub(super) fn event(&self) -> EventRule {
        let near = self.near.iter().map(|near| {
            let around = Count::new(Counted::Tiles, Region::Footprint(Footprint::around()), Centre::Laid);
            Condition::any(Count { with: near.with.clone(), ..around })
        });
        EventRule {
            tile: Some(self.tiles.clone()),
            conditions: near.collect(),
            rates: self.rates.clone(),
            times: self.times.map(|Multiplier::Neighbours| Rate { per: Unit::Neighbour, points: 1 }),
            ..EventRule::new(self.name.clone(), Moment::Laid)
        }
    }
}

impl EscapeRule {
    /// Any of `figures` may leave.
    pub(super) fn event(&self, figures: &[Figure]) -> EventRule {
        let Subject { feature, with, .. } = self.subject.clone();
        // A refuge on one tile with a way out also serves such a tile beside it.
        let around = Region::Footprint(Footprint { leaves_out_centre: false, ..Footprint::around() });
        let refuges = Count {
            on: self.through.iter().cloned().map(Feature::Site).collect(),
            marked: with.clone(),
            ..Count::new(Counted::Features, around, Centre::Tile)
        };
        EventRule {
            features: Some(FeatureChoice { kinds: Unordered(vec![feature]), with, ..FeatureChoice::default() }),
            figures: figures.iter().map(|figure| figure.name.clone()).collect(),
            conditions: Unordered(vec![Condition::any(refuges)]),
            ..EventRule::new("escape".into(), Moment::Escape)
        }
    }
}
