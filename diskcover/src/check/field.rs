//! The root as algebraic numbers: every equation is checked exactly, modulo the field's polynomial.

use rayon::prelude::*;

use super::Flaw;
use super::root::{BITS, Root};
use crate::algebra::{Decimal, Interval, Poly};
use crate::certificate::Field;

/// The squared radius as `numerator`(g) / `denominator`(g), where g is a root of `modulus`.
#[derive(Debug)]
pub struct ExactSquare {
    modulus: Poly,
    numerator: Poly,
    denominator: Poly,
    /// A tight enclosure of it.
    pub enclosure: Interval,
}

/// Binary places enough to work with the ends of this interval.
pub fn bits_for(interval: &[Decimal; 2]) -> usize {
    BITS + interval[0].places().max(interval[1].places()) * 10 / 3
}

/// Checks that the field's values solve every equation and lie in the box, so that they are the root.
pub fn check(root: &mut Root, field: &Field) -> Result<ExactSquare, Flaw> {
    let frame = root.frame().clone();
    require!(
        field.numerators.len() == frame.unknowns(),
        "the field does not give every unknown"
    );
    require!(
        field.ordinate < frame.unknowns(),
        "the field's ordinate is not an unknown"
    );
    let [low, high] = field
        .generator
        .each_ref()
        .map(|end| Interval::decimal(end, bits_for(&field.generator)));
    require!(
        field.modulus.changes_sign(&low, &high),
        "the modulus does not change sign around the generator"
    );
    let generator = low.hull(&high);

    let denominator = field.modulus.derivative().times(&field.denominator);
    let below = denominator.at(&generator);
    let quotients: Option<Vec<Interval>> = field
        .numerators
        .par_iter()
        .map(|n| n.at(&generator).divide(&below))
        .collect();
    let mut solution = quotients.ok_or("the field's denominator may vanish")?;
    let scale = solution[field.ordinate]
        .sqrt()
        .ok_or("the scale of the ordinates is not positive")?;
    for (_, value) in solution
        .iter_mut()
        .enumerate()
        .filter(|(unknown, _)| frame.is_ordinate(*unknown))
    {
        *value = value
            .divide(&scale)
            .ok_or("the scale of the ordinates is too small")?;
    }

    let modulus = field.modulus.primitive();
    let numerator = |unknown: usize| field.numerators.get(unknown).unwrap_or(&denominator);
    let failed = frame.equations().into_par_iter().position_any(|equation| {
        // Terms are gathered by how many ordinates they hold, that is by their power of the scale.
        let mut sums = [Poly::default(), Poly::default(), Poly::default()];
        for (coefficient, [a, b]) in equation {
            let sum =
                &mut sums[usize::from(frame.is_ordinate(a)) + usize::from(frame.is_ordinate(b))];
            *sum = &*sum + &(numerator(a) * numerator(b)).times(&coefficient.into());
        }
        let [plain, odd, squared] = sums;
        let even = if squared.is_zero() {
            plain
        } else {
            &(&plain * numerator(field.ordinate)) + &(&squared * &denominator)
        };
        even.divide(&modulus).is_none() || odd.divide(&modulus).is_none()
    });
    require!(
        failed.is_none(),
        "equation {} does not hold in the field",
        failed.unwrap_or_default()
    );
    root.identify_with(&solution)?;
    let t = frame.squared_radius();
    Ok(ExactSquare {
        modulus,
        numerator: field.numerators[t].clone(),
        denominator,
        enclosure: solution.swap_remove(t),
    })
}

impl ExactSquare {
    /// Proves that this number is a root of `f`, or returns false.
    pub fn is_root_of(&self, f: &Poly) -> bool {
        let vanishes = |g: &Poly| g.divide(&self.modulus).is_some();
        if vanishes(&(&self.numerator - &(&self.denominator * &Poly::from_iter([0, 1])))) {
            // It is the generator itself.
            return vanishes(f);
        }
        let (mut sum, mut power) = (Poly::default(), Poly::from_iter([1]));
        for coefficient in f.coefficients().iter().rev() {
            sum = &(&sum * &self.numerator) + &power.times(coefficient);
            power = &power * &self.denominator;
        }
        vanishes(&sum)
    }
}
