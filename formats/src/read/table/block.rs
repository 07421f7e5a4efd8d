//! The rows of one packing, and the text around them.
//!
//! No text that could be a row is passed over in silence. It is refused, or noted if it is plainly
//! a comment.

use std::cell::LazyCell;

use super::cells::{count_numeric, split};
use super::lines::{LABELLED, Text, comment, may_start_with_cell};
use crate::read::Options;
use crate::read::cell::{Cell, is_failure, is_numeric};
use crate::read::columns::{self, Titles};
use crate::read::draft::Draft;
use crate::read::error::{Result, refuse, refuse_row, shown};
use crate::read::keys::{Key, Role, locate};
use crate::read::limits;
use crate::read::prose::{could_be_row, facts_in, has_decimal};

/// The titles are looked for within this many lines above the rows.
const HEADER_REACH: usize = 50;

#[derive(Default)]
pub(super) struct Block<'a> {
    pub rows: Vec<Vec<Cell<'a>>>,
    separator: char,
    /// The other lines above, among and below the rows.
    pub texts: Vec<Text<'a>>,
    /// The first line that may start another packing.
    pub possible_start: Option<u32>,
}

fn is_near(cell: &Cell, figure: f64) -> bool {
    (cell.float() - figure).abs() <= 1e-3 * figure
}

impl<'a> Block<'a> {
    pub fn push(&mut self, cells: Vec<Cell<'a>>, separator: char) -> Result<()> {
        if self.rows.is_empty() {
            self.separator = separator;
        }
        if (separator == LABELLED) != (self.separator == LABELLED) {
            refuse!(at cells[0].line, "some rows label their x, y and radius, and others do not");
        }
        self.rows.push(cells);
        limits::CIRCLES.admit(self.rows.len())
    }

    pub fn draft(&self, options: &Options, several: bool) -> Result<Draft<'a>> {
        if self.rows[0].len() > 3 {
            self.refuse_odd_label()?;
        }
        let first = self.rows[0][0].line;
        let above = &self.texts[..self.texts.partition_point(|text| text.line < first)];
        let header = self.header(above);
        let start = header.as_ref().map_or(first, |header| header.text.line);
        let chosen = options.columns.filter(|_| self.separator != LABELLED);
        let (mut draft, [.., radius_column]) = columns::draft(&self.rows, header.as_ref(), chosen)?;
        let radii = LazyCell::new(|| {
            Vec::from_iter(
                self.rows
                    .iter()
                    .filter_map(|row| Some(row.get(radius_column)?.float())),
            )
        });
        let sum = LazyCell::new(|| radii.iter().sum());
        for (at, text) in self.texts.iter().enumerate() {
            let number = Cell::new(text.whole.trim_matches(' '), text.line);
            if number.is_numeric() && at == 0 && !above.is_empty() {
                // A `.pck` file starts with its largest radius, and then names its authors.
                let is_largest = is_near(&number, radii.iter().copied().fold(0.0, f64::max));
                draft.usually_centred = above.len() > 1 && (is_largest || number.whole().is_none());
                match number.whole() {
                    _ if is_largest => {}
                    Some(_) => draft.facts.state(Role::Count, "", number),
                    None => draft.note_unread(text.whole, text.line),
                }
            } else if let Some(total) = self.total_in(text, radius_column, || *sum) {
                draft.facts.state(Role::Claim, "total", total);
            } else if number.is_numeric() {
                refuse!(at text.line, "a circle needs x, y and a radius, and this row has 1 value");
            } else {
                self.read_text(text, start, &mut draft)?;
            }
        }
        let is_title = |text: &&Text| several && !is_numeric(text.whole) && !self.is_header(text);
        draft.name = above.iter().find(is_title).map(|title| shown(title.text));
        draft.doubts.extend(self.possible_start.map(|line| {
            format!("the rows from line {line} were read as part of the same packing; --split parts them")
        }));
        Ok(draft)
    }

    /// The sum in a row of totals, or on a line alone. Where the line could be a circle or part of
    /// one, the figure must be the `sum` of the radii.
    fn total_in(&self, text: &Text<'a>, column: usize, sum: impl Fn() -> f64) -> Option<Cell<'a>> {
        if text.is_comment() || text.whole.contains([':', '=']) {
            return None;
        }
        let cells = split(text.whole, self.separator);
        let figure = Cell::new(
            *cells.get(if cells.len() == 1 { 0 } else { column })?,
            text.line,
        );
        if !figure.is_numeric() {
            return None;
        }
        let is_sum = self.rows.len() > 1 && is_near(&figure, sum());
        let is_total = match text.is_total() {
            true => is_sum || (count_numeric(&cells) < 3 && cells.len() == self.rows[0].len()),
            false => is_sum && cells.iter().filter(|cell| !cell.is_empty()).count() == 1,
        };
        is_total.then_some(figure)
    }

    /// The meaning of each title in a line. A comment may part its titles with blanks alone.
    fn titles(&self, text: &Text) -> Vec<Key> {
        if text.text.contains('=') || self.separator == LABELLED {
            return Vec::new();
        }
        let keys = |separator| Vec::from_iter(split(text.text, separator).into_iter().map(Key::of));
        let mut candidates = [self.separator, ',', ' '].into_iter().map(keys);
        candidates
            .find(|keys| locate(keys).is_some())
            .unwrap_or_else(|| keys(self.separator))
    }

    fn is_header(&self, text: &Text) -> bool {
        text.text.contains(['x', 'X']) && locate(&self.titles(text)).is_some()
    }

    /// The nearest line above that names x, y and the radius, or else some of them.
    fn header(&self, above: &[Text<'a>]) -> Option<Titles<'a>> {
        let first = &self.rows[0];
        let is_aligned = |count: usize| (columns::filled(first)..=first.len()).contains(&count);
        let is_prose = |text: &Text| text.is_comment() || self.separator == ' ';
        let is_partial = |text: &&Text| {
            let keys = self.titles(text);
            let named = keys
                .iter()
                .filter(|key| key.is_part_of_circle() && key.tag.is_empty());
            let names_diameter = keys.iter().any(|key| key.tag == "diameter");
            is_aligned(keys.len())
                && (names_diameter || named.count() > usize::from(is_prose(text)))
        };
        let mut above = above.iter().rev().take(HEADER_REACH);
        let text = above
            .clone()
            .find(|text| self.is_header(text))
            .or_else(|| above.find(is_partial))?;
        let keys = self.titles(text);
        Some(Titles {
            text: Cell::new(text.text, text.line),
            are_aligned: is_aligned(keys.len()) || (!is_prose(text) && keys.len() > first.len()),
            keys,
        })
    }

    /// `#2` among `1` and `3` may be a label or a comment, and `Mean` below them a summary.
    fn refuse_odd_label(&self) -> Result<()> {
        let labels = || self.rows.iter().map(|row| &row[0]);
        let is_marked = |label: &&Cell| comment(&label.text).is_some();
        let is_mixed = !labels().all(|label| is_marked(&label));
        if is_mixed && let Some(marked) = labels().find(is_marked) {
            let label = shown(&marked.text);
            refuse!(at marked.line, "`{label}` may label a circle or start a comment; delete its first character, or put a space after that");
        }
        let numbered = labels().take_while(|label| label.whole().is_some()).count();
        if let [last] = &self.rows[numbered..]
            && numbered > 1
            && !last[0].is_numeric()
        {
            refuse!(at last[0].line, "the last row may be a circle or a summary; number it as the others are, or delete it");
        }
        Ok(())
    }

    fn is_like_row(&self, text: &Text) -> bool {
        let cells = split(text.whole, self.separator);
        let has_values = || {
            has_decimal(text.whole) || cells.iter().all(|cell| cell.is_empty() || is_numeric(cell))
        };
        let fills_columns = cells.len() == self.rows[0].len()
            && !text.is_comment()
            && !text.whole.contains([':', '=']);
        let has_failed = cells.len() > 1 && cells.iter().any(|cell| is_failure(cell));
        (fills_columns && has_values())
            || (has_failed && may_start_with_cell(text.whole) && !self.is_header(text))
            || could_be_row(text.text)
    }

    /// Takes the facts from a line that is not a row. `start` is the table's first line.
    fn read_text(&self, text: &Text<'a>, start: u32, draft: &mut Draft<'a>) -> Result<()> {
        let Text { whole, line, .. } = *text;
        let stated = facts_in(text.text);
        let is_like_row = stated.is_empty() && self.is_like_row(text);
        if is_like_row && may_start_with_cell(whole) {
            return refuse_row(whole, line);
        }
        let is_stray = line > start && !text.is_comment() && !text.is_rule();
        // A program prints other things among its circles.
        let [first, last] = [0, self.rows.len() - 1].map(|at| self.rows[at][0].line);
        let is_among_rows = (first..last).contains(&line) && self.separator != LABELLED;
        let is_label = || text.text.trim().len() == 1 && Key::of(text.text).is_part_of_circle();
        if is_among_rows && (is_stray || self.is_header(text) || is_label()) {
            refuse!(at line, "`{}` is not a circle; if it starts another packing, use --split", shown(whole));
        }
        if is_like_row || (is_stray && stated.is_empty()) {
            draft.note_unread(whole, line);
        }
        for (role, name, value) in stated {
            draft.usually_centred |=
                name == "sumradii" && text.is_comment() && self.rows[0].len() == 4;
            draft.facts.state(role, name, Cell::new(value, line));
        }
        Ok(())
    }
}
