//! The short list of code that cannot change a number.

use std::collections::HashSet;

use super::literal::last_name;
use super::tokens::{Kind, Lexer, Token, any};

/// Functions and methods that give one figure for a whole list.
const SUMMARIES: &[&str] = &["len", "sum", "fsum", "min", "max", "all", "any"];
/// Others that only look at their arguments.
const OBSERVERS: &[&str] = &[
    "print",
    "display",
    "set_printoptions",
    "round",
    "float",
    "int",
    "str",
    "repr",
    "format",
    "list",
    "tolist",
    "copy",
    "array",
    "asarray",
];
/// Statements that start with one of these decide what runs, or bind names unseen.
const CONTROLS: &[&str] = &[
    "if", "elif", "else", "for", "while", "try", "except", "finally", "with", "class", "del",
    "global", "nonlocal", "yield", "raise", "async", "await", "match", "case", "@", "%", "%%", "!",
];

/// Whether the statement only prepares for others.
pub(super) fn is_preamble(text: &str) -> bool {
    ["import ", "%matplotlib ", "%pip ", "!pip "]
        .iter()
        .any(|opening| text.starts_with(opening))
        || (text.starts_with("from ") && text.contains(" import "))
        || (text.starts_with("if ") && text.replace([' ', '"', '\''], "") == "if__name__==__main__")
}

/// Whether the token starts a branch, a loop, a decorator or a notebook's command.
pub(super) fn is_control(first: &Token) -> bool {
    CONTROLS.contains(&first.text)
}

/// Whether the code's last step makes one figure of one list. With a second argument, `max` or
/// `sum` may give a list that stands in for the radii.
pub(super) fn is_summary(code: &[Token]) -> bool {
    let [.., function, brackets] = code else {
        return false;
    };
    let inside = &brackets.inside;
    let first = inside.split(|token| token.is(",")).next().unwrap_or(inside);
    if ["float", "int", "round"].contains(&function.text) {
        return is_summary(first);
    }
    let is_one_list = first.len() == inside.len() || inside.iter().any(|token| token.is("for"));
    SUMMARIES.contains(&last_name(function)) && brackets.text.starts_with('(') && is_one_list
}

/// Whether the code makes numbers or lists of its own, which may be the circles that are meant.
pub(super) fn derives(code: &[Token]) -> bool {
    let is_list = |code: &[Token]| {
        code.first()
            .is_some_and(|first| first.kind == Kind::Brackets)
    };
    let makes = |token: &Token| {
        token.text.starts_with(['+', '-', '*', '/', '%', '@']) || is_list(&token.inside)
    };
    is_list(code) || any(code, &makes)
}

/// Whether running the code rounds numbers to 32 bits, as PyTorch and JAX do unasked.
pub(super) fn narrows(code: &[Token]) -> bool {
    let marks = ["float32", "tensor", "jnp.", "jax."];
    any(code, &|word| {
        word.kind == Kind::Word && marks.iter().any(|mark| word.text.contains(mark))
    })
}

/// What a script has named so far.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub lists: HashSet<&'a str>,
    pub functions: HashSet<&'a str>,
}

impl Names<'_> {
    pub fn has_list(&self, code: &[Token]) -> bool {
        any(code, &|word| self.lists.contains(word.text))
    }

    pub fn is_own_call(&self, code: &[Token]) -> bool {
        matches!(code, [name, arguments] if self.functions.contains(name.text) && arguments.is("()"))
    }

    /// Whether the code updates nothing, and calls only observers and the script's own functions
    /// with no argument. Prose, docstrings and annotations call nothing at all.
    pub fn only_observes(&self, code: &[Token]) -> bool {
        let is_harmless = |(at, token): (usize, &Token)| match token.kind {
            Kind::Word => {
                !(["out", "key"].contains(&token.text)
                    && code.get(at + 1).is_some_and(|next| next.is("=")))
            }
            Kind::Mark => {
                !token.text.ends_with('=') || token.text.starts_with(['=', '<', '>', '!'])
            }
            Kind::Quoted => {
                !token.text.starts_with(['f', 'F', 'r']) || self.placeholders_observe(token.text)
            }
            Kind::Brackets => {
                self.only_observes(&token.inside)
                    && (at == 0 || self.may_follow(&code[at - 1], token))
            }
        };
        code.iter().enumerate().all(is_harmless)
    }

    fn may_follow(&self, before: &Token, brackets: &Token) -> bool {
        if before.kind == Kind::Mark || !brackets.text.starts_with('(') {
            return true;
        }
        // Prose has a blank before its brackets, as in `Best packing (26 circles)`.
        let is_aside = !before.takes(brackets, '(')
            && !self.has_list(&brackets.inside)
            && (!before.text.contains('.') || !before.text.starts_with(char::is_alphabetic));
        is_aside
            || OBSERVERS
                .iter()
                .chain(SUMMARIES)
                .any(|&name| name == last_name(before))
            || (self.functions.contains(before.text) && brackets.inside.is_empty())
    }

    fn placeholders_observe(&self, string: &str) -> bool {
        let placeholders = string
            .split('{')
            .skip(1)
            .filter_map(|rest| rest.split('}').next());
        placeholders
            .map(|code| Lexer::new(code).tokens(0))
            .all(|code| code.is_ok_and(|code| self.only_observes(&code)))
    }
}
