//! Irreducibility and factors over the rationals, from factors modulo primes.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Poly;
use super::modular::{Prime, Residues};

/// The most modular factors whose subsets are searched.
const MAX_MODULAR_FACTORS: usize = 24;
/// How many primes are tried before the subsets are searched.
const SIEVE_PRIMES: usize = 24;
/// Primes start here: smaller ones seldom leave a long polynomial squarefree.
const FIRST_PRIME: u32 = 101;

/// The degrees of the irreducible factors modulo a prime.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DegreePattern {
    /// A prime that keeps the degree and leaves no repeated factor.
    pub prime: u32,
    /// The degrees, rising.
    pub degrees: Vec<usize>,
}

impl DegreePattern {
    /// Computes the pattern, if the prime is suitable.
    pub fn of(f: &Poly, prime: u32) -> Option<Self> {
        let parts = Prime::new(prime)?.split_by_degree(f)?;
        let degrees = parts
            .iter()
            .flat_map(|(degree, part)| vec![*degree; (part.len() - 1) / degree])
            .collect();
        Some(Self { prime, degrees })
    }
}

/// Whether no proper degree is a sum of factor degrees in every pattern, which proves irreducibility (Musser, 1978).
pub fn degrees_exclude_factors(degree: usize, patterns: &[DegreePattern]) -> bool {
    let mut possible = vec![true; degree + 1];
    for pattern in patterns {
        let mut sums = vec![false; degree + 1];
        sums[0] = true;
        for &part in &pattern.degrees {
            (part..=degree)
                .rev()
                .for_each(|sum| sums[sum] |= sums[sum - part]);
        }
        possible
            .iter_mut()
            .zip(sums)
            .for_each(|(possible, sum)| *possible &= sum);
    }
    !possible
        .iter()
        .take(degree)
        .skip(1)
        .any(|&possible| possible)
}

/// Patterns at successive primes, until they prove irreducibility or enough have been tried.
pub fn sieve(f: &Poly) -> Vec<DegreePattern> {
    let primes: Vec<u32> = (FIRST_PRIME..)
        .filter(|&p| Prime::new(p).is_some())
        .take(8 * SIEVE_PRIMES)
        .collect();
    let mut patterns = Vec::new();
    for pair in primes.chunks(2) {
        patterns.par_extend(
            pair.par_iter()
                .filter_map(|&prime| DegreePattern::of(f, prime)),
        );
        if patterns.len() >= SIEVE_PRIMES || degrees_exclude_factors(f.degree(), &patterns) {
            break;
        }
    }
    // The checker redoes every pattern, so those that the proof can spare are dropped.
    for index in (0..patterns.len()).rev() {
        let others = [&patterns[..index], &patterns[index + 1..]].concat();
        if !others.is_empty() && degrees_exclude_factors(f.degree(), &others) {
            patterns = others;
        }
    }
    patterns
}

/// The irreducible factors of a primitive squarefree polynomial, given true patterns of it.
/// Returns `None` if the patterns leave too many subsets to search.
pub fn factors(f: &Poly, patterns: &[DegreePattern]) -> Option<Vec<Poly>> {
    if degrees_exclude_factors(f.degree(), patterns) {
        return Some(vec![f.clone()]);
    }
    let best = patterns
        .iter()
        .min_by_key(|pattern| pattern.degrees.len())?;
    if best.degrees.len() > MAX_MODULAR_FACTORS {
        return None;
    }
    let prime = Prime::new(best.prime)?;
    let parts = prime.split_by_degree(f)?;
    let modular: Vec<Residues> = parts
        .iter()
        .flat_map(|(degree, part)| prime.split_equal(part, *degree))
        .collect();
    let (lifted, modulus) = lift(f, prime, &modular);
    Some(recombine(f.clone(), lifted, &modulus))
}

fn centred(value: &IBig, modulus: &IBig) -> IBig {
    let half = modulus >> 1;
    IBig::from((value + &half).rem_euclid(modulus)) - half
}

fn product_mod<'a>(lead: IBig, parts: impl Iterator<Item = &'a Poly>, modulus: &IBig) -> Poly {
    parts.fold(Poly::from_iter([lead]), |product, part| {
        (&product * part)
            .coefficients()
            .iter()
            .map(|c| centred(c, modulus))
            .collect()
    })
}

/// Hensel lifting of monic factors, to a modulus above twice Mignotte's bound 2^deg |f|_2.
/// That bound holds for every factor of `f` that is scaled to the lead of `f` or of a divisor of `f`.
fn lift(f: &Poly, prime: Prime, modular: &[Residues]) -> (Vec<Poly>, IBig) {
    let image = prime.reduce(f);
    let inverses: Vec<Residues> = modular
        .iter()
        .map(|g| prime.invert_mod(&prime.divide(&image, g).0, g))
        .collect();
    let bound = IBig::from(f.degree() + 1) << (f.degree() + f.height() + 1);
    let mut lifted: Vec<Poly> = modular
        .iter()
        .map(|g| g.iter().copied().collect())
        .collect();
    let mut modulus = IBig::from(prime.get());
    while modulus <= bound {
        let next = &modulus * prime.get();
        let error = f - &product_mod(f.lead(), lifted.iter(), &next);
        let error = prime.reduce(&error.coefficients().iter().map(|c| c / &modulus).collect());
        for ((factor, g), inverse) in lifted.iter_mut().zip(modular).zip(&inverses) {
            *factor =
                &*factor + &Poly::from_iter(prime.multiply_mod(&error, inverse, g)).times(&modulus);
        }
        modulus = next;
    }
    (lifted, modulus)
}

/// Tries subsets of the lifted factors, smallest first, so each divisor found is irreducible (Zassenhaus).
fn recombine(mut rest: Poly, mut lifted: Vec<Poly>, modulus: &IBig) -> Vec<Poly> {
    let mut found = Vec::new();
    let mut size = 1;
    while 2 * size <= lifted.len() {
        let ends = rest.lead() * &rest.coefficients()[0];
        let split = (0u32..1 << lifted.len())
            .filter(|subset| subset.count_ones() as usize == size)
            .find_map(|subset| {
                let chosen = || {
                    lifted
                        .iter()
                        .enumerate()
                        .filter(move |(i, _)| subset >> i & 1 == 1)
                        .map(|(_, g)| g)
                };
                // The constant term alone rules out nearly every subset.
                let constant = chosen().fold(rest.lead(), |c, g| {
                    centred(&(c * &g.coefficients()[0]), modulus)
                });
                if !constant.is_zero() && !(&ends % constant).is_zero() {
                    return None;
                }
                let factor = product_mod(rest.lead(), chosen(), modulus).primitive();
                Some((subset, rest.divide(&factor)?, factor))
            });
        let Some((subset, quotient, factor)) = split else {
            size += 1;
            continue;
        };
        lifted = lifted
            .into_iter()
            .enumerate()
            .filter(|(i, _)| subset >> i & 1 == 0)
            .map(|(_, g)| g)
            .collect();
        rest = quotient;
        found.push(factor);
    }
    found.push(rest);
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lifting_settles_what_no_prime_can() {
        let f = Poly::from_iter([1, 0, -10, 0, 1]);
        let patterns = sieve(&f);
        assert!(!degrees_exclude_factors(4, &patterns));
        assert_eq!(factors(&f, &patterns), Some(vec![f]));
    }

    #[test]
    fn products_come_apart() {
        let parts = [
            &[1i64, 0, -10, 0, 1][..],
            &[0, 1],
            &[-7, 1_000_003],
            &[3, 3, 0, 0, 0, 0, 0, 98_765_432_101],
            &[5, 0, 9],
        ]
        .map(|part| part.iter().copied().collect::<Poly>());
        for subset in 1u32..32 {
            let chosen: Vec<&Poly> = (0..5)
                .filter(|i| subset >> i & 1 == 1)
                .map(|i| &parts[i])
                .collect();
            let f = chosen
                .iter()
                .fold(Poly::from_iter([1]), |f, part| &f * part);
            let found = factors(&f, &sieve(&f)).unwrap();
            assert!(
                found.len() == chosen.len() && chosen.iter().all(|part| found.contains(part)),
                "{subset}"
            );
        }
    }

    #[test]
    fn unsuitable_primes_give_no_pattern() {
        let f = Poly::from_iter([-5, 0, 3]);
        assert!(
            [0, 1, 2, 3, 5, 9, 65_537]
                .iter()
                .all(|&p| DegreePattern::of(&f, p).is_none())
        );
        assert_eq!(DegreePattern::of(&f, 7).unwrap().degrees, [1, 1]);
        assert_eq!(DegreePattern::of(&f, 13).unwrap().degrees, [2]);
    }
}
