//! Where a file's origin lies. Floats are enough here: the choice is reported, and the verdict is
//! then exact.

use std::fmt;
use std::str::FromStr;

use exact::{Circle, Packing, Rectangle, to_f64};
use num_traits::{Signed, Zero};

use super::Origin;
use super::error::{Result, refuse};

/// A circle that reaches this share of a side past a wall was not meant for that rectangle.
const FAR_OUTSIDE: f64 = 1e-3;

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

pub(super) fn infer(
    rectangle: &Rectangle,
    packing: &Packing,
    usually_centred: bool,
    doubts: &mut Vec<String>,
) -> Result<(Frame, Origin)> {
    let (sides, circles) = (sides(rectangle), packing.to_floats());
    let outside = |frame| {
        let is_outside = |circle: &&[f64; 3]| is_far_outside(sides, circle, frame);
        circles.iter().filter(is_outside).count()
    };
    let (corner, centred) = (outside(Frame::Corner), outside(Frame::Centred));
    let coordinates = || {
        packing
            .circles
            .iter()
            .flat_map(|Circle { x, y, .. }| [x, y])
    };
    if coordinates().any(Signed::is_negative) {
        // The corner frame cannot be feasible, but is the better account of one stray circle.
        let frame = if corner < centred {
            Frame::Corner
        } else {
            Frame::Centred
        };
        if corner.min(centred) > 0 {
            doubts.push(format!(
                "neither frame holds every circle: the corner one leaves out {corner}, and the centred one {centred}; --frame chooses"
            ));
        }
        return Ok((frame, Origin::Inferred));
    }
    if centred == 0 && usually_centred {
        return Ok((Frame::Centred, Origin::Inferred));
    }
    if centred == 0 && coordinates().any(Zero::is_zero) {
        refuse!(
            "the frame is ambiguous: no coordinate is negative, yet the circles fit only around the origin; choose with --frame centred or --frame corner"
        );
    }
    if centred == 0 && corner > 0 {
        doubts.push("the circles would lie inside a centred rectangle; if that is meant, use --frame centred".into());
    }
    Ok((Frame::Corner, Origin::Inferred))
}

/// A hint, if the circles reach well past the far sides of a rectangle that was only assumed.
pub(super) fn room_needed(
    rectangle: &Rectangle,
    packing: &Packing,
    frame: Frame,
) -> Option<String> {
    let (sides, circles) = (sides(rectangle), packing.to_floats());
    let needed = [0, 1].map(|axis| {
        let reach = |circle: &[f64; 3]| match frame {
            Frame::Corner => circle[axis] + circle[2],
            Frame::Centred => 2.0 * (circle[axis].abs() + circle[2]),
        };
        circles.iter().map(reach).fold(0.0, f64::max)
    });
    let [across, up] = needed.map(|length| length as f32);
    (0..2).any(|axis| needed[axis] > sides[axis] * (1.0 + FAR_OUTSIDE)).then(|| {
        format!("the file states no rectangle, and its circles need about {across} x {up}; --width and --height give one")
    })
}

/// A hint, if circles lie far outside, and would not with the radius in the first column.
pub(super) fn radius_first(rectangle: &Rectangle, packing: &Packing) -> Option<String> {
    let (sides, circles) = (sides(rectangle), packing.to_floats());
    let turned: Vec<_> = circles.iter().map(|&[r, x, y]| [x, y, r]).collect();
    let fits = |circles: &[[f64; 3]]| {
        [Frame::Corner, Frame::Centred].into_iter().any(|frame| {
            let is_inside =
                |circle: &[f64; 3]| circle[2] > 0.0 && !is_far_outside(sides, circle, frame);
            circles.iter().all(is_inside)
        })
    };
    (!fits(&circles) && fits(&turned)).then(|| {
        "the circles would lie inside if the radius came first; if it does, use --columns r,x,y"
            .into()
    })
}

fn sides(rectangle: &Rectangle) -> [f64; 2] {
    [&rectangle.width, &rectangle.height].map(to_f64)
}

fn is_far_outside(sides: [f64; 2], circle: &[f64; 3], frame: Frame) -> bool {
    (0..2).any(|axis| {
        let middle = match frame {
            Frame::Corner => sides[axis] / 2.0,
            Frame::Centred => 0.0,
        };
        (circle[axis] - middle).abs() + circle[2] > sides[axis] * (0.5 + FAR_OUTSIDE)
    })
}
