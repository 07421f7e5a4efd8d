//! The checks of the five parts of a solution. No file is taken on trust.

/// Returns a [`Flaw`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::check::Flaw(format!($($message)+)));
        }
    };
}

pub mod coverage;
pub mod field;
mod forms;
pub mod lower;
pub mod polynomial;
pub mod provenance;
pub mod root;
mod verdict;

use std::io;

use crate::algebra::Decimal;
use crate::answer::{Refusal, parse_coefficients};
use crate::certificate::folder::{COEFFICIENTS, FINGERPRINT, RADIUS};
use crate::certificate::lower::{CASES, LowerBound};
use crate::certificate::run::Run;
use crate::certificate::{Centres, Covering, Field, Folder, Minimality, Stored};
use root::Root;
pub use verdict::{Part, Verdict};

/// The fewest places in `radius.txt`.
const MIN_RADIUS_PLACES: usize = 40;

/// Why a claim is not proved.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Flaw(String);

impl From<&str> for Flaw {
    fn from(message: &str) -> Self {
        Self(message.to_owned())
    }
}

impl From<io::Error> for Flaw {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Refusal> for Flaw {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.to_string())
    }
}

/// Checks every claim in a folder. A file that is present is a claim.
///
/// It fails only if the folder holds no part of a solution.
pub fn verify(folder: &Folder) -> io::Result<Verdict> {
    let part = |files: &[&str], check: &mut dyn FnMut() -> Result<Part, Flaw>| {
        if !files.iter().any(|file| folder.has(file)) {
            return Part::Absent;
        }
        check().unwrap_or_else(|flaw| Part::False(flaw.0))
    };
    let mut verdict = Verdict::default();
    let mut root = Err(Flaw::from("it rests on the centres, which are not proved"));
    verdict.centres = part(&[Centres::FILE, RADIUS], &mut || {
        let proved = Root::check(&folder.load()?)?;
        let (disks, unknowns) = (proved.disks(), proved.frame().unknowns());
        verdict.radius = Some(stated_radius(folder, &proved)?);
        (verdict.n, root) = (Some(disks), Ok(proved));
        Ok(Part::Proved(format!(
            "{disks} disks; the box holds one root in {unknowns} unknowns"
        )))
    });
    // The polynomial comes before coverage and the lower bound, since its field proves the spare equations.
    let answer = [COEFFICIENTS, FINGERPRINT, Minimality::FILE, Field::FILE];
    verdict.polynomial = part(&answer, &mut || {
        let root = root.as_mut().map_err(|flaw| flaw.clone())?;
        let (degree, fingerprint) = check_answer(folder, root)?;
        verdict.fingerprint = Some(fingerprint);
        Ok(Part::Proved(format!(
            "degree {degree}; irreducible, with the radius as its one root in the interval"
        )))
    });
    let root = || root.as_ref().map_err(Flaw::clone);
    verdict.coverage = part(&[Covering::FILE], &mut || check_coverage(folder, root()?));
    verdict.lower_bound = part(&[LowerBound::FILE, CASES], &mut || {
        check_lower_bound(folder, root()?, &verdict.coverage)
    });
    verdict.provenance = part(&[Run::FILE], &mut || {
        let run = folder.load()?;
        let program = provenance::check(&run, verdict.n)?;
        Ok(Part::Proved(format!(
            "the log names the program ({program}), inputs and machine; its times are as stated"
        )))
    });
    if verdict.parts().iter().all(|part| *part.1 == Part::Absent) {
        let path = folder.root().display();
        let message = format!("{path} is not a folder made by `diskcover solve`");
        return Err(io::Error::new(io::ErrorKind::NotFound, message));
    }
    Ok(verdict)
}

fn check_coverage(folder: &Folder, root: &Root) -> Result<Part, Flaw> {
    let covering: Covering = folder.load()?;
    coverage::check(root, &covering)?;
    let (arcs, triangles) = (covering.rim.len(), covering.triangles.len());
    let detail = format!("{arcs} arcs and {triangles} triangles");
    Ok(match covering.margin {
        None => Part::Proved(detail),
        Some(margin) => Part::Partial(format!(
            "{detail}, with {margin} added to the squared radius"
        )),
    })
}

fn check_lower_bound(folder: &Folder, root: &Root, coverage: &Part) -> Result<Part, Flaw> {
    let claim = folder.load()?;
    // A bound that the folder's own covering beats is false, however long its cases would take to list.
    if let (LowerBound::AtLeast { radius }, Part::Proved(_) | Part::Partial(_)) = (&claim, coverage)
    {
        let [_, own] = root.radius().rounded_ends(MIN_RADIUS_PLACES);
        require!(
            *radius <= own.nudged(1),
            "the folder's own covering has a radius below {radius}"
        );
    }
    let tally = lower::check(root, &claim, &folder.path(CASES))?;
    Ok(match claim {
        LowerBound::Optimal { .. } => {
            Part::Proved(format!("no covering has a smaller radius; {tally}"))
        }
        LowerBound::AtLeast { radius } => Part::Partial(format!(
            "only that no covering has a radius below {radius}; {tally}"
        )),
    })
}

/// Reads `radius.txt`, which must be right to within one unit of its last place.
fn stated_radius(folder: &Folder, root: &Root) -> Result<Decimal, Flaw> {
    let stated = folder
        .read(RADIUS)?
        .parse()
        .ok()
        .and_then(Decimal::storable)
        .ok_or("radius.txt is not a decimal")?;
    require!(
        stated.places() >= MIN_RADIUS_PLACES,
        "radius.txt has fewer than {MIN_RADIUS_PLACES} places"
    );
    require!(
        root.radius()
            .lies_between(&stated.nudged(-1), &stated.nudged(1)),
        "radius.txt is not the root's radius"
    );
    Ok(stated)
}

/// Checks part 1, and returns the polynomial's degree and the fingerprint.
fn check_answer(folder: &Folder, root: &mut Root) -> Result<(usize, String), Flaw> {
    // The field is slow to check, so whatever can be refused at a glance is refused first.
    let polynomial = parse_coefficients(&folder.read(COEFFICIENTS)?)?;
    let minimality: Minimality = folder.load()?;
    field::enclose_ends(&minimality.interval)?;
    let exact = field::check(root, &folder.load()?)?;
    polynomial::check(&exact, &polynomial, &minimality)?;
    let fingerprint = polynomial::fingerprint(root, &polynomial)?;
    let agrees = !folder.has(FINGERPRINT) || folder.read(FINGERPRINT)?.trim() == fingerprint.sha256;
    require!(
        agrees,
        "{FINGERPRINT} is not the fingerprint of this answer"
    );
    Ok((polynomial.degree(), fingerprint.sha256))
}
