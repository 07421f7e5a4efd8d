//! The number field of a root of small degree, from its digits alone.
//!
//! An integer relation among the powers of a number is a polynomial that vanishes at it. Kannan, Lenstra
//! and Lovász (1988) showed that lattice reduction finds the minimal polynomial this way.

use checker::algebra::{Interval, Poly, RationalPoly};
use checker::certificate::Field;
use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;
use rayon::prelude::*;

use super::field::{FieldValues, Generator, common_denominator, denominator_of};
use super::lattice::{Lattice, places_for};
use super::newton::{bit_length, rounded};
use super::polynomial::Failure;
use crate::budget::Deadline;
use crate::settings::relation::{HEIGHT_MULTIPLES, MAX_EXTENSIONS, expected_height};

fn powers(x: &IBig, count: usize, places: usize) -> Vec<IBig> {
    std::iter::successors(Some(IBig::ONE << places), |power| {
        Some((power * x) >> places)
    })
    .take(count)
    .collect()
}

/// The least polynomial that the digits of a sum of values suggest, at the first degree that has one.
fn polynomial_of(
    numbers: &mut FieldValues,
    terms: &[usize],
    degrees: &[usize],
    deadline: Deadline,
) -> Result<Poly, Failure> {
    for &degree in degrees {
        let places = places_for(degree + 1, expected_height(degree) * terms.len());
        let sum = numbers.value(&Generator::Sum(terms.to_vec()), places)?;
        let mut lattice = Lattice::new(powers(&sum, degree + 1, places), places);
        reduce_until(&mut lattice, deadline, |lattice| {
            lattice.relations().next().is_some()
        })?;
        if lattice.relations().next().is_none() {
            continue;
        }
        // The relations are the multiples of one polynomial. More digits bring them all out.
        lattice.advance();
        let relations = lattice.relations().map(|row| Poly::from(row.clone()));
        if let Some(divisor) = relations.reduce(|a, b| a.gcd(&b)) {
            return Ok(divisor.primitive());
        }
    }
    Err(Failure::NoRelation)
}

/// Feeds digits to the lattice until it is good enough, or can take no more.
fn reduce_until(
    lattice: &mut Lattice,
    deadline: Deadline,
    is_enough: impl Fn(&Lattice) -> bool,
) -> Result<(), Failure> {
    while !is_enough(lattice) {
        if deadline.has_passed() {
            return Err(Failure::OutOfTime);
        }
        if !lattice.advance() {
            break;
        }
    }
    Ok(())
}

/// Writes each value as numerator(g) / (denominator modulus'(g)), where that takes under `height` bits.
///
/// One reduced basis serves all values. In it, the numerator's coordinates are integers close to
/// denominator * value * modulus'(g) * y, where y is the first row of the basis's inverse.
fn express(
    numbers: &mut FieldValues,
    generator: &Generator,
    modulus: &Poly,
    height: usize,
    deadline: Deadline,
) -> Result<Vec<Option<RationalPoly>>, Failure> {
    let places = places_for(modulus.degree(), height);
    let fine = places + 2 * height;
    let values = numbers.at(fine)?;
    let g = numbers.value(generator, fine)?;
    let mut lattice = Lattice::new(
        powers(&(&g >> (fine - places)), modulus.degree(), places),
        places,
    );
    reduce_until(&mut lattice, deadline, |lattice| {
        modulus.degree() == 1 || lattice.height() >= height
    })?;
    let dual = lattice.first_row_of_inverse().ok_or(Failure::NoRelation)?;
    let slope = modulus.derivative().at(&Interval::point(g, fine));
    let fraction = |value: &IBig| {
        let target = (value * slope.ends().0) >> fine;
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
        // Any number has a numerator as long as the basis. Only a shorter one is no accident.
        let is_short = modulus.degree() == 1
            || numerator
                .iter()
                .all(|c| bit_length(c) + 16 < lattice.height());
        is_short.then(|| RationalPoly {
            numerator: numerator.into(),
            denominator: denominator.unsigned_abs(),
        })
    };
    Ok(values.par_iter().map(fraction).collect())
}

/// The field, and a polynomial that vanishes at the radius, if lattice reduction at one of the
/// degrees reaches them.
pub fn by_lattices(
    numbers: &mut FieldValues,
    degrees: &[usize],
    deadline: Deadline,
) -> Result<(Field, Poly), Failure> {
    let mut terms = vec![numbers.squared_radius()];
    let mut in_radius = None;
    for _ in 0..=MAX_EXTENSIONS {
        let generator = Generator::Sum(terms.clone());
        let modulus = polynomial_of(numbers, &terms, degrees, deadline)?;
        let in_radius = in_radius.get_or_insert_with(|| modulus.of_square());
        let mut outside = 0;
        for multiple in HEIGHT_MULTIPLES {
            let height = multiple * (modulus.height() + 20);
            let values = express(numbers, &generator, &modulus, height, deadline)?;
            let Some(unknown) = values.iter().position(Option::is_none) else {
                let values = values.into_iter().flatten().collect();
                let field = numbers.field(&generator, modulus, values, None)?;
                return Ok((field, in_radius.clone()));
            };
            outside = unknown;
        }
        // A value lies outside the field, so the next generator includes it.
        terms.push(outside);
    }
    Err(Failure::NoRelation)
}
