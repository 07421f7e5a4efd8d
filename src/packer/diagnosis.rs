//! What to tell a packer's author when it fails.

use std::fmt::Display;

use exact::{Instance, Packing, Rectangle, scientific_up, survey};

/// How many of the last lines of a guest's stderr go with a failure.
const QUOTED_LINES: usize = 12;
const QUOTE_MARK: &str = "\n  stderr: ";

/// `cause`, and then the end of the guest's stderr, where a panic's message is.
pub fn with_stderr(cause: impl Display, stderr: &str) -> String {
    let lines: Vec<&str> = stderr.trim().lines().collect();
    let quoted = &lines[lines.len().saturating_sub(QUOTED_LINES)..];
    let quoted = quoted.iter().flat_map(|line| [QUOTE_MARK, line]);
    cause.to_string() + &quoted.collect::<String>()
}

/// The cause that [`with_stderr`] was given.
pub fn without_stderr(message: &str) -> &str {
    message.split(QUOTE_MARK).next().unwrap_or(message)
}

/// `cause`, and then the size of the worst violation, which tells a rounding error from a bug.
pub fn with_depth(cause: impl Display, instance: &Instance, packing: Option<&Packing>) -> String {
    let found = packing.and_then(|packing| survey(&Rectangle::of(instance), packing).ok());
    match found.as_ref().and_then(|found| found.worst.first()) {
        Some(worst) => format!(
            "{cause}; the worst violation is {} deep, and the checks have no tolerance",
            scientific_up(&worst.depth)
        ),
        None => cause.to_string(),
    }
}
