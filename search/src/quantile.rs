//! A running quantile by stochastic approximation (Robbins and Monro, 1951). It lets the search
//! give up the worse part of its minimisations, with no margin to choose for each instance.

use crate::settings::{QUANTILE_STEP, QUANTILE_WARM_UP};

#[derive(Default)]
pub struct RunningQuantile {
    level: f32,
    seen: u32,
}

impl RunningQuantile {
    /// Whether `value` is in about the best `share` of recent values. The first one always is.
    pub fn is_in_top(&mut self, value: f32, share: f32) -> bool {
        if self.seen == 0 {
            self.level = value;
        }
        self.seen = self.seen.saturating_add(1);
        let passes = value >= self.level;
        let step = QUANTILE_STEP * (1.0 + QUANTILE_WARM_UP / (self.seen as f32 + 4.0));
        self.level += step * (f32::from(passes) - share);
        passes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn it_settles_on_the_best_share() {
        let (mut quantile, mut rng) = (RunningQuantile::default(), Random::new(1));
        for index in 0..6000 {
            let value = rng.uniform((5.0, 6.0));
            let passed = quantile.is_in_top(value, 0.3);
            if index >= 3000 && (value - 5.7).abs() > 0.1 {
                assert_eq!(passed, value > 5.7);
            }
        }
    }
}
