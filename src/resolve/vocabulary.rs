//! The names that rules may use beside a pack's kinds: figures, footprints, counters and tiles.

use super::identity::id;
use super::mistakes::{bad_value, unknown};
use super::terms::{self, Term, at_least_one, listed};
use crate::diag::{Code, Diagnostic, Span, Spanned};
use crate::model::*;
use crate::syntax::{WrittenFootprint, WrittenTiles};
use crate::text::{fold, words};

/// The places for `in` that are no footprints.
pub(super) const REGIONS: [&str; 4] = ["feature", "tiles", "linked", "table"];
const MAX_STEPS: usize = 100;
const LONGEST_STEP: u32 = 20;

/// A pack, as far as the rules of one that is being resolved can name it.
pub(crate) struct KnownPack<'a> {
    pub id: &'a str,
    pub rules: &'a Rules,
    /// The ids of its designs.
    pub tiles: Vec<&'a str>,
    /// If not, any id may be that of one which is missing.
    pub has_all_tiles: bool,
}

pub(super) struct Vocabulary<'a> {
    pub kinds: &'a Kinds,
    /// What the pack requires, and then itself, as yet without rules.
    pub packs: &'a [KnownPack<'a>],
    pub figures: Vec<Figure>,
    pub footprints: Vec<Footprint>,
    /// Those that some rule hands out.
    pub counters: Vec<String>,
    pub titles: Vec<String>,
}

impl<'a> Vocabulary<'a> {
    pub fn inherited(kinds: &'a Kinds, packs: &'a [KnownPack<'a>]) -> Self {
        let rules = || packs.iter().map(|pack| pack.rules);
        let events = || rules().flat_map(|rules| &rules.event);
        let (mut figures, mut footprints) =
            (FigureForm::ALL.map(FigureForm::figure).to_vec(), Footprint::built_in().to_vec());
        figures.extend(rules().flat_map(|rules| &rules.figure_kinds).cloned());
        footprints.extend(rules().flat_map(|rules| &rules.footprints).cloned());
        let counters = events().flat_map(EventRule::counters).cloned().collect();
        let titles = events().filter_map(|rule| Some(rule.title.as_ref()?.name.clone())).collect();
        Self { kinds, packs, figures, footprints, counters, titles }
    }

    pub fn own_id(&self) -> &'a str {
        self.packs.last().map_or("", |pack| pack.id)
    }

    pub fn figure(&self, name: Term<'_>) -> Result<&Figure, Diagnostic> {
        self.figures.iter().find(|figure| figure.name == fold(&name)).ok_or_else(|| {
            let known: Vec<&str> = self.figures.iter().map(|figure| figure.name.as_str()).collect();
            let message = format!("there is no figure `{}`", name.trim());
            Diagnostic::new(Code::UnknownName, name.span, message).suggest(&name, &known, || {
                format!("write {}, or declare it under [rules.figures.{}]", words::choices(&known), name.trim())
            })
        })
    }

    pub fn counter(&self, name: Term<'_>) -> Result<String, Diagnostic> {
        self.counters.iter().find(|counter| **counter == fold(&name)).cloned().ok_or_else(|| {
            let message = format!("no rule hands out a counter or title `{}`", name.trim());
            let help = || "add a [[rules.event]] that has it in `gain` or `title`".into();
            Diagnostic::new(Code::UnknownName, name.span, message).suggest(&name, &self.counters, help)
        })
    }

    pub fn footprint(&self, name: Term<'_>) -> Result<Footprint, Diagnostic> {
        self.footprints.iter().find(|footprint| footprint.name == fold(&name)).cloned().ok_or_else(|| {
            let footprints = self.footprints.iter().map(|footprint| footprint.name.as_str());
            let known: Vec<&str> = REGIONS.into_iter().chain(footprints).collect();
            unknown(name, format!("there is no place `{}` to count in", name.trim()), &known)
        })
    }

    pub fn declare_footprint(&mut self, name: &Text, written: &WrittenFootprint) -> Result<Footprint, Diagnostic> {
        let folded = fold(&id(name, "a footprint's name")?).into_owned();
        if REGIONS.contains(&&*folded) || self.footprints.iter().any(|known| known.name == folded) {
            let message = format!("`{folded}` already has another meaning");
            return Err(Diagnostic::new(Code::ConflictingDeclaration, name.span, message).help("choose another name"));
        }
        if !(1..=MAX_STEPS).contains(&(written.spaces.len() + written.lines.len())) {
            let message = format!("a footprint has from 1 to {MAX_STEPS} steps");
            return Err(bad_value(name.span, message, "list them as in spaces = [[0, -2], [0, 2]]"));
        }
        if let Some(step) = written.lines.iter().find(|step| step.value == [0, 0]) {
            return Err(bad_value(step.span, "this line goes nowhere", "move [0, 0] to `spaces`"));
        }
        let is_long = |step: &&Spanned<[i32; 2]>| step.iter().any(|length| length.unsigned_abs() > LONGEST_STEP);
        if let Some(step) = written.spaces.iter().chain(&written.lines).find(is_long) {
            let help = format!("write numbers from -{LONGEST_STEP} to {LONGEST_STEP}");
            return Err(bad_value(step.span, "this step is too long", help));
        }
        let is_repeated =
            |&index: &usize| written.spaces[..index].iter().any(|earlier| earlier.value == written.spaces[index].value);
        if let Some(index) = (0..written.spaces.len()).find(is_repeated) {
            return Err(bad_value(written.spaces[index].span, "this step is given twice", "remove one of the two"));
        }
        let [spaces, lines] =
            [&written.spaces, &written.lines].map(|steps| Vec::from_iter(steps.iter().map(|step| step.value)));
        let footprint = Footprint::new(&folded, &spaces, &lines);
        self.footprints.push(footprint.clone());
        Ok(footprint)
    }

    /// The ids of a design's pack and of the design. A name without a pack is of the pack's own.
    pub fn design(&self, name: Term<'_>) -> Result<(&'a str, String), Diagnostic> {
        let (pack_id, tile_id) = name.split_once('/').unwrap_or((self.own_id(), &name));
        if let Some(pack) = self.packs.iter().find(|pack| !pack.has_all_tiles && fold(pack.id) == fold(pack_id)) {
            return Ok((pack.id, tile_id.to_owned()));
        }
        let all = || self.packs.iter().flat_map(|pack| pack.tiles.iter().map(|&tile| (pack.id, tile)));
        let found = all().find(|(pack, tile)| fold(pack) == fold(pack_id) && fold(tile) == fold(tile_id));
        found.map(|(pack, tile)| (pack, tile.to_owned())).ok_or_else(|| {
            let spelled =
                |(pack, tile): (&str, &str)| if pack == self.own_id() { tile.into() } else { format!("{pack}/{tile}") };
            let known: Vec<String> = all().map(spelled).collect();
            let help = || "write the id of one of this pack's tiles, or \"pack/tile\" for one that it requires".into();
            let message = format!("there is no tile `{}`", name.trim());
            Diagnostic::new(Code::UnknownName, name.span, message).suggest(&name, &known, help)
        })
    }

    /// `is_own` is what holds unless the table says.
    pub fn tiles(&self, written: &WrittenTiles, span: Span, is_own: bool) -> Result<TileChoice, Diagnostic> {
        let mut tiles = terms::tiles(self.kinds, &listed(&written.with), written.shape)?;
        tiles.without = terms::tiles(self.kinds, &listed(&written.without), None)?.with;
        if let Some(both) = tiles.with.iter().find(|thing| tiles.without.contains(thing)) {
            let message = format!("`{both}` is in both `with` and `without`, so no tile is meant");
            return Err(bad_value(span, message, "remove it from one of them"));
        }
        for name in written.id.as_ref().map(|ids| at_least_one(ids, "id")).transpose()?.unwrap_or_default() {
            let (pack, id) = self.design(name)?;
            if pack != self.own_id() {
                let help = "borrow it with `from`, and take the original out with [deck]";
                return Err(bad_value(name.span, "`id` names only this pack's own tiles", help));
            }
            tiles.ids.0.push(id);
        }
        if written.own.unwrap_or(is_own) || !tiles.ids.is_empty() {
            tiles.pack = Some(self.own_id().to_owned());
        }
        Ok(tiles)
    }
}
