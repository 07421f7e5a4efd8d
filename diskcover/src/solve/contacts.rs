//! From a covering in floats to its contact system.
//!
//! A rod is tight if it is as long as the radius, and stressed if it also carries force, which is to
//! say that its Lagrange multiplier is positive. The stressed rods fix the radius.
//! With their nodes held, the other rods are shortened in turn:
//! any that cannot get below the radius join the frame without stress, and the rest are slack.

use checker::certificate::system::Pin;
use checker::certificate::{Frame, Mesh};
use checker::check::Flaw;

use super::newton::{Singular, linearise, polish};
use crate::numeric::linkage::Linkage;
use crate::numeric::{Vector, dot};
use crate::search::Layout;
use crate::settings::contacts as settings;

/// Why a local optimum could not be certified as a regular root of its contact system.
#[derive(Debug, thiserror::Error)]
pub enum Degeneracy {
    /// The interior-point method failed.
    #[error("the forces in the rods do not converge")]
    NoForces,
    /// The forces converged, but they do not show which rods hold the radius up.
    #[error("no rod stands out as stressed")]
    NoStress,
    /// The rods that seem tight cannot all have one length.
    #[error("its equations have no common root")]
    Inconsistent,
    /// Newton's method failed.
    #[error(transparent)]
    Singular(#[from] Singular),
    /// The checker rejects the certificates.
    #[error(transparent)]
    Rejected(#[from] Flaw),
}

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
fn stressed_rods(linkage: &mut Linkage, rods: usize) -> Result<Vec<usize>, Degeneracy> {
    if !linkage.converge(settings::FIRST_GAP) {
        return Err(Degeneracy::NoForces);
    }
    let (early, early_gap) = (linkage.duals.clone(), linkage.gap());
    linkage.converge(early_gap * settings::GAP_REDUCTION);
    let threshold = (linkage.gap() / early_gap).powf(settings::STRESS_EXPONENT);
    let is_stressed = |&rod: &usize| linkage.duals[rod] > threshold * early[rod];
    Ok((0..rods).filter(is_stressed).collect())
}

/// The position of a stressed anchor, on a mirror line if one is. The coordinates are simplest from there.
fn first_anchor(points: &[Vector], stressed: &[[usize; 2]], anchors: usize) -> Option<Vector> {
    let nodes = || stressed.iter().flatten().map(|&node| points[node]);
    let is_on_mirror = |anchor: &Vector| {
        let image = |point: Vector| anchor * anchor * point.conj();
        nodes().all(|point| nodes().any(|other| (other - image(point)).norm() < settings::MIRRORED))
    };
    let on_rim = stressed.iter().filter(|rod| rod[0] < anchors);
    on_rim
        .map(|rod| points[rod[0]])
        .min_by_key(|anchor| !is_on_mirror(anchor))
}

impl Contacts {
    /// Reads the contacts off a local optimum.
    pub fn find(mut layout: Layout) -> Result<Self, Degeneracy> {
        let all_rods = layout.mesh.rods();
        let mut linkage = layout.linkage(all_rods.clone(), &[]);
        let stressed = stressed_rods(&mut linkage, all_rods.len())?;
        let (rods, forces): (Vec<_>, Vec<_>) = stressed
            .iter()
            .map(|&rod| (all_rods[rod], linkage.duals[rod]))
            .unzip();
        let first = first_anchor(&linkage.points, &rods, layout.mesh.anchors());
        let first = first.ok_or(Degeneracy::NoStress)?;
        layout.points = linkage.points.iter().map(|point| point / first).collect();
        layout.squared_radius = linkage.bound;
        Self::new(layout, &rods, &forces)?.with_unstressed_rods(rods)
    }

    /// Adds the rods that are tight but carry no force to the stressed ones, which `tight` holds at first.
    fn with_unstressed_rods(mut self, mut tight: Vec<[usize; 2]>) -> Result<Self, Degeneracy> {
        let all_rods = self.layout.mesh.rods();
        let (mut placed, mut tolerance) = (self.nodes.clone(), settings::TIGHT);
        loop {
            // Tight rods between nodes that cannot move join the frame.
            let (between, loose): (Vec<[usize; 2]>, Vec<_>) = all_rods
                .iter()
                .partition(|rod| rod.iter().all(|node| placed.contains(node)));
            for [u, v] in between {
                let squared_length = (self.layout.points[u] - self.layout.points[v]).norm_sqr();
                if !tight.contains(&[u, v])
                    && squared_length > self.layout.squared_radius - tolerance
                {
                    tight.push([u, v]);
                }
            }
            if tight.len() > self.frame.rods.len() {
                let forces = &self.root[self.frame.weight(0)..][..self.frame.stressed];
                self = Self::new(self.layout, &tight, forces)?;
            }
            if loose.is_empty() {
                return Ok(self);
            }
            // The other rods are shortened. If some cannot get below the radius, their nodes cannot move either.
            let mut linkage = self.layout.linkage(loose.clone(), &placed);
            let blocking = stressed_rods(&mut linkage, loose.len())?;
            self.layout.points = linkage.points.clone();
            if linkage.longest() < self.layout.squared_radius - settings::TIGHT {
                return Ok(self);
            }
            if blocking.is_empty() {
                return Err(Degeneracy::NoStress);
            }
            placed.extend(blocking.iter().flat_map(|&rod| loose[rod]));
            tolerance = settings::ROUGHLY_TIGHT;
        }
    }

    /// The frame of the given rods, of which the first are stressed, polished and made square.
    fn new(mut layout: Layout, rods: &[[usize; 2]], forces: &[f64]) -> Result<Self, Degeneracy> {
        let (mut frame, nodes) = frame_of(&layout, rods, forces.len())?;
        let points: Vec<Vector> = nodes.iter().map(|&node| layout.points[node]).collect();
        let mut root = rough_root(&frame, &points, layout.squared_radius, forces);
        polish(&frame.equations(), &mut root, settings::ROUGHLY_SINGULAR)?;

        // Unknowns that the equations leave free are pinned, and equations that the others imply are spare.
        let (_, determined) = independent_part(&frame, &root);
        let pin = |unknown: usize| Pin {
            unknown,
            numerator: (root[unknown] * settings::PIN_DENOMINATOR as f64).round() as i64,
            denominator: settings::PIN_DENOMINATOR,
        };
        let free = (0..root.len()).filter(|unknown| !determined.contains(unknown));
        frame.pins = free.map(pin).collect();
        let equations = frame.equations();
        let is_root = polish(&equations, &mut root, settings::SINGULAR)? < settings::TIGHT;
        if !is_root {
            return Err(Degeneracy::Inconsistent);
        }
        let (kept, _) = independent_part(&frame, &root);
        let spare = (0..equations.len()).filter(|row| !kept.contains(row));

        for (&node, &[x, y]) in nodes.iter().zip(root.as_chunks().0) {
            layout.points[node] = Vector::new(x, y);
        }
        layout.squared_radius = root[frame.squared_radius()];
        Ok(Self {
            layout,
            nodes,
            frame,
            root,
            spare: spare.collect(),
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
        let mut points = vec![Vector::ONE, Vector::I, -Vector::ONE, -Vector::I];
        points.resize(mesh.nodes(), Vector::ZERO);
        let layout = Layout {
            mesh,
            points,
            squared_radius: 1.0,
        };
        Self::held_at(layout, 1, 1)
    }
}

/// The frame of the rods, without pins, and the layout's node for each of its nodes.
/// Its node 0 is the stressed anchor that lies at (1, 0).
fn frame_of(
    layout: &Layout,
    rods: &[[usize; 2]],
    stressed: usize,
) -> Result<(Frame, Vec<usize>), Degeneracy> {
    let is_anchor = |node: &usize| *node < layout.mesh.anchors();
    let anchors = rods[..stressed].iter().map(|rod| rod[0]).filter(is_anchor);
    let first = anchors.max_by(|&a, &b| layout.points[a].re.total_cmp(&layout.points[b].re));
    let first = first.ok_or(Degeneracy::NoStress)?;
    let mut nodes = rods.concat();
    nodes.sort_by_key(|&node| (node != first, node));
    nodes.dedup();
    let index = |node: usize| nodes.iter().take_while(|&&other| other != node).count();
    let frame = Frame {
        nodes: nodes.len(),
        anchors: nodes.iter().copied().filter(is_anchor).count(),
        rods: rods.iter().map(|rod| rod.map(index)).collect(),
        stressed,
        pins: Vec::new(),
    };
    Ok((frame, nodes))
}

/// The frame's unknowns, in order. An anchor's multiplier balances the pull of its rods along the radius.
fn rough_root(frame: &Frame, points: &[Vector], squared_radius: f64, forces: &[f64]) -> Vec<f64> {
    let mut root: Vec<f64> = points
        .iter()
        .flat_map(|point| [point.re, point.im])
        .collect();
    root.push(squared_radius);
    root.extend(forces);
    for (anchor, _) in frame.multipliers() {
        let own = frame
            .rods
            .iter()
            .zip(forces)
            .filter(|([u, _], _)| *u == anchor);
        let pulls = own.map(|(&[u, v], force)| force * dot(points[u] - points[v], points[u]));
        root.push(pulls.sum());
    }
    root
}

/// The equations and unknowns of a regular square subsystem. Scaling steers what is left out toward the
/// equations of unstressed rods, and away from ordinates, whose pins would not suit the number field.
fn independent_part(frame: &Frame, root: &[f64]) -> (Vec<usize>, Vec<usize>) {
    let mut jacobian = linearise(&frame.equations(), root).1;
    for row in 0..jacobian.rows() {
        let is_unstressed = (frame.stressed..frame.rods.len()).contains(&row);
        for (unknown, entry) in jacobian[row].iter_mut().enumerate() {
            *entry *= match (is_unstressed, frame.is_ordinate(unknown)) {
                (true, true) => settings::UNSTRESSED_SCALE * settings::ORDINATE_SCALE,
                (true, false) => settings::UNSTRESSED_SCALE,
                (false, true) => settings::ORDINATE_SCALE,
                (false, false) => 1.0,
            };
        }
    }
    jacobian.independent(settings::SINGULAR)
}
