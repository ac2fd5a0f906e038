//! Counts and general rules in words, for a pack's page and for a move that is refused.

use super::{
    Audience, Centre, Condition, Count, Counted, EventRule, Feature, FeatureChoice, Figure, Footprint, Moment, Rank,
    Rate, Region, Unit,
};
use crate::text::words::{self, a};

/// What a rule's sentence calls the things that its counts are reckoned from.
#[derive(Clone, Copy)]
pub(crate) struct Referents<'a> {
    /// "the city", or "it".
    pub feature: &'a str,
}

impl Referents<'_> {
    fn tiles(self) -> String {
        if self.feature == "it" { "its tiles".into() } else { format!("the tiles of {}", self.feature) }
    }
}

fn marked<T: std::fmt::Display>(how: &str, marks: &[T]) -> String {
    if marks.is_empty() {
        String::new()
    } else {
        format!(" {how} {}", words::and(marks.iter().map(|mark| a(&mark.to_string()))))
    }
}

fn kinds(features: &[Feature], several: bool, any: &str) -> String {
    let inflect = |name: &str| if several { words::plural(name) } else { name.to_owned() };
    if features.is_empty() { inflect(any) } else { words::or(features.iter().map(|feature| inflect(feature.name()))) }
}

impl Footprint {
    /// Goes before its centre.
    fn preposition(&self) -> String {
        let usual = ["around", "on or around", "beside", "diagonal to", "in the unbroken row and column of"];
        let known = Self::built_in().into_iter().zip(usual).find(|(known, _)| known.name == self.name);
        known.map_or_else(|| format!("in the \"{}\" of", self.name), |(_, words)| words.to_owned())
    }

    /// "1 up and 2 right". None for no step.
    pub fn step([east, south]: [i32; 2]) -> Option<String> {
        let lengths =
            [(south, ["up", "down"]), (east, ["left", "right"])].into_iter().filter(|&(length, _)| length != 0);
        let text =
            words::and(lengths.map(|(length, ways)| format!("{} {}", length.abs(), ways[usize::from(length > 0)])));
        (!text.is_empty()).then_some(text)
    }

    /// Where its spaces are, for a page.
    pub fn sentence(&self) -> String {
        let step = |&step: &[i32; 2]| Self::step(step).unwrap_or_else(|| "its own".into());
        let mut parts: Vec<String> = self.spaces.iter().map(step).collect();
        parts.extend(self.lines.iter().map(|line| format!("{} again and again, while there are tiles", step(line))));
        format!("The \"{}\" of a tile is these spaces, with the tile upright: {}.", self.name, parts.join("; "))
    }
}

impl Count {
    /// What follows its noun: " on a completed city in the spaces around the figure".
    fn whereabouts(&self, names: Referents<'_>) -> String {
        if self.count == Counted::Counters {
            return String::new();
        }
        let state = self.state.map(|state| format!("{} ", state.name())).unwrap_or_default();
        let bearer = format!("{}{}", a(&(state + &kinds(&self.on, false, "feature"))), marked("with", &self.with));
        let is_narrowed = self.state.is_some() || !self.on.is_empty() || !self.with.is_empty();
        let bearer = match self.count {
            Counted::Features => marked("with", &self.with),
            Counted::Marks | Counted::Figures if is_narrowed => format!(" on {bearer}"),
            Counted::OpenSides | Counted::UTurns | Counted::Points if is_narrowed => format!(" of {bearer}"),
            _ => String::new(),
        };
        let (feature, marks) = (names.feature, marked("with", &self.marked));
        let centre = match self.from {
            Centre::Figure => format!("the figure's tile{marks}"),
            Centre::Laid => format!("the new tile{marks}"),
            Centre::Feature if marks.is_empty() => feature.to_owned(),
            Centre::Feature | Centre::Tile => format!("{}{marks}", names.tiles()),
        };
        let of = if matches!(self.count, Counted::Marks | Counted::Figures) { "on" } else { "of" };
        let place = match &self.region {
            Region::Feature if self.from == Centre::Laid || self.from == Centre::Figure => {
                format!("{of} {feature} at {centre}")
            }
            Region::Feature => format!("{of} {feature}{}", marked("where it has", &self.marked)),
            Region::Tiles if centre == feature => format!("on {}", names.tiles()),
            Region::Tiles => format!("on {centre}"),
            Region::Footprint(footprint) => format!("{} {centre}", footprint.preposition()),
            Region::Linked { to, through } => {
                let through = if through.is_empty() {
                    String::new()
                } else {
                    format!(", directly or through {}", kinds(through, true, ""))
                };
                match self.count {
                    Counted::Features if to.is_empty() => format!("linked to {centre}{through}"),
                    _ => format!("{of} the {} linked to {centre}{through}", kinds(to, true, "feature")),
                }
            }
            Region::Table => "on the table".into(),
        };
        format!("{bearer} {place}")
    }

    /// "pennant on the city", or "pennants on the city".
    pub fn phrase(&self, several: bool, names: Referents<'_>) -> String {
        let held = if self.count == Counted::Counters { " that they hold" } else { "" };
        let most = self.up_to.map(|most| format!(" (counting at most {most})")).unwrap_or_default();
        format!("{}{held}{}{most}", self.noun(several), self.whereabouts(names))
    }
}

impl Condition {
    /// "there are at most 2 spaces of the city".
    pub fn clause(&self, names: Referents<'_>) -> String {
        let is_one = self.at_most.unwrap_or(self.at_least) <= 1 && (self.at_least > 0 || self.at_most.is_some());
        let verb = match self.count.count {
            Counted::Counters => "they hold",
            _ if is_one => "there is",
            _ => "there are",
        };
        let rank = match self.rank {
            None => "",
            Some(Rank::Most) => ", and nobody has more",
            Some(Rank::Fewest) => ", and nobody has fewer",
        };
        let Count { region, from, marked, on, with, state, .. } = &self.count;
        if *region == Region::Feature && marked.is_empty() && on.is_empty() && with.is_empty() && state.is_none() {
            let place = match from {
                Centre::Laid => " on the new tile",
                Centre::Figure => " on the figure's tile",
                Centre::Feature | Centre::Tile => "",
            };
            return format!("{} has {}{place}{rank}", names.feature, self.amount());
        }
        format!("{verb} {}{}{rank}", self.amount(), self.count.whereabouts(names))
    }
}

impl Unit {
    /// What follows "for each". `owner` is what the short units are counted on.
    pub fn phrase(&self, names: Referents<'_>, owner: &str) -> String {
        match self {
            Self::Count(count) => count.phrase(false, names),
            Self::Neighbour => format!("occupied space around {owner}"),
            Self::Mark(mark) => format!("{mark} on {owner}"),
            Self::Completed(_) => format!("{} beside {owner}", self.noun()),
            _ => format!("{} of {owner}", self.noun()),
        }
    }
}

impl Rate {
    /// As a factor: "2", or "the number of pennants on the city".
    pub fn factor(&self, names: Referents<'_>) -> String {
        match &self.per {
            Unit::Count(count) => format!("the number of {}", count.phrase(true, names)),
            _ => self.points.to_string(),
        }
    }
}

impl FeatureChoice {
    /// "road or city with a pennant".
    fn phrase(&self) -> String {
        let without =
            if self.without.is_empty() { String::new() } else { format!(" with no {}", words::or(&self.without)) };
        let and = if self.with.is_empty() || without.is_empty() { "" } else { " and" };
        format!("{}{}{and}{without}", kinds(&self.kinds, false, "feature"), marked("with", &self.with))
    }
}

impl EventRule {
    /// The whole rule but for its name: lowercase, and without a full stop.
    pub fn sentence(&self) -> String {
        let feature = match self.features.as_ref().map(|features| &features.kinds[..]) {
            Some([only]) if self.is_a_plain_ban() => format!("its {only}"),
            Some([only]) => format!("the {only}"),
            _ => "the feature".into(),
        };
        let names = Referents { feature: &feature };
        let mut conditions: Vec<String> = self.conditions.iter().map(|condition| condition.clause(names)).collect();
        if !self.figures.is_empty() && !self.is_about_a_figure() {
            conditions.insert(0, format!("they have {} on {feature}", a(&self.figure_words())));
        }
        let comma = if self.is_a_plain_ban() { "" } else { "," };
        let proviso =
            if conditions.is_empty() { String::new() } else { format!("{comma} if {}", words::and(conditions)) };
        let deeds = words::and(self.deeds(names));
        let deeds = (!deeds.is_empty()).then(|| format!("{} {deeds}", self.recipient()));
        // A rule that does nothing for its audience still needs one.
        let audience = match self.audience {
            _ if deeds.is_some() || self.when.is_chosen() => String::new(),
            Audience::Player => String::new(),
            Audience::Holders => " while it is held".into(),
            _ => format!(", for {}", self.recipient()),
        };
        let gone = self.send_home.as_ref().map(|figures| format!("every {} goes home", figures.phrase(false, names)));
        let outcome = Vec::from_iter(deeds.into_iter().chain(gone)).join(", and ");
        match self.when {
            _ if self.illegal => format!("{}{audience}{proviso}", self.prohibition()),
            when if when.is_chosen() && outcome.is_empty() => format!("{}{proviso}", self.occasion()),
            when if when.is_chosen() => format!("{}{proviso}; then {outcome}", self.occasion()),
            _ => format!("{}{audience}, {outcome}{proviso}", self.occasion()),
        }
    }

    /// Whether it forbids a tile only by conditions on one kind of feature, which they can name themselves.
    fn is_a_plain_ban(&self) -> bool {
        let is_plain = |features: &FeatureChoice| {
            features.kinds.len() == 1 && features.with.is_empty() && features.without.is_empty()
        };
        let names_it = |condition: &Condition| condition.count.region == Region::Feature;
        self.illegal
            && self.when == Moment::Laid
            && self.features.as_ref().is_some_and(is_plain)
            && self.conditions.iter().any(names_it)
    }

    fn figure_words(&self) -> String {
        if self.figures.is_empty() {
            "follower".into()
        } else {
            words::or(self.figures.iter().map(|name| Figure::noun_for(name)))
        }
    }

    fn new_tile(&self) -> String {
        self.tile.as_ref().filter(|_| !self.is_about_a_figure()).map_or_else(|| "a tile".into(), |tiles| tiles.one())
    }

    /// " on a watchtower tile".
    fn stand(&self) -> String {
        self.tile.as_ref().map(|tiles| format!(" that stands on {}", tiles.one())).unwrap_or_default()
    }

    fn prohibition(&self) -> String {
        let result = match &self.features {
            None => String::new(),
            Some(_) if self.is_a_plain_ban() => String::new(),
            Some(features) if self.when == Moment::Completed => {
                format!(" so that it completes {}", a(&features.phrase()))
            }
            Some(features) => format!(" so that it is part of {}", a(&features.phrase())),
        };
        format!("{} may not be laid{result}", self.new_tile())
    }

    fn occasion(&self) -> String {
        let (tile, feature) = (self.new_tile(), self.features.as_ref().map(FeatureChoice::phrase));
        let pick = || {
            let whose = ["their own", "another player's", "any player's"][self.whose as usize];
            let from = feature
                .as_deref()
                .filter(|&feature| feature != "feature")
                .map(|feature| format!(" from {}", a(feature)));
            format!(
                "the player may send home {whose} {}{}{}",
                self.figure_words(),
                self.stand(),
                from.unwrap_or_default()
            )
        };
        match (self.when, &feature) {
            (Moment::Laid, None) => format!("when {tile} is laid"),
            (Moment::Laid, Some(feature)) => format!("when {tile} is laid as part of {}", a(feature)),
            (Moment::Completed, Some(feature)) if tile == "a tile" => format!("when {} is completed", a(feature)),
            (Moment::Completed, Some(feature)) => format!("when {tile} completes {}", a(feature)),
            (Moment::Incomplete, Some(feature)) => format!("at the end of the game, for each incomplete {feature}"),
            (Moment::End, Some(feature)) => format!("at the end of the game, for each {feature}"),
            (Moment::Completed | Moment::Incomplete | Moment::End, None) => "at the end of the game".into(),
            (Moment::Recall, _) => format!("in place of setting a figure, {}", pick()),
            (Moment::Escape, _) => format!("at the end of a turn, {}", pick()),
        }
    }

    fn recipient(&self) -> String {
        match self.audience {
            Audience::Player if self.when == Moment::Completed => "whoever completes it".into(),
            Audience::Player => "the player".into(),
            Audience::OtherPlayers => "each other player".into(),
            Audience::EachPlayer => "each player".into(),
            Audience::Holders => "whoever has the majority on it".into(),
            Audience::EachFigure if self.when.is_chosen() => "its owner".into(),
            Audience::EachFigure => format!("the owner of each {} on it{}", self.figure_words(), self.stand()),
        }
    }

    /// What the recipient does: "scores 2 for each pennant on the city".
    fn deeds(&self, names: Referents<'_>) -> Vec<String> {
        let owner = if self.features.is_some() { names.feature } else { "the new tile" };
        let each = |unit: &Unit| {
            if *unit == Unit::Whole { String::new() } else { format!(" for each {}", unit.phrase(names, owner)) }
        };
        let mut deeds = Vec::new();
        for Rate { per, points } in &self.rates {
            let verb = if *points < 0 { "loses" } else { "scores" };
            deeds.push(match per {
                Unit::Count(count) if count.count == Counted::Points && points.abs() == 1 => {
                    format!("{verb} the {}", count.phrase(true, names))
                }
                _ => format!("{verb} {}{}", words::counted(points.unsigned_abs() as usize, "point"), each(per)),
            });
        }
        if let (Some(times), Some(last)) = (&self.times, deeds.last_mut()) {
            *last += &format!(", {}times {}", if self.rates.len() > 1 { "all " } else { "" }, times.factor(names));
        }
        for gain in &self.gains {
            let counters = words::counted(gain.each.unsigned_abs() as usize, &format!("{} counter", gain.counter));
            deeds.push(format!("{} {counters}{}", if gain.each < 0 { "gives up" } else { "takes" }, each(&gain.per)));
        }
        if let Some(title) = &self.title {
            let beaten = |record: &Count| {
                format!(" if there are more {} than whenever it was taken before", record.phrase(true, names))
            };
            deeds.push(format!("takes the {}{}", title.name, title.record.as_ref().map(beaten).unwrap_or_default()));
        }
        if self.again {
            deeds.push("takes a further turn (but never a third)".into());
        }
        deeds
    }
}
