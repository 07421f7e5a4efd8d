//! From floats to an exact, feasible packing, in machine integers so that a guest can afford it.

use num_traits::ToPrimitive;

use crate::{Circle, Packing, Rational};

/// Lattice steps in a length of 1. A power of ten, so that every number is a short decimal.
const STEPS: i64 = 10_000_000_000_000_000;
/// The widest rectangle in which twice a coordinate fits an `i64`.
const MAX_WIDTH: i64 = 400;

/// A feasible packing whose numbers are whole multiples of 10^-16.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Snapped {
    circles: Vec<[i64; 3]>,
}

/// Why floats cannot be made feasible by shrinking. Indices count from 0, and messages from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum SnapError {
    /// An entry is NaN or infinite.
    #[error("circle {} has an entry that is not a finite number", .0 + 1)]
    NotFinite(usize),
    /// A centre is not inside the rectangle or lies on another, or a radius is not positive.
    #[error("circle {} has no room for a positive radius", .0 + 1)]
    NoRoom(usize),
    /// The rectangle is too wide for the lattice.
    #[error("the width must lie between 0 and {MAX_WIDTH}")]
    Width,
}

/// Moves each `[x, y, r]` to the lattice, and shrinks radii until the packing is exactly feasible.
///
/// Circles that were feasible to float precision lose about 10^-16 of each radius.
///
/// ```
/// use exact::{Instance, check, parse_number, snap};
///
/// let instance = Instance::new(2, parse_number("1")?)?;
/// let snapped = snap(instance.width(), &[[0.1, 0.5, 0.1], [0.3, 0.5, 0.1 + 1e-16]])?;
/// check(&instance, &snapped.to_packing())?;
/// assert!(snapped.sum() > parse_number("0.199999999999999")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn snap(width: &Rational, floats: &[[f64; 3]]) -> Result<Snapped, SnapError> {
    let right = (width.numer() * STEPS / width.denom()).to_i64();
    let right = right.filter(|right| (1..=MAX_WIDTH * STEPS).contains(right));
    let right = right.ok_or(SnapError::Width)?;

    let mut circles = Vec::with_capacity(floats.len());
    for (index, circle) in floats.iter().enumerate() {
        if !circle.iter().all(|entry| entry.is_finite()) {
            return Err(SnapError::NotFinite(index));
        }
        let [x, y, r] = circle.map(|entry| ((entry * STEPS as f64).round() as i64).max(0));
        let r = r.min(x).min(y).min(right - x).min(STEPS - y);
        if r <= 0 {
            return Err(SnapError::NoRoom(index));
        }
        circles.push([x, y, r]);
    }
    separate(&mut circles)?;
    Ok(Snapped { circles })
}

/// Shrinking never makes a new overlap, so one sweep along x is enough.
fn separate(circles: &mut [[i64; 3]]) -> Result<(), SnapError> {
    let mut order: Vec<(i64, usize)> = circles.iter().map(|[x, _, r]| x - r).zip(0..).collect();
    order.sort_unstable();
    for (rank, &(_, first)) in order.iter().enumerate() {
        for &(left_edge, second) in &order[rank + 1..] {
            let ([ax, ay, ar], [bx, by, br]) = (circles[first], circles[second]);
            if left_edge >= ax + ar {
                break;
            }
            if (ay - by).abs() >= ar + br {
                continue;
            }
            let squared_distance = square(ax - bx) + square(ay - by);
            if squared_distance >= square(ar + br) {
                continue;
            }
            let distance = squared_distance.isqrt();
            if distance < 2 {
                return Err(SnapError::NoRoom(second));
            }
            let share = (distance * i128::from(ar) / i128::from(ar + br)).max(1);
            circles[first][2] = share as i64;
            circles[second][2] = br.min((distance - share) as i64);
        }
    }
    Ok(())
}

fn square(length: i64) -> i128 {
    i128::from(length) * i128::from(length)
}

impl Snapped {
    /// The sum of the radii.
    pub fn sum(&self) -> Rational {
        length(self.circles.iter().map(|&[_, _, r]| i128::from(r)).sum())
    }

    /// The same packing in rationals.
    pub fn to_packing(&self) -> Packing {
        let circle = |steps: &[i64; 3]| {
            let [x, y, r] = steps.map(|steps| length(steps.into()));
            Circle { x, y, r }
        };
        Packing {
            circles: self.circles.iter().map(circle).collect(),
        }
    }

    /// A guest's output line, without its newline. Fractions are left unreduced, to save fuel.
    pub fn to_line(&self) -> String {
        let over = format!("/{STEPS}");
        let row = |[x, y, r]: &[i64; 3]| format!(r#"["{x}{over}","{y}{over}","{r}{over}"]"#);
        let rows: Vec<String> = self.circles.iter().map(row).collect();
        format!(r#"{{"circles":[{}]}}"#, rows.join(","))
    }
}

fn length(steps: i128) -> Rational {
    Rational::new(steps.into(), STEPS.into())
}
