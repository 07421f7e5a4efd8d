//! The rows of one packing, and the text around them.
//!
//! No text that could be a row is passed over in silence. It is refused, or noted if it is plainly
//! a comment.

use exact::to_f64;

use super::cells::{best_split, count_numeric, split};
use super::lines::{LABELLED, Row, Text, comment, may_start_with_cell, row};
use crate::read::Options;
use crate::read::cell::{Cell, is_numeric};
use crate::read::columns::{self, Titles};
use crate::read::draft::Draft;
use crate::read::error::{Result, refuse, refuse_row, shown};
use crate::read::keys::{Key, Role, locate};
use crate::read::limits;
use crate::read::prose::{could_be_row, facts_in, has_decimal};

/// The titles are looked for within this many lines above the rows.
const HEADER_REACH: usize = 50;
const ONE_VALUE: &str = "a circle needs x, y and a radius, and this row has 1 value";

#[derive(Default)]
pub(super) struct Block<'a> {
    pub before: Vec<Text<'a>>,
    pub rows: Vec<Vec<Cell<'a>>>,
    pub separator: char,
    /// Text among and below the rows.
    pub after: Vec<Text<'a>>,
    /// The first line that may start another packing.
    pub possible_start: Option<u32>,
}

/// The radii in floats, which tell what a number beside them is.
struct Radii {
    column: usize,
    largest: f64,
    sum: f64,
}

pub(super) fn is_total(text: &Text) -> bool {
    let cells = best_split(text.text).0;
    let first = cells.iter().find(|cell| !cell.is_empty());
    first.is_some_and(|first| Key::of(first).is(Role::Claim))
}

/// A line of Markdown, of LaTeX or of dashes, which only sets a table off.
pub(super) fn is_rule(text: &Text) -> bool {
    let is_run = |three: &[u8]| {
        three[0] == three[1] && three[1] == three[2] && !b" ,;\t?".contains(&three[0])
    };
    let is_drawn = !text.text.contains(char::is_alphanumeric)
        && (text.text.as_bytes().windows(3).any(is_run) || !text.text.is_ascii());
    is_drawn || text.text.trim_start().starts_with('\\')
}

/// The number on a line that holds nothing else.
pub(super) fn lone_number<'a>(text: &Text<'a>) -> Option<Cell<'a>> {
    let number = text
        .text
        .trim_matches(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol));
    (!text.is_comment() && is_numeric(number)).then(|| Cell::new(number, text.line))
}

/// The meaning of each title in a line. A comment may part its titles with blanks alone.
pub(super) fn titles(text: &Text, separator: char) -> Vec<Key> {
    if text.text.contains('=') || separator == LABELLED {
        return Vec::new();
    }
    let keys = |separator| Vec::from_iter(split(text.text, separator).into_iter().map(Key::of));
    let candidates = [separator, ',', ' '].map(keys);
    let complete = candidates.iter().find(|keys| locate(keys).is_some());
    complete.unwrap_or(&candidates[0]).clone()
}

fn is_near(value: f64, figure: f64) -> bool {
    (value - figure).abs() <= 1e-3 * figure
}

impl<'a> Block<'a> {
    pub fn push(&mut self, Row { cells, separator }: Row<'a>) -> Result<()> {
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
        let header = self.header();
        let chosen = options.columns.filter(|_| self.separator != LABELLED);
        let (mut draft, places) = columns::draft(&self.rows, header.as_ref(), chosen)?;
        let around = self.before.iter().chain(&self.after);
        let floats = draft.rows.iter().map(|[_, _, r]| r.float());
        let has_figures = around
            .clone()
            .any(|text| lone_number(text).is_some() || is_total(text));
        let (largest, sum) = floats
            .take_while(|_| has_figures)
            .fold((0.0, 0.0), |(largest, sum), r| (r.max(largest), sum + r));
        let radii = Radii {
            column: places[2],
            largest,
            sum,
        };

        if let Some(third) = around.clone().filter_map(lone_number).nth(2) {
            refuse!(at third.line, "{ONE_VALUE}");
        }
        let start = header
            .as_ref()
            .map_or(self.rows[0][0].line, |header| header.text.line);
        for text in around {
            match lone_number(text) {
                Some(number) => self.read_lone_number(number, &radii, &mut draft)?,
                None => self.read_text(text, start, &radii, &mut draft)?,
            }
        }
        if several {
            let is_title = |text: &&Text| lone_number(text).is_none() && !self.is_header(text);
            draft.name = self
                .before
                .iter()
                .find(is_title)
                .map(|title| shown(title.text));
        }
        draft.doubts.extend(self.possible_start.map(|line| {
            format!("the rows from line {line} were read as part of the same packing; --split parts them")
        }));
        Ok(draft)
    }

    fn is_header(&self, text: &Text) -> bool {
        text.text.contains(['x', 'X']) && locate(&titles(text, self.separator)).is_some()
    }

    /// The nearest line above that names x, y and the radius, or else some of them.
    fn header(&self) -> Option<Titles<'a>> {
        let first = &self.rows[0];
        let is_aligned = |count: usize| {
            first
                .get(count..)
                .is_some_and(|rest| rest.iter().all(|cell| cell.text.is_empty()))
        };
        let is_prose = |text: &Text| text.is_comment() || self.separator == ' ';
        let is_partial = |text: &&Text| {
            let keys = titles(text, self.separator);
            let named = keys
                .iter()
                .filter(|key| key.is_part_of_circle() && key.tag.is_empty());
            is_aligned(keys.len()) && named.count() > usize::from(is_prose(text))
        };
        let mut above = self.before.iter().rev().take(HEADER_REACH);
        let text = above
            .clone()
            .find(|text| self.is_header(text))
            .or_else(|| above.find(is_partial))?;
        let keys = titles(text, self.separator);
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

    /// Takes the facts from a line that is not a row. `start` is the table's first line.
    fn read_text(
        &self,
        text: &Text<'a>,
        start: u32,
        radii: &Radii,
        draft: &mut Draft<'a>,
    ) -> Result<()> {
        let Text { whole, line, .. } = *text;
        let mut stated = facts_in(text.text);
        if stated.is_empty() {
            stated.extend(
                self.total_in(text, radii)
                    .map(|sum| (Role::Claim, "total", sum)),
            );
        }
        let is_like_row = stated.is_empty() && self.is_like_row(text);
        if is_like_row && may_start_with_cell(whole) {
            return refuse_row(whole, line);
        }
        let is_unread = if text.is_comment() {
            row(text.text).is_some_and(|(cells, _)| cells.len() >= 3)
                || (is_like_row && line > start)
        } else {
            line > start && stated.is_empty() && !is_rule(text) && !self.is_header(text)
        };
        if is_unread {
            draft.notes.push(format!(
                "line {line}, `{}`, was not read as a circle",
                shown(whole)
            ));
        }
        for (role, name, value) in stated {
            draft.usually_centred |=
                name == "sumradii" && text.is_comment() && self.rows[0].len() == 4;
            draft.facts.state(role, name, Cell::new(value, line));
        }
        Ok(())
    }

    /// The line's cells, if it has one for each column.
    fn cells_of(&self, text: &Text<'a>) -> Option<Vec<&'a str>> {
        let cells = split(text.whole, self.separator);
        (cells.len() == self.rows[0].len() && !text.whole.contains([':', '='])).then_some(cells)
    }

    /// The sum in a row of totals. A circle that is merely called `total` is told by its radius.
    fn total_in(&self, text: &Text<'a>, radii: &Radii) -> Option<&'a str> {
        let cells = self.cells_of(text).filter(|_| is_total(text))?;
        let sum = *cells.get(radii.column)?;
        let is_sum = self.rows.len() > 1 && is_near(Cell::new(sum, 0).float(), radii.sum);
        (count_numeric(&cells) < 3 || is_sum).then_some(sum)
    }

    fn is_like_row(&self, text: &Text<'a>) -> bool {
        let has_values = || match text.is_comment() {
            // A spreadsheet's errors, such as `#N/A`, are in capitals in every language.
            true => !text.whole.contains(char::is_lowercase) && !self.is_header(text),
            false => has_decimal(text.whole),
        };
        could_be_row(text.text) || (self.cells_of(text).is_some() && has_values())
    }

    /// A number alone is the largest radius of a `.pck` file, a count, or a sum.
    fn read_lone_number(
        &self,
        number: Cell<'a>,
        radii: &Radii,
        draft: &mut Draft<'a>,
    ) -> Result<()> {
        let (value, line) = (to_f64(&number.number("the line")?), number.line);
        let [is_largest, is_sum] = [radii.largest, radii.sum].map(|figure| is_near(value, figure));
        let is_above = line < self.rows[0][0].line;
        let has_authors = line + 1 < self.rows[0][0].line;
        if is_above && number.whole().is_some() && !is_largest {
            draft.facts.state(Role::Count, "", number);
        } else if is_above && (is_largest || (has_authors && !is_sum)) {
            draft.usually_centred = has_authors;
            if !is_largest {
                draft.notes.push(format!(
                    "line {line} is not the largest radius, as it would be in a .pck file"
                ));
            }
        } else if is_sum || value > radii.largest.max(1.0) {
            draft
                .facts
                .state(Role::Claim, &format!("line {line}"), number);
        } else {
            refuse!(at line, "{ONE_VALUE}");
        }
        Ok(())
    }
}
