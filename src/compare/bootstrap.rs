//! How much of a difference the choice of instances could explain: a seeded, paired bootstrap.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

const RESAMPLES: usize = 10_000;
const SEED: u64 = 1;
/// The share of the resamples that lies beyond each end of a 95% interval.
const TAIL: f64 = 0.025;

/// The two runs' means on each resample. Both take the same instances.
pub struct Bootstrap(Vec<(f64, f64)>);

impl Bootstrap {
    pub fn new(first: &[f64], second: &[f64]) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(SEED);
        let count = first.len();
        let resample = |_| {
            let drawn = (0..count).map(|_| random.random_range(0..count));
            let (a, b) = drawn.fold((0.0, 0.0), |(a, b), i| (a + first[i], b + second[i]));
            (a / count as f64, b / count as f64)
        };
        Self((0..RESAMPLES).map(resample).collect())
    }

    /// The standard error of the first run's mean.
    pub fn standard_error(&self) -> f64 {
        // Measuring from one of the means keeps a set of equal scores at exactly zero.
        let offsets = || self.0.iter().map(|(mean, _)| mean - self.0[0].0);
        let centre = offsets().sum::<f64>() / RESAMPLES as f64;
        let squares: f64 = offsets().map(|offset| (offset - centre).powi(2)).sum();
        (squares / (RESAMPLES - 1) as f64).sqrt()
    }

    /// The 95% percentile interval of a function of the two means, if every resample defines it.
    pub fn interval(&self, statistic: fn(f64, f64) -> Option<f64>) -> Option<[f64; 2]> {
        let values = self.0.iter().map(|&(a, b)| statistic(a, b));
        let mut values: Vec<f64> = values.collect::<Option<_>>()?;
        values.sort_by(f64::total_cmp);
        let tail = (TAIL * RESAMPLES as f64) as usize;
        Some([values[tail], values[RESAMPLES - 1 - tail]])
    }
}

#[cfg(test)]
mod tests {
    use super::Bootstrap;

    #[test]
    fn it_agrees_with_the_formulas_for_a_mean() {
        // Half at 0.8 and half at 1: the deviation is 0.1, so the standard error is 0.01.
        let first = [[0.8, 1.0]; 50].concat();
        let bootstrap = Bootstrap::new(&first, &[1.0; 100]);
        assert!((bootstrap.standard_error() - 0.01).abs() < 3e-4);
        let [low, high] = bootstrap.interval(|a, b| Some(b - a)).unwrap();
        assert!((low - 0.0804).abs() < 2e-3 && (high - 0.1196).abs() < 2e-3);
    }

    #[test]
    fn pairing_removes_what_the_runs_share() {
        let bootstrap = Bootstrap::new(&[0.25, 0.5, 0.75], &[0.5, 0.75, 1.0]);
        let [low, high] = bootstrap.interval(|a, b| Some(b - a)).unwrap();
        assert!((low - 0.25).abs() < 1e-15 && (high - 0.25).abs() < 1e-15);
    }
}
