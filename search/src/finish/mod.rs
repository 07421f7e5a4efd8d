//! The last digits: Newton's method on the contacts, as a primal-dual interior-point method.
//!
//! A distance is convex, so a step that keeps the linearised gaps positive keeps the true gaps
//! positive. Every iterate is therefore feasible, and the method can stop at any moment.

mod contacts;
mod envelope;

use self::contacts::{Contact, Triple, envelope, near_contacts};
use self::envelope::Envelope;
use crate::frame::Frame;
use crate::work::{Work, cost};

/// Constraints with a wider gap are left out, until a circle has drifted by half of this.
const SKIN: f64 = 0.5;
/// Radii first shrink by this share, to stand clear of the constraints.
const FIRST_CLEARANCE: f64 = 1e-3;
const LEAST_FIRST_RADIUS: f64 = 1e-2;
/// The first value of force x gap at every contact.
const FIRST_BARRIER: f64 = 3e-4;
/// The last one. The sum then lacks about this much at each contact.
const LAST_BARRIER: f64 = 1e-14;
/// The least shift of the Hessian. It pins circles that are free to slide.
const LEAST_SHIFT: f64 = 1e-9;
const MAX_FACTORISATIONS: usize = 120;
const MAX_LISTS: usize = 40;

#[derive(PartialEq)]
enum Ending {
    Stopped,
    Drifted,
}

/// Takes any finite circles in working units to a feasible local optimum nearby.
/// If the work runs out they are feasible still.
pub fn finish(frame: &Frame, circles: &mut [Triple], work: &mut Work) {
    make_room(frame, circles);
    let long_axis = usize::from(frame.width < 1.0);
    let mut order: Vec<usize> = (0..circles.len()).collect();
    for _ in 0..MAX_LISTS {
        // This order keeps the Hessian's entries near its diagonal.
        order.sort_by(|&a, &b| circles[a][long_axis].total_cmp(&circles[b][long_axis]));
        let mut sorted: Vec<Triple> = order.iter().map(|&index| circles[index]).collect();
        let mut contacts = near_contacts(frame, &sorted, long_axis, SKIN, work);
        stand_clear(&mut sorted, &mut contacts);
        let ending = converge(&mut sorted, &mut contacts, work);
        for (&index, circle) in order.iter().zip(sorted) {
            circles[index] = circle;
        }
        if ending == Ending::Stopped {
            return;
        }
    }
}

/// Shrinks radii until every gap is positive, and gives each contact its first force.
fn stand_clear(circles: &mut [Triple], contacts: &mut [Contact]) {
    contacts
        .iter_mut()
        .for_each(|contact| contact.open(circles));
    circles
        .iter_mut()
        .for_each(|circle| circle[2] *= 1.0 - FIRST_CLEARANCE);
    for contact in contacts {
        contact.update(circles);
        contact.force = FIRST_BARRIER / contact.gap;
    }
}

/// Gives every circle a positive radius and a centre of its own inside the box.
fn make_room(frame: &Frame, circles: &mut [Triple]) {
    let (half_width, half_height) = (frame.scale * frame.width / 2.0, frame.scale / 2.0);
    let margin = LEAST_FIRST_RADIUS * half_width.min(half_height).min(1.0);
    let nudge = margin / 100.0 / circles.len() as f64;
    for (index, [x, y, r]) in circles.iter_mut().enumerate() {
        *x = x.clamp(margin - half_width, half_width - margin) + nudge * index as f64;
        *y = y.clamp(margin - half_height, half_height - margin);
        *r = r.clamp(margin, half_width.min(half_height));
    }
}

fn converge(circles: &mut [Triple], contacts: &mut [Contact], work: &mut Work) -> Ending {
    let listed = circles.to_vec();
    let mut matrix = envelope(contacts, circles.len());
    let (entries, products) = matrix.size();
    let mut shift = LEAST_SHIFT;
    for _ in 0..MAX_FACTORISATIONS {
        work.spend(cost::FACTOR_ENTRY, entries);
        work.spend(cost::FACTOR_PRODUCT, products);
        work.spend(cost::CONTACT, contacts.len());
        if work.left() == 0 {
            break;
        }
        matrix.clear();
        contacts
            .iter()
            .for_each(|contact| contact.add_hessian(&mut matrix));
        if !matrix.factor(shift) {
            shift = (shift * 8.0).max(1e-3);
            continue;
        }
        shift = (shift / 4.0).max(LEAST_SHIFT);

        let step = Step::predict_and_correct(&matrix, contacts, circles.len());
        let room = SKIN / 2.0
            - largest_length(
                circles
                    .iter()
                    .zip(&listed)
                    .map(|(now, then)| [0, 1, 2].map(|i| now[i] - then[i])),
            );
        let size = largest_length(step.circles.iter().copied());
        let (primal, dual) = step.longest(contacts, 0.995);
        let primal = primal.min(room / size);
        for (circle, change) in circles.iter_mut().zip(&step.circles) {
            *circle = [0, 1, 2].map(|i| circle[i] + primal * change[i]);
        }
        for (contact, change) in contacts.iter_mut().zip(&step.forces) {
            contact.force += dual * change;
            contact.update(circles);
        }
        if primal * size >= room * 0.99 {
            return Ending::Drifted;
        }
        let gain: f64 = step.circles.iter().map(|change| change[2]).sum();
        let tolerance = 3.0 * LAST_BARRIER * contacts.len() as f64;
        if slack(contacts) < tolerance && gain.abs() < 100.0 * tolerance {
            break;
        }
    }
    Ending::Stopped
}

/// The duality gap: what the sum would gain if every contact closed.
fn slack(contacts: &[Contact]) -> f64 {
    contacts
        .iter()
        .map(|contact| contact.force * contact.gap)
        .sum()
}

/// A bound on how far any point of any circle's rim moves.
fn largest_length(changes: impl Iterator<Item = Triple>) -> f64 {
    changes
        .map(|[x, y, r]| (x * x + y * y).sqrt() + r.abs())
        .fold(0.0, f64::max)
}

struct Step {
    circles: Vec<Triple>,
    gaps: Vec<f64>,
    forces: Vec<f64>,
}

impl Step {
    /// Mehrotra's rule: a trial step shows how far the barrier can fall, and its own second-order error.
    fn predict_and_correct(factored: &Envelope, contacts: &[Contact], n: usize) -> Self {
        let trial = Self::towards(factored, contacts, n, &vec![0.0; contacts.len()]);
        let (primal, dual) = trial.longest(contacts, 1.0);
        let changes = || trial.gaps.iter().zip(&trial.forces);
        let after = contacts
            .iter()
            .zip(changes())
            .map(|(contact, (gap, force))| {
                (contact.gap + primal * gap) * (contact.force + dual * force)
            });
        let (now, after) = (slack(contacts), after.sum::<f64>());
        let fall = (after / now).min(1.0);
        let barrier = (fall * fall * fall * now / contacts.len() as f64).max(LAST_BARRIER);
        let targets: Vec<f64> = changes()
            .map(|(gap, force)| barrier - primal * dual * gap * force)
            .collect();
        Self::towards(factored, contacts, n, &targets)
    }

    /// Newton's step towards balanced forces, with force x gap at its target for each contact.
    fn towards(factored: &Envelope, contacts: &[Contact], n: usize, targets: &[f64]) -> Self {
        let mut circles = vec![[0.0, 0.0, 1.0]; n];
        for (contact, target) in contacts.iter().zip(targets) {
            contact.add_gradient(target / contact.gap, &mut circles);
        }
        factored.solve(circles.as_flattened_mut());
        let gaps: Vec<f64> = contacts
            .iter()
            .map(|contact| contact.change(&circles))
            .collect();
        let forces = contacts
            .iter()
            .zip(targets)
            .zip(&gaps)
            .map(|((contact, target), change)| {
                (target - contact.force * change) / contact.gap - contact.force
            });
        Self {
            forces: forces.collect(),
            circles,
            gaps,
        }
    }

    /// The shares of this step that take no gap, and no force, more than `share` of the way to zero.
    fn longest(&self, contacts: &[Contact], share: f64) -> (f64, f64) {
        let limit = |value: fn(&Contact) -> f64, changes: &[f64]| {
            let rates = contacts
                .iter()
                .zip(changes)
                .map(|(contact, change)| -change / value(contact));
            share / rates.fold(share, f64::max)
        };
        (
            limit(|contact| contact.gap, &self.gaps),
            limit(|contact| contact.force, &self.forces),
        )
    }
}
