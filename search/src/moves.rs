//! The perturbations of basin hopping. Lengths are in working units, about one radius each.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

use crate::geometry::{Container, Disk, unit_vector};
use crate::insertion::{find_vacancy, remove_small, split_large};
use crate::random::Random;
use crate::settings::{
    CROSSOVER_KEPT, LEAST_STRIP, MOVE_WEIGHTS, ROW_BANDS, SHAKE_REACH, SLIDE_LENGTH,
};
use crate::work::Work;

#[derive(Clone, Copy)]
pub enum Move {
    /// A small circle goes, and a large one becomes two.
    Split,
    /// A small circle moves to a vacancy.
    Relocate,
    /// Every centre moves at random.
    Shake,
    SlideRows,
    FlipStrip,
    Crossover,
}

/// `parent` after one random move, which may take a part of `mate`.
pub fn perturb(
    container: &Container,
    parent: &[Disk],
    mate: &[Disk],
    rng: &mut Random,
    work: &mut Work,
) -> Vec<Disk> {
    let mut disks = parent.to_vec();
    match rng.weighted(&MOVE_WEIGHTS) {
        Move::Split if container.n > 1 => {
            remove_small(&mut disks, rng, work);
            split_large(&mut disks, rng, work);
        }
        Move::Split | Move::Relocate => {
            let inserted = find_vacancy(container, &disks, rng, work);
            remove_small(&mut disks, rng, work);
            disks.push(inserted);
        }
        Move::Shake => {
            let reach = rng.uniform(SHAKE_REACH);
            rng.shake(&mut disks, reach);
        }
        Move::SlideRows => slide_rows(&mut disks, rng),
        Move::FlipStrip => flip_strip(container, &mut disks, rng),
        Move::Crossover => crossover(container, &mut disks, mate, rng),
    }
    disks
}

/// One to three rows slide along themselves. Rows mostly lie at multiples of 30 degrees.
fn slide_rows(disks: &mut [Disk], rng: &mut Random) {
    let pivot = rng.pick(disks);
    let (cos, sin) = unit_vector(FRAC_PI_6 * rng.below(12) as f32);
    let (normal, step) = ((-sin, cos), rng.uniform(SLIDE_LENGTH));
    let band = pivot.along(normal) - ROW_BANDS[0]..pivot.along(normal) + rng.pick(&ROW_BANDS);
    for disk in disks {
        if band.contains(&disk.along(normal)) {
            *disk = disk.moved((cos, sin), step);
        }
    }
}

/// A strip along one wall is turned end for end.
fn flip_strip(container: &Container, disks: &mut [Disk], rng: &mut Random) {
    let (side, share) = (rng.sign(), rng.uniform((0.0, 1.0)));
    let horizontal = rng.chance(0.5);
    for disk in disks {
        if horizontal && side * disk.y > share * container.half_height - LEAST_STRIP {
            disk.x = -disk.x;
        } else if !horizontal && side * disk.x > share * container.half_width - LEAST_STRIP {
            disk.y = -disk.y;
        }
    }
}

/// Cut-and-splice crossover (Deaven and Ho, 1995): the circles beyond a line give way to as many
/// from a mirror image of `mate`.
fn crossover(container: &Container, disks: &mut [Disk], mate: &[Disk], rng: &mut Random) {
    let (x_sign, y_sign) = (rng.sign(), rng.sign());
    let transpose = container.is_square() && rng.chance(0.5);
    let image = |&disk: &Disk| {
        let Disk { x, y, r } = if transpose { disk.transposed() } else { disk };
        Disk::new(x_sign * x, y_sign * y, r)
    };
    let mut donors: Vec<Disk> = mate.iter().map(image).collect();
    let normal = if rng.chance(0.5) {
        rng.direction()
    } else {
        unit_vector(FRAC_PI_2 * rng.below(4) as f32)
    };
    for layout in [&mut *disks, &mut donors] {
        layout.sort_by(|a, b| a.along(normal).total_cmp(&b.along(normal)));
    }
    let kept = (container.n as f32 * rng.uniform(CROSSOVER_KEPT)) as usize;
    disks[kept..].copy_from_slice(&donors[kept..]);
}
