//! Reads rows of columns: CSV, TSV, plain text, printed lines, and Packomania's two layouts.

mod block;
mod cells;
mod labelled;
mod lines;

pub(super) use cells::best_split;
pub(super) use lines::is_table;

use super::Options;
use super::cell::{Cell, is_ellipsis, tells_of_omission};
use super::draft::Draft;
use super::error::{CUT_SHORT, Result, refuse};
use super::limits::{self, Tally};
use block::Block;
use lines::{Text, is_blank, is_numbering, lines, row};

pub(super) fn drafts<'a>(text: &'a str, options: &Options) -> Result<Vec<Draft<'a>>> {
    let (mut blocks, mut block) = (Vec::new(), Block::default());
    let (mut gap, mut has_gap, mut values) = (Vec::new(), false, Tally::default());
    let mut note = None;
    for (line, whole) in lines(text) {
        let Some((cells, separator)) = row(whole) else {
            has_gap = true;
            if !is_blank(whole) {
                values.add(1)?;
                let text = Text::new(whole, line);
                // Above the rows, a log may say `Solving...`.
                let is_log = block.rows.is_empty()
                    && text.text.trim_start().starts_with(char::is_alphabetic);
                if !is_log && tells_of_omission(text.text) {
                    refuse!(at line, "{CUT_SHORT}");
                }
                gap.push(text);
            }
            continue;
        };
        limits::COLUMNS.admit(cells.len())?;
        values.add(1 + cells.len())?;
        if cells.iter().any(|cell| is_ellipsis(cell)) {
            refuse!(at line, "{CUT_SHORT}");
        }
        if line == 1 && is_numbering(whole, &cells) && text.contains('.') {
            note = Some(
                "line 1 was read as column titles; if it is a circle, write its radius as 2.0"
                    .into(),
            );
            continue;
        }
        let cells: Vec<_> = cells
            .into_iter()
            .map(|cell| Cell::new(cell, line))
            .collect();
        if std::mem::take(&mut has_gap)
            && let Some(first) = block.rows.first()
        {
            let is_numbered_anew = cells.len() > 3
                && first[0].whole().is_some_and(|index| index <= 1)
                && cells[0].text == first[0].text;
            if options.split || is_numbered_anew {
                let totals = gap.iter().take_while(|text| text.is_total()).count();
                block.texts.extend(gap.drain(..totals));
                blocks.push(std::mem::take(&mut block));
                limits::PACKINGS.admit(blocks.len() + 1)?;
            } else {
                block.possible_start.get_or_insert(line);
            }
        }
        block.texts.append(&mut gap);
        block.push(cells, separator)?;
    }
    if block.rows.is_empty() {
        refuse!("it holds no circles; write a line of x, y and radius for each");
    }
    block.texts.append(&mut gap);
    blocks.push(block);
    let drafts = blocks
        .iter()
        .map(|block| block.draft(options, blocks.len() > 1));
    let mut drafts = drafts.collect::<Result<Vec<_>>>()?;
    drafts[0].notes.extend(note);
    Ok(drafts)
}
