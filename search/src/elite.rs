//! The best layouts that differ from each other, kept as mates for crossover.

use crate::minimise::LocalOptimum;
use crate::random::Random;
use crate::settings::{ELITE_SIZE, SAME_ELITE};

#[derive(Default)]
pub struct ElitePool(Vec<LocalOptimum>);

impl ElitePool {
    /// A layout competes with its twin if it has one, and otherwise with the worst member.
    pub fn insert(&mut self, optimum: &LocalOptimum) {
        let is_twin = |member: &&mut LocalOptimum| {
            optimum
                .fingerprint
                .resembles(member.fingerprint, SAME_ELITE)
        };
        match self.0.iter_mut().find(is_twin) {
            Some(twin) if twin.fitness >= optimum.fitness => return,
            Some(twin) => *twin = optimum.clone(),
            None => self.0.push(optimum.clone()),
        }
        self.0.sort_by(|a, b| b.fitness.total_cmp(&a.fitness));
        self.0.truncate(ELITE_SIZE);
    }

    /// # Panics
    /// If the pool is empty.
    pub fn pick(&self, rng: &mut Random) -> &LocalOptimum {
        &self.0[rng.below(self.0.len())]
    }
}
