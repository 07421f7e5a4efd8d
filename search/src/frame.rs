//! Working units: a centred box in which the mean radius is about 1, whatever the instance.

/// A circle's `[x, y, r]` in the W x 1 rectangle, with the origin at a corner.
pub type Circle = [f64; 3];

/// The box's area for each circle. A hexagonal lattice of unit circles takes 3.46.
const AREA_PER_CIRCLE: f64 = 3.75;

/// `n` circles in a `width` x 1 rectangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Problem {
    /// From 1 to [`MAX_CIRCLES`](crate::MAX_CIRCLES).
    pub n: usize,
    /// Above 0.
    pub width: f64,
}

/// A circle in working units.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Disk {
    pub x: f32,
    pub y: f32,
    pub r: f32,
}

/// The box in working units.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    pub n: usize,
    pub half_width: f32,
    pub half_height: f32,
    /// Working units in the rectangle's height.
    pub scale: f64,
    /// The rectangle's own width.
    pub width: f64,
}

impl Frame {
    pub fn new(Problem { n, width }: Problem) -> Self {
        assert!(
            (1..=crate::MAX_CIRCLES).contains(&n) && width > 0.0,
            "no search for n = {n}, W = {width}"
        );
        let scale = (AREA_PER_CIRCLE * n as f64 / width).sqrt();
        let (half_width, half_height) = ((scale * width / 2.0) as f32, (scale / 2.0) as f32);
        Self {
            n,
            half_width,
            half_height,
            scale,
            width,
        }
    }

    pub fn is_square(&self) -> bool {
        self.half_width == self.half_height
    }

    /// The same box turned by a quarter.
    pub fn transposed(self) -> Self {
        Self {
            half_width: self.half_height,
            half_height: self.half_width,
            ..self
        }
    }

    /// The distance from a point to the nearest wall, negative outside.
    pub fn wall_gap(&self, x: f32, y: f32) -> f32 {
        (self.half_width - x.abs()).min(self.half_height - y.abs())
    }

    /// The nearest place at least `margin` inside the walls, or on the midline of a narrower box.
    pub fn confine(&self, disk: Disk, margin: f32) -> Disk {
        let within =
            |value: f32, half: f32| value.abs().min((half - margin).max(0.0)).copysign(value);
        Disk {
            x: within(disk.x, self.half_width),
            y: within(disk.y, self.half_height),
            ..disk
        }
    }

    pub fn to_working(self, [x, y, r]: Circle) -> [f64; 3] {
        [x - self.width / 2.0, y - 0.5, r].map(|length| length * self.scale)
    }

    pub fn to_disks(self, circles: &[Circle]) -> Vec<Disk> {
        let disk = |&circle| {
            let [x, y, r] = self.to_working(circle).map(|length| length as f32);
            Disk { x, y, r }
        };
        circles.iter().map(disk).collect()
    }

    pub fn to_circle(self, working: [f64; 3]) -> Circle {
        let [x, y, r] = working.map(|length| length / self.scale);
        [x + self.width / 2.0, y + 0.5, r]
    }
}

impl Disk {
    pub fn transposed(self) -> Self {
        Self {
            x: self.y,
            y: self.x,
            ..self
        }
    }

    /// How far the centre lies along a unit vector.
    pub fn along(&self, (cos, sin): (f32, f32)) -> f32 {
        self.x * cos + self.y * sin
    }

    pub fn advance(&mut self, (cos, sin): (f32, f32), step: f32) {
        self.x += step * cos;
        self.y += step * sin;
    }

    pub fn widened(&self) -> [f64; 3] {
        [self.x, self.y, self.r].map(f64::from)
    }
}
