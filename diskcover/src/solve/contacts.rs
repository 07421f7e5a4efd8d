//! From a covering in floats to its contact system.
//!
//! The stressed rods fix the radius. With their nodes held, the other rods are shortened in turn:
//! any that cannot get below the radius join the frame without stress, and the rest are slack.

use super::newton::{linearise, polish};
use crate::certificate::system::Pin;
use crate::certificate::{Frame, Mesh};
use crate::numeric::linkage::Linkage;
use crate::numeric::{Vector, dot};
use crate::search::Layout;

/// Squared lengths this close are equal, once the frame is polished.
const TIGHT: f64 = 1e-10;
/// The same for nodes that only the interior-point method has placed.
const ROUGHLY_TIGHT: f64 = 1e-6;
/// Points that only that method has placed coincide if they are this close.
const MIRRORED: f64 = 1e-5;
/// The pivots below which a Jacobian counts as singular, before and after polishing.
const SINGULAR: [f64; 2] = [1e-6, 1e-10];
/// The denominator of pinned values.
const PIN_DENOMINATOR: i64 = 4096;

/// A frame and its root in floats, within a layout.
#[derive(Clone, Debug)]
pub struct Contacts {
    /// The covering, turned so that the frame's node 0 is at (1, 0).
    pub layout: Layout,
    /// The layout's node for each node of the frame.
    pub nodes: Vec<usize>,
    /// The frame.
    pub frame: Frame,
    /// The root.
    pub root: Vec<f64>,
    /// The equations that the others imply.
    pub spare: Vec<usize>,
}

/// Converges, and returns the rods that carry force. Their forces settle while all others keep falling.
fn stressed_rods(linkage: &mut Linkage, rods: usize) -> Option<Vec<usize>> {
    linkage.converge(1e-9).then_some(())?;
    let (early, early_gap) = (linkage.duals.clone(), linkage.gap());
    linkage.converge(early_gap * 1e-3);
    let threshold = (linkage.gap() / early_gap).powf(0.15);
    Some(
        (0..rods)
            .filter(|&rod| linkage.duals[rod] > threshold * early[rod])
            .collect(),
    )
}

/// The position of a stressed anchor, on a mirror line if one is. The coordinates are simplest from there.
fn first_anchor(points: &[Vector], stressed: &[[usize; 2]], anchors: usize) -> Option<Vector> {
    let nodes = || stressed.iter().flatten().map(|&node| points[node]);
    let is_on_mirror = |anchor: &Vector| {
        let image = |point: Vector| anchor * anchor * point.conj();
        nodes().all(|point| nodes().any(|other| (other - image(point)).norm() < MIRRORED))
    };
    let on_rim = stressed.iter().filter(|rod| rod[0] < anchors);
    on_rim
        .map(|rod| points[rod[0]])
        .min_by_key(|anchor| !is_on_mirror(anchor))
}

impl Contacts {
    /// Reads the contacts off a local optimum.
    pub fn find(mut layout: Layout) -> Option<Self> {
        let all_rods = layout.mesh.rods();
        let mut linkage = layout.linkage(all_rods.clone(), &[]);
        let stressed = stressed_rods(&mut linkage, all_rods.len())?;
        let mut tight: Vec<[usize; 2]> = stressed.iter().map(|&rod| all_rods[rod]).collect();
        let first = first_anchor(&linkage.points, &tight, layout.mesh.anchors())?;
        layout.points = linkage.points.iter().map(|point| point / first).collect();
        layout.squared_radius = linkage.bound;
        let mut contacts = Self::new(
            layout,
            &tight,
            &stressed
                .iter()
                .map(|&rod| linkage.duals[rod])
                .collect::<Vec<_>>(),
        )?;
        let (mut placed, mut tolerance) = (contacts.nodes.clone(), TIGHT);
        loop {
            let mut layout = contacts.layout.clone();
            let is_tight = |[u, v]: [usize; 2]| {
                (layout.points[u] - layout.points[v]).norm_sqr() > layout.squared_radius - tolerance
            };
            let (between, loose): (Vec<[usize; 2]>, Vec<_>) = all_rods
                .iter()
                .partition(|rod| rod.iter().all(|node| placed.contains(node)));
            tight.extend(
                between
                    .into_iter()
                    .filter(|&rod| !tight.contains(&rod) && is_tight(rod))
                    .collect::<Vec<_>>(),
            );
            if tight.len() > contacts.frame.rods.len() {
                contacts = Self::new(
                    layout,
                    &tight,
                    &contacts.root[contacts.frame.weight(0)..][..stressed.len()],
                )?;
                layout = contacts.layout.clone();
            }
            if loose.is_empty() {
                return Some(contacts);
            }
            let mut linkage = layout.linkage(loose.clone(), &placed);
            let blocking = stressed_rods(&mut linkage, loose.len())?;
            contacts.layout.points = linkage.points.clone();
            if linkage.longest() < layout.squared_radius - TIGHT {
                return Some(contacts);
            }
            (!blocking.is_empty()).then_some(())?;
            placed.extend(blocking.iter().flat_map(|&rod| loose[rod]));
            tolerance = ROUGHLY_TIGHT;
        }
    }

    /// The frame of the given rods, of which the first are stressed, polished and made square.
    fn new(mut layout: Layout, rods: &[[usize; 2]], forces: &[f64]) -> Option<Self> {
        let stressed = rods[..forces.len()].iter().map(|rod| rod[0]);
        let anchors = stressed.filter(|&node| node < layout.mesh.anchors());
        let first = anchors.max_by(|&a, &b| layout.points[a].re.total_cmp(&layout.points[b].re))?;
        let mut nodes = rods.concat();
        nodes.sort_by_key(|&node| (node != first, node));
        nodes.dedup();
        let index = |node: usize| {
            nodes
                .iter()
                .position(|&other| other == node)
                .expect("it is on a rod")
        };
        let anchors = nodes
            .iter()
            .filter(|&&node| node < layout.mesh.anchors())
            .count();
        let renumbered = rods.iter().map(|rod| rod.map(index)).collect();
        let mut frame = Frame {
            nodes: nodes.len(),
            anchors,
            rods: renumbered,
            stressed: forces.len(),
            pins: Vec::new(),
        };

        let mut root: Vec<f64> = nodes
            .iter()
            .flat_map(|&node| [layout.points[node].re, layout.points[node].im])
            .collect();
        root.push(layout.squared_radius);
        root.extend(forces);
        root.extend(frame.multipliers().iter().map(|&(anchor, _)| {
            let own = rods
                .iter()
                .zip(forces)
                .filter(|([u, _], _)| *u == nodes[anchor]);
            own.map(|(&[u, v], force)| {
                force * dot(layout.points[u] - layout.points[v], layout.points[u])
            })
            .sum::<f64>()
        }));
        polish(&frame.equations(), &mut root, SINGULAR[0])?;
        let (_, determined) = independent_part(&frame, &root);
        frame.pins = (0..root.len())
            .filter(|unknown| !determined.contains(unknown))
            .map(|unknown| Pin {
                unknown,
                numerator: (root[unknown] * PIN_DENOMINATOR as f64).round() as i64,
                denominator: PIN_DENOMINATOR,
            })
            .collect();
        let equations = frame.equations();
        (polish(&equations, &mut root, SINGULAR[1])? < TIGHT).then_some(())?;
        let (kept, _) = independent_part(&frame, &root);
        let spare = (0..equations.len())
            .filter(|equation| !kept.contains(equation))
            .collect();
        nodes
            .iter()
            .zip(root.as_chunks().0)
            .for_each(|(&node, &[x, y])| layout.points[node] = Vector::new(x, y));
        layout.squared_radius = root[frame.squared_radius()];
        Some(Self {
            layout,
            nodes,
            frame,
            root,
            spare,
        })
    }

    /// A frame without contacts, which only holds the squared radius at a fraction.
    fn held_at(layout: Layout, numerator: i64, denominator: i64) -> Self {
        let pins = vec![Pin {
            unknown: 2,
            numerator,
            denominator,
        }];
        let frame = Frame {
            nodes: 1,
            anchors: 1,
            pins,
            ..Frame::default()
        };
        Self {
            layout,
            nodes: Vec::new(),
            frame,
            root: vec![1.0, 0.0, numerator as f64 / denominator as f64],
            spare: Vec::new(),
        }
    }

    /// The layout as it stands, with a squared radius just above its own.
    pub fn none(layout: Layout) -> Self {
        const DENOMINATOR: i64 = 100_000_000_000_000;
        let numerator = (layout.squared_radius * DENOMINATOR as f64) as i64 + 2;
        Self::held_at(layout, numerator, DENOMINATOR)
    }

    /// One or two disks: all at the origin, with the rim in four arcs.
    pub fn concentric(disks: usize) -> Self {
        let mesh = Mesh {
            disks,
            rim: vec![0; 4],
            faces: Vec::new(),
        };
        let points = [
            vec![Vector::ONE, Vector::I, -Vector::ONE, -Vector::I],
            vec![Vector::ZERO; disks],
        ]
        .concat();
        Self::held_at(
            Layout {
                mesh,
                points,
                squared_radius: 1.0,
            },
            1,
            1,
        )
    }
}

/// The equations and unknowns of a regular square subsystem. Scaling steers what is left out toward the
/// equations of unstressed rods, and away from ordinates, whose pins would not suit the number field.
fn independent_part(frame: &Frame, root: &[f64]) -> (Vec<usize>, Vec<usize>) {
    let mut jacobian = linearise(&frame.equations(), root).1;
    for row in 0..jacobian.rows() {
        let row_scale = if (frame.stressed..frame.rods.len()).contains(&row) {
            1e-3
        } else {
            1.0
        };
        for (unknown, entry) in jacobian[row].iter_mut().enumerate() {
            *entry *= row_scale
                * if frame.is_ordinate(unknown) {
                    30.0
                } else {
                    1.0
                };
        }
    }
    jacobian.independent(SINGULAR[1])
}
