//! Which circles touch, as far as floats can tell. No verdict of feasibility depends on this.

/// Bounds the picture of a heap of circles. No good packing comes near it.
const MOST_PER_CIRCLE: usize = 32;

/// A line from a centre to the centre or wall that its circle touches.
pub type Contact = [[f64; 2]; 2];

/// The contacts in a rectangle with these sides: each gap or overlap of at most `tolerance`.
pub fn contacts([width, height]: [f64; 2], circles: &[[f64; 3]], tolerance: f64) -> Vec<Contact> {
    let mut circles = circles.to_vec();
    circles.sort_by(|a, b| (a[0] - a[2]).total_cmp(&(b[0] - b[2])));
    let mut found = Vec::new();
    for (index, &[x, y, r]) in circles.iter().enumerate() {
        let walls = [[0.0, y], [width, y], [x, 0.0], [x, height]].map(|[x, y]| [x, y, 0.0]);
        let later = circles[index + 1..].iter();
        let near = later.take_while(|other| other[0] - other[2] <= x + r + tolerance);
        let touching = walls.iter().chain(near).filter(|[to_x, to_y, other_r]| {
            let distance = ((to_x - x).powi(2) + (to_y - y).powi(2)).sqrt();
            distance > tolerance && (distance - r - other_r).abs() <= tolerance
        });
        let touching = touching.take(MOST_PER_CIRCLE);
        found.extend(touching.map(|&[to_x, to_y, _]| [[x, y], [to_x, to_y]]));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::contacts;

    #[test]
    fn a_grid_of_four_has_twelve_contacts_and_a_loose_circle_none() {
        let mut circles = vec![[0.5, 0.5, 0.1]];
        circles.extend(
            [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]].map(|[x, y]| [x, y, 0.25]),
        );
        let found = contacts([1.0, 1.0], &circles, 1e-7);
        assert_eq!(found.len(), 12);
        assert!(!found.as_flattened().contains(&[0.5, 0.5]));
    }
}
