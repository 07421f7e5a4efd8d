//! Reads rows of columns: CSV, TSV, plain text, and Packomania's two layouts.

use exact::to_f64;

use super::Options;
use super::cell::{Cell, is_numeric};
use super::columns::{NAME_THEM, pick, transposed, unnamed_places, values};
use super::draft::Draft;
use super::error::{Result, refuse, shown};
use super::keys::{Key, Role, locate, position};
use super::limits;
use super::lines::{Line, Row, Text, best_split, lines, split, statements};

/// The titles are looked for within this many lines above the rows.
const HEADER_REACH: usize = 50;
const ONE_VALUE: &str = "a circle needs x, y and a radius, and this row has 1 value";

/// The rows of one packing, and the text around them.
#[derive(Default)]
struct Block<'a> {
    before: Vec<Text<'a>>,
    rows: Vec<Vec<Cell<'a>>>,
    separator: char,
    /// Text among and below the rows.
    after: Vec<Text<'a>>,
    /// The first line that may start another packing.
    possible_start: Option<u32>,
}

pub(super) fn drafts<'a>(text: &'a str, options: &Options) -> Result<Vec<Draft<'a>>> {
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let (mut lines, mut gap) = (lines(text)?, Vec::new());
    let note = drop_numbered_titles(&mut lines);
    for line in lines {
        let Line::Row(row) = line else {
            gap.push(line);
            continue;
        };
        if block.rows.is_empty() {
            block.before = texts(&gap);
        } else if !gap.is_empty() && block.ends_at(&gap, &row, options)? {
            let is_footer = |line: &&Line| matches!(line, Line::Text(text) if is_total(text));
            let (footer, heading) = gap.split_at(gap.iter().take_while(is_footer).count());
            block.after.extend(texts(footer));
            blocks.push(std::mem::take(&mut block));
            limits::PACKINGS.admit(blocks.len() + 1)?;
            block.before = texts(heading);
        } else if !gap.is_empty() {
            block.after.extend(texts(&gap));
            block.possible_start.get_or_insert(row.cells[0].line);
        }
        gap.clear();
        block.push(row)?;
    }
    if block.rows.is_empty() {
        refuse!("it holds no circles; write a line of x, y and radius for each");
    }
    block.after.extend(texts(&gap));
    blocks.push(block);
    let several = blocks.len() > 1;
    let drafts = blocks.iter().map(|block| block.draft(options, several));
    let mut drafts = drafts.collect::<Result<Vec<_>>>()?;
    drafts[0].notes.extend(note);
    Ok(drafts)
}

/// pandas titles the columns of a bare array `0,1,2`. Returns a note if that line was there.
fn drop_numbered_titles(lines: &mut Vec<Line>) -> Option<String> {
    let [Line::Row(titles), Line::Row(first), ..] = &lines[..] else {
        return None;
    };
    let texts = titles.cells.iter().map(|cell| &*cell.text);
    let is_numbered = texts.skip_while(|text| text.is_empty()).eq(["0", "1", "2"]);
    let has_decimals = first.cells.iter().any(|cell| cell.text.contains('.'));
    (is_numbered && has_decimals).then(|| {
        lines.remove(0);
        "line 1 was read as column titles; if it is a circle, write its radius as 2.0".into()
    })
}

fn texts<'a>(lines: &[Line<'a>]) -> Vec<Text<'a>> {
    let text = |line: &Line<'a>| match line {
        Line::Text(text) => Some(*text),
        _ => None,
    };
    lines.iter().filter_map(text).collect()
}

fn is_total(text: &Text) -> bool {
    let cells = best_split(text.text).0;
    let first = cells.iter().find(|cell| !cell.is_empty());
    first.is_some_and(|first| Key::of(first).is(Role::Claim))
}

/// The number on a line that holds nothing else.
fn lone_number<'a>(text: &Text<'a>) -> Option<Cell<'a>> {
    let number = text
        .text
        .trim_matches(|symbol: char| symbol.is_whitespace() || ",;".contains(symbol));
    (!text.is_comment && is_numeric(number)).then(|| Cell::new(number, text.line))
}

/// The meaning of each title in a line. A comment may part its titles with blanks alone.
fn titles(text: &Text, separator: char) -> Vec<Key> {
    let keys = |separator| {
        split(text.text, separator)
            .into_iter()
            .map(Key::of)
            .collect::<Vec<_>>()
    };
    if text.text.contains('=') {
        return Vec::new();
    }
    let candidates = [separator, ',', ' '].map(keys);
    let complete = candidates.iter().find(|keys| locate(keys).is_some());
    complete.unwrap_or(&candidates[0]).clone()
}

impl<'a> Block<'a> {
    fn push(&mut self, Row { cells, separator }: Row<'a>) -> Result<()> {
        let filled = |row: &[Cell]| {
            row.iter()
                .rposition(|cell| !cell.text.is_empty())
                .map_or(0, |last| last + 1)
        };
        match self.rows.first() {
            Some(first) if first.len() != cells.len() && filled(first) != filled(&cells) => {
                refuse!(
                    at cells[0].line,
                    "circle {} has {}, and the row on line {} has {}",
                    self.rows.len() + 1,
                    values(cells.len()),
                    first[0].line,
                    first.len()
                )
            }
            Some(_) => {}
            None => self.separator = separator,
        }
        self.rows.push(cells);
        limits::CIRCLES.admit(self.rows.len())
    }

    /// Whether `next`, after lines that are not rows, starts another packing.
    fn ends_at(&self, gap: &[Line], next: &Row, options: &Options) -> Result<bool> {
        let index = |row: &[Cell]| row[0].whole().filter(|_| row.len() > 3);
        let [first, last] = [0, self.rows.len() - 1].map(|at| index(&self.rows[at]));
        let counted =
            first.filter(|&first| first <= 1 && last == Some(first + self.rows.len() - 1));
        if options.split || (counted.is_some() && index(&next.cells) == counted) {
            return Ok(true);
        }
        let runs_on = counted.is_some() && index(&next.cells) == last.map(|last| last + 1);
        let between = texts(gap);
        let is_header = |text: &Text| locate(&titles(text, next.separator)).is_some();
        if between.iter().any(is_header) {
            return Ok(!runs_on);
        }
        let is_rule = |text: &Text| {
            !text.text.contains(char::is_alphanumeric) || text.text.trim_start().starts_with('\\')
        };
        let Some(stray) = between
            .iter()
            .find(|text| !text.is_comment && !is_rule(text))
        else {
            return Ok(false);
        };
        let is_set_apart = gap.len() > between.len();
        let is_pck = between.len() == 2 && lone_number(stray).is_some();
        if runs_on || !(is_set_apart || is_pck) {
            let text = shown(stray.text);
            refuse!(at stray.line, "`{text}` is not a circle; if it starts another packing, use --split");
        }
        Ok(true)
    }

    fn draft(&self, options: &Options, several: bool) -> Result<Draft<'a>> {
        let header = self.header();
        let (mut draft, places) = match transposed(&self.rows, options).filter(|_| header.is_none())
        {
            Some(draft) => (draft, [0, 1, 2]),
            None => {
                let places = self.places(options, header.as_ref())?;
                let rows = self.rows.iter().map(|row| pick(row, places));
                (Draft::new(rows.collect()), places)
            }
        };
        let around = self.before.iter().chain(&self.after);
        let lone: Vec<_> = around.clone().filter_map(lone_number).collect();
        if let Some(third) = lone.get(2) {
            refuse!(at third.line, "{ONE_VALUE}");
        }
        for number in lone {
            self.read_lone_number(number, &mut draft)?;
        }
        for text in around.filter(|text| lone_number(text).is_none()) {
            self.read_text(text, places[2], &mut draft)?;
        }
        if let Some((_, keys)) = header.filter(|(_, keys)| self.is_aligned(keys)) {
            for role in [Role::Width, Role::Height] {
                let column = position(&keys, role, "");
                let cells = self.rows.iter().filter_map(|row| row.get(column?));
                for cell in cells.filter(|cell| !cell.text.is_empty()) {
                    draft.facts.state(role, "", cell.clone())?;
                }
            }
        }
        if several {
            let is_title = |text: &&Text| {
                lone_number(text).is_none() && locate(&titles(text, self.separator)).is_none()
            };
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

    /// The nearest line above that names x, y and the radius, or else some of them.
    fn header(&self) -> Option<(Text<'a>, Vec<Key>)> {
        let above = self.before.iter().rev().take(HEADER_REACH);
        let above = above.map(|text| (*text, titles(text, self.separator)));
        let is_partial = |(text, keys): &(Text, Vec<Key>)| {
            let named = keys
                .iter()
                .filter(|key| key.is_part_of_circle() && key.tag.is_empty())
                .count();
            let is_prose = text.is_comment || self.separator == ' ';
            self.is_aligned(keys) && named > usize::from(is_prose)
        };
        above
            .clone()
            .find(|(_, keys)| locate(keys).is_some())
            .or_else(|| above.clone().find(is_partial))
    }

    /// Whether there is a title over each column, leaving aside empty ones at the end.
    fn is_aligned(&self, titles: &[Key]) -> bool {
        let first = &self.rows[0];
        first
            .get(titles.len()..)
            .is_some_and(|rest| rest.iter().all(|cell| cell.text.is_empty()))
    }

    fn places(&self, options: &Options, header: Option<&(Text, Vec<Key>)>) -> Result<[usize; 3]> {
        if let Some(columns) = options.columns {
            return columns.places_in(&self.rows[0]);
        }
        let Some((text, keys)) = header else {
            return unnamed_places(&self.rows);
        };
        let Some(named) = locate(keys) else {
            let titles = shown(text.text);
            refuse!(at text.line, "the titles `{titles}` do not name x, y and the radius once each; add what is missing, or {NAME_THEM}");
        };
        let is_short = self.separator != ' ' && !text.is_comment && keys.len() > self.rows[0].len();
        if self.is_aligned(keys) || is_short {
            return Ok(named);
        }
        // The titles do not stand over their columns, so only their order is known.
        let found = unnamed_places(&self.rows)?;
        Ok(named.map(|title| found[named.iter().filter(|&&other| other < title).count()]))
    }

    /// Takes the facts from a line that is not a row, and refuses it if it is a damaged row.
    fn read_text(
        &self,
        text: &Text<'a>,
        radius_column: usize,
        draft: &mut Draft<'a>,
    ) -> Result<()> {
        let mut stated = statements(text.text);
        let cells = split(text.text, self.separator);
        let is_like_row = cells.len() == self.rows[0].len();
        if stated.is_empty() && is_like_row && is_total(text) {
            stated.extend(
                cells
                    .get(radius_column)
                    .map(|&sum| (Role::Claim, "total", sum)),
            );
        }
        let has_decimal = |cell: &&str| {
            let is_figure = cell.starts_with(|first: char| first.is_numeric() || first == '-');
            is_figure
                && cell.matches(['.', '．', ',']).count() == 1
                && cell.ends_with(char::is_alphanumeric)
        };
        let touches_rows = text.line + 1 >= self.rows[0][0].line
            && text.line <= self.rows[self.rows.len() - 1][0].line + 1;
        let is_damaged = (is_like_row && cells.iter().any(has_decimal))
            || (touches_rows && has_decimal(&cells[0]));
        if is_damaged && stated.is_empty() && !text.is_comment && !text.text.contains([':', '=']) {
            let row = shown(text.text);
            refuse!(at text.line, "`{row}` is not a row of numbers; correct it, or start it with # if it is a comment");
        }
        for (role, name, value) in stated {
            draft.usually_centred |=
                name == "sumradii" && text.is_comment && self.rows[0].len() == 4;
            draft.facts.state(role, name, Cell::new(value, text.line))?;
        }
        Ok(())
    }

    /// A number alone is the largest radius of a `.pck` file, a count, or a sum.
    fn read_lone_number(&self, number: Cell<'a>, draft: &mut Draft<'a>) -> Result<()> {
        let value = to_f64(&number.number("the line")?);
        let radii = draft
            .rows
            .iter()
            .map(|[_, _, r]| r.number("").map_or(0.0, |r| to_f64(&r)));
        let (largest, sum) = radii.fold((0.0, 0.0), |(largest, sum), r| (r.max(largest), sum + r));
        let is_near = |figure: f64| (value - figure).abs() <= 1e-3 * figure;
        let is_above = number.line < self.rows[0][0].line;
        let has_authors = number.line + 1 < self.rows[0][0].line;
        if is_above && number.whole().is_some() && !is_near(largest) {
            draft.facts.count = Some(number);
        } else if is_above && (is_near(largest) || (has_authors && !is_near(sum))) {
            draft.usually_centred = has_authors;
            let note = format!(
                "line {} is not the largest radius, as it would be in a .pck file",
                number.line
            );
            draft.notes.extend((!is_near(largest)).then_some(note));
        } else if is_near(sum) || value > largest.max(1.0) {
            draft.facts.claim(format!("line {}", number.line), number);
        } else {
            refuse!(at number.line, "{ONE_VALUE}");
        }
        Ok(())
    }
}
