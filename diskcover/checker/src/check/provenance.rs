//! Part 5: the program, inputs and machine are on record. No check can show that the record is true.

use super::Flaw;
use crate::certificate::run::{LAST_MS, Run};

/// Checks that the log says what part 5 claims of it, and returns the program that began the run.
pub fn check(run: &Run, disks: Option<usize>) -> Result<&str, Flaw> {
    require!(
        disks.is_none_or(|n| n == run.n),
        "the log is of a run with {} disks",
        run.n
    );
    let first = run.stages.first().ok_or("the log has no stage")?;
    let machine = first
        .machine
        .cpu
        .as_ref()
        .or(first.machine.software.as_ref());
    for (what, text) in [
        ("program", Some(&first.program)),
        ("inputs", Some(&run.starting_materials)),
        ("machine", machine),
    ] {
        require!(
            text.is_some_and(|text| !text.trim().is_empty()),
            "the log does not name the {what}"
        );
    }
    check_times(run)?;
    Ok(&first.program)
}

/// Checks that every time in the log is a date.
pub fn check_times(run: &Run) -> Result<(), Flaw> {
    let last = run.times().max().unwrap_or(0);
    require!(
        last <= LAST_MS,
        "the time {last} in run.json is past the year 9999; times are in milliseconds"
    );
    Ok(())
}
