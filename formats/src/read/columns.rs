//! Which columns hold x, y and the radius.

use std::str::FromStr;

use super::Options;
use super::cell::Cell;
use super::draft::Draft;
use super::error::{Result, refuse};
use super::keys::{Key, locate};
use super::limits;

pub(super) const NAME_THEM: &str = "name the columns with --columns, as in --columns _,x,y,r";

/// The meaning of each column, written as `_,x,y,r`. Any other name marks a column to ignore.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    pub(super) count: usize,
    pub(super) places: [usize; 3],
}

impl FromStr for Columns {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let keys: Vec<_> = text
            .split(',')
            .take(limits::COLUMNS.most)
            .map(Key::of)
            .collect();
        let places = locate(&keys).ok_or("it must name x, y and r once each, as in _,x,y,r")?;
        let count = keys.len();
        Ok(Self { count, places })
    }
}

impl Columns {
    /// The places in `row`, which must have as many columns as were named.
    pub(super) fn places_in(self, row: &[Cell]) -> Result<[usize; 3]> {
        let (named, found) = (self.count, row.len());
        if found < named || row[named..].iter().any(|cell| !cell.text.is_empty()) {
            let line = row.first().map_or(0, |cell| cell.line);
            refuse!(at line, "--columns names {named} columns, and this row has {found}");
        }
        Ok(self.places)
    }
}

/// The three columns left once an index, labels at either end and empty columns are set aside.
pub(super) fn unnamed_places(rows: &[Vec<Cell>]) -> Result<[usize; 3]> {
    let any =
        |at: usize, test: fn(&Cell) -> bool| rows.iter().any(|row| row.get(at).is_some_and(test));
    let filled = (0..rows[0].len()).filter(|&at| any(at, |cell| !cell.text.is_empty()));
    let mut places: Vec<_> = filled.collect();
    let is_label = |at: usize| !any(at, |cell| cell.is_numeric());
    while places.len() > 3 && is_label(places[0]) {
        places.remove(0);
    }
    while places.len() > 3 && is_label(places[places.len() - 1]) {
        places.pop();
    }
    let line = rows[0].first().map_or(0, |cell| cell.line);
    match places[..] {
        [x, y, r] => Ok([x, y, r]),
        [index, x, y, r] if is_index(rows, index) => Ok([x, y, r]),
        [_, _, _, _] => refuse!(
            at line,
            "the rows have 4 columns, and the first does not number them from 0 or 1 without a gap; {NAME_THEM}"
        ),
        [_, _, _, ..] => refuse!(at line, "the rows have {} columns; {NAME_THEM}", places.len()),
        _ => {
            refuse!(at line, "a circle needs x, y and a radius, and this row has {}", values(places.len()))
        }
    }
}

/// Three rows of numbers that are too long to be circles hold every x, every y and every radius.
pub(super) fn transposed<'a>(rows: &[Vec<Cell<'a>>], options: &Options) -> Option<Draft<'a>> {
    let [xs, ys, radii] = rows else {
        return None;
    };
    let is_series = |row: &Vec<Cell>| row.len() == xs.len() && row.iter().all(Cell::is_numeric);
    let circle = |at: usize| [xs, ys, radii].map(|row| row[at].clone());
    (options.columns.is_none() && xs.len() > 4 && rows.iter().all(is_series)).then(|| Draft {
        notes: vec![
            "the three rows were read as x, y and the radii; --columns reads a circle from each"
                .into(),
        ],
        ..Draft::new((0..xs.len()).map(circle).collect())
    })
}

/// Whether a column counts the rows from 0 or 1, in any order.
fn is_index(rows: &[Vec<Cell>], at: usize) -> bool {
    let numbers: Option<Vec<_>> = rows.iter().map(|row| row.get(at)?.whole()).collect();
    numbers.is_some_and(|mut numbers| {
        numbers.sort_unstable();
        numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[0] + 1 == pair[1])
    })
}

pub(super) fn values(count: usize) -> String {
    format!("{count} value{}", if count == 1 { "" } else { "s" })
}

/// Takes x, y and the radius from a row. A cell beyond its end is empty.
pub(super) fn pick<'a>(row: &[Cell<'a>], places: [usize; 3]) -> [Cell<'a>; 3] {
    let line = row.first().map_or(0, |cell| cell.line);
    places.map(|at| row.get(at).cloned().unwrap_or(Cell::new("", line)))
}
