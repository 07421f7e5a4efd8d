//! The formats that packings are written in. A feasible packing stays feasible in each.

use std::path::{Path, PathBuf};

use drawing::Drawing;
use exact::unreduced::{compare, half};
use exact::{Circle, Container, Packing, Rational, Rectangle, full_decimal, full_number};

/// Opens the description of a drawing whose circles keep their digits.
pub(crate) const EXACT_MARK: &str = "sumradii packing 1, ";

/// A layout to write. JSON is exact. The others hold decimals, so a circle with a number such as
/// 1/3 shrinks, by under 3 parts in 10^29.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `{"n", "width", "circles"}`, with `height` unless that is 1, or `{"n", "perimeter", "circles"}`.
    Json,
    /// The columns `x,y,radius`, and the container's sizes unless it is the unit square.
    Csv,
    /// Packomania's submission text: centred, by rising radius.
    Pck,
    /// A [`Drawing`] that keeps every circle's digits.
    Svg,
}

/// A path whose extension names no [`Format`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{} must end in .json, .csv, .pck or .svg, which chooses the format", .0.display())]
pub struct UnknownFormat(PathBuf);

/// Who made a packing, and how. Each format keeps what it has a place for.
#[derive(Debug, Clone, Copy, Default)]
pub struct Signature<'a> {
    /// One line of names, for a `.pck`.
    pub author: Option<&'a str>,
    /// The command that makes the packing again, for JSON.
    pub command: Option<&'a str>,
}

impl Format {
    /// The format that the extension names, in any letter case.
    pub fn of_path(path: &Path) -> Result<Self, UnknownFormat> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("json") => Ok(Self::Json),
            Some("csv") => Ok(Self::Csv),
            Some("pck") => Ok(Self::Pck),
            Some("svg") => Ok(Self::Svg),
            _ => Err(UnknownFormat(path.to_owned())),
        }
    }

    /// The whole file, ending in a newline.
    ///
    /// ```
    /// let instance = exact::Instance::new(1, exact::parse_number("1")?)?;
    /// let (square, grid) = (exact::Rectangle::of(&instance), exact::grid(&instance));
    /// assert_eq!(formats::Format::Csv.write(&square, &grid), "x,y,radius\n0.5,0.5,0.5\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, container: impl Into<Container>, packing: &Packing) -> String {
        self.write_signed(container, packing, Signature::default())
    }

    /// Like [`Self::write`], with a signature.
    pub fn write_signed(
        self,
        container: impl Into<Container>,
        packing: &Packing,
        signature: Signature,
    ) -> String {
        let container = container.into();
        match self {
            Self::Json => json(&container, packing, signature.command),
            Self::Csv => csv(&container, packing),
            Self::Pck => pck(&container, packing, signature.author.unwrap_or("sumradii")),
            Self::Svg => svg(&container, packing),
        }
    }
}

fn json(container: &Container, packing: &Packing, command: Option<&str>) -> String {
    let mut head = format!(r#""n": {}"#, packing.circles.len());
    for (name, size) in sizes(container) {
        if name != "height" || size != "1" {
            head += &format!(r#", "{name}": "{size}""#);
        }
    }
    if let Some(command) = command {
        head += &format!(r#", "command": {}"#, serde_json::Value::from(command));
    }
    let row = |Circle { x, y, r }: &Circle| {
        let [x, y, r] = [x, y, r].map(full_number);
        format!(r#"  ["{x}", "{y}", "{r}"]"#)
    };
    let rows: Vec<_> = packing.circles.iter().map(row).collect();
    format!("{{{head}, \"circles\": [\n{}\n]}}\n", rows.join(",\n"))
}

fn csv(container: &Container, packing: &Packing) -> String {
    let (mut text, mut tail) = ("x,y,radius".to_owned(), String::new());
    // Columns, since a comment would trip the spreadsheets and libraries that CSV is for.
    if !container.is_unit_square() {
        for (name, size) in sizes(container) {
            text += &format!(",{name}");
            tail += &format!(",{size}");
        }
    }
    text.push('\n');
    let rows = decimal_rows(packing).into_iter();
    text.extend(rows.map(|row| format!("{}{tail}\n", row.join(","))));
    text
}

fn pck(container: &Container, packing: &Packing, author: &str) -> String {
    let (rectangle, placed) = placed(container, packing);
    let mut centred = placed.moved(&-half(&rectangle.width), &-half(&rectangle.height));
    centred = in_decimals(&centred);
    centred.circles.sort_by(|a, b| compare(&a.r, &b.r));
    let rows = decimal_rows(&centred);
    let largest = rows.last().map_or("0", |[_, _, r]| r);
    // The layout has no place for a container but the authors' line.
    let mut text = format!("{largest}\n{author}");
    if !container.is_unit_square() {
        text += &format!(", {}", statement(container));
    }
    text.push('\n');
    text.extend(rows.iter().map(|row| row.join(" ") + "\n"));
    text
}

fn svg(container: &Container, packing: &Packing) -> String {
    let (rectangle, placed) = placed(container, packing);
    let description = format!("{EXACT_MARK}{}", statement(container));
    let drawing = Drawing::new(&rectangle, &placed).spelled(decimal_rows(&placed), description);
    format!("{drawing}\n")
}

/// The circles in a rectangle whose corner is the origin. For a perimeter that is their box.
fn placed(container: &Container, packing: &Packing) -> (Rectangle, Packing) {
    if let Container::Rectangle(rectangle) = container {
        return (rectangle.clone(), packing.clone());
    }
    let ([x, y], rectangle) = packing.bounding_box();
    (rectangle, packing.moved(&-x, &-y))
}

fn sizes(container: &Container) -> Vec<(&'static str, String)> {
    match container {
        Container::Rectangle(Rectangle { width, height }) => {
            vec![
                ("width", full_number(width)),
                ("height", full_number(height)),
            ]
        }
        Container::Perimeter(perimeter) => vec![("perimeter", full_number(perimeter))],
    }
}

fn statement(container: &Container) -> String {
    let parts = sizes(container)
        .into_iter()
        .map(|(name, size)| format!("{name} = {size}"));
    parts.collect::<Vec<_>>().join(", ")
}

fn decimal_rows(packing: &Packing) -> Vec<[String; 3]> {
    let row = |Circle { x, y, r }: &Circle| [x, y, r].map(full_number);
    in_decimals(packing).circles.iter().map(row).collect()
}

/// Replaces each circle that decimals cannot spell with one just inside it.
fn in_decimals(packing: &Packing) -> Packing {
    let places = packing.ample_places();
    let is_decimal = |number: &Rational| full_decimal(number, usize::MAX).is_some();
    let circle = |circle: &Circle| {
        if [&circle.x, &circle.y, &circle.r]
            .into_iter()
            .all(is_decimal)
        {
            circle.clone()
        } else {
            circle.within_decimals(places)
        }
    };
    Packing {
        circles: packing.circles.iter().map(circle).collect(),
    }
}
