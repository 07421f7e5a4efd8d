//! Adding and removing circles. Radii show where: a large circle has room to share, and a small one
//! is a circle too many.

use wide::f32x4;

use crate::dice::Dice;
use crate::frame::{Disk, Frame};
use crate::work::{Work, cost};

/// The smallest or largest circle is taken from a random sample, of between these multiples of n.
const SMALL_SAMPLE: (f32, f32) = (0.08, 1.5);
const LARGE_SAMPLE: (f32, f32) = (0.08, 1.0);
/// The halves of a split circle have this radius, and move this far from its centre.
const HALF_RADIUS: f32 = 0.75;
const HALF_OFFSET: f32 = 0.6;
/// A hole is the roomiest of up to this many vectors of random points.
const MOST_PROBES: usize = 8;
const NEWCOMER_RADIUS: (f32, f32) = (0.3, 1.0);
/// The share of a start's missing circles that come from a split.
const SPLIT_SHARE: f32 = 0.3;

/// Drops and adds circles until there are n.
pub fn fit_count(frame: &Frame, disks: &mut Vec<Disk>, dice: &mut Dice, work: &mut Work) {
    while disks.len() > frame.n {
        drop_small(disks, dice, work);
    }
    while disks.len() < frame.n {
        if !disks.is_empty() && dice.chance(SPLIT_SHARE) {
            split_large(disks, dice, work);
        } else {
            disks.push(find_hole(frame, disks, dice, work));
        }
    }
}

pub fn drop_small(disks: &mut Vec<Disk>, dice: &mut Dice, work: &mut Work) {
    let small = tournament(disks, SMALL_SAMPLE, |r| -r, dice, work);
    disks.swap_remove(small);
}

pub fn split_large(disks: &mut Vec<Disk>, dice: &mut Dice, work: &mut Work) {
    let large = tournament(disks, LARGE_SAMPLE, |r| r, dice, work);
    let (whole, direction) = (disks.swap_remove(large), dice.direction());
    for offset in [HALF_OFFSET, -HALF_OFFSET] {
        let mut half = Disk {
            r: HALF_RADIUS,
            ..whole
        };
        half.advance(direction, offset);
        disks.push(half);
    }
}

/// A new circle at a point with much room.
pub fn find_hole(frame: &Frame, disks: &[Disk], dice: &mut Dice, work: &mut Work) -> Disk {
    let (probes, r) = (
        1 + dice.below(MOST_PROBES),
        dice.between(NEWCOMER_RADIUS.0, NEWCOMER_RADIUS.1),
    );
    let (mut hole, mut most_room) = (Disk::default(), f32::NEG_INFINITY);
    for _ in 0..probes {
        let xs: [f32; 4] = std::array::from_fn(|_| dice.around(frame.half_width));
        let ys: [f32; 4] = std::array::from_fn(|_| dice.around(frame.half_height));
        let mut rooms = f32x4::splat(f32::INFINITY);
        for disk in disks {
            let (dx, dy) = (f32x4::from(xs) - disk.x, f32x4::from(ys) - disk.y);
            rooms = rooms.fast_min((dx * dx + dy * dy).sqrt() - disk.r);
        }
        for ((x, y), room) in xs.into_iter().zip(ys).zip(rooms.to_array()) {
            let room = room.min(frame.wall_gap(x, y));
            if room > most_room {
                (hole, most_room) = (Disk { x, y, r }, room);
            }
        }
    }
    work.spend(cost::PROBE, probes * disks.len());
    hole
}

/// The index of the circle in a random sample whose radius has the most merit.
fn tournament(
    disks: &[Disk],
    (least, most): (f32, f32),
    merit: impl Fn(f32) -> f32,
    dice: &mut Dice,
    work: &mut Work,
) -> usize {
    let rivals = (disks.len() as f32 * dice.scale_between(least, most)) as usize;
    work.spend(cost::PROBE, rivals);
    let first = dice.below(disks.len());
    let rivals = (0..rivals).map(|_| dice.below(disks.len()));
    rivals.fold(first, |best, rival| {
        if merit(disks[rival].r) > merit(disks[best].r) {
            rival
        } else {
            best
        }
    })
}
