//! The plainest drawing that gives a tile its stated fields.
//!
//! The XML says which sides belong together, but not where roads end or what divides two fields. Once it is settled
//! what crosses what, each further link can only split a farm. So a link that parts what belongs together is in no
//! answer, and the few that remain are combined, cheapest first.

mod guesses;
mod plan;

pub(super) use plan::{new_site, nowhere};

use super::location::SQUARE;
use super::read::{Definition, Field};
use crate::model::{Farm, SeparatorKind, Set, Tile};
use crate::topology::{self, Fault};
use guesses::{Cost, FAR_FETCHED, Guess, UNHEEDED};
use plan::{Link, Point};

/// Many times what any tile that the game ships takes.
const MOST_TRIED: usize = 8000;

/// How much of what the fields say a drawing must give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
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
pub(super) enum Failure {
    NoDrawing,
    TooComplex,
}

pub(super) fn drawing(definition: &Definition, goal: Goal) -> Result<Inferred, Failure> {
    let mut search = Search::new(definition, goal);
    search.run(FAR_FETCHED).or_else(|| search.run(Cost::MAX)).ok_or(match search.tried < MOST_TRIED {
        true => Failure::NoDrawing,
        false => Failure::TooComplex,
    })
}

pub(super) fn plain_drawing(definition: &Definition, goal: Goal) -> Option<Inferred> {
    Search::new(definition, goal).run(FAR_FETCHED).filter(|inferred| inferred.oddities.is_empty())
}

/// Whether two things that reach these places on the rim have to cross.
pub(super) fn interleave(a: Set, b: Set) -> bool {
    let owners: Vec<bool> = a.union(b).iter().map(|place| a.contains(place)).collect();
    owners.windows(2).filter(|pair| pair[0] != pair[1]).count() > 2
}

struct Search<'a> {
    definition: &'a Definition,
    bare: Tile,
    goal: Goal,
    /// Sorted, as derived farms are.
    stated: Vec<Farm>,
    tried: usize,
    best: Option<Draft>,
}

/// Guesses that have a drawing, and its farms.
#[derive(Clone)]
struct Draft {
    guesses: Vec<Guess>,
    farms: Vec<Farm>,
    cost: Cost,
}

impl Draft {
    fn links(&self) -> Vec<Link> {
        self.guesses.iter().map(|guess| guess.link).collect()
    }
}

fn inner(farms: &[Farm]) -> usize {
    farms.iter().filter(|farm| farm.is_inner()).count()
}

impl<'a> Search<'a> {
    fn new(definition: &'a Definition, goal: Goal) -> Self {
        let mut stated: Vec<Farm> = definition.fields.iter().map(Field::farm).collect();
        stated.sort();
        Self { definition, bare: plan::bare_tile(definition), goal, stated, tried: 0, best: None }
    }

    /// Searches among the guesses that cost less than `limit` each.
    fn run(&mut self, limit: Cost) -> Option<Inferred> {
        self.tried = 0;
        let evidence = guesses::evidence(self.definition);
        let mut ways = guesses::crossings(self.definition);
        ways.retain(|way| way.iter().all(|guess| guess.cost < limit));
        ways.iter().for_each(|way| self.start(way, &evidence, limit));
        if self.best.is_none() && !evidence.is_empty() {
            ways.iter().for_each(|way| self.start(way, &[], limit));
        }
        let best = self.best.take()?;
        let links = best.links();
        let far_fetched = best.guesses.iter().filter(|guess| guess.cost >= FAR_FETCHED).map(|guess| guess.link);
        let heeds_labels = evidence.iter().all(|link| links.contains(link));
        let odd = far_fetched.chain(evidence.into_iter().filter(|link| !links.contains(link)));
        let mut oddities: Vec<String> = odd.filter_map(|link| self.clause(link)).collect();
        oddities.dedup();
        Some(Inferred { tile: plan::build(&self.bare, &links)?, oddities, heeds_labels, farms: best.farms })
    }

    fn start(&mut self, crossings: &[Guess], evidence: &[Link], limit: Cost) {
        let cost = crossings.iter().map(|guess| guess.cost).sum();
        let mut draft = Draft { guesses: crossings.to_vec(), farms: Vec::new(), cost };
        let crossings = draft.links();
        if !self.could_win(cost) {
            return;
        }
        let Some(farms) = self.derive(&crossings).ok().filter(|farms| self.can_be_split_to_fit(farms)) else { return };
        draft.farms = farms;
        for &link in evidence {
            match self.with(&draft, Guess { link, cost: 0 }).pop() {
                Some(heeding) => draft = heeding,
                None => draft.cost += UNHEEDED,
            }
        }
        let mut open = Vec::new();
        if !self.is_met(&draft.farms) && self.could_win(draft.cost + 1) {
            open = guesses::endings(self.definition, &crossings, evidence);
            open.extend(guesses::separators(self.definition, &crossings));
            open.sort_by_key(|guess| guess.cost);
            open.retain(|&guess| {
                guess.cost < limit && self.could_win(draft.cost + guess.cost) && !self.with(&draft, guess).is_empty()
            });
        }
        self.extend(draft, &open);
    }

    fn extend(&mut self, draft: Draft, open: &[Guess]) {
        if self.is_met(&draft.farms) {
            if self.could_win(draft.cost) {
                self.best = Some(draft);
            }
            return;
        }
        let wanted = if self.goal == Goal::Farms { self.stated.len() } else { self.stated.len() - inner(&self.stated) };
        let lacking = wanted.saturating_sub(draft.farms.len()).max(1) as Cost;
        for (index, &guess) in open.iter().enumerate() {
            // Each guess makes one farm at most, and the later ones cost no less.
            if !self.could_win(draft.cost + lacking * guess.cost) {
                return;
            }
            for next in self.with(&draft, guess) {
                if next.farms != draft.farms || self.is_first_tie_of_an_inner_segment(&draft, guess.link) {
                    // A second barrier beside the first encloses an inner farm, which is never plain.
                    self.extend(next, &open[index + usize::from(guess.cost < FAR_FETCHED)..]);
                }
            }
        }
    }

    fn could_win(&self, cost: Cost) -> bool {
        self.tried < MOST_TRIED && self.best.as_ref().is_none_or(|best| cost < best.cost)
    }

    /// The draft with one more guess, in each way that can still lead to the goal.
    fn with(&mut self, draft: &Draft, guess: Guess) -> Vec<Draft> {
        if guess.cost > 0 && draft.guesses.iter().any(|made| forks_a_road(made.link, guess.link)) {
            return Vec::new();
        }
        let attempt = |search: &mut Self, link| (link, search.derive(&[draft.links(), vec![link]].concat()));
        let outcomes = match (attempt(self, guess.link), guess.link) {
            ((_, Err(Fault::Ambiguous(_))), Link::Divide { kind, ends, .. }) => (draft.farms.iter())
                .filter_map(|farm| farm.half_sides().next())
                .map(|half| attempt(self, Link::Divide { kind, ends, within: Some(half) }))
                .collect(),
            (outcome, _) => vec![outcome],
        };
        let most_inner = inner(&draft.farms).max(inner(&self.stated));
        let next = |(link, farms): (Link, Result<Vec<Farm>, Fault>)| {
            let farms = farms.ok().filter(|farms| self.can_be_split_to_fit(farms) && inner(farms) <= most_inner)?;
            let guesses = [&draft.guesses[..], &[Guess { link, ..guess }]].concat();
            Some(Draft { guesses, farms, cost: draft.cost + guess.cost })
        };
        outcomes.into_iter().filter_map(next).collect()
    }

    fn derive(&mut self, links: &[Link]) -> Result<Vec<Farm>, Fault> {
        if self.tried >= MOST_TRIED {
            return Err(Fault::TooComplex);
        }
        let derived = topology::derive(&plan::build(&self.bare, links).ok_or(Fault::NoDrawing)?);
        self.tried = if matches!(derived, Err(Fault::TooComplex)) { MOST_TRIED } else { self.tried + 1 };
        derived.map(|topology| topology.farms)
    }

    fn is_met(&self, farms: &[Farm]) -> bool {
        let outer =
            |farms: &[Farm]| farms.iter().map(|farm| farm.sides).filter(|it| !it.is_empty()).collect::<Vec<_>>();
        match self.goal {
            Goal::Farms => farms == self.stated,
            Goal::HalfSides => outer(farms) == outer(&self.stated),
            Goal::Anything => true,
        }
    }

    /// Whether each stated farm lies within one of these.
    fn can_be_split_to_fit(&self, farms: &[Farm]) -> bool {
        self.stated.iter().all(|stated| {
            let mut holders = farms.iter().filter(|farm| stated.sides.without(farm.sides).is_empty());
            match self.goal {
                Goal::Farms => holders.any(|farm| stated.cities.without(farm.cities).is_empty()),
                Goal::HalfSides => stated.is_inner() || holders.next().is_some(),
                Goal::Anything => true,
            }
        })
    }

    /// Something that touches no side splits nothing until it is tied on twice.
    fn is_first_tie_of_an_inner_segment(&self, draft: &Draft, link: Link) -> bool {
        let tied = |link: Link| -> Set {
            match link {
                Link::Divide { ends, .. } => ends.into_iter().filter_map(Point::segment).collect(),
                Link::Gate(line, city) | Link::Lane(line, city) => Set::from_iter([line, city.segment]),
                Link::Meet(a, b) => Set::from_iter([a, b]),
                _ => Set::default(),
            }
        };
        let new = draft.guesses.iter().fold(tied(link), |new, made| new.without(tied(made.link)));
        new.iter().any(|segment| self.definition.segments[segment].location.rim().is_empty())
    }

    /// A far-fetched guess or unheeded evidence, as the end of "only if ...".
    fn clause(&self, link: Link) -> Option<String> {
        let segments = &self.definition.segments;
        let phrase = |point: Point| match point {
            Point::Stop(line) => format!("the end of {}", segments[line].phrase()),
            Point::Along(stretch) => segments[stretch.segment].phrase(),
            Point::Corner(corner) => format!("the corner {}", SQUARE.corner_name(corner)),
            Point::Middle(side) => format!("the middle of side {}", SQUARE.side_name(side)),
        };
        let falls_short = |line: usize, other: String| {
            format!("{} does not reach {other}, although `wagon-move` links them", segments[line].phrase())
        };
        Some(match link {
            Link::LeaveGround(segment, level) => format!("{} is a {}", segments[segment].phrase(), level.name()),
            Link::Divide { kind: SeparatorKind::Touch, ends: [from, to], .. } => {
                format!("{} reaches {}", phrase(from), phrase(to))
            }
            Link::Divide { ends: [from, to], .. } => format!("a barrier runs from {} to {}", phrase(from), phrase(to)),
            Link::Ring => "a hedge runs around an inner field".into(),
            Link::Gate(line, city) | Link::Lane(line, city) => falls_short(line, segments[city.segment].phrase()),
            Link::Meet(line, other) => falls_short(line, segments[other].phrase()),
            Link::AtMonastery(line) => falls_short(line, "the monastery".into()),
            Link::Bridge { .. } => return None,
        })
    }
}

/// Whether two links would give one road two far ends, which only `wagon-move` is reason enough for.
fn forks_a_road(a: Link, b: Link) -> bool {
    match (a, b) {
        (Link::Gate(road, _), Link::Gate(other, _)) => road == other,
        (Link::Gate(road, _), Link::Meet(x, y)) | (Link::Meet(x, y), Link::Gate(road, _)) => road == x || road == y,
        _ => false,
    }
}
