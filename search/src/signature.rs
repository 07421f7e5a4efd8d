//! Telling layouts apart, whatever their order and whichever way they are mirrored.

use std::collections::VecDeque;

use wide::f32x4;

use crate::descent::total;

/// Waves for each working unit. Neither is near the lattice's own, which every layout shares.
const FREQUENCIES: [f32; 2] = [0.17, 0.29];

/// Four sums of even waves over the centres. Close layouts have close signatures.
#[derive(Debug, Clone, Copy)]
pub struct Signature(f32x4);

impl Signature {
    /// From vectors of x and y, with a mask of the lanes in use.
    pub fn of(centres: impl Iterator<Item = (f32x4, f32x4, f32x4)>) -> Self {
        let waves = |lanes: f32x4| {
            FREQUENCIES.map(|frequency| {
                let turns = lanes * frequency;
                (turns - turns.round_ties_even()).abs() * 4.0 - 1.0
            })
        };
        let mut sums = [f32x4::ZERO; 4];
        for (x, y, live) in centres {
            let ([x1, x2], [y1, y2]) = (waves(x), waves(y));
            for (sum, product) in sums.iter_mut().zip([x1 * y1, x2 * y2, x1 * y2, x2 * y1]) {
                *sum += product & live;
            }
        }
        // Sorting the mixed terms hides a swap of x and y.
        let [first, second, mixed, swapped] = sums.map(total);
        Self(f32x4::from([
            first,
            second,
            mixed.min(swapped),
            mixed.max(swapped),
        ]))
    }

    pub fn resembles(self, other: Self, tolerance: f32) -> bool {
        (self.0 - other.0)
            .abs()
            .simd_lt(f32x4::splat(tolerance))
            .all()
    }
}

/// The layouts seen lately.
#[derive(Default)]
pub struct Memory(VecDeque<Signature>);

const REMEMBERED: usize = 256;

impl Memory {
    /// Whether no remembered layout resembles this one. If none does, it is remembered.
    pub fn is_new(&mut self, signature: Signature, tolerance: f32) -> bool {
        if self
            .0
            .iter()
            .any(|seen| seen.resembles(signature, tolerance))
        {
            return false;
        }
        self.0.truncate(REMEMBERED - 1);
        self.0.push_front(signature);
        true
    }
}
