//! What a run prints when it ends.

use std::io;

use store::run::RunResult;

use crate::table::{ratio_cell, table};
use store::run::{InstanceRecord, RunRecord};
use terminal::{note, print};

const EXPLAINED_FAILURES: usize = 3;

pub fn show(record: &RunRecord, result: &RunResult) -> io::Result<()> {
    let header = ["n", "width", "sum of radii", "ratio", "fuel", "seconds"];
    let rows = record.instances.iter();
    print(table(
        &header,
        rows.map(|item| row(item, record.fuel_budget)),
    ))?;
    if let Some(mean) = result.primary.value {
        let name = &result.primary.name;
        print(format_args!(
            "\n{name} {mean}, shortfall {:.3e}",
            1.0 - mean
        ))?;
    }
    print(format_args!("\n{}", result.lines()))?;

    for warning in crate::slow::warnings(record) {
        note(format_args!("warning: {warning}"));
    }
    let items = record.instances.iter();
    let failures = items.filter_map(|item| Some((item, item.failure.as_ref()?)));
    for (InstanceRecord { n, width, .. }, failure) in failures.take(EXPLAINED_FAILURES) {
        let (kind, message) = (&failure.kind, &failure.message);
        note(format_args!("n = {n}, W = {width}: {kind}: {message}"));
    }
    if result.failures > 0 {
        let (failures, count) = (result.failures, result.n_items);
        note(format_args!(
            "run invalid: {failures} of {count} instances failed"
        ));
    }
    Ok(())
}

fn row(item: &InstanceRecord, fuel_budget: u64) -> Vec<String> {
    let ratio = item.ratio.map(ratio_cell);
    let kind = item.failure.as_ref().map(|failure| failure.kind.clone());
    let share = |fuel: u64| format!("{:.1}%", 100.0 * fuel as f64 / fuel_budget.max(1) as f64);
    let cells = [
        Some(item.n.to_string()),
        Some(item.width.clone()),
        item.sum.clone(),
        ratio.or(kind),
        item.fuel.map(share),
        Some(format!("{:.2}", item.wall_ms / 1e3)),
    ];
    cells.map(|cell| cell.unwrap_or_else(|| "-".into())).into()
}
