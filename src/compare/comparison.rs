//! The figures that set one valid run against another, and their wording.

use serde::Serialize;

use super::bootstrap::Bootstrap;
use super::rule::{Change, Rule};
use crate::budget::partial_notice;
use crate::table::{ratio_cell, table};
use store::run::RunFolder;

/// A statistic, with its paired 95% interval where every resample defines one.
#[derive(Serialize)]
struct Estimate {
    value: f64,
    interval: Option<[f64; 2]>,
}

#[derive(Serialize)]
struct Item {
    /// `n` and `width`, if either run recorded them.
    instance: Option<String>,
    first: f64,
    second: f64,
    change: Change,
}

/// What `--json` prints. Gains and the noise floor are fractions of the first run's mean.
#[derive(Serialize)]
pub struct Comparison {
    pub step: bool,
    budget: f64,
    first: f64,
    second: f64,
    threshold: f64,
    mmi_relative: f64,
    noise_floor: f64,
    gain: Option<Estimate>,
    shortfall_closed: Option<Estimate>,
    wins: usize,
    ties: usize,
    losses: usize,
    pub warnings: Vec<String>,
    items: Vec<Item>,
}

impl Comparison {
    /// `means` are the runs' primary values.
    pub fn new(runs: [&RunFolder; 2], means: [f64; 2], rule: &Rule) -> Self {
        let [first, second] = means;
        let bootstrap = Bootstrap::new(&runs[0].scores, &runs[1].scores);
        let estimate = |statistic: fn(f64, f64) -> Option<f64>| {
            let (value, interval) = (statistic(first, second)?, bootstrap.interval(statistic));
            Some(Estimate { value, interval })
        };
        let noise_floor = 2.0 * bootstrap.standard_error() / first;
        let items = items(runs, rule);
        let count = |change| items.iter().filter(|item| item.change == change).count();
        Self {
            step: rule.is_step(first, second),
            budget: runs[0].result.budget.unwrap_or(1.0),
            first,
            second,
            threshold: exact::to_f64(&rule.threshold(first)),
            mmi_relative: rule.mmi_relative,
            noise_floor,
            gain: estimate(|a, b| (a > 0.0).then(|| (b - a) / a)),
            shortfall_closed: estimate(|a, b| (a < 1.0).then(|| (b - a) / (1.0 - a))),
            wins: count(Change::Win),
            ties: count(Change::Tie),
            losses: count(Change::Loss),
            warnings: warnings(runs, noise_floor, rule),
            items,
        }
    }

    pub fn table(&self) -> String {
        let rows = (1..).zip(&self.items).map(|(number, item)| {
            vec![
                item.instance.clone().unwrap_or(format!("{number}")),
                ratio_cell(item.first),
                ratio_cell(item.second),
                match item.second - item.first {
                    0.0 => "0".to_owned(),
                    difference => format!("{difference:+.2e}"),
                },
                format!("{:?}", item.change).to_lowercase(),
            ]
        });
        table(&["instance", "first", "second", "difference", ""], rows)
    }

    /// The figures, a line each, and last the verdict.
    pub fn lines(&self) -> Vec<String> {
        let mean = |mean: f64| format!("{mean}, shortfall {:.3e}", 1.0 - mean);
        let closed = self.shortfall_closed.as_ref().map(Estimate::describe);
        let gain = self.gain.as_ref().map(Estimate::describe);
        let mut lines = vec![
            format!("first: {}", mean(self.first)),
            format!("second: {}", mean(self.second)),
            format!("gain: {}", gain.unwrap_or_default()),
            format!(
                "shortfall closed: {}",
                closed.unwrap_or("the first run has no shortfall".into())
            ),
            format!(
                "wins: {}, ties: {}, losses: {}",
                self.wins, self.ties, self.losses
            ),
            format!("noise floor: {}", percent(self.noise_floor)),
        ];
        lines.extend((self.budget < 1.0).then(|| partial_notice(self.budget)));
        lines.push(format!(
            "{}: a step is {}, which takes {}",
            if self.step { "STEP" } else { "NO STEP" },
            percent(self.mmi_relative),
            self.threshold,
        ));
        lines
    }
}

impl Estimate {
    fn describe(&self) -> String {
        let interval = match self.interval.map(|ends| ends.map(percent)) {
            Some([low, high]) => format!("paired 95% interval {low} to {high}"),
            None => "no interval: some resamples have no shortfall".to_owned(),
        };
        format!("{} ({interval})", percent(self.value))
    }
}

fn items(runs: [&RunFolder; 2], rule: &Rule) -> Vec<Item> {
    let record = runs.iter().find_map(|run| run.record.as_ref());
    let scores = runs[0].scores.iter().zip(&runs[1].scores);
    let item = |(index, (&first, &second)): (usize, _)| {
        let recorded = record.map(|record| &record.instances[index]);
        Item {
            instance: recorded.map(|item| format!("n = {}, W = {}", item.n, item.width)),
            first,
            second,
            change: rule.change(first, second),
        }
    };
    scores.enumerate().map(item).collect()
}

fn warnings(runs: [&RunFolder; 2], noise_floor: f64, rule: &Rule) -> Vec<String> {
    let mut warnings = Vec::new();
    for run in runs {
        let slow = run.record.iter().flat_map(crate::slow::warnings);
        warnings.extend(slow.map(|warning| format!("{}: {warning}", run.path.display())));
    }
    if noise_floor > 0.0 && noise_floor >= rule.mmi_relative {
        warnings.push(
            "a step is not above this set's noise floor, so a larger set should decide a contest"
                .to_owned(),
        );
    }
    warnings
}

/// Keeps a few digits however small the share is, since good packers differ by millionths.
fn percent(share: f64) -> String {
    match 100.0 * share {
        small if small != 0.0 && small.abs() < 0.01 => format!("{small:.2e}%"),
        percent => format!("{percent:.3}%"),
    }
}
