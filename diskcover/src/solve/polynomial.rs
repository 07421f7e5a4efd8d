//! Part 1: the root's number field, and the minimal polynomial of the radius with its proofs.
//! `docs/diskcover-polynomial.md` describes the two routes to the field.

use checker::algebra::Poly;
use checker::answer::coefficients_json;
use checker::certificate::folder::{COEFFICIENTS, FINGERPRINT};
use checker::certificate::{Field, Frame};
use checker::check::{self, Flaw, coverage};

use super::field::FieldValues;
use super::newton::Singular;
use super::{Geometry, conjugates, minimal, relation};
use crate::Error;
use crate::budget::{Budget, Deadline};
use crate::locked::{CANDIDATE, LockedFolder};
use crate::progress::Progress;
use crate::session::Session;
use crate::settings::relation::{FALLBACK_DEGREES, SMALL_DEGREES};

/// Why the polynomial was not found or not proved.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Newton's method cannot refine the root.
    #[error(transparent)]
    Singular(#[from] Singular),
    /// The budget ended during lattice reduction.
    #[error("the time ran out; raise --budget")]
    OutOfTime,
    /// Lattice reduction found no polynomial, or did not find the centres in its field.
    #[error("lattice reduction found none")]
    NoRelation,
    /// Neither route applies.
    #[error(
        "lattice reduction found none, and continuation cannot serve these contacts or their symmetry"
    )]
    Degenerate,
    /// The budget ended with this many conjugates known.
    #[error("the time ran out with {0} conjugates of the radius found; raise --budget to go on")]
    Collecting(usize),
    /// The budget ended with a candidate of this degree.
    #[error(
        "the time ran out before {CANDIDATE}, of degree {0}, was proved; raise --budget to go on"
    )]
    Proving(usize),
    /// There is a candidate of this degree, but no field to prove it in.
    #[error(
        "{CANDIDATE}, of degree {0}, is unproved, since the centres were not found in its field"
    )]
    Outside(usize),
    /// The polynomial has too many factors modulo every prime that was tried.
    #[error("it could not be factored")]
    NotFactored,
    /// No factor has the radius as a root that can be told from its others.
    #[error("no factor of it isolates the radius")]
    NotIsolated,
    /// The guess was wrong.
    #[error("the checker rejects it: {0}")]
    Rejected(#[from] Flaw),
    /// The folder could not be read or written. A command reports this as an error.
    #[error(transparent)]
    Folder(#[from] Error),
}

/// Adds part 1 to the folder, and drops the covering's margin. `root` is the root in floats.
pub(crate) fn add(
    session: &mut Session,
    geometry: Geometry,
    root: &[f64],
) -> Result<Option<Failure>, Error> {
    let Session {
        folder,
        budget,
        progress,
        ..
    } = *session;
    match session.stage("polynomial", || {
        find_and_save(geometry, root, folder, budget, progress)
    })? {
        Err(Failure::Folder(error)) => Err(error),
        result => Ok(result.err()),
    }
}

fn find_and_save(
    geometry: Geometry,
    start: &[f64],
    folder: &LockedFolder,
    budget: &Budget,
    progress: &Progress,
) -> Result<(), Failure> {
    let Geometry {
        centres,
        mut covering,
        mut root,
    } = geometry;
    let (frame, deadline) = (&centres.frame, budget.start());
    let equations = frame.square_system(&centres.spare);
    let mut values = FieldValues::new(frame, &equations, start)?;
    let (field, multiple) = find_field(frame, start, &mut values, folder, deadline, progress)?;
    progress.begin("irreducibility", 0);
    let (polynomial, minimality) = minimal::of_radius(&mut values, &multiple)?;

    // All of that is guesswork, so nothing is saved until the checker has accepted it.
    progress.begin("exact checks", 0);
    let exact = check::field::check(&mut root, &field)?;
    check::polynomial::check(&exact, &polynomial, &minimality)?;
    let fingerprint = check::polynomial::fingerprint(&root, &polynomial)?;
    covering.margin = None;
    coverage::check(&root, &covering)?;

    let _whole = budget.uninterrupted();
    folder.add(COEFFICIENTS, &coefficients_json(&polynomial))?;
    folder.add(FINGERPRINT, &fingerprint.sha256)?;
    folder.save(&field)?;
    folder.save(&minimality)?;
    folder.save(&covering)?;
    Ok(folder.remove(CANDIDATE, &coefficients_json(&multiple))?)
}

/// The field, and a polynomial that vanishes at the radius, by the quickest route that reaches them.
fn find_field(
    frame: &Frame,
    root: &[f64],
    values: &mut FieldValues,
    folder: &LockedFolder,
    deadline: Deadline,
    progress: &Progress,
) -> Result<(Field, Poly), Failure> {
    progress.begin("polynomial", 0);
    let by_lattices = relation::by_lattices(values, &SMALL_DEGREES, deadline);
    if matches!(by_lattices, Ok(_) | Err(Failure::OutOfTime)) {
        return by_lattices;
    }
    match conjugates::by_conjugates(frame, root, values, folder, deadline, progress) {
        Err(first @ (Failure::Degenerate | Failure::Outside(_))) => {
            match relation::by_lattices(values, &FALLBACK_DEGREES, deadline) {
                Err(Failure::NoRelation) => Err(first),
                result => result,
            }
        }
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use checker::certificate::Folder;

    use super::*;
    use crate::search::default_starts;
    use crate::solve::{best_centres, certify};

    #[test]
    fn both_routes_give_one_polynomial_and_a_field_that_checks() {
        let (progress, deadline) = (Progress::silent(), Budget::new(Duration::MAX).start());
        let centres = best_centres(12, default_starts(12), 0, &progress).unwrap();
        let (contacts, geometry, _) = certify(12, &centres).unwrap();
        let (frame, root) = (&contacts.frame, &contacts.root);
        let equations = frame.square_system(&contacts.spare);
        let values = &mut FieldValues::new(frame, &equations, root).unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder::new(scratch.path());
        let (folder, _) = LockedFolder::open(&folder).unwrap();
        let routes = [
            relation::by_lattices(values, &FALLBACK_DEGREES[2..], deadline),
            conjugates::by_conjugates(frame, root, values, &folder, deadline, &progress),
        ];
        let [first, second] = routes.map(Result::unwrap).map(|(field, multiple)| {
            let exact = check::field::check(&mut geometry.root.clone(), &field).unwrap();
            let (polynomial, minimality) = minimal::of_radius(values, &multiple).unwrap();
            check::polynomial::check(&exact, &polynomial, &minimality).unwrap();
            polynomial
        });
        assert_eq!((first.degree(), &first), (37, &second));
    }
}
