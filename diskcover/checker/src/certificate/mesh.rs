//! A triangulation of the disks, and the rods that it stands for.

/// Disks in triangles, bounded by the cycle of the disks on the rim.
///
/// Its nodes are numbered: first an anchor at the start of each arc of the rim, then the centres,
/// then a witness for each face.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Mesh {
    /// The number of disks.
    pub disks: usize,
    /// The disk of each arc, anticlockwise.
    pub rim: Vec<u8>,
    /// The triangles, each anticlockwise.
    pub faces: Vec<[u8; 3]>,
}

impl Mesh {
    /// The number of anchors.
    pub fn anchors(&self) -> usize {
        self.rim.len()
    }

    /// The node of a disk's centre.
    pub fn centre(&self, disk: usize) -> usize {
        self.anchors() + disk
    }

    /// The node of a face's witness.
    pub fn witness(&self, face: usize) -> usize {
        self.anchors() + self.disks + face
    }

    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.witness(self.faces.len())
    }

    /// The rods, each ending at a centre: two for each arc, then three for each face.
    pub fn rods(&self) -> Vec<[usize; 2]> {
        let arcs = self
            .rim
            .iter()
            .enumerate()
            .flat_map(|(i, &disk)| [(i, disk), ((i + 1) % self.anchors(), disk)]);
        let faces = self
            .faces
            .iter()
            .enumerate()
            .flat_map(|(i, face)| face.map(|disk| (self.witness(i), disk)));
        arcs.chain(faces)
            .map(|(node, disk)| [node, self.centre(disk.into())])
            .collect()
    }
}
