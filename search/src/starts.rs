//! Layouts to start from: nearly hexagonal, with about the right number of circles.

use std::f32::consts::FRAC_PI_2;

use crate::dice::{Dice, unit};
use crate::frame::{Disk, Frame};
use crate::recount::fit_count;
use crate::work::{Work, cost};

/// The distance between neighbours, and between rows, in a lattice that fills the frame.
const PITCH: f32 = 2.03;
const RISE: f32 = 1.75;

/// The share of starts that adapt a packing given by the caller, if there is one.
const GIVEN_SHARE: f32 = 0.4;
const TILTED_SHARE: f32 = 0.33;
const NOISE: (f32, f32) = (0.025, 0.25);

/// How far the number of rows strays from the ideal.
const ROW_SPREAD: f32 = 0.85;
/// How many circles rows may lack, and have to spare.
const COUNT_SPREAD: (f32, f32) = (2.4, 0.7);
/// The share of row layouts in which every row has one length.
const UNIFORM_SHARE: f32 = 0.15;

/// The share of tilted lattices that lie nearly along a wall, and how nearly, in radians.
const ALIGNED_SHARE: f32 = 0.6;
const ALIGNMENT: f32 = 0.09;
const STRETCH: f32 = 0.06;

/// A layout of exactly n circles.
pub fn start(frame: &Frame, given: &[Vec<Disk>], dice: &mut Dice, work: &mut Work) -> Vec<Disk> {
    work.spend(cost::START, 1);
    work.spend(cost::START_CIRCLE, frame.n);
    let mut disks = if !given.is_empty() && dice.chance(GIVEN_SHARE) {
        given[dice.below(given.len())].clone()
    } else if dice.chance(TILTED_SHARE) {
        tilted(frame, dice)
    } else if dice.chance(0.5) {
        rows(frame, dice)
    } else {
        rows(&frame.transposed(), dice)
            .into_iter()
            .map(Disk::transposed)
            .collect()
    };
    fit_count(frame, &mut disks, dice, work);
    let noise = dice.scale_between(NOISE.0, NOISE.1);
    disks.iter_mut().for_each(|disk| dice.shake(disk, noise));
    disks
}

/// Staggered rows along the width. Their length may change part of the way up.
fn rows(frame: &Frame, dice: &mut Dice) -> Vec<Disk> {
    let span = (2.0 * frame.half_height - 2.0).max(0.0);
    let count = ((span / RISE + 1.0 + dice.around(ROW_SPREAD)).round() as usize).clamp(1, frame.n);
    let wanted = frame.n as f32 + dice.between(-COUNT_SPREAD.0, COUNT_SPREAD.1);
    // Lengths count half circles: an even length gives equal rows, an odd one long and short in turn.
    let mean_length = (2.0 * wanted / count as f32).max(2.0);
    let long_share = if dice.chance(UNIFORM_SHARE) {
        mean_length.fract().round()
    } else {
        mean_length.fract()
    };
    let long_count = (long_share * count as f32).round() as usize;
    let first_long = if dice.chance(0.7) {
        0
    } else {
        dice.below(count - long_count + 1)
    };
    let (long_rows, phase) = (first_long..first_long + long_count, dice.below(2));

    let mut disks = Vec::with_capacity(frame.n + count);
    for row in 0..count {
        let length = mean_length as usize + usize::from(long_rows.contains(&row));
        let half_pitch = 2.0 * frame.half_width / (length + 1) as f32;
        let y = span * (row as f32 - (count - 1) as f32 / 2.0) / (count - 1).max(1) as f32;
        for place in ((row + phase) % 2..length).step_by(2) {
            disks.push(Disk {
                x: half_pitch * (place + 1) as f32 - frame.half_width,
                y,
                r: 1.0,
            });
        }
    }
    disks
}

/// The points of a turned and shifted lattice that lie deepest inside the box: n at most.
fn tilted(frame: &Frame, dice: &mut Dice) -> Vec<Disk> {
    let (cos, sin) = if dice.chance(ALIGNED_SHARE) {
        unit(dice.around(ALIGNMENT) + dice.pick(&[0.0, FRAC_PI_2]))
    } else {
        dice.direction()
    };
    let stretch = 1.0 + dice.around(STRETCH);
    let (pitch, rise) = (PITCH * stretch, RISE / stretch);
    let (shift, lift) = (dice.around(1.0), dice.around(1.0));
    let columns =
        ((frame.half_width * cos.abs() + frame.half_height * sin.abs()) / pitch) as i32 + 2;
    let rows = ((frame.half_width * sin.abs() + frame.half_height * cos.abs()) / rise) as i32 + 2;

    let mut points = Vec::new();
    for row in -rows..=rows {
        let across = row as f32 * rise + lift;
        for column in -columns..=columns {
            let along = (column as f32 + (row & 1) as f32 / 2.0) * pitch + shift;
            let (x, y) = (along * cos - across * sin, along * sin + across * cos);
            let depth = frame.wall_gap(x, y);
            if depth > -0.5 {
                points.push((depth + dice.around(0.1), x, y));
            }
        }
    }
    points.sort_by(|a, b| b.0.total_cmp(&a.0));
    let deepest = points.into_iter().take(frame.n);
    deepest
        .map(|(depth, x, y)| Disk {
            x,
            y,
            r: (depth + 0.4).clamp(0.5, 1.0),
        })
        .collect()
}
