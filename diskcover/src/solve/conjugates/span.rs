//! The linear relations that symmetries and rhombi force on the values.
//!
//! A relation with rational coefficients holds at every conjugate, so floats are enough to see it.

use checker::certificate::Combinations;
use num_complex::Complex64;

use crate::numeric::dense::Matrix;
use crate::numeric::inner;

/// A pivot below this is zero.
const ZERO: f64 = 1e-11;
/// The greatest common denominator of the relations.
const MAX_DIVISOR: i64 = 720;

/// A few of the values, and all the values in terms of those.
pub struct Span {
    pub basis: Vec<usize>,
    pub combinations: Option<Combinations>,
}

impl Span {
    /// Every value stands for itself.
    pub fn without_relations(values: usize) -> Self {
        Self {
            basis: (0..values).collect(),
            combinations: None,
        }
    }

    /// Finds the relations from the values at many conjugates. The first `preferred` values are the simplest.
    pub fn of(samples: &[Vec<Complex64>], preferred: usize) -> Option<Self> {
        let origin: Vec<f64> = samples.first()?.iter().map(|x| x.re).collect();
        // Measuring from one sample removes the constant term.
        let parts = |values: &Vec<Complex64>| -> [Vec<f64>; 2] {
            [
                values.iter().zip(&origin).map(|(x, y)| x.re - y).collect(),
                values.iter().map(|x| x.im).collect(),
            ]
        };
        let rows: Vec<Vec<f64>> = samples.iter().flat_map(parts).collect();
        let scales: Vec<f64> = rows
            .iter()
            .map(|row| inner(row, row).sqrt().max(1.0))
            .collect();
        let matrix = Matrix::from_fn(rows.len(), origin.len(), |i, j| rows[i][j] / scales[i]);
        let steered = |i: usize, j: usize| matrix[i][j] * if j < preferred { 1.0 } else { 1e-3 };
        let (chosen, basis) = Matrix::from_fn(rows.len(), origin.len(), steered).independent(ZERO);
        if basis.is_empty() {
            return None;
        }
        let lu =
            Matrix::from_fn(basis.len(), basis.len(), |i, j| matrix[chosen[i]][basis[j]]).lu()?;
        let at_origin: Vec<f64> = basis.iter().map(|&value| origin[value]).collect();
        let shares = |value: usize| {
            let mut shares = lu.solve(
                &chosen
                    .iter()
                    .map(|&row| matrix[row][value])
                    .collect::<Vec<_>>(),
            );
            shares.push(origin[value] - inner(&shares, &at_origin));
            shares
        };
        let shares: Vec<Vec<f64>> = (0..origin.len()).map(shares).collect();
        let clears = |&divisor: &i64| {
            shares
                .iter()
                .flatten()
                .map(|x| x * divisor as f64)
                .all(|x| (x - x.round()).abs() < 1e-5)
        };
        let divisor = (1..=MAX_DIVISOR).find(clears)?;
        let terms = |shares: &Vec<f64>| {
            shares
                .iter()
                .map(|x| (x * divisor as f64).round() as i64)
                .enumerate()
                .filter(|&(_, c)| c != 0)
                .collect()
        };
        Some(Self {
            basis,
            combinations: Some(Combinations {
                divisor,
                terms: shares.iter().map(terms).collect(),
            }),
        })
    }
}
