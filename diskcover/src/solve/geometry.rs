//! The certificates of the centres and of coverage, from a contact system.

use dashu_int::IBig;
use num_complex::Complex64;

use super::contacts::Contacts;
use super::newton::{Refiner, linearise};
use crate::algebra::Decimal;
use crate::certificate::{Arc, Centres, Covering, Point, Triangle};
use crate::check::coverage;
use crate::check::root::{BITS, Root};

/// The decimal places of the box's midpoint.
const MIDPOINT_PLACES: usize = 80;
/// The box reaches this power of ten from its midpoint.
const HALF_WIDTH_EXPONENT: i64 = -60;
/// The margin of a covering that intervals alone cannot prove, as a power of ten.
const MARGIN_EXPONENT: i64 = -55;
/// The decimal places of a point that has room to move.
const LOOSE_PLACES: i32 = 17;

/// Certificates that the checker accepts, and the root that it found in them.
pub struct Geometry {
    pub centres: Centres,
    pub covering: Covering,
    pub root: Root,
}

impl Geometry {
    /// Builds and checks both certificates. The covering has a margin if it needs a spare equation.
    pub fn certify(contacts: &Contacts) -> Option<Self> {
        let mesh = &contacts.layout.mesh;
        let point = |node: usize| match contacts.nodes.iter().position(|&other| other == node) {
            Some(index) => Point::Node(index),
            None => {
                let position = contacts.layout.points[node] * 10f64.powi(LOOSE_PLACES);
                Point::At(
                    [position.re, position.im]
                        .map(|x| Decimal::new(x as i64, (-LOOSE_PLACES).into())),
                )
            }
        };
        let centres = enclose(
            contacts,
            (0..mesh.disks)
                .map(|disk| point(mesh.centre(disk)))
                .collect(),
        )?;
        let root = Root::check(&centres).ok()?;
        let triangle = |(face, disks): (usize, &[u8; 3])| Triangle {
            disks: disks.map(usize::from),
            witness: point(mesh.witness(face)),
        };
        let mut covering = Covering {
            margin: None,
            rim: mesh
                .rim
                .iter()
                .enumerate()
                .map(|(anchor, &disk)| Arc {
                    disk: disk.into(),
                    start: point(anchor),
                })
                .collect(),
            triangles: mesh.faces.iter().enumerate().map(triangle).collect(),
        };
        if coverage::check(&root, &covering).is_err() {
            covering.margin = Some(Decimal::new(1, MARGIN_EXPONENT));
            coverage::check(&root, &covering).ok()?;
        }
        Some(Self {
            centres,
            covering,
            root,
        })
    }
}

fn enclose(contacts: &Contacts, centres: Vec<Point>) -> Option<Centres> {
    let equations = contacts.frame.square_system(&contacts.spare);
    let size = contacts.root.len();
    (equations.len() == size).then_some(())?;
    let start: Vec<Complex64> = contacts.root.iter().map(|&x| x.into()).collect();
    let values = Refiner::new(&equations, &start)?.real_at(BITS)?;
    let jacobian = linearise(&equations, &contacts.root).1;
    // Rounding the inverse to this many places changes its product with the Jacobian by under 1/32.
    let inverse_places = jacobian
        .entries()
        .iter()
        .map(|x| x.abs())
        .sum::<f64>()
        .log2() as u8
        + 5;
    let lu = jacobian.lu()?;
    let scaled_unit = |j: usize| {
        (0..size)
            .map(|i| f64::from(i == j) * 2f64.powi(inverse_places.into()))
            .collect::<Vec<_>>()
    };
    let columns: Vec<Vec<f64>> = (0..size).map(|j| lu.solve(&scaled_unit(j))).collect();
    Some(Centres {
        centres,
        frame: contacts.frame.clone(),
        spare: contacts.spare.clone(),
        midpoint: values
            .iter()
            .map(|x| Decimal::nearest(x, &(IBig::ONE << BITS), MIDPOINT_PLACES))
            .collect(),
        half_width: Decimal::new(1, HALF_WIDTH_EXPONENT),
        inverse_places,
        inverse: (0..size)
            .map(|i| {
                columns
                    .iter()
                    .map(|column| column[i].round() as i64)
                    .collect()
            })
            .collect(),
    })
}
