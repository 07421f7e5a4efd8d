//! The stationarity conditions of a frame in few unknowns, with torques as parameters.
//!
//! A node is a pair (z, z') that is conjugate only at real solutions. Rhombi and symmetries are
//! linear relations among these, and what they leave free are the coordinates. Every rod and anchor
//! then gives an equation L M = t or 1, with L and M linear forms.

use checker::certificate::Frame;
use num_complex::Complex64;

use crate::numeric::Vector;
use crate::numeric::dense::Matrix;

/// Entries and distances below this are zero.
const ZERO: f64 = 1e-9;

/// A linear form in the coordinates.
pub type Form = Vec<(usize, Complex64)>;

/// The value of a form.
pub fn apply(form: &Form, x: &[Complex64]) -> Complex64 {
    form.iter()
        .map(|&(i, coefficient)| coefficient * x[i])
        .sum()
}

/// The equation L M = t of a rod, or L M = 1 of an anchor.
#[derive(Clone)]
pub struct Product {
    pub forms: [Form; 2],
    pub is_rod: bool,
}

/// The unknowns are the coordinates, then t, then a multiplier for each product.
pub struct Reduced {
    pub coordinates: usize,
    pub products: Vec<Product>,
    /// z and z' of each node of the frame.
    pub nodes: Vec<[Form; 2]>,
    /// Each coordinate as a form in z_0, z'_0, z_1, ....
    definitions: Vec<Form>,
    /// The frame's own root, without multipliers.
    pub start: Vec<Complex64>,
}

/// The relations, each as terms in z_0, z'_0, z_1, ... that sum to zero.
/// A rotation whose cosine is irrational gives `None`, since some conjugates turn by another angle.
fn linear_relations(frame: &Frame, points: &[Vector]) -> Option<Vec<Form>> {
    let one = Complex64::ONE;
    let joined = |u: usize, v: usize| frame.rods.contains(&[u, v]) || frame.rods.contains(&[v, u]);
    let neighbours: Vec<Vec<usize>> = (0..frame.nodes)
        .map(|u| (0..frame.nodes).filter(|&v| joined(u, v)).collect())
        .collect();
    let mut relations = Vec::new();
    for (a, c) in (0..frame.nodes).flat_map(|c| (0..c).map(move |a| (a, c))) {
        let between: Vec<usize> = neighbours[a]
            .iter()
            .copied()
            .filter(|b| neighbours[c].contains(b))
            .collect();
        if let &[b, d] = &between[..]
            && a < b
            && (points[a] + points[c] - points[b] - points[d]).norm() < ZERO
        {
            relations.extend([0, 1].map(|side| {
                [(a, one), (c, one), (b, -one), (d, -one)]
                    .map(|(u, k)| (2 * u + side, k))
                    .to_vec()
            }));
        }
    }
    let mut has_mirror = false;
    for (turn, mirrored) in points[..frame.anchors]
        .iter()
        .flat_map(|&anchor| [(anchor, false), (anchor, true)])
    {
        let image = |point: &Vector| {
            points.iter().position(|other| {
                (other - turn * if mirrored { point.conj() } else { *point }).norm() < ZERO
            })
        };
        let images: Option<Vec<usize>> = points.iter().map(image).collect();
        let Some(images) = images.filter(|images| {
            frame
                .rods
                .iter()
                .all(|&[u, v]| joined(images[u], images[v]))
        }) else {
            continue;
        };
        has_mirror |= mirrored;
        if !mirrored && (2.0 * turn.re - (2.0 * turn.re).round()).abs() >= ZERO {
            return None;
        }
        for (u, &v) in images.iter().enumerate() {
            let side = usize::from(mirrored);
            relations.extend([
                vec![(2 * v, one), (2 * u + side, -turn)],
                vec![(2 * v + 1, one), (2 * u + 1 - side, -turn.conj())],
            ]);
        }
    }
    // A mirror fixes the orientation. Without one, node 0 stays on the axis.
    relations.extend((!has_mirror).then(|| vec![(0, one), (1, -one)]));
    Some(relations)
}

/// A basis of the vectors that satisfy the relations.
fn null_space(relations: &[Form], size: usize) -> Vec<Vec<Complex64>> {
    let identity = Matrix::identity(size);
    let mut basis: Vec<Vec<Complex64>> = (0..size).map(|i| identity[i].to_vec()).collect();
    relations
        .iter()
        .for_each(|relation| drop(take_dual(&mut basis, relation)));
    basis
}

/// Takes from the basis a vector on which the form is 1, and makes the form vanish on the others.
fn take_dual(basis: &mut Vec<Vec<Complex64>>, form: &Form) -> Option<Vec<Complex64>> {
    let index = crate::numeric::argmax(basis.iter().map(|vector| apply(form, vector).norm()))?;
    let value = Some(apply(form, &basis[index])).filter(|value| value.norm() > ZERO)?;
    let dual: Vec<Complex64> = basis.swap_remove(index).iter().map(|x| x / value).collect();
    clear(basis, form, &dual);
    Some(dual)
}

fn clear(vectors: &mut [Vec<Complex64>], form: &Form, dual: &[Complex64]) {
    for vector in vectors {
        let value = apply(form, vector);
        crate::numeric::add_multiple(vector, -value, dual);
    }
}

impl Reduced {
    /// Reduces a frame at its root, unless its conjugates differ in their symmetry.
    pub fn new(frame: &Frame, root: &[f64]) -> Option<Self> {
        let one = Complex64::ONE;
        let points: Vec<Vector> = root[..2 * frame.nodes]
            .as_chunks()
            .0
            .iter()
            .map(|&[x, y]| Vector::new(x, y))
            .collect();
        let position: Vec<Complex64> = points.iter().flat_map(|z| [*z, z.conj()]).collect();
        let node_forms = |u: usize| [0, 1].map(|side| vec![(2 * u + side, one)]);
        let rods = frame.rods.iter().map(|&[u, v]| Product {
            forms: [0, 1].map(|side| vec![(2 * u + side, one), (2 * v + side, -one)]),
            is_rod: true,
        });
        let all: Vec<Product> = rods
            .chain((0..frame.anchors).map(|u| Product {
                forms: node_forms(u),
                is_rod: false,
            }))
            .collect();

        // The coordinates are themselves forms of the products, which keeps most forms to one term.
        let mut free = null_space(&linear_relations(frame, &points)?, position.len());
        let (mut basis, mut definitions) = (Vec::new(), Vec::new());
        for form in all.iter().flat_map(|product| &product.forms) {
            if let Some(dual) = take_dual(&mut free, form) {
                clear(&mut basis, form, &dual);
                basis.push(dual);
                definitions.push(form.clone());
            }
        }
        let in_coordinates = |form: &Form| -> Form {
            basis
                .iter()
                .map(|vector| apply(form, vector))
                .enumerate()
                .filter(|(_, c)| c.norm() > ZERO)
                .collect()
        };

        // An equation is kept if its gradient is independent of those before it.
        let coordinates = basis.len();
        let mut start: Vec<Complex64> = definitions
            .iter()
            .map(|form| apply(form, &position))
            .collect();
        start.push(root[frame.squared_radius()].into());
        let mut tangents = null_space(&[], coordinates + 1);
        let is_new = |product: &Product| {
            let [left, right] = &product.forms;
            let times = |form: &Form, other: &Form| {
                form.iter()
                    .map(|&(i, c)| (i, c * apply(other, &start)))
                    .collect::<Form>()
            };
            let gradient = [
                times(left, right),
                times(right, left),
                vec![(coordinates, -f64::from(product.is_rod) * one)],
            ]
            .concat();
            take_dual(&mut tangents, &gradient).is_some()
        };
        let products = all.iter().map(|product| Product {
            forms: product.forms.each_ref().map(in_coordinates),
            is_rod: product.is_rod,
        });
        let products = products.filter(is_new).collect();
        let nodes = (0..frame.nodes)
            .map(|u| node_forms(u).each_ref().map(in_coordinates))
            .collect();
        Some(Self {
            coordinates,
            products,
            nodes,
            definitions,
            start,
        })
    }

    /// The number of unknowns.
    pub fn size(&self) -> usize {
        self.coordinates + 1 + self.products.len()
    }

    /// The t of a solution.
    pub fn squared_radius(&self, x: &[Complex64]) -> Complex64 {
        x[self.coordinates]
    }

    /// The solution without torques whose x and y are the complex conjugates of this one's.
    pub fn conjugate(&self, x: &[Complex64]) -> Vec<Complex64> {
        let position: Vec<Complex64> = self
            .nodes
            .iter()
            .flat_map(|[z, other]| [other, z].map(|form| apply(form, x).conj()))
            .collect();
        self.definitions
            .iter()
            .map(|form| apply(form, &position))
            .chain(x[self.coordinates..].iter().map(Complex64::conj))
            .collect()
    }

    /// Whether two nodes coincide at a solution but not at the frame's root, which is then no conjugate of it.
    pub fn merges_nodes(&self, x: &[Complex64]) -> bool {
        let coincide = |x: &[Complex64], u: usize, v: usize| {
            let gap = |side: usize| apply(&self.nodes[u][side], x) - apply(&self.nodes[v][side], x);
            gap(0).norm() + gap(1).norm() < ZERO
        };
        (0..self.nodes.len())
            .any(|u| (0..u).any(|v| coincide(x, u, v) && !coincide(&self.start, u, v)))
    }

    /// x and y of each node at a solution, turned so that node 0 is at (1, 0).
    pub fn positions(&self, x: &[Complex64]) -> Vec<Complex64> {
        let first = apply(&self.nodes[0][0], x);
        let cartesian = |[z, conjugate]: &[Form; 2]| {
            let (z, conjugate) = (apply(z, x) / first, apply(conjugate, x) * first);
            [
                (z + conjugate) / 2.0,
                (z - conjugate) / (2.0 * Complex64::I),
            ]
        };
        self.nodes.iter().flat_map(cartesian).collect()
    }
}
