//! Points, and what they are for.

use super::grid::Space;
use super::network::Player;
use super::rulebook::Rulebook;
use crate::diag::{Code, Diagnostic};
use crate::language::{Phrase, phrase};
use crate::model::{Condition, Feature, Mark, State, SupplyRule, Unit};
use crate::text::words;

/// Scoring stops counting here, so an award of this many points stands for any greater number.
const TOO_MANY_POINTS: u64 = u32::MAX as u64;

/// Points for one player.
#[derive(Debug, Clone)]
pub(crate) struct Award {
    pub player: Player,
    pub points: i64,
    pub source: Source,
    /// A part of the feature, or of the tile that earned a bonus.
    pub at: Space,
    pub(super) details: Vec<Detail>,
}

/// Something that went into the points.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Detail {
    Count(Unit, u32),
    Mark(Mark),
    Figure(String),
    Condition(Box<Condition>),
    /// This many of a farm's cities fall under the rule.
    Supply(Box<SupplyRule>, u32),
    Times(Unit, u32),
    Divided(u32),
}

/// What earns points, by its index in the rulebook.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    Feature(usize, State),
    /// Events that share a name are one source, under the first of them.
    Bonus(usize),
}

/// What earns points, for a script: either a feature in a state, or a bonus.
#[derive(Debug, Clone, Default, PartialEq, serde::Serialize, schemars::JsonSchema)]
pub(crate) struct Origin {
    /// The kind of feature, such as "city" or "farm".
    pub feature: Option<String>,
    /// The feature's state. A farm is always incomplete.
    pub state: Option<State>,
    /// The name of the bonus or event.
    pub bonus: Option<String>,
}

impl Award {
    /// Fails if there are more points than can be counted. Whoever reports points asks this first.
    pub fn check(&self, book: &Rulebook) -> Result<(), Diagnostic> {
        if self.points.unsigned_abs() < TOO_MANY_POINTS {
            return Ok(());
        }
        let mut multipliers = self.details.iter().filter_map(|detail| match detail {
            Detail::Supply(rule, _) if rule.times > 1 => Some(rule.span),
            _ => None,
        });
        let (span, help) = match multipliers.next_back() {
            Some(span) => (span, "the `times` of all the supply entries that apply are multiplied: lower some"),
            None => (book.packs.last().map(|pack| pack.id_span).unwrap_or_default(), "lower the rates for it"),
        };
        let (what, most) = (words::a(&self.source.name(book)), TOO_MANY_POINTS - 1);
        let message = format!("{what} scores more than {most} points, which is the most that can be counted");
        Err(Diagnostic::new(Code::TooComplex, span, message).help(help))
    }

    /// "city, 2 spaces and 1 pennant, besieged".
    pub fn reason(&self, book: &Rulebook) -> Phrase {
        let (mut counts, mut remarks) = (Vec::new(), Vec::new());
        for (index, detail) in self.details.iter().enumerate() {
            match detail {
                Detail::Count(Unit::Whole, _) | Detail::Count(_, 0) => {}
                Detail::Count(unit, count) => counts.push(unit.noun(*count).after(*count)),
                // Several rules may ask for one mark or figure.
                Detail::Mark(_) | Detail::Figure(_) | Detail::Condition(_)
                    if self.details[..index].contains(detail) => {}
                Detail::Mark(mark) => remarks.push(Phrase::word(&mark.name, 1)),
                Detail::Figure(figure) => remarks.push(Phrase::word(figure, 1)),
                Detail::Condition(condition) => remarks.push(condition.amount()),
                Detail::Supply(rule, count) => {
                    let marks = Phrase::and(rule.subject.with.iter().map(|mark| Phrase::word(&mark.name, 1)));
                    let cities = match rule.subject.with.first().map(|mark| Phrase::IsNamed(mark.name.clone())) {
                        Some(named) => phrase!("marked-cities", n = *count, marks = marks, named = named),
                        None => Phrase::from(*count),
                    };
                    remarks.push(phrase!("supply-remark", cities = cities, n = rule.times));
                }
                Detail::Times(Unit::Whole, factor) => remarks.push(phrase!("times-remark", factor = *factor)),
                Detail::Times(unit, count) => {
                    remarks.push(phrase!("times-remark", factor = unit.noun(*count).after(*count)));
                }
                Detail::Divided(divisor) => remarks.push(phrase!("divided-remark", n = *divisor)),
            }
        }
        let counts = (!counts.is_empty()).then(|| Phrase::and(counts));
        Phrase::joined("comma", [self.source.phrase(book)].into_iter().chain(counts).chain(remarks))
    }
}

impl Source {
    pub fn origin(self, book: &Rulebook) -> Origin {
        match self {
            Self::Feature(index, state) => {
                Origin { feature: Some(book.features[index].feature.to_string()), state: Some(state), bonus: None }
            }
            Self::Bonus(index) => Origin { bonus: Some(book.events[index].name.clone()), ..Origin::default() },
        }
    }

    /// "city", "incomplete city", "farm", or a bonus's name.
    pub fn name(self, book: &Rulebook) -> String {
        self.phrase(book).to_string()
    }

    fn phrase(self, book: &Rulebook) -> Phrase {
        match self {
            Self::Feature(index, state) => {
                let feature = &book.features[index].feature;
                let noun = Phrase::word(feature.name(), 1);
                if state == State::Incomplete && *feature != Feature::Farm { state.of(noun) } else { noun }
            }
            Self::Bonus(index) => Phrase::text(&book.events[index].name),
        }
    }
}
