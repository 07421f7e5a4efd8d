//! The figures, as text.

use comfy_table::Table;
use comfy_table::presets::ASCII_MARKDOWN;
use host_worker::terms::BUDGET;

use crate::measure::{Measured, Series, mean};
use crate::modules::Build;

fn most(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(f64::NEG_INFINITY, f64::max)
}

fn cut(ratio: f64) -> String {
    format!("{:.7}", (ratio * 1e7).floor() / 1e7)
}

pub fn ratios(all: &[Series]) -> Table {
    let mut table = Table::new();
    table.load_style(ASCII_MARKDOWN);
    table.set_header([
        "build",
        "set",
        "budget",
        "seed",
        "mean ratio",
        "worst",
        "ties",
        "mean s",
        "most s",
    ]);
    for Series {
        build,
        set,
        divisor,
        seed,
        runs,
    } in all
    {
        let seconds = || runs.iter().map(|run| run.seconds);
        table.add_row([
            format!("{build:?}"),
            (*set).to_owned(),
            format!("1/{divisor}"),
            seed.to_string(),
            cut(mean(runs.iter().map(Measured::ratio))),
            cut(-most(runs.iter().map(|run| -run.ratio()))),
            format!(
                "{} of {}",
                runs.iter().filter(|run| run.ties()).count(),
                runs.len()
            ),
            format!("{:.2}", mean(seconds())),
            format!("{:.2}", most(seconds())),
        ]);
    }
    table
}

/// How the shipped build keeps its promises, and what it misses at the largest budget.
pub fn conduct(all: &[Series]) -> String {
    let shipped: Vec<&Series> = all
        .iter()
        .filter(|series| series.build == Build::Shipped)
        .collect();
    let Some(least_divisor) = shipped.iter().map(|series| series.divisor).min() else {
        return String::new();
    };
    let largest = || {
        shipped
            .iter()
            .filter(|series| series.divisor == least_divisor)
    };
    let runs = || shipped.iter().flat_map(|series| &series.runs);
    let largest_runs = || largest().flat_map(|series| &series.runs);
    let shares = || largest_runs().filter_map(|run| run.fuel_share);

    let mut setbacks = 0;
    for large in largest() {
        for small in shipped
            .iter()
            .filter(|small| (small.set, small.seed) == (large.set, large.seed))
        {
            setbacks += large
                .runs
                .iter()
                .zip(&small.runs)
                .filter(|(large, small)| large.sum < small.sum)
                .count();
        }
    }
    let mut lines = vec![
        format!("Shipped build, {} runs:", runs().count()),
        format!(
            "  first line by {:.5} of the whole budget",
            most(runs().map(|run| run.progress[0].0 as f64)) / BUDGET as f64
        ),
        format!(
            "  runs with a line no better than the last: {}",
            runs().filter(|run| !run.only_improves).count()
        ),
        format!(
            "  runs that ran out of fuel: {}",
            runs().filter(|run| run.fuel_share.is_none()).count()
        ),
        format!("  runs that beat the same run at 1/{least_divisor} of the budget: {setbacks}"),
        format!("At 1/{least_divisor} of the budget:"),
        format!(
            "  fuel burnt: {:.3} on average, {:.3} at most",
            mean(shares()),
            most(shares())
        ),
        format!(
            "  most that polishing adds to a sum: {:.1e}",
            most(largest_runs().map(|run| run.unfinished))
        ),
    ];
    for series in largest() {
        let misses = series.runs.iter().filter(|run| !run.ties());
        let misses: Vec<String> = misses
            .map(|run| format!("{} ({:.1e})", run.instance, run.reference - run.sum))
            .collect();
        lines.push(format!(
            "  {} missed with seed {}: {}",
            series.set,
            series.seed,
            misses.join("; ")
        ));
    }
    lines.join("\n")
}
