//! One representative for the rotations and reflections of a triangulation: the one whose rim
//! degrees come last in dictionary order, and among those the one whose faces come first.

use std::cmp::Ordering;

use super::MAX_DISKS;
use crate::certificate::Mesh;

/// A way to read the rim: from a disk, in one direction.
#[derive(Clone, Copy)]
struct Rooting {
    rim: usize,
    start: usize,
    mirrored: bool,
}

fn rootings(rim: usize) -> impl Iterator<Item = Rooting> {
    (0..2 * rim).map(move |k| Rooting {
        rim,
        start: k / 2,
        mirrored: k % 2 == 1,
    })
}

impl Rooting {
    fn disk(self, position: usize) -> usize {
        let disk = self.start
            + if self.mirrored {
                self.rim - position
            } else {
                position
            };
        if disk >= self.rim {
            disk - self.rim
        } else {
            disk
        }
    }

    /// Compares its first `length` degrees with those of the rooting that starts at disk 0.
    fn compare_degrees(self, neighbours: &[u32], length: usize) -> Ordering {
        let degree = |disk: usize| neighbours[disk].count_ones();
        (0..length)
            .map(|position| degree(self.disk(position)))
            .cmp((0..length).map(degree))
    }

    /// The faces, renumbered and ordered by a walk from the first rim edge.
    fn spell(self, faces: &[[u8; 3]]) -> Vec<[u8; 3]> {
        let mut apexes = [[None; MAX_DISKS]; MAX_DISKS];
        for face in faces {
            let [a, b, c] = face.map(usize::from);
            let [a, b] = if self.mirrored { [b, a] } else { [a, b] };
            (apexes[a][b], apexes[b][c], apexes[c][a]) =
                (Some(c as u8), Some(a as u8), Some(b as u8));
        }
        let mut labels = [None; MAX_DISKS];
        (0..self.rim).for_each(|position| labels[self.disk(position)] = Some(position as u8));
        let mut fresh = self.rim as u8..;
        let (mut edges, mut spelled) = (
            vec![(self.disk(0), self.disk(1))],
            Vec::with_capacity(faces.len()),
        );
        while let Some((a, b)) = edges.pop() {
            let Some(c) = apexes[a][b].map(usize::from) else {
                continue;
            };
            (apexes[a][b], apexes[b][c], apexes[c][a]) = (None, None, None);
            labels[c] = labels[c].or_else(|| fresh.next());
            spelled.push([a, b, c].map(|disk| labels[disk].expect("the walk has reached it")));
            edges.extend([(c, b), (a, c)]);
        }
        spelled
    }
}

/// Whether no completion can be a representative, given that the first `finished` rim disks have
/// all their edges. The other degrees can only grow, which can only favour another rooting.
pub fn is_outranked(rim_neighbours: &[u32], finished: usize) -> bool {
    rootings(rim_neighbours.len())
        .any(|rooting| rooting.compare_degrees(rim_neighbours, finished).is_gt())
}

/// The triangulation in its standard spelling, if it is the representative of its class.
pub fn representative(rim_neighbours: &[u32], disks: usize, faces: &[[u8; 3]]) -> Option<Mesh> {
    let rim = rim_neighbours.len();
    if is_outranked(rim_neighbours, rim) {
        return None;
    }
    let mut tied =
        rootings(rim).filter(|rooting| rooting.compare_degrees(rim_neighbours, rim).is_eq());
    let own = tied.next()?.spell(faces);
    tied.all(|rooting| own <= rooting.spell(faces))
        .then(|| Mesh {
            disks,
            rim: (0..rim as u8).collect(),
            faces: own,
        })
}

/// The faces of a case in the spelling of each of its rotations and reflections.
pub fn all_rootings(mesh: &Mesh) -> std::collections::HashSet<Vec<[u8; 3]>> {
    rootings(mesh.anchors())
        .map(|rooting| rooting.spell(&mesh.faces))
        .collect()
}
