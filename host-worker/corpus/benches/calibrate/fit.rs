//! Finds the lowest whole-number prices at which no fitted kernel outlasts the ceiling.

use host_worker::prices::{Class, Prices};

use crate::FITTED_SECONDS;
use crate::counts::Counts;
use crate::timing::Timed;

/// A little under the target, since no two timings are alike.
const CEILING_SECONDS: f64 = FITTED_SECONDS - 0.15;
const CEILING_WEIGHT: f64 = 200.0;
/// How firmly a price is held to its estimate. The corpus says little about some classes, and a
/// price that drifted far from the true cost would reward or punish a whole style of code.
const ESTIMATE_WEIGHT: f64 = 0.05;

/// A rough cost from the latency of each class's machine code, at about three fuel a cycle.
fn estimate(class: Class) -> u8 {
    match class {
        Class::Free => 0,
        Class::Integer | Class::Store => 2,
        Class::Shift | Class::Select | Class::Load | Class::Lane => 3,
        Class::VectorBits => 5,
        Class::FloatBits | Class::Vector => 7,
        Class::Multiply | Class::Branch | Class::Float | Class::VectorMultiply => 9,
        Class::Convert => 20,
        Class::Divide32 => 33,
        Class::Divide | Class::FloatMinMax => 40,
        Class::Divide64 | Class::Root32 | Class::BranchTable => 45,
        Class::Call => 56,
        Class::Root64 | Class::Mask => 66,
        Class::CallIndirect => 70,
        Class::Bulk => 100,
        Class::Runtime => u8::MAX,
    }
}

/// Descends from the estimates, moving one or two prices by 1 while any such step helps.
pub fn fit(kernels: &[Timed], counts: &[Counts]) -> Prices {
    let fitted = kernels.iter().zip(counts);
    let fitted: Vec<_> = fitted
        .filter(|(timed, _)| timed.kernel.group.is_fitted())
        .collect();
    let mut prices = Prices(std::array::from_fn(|index| estimate(Class::ALL[index])));
    loop {
        let pairs = steps(prices).flat_map(steps);
        let scored = steps(prices).chain(pairs).map(|p| (loss(&fitted, &p), p));
        match scored.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((least, better)) if least < loss(&fitted, &prices) => prices = better,
            _ => return prices,
        }
    }
}

/// No step reaches 0, since a loop of free operators would never run out of fuel.
fn steps(prices: Prices) -> impl Iterator<Item = Prices> {
    let moves = priced().flat_map(|class| [(class, -1), (class, 1)]);
    moves.filter_map(move |(class, change)| {
        let mut moved = prices;
        moved.0[class as usize] = prices.of(class).checked_add_signed(change)?;
        (moved.of(class) > 0).then_some(moved)
    })
}

fn priced() -> impl Iterator<Item = Class> {
    Class::ALL.iter().copied().filter(|&one| one != Class::Free)
}

/// Falls as the budget buys the average kernel more time, and rises steeply past the ceiling.
fn loss(kernels: &[(&Timed, &Counts)], prices: &Prices) -> f64 {
    let misfit = |(timed, counts): &(&Timed, &Counts)| {
        let excess = (timed.budget_seconds(counts.fuel(prices)) / CEILING_SECONDS).ln();
        CEILING_WEIGHT * excess.max(0.0).powi(2) - excess / kernels.len() as f64
    };
    let drift = |class| (f64::from(prices.of(class)) / f64::from(estimate(class))).ln();
    let drifts: f64 = priced().map(|class| drift(class).powi(2)).sum();
    kernels.iter().map(misfit).sum::<f64>() + ESTIMATE_WEIGHT * drifts
}
