//! The `--budget` option.

use std::str::FromStr;

use exact::{parse_written, to_f64};
use host_worker::terms::fraction_of_budget;

/// A share of the contract's fuel.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub fraction: f64,
    pub fuel: u64,
}

impl Budget {
    pub const FULL: Self = Self {
        fraction: 1.0,
        fuel: host_worker::terms::BUDGET,
    };

    /// The fraction, unless it is the whole.
    pub fn partial(self) -> Option<f64> {
        (self.fraction < 1.0).then_some(self.fraction)
    }
}

impl FromStr for Budget {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const RULE: &str = "it must be above 0 and at most 1, such as 0.1 or 1/10";
        let fraction = to_f64(&parse_written(text.trim()).map_err(|_| RULE)?);
        let fuel = fraction_of_budget(fraction).ok_or(RULE)?;
        Ok(Self { fraction, fuel })
    }
}

/// The mark on everything that comes of a run with part of the fuel.
pub fn partial_notice(fraction: f64) -> String {
    format!("PARTIAL BUDGET: {fraction} of the fuel. These are not the benchmark's scores.")
}
