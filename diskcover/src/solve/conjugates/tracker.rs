//! Follows a solution of the reduced system as its torques change, by Taylor series.
//!
//! With multipliers l and torques s, the equations are L M = t or 1 for each product, the sum over
//! the products of (l + s) L grad M + (l - s) M grad L = 0, and the sum of the rods' l = s_0.

use num_complex::Complex64;

use super::reduced::{Reduced, apply};
use crate::numeric::dense::Matrix;

/// The last term of each series. One factorisation serves them all.
const ORDER: usize = 10;
/// The relative size of the last term over a step.
const TOLERANCE: f64 = 1e-4;
/// A path that is still turning this close to its end leads to infinity or to a singular point.
const MIN_STEP: f64 = 1e-9;
const MAX_STEPS: usize = 400;

type Series = [Complex64; ORDER + 1];

/// A torque for each product, and then s_0. Scaling them all scales only the multipliers.
pub type Torques = Vec<Complex64>;

fn convolve(a: &Series, b: &Series, order: usize) -> Complex64 {
    a[..=order]
        .iter()
        .zip(b[..=order].iter().rev())
        .map(|(a, b)| a * b)
        .sum()
}

/// The series of a product's L, M, l + s and l - s.
#[derive(Clone, Copy, Default)]
struct Factors([Series; 4]);

/// A linearisation, with its rows scaled to the size of the unknowns.
struct Newton {
    lu: crate::numeric::dense::Lu<Complex64>,
    row_scales: Vec<f64>,
}

impl Newton {
    fn correction(&self, mut residual: Vec<Complex64>) -> Vec<Complex64> {
        residual
            .iter_mut()
            .zip(&self.row_scales)
            .for_each(|(x, scale)| *x *= -scale);
        self.lu.solve(&residual)
    }
}

impl Reduced {
    /// Enters one order of the unknowns and torques into the factors.
    fn enter(&self, factors: &mut [Factors], order: usize, x: &[Complex64], torques: &[Complex64]) {
        for (e, (product, Factors(series))) in self.products.iter().zip(factors).enumerate() {
            let multiplier = x[self.coordinates + 1 + e];
            let values = [
                apply(&product.forms[0], x),
                apply(&product.forms[1], x),
                multiplier + torques[e],
                multiplier - torques[e],
            ];
            series
                .iter_mut()
                .zip(values)
                .for_each(|(series, value)| series[order] = value);
        }
    }

    /// That order of the equations.
    fn residual(
        &self,
        factors: &mut [Factors],
        order: usize,
        x: &[Complex64],
        torques: &[Complex64],
    ) -> Vec<Complex64> {
        self.enter(factors, order, x, torques);
        let count = self.products.len();
        let mut residual = vec![Complex64::ZERO; self.size()];
        let (lengths, rest) = residual.split_at_mut(count);
        let (sum, balance) = rest.split_first_mut().expect("there is a sum");
        *sum = -torques[count];
        for (e, (product, Factors([left, right, plus, minus]))) in
            self.products.iter().zip(factors.iter()).enumerate()
        {
            lengths[e] = convolve(left, right, order)
                - if product.is_rod {
                    x[self.coordinates]
                } else {
                    f64::from(order == 0).into()
                };
            *sum += f64::from(product.is_rod) * x[self.coordinates + 1 + e];
            for (form, force) in product
                .forms
                .iter()
                .zip([convolve(minus, right, order), convolve(plus, left, order)])
            {
                form.iter().for_each(|&(i, c)| balance[i] += c * force);
            }
        }
        residual
    }

    /// The size against which a change in each unknown is measured.
    fn scales(&self, x: &[Complex64]) -> Vec<f64> {
        let (geometry, multipliers) = x.split_at(self.coordinates + 1);
        let floor =
            |part: &[Complex64], share: f64| part.iter().map(|x| x.l1_norm()).sum::<f64>() * share;
        let (small, weak) = (floor(geometry, 1e-6), floor(multipliers, 1e-3));
        geometry
            .iter()
            .map(|x| x.l1_norm() + small)
            .chain(multipliers.iter().map(|x| x.l1_norm() + weak))
            .collect()
    }

    fn linearise(&self, factors: &[Factors], scales: &[f64]) -> Option<Newton> {
        let (count, size) = (self.products.len(), self.size());
        let mut jacobian = Matrix::zero(size, size);
        for (e, (product, Factors(series))) in self.products.iter().zip(factors).enumerate() {
            let ([left, right, plus, minus], multiplier) = (
                series.each_ref().map(|series| series[0]),
                self.coordinates + 1 + e,
            );
            let [first, second] = &product.forms;
            for (form, other, value, weight) in
                [(first, second, right, minus), (second, first, left, plus)]
            {
                for &(i, c) in form {
                    jacobian[e][i] += c * value;
                    jacobian[count + 1 + i][multiplier] += c * value;
                    other
                        .iter()
                        .for_each(|&(j, d)| jacobian[count + 1 + i][j] += c * d * weight);
                }
            }
            jacobian[e][self.coordinates] = (-f64::from(product.is_rod)).into();
            jacobian[count][multiplier] = f64::from(product.is_rod).into();
        }
        let scale_row = |i: usize| {
            let scale = jacobian[i]
                .iter()
                .zip(scales)
                .map(|(x, scale): (&Complex64, _)| x.l1_norm() * scale)
                .sum::<f64>()
                .recip();
            jacobian[i].iter_mut().for_each(|x| *x *= scale);
            scale
        };
        let row_scales = (0..size).map(scale_row).collect();
        Some(Newton {
            lu: jacobian.lu()?,
            row_scales,
        })
    }

    /// Newton's steps with one linearisation. Returns it, and the relative size of the first and the last step.
    fn correct(
        &self,
        factors: &mut [Factors],
        x: &mut [Complex64],
        torques: &[Complex64],
    ) -> Option<(Newton, [f64; 2])> {
        let scales = self.scales(x);
        self.enter(factors, 0, x, torques);
        let newton = self.linearise(factors, &scales)?;
        let sizes = [(); 2].map(|()| {
            let change = newton.correction(self.residual(factors, 0, x, torques));
            x.iter_mut()
                .zip(&change)
                .for_each(|(x, change)| *x += change);
            relative_size(&change, &scales)
        });
        Some((newton, sizes))
    }

    /// Takes a rough solution to machine precision, unless it is not a regular one.
    pub fn sharpen(&self, mut x: Vec<Complex64>, torques: &Torques) -> Option<Vec<Complex64>> {
        let mut factors = vec![Factors::default(); self.products.len()];
        (0..3).find(|_| {
            self.correct(&mut factors, &mut x, torques)
                .is_some_and(|(_, [first, _])| first < 1e-8)
        })?;
        Some(x)
    }

    /// Carries a solution along the segment from one set of torques to `phase` times another.
    pub fn track(
        &self,
        start: &[Complex64],
        from: &Torques,
        to: &Torques,
        phase: Complex64,
    ) -> Option<Vec<Complex64>> {
        let velocity: Torques = from
            .iter()
            .zip(to)
            .map(|(from, to)| phase * to - from)
            .collect();
        let (still, zero) = (
            vec![Complex64::ZERO; from.len()],
            vec![Complex64::ZERO; start.len()],
        );
        let mut factors = vec![Factors::default(); self.products.len()];
        let mut series = vec![start.to_vec()];
        let (mut time, mut step) = (0.0, 0.0f64);
        for _ in 0..MAX_STEPS {
            let next = (time + step).min(1.0);
            let mut x = zero.clone();
            series.iter().rev().for_each(|term| {
                x.iter_mut()
                    .zip(term)
                    .for_each(|(x, term)| *x = *x * (next - time) + term)
            });
            let torques: Torques = from
                .iter()
                .zip(&velocity)
                .map(|(from, velocity)| from + velocity * next)
                .collect();
            let is_close = |(_, [first, last]): &(Newton, [f64; 2])| {
                *first < 10.0 * TOLERANCE && *last < (0.05 * first).max(1e-7)
            };
            match self
                .correct(&mut factors, &mut x, &torques)
                .filter(is_close)
            {
                None => step = (next - time) / 2.0,
                Some(_) if next == 1.0 => {
                    x[self.coordinates + 1..]
                        .iter_mut()
                        .for_each(|multiplier| *multiplier /= phase);
                    return self.sharpen(x, to);
                }
                Some((newton, _)) => {
                    let scales = self.scales(&x);
                    self.enter(&mut factors, 0, &x, &torques);
                    series = vec![x];
                    for order in 1..=ORDER {
                        let torques = if order == 1 { &velocity } else { &still };
                        let term =
                            newton.correction(self.residual(&mut factors, order, &zero, torques));
                        self.enter(&mut factors, order, &term, torques);
                        series.push(term);
                    }
                    (time, step) = (
                        next,
                        (TOLERANCE / relative_size(&series[ORDER], &scales))
                            .powf(1.0 / ORDER as f64),
                    );
                }
            }
            if step.is_nan() || step <= MIN_STEP {
                return None;
            }
        }
        None
    }
}

fn relative_size(change: &[Complex64], scales: &[f64]) -> f64 {
    let largest = change
        .iter()
        .zip(scales)
        .map(|(x, scale)| x.l1_norm() / scale)
        .max_by(f64::total_cmp);
    largest
        .filter(|size| size.is_finite())
        .unwrap_or(f64::INFINITY)
}
