//! Envelope (or skyline) Cholesky factorisation, for a matrix whose entries lie near its diagonal.

use wide::f64x2;

/// The lower triangle, each row stored from its first column that is not zero.
pub struct Envelope {
    first_columns: Vec<usize>,
    /// Where each row starts in `entries`, and where the last one ends.
    starts: Vec<usize>,
    entries: Vec<f64>,
}

impl Envelope {
    pub fn zeros(first_columns: Vec<usize>) -> Self {
        let mut starts = vec![0];
        for (row, first) in first_columns.iter().enumerate() {
            starts.push(starts[row] + row - first + 1);
        }
        Self {
            entries: vec![0.0; starts[first_columns.len()]],
            first_columns,
            starts,
        }
    }

    /// The entries held, and about how many products a factorisation takes.
    pub fn size(&self) -> (usize, usize) {
        let lengths = self.starts.windows(2).map(|ends| ends[1] - ends[0]);
        let products = lengths.map(|length| length * length / 2).sum();
        (self.entries.len(), products)
    }

    pub fn clear(&mut self) {
        self.entries.fill(0.0);
    }

    /// Adds to an entry on or below the diagonal; those above it are implied.
    pub fn add(&mut self, row: usize, column: usize, value: f64) {
        debug_assert!(column >= self.first_columns[row]);
        if column <= row {
            self.entries[self.starts[row] + column - self.first_columns[row]] += value;
        }
    }

    /// Replaces A by the L of L L' = A + `shift` I, with reciprocals on its diagonal.
    /// Returns false, leaving rubbish, if that matrix is not positive definite.
    pub fn factor(&mut self, shift: f64) -> bool {
        for (row, &first) in self.first_columns.iter().enumerate() {
            let (done, rest) = self.entries.split_at_mut(self.starts[row]);
            let (diagonal, entries) = rest[..=row - first]
                .split_last_mut()
                .expect("a row has a diagonal");
            for column in first..row {
                let shared = column - first.max(self.first_columns[column]);
                let (pivot, place) = (self.starts[column + 1] - 1, column - first);
                let known = dot(
                    &entries[place - shared..place],
                    &done[pivot - shared..pivot],
                );
                entries[place] = (entries[place] - known) * done[pivot];
            }
            let pivot = *diagonal + shift - dot(entries, entries);
            if pivot.is_nan() || pivot <= 0.0 {
                return false;
            }
            *diagonal = pivot.sqrt().recip();
        }
        true
    }

    /// Solves in place, after [`Self::factor`].
    pub fn solve(&self, values: &mut [f64]) {
        let row_of = |row: usize| {
            let diagonal = self.starts[row + 1] - 1;
            let entries = &self.entries[self.starts[row]..diagonal];
            (row - entries.len()..row, entries, self.entries[diagonal])
        };
        for row in 0..values.len() {
            let (columns, entries, reciprocal) = row_of(row);
            values[row] = (values[row] - dot(entries, &values[columns])) * reciprocal;
        }
        for row in (0..values.len()).rev() {
            let (columns, entries, reciprocal) = row_of(row);
            values[row] *= reciprocal;
            let solved = values[row];
            for (value, entry) in values[columns].iter_mut().zip(entries) {
                *value -= entry * solved;
            }
        }
    }
}

#[inline(always)]
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left_pairs, left_odd), (right_pairs, right_odd)) =
        (left.as_chunks::<2>(), right.as_chunks::<2>());
    let products = left_pairs
        .iter()
        .zip(right_pairs)
        .map(|(&a, &b)| f64x2::from(a) * f64x2::from(b));
    let [even, odd] = products
        .fold(f64x2::ZERO, |sum, product| sum + product)
        .to_array();
    left_odd
        .iter()
        .zip(right_odd)
        .fold(even + odd, |sum, (a, b)| sum + a * b)
}
