//! Tables of scores.

use comfy_table::presets::NOTHING;
use comfy_table::{CellAlignment, Table};
use exact::{Rational, cut_decimal};

const RATIO_PLACES: usize = 10;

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
