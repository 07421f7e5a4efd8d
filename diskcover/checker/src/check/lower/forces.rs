//! Step 4: forces in the rods store more energy, everywhere in a region, than short rods could.

use super::angle::{TURN, cos, radians, sin};
use super::region::Region;
use crate::algebra::Bounds;
use crate::algebra::bounds::{ONE, SymmetricMatrix};
use crate::certificate::Mesh;
use crate::check::Flaw;

/// The value of `chords` that replaces all negative curvature.
pub const ALL_CHORDS: u8 = 64;
/// The greatest sum of the limits' multipliers, as a multiple of the sum of the forces.
pub const MAX_LIMIT_RATIO: u64 = 64;

/// The energy between two anchors, as a quadratic in x, the change in the angle between them.
#[derive(Clone, Copy, Debug)]
pub struct Coupling {
    /// The anchors, rising.
    pub pair: (usize, usize),
    /// The stiffness of the spring that joins them once all other nodes are eliminated.
    pub stiffness: Bounds,
    /// The coefficient of x^2, stiffness included.
    pub curvature: Bounds,
    angle: i32,
    range: [Bounds; 2],
}

impl Coupling {
    /// The multiplier that `chords` gives to this pair's limits. It is never negative.
    pub fn chord_multiplier(&self, chords: u8) -> i64 {
        (-self.curvature.lo).max(0) / i64::from(ALL_CHORDS) * i64::from(chords)
    }
}

/// A quadratic that lies below the least energy of the rods, throughout a region.
#[derive(Debug)]
pub struct Energy {
    anchors: usize,
    /// What the forces were multiplied by, to bring their sum near 1.
    scale: u64,
    total: u64,
    /// One for each pair of anchors, in the order of [`Region::pairs`].
    pub couplings: Vec<Coupling>,
}

/// Eliminates every node but the anchors by star-mesh steps. Rounding down only lowers the energy.
fn stiffness_between_anchors(
    mesh: &Mesh,
    rods: &[[usize; 2]],
    forces: impl Iterator<Item = u64>,
) -> Vec<u64> {
    const SHARE_PLACES: u32 = 62;
    let nodes = mesh.nodes();
    let mut springs = vec![0u64; nodes * nodes];
    rods.iter()
        .zip(forces)
        .for_each(|(&[u, v], force)| springs[u.max(v) * nodes + u.min(v)] += force);
    let mut star: Vec<(usize, u64)> = Vec::with_capacity(nodes);
    for node in (mesh.anchors()..nodes).rev() {
        star.clear();
        star.extend(
            springs[node * nodes..][..node]
                .iter()
                .copied()
                .enumerate()
                .filter(|&(_, spring)| spring > 0),
        );
        let sum: u64 = star.iter().map(|(_, spring)| spring).sum();
        for (count, &(j, outer)) in star.iter().enumerate().skip(1) {
            let share = ((u128::from(outer) << SHARE_PLACES) / u128::from(sum)) as u64;
            for &(i, inner) in &star[..count] {
                springs[j * nodes + i] +=
                    ((u128::from(share) * u128::from(inner)) >> SHARE_PLACES) as u64;
            }
        }
    }
    springs
}

/// A number k with 2 - 2 cos(angle + x) >= 2 - 2 cos(angle) + 2 sin(angle) x + k x^2 on the range.
fn least_curvature(angle: i32, [from, to]: [Bounds; 2]) -> Bounds {
    let (cos, sin) = (cos(angle), sin(angle));
    let reach = Bounds::point((-from.lo).max(to.hi));
    let quartic = (Bounds::point(cos.hi.max(0)) * reach * reach).over(12);
    let cubic = Bounds::point((sin * from).hi.max((sin * to).hi).max(0)).over(3);
    Bounds::point((cos - quartic - cubic).lo)
}

impl Energy {
    /// Expands the energy of the given forces about the given anchor angles.
    pub fn new(mesh: &Mesh, region: &Region, forces: &[u32], angles: &[i32]) -> Result<Self, Flaw> {
        let rods = mesh.rods();
        require!(
            forces.len() == rods.len(),
            "there is not one force for each rod"
        );
        let in_order = angles.is_sorted() && angles.iter().all(|angle| (0..=TURN).contains(angle));
        require!(
            angles.len() == mesh.anchors() && in_order,
            "the angles do not rise through one turn"
        );
        let total: u64 = forces.iter().copied().map(u64::from).sum();
        let scale = (ONE as u64)
            .checked_div(total)
            .ok_or("every force is zero")?;
        let springs = stiffness_between_anchors(
            mesh,
            &rods,
            forces.iter().map(|&force| u64::from(force) * scale),
        );
        let coupling = |(i, j): (usize, usize)| {
            let stiffness = Bounds::point(springs[j * mesh.nodes() + i] as i64);
            let angle = angles[j] - angles[i];
            let range = region.range(i, j).map(|end| radians(end - angle));
            Coupling {
                pair: (i, j),
                stiffness,
                curvature: stiffness * least_curvature(angle, range),
                angle,
                range,
            }
        };
        Ok(Self {
            anchors: mesh.anchors(),
            scale,
            total,
            couplings: region.pairs().map(coupling).collect(),
        })
    }

    /// Proves that the energy exceeds `ceiling` times the sum of the forces, or returns false.
    pub fn exceeds(
        &self,
        ceiling: i64,
        chords: u8,
        limits: &[(usize, usize, u64)],
    ) -> Result<bool, Flaw> {
        let sum = limits
            .iter()
            .fold(0u64, |sum, limit| sum.saturating_add(limit.2));
        require!(
            sum <= MAX_LIMIT_RATIO * self.total,
            "the multipliers of the limits are too large"
        );
        let mut multipliers: Vec<i64> = self
            .couplings
            .iter()
            .map(|c| c.chord_multiplier(chords))
            .collect();
        for &(i, j, multiplier) in limits {
            require!(
                i < j && j < self.anchors,
                "a limit names no pair of anchors"
            );
            multipliers[j * (j - 1) / 2 + i] += (multiplier * self.scale) as i64;
        }
        // Anchor 0 does not move, so its row and column hold the constant and linear terms.
        let mut form = SymmetricMatrix::zero(self.anchors);
        form.add(
            0,
            0,
            -(Bounds::point(ceiling) * Bounds::point((self.total * self.scale) as i64)),
        );
        for (coupling, multiplier) in self.couplings.iter().zip(multipliers) {
            let &Coupling {
                pair: (i, j),
                stiffness,
                curvature,
                angle,
                range: [from, to],
            } = coupling;
            let multiplier = Bounds::point(multiplier);
            let half_slope = stiffness * sin(angle) - (multiplier * (from + to)).over(2);
            form.add(
                0,
                0,
                (stiffness * (Bounds::point(ONE) - cos(angle))).times(2) + multiplier * from * to,
            );
            form.add(0, j, half_slope);
            if i == 0 {
                form.add(j, j, curvature + multiplier);
            } else {
                form.add(0, i, -half_slope);
                form.add_spring(i, j, curvature + multiplier);
            }
        }
        Ok(form.is_positive_definite())
    }
}

#[cfg(test)]
#[allow(
    clippy::float_arithmetic,
    reason = "floats are the independent reference here"
)]
mod tests {
    use super::*;

    #[test]
    fn the_quadratic_stays_below_the_squared_chord() {
        let real = |angle: i32| f64::from(angle) / f64::from(TURN) * std::f64::consts::TAU;
        let grid = || (0..=TURN).step_by(1499);
        for (angle, from, to) in
            grid().flat_map(|a| grid().flat_map(move |b| grid().map(move |c| (a, b, c))))
        {
            if from <= to {
                let k = least_curvature(angle, [from, to].map(|end| radians(end - angle))).lo
                    as f64
                    / ONE as f64;
                for x in (0..=8).map(|step| real(from + (to - from) * step / 8 - angle)) {
                    let below = -2.0 * real(angle).cos() + 2.0 * real(angle).sin() * x + k * x * x;
                    assert!(below <= -2.0 * (real(angle) + x).cos() + 1e-13);
                }
            }
        }
    }
}
