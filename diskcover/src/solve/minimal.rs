//! The minimal polynomial of the radius, from a multiple of it, with its proofs.

use super::field::{Generator, Numbers};
use crate::algebra::factor::{factors, sieve};
use crate::algebra::{Decimal, Interval, Poly};
use crate::certificate::Minimality;
use crate::check::field::bits_for;
use crate::check::polynomial::isolates;

/// The factor of `multiple` that vanishes at the radius, and the proofs that it is minimal.
pub fn of_radius(numbers: &mut Numbers, multiple: &Poly) -> Option<(Poly, Minimality)> {
    let around = numbers.interval(&Generator::Radius, multiple.height(), multiple.degree())?;
    let [low, high] = around
        .each_ref()
        .map(|end| Interval::decimal(end, bits_for(&around)));
    let radius = low.hull(&high);
    let patterns = sieve(multiple);
    let polynomial = factors(multiple, &patterns)?
        .into_iter()
        .find(|factor| factor.at(&radius).holds_zero())?
        .primitive();
    let mut lengths = std::iter::successors(Some(10), |places| Some(2 * places))
        .take_while(|&places| places < 2 * around[0].places());
    let interval = lengths.find_map(|places| {
        let [low, high] = radius.rounded_ends(places);
        let interval: [Decimal; 2] = [low.nudged(-1), high.nudged(1)];
        isolates(&polynomial, &interval).then_some(interval)
    })?;
    let patterns = if polynomial.degree() == multiple.degree() {
        patterns
    } else {
        sieve(&polynomial)
    };
    Some((polynomial, Minimality { interval, patterns }))
}
