//! A priority queue of bounded length.

/// The `LENGTH` fittest items offered, from the worst to the best.
pub struct Shortlist<T, const LENGTH: usize>(Vec<(f32, T)>);

impl<T, const LENGTH: usize> Default for Shortlist<T, LENGTH> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const LENGTH: usize> Shortlist<T, LENGTH> {
    pub fn insert(&mut self, fitness: f32, item: T) {
        debug_assert!(fitness.is_finite());
        let place = self.0.partition_point(|&(other, _)| other < fitness);
        self.0.insert(place, (fitness, item));
        if self.0.len() > LENGTH {
            self.0.remove(0);
        }
    }

    pub fn pop_best(&mut self) -> Option<T> {
        self.0.pop().map(|(_, item)| item)
    }

    pub fn keep_above(&mut self, bar: f32) {
        self.0.retain(|&(fitness, _)| fitness > bar);
    }
}
