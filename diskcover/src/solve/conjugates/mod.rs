//! The number field of a root of large degree, from all its complex conjugates.
//!
//! Continuation finds them in floats, Newton's method refines them, and their symmetric functions
//! are recognised as fractions. All of that is guesswork, which the checker confirms or rejects.

mod folded;
mod long;
mod monodromy;
mod product;
mod reduced;
mod span;
mod tracker;

use checker::algebra::{Poly, RationalPoly};
use checker::answer::coefficients_json;
use checker::certificate::system::Equation;
use checker::certificate::{Field, Frame, Stored};
use num_complex::Complex64;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::field::{FieldValues, Generator};
use super::newton::{FixedComplex, evaluate, rescaled, to_float};
use super::polynomial::Failure;
use crate::budget::Deadline;
use crate::locked::{CANDIDATE, LockedFolder};
use crate::progress::Progress;
use folded::Folded;
use monodromy::Monodromy;
use product::{Leaf, ProductTree, has_rational_trace};
use reduced::Reduced;
use span::Span;

/// A squared radius whose imaginary part is this small, relatively, is real.
const REAL: f64 = 1e-9;
/// The places that are tried for the values, in quarters of the polynomial's height.
const VALUE_PLACES: [usize; 3] = [16, 24, 36];
/// The places that every guess has to spare.
const SPARE_PLACES: usize = 192;

/// The solutions of the reduced system that are found so far. It is a checkpoint, and claims nothing.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedSolutions {
    solutions: Vec<Vec<[f64; 2]>>,
}

impl Stored for SavedSolutions {
    const FILE: &str = "conjugates.json";
}

/// A regular root of the folded system. Unless it is real, it stands for its complex conjugate too.
struct Conjugate {
    root: Vec<Complex64>,
    is_real: bool,
    /// The field's generator at this root, to many places.
    generator: FixedComplex,
}

fn leaves<'a>(
    roots: &[Conjugate],
    digits: impl Iterator<Item = &'a FixedComplex>,
) -> Vec<Leaf<'a>> {
    let leaf = |(root, own): (_, &Conjugate)| Leaf {
        root,
        is_real: own.is_real,
    };
    digits.zip(roots).map(leaf).collect()
}

/// The search for the conjugates of one root.
struct Search<'a> {
    reduced: Reduced,
    folded: Folded,
    /// The field's generator, and its value in terms of the unknowns.
    generator: Generator,
    formula: Equation,
    folder: &'a LockedFolder<'a>,
    deadline: Deadline,
    progress: &'a Progress,
}

/// The field, and a polynomial that vanishes at the radius.
pub fn by_conjugates(
    frame: &Frame,
    root: &[f64],
    numbers: &mut FieldValues,
    folder: &LockedFolder,
    deadline: Deadline,
    progress: &Progress,
) -> Result<(Field, Poly), Failure> {
    let (generator, formula) = numbers.simplest_generator(root);
    let search = Search {
        reduced: Reduced::new(frame, root).ok_or(Failure::Degenerate)?,
        folded: Folded::new(frame, root).ok_or(Failure::Degenerate)?,
        generator,
        formula,
        folder,
        deadline,
        progress,
    };
    let (roots, modulus) = search.collect()?;
    let multiple = search.generator.polynomial_in_radius(&modulus);
    folder.add(CANDIDATE, &coefficients_json(&multiple))?;

    let span = search.span(numbers, &roots);
    for quarters in VALUE_PLACES {
        let places = modulus.height() * quarters / 4 + SPARE_PLACES;
        if let Some(values) = search.express(numbers, &roots, &modulus, &span.basis, places) {
            let field = numbers.field(&search.generator, modulus, values, span.combinations);
            return Ok((field?, multiple));
        }
        if deadline.has_passed() {
            return Err(Failure::Proving(multiple.degree()));
        }
    }
    Err(Failure::Outside(multiple.degree()))
}

impl Search<'_> {
    /// Collects roots until their generators are the roots of an integer polynomial, and returns that too.
    fn collect(&self) -> Result<(Vec<Conjugate>, Poly), Failure> {
        let mut monodromy = Monodromy::new(&self.reduced).ok_or(Failure::Degenerate)?;
        for pairs in self
            .folder
            .load_own::<SavedSolutions>()?
            .unwrap_or_default()
            .solutions
        {
            monodromy.recall(
                pairs
                    .iter()
                    .map(|&[re, im]| Complex64::new(re, im))
                    .collect(),
            );
        }
        let (mut roots, mut seen, mut places, mut idle_rounds) = (Vec::new(), 0, 0, 0);
        loop {
            let solutions = monodromy.solutions();
            // If loops keep bringing nothing new, it may be digits that are lacking.
            idle_rounds += usize::from(seen == solutions.len());
            let needed = self.places_for(solutions.len(), idle_rounds);
            if places < needed {
                (roots, seen, places) = (Vec::new(), 0, needed + needed / 16);
            }
            self.progress
                .begin("digits of the conjugates", solutions.len() - seen);
            roots.par_extend(
                solutions[seen..]
                    .par_iter()
                    .filter_map(|x| self.conjugate(x, places)),
            );
            seen = solutions.len();
            let angle = |root: &Conjugate| {
                let [re, im] =
                    [&root.generator.re, &root.generator.im].map(|x| to_float(x, places));
                im.atan2(re).abs()
            };
            roots.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
            let leaves = leaves(&roots, roots.iter().map(|root| &root.generator));
            let is_whole = !self.deadline.has_passed() && has_rational_trace(&leaves, places);
            if let Some(modulus) = is_whole
                .then(|| ProductTree::new(&leaves, places).polynomial())
                .flatten()
            {
                return Ok((roots, modulus));
            }

            self.progress.begin("conjugates", 0);
            monodromy.extend(self.deadline, self.progress);
            self.progress.note(&monodromy.to_string());
            let pairs = |x: &Vec<Complex64>| x.iter().map(|z| [z.re, z.im]).collect();
            let solutions = monodromy.solutions().iter().map(pairs).collect();
            self.folder.save(&SavedSolutions { solutions })?;
            if self.deadline.has_passed() {
                return Err(Failure::Collecting(monodromy.solutions().len()));
            }
        }
    }

    /// The binary places that the polynomial of this many conjugates should need.
    fn places_for(&self, conjugates: usize, idle_rounds: usize) -> usize {
        // Heights run to about 1.2 bits a degree for the radius, and 2.8 for its square.
        let bits_per_degree = if self.generator == Generator::Radius {
            1.5
        } else {
            4.0
        };
        let height = (bits_per_degree * conjugates as f64) as usize;
        // The places double after three rounds that brought nothing new, and treble after six.
        let factor = 1 + (idle_rounds / 3).min(2);
        height * factor + SPARE_PLACES
    }

    /// Refines a solution, unless its complex conjugate stands for it, or it is too degenerate to be one of ours.
    fn conjugate(&self, solution: &[Complex64], places: usize) -> Option<Conjugate> {
        self.progress.advance(1);
        let t = self.reduced.squared_radius(solution);
        if t.im < -REAL * t.norm()
            || self.deadline.has_passed()
            || self.reduced.merges_nodes(solution)
        {
            return None;
        }
        let root = self
            .folded
            .with_stress(&[self.reduced.positions(solution), vec![t]].concat())?;
        let unknowns = self.folded.unknowns(&root, places)?;
        Some(Conjugate {
            generator: self.generator_at(&unknowns, places),
            root,
            is_real: t.im <= REAL * t.norm(),
        })
    }

    fn generator_at(&self, unknowns: &[FixedComplex], places: usize) -> FixedComplex {
        rescaled(&evaluate(&self.formula, unknowns), 2 * places, places)
    }

    /// The linear relations among the values, read off the roots of least size.
    fn span(&self, numbers: &FieldValues, roots: &[Conjugate]) -> Span {
        const PLACES: usize = 100;
        let mut smallest: Vec<&[Complex64]> = roots.iter().map(|own| &own.root[..]).collect();
        smallest.sort_by_cached_key(|root| root.iter().map(|x| x.norm()).sum::<f64>() as u64);
        smallest.truncate(numbers.count());
        let sample = |root: &&[Complex64]| {
            let values = numbers.values_of(self.folded.unknowns(root, PLACES)?, PLACES);
            let float =
                |x: &FixedComplex| Complex64::new(to_float(&x.re, PLACES), to_float(&x.im, PLACES));
            Some(values[..numbers.count()].iter().map(float).collect())
        };
        let samples: Vec<Vec<Complex64>> = smallest.par_iter().filter_map(sample).collect();
        Span::of(&samples, numbers.squared_radius() + 1)
            .unwrap_or_else(|| Span::without_relations(numbers.count()))
    }

    /// Writes the values of the basis in the field, if this many places and the time are enough.
    fn express(
        &self,
        numbers: &FieldValues,
        roots: &[Conjugate],
        modulus: &Poly,
        basis: &[usize],
        places: usize,
    ) -> Option<Vec<RationalPoly>> {
        let is_out_of_time = || {
            self.progress.advance(1);
            self.deadline.has_passed()
        };
        let refine = |own: &Conjugate| {
            if is_out_of_time() {
                return None;
            }
            let unknowns = self.folded.unknowns(&own.root, places)?;
            let generator = self.generator_at(&unknowns, places);
            let values = numbers.values_of(unknowns, places);
            Some((
                generator,
                basis
                    .iter()
                    .map(|&unknown| values[unknown].clone())
                    .collect(),
            ))
        };
        self.progress.begin("digits of the conjugates", roots.len());
        let rows: Vec<(FixedComplex, Vec<FixedComplex>)> =
            roots.par_iter().map(refine).collect::<Option<_>>()?;
        self.progress.begin("number field", basis.len());
        let tree = ProductTree::new(&leaves(roots, rows.iter().map(|row| &row.0)), places);
        let columns: Vec<Vec<&FixedComplex>> = (0..basis.len())
            .map(|j| rows.iter().map(|row| &row.1[j]).collect())
            .collect();
        let is_rational =
            |column: &Vec<_>| has_rational_trace(&leaves(roots, column.iter().copied()), places);
        if !columns.iter().all(is_rational) {
            return None;
        }
        let fraction = |column: &Vec<_>| {
            if is_out_of_time() {
                return None;
            }
            tree.fraction(modulus, column)
        };
        columns.par_iter().with_max_len(1).map(fraction).collect()
    }
}
