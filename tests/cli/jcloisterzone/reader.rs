//! A second reader of the game's XML. It shares no code with the program's, and uses another parser.

use std::collections::{BTreeMap, BTreeSet};

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

const SIDES: [&str; 4] = ["N", "E", "S", "W"];
const HALF_SIDES: [&str; 8] = ["NL", "NR", "EL", "ER", "SL", "SR", "WL", "WR"];

#[derive(Debug, Default)]
pub struct Defs {
    pub tiles: BTreeMap<String, Node>,
    /// Every element outside the tiles, without its children.
    pub rest: Vec<Node>,
}

#[derive(Debug, Clone, Default)]
pub struct Node {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub text: String,
    pub children: Vec<Node>,
}

impl Defs {
    pub fn read(xml: &str) -> Self {
        let mut reader = quick_xml::Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let (mut defs, mut open) = (Self::default(), vec![Node::default()]);
        loop {
            match reader.read_event().unwrap() {
                Event::Start(start) => open.push(Node::opened_by(&start)),
                Event::Text(text) => open.last_mut().unwrap().text += &text,
                Event::GeneralRef(name) => {
                    open.last_mut().unwrap().text += &unescape(&format!("&{};", &*name)).unwrap()
                }
                Event::End(_) => match (open.pop().unwrap(), open.last_mut().unwrap()) {
                    (node, parent) if parent.name == "tile" => parent.children.push(node),
                    (node, _) if node.name == "tile" => {
                        assert!(defs.tiles.insert(node.attributes["id"].clone(), node).is_none())
                    }
                    (node, _) => defs.rest.push(node),
                },
                Event::Eof => return defs,
                _ => {}
            }
        }
    }

    /// The values that the elements of one name give to one attribute.
    pub fn values(&self, name: &str, attribute: &str) -> Vec<&str> {
        self.rest.iter().filter(|node| node.name == name).filter_map(|node| node.get(attribute)).collect()
    }

    pub fn counts(&self) -> BTreeMap<&str, u32> {
        let counts = self.values("ref", "count").into_iter().map(|count| count.parse().unwrap());
        self.values("ref", "tile").into_iter().zip(counts).collect()
    }
}

impl Node {
    fn opened_by(start: &BytesStart<'_>) -> Self {
        let attributes = start.attributes().map(Result::unwrap);
        Self {
            name: start.name().0.to_owned(),
            attributes: attributes.map(|it| (it.key.0.to_owned(), unescape(&it.value).unwrap().into_owned())).collect(),
            ..Self::default()
        }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }

    fn places(&self) -> Vec<&str> {
        self.text.split_whitespace().collect()
    }

    /// A child's name and its places on the rim. Inner names are only labels, so they are left out.
    fn identity(&self) -> String {
        let on_rim = SIDES.iter().chain(&HALF_SIDES).filter(|place| self.places().contains(place));
        [&self.name.as_str()].into_iter().chain(on_rim).copied().collect::<Vec<_>>().join(" ")
    }

    /// The children of a tile in one spelling, such as `field EL WR city=city N`, without their wagon labels.
    pub fn features(&self) -> Vec<String> {
        let describe = |child: &Node| {
            let attributes = child.attributes.iter().filter(|(key, _)| *key != "wagon-move").map(|(key, value)| {
                let city = |place| self.children.iter().find(|it| it.name == "city" && it.places().contains(&place));
                let cities =
                    || value.split_whitespace().map(|place| city(place).unwrap().identity()).collect::<BTreeSet<_>>();
                format!(" {key}={}", if key == "city" { Vec::from_iter(cities()).join(", ") } else { value.clone() })
            });
            child.identity() + &attributes.collect::<String>()
        };
        let mut features: Vec<String> = self.children.iter().map(describe).collect();
        features.sort();
        features
    }

    /// The pairs of a tile's children that share a label. `None` if none has a label.
    pub fn wagon_links(&self) -> Option<BTreeSet<[String; 2]>> {
        let labelled = self.children.iter().filter_map(|child| Some((child, child.get("wagon-move")?)));
        let mut links = BTreeSet::new();
        for (a, first) in labelled.clone() {
            for (b, second) in labelled.clone().filter(|(b, _)| a.identity() < b.identity()) {
                if first.split_whitespace().any(|label| second.split_whitespace().any(|other| other == label)) {
                    links.insert([a.identity(), b.identity()]);
                }
            }
        }
        (labelled.count() > 0).then_some(links)
    }

    /// The keys under which the game looks up the shapes of a tile's features.
    pub fn artwork_keys(&self) -> Vec<String> {
        let mut keys = Vec::new();
        for child in &self.children {
            let kind: String = child.name.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect();
            let among =
                |all: &[&'static str]| all.iter().copied().filter(|it| child.places().contains(it)).collect::<Vec<_>>();
            let place = match (kind.as_str(), &among(&SIDES)[..]) {
                ("Monastery" | "Garden" | "Tower" | "FlyingMachine" | "Circus" | "Acrobats" | "YagaHut", _) => {
                    "I".into()
                }
                ("Field", _) if !among(&HALF_SIDES).is_empty() => among(&HALF_SIDES).join("."),
                ("City" | "Road" | "River" | "Field", sides) => match sides {
                    [] => child.text.clone(),
                    ["E", "S"] => "SE".into(),
                    ["E", "W"] => "WE".into(),
                    [_, _, _] => format!("_{}", SIDES.iter().find(|side| !sides.contains(side)).unwrap()),
                    [_, _, _, _] => "NWSE".into(),
                    _ => sides.concat(),
                },
                _ => continue,
            };
            keys.push(format!("{kind}/{place}"));
            if child.get("tunnel").is_some() {
                keys.extend(among(&SIDES).iter().map(|side| format!("Road/{side}")));
            }
        }
        keys
    }
}
