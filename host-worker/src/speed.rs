//! Whether this host can spend the budget within the grader's deadline.

use std::time::Duration;

use exact::{Instance, Rational};

use crate::{Packer, RunOptions, terms};

/// The probe runs for this part of the budget: long enough to feel a throttled or shared core.
const PROBE_SHARE: u32 = 64;

/// How fast this host burns fuel, measured on a fixed guest.
#[derive(Debug, Clone, Copy)]
pub struct HostSpeed {
    /// The time that the probe would take to spend the whole budget.
    pub budget_time: Duration,
}

impl HostSpeed {
    /// Runs the probe, for about a tenth of a second.
    pub fn measure() -> Result<Self, crate::Rejection> {
        let module = wat::parse_str(include_str!("speed.wat")).expect("the probe is valid text");
        let instance = Instance::new(1, Rational::from_integer(1.into())).expect("1 is in range");
        let options = RunOptions::with_fuel(terms::BUDGET / u64::from(PROBE_SHARE));
        let run = Packer::load(&module)?.run(&instance, &options);
        Ok(Self {
            budget_time: run.wall_time * PROBE_SHARE,
        })
    }

    /// What to tell the operator, if the host is too slow.
    pub fn warning(&self) -> Option<String> {
        (self.budget_time > terms::DEADLINE).then(|| {
            format!(
                "this host is too slow or too busy: slow code needs about {:.1} s to spend \
                 the fuel budget, and a grader allows {} s, so a run here may time out",
                self.budget_time.as_secs_f64(),
                terms::DEADLINE.as_secs(),
            )
        })
    }
}
