//! The short list of code that cannot change a number.

use super::literal::without_module;
use super::source::{Span, last_name, names};
use super::variables::Variables;

/// Functions and methods that only look at their arguments.
const OBSERVERS: &[&str] = &[
    "print", "len", "sum", "fsum", "min", "max", "round", "float", "int", "str", "repr", "format",
    "list", "tolist", "array", "asarray",
];
/// Statements that start with one of these decide what runs, or bind names unseen.
const KEYWORDS: &[&str] = &[
    "if", "elif", "else", "for", "while", "try", "except", "finally", "with", "class", "del",
    "global", "nonlocal", "yield", "raise", "async", "await", "match", "case",
];
/// Statements that are harmless whatever follows.
const OPENINGS: &[&str] = &["import ", "%matplotlib ", "%pip ", "!pip "];

/// Whether the statement only prepares for others.
pub(super) fn is_preamble(Span { text, code, .. }: Span) -> bool {
    OPENINGS.iter().any(|opening| code.starts_with(opening))
        || (code.starts_with("from ") && code.contains(" import "))
        || (code.starts_with("if ")
            && text.replace([' ', '"', '\''], "") == "if__name__==__main__:")
}

/// Whether the statement is a branch, a loop, a decorator or a notebook's command.
pub(super) fn is_control(code: &str) -> bool {
    let first = names(code).next();
    code.starts_with(['@', '%', '!']) || first.is_some_and(|word| KEYWORDS.contains(&word))
}

/// Whether the code calls nothing but observers, and the script's own functions with no argument.
/// Prose, docstrings and annotations call nothing at all.
pub(super) fn only_observes(Span { text, code, .. }: Span, variables: &Variables) -> bool {
    let observes = |code: &str| {
        let is_allowed = |(at, _): (usize, _)| {
            let (before, called) = (code[..at].trim_end(), last_name(code[..at].trim_end()));
            // Prose has a blank before its brackets, as in `Best packing (26 circles)`.
            let inside = names(&code[at + 1..]).next();
            let is_aside = before.len() < at
                && (called.starts_with(char::is_numeric)
                    || called.chars().all(char::is_alphanumeric))
                && !inside.is_some_and(|name| variables.is_data(name));
            is_aside
                || (called.is_empty() && !before.ends_with([')', ']']))
                || OBSERVERS.contains(&without_module(called))
                || (variables.is_function(called) && code[at..].starts_with("()"))
        };
        let writes = [":=", "out=", "out =", "key=", "key ="];
        code.match_indices('(').all(is_allowed) && !writes.iter().any(|mark| code.contains(mark))
    };
    let mut placeholders = text
        .split('{')
        .skip(1)
        .filter_map(|rest| rest.split('}').next());
    let has_f_string = ["f\"", "F\"", "fr\""]
        .iter()
        .any(|opening| code.contains(opening));
    observes(code) && (!has_f_string || placeholders.all(observes))
}

/// Whether the code makes numbers or lists of its own, which may be the circles that are meant.
pub(super) fn derives(code: &str) -> bool {
    code.contains(['+', '-', '*', '/', '%', '@'])
        || code.starts_with(['[', '(', '{'])
        || code.contains("([")
}
