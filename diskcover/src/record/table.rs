//! A folder of records as a table.

use std::path::Path;

use comfy_table::Table;

use super::{Record, VERSION};
use crate::session::Error;

/// One row for each `.json` file in the folder, by n and then by falling score.
pub fn table(folder: &Path) -> Result<Table, Error> {
    let mut records: Vec<Record> = Vec::new();
    for entry in fs_err::read_dir(folder)? {
        let path = entry?.path();
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
        {
            let refuse = |cause: String| {
                Error::Refused(format!("{} is not a run record: {cause}", path.display()))
            };
            let text = fs_err::read_to_string(&path)?;
            let record: Record = serde_json::from_str(text.trim_start_matches('\u{feff}'))
                .map_err(|error| refuse(error.to_string()))?;
            if record.version != VERSION {
                return Err(refuse(format!(
                    "format version {} is not the supported {VERSION}",
                    record.version
                )));
            }
            records.push(record);
        }
    }
    if records.is_empty() {
        return Err(Error::Refused(format!(
            "{} holds no .json record",
            folder.display()
        )));
    }
    records.sort_by(|a, b| (a.n, b.score, &a.run_id).cmp(&(b.n, a.score, &b.run_id)));
    let answer = |claim: bool| if claim { "yes" } else { "no" }.to_owned();
    let mut table = crate::plain_table(&[
        "n", "solver", "date", "seconds", "matches", "complete", "checked", "score", "reason",
    ]);
    for Record {
        n,
        solver,
        test_date_utc,
        time,
        claims,
        score,
        reason,
        ..
    } in records
    {
        let row = [
            n.to_string(),
            solver.name
                + &solver
                    .reasoning
                    .map_or(String::new(), |setting| format!(" ({setting})")),
            test_date_utc.chars().take(10).collect(),
            time.elapsed_seconds.to_string(),
            claims.answer_matches.map_or("-".to_owned(), answer),
            answer(claims.solution_complete),
            answer(claims.proofs_checked),
            score.to_string(),
            reason.unwrap_or_default(),
        ];
        // A record's text must not steer the terminal or break the row.
        table.add_row(row.map(|cell| cell.replace(|c: char| c.is_control() || c == '|', " ")));
    }
    Ok(table)
}
