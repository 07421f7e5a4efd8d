//! Taking somebody's packing to its local optimum.

use crate::descent::Descent;
use crate::geometry::{Circle, Container, Disk, sum_of_radii};
use crate::interior_point::finish;
use crate::random::Random;
use crate::settings::{LEAST_ESCAPE_GAIN, SADDLE_ESCAPE, SADDLE_NUDGE};
use crate::work::Work;
use crate::{Error, Problem};

/// The local optimum near `circles`, which may overlap or cross a wall, in the same order.
pub fn polish(width: f64, circles: &[Circle]) -> Result<Vec<Circle>, Error> {
    let n = circles.len();
    let container = Container::new(Problem { n, width })?;
    let work = &mut Work::new(u64::MAX);
    let working = circles.iter().map(|&circle| container.to_working(circle));
    let near = finish(&container, working.collect(), work);

    // Newton's method can come to rest on a saddle. A descent slides off it.
    let mut disks = container.to_disks(&near);
    Random::new(0).shake(&mut disks, SADDLE_NUDGE);
    let mut descent = Descent::new(container);
    descent.load(&disks);
    descent.relax(&SADDLE_ESCAPE, work);
    let working = descent.disks().iter().map(Disk::widened).collect();
    let escaped = finish(&container, working, work);

    let gains = sum_of_radii(&escaped) > sum_of_radii(&near) + LEAST_ESCAPE_GAIN;
    Ok(if gains { escaped } else { near })
}
