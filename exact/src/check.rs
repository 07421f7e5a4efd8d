//! The geometry: checks 5 to 8.

use num_traits::{One, Signed};
use serde_json::Value;

use crate::{Circle, Failure, Instance, Packing, Rational};

/// Runs all eight checks on a worker's output.
pub fn check_output(instance: &Instance, output: &Value) -> Result<Packing, Failure> {
    let packing = Packing::from_wire(output)?;
    check(instance, &packing)?;
    Ok(packing)
}

/// Decides whether `packing` is a feasible answer to `instance`. Touching is allowed.
pub fn check(instance: &Instance, packing: &Packing) -> Result<(), Failure> {
    let circles = &packing.circles;
    if circles.len() != instance.n() {
        return Err(Failure::CircleCount {
            expected: instance.n(),
            found: circles.len(),
        });
    }
    if let Some(index) = circles.iter().position(|circle| !circle.r.is_positive()) {
        return Err(Failure::Radius(index));
    }
    let outside = |Circle { x, y, r }: &Circle| {
        x < r || y < r || &(x + r) > instance.width() || y + r > Rational::one()
    };
    if let Some(index) = circles.iter().position(outside) {
        return Err(Failure::Outside(index));
    }
    for (second, b) in circles.iter().enumerate() {
        for (first, a) in circles[..second].iter().enumerate() {
            if (&a.x - &b.x).pow(2) + (&a.y - &b.y).pow(2) < (&a.r + &b.r).pow(2) {
                return Err(Failure::Overlap(first, second));
            }
        }
    }
    Ok(())
}
