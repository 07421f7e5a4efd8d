//! The constraints that could bind near a layout, and their derivatives.
//!
//! The unknowns are the container's n circles. If its shape is free, one more follows them, whose
//! x is the length that half of the width has gained and half of the height has lost.

use super::cholesky::Matrix;
use super::dissection;
use crate::geometry::{Circle, Container};
use crate::settings::CONTACT_SKIN;
use crate::work::{Cost, Work};

/// Rounding can take a gap to zero; Newton's method divides by it.
const LEAST_GAP: f64 = 1e-16;
/// No radius falls below this, so each stays positive when it is made exact.
const LEAST_RADIUS: f64 = 1e-13;

/// One inequality, gap >= 0.
#[derive(Default)]
pub struct Contact {
    /// Names the constraint from one list to the next: its circle, and its other circle or plane.
    pub key: (usize, usize),
    /// The gap's gradient in the circle's x, y and r, and in any other unknown.
    gradient: Circle,
    other: Option<(usize, Circle)>,
    /// For a wall or the least radius, the gap's constant term. A pair of circles has none.
    offset: Option<f64>,
    /// The reciprocal of the distance between centres.
    curvature: f64,
    pub gap: f64,
    pub force: f64,
}

/// The constraints with a gap under [`CONTACT_SKIN`], in the order of their keys.
pub fn near_contacts(container: &Container, unknowns: &[Circle], work: &mut Work) -> Vec<Contact> {
    let (n, (half_width, half_height)) = (container.n, container.half_sides());
    // Each with its constant, and its slope in the shape.
    let planes = [
        ([1.0, 0.0, -1.0], half_width, 1.0),
        ([-1.0, 0.0, -1.0], half_width, 1.0),
        ([0.0, 1.0, -1.0], half_height, -1.0),
        ([0.0, -1.0, -1.0], half_height, -1.0),
        ([0.0, 0.0, 1.0], -LEAST_RADIUS, 0.0),
    ];
    let mut contacts = Vec::new();
    let mut consider = |mut contact: Contact| {
        contact.measure(unknowns);
        if contact.gap < CONTACT_SKIN {
            contacts.push(contact);
        }
    };
    for (a, b) in near_boxes(&unknowns[..n], container.long_axis(), work) {
        consider(Contact {
            key: (a, b),
            other: Some((b, Circle::default())),
            ..Contact::default()
        });
    }
    for circle in 0..n {
        for (plane, (gradient, offset, slope)) in (n..).zip(planes) {
            consider(Contact {
                key: (circle, plane),
                gradient,
                other: unknowns.get(n).map(|_| (n, [slope, 0.0, 0.0])),
                offset: Some(offset),
                ..Contact::default()
            });
        }
    }
    contacts.sort_by_key(|contact| contact.key);
    contacts
}

/// The pairs whose bounding squares come within the skin, by a sweep along `axis`.
fn near_boxes(circles: &[Circle], axis: usize, work: &mut Work) -> Vec<(usize, usize)> {
    let edges = circles
        .iter()
        .map(|own| (own[axis] - own[2], own[1 - axis], own[2]));
    let mut swept = Vec::from_iter(edges.zip(0..));
    swept.sort_by(|(a, _), (b, _)| a.0.total_cmp(&b.0));
    let mut pairs = Vec::new();
    for (rank, &((edge, across, r), a)) in swept.iter().enumerate() {
        let later = &swept[rank + 1..];
        let count = later.partition_point(|(other, _)| other.0 < edge + 2.0 * r + CONTACT_SKIN);
        for &((_, other_across, other_r), b) in &later[..count] {
            if (across - other_across).abs() < r + other_r + CONTACT_SKIN {
                pairs.push((usize::max(a, b), usize::min(a, b)));
            }
        }
        work.spend(Cost::TestedContact, count);
    }
    pairs
}

/// A matrix with room for every entry that the contacts touch.
pub fn empty_hessian(contacts: &[Contact], unknowns: &[Circle], n: usize) -> Matrix {
    let mut neighbours = vec![Vec::new(); unknowns.len()];
    for contact in contacts {
        if let Some((other, _)) = contact.other {
            neighbours[contact.key.0].push(other);
            neighbours[other].push(contact.key.0);
        }
    }
    let mut order = dissection::order(&unknowns[..n], &neighbours);
    // The shape meets every circle at a wall, so it comes last.
    order.extend(n..unknowns.len());
    Matrix::zeros(order, &neighbours)
}

impl Contact {
    fn measure(&mut self, unknowns: &[Circle]) {
        if let Some(offset) = self.offset {
            self.gap = offset + self.change(unknowns);
        } else if let Some((other, gradient)) = &mut self.other {
            let (own, other) = (unknowns[self.key.0], unknowns[*other]);
            let (dx, dy) = (own[0] - other[0], own[1] - other[1]);
            let distance = (dx * dx + dy * dy).sqrt();
            self.curvature = distance.recip();
            let (x, y) = (dx * self.curvature, dy * self.curvature);
            (self.gradient, *gradient) = ([x, y, -1.0], [-x, -y, -1.0]);
            self.gap = distance - own[2] - other[2];
        }
    }

    /// Measures a contact that is feasible but for rounding.
    pub fn update(&mut self, unknowns: &[Circle]) {
        self.measure(unknowns);
        self.gap = self.gap.max(LEAST_GAP);
    }

    /// Shrinks the circles of this contact in proportion, until it holds.
    pub fn open(&mut self, unknowns: &mut [Circle]) {
        self.measure(unknowns);
        if self.gap < 0.0 {
            let radii: f64 = self.sides().map(|(circle, _)| unknowns[circle][2]).sum();
            for (circle, _) in self.sides() {
                unknowns[circle][2] *= 1.0 + self.gap / radii;
            }
        }
    }

    /// Each unknown that the gap depends on, with the gradient there.
    fn sides(&self) -> impl Iterator<Item = (usize, Circle)> + Clone + use<> {
        [(self.key.0, self.gradient)].into_iter().chain(self.other)
    }

    /// The first-order change of the gap under `step`. The true change is never less.
    pub fn change(&self, step: &[Circle]) -> f64 {
        self.sides()
            .map(|(circle, gradient)| dot(gradient, step[circle]))
            .sum()
    }

    pub fn add_gradient(&self, weight: f64, total: &mut [Circle]) {
        for (circle, gradient) in self.sides() {
            for (entry, slope) in total[circle].iter_mut().zip(gradient) {
                *entry += weight * slope;
            }
        }
    }

    /// Adds the barrier's stiffness along the normal, less the force's bending across it.
    pub fn add_hessian(&self, matrix: &mut Matrix) {
        let (stiffness, bending) = (self.force / self.gap, self.force * self.curvature);
        let with_tangent =
            |(circle, [x, y, r]): (usize, Circle)| (circle, [[x, y, r], [-y, x, 0.0]]);
        matrix.add_squares([stiffness, -bending], self.sides().map(with_tangent));
    }
}

fn dot(a: Circle, b: Circle) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
