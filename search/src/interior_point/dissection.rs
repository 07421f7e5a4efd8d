//! Nested dissection (George, 1973): an order of elimination that keeps a factorisation sparse.
//!
//! A line of circles cuts the layout in two. Each half is ordered in the same way, and the line
//! comes last. A factorisation then takes about n^1.5 products, where a band would take n^2.

use crate::geometry::Circle;

/// Fewer circles than this are not worth a cut.
const LEAST_CUT: usize = 6;

/// The circles' indices in the order of elimination. `neighbours` lists those that each touches.
pub fn order(circles: &[Circle], neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..circles.len()).collect();
    let mut is_beyond = vec![false; neighbours.len()];
    dissect(&mut order, circles, neighbours, &mut is_beyond);
    order
}

/// `is_beyond` is scratch space, and all false between calls.
fn dissect(
    part: &mut [usize],
    circles: &[Circle],
    neighbours: &[Vec<usize>],
    is_beyond: &mut [bool],
) {
    if part.len() < LEAST_CUT {
        return;
    }
    let extent = |axis: usize| {
        let places = part.iter().map(|&index| circles[index][axis]);
        places.clone().fold(f64::MIN, f64::max) - places.fold(f64::MAX, f64::min)
    };
    let axis = usize::from(extent(1) > extent(0));
    part.sort_by(|&a, &b| circles[b][axis].total_cmp(&circles[a][axis]));

    let (beyond, near) = part.split_at_mut(part.len() / 2);
    beyond.iter().for_each(|&index| is_beyond[index] = true);
    let is_cut = |&index: &usize| neighbours[index].iter().any(|&other| is_beyond[other]);
    let (cut, uncut): (Vec<usize>, Vec<usize>) = near.iter().copied().partition(is_cut);
    beyond.iter().for_each(|&index| is_beyond[index] = false);
    near.copy_from_slice(&[&uncut[..], &cut].concat());

    dissect(beyond, circles, neighbours, is_beyond);
    dissect(&mut near[..uncut.len()], circles, neighbours, is_beyond);
}
