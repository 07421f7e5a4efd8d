//! Integers, branches, calls and the standard collections.

use std::collections::HashMap;
use std::hint::black_box;

use num_bigint::BigUint;
use num_integer::Integer;
use rand::RngExt;

use crate::{Dice, Work, keys};

pub const KERNELS: &[(&str, Work)] = &[
    ("random numbers", random_numbers),
    ("prime sieve", sieve),
    ("modular powers", modular_powers),
    ("branchy heap", heap),
    ("interpreter", interpreter),
    ("recursive calls", queens),
    ("dynamic calls", dynamic_calls),
    ("sorting", sorting),
    ("hashing", hashing),
    ("allocation", allocation),
    ("big integers", big_integers),
];

fn random_numbers(dice: &mut Dice) -> f64 {
    let draws = (0..5_000_000).map(|_| dice.random_range(0..1_000_u32));
    f64::from(draws.fold(0, u32::wrapping_add))
}

fn sieve(_: &mut Dice) -> f64 {
    let mut primes = 0_u32;
    for _ in 0..20 {
        let mut composite = vec![false; black_box(200_000)];
        for candidate in 2..composite.len() {
            if !composite[candidate] {
                primes += 1;
                for multiple in (2 * candidate..composite.len()).step_by(candidate) {
                    composite[multiple] = true;
                }
            }
        }
    }
    f64::from(primes)
}

fn modular_powers(dice: &mut Dice) -> f64 {
    let power = |key: u32| {
        let modulus = u64::from(key | 1);
        let (mut base, mut result) = (3, 1);
        for bit in 0..u32::BITS {
            if key >> bit & 1 == 1 {
                result = result * base % modulus;
            }
            base = base * base % modulus;
        }
        result
    };
    keys(dice, 40_000).into_iter().map(power).sum::<u64>() as f64
}

/// Replaces the top of a three-way heap again and again; no branch can be predicted.
#[expect(clippy::needless_range_loop, reason = "indexing is the workload")]
fn heap(dice: &mut Dice) -> f64 {
    let mut heap = vec![0_u32; 4_000];
    for _ in 0..150_000 {
        let (key, mut hole) = (heap[0] + dice.random_range(0..10_000), 0);
        loop {
            let mut least = (key, hole);
            for child in 3 * hole + 1..heap.len().min(3 * hole + 4) {
                if heap[child] < least.0 {
                    least = (heap[child], child);
                }
            }
            heap[hole] = least.0;
            if least.1 == hole {
                break;
            }
            hole = least.1;
        }
    }
    f64::from(heap[0])
}

fn interpreter(dice: &mut Dice) -> f64 {
    let program = keys(dice, 64);
    let mut registers: [u32; 8] = dice.random();
    for _ in 0..60_000 {
        for word in black_box(&program) {
            let [operation, target, source, constant] = word.to_le_bytes();
            let source = registers[usize::from(source % 8)];
            let target = &mut registers[usize::from(target % 8)];
            *target = match operation % 7 {
                0 => target.wrapping_add(source),
                1 => target.wrapping_sub(source),
                2 => target.wrapping_mul(source | 1),
                3 => *target ^ source,
                4 => target.rotate_left(source),
                5 => source.min(*target),
                _ => target.wrapping_add(constant.into()),
            };
        }
    }
    f64::from(registers[0])
}

fn queens(_: &mut Dice) -> f64 {
    fn count(free_columns: u32, rising: u32, falling: u32) -> u32 {
        let mut ways = u32::from(free_columns == 0);
        let mut safe = free_columns & !(rising | falling);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            ways += count(
                free_columns ^ queen,
                (rising | queen) << 1,
                (falling | queen) >> 1,
            );
        }
        ways
    }
    f64::from(count(black_box((1 << 12) - 1), 0, 0))
}

fn dynamic_calls(dice: &mut Dice) -> f64 {
    let step = |key: u32| -> Box<dyn Fn(u32) -> u32> {
        match key % 3 {
            0 => Box::new(move |value| value.wrapping_mul(key | 1)),
            1 => Box::new(move |value| value.rotate_left(7) ^ key),
            _ => Box::new(move |value| value.wrapping_add(key)),
        }
    };
    let steps: Vec<_> = keys(dice, 12).into_iter().map(step).collect();
    let through = |start| steps.iter().fold(start, |value, step| step(value));
    f64::from((0..300_000).map(through).fold(0, u32::wrapping_add))
}

fn sorting(dice: &mut Dice) -> f64 {
    let mut middles = 0.0;
    for _ in 0..40 {
        let mut integers = keys(dice, 5_000);
        integers.sort_unstable();
        let mut floats = crate::uniform(dice, 2_000);
        floats.sort_by(f64::total_cmp);
        middles += f64::from(integers[2_500]) + floats[1_000];
    }
    middles
}

fn hashing(dice: &mut Dice) -> f64 {
    let mut counts = HashMap::<u32, u32>::new();
    for _ in 0..400_000 {
        *counts.entry(dice.random_range(0..10_000)).or_default() += 1;
    }
    counts.len() as f64
}

fn allocation(dice: &mut Dice) -> f64 {
    let mut live: Vec<Vec<u32>> = vec![Vec::new(); 500];
    for _ in 0..200_000 {
        let slot = dice.random_range(0..live.len());
        live[slot] = vec![7; dice.random_range(1..40)];
    }
    live.iter().map(Vec::len).sum::<usize>() as f64
}

fn big_integers(dice: &mut Dice) -> f64 {
    let mut bits = 0;
    for _ in 0..100 {
        let [a, b, modulus] = [(); 3].map(|()| BigUint::new(keys(dice, 16)));
        let product = (0..100).fold(a, |product, _| product * &b % &modulus);
        bits += product.gcd(&b).bits();
    }
    bits as f64
}
