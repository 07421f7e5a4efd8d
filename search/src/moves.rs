//! Ways to disturb a good layout. Lengths are in working units, about one radius each.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_3, FRAC_PI_6};

use crate::dice::{Dice, unit};
use crate::frame::{Disk, Frame};
use crate::holes::{find_hole, take_small};
use crate::work::Work;

/// A moved centre stays this far inside the walls.
const WALL_MARGIN: f32 = 0.4;

#[derive(Clone, Copy)]
enum Move {
    Jump,
    ShakePatch,
    ShakeAll,
    SlideRows,
    ShiftHalf,
    Twist,
    FlipStrip,
    Resize,
    Cross,
}

const WEIGHTS: [(Move, f32); 9] = [
    (Move::Jump, 3.0),
    (Move::ShakePatch, 1.0),
    (Move::ShakeAll, 0.7),
    (Move::SlideRows, 1.0),
    (Move::ShiftHalf, 0.5),
    (Move::Twist, 0.5),
    (Move::FlipStrip, 0.5),
    (Move::Resize, 0.5),
    (Move::Cross, 1.0),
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
    let pivot = dice.pick(parent);
    match dice.weighted(&WEIGHTS) {
        Move::Jump => jump(frame, &mut disks, dice, work),
        Move::ShakePatch => shake_patch(&mut disks, pivot, dice),
        Move::ShakeAll => shake_all(&mut disks, dice),
        Move::SlideRows => slide_rows(&mut disks, pivot, dice),
        Move::ShiftHalf => shift_half(&mut disks, pivot, dice),
        Move::Twist => twist(&mut disks, pivot, dice),
        Move::FlipStrip => flip_strip(frame, &mut disks, dice),
        Move::Resize => resize(&mut disks, dice),
        Move::Cross => cross(frame, &mut disks, mate, dice),
    }
    disks
        .into_iter()
        .map(|disk| frame.confine(disk, WALL_MARGIN))
        .collect()
}

/// A circle, most often a small one, goes to a hole.
fn jump(frame: &Frame, disks: &mut Vec<Disk>, dice: &mut Dice, work: &mut Work) {
    let hole = find_hole(frame, disks, 1 + dice.below(12), dice, work);
    let greed = dice.between(0.0, 1.0);
    let draws = 1 + (0.6 * greed * greed * frame.n as f32) as usize;
    take_small(disks, draws, dice);
    disks.push(Disk {
        r: dice.between(0.4, 1.0),
        ..hole
    });
}

fn shake_patch(disks: &mut [Disk], pivot: Disk, dice: &mut Dice) {
    let (reach, size) = (dice.between(2.2, 5.2), dice.between(0.6, 1.4));
    let patch = disks.iter_mut().filter(|disk| disk.is_within(reach, pivot));
    patch.for_each(|disk| dice.shake(disk, size));
}

fn shake_all(disks: &mut [Disk], dice: &mut Dice) {
    let size = dice.between(0.2, 0.8);
    disks.iter_mut().for_each(|disk| dice.shake(disk, size));
}

/// A direction along or across the rows of a lattice that is aligned with a wall.
fn lattice_direction(dice: &mut Dice) -> (f32, f32) {
    unit(FRAC_PI_6 * dice.below(12) as f32)
}

/// One to three rows slide along themselves.
fn slide_rows(disks: &mut [Disk], pivot: Disk, dice: &mut Dice) {
    let (cos, sin) = lattice_direction(dice);
    let (normal, step) = ((-sin, cos), dice.between(0.7, 2.2));
    let band = pivot.along(normal) - 0.8..pivot.along(normal) + dice.pick(&[0.8, 2.6, 4.4]);
    let rows = disks
        .iter_mut()
        .filter(|disk| band.contains(&disk.along(normal)));
    rows.for_each(|disk| disk.advance((cos, sin), step));
}

/// All that lies beyond a row moves as one.
fn shift_half(disks: &mut [Disk], pivot: Disk, dice: &mut Dice) {
    let (normal, direction, step) = (
        lattice_direction(dice),
        dice.direction(),
        dice.between(0.5, 2.0),
    );
    let beyond = disks
        .iter_mut()
        .filter(|disk| disk.along(normal) > pivot.along(normal) + 0.8);
    beyond.for_each(|disk| disk.advance(direction, step));
}

/// A patch turns about its middle.
fn twist(disks: &mut [Disk], mut pivot: Disk, dice: &mut Dice) {
    dice.shake(&mut pivot, 1.0);
    let (reach, (cos, sin)) = (dice.between(2.0, 5.0), unit(dice.around(FRAC_PI_3)));
    for disk in disks.iter_mut().filter(|disk| disk.is_within(reach, pivot)) {
        let (dx, dy) = (disk.x - pivot.x, disk.y - pivot.y);
        (disk.x, disk.y) = (pivot.x + dx * cos - dy * sin, pivot.y + dx * sin + dy * cos);
    }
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

/// A small circle grows, or any circle shrinks.
fn resize(disks: &mut Vec<Disk>, dice: &mut Dice) {
    let (draws, r) = if dice.chance(0.5) {
        (1 + disks.len() / 4, 1.1)
    } else {
        (1, dice.between(0.3, 0.7))
    };
    let disk = take_small(disks, draws, dice);
    disks.push(Disk { r, ..disk });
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
