//! The best published sums. `data/README.md` credits them.

use exact::{Rational, parse_number};

const SQUARE: &str = include_str!("../data/square-best-known.tsv");
const SQUARE_SUPERSEDED: &str = include_str!("../data/square-superseded.tsv");

/// A published sum of radii.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BestKnown {
    /// The sum as published.
    pub sum: Rational,
    /// Who published it.
    pub source: &'static str,
    /// The date of the list that it was read from.
    pub date: &'static str,
}

/// The best known sum of `n` radii in the unit square, for every `n` to 500 and some to 10,002.
///
/// ```
/// let best = formats::best_known(26).unwrap();
/// assert_eq!(exact::cut_decimal(&best.sum, 12), "2.635983084919");
/// assert_eq!((best.source, best.date), ("Packomania", "2026-10-01"));
/// assert_eq!(formats::best_known(10_002).unwrap().source, "Audrey Hillenbrand");
/// assert_eq!(formats::best_known(10_003), None);
/// ```
pub fn best_known(n: usize) -> Option<BestKnown> {
    rows(SQUARE, n).next().map(|row| published(&row))
}

/// Every sum that [`best_known`] has given for `n`, in this release or an earlier one.
pub fn ever_best_known(n: usize) -> impl Iterator<Item = BestKnown> {
    let all = rows(SQUARE, n).chain(rows(SQUARE_SUPERSEDED, n));
    all.map(|row| published(&row))
}

/// The cells after `n`, in each row that starts with it.
fn rows(table: &'static str, n: usize) -> impl Iterator<Item = Vec<&'static str>> {
    let start = format!("{n}\t");
    let rows = table
        .lines()
        .filter_map(move |row| row.strip_prefix(&start));
    rows.map(|row| row.split('\t').collect())
}

fn published(row: &[&'static str]) -> BestKnown {
    BestKnown {
        sum: parse_number(row[0]).expect("the tables hold decimals"),
        source: row[1],
        date: row.get(2).unwrap_or(&""),
    }
}
