//! Taking somebody's packing to its local optimum.

use crate::geometry::{Circle, Container, sum_of_radii};
use crate::interior_point::finish;
use crate::random::Random;
use crate::settings::{LEAST_NUDGE_GAIN, MOST_NUDGES, SADDLE_NUDGE};
use crate::work::Work;
use crate::{Error, Problem};

/// The local optimum near `circles`, which may overlap or cross a wall, in the same order.
pub fn polish(width: f64, circles: &[Circle]) -> Result<Vec<Circle>, Error> {
    let n = circles.len();
    let container = Container::new(Problem { n, width })?;
    let mut rng = Random::new(0);
    let mut finished = |circles: &[Circle], nudge: f32| {
        let nudged = |&circle| {
            let [x, y, r] = container.to_working(circle);
            let [dx, dy] = [(); 2].map(|()| f64::from(rng.around(nudge)) * r);
            [x + dx, y + dy, r]
        };
        let working = circles.iter().map(nudged).collect();
        finish(&container, working, u64::MAX, &mut Work::new(u64::MAX))
    };
    let mut best = finished(circles, 0.0);
    // Newton's method can come to rest on a saddle, or creep down from one. A nudge helps it on.
    for _ in 0..MOST_NUDGES {
        let next = finished(&best, SADDLE_NUDGE);
        if sum_of_radii(&next) < sum_of_radii(&best) + LEAST_NUDGE_GAIN {
            break;
        }
        best = next;
    }
    Ok(best)
}
