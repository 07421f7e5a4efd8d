//! From what came of each instance to the verdict on a run.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::time::Duration;

use exact::{CONTRACT_VERSION, mean, rounded_sum, to_f64};
use store::InstanceSet;
use store::run::{METRIC, Outcome, Primary, RunResult, SCHEMA, Scores};

use crate::{Graded, RunFault};

const GRADER_VERSION: &str = "sumradii-1";
const MAX_KINDS: usize = 32;

/// The outcome of grading every entry of `set`. One failure makes the run invalid.
pub fn graded(set: &InstanceSet, graded: &[Graded], startup: Duration) -> Outcome {
    assert_eq!(set.entries.len(), graded.len());
    let (mut ratios, mut sums, mut kinds) = (Vec::new(), Vec::new(), BTreeMap::new());
    for item in graded {
        match &item.score {
            Ok(score) => {
                ratios.push(score.ratio);
                sums.push(to_f64(&score.sum));
            }
            Err(fault) => *kinds.entry(fault.kind()).or_default() += 1,
        }
    }
    let total: Duration = graded.iter().map(|item| item.elapsed).sum();
    let mut outcome = invalid(Some(set), commonest(kinds));
    let result = &mut outcome.result;
    result.timings = BTreeMap::from([
        ("total_ms".to_owned(), total.as_micros() as f64 / 1e3),
        ("startup_s".to_owned(), startup.as_micros() as f64 / 1e6),
    ]);
    if result.failures == 0 {
        const FINITE: &str = "numbers of 128 characters cannot overflow a float";
        result.primary.value = Some(mean(&ratios).expect(FINITE));
        let sum_radii = rounded_sum(&sums).expect(FINITE);
        result.secondary.insert("sum_radii".to_owned(), sum_radii);
        outcome.scores = Some(Scores {
            schema: SCHEMA,
            item_scores: ratios,
            budget: None,
        });
    }
    outcome
}

/// The outcome of a run that failed as a whole, before or after `set` was loaded.
pub fn failed(set: Option<&InstanceSet>, fault: RunFault) -> Outcome {
    let count = set.map_or(0, |set| set.entries.len());
    invalid(set, BTreeMap::from([(fault.kind().to_owned(), count)]))
}

fn invalid(set: Option<&InstanceSet>, failure_kinds: BTreeMap<String, usize>) -> Outcome {
    let result = RunResult {
        schema: SCHEMA,
        primary: Primary {
            name: METRIC.to_owned(),
            value: None,
        },
        secondary: BTreeMap::new(),
        public: None,
        n_items: set.map_or(0, |set| set.entries.len()),
        failures: failure_kinds.values().sum(),
        failure_kinds,
        timings: BTreeMap::new(),
        grader_version: GRADER_VERSION.to_owned(),
        contract_version: CONTRACT_VERSION,
        items_sha256: set.map(|set| set.sha256.clone()),
        budget: None,
    };
    let scores = None;
    Outcome { result, scores }
}

/// Keeps the kinds within the contract's limit, by adding the rarest up as `other`.
fn commonest(kinds: BTreeMap<String, usize>) -> BTreeMap<String, usize> {
    if kinds.len() <= MAX_KINDS {
        return kinds;
    }
    let mut kinds: Vec<_> = kinds.into_iter().collect();
    // The sort is stable, so ties stay in order of name.
    kinds.sort_by_key(|&(_, count)| Reverse(count));
    let rest = kinds.drain(MAX_KINDS - 1..).map(|(_, count)| count).sum();
    kinds.push(("other".to_owned(), rest));
    kinds.into_iter().collect()
}
