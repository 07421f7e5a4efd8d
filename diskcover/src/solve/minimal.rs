//! The minimal polynomial of the radius, from a multiple of it, with its proofs.

use checker::algebra::factor::{factors, sieve};
use checker::algebra::{Decimal, Poly};
use checker::certificate::Minimality;
use checker::check::field::enclose_ends;
use checker::check::polynomial::isolates;

use super::field::{FieldValues, Generator};
use super::polynomial::Failure;

/// The factor of `multiple` that vanishes at the radius, and the proofs that it is minimal.
pub fn of_radius(
    numbers: &mut FieldValues,
    multiple: &Poly,
) -> Result<(Poly, Minimality), Failure> {
    let around = numbers.interval(&Generator::Radius, multiple.height(), multiple.degree())?;
    let [low, high] = enclose_ends(&around)?;
    let radius = low.hull(&high);
    let patterns = sieve(multiple);
    let polynomial = factors(multiple, &patterns)
        .ok_or(Failure::NotFactored)?
        .into_iter()
        .find(|factor| factor.at(&radius).holds_zero())
        .ok_or(Failure::NotIsolated)?
        .primitive();
    // The shortest interval that isolates the root is the easiest to read and to check.
    let mut lengths = std::iter::successors(Some(10), |places| Some(2 * places))
        .take_while(|&places| places < 2 * around[0].places());
    let interval = lengths.find_map(|places| {
        let [low, high] = radius.rounded_ends(places);
        let interval: [Decimal; 2] = [low.nudged(-1), high.nudged(1)];
        isolates(&polynomial, &interval).ok()?.then_some(interval)
    });
    let interval = interval.ok_or(Failure::NotIsolated)?;
    let patterns = if polynomial.degree() == multiple.degree() {
        patterns
    } else {
        sieve(&polynomial)
    };
    Ok((polynomial, Minimality { interval, patterns }))
}
