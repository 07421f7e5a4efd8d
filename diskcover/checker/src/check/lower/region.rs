//! Step 2: limits on the angles between anchors.

use std::borrow::Cow;

use super::angle::{TURN, cos};
use crate::algebra::bounds::ONE;
use crate::certificate::Mesh;

/// The widest angles between anchors that are joined by paths of 2, 4 and 6 rods.
#[derive(Clone, Copy, Debug)]
pub struct Cuts([i32; 3]);

impl Cuts {
    /// Limits that exclude nothing.
    pub const NONE: Self = Self([TURN, TURN / 2, TURN / 2]);

    /// The limits for rods whose squared length is below `ceiling`, which is at most 1.
    pub fn new(ceiling: i64) -> Self {
        Self([2, 4, 6].map(|rods: i64| {
            let chord_is_too_long =
                |angle: &i32| 2 * (ONE - cos(*angle).hi) >= rods * rods * ceiling;
            (0..TURN / 2).find(chord_is_too_long).unwrap_or(TURN / 2)
        }))
    }

    /// The same without the limit for 6 rods.
    #[cfg(test)]
    pub fn up_to_four_rods(self) -> Self {
        Self([self.0[0], self.0[1], TURN / 2])
    }

    /// The limit for two disks that are joined by one or two edges.
    pub fn across(self, edges: usize) -> i32 {
        self.0[edges]
    }
}

/// A set of anchor angles, given by the greatest value of each difference. It is never empty.
/// This is a difference-bound matrix, kept closed under shortest paths.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    anchors: usize,
    greatest: Vec<i32>,
}

/// The limits contradict each other.
#[derive(Debug)]
pub struct Empty;

impl Region {
    /// Anchors that go once round the rim, in steps that one disk can span.
    pub fn ring(anchors: usize, cuts: Cuts) -> Result<Self, Empty> {
        let limit = |i: usize, j: usize| if j > i { TURN } else { 0 };
        let mut region = Self {
            anchors,
            greatest: (0..anchors * anchors)
                .map(|k| limit(k / anchors, k % anchors))
                .collect(),
        };
        (1..anchors).try_for_each(|i| region.limit(i - 1, i, cuts.0[0]))?;
        region.limit(anchors - 1, 0, cuts.0[0] - TURN)?;
        Ok(region)
    }

    /// The region of a case, in which disk i is on arc i, with the cuts applied until nothing changes.
    pub fn of(mesh: &Mesh, cuts: Cuts) -> Result<Self, Empty> {
        let mut neighbours = vec![0u32; mesh.disks];
        for &[a, b, c] in &mesh.faces {
            [a, b, c]
                .iter()
                .for_each(|&disk| neighbours[usize::from(disk)] |= 1 << a | 1 << b | 1 << c);
        }
        let mut region = Self::ring(mesh.anchors(), cuts)?;
        loop {
            let mut cut = Cow::Borrowed(&region);
            for (a, b) in region
                .pairs()
                .filter(|&(a, b)| neighbours[a] & neighbours[b] != 0)
            {
                let edges = if neighbours[a] >> b & 1 == 1 { 1 } else { 2 };
                Self::keep_near(&mut cut, a, b, cuts.across(edges))?;
            }
            match cut {
                Cow::Borrowed(_) => return Ok(region),
                Cow::Owned(smaller) => region = smaller,
            }
        }
    }

    /// The number of anchors.
    pub fn anchors(&self) -> usize {
        self.anchors
    }

    /// Every pair of anchors i < j.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (0..self.anchors).flat_map(|j| (0..j).map(move |i| (i, j)))
    }

    /// The least and the greatest value of u_j - u_i.
    pub fn range(&self, i: usize, j: usize) -> [i32; 2] {
        [
            -self.greatest[j * self.anchors + i],
            self.greatest[i * self.anchors + j],
        ]
    }

    /// Imposes u_j - u_i <= `most`, and all that follows from it.
    fn limit(&mut self, i: usize, j: usize, most: i32) -> Result<(), Empty> {
        if most < self.range(i, j)[0] {
            return Err(Empty);
        }
        let size = self.anchors;
        let mut onward = [0; super::MAX_DISKS];
        onward[..size].copy_from_slice(&self.greatest[j * size..][..size]);
        for row in self.greatest.chunks_exact_mut(size) {
            let through = row[i] + most;
            if through < row[j] {
                row.iter_mut()
                    .zip(&onward)
                    .for_each(|(entry, rest)| *entry = (*entry).min(through + rest));
            }
        }
        Ok(())
    }

    /// Keeps the ends of arcs a and b within `reach` of each other, one way round the rim or the other.
    /// A limit is imposed only when the other way is impossible, and only then is the region copied.
    pub fn keep_near(region: &mut Cow<Self>, a: usize, b: usize, reach: i32) -> Result<(), Empty> {
        let next = |arc: usize| {
            if arc + 1 == region.anchors {
                0
            } else {
                arc + 1
            }
        };
        for (p, q) in [(a, next(b)), (next(a), b), (a, b), (next(a), next(b))] {
            let (i, j) = (p.min(q), p.max(q));
            let [least, most] = region.range(i, j);
            match (most < TURN - reach, least > reach) {
                (true, true) => return Err(Empty),
                (true, false) if most > reach => region.to_mut().limit(i, j, reach)?,
                (false, true) if least < TURN - reach => {
                    region.to_mut().limit(j, i, reach - TURN)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The closed parts where u_j - u_i is at most and at least `at`, if that lies strictly inside its range.
    pub fn split(&self, [i, j]: [usize; 2], at: i32) -> Option<[Self; 2]> {
        if i.max(j) >= self.anchors {
            return None;
        }
        let [least, most] = self.range(i, j);
        if at <= least || most <= at {
            return None;
        }
        let (mut below, mut above) = (self.clone(), self.clone());
        below.limit(i, j, at).and(above.limit(j, i, -at)).ok()?;
        Some([below, above])
    }
}
