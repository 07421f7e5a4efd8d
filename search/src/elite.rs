//! The best layouts that differ from each other, kept as mates for crossing.

use crate::dice::Dice;
use crate::trial::Candidate;

const MEMBERS: usize = 40;
const TWIN_TOLERANCE: f32 = 0.5;

#[derive(Default)]
pub struct Elite(Vec<Candidate>);

impl Elite {
    /// A layout competes with its twin if it has one, and otherwise with the worst member.
    pub fn enrol(&mut self, candidate: &Candidate) {
        let is_twin = |member: &&mut Candidate| {
            member
                .signature
                .resembles(candidate.signature, TWIN_TOLERANCE)
        };
        match self.0.iter_mut().find(is_twin) {
            Some(twin) if twin.fitness >= candidate.fitness => return,
            Some(twin) => *twin = candidate.clone(),
            None => self.0.push(candidate.clone()),
        }
        self.0.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
        self.0.truncate(MEMBERS);
    }

    /// # Panics
    /// If none was enrolled.
    pub fn pick(&self, dice: &mut Dice) -> &Candidate {
        &self.0[dice.below(self.0.len())]
    }
}
