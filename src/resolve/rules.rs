//! A pack's rules as written into resolved rules.

use super::identity::free_text;
use super::kinds::find;
use super::mistakes::bad_value;
use super::terms::{self, Term, at_least_one, listed};
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::*;
use crate::syntax::*;
use crate::text::words;

/// Each rule is tried whenever something scores, so their number needs a bound.
const MAX_RULES: usize = 1000;
const MAX_POINTS: i32 = 1000;
const MAX_TIMES: u32 = 100;

/// Resolves the `[rules]` tables of one pack's files. `inherited` are the rules of the packs that it requires.
pub(crate) fn rules<'a>(
    tables: impl Iterator<Item = &'a WrittenRules>,
    pack: &str,
    kinds: &Kinds,
    inherited: &[&Rules],
    diagnostics: &mut Sink,
) -> Rules {
    let mut resolver = RuleResolver { pack, kinds, rules: Rules::default(), deductions: Vec::new(), entries: 0 };
    for table in tables {
        resolver.each(&table.score, RuleResolver::score, diagnostics);
        resolver.each(&table.supply, RuleResolver::supply, diagnostics);
        resolver.each(&table.escape, RuleResolver::escape, diagnostics);
        resolver.each(&table.bonus, RuleResolver::bonus, diagnostics);
        resolver.each(&table.place, RuleResolver::place, diagnostics);
        resolver.each(table.hand.as_slice(), RuleResolver::hand, diagnostics);
        if let Some(figures) = &table.figures {
            resolver.figures(figures);
        }
        if let Some(helpers) = &table.helpers {
            diagnostics.keep(resolver.helpers(helpers));
        }
    }
    if diagnostics.is_empty() {
        resolver.check_deductions(inherited, diagnostics);
    }
    resolver.rules
}

struct RuleResolver<'a> {
    pack: &'a str,
    kinds: &'a Kinds,
    rules: Rules,
    /// The negative rates, each with the index of its score rule. They mean something only beside a positive one.
    deductions: Vec<(usize, Spanned<Unit>)>,
    entries: usize,
}

/// The rates of a table, and `points` for the whole.
fn rates(
    table: &WrittenRates,
    whole: Option<Spanned<i32>>,
    unit: impl Fn(Term<'_>) -> Result<Unit, Diagnostic>,
) -> Result<Vec<Spanned<Rate>>, Diagnostic> {
    let mut rates: Vec<Spanned<Rate>> = Vec::new();
    let named = table.0.iter().map(|(name, points)| (unit(name.borrowed()), *points));
    for (per, points) in whole.map(|points| (Ok(Unit::Whole), points)).into_iter().chain(named) {
        // A key is not in quotes, so the usual replacement of a value does not fit it.
        let per = per.map_err(Diagnostic::with_bare_replacement)?;
        if points.abs() > MAX_POINTS {
            let help = format!("write a number from -{MAX_POINTS} to {MAX_POINTS}");
            return Err(bad_value(points.span, "this is too many points", help));
        }
        if let Some(earlier) = rates.iter().find(|rate| rate.per == per) {
            return Err(bad_value(points.span, "this rate is given twice", "remove one of the two")
                .label(earlier.span, "first given here"));
        }
        rates.push(Spanned::new(Rate { per, points: points.value }, points.span));
    }
    Ok(rates)
}

impl RuleResolver<'_> {
    fn each<W>(
        &mut self,
        written: &[Spanned<W>],
        resolve: impl Fn(&mut Self, &Spanned<W>) -> Result<(), Diagnostic>,
        diagnostics: &mut Sink,
    ) {
        for entry in written {
            self.entries += 1;
            if self.entries <= MAX_RULES {
                diagnostics.keep(resolve(self, entry));
            } else if self.entries == MAX_RULES + 1 {
                let message = format!("this pack has more than {MAX_RULES} rules");
                diagnostics.push(Diagnostic::new(Code::TooComplex, entry.span, message).help("leave some out"));
            }
        }
    }

    fn score(&mut self, written: &Spanned<WrittenScore>) -> Result<(), Diagnostic> {
        for subject in terms::subjects(self.kinds, &written.feature, &written.with, &written.without)? {
            let feature = &subject.feature;
            if *feature == Feature::Farm
                && let Some(Spanned { value: State::Completed, span }) = written.when
            {
                return Err(bad_value(span, "a farm is never completed", "remove `when`: farms score at the end"));
            }
            let own = rates(&written.per, written.points, |name| terms::unit_of(self.kinds, feature, name))?;
            let around = rates(&written.around, None, |name| terms::unit_around(self.kinds, feature, name))?;
            let rates = [own, around].concat();
            if rates.is_empty() {
                return Err(gives_nothing(written.span, "per = { space = 1 }"));
            }
            for rate in rates.iter().filter(|rate| rate.points < 0) {
                self.deductions.push((self.rules.score.len(), Spanned::new(rate.per.clone(), rate.span)));
            }
            let (when, rates) = (written.when.map(|when| when.value), rates.into_iter().map(|rate| rate.value));
            self.rules.score.push(ScoreRule { subject, when, figure: written.figure, rates: rates.collect() });
        }
        Ok(())
    }

    fn supply(&mut self, written: &Spanned<WrittenSupply>) -> Result<(), Diagnostic> {
        if written.times.value > MAX_TIMES {
            let help = format!("write a number from 0 to {MAX_TIMES}");
            return Err(bad_value(written.times.span, "this is too many times", help));
        }
        for subject in terms::subjects(self.kinds, &written.feature, &written.with, &written.without)? {
            if !matches!(&subject.feature, Feature::Segment(terrain) if terrain.is_area()) {
                let message = format!("farms do not count {}", words::plural(subject.feature.name()));
                return Err(bad_value(written.feature.span, message, "write \"city\", or a terrain that is like it"));
            }
            self.rules.supply.push(SupplyRule { subject, times: written.times.value, span: written.times.span });
        }
        Ok(())
    }

    fn escape(&mut self, written: &Spanned<WrittenEscape>) -> Result<(), Diagnostic> {
        let site = |name| find(self.kinds, &self.kinds.sites, name, "site").cloned();
        let through: Unordered<SiteKind> =
            at_least_one(&written.through, "through")?.into_iter().map(site).collect::<Result<_, _>>()?;
        for subject in terms::subjects(self.kinds, &written.feature, &written.with, &None)? {
            self.rules.escape.push(EscapeRule { subject, through: through.clone() });
        }
        Ok(())
    }

    /// The pack's own tiles, where nothing narrows the choice.
    fn tiles_or_own(&self, with: &Option<NameList>, shape: Option<Shape>) -> Result<TileChoice, Diagnostic> {
        let tiles = terms::tiles(self.kinds, &listed(with), shape)?;
        let pack = (tiles == TileChoice::default()).then(|| self.pack.to_owned());
        Ok(TileChoice { pack, ..tiles })
    }

    fn bonus(&mut self, written: &Spanned<WrittenBonus>) -> Result<(), Diagnostic> {
        let tiles = terms::tiles(self.kinds, &listed(&written.with), written.shape)?;
        let near = match &written.near {
            Some(near) => Some(terms::tiles(self.kinds, &at_least_one(near, "near")?, None)?),
            None => None,
        };
        let on_tile = rates(&written.per, written.points, |name| terms::unit_on_tile(self.kinds, name))?;
        let completed = rates(&written.completes, None, |name| terms::unit_completed(self.kinds, name))?;
        let rates = [on_tile, completed].concat();
        if let Some(negative) = rates.iter().find(|rate| rate.points < 0) {
            return Err(bad_value(negative.span, "a bonus cannot take points away", "write 0 or more"));
        }
        if rates.is_empty() {
            return Err(gives_nothing(written.span, "per = { pennant = 1 }"));
        }
        let name = free_text(&written.name).unwrap_or_else(|| match &near {
            _ if !tiles.with.is_empty() => format!("{} bonus", tiles.with.join(" ")),
            Some(near) => format!("bonus near {}", near.with.join(" ")),
            None => "bonus".into(),
        });
        let rates = rates.into_iter().map(|rate| rate.value).collect();
        self.rules.bonus.push(BonusRule { name, tiles, near, rates, times: written.times });
        Ok(())
    }

    fn place(&mut self, written: &Spanned<WrittenPlacing>) -> Result<(), Diagnostic> {
        let tiles = self.tiles_or_own(&written.with, written.shape)?;
        self.rules.place.push(PlaceRule { tiles, only: written.only });
        Ok(())
    }

    fn hand(&mut self, written: &Spanned<WrittenHand>) -> Result<(), Diagnostic> {
        let given = [written.one, written.two, written.three, written.four, written.five, written.six];
        let mut last = given.into_iter().flatten().next().ok_or_else(|| {
            let help = "add lines such as `2 = 3`, which gives three tiles to each of two players";
            bad_value(written.span, "this does not say how many tiles a player holds", help)
        })?;
        let each = given.map(|count| {
            last = count.unwrap_or(last);
            last
        });
        let tiles = self.tiles_or_own(&written.with, written.shape)?;
        self.rules.hand.push(HandRule { tiles, each });
        Ok(())
    }

    fn figures(&mut self, written: &WrittenFigures) {
        let given = [(Figure::Follower, written.follower), (Figure::Big, written.big), (Figure::Pig, written.pig)];
        for (figure, count) in given {
            let Some(count) = count else { continue };
            self.rules.figures.push(Stock { figure, count });
        }
    }

    fn helpers(&mut self, written: &WrittenHelpers) -> Result<(), Diagnostic> {
        for (figure, features) in [(Figure::Builder, &written.builder), (Figure::Pig, &written.pig)] {
            for name in listed(features) {
                let feature = terms::feature(self.kinds, name)?;
                self.rules.helpers.push(HelperRule { figure, feature });
            }
        }
        Ok(())
    }

    fn check_deductions(&self, inherited: &[&Rules], diagnostics: &mut Sink) {
        for (index, unit) in &self.deductions {
            let own = &self.rules.score[*index];
            let all = inherited.iter().flat_map(|rules| &rules.score).chain(&self.rules.score);
            let mut rates = all.filter(|rule| rule.overlaps(own)).flat_map(|rule| &rule.rates);
            if rates.any(|rate| rate.per == unit.value && rate.points > 0) {
                continue;
            }
            let feature = words::a(own.subject.feature.name());
            let message = format!("no rule gives such {feature} points for this, so there are none to take");
            let idle = Diagnostic::new(Code::IdleDeduction, unit.span, message)
                .help("no rate goes below zero: lower one that exists, as in with = [\"a-mark\"], per = { space = -1 }")
                .help("if another pack gives those points, add it to `requires`");
            diagnostics.push(idle);
        }
    }
}

fn gives_nothing(span: Span, example: &str) -> Diagnostic {
    bad_value(span, "this rule gives no points", format!("add a line such as {example}, or points = 2"))
}
