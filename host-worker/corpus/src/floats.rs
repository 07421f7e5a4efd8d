//! Scalar floating point, from wide and independent to one long chain.

use std::hint::black_box;

use crate::{Dice, Work, points, uniform};

pub const KERNELS: &[(&str, Work)] = &[
    ("f64 overlap penalty", overlap_penalty),
    ("f64 gravity", gravity),
    ("f64 Mandelbrot", mandelbrot),
    ("f64 dense solve", dense_solve),
    ("f64 Cholesky", cholesky),
    ("f64 cell binning", cell_binning),
];

fn overlap_penalty(dice: &mut Dice) -> f64 {
    const REACH: f64 = 0.11;
    let mut centres = points::<2>(dice, 100);
    for _ in 0..500 {
        for i in 0..centres.len() {
            for j in 0..i {
                let [dx, dy] = [0, 1].map(|axis| centres[i][axis] - centres[j][axis]);
                let squared = dx * dx + dy * dy;
                if squared < REACH * REACH {
                    let push = 1e-3 * (REACH / squared.sqrt() - 1.0);
                    centres[i] = [centres[i][0] + push * dx, centres[i][1] + push * dy];
                    centres[j] = [centres[j][0] - push * dx, centres[j][1] - push * dy];
                }
            }
        }
    }
    centres.as_flattened().iter().sum()
}

fn gravity(dice: &mut Dice) -> f64 {
    let mut places = points::<3>(dice, 64);
    for _ in 0..200 {
        for i in 0..places.len() {
            let [x, y, z] = places[i];
            let (mut ax, mut ay, mut az) = (0.0, 0.0, 0.0);
            for other in &places {
                let (dx, dy, dz) = (other[0] - x, other[1] - y, other[2] - z);
                let squared = dx * dx + dy * dy + dz * dz + 0.01;
                let pull = 1e-6 / (squared * squared.sqrt());
                (ax, ay, az) = (ax + pull * dx, ay + pull * dy, az + pull * dz);
            }
            places[i] = [x + ax, y + ay, z + az];
        }
    }
    places.as_flattened().iter().sum()
}

fn mandelbrot(dice: &mut Dice) -> f64 {
    let mut steps = 0;
    for [u, v] in points::<2>(dice, 5_000) {
        let (re, im) = (2.5 * u - 2.0, 1.2 * v);
        let (mut x, mut y, mut step) = (0.0_f64, 0.0_f64, 0);
        while step < 800 && x * x + y * y < 4.0 {
            (x, y, step) = (x * x - y * y + re, 2.0 * x * y + im, step + 1);
        }
        steps += step;
    }
    f64::from(steps)
}

/// Gaussian elimination with partial pivoting.
fn dense_solve(dice: &mut Dice) -> f64 {
    const SIZE: usize = 360;
    let mut rows: Vec<_> = (0..SIZE).map(|_| uniform(dice, SIZE + 1)).collect();
    for k in 0..SIZE {
        let best = (k..SIZE).max_by(|&a, &b| rows[a][k].abs().total_cmp(&rows[b][k].abs()));
        rows.swap(k, best.unwrap_or(k));
        let (done, below) = rows.split_at_mut(k + 1);
        for row in below {
            let factor = row[k] / done[k][k];
            for (entry, pivot) in row[k..].iter_mut().zip(&done[k][k..]) {
                *entry -= factor * pivot;
            }
        }
    }
    rows[SIZE - 1][SIZE] / rows[SIZE - 1][SIZE - 1]
}

/// Each entry is a dot product with one accumulator, so the additions wait for each other.
fn cholesky(dice: &mut Dice) -> f64 {
    const SIZE: usize = 300;
    let mut rows: Vec<_> = (0..SIZE).map(|i| uniform(dice, i + 1)).collect();
    for i in 0..SIZE {
        rows[i][i] += SIZE as f64;
        for j in 0..=i {
            let products = rows[i][..j].iter().zip(&rows[j]).map(|(a, b)| a * b);
            let rest = rows[i][j] - products.sum::<f64>();
            rows[i][j] = if j < i {
                rest / rows[j][j]
            } else {
                rest.sqrt()
            };
        }
    }
    rows[SIZE - 1][SIZE - 1]
}

fn cell_binning(dice: &mut Dice) -> f64 {
    const SIDE: usize = 32;
    let places = points::<2>(dice, 2_000);
    let mut farthest = [0.0_f64; SIDE * SIDE];
    for _ in 0..500 {
        for place in black_box(&places) {
            let [column, row] = place.map(|along| (along * SIDE as f64).floor() as usize);
            let offset = (place[0] - column as f64 / SIDE as f64).abs();
            let cell = &mut farthest[row * SIDE + column];
            *cell = cell.max(offset);
        }
    }
    farthest.iter().sum()
}
