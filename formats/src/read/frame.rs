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
        let [corner, centred] = [Frame::Corner, Frame::Centred].map(|frame| {
            let is_outside = |circle: &&[f64; 3]| self.is_far_outside(circle, frame);
            self.circles.iter().filter(is_outside).count()
        });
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
        if !self
            .circles
            .iter()
            .any(|circle| self.is_far_outside(circle, frame))
        {
            return Ok(());
        }
        let [across, up] = [0, 1].map(|axis| self.span(axis));
        let [width, height] = [across, up].map(|[low, high]| high - low);
        let reach = |[low, high]: [f64; 2]| match frame {
            Frame::Corner => high,
            Frame::Centred => 2.0 * high.max(-low),
        };
        let needed = [across, up].map(reach);
        let near = |a: f64, b: f64| (a - b).abs() <= FAR_OUTSIDE * width.max(height);

        let fills_perimeter = self.circles.len() > 1
            && (width + height - 2.0).abs() < 1e-5
            && width.min(height) < 1.0;
        let is_anchored = near(needed[0], width) && near(needed[1], height);
        let has_other_wall = [(0, across[1]), (1, up[1])]
            .into_iter()
            .any(|(axis, wall)| {
                let touching = self
                    .circles
                    .iter()
                    .filter(|circle| near(circle[axis] + circle[2], wall));
                let excess = needed[axis] - 1.0;
                excess > FAR_OUTSIDE
                    && (touching.count() > 1
                        || (excess > BEYOND_A_SLIP
                            && (frame == Frame::Corner || self.circles.len() > 1)))
            });
        let outside = self
            .circles
            .iter()
            .filter(|&&[x, y, _]| self.is_far_outside(&[x, y, 0.0], frame));
        let is_elsewhere = outside.count() > (self.circles.len() / 2).max(1);

        let [across, up] = needed.map(|length| length as f32);
        let circles = name.map_or("its circles".into(), |name| {
            format!("the circles in `{name}`")
        });
        let need =
            format!("the file states no rectangle, and {circles} need about {across} x {up}");
        if fills_perimeter {
            refuse!(
                "{need}, so they were not judged in the unit square; their box has perimeter 4, so use --perimeter 4, or else --width and --height"
            );
        }
        if (is_anchored && has_other_wall) || is_elsewhere {
            refuse!(
                "{need}, so they were not judged in the unit square; give --width and --height, or --perimeter"
            );
        }
        if needed.iter().any(|&length| length > 1.0 + FAR_OUTSIDE) {
            doubts.push(format!("{need}; --width and --height give one"));
        }
        Ok(())
    }

    /// A hint, if circles lie far outside, and would not with the radius in the first column.
    pub fn radius_first(&self) -> Option<String> {
        let fits = |[x, y, r]: [usize; 3]| {
            let is_inside = |circle: &[f64; 3], frame| {
                circle[r] > 0.0 && !self.is_far_outside(&[circle[x], circle[y], circle[r]], frame)
            };
            let holds_all = |frame| self.circles.iter().all(|circle| is_inside(circle, frame));
            holds_all(Frame::Corner) || holds_all(Frame::Centred)
        };
        let hint = "the circles would lie inside if the radius came first; if it does, use --columns r,x,y";
        (!fits([0, 1, 2]) && fits([1, 2, 0])).then(|| hint.into())
    }

    /// The least and greatest coordinate that a circle reaches.
    fn span(&self, axis: usize) -> [f64; 2] {
        let widen = |[low, high]: [f64; 2], circle: &[f64; 3]| {
            [
                low.min(circle[axis] - circle[2]),
                high.max(circle[axis] + circle[2]),
            ]
        };
        self.circles
            .iter()
            .fold([f64::INFINITY, f64::NEG_INFINITY], widen)
    }

    fn is_far_outside(&self, circle: &[f64; 3], frame: Frame) -> bool {
        (0..2).any(|axis| {
            let middle = match frame {
                Frame::Corner => self.sides[axis] / 2.0,
                Frame::Centred => 0.0,
            };
            (circle[axis] - middle).abs() + circle[2] > self.sides[axis] * (0.5 + FAR_OUTSIDE)
        })
    }
}
