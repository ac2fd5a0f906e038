//! What lies along one side of a tile.

use super::{Form, HalfSide, Kinds, Terrain};

/// A left ground, a line or none, and a right ground, going clockwise. A ground that is `None` is field.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Edge {
    pub grounds: [Option<Terrain>; 2],
    pub line: Option<Terrain>,
}

impl Edge {
    /// The side that one word stands for.
    pub fn of(terrain: &Terrain) -> Self {
        match terrain.form() {
            Form::Field => Self::default(),
            Form::Road | Form::River => Self { line: Some(terrain.clone()), ..Self::default() },
            Form::City | Form::Abbey => Self { grounds: [Some(terrain.clone()), Some(terrain.clone())], line: None },
        }
    }

    /// The terrain that stands for all of it, unless it is mixed.
    pub fn plain(&self) -> Option<&Terrain> {
        match (&self.grounds, &self.line) {
            ([None, None], line) => Some(line.as_ref().unwrap_or(Kinds::field())),
            ([Some(left), Some(right)], None) if left == right => Some(left),
            _ => None,
        }
    }

    /// The name of that terrain, or `mixed`.
    pub fn name(&self) -> &str {
        self.plain().map_or("mixed", |terrain| &terrain.name)
    }

    pub fn is_field(&self) -> bool {
        self.terrains().next().is_none()
    }

    pub fn ground(&self, half: HalfSide) -> Option<&Terrain> {
        self.grounds[half.0 % 2].as_ref()
    }

    /// Whether an area meets the field at its middle, with no line between them.
    pub fn is_shore(&self) -> bool {
        self.line.is_none() && self.grounds[0].is_some() != self.grounds[1].is_some()
    }

    /// Left, middle and right.
    pub fn parts(&self) -> [Option<&Terrain>; 3] {
        [self.grounds[0].as_ref(), self.line.as_ref(), self.grounds[1].as_ref()]
    }

    /// Whatever is not field, with repeats.
    pub fn terrains(&self) -> impl Iterator<Item = &Terrain> {
        self.parts().into_iter().flatten()
    }

    /// The terrains as a list in `edges` has them.
    pub fn words(&self) -> Vec<&str> {
        let [left, right] = self.grounds.each_ref().map(|ground| Some(ground.as_ref().unwrap_or(Kinds::field())));
        let parts = self.plain().map_or([left, self.line.as_ref(), right], |plain| [Some(plain), None, None]);
        parts.into_iter().flatten().map(|terrain| terrain.name.as_str()).collect()
    }

    /// With left for right, which is the side that matches it.
    pub fn mirrored(&self) -> Self {
        let [left, right] = self.grounds.clone();
        Self { grounds: [right, left], line: self.line.clone() }
    }

    /// Whether it may lie where `wanted` would match: each part is the same, or one of the two meets the other.
    pub fn may_replace(&self, wanted: &Self) -> bool {
        let lists = |one: Option<&Terrain>, other: Option<&Terrain>| {
            one.is_some_and(|one| one.traits.meets.contains(&other.unwrap_or(Kinds::field()).name))
        };
        let mut pairs = self.parts().into_iter().zip(wanted.parts());
        pairs.all(|(own, other)| own == other || lists(own, other) || lists(other, own))
    }
}

/// `road`, or `forest/road/field`.
impl std::fmt::Display for Edge {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.words().join("/"))
    }
}
