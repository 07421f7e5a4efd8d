//! Between a user's exact container and the search's floats, whose rectangle has height 1.

use anyhow::{Result, ensure};
use exact::{
    Allowance, Circle, Container, Instance, Packing, Rational, Rectangle, grid, snap, to_f64,
};
use search::Shaped;

/// A free shape's height is cut to a whole number of these.
const HEIGHT_STEPS: f64 = 1e15;
/// More than the rounding of a snapped centre and radius together.
const SNAP_MARGIN: f64 = 3e-16;

/// n circles, and what must hold them.
pub struct Arena {
    pub n: usize,
    pub container: Container,
}

impl Arena {
    pub fn new(n: usize, container: Container) -> Result<Self> {
        let arena = Self { n, container };
        ensure!(
            search::WIDTHS.contains(&to_f64(&arena.ratio())),
            "the rectangle's sides must be within 20 times of each other"
        );
        Ok(arena)
    }

    /// The width over the height; 1 for a free shape.
    pub fn ratio(&self) -> Rational {
        let Rectangle { width, height } = self.rectangle();
        width / height
    }

    /// The rectangle, or the square that has the perimeter.
    fn rectangle(&self) -> Rectangle {
        match &self.container {
            Container::Rectangle(rectangle) => rectangle.clone(),
            Container::Perimeter(perimeter) => {
                let side = perimeter / Rational::from_integer(4.into());
                let (width, height) = (side.clone(), side);
                Rectangle { width, height }
            }
        }
    }

    /// The circles in their rectangle, whose corner is the origin. A free shape takes their box.
    fn place(&self, packing: &Packing) -> (Rectangle, Packing) {
        let Container::Perimeter(perimeter) = &self.container else {
            return (self.rectangle(), packing.clone());
        };
        let ([x, y], Rectangle { height, .. }) = packing.bounding_box();
        let width = perimeter / Rational::from_integer(2.into()) - &height;
        (Rectangle { width, height }, packing.moved(&-x, &-y))
    }

    pub fn to_floats(&self, packing: &Packing) -> Result<Shaped> {
        let (Rectangle { width, height }, placed) = self.place(packing);
        let (width, height) = (to_f64(&width), to_f64(&height));
        let scale = |circle: &[f64; 3]| circle.map(|length| length / height);
        let circles = Vec::from_iter(placed.to_floats().iter().map(scale));
        ensure!(
            circles
                .as_flattened()
                .iter()
                .all(|length| length.is_finite())
                && search::WIDTHS.contains(&(width / height)),
            "the circles lie far outside the rectangle"
        );
        Ok(Shaped {
            width: width / height,
            circles,
            work: 0,
        })
    }

    /// An exactly feasible packing, a hair smaller than the floats.
    pub fn to_exact(&self, shaped: &Shaped) -> Result<(Rectangle, Packing)> {
        let unit = self.rectangle();
        let (rectangle, packing) = match self.container {
            Container::Rectangle(_) => {
                let snapped = snap(&self.ratio(), &shaped.circles)?.to_packing();
                (unit.clone(), snapped)
            }
            Container::Perimeter(_) => {
                let (Rectangle { width, height }, snapped) = snap_to_perimeter_4(shaped)?;
                let (width, height) = (width * &unit.height, height * &unit.height);
                (Rectangle { width, height }, snapped)
            }
        };
        let packing = scaled(&packing, &unit.height);
        let in_rectangle = exact::survey(&rectangle, &packing)?.feasible();
        ensure!(in_rectangle, "a packing did not pass the exact check");
        Ok((rectangle, packing))
    }

    /// Whether a user's packing is an answer as it stands.
    pub fn accepts(&self, packing: &Packing) -> bool {
        let survey = || self.container.survey(packing, &mut Allowance::default());
        packing.circles.len() == self.n && survey().is_ok_and(|found| found.feasible())
    }

    /// The local optimum near `packing`, which may overlap. A feasible one never comes back worse.
    pub fn polish(&self, packing: &Packing) -> Result<(Rectangle, Packing)> {
        let mut shaped = self.to_floats(packing)?;
        shaped.circles = search::polish(shaped.width, &shaped.circles)?;
        let polished = self.to_exact(&shaped)?;
        let stands = self.accepts(packing) && packing.sum() >= polished.1.sum();
        Ok(if stands {
            self.place(packing)
        } else {
            polished
        })
    }

    pub fn grid(&self) -> Result<(Rectangle, Packing)> {
        let instance = Instance::up_to(search::MAX_CIRCLES, self.n, self.ratio())?;
        let rectangle = self.rectangle();
        let packing = scaled(&grid(&instance), &rectangle.height);
        Ok((rectangle, packing))
    }
}

/// The longer side lies along x, so that the rectangle fits into one of height 1, as `snap` needs.
fn snap_to_perimeter_4(Shaped { width, circles, .. }: &Shaped) -> Result<(Rectangle, Packing)> {
    let steps = (2.0 * width.min(1.0) / (1.0 + width) * HEIGHT_STEPS).floor();
    let height = steps / HEIGHT_STEPS;
    let fitted = |circle: &[f64; 3]| {
        let [x, y, r] = circle.map(|length| length * height / width.min(1.0));
        let (x, y) = if *width < 1.0 { (y, x) } else { (x, y) };
        [x, y, r.min(height - y - SNAP_MARGIN)]
    };
    let circles = Vec::from_iter(circles.iter().map(fitted));
    let height = Rational::new((steps as i64).into(), (HEIGHT_STEPS as i64).into());
    let width = Rational::from_integer(2.into()) - &height;
    let packing = snap(&width, &circles)?.to_packing();
    Ok((Rectangle { width, height }, packing))
}

fn scaled(packing: &Packing, factor: &Rational) -> Packing {
    let circle = |Circle { x, y, r }: &Circle| Circle {
        x: x * factor,
        y: y * factor,
        r: r * factor,
    };
    Packing {
        circles: packing.circles.iter().map(circle).collect(),
    }
}
