//! Reads circles that a program printed a line each, with labels: `Circle 1: x=0.2, y=0.5, r=0.1`
//! or `center=(0.2, 0.5), radius=0.1`.

use super::cell::{Cell, is_numeric};
use super::draft::Draft;
use super::error::{Result, refuse, shown};
use super::keys::{Key, Role};
use super::limits;
use super::lines::{LONGEST_PREAMBLE, comment, statements};

/// Lists and objects are left to the parser that can tell when they are cut short.
pub(super) fn is_labelled(text: &str) -> bool {
    let lines = text.lines().take(LONGEST_PREAMBLE);
    let mut lines = lines.filter(|line| comment(line).is_none());
    !text.contains(['[', '{']) && lines.any(|line| circle(line).is_some())
}

pub(super) fn draft(text: &str) -> Result<Draft<'_>> {
    let mut draft = Draft::default();
    for (number, line) in (1..).zip(text.lines()) {
        limits::VALUES.admit(number as usize)?;
        let cell = |text| Cell::new(text, number);
        let comment = comment(line);
        if let Some(circle) = circle(line).filter(|_| comment.is_none()) {
            draft.rows.push(circle.map(cell));
            limits::CIRCLES.admit(draft.rows.len())?;
            continue;
        }
        let stated = statements(comment.unwrap_or(line));
        let is_label = |word| label(word).is_some();
        let is_like_circle = words(line).filter(|&word| is_label(word)).count() > 1
            || words(line).filter(|word| is_numeric(word)).count() > 2;
        if is_like_circle && stated.is_empty() && comment.is_none() {
            let line = shown(line);
            refuse!(at number, "`{line}` does not give one x, y and radius; correct it, or start it with # if it is a comment");
        }
        for (role, name, value) in stated {
            draft.facts.state(role, name, cell(value))?;
        }
    }
    Ok(draft)
}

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

fn circle(line: &str) -> Option<[&str; 3]> {
    let mut found = [None; 3];
    let mut awaited: &[usize] = &[];
    for word in words(line) {
        let has_begun = found != [None; 3];
        match (is_numeric(word), awaited.split_off_first()) {
            (true, Some(&place)) if found[place].is_none() => found[place] = Some(word),
            // Before the circle, a bare number is an index. Within it, it may be arithmetic.
            (true, None) if !has_begun => {}
            (true, _) => return None,
            (false, _) => awaited = label(word).unwrap_or_default(),
        }
    }
    Some([found[0]?, found[1]?, found[2]?])
}
