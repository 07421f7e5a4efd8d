//! Lattice reduction that finds small integer combinations of real numbers, by the algorithm of
//! Lenstra, Lenstra and Lovász (1982).
//!
//! The numbers' digits are fed in a few at a time, so the basis is always nearly reduced and plain
//! floats can steer. Long integers are touched only when the float transformation has grown.

use dashu_int::IBig;
use rayon::prelude::*;

use super::newton::{bit_length, to_float};
use crate::numeric::dense::Matrix;
use crate::numeric::{add_multiple, inner};
use crate::settings::relation::{DELTA, FEED, MAX_TRANSFORM};

/// The places that the numbers must have beyond those fed and the height of the basis.
const GUARD_BITS: usize = 128;

/// A unimodular basis whose rows combine the numbers to nearly zero.
pub struct Lattice {
    /// The rows, shortest first.
    pub rows: Vec<Vec<IBig>>,
    /// Each row's combination, times 2^`places`.
    residuals: Vec<IBig>,
    places: usize,
    fed: usize,
}

/// The places that `count` numbers need, for their rows to reach `height` bits.
pub fn places_for(count: usize, height: usize) -> usize {
    (count + 1) * (height + 1) + 2 * GUARD_BITS
}

fn combine<'a>(factors: &[f64], values: impl Iterator<Item = &'a IBig>) -> IBig {
    factors
        .iter()
        .zip(values)
        .map(|(&factor, value)| value * factor as i64)
        .sum()
}

impl Lattice {
    /// Starts from the numbers times 2^`places`.
    pub fn new(numbers: Vec<IBig>, places: usize) -> Self {
        let unit = |i: usize| {
            (0..numbers.len())
                .map(|j| u8::from(i == j).into())
                .collect()
        };
        Self {
            rows: (0..numbers.len()).map(unit).collect(),
            residuals: numbers,
            places,
            fed: 0,
        }
    }

    /// The bit length of the largest entry.
    pub fn height(&self) -> usize {
        self.rows
            .iter()
            .flatten()
            .map(bit_length)
            .max()
            .unwrap_or(0)
    }

    /// The rows whose combination vanishes to the full precision.
    pub fn relations(&self) -> impl Iterator<Item = &Vec<IBig>> {
        let noise = self.height() + GUARD_BITS / 2;
        self.rows
            .iter()
            .zip(&self.residuals)
            .filter(move |(_, x)| bit_length(x) < noise)
            .map(|(row, _)| row)
    }

    /// Feeds more digits. Returns false once they are used up, or if the floats cannot cope.
    pub fn advance(&mut self) -> bool {
        let (size, height) = (self.rows.len(), self.height());
        let last = self
            .places
            .saturating_sub(height + GUARD_BITS)
            .min(self.fed + FEED * size);
        if self.fed >= last {
            return false;
        }
        let dropped = self.places - last - GUARD_BITS;
        let leading: Vec<IBig> = self.residuals.iter().map(|x| x >> dropped).collect();
        let mut basis = FloatBasis::new(Matrix::from_fn(size, size, |i, j| {
            to_float(&self.rows[i][j], height)
        }));
        // Each pass gives the float basis the residuals at a finer scale, and reduces it again.
        loop {
            let scale = self.places - dropped - self.fed + height;
            let residual = |i: usize| combine(&basis.transform[i], leading.iter());
            basis.append((0..size).map(|i| to_float(&residual(i), scale)).collect());
            if !basis.reduce() {
                return false;
            }
            let mut factors = basis.transform.entries().iter();
            if self.fed == last || factors.any(|x| x.abs() > MAX_TRANSFORM) {
                break;
            }
            self.fed = last.min(self.fed + FEED);
        }
        // The row operations are then made on the long basis, all at once.
        let moved = |i: usize| {
            let factors = &basis.transform[i];
            let row = (0..size)
                .map(|j| combine(factors, self.rows.iter().map(|row| &row[j])))
                .collect();
            (row, combine(factors, self.residuals.iter()))
        };
        (self.rows, self.residuals) = (0..size).into_par_iter().map(moved).unzip();
        true
    }

    /// The integers y with sum y_i row_i = (1, 0, ..., 0), by Dixon's p-adic lifting (1982), a word at a time.
    pub fn first_row_of_inverse(&self) -> Option<Vec<IBig>> {
        let (size, table) = (self.rows.len(), inverse_modulo_word(&self.rows)?);
        let mut rest: Vec<IBig> = (0..size).map(|j| u8::from(j == 0).into()).collect();
        let mut solution = vec![IBig::ZERO; size];
        for place in (0..self.places).step_by(64) {
            let words: Vec<u64> = rest.iter().map(low_word).collect();
            for (i, (row, y)) in self.rows.iter().zip(&mut solution).enumerate() {
                let digit = words.iter().zip(&table).fold(0u64, |sum, (x, row)| {
                    sum.wrapping_add(x.wrapping_mul(row[size + i]))
                }) as i64;
                rest.iter_mut()
                    .zip(row)
                    .for_each(|(rest, entry)| *rest -= entry * digit);
                *y += IBig::from(digit) << place;
            }
            rest.iter_mut().for_each(|rest| *rest >>= 64);
        }
        rest.iter().all(IBig::is_zero).then_some(solution)
    }
}

fn low_word(x: &IBig) -> u64 {
    u64::try_from(x & IBig::from(u64::MAX)).expect("it is masked")
}

/// The identity beside the inverse of a square matrix, modulo 2^64, by Gauss-Jordan elimination.
fn inverse_modulo_word(rows: &[Vec<IBig>]) -> Option<Vec<Vec<u64>>> {
    let size = rows.len();
    let augmented = |(i, row): (usize, &Vec<IBig>)| {
        row.iter()
            .map(low_word)
            .chain((0..size).map(|j| u64::from(i == j)))
            .collect()
    };
    let mut table: Vec<Vec<u64>> = rows.iter().enumerate().map(augmented).collect();
    for k in 0..size {
        let odd = (k..size).find(|&i| table[i][k] % 2 == 1)?;
        table.swap(k, odd);
        let entry = table[k][k];
        // Newton's iteration doubles the correct bits of the entry's inverse.
        let inverse = (0..6).fold(1u64, |x, _| {
            x.wrapping_mul(2u64.wrapping_sub(entry.wrapping_mul(x)))
        });
        let pivot: Vec<u64> = table[k].iter().map(|x| x.wrapping_mul(inverse)).collect();
        for row in &mut table {
            let factor = row[k];
            row.iter_mut()
                .zip(&pivot)
                .for_each(|(x, y)| *x = x.wrapping_sub(factor.wrapping_mul(*y)));
        }
        table[k] = pivot;
    }
    Some(table)
}

/// The basis in floats, turned to be lower triangular, and the row operations made on it.
struct FloatBasis {
    lower: Matrix<f64>,
    transform: Matrix<f64>,
}

/// The cosine and sine of the Givens rotation that takes (a, b) onto the first axis.
fn rotation(a: f64, b: f64) -> (f64, f64) {
    let length = (a * a + b * b).sqrt();
    if length == 0.0 {
        (1.0, 0.0)
    } else {
        (a / length, b / length)
    }
}

impl FloatBasis {
    /// Householder's triangularisation.
    fn new(mut lower: Matrix<f64>) -> Self {
        let size = lower.columns();
        for k in 0..size {
            let mut normal = lower[k][k..].to_vec();
            normal[0] += inner(&normal, &normal).sqrt().copysign(normal[0]);
            let scale = 2.0 / inner(&normal, &normal).max(f64::MIN_POSITIVE);
            for i in k..size {
                let share = -scale * inner(&lower[i][k..], &normal);
                add_multiple(&mut lower[i][k..], share, &normal);
            }
            lower[k][k + 1..].fill(0.0);
        }
        Self {
            lower,
            transform: Matrix::identity(size),
        }
    }

    /// Gives every row one more coordinate.
    fn append(&mut self, mut column: Vec<f64>) {
        for k in 0..column.len() {
            let (cos, sin) = rotation(self.lower[k][k], column[k]);
            for (i, extra) in column.iter_mut().enumerate().skip(k) {
                let own = self.lower[i][k];
                (self.lower[i][k], *extra) = (cos * own + sin * *extra, cos * *extra - sin * own);
            }
        }
    }

    /// Shortens row k by a multiple of row j, and returns the size of that multiple.
    fn size_reduce(&mut self, k: usize, j: usize) -> f64 {
        if self.lower[k][j].abs() <= 0.51 * self.lower[j][j].abs() {
            return 0.0;
        }
        let multiple = -(self.lower[k][j] / self.lower[j][j]).round();
        let [target, source] = self.lower.two_rows(k, j);
        add_multiple(&mut target[..=j], multiple, source);
        let [target, source] = self.transform.two_rows(k, j);
        add_multiple(target, multiple, source);
        multiple.abs()
    }

    /// The LLL algorithm. Returns false if the transformation may have left the exact range of floats.
    fn reduce(&mut self) -> bool {
        const EXACT: f64 = (1u64 << 50) as f64;
        let size = self.lower.columns();
        let mut k = 1;
        while k < size {
            self.size_reduce(k, k - 1);
            let (along, across) = (self.lower[k][k - 1], self.lower[k][k]);
            // If Lovász's condition fails, the rows swap, and a rotation makes the basis triangular again.
            if along * along + across * across < DELTA * self.lower[k - 1][k - 1].powi(2) {
                self.lower.swap_rows(k, k - 1);
                self.transform.swap_rows(k, k - 1);
                let (cos, sin) = rotation(along, across);
                for i in k - 1..size {
                    let pair = &mut self.lower[i][k - 1..=k];
                    (pair[0], pair[1]) =
                        (cos * pair[0] + sin * pair[1], cos * pair[1] - sin * pair[0]);
                }
                self.lower[k - 1][k] = 0.0;
                k = (k - 1).max(1);
            } else {
                let moved: f64 = (0..k - 1).rev().map(|j| self.size_reduce(k, j)).sum();
                if moved > 0.0 && self.transform[k].iter().any(|x| x.abs() > EXACT) {
                    return false;
                }
                k += 1;
            }
        }
        self.lower.entries().iter().all(|x| x.is_finite())
    }
}
