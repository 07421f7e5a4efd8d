//! The sortable table, with a row for each instance.

use exact::{parse_written, to_f64};

use super::figures::{NONE, TIE, ratio_text, shortfall_text, sum_text};
use super::{Shown, recorded};
use store::run::InstanceRecord;

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

pub struct Column {
    pub title: &'static str,
    /// Left out on a phone.
    pub is_minor: bool,
}

pub struct Row {
    /// The instance's place in its file, from 1.
    pub number: usize,
    pub has_card: bool,
    pub cells: Vec<Cell>,
}

pub struct Cell {
    pub text: String,
    /// What the column sorts by. It is empty where there is no figure.
    pub order: String,
    /// The class `good`, `bad`, or none.
    pub tone: &'static str,
}

const SHARED: [(&str, bool); 2] = [("n", false), ("Width", false)];
const ONE_RUN: [(&str, bool); 5] = [
    ("Sum of radii", true),
    ("Ratio", false),
    ("Shortfall", false),
    ("Fuel", true),
    ("Seconds", true),
];
const TWO_RUNS: [(&str, bool); 3] = [("First", true), ("Second", false), ("Difference", false)];

impl Table {
    pub fn new(runs: &[Shown]) -> Self {
        let own = if runs.len() == 1 {
            &ONE_RUN[..]
        } else {
            &TWO_RUNS[..]
        };
        let column = |&(title, is_minor)| Column { title, is_minor };
        let row = |index| {
            let item = recorded(runs, index);
            let mut cells = vec![
                Cell::of(item.map(|item| item.n as f64), |n| n.to_string()),
                Cell::written(item.map(|item| &*item.width), |width| width.to_owned()),
            ];
            match *runs {
                [only] => cells.extend(one_run(only, index, item)),
                _ => cells.extend(two_runs([runs[0].ratio(index), runs[1].ratio(index)])),
            }
            Row {
                number: index + 1,
                has_card: item.is_some(),
                cells,
            }
        };
        let count = runs[0].items().len().max(runs[0].run.scores.len());
        Self {
            columns: SHARED.iter().chain(own).map(column).collect(),
            rows: (0..count).map(row).collect(),
        }
    }
}

fn one_run(shown: Shown, index: usize, item: Option<&InstanceRecord>) -> [Cell; 5] {
    let ratio = shown.ratio(index);
    let mut score = Cell::ratio(ratio);
    if let Some(failure) = item.and_then(|item| item.failure.as_ref()) {
        (score.text, score.tone) = (failure.kind.clone(), "bad");
    } else if ratio.is_some_and(|ratio| ratio >= 1.0 - TIE) {
        score.tone = "good";
    }
    let budget = shown
        .run
        .record
        .as_ref()
        .map_or(1, |record| record.fuel_budget.max(1));
    let fuel = item
        .and_then(|item| item.fuel)
        .map(|fuel| 100.0 * fuel as f64 / budget as f64);
    let mut seconds = Cell::of(item.map(|item| item.wall_ms / 1e3), |time| {
        format!("{time:.2}")
    });
    if item.is_some_and(crate::slow::is_slow) {
        seconds.tone = "bad";
    }
    [
        Cell::written(item.and_then(|item| item.sum.as_deref()), |sum| {
            sum_text(Some(sum))
        }),
        score,
        Cell::of(ratio.map(|ratio| 1.0 - ratio), |shortfall| {
            match shortfall.abs() <= TIE {
                true => "tie".into(),
                false => shortfall_text(ratio),
            }
        }),
        Cell::of(fuel, |share| format!("{share:.1}%")),
        seconds,
    ]
}

fn two_runs([first, second]: [Option<f64>; 2]) -> [Cell; 3] {
    let gain = first.zip(second).map(|(first, second)| second - first);
    let mut difference = Cell::of(gain, |gain| format!("{gain:+.2e}"));
    if let Some(gain) = gain.filter(|&gain| gain != 0.0) {
        difference.tone = if gain > 0.0 { "good" } else { "bad" };
    } else if gain.is_some() {
        difference.text = "0".into();
    }
    [Cell::ratio(first), Cell::ratio(second), difference]
}

impl Cell {
    fn of(value: Option<f64>, text: impl FnOnce(f64) -> String) -> Self {
        Self {
            text: value.map_or(NONE.into(), text),
            order: value.map(|value| format!("{value:e}")).unwrap_or_default(),
            tone: "",
        }
    }

    fn ratio(ratio: Option<f64>) -> Self {
        Self::of(ratio, |_| ratio_text(ratio))
    }

    fn written(number: Option<&str>, text: impl FnOnce(&str) -> String) -> Self {
        let value = number.and_then(|number| parse_written(number).ok());
        Self::of(value.as_ref().map(to_f64), |_| {
            text(number.unwrap_or_default())
        })
    }
}
