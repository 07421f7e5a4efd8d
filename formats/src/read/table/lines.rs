//! Tells a table's rows from the text around them.

use super::cells::{SEPARATORS, best_split, count_numeric, split};
use super::labelled;
use crate::read::cell::{Cell, is_ellipsis, is_numeric, tells_of_omission};
use crate::read::error::{CUT_SHORT, Result, refuse};
use crate::read::keys::{Key, Role};
use crate::read::limits::{self, Tally};

/// Stands for the separator of a row such as `x=0.2 y=0.5 r=0.1`.
pub(super) const LABELLED: char = '=';
const COMMENT_MARKS: [char; 3] = ['#', '%', '/'];
/// A table's first row is looked for within this many lines that are not comments.
const LONGEST_PREAMBLE: usize = 200;
/// The most lines that a quoted cell may span.
const LONGEST_CELL: usize = 20;

#[derive(Debug)]
pub(super) enum Line<'a> {
    Row(Row<'a>),
    Text(Text<'a>),
    /// One or more lines with nothing but separators.
    Blank,
}

#[derive(Debug)]
pub(super) struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    pub separator: char,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Text<'a> {
    pub whole: &'a str,
    /// Without a comment's mark.
    pub text: &'a str,
    pub line: u32,
}

impl Text<'_> {
    pub fn is_comment(&self) -> bool {
        self.whole.len() > self.text.len()
    }
}

/// Whether the numbers stand in rows, and not inside brackets.
pub(in crate::read) fn is_table(text: &str) -> bool {
    let (mut depth, mut has_brackets) = (0_usize, false);
    // Lists and objects are left to the parser that can tell when they are cut short.
    let has_lists = text.contains(['[', '{']);
    let lines = text.lines().filter(|line| comment(line).is_none());
    for line in lines.filter(|line| !line.is_empty()).take(LONGEST_PREAMBLE) {
        let mut outside = Vec::new();
        for byte in line.bytes() {
            match byte {
                b'[' | b'(' | b'{' => {
                    (has_brackets, depth) = (has_brackets || depth > 0, depth + 1)
                }
                b']' | b')' | b'}' => depth = depth.saturating_sub(1),
                _ if depth > 0 => has_brackets = true,
                _ => outside.push(byte),
            }
        }
        let outside = String::from_utf8_lossy(&outside);
        let (cells, separator) = best_split(without_number(&outside));
        let is_plain_row =
            !outside.contains('=') && count_numeric(&cells) >= 3 && is_row(&cells, separator);
        if is_plain_row || (!has_lists && labelled::circle(line).is_some()) {
            return true;
        }
    }
    !has_brackets && !text.contains(['=', ':'])
}

pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    let (mut lines, mut values) = (Vec::new(), Tally::default());
    let (mut rest, mut number) = (text, 1);
    while !rest.is_empty() {
        let record = record(rest);
        rest = rest.get(record.len() + 1..).unwrap_or_default();
        for part in rows_within(record) {
            match classify(part, number) {
                line if line.is_ellipsis() => refuse!(at number, "{CUT_SHORT}"),
                Line::Blank if matches!(lines.last(), Some(Line::Blank)) => continue,
                Line::Row(row) => {
                    limits::COLUMNS.admit(row.cells.len())?;
                    values.add(row.cells.len())?;
                    lines.push(Line::Row(row));
                }
                other => lines.push(other),
            }
            values.add(1)?;
        }
        number += 1 + record.matches('\n').count() as u32;
    }
    Ok(lines)
}

/// The first line, or more if a quoted cell of a row holds line breaks.
fn record(text: &str) -> &str {
    let ends = text
        .match_indices('\n')
        .map(|(end, _)| end)
        .chain([text.len()]);
    let mut records = ends.map(|end| &text[..end]).take(LONGEST_CELL);
    let first = records.next().unwrap_or(text);
    let is_open = |record: &str| record.matches('"').count() % 2 == 1;
    if !is_open(first) || comment(first).is_some() {
        return first;
    }
    let is_one_row = |record: &&str| {
        let (cells, separator) = best_split(record);
        // Two stray quotes, as in `5" disc`, must not swallow the rows between them.
        let is_quoted = |cell: &&str| !cell.contains('\n') || record.contains(&format!("\"{cell}"));
        separator != ' ' && is_row(&cells, separator) && cells.iter().all(is_quoted)
    };
    records
        .find(|record| !is_open(record))
        .filter(is_one_row)
        .unwrap_or(first)
}

/// The rows of `x y r; x y r`, or else the line as it is.
fn rows_within(line: &str) -> impl Iterator<Item = &str> {
    let is_short_row = |part: &str| {
        part.split_whitespace()
            .take(3)
            .filter(|word| is_numeric(word.trim_end_matches(',')))
            .count()
            >= 2
    };
    let has_rows = comment(line).is_none()
        && line
            .split_once(';')
            .is_some_and(|(first, _)| is_short_row(first));
    line.split(move |symbol| has_rows && symbol == ';')
}

impl Line<'_> {
    fn is_ellipsis(&self) -> bool {
        match self {
            Self::Row(row) => row.cells.iter().any(|cell| is_ellipsis(&cell.text)),
            Self::Text(text) => {
                !text.text.trim_start().starts_with(char::is_alphabetic)
                    && tells_of_omission(text.text)
            }
            Self::Blank => false,
        }
    }
}

pub(super) fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let is_marked = line.starts_with(['#', '%']) || line.starts_with("//");
    is_marked.then(|| line.trim_start_matches(COMMENT_MARKS))
}

/// Spreadsheets start cells with a comment's mark too, as in `#2`, `#N/A` or `####`. Only a space
/// after the mark makes sure that the line is a comment.
pub(super) fn may_start_with_cell(line: &str) -> bool {
    comment(line).is_none_or(|text| !text.starts_with(' '))
}

fn classify(whole: &str, line: u32) -> Line<'_> {
    let is_blank =
        |symbol: char| symbol.is_whitespace() || symbol == '"' || SEPARATORS.contains(&symbol);
    if whole.chars().all(is_blank) {
        return Line::Blank;
    }
    if let Some((cells, separator)) = row(whole) {
        let cells = cells
            .into_iter()
            .map(|cell| Cell::new(cell, line))
            .collect();
        return Line::Row(Row { cells, separator });
    }
    let text = comment(whole).unwrap_or(whole);
    Line::Text(Text { whole, text, line })
}

/// The cells and their separator, if the line is a row.
pub(super) fn row(line: &str) -> Option<(Vec<&str>, char)> {
    if !may_start_with_cell(line) {
        return None;
    }
    if let Some(circle) = labelled::circle(line).filter(|_| comment(line).is_none()) {
        return Some((circle.into(), LABELLED));
    }
    let line = without_number(line);
    let commented = line.split_once(" #").or(line.split_once("\t#"));
    let commented = commented.map(|(row, _)| best_split(row));
    // A row of LaTeX ends in two backslashes.
    let (cells, separator) = commented
        .filter(|(cells, _)| count_numeric(cells) >= 3)
        .unwrap_or_else(|| best_split(line.trim_end_matches([' ', '\\'])));
    let first = cells.iter().find(|cell| !cell.is_empty())?;
    let numbers = count_numeric(&cells);
    let label = if is_numeric(first) {
        Key::default()
    } else {
        Key::of(first)
    };
    let is_series = label.is_part_of_circle()
        && label.tag.is_empty()
        && numbers > 0
        && numbers + 1 == cells.len()
        && comment(line).is_none();
    let is_statement = numbers < 3 && !is_numeric(cells[0]) && line.contains(['=', ':']);
    if is_series || (is_row(&cells, separator) && !label.is(Role::Claim) && !is_statement) {
        return Some((cells, separator));
    }
    None
}

/// The row in `Circle 7: x, y, r` or `7. x, y, r`, or else the line as it is.
fn without_number(line: &str) -> &str {
    let parts = line.split_once(": ").or(line.split_once(". "));
    let is_numbered = |(label, row): &(&str, &str)| {
        let number =
            label.trim_start_matches(|symbol: char| symbol.is_alphabetic() || symbol == ' ');
        number.parse::<u32>().is_ok() && count_numeric(&split(row, ',')) == 3
    };
    parts.filter(is_numbered).map_or(line, |(_, row)| row)
}

fn is_row(cells: &[&str], separator: char) -> bool {
    let numbers = count_numeric(cells);
    // Prose has numbers too, as in `26 circles in 1 x 1`, but seldom three with decimals.
    let decimals = cells
        .iter()
        .filter(|cell| cell.contains(['.', ',', '/']) && is_numeric(cell));
    numbers >= 2 && (separator != ' ' || numbers + 1 >= cells.len() || decimals.count() >= 3)
}
