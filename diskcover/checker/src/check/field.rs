//! The root as algebraic numbers: every equation is checked exactly, modulo the field's polynomial.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::Flaw;
use super::forms::{Form, Linear, Span};
use super::root::{BITS, Root};
use crate::algebra::{Decimal, Interval, Poly, RationalPoly};
use crate::certificate::system::{Equation, Term};
use crate::certificate::{Field, Frame};

/// The squared radius as `numerator`(g) / `denominator`(g), where g is a root of `modulus`.
#[derive(Debug)]
pub struct ExactSquare {
    modulus: Poly,
    numerator: Poly,
    denominator: Poly,
    /// Whether g is above zero.
    is_positive: bool,
    /// A tight enclosure of it.
    pub enclosure: Interval,
}

/// The most digits before the point at the end of an interval. Each one lengthens every term of a polynomial there.
const MAX_WHOLE_DIGITS: i64 = 3;

/// Encloses the ends of an interval, with binary places enough to evaluate a polynomial at them.
pub fn enclose_ends(interval: &[Decimal; 2]) -> Result<[Interval; 2], Flaw> {
    require!(
        interval
            .iter()
            .all(|end| end.magnitude() < MAX_WHOLE_DIGITS),
        "an end of an interval has more than {MAX_WHOLE_DIGITS} digits before the point"
    );
    let bits = BITS + interval[0].places().max(interval[1].places()) * 10 / 3;
    Ok(interval.each_ref().map(|end| Interval::decimal(end, bits)))
}

/// The values of the unknowns, and then 1, as integer combinations of polynomials in the generator.
/// All of them stand over the last combination.
struct Values<'a> {
    frame: &'a Frame,
    ordinate: usize,
    basis: Vec<&'a RationalPoly>,
    combinations: Vec<Vec<(usize, i64)>>,
}

/// An expression in the values that must vanish.
enum Identity {
    /// A sum of terms.
    Quadratic(Equation),
    /// The first sum times the ordinates' squared scale, plus the second.
    Cubic(Equation, Equation),
}

impl<'a> Values<'a> {
    fn new(frame: &'a Frame, field: &'a Field, unit: &'a RationalPoly) -> Result<Self, Flaw> {
        let count = field.values.len();
        require!(
            field
                .values
                .iter()
                .all(|value| !value.denominator.is_zero()),
            "a denominator is zero"
        );
        let (mut combinations, divisor) = match &field.combinations {
            Some(given) => (given.terms.clone(), given.divisor),
            None => ((0..count).map(|index| vec![(index, 1)]).collect(), 1),
        };
        require!(
            combinations.len() == frame.unknowns(),
            "the field does not give every unknown"
        );
        require!(
            combinations.iter().flatten().all(|term| term.0 <= count),
            "a combination names no value"
        );
        require!(
            field.ordinate < frame.unknowns(),
            "the field's ordinate is not an unknown"
        );
        combinations.push(vec![(count, divisor)]);
        let basis = field.values.iter().chain([unit]).collect();
        Ok(Self {
            frame,
            ordinate: field.ordinate,
            basis,
            combinations,
        })
    }

    fn one(&self) -> usize {
        self.combinations.len() - 1
    }

    fn numerator(&self, unknown: usize) -> RationalPoly {
        let terms = self.combinations[unknown].iter();
        terms
            .map(|&(index, factor)| self.basis[index].times(factor))
            .sum()
    }

    /// Encloses the unknowns at the generator.
    fn enclose(&self, generator: &Interval) -> Result<Vec<Interval>, Flaw> {
        let basis: Vec<Interval> = self.basis.par_iter().map(|f| f.at(generator)).collect();
        let numerator = |unknown: usize| {
            let terms = self.combinations[unknown].iter();
            terms.fold(generator.times(0), |sum, &(index, factor)| {
                &sum + &basis[index].times(factor)
            })
        };
        let below = numerator(self.one());
        let value = |unknown: usize| {
            numerator(unknown)
                .divide(&below)
                .ok_or("the field's denominator may vanish")
        };
        let scale = value(self.ordinate)?
            .sqrt()
            .ok_or("the scale of the ordinates is not positive")?;
        let unknown = |unknown: usize| match self.frame.is_ordinate(unknown) {
            true => value(unknown)?
                .divide(&scale)
                .ok_or("the scale of the ordinates is too small"),
            false => value(unknown),
        };
        Ok((0..self.one()).map(unknown).collect::<Result<_, _>>()?)
    }

    /// The parts of an equation that are odd and even in the ordinates' scale. It holds if both vanish.
    fn identities(&self, equation: &Equation) -> [Identity; 2] {
        let ordinates = |(_, pair): &Term| {
            pair.iter()
                .filter(|&&unknown| self.frame.is_ordinate(unknown))
                .count()
        };
        let [plain, odd, squared] = [0, 1, 2].map(|count| {
            equation
                .iter()
                .copied()
                .filter(|term| ordinates(term) == count)
                .collect::<Equation>()
        });
        match squared.is_empty() {
            true => [Identity::Quadratic(odd), Identity::Quadratic(plain)],
            false => [Identity::Quadratic(odd), Identity::Cubic(plain, squared)],
        }
    }

    /// An identity as a form in the basis. A quadratic one is multiplied by the denominator, which is not zero.
    fn form(&self, identity: &Identity) -> Form {
        let mut form = Form::default();
        let mut add = |terms: &Equation, third: usize| {
            for &(coefficient, [a, b]) in terms {
                form.add_product(
                    coefficient,
                    [a, b, third].map(|unknown| -> &Linear { &self.combinations[unknown] }),
                );
            }
        };
        match identity {
            Identity::Quadratic(terms) => add(terms, self.one()),
            Identity::Cubic(plain, squared) => {
                add(plain, self.ordinate);
                add(squared, self.one());
            }
        }
        form
    }

    /// An identity as a polynomial in the generator.
    fn polynomial(&self, identity: &Identity) -> RationalPoly {
        let sum = |terms: &Equation| -> RationalPoly {
            // Terms with the same first factor share one long product.
            let firsts: BTreeSet<usize> = terms.iter().map(|(_, [a, _])| *a).collect();
            let product = |first: usize| {
                let own = terms.iter().filter(|(_, [a, _])| *a == first);
                &self.numerator(first)
                    * &own
                        .map(|&(coefficient, [_, b])| self.numerator(b).times(coefficient))
                        .sum()
            };
            firsts.into_iter().map(product).sum()
        };
        match identity {
            Identity::Quadratic(terms) => sum(terms),
            Identity::Cubic(plain, squared) => {
                let parts = [(plain, self.ordinate), (squared, self.one())].into_iter();
                parts
                    .map(|(terms, third)| &sum(terms) * &self.numerator(third))
                    .sum()
            }
        }
    }
}

/// Checks that the field's values solve every equation and lie in the box, so that they are the root.
pub fn check(root: &mut Root, field: &Field) -> Result<ExactSquare, Flaw> {
    let frame = root.frame().clone();
    let [low, high] = enclose_ends(&field.generator)?;
    require!(
        field.modulus.changes_sign(&low, &high),
        "the modulus does not change sign around the generator"
    );
    let generator = low.hull(&high);
    let unit = field.modulus.derivative().into();
    let values = Values::new(&frame, field, &unit)?;
    let mut solution = values.enclose(&generator)?;

    // An identity that is a combination of earlier ones holds when they do, and is not checked again.
    let modulus = field.modulus.primitive();
    let mut span = Span::default();
    let mut owed = Vec::new();
    for (index, equation) in frame.equations().iter().enumerate() {
        let identities = values.identities(equation).into_iter();
        owed.extend(
            identities
                .filter(|identity| span.extends(values.form(identity)))
                .map(|identity| (index, identity)),
        );
    }
    let failed = owed
        .par_iter()
        .with_max_len(1)
        .find_first(|(_, identity)| !values.polynomial(identity).is_multiple_of(&modulus));
    if let Some((index, _)) = failed {
        return Err(Flaw(format!("equation {index} does not hold in the field")));
    }
    root.identify_with(&solution)?;
    let t = frame.squared_radius();
    let [above, below] = [t, values.one()].map(|unknown| values.numerator(unknown));
    Ok(ExactSquare {
        modulus,
        numerator: above.numerator.times(&below.denominator.into()),
        denominator: below.numerator.times(&above.denominator.into()),
        is_positive: generator.is_positive(),
        enclosure: solution.swap_remove(t),
    })
}

impl ExactSquare {
    fn vanishes(&self, f: &Poly) -> bool {
        f.divide(&self.modulus).is_some()
    }

    /// Whether this number is proved to equal `f`(g).
    fn equals(&self, f: &Poly) -> bool {
        self.vanishes(&(&self.numerator - &(&self.denominator * f)))
    }

    /// Proves that this number is a root of `f`, or returns false.
    fn is_root_of(&self, f: &Poly) -> bool {
        if self.equals(&Poly::from_iter([0, 1])) {
            return self.vanishes(f);
        }
        let (mut sum, mut power) = (Poly::default(), Poly::from_iter([1]));
        for coefficient in f.coefficients().iter().rev() {
            sum = &(&sum * &self.numerator) + &power.times(coefficient);
            power = &power * &self.denominator;
        }
        self.vanishes(&sum)
    }

    /// Proves that `f` vanishes at this number's positive square root, which `radius` encloses, or returns false.
    pub fn has_square_root_in(&self, f: &Poly, radius: &Interval) -> bool {
        if self.is_positive && self.equals(&Poly::from_iter([0, 0, 1])) {
            return self.vanishes(f);
        }
        // f(r) = E(t) + r O(t) vanishes if E(t)^2 = t O(t)^2 and f(-r) does not, or if O = 0 and E(t) = 0.
        let [even, odd] = f.even_and_odd();
        if odd.is_zero() {
            return self.is_root_of(&even);
        }
        let norm = &(&even * &even) - &(&(&odd * &odd) * &Poly::from_iter([0, 1]));
        !f.at(&-radius).holds_zero() && self.is_root_of(&norm)
    }
}
