//! The constraints that could bind near a layout, and their derivatives.

use super::cholesky::Envelope;
use crate::geometry::{Circle, Container};
use crate::settings::CONTACT_SKIN;
use crate::work::{Cost, Work};

/// Rounding can take a gap to zero; Newton's method divides by it.
const LEAST_GAP: f64 = 1e-16;
/// No radius falls below this, so each stays positive when it is made exact.
const LEAST_RADIUS: f64 = 1e-13;

/// What a circle must keep clear of.
#[derive(Clone, Copy)]
enum Obstacle {
    /// A circle earlier in the order.
    Circle(usize),
    /// A wall, or the least radius: the gap is this offset plus the gradient times the circle.
    Plane(f64),
}

/// One inequality, gap >= 0.
pub struct Contact {
    circle: usize,
    obstacle: Obstacle,
    /// Of the gap, in the circle's x, y and r.
    gradient: Circle,
    /// The reciprocal of the distance between centres.
    curvature: f64,
    pub gap: f64,
    pub force: f64,
}

/// The constraints with a gap under [`CONTACT_SKIN`]. The circles must be sorted along the
/// container's long axis.
pub fn near_contacts(container: &Container, circles: &[Circle], work: &mut Work) -> Vec<Contact> {
    let (half_width, half_height) = container.half_sides();
    let planes = [
        ([1.0, 0.0, -1.0], half_width),
        ([-1.0, 0.0, -1.0], half_width),
        ([0.0, 1.0, -1.0], half_height),
        ([0.0, -1.0, -1.0], half_height),
        ([0.0, 0.0, 1.0], -LEAST_RADIUS),
    ];
    let largest = circles.iter().map(|circle| circle[2]).fold(0.0, f64::max);
    let axis = container.long_axis();
    let mut contacts = Vec::new();
    for (circle, own) in circles.iter().enumerate() {
        let first = circles
            .partition_point(|other| other[axis] < own[axis] - own[2] - largest - CONTACT_SKIN);
        let planes = planes.map(|(gradient, offset)| (Obstacle::Plane(offset), gradient));
        let others = (first..circle).map(|other| (Obstacle::Circle(other), [0.0; 3]));
        for (obstacle, gradient) in planes.into_iter().chain(others) {
            let mut contact = Contact {
                circle,
                obstacle,
                gradient,
                curvature: 0.0,
                gap: 0.0,
                force: 0.0,
            };
            contact.measure(circles);
            if contact.gap < CONTACT_SKIN {
                contacts.push(contact);
            }
        }
        work.spend(Cost::TestedContact, circle - first + planes.len());
    }
    contacts
}

/// A matrix with room for every entry that the contacts touch.
pub fn envelope(contacts: &[Contact], n: usize) -> Envelope {
    let mut earliest: Vec<usize> = (0..n).collect();
    for contact in contacts {
        if let Obstacle::Circle(other) = contact.obstacle {
            earliest[contact.circle] = earliest[contact.circle].min(other);
        }
    }
    let first_columns = earliest.into_iter().flat_map(|circle| [3 * circle; 3]);
    Envelope::zeros(first_columns.collect())
}

impl Contact {
    fn measure(&mut self, circles: &[Circle]) {
        let own = circles[self.circle];
        self.gap = match self.obstacle {
            Obstacle::Plane(offset) => offset + dot(self.gradient, own),
            Obstacle::Circle(other) => {
                let other = circles[other];
                let (dx, dy) = (own[0] - other[0], own[1] - other[1]);
                let distance = (dx * dx + dy * dy).sqrt();
                self.curvature = distance.recip();
                self.gradient = [dx * self.curvature, dy * self.curvature, -1.0];
                distance - own[2] - other[2]
            }
        };
    }

    /// Measures a contact that is feasible but for rounding.
    pub fn update(&mut self, circles: &[Circle]) {
        self.measure(circles);
        self.gap = self.gap.max(LEAST_GAP);
    }

    /// Shrinks the circles of this contact in proportion, until it holds.
    pub fn open(&mut self, circles: &mut [Circle]) {
        self.measure(circles);
        if self.gap < 0.0 {
            let radii: f64 = self.sides().map(|(circle, _)| circles[circle][2]).sum();
            for (circle, _) in self.sides() {
                circles[circle][2] *= 1.0 + self.gap / radii;
            }
        }
    }

    /// Each circle that the gap depends on, with the gradient there.
    fn sides(&self) -> impl Iterator<Item = (usize, Circle)> + use<> {
        let [x, y, r] = self.gradient;
        let other = match self.obstacle {
            Obstacle::Circle(other) => Some((other, [-x, -y, r])),
            Obstacle::Plane(_) => None,
        };
        [(self.circle, self.gradient)].into_iter().chain(other)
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
    pub fn add_hessian(&self, matrix: &mut Envelope) {
        let (stiffness, bending) = (self.force / self.gap, self.force * self.curvature);
        let tangent = |[x, y, _]: Circle| [-y, x, 0.0];
        for (a, normal_a) in self.sides() {
            for (b, normal_b) in self.sides().filter(|&(b, _)| b <= a) {
                let (tangent_a, tangent_b) = (tangent(normal_a), tangent(normal_b));
                for i in 0..3 {
                    for j in 0..3 {
                        let entry = stiffness * normal_a[i] * normal_b[j]
                            - bending * tangent_a[i] * tangent_b[j];
                        matrix.add(3 * a + i, 3 * b + j, entry);
                    }
                }
            }
        }
    }
}

fn dot(a: Circle, b: Circle) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
