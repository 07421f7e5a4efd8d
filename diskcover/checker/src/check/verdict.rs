//! What the checker found, part by part.

use std::fmt;

use crate::algebra::Decimal;

/// The state of one part of a solution.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// It is proved in full, as described.
    Proved(String),
    /// The folder claims something weaker, which is proved as described.
    Partial(String),
    /// The folder does not claim it.
    #[default]
    Absent,
    /// The folder claims it, and the proof fails for this reason.
    False(String),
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
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (state, detail) = match self {
            Self::Absent => return write!(f, "absent"),
            Self::Proved(detail) => ("proved", detail),
            Self::Partial(detail) => ("partial", detail),
            Self::False(reason) => ("false", reason),
        };
        // A detail may quote a file, whose text must not start a line of the verdict.
        write!(f, "{state} ({})", detail.replace(char::is_control, " "))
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
