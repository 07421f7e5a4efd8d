//! Why a file was refused, and how its text is quoted.

use std::io;

/// The most characters of a file's text that a message repeats.
const QUOTED_LENGTH: usize = 60;

pub(super) type Result<T> = std::result::Result<T, ReadError>;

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
    },
}

/// Returns a [`ReadError::Content`]. Line 0 stands for a file without lines.
macro_rules! refuse {
    (at $line:expr, $($cause:tt)+) => {
        return Err($crate::ReadError::Content {
            line: Some($line).filter(|&line: &u32| line > 0),
            cause: format!($($cause)+),
        })
    };
    ($($cause:tt)+) => { refuse!(at 0, $($cause)+) };
}
pub(super) use refuse;

/// A file's text, made short and safe to print on a terminal.
pub(super) fn shown(text: &str) -> String {
    let mut symbols = text.trim().chars();
    let mut shown = String::new();
    for symbol in symbols.by_ref().take(QUOTED_LENGTH) {
        if symbol.is_control() {
            shown.extend(symbol.escape_debug());
        } else {
            shown.push(symbol);
        }
    }
    shown.extend(symbols.next().map(|_| "..."));
    shown
}
