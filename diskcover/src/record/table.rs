//! A folder of records as a table.

use std::path::Path;

use comfy_table::Table;

use super::{Error, Record, VERSION, read_as};

fn parse(text: &str) -> Result<Record, String> {
    let record: Record = serde_json::from_str(text).map_err(|error| error.to_string())?;
    match record.version {
        VERSION => Ok(record),
        other => Err(format!(
            "format version {other} is not the supported {VERSION}"
        )),
    }
}

/// One row for each `.json` file in the folder, by n and then by falling score.
pub fn table(folder: &Path) -> Result<Table, Error> {
    let mut records: Vec<Record> = Vec::new();
    for entry in fs_err::read_dir(folder)? {
        let path = entry?.path();
        if path
            .extension()
            .unwrap_or_default()
            .eq_ignore_ascii_case("json")
        {
            records.push(read_as(&path, "a run record", parse)?);
        }
    }
    if records.is_empty() {
        return Err(Error::NoRecords(folder.into()));
    }
    records.sort_by(|a, b| (a.n, b.score, &a.run_id).cmp(&(b.n, a.score, &b.run_id)));
    let answer = |claim: bool| if claim { "yes" } else { "no" }.to_owned();
    let mut table = crate::plain_table(&[
        "n", "solver", "date", "seconds", "matches", "complete", "checked", "score", "reason",
    ]);
    for record in records {
        let (solver, claims) = (record.solver, record.claims);
        let reasoning = solver.reasoning.map(|setting| format!(" ({setting})"));
        let row = [
            record.n.to_string(),
            solver.name + &reasoning.unwrap_or_default(),
            record.test_date_utc.chars().take(10).collect(),
            record.time.elapsed_seconds.to_string(),
            claims.answer_matches.map_or("-".to_owned(), answer),
            answer(claims.solution_complete),
            answer(claims.proofs_checked),
            record.score.to_string(),
            record.reason.unwrap_or_default(),
        ];
        // A record's text must not steer the terminal or break the row.
        table.add_row(row.map(|cell| cell.replace(|c: char| c.is_control() || c == '|', " ")));
    }
    Ok(table)
}
