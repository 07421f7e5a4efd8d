//! Which columns of a table hold x, y and the radius. A list of rows is a table too.

use std::str::FromStr;

use super::cell::Cell;
use super::draft::Draft;
use super::error::{Result, refuse, shown};
use super::keys::{Key, Role, locate};
use super::limits;

const NAME_THEM: &str = "name the columns with --columns, as in --columns _,x,y,r";

/// The meaning of each column, written as `_,x,y,r`. Any other name marks a column to ignore.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Columns {
    pub(super) count: usize,
    places: [usize; 3],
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

/// The names of a table's columns.
pub(super) struct Titles<'a> {
    pub keys: Vec<Key>,
    pub text: Cell<'a>,
    /// Whether each stands over its column. If not, only their order is known.
    pub are_aligned: bool,
}

impl Titles<'_> {
    pub fn of(cells: &[Cell]) -> Self {
        let names: Vec<_> = cells.iter().map(|cell| &*cell.text).collect();
        Self {
            keys: names.iter().copied().map(Key::of).collect(),
            text: Cell::new(names.join(", "), cells.first().map_or(0, |cell| cell.line)),
            are_aligned: true,
        }
    }
}

/// The circles of a table that has rows, and the places of x, y and the radius in them.
pub(super) fn draft<'a>(
    rows: &[Vec<Cell<'a>>],
    titles: Option<&Titles>,
    chosen: Option<Columns>,
) -> Result<(Draft<'a>, [usize; 3])> {
    let line_of = |row: &[Cell]| row.first().map_or(0, |cell| cell.line);
    let first = &rows[0];
    if let Some(at) = rows
        .iter()
        .position(|row| row.len() != first.len() && filled(row) != filled(first))
    {
        refuse!(at line_of(&rows[at]), "row {} has {}, and row 1 has {}", at + 1, values(rows[at].len()), first.len());
    }
    if chosen.is_none()
        && titles.is_none()
        && let Some(draft) = by_columns(rows)?
    {
        return Ok((draft, [0, 1, 2]));
    }
    let places = match (chosen, titles) {
        (Some(Columns { count, .. }), _) if !(filled(first)..=first.len()).contains(&count) => {
            refuse!(at line_of(first), "--columns names {count} columns, and this row has {}", first.len())
        }
        (Some(Columns { places, .. }), _) => places,
        (None, Some(titles)) => named_places(rows, titles)?,
        (None, None) => unnamed_places(rows)?,
    };
    let pick = |row: &Vec<Cell<'a>>| {
        places.map(|at| row.get(at).cloned().unwrap_or(Cell::new("", line_of(row))))
    };
    let mut draft = Draft::new(rows.iter().map(pick).collect());
    if let Some(titles) = titles.filter(|titles| titles.are_aligned) {
        for row in rows {
            draft.state_sizes(&titles.keys, row.iter().map(Some));
        }
    }
    Ok((draft, places))
}

/// A row's length, without the empty cells at its end.
pub(super) fn filled(row: &[Cell]) -> usize {
    row.iter()
        .rposition(|cell| !cell.text.is_empty())
        .map_or(0, |last| last + 1)
}

/// A circle from each column, if the rows are labelled x, y and r, or are three and too long.
fn by_columns<'a>(rows: &[Vec<Cell<'a>>]) -> Result<Option<Draft<'a>>> {
    if rows.len() > limits::COLUMNS.most {
        return Ok(None);
    }
    let cell = |row: &Vec<Cell<'a>>, at: usize| row.get(at).cloned().unwrap_or(Cell::new("", 0));
    let column = |at| Vec::from_iter(rows.iter().map(|row| cell(row, at)));
    let mut columns: Vec<_> = (0..rows[0].len()).map(column).collect();
    columns.retain(|column| filled(column) > 0);
    limits::CIRCLES.admit(columns.len().saturating_sub(1))?;
    let are_labels = |column: &Vec<Cell>| {
        let has = |role: &&Role| {
            column
                .iter()
                .any(|cell| !cell.is_numeric() && Key::of(&cell.text).is(**role))
        };
        columns.len() > 1 && [Role::X, Role::Y, Role::Radius].iter().filter(has).count() > 1
    };
    if let Some(at) = columns.iter().position(are_labels) {
        // Whatever stands before the labels is an index, unless they come last.
        let (before, after) = (&columns[..at], &columns[at + 1..]);
        let circles = if after.is_empty() { before } else { after };
        let (draft, _) = draft(circles, Some(&Titles::of(&columns[at])), None)?;
        return Ok(Some(draft));
    }
    if rows.len() != 3 || columns.len() < 5 || !rows.iter().flatten().all(Cell::is_numeric) {
        return Ok(None);
    }
    let (mut draft, _) = draft(&columns, None, "x,y,r".parse().ok())?;
    let note = "the three rows were read as x, y and the radii; --columns reads a circle from each";
    draft.notes.push(note.into());
    Ok(Some(draft))
}

fn named_places(rows: &[Vec<Cell>], titles: &Titles) -> Result<[usize; 3]> {
    let Some(named) = locate(&titles.keys) else {
        let text = shown(&titles.text.text);
        refuse!(at titles.text.line, "the titles `{text}` do not name x, y and the radius once each; add what is missing, or {NAME_THEM}");
    };
    if titles.are_aligned {
        return Ok(named);
    }
    let found = unnamed_places(rows)?;
    Ok(named.map(|title| found[named.iter().filter(|&&other| other < title).count()]))
}

/// The three columns left once an index, labels at either end and empty columns are set aside.
fn unnamed_places(rows: &[Vec<Cell>]) -> Result<[usize; 3]> {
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
