//! How to read a tile, in sentences that come from its topology.

use super::labels::letter;
use super::prose::{marks_phrase, number, tally};
use crate::design::Design;
use crate::language::{Phrase, phrase};
use crate::model::*;
use crate::text::words;
use crate::topology::wagon_links;

/// Who is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Audience {
    /// Who reads English, and knows the names of the sides.
    Designer,
    /// Who see a picture with numbers and letters on it.
    Players,
}

pub(super) struct Clarifications<'a> {
    design: &'a Design,
    audience: Audience,
    pub clauses: Vec<Phrase>,
    /// The parts that the clauses call A, B and so on.
    pub lettered: Vec<Part>,
}

/// Whether a player who knows the base game could misread a tile.
pub(super) fn is_unusual(Design { tile, topology }: &Design) -> bool {
    let is_odd_segment = tile.segments.iter().any(|segment| {
        segment.level != Level::Ground
            || !segment.claimable
            || !segment.bridges.is_empty()
            || (segment.terrain.is_line() && segment.ends.len() > 2)
    });
    let is_odd_site = tile.sites.iter().enumerate().any(|(index, site)| {
        let ending = tile.segments.iter().filter(|segment| segment.sites().any(|end| end == index));
        let is_crossroads =
            site.kind.traits.form == SiteForm::Junction && ending.clone().all(|road| road.terrain.name == "road");
        (ending.count() > 1 && !is_crossroads) || matches!(site.place.map(|place| place.value), Some(Place::City(_)))
    });
    let has_inner_farm = topology.farms.iter().any(|farm| farm.is_inner());
    let is_split = |side| tile.is_mixed(side) && tile.edge(side).plain().is_some();
    let is_odd_segment = is_odd_segment || !tile.entered_areas().is_empty() || tile.shape.sides().any(is_split);
    tile.note.is_some()
        || tile.is_abbey()
        || !tile.separators.is_empty()
        || is_odd_segment
        || is_odd_site
        || has_inner_farm
}

impl<'a> Clarifications<'a> {
    pub fn of(design: &'a Design, audience: Audience) -> Self {
        let (mut all, tile) = (Self { design, audience, clauses: Vec::new(), lettered: Vec::new() }, &design.tile);
        all.clauses.push(all.division());
        for touch in tile.separators.iter().filter(|separator| separator.kind == SeparatorKind::Touch) {
            let [one, other] = [0, 1].map(|end| all.anchor(touch.joins[end].value));
            all.clauses.push(phrase!("meets", one = one, other = other));
        }
        for (upper, lower) in tile.bridges() {
            let [upper, lower] = [upper, lower.segment].map(|segment| all.part(Part::Segment(segment)));
            all.clauses.push(phrase!("bridge", upper = upper, lower = lower.clone()));
            all.clauses.push(phrase!("under-bridge", lower = lower));
        }
        all.sides();
        for index in 0..tile.segments.len() {
            all.segment(index);
        }
        for index in 0..tile.sites.len() {
            all.site(index);
        }
        for entry in &tile.marks {
            let bearer = entry.farm.map_or(phrase!("the-tile"), |farm| all.farm(farm.value));
            all.clauses.push(phrase!("bears", part = bearer, marks = all.marks([&entry.mark.value].into_iter())));
        }
        all
    }

    /// The id of the word for what a part is.
    fn kind(&self, part: Part) -> &'a str {
        let tile = &self.design.tile;
        match part {
            Part::Segment(index) => &tile.segments[index].terrain.name,
            Part::Site(index) => &tile.sites[index].kind.name,
            Part::Separator(index) => tile.separators[index].kind.name(),
        }
    }

    /// A part gets a letter only if the tile has another of its kind.
    fn part(&mut self, part: Part) -> Phrase {
        let tile = &self.design.tile;
        if self.audience == Audience::Designer {
            return Phrase::Plain(tile.phrase(part));
        }
        let parts = (0..tile.segments.len()).map(Part::Segment).chain((0..tile.sites.len()).map(Part::Site));
        let noun = Phrase::word(self.kind(part), 1);
        if parts.filter(|&other| self.kind(other) == self.kind(part)).count() == 1 {
            return phrase!("the-part", noun = noun);
        }
        let index = self.lettered.iter().position(|&known| known == part).unwrap_or_else(|| {
            self.lettered.push(part);
            self.lettered.len() - 1
        });
        phrase!("part", noun = noun, letter = &*letter(index))
    }

    fn anchor(&mut self, anchor: Anchor) -> Phrase {
        match anchor {
            _ if self.audience == Audience::Designer => Phrase::Plain(self.design.tile.anchor_phrase(anchor)),
            Anchor::Middle(_) | Anchor::Corner(_) => phrase!("the-rim"),
            Anchor::Site(site) => self.part(Part::Site(site)),
            Anchor::Segment(stretch) => self.part(Part::Segment(stretch.segment)),
        }
    }

    fn farm(&self, name: FarmName) -> Phrase {
        let farms = &self.design.topology.farms;
        let is_named = |farm: &Farm| match name {
            FarmName::With(half) => farm.sides.contains(half.0),
            FarmName::Inner => farm.is_inner(),
        };
        match farms.iter().position(is_named) {
            _ if self.audience == Audience::Designer => Phrase::Plain(self.design.tile.farm_phrase(name)),
            Some(index) if farms.len() > 1 => phrase!("farm-part", n = index + 1),
            _ => phrase!("the-part", noun = Phrase::word("farm", 1)),
        }
    }

    fn marks<'m>(&self, marks: impl Iterator<Item = &'m Mark>) -> Phrase {
        if self.audience == Audience::Designer {
            return Phrase::Plain(marks_phrase(marks));
        }
        let counted = |(mark, count): (&Mark, usize)| match count {
            1 => mark.one(),
            _ => Phrase::counted(count as u32, &mark.name),
        };
        Phrase::and(tally(marks.map(|mark| (mark, 1))).into_iter().map(counted))
    }

    fn sides(&mut self) {
        let (tile, mut meeting) = (&self.design.tile, Vec::new());
        for side in tile.shape.sides() {
            let edge = tile.edge(side);
            if let ([Some(left), Some(right)], Some(terrain)) =
                (side.halves().map(|half| tile.area_at(half)), &edge.grounds[0])
                && left != right
                && edge.grounds[0] == edge.grounds[1]
            {
                let [one, other] = [left, right].map(|area| self.part(Part::Segment(area)));
                let terrain = Phrase::word(&terrain.name, 1).one();
                self.clauses.push(phrase!("apart-on-side", one = one, other = other, terrain = terrain));
            }
            meeting.extend(edge.terrains().filter(|terrain| !terrain.traits.meets.is_empty()).map(|kind| (kind, 1)));
        }
        for (terrain, _) in tally(meeting) {
            let others = Phrase::or(terrain.traits.meets.iter().map(|other| Phrase::word(other, 1).one()));
            self.clauses.push(phrase!("also-meets", terrain = Phrase::word(&terrain.name, 1), others = others));
        }
    }

    fn segment(&mut self, index: usize) {
        let (Design { tile, topology }, part) = (self.design, Part::Segment(index));
        let segment = &tile.segments[index];
        // Something else, such as a cliff along its course, may keep the farms on its two hands apart.
        let is_passed = || !topology.farms.is_empty() && !topology.dividers(|_, _| true).contains(&part);
        let course = match segment.level {
            Level::Ground if segment.terrain.is_line() && segment.ends.len() > 2 => {
                Some(phrase!("forks", line = self.part(part), terrain = Phrase::word(self.kind(part), 1)))
            }
            Level::Ground => None,
            Level::Tunnel => {
                let what = phrase!("tunnel", line = self.part(part));
                Some(if is_passed() { phrase!("farms-above", what = what) } else { what })
            }
            Level::Viaduct => {
                let what = phrase!("viaduct", line = self.part(part));
                Some(if is_passed() { phrase!("farms-beneath", what = what) } else { what })
            }
        };
        self.clauses.extend(course);
        for area in tile.areas_entered_by(index).iter() {
            let [line, area] = [part, Part::Segment(area)].map(|part| self.part(part));
            self.clauses.push(phrase!("runs-through", line = line, area = area));
        }
        if !segment.claimable {
            let mut claimed = tile.clone();
            claimed.segments[index].claimable = true;
            let neighbours = wagon_links(&claimed).iter().filter(|pair| pair.contains(&part)).count();
            let what = phrase!("unclaimable", part = self.part(part));
            self.clauses.push(if neighbours > 1 { phrase!("wagon-crosses", what = what) } else { what });
        }
    }

    fn site(&mut self, index: usize) {
        let (tile, part) = (&self.design.tile, Part::Site(index));
        let (site, ends_here) =
            (&tile.sites[index], |&line: &usize| tile.segments[line].sites().any(|end| end == index));
        let mut ending = Vec::from_iter((0..tile.segments.len()).filter(ends_here).map(Part::Segment));
        if ending.len() > 1 {
            // Those that have their letters come first, so that the letters are in order.
            ending.sort_by_key(|line| self.lettered.iter().position(|known| known == line).unwrap_or(usize::MAX));
            let lines = Phrase::and(ending.into_iter().map(|line| self.part(line)));
            let site = self.part(part);
            self.clauses.push(phrase!("end-at", lines = lines, site = site));
        }
        if let Some(Place::City(city)) = site.place.map(|place| place.value) {
            let [site, area] = [part, Part::Segment(city.segment)].map(|part| self.part(part));
            self.clauses.push(phrase!("lies-inside", site = site, area = area));
        }
        if !site.marks.is_empty() {
            let (part, marks) = (self.part(part), self.marks(site.marks.iter().map(|mark| &mark.value)));
            self.clauses.push(phrase!("bears", part = part, marks = marks));
        }
    }

    fn division(&self) -> Phrase {
        let Design { tile, topology } = self.design;
        match topology.farms.len() {
            0 if tile.is_abbey() => phrase!("abbey-sides"),
            0 => phrase!("no-farm"),
            1 => phrase!("one-farm"),
            farms if self.audience == Audience::Designer => Phrase::Plain(self.division_for_designer(farms)),
            farms => {
                let numbered = phrase!("numbered-farms", farms = Phrase::counted(farms as u32, "farm"));
                let kinds = tally(self.dividers().into_iter().map(|part| (self.kind(part), 1)));
                if kinds.is_empty() {
                    return numbered;
                }
                let noun = |(kind, count): (&str, usize)| {
                    phrase!("the-part", noun = Phrase::word(kind, if count > 1 { Phrase::SEVERAL } else { 1 }))
                };
                phrase!("parted-by", farms = numbered, dividers = Phrase::and(kinds.into_iter().map(noun)))
            }
        }
    }

    /// Separators come first, then rivers, roads and cities. A contact is no thing; the two that meet stand for it.
    fn dividers(&self) -> Vec<Part> {
        let Design { tile, topology } = self.design;
        let mut dividers = topology.dividers(|_, _| true);
        dividers.retain(
            |&part| !matches!(part, Part::Separator(index) if tile.separators[index].kind == SeparatorKind::Touch),
        );
        dividers.sort_by_key(|part| match *part {
            Part::Segment(index) => [Form::River, Form::Road, Form::City]
                .iter()
                .position(|&form| form == tile.segments[index].terrain.form()),
            _ => None,
        });
        dividers
    }

    fn division_for_designer(&self, farms: usize) -> String {
        let (dividers, areas) = (self.dividers(), number(farms));
        let noun = |&part: &Part| match part {
            Part::Segment(_) => self.kind(part).to_owned(),
            _ => self.design.tile.phrase(part).trim_start_matches("the ").to_owned(),
        };
        let mut nouns: Vec<String> = Vec::new();
        for (name, count) in tally(dividers.iter().map(|part| (noun(part), 1))) {
            nouns.push(format!("the {}", if count > 1 { words::plural(&name) } else { name }));
        }
        match &nouns[..] {
            [] => format!("the farms make {areas} areas"),
            [only] if dividers.len() == 1 && !only.ends_with('s') => {
                format!("{only} separates the farms into {areas} areas")
            }
            _ => format!("{} separate the farms into {areas} areas", words::and(nouns)),
        }
    }
}

/// The sentences that `show` and the preview print.
pub(crate) fn for_designer(design: &Design) -> Vec<String> {
    Clarifications::of(design, Audience::Designer)
        .clauses
        .into_iter()
        .map(|clause| clause.sentence().to_string())
        .collect()
}
