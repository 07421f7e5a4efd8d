//! The numerical search for a good covering. It knows nothing but n, and nothing rests on it.

mod descent;
mod voronoi;

use std::f64::consts::{PI, TAU};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::certificate::Mesh;
use crate::numeric::Vector;
use crate::numeric::linkage::Linkage;
use crate::progress::Progress;

/// The starts in one round. Rounds, not threads or clocks, fix the result.
const ROUND: usize = 64;
/// The stiffness of each descent, and how far above the best radius its value may be for the start to go on.
const DESCENTS: [(f64, f64); 3] = [(3.0, -0.001), (30.0, 0.0002), (300.0, 0.0001)];
/// Squared radii this close belong to the same local optimum.
const SAME_OPTIMUM: f64 = 1e-10;
/// How many of the best local optima are kept, to be shaken for new starts.
const KEPT: usize = 24;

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
            .filter(|next| next.squared_radius < best.squared_radius - SAME_OPTIMUM)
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
        linkage.converge(1e-11).then(|| Self {
            mesh,
            squared_radius: linkage.longest(),
            points: linkage.points,
        })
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
    // A covering overlaps itself by about half, which gives the radius to within a few percent.
    let radius = (1.48 / n as f64).sqrt().min(0.9);
    let order = rng.random_range(2..=7);
    let order = if n % order <= 1 && n > order {
        order
    } else {
        1
    };
    let ring = (PI / radius.asin() * rng.random_range(1.0..1.35) / order as f64).round() as usize;
    let ring = ring.max(3usize.div_ceil(order)).min(n / order);
    let mut centres = Vec::with_capacity(n);
    for i in 0..n / order {
        let point = match i < ring {
            true => {
                Vector::from_polar(1.0 - radius * 0.55, TAU * i as f64 / (ring * order) as f64)
                    + point_in_disk(rng, radius * 0.3)
            }
            false => point_in_disk(rng, (1.0 - 1.3 * radius).max(0.1)),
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
    let strength = layout.squared_radius.sqrt() * rng.random_range(0.1..0.9);
    let mut centres: Vec<Vector> = layout
        .centres()
        .iter()
        .map(|centre| centre + point_in_disk(rng, strength))
        .collect();
    if rng.random_bool(0.3) {
        centres[rng.random_range(0..layout.mesh.disks)] = point_in_disk(rng, 0.9);
    }
    centres
}

/// The starts that a search makes unless told otherwise. Local optima multiply quickly with n.
pub fn default_starts(n: usize) -> usize {
    (48.0 * 1.3f64.powi(n.min(26) as i32 - 3)) as usize
}

/// Searches for coverings by `n` disks, 3 or more. Returns the best local optima, best first.
pub fn search(n: usize, starts: usize, seed: u64, progress: &Progress) -> Vec<Layout> {
    let mut optima: Vec<Layout> = Vec::new();
    let rounds = starts.div_ceil(ROUND);
    progress.begin("search", rounds * ROUND);
    let mut seeds = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..rounds {
        let best = optima
            .first()
            .map_or(f64::INFINITY, |layout| layout.squared_radius.sqrt());
        let attempt = |seed: u64| {
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
            let is_fresh = optima.is_empty() || rng.random_bool(0.5);
            let mut centres = if is_fresh {
                ring_start(n, rng)
            } else {
                shaken_start(&optima[rng.random_range(0..optima.len())], rng)
            };
            let mut descents = DESCENTS.iter().skip(rng.random_range(0..2));
            let is_promising = descents.all(|&(stiffness, excess)| {
                descent::descend(&mut centres, stiffness) < best + excess
            });
            is_promising.then(|| Layout::settle(&centres))?
        };
        let round: Vec<u64> = (0..ROUND).map(|_| seeds.random()).collect();
        let found: Vec<Layout> = round.into_par_iter().filter_map(attempt).collect();
        optima.extend(found);
        optima.sort_by(|a, b| a.squared_radius.total_cmp(&b.squared_radius));
        optima
            .dedup_by(|worse, better| worse.squared_radius - better.squared_radius < SAME_OPTIMUM);
        optima.truncate(KEPT);
        progress.advance(ROUND);
        optima.first().inspect(|layout| {
            progress.show(format!("best radius {:.9}", layout.squared_radius.sqrt()))
        });
    }
    optima
}
