//! The minimal polynomial of the radius, from the polynomial of its square, with its proofs.

use super::field::Numbers;
use crate::algebra::factor::{factors, sieve};
use crate::algebra::{Decimal, Interval, Poly};
use crate::certificate::Minimality;
use crate::check::field::bits_for;
use crate::check::polynomial::isolates;

/// The factor of `of_square`(x^2) that vanishes at the radius, and the proofs that it is minimal.
pub fn of_radius(numbers: &mut Numbers, of_square: &Poly) -> Option<(Poly, Minimality)> {
    let around = numbers.interval(
        &numbers.squared_radius(),
        of_square.height(),
        of_square.degree(),
    )?;
    let [low, high] = around
        .each_ref()
        .map(|end| Interval::decimal(end, bits_for(&around)));
    let radius = low.hull(&high).sqrt()?;
    let whole = of_square.of_square();
    let polynomial = factors(&whole, &sieve(&whole))?
        .into_iter()
        .find(|factor| factor.at(&radius).holds_zero())?
        .primitive();
    let interval = (1..around[0].places() / 10).find_map(|tens| {
        let [low, high] = radius.rounded_ends(10 * tens);
        let interval: [Decimal; 2] = [low.nudged(-1), high.nudged(1)];
        isolates(&polynomial, &interval).then_some(interval)
    })?;
    let patterns = sieve(&polynomial);
    Some((polynomial, Minimality { interval, patterns }))
}
