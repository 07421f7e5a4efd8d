//! The geometry: checks 5 to 8.

use serde_json::Value;

use crate::disc::Disc;
use crate::neighbours::Neighbours;
use crate::{Failure, Instance, Packing, Rectangle};

/// Runs all eight checks on a worker's output.
///
/// ```
/// let instance = exact::Instance::new(1, exact::parse_number("1")?)?;
/// let output = serde_json::json!({"circles": [["1/2", "1/2", "0.500000000000000000001"]]});
/// assert_eq!(exact::check_output(&instance, &output).unwrap_err().kind(), "outside");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    if let Some(index) = packing.bad_radii().next() {
        return Err(Failure::Radius(index));
    }
    let (rectangle, discs) = (Rectangle::of(instance), Disc::all(packing));
    let outside = |disc: &Disc| disc.crossings(&rectangle).next().is_some();
    if let Some(index) = discs.iter().position(outside) {
        return Err(Failure::Outside(index));
    }
    let overlapping = |&(a, b): &(usize, usize)| discs[a].overlap(&discs[b]).is_some();
    match Neighbours::new(&discs).pairs().find(overlapping) {
        Some((a, b)) => Err(Failure::Overlap(a, b)),
        None => Ok(()),
    }
}
