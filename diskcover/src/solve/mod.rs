//! From n alone to a covering, its exact centres and the minimal polynomial of its radius.

mod conjugates;
mod contacts;
mod drawing;
mod field;
mod geometry;
mod lattice;
mod minimal;
mod newton;
pub mod polynomial;
mod relation;

use std::num::NonZeroUsize;

use checker::certificate::folder::{DRAWING, FINGERPRINT, RADIUS};
use checker::certificate::run::Run;
use checker::certificate::{Centres, Covering, Field, Folder, MAX_DISKS, Stored};
use checker::check;
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::locked::LockedFolder;
use crate::numeric::Vector;
use crate::progress::Progress;
use crate::search::{self, Layout};
use crate::session::{Missing, Outcome, Session};
use crate::settings::certificate::RADIUS_PLACES;
use crate::{Error, Level};
use conjugates::SavedSolutions;
use contacts::Contacts;
pub use contacts::Degeneracy;

pub(crate) use geometry::Geometry;

/// How to search.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// The number of random starts [default: grows with n]
    #[arg(long)]
    pub starts: Option<NonZeroUsize>,
    /// The seed of the starts [default: 0]
    #[arg(long)]
    pub seed: Option<u64>,
}

/// A search, and the best covering that it found. It is a checkpoint, and claims nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct SavedSearch {
    starts: usize,
    seed: u64,
    centres: Vec<[f64; 2]>,
}

impl Stored for SavedSearch {
    const FILE: &str = "search.json";
}

/// Solves for `n` disks into a folder, or carries on from what the folder already holds.
/// The budget starts once the covering is certified, so even a budget of nothing gives a covering.
pub fn solve(
    n: usize,
    folder: &Folder,
    options: &Options,
    budget: &Budget,
    progress: &Progress,
) -> Result<Outcome, Error> {
    if !(1..=MAX_DISKS).contains(&n) {
        return Err(Error::DisksOutOfRange);
    }
    let (folder, run) = LockedFolder::open(folder)?;
    let run = match run {
        Some(run) if run.n != n => return Err(Error::OtherRun(folder.root().into(), run.n)),
        Some(run) => run,
        None => new_log(n, &folder)?,
    };
    let search = saved_or_new_search(n, &folder, options)?;
    let command = format!(
        "solve {n} --starts {} --seed {}",
        search.starts, search.seed
    );
    let mut session = Session {
        folder: &folder,
        budget,
        progress,
        run,
        command,
    };
    if folder.has(FINGERPRINT) && folder.has(DRAWING) {
        budget.start();
        let verdict = check::verify(&folder)?;
        if verdict.is_sound() && Level::Upper.lacks(&verdict).is_empty() {
            return session.already_done(verdict);
        }
    }
    let missing = add_upper_bound(&mut session, search)?;
    session.finish(missing)
}

/// A log with no stage yet, which names the checkpoints that the user brought.
fn new_log(n: usize, folder: &LockedFolder) -> Result<Run, Error> {
    let mut given = Vec::new();
    given.extend(folder.load_own::<SavedSearch>()?.map(|_| SavedSearch::FILE));
    given.extend(
        folder
            .load_own::<SavedSolutions>()?
            .map(|_| SavedSolutions::FILE),
    );
    let starting_materials = if given.is_empty() {
        "n alone: no known configuration, radius or polynomial".to_owned()
    } else {
        format!("n, and a given {}", given.join(" and "))
    };
    Ok(Run {
        n,
        starting_materials,
        stages: Vec::new(),
    })
}

/// The folder's search, if the options agree with it, or else a new one that has no centres yet.
fn saved_or_new_search(
    n: usize,
    folder: &LockedFolder,
    options: &Options,
) -> Result<SavedSearch, Error> {
    let starts = options.starts.map(NonZeroUsize::get);
    let Some(saved) = folder.load_own::<SavedSearch>()? else {
        return Ok(SavedSearch {
            starts: starts.unwrap_or(search::default_starts(n)),
            seed: options.seed.unwrap_or(0),
            centres: Vec::new(),
        });
    };
    if starts.is_some_and(|starts| starts != saved.starts)
        || options.seed.is_some_and(|seed| seed != saved.seed)
    {
        return Err(Error::OtherSearch(
            folder.root().into(),
            saved.starts,
            saved.seed,
        ));
    }
    Ok(saved)
}

/// Adds parts 2, 3 and 1, in that order, as far as they can be reached.
fn add_upper_bound(
    session: &mut Session,
    mut search: SavedSearch,
) -> Result<Option<Missing>, Error> {
    let (n, folder, progress) = (session.run.n, session.folder, session.progress);
    let is_new = !folder.has(SavedSearch::FILE);
    if is_new {
        let found = session.stage("search", || {
            best_centres(n, search.starts, search.seed, progress)
        })?;
        let Some(centres) = found else {
            return Ok(Some(Missing::Covering(search.starts)));
        };
        search.centres = centres;
    }
    let (contacts, geometry, degeneracy) =
        session.stage("centres and coverage", || certify(n, &search.centres))??;
    if is_new {
        // A lower bound in the folder would be lost with the centres that it is about.
        if folder.has(Centres::FILE) && !folder.holds(Centres::FILE, &geometry.centres.to_json()) {
            return Err(Error::OtherCovering(folder.root().into()));
        }
        folder.save(&search)?;
    }
    save_geometry(session, &contacts, &geometry)?;
    if let Some(degeneracy) = degeneracy {
        return Ok(Some(Missing::Contacts(degeneracy)));
    }
    Ok(polynomial::add(session, geometry, &contacts.root)?.map(Missing::Polynomial))
}

fn best_centres(n: usize, starts: usize, seed: u64, progress: &Progress) -> Option<Vec<[f64; 2]>> {
    if n <= 2 {
        return Some(vec![[0.0; 2]; n]);
    }
    let optima = search::search(n, starts, seed, progress);
    let centres = optima.first()?.centres().iter();
    Some(centres.map(|centre| [centre.re, centre.im]).collect())
}

/// Certifies the local optimum near the centres. If its contact system is degenerate, the covering
/// is certified as it stands, and the reason comes with it.
fn certify(
    n: usize,
    centres: &[[f64; 2]],
) -> Result<(Contacts, Geometry, Option<Degeneracy>), Error> {
    let with_geometry = |contacts: Contacts, degeneracy| {
        Geometry::certify(&contacts).map(|geometry| (contacts, geometry, degeneracy))
    };
    let certified = if n <= 2 {
        with_geometry(Contacts::concentric(n), None)
    } else {
        let centres: Vec<Vector> = centres.iter().map(|&[x, y]| Vector::new(x, y)).collect();
        if centres.len() != n {
            return Err(Error::NotACovering(n));
        }
        let layout = Layout::settle(&centres).ok_or(Error::NotACovering(n))?;
        Contacts::find(layout.clone())
            .and_then(|contacts| with_geometry(contacts, None))
            .or_else(|degeneracy| with_geometry(Contacts::none(layout), Some(degeneracy)))
    };
    certified.map_err(|_| Error::NotACovering(n))
}

fn save_geometry(session: &Session, contacts: &Contacts, geometry: &Geometry) -> Result<(), Error> {
    let (folder, _whole) = (session.folder, session.budget.uninterrupted());
    let [radius, _] = geometry.root.radius().rounded_ends(RADIUS_PLACES);
    folder.add(RADIUS, &radius.plain())?;
    folder.save(&geometry.centres)?;
    // A covering that was saved with the field has no margin, and must not get one back.
    if !(folder.has(Covering::FILE) && folder.has(Field::FILE)) {
        folder.save(&geometry.covering)?;
    }
    // The drawing claims nothing, so one that the user has restyled stays.
    if !folder.has(DRAWING) {
        folder.add(DRAWING, &drawing::draw(contacts))?;
    }
    Ok(())
}
