//! Inserting and removing circles. Radii show where: a large circle has room to share, and a small one
//! is a circle too many.

use wide::f32x4;

use crate::geometry::{Container, Disk};
use crate::random::Random;
use crate::settings::{
    HALF_OFFSET, HALF_RADIUS, INSERTED_RADIUS, LARGE_SAMPLE, MOST_PROBES, SMALL_SAMPLE, SPLIT_SHARE,
};
use crate::work::{Cost, Work};

/// Removes and inserts circles until there are n.
pub fn fit_count(container: &Container, disks: &mut Vec<Disk>, rng: &mut Random, work: &mut Work) {
    while disks.len() > container.n {
        remove_small(disks, rng, work);
    }
    while disks.len() < container.n {
        if !disks.is_empty() && rng.chance(SPLIT_SHARE) {
            split_large(disks, rng, work);
        } else {
            disks.push(find_vacancy(container, disks, rng, work));
        }
    }
}

pub fn remove_small(disks: &mut Vec<Disk>, rng: &mut Random, work: &mut Work) {
    let small = tournament(disks, SMALL_SAMPLE, |r| -r, rng, work);
    disks.swap_remove(small);
}

pub fn split_large(disks: &mut Vec<Disk>, rng: &mut Random, work: &mut Work) {
    let large = tournament(disks, LARGE_SAMPLE, |r| r, rng, work);
    let (whole, direction) = (disks.swap_remove(large), rng.direction());
    let half = Disk::new(whole.x, whole.y, HALF_RADIUS);
    disks.extend([HALF_OFFSET, -HALF_OFFSET].map(|offset| half.moved(direction, offset)));
}

/// A new circle at a point with much room.
pub fn find_vacancy(
    container: &Container,
    disks: &[Disk],
    rng: &mut Random,
    work: &mut Work,
) -> Disk {
    let (probes, r) = (1 + rng.below(MOST_PROBES), rng.uniform(INSERTED_RADIUS));
    let (mut vacancy, mut most_room) = (Disk::default(), f32::NEG_INFINITY);
    for _ in 0..probes {
        let xs: [f32; 4] = std::array::from_fn(|_| rng.around(container.half_width));
        let ys: [f32; 4] = std::array::from_fn(|_| rng.around(container.half_height));
        let mut rooms = f32x4::splat(f32::INFINITY);
        for disk in disks {
            let (dx, dy) = (f32x4::from(xs) - disk.x, f32x4::from(ys) - disk.y);
            rooms = rooms.fast_min((dx * dx + dy * dy).sqrt() - disk.r);
        }
        for ((x, y), room) in xs.into_iter().zip(ys).zip(rooms.to_array()) {
            let room = room.min(container.wall_gap(x, y));
            if room > most_room {
                (vacancy, most_room) = (Disk { x, y, r }, room);
            }
        }
    }
    work.spend(Cost::Probe, probes * disks.len());
    vacancy
}

/// Tournament selection: the index of the circle in a random sample whose radius has the most merit.
fn tournament(
    disks: &[Disk],
    sample: (f32, f32),
    merit: impl Fn(f32) -> f32,
    rng: &mut Random,
    work: &mut Work,
) -> usize {
    let rivals = (disks.len() as f32 * rng.log_uniform(sample)) as usize;
    work.spend(Cost::Probe, rivals);
    let mut best = rng.below(disks.len());
    for _ in 0..rivals {
        let rival = rng.below(disks.len());
        if merit(disks[rival].r) > merit(disks[best].r) {
            best = rival;
        }
    }
    best
}
