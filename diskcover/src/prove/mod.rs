//! Finds the certificate of a lower bound. The checker's own code tests each leaf as it is made.

mod case;
mod local;

use std::io::{self, BufRead, BufReader, Write};
use std::time::Duration;

use rayon::prelude::*;

use crate::algebra::Decimal;
use crate::certificate::lower::{CASES, Case, LowerBound};
use crate::certificate::{Centres, Field, Folder, Mesh, Stored};
use crate::check::lower::Goal;
use crate::check::root::Root;
use crate::check::{self, Flaw};
use crate::progress::{Deadline, Progress};
use crate::session::{Error, Outcome, Session};
use case::{Obstacle, Prover};

/// The cases that are refuted so far. It claims nothing until it is renamed.
pub const UNFINISHED_CASES: &str = "cases.unfinished.jsonl";
/// The cases that are refuted between two writes.
const BATCH: usize = 2048;

/// What to prove.
#[derive(Clone, Debug)]
pub struct Options {
    /// A radius to prove as the lower bound, in place of the folder's own.
    pub at_least: Option<Decimal>,
    /// The time allowed.
    pub budget: Duration,
}

/// Adds a lower bound to a solved folder, or carries on with an unfinished one.
pub fn prove(folder: &Folder, options: &Options, progress: &Progress) -> Result<Outcome, Error> {
    let refuse = |flaw: Flaw| Error::Refused(flaw.to_string());
    if !folder.has(Centres::FILE) {
        return Err(Error::Refused(format!(
            "{} has no {}; run `diskcover solve` first",
            folder.root().display(),
            Centres::FILE
        )));
    }
    let at_least = options
        .at_least
        .iter()
        .map(|radius| format!(" --at-least {radius}"))
        .collect::<String>();
    let mut session = Session::new(
        folder,
        folder.load()?,
        format!("prove{at_least} --budget {}ms", options.budget.as_millis()),
        progress,
    )?;
    let mut root = Root::check(&folder.load()?).map_err(refuse)?;
    if !root.satisfies_all() && folder.has(Field::FILE) {
        check::field::check(&mut root, &folder.load()?).map_err(refuse)?;
    }
    let is_enough = match (folder.load(), &options.at_least) {
        (Ok(LowerBound::AtLeast { radius }), Some(wanted)) => radius >= *wanted,
        (Ok(LowerBound::Optimal { .. }), wanted) => wanted
            .as_ref()
            .is_none_or(|wanted| *wanted < root.radius().rounded_ends(50)[0]),
        _ => false,
    };
    if let Some(verdict) = is_enough
        .then(|| check::verify(folder))
        .transpose()?
        .filter(|verdict| verdict.is_sound())
    {
        return session.already_done(verdict);
    }

    let deadline = Deadline::after(options.budget);
    let claim = match options.at_least.clone() {
        Some(radius) => LowerBound::AtLeast {
            radius: radius
                .storable()
                .ok_or(Error::Refused("the bound is out of range".to_owned()))?,
        },
        None => LowerBound::Optimal {
            local: session.stage("local theorem", || local::best_theorem(&root))?,
        },
    };
    let goal = Goal::new(&root, &claim).map_err(refuse)?;
    progress.begin("enumeration", 0);
    let Some(cases) = session.stage("enumeration", || {
        goal.cases_unless(&|| deadline.has_passed())
    })?
    else {
        return session.finish(Some(
            "the lower bound: the time ran out while the cases were listed; raise --budget"
                .to_owned(),
        ));
    };
    let prover = Prover {
        goal: &goal,
        optimum: local::stressed_points(&root),
        deadline,
    };
    let missing = session.stage("refutation", || {
        refute_all(folder, &prover, &cases, progress)
    })??;
    if missing.is_none() {
        fs_err::rename(folder.path(UNFINISHED_CASES), folder.path(CASES))?;
        folder.save(&claim)?;
    }
    drop(cases);
    session.finish(missing.map(|reason| format!("the lower bound: {reason}")))
}

/// Opens the unfinished file, cut back to the lines that still refute their cases, and counts those.
fn resume(folder: &Folder, goal: &Goal, cases: &[Mesh]) -> io::Result<(fs_err::File, usize)> {
    let file = fs_err::OpenOptions::new()
        .create(true)
        .read(true)
        .append(true)
        .open(folder.path(UNFINISHED_CASES))?;
    let (mut reader, mut line) = (BufReader::new(&file), Vec::new());
    let (mut done, mut length) = (0, 0);
    for mesh in cases {
        line.clear();
        reader.read_until(b'\n', &mut line)?;
        let refutes =
            |case: Case| case.case == mesh.name() && goal.check_case(mesh, &case.steps).is_ok();
        if !(line.ends_with(b"\n") && serde_json::from_slice(&line).is_ok_and(refutes)) {
            break;
        }
        (done, length) = (done + 1, length + line.len() as u64);
    }
    file.set_len(length)?;
    Ok((file, done))
}

/// Refutes the cases in order. Returns the reason if it has to stop.
fn refute_all(
    folder: &Folder,
    prover: &Prover,
    cases: &[Mesh],
    progress: &Progress,
) -> io::Result<Option<String>> {
    progress.begin("refutation", cases.len());
    let (mut file, mut done) = resume(folder, prover.goal, cases)?;
    progress.advance(done);
    for batch in cases[done..].chunks(BATCH) {
        let line = |mesh: &Mesh| {
            let steps = prover.refute(mesh)?;
            progress.advance(1);
            Ok(serde_json::to_string(&Case {
                case: mesh.name(),
                steps,
            })
            .expect("a case is plain data")
                + "\n")
        };
        let lines: Vec<Result<String, Obstacle>> =
            batch.par_iter().with_max_len(8).map(line).collect();
        let finished: Vec<&str> = lines
            .iter()
            .map_while(|line| line.as_deref().ok())
            .collect();
        file.write_all(finished.concat().as_bytes())?;
        done += finished.len();
        // A better covering explains a failure best, so it is reported first.
        let obstacles = batch
            .iter()
            .zip(&lines)
            .filter_map(|(mesh, line)| Some((mesh, *line.as_ref().err()?)));
        if let Some((mesh, obstacle)) =
            obstacles.min_by_key(|(_, obstacle)| !matches!(obstacle, Obstacle::Covering(_)))
        {
            return Ok(Some(match obstacle {
                Obstacle::Covering(radius) => format!(
                    "it is false: case {} has a covering of radius about {radius:.12}",
                    mesh.name()
                ),
                Obstacle::Tie => format!(
                    "case {} comes too close to the bound; --at-least proves a slightly smaller one",
                    mesh.name()
                ),
                Obstacle::OutOfTime => format!(
                    "the time ran out after {done} of {} cases; run again to go on",
                    cases.len()
                ),
            }));
        }
    }
    Ok(None)
}
