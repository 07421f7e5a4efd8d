//! Finds the certificate of a lower bound. The checker's own code tests each leaf as it is made.

mod case;
mod local;
#[cfg(test)]
mod real_coverings;

use std::io::{BufRead, BufReader, Write};

use checker::algebra::Decimal;
use checker::certificate::lower::{Case, LowerBound};
use checker::certificate::{Centres, Field, Folder, Mesh, Stored};
use checker::check::lower::Goal;
use checker::check::lower::enumerate::Quota;
use checker::check::root::Root;
use checker::check::{self, Part};
use rayon::prelude::*;

use crate::Error;
use crate::budget::Budget;
use crate::locked::LockedFolder;
use crate::progress::Progress;
use crate::session::{Missing, Outcome, Session};
use crate::settings::certificate::RADIUS_PLACES;
use crate::settings::prover::{BATCH, MAX_CASES};
use crate::solve::{Geometry, polynomial};
use case::{Obstacle, Prover};

/// What to prove.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// Prove only that no covering has a radius below this one
    #[arg(long, value_name = "RADIUS")]
    pub at_least: Option<Decimal>,
    /// The most cases to list. Each takes about 300 bytes of memory and 700 of disk
    #[arg(long, value_name = "COUNT", default_value_t = MAX_CASES)]
    pub max_cases: usize,
}

/// Why the lower bound was not proved.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The budget ended before the list of cases did.
    #[error("the time ran out while the cases were listed; raise --budget")]
    Listing,
    /// The list is longer than this limit.
    #[error(
        "it has more than {0} cases; prove a smaller bound with --at-least, or raise --max-cases if the memory allows"
    )]
    TooManyCases(usize),
    /// The budget ended with the first number of cases refuted, out of the second.
    #[error("the time ran out after {0} of {1} cases; run again to go on")]
    Refuting(usize, usize),
    /// The budget ended before the cases of an earlier run were checked again.
    #[error("the time ran out while the saved cases were checked; raise --budget")]
    Resuming,
    /// The named case has a placement with this smaller radius.
    #[error(
        "it is false: case {0} has a covering of radius about {1:.12} (found in floats, and not certified)"
    )]
    False(String, f64),
    /// The named case can be neither refuted nor shown to be better.
    #[error("case {0} comes too close to the bound; --at-least proves a slightly smaller one")]
    Tie(String),
    /// The local theorem rests on spare equations, which only part 1 can prove.
    #[error("for this covering it needs the polynomial: {0}")]
    NeedsPolynomial(polynomial::Failure),
}

/// Adds a lower bound to a solved folder, or carries on with an unfinished one.
pub fn prove(
    folder: &Folder,
    options: &Options,
    budget: &Budget,
    progress: &Progress,
) -> Result<Outcome, Error> {
    budget.start();
    let not_solved = || Error::NotSolved(folder.root().into());
    if !folder.has(Centres::FILE) {
        return Err(not_solved());
    }
    let mut command = "prove".to_owned();
    if let Some(radius) = &options.at_least {
        radius.clone().storable().ok_or(Error::BoundOutOfRange)?;
        command += &format!(" --at-least {radius}");
    }
    let (folder, run) = LockedFolder::open(folder)?;
    let run = run.ok_or_else(not_solved)?;
    let mut session = Session {
        folder: &folder,
        budget,
        progress,
        run,
        command,
    };
    let root = checked_root(&folder)?;
    if claims_enough(&folder, &root, options)? {
        let verdict = check::verify(&folder)?;
        if !matches!(verdict.lower_bound, Part::False(_)) {
            return session.already_done(verdict);
        }
    }
    let failure = match add_lower_bound(&mut session, &root, options)? {
        Some(Failure::Tie(_)) if options.at_least.is_none() && !root.satisfies_stress() => {
            match add_polynomial(&mut session, root)? {
                Some(failure) => Some(Failure::NeedsPolynomial(failure)),
                None => add_lower_bound(&mut session, &checked_root(&folder)?, options)?,
            }
        }
        failure => failure,
    };
    session.finish(failure.map(Missing::LowerBound))
}

/// The folder's root. The field is slow to check, so it is read only if the local theorem needs it.
fn checked_root(folder: &Folder) -> Result<Root, Error> {
    let mut root = Root::check(&folder.load()?)?;
    if !root.satisfies_stress() && folder.has(Field::FILE) {
        check::field::check(&mut root, &folder.load()?)?;
    }
    Ok(root)
}

/// Whether the folder already claims a bound as strong as the one that is asked for.
fn claims_enough(folder: &LockedFolder, root: &Root, options: &Options) -> Result<bool, Error> {
    let [own, _] = root.radius().rounded_ends(RADIUS_PLACES);
    Ok(match (folder.load_own()?, &options.at_least) {
        (Some(LowerBound::Optimal { .. }), None) => true,
        (Some(LowerBound::Optimal { .. }), Some(wanted)) => own >= *wanted,
        (Some(LowerBound::AtLeast { radius }), Some(wanted)) => radius >= *wanted,
        _ => false,
    })
}

fn add_polynomial(session: &mut Session, root: Root) -> Result<Option<polynomial::Failure>, Error> {
    let (centres, covering): (Centres, _) = (session.folder.load()?, session.folder.load()?);
    let float = |x: &Decimal| x.to_string().parse().expect("a decimal is a float");
    let start: Vec<f64> = centres.midpoint.iter().map(float).collect();
    polynomial::add(
        session,
        Geometry {
            centres,
            covering,
            root,
        },
        &start,
    )
}

/// Lists the cases and refutes them. The claim is saved only if all are refuted.
fn add_lower_bound(
    session: &mut Session,
    root: &Root,
    options: &Options,
) -> Result<Option<Failure>, Error> {
    let Session {
        folder,
        budget,
        progress,
        ..
    } = *session;
    let claim = match options.at_least.clone() {
        Some(radius) => LowerBound::AtLeast { radius },
        None => LowerBound::Optimal {
            local: session.stage("local theorem", || local::best_theorem(root))?,
        },
    };
    let (goal, deadline) = (Goal::new(root, &claim)?, budget.start());
    let is_out_of_time = || deadline.has_passed();
    let quota = Quota::new(options.max_cases, &is_out_of_time);
    progress.begin("enumeration", 0);
    let cases = match session.stage("enumeration", || goal.cases(&quota))? {
        Some(cases) => cases,
        None if quota.is_exceeded() => return Ok(Some(Failure::TooManyCases(options.max_cases))),
        None => return Ok(Some(Failure::Listing)),
    };
    let prover = Prover {
        goal: &goal,
        optimum: local::stressed_points(root),
        deadline,
    };
    let failure = session.stage("refutation", || {
        refute_all(folder, &prover, &cases, progress)
    })??;
    if failure.is_none() {
        let _whole = budget.uninterrupted();
        folder.finish_cases(&claim)?;
    }
    Ok(failure)
}

/// Cuts the unfinished file back to the lines that still refute their cases, and counts those.
/// If the time runs out first, it changes nothing and returns `None`.
fn resume(file: &fs_err::File, prover: &Prover, cases: &[Mesh]) -> Result<Option<usize>, Error> {
    let (mut reader, mut line) = (BufReader::new(file), Vec::new());
    let (mut done, mut length) = (0, 0);
    for mesh in cases {
        line.clear();
        reader.read_until(b'\n', &mut line)?;
        let refutes = |case: Case| {
            case.case == mesh.name() && prover.goal.check_case(mesh, &case.steps).is_ok()
        };
        if !(line.ends_with(b"\n") && serde_json::from_slice(&line).is_ok_and(refutes)) {
            break;
        }
        if prover.deadline.has_passed() {
            return Ok(None);
        }
        (done, length) = (done + 1, length + line.len() as u64);
    }
    file.set_len(length)?;
    Ok(Some(done))
}

/// Refutes the cases in order. Returns the reason if it has to stop.
fn refute_all(
    folder: &LockedFolder,
    prover: &Prover,
    cases: &[Mesh],
    progress: &Progress,
) -> Result<Option<Failure>, Error> {
    progress.begin("refutation", cases.len());
    let mut file = folder.unfinished_cases()?;
    let Some(mut done) = resume(&file, prover, cases)? else {
        return Ok(Some(Failure::Resuming));
    };
    progress.advance(done);
    for batch in cases[done..].chunks(BATCH) {
        let line = |mesh: &Mesh| {
            let steps = prover.refute(mesh)?;
            progress.advance(1);
            let case = Case {
                case: mesh.name(),
                steps,
            };
            Ok(serde_json::to_string(&case).expect("a case is plain data") + "\n")
        };
        let lines: Vec<Result<String, Obstacle>> =
            batch.par_iter().with_max_len(8).map(line).collect();
        let finished: Vec<&str> = lines
            .iter()
            .map_while(|line| line.as_deref().ok())
            .collect();
        file.write_all(finished.concat().as_bytes())?;
        file.sync_data()?;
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
                Obstacle::Covering(radius) => Failure::False(mesh.name(), radius),
                Obstacle::Tie => Failure::Tie(mesh.name()),
                Obstacle::OutOfTime => Failure::Refuting(done, cases.len()),
            }));
        }
    }
    Ok(None)
}
