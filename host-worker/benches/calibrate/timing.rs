//! Times each workload.

use anyhow::Result;
use host_worker::prices::Prices;
use host_worker::{Packer, terms};

use crate::workload::{Guests, Workload};

/// A workload with its times in seconds, fastest first.
pub struct Timed {
    pub workload: Workload,
    seconds: Vec<f64>,
}

impl Timed {
    /// The time that this kind of work would take to burn the whole budget. The fastest run
    /// counts, as other load can only add time.
    pub fn budget_seconds(&self, prices: &Prices) -> f64 {
        self.seconds[0] * terms::BUDGET as f64 / self.workload.fuel(prices) as f64
    }

    /// How much longer the median run took than the fastest.
    pub fn median_slowdown(&self) -> f64 {
        self.seconds[self.seconds.len() / 2] / self.seconds[0]
    }
}

/// Each round runs every workload once, so that a busy spell of the machine falls on all alike.
pub fn time(guests: Guests, rounds: u32) -> Result<Vec<Timed>> {
    // Prices change only the constants in the code. At these, no workload runs out of fuel.
    let cheap = Prices(Prices::CONTRACT.0.map(|price| price.min(1)));
    let mut all = Vec::new();
    for (module, workloads) in guests.0 {
        let guest = Packer::load_with_prices(&module, &cheap)?;
        for workload in workloads {
            let seconds = Vec::new();
            all.push((guest.clone(), Timed { workload, seconds }));
        }
    }
    for _ in 0..rounds {
        for (guest, timed) in &mut all {
            timed.seconds.push(timed.workload.complete(guest)?.1);
            timed.seconds.sort_by(f64::total_cmp);
        }
    }
    Ok(all.into_iter().map(|(_, timed)| timed).collect())
}
