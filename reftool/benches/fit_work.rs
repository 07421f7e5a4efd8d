//! Fits the prices in `search/src/work.rs` to the fuel that the sandbox charges, and prints them.
//!
//! Each stretch between two lines of the packer gives one equation: the pieces that the native
//! search counted there, times their prices, should be the fuel that the sandbox burnt there.

#[path = "../tests/packer/paired.rs"]
mod paired;

use anyhow::Result;
use host_worker::Packer;
use host_worker::terms::BUDGET;
use rayon::prelude::*;
use search::{Cost, Tally};

use crate::paired::{instance, paired};

const SIZES: [usize; 12] = [2, 3, 7, 13, 20, 33, 50, 75, 100, 200, 450, 1000];
const WIDTHS: [&str; 5] = ["1/20", "1", "11/7", "5", "20"];
const SWEEPS: usize = 5000;

type Prices = [f64; Cost::PRICES.len()];
/// How often each piece was counted, for each unit of fuel. Exact prices make it cost 1.
type Equation = [f64; Cost::PRICES.len()];

fn main() -> Result<()> {
    let module = checkout::build(&harness::root().join(checkout::PACKER_FOLDER), &[])?;
    let packer = Packer::load(&fs_err::read(module)?)?;
    let run = |(n, width): (usize, &str)| {
        let fuel = (BUDGET / 2000 * n as u64).min(BUDGET / 5);
        let pairs = paired(&packer, &instance(n, width), 0, fuel).into_iter();
        pairs.map(|(fuel, found)| (fuel, found.tally)).collect()
    };
    let cases = SIZES.map(|n| WIDTHS.map(|width| (n, width))).concat();
    let runs: Vec<Vec<(u64, Tally)>> = cases.into_par_iter().map(run).collect();

    let start = (0, Tally::default());
    let totals = runs.iter().flatten().map(|line| equation(&start, line));
    let totals: Vec<Equation> = totals.collect();
    let later = runs.iter().flat_map(|lines| lines.array_windows());
    let stretches = later.map(|[from, to]| equation(from, to));
    let current = Cost::PRICES.map(|(_, price)| price as f64);
    let fitted = fit(
        &stretches.chain(totals.clone()).collect::<Vec<_>>(),
        current,
    );

    for ((cost, price), fitted) in Cost::PRICES.iter().zip(fitted) {
        println!("{cost:?} = {fitted:.0} (now {price})");
    }
    for (name, prices) in [("current", current), ("fitted", fitted)] {
        let ratios = totals.iter().map(|total| work(total, &prices).recip());
        let least = ratios.clone().fold(f64::MAX, f64::min);
        let most = ratios.fold(0.0, f64::max);
        println!(
            "With the {name} prices, a line takes {least:.3} to {most:.3} times its work in fuel"
        );
    }
    Ok(())
}

fn equation((from_fuel, from): &(u64, Tally), (to_fuel, to): &(u64, Tally)) -> Equation {
    std::array::from_fn(|piece| (to[piece] - from[piece]) as f64 / (to_fuel - from_fuel) as f64)
}

fn work(equation: &Equation, prices: &Prices) -> f64 {
    equation.iter().zip(prices).map(|(a, b)| a * b).sum()
}

/// Least squares with no price below zero, by coordinate descent.
fn fit(equations: &[Equation], mut prices: Prices) -> Prices {
    for piece in (0..prices.len()).cycle().take(SWEEPS * prices.len()) {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for equation in equations {
            slope += equation[piece] * (work(equation, &prices) - 1.0);
            curvature += equation[piece] * equation[piece];
        }
        prices[piece] = (prices[piece] - slope / curvature).max(0.0);
    }
    prices
}
