//! Counts the operators that each kernel executes. Fuel is linear in the prices, so one count
//! gives a kernel's fuel under every table.

use std::path::Path;

use anyhow::Result;
use host_worker::Packer;
use host_worker::prices::{Class, Prices};
use serde::{Deserialize, Serialize};

use crate::timing::{Timed, run_kernel};

const NO_PRICES: Prices = Prices([0; Class::ALL.len()]);

#[derive(Serialize, Deserialize)]
pub struct Counts {
    /// The fuel for function entries, host calls and bytes copied, which no class covers.
    fixed_fuel: u64,
    by_class: Vec<u64>,
}

impl Counts {
    pub fn fuel(&self, prices: &Prices) -> u64 {
        let priced = self.by_class.iter().zip(prices.0);
        let costs = priced.map(|(count, price)| count * u64::from(price));
        self.fixed_fuel + costs.sum::<u64>()
    }
}

/// Counting is slow, so counts are kept for as long as they give every kernel's fuel exactly.
pub fn count(corpus: &[u8], kernels: &[Timed]) -> Result<Vec<Counts>> {
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("operator-counts.json");
    let kept = fs_err::read(&file).unwrap_or_default();
    let kept: Vec<Counts> = serde_json::from_slice(&kept).unwrap_or_default();
    let kept_fuel = kept.iter().map(|counts| counts.fuel(&Prices::CONTRACT));
    if kept_fuel.eq(kernels.iter().map(|timed| timed.fuel)) {
        return Ok(kept);
    }
    eprintln!("counting the operators of {} kernels", kernels.len());
    let counted = count_afresh(corpus, kernels.len())?;
    fs_err::write(&file, serde_json::to_vec(&counted)?)?;
    Ok(counted)
}

/// With one class priced at 1 and the others at 0, the fuel used counts that class's operators.
fn count_afresh(corpus: &[u8], kernels: usize) -> Result<Vec<Counts>> {
    let unpriced = Packer::load_with_prices(corpus, &NO_PRICES)?;
    let mut all = Vec::new();
    for index in 0..kernels {
        all.push(Counts {
            fixed_fuel: run_kernel(&unpriced, index)?.0,
            by_class: Vec::new(),
        });
    }
    for &class in Class::ALL {
        let mut prices = NO_PRICES;
        prices.0[class as usize] = 1;
        let guest = Packer::load_with_prices(corpus, &prices)?;
        for (index, counts) in all.iter_mut().enumerate() {
            let fuel = run_kernel(&guest, index)?.0;
            counts.by_class.push(fuel - counts.fixed_fuel);
        }
    }
    Ok(all)
}
