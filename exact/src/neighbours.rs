//! Finds the pairs of circles whose bounding boxes overlap, in near-linear time.
//!
//! Each edge is replaced by its exact rank among all edges, so no pair is lost to rounding, and
//! circles too small for floats to tell apart cost no more than others.

use std::cmp::Ordering;
use std::iter;

use crate::disc::Disc;
use crate::unreduced::compare;
use crate::{Rational, to_f64};

const LEAF_SIZE: usize = 8;

/// The low and high rank along x, then along y.
type Bounds = [[usize; 2]; 2];

/// A tree of boxes. Node `k` has the children `2k + 1` and `2k + 2`, which halve its boxes.
pub(crate) struct Neighbours {
    boxes: Vec<(Bounds, usize)>,
    nodes: Vec<Bounds>,
}

impl Neighbours {
    pub(crate) fn new(discs: &[Disc]) -> Self {
        let extents: Vec<_> = discs.iter().map(Disc::extent).collect();
        let [x, y] = [0, 1].map(|axis| ranks(extents.iter().flat_map(|extent| &extent[axis])));
        let bounds = |index: usize| [&x, &y].map(|ranks| [ranks[2 * index], ranks[2 * index + 1]]);
        let mut boxes: Vec<_> = (0..discs.len()).map(bounds).zip(0..).collect();
        let leaves = discs.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = vec![Bounds::default(); 2 * leaves];
        build(&mut nodes, 0, &mut boxes);
        Self { boxes, nodes }
    }

    /// Each pair once, the lower index first.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let own = self.boxes.iter().enumerate();
        own.flat_map(|(position, (bounds, a))| {
            self.meeting(bounds, position)
                .map(move |b| (b.min(*a), b.max(*a)))
        })
    }

    /// The circles before `limit` in the tree's order whose boxes meet `bounds`.
    fn meeting(&self, bounds: &Bounds, limit: usize) -> impl Iterator<Item = usize> {
        let mut pending = vec![(0, 0..self.boxes.len())];
        let leaves = iter::from_fn(move || {
            loop {
                let (node, span) = pending.pop()?;
                if span.start >= limit || !meet(&self.nodes[node], bounds) {
                    continue;
                }
                if span.len() <= LEAF_SIZE {
                    return Some(&self.boxes[span.start..span.end.min(limit)]);
                }
                let middle = span.start + span.len() / 2;
                pending.push((2 * node + 2, middle..span.end));
                pending.push((2 * node + 1, span.start..middle));
            }
        });
        let near = leaves.flatten().filter(|(other, _)| meet(other, bounds));
        near.map(|&(_, index)| index)
    }
}

fn build(nodes: &mut [Bounds], node: usize, boxes: &mut [(Bounds, usize)]) {
    let hull = [0, 1].map(|axis| {
        let spans = boxes.iter().map(|(bounds, _)| bounds[axis]);
        spans.fold([usize::MAX, 0], |[low, high], [start, end]| {
            [low.min(start), high.max(end)]
        })
    });
    nodes[node] = hull;
    if boxes.len() <= LEAF_SIZE {
        return;
    }
    let [across, up] = hull.map(|[low, high]| high.saturating_sub(low));
    let (axis, middle) = (usize::from(up > across), boxes.len() / 2);
    boxes.select_nth_unstable_by_key(middle, |&(bounds, index)| (bounds[axis], index));
    let (left, right) = boxes.split_at_mut(middle);
    build(nodes, 2 * node + 1, left);
    build(nodes, 2 * node + 2, right);
}

fn meet(a: &Bounds, b: &Bounds) -> bool {
    (0..2).all(|axis| a[axis][0] < b[axis][1] && b[axis][0] < a[axis][1])
}

/// For each value, how many distinct values lie below it.
fn ranks<'a>(values: impl Iterator<Item = &'a Rational>) -> Vec<usize> {
    // Correct rounding is monotonic, so floats that differ give the exact order.
    let order = |a: &(f64, &Rational, usize), b: &(f64, &Rational, usize)| {
        let rough = a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal);
        rough.then_with(|| compare(a.1, b.1))
    };
    let keyed = |(index, value)| (to_f64(value), value, index);
    let mut sorted: Vec<_> = values.enumerate().map(keyed).collect();
    sorted.sort_unstable_by(order);
    let mut ranks = vec![0; sorted.len()];
    for (rank, equal) in sorted.chunk_by(|a, b| order(a, b).is_eq()).enumerate() {
        for &(_, _, index) in equal {
            ranks[index] = rank;
        }
    }
    ranks
}
