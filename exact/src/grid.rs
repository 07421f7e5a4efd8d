//! The grid incumbent.

use crate::{Circle, Instance, Packing, Rational};

/// Equal circles on the rectangular grid whose cells hold the largest circle.
pub fn grid(instance: &Instance) -> Packing {
    let n = instance.n();
    let half_cell = |columns: usize| {
        let half_width = instance.width() / whole(2 * columns);
        (half_width, whole(2 * n.div_ceil(columns)).recip())
    };
    let radius = |columns: usize| {
        let (half_width, half_height) = half_cell(columns);
        half_width.min(half_height)
    };
    // Of the grids with the same number of rows, only the one with the fewest columns can win.
    let mut candidates: Vec<usize> = (1..=n).map(|rows| n.div_ceil(rows)).collect();
    candidates.dedup();
    let columns = candidates
        .into_iter()
        .max_by_key(|&columns| radius(columns));
    let columns = columns.expect("an instance has a circle");

    let ((half_width, half_height), r) = (half_cell(columns), radius(columns));
    let circle = |index: usize| Circle {
        x: &half_width * whole(2 * (index % columns) + 1),
        y: &half_height * whole(2 * (index / columns) + 1),
        r: r.clone(),
    };
    Packing {
        circles: (0..n).map(circle).collect(),
    }
}

fn whole(value: usize) -> Rational {
    Rational::from_integer(value.into())
}
