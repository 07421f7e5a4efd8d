//! The last digits: Newton's method on the contacts, as a primal-dual interior-point method.
//!
//! A distance is convex, so a step that keeps the linearised gaps positive keeps the true gaps
//! positive. Every iterate is therefore feasible, and the method can stop at any moment.

mod cholesky;
mod contacts;
mod dissection;
mod step;

use self::contacts::{Contact, empty_hessian, near_contacts};
use self::step::{Step, duality_gap};
use crate::geometry::{Circle, Container, sum_of_radii};
use crate::settings::{
    CONTACT_SKIN, FIRST_BARRIER, FIRST_CLEARANCE, FRACTION_TO_BOUNDARY, LAST_BARRIER,
    LEAST_FIRST_RADIUS, LEAST_SHIFT, MAX_CONTACT_LISTS, MAX_FACTORISATIONS, RETRY_SHIFT,
};
use crate::work::{Cost, Work};

#[derive(PartialEq)]
enum Ending {
    Stopped,
    /// A circle has moved so far that the contacts must be listed anew.
    Drifted,
}

/// Takes any finite circles in working units to a feasible local optimum nearby, in the rectangle's
/// units. If it spends `limit` or the budget first, they are feasible still.
pub fn finish(
    container: &Container,
    mut circles: Vec<Circle>,
    limit: u64,
    work: &mut Work,
) -> Vec<Circle> {
    make_room(container, &mut circles);
    optimise(container, &mut circles, limit, work);
    container.to_rectangle(circles)
}

/// Like [`finish`], but the width may gain what the height loses. Returns the new width too, for
/// a height of 1.
pub fn reshape(
    container: &Container,
    mut unknowns: Vec<Circle>,
    limit: u64,
    work: &mut Work,
) -> (f64, Vec<Circle>) {
    make_room(container, &mut unknowns);
    unknowns.push(Circle::default());
    optimise(container, &mut unknowns, limit, work);
    let [gain, ..] = unknowns.pop().expect("the shape is the last unknown");
    let (half_width, half_height) = container.half_sides();
    let reshaped = Container {
        scale: 2.0 * (half_height - gain),
        width: (half_width + gain) / (half_height - gain),
        ..*container
    };
    (reshaped.width, reshaped.to_rectangle(unknowns))
}

/// Like [`finish`], but it only shrinks the circles that overlap.
pub fn shrink_to_fit(
    container: &Container,
    mut circles: Vec<Circle>,
    work: &mut Work,
) -> Vec<Circle> {
    make_room(container, &mut circles);
    feasible_contacts(container, &mut circles, work);
    container.to_rectangle(circles)
}

fn optimise(container: &Container, unknowns: &mut [Circle], limit: u64, work: &mut Work) {
    let deadline = work.spent().saturating_add(limit);
    let mut contacts = feasible_contacts(container, unknowns, work);
    stand_clear(unknowns, &mut contacts);
    for _ in 0..MAX_CONTACT_LISTS {
        if converge(container.n, unknowns, &mut contacts, deadline, work) == Ending::Stopped {
            break;
        }
        contacts = relisted(container, unknowns, &contacts, work);
    }
}

/// Lists the near contacts, and shrinks radii until each holds.
fn feasible_contacts(
    container: &Container,
    unknowns: &mut [Circle],
    work: &mut Work,
) -> Vec<Contact> {
    let mut contacts = near_contacts(container, unknowns, work);
    for contact in &mut contacts {
        contact.open(unknowns);
    }
    contacts
}

/// Shrinks radii until every gap is positive, and gives each contact its first force.
fn stand_clear(unknowns: &mut [Circle], contacts: &mut [Contact]) {
    for [_, _, r] in &mut *unknowns {
        *r *= 1.0 - FIRST_CLEARANCE;
    }
    for contact in contacts {
        contact.update(unknowns);
        contact.force = FIRST_BARRIER / contact.gap;
    }
}

/// The contacts that are near now. The `old` ones keep their forces, so the method loses no ground.
fn relisted(
    container: &Container,
    unknowns: &[Circle],
    old: &[Contact],
    work: &mut Work,
) -> Vec<Contact> {
    let barrier = duality_gap(old) / old.len() as f64;
    let mut contacts = near_contacts(container, unknowns, work);
    for contact in &mut contacts {
        contact.update(unknowns);
        let found = old.binary_search_by_key(&contact.key, |old| old.key);
        contact.force = found.map_or(barrier / contact.gap, |index| old[index].force);
    }
    contacts
}

/// Gives every circle a positive radius and a centre of its own inside the container.
fn make_room(container: &Container, circles: &mut [Circle]) {
    let (half_width, half_height) = container.half_sides();
    let margin = LEAST_FIRST_RADIUS * half_width.min(half_height).min(1.0);
    let nudge = margin / 100.0 / circles.len() as f64;
    for (index, [x, y, r]) in circles.iter_mut().enumerate() {
        *x = x.clamp(margin - half_width, half_width - margin) + nudge * index as f64;
        *y = y.clamp(margin - half_height, half_height - margin);
        *r = r.clamp(margin, half_width.min(half_height));
    }
}

fn converge(
    n: usize,
    circles: &mut [Circle],
    contacts: &mut [Contact],
    deadline: u64,
    work: &mut Work,
) -> Ending {
    let listed = circles.to_vec();
    let mut matrix = empty_hessian(contacts, circles, n);
    let (entries, products) = matrix.size();
    work.spend(Cost::PlacedEntry, entries);
    let mut shift = LEAST_SHIFT;
    for _ in 0..MAX_FACTORISATIONS {
        work.spend(Cost::FactorEntry, entries);
        work.spend(Cost::FactorProduct, products);
        work.spend(Cost::Contact, contacts.len());
        if work.spent() > deadline || work.is_overdrawn() {
            break;
        }

        // 1. Factor the Hessian. The problem is not convex, so its diagonal may need a shift.
        matrix.clear();
        for contact in &*contacts {
            contact.add_hessian(&mut matrix);
        }
        if !matrix.factor(shift) {
            shift = (shift * 8.0).max(RETRY_SHIFT);
            continue;
        }
        shift = (shift / 4.0).max(LEAST_SHIFT);

        // 2. Step, but not so far that a pair which is not listed could touch.
        let step = Step::predict_and_correct(&matrix, contacts, (n, circles.len()));
        let drifted = take_step(&step, circles, &listed, contacts);
        if drifted {
            return Ending::Drifted;
        }

        // 3. Stop once the contacts are closed and the sum stands still.
        let tolerance = 3.0 * LAST_BARRIER * contacts.len() as f64;
        let gain = sum_of_radii(&step.circles);
        if duality_gap(contacts) < tolerance && gain.abs() < 100.0 * tolerance {
            break;
        }
    }
    Ending::Stopped
}

/// Takes as much of a step as keeps every gap and force positive, and every circle near its place
/// in `listed`. Returns whether a circle has drifted as far as it may.
fn take_step(
    step: &Step,
    circles: &mut [Circle],
    listed: &[Circle],
    contacts: &mut [Contact],
) -> bool {
    let drift = |(now, then): (&Circle, &Circle)| [0, 1, 2].map(|i| now[i] - then[i]);
    let room = CONTACT_SKIN / 2.0 - largest_length(circles.iter().zip(listed).map(drift));
    let size = largest_length(step.circles.iter().copied());
    let (primal, dual) = step.longest(contacts, FRACTION_TO_BOUNDARY);
    let primal = primal.min(room / size);
    for (circle, change) in circles.iter_mut().zip(&step.circles) {
        *circle = [0, 1, 2].map(|i| circle[i] + primal * change[i]);
    }
    for (contact, change) in contacts.iter_mut().zip(&step.forces) {
        contact.force += dual * change;
        contact.update(circles);
    }
    primal * size >= room * 0.99
}

/// A bound on how far any point of any circle's rim moves.
fn largest_length(changes: impl Iterator<Item = Circle>) -> f64 {
    let lengths = changes.map(|[x, y, r]| (x * x + y * y).sqrt() + r.abs());
    lengths.fold(0.0, f64::max)
}
