//! Counts, conditions and choices of tiles, in words.
//!
//! `feature` is always what the rule calls the feature that it is about, without an article.

use super::{
    Centre, Condition, Count, Counted, Feature, FeatureChoice, Footprint, Mark, Rank, Rate, Region, Shape, State,
    TileChoice, Unit, Whose,
};
use crate::language::{Phrase, phrase};

impl Mark {
    /// "a pennant". A declared mark's id may be no noun, so it is quoted unless it has a name.
    pub fn one(&self) -> Phrase {
        match self.declared {
            Some(_) => one_mark(&self.name),
            None => Phrase::word(&self.name, 1).one(),
        }
    }
}

fn one_mark(id: &str) -> Phrase {
    phrase!("one-mark", named = Phrase::IsNamed(id.to_owned()), mark = Phrase::word(id, 1))
}

fn with(what: Phrase, things: impl Iterator<Item = Phrase>) -> Phrase {
    let things = Vec::from_iter(things);
    if things.is_empty() { what } else { phrase!("with", what = what, things = Phrase::and(things)) }
}

fn with_things(what: Phrase, ids: &[String]) -> Phrase {
    with(what, ids.iter().map(|id| Phrase::word(id, 1).one()))
}

fn without<'a>(what: Phrase, ids: impl Iterator<Item = &'a String>) -> Phrase {
    let things = Vec::from_iter(ids.map(|id| Phrase::word(id, 1)));
    if things.is_empty() { what } else { phrase!("without", what = what, things = Phrase::or(things)) }
}

/// "road or city". With no ids, the word `any`.
pub(crate) fn any_of<'a>(ids: impl IntoIterator<Item = &'a str>, number: u32, any: &str) -> Phrase {
    let nouns = Vec::from_iter(ids.into_iter().map(|id| Phrase::word(id, number)));
    if nouns.is_empty() { Phrase::word(any, number) } else { Phrase::or(nouns) }
}

/// "road or city".
pub(crate) fn kinds_of_feature(features: &[Feature], number: u32) -> Phrase {
    any_of(features.iter().map(Feature::name), number, "feature")
}

/// "city with a pennant".
pub(crate) fn marked(what: Phrase, bears: &[Mark], lacks: &[Mark]) -> Phrase {
    without(with(what, bears.iter().map(Mark::one)), lacks.iter().map(|mark| &mark.name))
}

impl State {
    /// "completed city".
    pub fn of(self, what: Phrase) -> Phrase {
        phrase!("in-state", state = self.name(), what = what)
    }
}

impl Whose {
    pub fn name(self) -> &'static str {
        ["own", "others", "any"][self as usize]
    }
}

impl FeatureChoice {
    /// "road or city with a pennant".
    pub(super) fn noun(&self) -> Phrase {
        marked(kinds_of_feature(&self.kinds, 1), &self.with, &self.without)
    }

    pub(super) fn one(&self) -> Phrase {
        if *self == Self::default() { phrase!("any-feature") } else { phrase!("a-feature", kinds = self.noun()) }
    }
}

impl TileChoice {
    /// "half tiles with an abbey".
    pub fn noun(&self, number: u32) -> Phrase {
        let mut tiles = match self.shape {
            None => Phrase::word("tile", number),
            Some(Shape::Half) => Phrase::word("half-tile", number),
            Some(Shape::SQUARE) => Phrase::word("square-tile", number),
            Some(Shape::DOUBLE) => Phrase::word("double-tile", number),
            Some(shape) => {
                let tiles = Phrase::word("tile", number);
                phrase!("tiles-of-size", tiles = tiles, columns = shape.columns(), rows = shape.rows())
            }
        };
        if !self.ids.is_empty() {
            let names = self.ids.iter().map(|id| phrase!("quoted", text = Phrase::TileName(id.clone())));
            tiles = phrase!("tiles-called", tiles = tiles, names = Phrase::or(names));
        } else if self.pack.is_some() {
            tiles = phrase!("tiles-of-pack", tiles = tiles);
        }
        without(with_things(tiles, &self.with), self.without.iter())
    }

    pub fn one(&self) -> Phrase {
        phrase!("a-tile", tile = self.noun(1))
    }
}

impl Footprint {
    /// "1 up and 2 right".
    pub fn step([east, south]: [i32; 2]) -> Phrase {
        let [across, along] = [east, south].map(i32::unsigned_abs);
        let mut parts = Vec::new();
        match south {
            ..0 => parts.push(phrase!("step-up", n = along)),
            0 => {}
            1.. => parts.push(phrase!("step-down", n = along)),
        }
        match east {
            ..0 => parts.push(phrase!("step-left", n = across)),
            0 => {}
            1.. => parts.push(phrase!("step-right", n = across)),
        }
        if parts.is_empty() { phrase!("step-none") } else { Phrase::and(parts) }
    }

    /// Where its spaces are.
    pub fn explanation(&self) -> Phrase {
        let lines = self.lines.iter().map(|&line| phrase!("step-again", step = Self::step(line)));
        let steps = Phrase::joined("semicolon", self.spaces.iter().copied().map(Self::step).chain(lines));
        phrase!("footprint", name = Phrase::text(&self.name), steps = steps)
    }

    fn holding(&self, things: Phrase, centre: Phrase) -> Phrase {
        match self.name.as_str() {
            "around" => phrase!("counted-around", things = things, centre = centre),
            "nearby" => phrase!("counted-nearby", things = things, centre = centre),
            "beside" => phrase!("counted-beside", things = things, centre = centre),
            "diagonals" => phrase!("counted-diagonal", things = things, centre = centre),
            "cross" => phrase!("counted-in-cross", things = things, centre = centre),
            name => phrase!("counted-in-footprint", things = things, footprint = Phrase::text(name), centre = centre),
        }
    }
}

impl Count {
    /// What the things are called, without where they are: "completed city", "spaces with a river".
    pub fn noun(&self, number: u32) -> Phrase {
        if self.every > 1 {
            let things = Self { every: 1, ..self.clone() }.noun(self.every).after(self.every);
            return phrase!("sets-of", n = number, things = things);
        }
        let (word, named) = (|id| Phrase::word(id, number), self.of.iter().map(String::as_str));
        let noun = match self.count {
            Counted::Spaces if self.with.is_empty() && matches!(self.region, Region::Footprint(_)) => {
                word("occupied-space")
            }
            Counted::Spaces => with_things(word("space"), &self.with),
            Counted::EmptySpaces => word("empty-space"),
            Counted::Tiles => with_things(word("tile"), &self.with),
            Counted::Marks => any_of(named, number, "mark"),
            Counted::Features => self.features(number),
            Counted::Figures if self.whose == Whose::Any => any_of(named, number, "follower"),
            Counted::Figures => {
                phrase!("owned", whose = self.whose.name(), figures = any_of(named, number, "follower"))
            }
            Counted::Counters if self.of.is_empty() => word("counter"),
            Counted::Counters if self.is_of_a_title => Phrase::or(named.map(|id| Phrase::Piece(id.into(), number))),
            Counted::Counters => Phrase::or(named.map(|id| Phrase::Counter(id.into(), number))),
            Counted::OpenSides => word("open-side"),
            Counted::UTurns => word("u-turn"),
            Counted::Points => word("point"),
        };
        if self.different { phrase!("different", things = noun) } else { noun }
    }

    /// The features that are counted, or on which things are.
    fn features(&self, number: u32) -> Phrase {
        let kinds = kinds_of_feature(&self.on, number);
        let kinds = if let Some(state) = self.state { state.of(kinds) } else { kinds };
        with(kinds, self.with.iter().map(|id| one_mark(id)))
    }

    fn is_narrowed(&self) -> bool {
        self.state.is_some() || !self.on.is_empty() || !self.with.is_empty()
    }

    fn centre(&self, feature: &Phrase) -> Phrase {
        let centre = match self.from {
            Centre::Figure => phrase!("centre-figure"),
            Centre::Laid => phrase!("centre-laid"),
            Centre::Feature if self.marked.is_empty() && self.region != Region::Tiles => {
                return phrase!("centre-feature", feature = feature.clone());
            }
            Centre::Feature | Centre::Tile => phrase!("centre-feature-tiles", feature = feature.clone()),
        };
        let centre = marked(centre, &self.marked, &[]);
        if self.region == Region::Feature {
            return phrase!("centre-part", feature = feature.clone(), centre = centre);
        }
        centre
    }

    /// Adds where some of these things are: "2 pennants on the city".
    fn located(&self, things: Phrase, feature: &Phrase) -> Phrase {
        let is_on = matches!(self.count, Counted::Marks | Counted::Figures);
        let things = match self.count {
            Counted::Counters => return things,
            Counted::Marks | Counted::Figures if self.is_narrowed() => {
                phrase!("on-features", things = things, features = self.features(1).one())
            }
            Counted::OpenSides | Counted::UTurns | Counted::Points if self.is_narrowed() => {
                phrase!("of-features", things = things, features = self.features(1).one())
            }
            _ => things,
        };
        let centre = self.centre(feature);
        match &self.region {
            Region::Feature if !is_on => phrase!("counted-of", things = things, centre = centre),
            Region::Feature | Region::Tiles => phrase!("counted-on", things = things, centre = centre),
            Region::Footprint(footprint) => footprint.holding(things, centre),
            Region::Table => phrase!("counted-on-table", things = things),
            Region::Linked { to, through } => {
                let features = kinds_of_feature(to, Phrase::SEVERAL);
                let things = match self.count {
                    Counted::Features if to.is_empty() => things,
                    _ if is_on => phrase!("on-features", things = things, features = features),
                    _ => phrase!("of-features", things = things, features = features),
                };
                let linked = phrase!("counted-linked", things = things, centre = centre);
                if through.is_empty() {
                    return linked;
                }
                phrase!("counted-through", things = linked, features = kinds_of_feature(through, Phrase::SEVERAL))
            }
        }
    }

    /// "pennant on the city".
    pub fn phrase(&self, number: u32, feature: &Phrase) -> Phrase {
        let things = match self.count {
            Counted::Counters => phrase!("counted-held", things = self.noun(number)),
            _ => self.located(self.noun(number), feature),
        };
        if let Some(most) = self.up_to { phrase!("counted-up-to", things = things, n = most) } else { things }
    }
}

impl Condition {
    /// "at most 2 spaces".
    pub fn amount(&self) -> Phrase {
        let things = |number: u32| self.count.noun(number).after(number);
        match (self.at_least, self.at_most) {
            (_, Some(0)) => phrase!("none-of", things = self.count.noun(0)),
            (least, Some(most)) if least == most => phrase!("exactly", things = things(most)),
            (0, Some(most)) => phrase!("at-most", things = things(most)),
            (least, Some(most)) => phrase!("between", least = least, things = things(most)),
            (0, None) => phrase!("any-number", things = self.count.noun(Phrase::SEVERAL)),
            (1, None) if self.count.is_of_a_title => phrase!("the-title", title = self.count.noun(1)),
            (1, None) if self.rank.is_none() => phrase!("some", thing = self.count.noun(1)),
            (least, None) => phrase!("at-least", things = things(least)),
        }
    }

    /// "the city has at most 2 spaces".
    pub fn clause(&self, feature: &Phrase) -> Phrase {
        let (count, amount) = (&self.count, self.amount());
        let clause = if count.count == Counted::Counters {
            phrase!("they-hold", amount = amount)
        } else if count.region == Region::Feature && !count.is_narrowed() {
            phrase!("has", centre = count.centre(feature), amount = amount)
        } else {
            phrase!("there-are", n = self.at_most.unwrap_or(self.at_least), amount = count.located(amount, feature))
        };
        match self.rank {
            None => clause,
            Some(Rank::Most) => phrase!("ranked", condition = clause, rank = "most"),
            Some(Rank::Fewest) => phrase!("ranked", condition = clause, rank = "fewest"),
        }
    }
}

impl Unit {
    /// What they are called on a score sheet.
    pub fn noun(&self, number: u32) -> Phrase {
        match self {
            Self::Whole => Phrase::word("feature", number),
            Self::Space => Phrase::word("space", number),
            Self::Neighbour => Phrase::word("neighbour", number),
            Self::Mark(mark) => Phrase::word(&mark.name, number),
            Self::Around(thing) => phrase!("neighbouring", things = Phrase::word(thing, number)),
            Self::Completed(feature) => State::Completed.of(Phrase::word(feature.name(), number)),
            Self::Count(count) => count.noun(number),
        }
    }

    /// What follows "for each". `centre` is what the short units are counted on.
    pub fn phrase(&self, feature: &Phrase, centre: Phrase) -> Phrase {
        match self {
            Self::Count(count) => count.phrase(1, feature),
            Self::Neighbour => phrase!("counted-around", things = Phrase::word("occupied-space", 1), centre = centre),
            Self::Mark(_) => phrase!("counted-on", things = self.noun(1), centre = centre),
            Self::Completed(_) => phrase!("counted-beside", things = self.noun(1), centre = centre),
            Self::Whole | Self::Space | Self::Around(_) => {
                phrase!("counted-of", things = self.noun(1), centre = centre)
            }
        }
    }
}

impl Rate {
    /// As a factor: "2", or "the number of pennants on the city".
    pub fn factor(&self, feature: &Phrase) -> Phrase {
        match &self.per {
            Unit::Count(count) => phrase!("number-of", things = count.phrase(Phrase::SEVERAL, feature)),
            _ => i64::from(self.points).into(),
        }
    }
}
