//! A pack's own terrain or mark, as far as a plain form can say it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::design::CheckedPack;
use crate::model::{Bearer, Color, Form, Look, Mark, Rules, ScoreRule, State, Terrain, Texture, Unit};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Invention {
    pub id: String,
    pub sort: Sort,
    pub color: Option<Color>,
    /// None where the rules say more than the form can.
    pub points: Option<Points>,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "is", rename_all = "kebab-case")]
pub(crate) enum Sort {
    Terrain {
        like: String,
        texture: Texture,
    },
    /// A badge or an icon has no look.
    Mark {
        on: String,
        look: Option<Look>,
    },
}

/// For each space of a terrain, or for each mark. A farm is never completed.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Points {
    pub completed: u32,
    pub at_the_end: u32,
}

impl Invention {
    /// Those that it declares itself.
    pub fn all_of(pack: &CheckedPack) -> Vec<Self> {
        let inherited = || pack.required.iter().map(|required| &required.kinds);
        let terrains = pack.kinds.terrains.values();
        let terrains = terrains.filter(|it| !inherited().any(|kinds| kinds.terrains.contains_key(&it.name)));
        let marks = pack.kinds.marks.values();
        let marks = marks.filter(|it| !inherited().any(|kinds| kinds.marks.contains_key(&it.name)));
        (terrains.filter_map(|terrain| Self::of_terrain(terrain, &pack.rules)))
            .chain(marks.filter_map(|mark| Self::of_mark(mark, &pack.rules)))
            .collect()
    }

    fn of_terrain(terrain: &Terrain, rules: &Rules) -> Option<Self> {
        let coat = terrain.traits.coat?;
        let like = match terrain.form() {
            Form::Road => "road",
            Form::River => "river",
            _ => "city",
        };
        Some(Self {
            id: terrain.name.clone(),
            sort: Sort::Terrain { like: like.into(), texture: coat.texture },
            color: Some(coat.color).filter(|&color| color != coat.texture.usual_color()),
            points: Points::of(rules, &terrain.name, &Unit::Space),
        })
    }

    fn of_mark(mark: &Mark, rules: &Rules) -> Option<Self> {
        mark.declared?;
        let (bearers, emblem) = (&mark.traits.on, &mark.traits.emblem);
        let on = Vec::from_iter(bearers.iter().map(Bearer::name)).join(" or ");
        let points = match &bearers[..] {
            [Bearer::Farm | Bearer::Kind(_)] => Points::of(rules, &on, &Unit::Mark(mark.clone())),
            _ => None,
        };
        let sort = Sort::Mark { on, look: emblem.shown_look() };
        Some(Self { id: mark.name.clone(), sort, color: emblem.color, points })
    }

    /// The table that it is declared in.
    pub(super) fn list(&self) -> &'static str {
        match self.sort {
            Sort::Terrain { .. } => "terrains",
            Sort::Mark { .. } => "marks",
        }
    }

    /// What it lies like, or is on. Tiles and rules depend on that, so it stays as it is declared.
    pub(super) fn basis(&self) -> &str {
        match &self.sort {
            Sort::Terrain { like, .. } => like,
            Sort::Mark { on, .. } => on,
        }
    }

    /// The `feature` of its rules, and its key in their `per`.
    pub(super) fn scored_as(&self) -> (&str, &str) {
        match &self.sort {
            Sort::Terrain { .. } => (&self.id, "space"),
            Sort::Mark { on, .. } => (on, &self.id),
        }
    }

    /// The `when` of each of its rules, with the points.
    pub(super) fn rates(&self) -> Vec<(Option<&'static str>, u32)> {
        match (self.points, self.scored_as().0) {
            (None, _) => Vec::new(),
            (Some(points), "farm") => vec![(None, points.at_the_end)],
            (Some(points), _) => vec![(Some("completed"), points.completed), (Some("incomplete"), points.at_the_end)],
        }
    }

    /// Its declaration.
    pub(super) fn keys(&self) -> toml::Table {
        let (basis, (key, looks)) = match self.sort {
            Sort::Terrain { texture, .. } => ("like", ("texture", toml::Value::try_from(texture).ok())),
            Sort::Mark { look, .. } => ("on", ("look", look.map(|look| look.name().into()))),
        };
        let color = self.color.map(|color| color.to_string().into());
        let keys = [(basis, Some(self.basis().into())), (key, looks), ("color", color)];
        keys.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
    }
}

impl Points {
    /// A rule with some condition gives more on top of these.
    fn of(rules: &Rules, feature: &str, unit: &Unit) -> Option<Self> {
        let always_applies = |rule: &&ScoreRule| {
            rule.subject.feature.name() == feature
                && rule.subject.with.is_empty()
                && rule.subject.without.is_empty()
                && rule.figure.is_none()
                && rule.conditions.is_empty()
        };
        let mut points = Self::default();
        for rule in rules.score.iter().filter(always_applies) {
            let Some(rate) = rule.rates.iter().find(|rate| rate.per == *unit) else { continue };
            let each = match (rule.when, feature == "farm") {
                (Some(State::Completed), false) => &mut points.completed,
                (Some(State::Incomplete), false) | (None, true) => &mut points.at_the_end,
                _ => return None,
            };
            if *each > 0 {
                return None;
            }
            *each = rate.points.try_into().ok()?;
        }
        Some(points)
    }
}
