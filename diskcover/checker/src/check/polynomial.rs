//! Part 1: the polynomial vanishes at the radius, is irreducible, and has one root in its interval.

use rayon::prelude::*;

use super::Flaw;
use super::field::{ExactSquare, enclose_ends};
use super::root::Root;
use crate::algebra::factor::{DegreePattern, factors};
use crate::algebra::{Decimal, Poly};
use crate::answer::{Fingerprint, RADIUS_PLACES};
use crate::certificate::Minimality;

/// Checks that `polynomial` is the minimal polynomial of the positive square root of `square`.
pub fn check(square: &ExactSquare, polynomial: &Poly, proof: &Minimality) -> Result<(), Flaw> {
    require!(polynomial.degree() >= 1, "the polynomial is constant");
    require!(
        *polynomial == polynomial.primitive(),
        "the polynomial is not primitive with a positive lead"
    );

    let radius = square
        .enclosure
        .sqrt()
        .ok_or("the squared radius is not positive")?;
    require!(
        square.has_square_root_in(polynomial, &radius),
        "the radius is not a root of the polynomial"
    );

    let [a, b] = &proof.interval;
    require!(
        *a >= Decimal::new(0, 0) && radius.lies_between(a, b),
        "the interval does not hold the radius"
    );
    require!(
        isolates(polynomial, &proof.interval)?,
        "the interval is not shown to hold exactly one root"
    );

    let recomputed = |pattern: &DegreePattern| {
        DegreePattern::of(polynomial, pattern.prime).as_ref() == Some(pattern)
    };
    require!(
        proof.patterns.par_iter().all(recomputed),
        "the factor degrees modulo a prime are wrong"
    );
    let factors =
        factors(polynomial, &proof.patterns).ok_or("the primes do not settle irreducibility")?;
    require!(factors.len() == 1, "the polynomial is reducible");
    Ok(())
}

/// Proves that the polynomial changes sign across the interval and is monotone on it, or returns false.
pub fn isolates(polynomial: &Poly, interval: &[Decimal; 2]) -> Result<bool, Flaw> {
    let [a, b] = enclose_ends(interval)?;
    Ok(polynomial.changes_sign(&a, &b) && !polynomial.derivative().at(&a.hull(&b)).holds_zero())
}

/// The fingerprint, provided that both ends of the radius's enclosure round to the same places.
pub fn fingerprint(root: &Root, polynomial: &Poly) -> Result<Fingerprint, Flaw> {
    let [low, high] = root.radius().rounded_ends(RADIUS_PLACES);
    require!(
        low == high,
        "the box does not fix {RADIUS_PLACES} places of the radius"
    );
    Ok(Fingerprint::new(
        &root.disks().into(),
        polynomial,
        &low,
        None,
    )?)
}
