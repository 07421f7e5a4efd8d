//! The certificates of the centres and of coverage, from a contact system.

use checker::algebra::Decimal;
use checker::certificate::{Arc, Centres, Covering, Point, Triangle};
use checker::check::coverage;
use checker::check::root::{BITS, Root};
use dashu_int::IBig;
use num_complex::Complex64;

use super::contacts::{Contacts, Degeneracy};
use super::newton::{Refiner, Singular, linearise};
use crate::settings::certificate::{HALF_WIDTH_EXPONENT, LOOSE_PLACES, MIDPOINT_PLACES};

/// Certificates that the checker accepts, and the root that it found in them.
pub struct Geometry {
    pub centres: Centres,
    pub covering: Covering,
    pub root: Root,
}

impl Geometry {
    /// Builds and checks both certificates. The covering has a margin if it needs a spare equation.
    pub fn certify(contacts: &Contacts) -> Result<Self, Degeneracy> {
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
        let centres = (0..mesh.disks).map(|disk| point(mesh.centre(disk)));
        let centres = enclose(contacts, centres.collect())?;
        let root = Root::check(&centres)?;
        let triangle = |(face, disks): (usize, &[u8; 3])| Triangle {
            disks: disks.map(usize::from),
            witness: point(mesh.witness(face)),
        };
        let arc = |(anchor, &disk): (usize, &u8)| Arc {
            disk: disk.into(),
            start: point(anchor),
        };
        let mut covering = Covering {
            margin: None,
            rim: mesh.rim.iter().enumerate().map(arc).collect(),
            triangles: mesh.faces.iter().enumerate().map(triangle).collect(),
        };
        if coverage::check(&root, &covering).is_err() {
            covering.margin = Some(coverage::max_margin());
            coverage::check(&root, &covering)?;
        }
        Ok(Self {
            centres,
            covering,
            root,
        })
    }
}

/// A box about the root, with the approximate inverse of the Jacobian that the Krawczyk test needs.
fn enclose(contacts: &Contacts, centres: Vec<Point>) -> Result<Centres, Singular> {
    let equations = contacts.frame.square_system(&contacts.spare);
    let size = contacts.root.len();
    if equations.len() != size {
        return Err(Singular);
    }
    let start: Vec<Complex64> = contacts.root.iter().map(|&x| x.into()).collect();
    let values = Refiner::new(&equations, &start)?.at(BITS)?;
    let jacobian = linearise(&equations, &contacts.root).1;
    // Rounding the inverse to this many places changes its product with the Jacobian by under 1/32.
    let norm: f64 = jacobian.entries().iter().map(|x| x.abs()).sum();
    let inverse_places = norm.log2() as u8 + 5;
    let lu = jacobian.lu().ok_or(Singular)?;
    let scaled_unit = |j: usize| {
        (0..size)
            .map(|i| f64::from(i == j) * 2f64.powi(inverse_places.into()))
            .collect::<Vec<_>>()
    };
    let columns: Vec<Vec<f64>> = (0..size).map(|j| lu.solve(&scaled_unit(j))).collect();
    let row = |i: usize| columns.iter().map(move |column| column[i].round() as i64);
    Ok(Centres {
        centres,
        frame: contacts.frame.clone(),
        spare: contacts.spare.clone(),
        midpoint: values
            .iter()
            .map(|x| Decimal::nearest(&x.re, &(IBig::ONE << BITS), MIDPOINT_PLACES))
            .collect(),
        half_width: Decimal::new(1, HALF_WIDTH_EXPONENT),
        inverse_places,
        inverse: (0..size).map(|i| row(i).collect()).collect(),
    })
}
