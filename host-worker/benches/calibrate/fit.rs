//! Finds whole-number prices at which every fitted workload burns fuel at about the same rate.

use host_worker::prices::{Class, Prices};

use crate::timing::Timed;
use crate::workload::Role;

/// The time in which a packer, and ideally any workload, should spend the budget.
const AIM_SECONDS: f64 = 4.3;
/// No workload should take longer, so that a somewhat slower host still meets the deadline.
const CEILING_SECONDS: f64 = 6.2;
const PACKER_WEIGHT: f64 = 10.0;
const CEILING_WEIGHT: f64 = 30.0;
/// How firmly a price is held to its estimate. The corpus says little about some classes, and a
/// price that drifted far from the true cost would reward or punish a whole style of code.
const ESTIMATE_WEIGHT: f64 = 0.05;

/// A rough cost from the machine code that each class becomes, at about five fuel a cycle.
fn estimate(class: Class) -> u8 {
    match class {
        Class::Free => 0,
        Class::Integer | Class::Load | Class::Vector | Class::Lane => 2,
        Class::Multiply | Class::Select | Class::Store | Class::FloatBits => 3,
        Class::VectorMultiply => 4,
        Class::VectorFloat => 6,
        Class::Float | Class::Convert => 10,
        Class::Branch => 12,
        Class::VectorDivide => 15,
        Class::FloatMinMax => 20,
        Class::FloatDivide => 30,
        Class::BranchTable | Class::Call | Class::Divide | Class::Mask => 40,
        Class::CallIndirect => 60,
        Class::Bulk => 100,
        Class::Runtime => u8::MAX,
    }
}

/// Descends from the estimates, moving one or two prices by 1 while any such step helps.
pub fn fit(workloads: &[Timed]) -> Prices {
    let mut prices = Prices(std::array::from_fn(|index| estimate(Class::ALL[index])));
    loop {
        let pairs = steps(prices).flat_map(steps);
        let scored = steps(prices).chain(pairs).map(|p| (loss(workloads, &p), p));
        match scored.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((least, better)) if least < loss(workloads, &prices) => prices = better,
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

/// The fourth power makes the outliers count, as they alone decide the spread.
fn loss(workloads: &[Timed], prices: &Prices) -> f64 {
    let misfit = |timed: &Timed| {
        let seconds = timed.budget_seconds(prices);
        let error = (seconds / AIM_SECONDS).ln();
        let excess = (seconds / CEILING_SECONDS).ln().max(0.0);
        match timed.workload.role {
            Role::Fitted => error.powi(4) + CEILING_WEIGHT * excess.powi(2),
            Role::Packer => PACKER_WEIGHT * error.powi(2),
            Role::HeldOut | Role::Outlier => 0.0,
        }
    };
    let drift = |class| (f64::from(prices.of(class)) / f64::from(estimate(class))).ln();
    let drifts: f64 = priced().map(|class| drift(class).powi(2)).sum();
    workloads.iter().map(misfit).sum::<f64>() + ESTIMATE_WEIGHT * drifts
}
