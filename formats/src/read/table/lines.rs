//! Tells a table's rows from the text around them.

use super::cells::{SEPARATORS, best_split, count_numeric, split};
use super::labelled;
use crate::read::cell::is_numeric;
use crate::read::keys::{Key, Role};

/// Stands for the separator of a row such as `x=0.2 y=0.5 r=0.1`.
pub(super) const LABELLED: char = '=';
/// A table's first row is looked for within this many lines that are not comments.
const LONGEST_PREAMBLE: usize = 200;
/// The most lines that a quoted cell may span.
const LONGEST_CELL: usize = 20;

/// A line that is not a row.
#[derive(Debug, Clone, Copy)]
pub(super) struct Text<'a> {
    pub whole: &'a str,
    /// Without a comment's mark.
    pub text: &'a str,
    pub line: u32,
}

impl<'a> Text<'a> {
    pub fn new(whole: &'a str, line: u32) -> Self {
        let text = comment(whole).unwrap_or(whole);
        Self { whole, text, line }
    }

    pub fn is_comment(&self) -> bool {
        self.whole.len() > self.text.len()
    }

    pub fn is_total(&self) -> bool {
        self.text.contains(char::is_numeric)
            && Key::of(first_filled(&best_split(self.text).0)).is(Role::Claim)
    }

    /// Whether it is Markdown, LaTeX or dashes, which only set a table off.
    pub fn is_rule(&self) -> bool {
        let has_run = |mark: &str| self.text.contains(mark);
        let is_drawn = !self.text.contains(char::is_alphanumeric)
            && (["---", "===", "```", "***", "___"].into_iter().any(has_run)
                || !self.text.is_ascii());
        is_drawn || self.text.trim_start().starts_with('\\')
    }
}

/// Whether the numbers stand in rows, and not inside brackets.
pub(in crate::read) fn is_table(text: &str) -> bool {
    // Lists and objects are left to the parser that can tell when they are cut short.
    let has_lists = text.contains(['[', '{']);
    let lines = text
        .lines()
        .filter(|line| !line.is_empty() && comment(line).is_none());
    let mut depth = 0_usize;
    for line in lines.take(LONGEST_PREAMBLE) {
        let mut outside = line.to_owned();
        outside.retain(|symbol| {
            depth += usize::from("[({".contains(symbol));
            let is_outside = depth == 0;
            depth = depth.saturating_sub(usize::from("])}".contains(symbol)));
            is_outside
        });
        let is_plain_row = !outside.contains('=')
            && row(&outside).is_some_and(|(cells, _)| count_numeric(&cells) >= 3);
        if is_plain_row || (!has_lists && labelled::circle(line).is_some()) {
            return true;
        }
    }
    !has_lists && !text.contains(['(', '=', ':'])
}

/// Each line with its number. `x y r; x y r` is two lines here.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = (u32, &str)> {
    let mut next = 1;
    let records = std::iter::from_fn(move || {
        let (number, record) = (next, record(text)?);
        text = text.get(record.len() + 1..).unwrap_or_default();
        next += 1 + record.matches('\n').count() as u32;
        Some((number, record))
    });
    records.flat_map(|(number, line)| {
        let is_number = |word: &&str| is_numeric(word.trim_end_matches(','));
        let is_row = |part: &str| part.split_whitespace().take(3).filter(is_number).count() >= 2;
        let has_rows = line
            .split_once(';')
            .is_some_and(|(first, _)| comment(first).is_none() && is_row(first));
        line.split(move |symbol| has_rows && symbol == ';')
            .map(move |part| (number, part))
    })
}

/// The first line, or more if a quoted cell of a row holds line breaks.
fn record(text: &str) -> Option<&str> {
    let first = text.lines().next()?;
    let is_open = |record: &str| record.matches('"').count() % 2 == 1;
    if !is_open(first) || comment(first).is_some() {
        return Some(first);
    }
    let ends = text
        .match_indices('\n')
        .map(|(end, _)| end)
        .chain([text.len()]);
    let closed = ends
        .map(|end| &text[..end])
        .take(LONGEST_CELL)
        .find(|record| !is_open(record));
    let is_one_row = |record: &&str| {
        // Two stray quotes, as in `5" disc`, must not swallow the rows between them.
        let is_quoted = |cell: &&str| !cell.contains('\n') || record.contains(&format!("\"{cell}"));
        row(record).is_some_and(|(cells, separator)| {
            ![' ', LABELLED].contains(&separator) && cells.iter().all(is_quoted)
        })
    };
    closed.filter(is_one_row).or(Some(first))
}

pub(super) fn is_blank(line: &str) -> bool {
    line.chars()
        .all(|symbol| symbol.is_whitespace() || symbol == '"' || SEPARATORS.contains(&symbol))
}

fn first_filled<'a>(cells: &[&'a str]) -> &'a str {
    cells.iter().find(|cell| !cell.is_empty()).unwrap_or(&"")
}

/// pandas titles the columns of a bare array `0,1,2`, after a gap if it writes an index.
pub(super) fn is_numbering(line: &str, cells: &[&str]) -> bool {
    let titles = cells.iter().skip_while(|cell| cell.is_empty());
    (cells.len() == 3 || !line.starts_with('0'))
        && (0..)
            .zip(titles)
            .all(|(at, title): (usize, _)| *title == at.to_string())
}

pub(super) fn comment(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let is_marked = line.starts_with(['#', '%']) || line.starts_with("//");
    is_marked.then(|| line.trim_start_matches(['#', '%', '/']))
}

/// Spreadsheets start cells with a comment's mark too, as in `#2`, `#N/A` or `####`. Only a space
/// after the mark makes sure that the line is a comment, and `####` needs words too.
pub(super) fn may_start_with_cell(line: &str) -> bool {
    let is_overflow = line.starts_with("####") && !line.contains(char::is_alphabetic);
    is_overflow || comment(line).is_none_or(|text| !text.starts_with(' '))
}

/// The cells and their separator, if the line is a row.
pub(super) fn row(line: &str) -> Option<(Vec<&str>, char)> {
    if !line.contains(char::is_numeric) || !may_start_with_cell(line) {
        return None;
    }
    if let Some(circle) = labelled::circle(line).filter(|_| comment(line).is_none()) {
        return Some((circle.into(), LABELLED));
    }
    let line = without_number(line);
    let commented = line.split_once(" #").or(line.split_once("\t#"));
    // A row of LaTeX ends in two backslashes.
    let (cells, separator) = commented
        .map(|(row, _)| best_split(row))
        .filter(|(cells, _)| count_numeric(cells) >= 3)
        .unwrap_or_else(|| best_split(line.trim_end_matches([' ', '\\'])));
    let numbers = count_numeric(&cells);
    let label = Some(first_filled(&cells)).filter(|first| numbers > 0 && !is_numeric(first));
    let label = label.map(Key::of).unwrap_or_default();
    let is_series = label.is_part_of_circle()
        && label.tag.is_empty()
        && numbers + 1 == cells.len()
        && comment(line).is_none();
    let is_statement = numbers < 3 && !is_numeric(cells[0]) && line.contains(['=', ':']);
    // Prose has numbers too, as in `26 circles in 1 x 1`, but seldom three with decimals.
    let decimals = cells
        .iter()
        .filter(|cell| cell.contains(['.', ',', '/']) && is_numeric(cell));
    let is_prose =
        numbers < 2 || (separator == ' ' && numbers + 1 < cells.len() && decimals.count() < 3);
    (is_series || !(is_prose || is_statement || label.is(Role::Claim)))
        .then_some((cells, separator))
}

/// The row in `Circle 7: x, y, r` or `7. x, y, r`, or else the line as it is.
fn without_number(line: &str) -> &str {
    let is_numbered = |(label, row): &(&str, &str)| {
        let number = label.rsplit(' ').next().unwrap_or_default();
        let is_plain = label
            .chars()
            .all(|symbol| symbol.is_alphanumeric() || symbol == ' ');
        is_plain && number.parse::<u32>().is_ok() && count_numeric(&split(row, ',')) == 3
    };
    let parts = line.split_once(": ").or(line.split_once(". "));
    parts.filter(is_numbered).map_or(line, |(_, row)| row)
}
