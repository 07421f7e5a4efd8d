//! Explicit simd128, as a tuned packer would write it.

use std::array;
use std::hint::black_box;

use rand::RngExt;
use wide::{f32x4, f64x2, i16x8, i32x4};

use crate::{Dice, Work};

pub const KERNELS: &[(&str, Work)] = &[
    ("f32x4 pair forces", pair_forces),
    ("f32x4 gathered pairs", gathered_pairs),
    ("f32x4 neighbour filter", neighbour_filter),
    ("f32x4 momentum", momentum),
    ("f32x4 normalise", normalise),
    ("f64x2 matrix product", matrix_product),
    ("i16x8 nearest point", nearest_point),
];

fn blocks(dice: &mut Dice, count: usize) -> Vec<f32x4> {
    let block = |_| f32x4::from(dice.random::<[f32; 4]>());
    (0..count).map(block).collect()
}

fn total(blocks: &[f32x4]) -> f64 {
    blocks.iter().map(|one| f64::from(one.reduce_add())).sum()
}

/// How hard two circles at this offset push each other, per unit of offset.
fn push(dx: f32x4, dy: f32x4, reach: f32x4) -> f32x4 {
    let distance = (dx * dx + dy * dy + f32x4::splat(1e-9)).sqrt();
    (reach - distance).fast_max(f32x4::ZERO) / distance
}

fn pair_forces(dice: &mut Dice) -> f64 {
    let [xs, ys, radii] = [(); 3].map(|()| blocks(dice, 25));
    let circles: Vec<[f32; 3]> = (0..100).map(|_| dice.random()).collect();
    let mut forces = vec![[f32x4::ZERO; 2]; xs.len()];
    for _ in 0..800 {
        for (((x, y), r), [fx, fy]) in xs.iter().zip(&ys).zip(&radii).zip(&mut forces) {
            for other in black_box(&circles) {
                let [ox, oy, or] = other.map(f32x4::splat);
                let (dx, dy) = (*x - ox, *y - oy);
                let push = push(dx, dy, *r + or);
                (*fx, *fy) = (*fx + push * dx, *fy + push * dy);
            }
        }
    }
    total(forces.as_flattened())
}

/// Four listed pairs at a time, turned into lanes by shuffles and turned back to be stored.
fn gathered_pairs(dice: &mut Dice) -> f64 {
    let circles = blocks(dice, 100);
    let mut pair = |_| [(); 2].map(|()| dice.random_range(0..circles.len()));
    let pairs: Vec<[[usize; 2]; 4]> = (0..100).map(|_| array::from_fn(&mut pair)).collect();
    let mut forces = vec![f32x4::ZERO; circles.len()];
    for _ in 0..5_000 {
        for four in black_box(&pairs) {
            let [ax, ay, ar, _] = f32x4::transpose(four.map(|[a, _]| circles[a]));
            let [bx, by, br, _] = f32x4::transpose(four.map(|[_, b]| circles[b]));
            let (dx, dy) = (ax - bx, ay - by);
            let push = push(dx, dy, ar + br);
            let rows = f32x4::transpose([push * dx, push * dy, push, f32x4::ZERO]);
            for (&[a, b], row) in four.iter().zip(rows) {
                forces[a] += row;
                forces[b] -= row;
            }
        }
    }
    total(&forces)
}

fn neighbour_filter(dice: &mut Dice) -> f64 {
    let [xs, ys] = [(); 2].map(|()| blocks(dice, 25));
    let mut neighbours = Vec::new();
    let mut found = 0;
    for _ in 0..60_000 {
        let [px, py] = dice.random::<[f32; 2]>().map(f32x4::splat);
        neighbours.clear();
        for (block, (x, y)) in xs.iter().zip(&ys).enumerate() {
            let (dx, dy) = (*x - px, *y - py);
            let mut near = (dx * dx + dy * dy).simd_lt(f32x4::splat(0.02)).to_bitmask();
            while near != 0 {
                neighbours.push(4 * block as u32 + near.trailing_zeros());
                near &= near - 1;
            }
        }
        found += black_box(&neighbours).len();
    }
    found as f64
}

fn momentum(dice: &mut Dice) -> f64 {
    let [mut places, mut speeds, targets] = [(); 3].map(|()| blocks(dice, 75));
    let mut power = f32x4::ZERO;
    for _ in 0..50_000 {
        for ((place, speed), target) in places.iter_mut().zip(&mut speeds).zip(&targets) {
            let force = *target - *place;
            *speed += force * f32x4::splat(0.05);
            *place = (*place + *speed)
                .fast_max(-f32x4::ONE)
                .fast_min(f32x4::splat(2.0));
            power += force * *speed;
        }
    }
    total(&[power])
}

fn normalise(dice: &mut Dice) -> f64 {
    let [mut xs, mut ys] = [(); 2].map(|()| blocks(dice, 200));
    for _ in 0..12_000 {
        for (x, y) in black_box(&mut xs).iter_mut().zip(&mut ys) {
            let length = (*x * *x + *y * *y).sqrt();
            (*x, *y) = (*x / length, *y / length);
        }
    }
    total(&xs)
}

fn matrix_product(dice: &mut Dice) -> f64 {
    const SIZE: usize = 64;
    let left = crate::points::<SIZE>(dice, SIZE);
    let mut pair = |_| f64x2::from(dice.random::<[f64; 2]>());
    let right: Vec<[f64x2; SIZE / 2]> = (0..SIZE).map(|_| array::from_fn(&mut pair)).collect();
    let mut sum = f64x2::ZERO;
    for _ in 0..100 {
        for row in black_box(&left) {
            for column in (0..SIZE / 2).step_by(4) {
                let mut tile = [f64x2::ZERO; 4];
                for (factor, other) in row.iter().zip(&right) {
                    for (entry, value) in tile.iter_mut().zip(&other[column..column + 4]) {
                        *entry += f64x2::splat(*factor) * *value;
                    }
                }
                sum += (tile[0] + tile[1]) + (tile[2] + tile[3]);
            }
        }
    }
    sum.reduce_add()
}

fn nearest_point(dice: &mut Dice) -> f64 {
    let mut four_points = |_| i16x8::from([(); 8].map(|()| dice.random_range(0..10_000)));
    let places: Vec<_> = (0..250).map(&mut four_points).collect();
    let mut sum = 0.0;
    for probe in (0..40_000).map(four_points) {
        let squares = places
            .iter()
            .map(|place| (*place - probe).dot(*place - probe));
        let nearest = squares.fold(i32x4::splat(i32::MAX), i32x4::min);
        sum += f64::from(nearest.reduce_min());
    }
    sum
}
