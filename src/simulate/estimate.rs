//! Means and shares, with 95% confidence intervals.
//!
//! What happens within one game hangs together, so each game is one observation, however many roads it has.

use schemars::JsonSchema;
use serde::Serialize;

const Z: f64 = 1.959964;

/// A measured value, with the interval in which the true one lies with 95% confidence.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub(crate) struct Estimate {
    /// The value over all the games.
    pub mean: f64,
    /// The two ends of the interval, or null where too few games had anything to measure.
    pub interval: Option<[f64; 2]>,
}

/// Sums over games of some amount and of the number of things that it is spread over.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ratio {
    /// The games that had any such things.
    games: u64,
    /// Whether some amount was below 0.
    has_losses: bool,
    amount: i128,
    things: i128,
    amount_squared: i128,
    things_squared: i128,
    product: i128,
}

/// Sums over games of some amount. A game that has none need not be added.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PerGame(Ratio);

/// Student's t for a 95% interval.
fn t_value(degrees_of_freedom: u64) -> f64 {
    let inverse = 1.0 / degrees_of_freedom as f64;
    let series = Z + inverse * (2.3723 + inverse * (2.8225 + inverse * 2.5558));
    [12.706, 4.303, 3.182].get(degrees_of_freedom as usize - 1).copied().unwrap_or(series)
}

impl Estimate {
    /// For what cannot happen.
    pub const NONE: Self = Self { mean: 0.0, interval: Some([0.0; 2]) };

    /// Rounded to what can matter, which also hides how a machine rounds its last bit.
    fn new(mean: f64, interval: Option<[f64; 2]>) -> Self {
        // Adding zero turns -0 into 0.
        let round = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
        Self { mean: round(mean), interval: interval.map(|ends| ends.map(round)) }
    }

    /// How much greater this is than an estimate from other games, by Newcombe's method.
    pub fn minus(self, other: Self) -> Self {
        let difference = self.mean - other.mean;
        let interval = self.interval.zip(other.interval).map(|([low, high], [other_low, other_high])| {
            let below = libm::hypot(self.mean - low, other_high - other.mean);
            [difference - below, difference + libm::hypot(high - self.mean, other.mean - other_low)]
        });
        Self::new(difference, interval)
    }

    /// The same where both come from the same shuffles, and `gaps` are the differences within equal batches of them.
    pub fn minus_paired(self, other: Self, gaps: &[f64]) -> Self {
        let (difference, batches) = (self.mean - other.mean, gaps.len() as f64);
        let mean = gaps.iter().sum::<f64>() / batches;
        let variance = gaps.iter().map(|gap| (gap - mean) * (gap - mean)).sum::<f64>() / (batches - 1.0) / batches;
        let margin = (gaps.len() > 1).then(|| t_value(gaps.len() as u64 - 1) * variance.sqrt());
        Self::new(difference, margin.map(|margin| [difference - margin, difference + margin]))
    }

    /// Whether the interval leaves out 0.
    pub fn is_significant(self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

impl Ratio {
    pub fn add(&mut self, amount: impl Into<i128>, things: u64) {
        // An award has 32 bits, so the squares of a game's points can be added up over any number of games.
        let (amount, things) = (amount.into(), i128::from(things));
        let (amount_squared, things_squared, product) = (amount * amount, things * things, amount * things);
        let (games, has_losses) = (u64::from(things > 0), amount < 0);
        self.merge(&Self { games, has_losses, amount, things, amount_squared, things_squared, product });
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.has_losses |= other.has_losses;
        self.amount += other.amount;
        self.things += other.things;
        self.amount_squared += other.amount_squared;
        self.things_squared += other.things_squared;
        self.product += other.product;
    }

    /// The ratio and, from two games on, its variance by the delta method.
    fn ratio_and_variance(&self) -> Option<(f64, Option<f64>)> {
        let (games, things) = (self.games as f64, self.things as f64);
        let ratio = (self.things > 0).then(|| self.amount as f64 / things)?;
        let residue =
            self.amount_squared as f64 - 2.0 * ratio * self.product as f64 + ratio * ratio * self.things_squared as f64;
        Some((ratio, (self.games > 1).then(|| residue.max(0.0) * games / (games - 1.0) / (things * things))))
    }

    /// The amount for each thing, if there were any.
    pub fn mean(&self) -> Option<Estimate> {
        let (mean, variance) = self.ratio_and_variance()?;
        let margin = variance.map(|variance| t_value(self.games - 1) * variance.sqrt());
        let least = if self.has_losses { f64::MIN } else { 0.0 };
        Some(Estimate::new(mean, margin.map(|margin| [(mean - margin).max(least), mean + margin])))
    }

    /// The same where the amount is some of the things. Wilson's interval stays honest near none and all.
    pub fn share(&self) -> Option<Estimate> {
        if self.has_losses {
            return self.mean();
        }
        let (share, variance) = self.ratio_and_variance()?;
        // As many independent trials as would vary this much. Where nothing varied, each game is one.
        let trials = match variance {
            Some(variance) if variance > 1e-15 => share * (1.0 - share) / variance,
            _ => self.games as f64,
        };
        let spread = Z * Z / trials;
        let centre = (share + spread / 2.0) / (1.0 + spread);
        let margin = (spread * (share * (1.0 - share) + spread / 4.0)).sqrt() / (1.0 + spread);
        Some(Estimate::new(share, Some([(centre - margin).max(0.0), (centre + margin).min(1.0)])))
    }
}

impl PerGame {
    pub fn add(&mut self, amount: impl Into<i128>) {
        self.0.add(amount, 1);
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.merge(&other.0);
    }

    pub fn is_zero(&self) -> bool {
        self.0.amount_squared == 0
    }

    pub fn mean(&self, games: u64) -> Estimate {
        if self.is_zero() {
            // What has never happened may still do so in a few games of that many.
            return self.share(games);
        }
        self.over(games).mean().unwrap_or(Estimate::new(0.0, None))
    }

    /// For an amount that is 0 or 1.
    pub fn share(&self, games: u64) -> Estimate {
        self.over(games).share().unwrap_or(Estimate::new(0.0, None))
    }

    fn over(&self, games: u64) -> Ratio {
        Ratio { games, things: games.into(), things_squared: games.into(), ..self.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(estimate: Estimate, expected: [f64; 3]) {
        let [low, high] = estimate.interval.unwrap();
        let is_near = [low, estimate.mean, high].iter().zip(expected).all(|(got, wanted)| (got - wanted).abs() < 2e-3);
        assert!(is_near, "{estimate:?} is not {expected:?}");
    }

    #[test]
    fn a_mean_has_students_interval() {
        let mut sums = PerGame::default();
        for amount in [2_u64, 4, 4, 4, 5, 5, 7, 9] {
            sums.add(amount);
        }
        assert_near(sums.mean(8), [3.2125, 5.0, 6.7875]);
        assert_eq!(sums.mean(1).interval, None);
    }

    #[test]
    fn what_never_happened_is_not_called_impossible() {
        assert_near(PerGame::default().share(100), [0.0, 0.0, 0.0370]);
    }

    /// Within each game all the trials go the same way, which an interval over single trials would not notice.
    #[test]
    fn intervals_cover_the_true_share_when_trials_hang_together() {
        let mut rng = fastrand::Rng::with_seed(1);
        let covers = |_: &i32| {
            let mut sums = Ratio::default();
            for _ in 0..100 {
                let things = rng.u64(1..20);
                sums.add(if rng.f64() < 0.3 { things } else { 0 }, things);
            }
            sums.share().and_then(|share| share.interval).is_some_and(|[low, high]| (low..=high).contains(&0.3))
        };
        let covered = (0..1000).filter(covers).count();
        assert!((930..=970).contains(&covered), "{covered} of 1000");
    }
}
