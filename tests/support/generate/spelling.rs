//! A generated tile as TOML.

use super::{Name, Segment, Separator, Shape, Site, Terrain, Tile};

impl Shape {
    fn side_name(self, side: usize) -> String {
        let rim = self.rim();
        let (letter, number) = rim[side];
        if rim.iter().filter(|other| other.0 == letter).count() == 1 {
            letter.into()
        } else {
            format!("{letter}{number}")
        }
    }

    fn corner_name(self, corner: usize) -> String {
        let rim = self.rim();
        let ((before, first), (after, second)) = (rim[(corner + rim.len() - 1) % rim.len()], rim[corner]);
        match (before, after) {
            ("N", "D") => "NE".into(),
            ("D", "W") => "SW".into(),
            _ if before == after && self == Self::Double => format!("{before}M"),
            _ if before == after => format!("{before}{}-{before}{}", first.min(second), first.max(second)),
            ("N" | "S", _) => format!("{before}{after}"),
            _ => format!("{after}{before}"),
        }
    }

    fn space_of(self, side: usize) -> [usize; 2] {
        match (self.rim()[side], self.size()) {
            (("N", x), _) => [x, 1],
            (("S", x), (_, height)) => [x, height],
            (("E", y), (width, _)) => [width, y],
            ((_, y), _) => [1, y],
        }
    }
}

impl Tile {
    fn spell(&self, name: Name) -> String {
        match name {
            Name::Side(side) => self.shape.side_name(side),
            Name::Corner(corner) => self.shape.corner_name(corner),
            Name::HalfSide(half) => format!("{}{}", self.shape.side_name(half / 2), ["L", "R"][half % 2]),
            Name::Segment(side) => {
                let [ground, line, _] = self.edges[side];
                format!("{}:{}", lower(if line == Terrain::Field { ground } else { line }), self.shape.side_name(side))
            }
            Name::Area(half) => format!("{}:{}", lower(self.ground(half)), self.spell(Name::HalfSide(half))),
            Name::Keep => "city:keep".to_owned(),
            Name::Site(id) => id.to_owned(),
        }
    }

    fn spell_edges(&self) -> String {
        let letters = [(Terrain::Field, 'F'), (Terrain::Road, 'R'), (Terrain::River, 'I'), (Terrain::City, 'C')];
        let letter = |edge| letters.iter().find(|(terrain, _)| terrain.alone() == edge).map(|&(_, letter)| letter);
        if let Some(text) = self.edges.iter().copied().map(letter).collect::<Option<String>>() {
            return format!("{text:?}");
        }
        table(self.edges.iter().enumerate().map(|(side, &[left, line, right])| {
            let parts = if line == Terrain::Field { vec![left, right] } else { vec![left, line, right] };
            Some(format!("{} = {:?}", self.shape.side_name(side), Vec::from_iter(parts.into_iter().map(lower))))
        }))
    }

    /// One `[[tile]]` table.
    pub fn to_toml(&self, id: &str) -> String {
        let list = |names: &[Name]| format!("{:?}", names.iter().map(|&name| self.spell(name)).collect::<Vec<_>>());
        let place = |place: Option<Name>| place.map(|name| format!("in = {:?}", self.spell(name)));
        let segment = |segment: &Segment| {
            table([
                Some(format!("kind = {:?}", lower(segment.terrain))),
                segment.joins.is_empty().then(|| "id = \"keep\"".to_owned()),
                Some(format!("joins = {}", list(&segment.joins))),
                (!segment.bridges.is_empty()).then(|| format!("bridges = {}", list(&segment.bridges))),
                segment.through.map(|area| format!("through = {}", list(&[area]))),
                segment.level.map(|level| format!("{level} = true")),
                segment.mark.map(|mark| format!("marks = [{mark:?}]")),
                (!segment.claimable).then(|| "claimable = false".to_owned()),
                place(segment.place),
            ])
        };
        let separator = |line: &Separator| {
            table([format!("kind = {:?}", line.kind), format!("joins = {}", list(&line.joins))].map(Some))
        };
        let site = |site: &Site| {
            let side = if let Some(Name::Side(side)) = site.near { Some(side) } else { None };
            let space = side.map(|side| format!("space = {:?}", self.shape.space_of(side)));
            let half = site.is_in_second_half.then(|| "half = 2".to_owned());
            table([Some(format!("id = {:?}", site.id)), place(site.place), half, space])
        };
        let herd = |&name: &Name| table([Some("id = \"pig-herd\"".to_owned()), place(Some(name))]);
        let shape = match self.shape {
            Shape::Block(width, height) => format!("{width}x{height}"),
            named => lower(named),
        };
        let lines = [
            Some(format!("\n[[tile]]\nid = {id:?}")),
            (self.shape != Shape::Square).then(|| format!("shape = {shape:?}")),
            Some(format!("edges = {}", self.spell_edges())),
            array("segments", self.segments.iter().map(segment)),
            array("sites", self.sites.iter().map(site)),
            array("separators", self.separators.iter().map(separator)),
            array("marks", self.herd.iter().map(herd)),
            self.stated_farms.map(|count| format!("farms = {count}")),
        ];
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }
}

fn lower(variant: impl std::fmt::Debug) -> String {
    format!("{variant:?}").to_lowercase()
}

fn table(pairs: impl IntoIterator<Item = Option<String>>) -> String {
    format!("{{ {} }}", pairs.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn array(key: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    match &entries.collect::<Vec<_>>()[..] {
        [] => None,
        [only] => Some(format!("{key} = [{only}]")),
        several => Some(format!("{key} = [\n  {},\n]", several.join(",\n  "))),
    }
}
