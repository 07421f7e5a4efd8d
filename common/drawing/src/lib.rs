//! A packing as SVG, to scale and with its contacts.

mod contacts;

use std::collections::HashSet;
use std::fmt;

use exact::{Packing, Rectangle, to_f64};
use svg::node::Text;
use svg::node::element::{Circle, Description, Group, Path, Rectangle as Rect};
use svg::{Document, Node};

pub use contacts::{Contact, contacts};

/// A gap or overlap under this share of the shorter side is drawn as a contact.
const TOUCHING: f64 = 1e-7;
/// The longer side, in pixels.
const SIZE: f64 = 800.0;
/// The border, in pixels.
const MARGIN: f64 = 8.0;

/// A picture of a packing. Its `Display` form is an SVG document with no style sheet or script.
///
/// A page can restyle the classes `walls`, `circles`, `contacts` and `marked`.
///
/// ```
/// let instance = exact::Instance::new(4, exact::parse_number("3/2")?)?;
/// let (rectangle, grid) = (exact::Rectangle::of(&instance), exact::grid(&instance));
/// let svg = drawing::Drawing::new(&rectangle, &grid).marking([0]).to_string();
/// assert_eq!(svg.matches("<circle").count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Drawing<'a> {
    rectangle: &'a Rectangle,
    packing: &'a Packing,
    marked: HashSet<usize>,
    digits: Option<Vec<[String; 3]>>,
    description: Option<String>,
}

impl<'a> Drawing<'a> {
    /// A drawing with only the digits that a screen can show.
    pub fn new(rectangle: &'a Rectangle, packing: &'a Packing) -> Self {
        Self {
            rectangle,
            packing,
            marked: HashSet::new(),
            digits: None,
            description: None,
        }
    }

    /// Draws these circles, counted from 0, as being at fault.
    pub fn marking(mut self, circles: impl IntoIterator<Item = usize>) -> Self {
        self.marked.extend(circles);
        self
    }

    /// Spells each circle's x, y and r as in `digits`, so that the drawing can be read back.
    pub fn spelled(mut self, digits: Vec<[String; 3]>, description: String) -> Self {
        (self.digits, self.description) = (Some(digits), Some(description));
        self
    }

    fn circles(&self, floats: &[[f64; 3]], pen: &Pen) -> Group {
        let rows = if let Some(digits) = &self.digits {
            digits.clone()
        } else {
            // A radius that is not positive would not be drawn at all.
            let shown = |r: f64| if r > 0.0 { r } else { pen.line * 3.0 };
            let row = |&[x, y, r]: &[f64; 3]| [x, y, shown(r)].map(|length| pen.number(length));
            floats.iter().map(row).collect()
        };
        let mut group = Group::new()
            .set("class", "circles")
            .set("fill", "#cfe3f7")
            .set("fill-opacity", "0.8")
            .set("stroke", "#2f6db3");
        for (index, [x, y, r]) in rows.into_iter().enumerate() {
            let mut circle = Circle::new().set("cx", x).set("cy", y).set("r", r);
            if self.marked.contains(&index) {
                circle = circle.set("class", "marked").set("fill", "#f58f86");
                circle = circle.set("stroke", "#c22a1e");
            }
            group.append(circle);
        }
        group
    }
}

impl fmt::Display for Drawing<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = [&self.rectangle.width, &self.rectangle.height].map(to_f64);
        let (pen, floats) = (Pen::new(width, height), self.packing.to_floats());
        let walls = Rect::new()
            .set("class", "walls")
            .set("width", pen.number(width))
            .set("height", pen.number(height))
            .set("fill", "#fff")
            .set("stroke", "#1c2430");
        let segment = |ends: [[f64; 2]; 2]| {
            let [from, to] = ends.map(|point| point.map(|length| pen.number(length)).join(" "));
            format!("M{from} {to}")
        };
        let segments = contacts([width, height], &floats, TOUCHING * width.min(height))
            .into_iter()
            .map(segment);
        let contacts = Path::new()
            .set("class", "contacts")
            .set("d", segments.collect::<String>())
            .set("fill", "none")
            .set("stroke", "#d9730d")
            .set("stroke-linecap", "round");

        let scale = SIZE / width.max(height);
        let [across, down] = [width, height].map(|side| (side * scale + 2.0 * MARGIN).round());
        let upright = format!(
            "translate({MARGIN} {}) scale({scale} -{scale})",
            down - MARGIN
        );
        let picture = Group::new()
            .set("transform", upright)
            .set("stroke-width", pen.number(pen.line))
            .add(walls)
            .add(self.circles(&floats, &pen))
            .add(contacts);
        let mut document = Document::new().set("viewBox", (0, 0, across, down));
        if let Some(description) = &self.description {
            document.append(Description::new().add(Text::new(description)));
        }
        document.add(picture).fmt(formatter)
    }
}

/// The line width and the decimals that suit a rectangle.
struct Pen {
    line: f64,
    places: usize,
}

impl Pen {
    fn new(width: f64, height: f64) -> Self {
        let line = (width.max(height) / 400.0).min(width.min(height) / 100.0);
        let places = (2.0 - line.log10()).clamp(0.0, 40.0) as usize;
        Self { line, places }
    }

    fn number(&self, length: f64) -> String {
        format!("{length:.0$}", self.places)
    }
}
