//! Honest workloads, run as a guest to calibrate the fuel prices.
//!
//! The input's `n` picks a kernel, counting from 1, and the guest prints its name. Given a `seed`
//! it then runs the kernel once; given none, again and again until the fuel is gone.

mod floats;
mod held_out;
mod integers;
mod outliers;
mod vectors;

use std::error::Error;
use std::hint::black_box;
use std::io;

use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// Does a few milliseconds of work, and returns a number that depends on all of it.
type Kernel = fn(&mut Dice) -> f64;

fn main() -> Result<(), Box<dyn Error>> {
    let request: Value = serde_json::from_reader(io::stdin().lock())?;
    let number = request["n"].as_u64().ok_or("the request has no `n`")?;
    let groups = [
        (floats::KERNELS, "Fitted"),
        (vectors::KERNELS, "Fitted"),
        (integers::KERNELS, "Fitted"),
        (held_out::KERNELS, "HeldOut"),
        (outliers::KERNELS, "Outlier"),
    ];
    let mut kernels = groups
        .into_iter()
        .flat_map(|(kernels, role)| kernels.iter().map(move |kernel| (kernel, role)));
    let Some(((name, kernel), role)) = kernels.nth(number as usize - 1) else {
        return Ok(());
    };
    println!("{}", json!({"kernel": name, "role": role}));

    let seeds = request["seed"]
        .as_u64()
        .map_or(0..=u64::MAX, |one| one..=one);
    for seed in seeds {
        black_box(kernel(&mut Dice::seed_from_u64(seed)));
    }
    Ok(())
}

fn uniform(dice: &mut Dice, count: usize) -> Vec<f64> {
    (0..count).map(|_| dice.random()).collect()
}

fn points<const D: usize>(dice: &mut Dice, count: usize) -> Vec<[f64; D]> {
    (0..count).map(|_| dice.random()).collect()
}

fn keys(dice: &mut Dice, count: usize) -> Vec<u32> {
    (0..count).map(|_| dice.random()).collect()
}
