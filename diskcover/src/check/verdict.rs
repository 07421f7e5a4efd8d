//! What the checker found, part by part.

use std::fmt;

use crate::algebra::Decimal;

/// The state of one part of a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// It is proved, as described.
    Proved(String),
    /// The folder does not claim it.
    #[default]
    Absent,
    /// The folder claims it, and the proof fails for this reason.
    False(String),
}

/// How much of a solution is demanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    /// The polynomial with its proofs, the centres and coverage.
    Upper,
    /// Those, and the lower bound that makes the covering optimal.
    Complete,
}

/// The five parts of a complete solution, and the facts that were proved on the way.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// Part 1: the minimal polynomial of the radius.
    pub polynomial: Part,
    /// Part 2: the exact centres.
    pub centres: Part,
    /// Part 3: the whole disk is covered.
    pub coverage: Part,
    /// Part 4: no covering does better.
    pub lower_bound: Part,
    /// Part 5: the program, inputs and environment are on record.
    pub provenance: Part,
    /// The number of disks.
    pub n: Option<usize>,
    /// The radius, to within one unit of its last place.
    pub radius: Option<Decimal>,
    /// The benchmark's fingerprint of the proved answer.
    pub fingerprint: Option<String>,
    /// Whether coverage holds at the radius itself, with no margin.
    pub covers_exactly: bool,
    /// Whether the lower bound is the radius itself.
    pub is_optimal: bool,
}

impl Verdict {
    /// The parts with their names, in the benchmark's order.
    pub fn parts(&self) -> [(&'static str, &Part); 5] {
        [
            ("polynomial", &self.polynomial),
            ("centres", &self.centres),
            ("coverage", &self.coverage),
            ("lower bound", &self.lower_bound),
            ("provenance", &self.provenance),
        ]
    }

    /// Whether all that the folder claims is proved.
    pub fn is_sound(&self) -> bool {
        !self
            .parts()
            .iter()
            .any(|(_, part)| matches!(part, Part::False(_)))
    }

    /// Whether the folder is sound and proves all that the level demands.
    pub fn reaches(&self, level: Level) -> bool {
        self.is_sound()
            && self.fingerprint.is_some()
            && self.covers_exactly
            && (level == Level::Upper || self.is_optimal)
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proved(detail) => write!(f, "proved ({detail})"),
            Self::Absent => write!(f, "absent"),
            Self::False(reason) => write!(f, "false ({reason})"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, (name, part)) in (1..).zip(self.parts()) {
            writeln!(f, "{number}. {name}: {part}")?;
        }
        self.radius
            .iter()
            .try_for_each(|radius| writeln!(f, "radius: {radius}"))?;
        self.fingerprint
            .iter()
            .try_for_each(|fingerprint| writeln!(f, "fingerprint: {fingerprint}"))
    }
}
