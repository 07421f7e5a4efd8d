//! One step of the interior-point method, by Mehrotra's predictor-corrector rule (1992).

use super::cholesky::Matrix;
use super::contacts::Contact;
use crate::geometry::Circle;
use crate::settings::LAST_BARRIER;

/// What the sum would gain if every contact closed.
pub fn duality_gap(contacts: &[Contact]) -> f64 {
    contacts
        .iter()
        .map(|contact| contact.force * contact.gap)
        .sum()
}

/// The number of circles, and of all unknowns.
type Counts = (usize, usize);

/// A change of every variable.
pub struct Step {
    pub circles: Vec<Circle>,
    gaps: Vec<f64>,
    pub forces: Vec<f64>,
}

impl Step {
    /// A trial step shows how far the barrier can fall, and its own second-order error.
    pub fn predict_and_correct(factored: &Matrix, contacts: &[Contact], counts: Counts) -> Self {
        let trial = Self::towards(factored, contacts, counts, &vec![0.0; contacts.len()]);
        let (primal, dual) = trial.longest(contacts, 1.0);
        let changes = || trial.gaps.iter().zip(&trial.forces);
        let after = contacts
            .iter()
            .zip(changes())
            .map(|(contact, (gap, force))| {
                (contact.gap + primal * gap) * (contact.force + dual * force)
            });
        let (now, after) = (duality_gap(contacts), after.sum::<f64>());
        let fall = (after / now).min(1.0);
        let barrier = (fall * fall * fall * now / contacts.len() as f64).max(LAST_BARRIER);
        let targets: Vec<f64> = changes()
            .map(|(gap, force)| barrier - primal * dual * gap * force)
            .collect();
        Self::towards(factored, contacts, counts, &targets)
    }

    /// Newton's step towards balanced forces, with force x gap at its target for each contact.
    fn towards(factored: &Matrix, contacts: &[Contact], counts: Counts, targets: &[f64]) -> Self {
        let (n, unknowns) = counts;
        let mut circles = vec![[0.0, 0.0, 1.0]; n];
        circles.resize(unknowns, Circle::default());
        for (contact, target) in contacts.iter().zip(targets) {
            contact.add_gradient(target / contact.gap, &mut circles);
        }
        factored.solve(&mut circles);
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
    pub fn longest(&self, contacts: &[Contact], share: f64) -> (f64, f64) {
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
