//! What both routes to the number field share: its values, its generator and its certificate.

use checker::algebra::{Decimal, Poly, RationalPoly};
use checker::certificate::system::Equation;
use checker::certificate::{Combinations, Field, Frame};
use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemEuclid, SquareRoot, UnsignedAbs};
use num_complex::Complex64;

use super::newton::{EQUAL, FixedComplex, Refiner, Singular, bit_length, multiply, rescaled};

/// A partial quotient of this many bits ends a continued fraction. Chance gives one in 2^40.
const DECISIVE_BITS: usize = 40;

/// A number that may generate the field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Generator {
    /// The radius.
    Radius,
    /// A sum of values, the k-th of them taken k times. The first is the squared radius.
    Sum(Vec<usize>),
}

impl Generator {
    /// A polynomial in the radius or in its square, whichever this is, as one in the radius.
    pub fn polynomial_in_radius(&self, f: &Poly) -> Poly {
        match self {
            Self::Radius => f.clone(),
            Self::Sum(_) => f.of_square(),
        }
    }
}

/// The values that the field holds: the unknowns, with every ordinate multiplied by one of them.
/// That keeps out the square root by which a covering differs from its mirror image.
pub struct FieldValues<'a> {
    frame: &'a Frame,
    refiner: Refiner<'a>,
    ordinate: usize,
}

impl<'a> FieldValues<'a> {
    /// Starts from a root in floats of the frame's square system.
    pub fn new(
        frame: &'a Frame,
        equations: &'a [Equation],
        root: &[f64],
    ) -> Result<Self, Singular> {
        let start: Vec<Complex64> = root.iter().map(|&x| x.into()).collect();
        // The simplest ordinate is that of an anchor a sixth, a quarter or a third of a turn from node 0,
        // or else of the nearest. If no anchor is above the axis, x = 1 of node 0 serves.
        let simplicity = |anchor: &usize| {
            let doubled = 2.0 * root[2 * anchor];
            if (doubled - doubled.round()).abs() < EQUAL {
                2.0
            } else {
                doubled
            }
        };
        let above = (0..frame.anchors).filter(|anchor| root[2 * anchor + 1] > 1e-3);
        let ordinate = above
            .max_by(|a, b| simplicity(a).total_cmp(&simplicity(b)))
            .map_or(0, |anchor| 2 * anchor + 1);
        Ok(Self {
            frame,
            refiner: Refiner::new(equations, &start)?,
            ordinate,
        })
    }

    /// How many values there are.
    pub fn count(&self) -> usize {
        self.frame.unknowns()
    }

    /// The index of the squared radius.
    pub fn squared_radius(&self) -> usize {
        self.frame.squared_radius()
    }

    /// The radius, if a rod that is parallel to an anchor gives it as a dot product, or else its square.
    /// The terms give its value at any root.
    pub fn simplest_generator(&self, root: &[f64]) -> (Generator, Equation) {
        let t = self.squared_radius();
        let rods = self.frame.rods.iter().flat_map(|&[u, v]| [(u, v), (v, u)]);
        let mut products = rods.flat_map(|(u, v)| {
            (0..self.frame.anchors).map(move |anchor| -> Equation {
                [(1, u, 0), (1, u, 1), (-1, v, 0), (-1, v, 1)]
                    .map(|(sign, node, axis)| (sign, [2 * node + axis, 2 * anchor + axis]))
                    .into()
            })
        });
        let is_radius = |terms: &Equation| {
            let products = terms
                .iter()
                .map(|&(c, [a, b])| c as f64 * root[a] * root[b]);
            (products.sum::<f64>() - root[t].sqrt()).abs() < EQUAL
        };
        match products.find(is_radius) {
            Some(terms) => (Generator::Radius, terms),
            None => (Generator::Sum(vec![t]), vec![(1, [t, root.len()])]),
        }
    }

    /// A generator times 2^`places`.
    pub fn value(&mut self, generator: &Generator, places: usize) -> Result<IBig, Singular> {
        let values = self.at(places)?;
        Ok(match generator {
            Generator::Radius => (&values[self.squared_radius()] << places)
                .unsigned_abs()
                .sqrt()
                .into(),
            Generator::Sum(unknowns) => unknowns
                .iter()
                .zip(1u8..)
                .map(|(&unknown, factor)| &values[unknown] * factor)
                .sum(),
        })
    }

    /// The values at any root, times 2^`places` as its unknowns are.
    pub fn values_of(&self, mut unknowns: Vec<FixedComplex>, places: usize) -> Vec<FixedComplex> {
        let scale = unknowns[self.ordinate].clone();
        for y in (0..unknowns.len()).filter(|&unknown| self.frame.is_ordinate(unknown)) {
            unknowns[y] = rescaled(&multiply(&unknowns[y], &scale), 2 * places, places);
        }
        unknowns
    }

    /// The values times 2^`places`.
    pub fn at(&mut self, places: usize) -> Result<Vec<IBig>, Singular> {
        let unknowns = self.refiner.at(places)?;
        let values = self.values_of(unknowns, places);
        Ok(values.into_iter().map(|x| x.re).collect())
    }

    /// A narrow interval around a generator: enough to evaluate polynomials of this size at it.
    pub fn interval(
        &mut self,
        generator: &Generator,
        height: usize,
        degree: usize,
    ) -> Result<[Decimal; 2], Singular> {
        let digits = (height + 4 * degree) / 3 + 100;
        let places = 4 * digits;
        let scaled = self.value(generator, places)?;
        let middle = Decimal::nearest(&scaled, &(IBig::ONE << places), digits);
        Ok([middle.nudged(-1), middle.nudged(1)])
    }

    /// The certificate.
    pub fn field(
        &mut self,
        generator: &Generator,
        modulus: Poly,
        values: Vec<RationalPoly>,
        combinations: Option<Combinations>,
    ) -> Result<Field, Singular> {
        // A numerator's denominator shrinks the error in its value as much as the value itself.
        let excess = |value: &RationalPoly| {
            value
                .numerator
                .height()
                .saturating_sub(value.denominator.bit_len())
        };
        let height = values.iter().map(excess).fold(modulus.height(), usize::max);
        let generator = self.interval(generator, height, modulus.degree())?;
        Ok(Field {
            modulus,
            generator,
            ordinate: self.ordinate,
            values,
            combinations,
        })
    }
}

/// The denominator, of at most `limit` bits, of a fraction that is remarkably close to `x / 2^places`.
pub fn denominator_of(x: &IBig, places: usize, limit: usize) -> Option<IBig> {
    // Euclid's algorithm gives the continued fraction, and the denominators of its convergents.
    let mut above = IBig::ONE << places;
    let mut below = x & (&above - 1u8);
    let (mut previous, mut current) = (IBig::ZERO, IBig::ONE);
    while bit_length(&below) + DECISIVE_BITS > bit_length(&above) {
        let (quotient, remainder) = above.div_rem_euclid(&below);
        (above, below) = (below, remainder.into());
        (previous, current) = (current.clone(), quotient * current + previous);
        if bit_length(&current) > limit {
            return None;
        }
    }
    Some(current)
}

/// The common denominator of fractions, given a way to find that of one. Most cost a single step,
/// since each is first multiplied by the denominator of those before it.
pub fn common_denominator(
    fractions: &[IBig],
    denominator_of: impl Fn(&IBig) -> Option<IBig>,
) -> Option<IBig> {
    fractions.iter().try_fold(IBig::ONE, |common, x| {
        Some(denominator_of(&(x * &common))? * common)
    })
}
