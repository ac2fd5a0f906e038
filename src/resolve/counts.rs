//! A count as written into a resolved one, which asks only for what its rule has at hand.

use std::sync::Arc;

use super::kinds::find;
use super::mistakes::bad_value;
use super::terms::{self, Term, at_least_one};
use super::vocabulary::Vocabulary;
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::*;
use crate::syntax::*;
use crate::text::{fold, words};

/// For `if`, `each`, `gain` and `lose`. Each count may walk the whole table.
const MAX_COUNTS: usize = 16;

/// What a rule has at hand when it is tried.
#[derive(Clone, Copy, Default)]
pub(super) struct AtHand<'a> {
    /// The kinds that its feature may be of. Empty for any.
    pub feature: Option<&'a [Feature]>,
    pub figure: bool,
    pub laid_tile: bool,
    pub player: bool,
    /// Whether features have a worth to ask for. They have none while that is being worked out.
    pub worth: bool,
}

pub(super) struct Counting<'a> {
    pub names: &'a Vocabulary<'a>,
    pub at_hand: AtHand<'a>,
}

fn each_of<T>(
    names: &Option<NameList>,
    key: &str,
    resolve: impl Fn(Term<'_>) -> Result<T, Diagnostic>,
) -> Result<Unordered<T>, Diagnostic> {
    let Some(names) = names else { return Ok(Unordered::default()) };
    at_least_one(names, key)?.into_iter().map(resolve).collect()
}

pub(super) fn features(kinds: &Kinds, names: &Option<NameList>, key: &str) -> Result<Unordered<Feature>, Diagnostic> {
    each_of(names, key, |name| terms::feature(kinds, name))
}

/// Marks that at least one of some kinds of feature can bear.
pub(super) fn marks(
    kinds: &Kinds,
    bearers: &[Feature],
    names: &Option<NameList>,
    key: &str,
) -> Result<Unordered<Mark>, Diagnostic> {
    each_of(names, key, |name| terms::mark_on_any(kinds, bearers, name))
}

pub(super) fn check_length(length: usize, span: Span, key: &str) -> Result<(), Diagnostic> {
    if length <= MAX_COUNTS {
        return Ok(());
    }
    let message = format!("`{key}` has more than {MAX_COUNTS} entries");
    Err(Diagnostic::new(Code::TooComplex, span, message).help("leave some out, or spread them over several rules"))
}

/// The keys that say something about a sort of thing, beside `every` and `up-to`.
fn keys_for(counted: Counted) -> &'static [&'static str] {
    match counted {
        Counted::Spaces | Counted::Tiles => &["with", "in"],
        Counted::EmptySpaces => &["in"],
        Counted::Marks => &["of", "on", "with", "state", "different", "in"],
        Counted::Features => &["of", "with", "state", "different", "in"],
        Counted::Figures => &["of", "on", "with", "state", "whose", "different", "in"],
        Counted::Counters => &["of", "different"],
        Counted::OpenSides | Counted::UTurns | Counted::Points => &["of", "with", "state", "in"],
    }
}

fn check_keys(written: &WrittenCount) -> Result<(), Diagnostic> {
    let of_list = |names: &Option<NameList>| names.as_ref().map(|names| names.span);
    // Each with the key that it stands or falls with.
    let given = [
        ("of", "of", of_list(&written.of)),
        ("on", "on", of_list(&written.on)),
        ("with", "with", of_list(&written.with)),
        ("state", "state", written.state.map(|state| state.span)),
        ("whose", "whose", written.whose.map(|whose| whose.span)),
        ("different", "different", written.different.map(|different| different.span)),
        ("in", "in", written.region.as_ref().map(|region| region.span)),
        ("from", "in", written.from.map(|from| from.span)),
        ("marked", "in", of_list(&written.marked)),
    ];
    let known = keys_for(written.count.value);
    for (key, needs, span) in given {
        if let Some(span) = span.filter(|_| !known.contains(&needs)) {
            return Err(bad_value(span, format!("`{key}` says nothing about what is counted here"), "remove it")
                .label(
                    written.count.span,
                    format!("this takes {}", words::and(known.iter().map(|key| format!("`{key}`")))),
                ));
        }
    }
    let is_linked = written.region.as_ref().is_some_and(|region| fold(region) == "linked");
    match of_list(&written.to).or(of_list(&written.through)) {
        Some(span) if !is_linked => Err(bad_value(span, "this is only for linked features", "add in = \"linked\"")),
        _ => Ok(()),
    }
}

impl Counting<'_> {
    pub fn count(&self, written: &WrittenCount) -> Result<Count, Diagnostic> {
        check_keys(written)?;
        let (kinds, counted) = (self.names.kinds, written.count);
        let region = self.region(written)?;
        let from = self.centre(written, &region)?;
        let mut count = Count::new(counted.value, region, from);
        count.state = written.state.map(|state| state.value);
        count.whose = written.whose.map_or(Whose::Any, |whose| whose.value);
        count.different = written.different.is_some_and(|different| different.value);
        count.marked = marks(kinds, &[], &written.marked, "marked")?;
        count.up_to = written.up_to.map(|most| most.value);
        count.every = written.every.map_or(1, |every| every.value);
        self.narrow(&mut count, written)?;
        if let Some(zero) = [written.every, written.up_to].into_iter().flatten().find(|number| number.value == 0) {
            return Err(bad_value(zero.span, "this must be 1 or more", "write a greater number, or remove it"));
        }
        if count.is_personal() && !self.at_hand.player {
            let span = written.whose.map_or(counted.span, |whose| whose.span);
            return Err(bad_value(span, "this rule is for no player in particular", "count something on the table"));
        }
        if counted.value == Counted::Points && !self.at_hand.worth {
            let help = "count `points` in a [[rules.event]]; to scale a score, give it `times` or `divide`";
            return Err(bad_value(counted.span, "a feature's points are not known yet when this is counted", help));
        }
        if counted.value == Counted::EmptySpaces
            && !matches!(&count.region, Region::Footprint(shape) if !shape.spaces.is_empty())
        {
            let help = "add a footprint with `spaces`, as in = \"around\" is";
            return Err(bad_value(counted.span, "there are no empty spaces here to count", help));
        }
        Ok(count)
    }

    /// Takes in `of`, `on` and `with`, whose names are of another sort for each sort of thing.
    fn narrow(&self, count: &mut Count, written: &WrittenCount) -> Result<(), Diagnostic> {
        let kinds = self.names.kinds;
        let names_of = |marks: Unordered<Mark>| marks.iter().map(|mark| mark.name.clone()).collect();
        count.on = features(kinds, &written.on, "on")?;
        match count.count {
            Counted::Spaces | Counted::EmptySpaces | Counted::Tiles => {
                count.with = each_of(&written.with, "with", |name| terms::thing(kinds, name))?;
                return Ok(());
            }
            Counted::Marks if count.region == Region::Feature && count.on.is_empty() => {
                count.of = names_of(marks(kinds, self.at_hand.feature.unwrap_or_default(), &written.of, "of")?);
            }
            Counted::Marks if count.on.is_empty() => {
                count.of =
                    names_of(each_of(&written.of, "of", |name| find(kinds, &kinds.marks, name, "mark").cloned())?);
            }
            Counted::Marks => count.of = names_of(marks(kinds, &count.on, &written.of, "of")?),
            Counted::Figures => {
                count.of = each_of(&written.of, "of", |name| Ok(self.names.figure(name)?.name.clone()))?
            }
            Counted::Counters => {
                count.of = each_of(&written.of, "of", |name| self.names.counter(name))?;
                count.is_of_a_title = matches!(&count.of[..], [only] if self.names.titles.contains(only));
            }
            Counted::Features | Counted::OpenSides | Counted::UTurns | Counted::Points => {
                count.on = features(kinds, &written.of, "of")?;
            }
        }
        count.with = names_of(marks(kinds, &count.on, &written.with, "with")?);
        Ok(())
    }

    fn region(&self, written: &WrittenCount) -> Result<Region, Diagnostic> {
        let Some(name) = &written.region else {
            return Ok(match self.at_hand {
                _ if written.count.value == Counted::Counters => Region::Table,
                AtHand { feature: Some(_), .. } => Region::Feature,
                AtHand { laid_tile: true, .. } => Region::Tiles,
                _ => Region::Table,
            });
        };
        Ok(match &*fold(name) {
            "feature" if self.at_hand.feature.is_none() => return Err(no_feature(name.span)),
            "feature" => Region::Feature,
            "tiles" => Region::Tiles,
            "table" => Region::Table,
            "linked" => Region::Linked {
                to: features(self.names.kinds, &written.to, "to")?,
                through: features(self.names.kinds, &written.through, "through")?,
            },
            _ => Region::Footprint(self.names.footprint(name.borrowed())?),
        })
    }

    fn centre(&self, written: &WrittenCount, region: &Region) -> Result<Centre, Diagnostic> {
        let AtHand { feature, figure, laid_tile, .. } = self.at_hand;
        if *region == Region::Table {
            let narrowed = written.from.map(|from| from.span).or(written.marked.as_ref().map(|marks| marks.span));
            let needless =
                |span| Err(bad_value(span, "the whole table is reckoned from nothing", "remove this, or change `in`"));
            return narrowed.map_or(Ok(Centre::Feature), needless);
        }
        let Some(from) = written.from else {
            return match region {
                Region::Tiles | Region::Footprint(_) if figure => Ok(Centre::Figure),
                _ if feature.is_some() => Ok(Centre::Feature),
                _ if laid_tile => Ok(Centre::Laid),
                _ => Err(no_feature(written.region.as_ref().map_or(written.count.span, |region| region.span))),
            };
        };
        match from.value {
            Centre::Figure if !figure => Err(bad_value(
                from.span,
                "this rule is about no one figure",
                "remove this, or write an event with for = \"each-figure\"",
            )),
            Centre::Feature | Centre::Tile if feature.is_none() => Err(no_feature(from.span)),
            Centre::Laid if !laid_tile => Err(bad_value(
                from.span,
                "this rule may be tried when no tile has just been laid",
                "reckon from the \"feature\"",
            )),
            centre => Ok(centre),
        }
    }

    pub fn conditions(&self, written: &[Spanned<WrittenCondition>]) -> Result<Unordered<Condition>, Diagnostic> {
        if let Some(last) = written.last() {
            check_length(written.len(), last.span, "if")?;
        }
        written.iter().map(|condition| self.condition(condition)).collect()
    }

    fn condition(&self, written: &WrittenCondition) -> Result<Condition, Diagnostic> {
        let mut count = WrittenCount::from(written);
        if let Some(rank) = written.rank {
            match written.count.value {
                Counted::Figures => _ = count.whose.get_or_insert(Spanned::new(Whose::Own, rank.span)),
                Counted::Counters => {}
                _ => {
                    return Err(bad_value(
                        rank.span,
                        "this is the same for every player",
                        "rank \"counters\" or \"figures\"",
                    ));
                }
            }
        }
        let (at_most, rank) = (written.at_most.map(|most| most.value), written.rank.map(|rank| rank.value));
        let usual = u32::from(at_most.is_none() && rank != Some(Rank::Fewest));
        let at_least = written.at_least.map_or(usual, |least| least.value);
        let ceiling = [written.at_most, written.up_to].into_iter().flatten().find(|most| most.value < at_least);
        if let Some(most) = ceiling {
            let message = "this is less than `at-least`, so the rule never applies";
            return Err(bad_value(most.span, message, "raise the one, or lower the other"));
        }
        Ok(Condition { count: self.count(&count)?, at_least, at_most, rank })
    }

    /// The entries of `each`.
    pub fn terms(&self, written: &[Spanned<WrittenTerm>]) -> Result<Vec<Spanned<Rate>>, Diagnostic> {
        let mut rates = Vec::new();
        for term in written {
            check_length(rates.len() + 1, term.span, "each")?;
            let per = Unit::Count(Arc::new(self.count(&WrittenCount::from(&term.value))?));
            rates.push(Spanned::new(Rate { per, points: terms::points(term.points)? }, term.points.span));
        }
        Ok(rates)
    }

    /// A number up to `most`, or one for each of something.
    pub fn amount(&self, written: &WrittenAmount, most: u32) -> Result<Rate, Diagnostic> {
        match &written.value {
            ShortOrLong::Short(number) if *number > most => {
                Err(bad_value(written.span, "this is too many", format!("write a number from 0 to {most}")))
            }
            ShortOrLong::Short(number) => Ok(Rate { per: Unit::Whole, points: *number as i32 }),
            ShortOrLong::Long(count) => Ok(Rate { per: Unit::Count(Arc::new(self.count(count)?)), points: 1 }),
        }
    }
}

pub(super) fn no_feature(span: Span) -> Diagnostic {
    bad_value(
        span,
        "this needs a feature, and the rule is about none",
        "give the rule a line such as feature = \"city\"",
    )
}
