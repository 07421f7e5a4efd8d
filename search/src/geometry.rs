//! Working units: a centred container in which the mean radius is about 1, whatever the instance.

use crate::settings::AREA_PER_CIRCLE;
use crate::{Error, MAX_CIRCLES, Problem, WIDTHS};

/// A circle's `[x, y, r]`. In the public interface, it lies in the W x 1 rectangle, with the origin
/// at a corner.
pub type Circle = [f64; 3];

pub fn sum_of_radii(circles: &[Circle]) -> f64 {
    circles.iter().map(|[_, _, r]| r).sum()
}

pub fn unit_vector(angle: f32) -> (f32, f32) {
    (libm::cosf(angle), libm::sinf(angle))
}

/// A circle in working units, at the precision of the descent.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Disk {
    pub x: f32,
    pub y: f32,
    pub r: f32,
}

/// The rectangle in working units, and the number of circles that it must hold.
#[derive(Debug, Clone, Copy)]
pub struct Container {
    pub n: usize,
    pub half_width: f32,
    pub half_height: f32,
    /// Working units in the rectangle's height.
    pub scale: f64,
    /// The rectangle's own width.
    pub width: f64,
}

impl Container {
    pub fn new(Problem { n, width }: Problem) -> Result<Self, Error> {
        if !(1..=MAX_CIRCLES).contains(&n) {
            return Err(Error::Circles(n));
        }
        if !WIDTHS.contains(&width) {
            return Err(Error::Width(width));
        }
        let scale = (AREA_PER_CIRCLE * n as f64 / width).sqrt();
        let (half_width, half_height) = ((scale * width / 2.0) as f32, (scale / 2.0) as f32);
        Ok(Self {
            n,
            half_width,
            half_height,
            scale,
            width,
        })
    }

    /// Half of the width and half of the height, at full precision.
    pub fn half_sides(&self) -> (f64, f64) {
        (self.scale * self.width / 2.0, self.scale / 2.0)
    }

    /// 0 for x, and 1 for y.
    pub fn long_axis(&self) -> usize {
        usize::from(self.width < 1.0)
    }

    pub fn is_square(&self) -> bool {
        self.half_width == self.half_height
    }

    /// The distance from a point to the nearest wall, negative outside.
    pub fn wall_gap(&self, x: f32, y: f32) -> f32 {
        (self.half_width - x.abs()).min(self.half_height - y.abs())
    }

    /// Moves a centre at least `margin` inside the walls, or to the midline of a narrower container.
    pub fn confine(&self, disk: &mut Disk, margin: f32) {
        let within = |at: f32, half: f32| at.abs().min((half - margin).max(0.0)).copysign(at);
        disk.x = within(disk.x, self.half_width);
        disk.y = within(disk.y, self.half_height);
    }

    pub fn to_working(self, [x, y, r]: Circle) -> Circle {
        [x - self.width / 2.0, y - 0.5, r].map(|length| length * self.scale)
    }

    pub fn to_rectangle(self, mut working: Vec<Circle>) -> Vec<Circle> {
        for circle in &mut working {
            let [x, y, r] = circle.map(|length| length / self.scale);
            *circle = [x + self.width / 2.0, y + 0.5, r];
        }
        working
    }

    pub fn to_disks(self, circles: &[Circle]) -> Vec<Disk> {
        let disk = |&circle| {
            let [x, y, r] = self.to_working(circle).map(|length| length as f32);
            Disk { x, y, r }
        };
        circles.iter().map(disk).collect()
    }
}

impl Disk {
    pub fn new(x: f32, y: f32, r: f32) -> Self {
        Self { x, y, r }
    }

    pub fn transposed(self) -> Self {
        Self::new(self.y, self.x, self.r)
    }

    /// How far the centre lies along a unit vector.
    pub fn along(&self, (cos, sin): (f32, f32)) -> f32 {
        self.x * cos + self.y * sin
    }

    pub fn moved(self, (cos, sin): (f32, f32), step: f32) -> Self {
        Self::new(self.x + step * cos, self.y + step * sin, self.r)
    }

    pub fn widened(&self) -> Circle {
        [self.x, self.y, self.r].map(f64::from)
    }
}
