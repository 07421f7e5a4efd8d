//! Polynomials modulo a small odd prime: constant term first, no zero at the high end.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use super::Poly;

/// A polynomial with coefficients in `0..p`.
pub type Residues = Vec<u32>;

/// The degrees that are searched for factors at once.
const BLOCK: usize = 32;

/// An odd prime below 2^16, so that long sums of products fit in 64 bits unreduced.
#[derive(Clone, Copy, Debug)]
pub struct Prime(u32);

fn trimmed(mut f: Residues) -> Residues {
    while f.last() == Some(&0) {
        f.pop();
    }
    f
}

fn add_multiple(sums: &mut [u64], factor: u32, f: &[u32]) {
    for (sum, &c) in sums.iter_mut().zip(f) {
        *sum += u64::from(factor) * u64::from(c);
    }
}

impl Prime {
    /// Accepts an odd prime below 2^16.
    pub fn new(p: u32) -> Option<Self> {
        ((3..1 << 16).contains(&p) && (2..=p.isqrt()).all(|d| !p.is_multiple_of(d)))
            .then_some(Self(p))
    }

    /// The prime itself.
    pub fn get(self) -> u32 {
        self.0
    }

    /// The image of an integer polynomial.
    pub fn reduce(self, f: &Poly) -> Residues {
        let residue =
            |c: &IBig| u32::try_from(c.rem_euclid(IBig::from(self.0))).expect("a residue is small");
        trimmed(f.coefficients().iter().map(residue).collect())
    }

    fn settle(self, sums: &[u64]) -> Residues {
        trimmed(
            sums.iter()
                .map(|sum| (sum % u64::from(self.0)) as u32)
                .collect(),
        )
    }

    fn invert(self, c: u32) -> u32 {
        let exponent = self.0 - 2;
        (0..16).rev().fold(1, |x, bit| {
            x * x % self.0 * if exponent >> bit & 1 == 1 { c } else { 1 } % self.0
        })
    }

    fn subtract(self, f: &[u32], g: &[u32]) -> Residues {
        let mut sums = vec![0; f.len().max(g.len())];
        add_multiple(&mut sums, 1, f);
        add_multiple(&mut sums, self.0 - 1, g);
        self.settle(&sums)
    }

    /// The product.
    pub fn multiply(self, f: &[u32], g: &[u32]) -> Residues {
        let mut sums = vec![0; f.len() + g.len()];
        for (power, &c) in f.iter().enumerate() {
            add_multiple(&mut sums[power..], c, g);
        }
        self.settle(&sums)
    }

    /// Quotient and remainder by a polynomial that is not zero.
    pub fn divide(self, f: &[u32], g: &[u32]) -> (Residues, Residues) {
        let degree = g.len() - 1;
        let inverse = self.invert(g[degree]);
        let mut sums: Vec<u64> = f.iter().map(|&c| c.into()).collect();
        let mut quotient = vec![0; f.len().saturating_sub(degree)];
        for power in (0..quotient.len()).rev() {
            quotient[power] = (sums[power + degree] % u64::from(self.0)) as u32 * inverse % self.0;
            add_multiple(&mut sums[power..], self.0 - quotient[power], g);
        }
        (quotient, self.settle(&sums[..degree.min(f.len())]))
    }

    /// The product modulo a third polynomial.
    pub fn multiply_mod(self, f: &[u32], g: &[u32], modulus: &[u32]) -> Residues {
        self.divide(&self.multiply(f, g), modulus).1
    }

    fn power_mod(self, f: &[u32], exponent: u32, modulus: &[u32]) -> Residues {
        (0..=exponent.ilog2()).rev().fold(vec![1], |x, bit| {
            let square = self.multiply_mod(&x, &x, modulus);
            if exponent >> bit & 1 == 1 {
                self.multiply_mod(&square, f, modulus)
            } else {
                square
            }
        })
    }

    fn monic(self, f: &[u32]) -> Residues {
        self.divide(f, &f[f.len() - 1..]).0
    }

    fn gcd(self, f: &[u32], g: &[u32]) -> Residues {
        let (mut a, mut b) = (f.to_vec(), g.to_vec());
        while !b.is_empty() {
            (a, b) = (b.clone(), self.divide(&a, &b).1);
        }
        self.monic(&a)
    }

    /// The inverse of `f` modulo a polynomial coprime to it.
    pub fn invert_mod(self, f: &[u32], modulus: &[u32]) -> Residues {
        let (mut a, mut b) = (
            (modulus.to_vec(), vec![]),
            (self.divide(f, modulus).1, vec![1]),
        );
        while !b.0.is_empty() {
            let (quotient, remainder) = self.divide(&a.0, &b.0);
            let cofactor = self.subtract(&a.1, &self.multiply(&quotient, &b.1));
            (a, b) = (b, (remainder, cofactor));
        }
        self.divide(&a.1, &a.0).0
    }

    /// Distinct-degree factorisation: for each degree, the product of the irreducible factors of that degree.
    /// Returns `None` if the image of `f` has a lower degree or a repeated factor.
    pub fn split_by_degree(self, f: &Poly) -> Option<Vec<(usize, Residues)>> {
        let image = self.reduce(f);
        if f.degree() == 0
            || image.len() != f.degree() + 1
            || self.gcd(&image, &self.reduce(&f.derivative())) != [1]
        {
            return None;
        }
        // Raising to the power p is linear, so a table of the x^(p i) does it in one pass.
        let x_to_p = self.power_mod(&[0, 1], self.0, &image);
        let table: Vec<Residues> = std::iter::successors(Some(vec![1]), |row| {
            Some(self.multiply_mod(row, &x_to_p, &image))
        })
        .take(f.degree())
        .collect();
        let (mut rest, mut power, mut parts) = (self.monic(&image), vec![0, 1], Vec::new());
        let mut degree = 1;
        while 2 * degree < rest.len() {
            // Most degrees have no factor, and one gcd shows that for a whole block of them.
            let mut next_difference = || {
                let mut sums = vec![0; f.degree()];
                power
                    .iter()
                    .zip(&table)
                    .for_each(|(&c, row)| add_multiple(&mut sums, c, row));
                power = self.settle(&sums);
                self.subtract(&power, &[0, 1])
            };
            let block: Vec<Residues> = (0..BLOCK).map(|_| next_difference()).collect();
            let product = block
                .iter()
                .fold(vec![1], |product, g| self.multiply_mod(&product, g, &rest));
            let mut found = self.gcd(&rest, &product);
            rest = self.divide(&rest, &found).0;
            for difference in block {
                let part = self.gcd(&found, &difference);
                if part.len() > 1 {
                    found = self.divide(&found, &part).0;
                    parts.push((degree, part));
                }
                degree += 1;
            }
        }
        parts.extend((rest.len() > 1).then(|| (rest.len() - 1, rest)));
        Some(parts)
    }

    /// Splits a product of distinct monic irreducibles of one degree (Cantor and Zassenhaus).
    pub fn split_equal(self, product: &[u32], degree: usize) -> Vec<Residues> {
        if product.len() == degree + 1 {
            return vec![product.to_vec()];
        }
        // Trials run through all polynomials, as the digits of a counter, so one of them must split it.
        let p = u64::from(self.0);
        let proper = (p..).find_map(|counter| {
            let digits = std::iter::successors(Some(counter), |rest| {
                Some(rest / p).filter(|&rest| rest > 0)
            });
            let trial = self.settle(&digits.collect::<Vec<_>>());
            let norm = (1..degree).fold(trial.clone(), |norm, _| {
                self.multiply_mod(&self.power_mod(&norm, self.0, product), &trial, product)
            });
            let part = self.gcd(
                product,
                &self.subtract(&self.power_mod(&norm, self.0 / 2, product), &[1]),
            );
            (1 < part.len() && part.len() < product.len()).then_some(part)
        });
        let part = proper.expect("the counter does not end");
        [
            self.split_equal(&part, degree),
            self.split_equal(&self.divide(product, &part).0, degree),
        ]
        .concat()
    }
}
