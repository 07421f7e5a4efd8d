//! Newton's method wholly in long numbers, for the few roots that are too ill-conditioned for floats to steer.

use checker::certificate::system::Equation;
use dashu_int::IBig;
use num_complex::Complex64;

use crate::solve::newton::{FixedComplex, bit_length, evaluate, from_float, multiply, rescaled};

/// A pivot below this negative power of two is zero. As many places are kept in reserve.
const GUARD_BITS: usize = 128;
/// The places at which the first steps are taken.
const FIRST_PLACES: usize = 4 * GUARD_BITS;
const FIRST_STEPS: usize = 8;

fn size(x: &FixedComplex) -> usize {
    bit_length(&x.re).max(bit_length(&x.im))
}

fn subtract_product(target: &mut FixedComplex, a: &FixedComplex, b: &FixedComplex, places: usize) {
    if size(a) > 0 && size(b) > 0 {
        let product = multiply(a, b);
        target.re -= product.re >> places;
        target.im -= product.im >> places;
    }
}

/// Solves the system whose right side is the last column, by Gauss-Jordan elimination.
fn solve(mut rows: Vec<Vec<FixedComplex>>, places: usize) -> Option<Vec<FixedComplex>> {
    for k in 0..rows.len() {
        let largest = (k..rows.len()).max_by_key(|&i| size(&rows[i][k]))?;
        rows.swap(k, largest);
        let FixedComplex { re, im } = &rows[k][k];
        if size(&rows[k][k]) + GUARD_BITS <= places {
            return None;
        }
        let norm = re * re + im * im;
        let inverse =
            FixedComplex::new((re << (2 * places)) / &norm, (-im << (2 * places)) / &norm);
        let pivot_row: Vec<FixedComplex> = rows[k]
            .iter()
            .map(|x| rescaled(&multiply(x, &inverse), 2 * places, places))
            .collect();
        for row in &mut rows {
            let factor = row[k].clone();
            (k + 1..row.len())
                .for_each(|j| subtract_product(&mut row[j], &factor, &pivot_row[j], places));
        }
        rows[k] = pivot_row;
    }
    rows.iter_mut().map(Vec::pop).collect()
}

/// One step on the unknowns, which are followed by 1. Returns the size of the change.
fn step(equations: &[Equation], x: &mut [FixedComplex], places: usize) -> Option<usize> {
    let row = |equation: &Equation| {
        let mut row = vec![FixedComplex::default(); x.len()];
        for &(coefficient, [a, b]) in equation {
            for (varied, other) in [(a, b), (b, a)] {
                row[varied].re += &x[other].re * coefficient;
                row[varied].im += &x[other].im * coefficient;
            }
        }
        row[equations.len()] = rescaled(&evaluate(equation, x), 2 * places, places);
        row
    };
    let changes = solve(equations.iter().map(row).collect(), places)?;
    for (x, change) in x.iter_mut().zip(&changes) {
        x.re -= &change.re;
        x.im -= &change.im;
    }
    changes.iter().map(size).max()
}

/// The regular root near `start`, times 2^`places`.
pub fn refine(
    equations: &[Equation],
    start: &[Complex64],
    places: usize,
) -> Option<Vec<FixedComplex>> {
    let mut current = FIRST_PLACES;
    let mut x: Vec<FixedComplex> = start.iter().map(|&x| from_float(x, current)).collect();
    x.push(FixedComplex::new(IBig::ONE << current, IBig::ZERO));
    (0..FIRST_STEPS)
        .find(|_| step(equations, &mut x, current).is_some_and(|change| change < GUARD_BITS))?;
    while current < places + GUARD_BITS {
        let next = (2 * current - 3 * GUARD_BITS).min(places + GUARD_BITS);
        x = x.iter().map(|x| rescaled(x, current, next)).collect();
        current = next;
        step(equations, &mut x, current)?;
    }
    Some(
        x[..start.len()]
            .iter()
            .map(|x| rescaled(x, current, places))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::newton::Refiner;

    #[test]
    fn it_reaches_a_root_that_floats_cannot_and_refuses_a_singular_one() {
        // x^2 + y = 1 twice over, but for 2^-60 (y - 3) in the second equation.
        let big = 1 << 60;
        let first = vec![(1, [0, 0]), (1, [1, 2]), (-1, [2, 2])];
        let second = vec![(big, [0, 0]), (big + 1, [1, 2]), (-big - 3, [2, 2])];
        let (equations, start) = (
            [first.clone(), second],
            [Complex64::I * 2f64.sqrt(), 3.0.into()],
        );
        assert!(
            Refiner::new(&equations, &start)
                .and_then(|mut floats| floats.at(1000))
                .is_err()
        );
        let root = refine(&equations, &start, 1000).unwrap();
        assert!(bit_length(&(&root[0].im * &root[0].im - (IBig::from(2) << 2000))) < 1004);
        assert!(bit_length(&(&root[1].re - (IBig::from(3) << 1000))) < 3);
        assert!(refine(&[first.clone(), first], &start, 1000).is_none());
    }
}
