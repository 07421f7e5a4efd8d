//! Where another circle could go, and which circle would be missed least.

use wide::f32x4;

use crate::dice::Dice;
use crate::frame::{Disk, Frame};
use crate::work::{Work, cost};

/// A hole against a wall counts as this much larger than it is.
const WALL_BONUS: f32 = 0.1;

/// The roomiest of `4 * batches` random points, as a circle that touches its nearest obstacle.
pub fn find_hole(
    frame: &Frame,
    disks: &[Disk],
    batches: usize,
    dice: &mut Dice,
    work: &mut Work,
) -> Disk {
    let mut best = Disk {
        r: f32::NEG_INFINITY,
        ..Disk::default()
    };
    for _ in 0..batches {
        let xs: [f32; 4] = std::array::from_fn(|_| dice.around(frame.half_width));
        let ys: [f32; 4] = std::array::from_fn(|_| dice.around(frame.half_height));
        let mut room = f32x4::splat(f32::INFINITY);
        for disk in disks {
            let (dx, dy) = (f32x4::from(xs) - disk.x, f32x4::from(ys) - disk.y);
            room = room.fast_min((dx * dx + dy * dy).sqrt() - disk.r);
        }
        for ((x, y), room) in xs.into_iter().zip(ys).zip(room.to_array()) {
            let r = room.min(frame.wall_gap(x, y) + WALL_BONUS);
            if r > best.r {
                best = Disk { x, y, r };
            }
        }
    }
    work.spend(cost::PROBE, batches * (disks.len() + 12));
    best
}

/// Removes the smallest of `draws` random circles.
pub fn take_small(disks: &mut Vec<Disk>, draws: usize, dice: &mut Dice) -> Disk {
    let mut smallest = dice.below(disks.len());
    for _ in 1..draws {
        let other = dice.below(disks.len());
        if disks[other].r < disks[smallest].r {
            smallest = other;
        }
    }
    disks.swap_remove(smallest)
}

/// Drops random circles, or fills holes with circles of radius `r`, until there are n.
pub fn fit_count(frame: &Frame, disks: &mut Vec<Disk>, r: f32, dice: &mut Dice, work: &mut Work) {
    while disks.len() > frame.n {
        take_small(disks, 1, dice);
    }
    while disks.len() < frame.n {
        let hole = find_hole(frame, disks, 6, dice, work);
        disks.push(Disk { r, ..hole });
    }
}
