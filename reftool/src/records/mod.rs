//! The folder of records: packings that are ahead of the table of best known sums, and a table of
//! how every size stands.

mod plot;
mod table;

use std::path::Path;

use anyhow::{Result, ensure};
use exact::{
    Container, Packing, Rational, Rectangle, cut_decimal, full_number, parse_json, scientific_down,
};
use formats::Standing;
use serde_json::{Value, json};
use store::files::{self, Lock};

use crate::line::Line;
use crate::pack::{Arena, replay_options};
use crate::provenance::{Origin, Published, TOOL};
use crate::runs;
use table::{Problem, Row, Table};

/// Above this many circles, a record's command is kept in place of its packing.
pub const LARGEST_KEPT: usize = 500;
const SUM_PLACES: usize = 16;
/// The decimals of a kept packing: enough to leave every contact within Packomania's 3e-12.
const KEPT_PLACES: usize = 13;

/// A feasible packing that may be a record.
pub struct Attempt {
    /// The unit square and the perimeter 4 have tables.
    pub container: Container,
    pub rectangle: Rectangle,
    pub packing: Packing,
    pub provenance: Value,
    /// False if it may owe something to an imported packing.
    pub is_ours: bool,
    /// What makes it again from nothing, if one command can.
    pub command: Option<String>,
}

impl Attempt {
    pub fn of(line: &Line) -> Option<Self> {
        let (backing, n) = (line.backing.as_ref()?, line.instance.n());
        let found = &backing.provenance.found;
        let command = match found {
            Origin::Search(search) if !search.effort.neighbours && search.effort.tool == TOOL => {
                let (seed, work) = runs::seed_and_budget(&search.effort, search.run, n);
                Some(format!("reftool pack {n} {}", replay_options(seed, work)))
            }
            _ => None,
        };
        let rectangle = Rectangle::of(&line.instance);
        Some(Self {
            container: Container::from(&rectangle),
            rectangle,
            packing: backing.packing.clone(),
            provenance: json!(found),
            is_ours: found.imports().is_empty(),
            command,
        })
    }
}

/// Keeps each record unless the folder has a better one, brings the table up to date, and describes
/// the records.
pub fn enter(folder: &Path, attempts: Vec<Attempt>) -> Result<Vec<String>> {
    let _lock = Lock::folder(folder)?;
    let (mut table, mut records) = (Table::read(folder)?, Vec::new());
    for attempt in attempts {
        let Some(problem) = Problem::of(&attempt.container) else {
            continue;
        };
        let (n, sum) = (attempt.packing.circles.len(), attempt.packing.sum());
        let Some(standing) = Standing::of(&sum, n, &attempt.container) else {
            continue;
        };
        let mut row = Row {
            sum,
            is_ours: attempt.is_ours,
            kept_as: attempt.command.clone().unwrap_or_default(),
        };
        if standing.order().is_gt() {
            let lead = scientific_down(&standing.difference);
            let (sum, source) = (cut_decimal(&row.sum, SUM_PLACES), standing.best.source);
            let credit = if row.is_ours { "" } else { ", from an import" };
            records.push(format!("n = {n}: {sum}, {lead} above {source}{credit}"));
            if n <= LARGEST_KEPT || attempt.command.is_none() {
                row.kept_as = format!("{problem}-{n}.json");
                match keep(&folder.join(&row.kept_as), attempt, standing)? {
                    Some(sum) => row.sum = sum,
                    None => continue,
                }
            }
        }
        table.offer(problem, n, row);
    }
    table.write(folder)?;
    Ok(records)
}

/// Writes a record, and gives its sum as written; or else `None`, if the file has a better one.
fn keep(path: &Path, attempt: Attempt, standing: Standing) -> Result<Option<Rational>> {
    let (container, n) = (&attempt.container, attempt.packing.circles.len());
    let arena = Arena::new(n, container.clone())?;
    let circles = attempt.packing.circles.iter();
    let circles = circles
        .map(|circle| circle.within_decimals(KEPT_PLACES))
        .collect();
    let is_record = |packing: &Packing| {
        let standing = Standing::of(&packing.sum(), n, container);
        arena.accepts(packing) && standing.is_some_and(|found| found.order().is_gt())
    };
    // Rounding costs a little of the sum, which a narrow lead cannot spare.
    let packing = Some(Packing { circles })
        .filter(is_record)
        .unwrap_or(attempt.packing);
    let sum = packing.sum();
    if path.exists() {
        let old = parse_json(&fs_err::read(path)?).unwrap_or(Value::Null);
        let rival = Packing::from_circles(&old["circles"]).ok();
        if let Some(rival) = rival.filter(|rival| arena.accepts(rival))
            && rival.sum() >= sum
        {
            return Ok((rival.sum() == sum).then_some(sum));
        }
        ensure!(
            old["beats"].is_object() && old["provenance"].is_object(),
            "{} is infeasible or worse than the new record, but reftool did not write it; \
             move it, and run the command again",
            path.display()
        );
    }
    let rows = packing.circles.iter();
    let rows = rows.map(|circle| [&circle.x, &circle.y, &circle.r].map(full_number));
    let mut record = json!({
        "n": n,
        "width": full_number(&attempt.rectangle.width),
        "sum": cut_decimal(&sum, SUM_PLACES),
        "beats": Published::from(standing.best),
        "provenance": attempt.provenance,
        "circles": Vec::from_iter(rows),
    });
    if !container.is_unit_square() {
        record["height"] = full_number(&attempt.rectangle.height).into();
    }
    files::write(path, format!("{record}\n"))?;
    Ok(Some(sum))
}
