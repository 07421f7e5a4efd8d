//! Better packings from a run's `packings.jsonl`.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use exact::Packing;
use store::files::{read_at_most, sha256_hex};
use store::set::{MAX_FILE_BYTES, parse_lines};

use crate::line::Line;
use crate::provenance::{Origin, TOOL};

/// Offers each packing of the file to the lines of its instance, and says what came of it.
pub fn take_packings(path: &Path, lines: &mut [Line]) -> Result<String> {
    let bytes = read_at_most(path, MAX_FILE_BYTES)?;
    let offered = parse_lines(
        &bytes,
        search::MAX_CIRCLES,
        |number, instance, mut object| Ok((number, instance, object["circles"].take())),
    );
    let offered = offered.with_context(|| path.display().to_string())?;
    let origin = Origin::Import {
        tool: TOOL.into(),
        file_sha256: sha256_hex(&bytes),
    };
    let mut by_instance: HashMap<_, Vec<&mut Line>> = HashMap::new();
    for line in lines {
        by_instance
            .entry(line.instance.clone())
            .or_default()
            .push(line);
    }

    let (mut taken, mut notes) = (0, String::new());
    for (number, instance, circles) in &offered {
        for line in by_instance.get_mut(instance).into_iter().flatten() {
            let packing = Packing::from_circles(circles).map_err(anyhow::Error::from);
            match packing.and_then(|packing| line.offer(packing, origin.clone())) {
                Ok(better) => taken += usize::from(better),
                Err(cause) => notes += &format!("\n  line {number} is left out: {cause}"),
            }
        }
    }
    Ok(format!(
        "{}: took {taken} of {} packings{notes}\n",
        path.display(),
        offered.len()
    ))
}
