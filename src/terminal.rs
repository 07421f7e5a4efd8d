//! What every subcommand gives back: results on stdout, messages on stderr, and a verdict.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};
use exact::{Rational, cut_decimal};

const RATIO_PLACES: usize = 10;

/// A command's answer to its question. Bad input is an error, not a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Exit code 0.
    Yes,
    /// Exit code 1: invalid, infeasible or refused.
    No,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Prints a result and a newline. A closed pipe is no error, so the exit code still tells the verdict.
pub fn print(result: impl Display) -> io::Result<()> {
    match writeln!(io::stdout().lock(), "{result}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Prints a message and a newline to stderr. Unlike `eprintln!`, it survives a closed pipe.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{message}");
}

/// Lays out `rows` under `header` in right-aligned columns of plain text.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(NOTHING).set_header(header).add_rows(rows);
    for column in table.column_iter_mut() {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}

/// A score for a table. It is cut, not rounded, so that a near miss does not show as 1.
pub fn ratio_cell(ratio: f64) -> String {
    as_printed(ratio).map_or_else(
        || ratio.to_string(),
        |ratio| cut_decimal(&ratio, RATIO_PLACES),
    )
}

/// The shortest decimal that reads back, since the float nearest 0.48 lies just below it.
pub fn as_printed(float: f64) -> Option<Rational> {
    exact::parse_written(&format!("{float:e}")).ok()
}
