//! A Jupyter notebook, whose code cells are read as one script.

use super::error::ReadError;
use super::tree::Node;

pub(super) struct Notebook {
    pub script: String,
    /// Each code cell's place among all cells, from 1, and the lines of the script before it.
    cells: Vec<(usize, u32)>,
}

impl Notebook {
    /// `None` unless the file's `values` are a notebook.
    pub fn of(values: &Node) -> Option<Self> {
        let [notebook] = values.items()? else {
            return None;
        };
        let (mut script, mut cells, mut lines) = (String::new(), Vec::new(), 0);
        for (number, cell) in (1..).zip(notebook.get("cells")?.items()?) {
            if cell.get("cell_type")?.scalar()?.text != "code" {
                continue;
            }
            let pieces = cell.get("source")?.cells()?;
            let code: String = pieces
                .iter()
                .map(|piece| &*piece.text)
                .chain(["\n"])
                .collect();
            cells.push((number, lines));
            lines += code.matches('\n').count() as u32;
            script += &code.replace('\r', "");
        }
        Some(Self { script, cells })
    }

    /// Turns a line of the script into a cell, and a line of that.
    pub fn locate(&self, mut error: ReadError) -> ReadError {
        if let ReadError::Content { line, cause, .. } = &mut error
            && let Some(line) = line.take()
            && let Some((cell, before)) = self.cells.iter().rfind(|&&(_, before)| before < line)
        {
            *cause = format!("cell {cell}, line {}: {cause}", line - before);
        }
        error
    }
}
