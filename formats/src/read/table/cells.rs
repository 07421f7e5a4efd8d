//! Splits a line into cells.
//!
//! Each line finds its own separator, and titles and comments keep no quoting rules, so a CSV
//! library's one dialect for a whole file would not do.

use crate::read::cell::is_numeric;
use crate::read::limits;

/// A space stands for any run of blanks. Of two that do equally well, the earlier is taken.
pub(super) const SEPARATORS: [char; 6] = ['\t', ';', '|', '&', ',', ' '];

pub(super) fn count_numeric(cells: &[&str]) -> usize {
    cells.iter().filter(|cell| is_numeric(cell)).count()
}

/// The split that finds the most numbers, and its separator.
pub(in crate::read) fn best_split(line: &str) -> (Vec<&str>, char) {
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
