//! The constants of the local theorem, and copies of the optimum within a case.

use std::f64::consts::TAU;

use checker::algebra::Bounds;
use checker::algebra::bounds::ONE;
use checker::certificate::Mesh;
use checker::certificate::lower::{Embedding, LocalTheorem};
use checker::check::lower::angle::TURN;
use checker::check::lower::local::{MAX_PENALTY, Neighbourhood};
use checker::check::root::Root;

use crate::numeric::Vector;

/// How far a node of a case may be from the node of the optimum that it stands for.
const NEAR: f64 = 0.05;

/// The positions of the stressed nodes, by rank.
pub fn stressed_points(root: &Root) -> Vec<Vector> {
    let value = |unknown: usize| {
        Bounds::enclosing(root.value(unknown), 2).map_or(f64::NAN, |x| x.lo as f64 / ONE as f64)
    };
    root.frame()
        .stressed_nodes()
        .iter()
        .map(|node| Vector::new(value(2 * node), value(2 * node + 1)))
        .collect()
}

/// The theorem of the greatest reach, which grows as growth / (sum of the penalties).
pub fn best_theorem(root: &Root) -> Option<LocalTheorem> {
    let anchors = &stressed_points(root)[..root.frame().multipliers().len()];
    let angles: Vec<u16> = anchors
        .iter()
        .map(|anchor| (anchor.arg() / TAU * f64::from(TURN)).round() as i32 as u16)
        .collect();
    let penalties = || {
        std::iter::successors(Some(1u16), |p| Some(p + p.div_ceil(2)))
            .take_while(|&p| p <= MAX_PENALTY)
    };
    let (mut best, mut best_ratio) = (None, 0.0);
    for (rod_penalty, rim_penalty) in
        penalties().flat_map(|rod| penalties().step_by(2).map(move |rim| (rod, rim)))
    {
        let theorem = |growth: f64| LocalTheorem {
            rod_penalty,
            rim_penalty,
            growth: growth as u16,
            angles: angles.clone(),
        };
        let holds = |growth: f64| {
            growth <= f64::from(u16::MAX) && Neighbourhood::check(root, &theorem(growth)).is_ok()
        };
        let sum = f64::from(rod_penalty + rim_penalty);
        let mut growth = (1.02 * best_ratio * sum).max(1.0);
        if holds(growth) {
            for factor in [256.0, 16.0, 4.0, 2.0, 1.41, 1.19, 1.09, 1.04, 1.02] {
                growth *= if holds(growth * factor) { factor } else { 1.0 };
            }
            (best, best_ratio) = (Some(theorem(growth)), growth / sum);
        }
    }
    best
}

/// The ways to lay the optimum's stressed rods on rods of the case, close to the given placement of it.
pub fn embeddings(
    local: &Neighbourhood,
    optimum: &[Vector],
    mesh: &Mesh,
    points: &[Vector],
) -> Vec<Embedding> {
    let rods = mesh.rods();
    let embedding = |(anchor, mirrored): (usize, bool)| {
        let candidates = |(node, &point): (usize, &Vector)| {
            let target = points[anchor] * if mirrored { point.conj() } else { point };
            let allowed = if node < local.anchors.len() {
                mesh.anchors()
            } else {
                mesh.nodes()
            };
            (0..allowed)
                .filter(|&other| (points[other] - target).norm() < NEAR)
                .collect()
        };
        let candidates: Vec<Vec<usize>> = optimum.iter().enumerate().map(candidates).collect();
        let mut nodes = Vec::new();
        let is_placed = candidates.iter().all(|list| !list.is_empty())
            && place(&mut nodes, &candidates, &local.rods, &rods);
        is_placed.then_some(Embedding { mirrored, nodes })
    };
    (0..mesh.anchors())
        .flat_map(|anchor| [(anchor, false), (anchor, true)])
        .filter_map(embedding)
        .collect()
}

/// Chooses images for the remaining nodes, by backtracking.
fn place(
    images: &mut Vec<usize>,
    candidates: &[Vec<usize>],
    stressed: &[[usize; 2]],
    rods: &[[usize; 2]],
) -> bool {
    let node = images.len();
    let Some(choices) = candidates.get(node) else {
        return true;
    };
    choices.iter().any(|&image| {
        images.truncate(node);
        images.push(image);
        let has_image = |&[u, v]: &[usize; 2]| {
            rods.contains(&[images[u], images[v]]) || rods.contains(&[images[v], images[u]])
        };
        stressed
            .iter()
            .filter(|[u, v]| *u.max(v) == node)
            .all(has_image)
            && place(images, candidates, stressed, rods)
    })
}
