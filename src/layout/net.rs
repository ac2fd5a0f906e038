//! A plane drawing as strands between knots, with each city opened out into its walls and each road into its length.

use kurbo::Point;

use super::{Widths, site_radius};
use crate::model::{Corner, Side, SiteForm, Tile};
use crate::topology::{Dart, Drawing, Ground, LinkKind, Node};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Knot {
    Corner(Corner),
    Middle(Side),
    /// A place along a wall, road or separator where something else meets it.
    Joint,
    /// Where three or more arms of one road or separator meet.
    Fork,
    Bridge {
        upper: usize,
        lower: usize,
    },
    Mouth(usize),
    Site(usize),
    /// An unseen disc that keeps a face open.
    Ball(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Fibre {
    Rim,
    Wall,
    Course(usize),
    Barrier(usize),
    Touch(usize),
    Tether,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Strand {
    pub ends: [usize; 2],
    pub fibre: Fibre,
    pub half_width: f64,
}

/// A strand, travelled one way.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub strand: usize,
    pub is_forward: bool,
}

impl Step {
    pub fn reversed(self) -> Self {
        Self { is_forward: !self.is_forward, ..self }
    }
}

fn reversed(steps: &[Step]) -> Vec<Step> {
    steps.iter().rev().map(|step| step.reversed()).collect()
}

#[derive(Debug, Clone)]
pub(super) struct Face {
    /// The segment, if this is a city or one end of one.
    pub city: Option<usize>,
    /// Clockwise.
    pub border: Vec<Step>,
}

#[derive(Debug)]
pub(super) struct Net {
    pub knots: Vec<Knot>,
    /// By knot: how far what is drawn there reaches.
    pub radii: Vec<f64>,
    pub strands: Vec<Strand>,
    /// The farms in their order, then the cities.
    pub faces: Vec<Face>,
    /// Strands that continue each other smoothly. Every wall, course and barrier is in one.
    pub threads: Vec<Vec<Step>>,
    /// Knots that no strand reaches, and the faces that each may stand in.
    pub lone: Vec<(usize, Vec<usize>)>,
    /// How much sites and gaps are shrunk.
    pub scale: f64,
}

impl Net {
    pub fn new(tile: &Tile, drawing: &Drawing, widths: Widths, scale: f64, rng: &mut fastrand::Rng) -> Self {
        let net = Self {
            knots: Vec::new(),
            radii: Vec::new(),
            strands: Vec::new(),
            faces: Vec::new(),
            threads: Vec::new(),
            lone: Vec::new(),
            scale,
        };
        let darts = 2 * drawing.link_count();
        let (ports, along, before) = (vec![None; darts], vec![None; darts], vec![Vec::new(); darts]);
        let mut builder = Builder { tile, drawing, widths, net, ports, along, before };
        builder.build(rng);
        builder.net
    }

    pub fn start(&self, step: Step) -> usize {
        self.strands[step.strand].ends[usize::from(!step.is_forward)]
    }

    pub fn end(&self, step: Step) -> usize {
        self.start(step.reversed())
    }

    pub fn leaving(&self, knot: usize) -> impl Iterator<Item = Step> + '_ {
        let steps =
            (0..self.strands.len()).flat_map(|strand| [true, false].map(|is_forward| Step { strand, is_forward }));
        steps.filter(move |&step| self.start(step) == knot)
    }

    pub fn fibre(&self, step: Step) -> Fibre {
        self.strands[step.strand].fibre
    }

    /// Where a knot on the rim is.
    pub fn fixed(&self, tile: &Tile, knot: usize) -> Option<Point> {
        match self.knots.get(knot)? {
            Knot::Corner(corner) => Some(tile.shape.corner_point(*corner)),
            Knot::Middle(side) => Some(tile.shape.side_point(*side, 0.5)),
            _ => None,
        }
    }

    pub fn reaches_rim(&self, strand: usize) -> bool {
        self.strands[strand].ends.iter().any(|&knot| matches!(self.knots[knot], Knot::Corner(_) | Knot::Middle(_)))
    }

    fn spin_threads(&mut self) {
        let onward = |step: Step| {
            let knot = self.end(step);
            let mut alike =
                self.leaving(knot).filter(|&next| next != step.reversed() && self.fibre(next) == self.fibre(step));
            alike
                .next()
                .filter(|_| alike.next().is_none() && matches!(self.knots[knot], Knot::Joint | Knot::Bridge { .. }))
        };
        let follow =
            |first: Step| std::iter::successors(Some(first), move |&step| onward(step).filter(|&next| next != first));
        let mut threads: Vec<Vec<Step>> = Vec::new();
        for (index, strand) in self.strands.iter().enumerate() {
            let is_drawn = matches!(strand.fibre, Fibre::Wall | Fibre::Course(_) | Fibre::Barrier(_));
            if is_drawn && !threads.iter().flatten().any(|step| step.strand == index) {
                let backward = Step { strand: index, is_forward: false };
                threads.push(follow(follow(backward).last().unwrap_or(backward).reversed()).collect());
            }
        }
        self.threads = threads;
    }
}

struct Builder<'a> {
    tile: &'a Tile,
    drawing: &'a Drawing,
    widths: Widths,
    net: Net,
    /// By dart: the knot at which it leaves its node.
    ports: Vec<Option<usize>>,
    /// By dart: the steps that it becomes, once they are known.
    along: Vec<Option<Vec<Step>>>,
    /// By dart: the steps within its node that lead up to it around its face.
    before: Vec<Vec<Step>>,
}

impl Builder<'_> {
    fn build(&mut self, rng: &mut fastrand::Rng) {
        let drawing = self.drawing;
        self.add_rim();
        let mut cities = Vec::new();
        let mut plain_runs = Vec::new();
        for (index, &node) in drawing.nodes.iter().enumerate() {
            let darts = || drawing.around(index);
            let knot = match node {
                Node::Corner(_) | Node::Middle(_) | Node::Front { .. } => continue,
                Node::City(segment) => {
                    cities.push((index, Face { city: Some(segment), border: self.open_city(&darts()) }));
                    continue;
                }
                Node::Stretch(_) | Node::Separator(_) => {
                    match darts()[..] {
                        [a, b] => plain_runs.push([a, b]),
                        _ => self.open_line(&darts(), rng),
                    }
                    continue;
                }
                Node::Mouth(segment) => {
                    self.knot(Knot::Mouth(segment), self.half_width(Fibre::Course(segment)) + 0.035)
                }
                Node::Bridge { upper, lower } => self.knot(Knot::Bridge { upper, lower }, 0.0),
                Node::Site(site) => self.knot(Knot::Site(site), self.site_radius(site)),
            };
            darts().into_iter().for_each(|dart| self.ports[dart.0] = Some(knot));
        }
        // A stretch that nothing meets needs no knot: one strand runs through it.
        for [a, b] in plain_runs {
            let step = self.span(a.reversed(), b.reversed());
            self.set_along(a, Vec::new(), vec![step]);
            self.set_along(b, Vec::new(), vec![step.reversed()]);
        }
        for dart in (0..drawing.link_count()).map(Dart::along) {
            if self.along[dart.0].is_none() {
                let step = self.span(dart, dart.reversed());
                self.set_along(dart, vec![step], vec![step.reversed()]);
            }
        }

        self.net.faces = drawing.farms.iter().map(|&dart| Face { city: None, border: self.walk(dart) }).collect();
        for &(host, dart) in &drawing.islands {
            let island = self.walk(dart);
            let Some((_, city)) = cities.iter_mut().find(|(node, _)| *node == host) else { continue };
            let tether = self.strand([self.net.start(city.border[0]), self.net.start(island[0])], Fibre::Tether);
            city.border.extend([tether].into_iter().chain(island).chain([tether.reversed()]));
        }
        let first_city = self.net.faces.len();
        self.net.faces.extend(cities.iter().map(|(_, face)| face.clone()));
        if self.net.faces.is_empty() {
            self.net.faces.push(Face { city: None, border: self.front(Side(0), self.tile.shape.side_count()) });
        }
        for &(site, ground) in &drawing.lone_sites {
            let faces = match ground {
                Ground::Farms(farms) => farms.iter().collect(),
                Ground::City(host) => cities
                    .iter()
                    .position(|(node, _)| *node == host)
                    .map(|city| first_city + city)
                    .into_iter()
                    .collect(),
                Ground::Abbey => vec![0],
            };
            let knot = self.net.knots.iter().position(|&knot| knot == Knot::Site(site));
            self.net.lone.extend(knot.map(|knot| (knot, faces)));
        }
        self.add_balls();
        self.net.spin_threads();
    }

    /// Knot 2n is corner n and knot 2n + 1 the middle of side n. Strand n is half-side n.
    fn add_rim(&mut self) {
        let shape = self.tile.shape;
        for side in shape.sides() {
            self.knot(Knot::Corner(Corner(side.0)), 0.0);
            self.knot(Knot::Middle(side), 0.0);
        }
        for half in shape.half_sides() {
            self.strand([half.0, (half.0 + 1) % (2 * shape.side_count())], Fibre::Rim);
        }
        for dart in (0..2 * self.drawing.link_count()).map(Dart) {
            self.ports[dart.0] = self.rim_knot(self.drawing.origin(dart));
            self.along[dart.0] = match self.drawing.kind(dart) {
                LinkKind::Rim(half) => {
                    Some(half.map(|half| Step { strand: half.0, is_forward: true }).into_iter().collect())
                }
                LinkKind::Spoke(_) => Some(Vec::new()),
                _ => None,
            };
        }
    }

    fn rim_knot(&self, node: usize) -> Option<usize> {
        match self.drawing.nodes[node] {
            Node::Corner(corner) => Some(2 * corner.0),
            Node::Middle(side) => Some(2 * side.0 + 1),
            _ => None,
        }
    }

    fn front(&self, first: Side, sides: usize) -> Vec<Step> {
        let halves = 2 * self.tile.shape.side_count();
        (0..2 * sides).map(|half| Step { strand: (2 * first.0 + half) % halves, is_forward: true }).collect()
    }

    /// Makes a city's walls, and gives its border.
    fn open_city(&mut self, darts: &[Dart]) -> Vec<Step> {
        let sides = self.tile.shape.side_count();
        if darts.is_empty() {
            return self.front(Side(0), sides);
        }
        // For each dart, the part of the border that it takes up, and the knots at the two ends of that.
        let mut contacts: Vec<(Vec<Step>, [usize; 2])> = Vec::new();
        for &dart in darts {
            let target = self.drawing.origin(dart.reversed());
            let is_touch = matches!(self.drawing.kind(dart), LinkKind::Touch(_));
            let steps = match self.drawing.nodes[target] {
                Node::Front { first, last } => self.front(first, (last.0 + sides - first.0) % sides + 1),
                Node::City(_) if is_touch => vec![self.shared_wall(dart)],
                _ => Vec::new(),
            };
            let ends = match (steps.first().zip(steps.last()), self.rim_knot(target).filter(|_| is_touch)) {
                (Some((&first, &last)), _) => [self.net.start(first), self.net.end(last)],
                (None, Some(on_rim)) => {
                    self.set_along(dart, Vec::new(), Vec::new());
                    [on_rim; 2]
                }
                (None, None) => [self.knot(Knot::Joint, 0.0); 2],
            };
            self.ports[dart.0] = Some(ends[0]);
            contacts.push((steps, ends));
        }
        let mut border = Vec::new();
        for (index, &dart) in darts.iter().enumerate() {
            border.extend(&contacts[index].0);
            if self.shared_corner(dart).is_none() {
                let wall = self.strand([contacts[index].1[1], contacts[(index + 1) % darts.len()].1[0]], Fibre::Wall);
                self.before[dart.0] = vec![wall.reversed()];
                border.push(wall);
            }
        }
        border
    }

    /// The corner to which a shared wall runs, if the face on the right of `dart` is such a wall.
    fn shared_corner(&self, dart: Dart) -> Option<usize> {
        let mut face = self.drawing.face(dart);
        face.clone()
            .any(|dart| self.drawing.shared_walls.contains(&dart))
            .then(|| face.find_map(|dart| self.rim_knot(self.drawing.origin(dart))))?
    }

    /// The wall of two cities that touch, as the one that `dart` leaves has it.
    fn shared_wall(&mut self, dart: Dart) -> Step {
        // The other city left the strand's number here, if it came first.
        if let Some(&[step]) = self.along[dart.0].as_deref() {
            self.along[dart.0] = Some(Vec::new());
            return step;
        }
        let ends =
            [dart.reversed(), dart].map(|dart| self.shared_corner(dart).unwrap_or_else(|| self.knot(Knot::Joint, 0.0)));
        let step = self.strand(ends, Fibre::Wall);
        self.set_along(dart, Vec::new(), vec![step.reversed()]);
        step
    }

    /// Gives each thing that meets a road or separator a joint of its own along it.
    fn open_line(&mut self, darts: &[Dart], rng: &mut fastrand::Rng) {
        let part = self.drawing.nodes[self.drawing.origin(darts[0])].part();
        let arms: Vec<usize> =
            (0..darts.len()).filter(|&index| self.drawing.kind(darts[index]).part() == part).collect();
        let fibre = fibre_of(self.drawing.kind(darts[arms[0]]));
        let following = |arm: usize| -> Vec<usize> {
            (1..darts.len()).map(|step| (arm + step) % darts.len()).take_while(|index| !arms.contains(index)).collect()
        };
        // By dart: the steps from the first knot to its port.
        let mut routes: Vec<Vec<Step>> = vec![Vec::new(); darts.len()];
        let root = self.knot(if arms.len() == 2 { Knot::Joint } else { Knot::Fork }, 0.0);
        let mut lay = |builder: &mut Self, joints: Vec<usize>, arm: usize| {
            let (mut knot, mut route) = (root, Vec::new());
            for index in joints {
                let joint = builder.knot(Knot::Joint, 0.0);
                route.push(builder.strand([knot, joint], fibre));
                (knot, routes[index]) = (joint, route.clone());
            }
            routes[arm] = route;
        };
        if let [first, second] = arms[..] {
            // The two banks keep their own orders, and may interleave in any way.
            let mut banks = [following(first), following(second)];
            banks[0].reverse();
            let mut joints = Vec::new();
            while banks.iter().any(|bank| !bank.is_empty()) {
                joints.extend(banks[usize::from(rng.bool())].pop());
            }
            lay(self, joints.split_off(1), second);
        } else {
            arms.iter().for_each(|&arm| lay(self, following(arm).into_iter().rev().collect(), arm));
        }
        for (index, &dart) in darts.iter().enumerate() {
            let (from, to) = (&routes[(index + 1) % darts.len()], &routes[index]);
            let common = from.iter().zip(to).take_while(|(a, b)| a == b).count();
            self.before[dart.0] = [&reversed(&from[common..]), &to[common..]].concat();
            self.ports[dart.0] = Some(to.last().map_or(root, |&step| self.net.end(step)));
        }
    }

    fn add_balls(&mut self) {
        for face in 0..self.net.faces.len() {
            let Face { city, border } = &self.net.faces[face];
            let is_inner_city = city.is_some() && border.iter().all(|&step| self.net.fibre(step) != Fibre::Rim);
            let radius = if is_inner_city { 0.175 } else { 0.085 };
            if border.iter().any(|&step| self.net.fibre(step) != Fibre::Rim) {
                self.knot(Knot::Ball(face), (radius * self.net.scale).max(0.062));
            }
        }
    }

    fn walk(&self, first: Dart) -> Vec<Step> {
        let steps = |dart: Dart| self.before[dart.0].iter().chain(self.along[dart.0].iter().flatten()).copied();
        self.drawing.face(first).flat_map(steps).collect()
    }

    fn set_along(&mut self, dart: Dart, forward: Vec<Step>, backward: Vec<Step>) {
        (self.along[dart.0], self.along[dart.reversed().0]) = (Some(forward), Some(backward));
    }

    /// A strand between the ports of two darts.
    fn span(&mut self, from: Dart, to: Dart) -> Step {
        self.strand([from, to].map(|dart| self.ports[dart.0].unwrap_or_default()), fibre_of(self.drawing.kind(from)))
    }

    fn knot(&mut self, knot: Knot, radius: f64) -> usize {
        self.net.knots.push(knot);
        self.net.radii.push(radius);
        self.net.knots.len() - 1
    }

    fn strand(&mut self, ends: [usize; 2], fibre: Fibre) -> Step {
        let half_width = self.half_width(fibre);
        ends.iter().for_each(|&knot| self.net.radii[knot] = self.net.radii[knot].max(half_width));
        self.net.strands.push(Strand { ends, fibre, half_width });
        Step { strand: self.net.strands.len() - 1, is_forward: true }
    }

    fn half_width(&self, fibre: Fibre) -> f64 {
        match fibre {
            Fibre::Course(segment) => self.widths.of(&self.tile.segments[segment].terrain) / 2.0,
            Fibre::Barrier(_) => self.widths.separator / 2.0 * self.net.scale.max(0.7),
            Fibre::Rim | Fibre::Wall | Fibre::Touch(_) | Fibre::Tether => 0.0,
        }
    }

    fn site_radius(&self, index: usize) -> f64 {
        let site = &self.tile.sites[index];
        let form = site.kind.traits.form;
        let usual = site_radius(form) * site.size.map_or(1.0, |size| size.value);
        // It must stay wider than what ends in it, or the end would not show.
        let ending = (0..self.tile.segments.len())
            .filter(|&segment| self.tile.segments[segment].sites().any(|end| end == index));
        let margin = if form == SiteForm::End { 0.01 } else { 0.025 };
        let least = ending.map(|segment| self.half_width(Fibre::Course(segment)) + margin).fold(0.03, f64::max);
        (usual * if site.size.is_some() { 1.0 } else { self.net.scale.min(roominess(self.tile)) }).max(least)
    }
}

/// How large sites can be, as a share of their usual size, before they crowd the walls and each other.
fn roominess(tile: &Tile) -> f64 {
    const SHARE_FOR_SITES: f64 = 0.24;
    const AREA_OF_A_CAP: f64 = 0.17;
    let area = crate::geometry::Region::polygon(&tile.shape.outline()).area();
    let open = area - AREA_OF_A_CAP * tile.edges.iter().filter(|edge| edge.is_area()).count() as f64;
    let wanted: f64 =
        tile.sites.iter().map(|site| std::f64::consts::PI * site_radius(site.kind.traits.form).powi(2)).sum();
    if tile.is_abbey() { 1.0 } else { (SHARE_FOR_SITES * open.max(0.0) / wanted).sqrt().clamp(0.65, area.powf(0.25)) }
}

fn fibre_of(kind: LinkKind) -> Fibre {
    match kind {
        LinkKind::Course(segment) => Fibre::Course(segment),
        LinkKind::Barrier(separator) => Fibre::Barrier(separator),
        LinkKind::Touch(separator) => Fibre::Touch(separator),
        LinkKind::Rim(_) | LinkKind::Spoke(_) | LinkKind::Tether => Fibre::Tether,
    }
}
