//! From n alone to a covering, its exact centres and the minimal polynomial of its radius.

mod conjugates;
mod contacts;
mod drawing;
mod field;
mod geometry;
mod lattice;
mod minimal;
mod newton;
mod relation;

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::algebra::Poly;
use crate::certificate::folder::{COEFFICIENTS, DRAWING, FINGERPRINT, RADIUS};
use crate::certificate::run::Run;
use crate::certificate::{Centres, Covering, Field, Folder, MAX_DISKS, Minimality, Stored};
use crate::check::{self, Level, coverage};
use crate::numeric::Vector;
use crate::progress::{Deadline, Progress};
use crate::search::{self, Layout};
use crate::session::{Error, Outcome, Session};
use conjugates::Stop;
use contacts::Contacts;
use field::Numbers;
use geometry::Geometry;

/// The places of `radius.txt`.
const RADIUS_PLACES: usize = 50;
/// The degrees at which lattice reduction is quicker than continuation.
const SMALL_DEGREES: [usize; 2] = [6, 20];
/// The degrees at which it is tried where continuation cannot serve.
const FALLBACK_DEGREES: [usize; 3] = [20, 42, 64];

/// How to solve.
#[derive(Clone, Debug)]
pub struct Options {
    /// The number of random starts, if not the default for this n.
    pub starts: Option<usize>,
    /// The seed of the starts, if not 0.
    pub seed: Option<u64>,
    /// The time allowed for the minimal polynomial.
    pub budget: Duration,
}

/// The best covering that the search found. It is a checkpoint, and claims nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Found {
    /// The number of starts.
    pub starts: usize,
    /// Their seed.
    pub seed: u64,
    /// The centres.
    pub centres: Vec<[f64; 2]>,
}

impl Stored for Found {
    const FILE: &str = "search.json";
}

/// Solves for `n` disks into a folder, or carries on from what the folder already holds.
pub fn solve(
    n: usize,
    folder: &Folder,
    options: &Options,
    progress: &Progress,
) -> Result<Outcome, Error> {
    if !(1..=MAX_DISKS).contains(&n) {
        return Err(Error::Refused(format!("n must be from 1 to {MAX_DISKS}")));
    }
    let saved: Option<Found> = folder.load_if_present()?;
    let starts = options
        .starts
        .or(saved.as_ref().map(|found| found.starts))
        .unwrap_or(search::default_starts(n));
    let seed = options
        .seed
        .or(saved.as_ref().map(|found| found.seed))
        .unwrap_or(0);
    let command = format!(
        "solve {n} --starts {starts} --seed {seed} --budget {}ms",
        options.budget.as_millis()
    );
    let mut session = Session::new(folder, open(n, folder)?, command, progress)?;
    if let Some(found) = saved
        .as_ref()
        .filter(|found| (found.starts, found.seed) != (starts, seed))
    {
        let (path, Found { starts, seed, .. }) = (folder.root().display(), found);
        return Err(Error::Refused(format!(
            "{path} holds a search with --starts {starts} --seed {seed}; use another folder"
        )));
    }
    let verdict = (folder.has(FINGERPRINT) && folder.has(DRAWING))
        .then(|| check::verify(folder))
        .transpose()?;
    if let Some(verdict) = verdict.filter(|verdict| verdict.reaches(Level::Upper)) {
        return session.already_done(verdict);
    }

    let found = match saved {
        Some(found) => found,
        None => {
            let centres = session.stage("search", || best_centres(n, starts, seed, progress))?;
            let Some(centres) = centres else {
                return session.finish(Some(format!(
                    "no covering was found in {starts} starts; raise --starts"
                )));
            };
            let found = Found {
                starts,
                seed,
                centres,
            };
            folder.save(&found)?;
            found
        }
    };
    let Some((contacts, geometry)) =
        session.stage("centres and coverage", || certify(n, &found))?
    else {
        return Err(Error::Refused(format!(
            "{} is not a covering by {n} disks; use another folder",
            Found::FILE
        )));
    };
    folder.write(
        RADIUS,
        &geometry.root.radius().rounded_ends(RADIUS_PLACES)[0].plain(),
    )?;
    folder.save(&geometry.centres)?;
    folder.save(&geometry.covering)?;
    folder.write(DRAWING, &drawing::draw(&contacts))?;
    if n > 2 && contacts.nodes.is_empty() {
        let missing = "the contact system is degenerate, so the radius is only a fraction just above the optimum's, and it has no polynomial";
        return session.finish(Some(missing.to_owned()));
    }

    let deadline = Deadline::after(options.budget);
    let missing = match session.stage("polynomial", || {
        algebra(&contacts, folder, deadline, progress)
    })? {
        Ok(algebra) => save_algebra(folder, geometry, algebra)
            .err()
            .map(|error| format!("the polynomial: {error}")),
        Err(reason) => Some(format!("the polynomial and its proofs: {reason}")),
    };
    session.finish(missing)
}

/// The folder's log, or a new one. Files that no run of ours wrote are never overwritten.
fn open(n: usize, folder: &Folder) -> Result<Run, Error> {
    let path = folder.root().display();
    if let Some(run) = folder.load_if_present::<Run>()? {
        return match run.n == n {
            true => Ok(run),
            false => Err(Error::Refused(format!(
                "{path} holds a run with {} disks; use another folder",
                run.n
            ))),
        };
    }
    let written = [
        COEFFICIENTS,
        RADIUS,
        FINGERPRINT,
        DRAWING,
        Centres::FILE,
        Covering::FILE,
        Field::FILE,
        Minimality::FILE,
    ];
    if let Some(file) = written.iter().find(|file| folder.has(file)) {
        return Err(Error::Refused(format!(
            "{path} holds a {file} but no {}; use another folder",
            Run::FILE
        )));
    }
    fs_err::create_dir_all(folder.root())?;
    let given: Vec<&str> = [Found::FILE, conjugates::Saved::FILE]
        .into_iter()
        .filter(|file| folder.has(file))
        .collect();
    let starting_materials = match given.is_empty() {
        true => "n alone: no known configuration, radius or polynomial".to_owned(),
        false => format!("n, and a given {}", given.join(" and ")),
    };
    Ok(Run {
        n,
        starting_materials,
        stages: Vec::new(),
    })
}

fn best_centres(n: usize, starts: usize, seed: u64, progress: &Progress) -> Option<Vec<[f64; 2]>> {
    if n <= 2 {
        return Some(vec![[0.0; 2]; n]);
    }
    Some(
        search::search(n, starts, seed, progress)
            .first()?
            .centres()
            .iter()
            .map(|centre| [centre.re, centre.im])
            .collect(),
    )
}

fn certify(n: usize, found: &Found) -> Option<(Contacts, Geometry)> {
    let with_geometry =
        |contacts: Contacts| Geometry::certify(&contacts).map(|geometry| (contacts, geometry));
    if n <= 2 {
        return with_geometry(Contacts::concentric(n));
    }
    let centres: Vec<Vector> = found
        .centres
        .iter()
        .map(|&[x, y]| Vector::new(x, y))
        .collect();
    let layout = (centres.len() == n).then(|| Layout::settle(&centres))??;
    Contacts::find(layout.clone())
        .and_then(with_geometry)
        .or_else(|| with_geometry(Contacts::none(layout)))
}

/// The root's number field, and the minimal polynomial of the radius with its proofs.
struct Algebra {
    field: Field,
    polynomial: Poly,
    minimality: Minimality,
}

fn algebra(
    contacts: &Contacts,
    folder: &Folder,
    deadline: Deadline,
    progress: &Progress,
) -> Result<Algebra, String> {
    let equations = contacts.frame.square_system(&contacts.spare);
    let mut numbers =
        Numbers::new(&contacts.frame, &equations, &contacts.root).ok_or("the root is singular")?;
    progress.begin("polynomial", 0);
    let (field, multiple) = match relation::by_lattices(&mut numbers, &SMALL_DEGREES, deadline) {
        Some(found) => found,
        None if deadline.has_passed() => return Err("the time ran out; raise --budget".to_owned()),
        None => match conjugates::by_conjugates(contacts, &mut numbers, folder, deadline, progress)
        {
            Ok(found) => found,
            Err(stop @ (Stop::Degenerate | Stop::Outside(_))) => {
                relation::by_lattices(&mut numbers, &FALLBACK_DEGREES, deadline)
                    .ok_or(stop.to_string())?
            }
            Err(stop) => return Err(stop.to_string()),
        },
    };
    progress.begin("irreducibility", 0);
    let (polynomial, minimality) =
        minimal::of_radius(&mut numbers, &multiple).ok_or("it could not be factored")?;
    Ok(Algebra {
        field,
        polynomial,
        minimality,
    })
}

/// Writes the algebra once the checker has accepted it, and drops the covering's margin.
fn save_algebra(
    folder: &Folder,
    mut geometry: Geometry,
    algebra: Algebra,
) -> Result<(), check::Flaw> {
    let exact = check::field::check(&mut geometry.root, &algebra.field)?;
    check::polynomial::check(&exact, &algebra.polynomial, &algebra.minimality)?;
    let fingerprint = check::polynomial::fingerprint(&geometry.root, &algebra.polynomial)?;
    folder.save(&algebra.field)?;
    folder.save(&algebra.minimality)?;
    folder.write(COEFFICIENTS, &fingerprint.answer.coefficients_json())?;
    folder.write(FINGERPRINT, &fingerprint.sha256)?;
    if folder.has(conjugates::CANDIDATE) {
        fs_err::remove_file(folder.path(conjugates::CANDIDATE))?;
    }
    geometry.covering.margin = None;
    coverage::check(&geometry.root, &geometry.covering)?;
    Ok(folder.save(&geometry.covering)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_routes_give_one_polynomial_and_a_field_that_checks() {
        let (progress, deadline) = (Progress::silent(), Deadline::after(Duration::MAX));
        let starts = search::default_starts(12);
        let centres = best_centres(12, starts, 0, &progress).unwrap();
        let (contacts, geometry) = certify(
            12,
            &Found {
                starts,
                seed: 0,
                centres,
            },
        )
        .unwrap();
        let equations = contacts.frame.square_system(&contacts.spare);
        let numbers = &mut Numbers::new(&contacts.frame, &equations, &contacts.root).unwrap();
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder::new(scratch.path());
        let routes = [
            relation::by_lattices(numbers, &FALLBACK_DEGREES[2..], deadline).unwrap(),
            conjugates::by_conjugates(&contacts, numbers, &folder, deadline, &progress).unwrap(),
        ];
        let [first, second] = routes.map(|(field, multiple)| {
            let exact = check::field::check(&mut geometry.root.clone(), &field).unwrap();
            let (polynomial, minimality) = minimal::of_radius(numbers, &multiple).unwrap();
            check::polynomial::check(&exact, &polynomial, &minimality).unwrap();
            polynomial
        });
        assert_eq!((first.degree(), &first), (37, &second));
    }
}
