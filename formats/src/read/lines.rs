//! Splits a table's lines into cells, and tells rows of numbers from the text around them.
//!
//! Each line finds its own separator, and titles and comments keep no quoting rules, so a CSV
//! library's one dialect for a whole file would not do.

use super::cell::{Cell, is_numeric};
use super::error::Result;
use super::keys::{Key, Role};
use super::limits::{self, Tally};

/// A space stands for any run of blanks. Of two that do equally well, the earlier is taken.
const SEPARATORS: [char; 6] = ['\t', ';', '|', '&', ',', ' '];
/// What a spreadsheet puts in a number's place. These start with `#`, but are not comments.
const ERROR_CELLS: [&str; 7] = [
    "#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!",
];
/// A table's first row is looked for within this many lines that are not comments.
pub(super) const LONGEST_PREAMBLE: usize = 200;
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
    /// Without a comment's mark.
    pub text: &'a str,
    pub is_comment: bool,
    pub line: u32,
}

/// Whether the numbers stand in rows, and not inside brackets.
pub(super) fn is_table(text: &str) -> bool {
    let (mut depth, mut has_brackets) = (0_usize, false);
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
        let (cells, separator) = best_split(&outside);
        if !outside.contains('=') && count_numeric(&cells) >= 3 && is_row(&cells, separator) {
            return true;
        }
    }
    !has_brackets
}

pub(super) fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    let (mut lines, mut values) = (Vec::new(), Tally::new(limits::VALUES));
    let (mut rest, mut number) = (text, 1);
    while !rest.is_empty() {
        let record = record(rest);
        rest = rest.get(record.len() + 1..).unwrap_or_default();
        for part in rows_within(record) {
            match classify(part, number) {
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

pub(super) fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let is_marked = line.starts_with(['#', '%']) || line.starts_with("//");
    let is_error = ERROR_CELLS.iter().any(|error| line.starts_with(error));
    (is_marked && !is_error).then(|| line.trim_start_matches(['#', '%', '/']))
}

fn classify(whole: &str, line: u32) -> Line<'_> {
    let text = |text, is_comment| {
        Line::Text(Text {
            text,
            is_comment,
            line,
        })
    };
    if let Some(comment) = comment(whole) {
        return text(comment, true);
    }
    if whole
        .chars()
        .all(|symbol| symbol.is_whitespace() || symbol == '"' || SEPARATORS.contains(&symbol))
    {
        return Line::Blank;
    }
    let whole = without_number(whole);
    let commented = whole.split_once(" #").or(whole.split_once("\t#"));
    let commented = commented.map(|(row, _)| best_split(row));
    // A row of LaTeX ends in two backslashes.
    let (cells, separator) = commented
        .filter(|(cells, _)| count_numeric(cells) >= 3)
        .unwrap_or_else(|| best_split(whole.trim_end_matches([' ', '\\'])));
    let is_total = || {
        cells
            .iter()
            .find(|cell| !cell.is_empty())
            .is_some_and(|first| !is_numeric(first) && Key::of(first).is(Role::Claim))
    };
    let is_statement =
        || count_numeric(&cells) < 3 && whole.contains(['=', ':']) && !is_numeric(cells[0]);
    if !is_row(&cells, separator) || is_total() || is_statement() {
        return text(whole, false);
    }
    let cells = cells
        .into_iter()
        .map(|cell| Cell::new(cell, line))
        .collect();
    Line::Row(Row { cells, separator })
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

fn count_numeric(cells: &[&str]) -> usize {
    cells.iter().filter(|cell| is_numeric(cell)).count()
}

/// The split that finds the most numbers, and its separator.
pub(super) fn best_split(line: &str) -> (Vec<&str>, char) {
    let present = SEPARATORS
        .into_iter()
        .filter(|&separator| separator == ' ' || line.contains(separator));
    let splits = present
        .rev()
        .map(|separator| (split(line, separator), separator));
    splits
        .max_by_key(|(cells, _)| count_numeric(cells))
        .expect("blanks are always tried")
}

/// The cells without their quotes and padding, to one more than the limit.
pub(super) fn split(line: &str, separator: char) -> Vec<&str> {
    let ends = |symbol: char| symbol == separator || (separator == ' ' && symbol.is_whitespace());
    let is_padding =
        |symbol: char| symbol.is_whitespace() && (separator == ' ' || symbol != separator);
    let mut cells = Vec::new();
    let mut rest = Some(line.trim_end_matches(is_padding));
    while let Some(text) = rest.filter(|_| cells.len() <= limits::COLUMNS.most) {
        let text = text.trim_start_matches(is_padding);
        let mut is_quoted = false;
        let end = text.split_once(|symbol| {
            is_quoted ^= symbol == '"' && text.starts_with('"');
            !is_quoted && ends(symbol)
        });
        let cell = end.map_or(text, |(cell, _)| cell).trim();
        let unquoted = cell
            .strip_prefix('"')
            .and_then(|cell| cell.strip_suffix('"'));
        cells.push(unquoted.unwrap_or(cell).trim());
        rest = end.map(|(_, rest)| rest);
    }
    cells
}

/// The facts in a line of text: `n = 26, width: 3/2`, or a name and one number, as in `Total,2.6`.
pub(super) fn statements(text: &str) -> Vec<(Role, &str, &str)> {
    let fact = |name, value| {
        let key = Key::of(name);
        let is_fact = match key.role? {
            Role::Claim => true,
            Role::Width | Role::Height | Role::Side | Role::Count | Role::Frame => {
                key.tag.is_empty()
            }
            _ => false,
        };
        is_fact.then_some((key.role?, name, value))
    };
    if !text.contains(['=', ':']) {
        let mut cells = best_split(text).0;
        cells.retain(|cell| !cell.is_empty());
        return match cells[..] {
            [name, value] if is_numeric(value) => fact(name, value).into_iter().collect(),
            _ => Vec::new(),
        };
    }
    let mut found = Vec::new();
    let mut parts = text.split(['=', ':']).take(limits::COLUMNS.most);
    let mut before = parts.next().unwrap_or_default();
    for after in parts {
        let name = before
            .rsplit([',', ';', '\t'])
            .next()
            .unwrap_or(before)
            .trim();
        let after = after.trim_start_matches([' ', '\t', ',', ';']);
        let (value, rest) = first_value(after);
        // In `Best packing for n = 26`, the name is the last word.
        let last_word = name.rsplit(' ').next().filter(|word| word.len() == 1);
        let is_range = rest.trim_start().starts_with("to ");
        let stated = fact(name, value).or_else(|| fact(last_word?, value));
        found.extend(stated.filter(|_| !is_range && !value.is_empty()));
        before = if is_numeric(value) { rest } else { after };
    }
    found
}

/// The value that `text` starts with, and what follows it.
fn first_value(text: &str) -> (&str, &str) {
    let mut end = text.find([' ', '\t', ';']).unwrap_or(text.len());
    if let Some(below) = text[end..].strip_prefix(" / ") {
        end = text.len()
            - below
                .trim_start_matches(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
                .len();
    }
    let value = text[..end].trim_end_matches([',', '.', ')', '"']);
    match value.split_once(',') {
        Some((first, _)) if !is_numeric(value) => (first, &text[first.len()..]),
        _ => (value, &text[end..]),
    }
}
