//! `view.json`: pictures of a run on public instances.

use exact::Rectangle;
use serde_json::{Value, json};
use store::InstanceSet;
use store::run::SCHEMA;

use crate::Graded;

const MAX_PANELS: usize = 64;
const MAX_BYTES: usize = 512 << 10;
const MAX_CAPTION: usize = 200;

/// Draws as many of the feasible packings as fit, or gives `None` if there is none.
pub fn view(set: &InstanceSet, graded: &[Graded]) -> Option<String> {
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
    (!panels.is_empty()).then(|| view(&panels))
}
