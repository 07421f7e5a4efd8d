//! How much of a solution a user demands.

use checker::check::{Part, Verdict};

/// The parts that must be proved in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    /// The polynomial with its proofs, the centres and coverage.
    Upper = 3,
    /// Those, and the lower bound that makes the covering optimal.
    Complete = 4,
}

impl Level {
    /// The number and name of each part that the level demands, and that is not proved in full.
    pub fn lacks(self, verdict: &Verdict) -> Vec<(usize, &'static str)> {
        (1..=self as usize)
            .zip(verdict.parts())
            .filter(|(_, (_, part))| !matches!(part, Part::Proved(_)))
            .map(|(number, (name, _))| (number, name))
            .collect()
    }
}
