//! Four circles side by side, one in each vector lane.

use std::ops::{Add, Mul, Sub};

use wide::f32x4;

use crate::geometry::Disk;

pub const LANES: usize = 4;

/// The x, y and r of four circles, or of their forces or velocities.
#[derive(Debug, Clone, Copy, Default)]
pub struct Block {
    pub x: f32x4,
    pub y: f32x4,
    pub r: f32x4,
}

impl Block {
    /// Lanes past the end of `disks` are zero.
    pub fn from_disks(disks: &[Disk]) -> Self {
        Self::from_rows(std::array::from_fn(|lane| {
            let Disk { x, y, r } = disks.get(lane).copied().unwrap_or_default();
            f32x4::from([x, y, r, 0.0])
        }))
    }

    #[inline(always)]
    pub fn new(x: f32x4, y: f32x4, r: f32x4) -> Self {
        Self { x, y, r }
    }

    pub fn to_disks(self) -> [Disk; LANES] {
        self.to_rows().map(|row| {
            let [x, y, r, _] = row.to_array();
            Disk { x, y, r }
        })
    }

    /// From one `[x, y, r, _]` vector for each circle.
    #[inline(always)]
    pub fn from_rows(rows: [f32x4; LANES]) -> Self {
        let [x, y, r, _] = f32x4::transpose(rows);
        Self { x, y, r }
    }

    #[inline(always)]
    pub fn to_rows(self) -> [f32x4; LANES] {
        f32x4::transpose([self.x, self.y, self.r, f32x4::ZERO])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y + self.r * other.r
    }
}

/// The sum of the lanes, in an order that is the same on every target.
pub fn total(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

macro_rules! componentwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y), r: self.r.$method(other.r) }
            }
        }
    )*};
}
componentwise!(Add add, Sub sub, Mul mul);
