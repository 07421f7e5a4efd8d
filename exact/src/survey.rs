//! Everything that is wrong with a packing, in a rectangle of any size.

use std::fmt;

use crate::disc::Disc;
use crate::neighbours::Neighbours;
use crate::unreduced::compare;
use crate::{Packing, Rational, Rectangle, Wall};

/// How many violations a [`Survey`] keeps with their depths.
pub const WORST_KEPT: usize = 10;
/// The pairs that may be found apart for each circle. A feasible packing needs about four.
const PAIRS_PER_CIRCLE: u64 = 12;

/// The work that is left for overlaps, and for near pairs beyond 12 for each circle.
///
/// It starts at a million pairs of float precision. Longer numbers use it up sooner.
#[derive(Debug, Clone)]
pub struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(1_000_000 * pair_work(4))
    }
}

/// Where a packing is infeasible. Indices count from 0, and messages from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A circle crosses a wall.
    Wall(usize, Wall),
    /// Two circles overlap; the lower index is first.
    Pair(usize, usize),
    /// The bounding box is too large for a [`Container::Perimeter`](crate::Container::Perimeter).
    Perimeter,
}

/// A crossed wall or an overlap, with its size.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Violation {
    /// The circles concerned.
    pub place: Place,
    /// A length. It is exact if rational, and otherwise too large by under 1 part in 10^19.
    pub depth: Rational,
}

/// The findings of [`survey`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Survey {
    /// The circles whose radius is zero or negative.
    pub bad_radii: Vec<usize>,
    /// Every violation found: walls by circle, then pairs.
    pub places: Vec<Place>,
    /// The [`WORST_KEPT`] deepest of them, the deepest first.
    pub worst: Vec<Violation>,
    /// False if the packing is infeasible and has too many near pairs to test them all.
    pub complete: bool,
}

/// So many boxes overlap, with no violation among them, that no verdict was reached.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("too many circles nest in the corners of each other's bounding boxes to test them all")]
pub struct TooIntricate;

/// Tests every circle and every pair, in time near-linear in the size of the packing.
///
/// ```
/// use exact::{Packing, Place, Rectangle, parse_number, survey};
///
/// let rectangle = Rectangle { width: parse_number("1")?, height: parse_number("1/2")? };
/// let circles = serde_json::json!([["0.25", "0.25", "0.25"], ["0.74", "0.25", "0.25"]]);
/// let found = survey(&rectangle, &Packing::from_circles(&circles)?)?;
/// assert!(!found.feasible());
/// assert_eq!(found.worst[0].place, Place::Pair(0, 1));
/// assert_eq!(found.worst[0].depth, parse_number("0.01")?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn survey(rectangle: &Rectangle, packing: &Packing) -> Result<Survey, TooIntricate> {
    survey_within(rectangle, packing, &mut Allowance::default())
}

/// As [`survey`], for one of many packings whose total time must stay bounded.
pub fn survey_within(
    rectangle: &Rectangle,
    packing: &Packing,
    spare: &mut Allowance,
) -> Result<Survey, TooIntricate> {
    let discs = Disc::all(packing);
    let crossings = discs.iter().enumerate().flat_map(|(index, disc)| {
        let crossings = disc.crossings(rectangle);
        crossings.map(move |(wall, depth)| (Place::Wall(index, wall), depth))
    });
    Survey::of(packing, &discs, crossings, spare)
}

/// Visits each overlapping pair with its depth. Returns false if the allowance of work ran out.
pub(crate) fn each_overlap(
    discs: &[Disc],
    Allowance(spare): &mut Allowance,
    mut visit: impl FnMut(usize, usize, Rational),
) -> bool {
    let words: Vec<u64> = discs.iter().map(Disc::words).collect();
    let own_work: u64 = words.iter().map(|words| pair_work(2 * words)).sum();
    let mut own = PAIRS_PER_CIRCLE * own_work;
    for (a, b) in Neighbours::new(discs).pairs() {
        let (work, overlap) = (pair_work(words[a] + words[b]), discs[a].overlap(&discs[b]));
        if let Some(overlap) = &overlap {
            visit(a, b, overlap.depth());
        }
        if overlap.is_none() && work <= own {
            own -= work;
        } else if work <= *spare {
            *spare -= work;
        } else {
            return false;
        }
    }
    true
}

/// The cost of testing a pair: products of numbers this long, and the allocations around them.
const fn pair_work(words: u64) -> u64 {
    (words + 8).pow(2)
}

impl Survey {
    /// Adds the bad radii and the overlaps to what lies `outside` the container.
    pub(crate) fn of(
        packing: &Packing,
        discs: &[Disc],
        outside: impl IntoIterator<Item = (Place, Rational)>,
        spare: &mut Allowance,
    ) -> Result<Self, TooIntricate> {
        let mut found = Self {
            bad_radii: packing.bad_radii().collect(),
            places: Vec::new(),
            worst: Vec::new(),
            complete: true,
        };
        for (place, depth) in outside {
            found.record(place, depth);
        }
        found.complete = each_overlap(discs, spare, |a, b, depth| {
            found.record(Place::Pair(a, b), depth)
        });
        if found.feasible() && !found.complete {
            return Err(TooIntricate);
        }
        Ok(found)
    }

    /// Whether all radii are positive, all circles inside, and no two overlap.
    pub fn feasible(&self) -> bool {
        self.bad_radii.is_empty() && self.places.is_empty()
    }

    /// How many circles cross a wall.
    pub fn walls(&self) -> usize {
        let crossing = self.places.iter().filter_map(|place| match place {
            Place::Wall(index, _) => Some(index),
            Place::Pair(..) | Place::Perimeter => None,
        });
        let mut crossing: Vec<_> = crossing.collect();
        crossing.dedup();
        crossing.len()
    }

    /// How many pairs overlap.
    pub fn pairs(&self) -> usize {
        let is_pair = |place: &&Place| matches!(place, Place::Pair(..));
        self.places.iter().filter(is_pair).count()
    }

    fn record(&mut self, place: Place, depth: Rational) {
        self.places.push(place);
        let as_deep = |kept: &Violation| compare(&kept.depth, &depth).is_ge();
        if self.worst.len() == WORST_KEPT && self.worst.last().is_some_and(as_deep) {
            return;
        }
        let rank = self.worst.partition_point(as_deep);
        self.worst.insert(rank, Violation { place, depth });
        self.worst.truncate(WORST_KEPT);
    }
}

impl Place {
    /// The circles concerned.
    pub fn circles(self) -> Vec<usize> {
        match self {
            Self::Wall(index, _) => vec![index],
            Self::Pair(a, b) => vec![a, b],
            Self::Perimeter => Vec::new(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Wall(index, wall) => {
                write!(formatter, "circle {} crosses the {wall} wall", index + 1)
            }
            Self::Pair(a, b) => write!(formatter, "circles {} and {} overlap", a + 1, b + 1),
            Self::Perimeter => {
                formatter.write_str("the width and height exceed half the perimeter")
            }
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = crate::scientific_up(&self.depth);
        write!(formatter, "{} by {depth}", self.place)
    }
}
