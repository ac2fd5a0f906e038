//! The general rule in words, for a rulebook and for a move that is refused.

use super::count_wording::any_of;
use super::{Audience, Counted, EventRule, FeatureChoice, Moment, Rate, Region, State, TileChoice, Unit};
use crate::language::{Phrase, phrase};

impl EventRule {
    /// The whole rule but for its name: lowercase, and without a full stop.
    pub fn wording(&self) -> Phrase {
        let feature = match self.features.as_ref().map(|features| &features.kinds[..]) {
            Some([only]) => Phrase::word(only.name(), 1),
            _ => Phrase::word("feature", 1),
        };
        let mut conditions = Vec::from_iter(self.conditions.iter().map(|condition| condition.clause(&feature)));
        if !self.figures.is_empty() && !self.is_about_a_figure() {
            conditions.insert(0, phrase!("has-figure", figure = self.figure().one()));
        }
        let provided = |what| match conditions.is_empty() {
            true => what,
            false => phrase!("only-if", what = what, conditions = Phrase::and(conditions)),
        };
        let deeds = self.deeds(&feature);
        // A rule that does nothing for its audience still applies only if there is one.
        let needs_audience = deeds.is_empty() && !self.when.is_chosen() && self.audience != Audience::Player;
        let judged =
            |rule| if needs_audience { phrase!("judged-for", rule = rule, who = self.recipient()) } else { rule };
        let mut outcome = Vec::new();
        if !deeds.is_empty() {
            outcome.push(phrase!("does", who = self.recipient(), deeds = Phrase::and(deeds)));
        }
        if let Some(figures) = &self.send_home {
            outcome.push(phrase!("all-go-home", figure = figures.phrase(1, &feature)));
        }
        match self.when.is_chosen() {
            _ if self.illegal => provided(judged(self.prohibition())),
            true if outcome.is_empty() => provided(self.occasion()),
            true => phrase!("rule-after-choice", occasion = provided(self.occasion()), outcome = Phrase::and(outcome)),
            false => provided(judged(phrase!("rule", occasion = self.occasion(), outcome = Phrase::and(outcome)))),
        }
    }

    fn figure(&self) -> Phrase {
        any_of(self.figures.iter().map(String::as_str), 1, "follower")
    }

    /// Adds the tile that a figure must stand on.
    fn standing(&self, figure: Phrase) -> Phrase {
        if let Some(tiles) = &self.tile { phrase!("standing-on", figure = figure, tile = tiles.one()) } else { figure }
    }

    fn new_tile(&self) -> Option<&TileChoice> {
        self.tile.as_ref().filter(|_| !self.is_about_a_figure())
    }

    fn prohibition(&self) -> Phrase {
        let tile = self.new_tile().cloned().unwrap_or_default().one();
        let is_named_by_a_condition = |features: &FeatureChoice| {
            let is_plain = features.kinds.len() == 1 && features.with.is_empty() && features.without.is_empty();
            is_plain && self.conditions.iter().any(|condition| condition.count.region == Region::Feature)
        };
        match &self.features {
            Some(features) if self.when == Moment::Completed => {
                phrase!("ban-completing", tile = tile, feature = features.one())
            }
            Some(features) if is_named_by_a_condition(features) => {
                phrase!("ban-in", tile = tile, feature = features.noun())
            }
            Some(features) => phrase!("ban-joining", tile = tile, feature = features.one()),
            None => phrase!("ban", tile = tile),
        }
    }

    fn occasion(&self) -> Phrase {
        let tile = self.new_tile().cloned().unwrap_or_default().one();
        let Some(features) = &self.features else {
            return if self.when == Moment::Laid { phrase!("when-laid", tile = tile) } else { phrase!("at-the-end") };
        };
        let picked = || {
            let figure = self.standing(phrase!("picked", whose = self.whose.name(), figure = self.figure()));
            if *features == FeatureChoice::default() {
                return figure;
            }
            phrase!("on-features", things = figure, features = features.noun().one())
        };
        match self.when {
            Moment::Laid => phrase!("when-laid-in", tile = tile, feature = features.one()),
            Moment::Completed if self.new_tile().is_none() => phrase!("when-completed", feature = features.one()),
            Moment::Completed => phrase!("when-completed-by", tile = tile, feature = features.one()),
            Moment::Incomplete => phrase!("at-the-end-for", feature = State::Incomplete.of(features.noun())),
            Moment::End => phrase!("at-the-end-for", feature = features.noun()),
            Moment::Recall => phrase!("may-recall", figure = picked()),
            Moment::Escape => phrase!("may-escape", figure = picked()),
        }
    }

    fn recipient(&self) -> Phrase {
        match self.audience {
            Audience::Player if self.when == Moment::Completed => phrase!("the-closer"),
            Audience::Player => phrase!("the-player"),
            Audience::OtherPlayers => phrase!("other-players"),
            Audience::EachPlayer => phrase!("each-player"),
            Audience::Holders => phrase!("holders"),
            Audience::EachFigure if self.when.is_chosen() => phrase!("its-owner"),
            Audience::EachFigure => phrase!("each-owner", figure = self.standing(self.figure())),
        }
    }

    /// What the recipient does: "scores 2 points for each pennant on the city".
    fn deeds(&self, feature: &Phrase) -> Vec<Phrase> {
        let centre = || match self.features {
            Some(_) => phrase!("centre-feature", feature = feature.clone()),
            None => phrase!("centre-laid"),
        };
        let for_each = |amount: Phrase, unit: &Unit| match unit {
            Unit::Whole => amount,
            _ => phrase!("for-each", amount = amount, thing = unit.phrase(feature, centre())),
        };
        let mut deeds = Vec::new();
        for Rate { per, points } in &self.rates {
            let amount = match per {
                Unit::Count(count) if count.count == Counted::Points && points.abs() == 1 => {
                    phrase!("the-points", points = count.phrase(Phrase::SEVERAL, feature))
                }
                _ => for_each(Phrase::counted(points.unsigned_abs(), "point"), per),
            };
            deeds.push(if *points < 0 {
                phrase!("loses", points = amount)
            } else {
                phrase!("scores", points = amount)
            });
        }
        if let Some(times) = &self.times {
            deeds = vec![phrase!("times", points = Phrase::and(deeds), factor = times.factor(feature))];
        }
        for gain in &self.gains {
            let number = gain.each.unsigned_abs();
            let counters = for_each(Phrase::Counter(gain.counter.clone(), number).after(number), &gain.per);
            deeds.push(match gain.each {
                ..0 => phrase!("gives-up", counters = counters),
                0.. => phrase!("takes", counters = counters),
            });
        }
        if let Some(title) = &self.title {
            let deed = phrase!("takes-title", title = Phrase::Piece(title.name.clone(), 1));
            deeds.push(match &title.record {
                Some(record) => phrase!("if-record", deed = deed, things = record.phrase(Phrase::SEVERAL, feature)),
                None => deed,
            });
        }
        if self.again {
            deeds.push(phrase!("takes-a-turn"));
        }
        deeds
    }
}
