//! The plainest drawing that gives a tile its stated fields.
//!
//! The XML says which sides belong together, but not where roads end or what divides two fields. Once it is settled
//! what crosses what, each further link can only split a farm. So a link that parts what belongs together is in no
//! answer, and the few that remain are combined, cheapest first.

mod build;
mod guesses;
mod link;
mod sides;

pub(super) use build::new_site;
pub(super) use sides::{AS_SIDES, GATE};

use super::definition::{FeatureDefinition, Field, TileDefinition};
use super::location::TileLocation;
use crate::interop::xml::{Element, nowhere};
use crate::model::{Farm, Set, Terrain, Tile};
use crate::topology::{self, Fault};
use guesses::{Cost, FAR_FETCHED, Guess, UNHEEDED};
use link::HiddenLink;

/// Many times what any tile that the game ships takes.
const MOST_TRIED: usize = 8000;

/// How much of what the fields say a drawing must give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Requirement {
    Farms,
    /// Their half-sides, whatever their cities and the inner farms.
    HalfSides,
    Anything,
}

#[derive(Debug, Clone)]
pub(super) struct Inferred {
    /// It has no marks, and only the sites at which something ends. Its first segments are the definition's.
    pub tile: Tile,
    pub farms: Vec<Farm>,
    /// What the drawing has that real tiles seldom do, each as a clause.
    pub oddities: Vec<String>,
    /// Whether it has every link that the `wagon-move` labels speak for.
    pub heeds_labels: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Impasse {
    NoDrawing,
    TooComplex,
}

pub(super) fn drawing(definition: &TileDefinition, requirement: Requirement) -> Result<Inferred, Impasse> {
    let mut search = DrawingSearch::new(definition, requirement);
    let found = search.run(FAR_FETCHED).or_else(|| search.run(Cost::MAX));
    found.ok_or(if search.tried < MOST_TRIED { Impasse::NoDrawing } else { Impasse::TooComplex })
}

pub(super) fn plain_drawing(definition: &TileDefinition, requirement: Requirement) -> Option<Inferred> {
    DrawingSearch::new(definition, requirement).run(FAR_FETCHED).filter(|inferred| inferred.oddities.is_empty())
}

/// The drawing in which `multi-edge` and `city-gate` are sides, if the tile has either and the fields allow it.
pub(super) fn drawing_with_sides(definition: &TileDefinition) -> Option<Inferred> {
    let mut search = DrawingSearch::new(definition, Requirement::Farms);
    search.bare = sides::with_sides(definition, search.bare)?;
    search.run(FAR_FETCHED).or_else(|| search.run(Cost::MAX)).filter(|inferred| sides::can_be_said(&inferred.tile))
}

/// The plainest square tile of cities, roads and rivers, each given with its sides, that has these farms.
///
/// With `is_exact`, each farm must have its cities too. With `may_be_odd`, it may have what real tiles seldom do.
pub(crate) fn plainest_tile(
    segments: &[(&Terrain, Set)],
    farms: &[Farm],
    is_exact: bool,
    may_be_odd: bool,
) -> Option<(Tile, Vec<Farm>)> {
    let feature = |name: &str, location| FeatureDefinition { element: Element::new(name), location, named: Vec::new() };
    let field =
        |farm: &Farm| Field { feature: feature("field", TileLocation::HalfSides(farm.sides)), cities: farm.cities };
    let definition = TileDefinition {
        id: nowhere(String::new()),
        element: Element::new("tile"),
        segments: segments.iter().map(|&(terrain, sides)| feature(&terrain.name, TileLocation::Sides(sides))).collect(),
        fields: farms.iter().map(field).collect(),
        markers: Vec::new(),
    };
    let requirement = if is_exact { Requirement::Farms } else { Requirement::HalfSides };
    let found =
        if may_be_odd { drawing(&definition, requirement).ok() } else { plain_drawing(&definition, requirement) };
    found.map(|Inferred { tile, farms, .. }| (tile, farms))
}

struct DrawingSearch<'a> {
    definition: &'a TileDefinition,
    bare: Tile,
    requirement: Requirement,
    /// Sorted, as derived farms are.
    stated: Vec<Farm>,
    tried: usize,
    best: Option<Candidate>,
}

/// Guesses that have a drawing, and its farms.
#[derive(Clone)]
struct Candidate {
    guesses: Vec<Guess>,
    farms: Vec<Farm>,
    cost: Cost,
}

impl Candidate {
    fn links(&self) -> Vec<HiddenLink> {
        self.guesses.iter().map(|guess| guess.link).collect()
    }
}

fn inner(farms: &[Farm]) -> usize {
    farms.iter().filter(|farm| farm.is_inner()).count()
}

impl<'a> DrawingSearch<'a> {
    fn new(definition: &'a TileDefinition, requirement: Requirement) -> Self {
        let mut stated: Vec<Farm> = definition.fields.iter().map(Field::farm).collect();
        stated.sort();
        Self { definition, bare: build::bare_tile(definition), requirement, stated, tried: 0, best: None }
    }

    /// Searches among the guesses that cost less than `limit` each.
    fn run(&mut self, limit: Cost) -> Option<Inferred> {
        self.tried = 0;
        let evidence = guesses::evidence(self.definition);
        let mut ways = guesses::crossings(self.definition);
        ways.retain(|way| way.iter().all(|guess| guess.cost < limit));
        for way in &ways {
            self.start(way, &evidence, limit);
        }
        if self.best.is_none() && !evidence.is_empty() {
            for way in &ways {
                self.start(way, &[], limit);
            }
        }
        let best = self.best.take()?;
        let links = best.links();
        let far_fetched = best.guesses.iter().filter(|guess| guess.cost >= FAR_FETCHED).map(|guess| guess.link);
        let heeds_labels = evidence.iter().all(|link| links.contains(link));
        let odd = far_fetched.chain(evidence.into_iter().filter(|link| !links.contains(link)));
        let mut oddities: Vec<String> = odd.filter_map(|link| link.clause(self.definition)).collect();
        oddities.dedup();
        Some(Inferred { tile: build::linked_tile(&self.bare, &links)?, oddities, heeds_labels, farms: best.farms })
    }

    fn start(&mut self, crossings: &[Guess], evidence: &[HiddenLink], limit: Cost) {
        let cost = crossings.iter().map(|guess| guess.cost).sum();
        let mut candidate = Candidate { guesses: crossings.to_vec(), farms: Vec::new(), cost };
        let crossings = candidate.links();
        if !self.could_win(cost) {
            return;
        }
        let Some(farms) = self.derive(&crossings).ok().filter(|farms| self.can_be_split_to_fit(farms)) else { return };
        candidate.farms = farms;
        for &link in evidence {
            match self.with(&candidate, Guess { link, cost: 0 }).pop() {
                Some(heeding) => candidate = heeding,
                None => candidate.cost += UNHEEDED,
            }
        }
        let mut open = Vec::new();
        if !self.is_met(&candidate.farms) && self.could_win(candidate.cost + 1) {
            open = guesses::endings(self.definition, &crossings, evidence);
            open.extend(guesses::separators(self.definition, &crossings));
            open.sort_by_key(|guess| guess.cost);
            open.retain(|&guess| {
                guess.cost < limit
                    && self.could_win(candidate.cost + guess.cost)
                    && !self.with(&candidate, guess).is_empty()
            });
        }
        self.extend(candidate, &open);
    }

    fn extend(&mut self, candidate: Candidate, open: &[Guess]) {
        if self.is_met(&candidate.farms) {
            if self.could_win(candidate.cost) {
                self.best = Some(candidate);
            }
            return;
        }
        let ignored = if self.requirement == Requirement::Farms { 0 } else { inner(&self.stated) };
        let lacking = (self.stated.len() - ignored).saturating_sub(candidate.farms.len()).max(1) as Cost;
        for (index, &guess) in open.iter().enumerate() {
            // Each guess makes one farm at most, and the later ones cost no less.
            if !self.could_win(candidate.cost + lacking * guess.cost) {
                return;
            }
            for next in self.with(&candidate, guess) {
                if next.farms != candidate.farms || self.is_first_tie_of_an_inner_segment(&candidate, guess.link) {
                    // A second barrier beside the first encloses an inner farm, which is never plain.
                    self.extend(next, &open[index + usize::from(guess.cost < FAR_FETCHED)..]);
                }
            }
        }
    }

    fn could_win(&self, cost: Cost) -> bool {
        self.tried < MOST_TRIED && self.best.as_ref().is_none_or(|best| cost < best.cost)
    }

    /// The candidate with one more guess, in each way that can still meet the requirement.
    fn with(&mut self, candidate: &Candidate, guess: Guess) -> Vec<Candidate> {
        if guess.cost > 0 && candidate.guesses.iter().any(|made| made.link.forks_a_road(guess.link)) {
            return Vec::new();
        }
        let attempt = |search: &mut Self, link| (link, search.derive(&[candidate.links(), vec![link]].concat()));
        let outcomes = match (attempt(self, guess.link), guess.link) {
            ((_, Err(Fault::Ambiguous(_))), HiddenLink::Divide { kind, ends, .. }) => (candidate.farms.iter())
                .filter_map(|farm| farm.half_sides().next())
                .map(|half| attempt(self, HiddenLink::Divide { kind, ends, within: Some(half) }))
                .collect(),
            (outcome, _) => vec![outcome],
        };
        let most_inner = inner(&candidate.farms).max(inner(&self.stated));
        let next = |(link, farms): (HiddenLink, Result<Vec<Farm>, Fault>)| {
            let farms = farms.ok().filter(|farms| self.can_be_split_to_fit(farms) && inner(farms) <= most_inner)?;
            let guesses = [&candidate.guesses[..], &[Guess { link, ..guess }]].concat();
            Some(Candidate { guesses, farms, cost: candidate.cost + guess.cost })
        };
        outcomes.into_iter().filter_map(next).collect()
    }

    fn derive(&mut self, links: &[HiddenLink]) -> Result<Vec<Farm>, Fault> {
        if self.tried >= MOST_TRIED {
            return Err(Fault::TooComplex);
        }
        let derived = topology::derive(&build::linked_tile(&self.bare, links).ok_or(Fault::NoDrawing)?);
        self.tried = if matches!(derived, Err(Fault::TooComplex)) { MOST_TRIED } else { self.tried + 1 };
        derived.map(|topology| topology.farms)
    }

    fn is_met(&self, farms: &[Farm]) -> bool {
        let outer =
            |farms: &[Farm]| farms.iter().map(|farm| farm.sides).filter(|it| !it.is_empty()).collect::<Vec<_>>();
        match self.requirement {
            Requirement::Farms => farms == self.stated,
            Requirement::HalfSides => outer(farms) == outer(&self.stated),
            Requirement::Anything => true,
        }
    }

    /// Whether each stated farm lies within one of these.
    fn can_be_split_to_fit(&self, farms: &[Farm]) -> bool {
        self.stated.iter().all(|stated| {
            let mut holders = farms.iter().filter(|farm| stated.sides.without(farm.sides).is_empty());
            match self.requirement {
                Requirement::Farms => holders.any(|farm| stated.cities.without(farm.cities).is_empty()),
                Requirement::HalfSides => stated.is_inner() || holders.next().is_some(),
                Requirement::Anything => true,
            }
        })
    }

    /// Something that touches no side splits nothing until it is tied on twice.
    fn is_first_tie_of_an_inner_segment(&self, candidate: &Candidate, link: HiddenLink) -> bool {
        let mut new = link.tied();
        for made in &candidate.guesses {
            new = new.without(made.link.tied());
        }
        new.iter().any(|segment| self.definition.segments[segment].location.rim().is_empty())
    }
}
