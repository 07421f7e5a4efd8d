//! Telling layouts apart, whatever their order and whichever way they are mirrored.

use std::collections::VecDeque;

use wide::f32x4;

use crate::geometry::Disk;
use crate::settings::{FINGERPRINT_FREQUENCIES, TABU_LENGTH};

/// Four sums of even waves over the centres. Close layouts have close fingerprints.
#[derive(Debug, Clone, Copy)]
pub struct Fingerprint(f32x4);

impl Fingerprint {
    pub fn of(disks: &[Disk]) -> Self {
        let [slow, fast] = FINGERPRINT_FREQUENCIES;
        let waves = |at: f32, frequencies: [f32; 4]| {
            let turns = f32x4::from(frequencies) * at;
            (turns - turns.round_ties_even()).abs() * 4.0 - 1.0
        };
        let mut sums = f32x4::ZERO;
        for disk in disks {
            sums +=
                waves(disk.x, [slow, fast, slow, fast]) * waves(disk.y, [slow, fast, fast, slow]);
        }
        // Sorting the mixed terms hides a swap of x and y.
        let [first, second, mixed, swapped] = sums.to_array();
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
