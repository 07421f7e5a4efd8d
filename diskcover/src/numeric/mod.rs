//! Floating-point tools for the search and the prover. Nothing here is trusted.

pub mod dense;
pub mod linkage;

/// A point or vector of the plane.
pub type Vector = num_complex::Complex64;

/// The dot product.
pub fn dot(a: Vector, b: Vector) -> f64 {
    a.re * b.re + a.im * b.im
}

/// The cross product, positive when b is anticlockwise of a.
pub fn cross(a: Vector, b: Vector) -> f64 {
    a.re * b.im - a.im * b.re
}

/// The dot product of two slices, in four lanes so that it vectorises.
pub fn inner(a: &[f64], b: &[f64]) -> f64 {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let lanes = a_lanes.iter().zip(b_lanes).fold([0.0; 4], |sums, (a, b)| {
        std::array::from_fn(|i| sums[i] + a[i] * b[i])
    });
    lanes.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// Adds `factor` times `source` to `target`.
pub fn add_multiple<T: num_complex::ComplexFloat>(target: &mut [T], factor: T, source: &[T]) {
    target
        .iter_mut()
        .zip(source)
        .for_each(|(target, &source)| *target = *target + factor * source);
}

/// The index of the greatest key.
pub fn argmax(keys: impl IntoIterator<Item = f64>) -> Option<usize> {
    keys.into_iter()
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}
