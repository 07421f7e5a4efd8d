//! The number field of a root of small degree, from its digits alone.

use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use rayon::prelude::*;

use super::field::{Generator, Numbers, common_denominator, denominator_of};
use super::lattice::{Lattice, places_for};
use super::newton::{bit_length, rounded};
use crate::algebra::{Fraction, Interval, Poly};
use crate::certificate::Field;
use crate::progress::Deadline;

/// How often the generator may be extended by an unknown outside its field.
const MAX_EXTENSIONS: usize = 4;

fn powers(x: &IBig, count: usize, places: usize) -> Vec<IBig> {
    std::iter::successors(Some(IBig::ONE << places), |power| {
        Some((power * x) >> places)
    })
    .take(count)
    .collect()
}

/// The least polynomial, of at most this degree and height, that the digits of the generator suggest.
fn polynomial_of(
    numbers: &mut Numbers,
    generator: &Generator,
    [degree, height]: [usize; 2],
    deadline: Deadline,
) -> Option<Poly> {
    let places = places_for(degree + 1, height);
    let mut lattice = Lattice::new(
        powers(&numbers.value(generator, places)?, degree + 1, places),
        places,
    );
    while lattice.relations().next().is_none() {
        (!deadline.has_passed() && lattice.advance()).then_some(())?;
    }
    // The relations are the multiples of one polynomial. More digits bring them all out.
    lattice.advance();
    lattice
        .relations()
        .map(|row| Poly::from(row.clone()))
        .reduce(|a, b| a.gcd(&b))
        .map(|f| f.primitive())
}

/// Writes each value as numerator(g) / (denominator modulus'(g)), where that takes under `height` bits.
///
/// One reduced basis serves all values. In it, the numerator's coordinates are integers close to
/// denominator * value * modulus'(g) * y, where y is the first row of the basis's inverse.
fn express(
    numbers: &mut Numbers,
    generator: &Generator,
    modulus: &Poly,
    height: usize,
    deadline: Deadline,
) -> Option<Vec<Option<Fraction>>> {
    let places = places_for(modulus.degree(), height);
    let fine = places + 2 * height;
    let values = numbers.at(fine)?;
    let g = numbers.value(generator, fine)?;
    let mut lattice = Lattice::new(
        powers(&(&g >> (fine - places)), modulus.degree(), places),
        places,
    );
    while modulus.degree() > 1 && lattice.height() < height && lattice.advance() {
        (!deadline.has_passed()).then_some(())?;
    }
    let dual = lattice.first_row_of_inverse()?;
    let slope = modulus
        .derivative()
        .at(&Interval::point(g, fine))
        .ends()
        .0
        .clone();
    let one = |value: &IBig| {
        let target = (value * &slope) >> fine;
        let coordinates: Vec<IBig> = dual
            .iter()
            .map(|y| (y * &target) >> (fine - 2 * height))
            .collect();
        let denominator =
            common_denominator(&coordinates, |x| denominator_of(x, 2 * height, height / 2))?;
        let mut numerator = vec![IBig::ZERO; dual.len()];
        for (coordinate, row) in coordinates.iter().zip(&lattice.rows) {
            let integer = rounded(&(coordinate * &denominator), 2 * height);
            numerator
                .iter_mut()
                .zip(row)
                .for_each(|(sum, entry)| *sum += &integer * entry);
        }
        let is_short = modulus.degree() == 1
            || numerator
                .iter()
                .all(|c| bit_length(c) + 16 < lattice.height());
        is_short.then(|| Fraction {
            numerator: numerator.into(),
            denominator: denominator.unsigned_abs(),
        })
    };
    Some(values.par_iter().map(one).collect())
}

/// The field, and a polynomial that vanishes at the radius, if lattice reduction at one of the
/// degrees reaches them.
pub fn by_lattices(
    numbers: &mut Numbers,
    degrees: &[usize],
    deadline: Deadline,
) -> Option<(Field, Poly)> {
    let mut terms = vec![numbers.squared_radius()];
    let mut in_radius = None;
    for _ in 0..=MAX_EXTENSIONS {
        let generator = Generator::Sum(terms.clone());
        let modulus = degrees.iter().find_map(|&degree| {
            polynomial_of(
                numbers,
                &generator,
                [degree, (3 * degree + 40) * terms.len()],
                deadline,
            )
        })?;
        let in_radius = in_radius.get_or_insert_with(|| modulus.of_square());
        let mut outside = 0;
        for multiple in [6, 12, 24] {
            let parts = express(
                numbers,
                &generator,
                &modulus,
                multiple * (modulus.height() + 20),
                deadline,
            )?;
            match parts.iter().position(Option::is_none) {
                Some(unknown) => outside = unknown,
                None => {
                    return Some((
                        numbers.field(
                            &generator,
                            modulus,
                            parts.into_iter().flatten().collect(),
                            None,
                        )?,
                        in_radius.clone(),
                    ));
                }
            }
        }
        terms.push(outside);
    }
    None
}
