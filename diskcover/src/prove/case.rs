//! Refutes one triangulation, by dividing its region until forces or the local theorem settle each part.

use std::f64::consts::TAU;

use checker::algebra::bounds::ONE;
use checker::certificate::Mesh;
use checker::certificate::lower::{Embedding, Forces, Step};
use checker::check::lower::Goal;
use checker::check::lower::angle::TURN;
use checker::check::lower::forces::{ALL_CHORDS, Energy, MAX_LIMIT_RATIO};
use checker::check::lower::region::Region;

use super::local::embeddings;
use crate::budget::Deadline;
use crate::numeric::linkage::{Linkage, Window};
use crate::numeric::{Vector, argmax};
use crate::settings::prover::{MAX_DEPTH, MAX_ITERATIONS, MAX_TREE_STEPS, TIE};

/// One unit of angle, in radians.
const UNIT: f64 = TAU / TURN as f64;
/// The shares of negative curvature that are replaced by chords, in the order tried.
const CHORDS: [u8; 4] = [0, ALL_CHORDS / 4, ALL_CHORDS / 2, ALL_CHORDS];

/// Why a case was not refuted.
#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    /// It has a placement with this radius, which is below the bound.
    Covering(f64),
    /// It comes too close to the bound, in a way that the local theorem does not reach.
    Tie,
    /// The time ran out.
    OutOfTime,
}

/// What all cases share.
pub struct Prover<'a> {
    pub goal: &'a Goal,
    /// The stressed nodes of the optimum.
    pub optimum: Vec<Vector>,
    pub deadline: Deadline,
}

/// The pairs of anchors whose limits do not follow from the others'.
fn essential_pairs(region: &Region) -> Vec<(usize, usize)> {
    let is_implied = |i: usize, j: usize| {
        (0..region.anchors()).any(|k| {
            k != i
                && k != j
                && region.range(i, k)[1] + region.range(k, j)[1] == region.range(i, j)[1]
        })
    };
    region
        .pairs()
        .filter(|&(i, j)| {
            j == i + 1 || j - i + 1 == region.anchors() || !is_implied(i, j) || !is_implied(j, i)
        })
        .collect()
}

/// The problem of shortening the rods within a region, started from its middle.
fn linkage_in(mesh: &Mesh, region: &Region, pairs: &[(usize, usize)]) -> Linkage {
    let middle =
        |i: usize, j: usize| f64::from(region.range(i, j).iter().sum::<i32>()) * UNIT / 2.0;
    let anchors = region.anchors();
    let angles: Vec<f64> = (0..anchors)
        .map(|j| {
            (0..anchors)
                .map(|i| middle(i, j) - middle(i, 0))
                .sum::<f64>()
                / anchors as f64
        })
        .collect();
    let mut points: Vec<Vector> = angles.iter().map(|&angle| Vector::cis(angle)).collect();
    points.resize(mesh.nodes(), Vector::ZERO);
    let rods = mesh.rods();
    for _ in 0..12 {
        // Centres and witnesses move in turn to the mean of their neighbours.
        for (end, moving) in [
            (1, anchors..mesh.witness(0)),
            (0, mesh.witness(0)..mesh.nodes()),
        ] {
            let mut sums = vec![(Vector::ZERO, 0.0); points.len()];
            rods.iter().for_each(|rod| {
                sums[rod[end]] = (
                    sums[rod[end]].0 + points[rod[1 - end]],
                    sums[rod[end]].1 + 1.0,
                )
            });
            moving.for_each(|node| points[node] = sums[node].0 / sums[node].1);
        }
    }
    // Half a unit of room keeps a window of no width from having no inside.
    let window = |&pair: &(usize, usize)| {
        let [least, most] = region.range(pair.0, pair.1).map(f64::from);
        Window {
            pair,
            range: [(least - 0.5) * UNIT, (most + 0.5) * UNIT],
        }
    };
    Linkage::new(
        points,
        angles,
        rods,
        &[],
        pairs.iter().map(window).collect(),
        0.02,
    )
}

/// The linkage's dual variables as integers, with no more digits than the excess over the bound calls for.
fn round_forces(linkage: &Linkage, pairs: &[(usize, usize)], relative_excess: f64) -> Forces {
    let (forces, multipliers) = linkage.duals.split_at(linkage.duals.len() - pairs.len());
    let total = (20.0 * forces.len() as f64 / relative_excess.max(0.0).sqrt()).min(1e9);
    let scale = total / forces.iter().sum::<f64>();
    let most = total * (MAX_LIMIT_RATIO - 1) as f64 / multipliers.iter().sum::<f64>();
    let limits = pairs
        .iter()
        .zip(multipliers)
        .map(|(&(i, j), x)| (i, j, (x * scale.min(most)).round() as u64));
    let mut angles: Vec<i32> = linkage
        .angles
        .iter()
        .map(|angle| ((angle / UNIT).round() as i32).clamp(0, TURN))
        .collect();
    angles.sort_unstable();
    let rods = forces
        .iter()
        .map(|force| (force * scale).round() as u32)
        .collect();
    Forces {
        rods,
        angles,
        chords: 0,
        limits: limits.filter(|limit| limit.2 > 0).collect(),
    }
}

impl Prover<'_> {
    /// The steps that refute a case.
    pub fn refute(&self, mesh: &Mesh) -> Result<Vec<Step>, Obstacle> {
        let mut steps = Vec::new();
        if let Ok(region) = Region::of(mesh, self.goal.cuts) {
            self.refute_region(mesh, &region, &[], 0, &mut steps)?;
        }
        Ok(steps)
    }

    fn bound(&self) -> f64 {
        self.goal.ceiling as f64 / ONE as f64
    }

    fn refute_region(
        &self,
        mesh: &Mesh,
        region: &Region,
        known: &[Embedding],
        depth: usize,
        steps: &mut Vec<Step>,
    ) -> Result<(), Obstacle> {
        if self.deadline.has_passed() {
            return Err(Obstacle::OutOfTime);
        }
        let local_leaf = |copies: &[Embedding]| {
            let local = self.goal.local.as_ref()?;
            copies
                .iter()
                .find(|copy| local.reaches(region, copy))
                .cloned()
                .map(Step::Local)
        };
        let pairs = essential_pairs(region);
        let mut linkage = linkage_in(mesh, region, &pairs);
        if let Some(leaf) =
            local_leaf(known).or_else(|| self.forces_leaf(mesh, region, &pairs, &mut linkage))
        {
            steps.push(leaf);
            return Ok(());
        }
        if linkage.longest() < self.bound() - TIE {
            return Err(Obstacle::Covering(linkage.longest().sqrt()));
        }
        let is_tied = linkage.longest() < self.bound() + TIE;
        let copies = match &self.goal.local {
            Some(local) if is_tied => embeddings(local, &self.optimum, mesh, &linkage.points),
            _ => Vec::new(),
        };
        if let Some(leaf) = local_leaf(&copies) {
            steps.push(leaf);
            return Ok(());
        }
        let split = match is_tied {
            true => copies
                .first()
                .and_then(|copy| self.split_around(region, copy)),
            false => split_for_forces(mesh, region, &round_forces(&linkage, &pairs, 0.0)),
        };
        let has_room = depth < MAX_DEPTH && steps.len() < MAX_TREE_STEPS;
        let (pair, at) = split.filter(|_| has_room).ok_or(Obstacle::Tie)?;
        steps.push(Step::Split { pair, at });
        let known = if is_tied { &copies } else { known };
        region
            .split(pair, at)
            .ok_or(Obstacle::Tie)?
            .iter()
            .try_for_each(|half| self.refute_region(mesh, half, known, depth + 1, steps))
    }

    /// Shortens the rods, and stops as soon as their forces refute the region.
    fn forces_leaf(
        &self,
        mesh: &Mesh,
        region: &Region,
        pairs: &[(usize, usize)],
        linkage: &mut Linkage,
    ) -> Option<Step> {
        for _ in 0..MAX_ITERATIONS {
            if !linkage.step() {
                break;
            }
            let (excess, gap) = (linkage.bound - self.bound(), linkage.gap());
            if excess > gap {
                let mut forces = round_forces(linkage, pairs, excess / self.bound());
                let energy = Energy::new(mesh, region, &forces.rods, &forces.angles).ok()?;
                let refutes = |&chords: &u8| {
                    energy
                        .exceeds(self.goal.ceiling, chords, &forces.limits)
                        .unwrap_or(false)
                };
                if let Some(chords) = CHORDS.into_iter().find(refutes) {
                    forces.chords = chords;
                    return Some(Step::Forces(forces));
                }
            }
            if gap.max(linkage.longest() - linkage.bound) < (excess / 20.0).max(TIE / 10.0) {
                break;
            }
        }
        None
    }

    /// Cuts off the side that lies farthest from the optimum.
    fn split_around(&self, region: &Region, copy: &Embedding) -> Option<([usize; 2], i32)> {
        let deviations = self.goal.local.as_ref()?.deviations(region, copy);
        let worst = deviations[argmax(
            deviations
                .iter()
                .map(|d| d.weight.hi as f64 * f64::from(d.extent).powi(2)),
        )?];
        let [least, most] = region.range(worst.pair[0], worst.pair[1]);
        let far = if worst.target - least > most - worst.target {
            least
        } else {
            most
        };
        Some((worst.pair, (worst.target.clamp(least, most) + far) / 2))
    }
}

/// Halves the angle on which the quadratic under the energy loses most.
fn split_for_forces(mesh: &Mesh, region: &Region, forces: &Forces) -> Option<([usize; 2], i32)> {
    let energy = Energy::new(mesh, region, &forces.rods, &forces.angles).ok()?;
    let losses = energy.couplings.iter().map(|coupling| {
        let (i, j) = coupling.pair;
        let [least, most] = region.range(i, j);
        let exact = coupling.stiffness.lo as f64
            * (f64::from(forces.angles[j] - forces.angles[i]) * UNIT).cos();
        (exact.max(0.0) - coupling.curvature.lo as f64 + 1e-4 * ONE as f64)
            * f64::from(most - least).powi(2)
    });
    let (i, j) = energy.couplings[argmax(losses)?].pair;
    Some(([i, j], region.range(i, j).iter().sum::<i32>() / 2))
}
