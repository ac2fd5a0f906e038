//! A pack's rules as written into resolved rules.

use super::counts::{AtHand, Counting};
use super::identity::{free_text, required_text};
use super::kinds::find;
use super::mistakes::bad_value;
use super::terms::{self, MAX_TIMES, at_least_one, listed, rates};
use super::vocabulary::{KnownPack, Vocabulary};
use super::{events, figures};
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::*;
use crate::syntax::*;
use crate::text::{fold, words};

/// Each rule is tried whenever something scores, so their number needs a bound.
const MAX_RULES: usize = 1000;

/// A pack's rules, and where each of its entries is written, with what came of it.
pub(crate) struct ResolvedRules {
    pub rules: Rules,
    pub entries: Vec<Spanned<Rules>>,
}

/// Resolves the `[rules]` tables of one pack's files. `packs` are those that it requires, and then itself.
pub(crate) fn rules(
    tables: &[&WrittenRules],
    kinds: &Kinds,
    packs: &[KnownPack<'_>],
    diagnostics: &mut Sink,
) -> ResolvedRules {
    let names = Vocabulary::inherited(kinds, packs);
    let mut resolver = RuleResolver { names, rules: Rules::default(), deductions: Vec::new(), entries: Vec::new() };
    for table in tables {
        resolver.declare(table, diagnostics);
    }
    let mut rules = std::mem::take(&mut resolver.rules);
    // A name whose declaration is wrong would be unknown wherever it is used.
    if diagnostics.has_errors() {
        return ResolvedRules { rules, entries: Vec::new() };
    }
    for table in tables {
        resolver.each(&table.score, RuleResolver::score, diagnostics);
        resolver.each(&table.supply, RuleResolver::supply, diagnostics);
        resolver.each(&table.escape, RuleResolver::escape, diagnostics);
        resolver.each(&table.bonus, RuleResolver::bonus, diagnostics);
        resolver.each(&table.place, RuleResolver::place, diagnostics);
        resolver.each(table.hand.as_slice(), RuleResolver::hand, diagnostics);
        resolver.each(&table.event, RuleResolver::event, diagnostics);
        resolver.each(&table.complete, RuleResolver::complete, diagnostics);
        resolver.each(&table.stack, RuleResolver::stack, diagnostics);
        resolver.each(&table.tableau, RuleResolver::tableau, diagnostics);
        resolver.each(&table.by_hand, RuleResolver::by_hand, diagnostics);
    }
    for entry in &resolver.entries {
        rules.extend(entry);
    }
    if diagnostics.is_empty() {
        resolver.check_deductions(&rules, diagnostics);
    }
    ResolvedRules { rules, entries: resolver.entries }
}

struct RuleResolver<'a> {
    names: Vocabulary<'a>,
    /// What has come of the entry at hand.
    rules: Rules,
    /// The negative rates, each with its score rule. They mean something only beside a positive one.
    deductions: Vec<(ScoreRule, Spanned<Unit>)>,
    entries: Vec<Spanned<Rules>>,
}

impl RuleResolver<'_> {
    /// Takes in the names that a table brings, which any entry of any of the pack's files may use.
    fn declare(&mut self, table: &WrittenRules, diagnostics: &mut Sink) {
        let mut stocks: Vec<_> = table.figures.0.iter().collect();
        // The export lists the built-in figures first, and in their own order.
        stocks.sort_by_key(|(name, _)| self.names.figures.iter().take_while(|known| known.name != fold(name)).count());
        for (name, written) in stocks {
            diagnostics.keep(figures::stock(&mut self.names, &mut self.rules, name, written));
        }
        if let Some(helpers) = &table.helpers {
            diagnostics.keep(figures::helpers(self.names.kinds, &mut self.rules, helpers));
        }
        for (name, written) in &table.footprints.0 {
            self.rules.footprints.extend(diagnostics.keep(self.names.declare_footprint(name, written)));
        }
        for event in table.event.iter().take(MAX_RULES) {
            events::declare_counters(&mut self.names, event);
        }
    }

    fn each<W>(
        &mut self,
        written: &[Spanned<W>],
        resolve: impl Fn(&mut Self, &Spanned<W>) -> Result<(), Diagnostic>,
        diagnostics: &mut Sink,
    ) {
        for entry in written.iter().take((MAX_RULES + 1).saturating_sub(self.entries.len())) {
            if self.entries.len() < MAX_RULES {
                diagnostics.keep(resolve(self, entry));
            } else {
                let message = format!("this pack has more than {MAX_RULES} rules");
                diagnostics.push(Diagnostic::new(Code::TooComplex, entry.span, message).help("leave some out"));
            }
            self.entries.push(Spanned::new(std::mem::take(&mut self.rules), entry.span));
        }
    }

    fn score(&mut self, written: &Spanned<WrittenScore>) -> Result<(), Diagnostic> {
        let kinds = self.names.kinds;
        let subjects = terms::subjects(kinds, &written.feature, &written.with, &written.without)?;
        let features: Vec<Feature> = subjects.iter().map(|subject| subject.feature.clone()).collect();
        let at_hand = AtHand { feature: Some(&features), player: true, ..AtHand::default() };
        let counting = Counting { names: &self.names, at_hand };
        let figure = written.figure.as_ref().map(|name| self.names.figure(name.borrowed())).transpose()?;
        let (conditions, each) = (counting.conditions(&written.conditions)?, counting.terms(&written.each)?);
        let times = written.times.as_ref().map(|times| counting.amount(times, MAX_TIMES)).transpose()?;
        if let Some(divide) = written.divide.filter(|divide| !(1..=MAX_TIMES).contains(&divide.value)) {
            return Err(bad_value(
                divide.span,
                "a score cannot be divided by this",
                format!("write a number from 1 to {MAX_TIMES}"),
            ));
        }
        for subject in subjects {
            let feature = &subject.feature;
            if *feature == Feature::Farm
                && let Some(Spanned { value: State::Completed, span }) = written.when
            {
                return Err(bad_value(span, "a farm is never completed", "remove `when`: farms score at the end"));
            }
            let own = rates(&written.per, written.points, |name| terms::unit_of(kinds, feature, name))?;
            let around = rates(&written.around, None, |name| terms::unit_around(kinds, feature, name))?;
            let rates = [own, around, each.clone()].concat();
            if rates.is_empty() && times.is_none() && written.divide.is_none() {
                return Err(gives_nothing(written.span, "per = { space = 1 }"));
            }
            let rule = ScoreRule {
                subject,
                when: written.when.map(|when| when.value),
                figure: figure.map(|figure| figure.name.clone()),
                conditions: conditions.clone(),
                rates: rates.iter().map(|rate| rate.value.clone()).collect(),
                times: times.clone(),
                divide: written.divide.map_or(1, |divide| divide.value),
            };
            for rate in rates.iter().filter(|rate| rate.points < 0) {
                self.deductions.push((rule.clone(), Spanned::new(rate.per.clone(), rate.span)));
            }
            self.rules.score.push(rule);
        }
        Ok(())
    }

    fn supply(&mut self, written: &Spanned<WrittenSupply>) -> Result<(), Diagnostic> {
        if written.times.value > MAX_TIMES {
            let help = format!("write a number from 0 to {MAX_TIMES}");
            return Err(bad_value(written.times.span, "this is too many times", help));
        }
        for subject in terms::subjects(self.names.kinds, &written.feature, &written.with, &written.without)? {
            if !subject.feature.is_area() {
                let message = format!("farms do not count {}", words::plural(subject.feature.name()));
                return Err(bad_value(written.feature.span, message, "write \"city\", or a terrain that is like it"));
            }
            self.rules.supply.push(SupplyRule { subject, times: written.times.value, span: written.times.span });
        }
        Ok(())
    }

    fn escape(&mut self, written: &Spanned<WrittenEscape>) -> Result<(), Diagnostic> {
        let site = |name| find(self.names.kinds, &self.names.kinds.sites, name, "site").cloned();
        let through: Unordered<SiteKind> =
            at_least_one(&written.through, "through")?.into_iter().map(site).collect::<Result<_, _>>()?;
        for subject in terms::subjects(self.names.kinds, &written.feature, &written.with, &None)? {
            self.rules.escape.push(EscapeRule { subject, through: through.clone() });
        }
        Ok(())
    }

    /// The pack's own tiles, where nothing narrows the choice.
    fn tiles_or_own(&self, with: &Option<NameList>, shape: Option<Shape>) -> Result<TileChoice, Diagnostic> {
        let tiles = terms::tiles(self.names.kinds, &listed(with), shape)?;
        let pack = (tiles == TileChoice::default()).then(|| self.names.own_id().to_owned());
        Ok(TileChoice { pack, ..tiles })
    }

    fn bonus(&mut self, written: &Spanned<WrittenBonus>) -> Result<(), Diagnostic> {
        let tiles = terms::tiles(self.names.kinds, &listed(&written.with), written.shape)?;
        let near = match &written.near {
            Some(near) => Some(terms::tiles(self.names.kinds, &at_least_one(near, "near")?, None)?),
            None => None,
        };
        let on_tile = rates(&written.per, written.points, |name| terms::unit_on_tile(self.names.kinds, name))?;
        let completed = rates(&written.completes, None, |name| terms::unit_completed(self.names.kinds, name))?;
        let rates = [on_tile, completed].concat();
        if let Some(negative) = rates.iter().find(|rate| rate.points < 0) {
            return Err(bad_value(
                negative.span,
                "a bonus cannot take points away",
                "write 0 or more, or make it a [[rules.event]]",
            ));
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

    fn event(&mut self, written: &Spanned<WrittenEvent>) -> Result<(), Diagnostic> {
        self.rules.event.push(events::event(&self.names, written)?);
        Ok(())
    }

    fn complete(&mut self, written: &Spanned<WrittenCompletion>) -> Result<(), Diagnostic> {
        if written.never != written.conditions.is_empty() {
            let help = "give it either `if`, or never = true";
            return Err(bad_value(written.span, "this does not say when the site is completed", help));
        }
        for name in at_least_one(&written.feature, "feature")? {
            let feature = [terms::feature(self.names.kinds, name)?];
            let [Feature::Site(site)] = &feature else {
                let message =
                    format!("{} is completed only by closing its sides, if at all", words::a(feature[0].name()));
                return Err(bad_value(name.span, message, "name a kind of site"));
            };
            let counting =
                Counting { names: &self.names, at_hand: AtHand { feature: Some(&feature), ..AtHand::default() } };
            self.rules
                .complete
                .push(CompletionRule { site: site.clone(), conditions: counting.conditions(&written.conditions)? });
        }
        Ok(())
    }

    fn stack(&mut self, written: &Spanned<WrittenTiles>) -> Result<(), Diagnostic> {
        self.rules.stack.push(self.names.tiles(written, written.span, true)?);
        Ok(())
    }

    fn tableau(&mut self, written: &Spanned<WrittenTableauTile>) -> Result<(), Diagnostic> {
        let (pack, tile) = self.names.design(written.tile.borrowed())?;
        let (at, rotation) = (written.at, degrees(written.rotation)?);
        self.rules.tableau.push(TableauTile { pack: pack.into(), tile, at: at.value, rotation, span: at.span });
        Ok(())
    }

    fn by_hand(&mut self, written: &Spanned<WrittenManualRule>) -> Result<(), Diagnostic> {
        let (name, text) =
            (required_text(&written.name, "a rule's name")?, required_text(&written.text, "a rule's text")?);
        self.rules.by_hand.push(ManualRule { name, text });
        Ok(())
    }

    fn check_deductions(&self, rules: &Rules, diagnostics: &mut Sink) {
        for (own, unit) in &self.deductions {
            let all = self.names.packs.iter().flat_map(|pack| &pack.rules.score).chain(&rules.score);
            let mut rates = all.filter(|rule| rule.overlaps(own)).flat_map(|rule| &rule.rates);
            if rates.any(|rate| rate.per == unit.value && rate.points > 0) {
                continue;
            }
            let feature = words::a(own.subject.feature.name());
            let message = format!("no rule gives such {feature} points for this, so there are none to take");
            let idle = Diagnostic::new(Code::IdleDeduction, unit.span, message)
                .help("no rate goes below zero: lower one that exists, as in with = [\"a-mark\"], per = { space = -1 }")
                .help("if another pack gives those points, add it to `requires`")
                .help("for a penalty, write a [[rules.event]] with negative points");
            diagnostics.push(idle);
        }
    }
}

fn gives_nothing(span: Span, example: &str) -> Diagnostic {
    bad_value(span, "this rule gives no points", format!("add a line such as {example}, or points = 2"))
}

/// A tile's `rotation`, in a tableau or on a board.
pub(crate) fn degrees(written: Option<Spanned<i32>>) -> Result<i32, Diagnostic> {
    let Some(degrees) = written.filter(|degrees| ![0, 90, 180, 270].contains(&degrees.value)) else {
        return Ok(written.map_or(0, |degrees| degrees.value));
    };
    let wrong = Diagnostic::new(Code::BadValue, degrees.span, "`rotation` is 0, 90, 180 or 270 degrees, clockwise");
    let meant = if degrees.abs() < 4 { degrees.value * 90 } else { degrees.value }.rem_euclid(360);
    if meant % 90 == 0 {
        return Err(wrong.help(format!("did you mean {meant}?")).replace_with(meant.to_string()));
    }
    Err(wrong.help("a tile lies square on the table: write one of those"))
}
