//! Work that is mostly the moving of memory.

use std::hint::black_box;

use rand::RngExt;

use crate::{Dice, Work};

pub const IN_CACHE: &[(&str, Work)] = &[("block copies", copying)];
pub const OUT_OF_CACHE: &[(&str, Work)] = &[("32 MiB pointer chase", chase)];

/// Saves and restores states of a packing's size, as a local search does.
fn copying(dice: &mut Dice) -> f64 {
    let mut states = vec![crate::uniform(dice, black_box(150)); 8];
    let mut current = states[0].clone();
    for step in 0..200_000 {
        current.copy_from_slice(&states[dice.random_range(0..8)]);
        current[step % 150] += 1.0;
        states[step % 8].copy_from_slice(&current);
    }
    current[0]
}

/// Every load misses the cache, and the next must wait for it.
fn chase(dice: &mut Dice) -> f64 {
    const CELLS: u32 = 8 << 20;
    let next = |cell: u32| cell.wrapping_mul(1_664_525).wrapping_add(1_013_904_223) % CELLS;
    let cells: Vec<u32> = (0..CELLS).map(next).collect();
    let start = dice.random_range(0..CELLS);
    f64::from((0..500_000).fold(start, |at, _| cells[at as usize]))
}
