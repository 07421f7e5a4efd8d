//! The numerical search for a good covering. It knows nothing but n, and nothing rests on it.
//!
//! Half the starts are random rings, and half perturb a good covering that is already known, as in
//! basin hopping. Each descends on a smoothed radius, and the promising ones are settled
//! by an interior-point method.

mod descent;
mod voronoi;

use std::f64::consts::{PI, TAU};

use checker::certificate::Mesh;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::numeric::Vector;
use crate::numeric::linkage::Linkage;
use crate::progress::Progress;
use crate::settings::search as settings;

/// A covering in floats: a triangulation, and a position for each of its nodes.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The triangulation.
    pub mesh: Mesh,
    /// The nodes.
    pub points: Vec<Vector>,
    /// The greatest squared length of a rod.
    pub squared_radius: f64,
}

impl Layout {
    /// The local optimum near the given centres, unless a disk is idle or they are far from covering.
    pub fn settle(centres: &[Vector]) -> Option<Self> {
        // A new triangulation may allow more than the last one did.
        let mut best = Self::settle_once(centres)?;
        while let Some(next) = Self::settle_once(best.centres())
            .filter(|next| next.squared_radius < best.squared_radius - settings::SAME_OPTIMUM)
        {
            best = next;
        }
        Some(best)
    }

    fn settle_once(centres: &[Vector]) -> Option<Self> {
        // A slight shake separates Voronoi vertices that coincide.
        let shaken: Vec<Vector> = (0..)
            .zip(centres)
            .map(|(i, c)| c + 1e-8 * Vector::cis(f64::from(i * i)))
            .collect();
        let (mesh, points) = voronoi::triangulate(&shaken)?;
        let mut linkage = Self {
            mesh: mesh.clone(),
            points,
            squared_radius: 0.0,
        }
        .linkage(mesh.rods(), &[]);
        linkage.converge(settings::SETTLED_GAP).then(|| Self {
            mesh,
            squared_radius: linkage.longest(),
            points: linkage.points,
        })
    }

    /// The radius of the disks.
    pub fn radius(&self) -> f64 {
        self.squared_radius.sqrt()
    }

    /// The centres of the disks.
    pub fn centres(&self) -> &[Vector] {
        &self.points[self.mesh.centre(0)..][..self.mesh.disks]
    }

    /// The problem of shortening the given rods from this position.
    pub fn linkage(&self, rods: Vec<[usize; 2]>, fixed: &[usize]) -> Linkage {
        let angles = self.points[..self.mesh.anchors()]
            .iter()
            .map(|anchor| anchor.arg())
            .collect();
        Linkage::new(self.points.clone(), angles, rods, fixed, Vec::new(), 1e-3)
    }
}

fn point_in_disk(rng: &mut Xoshiro256PlusPlus, radius: f64) -> Vector {
    Vector::from_polar(
        radius * rng.random::<f64>().sqrt(),
        TAU * rng.random::<f64>(),
    )
}

/// A ring of about as many disks as the rim needs, around a random filling. Some starts repeat
/// nearly by rotation, since regular coverings are seldom reached by chance; the descent is free to break that.
fn ring_start(n: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Vector> {
    let radius = (settings::DENSITY / n as f64).sqrt().min(0.9);
    // The order of rotation must divide n, or leave one disk for the middle.
    let order = rng.random_range(2..=7);
    let order = if n % order <= 1 && n > order {
        order
    } else {
        1
    };
    let around = PI / radius.asin() * rng.random_range(settings::RING_SURPLUS);
    let ring = (around / order as f64).round() as usize;
    let ring = ring.max(3usize.div_ceil(order)).min(n / order);
    let mut centres = Vec::with_capacity(n);
    for i in 0..n / order {
        let point = if i < ring {
            let angle = TAU * i as f64 / (ring * order) as f64;
            Vector::from_polar(1.0 - radius * settings::RING_INSET, angle)
                + point_in_disk(rng, radius * settings::RING_JITTER)
        } else {
            point_in_disk(rng, (1.0 - settings::FILLING_INSET * radius).max(0.1))
        };
        centres
            .extend((0..order).map(|turn| point * Vector::cis(TAU * turn as f64 / order as f64)));
    }
    centres.resize(n, Vector::ZERO);
    centres
        .into_iter()
        .map(|centre| centre + point_in_disk(rng, 1e-3))
        .collect()
}

/// A known optimum, shaken, and perhaps with one disk moved far.
fn shaken_start(layout: &Layout, rng: &mut Xoshiro256PlusPlus) -> Vec<Vector> {
    let strength = layout.radius() * rng.random_range(settings::SHAKE);
    let mut centres: Vec<Vector> = layout
        .centres()
        .iter()
        .map(|centre| centre + point_in_disk(rng, strength))
        .collect();
    if rng.random_bool(settings::JUMP_SHARE) {
        centres[rng.random_range(0..layout.mesh.disks)] = point_in_disk(rng, 0.9);
    }
    centres
}

/// The starts that a search makes unless told otherwise.
pub fn default_starts(n: usize) -> usize {
    let further_disks = n.min(settings::LAST_GROWING_N) as i32 - 3;
    (settings::FEWEST_STARTS * settings::STARTS_GROWTH.powi(further_disks)) as usize
}

/// The local optimum that one start leads to, unless a descent shows that it cannot rival the best so far.
fn try_start(n: usize, seed: u64, optima: &[Layout]) -> Option<Layout> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut centres = if optima.is_empty() || rng.random_bool(settings::FRESH_SHARE) {
        ring_start(n, rng)
    } else {
        shaken_start(&optima[rng.random_range(0..optima.len())], rng)
    };
    let best = optima.first().map_or(f64::INFINITY, Layout::radius);
    // Half the starts skip the softest descent, and so stay nearer to where they began.
    for &(stiffness, excess) in &settings::DESCENTS[rng.random_range(0..2)..] {
        if descent::descend(&mut centres, stiffness) >= best + excess {
            return None;
        }
    }
    Layout::settle(&centres)
}

/// Searches for coverings by `n` disks, 3 or more. Returns the best local optima, best first.
pub fn search(n: usize, starts: usize, seed: u64, progress: &Progress) -> Vec<Layout> {
    let mut optima: Vec<Layout> = Vec::new();
    let rounds = starts.div_ceil(settings::ROUND);
    progress.begin("search", rounds * settings::ROUND);
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..rounds {
        let round: Vec<u64> = (0..settings::ROUND).map(|_| seeds.random()).collect();
        let found = round
            .into_par_iter()
            .filter_map(|seed| try_start(n, seed, &optima));
        let found: Vec<Layout> = found.collect();
        optima.extend(found);
        optima.sort_by(|a, b| a.squared_radius.total_cmp(&b.squared_radius));
        optima.dedup_by(|worse, better| {
            worse.squared_radius - better.squared_radius < settings::SAME_OPTIMUM
        });
        optima.truncate(settings::KEPT);
        progress.advance(settings::ROUND);
        if let Some(best) = optima.first() {
            progress.show(format!("best radius {:.9}", best.radius()));
        }
    }
    optima
}
