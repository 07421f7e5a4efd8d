//! A circle that a program printed with labels: `Circle 1: x=0.2, y=0.5, r=0.1` or
//! `center=(0.2, 0.5), radius=0.1`.

use crate::read::cell::is_numeric;
use crate::read::keys::{Key, Role};
use crate::read::limits;

/// The words and numbers of a line, with each `(` as a word of its own.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let parts = line.split(|symbol: char| symbol.is_whitespace() || ",;:=|)".contains(symbol));
    let words = parts.flat_map(|part| part.split_inclusive('('));
    let words = words.flat_map(|word| match word.strip_suffix('(') {
        Some(before) => [before, "("],
        None => [word, ""],
    });
    words
        .filter(|word| !word.is_empty())
        .take(limits::COLUMNS.most)
}

/// Which of x, y and the radius the numbers after `word` are.
fn label(word: &str) -> Option<&'static [usize]> {
    if word == "(" {
        return Some(&[0, 1]);
    }
    let key = Key::of(word);
    match key.role.filter(|_| key.tag.is_empty())? {
        Role::X => Some(&[0]),
        Role::Y => Some(&[1]),
        Role::Radius => Some(&[2]),
        Role::Centres => Some(&[0, 1]),
        _ => None,
    }
}

/// The x, y and radius, if the line labels one of each.
pub(super) fn circle(line: &str) -> Option<[&str; 3]> {
    let figures = line
        .split(|symbol: char| !symbol.is_ascii_digit())
        .filter(|digits| !digits.is_empty());
    if !line.contains(['r', 'R']) || figures.count() < 3 {
        return None;
    }
    let mut found = [None; 3];
    let mut awaited: &[usize] = &[];
    for word in words(line) {
        let has_begun = found != [None; 3];
        match (is_numeric(word), awaited.split_off_first()) {
            (true, Some(&place)) if found[place].is_none() => found[place] = Some(word),
            // Before the circle, a bare number is an index. Within it, it may be arithmetic.
            (true, None) if !has_begun => {}
            (true, _) => return None,
            (false, _) if has_begun && word.starts_with(['+', '*', '/']) => return None,
            (false, _) => awaited = label(word).unwrap_or_default(),
        }
    }
    Some([found[0]?, found[1]?, found[2]?])
}
