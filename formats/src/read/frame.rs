//! Where a file's origin lies, and whether its circles were meant for the rectangle at all. Floats
//! are enough here: the choice is reported, and the verdict is then exact.

use std::fmt;
use std::str::FromStr;

use exact::{Packing, Rectangle, to_f64};

use super::error::{Result, refuse};

/// A circle that reaches this share of a side past a wall was not meant for that rectangle.
const FAR_OUTSIDE: f64 = 1e-3;
/// One circle that reaches this share of a side past a wall is no slip of a search.
const BEYOND_A_SLIP: f64 = 0.1;
const FRAMES: [Frame; 2] = [Frame::Corner, Frame::Centred];

/// The place of the origin in the rectangle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Frame {
    /// The rectangle is [0, W] x [0, H].
    Corner,
    /// The rectangle is [-W/2, W/2] x [-H/2, H/2].
    Centred,
}

impl FromStr for Frame {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        match text.trim().to_lowercase().as_str() {
            "corner" => Ok(Self::Corner),
            "centred" | "centered" | "centre" | "center" => Ok(Self::Centred),
            _ => Err("it must be `corner` or `centred`"),
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Corner => "corner",
            Self::Centred => "centred",
        })
    }
}

/// A packing in floats, as its file has it.
pub(super) struct Sketch {
    sides: [f64; 2],
    circles: Vec<[f64; 3]>,
}

impl Sketch {
    pub fn new(rectangle: &Rectangle, packing: &Packing) -> Self {
        let sides = [&rectangle.width, &rectangle.height].map(to_f64);
        let circles = packing.to_floats();
        Self { sides, circles }
    }

    /// The frame that the coordinates point to.
    pub fn frame(&self, usually_centred: bool, doubts: &mut Vec<String>) -> Result<Frame> {
        let [corner, centred] = FRAMES.map(|frame| self.count_outside(frame, |circle| circle));
        let coordinates = self.circles.iter().flat_map(|&[x, y, _]| [x, y]);
        let least = coordinates.fold(f64::INFINITY, f64::min);
        if least < 0.0 {
            if corner.min(centred) > 0 {
                doubts.push(format!(
                    "neither frame holds every circle: the corner one leaves out {corner}, and the centred one {centred}; --frame chooses"
                ));
            }
            // The corner frame cannot be feasible, but is the better account of one stray circle.
            return Ok(if corner < centred {
                Frame::Corner
            } else {
                Frame::Centred
            });
        }
        if centred == 0 && usually_centred {
            return Ok(Frame::Centred);
        }
        if centred == 0 && least == 0.0 {
            refuse!(
                "the frame is ambiguous: no coordinate is negative, yet the circles fit only around the origin; choose with --frame centred or --frame corner"
            );
        }
        if centred == 0 && corner > 0 {
            doubts.push("the circles would lie inside a centred rectangle; if that is meant, use --frame centred".into());
        }
        Ok(Frame::Corner)
    }

    /// For a unit square that was only assumed. Circles that leave it get a hint, or a refusal if
    /// they are plainly packed in something else.
    pub fn refuse_other_container(
        &self,
        frame: Frame,
        name: Option<&str>,
        doubts: &mut Vec<String>,
    ) -> Result<()> {
        if self.count_outside(frame, |circle| circle) == 0 {
            return Ok(());
        }
        let spans = [0, 1].map(|axis| self.span(axis));
        let [width, height] = spans.map(|[low, high]| high - low);
        let needed = spans.map(|[low, high]| match frame {
            Frame::Corner => high,
            Frame::Centred => 2.0 * high.max(-low),
        });
        let near = |a: f64, b: f64| (a - b).abs() <= FAR_OUTSIDE * width.max(height);
        let is_several = self.circles.len() > 1;
        let has_other_wall = |axis: usize| {
            let touches = |circle: &&[f64; 3]| near(circle[axis] + circle[2], spans[axis][1]);
            let excess = needed[axis] - 1.0;
            let is_no_slip = excess > BEYOND_A_SLIP && (frame == Frame::Corner || is_several);
            is_no_slip || (excess > FAR_OUTSIDE && self.circles.iter().filter(touches).count() > 1)
        };
        let is_anchored = near(needed[0], width) && near(needed[1], height);
        let centres_outside = self.count_outside(frame, |[x, y, _]| [x, y, 0.0]);
        let is_elsewhere = centres_outside > (self.circles.len() / 2).max(1);

        let [across, up] = needed.map(|length| length as f32);
        let within = name.map(|name| format!(" in `{name}`")).unwrap_or_default();
        let need = format!(
            "the file states no rectangle, and the circles{within} need about {across} x {up}"
        );
        let refusal = format!("{need}, so they were not judged in the unit square");
        if is_several && (width + height - 2.0).abs() < 1e-5 && width.min(height) < 1.0 {
            refuse!(
                "{refusal}; their box has perimeter 4, so use --perimeter 4, or else --width and --height"
            );
        }
        if is_elsewhere || (is_anchored && (0..2).any(has_other_wall)) {
            refuse!("{refusal}; give --width and --height, or --perimeter");
        }
        if needed.iter().any(|&length| length > 1.0 + FAR_OUTSIDE) {
            doubts.push(format!("{need}; --width and --height give one"));
        }
        Ok(())
    }

    /// A hint, if circles lie far outside, and would not with the radius in the first column.
    pub fn radius_first(&self) -> Option<String> {
        let fits = |order: fn([f64; 3]) -> [f64; 3]| {
            self.circles.iter().all(|&circle| order(circle)[2] > 0.0)
                && FRAMES
                    .iter()
                    .any(|&frame| self.count_outside(frame, order) == 0)
        };
        let hint = "the circles would lie inside if the radius came first; if it does, use --columns r,x,y";
        (!fits(|circle| circle) && fits(|[r, x, y]| [x, y, r])).then(|| hint.into())
    }

    /// The least and greatest coordinate that a circle reaches.
    fn span(&self, axis: usize) -> [f64; 2] {
        let mut span = [f64::INFINITY, f64::NEG_INFINITY];
        for circle in &self.circles {
            span[0] = span[0].min(circle[axis] - circle[2]);
            span[1] = span[1].max(circle[axis] + circle[2]);
        }
        span
    }

    /// How many circles lie far outside, once each is `read` in some way.
    fn count_outside(&self, frame: Frame, read: fn([f64; 3]) -> [f64; 3]) -> usize {
        let middle = if frame == Frame::Corner { 0.5 } else { 0.0 };
        let is_outside = |circle: &[f64; 3]| {
            let reach = |axis: usize| (circle[axis] - middle * self.sides[axis]).abs() + circle[2];
            (0..2).any(|axis| reach(axis) > self.sides[axis] * (0.5 + FAR_OUTSIDE))
        };
        let circles = self.circles.iter().copied();
        circles.map(read).filter(is_outside).count()
    }
}
