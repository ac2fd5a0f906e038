//! Keeps track of the few clearances that matter, among all the pairs of a point and an obstacle.
//!
//! Each point has a mileage. A pair with some room to spare is not measured again until the mileages of the two have
//! grown by that much, since it cannot have closed before.

use kurbo::Point;

use super::clearance::{Clearance, Rules};

/// How many obstacles a point comes near in one round, as a rule.
const USUAL_NEIGHBOURS: usize = 16;

pub(super) struct Watch<'a> {
    rules: Rules<'a>,
    /// By subject and by obstacle: at most how far it has moved.
    subject_mileage: Vec<f64>,
    obstacle_mileage: Vec<f64>,
    /// By subject and obstacle: the sum of mileages at which they may first matter to each other.
    far: Vec<f64>,
    known: Vec<Known>,
    /// It starts with the clearances that are always watched.
    near: Vec<Clearance>,
    always: usize,
}

/// A clearance of a pair that has come near.
struct Known {
    clearance: Clearance,
    subject: usize,
    obstacle: usize,
    /// The sum of mileages at which it may no longer be kept.
    due: f64,
}

impl<'a> Watch<'a> {
    pub fn new(rules: Rules<'a>, points: &[Point]) -> Self {
        // A disc around each obstacle is much quicker to measure from, and nearly as good.
        let discs: Vec<(Point, f64)> = (rules.obstacles.iter())
            .map(|obstacle| {
                let [a, b] = [points[obstacle.piece[0]], points[obstacle.piece[1]]];
                (a.midpoint(b), a.distance(b) / 2.0 + obstacle.radius)
            })
            .collect();
        let mut far = Vec::with_capacity(rules.subjects.len() * discs.len());
        for subject in &rules.subjects {
            let (at, reach) = (points[subject.point], subject.reach);
            far.extend(discs.iter().map(|&(centre, radius)| centre.distance(at) - radius - reach));
        }
        let near: Vec<Clearance> = rules.lengths().collect();
        let (subject_mileage, obstacle_mileage) = (vec![0.0; rules.subjects.len()], vec![0.0; discs.len()]);
        let known = Vec::with_capacity(USUAL_NEIGHBOURS * rules.subjects.len());
        let mut watch = Self { rules, subject_mileage, obstacle_mileage, far, known, always: near.len(), near };
        watch.look_ahead(points, &vec![0.0; points.len()], 0.0);
        watch
    }

    /// Every clearance that may not be kept, anywhere within the moves that were last looked ahead to.
    pub fn near(&self) -> &[Clearance] {
        &self.near
    }

    /// Prepares for each point to move by up to a share of its `distance`.
    pub fn look_ahead(&mut self, points: &[Point], distances: &[f64], share: f64) {
        let (mut subjects, mut obstacles) = (self.subject_mileage.clone(), self.obstacle_mileage.clone());
        add_mileage(&self.rules, [&mut subjects, &mut obstacles], distances, share);
        for (subject, row) in self.far.chunks_mut(obstacles.len()).enumerate() {
            let own = subjects[subject];
            for (obstacle, (due, other)) in row.iter_mut().zip(&obstacles).enumerate() {
                if own + other >= *due {
                    let keep = |clearance| self.known.push(Known { clearance, subject, obstacle, due: 0.0 });
                    self.rules.between(&self.rules.subjects[subject], &self.rules.obstacles[obstacle], keep);
                    *due = f64::INFINITY;
                }
            }
        }
        self.near.truncate(self.always);
        for Known { clearance, subject, obstacle, due } in &mut self.known {
            let reached = subjects[*subject] + obstacles[*obstacle];
            if reached < *due {
                continue;
            }
            let spare = clearance.measure(points).1.length() - clearance.distance;
            *due = self.subject_mileage[*subject] + self.obstacle_mileage[*obstacle] + spare;
            if reached >= *due {
                self.near.push(*clearance);
            }
        }
    }

    /// Notes that each point has moved by a share of its `distance`.
    pub fn advance(&mut self, distances: &[f64], share: f64) {
        add_mileage(&self.rules, [&mut self.subject_mileage, &mut self.obstacle_mileage], distances, share);
    }
}

fn add_mileage(rules: &Rules<'_>, [subjects, obstacles]: [&mut [f64]; 2], distances: &[f64], share: f64) {
    for (mileage, subject) in subjects.iter_mut().zip(&rules.subjects) {
        *mileage += share * distances[subject.point];
    }
    for (mileage, obstacle) in obstacles.iter_mut().zip(&rules.obstacles) {
        *mileage += share * distances[obstacle.piece[0]].max(distances[obstacle.piece[1]]);
    }
}
