//! Step 5: near the optimum, the stressed rods cannot all be shorter than the radius.

use std::collections::HashSet;

use super::angle::{TURN, cos, radians, sin};
use super::region::Region;
use crate::algebra::Bounds;
use crate::algebra::bounds::{ONE, SymmetricMatrix};
use crate::certificate::Mesh;
use crate::certificate::lower::{Embedding, LocalTheorem};
use crate::check::Flaw;
use crate::check::root::Root;

/// The greatest penalty, which keeps the matrix within the range of [`Bounds`].
pub const MAX_PENALTY: u16 = 3000;
/// The weight of the term that removes rotation. Any value would be sound.
const ROTATION_PENALTY: i64 = 64;
/// Two angles that are each good to a chord of one unit differ by an amount that is good to this.
const ANGLE_ERROR: i32 = 3;

/// The checked local theorem. Nodes are numbered by their rank among the frame's stressed nodes.
#[derive(Debug)]
pub struct Neighbourhood {
    /// The number of stressed nodes.
    pub nodes: usize,
    /// The stressed rods.
    pub rods: Vec<[usize; 2]>,
    /// The multiplier and the angle of each stressed anchor. These are the first nodes.
    pub anchors: Vec<(Bounds, i32)>,
    /// The greatest weighted sum of squared deviations that the theorem reaches.
    pub reach: i64,
}

/// How far the angle between two anchors of a case may be from its value at the optimum.
#[derive(Clone, Copy, Debug)]
pub struct Deviation {
    /// The case's anchors.
    pub pair: [usize; 2],
    /// The angle from the first to the second at the optimum.
    pub target: i32,
    /// The greatest distance from that angle within the region.
    pub extent: i32,
    /// The product of the two multipliers.
    pub weight: Bounds,
}

impl Neighbourhood {
    /// Checks that the root is a stationary point with positive weights, and that the theorem's matrix is positive definite.
    pub fn check(root: &Root, theorem: &LocalTheorem) -> Result<Self, Flaw> {
        let frame = root.frame();
        let (stressed, multipliers) = (frame.stressed_nodes(), frame.multipliers());
        require!(stressed.first() == Some(&0), "anchor 0 is not stressed");
        require!(
            root.satisfies_stress(),
            "an equation of the stress is spare and unproved"
        );
        let penalties = [theorem.rod_penalty, theorem.rim_penalty];
        require!(
            penalties.iter().all(|p| (1..=MAX_PENALTY).contains(p)),
            "a penalty is out of range"
        );
        require!(
            theorem.angles.len() == multipliers.len(),
            "there is not one angle for each stressed anchor"
        );
        let [rod_penalty, rim_penalty] = penalties.map(i64::from);
        let growth = Bounds::point(i64::from(theorem.growth) * (ONE >> 16));

        let value = |unknown: usize| {
            let bounds = Bounds::enclosing(root.value(unknown), 2)
                .filter(|bounds| bounds.hi - bounds.lo <= 4);
            bounds.ok_or(Flaw::from("the box is too wide or too far out"))
        };
        let positive = |unknown: usize| {
            require!(
                value(unknown)?.lo > 0,
                "a weight or multiplier is not positive"
            );
            value(unknown)
        };
        let rank = |node: usize| {
            stressed
                .binary_search(&node)
                .expect("it is on a stressed rod")
        };
        let mut form = SymmetricMatrix::zero(2 * stressed.len());
        let mut rods = Vec::new();
        for (rod, &[u, v]) in frame.rods[..frame.stressed].iter().enumerate() {
            let weight = positive(frame.weight(rod))?;
            let mut gradient = Vec::new();
            for axis in 0..2 {
                let (i, j) = (2 * rank(u) + axis, 2 * rank(v) + axis);
                let slope = (value(2 * u + axis)? - value(2 * v + axis)?).times(2);
                form.add_spring(i, j, weight);
                gradient.extend([(i, slope), (j, -slope)]);
            }
            form.add_square((weight * weight).times(rod_penalty), &gradient);
            rods.push([rank(u), rank(v)]);
        }
        let (mut anchors, mut torque, mut total) = (Vec::new(), Vec::new(), Bounds::default());
        for (i, (&(node, unknown), &angle)) in multipliers.iter().zip(&theorem.angles).enumerate() {
            let (multiplier, x, y, angle) = (
                positive(unknown)?,
                value(2 * node)?,
                value(2 * node + 1)?,
                angle.into(),
            );
            let (dx, dy) = (x - cos(angle), y - sin(angle));
            require!(
                (dx * dx + dy * dy).hi <= (radians(1) * radians(1)).lo,
                "the angle of anchor {node} is wrong"
            );
            (2 * i..2 * i + 2).for_each(|k| form.add(k, k, -(multiplier + multiplier * growth)));
            form.add_square(
                (multiplier * multiplier).times(rim_penalty),
                &[(2 * i, x.times(2)), (2 * i + 1, y.times(2))],
            );
            torque.extend([(2 * i, -(multiplier * y)), (2 * i + 1, multiplier * x)]);
            anchors.push((multiplier, angle));
            total += multiplier;
        }
        form.add_square(Bounds::point(ROTATION_PENALTY * ONE), &torque);
        require!(
            form.is_positive_definite(),
            "the local theorem's matrix is not positive definite"
        );
        Ok(Self {
            nodes: stressed.len(),
            rods,
            anchors,
            reach: (growth * total).over(rod_penalty + rim_penalty).lo,
        })
    }

    /// Checks that the map takes anchors to anchors and stressed rods to rods.
    pub fn check_embedding(&self, mesh: &Mesh, embedding: &Embedding) -> Result<(), Flaw> {
        let image = &embedding.nodes;
        require!(
            image.len() == self.nodes,
            "an embedding does not place every stressed node"
        );
        require!(
            image[..self.anchors.len()]
                .iter()
                .all(|&node| node < mesh.anchors()),
            "an anchor leaves the rim"
        );
        let rods: HashSet<[usize; 2]> = mesh
            .rods()
            .into_iter()
            .flat_map(|[u, v]| [[u, v], [v, u]])
            .collect();
        require!(
            self.rods
                .iter()
                .all(|rod| rods.contains(&rod.map(|node| image[node]))),
            "a stressed rod has no image"
        );
        Ok(())
    }

    /// The deviation of each pair of stressed anchors, under an embedding that has been checked.
    pub fn deviations(&self, region: &Region, embedding: &Embedding) -> Vec<Deviation> {
        let image = &embedding.nodes;
        let sign = if embedding.mirrored { -1 } else { 1 };
        // Whole turns are added to each angle once, so that all pairs agree on them.
        let unwound = |(i, &(_, angle)): (usize, &(Bounds, i32))| {
            let relative = sign * (angle - self.anchors[0].1);
            let [least, most] = region.range(image[0], image[i]);
            relative + ((least + most) / 2 - relative + TURN / 2).div_euclid(TURN) * TURN
        };
        let targets: Vec<i32> = self.anchors.iter().enumerate().map(unwound).collect();
        let deviation = |(i, j): (usize, usize)| {
            let (target, [least, most]) =
                (targets[j] - targets[i], region.range(image[i], image[j]));
            let extent = (target - least).max(most - target) + ANGLE_ERROR;
            Deviation {
                pair: [image[i], image[j]],
                target,
                extent,
                weight: self.anchors[i].0 * self.anchors[j].0,
            }
        };
        (0..targets.len())
            .flat_map(|j| (0..j).map(move |i| (i, j)))
            .map(deviation)
            .collect()
    }

    /// Whether the theorem reaches every point of the region.
    pub fn reaches(&self, region: &Region, embedding: &Embedding) -> bool {
        let spread = |d: &Deviation| (d.weight * radians(d.extent) * radians(d.extent)).hi;
        self.deviations(region, embedding)
            .iter()
            .map(spread)
            .fold(0, i64::saturating_add)
            <= self.reach
    }
}
