//! Step 3: every simple triangulation of a polygon, up to rotation and reflection, that the cuts allow.

use std::borrow::Cow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::region::{Cuts, Empty, Region};
use super::{MAX_DISKS, symmetry};
use crate::certificate::Mesh;

/// Branches are shared among threads until this many faces are placed.
const PARALLEL_DEPTH: usize = 5;

/// The quota is consulted at every branch whose number of faces is a multiple of this.
const QUOTA_INTERVAL: usize = 4;

/// When to give up, leaving the list incomplete. Lists grow tenfold with each disk or two.
pub struct Quota<'a> {
    max_cases: usize,
    listed: AtomicUsize,
    stop: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Quota<'a> {
    /// Gives up after `max_cases`, or when `stop` comes true. Once true, it must stay true.
    pub fn new(max_cases: usize, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self {
            max_cases,
            listed: AtomicUsize::new(0),
            stop,
        }
    }

    /// Never gives up.
    pub fn unlimited() -> Self {
        Self::new(usize::MAX, &|| false)
    }

    /// Whether there are too many cases.
    pub fn is_exceeded(&self) -> bool {
        self.listed.load(Relaxed) > self.max_cases
    }

    /// Whether the list is given up, for either reason.
    pub fn is_spent(&self) -> bool {
        self.is_exceeded() || (self.stop)()
    }
}

/// A polygon that is still to be filled: its corners anticlockwise, the lowest first.
#[derive(Clone, Copy)]
struct Hole {
    corners: [u8; MAX_DISKS],
    sides: usize,
}

impl Hole {
    fn new(parts: &[&[u8]]) -> Self {
        let mut hole = Self {
            corners: [0; MAX_DISKS],
            sides: 0,
        };
        for &corner in parts.iter().copied().flatten() {
            hole.corners[hole.sides] = corner;
            hole.sides += 1;
        }
        hole
    }

    fn lowest_first(mut self) -> Self {
        let lowest = (0..self.sides)
            .min_by_key(|&i| self.corners[i])
            .unwrap_or(0);
        self.corners[..self.sides].rotate_left(lowest);
        self
    }
}

/// A partial triangulation. Disks below `rim` are on the rim, in order, and the rest are inside.
#[derive(Clone)]
struct Partial<'a> {
    quota: &'a Quota<'a>,
    rim: usize,
    disks: usize,
    cuts: Cuts,
    placed: usize,
    neighbours: [u32; MAX_DISKS],
    faces: Vec<[u8; 3]>,
    holes: Vec<Hole>,
}

/// The triangulations with `rim` of `disks` vertices on the boundary, one from each class.
pub fn triangulations(rim: usize, disks: usize, cuts: Cuts, quota: &Quota) -> Vec<Mesh> {
    assert!(3 <= rim && rim <= disks && disks <= MAX_DISKS);
    let mut found = Vec::new();
    let Ok(ring) = Region::ring(rim, cuts) else {
        return found;
    };
    let holes = vec![Hole::new(&[&(0..rim as u8).collect::<Vec<_>>()])];
    let mut partial = Partial {
        quota,
        rim,
        disks,
        cuts,
        placed: rim,
        neighbours: [0; MAX_DISKS],
        faces: Vec::new(),
        holes,
    };
    let mut region = Cow::Owned(ring);
    for disk in 0..rim {
        let edge = [disk, (disk + 1) % rim];
        partial.toggle(edge);
        if partial.cut(edge, &mut region).is_err() {
            return found;
        }
    }
    partial.fill(&region, 0, &mut found);
    found
}

impl Partial<'_> {
    fn toggle(&mut self, [a, b]: [usize; 2]) {
        self.neighbours[a] ^= 1 << b;
        self.neighbours[b] ^= 1 << a;
    }

    /// Applies the cuts for the paths of one or two edges, between rim disks, that use a new edge.
    fn cut(&self, [a, b]: [usize; 2], region: &mut Cow<Region>) -> Result<(), Empty> {
        if a.max(b) < self.rim {
            Region::keep_near(region, a, b, self.cuts.across(1))?;
        }
        for (end, middle) in [(a, b), (b, a)]
            .into_iter()
            .filter(|&(end, _)| end < self.rim)
        {
            let mut others = self.neighbours[middle] & !(1 << end) & (u32::MAX >> (32 - self.rim));
            while others != 0 {
                Region::keep_near(
                    region,
                    end,
                    others.trailing_zeros() as usize,
                    self.cuts.across(2),
                )?;
                others &= others - 1;
            }
        }
        Ok(())
    }

    /// Tries every apex for the first side of the hole with the lowest corner.
    /// The disks below `finished` were already known to have all their edges.
    fn fill(&mut self, region: &Region, finished: usize, found: &mut Vec<Mesh>) {
        let Some(index) = (0..self.holes.len()).min_by_key(|&i| self.holes[i].corners[0]) else {
            if self.placed == self.disks {
                let mesh =
                    symmetry::representative(&self.neighbours[..self.rim], self.disks, &self.faces);
                if let Some(mesh) = mesh.filter(|mesh| Region::of(mesh, self.cuts).is_ok()) {
                    self.quota.listed.fetch_add(1, Relaxed);
                    found.push(mesh);
                }
            }
            return;
        };
        let now_finished = usize::from(self.holes[index].corners[0]).min(self.rim);
        if now_finished > finished
            && symmetry::is_outranked(&self.neighbours[..self.rim], now_finished)
        {
            return;
        }
        if self.faces.len().is_multiple_of(QUOTA_INTERVAL) && self.quota.is_spent() {
            return;
        }
        let hole = self.holes.remove(index);
        let apexes = 2..hole.sides + usize::from(self.placed < self.disks);
        if self.faces.len() < PARALLEL_DEPTH {
            found.par_extend(apexes.into_par_iter().flat_map_iter(|apex| {
                let mut part = Vec::new();
                self.clone().place(&hole, apex, region, &mut part);
                part
            }));
        } else {
            apexes.for_each(|apex| self.place(&hole, apex, region, found));
        }
        self.holes.insert(index, hole);
    }

    /// Puts a triangle on the hole's first side. The apex is a corner, or past the last one a new disk.
    fn place(&mut self, hole: &Hole, apex: usize, region: &Region, found: &mut Vec<Mesh>) {
        let corners = &hole.corners[..hole.sides];
        let is_new = apex == hole.sides;
        let tip = if is_new {
            self.placed as u8
        } else {
            corners[apex]
        };
        // A side of the triangle is a new edge unless it is a side of the hole.
        let edges = [
            (corners[0], is_new || apex + 1 < hole.sides),
            (corners[1], apex > 2),
        ];
        let edges = || {
            edges
                .iter()
                .filter(|(_, is_new)| *is_new)
                .map(|&(end, _)| [end, tip].map(usize::from))
        };
        if edges().any(|[a, b]| self.neighbours[a] >> b & 1 == 1) {
            return;
        }
        edges().for_each(|edge| self.toggle(edge));
        let mut region = Cow::Borrowed(region);
        if edges()
            .try_for_each(|edge| self.cut(edge, &mut region))
            .is_ok()
        {
            let kept = self.holes.len();
            if is_new {
                self.holes
                    .push(Hole::new(&[&corners[..1], &[tip], &corners[1..]]));
            } else {
                self.holes
                    .extend((apex > 2).then(|| Hole::new(&[&corners[1..=apex]]).lowest_first()));
                self.holes.extend(
                    (apex + 1 < hole.sides).then(|| Hole::new(&[&corners[..1], &corners[apex..]])),
                );
            }
            self.placed += usize::from(is_new);
            self.faces.push([corners[0], corners[1], tip]);
            self.fill(&region, corners[0].into(), found);
            self.faces.pop();
            self.placed -= usize::from(is_new);
            self.holes.truncate(kept);
        }
        edges().for_each(|edge| self.toggle(edge));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use dashu_int::UBig;

    use super::*;
    use crate::algebra::bounds::ONE;

    /// W. G. Brown's count of rooted simple triangulations.
    fn brown(rim: usize, inner: usize) -> UBig {
        let factorial = |n: usize| (1..=n).map(UBig::from).product::<UBig>();
        factorial(2 * rim - 3) * factorial(4 * inner + 2 * rim - 5) * 2u8
            / (factorial(rim - 1)
                * factorial(rim - 3)
                * factorial(3 * inner + 2 * rim - 3)
                * factorial(inner))
    }

    #[test]
    fn with_the_cuts_off_the_counts_are_browns() {
        assert_eq!(
            [brown(9, 1), brown(9, 2) * 2u8, brown(10, 1)],
            [5005u32, 90090, 19448].map(UBig::from)
        );
        for (rim, disks) in (3..=11).flat_map(|disks| (3..=disks).map(move |rim| (rim, disks))) {
            let classes = triangulations(rim, disks, Cuts::NONE, &Quota::unlimited());
            let rooted: Vec<HashSet<_>> = classes.iter().map(symmetry::all_rootings).collect();
            assert_eq!(
                UBig::from(rooted.iter().map(HashSet::len).sum::<usize>()),
                brown(rim, disks - rim)
            );
            assert_eq!(
                UBig::from(rooted.iter().flatten().collect::<HashSet<_>>().len()),
                brown(rim, disks - rim)
            );
        }
    }

    /// The figures are those of an independent enumeration, in github.com/VonEquinox/DiskCoveringSolve.
    #[test]
    fn with_the_cuts_on_the_counts_are_the_published_ones() {
        let cuts = |radius: i64| Cuts::new(ONE / 1_000_000 * radius / 1_000_000 * radius);
        for (disks, cuts, count) in [
            (13, cuts(346_646), 1761),
            (14, cuts(331_733), 7232),
            (15, cuts(318_143).up_to_four_rods(), 43_014),
            (16, cuts(308_220), 176),
            (18, cuts(290_168), 16_220),
        ] {
            let found =
                (3..=disks).map(|rim| triangulations(rim, disks, cuts, &Quota::unlimited()).len());
            assert_eq!(found.sum::<usize>(), count, "{disks}");
        }
    }

    #[test]
    fn cutting_early_loses_nothing_that_cutting_last_keeps() {
        for (rim, disks, percent) in [
            (8, 11, 16),
            (9, 11, 14),
            (9, 12, 13),
            (10, 12, 10),
            (6, 9, 30),
        ] {
            let cuts = Cuts::new(ONE / 100 * percent);
            let mut expected = triangulations(rim, disks, Cuts::NONE, &Quota::unlimited());
            expected.retain(|mesh| Region::of(mesh, cuts).is_ok());
            assert_eq!(
                triangulations(rim, disks, cuts, &Quota::unlimited()),
                expected
            );
        }
    }
}
