//! What a line of free text says about the packing beside it.

use super::cell::is_numeric;
use super::keys::{Key, Role};
use super::limits;
use super::table::best_split;

/// Whether the line has more numbers than words, as a row has even when it is damaged.
/// Labels such as `x` are not words here, and `0.5cm` is a number.
pub(super) fn could_be_row(text: &str) -> bool {
    if !text.contains(char::is_numeric) {
        return false;
    }
    let (numbers, others): (Vec<_>, Vec<_>) =
        pieces(text).partition(|piece| is_decimal(piece) || is_numeric(piece));
    let mut words = others
        .iter()
        .filter(|piece| piece.contains(char::is_alphabetic) && !is_label(piece));
    match numbers.iter().any(|number| is_decimal(number)) {
        true => words.nth(numbers.len() - 1).is_none(),
        false => numbers.len() > 1 && words.next().is_none(),
    }
}

fn is_label(word: &str) -> bool {
    let key = Key::of(word);
    key.tag.is_empty() && (key.role.is_none() || key.is_part_of_circle())
}

pub(super) fn has_decimal(text: &str) -> bool {
    pieces(text).any(is_decimal)
}

fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let parts =
        text.split(|symbol: char| symbol.is_whitespace() || ";|&=()[]{}\"".contains(symbol));
    // One comma is a decimal mark, unless there is a point too.
    let pieces = parts
        .map(|part| part.trim_end_matches([',', ':', '.']))
        .flat_map(|part| {
            let has_list = part.contains('.') || part.matches(',').count() > 1;
            part.split(move |symbol| has_list && symbol == ',')
        });
    pieces.take(limits::COLUMNS.most)
}

/// Digits around one decimal mark, with anything but a letter before them and any unit after.
fn is_decimal(piece: &str) -> bool {
    let figure = piece.trim_start_matches(|symbol: char| !symbol.is_alphanumeric());
    figure
        .split_once(['.', '．', ','])
        .is_some_and(|(whole, rest)| {
            whole.chars().all(char::is_numeric)
                && rest.starts_with(char::is_numeric)
                && !rest.contains(['.', ','])
        })
}

/// The facts in a line of text: `n = 26, width: 3/2`, or a name and one number, as in `Total,2.6`.
pub(super) fn facts_in(text: &str) -> Vec<(Role, &str, &str)> {
    let fact = |name, value| {
        let key = Key::of(name);
        let is_fact = |role: &Role| match role {
            Role::Claim => true,
            Role::Count | Role::Frame => key.tag.is_empty(),
            role => role.is_size() && key.tag.is_empty(),
        };
        Some((key.role.filter(is_fact)?, name, value))
    };
    if !text.contains(['=', ':']) {
        if !text
            .trim_end_matches([' ', '\t', ',', ';', '|', '"'])
            .ends_with(char::is_numeric)
        {
            return Vec::new();
        }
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
