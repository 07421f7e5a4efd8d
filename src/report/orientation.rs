//! Turns a reference to face the same way as a run's packing, so that only real differences show.

use std::mem::swap;

use exact::unreduced::subtract;
use exact::{Circle, Packing, Rectangle};

/// Of the packing's images under the rectangle's symmetries, the one most like `model`.
pub fn facing(rectangle: &Rectangle, packing: Packing, model: &Packing) -> Packing {
    let symmetries = if rectangle.width == rectangle.height {
        8
    } else {
        4
    };
    let model = model.to_floats();
    let images = (0..symmetries).map(|symmetry| {
        let image = image(rectangle, packing.clone(), symmetry);
        (distance(&image.to_floats(), &model), image)
    });
    let nearest = images.min_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map_or(packing, |(_, image)| image)
}

/// The bits of `symmetry` mirror x, mirror y, and exchange the two.
fn image(rectangle: &Rectangle, mut packing: Packing, symmetry: u8) -> Packing {
    for Circle { x, y, .. } in &mut packing.circles {
        if symmetry & 1 != 0 {
            *x = subtract(&rectangle.width, x);
        }
        if symmetry & 2 != 0 {
            *y = subtract(&rectangle.height, y);
        }
        if symmetry & 4 != 0 {
            swap(x, y);
        }
    }
    packing
}

/// How far each circle is from the most similar of `others`, in total.
fn distance(circles: &[[f64; 3]], others: &[[f64; 3]]) -> f64 {
    let gap = |a: &[f64; 3], b: &[f64; 3]| (0..3).map(|at| (a[at] - b[at]).abs()).sum();
    let least = |a| others.iter().map(|b| gap(a, b)).fold(f64::MAX, f64::min);
    circles.iter().map(least).sum()
}

#[cfg(test)]
mod tests {
    use exact::{Packing, Rectangle, parse_number};
    use serde_json::json;

    use super::facing;

    #[test]
    fn only_a_square_is_turned_by_a_quarter() {
        let circle = |x, y| Packing::from_circles(&json!([[x, y, "0.1"]])).unwrap();
        let faced = |width| {
            let [width, height] = [width, "1"].map(|side| parse_number(side).unwrap());
            facing(
                &Rectangle { width, height },
                circle("0.1", "0.3"),
                &circle("0.3", "0.9"),
            )
        };
        assert_eq!(faced("1"), circle("0.3", "0.9"));
        assert_eq!(faced("2"), circle("0.1", "0.7"));
    }
}
