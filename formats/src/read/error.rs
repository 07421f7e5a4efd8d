//! Why a file was refused, and how its text is quoted.

use std::fmt::Display;
use std::io;

/// The most characters of a file's text that a message repeats.
const QUOTED_LENGTH: usize = 60;

pub(super) type Result<T, E = ReadError> = std::result::Result<T, E>;

pub(super) const CUT_SHORT: &str = "the file is cut short: an ellipsis stands for numbers that were left out; print every row, as with .tolist()";

/// Why a file gives no packings.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The content is damaged, ambiguous or past a limit.
    #[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Content {
        /// The line at fault, from 1.
        line: Option<u32>,
        /// The cause, and the option that settles it if there is one.
        cause: String,
        /// The values of [`Options::name`](super::Options::name) that would choose a packing.
        names: Vec<String>,
    },
}

impl ReadError {
    pub(super) fn advising(mut self, advice: impl Display) -> Self {
        if let Self::Content { cause, .. } = &mut self {
            *cause += &format!("; {advice}");
        }
        self
    }
}

/// Returns a [`ReadError::Content`]. Line 0 stands for a file without lines.
macro_rules! refuse {
    (at $line:expr, $($cause:tt)+) => {
        return Err($crate::ReadError::Content {
            line: Some($line).filter(|&line: &u32| line > 0),
            cause: format!($($cause)+),
            names: Vec::new(),
        })
    };
    ($($cause:tt)+) => { refuse!(at 0, $($cause)+) };
}
pub(super) use refuse;

/// Refuses a line that could be a row, and cannot be read as one.
pub(super) fn refuse_row<T>(text: &str, line: u32) -> Result<T> {
    let text = shown(text);
    refuse!(at line, "`{text}` is not a row of numbers; correct it, or start it with `# ` if it is a comment")
}

/// The start of a file's text, made safe to print on a terminal.
pub(super) fn shown(text: &str) -> String {
    let mut symbols = text.trim().chars().peekable();
    let mut shown = String::new();
    let on_line = std::iter::from_fn(|| symbols.next_if(|&symbol| symbol != '\n'));
    for symbol in on_line.take(QUOTED_LENGTH) {
        if symbol.is_control() {
            shown.extend(symbol.escape_debug());
        } else {
            shown.push(symbol);
        }
    }
    shown.extend(symbols.next().map(|_| "..."));
    shown
}
