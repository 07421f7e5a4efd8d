//! Part 3: the disks cover the whole closed unit disk.

use std::collections::HashMap;

use super::Flaw;
use super::root::{BITS, Position, Root};
use crate::algebra::{Decimal, Interval};
use crate::certificate::{Covering, Point};

/// The most that may be added to the squared radius. It moves the radius by far less than the last
/// place of `radius.txt`, and is enough for intervals to show that a tight rod is short enough.
pub fn max_margin() -> Decimal {
    Decimal::new(1, -55)
}

fn squared_length([x, y]: &Position) -> Interval {
    &(x * x) + &(y * y)
}

/// An enclosed point, and the node that it is known to equal.
struct Located {
    position: Position,
    node: Option<usize>,
}

fn locate(root: &Root, point: &Point) -> Result<Located, Flaw> {
    let node = match *point {
        Point::Node(node) => Some(node),
        Point::At(_) => None,
    };
    Ok(Located {
        position: root.position(point)?,
        node,
    })
}

/// The point of the rim in the direction of `point`.
fn locate_on_rim(root: &Root, point: &Point) -> Result<Located, Flaw> {
    let Located { position, node } = locate(root, point)?;
    let length = squared_length(&position).sqrt();
    let [Some(x), Some(y)] = position.map(|coordinate| coordinate.divide(length.as_ref()?)) else {
        return Err("an arc starts in no direction".into());
    };
    let frame = root.frame();
    let node =
        node.filter(|&node| node < frame.anchors && root.satisfies(frame.rim_equation(node)));
    Ok(Located {
        position: [x, y],
        node,
    })
}

/// Whether a disk is proved to hold a point: a rod joins them, or their squared distance is within the limit.
fn holds(root: &Root, limit: &Interval, disk: usize, point: &Located) -> Result<bool, Flaw> {
    let centre = root.centres().get(disk).ok_or("there is no such disk")?;
    let centre = locate(root, centre)?;
    let is_rod = |(rod, &[u, v]): (usize, &[usize; 2])| {
        [(Some(u), Some(v)), (Some(v), Some(u))].contains(&(centre.node, point.node))
            && root.satisfies(rod)
    };
    let offset = [0, 1].map(|axis| &centre.position[axis] - &point.position[axis]);
    Ok(root.frame().rods.iter().enumerate().any(is_rod)
        || squared_length(&offset).is_at_most(limit))
}

/// Checks the covering at the root's radius, or with the stated margin.
pub fn check(root: &Root, covering: &Covering) -> Result<(), Flaw> {
    let mut limit = root.squared_radius().clone();
    if let Some(margin) = &covering.margin {
        require!(margin.is_positive(), "the margin is not positive");
        require!(
            *margin <= max_margin(),
            "the margin is above {}",
            max_margin()
        );
        limit = &limit + &Interval::decimal(margin, BITS);
    }
    require!(
        limit.is_at_most(&Interval::integer(1, BITS)),
        "the radius may exceed 1"
    );
    let holds = |disk: usize, point: &Located| holds(root, &limit, disk, point);

    // Each edge of a triangle must cancel against another, or against the polygon of the rim's disks.
    let mut net_edges: HashMap<(usize, usize), i64> = HashMap::new();
    let mut count = |from: usize, to: usize| {
        *net_edges.entry((from, to)).or_default() += 1;
        *net_edges.entry((to, from)).or_default() -= 1;
    };
    require!(!covering.rim.is_empty(), "the rim has no arcs");
    for (index, arc) in covering.rim.iter().enumerate() {
        let next = &covering.rim[(index + 1) % covering.rim.len()];
        let start = locate_on_rim(root, &arc.start)?;
        let end = locate_on_rim(root, &next.start)?;
        let turn =
            &(&start.position[0] * &end.position[1]) - &(&start.position[1] * &end.position[0]);
        require!(
            turn.is_positive(),
            "arc {index} is not anticlockwise and under half a turn"
        );
        require!(
            holds(arc.disk, &start)? && holds(arc.disk, &end)?,
            "arc {index} is not shown to lie in disk {}",
            arc.disk
        );
        count(next.disk, arc.disk);
    }
    for (index, triangle) in covering.triangles.iter().enumerate() {
        let witness = locate(root, &triangle.witness)?;
        for (corner, &disk) in triangle.disks.iter().enumerate() {
            require!(
                holds(disk, &witness)?,
                "the witness of triangle {index} is not shown to lie in disk {disk}"
            );
            count(disk, triangle.disks[(corner + 1) % 3]);
        }
    }
    require!(
        net_edges.values().all(|&net| net == 0),
        "the triangles do not fill the polygon of the rim's disks"
    );
    Ok(())
}
