//! The points of the unit disk that are locally farthest from the centres.

use checker::certificate::Mesh;

use crate::numeric::{Vector, cross, dot};

/// Half the side of the square from which each cell is cut.
const FRAME: f64 = 1.01;
/// The label of a side of that square.
const OUTSIDE: usize = usize::MAX;

/// A candidate for the farthest point.
#[derive(Clone, Copy, Debug)]
pub enum Witness {
    /// A Voronoi vertex inside the disk, with its three centres anticlockwise.
    Vertex(Vector, [usize; 3]),
    /// A point where the rim passes, anticlockwise, from the first cell into the second.
    Anchor(Vector, [usize; 2]),
    /// The rim point opposite a centre, in that centre's own cell.
    Opposite(Vector, usize),
}

impl Witness {
    /// Its position, and its centres with the share that each has in moving its distance.
    pub fn shares(&self, centres: &[Vector]) -> (Vector, [(usize, f64); 3]) {
        let (point, shares) = match *self {
            Self::Vertex(p, [a, b, c]) => {
                let area = |i: usize, j: usize| cross(centres[i] - p, centres[j] - p);
                (p, [(a, area(b, c)), (b, area(c, a)), (c, area(a, b))])
            }
            Self::Anchor(p, [a, b]) => (
                p,
                [
                    (a, cross(p, centres[b])),
                    (b, cross(centres[a], p)),
                    (a, 0.0),
                ],
            ),
            Self::Opposite(p, a) => (p, [(a, 1.0), (a, 0.0), (a, 0.0)]),
        };
        let sum: f64 = shares.iter().map(|share| share.1).sum();
        (point, shares.map(|(centre, share)| (centre, share / sum)))
    }
}

/// Calls `visit` on each witness. Centres more than `range` apart are taken not to be neighbours.
pub fn for_each_witness(centres: &[Vector], range: f64, mut visit: impl FnMut(Witness)) {
    // Each corner of a cell carries the neighbour across the side that starts there.
    let (mut cell, mut cut) = (Vec::with_capacity(16), Vec::with_capacity(16));
    for (own, &centre) in centres.iter().enumerate() {
        cell.clear();
        cell.extend(
            [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
                .map(|(x, y)| (FRAME * Vector::new(x, y), OUTSIDE)),
        );
        // The Voronoi cell is a square, cut by the bisector with each neighbour.
        let opposite = -centre / centre.norm_sqr().sqrt();
        let mut owns_opposite = true;
        for (other, &rival) in centres.iter().enumerate() {
            let normal = rival - centre;
            let offset = dot(normal, rival + centre) / 2.0;
            owns_opposite &= dot(normal, opposite) <= offset;
            if other != own && normal.norm_sqr() < range * range {
                clip(&cell, normal, offset, other, &mut cut);
                std::mem::swap(&mut cell, &mut cut);
            }
        }
        if owns_opposite {
            visit(Witness::Opposite(opposite, own));
        }
        let Some(mut previous) = cell.last().copied() else {
            continue;
        };
        // A vertex is reported by the lowest of its cells, and a crossing of the rim by the cell that starts there.
        for &(corner, after) in &cell {
            let (start, before) = std::mem::replace(&mut previous, (corner, after));
            if corner.norm_sqr() < 1.0 {
                if own < before && own < after {
                    visit(Witness::Vertex(corner, [own, before, after]));
                }
            } else if before != OUTSIDE
                && let Some(exit) = exit_from_disk(start, corner)
            {
                visit(Witness::Anchor(exit, [before, own]));
            }
        }
    }
}

/// Cuts a convex cell down to a half plane, as Sutherland and Hodgman (1974) do. The new side gets the label.
fn clip(
    cell: &[(Vector, usize)],
    normal: Vector,
    offset: f64,
    label: usize,
    out: &mut Vec<(Vector, usize)>,
) {
    out.clear();
    let Some(&(mut start, mut side)) = cell.last() else {
        return;
    };
    let mut start_height = dot(normal, start) - offset;
    for &(end, next_side) in cell {
        let height = dot(normal, end) - offset;
        if (height > 0.0) != (start_height > 0.0) {
            let crossing = start + (end - start) * (start_height / (start_height - height));
            out.push((crossing, if height > 0.0 { label } else { side }));
        }
        if height <= 0.0 {
            out.push((end, next_side));
        }
        (start, side, start_height) = (end, next_side, height);
    }
}

/// Where a segment that ends outside the unit disk leaves it.
fn exit_from_disk(start: Vector, end: Vector) -> Option<Vector> {
    let along = end - start;
    let (a, b) = (along.norm_sqr(), dot(start, along));
    let time = ((b * b - a * (start.norm_sqr() - 1.0)).sqrt() - b) / a;
    (0.0..=1.0).contains(&time).then(|| start + along * time)
}

/// The dual triangulation and the position of each of its nodes, if every cell is in use and none
/// meets the rim twice.
pub fn triangulate(centres: &[Vector]) -> Option<(Mesh, Vec<Vector>)> {
    let (mut anchors, mut vertices) = (Vec::new(), Vec::new());
    for_each_witness(centres, f64::INFINITY, |witness| match witness {
        Witness::Vertex(point, disks) => vertices.push((point, disks.map(|disk| disk as u8))),
        Witness::Anchor(point, [_, disk]) => anchors.push((point, disk as u8)),
        Witness::Opposite(..) => {}
    });
    anchors.sort_by(|a, b| a.0.arg().total_cmp(&b.0.arg()));
    let ((mut points, rim), (witnesses, faces)): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>)) =
        (anchors.into_iter().unzip(), vertices.into_iter().unzip());
    let arc_is_short = |i: usize| {
        cross(points[i], points[(i + 1) % rim.len()]) > 0.0 && !rim[..i].contains(&rim[i])
    };
    // By Euler's formula, the count of faces is right only if every cell is in use.
    if rim.len() < 3
        || faces.len() + rim.len() + 2 != 2 * centres.len()
        || !(0..rim.len()).all(arc_is_short)
    {
        return None;
    }
    points.extend(centres.iter().chain(&witnesses));
    let disks = centres.len();
    Some((Mesh { disks, rim, faces }, points))
}
