//! Ways to disturb a good layout. Lengths are in working units, about one radius each.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_6};

use crate::dice::{Dice, unit};
use crate::frame::{Disk, Frame};
use crate::recount::{drop_small, find_hole, split_large};
use crate::work::Work;

/// A moved centre stays this far inside the walls.
const WALL_MARGIN: f32 = 0.4;

#[derive(Clone, Copy)]
enum Move {
    Split,
    Jump,
    Shake,
    SlideRows,
    FlipStrip,
    Cross,
}

const WEIGHTS: [(Move, f32); 6] = [
    (Move::Split, 7.0),
    (Move::Jump, 3.0),
    (Move::Shake, 0.8),
    (Move::SlideRows, 0.6),
    (Move::FlipStrip, 0.8),
    (Move::Cross, 1.4),
];

/// `parent` after one random move, which may take a part of `mate`.
pub fn disturb(
    frame: &Frame,
    parent: &[Disk],
    mate: &[Disk],
    dice: &mut Dice,
    work: &mut Work,
) -> Vec<Disk> {
    let mut disks = parent.to_vec();
    match dice.weighted(&WEIGHTS) {
        Move::Split if frame.n > 1 => {
            drop_small(&mut disks, dice, work);
            split_large(&mut disks, dice, work);
        }
        Move::Split | Move::Jump => {
            let hole = find_hole(frame, &disks, dice, work);
            drop_small(&mut disks, dice, work);
            disks.push(hole);
        }
        Move::Shake => shake(&mut disks, dice),
        Move::SlideRows => slide_rows(&mut disks, dice),
        Move::FlipStrip => flip_strip(frame, &mut disks, dice),
        Move::Cross => cross(frame, &mut disks, mate, dice),
    }
    disks
        .into_iter()
        .map(|disk| frame.confine(disk, WALL_MARGIN))
        .collect()
}

fn shake(disks: &mut [Disk], dice: &mut Dice) {
    let size = dice.between(0.2, 0.8);
    disks.iter_mut().for_each(|disk| dice.shake(disk, size));
}

/// One to three rows slide along themselves. Rows mostly lie at multiples of 30 degrees.
fn slide_rows(disks: &mut [Disk], dice: &mut Dice) {
    let (pivot, (cos, sin)) = (dice.pick(disks), unit(FRAC_PI_6 * dice.below(12) as f32));
    let (normal, step) = ((-sin, cos), dice.between(0.7, 2.2));
    let band = pivot.along(normal) - 0.8..pivot.along(normal) + dice.pick(&[0.8, 2.6, 4.4]);
    let rows = disks
        .iter_mut()
        .filter(|disk| band.contains(&disk.along(normal)));
    rows.for_each(|disk| disk.advance((cos, sin), step));
}

/// A strip along one wall is turned end for end.
fn flip_strip(frame: &Frame, disks: &mut [Disk], dice: &mut Dice) {
    let (side, share) = (dice.pick(&[-1.0, 1.0]), dice.between(0.0, 1.0));
    if dice.chance(0.5) {
        let strip = disks
            .iter_mut()
            .filter(|disk| side * disk.y > share * frame.half_height - 1.5);
        strip.for_each(|disk| disk.x = -disk.x);
    } else {
        let strip = disks
            .iter_mut()
            .filter(|disk| side * disk.x > share * frame.half_width - 1.5);
        strip.for_each(|disk| disk.y = -disk.y);
    }
}

/// The circles beyond a line give way to as many from a mirror image of `mate`.
fn cross(frame: &Frame, disks: &mut [Disk], mate: &[Disk], dice: &mut Dice) {
    let (x_sign, y_sign) = (dice.pick(&[-1.0, 1.0]), dice.pick(&[-1.0, 1.0]));
    let transpose = frame.is_square() && dice.chance(0.5);
    let image = |&disk: &Disk| {
        let Disk { x, y, r } = if transpose { disk.transposed() } else { disk };
        Disk {
            x: x_sign * x,
            y: y_sign * y,
            r,
        }
    };
    let mut donors: Vec<Disk> = mate.iter().map(image).collect();
    let normal = if dice.chance(0.5) {
        dice.direction()
    } else {
        unit(FRAC_PI_2 * dice.below(4) as f32)
    };
    for layout in [&mut *disks, &mut donors] {
        layout.sort_by(|a, b| a.along(normal).total_cmp(&b.along(normal)));
    }
    let kept = (frame.n as f32 * dice.between(0.4, 0.9)) as usize;
    disks[kept..].copy_from_slice(&donors[kept..]);
}
