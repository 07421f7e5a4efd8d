//! Small dense matrices. Elimination skips zeros, which is most of the work saved on a linkage.
//!
//! That is why no library stands here. With `Cholesky` and the path tracker's `Lu` replaced by each
//! library's own, two stages take these seconds, as `run.json` logs them. Each figure is the median of
//! five interleaved runs on 2 cores of an AMD EPYC.
//!
//! | Stage | This file | faer 0.24 | nalgebra 0.35 |
//! |---|---|---|---|
//! | The refutation of `prove`, for 18 disks | 0.47 | 0.56 | 0.74 |
//! | The polynomial of `solve 16` | 2.12 | 2.18 | 2.49 |

use num_complex::ComplexFloat;

use super::{add_multiple, argmax, inner};

/// A matrix stored by rows.
#[derive(Clone, Debug)]
pub struct Matrix<T> {
    columns: usize,
    entries: Vec<T>,
}

impl<T> std::ops::Index<usize> for Matrix<T> {
    type Output = [T];
    fn index(&self, row: usize) -> &[T] {
        &self.entries[row * self.columns..][..self.columns]
    }
}

impl<T> std::ops::IndexMut<usize> for Matrix<T> {
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.entries[row * self.columns..][..self.columns]
    }
}

/// A square matrix factored by Gaussian elimination with row exchanges.
#[derive(Clone, Debug)]
pub struct Lu<T> {
    factors: Matrix<T>,
    order: Vec<usize>,
}

impl<T: ComplexFloat<Real = f64>> Matrix<T> {
    /// The zero matrix.
    pub fn zero(rows: usize, columns: usize) -> Self {
        Self {
            columns,
            entries: vec![T::zero(); rows * columns],
        }
    }

    /// The matrix with the given entries.
    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> T) -> Self {
        Self {
            columns,
            entries: (0..rows * columns)
                .map(|k| entry(k / columns, k % columns))
                .collect(),
        }
    }

    /// The identity matrix.
    pub fn identity(size: usize) -> Self {
        Self::from_fn(size, size, |i, j| if i == j { T::one() } else { T::zero() })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.entries.len() / self.columns
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// All entries, by rows.
    pub fn entries(&self) -> &[T] {
        &self.entries
    }

    /// Two different rows at once.
    pub fn two_rows(&mut self, i: usize, j: usize) -> [&mut [T]; 2] {
        let ranges = [i, j].map(|row| row * self.columns..(row + 1) * self.columns);
        self.entries
            .get_disjoint_mut(ranges)
            .expect("the rows differ")
    }

    /// Exchanges two rows.
    pub fn swap_rows(&mut self, i: usize, j: usize) {
        if i != j {
            let [a, b] = self.two_rows(i, j);
            a.swap_with_slice(b);
        }
    }

    /// Factors a square matrix, unless it is singular.
    pub fn lu(mut self) -> Option<Lu<T>> {
        let size = self.columns;
        let mut order: Vec<usize> = (0..size).collect();
        for k in 0..size {
            let pivot = k + argmax((k..size).map(|i| self[i][k].l1_norm()))?;
            self.swap_rows(k, pivot);
            order.swap(k, pivot);
            let inverse = Some(self[k][k].recip()).filter(|inverse| inverse.is_finite())?;
            self[k][k] = inverse;
            let (above, below) = self.entries.split_at_mut((k + 1) * size);
            for row in below.chunks_exact_mut(size).filter(|row| !row[k].is_zero()) {
                let factor = row[k] * inverse;
                row[k] = factor;
                add_multiple(&mut row[k + 1..], -factor, &above[k * size + k + 1..]);
            }
        }
        Some(Lu {
            factors: self,
            order,
        })
    }

    /// The rows and columns of a largest submatrix whose pivots, under full pivoting, all exceed `tolerance`.
    pub fn independent(mut self, tolerance: f64) -> (Vec<usize>, Vec<usize>) {
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        loop {
            let larger = |best: (usize, f64), (at, entry): (usize, &T)| {
                if entry.l1_norm() > best.1 {
                    (at, entry.l1_norm())
                } else {
                    best
                }
            };
            let (at, size) = self.entries.iter().enumerate().fold((0, tolerance), larger);
            if size == tolerance {
                return (rows, columns);
            }
            let (row, column) = (at / self.columns, at % self.columns);
            let pivot_row = self[row].to_vec();
            for other in self
                .entries
                .chunks_exact_mut(self.columns)
                .filter(|other| !other[column].is_zero())
            {
                add_multiple(other, -other[column] / pivot_row[column], &pivot_row);
            }
            self[row].fill(T::zero());
            rows.push(row);
            columns.push(column);
        }
    }
}

impl<T: ComplexFloat<Real = f64>> Lu<T> {
    /// Solves A x = b.
    pub fn solve(&self, b: &[T]) -> Vec<T> {
        let sum = |row: &[T], x: &[T]| {
            row.iter()
                .zip(x)
                .fold(T::zero(), |sum, (&a, &x)| sum + a * x)
        };
        let mut x: Vec<T> = self.order.iter().map(|&row| b[row]).collect();
        for i in 0..x.len() {
            x[i] = x[i] - sum(&self.factors[i][..i], &x);
        }
        for i in (0..x.len()).rev() {
            x[i] = (x[i] - sum(&self.factors[i][i + 1..], &x[i + 1..])) * self.factors[i][i];
        }
        x
    }
}

/// A positive definite matrix factored as U' D^-1 U.
pub struct Cholesky(Matrix<f64>);

impl Cholesky {
    /// Factors the matrix whose upper triangle is given, unless it is not positive definite.
    pub fn new(mut upper: Matrix<f64>) -> Option<Self> {
        let size = upper.columns;
        for k in 0..size {
            let (above, below) = upper.entries.split_at_mut((k + 1) * size);
            let pivot_row = &mut above[k * size..];
            pivot_row[k] = Some(pivot_row[k].recip())
                .filter(|inverse| inverse.is_finite() && *inverse > 0.0)?;
            for (j, row) in (k + 1..)
                .zip(below.chunks_exact_mut(size))
                .filter(|&(j, _)| pivot_row[j] != 0.0)
            {
                add_multiple(&mut row[j..], -pivot_row[j] * pivot_row[k], &pivot_row[j..]);
            }
        }
        Some(Self(upper))
    }

    /// Overwrites b with the solution of A x = b.
    pub fn solve(&self, b: &mut [f64]) {
        for k in 0..b.len() {
            let factor = -b[k] * self.0[k][k];
            add_multiple(&mut b[k + 1..], factor, &self.0[k][k + 1..]);
        }
        for k in (0..b.len()).rev() {
            b[k] = (b[k] - inner(&self.0[k][k + 1..], &b[k + 1..])) * self.0[k][k];
        }
    }
}
