//! A feasible packing close to a given one, checked as it will be written.

use exact::unreduced::subtract;
use exact::{Allowance, Rational, RepairError};

use crate::{Finding, Format, Options, ReadError, read};

/// A file that reads back as feasible.
#[derive(Debug, Clone)]
pub struct Repair {
    /// Its text.
    pub file: String,
    /// Its sum of radii, never overstated.
    pub sum: Rational,
    /// The sum that was lost, never understated.
    pub cost: Rational,
}

/// Why there is no [`Repair`].
#[derive(Debug, thiserror::Error)]
pub enum Unrepaired {
    /// The packing is beyond repair.
    #[error(transparent)]
    Packing(#[from] RepairError),
    /// The file is past one of the reader's limits.
    #[error("the result could not be read back: {0}")]
    Unreadable(#[from] ReadError),
    /// The file is not feasible in the packing's container.
    #[error("the result did not pass the check")]
    Infeasible,
}

impl Repair {
    /// Repairs the packing, writes it in `format`, and reads and checks the result.
    pub fn new(
        Finding { entry, survey, .. }: &Finding,
        format: Format,
    ) -> Result<Self, Unrepaired> {
        let repaired = entry.container.repair(&entry.packing, survey)?;
        let file = format.write(entry.container.clone(), &repaired);
        let written = read(file.as_bytes(), &Options::default())?.remove(0);
        let found = entry
            .container
            .survey(&written.packing, &mut Allowance::default());
        if written.container != entry.container || !found.is_ok_and(|found| found.feasible()) {
            return Err(Unrepaired::Infeasible);
        }
        let ([sum, _], [_, given]) = (written.packing.sum_bounds(), entry.packing.sum_bounds());
        let cost = subtract(&given, &sum);
        Ok(Self { file, sum, cost })
    }
}
