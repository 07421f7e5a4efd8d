//! Polynomials with rational coefficients, from the digits of all their roots.

use checker::algebra::{Poly, RationalPoly};
use dashu_int::IBig;
use dashu_int::ops::UnsignedAbs;

use crate::solve::field::{common_denominator, denominator_of};
use crate::solve::newton::{FixedComplex, rounded};

/// A real root, or one of a complex pair, which stands for both.
pub struct Leaf<'a> {
    pub root: &'a FixedComplex,
    pub is_real: bool,
}

/// The products of x - root over ever larger sets of roots. All numbers are times 2^`places`.
pub struct ProductTree {
    product: Poly,
    places: usize,
    node: Node,
}

enum Node {
    Leaf { index: usize, root: FixedComplex },
    Halves(Box<[ProductTree; 2]>),
}

fn cut(f: &Poly, places: usize) -> Poly {
    f.coefficients().iter().map(|c| c >> places).collect()
}

impl ProductTree {
    /// Roots that are sorted by their argument keep the partial products small.
    pub fn new(leaves: &[Leaf], places: usize) -> Self {
        Self::of_every(1, 0, leaves, places)
    }

    fn of_every(step: usize, index: usize, leaves: &[Leaf], places: usize) -> Self {
        let (product, node) = if index + step < leaves.len() {
            let half = |first: usize| Self::of_every(2 * step, first, leaves, places);
            let (left, right) = rayon::join(|| half(index), || half(index + step));
            (
                cut(&(&left.product * &right.product), places),
                Node::Halves(Box::new([left, right])),
            )
        } else {
            let (Leaf { root, is_real }, one) = (&leaves[index], IBig::ONE << places);
            let product = match is_real {
                true => vec![-&root.re, one],
                false => vec![
                    (&root.re * &root.re + &root.im * &root.im) >> places,
                    &root.re * -2,
                    one,
                ],
            };
            (
                product.into(),
                Node::Leaf {
                    index,
                    root: (*root).clone(),
                },
            )
        };
        Self {
            product,
            places,
            node,
        }
    }

    /// The sum over the roots of value times the product over the other roots.
    fn interpolate(&self, values: &[&FixedComplex]) -> Poly {
        match &self.node {
            &Node::Leaf { index, .. } if self.product.degree() == 1 => {
                Poly::from_iter([values[index].re.clone()])
            }
            Node::Leaf { index, root } => {
                let value = values[*index];
                let along = (&value.re * &root.re + &value.im * &root.im) >> self.places;
                Poly::from_iter([along * -2, &value.re * 2])
            }
            Node::Halves(halves) => {
                let [left, right] = &**halves;
                let sum = &(&left.interpolate(values) * &right.product)
                    + &(&right.interpolate(values) * &left.product);
                cut(&sum, self.places)
            }
        }
    }

    /// The integer polynomial with these roots, if the digits suggest one.
    pub fn polynomial(&self) -> Option<Poly> {
        Some(self.recognise(&self.product, &IBig::ONE)?.numerator)
    }

    /// The F with F(root) = `modulus`'(root) value at each root, if the digits suggest one.
    pub fn fraction(&self, modulus: &Poly, values: &[&FixedComplex]) -> Option<RationalPoly> {
        self.recognise(&self.interpolate(values), &modulus.lead())
    }

    /// The rational polynomial that the digits of `factor` times `f` suggest.
    fn recognise(&self, f: &Poly, factor: &IBig) -> Option<RationalPoly> {
        // The leading coefficients are the most accurate, so they go first.
        let scaled: Vec<IBig> = f.coefficients().iter().rev().map(|c| c * factor).collect();
        let denominator =
            common_denominator(&scaled, |x| denominator_of(x, self.places, self.places / 2))?;
        let integers = scaled
            .iter()
            .rev()
            .map(|c| rounded(&(c * &denominator), self.places));
        Some(RationalPoly {
            numerator: integers.collect(),
            denominator: denominator.unsigned_abs(),
        })
    }
}

/// Whether the digits suggest that the sum of the numbers is rational, as it is when none is missing.
pub fn has_rational_trace(leaves: &[Leaf], places: usize) -> bool {
    let trace: IBig = leaves
        .iter()
        .map(|leaf| &leaf.root.re * if leaf.is_real { 1 } else { 2 })
        .sum();
    !leaves.is_empty() && denominator_of(&trace, places, places / 2).is_some()
}
