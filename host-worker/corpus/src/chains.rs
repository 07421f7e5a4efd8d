//! Loops in which each operation waits for the last. The processor cannot overlap them, so they
//! burn fuel more slowly than any other code that stays in cache, and they set most prices.

use std::hint::black_box;

use rand::RngExt;
use rand::seq::SliceRandom;
use wide::{f32x4, f64x2, u32x4};

use crate::{Dice, Work, uniform};

const STEPS: usize = 1_600_000;

pub const SCALAR_FLOATS: &[(&str, Work)] = &[
    ("f64 logistic map", |dice| {
        iterate(dice.random(), |x: f64| 3.9 * x * (1.0 - x))
    }),
    ("f64 Horner's rule", horner),
    ("f64 root and quotient", |dice| {
        iterate(dice.random(), |x: f64| (x + 2.0).sqrt() / 1.0001)
    }),
    ("f32 root and quotient", |dice| {
        iterate(dice.random(), |x: f32| (x + 2.0).sqrt() / 1.0001).into()
    }),
    ("f64 nested roots", |dice| {
        iterate(dice.random(), |x: f64| (x + 1.0).sqrt())
    }),
    ("f64 continued fraction", |dice| {
        iterate(dice.random(), |x: f64| 1.0 / (x + 1.0))
    }),
    ("f64 running sum", |dice| {
        iterate(dice.random(), |x: f64| x + 0.1)
    }),
    ("f64 running product", |dice| {
        iterate(dice.random(), |x: f64| x * 1.000_001)
    }),
    ("f64 fractional parts", |dice| {
        iterate(dice.random(), |x: f64| (x * 7.3).fract())
    }),
    ("f64 through an integer", |dice| {
        iterate(dice.random(), |x: f64| f64::from((x * 0.7) as i32) + 9.5)
    }),
    ("f64 decay, not unrolled", decay),
    ("f64 through memory", |dice| {
        iterate(dice.random(), |x: f64| black_box(x * 0.5 + 1.0))
    }),
];

pub const VECTORS: &[(&str, Work)] = &[
    ("f32x4 logistic map", |dice| {
        iterate_f32x4(dice, |x| 3.9 * x * (1.0 - x))
    }),
    ("f32x4 root and quotient", |dice| {
        iterate_f32x4(dice, |x| (x + 2.0).sqrt() / 1.0001)
    }),
    ("f32x4 continued fraction", |dice| {
        iterate_f32x4(dice, |x| 1.0 / (x + 1.0))
    }),
    ("f32x4 clamped reflection", |dice| {
        iterate_f32x4(dice, |x| (x - 0.7).abs().fast_max(f32x4::splat(0.1)))
    }),
    ("f32x4 unit vector", |dice| {
        iterate_f32x4(dice, |x| x / (x * x).reduce_add().sqrt() + 0.1)
    }),
    ("f32x4 through memory", |dice| {
        iterate_f32x4(dice, |x| black_box(x * 0.5 + 1.0))
    }),
    ("f32x4 prefix sums", prefix_sums),
    ("f32x4 transposed sums", transposed_sums),
    ("f64x2 root and quotient", |dice| {
        let start = f64x2::from(dice.random::<[f64; 2]>());
        iterate(start, |x| (x + 2.0).sqrt() / 1.0001).reduce_add()
    }),
    ("u32x4 xorshift", |dice| {
        iterate_u32x4(dice, |x| {
            let x = x ^ (x << 13_u32);
            let x = x ^ (x >> 17_u32);
            x ^ (x << 5_u32)
        })
    }),
    ("u32x4 squares", |dice| {
        iterate_u32x4(dice, |x| x * x + u32x4::splat(7))
    }),
];

pub const INTEGERS: &[(&str, Work)] = &[
    ("u64 xorshift", |dice| {
        iterate(dice.random(), |x: u64| {
            let x = x ^ (x << 13);
            let x = x ^ (x >> 7);
            x ^ (x << 17)
        }) as f64
    }),
    ("u64 squares", |dice| {
        iterate(dice.random(), |x: u64| x.wrapping_mul(x).wrapping_add(7)) as f64
    }),
    ("u64 remainders", |dice| {
        let modulus = black_box(4_000_000_007);
        iterate(dice.random_range(1..modulus), |x: u64| x * 48_271 % modulus) as f64
    }),
    ("pointer chase in cache", |dice| {
        let mut next: Vec<usize> = (0..2_000).collect();
        next.shuffle(dice);
        iterate(0, |at| next[at]) as f64
    }),
];

/// Four steps to a turn of the loop, as compilers unroll it, so that the loop's own fuel is small.
#[inline(never)]
pub fn iterate<T>(start: T, step: impl Fn(T) -> T) -> T {
    (0..black_box(STEPS / 4)).fold(start, |x, _| step(step(step(step(x)))))
}

pub fn iterate_f32x4(dice: &mut Dice, step: impl Fn(f32x4) -> f32x4) -> f64 {
    let start = f32x4::from(dice.random::<[f32; 4]>());
    iterate(start, step).reduce_add().into()
}

fn iterate_u32x4(dice: &mut Dice, step: impl Fn(u32x4) -> u32x4) -> f64 {
    let start = u32x4::from(dice.random::<[u32; 4]>());
    iterate(start, step).to_array().map(f64::from).iter().sum()
}

/// Each value of the polynomial is the next argument.
fn horner(dice: &mut Dice) -> f64 {
    let coefficients = uniform(dice, black_box(64));
    let value = |x: f64| coefficients.iter().fold(0.0, |sum, next| sum * x + next);
    (0..STEPS / 32).fold(0.5, |x, _| value(x) / 64.0)
}

fn decay(dice: &mut Dice) -> f64 {
    let mut x = 1.0 + dice.random::<f64>();
    while x > 1e-7 {
        x *= 0.999_99;
    }
    x
}

/// Each sum is stored, so a fix-up of NaNs lies on the chain.
fn prefix_sums(dice: &mut Dice) -> f64 {
    let term = f32x4::from(dice.random::<[f32; 4]>());
    let mut sums = vec![f32x4::ZERO; 1_000];
    let mut sum = f32x4::ZERO;
    for _ in 0..STEPS / sums.len() {
        for stored in black_box(&mut sums) {
            sum += term;
            *stored = sum;
        }
    }
    sum.reduce_add().into()
}

fn transposed_sums(dice: &mut Dice) -> f64 {
    let start = dice.random::<[[f32; 4]; 4]>().map(f32x4::from);
    let end = iterate(start, |rows| f32x4::transpose(rows).map(|row| row + 0.1));
    end.iter().map(|row| f64::from(row.reduce_add())).sum()
}
