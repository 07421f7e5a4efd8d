//! Reads rows of columns: CSV, TSV, plain text, printed lines, and Packomania's two layouts.

mod block;
mod cells;
mod labelled;
mod lines;

pub(super) use cells::best_split;
pub(super) use lines::is_table;

use super::Options;
use super::cell::Cell;
use super::draft::Draft;
use super::error::{Result, refuse, shown};
use super::keys::locate;
use super::limits;
use block::{Block, is_rule, is_total, lone_number, titles};
use lines::{LABELLED, Line, Row, Text, lines};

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
        } else if !gap.is_empty() && ends_at(&block, &gap, &row, options)? {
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
    let texts: Vec<_> = texts.skip_while(|text| text.is_empty()).collect();
    let is_numbered = (0..)
        .zip(&texts)
        .all(|(at, text): (usize, _)| *text == at.to_string())
        && (texts.len() == 3 || texts.len() + 1 == first.cells.len());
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

/// Whether `next`, after lines that are not rows, starts another packing.
fn ends_at(block: &Block, gap: &[Line], next: &Row, options: &Options) -> Result<bool> {
    let rows = &block.rows;
    let index = |row: &[Cell]| row[0].whole().filter(|_| row.len() > 3);
    let [first, last] = [0, rows.len() - 1].map(|at| index(&rows[at]));
    let counted = first.filter(|&first| first <= 1 && last == Some(first + rows.len() - 1));
    if options.split || (counted.is_some() && index(&next.cells) == counted) {
        return Ok(true);
    }
    // A program prints other things among its circles.
    if block.separator == LABELLED {
        return Ok(false);
    }
    let runs_on = counted.is_some() && index(&next.cells) == last.map(|last| last + 1);
    let between = texts(gap);
    if between
        .iter()
        .any(|text| locate(&titles(text, next.separator)).is_some())
    {
        return Ok(!runs_on);
    }
    let Some(stray) = between
        .iter()
        .find(|text| !text.is_comment() && !is_rule(text))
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
