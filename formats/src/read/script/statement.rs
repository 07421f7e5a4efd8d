//! Parts a line of tokens into statements, and a statement into its name and its value.

use super::harmless::is_control;
use super::tokens::{Kind, Token};
use crate::read::keys::Key;

fn is_binder(token: &Token) -> bool {
    token.is("=") || token.is(":")
}

/// The statements of a line, after any `>>>` or IPython's `In [1]:` or `Out[1]:`.
pub(super) fn statements<'t, 'a>(line: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let mut rest = match line {
        [prompt, rest @ ..] if prompt.is(">>>") => rest,
        [prompt, _, colon, rest @ ..] if ["In", "Out"].contains(&prompt.text) && colon.is(":") => {
            rest
        }
        _ => line,
    };
    let all = std::iter::from_fn(move || {
        let (statement, after) = rest.split_at(statement_length(rest.first()?, rest));
        rest = after.get(1..).unwrap_or_default();
        Some(statement)
    });
    all.filter(|statement| !statement.is_empty())
}

fn statement_length(first: &Token, tokens: &[Token]) -> usize {
    let is_header = first.is("def") || is_control(first);
    let (mut has_label, mut comma) = (false, None);
    for (at, token) in tokens.iter().enumerate() {
        match (token.text, comma) {
            (";", _) => return at,
            (":", _) if is_header => return at,
            // Programs print several values on a line: `n = 26, width = 2`.
            ("=" | ":", Some(comma)) => return comma,
            ("=" | ":", None) => has_label = true,
            (",", _) if has_label => comma = Some(at),
            _ => {}
        }
    }
    tokens.len()
}

/// The parts of a tuple, with or without its brackets.
pub(super) fn items<'t, 'a>(tuple: &'t [Token<'a>]) -> impl Iterator<Item = &'t [Token<'a>]> {
    let bare = match tuple {
        [only] if only.text.starts_with('(') => &only.inside,
        _ => tuple,
    };
    bare.split(|token| token.is(","))
}

/// A statement, parted at its last `=` or `:`.
pub(super) struct Parts<'t, 'a> {
    /// Without any annotation. It is empty if the statement is only a value.
    pub target: &'t [Token<'a>],
    pub is_assignment: bool,
    pub value: &'t [Token<'a>],
}

impl<'t, 'a> Parts<'t, 'a> {
    /// Whether the statement assigns to anything but names, such as an item or an attribute.
    pub fn changes_in_place(&self) -> bool {
        let is_name = |token: &Token| token.kind == Kind::Word && !token.text.contains('.');
        self.is_assignment && !items(self.target).flatten().all(is_name)
    }

    pub fn of(statement: &'t [Token<'a>]) -> Self {
        let mark = statement.iter().rposition(is_binder);
        // `print("Centers", centers)` puts only a blank after its label.
        let words = statement
            .iter()
            .take_while(|token| token.kind == Kind::Word)
            .count();
        let is_label = words > 0
            && statement.get(words).is_some_and(|list| {
                list.text.starts_with('[') && !statement[words - 1].takes(list, '[')
            });
        let (mut target, value) = match mark {
            Some(at) => (&statement[..at], &statement[at + 1..]),
            None => statement.split_at(if is_label { words } else { 0 }),
        };
        let is_assignment = mark.is_some_and(|at| statement[at].is("="));
        if let Some(colon) = target
            .iter()
            .position(|token| token.is(":") && is_assignment)
        {
            // `radii: list = ...` names its value on the left, and `Best: radii = ...` on the right.
            target = match &target[colon + 1..] {
                right @ [name] if Key::of(name.text).role.is_some() => right,
                _ => &target[..colon],
            };
        }
        Self {
            target,
            is_assignment,
            value,
        }
    }
}
