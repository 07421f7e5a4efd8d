//! `view.json`: pictures of a run on public instances.

use std::io;
use std::path::Path;

use exact::Rectangle;
use serde_json::{Value, json};

use crate::Graded;
use crate::result::SCHEMA;
use store::{InstanceSet, files};

/// The file that holds the pictures.
pub const VIEW_FILE: &str = "view.json";

const MAX_PANELS: usize = 64;
const MAX_BYTES: usize = 512 << 10;
const MAX_CAPTION: usize = 200;

/// Draws as many of the feasible packings as fit, and writes no file if there is none.
pub fn write_view(folder: &Path, set: &InstanceSet, graded: &[Graded]) -> io::Result<()> {
    let view = |panels: &[Value]| json!({"schema": SCHEMA, "panels": panels}).to_string();
    let (mut panels, mut bytes) = (Vec::new(), view(&[]).len());
    for (entry, item) in set.entries.iter().zip(graded) {
        let Some(packing) = item.feasible().filter(|_| panels.len() < MAX_PANELS) else {
            continue;
        };
        let caption = format!("{:.MAX_CAPTION$}", entry.instance.to_string());
        let svg = drawing::Drawing::new(&Rectangle::of(&entry.instance), packing).to_string();
        let panel = json!({"kind": "svg", "caption": caption, "svg": svg});
        let needed = panel.to_string().len() + ",".len();
        if bytes + needed <= MAX_BYTES {
            bytes += needed;
            panels.push(panel);
        }
    }
    if panels.is_empty() {
        return Ok(());
    }
    files::write_public(&folder.join(VIEW_FILE), view(&panels))
}
