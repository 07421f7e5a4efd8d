//! The best published sums. `data/README.md` credits them.

use std::cmp::Ordering;

use exact::unreduced::{add, compare, divide, multiply, subtract};
use exact::{Container, Rational, Rectangle, parse_written, scientific_down, scientific_up};
use num_traits::Signed;

const SQUARE: &str = include_str!("../data/square-best-known.tsv");
const SQUARE_SUPERSEDED: &str = include_str!("../data/square-superseded.tsv");
const PERIMETER_4: &str = include_str!("../data/perimeter-4-best-known.tsv");

/// A published sum is a total of rounded radii, so a sum that is less than this below it ties.
const NOISE: &str = "1e-10";
/// The least lead that is worth claiming.
const LEAD: &str = "1e-9";

/// A published sum of radii.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BestKnown {
    /// The sum as published.
    pub sum: Rational,
    /// Who published it.
    pub source: &'static str,
    /// When it was found or listed. A trivial packing has no date.
    pub date: &'static str,
}

impl BestKnown {
    /// The source, and the date if there is one.
    pub fn credit(&self) -> String {
        let credit = format!("{}, {}", self.source, self.date);
        credit.trim_end_matches(", ").to_owned()
    }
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

/// The best known sum of `n` radii in any rectangle of perimeter 4, for `n` to 50. Most are cut
/// after a few decimals, so let [`Standing`] say whether a sum is ahead.
pub fn best_known_in_perimeter_4(n: usize) -> Option<BestKnown> {
    rows(PERIMETER_4, n).next().map(|row| published(&row))
}

/// How a sum stands to the best known one.
#[derive(Debug, Clone)]
pub struct Standing {
    /// Scaled to the packing's container.
    pub best: BestKnown,
    /// Whether that is the best in a rectangle of any shape, and not in a square.
    pub is_for_perimeter: bool,
    /// The sum less the best known.
    pub difference: Rational,
    /// Whether the table is too coarse to tell the two apart.
    pub is_tie: bool,
}

impl Standing {
    /// Whether the sum is short of the best known one, ties with it, or is ahead of it.
    pub fn order(&self) -> Ordering {
        if self.is_tie {
            return Ordering::Equal;
        }
        compare(&self.difference, &number("0"))
    }

    /// `None` unless a table has `n`, and the container is a square, a perimeter, or a rectangle
    /// whose perimeter is 4.
    pub fn of(sum: &Rational, n: usize, container: &Container) -> Option<Self> {
        let is_small = |length: &Rational| compare(&length.abs(), &number(NOISE)).is_lt();
        let (is_for_perimeter, scale) = match container {
            Container::Perimeter(perimeter) => (true, divide(perimeter, &number("4"))),
            Container::Rectangle(Rectangle { width, height }) if width == height => {
                (false, width.clone())
            }
            Container::Rectangle(Rectangle { width, height }) => {
                if !is_small(&subtract(&add(width, height), &number("2"))) {
                    return None;
                }
                (true, number("1"))
            }
        };
        let row = rows(
            if is_for_perimeter {
                PERIMETER_4
            } else {
                SQUARE
            },
            n,
        )
        .next()?;
        let mut best = published(&row);
        // The sum behind a figure that was cut may reach up to one unit in its last place.
        let last_place = number(&format!("1e-{}", row[0].len() - "0.".len()));
        let margin = if is_for_perimeter {
            last_place
        } else {
            number(LEAD)
        };
        let ahead_from = add(&number(row[0]), &margin);
        let unscaled = divide(sum, &scale);
        let is_behind = compare(&unscaled, &subtract(&best.sum, &number(NOISE))).is_le();
        best.sum = multiply(&best.sum, &scale);
        Some(Self {
            is_for_perimeter,
            difference: subtract(sum, &best.sum),
            is_tie: !is_behind && compare(&unscaled, &ahead_from).is_le(),
            best,
        })
    }
}

/// The size of a lead rounded down, or of a deficit rounded up.
pub fn margin(difference: &Rational) -> String {
    if difference.is_negative() {
        scientific_up(difference)
    } else {
        scientific_down(difference)
    }
}

fn number(text: &str) -> Rational {
    parse_written(text).expect("the tables hold decimals")
}

/// The sum, source, date and any fuller sum, from each row that starts with `n`.
fn rows(table: &'static str, n: usize) -> impl Iterator<Item = Vec<&'static str>> {
    let start = format!("{n}\t");
    let rows = table
        .lines()
        .filter_map(move |row| row.strip_prefix(&start));
    rows.map(|row| row.split('\t').collect())
}

fn published(row: &[&'static str]) -> BestKnown {
    BestKnown {
        sum: number(row.get(3).unwrap_or(&row[0])).reduced(),
        source: row[1],
        date: row.get(2).unwrap_or(&""),
    }
}
