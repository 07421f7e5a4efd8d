//! Ordinary Rust that the prices are not fitted to. It shows whether they carry over.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::f64::consts::TAU;
use std::fmt::Write;

use exact::{Instance, Rational};
use rand::RngExt;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::{Dice, Work, keys, points};

pub const KERNELS: &[(&str, Work)] = &[
    ("JSON round trip", json_round_trip),
    ("exact check", exact_check),
    ("word count", word_count),
    ("shortest paths", shortest_paths),
    ("edit distance", edit_distance),
    ("SHA-256", sha256),
    ("Fourier transform", fourier),
    ("annealed tour", annealed_tour),
    ("k-means", k_means),
    ("game of life", life),
];

fn json_round_trip(dice: &mut Dice) -> f64 {
    let record = |[x, y]: [f64; 2]| json!({"x": x, "y": y, "tags": ["circle", null, 7]});
    let mut document: Value = points(dice, 500).into_iter().map(record).collect();
    for _ in 0..20 {
        document = document.to_string().parse().expect("we wrote it");
    }
    document.to_string().len() as f64
}

fn exact_check(dice: &mut Dice) -> f64 {
    let feasible = |n: &usize| {
        let width = Rational::new(dice.random_range(12..24).into(), 12.into());
        let instance = Instance::new(*n, width).expect("it is in range");
        exact::check_output(&instance, &exact::grid(&instance).to_wire()).is_ok()
    };
    (20..40).filter(feasible).count() as f64
}

fn word_count(dice: &mut Dice) -> f64 {
    let mut text = String::new();
    for key in keys(dice, 40_000) {
        write!(text, "Word{:X} ", key % 2_000).expect("a string takes any text");
    }
    let mut counts = BTreeMap::<String, u32>::new();
    for word in text.split_whitespace() {
        *counts.entry(word.to_lowercase()).or_default() += 1;
    }
    counts.len() as f64
}

fn shortest_paths(dice: &mut Dice) -> f64 {
    const NODES: usize = 3_000;
    let mut edge = |()| (dice.random_range(0..NODES), dice.random_range(1..100_u32));
    let graph: Vec<_> = (0..NODES).map(|_| [(); 6].map(&mut edge)).collect();
    let mut total = 0.0;
    for source in 0..25 {
        let mut distances = vec![u32::MAX; NODES];
        let mut frontier = BinaryHeap::from([Reverse((0, source))]);
        while let Some(Reverse((distance, node))) = frontier.pop() {
            for (next, length) in graph[node] {
                if distance + length < distances[next] {
                    distances[next] = distance + length;
                    frontier.push(Reverse((distance + length, next)));
                }
            }
        }
        total += f64::from(distances[NODES - 1]);
    }
    total
}

fn edit_distance(dice: &mut Dice) -> f64 {
    let mut strand = |()| -> Vec<u8> { (0..2_500).map(|_| dice.random_range(0..4)).collect() };
    let [first, second] = [(); 2].map(&mut strand);
    let mut row: Vec<usize> = (0..=second.len()).collect();
    for (i, a) in first.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, b) in second.iter().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[j].min(row[j + 1]) + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    row[second.len()] as f64
}

fn sha256(dice: &mut Dice) -> f64 {
    let start = Sha256::digest(dice.random::<[u8; 32]>());
    f64::from((0..40_000).fold(start, |digest, _| Sha256::digest(digest))[0])
}

fn fourier(dice: &mut Dice) -> f64 {
    fn transform(signal: &[[f64; 2]]) -> Vec<[f64; 2]> {
        if signal.len() == 1 {
            return signal.to_vec();
        }
        let half = |skip| -> Vec<_> { signal.iter().skip(skip).step_by(2).copied().collect() };
        let (mut low, mut high) = (transform(&half(0)), transform(&half(1)));
        for (k, (even, odd)) in low.iter_mut().zip(&mut high).enumerate() {
            let (sin, cos) = (-TAU * k as f64 / signal.len() as f64).sin_cos();
            let turned = [odd[0] * cos - odd[1] * sin, odd[0] * sin + odd[1] * cos];
            *odd = [even[0] - turned[0], even[1] - turned[1]];
            *even = [even[0] + turned[0], even[1] + turned[1]];
        }
        [low, high].concat()
    }
    (0..8).map(|_| transform(&points(dice, 4_096))[1][0]).sum()
}

fn annealed_tour(dice: &mut Dice) -> f64 {
    const STOPS: usize = 100;
    let distance =
        |a: [f64; 2], b: [f64; 2]| ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt();
    let mut tour = points::<2>(dice, STOPS);
    let (mut temperature, mut change) = (0.3, 0.0);
    for _ in 0..200_000 {
        let i = dice.random_range(1..STOPS - 2);
        let j = dice.random_range(i + 1..STOPS - 1);
        let before = distance(tour[i - 1], tour[i]) + distance(tour[j], tour[j + 1]);
        let after = distance(tour[i - 1], tour[j]) + distance(tour[i], tour[j + 1]);
        if dice.random::<f64>() < ((before - after) / temperature).exp() {
            tour[i..=j].reverse();
            change += after - before;
        }
        temperature *= 0.999_98;
    }
    change
}

fn k_means(dice: &mut Dice) -> f64 {
    let samples = points::<4>(dice, 2_000);
    let mut means = samples[..12].to_vec();
    for _ in 0..80 {
        let mut sums = vec![([0.0; 4], 0.0); means.len()];
        for sample in &samples {
            let gap = |mean: &[f64; 4]| mean.iter().zip(sample).map(|(m, s)| (m - s).powi(2)).sum();
            let gaps = means.iter().map(gap).enumerate();
            let nearest = gaps.min_by(|a, b| f64::total_cmp(&a.1, &b.1));
            let (sum, count) = &mut sums[nearest.map_or(0, |(index, _)| index)];
            sum.iter_mut()
                .zip(sample)
                .for_each(|(total, s)| *total += s);
            *count += 1.0;
        }
        means = sums
            .iter()
            .map(|(sum, count)| sum.map(|total| total / count))
            .collect();
    }
    means[0][0]
}

fn life(dice: &mut Dice) -> f64 {
    const SIDE: usize = 60;
    let mut board: Vec<[bool; SIDE]> = (0..SIDE).map(|_| dice.random()).collect();
    for _ in 0..300 {
        let around = |at: usize| [(at + SIDE - 1) % SIDE, at, (at + 1) % SIDE];
        let lives = |row: usize, column: usize| {
            let cells = around(row).map(|r| around(column).map(|c| board[r][c]));
            let alive = cells.as_flattened().iter().filter(|&&cell| cell).count();
            alive == 3 || (alive == 4 && board[row][column])
        };
        let next_row = |row| std::array::from_fn(|column| lives(row, column));
        board = (0..SIDE).map(next_row).collect();
    }
    board.as_flattened().iter().filter(|&&cell| cell).count() as f64
}
