//! The search's random choices, the same on every target.

use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::geometry::{Disk, unit_vector};

pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn uniform(&mut self, (low, high): (f32, f32)) -> f32 {
        low + (high - low) * self.0.random::<f32>()
    }

    /// Uniform within `reach` of zero.
    pub fn around(&mut self, reach: f32) -> f32 {
        self.uniform((-reach, reach))
    }

    pub fn log_uniform(&mut self, (low, high): (f32, f32)) -> f32 {
        low * libm::powf(high / low, self.0.random())
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.random::<f32>() < probability
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// One of the choices, in proportion to its weight.
    pub fn weighted<T: Copy>(&mut self, choices: &[(T, f32)]) -> T {
        let mut ticket = self.uniform((0.0, choices.iter().map(|&(_, weight)| weight).sum()));
        let winner = choices.iter().find(|&&(_, weight)| {
            ticket -= weight;
            ticket < 0.0
        });
        winner.unwrap_or(&choices[0]).0
    }

    /// A unit vector.
    pub fn direction(&mut self) -> (f32, f32) {
        unit_vector(self.uniform((0.0, TAU)))
    }

    /// 1 or -1.
    pub fn sign(&mut self) -> f32 {
        self.pick(&[-1.0, 1.0])
    }

    /// Moves each centre by up to `reach` along each axis.
    pub fn shake(&mut self, disks: &mut [Disk], reach: f32) {
        for disk in disks {
            disk.x += self.around(reach);
            disk.y += self.around(reach);
        }
    }

    /// Exponentially distributed, with mean 1.
    pub fn exponential(&mut self) -> f32 {
        -libm::logf(1.0 - self.0.random::<f32>())
    }
}
