//! Newton's method on a quadratic system: in floats, and then to any precision.

use checker::certificate::system::Equation;
use dashu_int::{IBig, Word};
use num_complex::{Complex, Complex64, ComplexFloat};

use crate::numeric::dense::{Lu, Matrix};

/// Floats of a polished root that are this close are equal.
pub const EQUAL: f64 = 1e-13;
/// The bits of each correction.
const DIGIT_BITS: i64 = 50;

/// Newton's method cannot go on.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the root is singular, or too nearly so for floats")]
pub struct Singular;

/// A complex number in fixed point: its parts are long integers, times a power of two that the caller keeps.
pub type FixedComplex = Complex<IBig>;

/// The product of two of them, without copies.
pub fn multiply(a: &FixedComplex, b: &FixedComplex) -> FixedComplex {
    Complex::new(&a.re * &b.re - &a.im * &b.im, &a.re * &b.im + &a.im * &b.re)
}

/// A number that has `from` binary places, rounded down to `to` places.
pub fn rescaled(value: &FixedComplex, from: usize, to: usize) -> FixedComplex {
    let part = |x: &IBig| x << to.saturating_sub(from) >> from.saturating_sub(to);
    Complex::new(part(&value.re), part(&value.im))
}

/// A float times 2^`places`.
pub fn from_float(value: Complex64, places: usize) -> FixedComplex {
    let Complex { re, im } = digits(value, DIGIT_BITS);
    rescaled(
        &Complex::new(re.into(), im.into()),
        DIGIT_BITS as usize,
        places,
    )
}

/// The integer nearest to `value / 2^places`.
pub fn rounded(value: &IBig, places: usize) -> IBig {
    ((value >> (places - 1)) + 1u8) >> 1
}

/// The bit length of the absolute value.
pub fn bit_length(value: &IBig) -> usize {
    let words = value.as_sign_words().1;
    words.last().map_or(0, |top| {
        words.len() * Word::BITS as usize - top.leading_zeros() as usize
    })
}

/// `value / 2^bits` as a float.
pub fn to_float(value: &IBig, bits: usize) -> f64 {
    let excess = bit_length(value).saturating_sub(62);
    (value >> excess).to_f64().value() * 2f64.powi(excess as i32 - bits as i32)
}

/// The values and the Jacobian of the equations.
pub fn linearise<T: ComplexFloat<Real = f64> + From<f64>>(
    equations: &[Equation],
    x: &[T],
) -> (Vec<T>, Matrix<T>) {
    let mut values = vec![T::zero(); equations.len()];
    let mut jacobian = Matrix::zero(equations.len(), x.len());
    let at = |unknown: usize| x.get(unknown).copied().unwrap_or(T::one());
    for (row, equation) in equations.iter().enumerate() {
        for &(coefficient, [a, b]) in equation {
            let coefficient: T = (coefficient as f64).into();
            values[row] = values[row] + coefficient * at(a) * at(b);
            for (varied, other) in [(a, b), (b, a)]
                .into_iter()
                .filter(|&(varied, _)| varied < x.len())
            {
                jacobian[row][varied] = jacobian[row][varied] + coefficient * at(other);
            }
        }
    }
    (values, jacobian)
}

/// Gauss-Newton on the largest well-conditioned part of a system that need not be square.
/// Returns the sum of the sizes of the residuals that are left.
pub fn polish<T: ComplexFloat<Real = f64> + From<f64>>(
    equations: &[Equation],
    x: &mut [T],
    tolerance: f64,
) -> Result<f64, Singular> {
    let (rows, columns) = linearise(equations, x).1.independent(tolerance);
    for _ in 0..6 {
        let (values, jacobian) = linearise(equations, x);
        let part = Matrix::from_fn(rows.len(), rows.len(), |i, j| jacobian[rows[i]][columns[j]]);
        let residuals: Vec<T> = rows.iter().map(|&row| values[row]).collect();
        let step = part.lu().ok_or(Singular)?.solve(&residuals);
        for (&column, change) in columns.iter().zip(step) {
            x[column] = x[column] - change;
        }
    }
    let (residuals, _) = linearise(equations, x);
    Ok(residuals.iter().map(|value| value.abs()).sum())
}

/// A regular root, refined a machine word at a time by iterative refinement: Newton's method with one
/// Jacobian in floats. The residual is kept exactly, so that each step multiplies long numbers by short ones only.
#[derive(Clone)]
pub struct Refiner<'a> {
    equations: &'a [Equation],
    jacobian: Lu<Complex64>,
    /// The unknowns and then the constant 1, times 2^`places`.
    values: Vec<FixedComplex>,
    /// The equations' values, times 4^`places`.
    residuals: Vec<FixedComplex>,
    places: usize,
    accuracy: i64,
}

fn digits(value: Complex64, shift: i64) -> Complex<i128> {
    let scaled = value * 2f64.powi(shift as i32);
    Complex::new(scaled.re as i128, scaled.im as i128)
}

fn accumulate(sum: &mut FixedComplex, short: Complex<i128>, long: &FixedComplex) {
    sum.re += &long.re * short.re;
    sum.re -= &long.im * short.im;
    sum.im += &long.im * short.re;
    sum.im += &long.re * short.im;
}

/// The exact value of an equation, given the unknowns and then the constant 1.
pub fn evaluate(equation: &Equation, values: &[FixedComplex]) -> FixedComplex {
    let mut sum = FixedComplex::default();
    for &(coefficient, [a, b]) in equation {
        let product = multiply(&values[a], &values[b]);
        accumulate(&mut sum, i128::from(coefficient).into(), &product);
    }
    sum
}

impl<'a> Refiner<'a> {
    /// Starts from a root of a square system that is good to machine precision.
    pub fn new(equations: &'a [Equation], root: &[Complex64]) -> Result<Self, Singular> {
        let jacobian = linearise(equations, root).1.lu().ok_or(Singular)?;
        let values: Vec<FixedComplex> = root
            .iter()
            .chain(&[Complex64::ONE])
            .map(|&x| from_float(x, DIGIT_BITS as usize))
            .collect();
        let residuals = equations.iter().map(|e| evaluate(e, &values)).collect();
        Ok(Self {
            equations,
            jacobian,
            values,
            residuals,
            places: DIGIT_BITS as usize,
            accuracy: i64::MIN,
        })
    }

    /// The unknowns times 2^`bits`, unless the iteration stalls.
    pub fn at(&mut self, bits: usize) -> Result<Vec<FixedComplex>, Singular> {
        while self.accuracy < bits as i64 {
            self.step()?;
        }
        let unknowns = self.values[..self.equations.len()].iter();
        Ok(unknowns.map(|x| rescaled(x, self.places, bits)).collect())
    }

    fn step(&mut self) -> Result<(), Singular> {
        let parts = self.residuals.iter().flat_map(|r| [&r.re, &r.im]);
        let length = parts.map(bit_length).max().unwrap_or(0);
        if length == 0 {
            self.accuracy = i64::MAX;
            return Ok(());
        }
        // Solve for the correction in floats, from the leading bits of the residuals.
        let scaled: Vec<Complex64> = self
            .residuals
            .iter()
            .map(|r| -Complex::new(to_float(&r.re, length), to_float(&r.im, length)))
            .collect();
        let correction = self.jacobian.solve(&scaled);
        let size = correction.iter().map(|x| x.l1_norm()).sum::<f64>().log2();
        if !size.is_finite() {
            return Err(Singular);
        }
        // The correction is the solution times 2^-exponent.
        let exponent = 2 * self.places as i64 - length as i64;
        let accuracy = exponent - size.ceil() as i64;
        if accuracy <= self.accuracy.max(0) {
            return Err(Singular);
        }
        let places = self.places.max((accuracy + DIGIT_BITS).max(0) as usize);
        let mut changes: Vec<Complex<i128>> = correction
            .iter()
            .map(|&x| digits(x, places as i64 - exponent))
            .collect();
        changes.push(Complex::ZERO);
        self.apply(&changes, places - self.places);
        (self.places, self.accuracy) = (places, accuracy);
        Ok(())
    }

    /// Gives the values `gain` more places, adds the changes to them, and updates the residuals to match.
    fn apply(&mut self, changes: &[Complex<i128>], gain: usize) {
        // A quadratic form changes by its gradient at the change, applied to the mean of the old and the new values.
        let advance = |value: &mut IBig, change: i128| {
            *value <<= gain;
            *value += change;
            (&*value << 1) - change
        };
        let doubled_means: Vec<FixedComplex> = self
            .values
            .iter_mut()
            .zip(changes)
            .map(|(x, change)| {
                Complex::new(advance(&mut x.re, change.re), advance(&mut x.im, change.im))
            })
            .collect();
        let mut gradient = vec![Complex::<i128>::ZERO; changes.len()];
        for (equation, residual) in self.equations.iter().zip(&mut self.residuals) {
            for &(coefficient, [a, b]) in equation {
                gradient[a] += changes[b] * i128::from(coefficient);
                gradient[b] += changes[a] * i128::from(coefficient);
            }
            for part in [&mut residual.re, &mut residual.im] {
                *part <<= 2 * gain + 1;
            }
            for unknown in equation.iter().flat_map(|term| term.1) {
                let slope = std::mem::take(&mut gradient[unknown]);
                if slope != Complex::ZERO {
                    accumulate(residual, slope, &doubled_means[unknown]);
                }
            }
            for part in [&mut residual.re, &mut residual.im] {
                *part >>= 1;
            }
        }
    }
}
