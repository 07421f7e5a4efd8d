//! Part 2: a box holds exactly one root of the square system, by the test of Krawczyk (1969).

use dashu_int::IBig;
use rayon::prelude::*;

use super::Flaw;
use crate::algebra::Interval;
use crate::certificate::system::Equation;
use crate::certificate::{Centres, Frame, MAX_DISKS, Point};

/// The binary places of all geometry.
pub const BITS: usize = 384;
/// The places of the Jacobian, which need only beat its condition number.
const JACOBIAN_BITS: usize = 62;
/// A mesh has fewer than 3 nodes and 6 rods a disk.
const MAX_NODES: usize = 4 * MAX_DISKS;
const MAX_RODS: usize = 8 * MAX_DISKS;

/// An enclosed point.
pub type Position = [Interval; 2];

/// A root that is proved to be the only one in its box.
#[derive(Clone, Debug)]
pub struct Root {
    frame: Frame,
    centres: Vec<Point>,
    midpoint: Vec<Interval>,
    half_width: Interval,
    values: Vec<Interval>,
    radius: Interval,
    /// The equations that are not known to hold at the root.
    unproved: Vec<usize>,
}

impl Root {
    /// Checks that the box holds exactly one root, and that every centre is a point.
    pub fn check(claim: &Centres) -> Result<Self, Flaw> {
        let frame = &claim.frame;
        check_frame(frame)?;
        require!(
            (1..=MAX_DISKS).contains(&claim.centres.len()),
            "there must be 1 to {MAX_DISKS} centres"
        );
        let size = frame.unknowns();
        let equations = frame.square_system(&claim.spare);
        require!(
            equations.len() == size && claim.midpoint.len() == size,
            "the system is not square"
        );
        require!(
            claim.inverse.len() == size && claim.inverse.iter().all(|row| row.len() == size),
            "the inverse is not square"
        );
        let half_width = Interval::decimal(&claim.half_width, BITS);
        require!(half_width.is_positive(), "the box is too thin");

        // Both lists end with the constant 1.
        let midpoint = claim.midpoint.iter().map(|x| Interval::decimal(x, BITS));
        let mut midpoint: Vec<Interval> = midpoint.collect();
        let spread = half_width.hull(&-&half_width);
        let mut values: Vec<Interval> = midpoint.iter().map(|x| x + &spread).collect();
        midpoint.push(Interval::integer(1, BITS));
        values.push(Interval::integer(1, BITS));
        require!(
            passes_krawczyk_test(claim, &equations, &midpoint, &values, &half_width),
            "Newton's map does not contract the box into itself"
        );

        // A pin in the square system gives its unknown exactly.
        let first_pin = frame.equations().len() - frame.pins.len();
        for (equation, pin) in (first_pin..).zip(&frame.pins) {
            if !claim.spare.contains(&equation) {
                let (numerator, denominator) = (pin.numerator.into(), pin.denominator.into());
                values[pin.unknown] = Interval::ratio(&numerator, &denominator, BITS);
            }
        }
        let radius = values[frame.squared_radius()]
            .sqrt()
            .ok_or("the squared radius is not positive")?;
        let root = Self {
            frame: frame.clone(),
            centres: claim.centres.clone(),
            midpoint,
            half_width,
            values,
            radius,
            unproved: claim.spare.clone(),
        };
        for centre in &root.centres {
            root.position(centre)?;
        }
        Ok(root)
    }

    /// The frame.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The centres.
    pub fn centres(&self) -> &[Point] {
        &self.centres
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.centres.len()
    }

    /// Encloses an unknown.
    pub fn value(&self, unknown: usize) -> &Interval {
        &self.values[unknown]
    }

    /// Encloses t.
    pub fn squared_radius(&self) -> &Interval {
        self.value(self.frame.squared_radius())
    }

    /// Encloses r.
    pub fn radius(&self) -> &Interval {
        &self.radius
    }

    /// Encloses a point.
    pub fn position(&self, point: &Point) -> Result<Position, Flaw> {
        match point {
            Point::At(coordinates) => {
                Ok(coordinates.each_ref().map(|x| Interval::decimal(x, BITS)))
            }
            &Point::Node(node) => {
                require!(node < self.frame.nodes, "there is no node {node}");
                Ok([2 * node, 2 * node + 1].map(|unknown| self.values[unknown].clone()))
            }
        }
    }

    /// Whether an equation of the frame is proved to hold at the root.
    pub fn satisfies(&self, equation: usize) -> bool {
        !self.unproved.contains(&equation)
    }

    /// Whether the equations of the stress are: those of the stressed rods and anchors, and the balance of forces.
    pub fn satisfies_stress(&self) -> bool {
        let frame = &self.frame;
        let anchors = frame
            .multipliers()
            .into_iter()
            .map(|(anchor, _)| frame.rim_equation(anchor));
        let balance = frame.rim_equation(frame.anchors)..frame.equations().len() - frame.pins.len();
        (0..frame.stressed)
            .chain(anchors)
            .chain(balance)
            .all(|equation| self.satisfies(equation))
    }

    /// Takes an exact solution of all the equations. If it lies in the box, then it is the root.
    pub(super) fn identify_with(&mut self, solution: &[Interval]) -> Result<(), Flaw> {
        let inside = |(x, middle): (&Interval, _)| {
            (&x.with_bits(BITS) - middle)
                .magnitude()
                .is_below(&self.half_width)
        };
        require!(
            solution.iter().zip(&self.midpoint).all(inside),
            "the field's solution lies outside the box"
        );
        self.unproved.clear();
        Ok(())
    }
}

/// Whether x - Y F(x) is a contraction of the box X into itself, with Y the claim's approximate inverse.
/// With h the half width and J the Jacobian, each row must have |Y F(midpoint)| + h |I - Y J(X)| < h.
fn passes_krawczyk_test(
    claim: &Centres,
    equations: &[Equation],
    midpoint: &[Interval],
    the_box: &[Interval],
    half_width: &Interval,
) -> bool {
    let size = equations.len();
    let residuals: Vec<Interval> = equations.iter().map(|e| value_of(e, midpoint)).collect();
    let coarse: Vec<Interval> = the_box.iter().map(|x| x.with_bits(JACOBIAN_BITS)).collect();
    let scale = IBig::ONE << usize::from(claim.inverse_places);
    let zero = Interval::integer(0, JACOBIAN_BITS);
    claim.inverse.par_iter().enumerate().all(|(i, inverse)| {
        // Row i of Y J - I, and entry i of Newton's step, both times the scale.
        let mut row = vec![zero.clone(); size + 1];
        row[i] = Interval::integer(-&scale, JACOBIAN_BITS);
        let mut step = Interval::integer(0, BITS);
        for (k, &y) in inverse.iter().enumerate().filter(|(_, y)| **y != 0) {
            step = &step + &residuals[k].times(y);
            for &(coefficient, [a, b]) in &equations[k] {
                row[a] = &row[a] + &coarse[b].times(coefficient).times(y);
                row[b] = &row[b] + &coarse[a].times(coefficient).times(y);
            }
        }
        let sizes = row[..size].iter().map(Interval::magnitude);
        let slope = sizes.fold(zero.clone(), |sum, x| &sum + &x);
        let reach = &step.magnitude() + &(&slope.with_bits(BITS) * half_width);
        reach.over(scale.clone()).is_below(half_width)
    })
}

fn value_of(equation: &Equation, values: &[Interval]) -> Interval {
    equation
        .iter()
        .fold(Interval::integer(0, BITS), |sum, &(c, [a, b])| {
            &sum + &(&values[a] * &values[b]).times(c)
        })
}

fn check_frame(frame: &Frame) -> Result<(), Flaw> {
    require!(
        frame.nodes <= MAX_NODES && frame.rods.len() <= MAX_RODS,
        "the frame is too large"
    );
    require!(
        (1..=frame.nodes).contains(&frame.anchors),
        "the frame's anchors are not among its nodes"
    );
    require!(
        frame.stressed <= frame.rods.len(),
        "more rods are stressed than exist"
    );
    require!(
        frame
            .rods
            .iter()
            .all(|&[u, v]| u != v && u.max(v) < frame.nodes),
        "a rod does not join two nodes"
    );
    let unknowns = frame.unknowns();
    require!(
        frame
            .pins
            .iter()
            .all(|pin| pin.unknown < unknowns && pin.denominator > 0),
        "a pin is malformed"
    );
    Ok(())
}
