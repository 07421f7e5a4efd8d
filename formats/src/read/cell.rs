//! A piece of a file that may be a number.

use std::borrow::Cow;
use std::fmt::Display;

use exact::{NotationError, Rational, parse_written, to_f64};

use super::error::{Result, refuse, shown};

#[derive(Debug, Clone)]
pub(super) struct Cell<'a> {
    pub text: Cow<'a, str>,
    /// From 1, or 0 in a file without lines.
    pub line: u32,
}

impl<'a> Cell<'a> {
    pub fn new(text: impl Into<Cow<'a, str>>, line: u32) -> Self {
        let text = text.into();
        Self { text, line }
    }

    /// The exact value. `what` names the cell in a refusal.
    pub fn number(&self, what: impl Display) -> Result<Rational> {
        let cause = match parse_written(&with_point(self.text.trim())) {
            Ok(number) => return Ok(number),
            Err(cause) => cause,
        };
        match self.text.trim() {
            "" => refuse!(at self.line, "{what} is missing"),
            text => refuse!(at self.line, "{what}, `{}`, {cause}", shown(text)),
        }
    }

    pub fn is_numeric(&self) -> bool {
        is_numeric(self.text.trim())
    }

    /// Roughly the value, or NaN.
    pub fn float(&self) -> f64 {
        self.number("").map_or(f64::NAN, |number| to_f64(&number))
    }

    /// The value, if it is a small whole number such as an index.
    pub fn whole(&self) -> Option<usize> {
        let value: f64 = with_point(self.text.trim()).parse().ok()?;
        (value.fract() == 0.0 && (0.0..1e9).contains(&value)).then_some(value as usize)
    }
}

/// Whether `text` stands in a number's place. NaN does, so that it is refused and not skipped.
pub(super) fn is_numeric(text: &str) -> bool {
    let text = with_point(text);
    text.parse::<f64>().is_ok()
        || (text.starts_with(|first: char| first.is_ascii_digit() || "+-.\u{2212}".contains(first))
            && parse_written(&text) != Err(NotationError::Malformed))
}

/// Whether `text` stands for something that was left out.
pub(super) fn is_ellipsis(text: &str) -> bool {
    let mark = text.trim_matches(['$', '(', ')', '[', ']']);
    let is_dots = !mark.is_empty() && mark.chars().all(|symbol| ".…⋮⋯".contains(symbol));
    (is_dots && mark != ".") || (mark.starts_with('\\') && mark.ends_with("dots"))
}

/// Whether a line or comment among the circles says that some were left out.
pub(super) fn tells_of_omission(text: &str) -> bool {
    let marks = ["...", "…", "etc.", "omitted", "truncated"];
    let mut words = text.split(|symbol: char| symbol.is_whitespace() || ",;|&".contains(symbol));
    let first = words.find(|word| !word.is_empty()).unwrap_or_default();
    let counts_more = |(before, _): (&str, _)| before.ends_with(char::is_numeric);
    first == "."
        || is_ellipsis(first)
        || marks.iter().any(|mark| text.contains(mark))
        || text.split_once(" more").is_some_and(counts_more)
}

/// Whether `text` is what a spreadsheet or a program writes for a number that it could not get.
pub(super) fn is_failure(text: &str) -> bool {
    // Errors such as `#N/A` are in capitals in every language.
    let is_error = text.strip_prefix('#').is_some_and(|name| {
        !name.is_empty()
            && !name.contains(char::is_lowercase)
            && !name.starts_with(char::is_numeric)
    });
    is_error || text.starts_with("Err:") || ["NA", "N/A", "NaN", "nan", "inf"].contains(&text)
}

/// Turns a decimal comma into a point.
fn with_point(text: &str) -> Cow<'_, str> {
    match text.split_once(',') {
        Some((whole, fraction))
            if whole.ends_with(|last: char| last.is_ascii_digit())
                && fraction.starts_with(|first: char| first.is_ascii_digit()) =>
        {
            format!("{whole}.{fraction}").into()
        }
        _ => text.into(),
    }
}
