//! Giving up on the worse part of all descents, with no margin to choose for each instance.

/// How far the level moves for one value, once it has settled.
const STEP: f32 = 0.003;
/// The first few hundred values move it further.
const WARM_UP: f32 = 200.0;

/// A running quantile of the values offered.
#[derive(Default)]
pub struct Gate {
    level: f32,
    seen: u32,
}

impl Gate {
    /// Whether `value` is in about the best `share` of recent values. The first one always is.
    pub fn admits(&mut self, value: f32, share: f32) -> bool {
        if self.seen == 0 {
            self.level = value;
        }
        self.seen = self.seen.saturating_add(1);
        let passes = value >= self.level;
        self.level +=
            STEP * (1.0 + WARM_UP / (self.seen as f32 + 4.0)) * (f32::from(passes) - share);
        passes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    #[test]
    fn it_settles_on_the_best_share() {
        let (mut gate, mut dice) = (Gate::default(), Dice::new(1));
        let values = (0..6000).map(|_| dice.between(5.0, 6.0));
        let verdicts: Vec<_> = values
            .map(|value| (value, gate.admits(value, 0.3)))
            .collect();
        let clear = verdicts[3000..]
            .iter()
            .filter(|(value, _)| (value - 5.7).abs() > 0.1);
        assert!(
            clear
                .into_iter()
                .all(|&(value, passed)| passed == (value > 5.7))
        );
    }
}
