//! Dependent loops from ordinary programs, which the prices are not fitted to.

use std::hint::black_box;

use rand::RngExt;
use wide::{f32x4, f64x2};

use crate::chains::{iterate, iterate_f32x4};
use crate::{Dice, Work, uniform};

pub const KERNELS: &[(&str, Work)] = &[
    ("Newton's cube root", |dice| {
        let cube = 2.0 + dice.random::<f64>();
        iterate(1.0, |x: f64| (2.0 * x + cube / (x * x)) / 3.0)
    }),
    ("fixed point of cosine", |dice| {
        iterate(dice.random(), f64::cos)
    }),
    ("Lorenz system", lorenz),
    ("compensated sum", compensated_sum),
    ("low-pass filter", low_pass),
    ("tridiagonal solve", tridiagonal),
    ("f64x2 Hénon map", henon),
    ("f32x4 tent map", |dice| {
        iterate_f32x4(dice, |x| 1.99 * x.fast_min(1.0 - x))
    }),
    ("f32x4 Heron's method", |dice| {
        iterate_f32x4(dice, |x| 0.5 * (x + f32x4::splat(2.0) / x))
    }),
    ("FNV hash", fnv),
    ("CRC-32", crc),
    ("Collatz steps", collatz),
];

fn lorenz(dice: &mut Dice) -> f64 {
    const STEP: f64 = 1e-3;
    iterate(dice.random(), |[x, y, z]: [f64; 3]| {
        let rates = [10.0 * (y - x), x * (28.0 - z) - y, x * y - 8.0 / 3.0 * z];
        [
            x + STEP * rates[0],
            y + STEP * rates[1],
            z + STEP * rates[2],
        ]
    })[0]
}

fn compensated_sum(dice: &mut Dice) -> f64 {
    let terms = uniform(dice, 2_000);
    let (mut sum, mut lost) = (0.0, 0.0);
    for _ in 0..300 {
        for term in black_box(&terms) {
            let corrected = term - lost;
            let next = sum + corrected;
            (sum, lost) = (next, (next - sum) - corrected);
        }
    }
    sum
}

fn low_pass(dice: &mut Dice) -> f64 {
    let mut signal: Vec<f32> = (0..2_000).map(|_| dice.random()).collect();
    let mut level = 0.0;
    for _ in 0..300 {
        for sample in black_box(&mut signal) {
            level += 0.1 * (*sample - level);
            *sample = level;
        }
    }
    level.into()
}

/// The Thomas algorithm, for a matrix with 4 on its diagonal and 1 beside it.
fn tridiagonal(dice: &mut Dice) -> f64 {
    let mut values = uniform(dice, 1_000);
    let mut factors = vec![0.25; values.len()];
    for _ in 0..200 {
        for i in 1..values.len() {
            factors[i] = 1.0 / (4.0 - factors[i - 1]);
            values[i] = (values[i] + 1.0 - values[i - 1]) * factors[i];
        }
        for i in (1..values.len()).rev() {
            values[i - 1] -= factors[i - 1] * values[i];
        }
    }
    values[0]
}

fn henon(dice: &mut Dice) -> f64 {
    let start = f64x2::from(dice.random::<[f64; 2]>()) * 0.1;
    let (x, _) = iterate((start, start), |(x, y)| (1.0 - 1.4 * x * x + y, 0.3 * x));
    x.reduce_add()
}

fn digest(dice: &mut Dice, step: impl Fn(u32, u8) -> u32) -> f64 {
    let text: Vec<u8> = (0..4_000).map(|_| dice.random()).collect();
    let pass = |hash, _| black_box(&text).iter().copied().fold(hash, &step);
    (0..200).fold(u32::MAX, pass).into()
}

fn fnv(dice: &mut Dice) -> f64 {
    digest(dice, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(16_777_619)
    })
}

fn crc(dice: &mut Dice) -> f64 {
    let halve = |rest: u32, _| (rest >> 1) ^ ((rest & 1) * 0xedb8_8320);
    let table: [u32; 256] = std::array::from_fn(|byte| (0..8).fold(byte as u32, halve));
    digest(dice, |rest, byte| {
        table[usize::from(rest as u8 ^ byte)] ^ (rest >> 8)
    })
}

fn collatz(dice: &mut Dice) -> f64 {
    let mut steps = 0_u32;
    for _ in 0..5_000 {
        let mut x: u64 = dice.random_range(1..1_000_000);
        while x != 1 {
            x = if x.is_multiple_of(2) {
                x / 2
            } else {
                3 * x + 1
            };
            steps += 1;
        }
    }
    steps.into()
}
