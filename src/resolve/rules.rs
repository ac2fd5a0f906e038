//! A pack's rules, with their names looked up among its kinds.

use super::kinds::find;
use super::names::bad_value;
use crate::diag::{Code, Diagnostic, Sink, Span, Spanned};
use crate::model::*;
use crate::syntax::*;
use crate::text::{fold, toml_key, words};

/// Each rule is tried whenever something scores, so their number needs a bound.
const MAX_RULES: usize = 1000;
const MAX_POINTS: i32 = 1000;
const MAX_TIMES: u32 = 100;

type Name<'a> = Spanned<&'a str>;

/// Resolves the `[rules]` tables of one pack's files. `inherited` are the rules of the packs that it requires.
pub(crate) fn rules<'a>(
    tables: impl Iterator<Item = &'a WrittenRules>,
    pack: &str,
    kinds: &Kinds,
    inherited: &[&Rules],
    diagnostics: &mut Sink,
) -> Rules {
    let mut resolver = Resolver { pack, kinds, rules: Rules::default(), deductions: Vec::new(), entries: 0 };
    for table in tables {
        resolver.each(&table.score, Resolver::score, diagnostics);
        resolver.each(&table.supply, Resolver::supply, diagnostics);
        resolver.each(&table.escape, Resolver::escape, diagnostics);
        resolver.each(&table.bonus, Resolver::bonus, diagnostics);
        resolver.each(&table.place, Resolver::place, diagnostics);
        resolver.each(table.hand.as_slice(), Resolver::hand, diagnostics);
        table.figures.iter().for_each(|figures| resolver.figures(figures));
        diagnostics.extend(table.helpers.as_ref().and_then(|helpers| resolver.helpers(helpers).err()));
    }
    if diagnostics.is_empty() {
        diagnostics.extend(resolver.idle_deductions(inherited));
    }
    resolver.rules
}

struct Resolver<'a> {
    pack: &'a str,
    kinds: &'a Kinds,
    rules: Rules,
    /// The negative rates, each with the index of its score rule. They mean something only beside a positive one.
    deductions: Vec<(usize, Spanned<Unit>)>,
    entries: usize,
}

fn listed(names: &Option<Names>) -> Vec<Name<'_>> {
    names.iter().flat_map(Names::list).collect()
}

/// `key` is what the list is written under.
fn at_least_one<'a>(names: &'a Names, key: &str) -> Result<Vec<Name<'a>>, Diagnostic> {
    let list = names.list();
    if list.is_empty() {
        Err(bad_value(names.span, format!("`{key}` is empty"), "name at least one"))
    } else {
        Ok(list)
    }
}

fn unknown(name: Name<'_>, message: String, known: &[&str]) -> Diagnostic {
    Diagnostic::new(Code::UnknownName, name.span, message)
        .suggest(&name, known, || format!("write {}", words::choices(known)))
}

/// The rates of a table, and `points` for the whole.
fn rates(
    table: &WrittenRates,
    whole: Option<Spanned<i32>>,
    unit: impl Fn(Name<'_>) -> Result<Unit, Diagnostic>,
) -> Result<Vec<Spanned<Rate>>, Diagnostic> {
    let mut rates: Vec<Spanned<Rate>> = Vec::new();
    let named = table.0.iter().map(|(name, points)| {
        // A key is not in quotes, so the usual replacement of a value does not fit it.
        let unit = unit(Spanned::new(name.as_str(), name.span)).map_err(Diagnostic::with_bare_replacement)?;
        Ok((unit, *points))
    });
    for entry in whole.map(|points| Ok((Unit::Whole, points))).into_iter().chain(named) {
        let (per, points) = entry?;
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

fn is_neighbour(name: &str) -> bool {
    name == "neighbour" || name == "neighbor"
}

impl Resolver<'_> {
    fn each<W>(
        &mut self,
        written: &[Spanned<W>],
        resolve: impl Fn(&mut Self, &Spanned<W>) -> Result<(), Diagnostic>,
        diagnostics: &mut Sink,
    ) {
        for entry in written {
            self.entries += 1;
            if self.entries <= MAX_RULES {
                diagnostics.extend(resolve(self, entry).err());
            } else if self.entries == MAX_RULES + 1 {
                let message = format!("this pack has more than {MAX_RULES} rules");
                diagnostics.push(Diagnostic::new(Code::TooComplex, entry.span, message).help("leave some out"));
            }
        }
    }

    fn feature(&self, name: Name<'_>) -> Result<Feature, Diagnostic> {
        let folded = fold(&name);
        // `abbey` is both a site and a terrain, and the terrain has no segments.
        match (self.kinds.sites.get(&*folded), self.kinds.terrains.get(&*folded)) {
            (Some(site), _) => Ok(Feature::Site(site.clone())),
            (_, Some(terrain)) if terrain.has_segments() => Ok(Feature::Segment(terrain.clone())),
            (_, Some(_)) => Err(Diagnostic::new(Code::UnknownName, name.span, "`field` is a terrain, not a feature")
                .help("write \"farm\"")
                .replace_with("\"farm\"")),
            _ if folded == "farm" => Ok(Feature::Farm),
            _ => {
                let terrains = self.kinds.segment_terrains().map(|terrain| &terrain.name);
                let known: Vec<&str> = terrains.chain(self.kinds.sites.keys()).map(String::as_str).collect();
                let message = format!("there is no feature `{}`", name.trim());
                Err(unknown(name, message, &[&["farm"], &known[..]].concat()))
            }
        }
    }

    fn mark_on(&self, feature: &Feature, name: Name<'_>) -> Result<Mark, Diagnostic> {
        let mark = find(&self.kinds.marks, name, "mark", "marks")?;
        if feature.can_bear(mark) {
            return Ok(mark.clone());
        }
        let bearers = words::or(mark.traits.on.iter().map(|bearer| words::a(bearer.name())));
        let message = format!("the mark `{mark}` is never on {}", words::a(feature.name()));
        let diagnostic = Diagnostic::new(Code::MisplacedMark, name.span, message).help(format!("it is for {bearers}"));
        Err(match mark.traits.on.contains(&Bearer::Tile) {
            true => diagnostic.help("a mark on a whole tile earns points through [[rules.bonus]]"),
            false => diagnostic.help("name another mark or feature, or add this one to the mark's `on`"),
        })
    }

    /// One subject for each feature named.
    fn subjects(&self, features: &Names, with: &[Name<'_>], without: &[Name<'_>]) -> Result<Vec<Subject>, Diagnostic> {
        let mut subjects: Vec<Subject> = Vec::new();
        for name in at_least_one(features, "feature")? {
            let feature = self.feature(name)?;
            if subjects.iter().any(|earlier| earlier.feature == feature) {
                return Err(bad_value(name.span, format!("`{feature}` is named twice"), "remove one of the two"));
            }
            let marks = |names: &[Name<'_>]| -> Result<Unordered<Mark>, _> {
                names.iter().map(|&name| self.mark_on(&feature, name)).collect()
            };
            let (present, absent) = (marks(with)?, marks(without)?);
            if let Some(both) = absent.iter().position(|mark| present.contains(mark)) {
                let message = "this mark is in both `with` and `without`, so the rule never applies";
                return Err(bad_value(without[both].span, message, "remove it from one of them"));
            }
            subjects.push(Subject { feature, with: present, without: absent });
        }
        Ok(subjects)
    }

    fn unit_of(&self, feature: &Feature, name: Name<'_>) -> Result<Unit, Diagnostic> {
        let folded = fold(&name);
        let is_site = matches!(feature, Feature::Site(_));
        let areas = || self.kinds.terrains.values().filter(|terrain| terrain.is_area() && *feature == Feature::Farm);
        match areas().find(|terrain| terrain.name == folded) {
            Some(terrain) => Ok(Unit::Completed(Feature::Segment(terrain.clone()))),
            None if folded == "space" => Ok(Unit::Space),
            None if is_site && is_neighbour(&folded) => Ok(Unit::Neighbour),
            None if is_site
                && self.thing(name).is_ok()
                && !self.kinds.marks.get(&*folded).is_some_and(|mark| feature.can_bear(mark)) =>
            {
                let message = format!("{} has no `{}` on it to count", words::a(feature.name()), name.trim());
                Err(Diagnostic::new(Code::UnknownName, name.span, message).help(format!(
                    "to count those on the tiles around it, write around = {{ {} = 1 }}",
                    toml_key(&folded)
                )))
            }
            None if self.kinds.marks.contains_key(&*folded) => self.mark_on(feature, name).map(Unit::Mark),
            None => {
                let marks = self.kinds.marks.values().filter(|mark| feature.can_bear(mark)).map(|mark| &mark.name);
                let named = areas().map(|terrain| &terrain.name).chain(marks).map(String::as_str);
                let known: Vec<&str> =
                    ["space"].into_iter().chain(is_site.then_some("neighbour")).chain(named).collect();
                let message = format!("{} has no `{}` to count", words::a(feature.name()), name.trim());
                Err(unknown(name, message, &known))
            }
        }
    }

    fn score(&mut self, written: &Spanned<WrittenScore>) -> Result<(), Diagnostic> {
        for subject in self.subjects(&written.feature, &listed(&written.with), &listed(&written.without))? {
            let feature = &subject.feature;
            if let Some(when) = written.when.filter(|when| when.value == State::Completed && *feature == Feature::Farm)
            {
                return Err(bad_value(when.span, "a farm is never completed", "remove `when`: farms score at the end"));
            }
            let around = |name: Name<'_>| match feature {
                Feature::Site(_) => self.thing(name).map(Unit::Around),
                _ => Err(bad_value(
                    name.span,
                    format!("{} has no spaces around it", words::a(feature.name())),
                    "`around` is for a site, such as a monastery",
                )),
            };
            let own = rates(&written.per, written.points, |name| self.unit_of(feature, name))?;
            let rates = [own, rates(&written.around, None, around)?].concat();
            if rates.is_empty() {
                return Err(gives_nothing(written.span, "per = { space = 1 }"));
            }
            let negative = rates.iter().filter(|rate| rate.points < 0);
            self.deductions
                .extend(negative.map(|rate| (self.rules.score.len(), Spanned::new(rate.per.clone(), rate.span))));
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
        for subject in self.subjects(&written.feature, &listed(&written.with), &listed(&written.without))? {
            if !matches!(&subject.feature, Feature::Segment(terrain) if terrain.is_area()) {
                let message = format!("farms do not count {}", words::plural(subject.feature.name()));
                return Err(bad_value(written.feature.span, message, "write \"city\", or a terrain that is like it"));
            }
            self.rules.supply.push(SupplyRule { subject, times: written.times.value });
        }
        Ok(())
    }

    fn escape(&mut self, written: &Spanned<WrittenEscape>) -> Result<(), Diagnostic> {
        let site = |name| find(&self.kinds.sites, name, "site", "sites").cloned();
        let through: Unordered<SiteKind> =
            at_least_one(&written.through, "through")?.into_iter().map(site).collect::<Result<_, _>>()?;
        for subject in self.subjects(&written.feature, &listed(&written.with), &[])? {
            self.rules.escape.push(EscapeRule { subject, through: through.clone() });
        }
        Ok(())
    }

    /// A mark, site or terrain that a tile can have.
    fn thing(&self, name: Name<'_>) -> Result<String, Diagnostic> {
        let terrains = self.kinds.segment_terrains().map(|terrain| &terrain.name);
        let known: Vec<&str> =
            self.kinds.marks.keys().chain(self.kinds.sites.keys()).chain(terrains).map(String::as_str).collect();
        match known.iter().find(|&&known| known == fold(&name)) {
            Some(&found) => Ok(found.to_owned()),
            None => Err(unknown(name, format!("there is no mark, site or terrain `{}`", name.trim()), &known)),
        }
    }

    fn tiles(&self, with: &[Name<'_>], shape: Option<Shape>) -> Result<TileChoice, Diagnostic> {
        Ok(TileChoice { with: with.iter().map(|&name| self.thing(name)).collect::<Result<_, _>>()?, shape, pack: None })
    }

    /// The same, but the pack's own tiles where nothing narrows the choice.
    fn tiles_or_own(&self, with: &Option<Names>, shape: Option<Shape>) -> Result<TileChoice, Diagnostic> {
        let tiles = self.tiles(&listed(with), shape)?;
        let pack = (tiles == TileChoice::default()).then(|| self.pack.to_owned());
        Ok(TileChoice { pack, ..tiles })
    }

    fn unit_on_tile(&self, name: Name<'_>) -> Result<Unit, Diagnostic> {
        let folded = fold(&name);
        match self.kinds.marks.get(&*folded) {
            _ if is_neighbour(&folded) => Ok(Unit::Neighbour),
            Some(mark) => Ok(Unit::Mark(mark.clone())),
            None => {
                let message = format!("a bonus has no `{}` to count", name.trim());
                let known: Vec<&str> = self.kinds.marks.keys().map(String::as_str).chain(["neighbour"]).collect();
                Err(match self.feature(name) {
                    Ok(Feature::Farm) | Err(_) => unknown(name, message, &known),
                    Ok(feature) => Diagnostic::new(Code::UnknownName, name.span, message).help(format!(
                        "to reward completing one, write completes = {{ {} = 1 }}",
                        toml_key(feature.name())
                    )),
                })
            }
        }
    }

    fn bonus(&mut self, written: &Spanned<WrittenBonus>) -> Result<(), Diagnostic> {
        let tiles = self.tiles(&listed(&written.with), written.shape)?;
        let near = written.near.as_ref().map(|near| self.tiles(&at_least_one(near, "near")?, None)).transpose()?;
        let on_tile = |name: Name<'_>| self.unit_on_tile(name);
        let completed = |name: Name<'_>| match self.feature(name)? {
            Feature::Farm => Err(bad_value(name.span, "a farm is never completed", "remove it from `completes`")),
            feature => Ok(Unit::Completed(feature)),
        };
        let rates =
            [rates(&written.per, written.points, on_tile)?, rates(&written.completes, None, completed)?].concat();
        if let Some(negative) = rates.iter().find(|rate| rate.points < 0) {
            return Err(bad_value(negative.span, "a bonus cannot take points away", "write 0 or more"));
        }
        if rates.is_empty() {
            return Err(gives_nothing(written.span, "per = { pennant = 1 }"));
        }
        let name = super::free_text(&written.name).unwrap_or_else(|| match &near {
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
        self.rules
            .figures
            .extend(given.into_iter().filter_map(|(figure, count)| Some(Stock { figure, count: count? })));
    }

    fn helpers(&mut self, written: &WrittenHelpers) -> Result<(), Diagnostic> {
        for (figure, features) in [(Figure::Builder, &written.builder), (Figure::Pig, &written.pig)] {
            for name in listed(features) {
                let feature = self.feature(name)?;
                self.rules.helpers.push(HelperRule { figure, feature });
            }
        }
        Ok(())
    }

    fn idle_deductions(&self, inherited: &[&Rules]) -> Vec<Diagnostic> {
        let all = || inherited.iter().flat_map(|rules| &rules.score).chain(&self.rules.score);
        let is_idle = |(index, unit): &&(usize, Spanned<Unit>)| {
            let mut rates = all().filter(|rule| rule.overlaps(&self.rules.score[*index])).flat_map(|rule| &rule.rates);
            !rates.any(|rate| rate.per == unit.value && rate.points > 0)
        };
        let report = |(index, unit): &(usize, Spanned<Unit>)| {
            let feature = &self.rules.score[*index].subject.feature;
            let message =
                format!("no rule gives such {} points for this, so there are none to take", words::a(feature.name()));
            Diagnostic::new(Code::IdleDeduction, unit.span, message)
                .help("no rate goes below zero: lower one that exists, as in with = [\"a-mark\"], per = { space = -1 }")
                .help("if another pack gives those points, add it to `requires`")
        };
        self.deductions.iter().filter(is_idle).map(report).collect()
    }
}

fn gives_nothing(span: Span, example: &str) -> Diagnostic {
    bad_value(span, "this rule gives no points", format!("add a line such as {example}, or points = 2"))
}
