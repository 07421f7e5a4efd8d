//! Sparse Cholesky factorisation, left-looking, in blocks of 3 x 3: one for each pair of circles.
//!
//! The libraries' factorisations round differently on each processor, and a search must replay.

use std::ops::Range;

use wide::f64x4;

use crate::geometry::Circle;

/// Three columns of three entries. The fourth lane of each is zero.
type Block = [f64x4; 3];

/// The lower triangle of a symmetric matrix, with room for all that its factor fills in.
pub struct Matrix {
    /// The circle at each place in the order of elimination, and each circle's place.
    order: Vec<usize>,
    places: Vec<usize>,
    /// Each column's part of `rows` and `blocks`, which starts at its diagonal.
    columns: Vec<Range<usize>>,
    rows: Vec<usize>,
    blocks: Vec<Block>,
    /// For each column, the parts of earlier columns that start at its row.
    updates: Vec<Vec<Range<usize>>>,
}

impl Matrix {
    /// Zeros, with a block for each circle and each of its `neighbours`.
    pub fn zeros(order: Vec<usize>, neighbours: &[Vec<usize>]) -> Self {
        let mut places = vec![0; order.len()];
        for (place, &circle) in order.iter().enumerate() {
            places[circle] = place;
        }
        let (mut columns, mut rows) = (Vec::new(), Vec::new());
        let mut updates = vec![Vec::new(); order.len()];
        // A column passes its rows on to the first column that it reaches, its parent.
        let mut inherited = vec![Vec::new(); order.len()];
        for (column, &circle) in order.iter().enumerate() {
            let mut below = std::mem::take(&mut inherited[column]);
            let own = neighbours[circle].iter().map(|&other| places[other]);
            below.extend(own.filter(|&row| row > column));
            below.sort();
            below.dedup();
            if let Some((&parent, rest)) = below.split_first() {
                inherited[parent].extend(rest);
            }
            let (start, end) = (rows.len(), rows.len() + 1 + below.len());
            for (at, &row) in (start + 1..).zip(&below) {
                updates[row].push(at..end);
            }
            rows.push(column);
            rows.extend(below);
            columns.push(start..end);
        }
        Self {
            blocks: vec![Block::default(); rows.len()],
            order,
            places,
            columns,
            rows,
            updates,
        }
    }

    /// The blocks held, and the products of blocks that a factorisation takes.
    pub fn size(&self) -> (usize, usize) {
        let products = self.updates.iter().flatten().map(Range::len).sum();
        (self.blocks.len(), products)
    }

    pub fn clear(&mut self) {
        self.blocks.fill(Block::default());
    }

    /// Adds `weight` v v' for the vector v that has these parts at these circles, for each term.
    pub fn add_squares<const TERMS: usize>(
        &mut self,
        weights: [f64; TERMS],
        parts: impl Iterator<Item = (usize, [Circle; TERMS])> + Clone,
    ) {
        for (a, across) in parts.clone() {
            for (b, down) in parts.clone() {
                let (column, row) = (self.places[a], self.places[b]);
                if row < column {
                    continue;
                }
                let span = self.columns[column].clone();
                let at = span.start + self.rows[span].partition_point(|&above| above < row);
                debug_assert_eq!(self.rows[at], row);
                for term in 0..TERMS {
                    let down = lanes(down[term]) * weights[term];
                    for (entries, factor) in self.blocks[at].iter_mut().zip(across[term]) {
                        *entries += down * factor;
                    }
                }
            }
        }
    }

    /// Replaces A by the L of L L' = A + `shift` I.
    /// Returns false, leaving rubbish, if that matrix is not positive definite.
    pub fn factor(&mut self, shift: f64) -> bool {
        let mut offsets = vec![0; self.order.len()];
        for (span, updates) in self.columns.iter().zip(&self.updates) {
            let (done, column) = self.blocks[..span.end].split_at_mut(span.start);
            for (offset, &row) in self.rows[span.clone()].iter().enumerate() {
                offsets[row] = offset;
            }
            for update in updates {
                let (rows, sources) = (&self.rows[update.clone()], &done[update.clone()]);
                let top = sources[0].map(f64x4::to_array);
                for (&row, [x, y, r]) in rows.iter().zip(sources) {
                    for (i, entries) in column[offsets[row]].iter_mut().enumerate() {
                        *entries -= *x * top[0][i] + *y * top[1][i] + *r * top[2][i];
                    }
                }
            }
            if !eliminate(column, shift) {
                return false;
            }
        }
        true
    }

    /// Solves in place, after [`Self::factor`].
    pub fn solve(&self, values: &mut [Circle]) {
        let mut ordered = Vec::from_iter(self.order.iter().map(|&circle| lanes(values[circle])));
        let split = |span: &Range<usize>| {
            let below = span.start + 1..span.end;
            let diagonal = self.blocks[span.start].map(f64x4::to_array);
            (
                diagonal,
                self.rows[below.clone()].iter().zip(&self.blocks[below]),
            )
        };
        for (column, span) in self.columns.iter().enumerate() {
            let ([first, second, third], below) = split(span);
            let [x, y, r, _] = ordered[column].to_array();
            let x = x / first[0];
            let y = (y - first[1] * x) / second[1];
            let r = (r - first[2] * x - second[2] * y) / third[2];
            ordered[column] = lanes([x, y, r]);
            for (&row, block) in below {
                ordered[row] -= block[0] * x + block[1] * y + block[2] * r;
            }
        }
        for (column, span) in self.columns.iter().enumerate().rev() {
            let ([first, second, third], below) = split(span);
            let mut known = Block::default();
            for (&row, block) in below {
                known = [0, 1, 2].map(|i| known[i] + block[i] * ordered[row]);
            }
            let (own, known) = (ordered[column].to_array(), known.map(f64x4::to_array));
            let [x, y, r] = [0, 1, 2].map(|i| own[i] - (known[i][0] + known[i][1] + known[i][2]));
            let r = r / third[2];
            let y = (y - second[2] * r) / second[1];
            let x = (x - first[1] * y - first[2] * r) / first[0];
            ordered[column] = lanes([x, y, r]);
            values[self.order[column]] = [x, y, r];
        }
    }
}

/// Factors the diagonal block that heads `column`, and divides the others by it.
fn eliminate(column: &mut [Block], shift: f64) -> bool {
    for i in 0..3 {
        let mut pivots = column[0][i].to_array();
        pivots[i] += shift;
        if pivots[i].is_nan() || pivots[i] <= 0.0 {
            return false;
        }
        column[0][i] = pivots.into();
        let scale = pivots[i].sqrt().recip();
        for block in &mut *column {
            block[i] *= f64x4::splat(scale);
            for later in i + 1..3 {
                block[later] -= block[i] * (pivots[later] * scale);
            }
        }
    }
    true
}

fn lanes([x, y, r]: Circle) -> f64x4 {
    f64x4::from([x, y, r, 0.0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::interior_point::dissection;
    use crate::random::Random;

    #[test]
    fn a_solution_gives_back_its_right_hand_side() {
        for n in [1, 2, 7, 60, 500] {
            let mut rng = Random::new(n as u64);
            let mut random = || [(); 3].map(|()| f64::from(rng.around(1.0)));
            let points = Vec::from_iter((0..n).map(|_| random()));
            let is_near = |a: usize, b: usize| {
                let apart = (points[a][0] - points[b][0]).hypot(points[a][1] - points[b][1]);
                a != b && apart < 3.0 / (n as f64).sqrt()
            };
            let near = |a| Vec::from_iter((0..n).filter(|&b| is_near(a, b)));
            let neighbours = Vec::from_iter((0..n).map(near));
            let mut matrix = Matrix::zeros(dissection::order(&points, &neighbours), &neighbours);

            // The identity, and a square for each pair, are also applied to `points` plainly.
            let mut values = points.clone();
            for (a, b) in (0..n).flat_map(|a| neighbours[a].iter().map(move |&b| (a, b))) {
                let parts = [(a, [random()]), (b, [random()])];
                matrix.add_squares([2.0], parts.into_iter());
                let entries = parts.map(|(at, [part])| [0, 1, 2].map(|i| (at, i, part[i])));
                let entries = entries.as_flattened();
                let along: f64 = entries.iter().map(|&(at, i, v)| v * points[at][i]).sum();
                entries
                    .iter()
                    .for_each(|&(at, i, v)| values[at][i] += 2.0 * along * v);
            }
            assert!(matrix.factor(1.0));
            matrix.solve(&mut values);
            let mut pairs = values.as_flattened().iter().zip(points.as_flattened());
            assert!(pairs.all(|(found, expected)| (found - expected).abs() < 1e-10));

            matrix.clear();
            assert!(!matrix.factor(-1.0));
        }
    }
}
