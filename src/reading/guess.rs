//! The sides of paintings that have no definitions, by the colours that tiles usually have.

use std::sync::LazyLock;

use super::palette::{Lesson, Palette};
use super::profile::{LEAST_CONTRAST, Profile, Stripe};
use super::tint::{Tint, Usual, quantile};
use crate::diag::Span;
use crate::model::{Coat, Color, Edge, Form, Kinds, Terrain, TerrainTraits, Texture, Unordered};

/// Published roads are up to 0.1 wide at the rim, and rivers from 0.15.
const WIDEST_ROAD: f64 = 0.14;
/// A line stands out from the field by at least this share of what a city does.
const LINE_CONTRAST: f64 = 0.45;

/// The terrain that stands for blue ground.
static SEA: LazyLock<Terrain> = LazyLock::new(|| {
    let coat = Coat { color: Color::hex(0x4a90cc), border: Color::hex(0x2c567a), texture: Texture::Waves };
    let traits = TerrainTraits { form: Form::City, letter: None, coat: Some(coat), meets: Unordered::default() };
    Terrain::new("sea", Some(Span::default()), traits)
});

pub(super) fn built_in(terrain: &str) -> &'static Terrain {
    &Kinds::built_in().terrains[terrain]
}

pub(super) struct Guesser {
    /// A field and a city, for a pack that is not in the usual colours.
    own_colors: Option<[Tint; 2]>,
    least_contrast: f64,
}

impl Guesser {
    pub fn new(sides: &[&Profile]) -> Self {
        let grounds = || sides.iter().flat_map(|side| side.grounds);
        let own_colors = unusual_field(sides).and_then(|field| {
            let far = quantile(grounds().map(|tint| tint.distance(field)), 0.95)?.max(4.0 * LEAST_CONTRAST);
            Some([field, Tint::median(grounds().filter(|tint| tint.distance(field) > far / 2.0))?])
        });
        let mut guesser = Self { own_colors, least_contrast: 2.0 * LEAST_CONTRAST };
        let typical = |name| Tint::median(grounds().filter(|&tint| guesser.ground(tint) == Some(built_in(name))));
        if let Some((field, city)) = typical("field").zip(typical("city")) {
            guesser.least_contrast = LINE_CONTRAST * field.distance(city);
        }
        guesser
    }

    pub fn ground(&self, tint: Tint) -> Option<&'static Terrain> {
        if let Some([field, city]) = self.own_colors {
            return Some(built_in(if tint.distance(field) < tint.distance(city) { "field" } else { "city" }));
        }
        Some(match tint.usual()? {
            Usual::Grass | Usual::Snow => Kinds::field(),
            Usual::Town => built_in("city"),
            // Snow has blue shadows, and a wide river may reach where a ground is read.
            Usual::Water if tint.lightness() > 82.0 => Kinds::field(),
            Usual::Water => &SEA,
        })
    }

    pub fn edge(&self, side: &Profile) -> Edge {
        let [left, right] = side.grounds.map(|tint| self.ground(tint));
        let grounds = [left.or(right), right.or(left)].map(|ground| ground.filter(|it| it.is_area()).cloned());
        let is_a_line = |stripe: &Stripe| grounds == [None, None] && side.contrast(stripe.tint) > self.least_contrast;
        let line = side.middle_stripe().filter(is_a_line).map(|stripe| {
            let widest = if stripe.tint.usual() == Some(Usual::Water) { 0.75 * WIDEST_ROAD } else { WIDEST_ROAD };
            built_in(if stripe.width > widest { "river" } else { "road" }).clone()
        });
        Edge { grounds, line }
    }

    /// What the guesses teach, given the fingerprint and the sides of each painting.
    pub fn palette(&self, paintings: &[(u64, &[Profile])]) -> Palette {
        let edges: Vec<Vec<Edge>> =
            paintings.iter().map(|(_, sides)| sides.iter().map(|side| self.edge(side)).collect()).collect();
        let lessons = paintings
            .iter()
            .zip(&edges)
            .map(|(&(fingerprint, sides), edges)| Lesson { fingerprint, sides: sides.iter().zip(edges).collect() });
        Palette::learn(&Vec::from_iter(lessons))
    }
}

/// Whatever its colour, the ground beside a road is field. Gives that colour, if it is not grass or snow.
fn unusual_field(sides: &[&Profile]) -> Option<Tint> {
    let is_even =
        |side: &Profile, stripe: Stripe| side.grounds[0].distance(side.grounds[1]) < side.contrast(stripe.tint) / 3.0;
    let striped: Vec<(Tint, Tint)> = sides
        .iter()
        .filter_map(|side| Some((side.grounds[0], side.middle_stripe().filter(|&stripe| is_even(side, stripe))?.tint)))
        .collect();
    // Roads are all of one colour, and the roofs at a city's rim are not.
    let like = |road: Tint| striped.iter().filter(move |(_, line)| line.distance(road) < LEAST_CONTRAST);
    let road = striped.iter().map(|&(_, line)| line).max_by_key(|&line| like(line).count())?;
    let verges = Vec::from_iter(like(road).map(|&(ground, _)| ground));
    let usual = verges.iter().filter(|tint| matches!(tint.usual(), Some(Usual::Grass | Usual::Snow))).count();
    (verges.len() >= 3 && 3 * usual < verges.len()).then(|| Tint::median(verges)).flatten()
}
