//! What the sides of a painting show.

use super::guess::built_in;
use super::painting::Painting;
use super::palette::{LineLook, Palette};
use super::profile::{LEAST_CONTRAST, Profile, Stripe, along, steps};
use super::tint::{Tint, Usual};
use crate::model::{Edge, HalfSide, Kinds, Side, Terrain};

/// A stripe that is weaker than the first is no line, and one that is stronger than the second surely is.
const STRENGTHS: [f64; 2] = [0.006, 0.025];
/// The least strength at which a line is the better guess.
const LIKELY: f64 = 0.014;
/// What it counts, beside a difference in tint, that one stripe is e times as wide as another.
const WIDTH_WEIGHT: f64 = 6.0;

/// The rim of one painting.
pub(super) struct Rim<'a> {
    pub painting: &'a Painting,
    pub palette: &'a Palette,
    pub profiles: Vec<Profile>,
}

/// What a painting says to one part of a side.
#[derive(Clone, PartialEq)]
pub(super) enum Opinion {
    Agrees,
    Unsure,
    /// `None` is field, or no line.
    Shows(Option<Terrain>),
}

impl<'a> Rim<'a> {
    pub fn new(painting: &'a Painting, palette: &'a Palette) -> Self {
        Self { painting, palette, profiles: Profile::all(painting) }
    }

    pub fn tint(&self, half: HalfSide) -> Tint {
        self.profiles[half.side().0].grounds[half.0 % 2]
    }

    /// On the left ground, the line and the right ground.
    pub fn opinions(&self, side: Side, edge: &Edge) -> [Opinion; 3] {
        let [left, right] = side.halves().map(|half| self.on_ground(half, edge.ground(half).unwrap_or(Kinds::field())));
        let is_field = |opinion: &Opinion, ground: &Option<Terrain>| match opinion {
            Opinion::Shows(shown) => shown.is_none(),
            _ => ground.is_none(),
        };
        let is_open = is_field(&left, &edge.grounds[0]) && is_field(&right, &edge.grounds[1]);
        let are_both_wrong = [&left, &right].iter().all(|opinion| matches!(opinion, Opinion::Shows(_)));
        let line = match &edge.line {
            _ if is_open => self.on_line(side, edge.line.as_ref()),
            // An area has shields and roofs at its rim, which are not taken for lines.
            None => Opinion::Agrees,
            Some(_) if are_both_wrong => Opinion::Shows(None),
            Some(line) => self.stripe_of(side, line).map_or(Opinion::Unsure, |_| Opinion::Agrees),
        };
        [left, line, right]
    }

    fn on_ground(&self, half: HalfSide, declared: &Terrain) -> Opinion {
        let (tint, fingerprint) = (self.tint(half), self.painting.fingerprint);
        let shows = |shown: &Terrain| Opinion::Shows(Some(shown.clone()).filter(Terrain::is_area));
        if let Some(shown) = self.palette.ground(tint, fingerprint) {
            if shown == declared {
                return Opinion::Agrees;
            }
            if self.palette.tells_apart(tint, fingerprint, [shown, declared]) == Some(true) {
                return if self.has_a_strip_of(declared, half.side(), tint) { Opinion::Unsure } else { shows(shown) };
            }
        }
        // The other paintings are too few, or contradict each other.
        match tint.clearly_usual().filter(|_| self.palette.has_usual_colors && declared.declared.is_none()) {
            Some(usual) if (usual == Usual::Town) == declared.is_area() => Opinion::Agrees,
            Some(Usual::Grass) => shows(Kinds::field()),
            Some(_) if self.has_grass() || self.is_built_up(tint) => shows(built_in("city")),
            _ => Opinion::Unsure,
        }
    }

    /// Whether a ground lies along a side, too narrow to be read, before one of this other tint.
    fn has_a_strip_of(&self, ground: &Terrain, side: Side, other: Tint) -> bool {
        let Some(own) = self.palette.ground_tint(ground) else { return false };
        let tints = steps(&(0.2..0.8)).map(|step| self.painting.tints[self.painting.rim_cell(side, along(step), 0.02)]);
        2 * tints.clone().filter(|tint| tint.distance(own) < 0.8 * tint.distance(other)).count() > tints.count()
    }

    fn has_grass(&self) -> bool {
        self.painting.shape.half_sides().any(|half| self.tint(half).clearly_usual() == Some(Usual::Grass))
    }

    /// Whether much of the painting differs from its ground, as in a town and not in a desert.
    fn is_built_up(&self, ground: Tint) -> bool {
        let interior = self.painting.interior();
        let built =
            interior.members().filter(|&cell| self.painting.tints[cell].distance(ground) > 2.0 * LEAST_CONTRAST);
        6 * built.count() > interior.members().count()
    }

    fn looks(&self, side: Side) -> Vec<LineLook<'a>> {
        self.palette.lines(self.profiles[side.0].grounds[0])
    }

    fn stripe(&self, side: Side, look: LineLook<'_>) -> Option<Stripe> {
        let profile = &self.profiles[side.0];
        profile
            .stripe_of(look.tint)
            .filter(|stripe| profile.contrast(look.tint) > LEAST_CONTRAST && stripe.strength > STRENGTHS[0])
    }

    /// Where a line that a side is said to have crosses it.
    pub fn stripe_of(&self, side: Side, line: &Terrain) -> Option<Stripe> {
        self.stripe(side, self.looks(side).into_iter().find(|look| look.terrain == line)?)
    }

    /// The lines that a side may show, the likeliest first, each with how unlike its usual self it would be.
    fn candidates(&self, side: Side) -> Vec<(&'a Terrain, Stripe, f64)> {
        let candidate = |look: LineLook<'a>| {
            let stripe = self.stripe(side, look)?;
            let widths = WIDTH_WEIGHT * (libm::log(stripe.width / look.width).abs() + (stripe.centre - 0.5).abs());
            Some((look.terrain, stripe, stripe.tint.distance(look.tint) + widths))
        };
        let mut candidates = Vec::from_iter(self.looks(side).into_iter().filter_map(candidate));
        candidates.sort_by(|a, b| a.2.total_cmp(&b.2));
        candidates
    }

    pub fn likeliest_line(&self, side: Side) -> Option<&'a Terrain> {
        let is_likely = |stripe: Stripe| stripe.strength > LIKELY && (stripe.centre - 0.5).abs() < 0.18;
        self.candidates(side).into_iter().find(|&(_, stripe, _)| is_likely(stripe)).map(|(line, ..)| line)
    }

    fn on_line(&self, side: Side, declared: Option<&Terrain>) -> Opinion {
        let candidates = self.candidates(side);
        let plain = candidates.iter().find(|(_, stripe, _)| stripe.is_central() && stripe.strength > STRENGTHS[1]);
        let Some(declared) = declared else {
            return match plain {
                Some(&(line, ..)) => Opinion::Shows(Some(line.clone())),
                None if self.likeliest_line(side).is_some() => Opinion::Unsure,
                None => Opinion::Agrees,
            };
        };
        let own = candidates.iter().find(|(line, ..)| *line == declared);
        let look = self.looks(side).into_iter().find(|look| look.terrain == declared);
        let profile = &self.profiles[side.0];
        match (own, plain) {
            (Some(own), Some(other)) if own.2 > 2.0 * other.2 + LEAST_CONTRAST => Opinion::Shows(Some(other.0.clone())),
            (Some((_, stripe, _)), _) if stripe.is_central() || stripe.strength > STRENGTHS[1] => Opinion::Agrees,
            (None, Some(other)) if look.is_some() => Opinion::Shows(Some(other.0.clone())),
            _ if profile.middle_stripe().is_some() => Opinion::Unsure,
            _ if look.is_some_and(|look| profile.contrast(look.tint) <= LEAST_CONTRAST) => Opinion::Unsure,
            // Where nothing can be told from anything, a missing line means nothing.
            _ if look.is_none() && !self.palette.has_usual_colors => Opinion::Unsure,
            _ => Opinion::Shows(None),
        }
    }
}
