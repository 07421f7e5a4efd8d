//! What both routes to the number field share: its values, its generator and its certificate.

use dashu_int::IBig;
use dashu_int::ops::{DivRemEuclid, UnsignedAbs};
use num_complex::Complex64;

use super::newton::{Gaussian, Refiner, bit_length, multiply};
use crate::algebra::poly::gcd;
use crate::algebra::{Decimal, Poly};
use crate::certificate::system::Equation;
use crate::certificate::{Field, Frame};

/// A partial quotient of this many bits ends a continued fraction. Chance gives one in 2^40.
const DECISIVE_BITS: usize = 40;

/// A sum of values, the k-th of them taken k times.
#[derive(Clone, Debug)]
pub struct Generator(Vec<usize>);

impl Generator {
    /// Its value, given all the values.
    pub fn value(&self, values: &[IBig]) -> IBig {
        self.0
            .iter()
            .zip(1u8..)
            .map(|(&unknown, factor)| &values[unknown] * factor)
            .sum()
    }

    /// How many values it sums.
    pub fn terms(&self) -> usize {
        self.0.len()
    }

    /// Adds a value to the sum.
    pub fn extend(&mut self, unknown: usize) {
        self.0.push(unknown);
    }
}

/// The values that the field holds: the unknowns, with every ordinate multiplied by one of them.
/// That keeps out the square root by which a covering differs from its mirror image.
pub struct Numbers<'a> {
    frame: &'a Frame,
    refiner: Refiner<'a>,
    ordinate: usize,
}

impl<'a> Numbers<'a> {
    /// Starts from a root in floats of the frame's square system.
    pub fn new(frame: &'a Frame, equations: &'a [Equation], root: &[f64]) -> Option<Self> {
        let start: Vec<Complex64> = root.iter().map(|&x| x.into()).collect();
        // The anchor nearest to node 0 has the simplest ordinate. If none is above the axis, x = 1 of node 0 serves.
        let above = (0..frame.anchors).filter(|anchor| root[2 * anchor + 1] > 1e-3);
        let ordinate = above
            .max_by(|a, b| root[2 * a].total_cmp(&root[2 * b]))
            .map_or(0, |anchor| 2 * anchor + 1);
        Some(Self {
            frame,
            refiner: Refiner::new(equations, &start)?,
            ordinate,
        })
    }

    /// The squared radius as a generator.
    pub fn squared_radius(&self) -> Generator {
        Generator(vec![self.frame.squared_radius()])
    }

    /// The values at any root, times 2^`places` as its unknowns are.
    pub fn values_of(&self, mut unknowns: Vec<Gaussian>, places: usize) -> Vec<Gaussian> {
        let scale = unknowns[self.ordinate].clone();
        for (_, y) in unknowns
            .iter_mut()
            .enumerate()
            .filter(|(unknown, _)| self.frame.is_ordinate(*unknown))
        {
            let product = multiply(y, &scale);
            *y = Gaussian::new(product.re >> places, product.im >> places);
        }
        unknowns
    }

    /// The values times 2^`places`.
    pub fn at(&mut self, places: usize) -> Option<Vec<IBig>> {
        let unknowns = self.refiner.at(places)?;
        Some(
            self.values_of(unknowns, places)
                .into_iter()
                .map(|x| x.re)
                .collect(),
        )
    }

    /// A narrow interval around a generator: enough to evaluate polynomials of this size at it.
    pub fn interval(
        &mut self,
        generator: &Generator,
        height: usize,
        degree: usize,
    ) -> Option<[Decimal; 2]> {
        let digits = (height + 4 * degree) / 3 + 100;
        let places = 4 * digits;
        let middle = Decimal::nearest(
            &generator.value(&self.at(places)?),
            &(IBig::ONE << places),
            digits,
        );
        Some([middle.nudged(-1), middle.nudged(1)])
    }

    /// The certificate, from each value's numerator and denominator.
    pub fn field(
        &mut self,
        generator: &Generator,
        modulus: Poly,
        parts: Vec<(Poly, IBig)>,
    ) -> Option<Field> {
        let denominator = parts
            .iter()
            .fold(IBig::ONE, |common, (_, own)| least_multiple(&common, own));
        let numerators: Vec<Poly> = parts
            .iter()
            .map(|(numerator, own)| numerator.times(&(&denominator / own)))
            .collect();
        let height = numerators.iter().map(Poly::height).max()?;
        let generator = self.interval(generator, height, modulus.degree())?;
        Some(Field {
            modulus,
            generator,
            ordinate: self.ordinate,
            denominator,
            numerators,
        })
    }
}

fn least_multiple(a: &IBig, b: &IBig) -> IBig {
    a / gcd(&a.unsigned_abs(), b) * b
}

/// The denominator, of at most `limit` bits, of a fraction that is remarkably close to `x / 2^places`.
pub fn denominator_of(x: &IBig, places: usize, limit: usize) -> Option<IBig> {
    let mut above = IBig::ONE << places;
    let mut below = x & (&above - 1u8);
    let (mut previous, mut current) = (IBig::ZERO, IBig::ONE);
    while bit_length(&below) + DECISIVE_BITS > bit_length(&above) {
        let (quotient, remainder) = above.div_rem_euclid(&below);
        (above, below) = (below, remainder.into());
        (previous, current) = (current.clone(), quotient * current + previous);
        (bit_length(&current) <= limit).then_some(())?;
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
