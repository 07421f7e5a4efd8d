//! The checker. It uses integers alone, calls nothing in the solver, and takes no file on trust.
#![deny(clippy::float_arithmetic)]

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
pub mod root;
mod verdict;

use std::io;

use crate::algebra::Decimal;
use crate::benchmark::answer::{Fingerprint, parse_coefficients};
use crate::certificate::folder::{COEFFICIENTS, FINGERPRINT, RADIUS};
use crate::certificate::lower::{CASES, LowerBound};
use crate::certificate::run::Run;
use crate::certificate::{Centres, Covering, Field, Folder, Minimality, Stored};
use root::Root;
pub use verdict::{Level, Part, Verdict};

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

/// Checks every claim in a folder. A file that is present is a claim.
///
/// It fails only if the folder holds no part of a solution.
pub fn verify(folder: &Folder) -> io::Result<Verdict> {
    let claims = |files: &[&str]| files.iter().any(|file| folder.has(file));
    let part = |files: &[&str], check: &mut dyn FnMut() -> Result<String, Flaw>| match claims(files)
        .then(check)
    {
        None => Part::Absent,
        Some(Ok(detail)) => Part::Proved(detail),
        Some(Err(flaw)) => Part::False(flaw.0),
    };
    let mut verdict = Verdict::default();
    let mut root = None;
    verdict.centres = part(&[Centres::FILE, RADIUS], &mut || {
        let proved = Root::check(&folder.load()?)?;
        let radius = stated_radius(folder, &proved)?;
        let detail = format!(
            "{} disks; the box holds one root in {} unknowns",
            proved.disks(),
            proved.frame().unknowns()
        );
        (verdict.n, verdict.radius, root) = (Some(proved.disks()), Some(radius), Some(proved));
        Ok(detail)
    });
    let unproved = || Flaw::from("it rests on the centres, which are not proved");
    verdict.polynomial = part(
        &[COEFFICIENTS, FINGERPRINT, Minimality::FILE, Field::FILE],
        &mut || {
            let (degree, fingerprint) = check_answer(folder, root.as_mut().ok_or_else(unproved)?)?;
            verdict.fingerprint = Some(fingerprint);
            Ok(format!(
                "degree {degree}; irreducible, with the radius as its one root in the interval"
            ))
        },
    );
    verdict.coverage = part(&[Covering::FILE], &mut || {
        let covering: Covering = folder.load()?;
        coverage::check(root.as_ref().ok_or_else(unproved)?, &covering)?;
        verdict.covers_exactly = covering.margin.is_none();
        let margin = covering.margin.map_or(String::new(), |margin| {
            format!(", with {margin} added to the squared radius")
        });
        Ok(format!(
            "{} arcs and {} triangles{margin}",
            covering.rim.len(),
            covering.triangles.len()
        ))
    });
    verdict.lower_bound = part(&[LowerBound::FILE, CASES], &mut || {
        let bound: LowerBound = folder.load()?;
        let tally = lower::check(
            root.as_ref().ok_or_else(unproved)?,
            &bound,
            &folder.path(CASES),
        )?;
        let LowerBound::AtLeast { radius } = bound else {
            verdict.is_optimal = true;
            return Ok(format!("no covering has a smaller radius; {tally}"));
        };
        Ok(format!(
            "only that no covering has a radius below {radius}; {tally}"
        ))
    });
    verdict.provenance = part(&[Run::FILE], &mut || {
        let run: Run = folder.load()?;
        require!(
            verdict.n.is_none_or(|n| n == run.n),
            "the log is of a run with {} disks",
            run.n
        );
        let first = run.stages.first().ok_or("the log has no stage")?;
        Ok(format!(
            "the log names the program ({}), inputs and machine; its times are as stated",
            first.program
        ))
    });
    if verdict
        .parts()
        .iter()
        .all(|(_, part)| **part == Part::Absent)
    {
        let message = format!(
            "{} is not a folder made by `diskcover solve`",
            folder.root().display()
        );
        return Err(io::Error::new(io::ErrorKind::NotFound, message));
    }
    Ok(verdict)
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

fn check_answer(folder: &Folder, root: &mut Root) -> Result<(usize, String), Flaw> {
    let polynomial = parse_coefficients(&folder.read(COEFFICIENTS)?)
        .map_err(|refusal| Flaw(refusal.to_string()))?;
    let exact = field::check(root, &folder.load()?)?;
    polynomial::check(&exact, &polynomial, &folder.load()?)?;
    let fingerprint: Fingerprint = polynomial::fingerprint(root, &polynomial)?;
    let agrees = !folder.has(FINGERPRINT) || folder.read(FINGERPRINT)?.trim() == fingerprint.sha256;
    require!(
        agrees,
        "{FINGERPRINT} is not the fingerprint of this answer"
    );
    Ok((polynomial.degree(), fingerprint.sha256))
}
