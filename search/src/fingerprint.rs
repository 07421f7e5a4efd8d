//! Telling layouts apart, whatever their order and whichever way they are mirrored.

use std::collections::VecDeque;

use wide::f32x4;

use crate::descent::total;
use crate::settings::{FINGERPRINT_FREQUENCIES, TABU_LENGTH};

/// Four sums of even waves over the centres. Close layouts have close fingerprints.
#[derive(Debug, Clone, Copy)]
pub struct Fingerprint(f32x4);

impl Fingerprint {
    /// From vectors of x and y, with a mask of the lanes in use.
    pub fn of(centres: impl Iterator<Item = (f32x4, f32x4, f32x4)>) -> Self {
        let waves = |lanes: f32x4| {
            FINGERPRINT_FREQUENCIES.map(|frequency| {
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
        let (low, high) = (mixed.min(swapped), mixed.max(swapped));
        Self(f32x4::from([first, second, low, high]))
    }

    pub fn resembles(self, other: Self, tolerance: f32) -> bool {
        let distances = (self.0 - other.0).abs();
        distances.simd_lt(f32x4::splat(tolerance)).all()
    }
}

/// The layouts seen lately.
#[derive(Default)]
pub struct TabuList(VecDeque<Fingerprint>);

impl TabuList {
    /// Remembers a layout unless a remembered one resembles it, and returns whether it was new.
    pub fn insert(&mut self, fingerprint: Fingerprint, tolerance: f32) -> bool {
        let resembles = |seen: &Fingerprint| seen.resembles(fingerprint, tolerance);
        if self.0.iter().any(resembles) {
            return false;
        }
        self.0.truncate(TABU_LENGTH - 1);
        self.0.push_front(fingerprint);
        true
    }
}
