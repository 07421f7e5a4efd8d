//! Layouts to start from: nearly hexagonal, with about the right number of circles.

use std::f32::consts::FRAC_PI_2;

use crate::geometry::{Container, Disk, unit_vector};
use crate::insertion::fit_count;
use crate::random::Random;
use crate::settings::{
    ALIGNED_SHARE, ALIGNMENT, GIVEN_SHARE, LATTICE_PITCH, LATTICE_RISE, LINED_SHARE, LINING_PITCH,
    LINING_SPREAD, LONG_ROWS_FIRST_SHARE, ROW_SPREAD, ROW_SURPLUS, START_NOISE, STRETCH,
    TILTED_SHARE, UNIFORM_ROWS_SHARE,
};
use crate::work::{Cost, Work};

/// A layout of exactly n circles.
pub fn start(
    container: &Container,
    given: &[Vec<Disk>],
    rng: &mut Random,
    work: &mut Work,
) -> Vec<Disk> {
    work.spend(Cost::StartCircle, container.n);
    let (half_width, half_height) = (container.half_width, container.half_height);
    let mut disks = if !given.is_empty() && rng.chance(GIVEN_SHARE) {
        given[rng.below(given.len())].clone()
    } else if rng.chance(TILTED_SHARE) {
        let mut disks = Vec::new();
        if rng.chance(LINED_SHARE) {
            disks = lining(container, rng);
        }
        disks.extend(tilted(
            container,
            container.n.saturating_sub(disks.len()),
            rng,
        ));
        disks
    } else if rng.chance(0.5) {
        rows(container.n, half_width, half_height, rng)
    } else {
        let columns = rows(container.n, half_height, half_width, rng);
        columns.into_iter().map(Disk::transposed).collect()
    };
    fit_count(container, &mut disks, rng, work);
    let noise = rng.log_uniform(START_NOISE);
    rng.shake(&mut disks, noise);
    disks
}

/// Staggered rows along the width. Their length may change part of the way up.
fn rows(n: usize, half_width: f32, half_height: f32, rng: &mut Random) -> Vec<Disk> {
    let span = (2.0 * half_height - 2.0).max(0.0);
    let count = ((span / LATTICE_RISE + 1.0 + rng.around(ROW_SPREAD)).round() as usize).clamp(1, n);
    let wanted = n as f32 + rng.uniform(ROW_SURPLUS);
    // Lengths count half circles: an even length gives equal rows, an odd one long and short in turn.
    let mean_length = (2.0 * wanted / count as f32).max(2.0);
    let mut long_share = mean_length.fract();
    if rng.chance(UNIFORM_ROWS_SHARE) {
        long_share = long_share.round();
    }
    let long_count = (long_share * count as f32).round() as usize;
    let first_long = if rng.chance(LONG_ROWS_FIRST_SHARE) {
        0
    } else {
        rng.below(count - long_count + 1)
    };
    let (long_rows, phase) = (first_long..first_long + long_count, rng.below(2));

    let mut disks = Vec::with_capacity(n + count);
    for row in 0..count {
        let length = mean_length as usize + usize::from(long_rows.contains(&row));
        let half_pitch = 2.0 * half_width / (length + 1) as f32;
        let y = span * (row as f32 - (count - 1) as f32 / 2.0) / (count - 1).max(1) as f32;
        for place in ((row + phase) % 2..length).step_by(2) {
            let x = half_pitch * (place + 1) as f32 - half_width;
            disks.push(Disk::new(x, y, 1.0));
        }
    }
    disks
}

/// A straight row along each wall. Many of the best packings have one on all four sides, which no
/// single lattice does.
fn lining(container: &Container, rng: &mut Random) -> Vec<Disk> {
    let (x, y) = (container.half_width - 1.0, container.half_height - 1.0);
    let corners = [(x, y), (-x, y), (-x, -y), (x, -y), (x, y)];
    let mut disks = Vec::new();
    for &[(x, y), (next_x, next_y)] in corners.array_windows() {
        let (dx, dy) = (next_x - x, next_y - y);
        let count = ((dx + dy).abs() / LINING_PITCH + rng.around(LINING_SPREAD)).round();
        let parts = (0..count as usize).map(|place| place as f32 / count);
        disks.extend(parts.map(|part| Disk::new(x + part * dx, y + part * dy, 1.0)));
    }
    disks
}

/// The points of a turned and shifted lattice that lie deepest inside the container: `count` at most.
fn tilted(container: &Container, count: usize, rng: &mut Random) -> Vec<Disk> {
    let (cos, sin) = if rng.chance(ALIGNED_SHARE) {
        unit_vector(rng.around(ALIGNMENT) + rng.pick(&[0.0, FRAC_PI_2]))
    } else {
        rng.direction()
    };
    let stretch = 1.0 + rng.around(STRETCH);
    let (pitch, rise) = (LATTICE_PITCH * stretch, LATTICE_RISE / stretch);
    let (shift, lift) = (rng.around(1.0), rng.around(1.0));
    let (half_width, half_height) = (container.half_width, container.half_height);
    let columns = ((half_width * cos.abs() + half_height * sin.abs()) / pitch) as i32 + 2;
    let rows = ((half_width * sin.abs() + half_height * cos.abs()) / rise) as i32 + 2;

    let mut points = Vec::new();
    for row in -rows..=rows {
        let across = row as f32 * rise + lift;
        for column in -columns..=columns {
            let along = (column as f32 + (row & 1) as f32 / 2.0) * pitch + shift;
            let (x, y) = (along * cos - across * sin, along * sin + across * cos);
            let depth = container.wall_gap(x, y);
            if depth > -0.5 {
                points.push((depth + rng.around(0.1), x, y));
            }
        }
    }
    points.sort_by(|a, b| b.0.total_cmp(&a.0));
    // A circle that is close to a wall starts smaller.
    let disk = |(depth, x, y): (f32, f32, f32)| Disk::new(x, y, (depth + 0.4).clamp(0.5, 1.0));
    points.into_iter().take(count).map(disk).collect()
}
