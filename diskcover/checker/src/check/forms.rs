//! Cubic forms in the field's values. Symmetry repeats most equations, and a form that is a
//! rational combination of others vanishes wherever they do, so it needs no check of its own.

use std::collections::BTreeMap;

use dashu_int::{IBig, UBig};

use crate::algebra::poly::gcd;

/// Values, each with an integer factor.
pub type Linear = [(usize, i64)];

/// The coefficient, never zero, of each product of three values.
#[derive(Default)]
pub struct Form(BTreeMap<[usize; 3], IBig>);

impl Form {
    /// Adds a multiple of the product of three linear forms.
    pub fn add_product(&mut self, factor: i64, [a, b, c]: [&Linear; 3]) {
        for (&(i, x), &(j, y)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            for &(k, z) in c {
                let mut monomial = [i, j, k];
                monomial.sort_unstable();
                self.add(monomial, IBig::from(factor) * x * y * z);
            }
        }
    }

    fn add(&mut self, monomial: [usize; 3], term: IBig) {
        let sum = self.0.remove(&monomial).unwrap_or_default() + term;
        self.0.extend((!sum.is_zero()).then_some((monomial, sum)));
    }
}

/// The forms that are taken so far, in echelon form: by their first monomials, which differ.
#[derive(Default)]
pub struct Span(BTreeMap<[usize; 3], Form>);

impl Span {
    /// Takes a form, and says whether it lay outside the span of the earlier ones.
    pub fn extends(&mut self, mut form: Form) -> bool {
        while let Some((&first, own)) = form.0.first_key_value() {
            let Some(known) = self.0.get(&first) else {
                self.0.insert(first, form);
                return true;
            };
            let own = own.clone();
            form.0.values_mut().for_each(|c| *c *= &known.0[&first]);
            known
                .0
                .iter()
                .for_each(|(&monomial, c)| form.add(monomial, -(c * &own)));
            let content = form
                .0
                .values()
                .fold(UBig::ZERO, |content, c| gcd(&content, c));
            form.0.values_mut().for_each(|c| *c /= &content);
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_combinations_of_earlier_forms_are_skipped() {
        let mut span = Span::default();
        let mut extends = |a: &Linear, b: &Linear| {
            let mut form = Form::default();
            form.add_product(3, [a, b, &[(9, 1)]]);
            span.extends(form)
        };
        let (x, y) = (&[(0, 1)], &[(1, 1)]);
        assert!(extends(&[(0, 1), (1, 1)], &[(0, 1), (1, -1)]));
        assert!(extends(y, &[(1, 5)]));
        assert!(!extends(x, &[(0, -2)]) && !extends(x, &[(1, 0)]));
        assert!(extends(&[(0, 1), (1, 1)], &[(0, 1), (1, 1)]));
        assert!(!extends(y, x));
    }
}
