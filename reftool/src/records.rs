//! The folder of records: packings that are ahead of the table of best known sums.

use std::path::Path;

use anyhow::{Result, ensure};
use exact::{Instance, Packing, Rational, check, cut_decimal, parse_json, scientific_down};
use serde_json::{Value, json};
use store::files;

use crate::line::{Backing, Line};
use crate::provenance::Published;

/// A record beats the published sum by more than one part in this.
const RECORD_MARGIN: u64 = 1_000_000_000;
const SUM_PLACES: usize = 16;

/// Writes each record, unless the folder has a better one, and describes it.
pub fn keep_records(lines: &[Line], folder: &Path) -> Result<Vec<String>> {
    let mut records = Vec::new();
    for line in lines {
        let (Some(backing), Some(known)) = (&line.backing, line.best_known()) else {
            continue;
        };
        let gain = &backing.sum - &known.sum;
        if gain <= Rational::new(1.into(), RECORD_MARGIN.into()) {
            continue;
        }
        let (n, sum) = (line.instance.n(), cut_decimal(&backing.sum, SUM_PLACES));
        let is_ours = backing.provenance.found.imports().is_empty();
        let credit = if is_ours { "" } else { ", from an import" };
        let gain = scientific_down(&gain);
        records.push(format!(
            "n = {n}: {sum}, {gain} above {}{credit}",
            known.source
        ));
        let path = folder.join(format!("square-{n}.json"));
        if path.exists() && !yields_to(&path, &line.instance, backing)? {
            continue;
        }
        let record = json!({
            "n": n,
            "width": "1",
            "sum": sum,
            "beats": Published::from(known),
            "provenance": backing.provenance.found,
            "circles": backing.provenance.circles,
        });
        fs_err::create_dir_all(folder)?;
        files::write(&path, format!("{record}\n"))?;
    }
    Ok(records)
}

/// Whether the file is to be replaced. Only a feasible packing of the instance holds its place,
/// and only a record that a hunt wrote can lose it.
fn yields_to(path: &Path, instance: &Instance, backing: &Backing) -> Result<bool> {
    let record = parse_json(&fs_err::read(path)?).unwrap_or(Value::Null);
    let packing = Packing::from_circles(&record["circles"]);
    if packing.is_ok_and(|old| check(instance, &old).is_ok() && old.sum() >= backing.sum) {
        return Ok(false);
    }
    ensure!(
        record["beats"].is_object() && record["provenance"].is_object(),
        "{} is infeasible or worse than the hunt's packing, but reftool did not write it; \
         move it, and run the command again",
        path.display()
    );
    Ok(true)
}
