//! A drawing without coordinates: for each link that has been placed, what follows it around its two faces.

use super::graph::{Graph, Link, LinkKind};

/// A link, travelled one way. Its face lies on its right.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Dart(pub usize);

impl Dart {
    pub fn along(link: usize) -> Self {
        Self(2 * link)
    }

    pub fn link(self) -> usize {
        self.0 / 2
    }

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Debug, Clone, Copy)]
struct Neighbours {
    previous: Dart,
    next: Dart,
}

/// Wherever a link is inserted "before" a dart, it goes into the angle that this dart leaves.
#[derive(Debug, Clone)]
pub(super) struct Embedding {
    /// The graph's links, and then any tethers.
    pub links: Vec<Link>,
    /// By dart. The outside of the rim is never placed.
    neighbours: Vec<Option<Neighbours>>,
}

impl Embedding {
    /// The rim alone.
    pub fn new(graph: &Graph) -> Self {
        let mut embedding = Self { links: graph.links.clone(), neighbours: vec![None; 2 * graph.links.len()] };
        for link in 0..graph.rim {
            embedding.chain(Dart::along(link), Dart::along((link + 1) % graph.rim));
        }
        embedding
    }

    pub fn origin(&self, dart: Dart) -> usize {
        self.links[dart.link()].ends[dart.0 % 2]
    }

    pub fn target(&self, dart: Dart) -> usize {
        self.origin(dart.reversed())
    }

    pub fn kind(&self, dart: Dart) -> LinkKind {
        self.links[dart.link()].kind
    }

    pub fn is_placed(&self, link: usize) -> bool {
        self.neighbours[2 * link].is_some()
    }

    pub fn placed_darts(&self) -> impl Iterator<Item = Dart> + '_ {
        (0..self.neighbours.len()).filter(|&dart| self.neighbours[dart].is_some()).map(Dart)
    }

    pub fn next(&self, dart: Dart) -> Dart {
        self.neighbours[dart.0].map_or(dart, |neighbours| neighbours.next)
    }

    fn previous(&self, dart: Dart) -> Dart {
        self.neighbours[dart.0].map_or(dart, |neighbours| neighbours.previous)
    }

    /// The darts around a face, clockwise.
    pub fn face(&self, first: Dart) -> impl Iterator<Item = Dart> + Clone + '_ {
        std::iter::successors(Some(first), move |&dart| Some(self.next(dart)).filter(|&next| next != first))
    }

    /// The darts that leave a node inside the rim, anticlockwise.
    pub fn around(&self, first: Dart) -> impl Iterator<Item = Dart> + '_ {
        std::iter::successors(Some(first), move |&dart| Some(self.next(dart.reversed())).filter(|&next| next != first))
    }

    fn chain(&mut self, previous: Dart, next: Dart) {
        self.neighbours[previous.0].get_or_insert(Neighbours { previous, next }).next = next;
        self.neighbours[next.0].get_or_insert(Neighbours { previous, next }).previous = previous;
    }

    /// Places a link. An end without an angle is at a node that has no other link yet.
    pub fn place(&mut self, dart: Dart, before_at_origin: Option<Dart>, before_at_target: Option<Dart>) {
        for (leaving, before) in [(dart, before_at_origin), (dart.reversed(), before_at_target)] {
            match before {
                Some(before) => {
                    self.chain(self.previous(before), leaving);
                    self.chain(leaving.reversed(), before);
                }
                None => self.chain(leaving.reversed(), leaving),
            }
        }
    }

    /// Hangs a loose node in the face of `before`.
    pub fn tether(&mut self, before: Dart, node: usize) {
        self.links.push(Link { ends: [self.origin(before), node], kind: LinkKind::Tether });
        self.neighbours.extend([None; 2]);
        self.place(Dart::along(self.links.len() - 1), Some(before), None);
    }
}
