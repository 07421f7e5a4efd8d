//! Cuts a script into lines of tokens. A pair of brackets, with all that it holds, is one token.

use crate::read::cell::tells_of_omission;
use crate::read::error::{Result, refuse};
use crate::read::limits::{self, Tally};
use crate::read::prose::could_be_row;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// A number with its sign, a dotted name, or a word of prose.
    Word,
    Quoted,
    /// An operator or other punctuation.
    Mark,
    Brackets,
}

#[derive(Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub line: u32,
    /// Its first byte's place in the script.
    pub start: u32,
    pub inside: Box<[Token<'a>]>,
}

impl<'a> Token<'a> {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub fn end(&self) -> usize {
        self.start as usize + self.text.len()
    }

    /// Whether `next` is a bracket that calls or indexes this.
    pub fn takes(&self, next: &Self, opening: char) -> bool {
        self.kind != Kind::Mark
            && self.end() == next.start as usize
            && next.text.starts_with(opening)
    }
}

/// Whether a token at any depth passes the test.
pub(super) fn any(tokens: &[Token], test: &impl Fn(&Token) -> bool) -> bool {
    tokens
        .iter()
        .any(|token| test(token) || any(&token.inside, test))
}

#[derive(Default)]
pub(super) struct Lexer<'a> {
    script: &'a str,
    at: usize,
    lines_passed: u32,
    values: Tally,
    pub notes: Vec<String>,
}

impl<'a> Lexer<'a> {
    pub fn new(script: &'a str) -> Self {
        Self {
            script,
            ..Self::default()
        }
    }

    pub fn is_done(&self) -> bool {
        self.at == self.script.len()
    }

    /// The tokens to the end of the line, or at a `depth` above 0 to the closing bracket.
    pub fn tokens(&mut self, depth: usize) -> Result<Vec<Token<'a>>> {
        limits::NESTING.admit(depth)?;
        let (opening_line, mut tokens) = (self.lines_passed + 1, Vec::<Token>::new());
        while let Some(first) = self.script[self.at..].chars().next() {
            let (start, line, rest) = (self.at, self.lines_passed + 1, &self.script[self.at..]);
            let is_last = if depth == 0 {
                first == '\n'
            } else {
                ")]}".contains(first)
            };
            if is_last || first.is_whitespace() || rest.starts_with("\\\n") {
                self.pass(if first == '\\' { 2 } else { first.len_utf8() });
                match is_last {
                    true => return Ok(tokens),
                    false => continue,
                }
            }
            let value_before = tokens.last().filter(|last| last.kind != Kind::Mark);
            self.values
                .add(usize::from(first != ',' || value_before.is_none()))?;
            let mut inside = Box::default();
            // `//` starts a comment in JSON as people write it, and is an operator after a value.
            let kind = if first == '#' || (value_before.is_none() && rest.starts_with("//")) {
                let comment = self.pass(rest.find('\n').unwrap_or(rest.len()));
                if !self.stands_for_items(comment, line, depth) {
                    continue;
                }
                Kind::Mark
            } else if "([{".contains(first) {
                self.pass(1);
                inside = self.tokens(depth + 1)?.into();
                Kind::Brackets
            } else {
                let may_have_sign = value_before.is_none_or(|value| value.end() < start);
                let (kind, length) = plain_token(rest, first, may_have_sign);
                self.pass(length);
                kind
            };
            let (text, start) = (&self.script[start..self.at], start as u32);
            tokens.push(Token {
                kind,
                text,
                line,
                start,
                inside,
            });
        }
        if depth > 0 {
            refuse!(at opening_line, "a bracket is never closed; the file may be cut short");
        }
        Ok(tokens)
    }

    fn pass(&mut self, length: usize) -> &'a str {
        let passed = &self.script[self.at..][..length];
        self.lines_passed += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.at += length;
        passed
    }

    /// Whether a comment is an ellipsis. One that holds a row of a list gets a note.
    fn stands_for_items(&mut self, comment: &str, line: u32, depth: usize) -> bool {
        if depth > 0 && comment.contains(['[', '(', '{']) && could_be_row(comment) {
            let note = format!("line {line} is a comment, and was not read as a circle");
            self.notes.push(note);
        }
        let is_bare = || {
            comment
                .trim_start_matches(['#', ' '])
                .starts_with(['.', '…'])
        };
        (depth > 0 || is_bare()) && tells_of_omission(comment)
    }
}

/// The kind and length of the string, word or mark that `text` starts with.
fn plain_token(text: &str, first: char, may_have_sign: bool) -> (Kind, usize) {
    if let Some(length) = string_length(text) {
        return (Kind::Quoted, length);
    }
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || matches!(symbol, '_' | '.');
    let after_first = &text[first.len_utf8()..];
    let has_sign =
        may_have_sign && "+-\u{2212}".contains(first) && after_first.starts_with(is_in_word);
    if has_sign || is_in_word(first) {
        let (is_number, mut previous) = (!first.is_alphabetic(), first);
        let rest = after_first.trim_start_matches(|symbol| {
            let is_exponent =
                is_number && matches!((previous, symbol), ('e' | 'E' | 'd' | 'D', '+' | '-'));
            previous = symbol;
            // The apostrophe in `it's` opens no string.
            is_in_word(symbol) || is_exponent || symbol == '\''
        });
        return (Kind::Word, text.len() - rest.len());
    }
    let rest = match first {
        '\\' => after_first
            .strip_prefix(['\\', '"', '\''])
            .unwrap_or(after_first),
        _ if "=<>!+-*/%&|^@:".contains(first) => after_first.trim_start_matches([first, '=']),
        _ => after_first,
    };
    (Kind::Mark, text.len() - rest.len())
}

/// `None` for anything but a string that is closed.
fn string_length(text: &str) -> Option<usize> {
    let body = text.trim_start_matches(['f', 'F', 'r', 'R', 'b', 'u']);
    let quote = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find(|quote| body.starts_with(quote))?;
    let (bytes, mut end) = (text.as_bytes(), text.len() - body.len() + quote.len());
    while !bytes.get(end..)?.starts_with(quote.as_bytes()) {
        match bytes.get(end)? {
            b'\n' if quote.len() == 1 => return None,
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
    Some(end + quote.len())
}
