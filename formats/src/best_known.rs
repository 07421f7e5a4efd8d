//! The best published sums in the unit square. `data/README.md` credits them.

use exact::{Rational, parse_number};

const TABLE: &str = include_str!("../data/square-best-known.tsv");
/// The sizes at which Liang's sum comes from the earlier of his two lists.
const IN_EARLIER_LIST: [usize; 4] = [79, 85, 89, 92];

/// A published sum of radii.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BestKnown {
    /// The sum as published, to 12 decimals. The last two are noise.
    pub sum: Rational,
    /// Who published it.
    pub source: &'static str,
    /// The date of the table that it was read from.
    pub date: &'static str,
}

/// The best known sum of `n` radii in the unit square, for `n` from 1 to 200.
///
/// ```
/// let best = formats::best_known(26).unwrap();
/// assert_eq!(exact::cut_decimal(&best.sum, 12), "2.635983084919");
/// assert_eq!((best.source, best.date), ("Packomania", "2026-10-01"));
/// assert_eq!(formats::best_known(100).unwrap().source, "Jason Liang");
/// assert_eq!(formats::best_known(201), None);
/// ```
pub fn best_known(n: usize) -> Option<BestKnown> {
    let start = format!("{n}\t");
    let row = TABLE.lines().find(|row| row.starts_with(&start))?;
    let mut cells = row.rsplit('\t');
    let (source, date) = match cells.next()? {
        "liang" if IN_EARLIER_LIST.contains(&n) => ("Jason Liang", "2026-09-30"),
        "liang" => ("Jason Liang", "2026-10-02"),
        _ => ("Packomania", "2026-10-01"),
    };
    let sum = parse_number(cells.next()?).expect("the table holds decimals");
    Some(BestKnown { sum, source, date })
}
