//! A packing as a layout found it, and the step that makes it exact.

use exact::unreduced::half;
use exact::{Circle, Container, Packing, Rational, Rectangle, full_number};
use num_traits::{One, Signed};

use super::cell::Cell;
use super::error::{Result, refuse, shown};
use super::facts::{Fact, Facts};
use super::frame::{Frame, Sketch};
use super::keys::{Key, Role};
use super::limits::Tally;
use super::{Claim, DecidedBy, Entry, Options};

/// More notes than this would bury the verdict.
const MOST_NOTES: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Draft<'a> {
    pub name: Option<String>,
    pub rows: Vec<[Cell<'a>; 3]>,
    pub facts: Facts<'a>,
    /// The layout is one of Packomania's, which are centred.
    pub usually_centred: bool,
    /// Nothing but its shape says that it is a packing, so it yields to any other.
    pub unlikely: bool,
    pub notes: Vec<String>,
    pub doubts: Vec<String>,
}

impl<'a> Draft<'a> {
    pub fn new(rows: Vec<[Cell<'a>; 3]>) -> Self {
        Self {
            rows,
            ..Self::default()
        }
    }

    /// Takes the container from a circle that repeats it, in cells that the `keys` name.
    pub fn state_sizes<'c>(
        &mut self,
        keys: &[Key],
        cells: impl Iterator<Item = Option<&'c Cell<'a>>>,
    ) where
        'a: 'c,
    {
        for (key, cell) in keys.iter().zip(cells) {
            if let (Some(role), Some(cell)) = (key.role, cell)
                && role.is_size()
                && key.tag.is_empty()
                && !cell.text.is_empty()
            {
                self.facts.state(role, "", cell.clone());
            }
        }
    }

    pub fn note_unread(&mut self, text: &str, line: u32) {
        self.notes.push(format!(
            "line {line}, `{}`, was not read as a circle",
            shown(text)
        ));
    }

    /// The draft is the `number`th of `count` in its file.
    pub fn into_entry(
        mut self,
        number: usize,
        count: usize,
        options: &Options,
        digits: &mut Tally,
    ) -> Result<Entry> {
        if self.notes.len() > MOST_NOTES {
            let more = self.notes.split_off(MOST_NOTES).len();
            self.notes.push(format!("and {more} more"));
        }
        let (container, container_decided_by) = self.container(options)?;
        let mut packing = self.packing(&container, digits)?;
        let mut frame = None;
        if let Container::Rectangle(rectangle) = &container {
            let is_assumed = container_decided_by == DecidedBy::Default;
            frame = Some(self.frame(rectangle, is_assumed, &packing, options)?);
            if let Some((Frame::Centred, _)) = frame {
                packing = packing.moved(&half(&rectangle.width), &half(&rectangle.height));
            }
        }
        let claim = self.facts.get(Role::Claim).map(|claim| {
            let key = claim.name.clone();
            claim.value.number(&key).map(|sum| Claim { key, sum })
        });
        Ok(Entry {
            number,
            count,
            name: self.name,
            container,
            container_decided_by,
            packing,
            frame,
            claim: claim.transpose()?,
            notes: self.notes,
            doubts: self.doubts,
        })
    }

    /// Options override the file. In either, a perimeter overrides the sides, which then only tell
    /// the shape that the author reached.
    fn container(&mut self, options: &Options) -> Result<(Container, DecidedBy)> {
        let has_sides = self
            .facts
            .get(Role::Width)
            .or(self.facts.get(Role::Height))
            .is_some();
        // A rectangle around a circle has a perimeter of 8 r or more. A column may give its own.
        let is_circles_own = |fact: &Fact| {
            fact.name.is_empty() && fact.value.float() < 7.0 * self.rows[0][2].float()
        };
        let has_perimeter = self
            .facts
            .get(Role::Perimeter)
            .is_some_and(|fact| !is_circles_own(fact));
        let chooses_sides = options.width.is_some() || options.height.is_some();
        if options.perimeter.is_some() || (has_perimeter && !chooses_sides) {
            if has_sides {
                self.notes
                    .push("the perimeter overrides the file's width and height".into());
            }
            let (perimeter, decided_by) =
                self.size(Role::Perimeter, "perimeter", &options.perimeter)?;
            return Ok((Container::Perimeter(perimeter), decided_by));
        }
        if has_perimeter {
            self.notes
                .push("the rectangle overrides the file's perimeter".into());
        }
        let (width, width_by) = self.size(Role::Width, "width", &options.width)?;
        let (height, height_by) = self.size(Role::Height, "height", &options.height)?;
        Ok((
            Container::Rectangle(Rectangle { width, height }),
            width_by.max(height_by),
        ))
    }

    fn size(
        &mut self,
        role: Role,
        name: &str,
        option: &Option<Rational>,
    ) -> Result<(Rational, DecidedBy)> {
        let stated = self.facts.get(role);
        let (size, decided_by) = match (option, stated.map(|fact| fact.size(name))) {
            (Some(size), in_file) => {
                if let Some(other) = in_file.and_then(Result::ok).filter(|other| other != size) {
                    let other = full_number(&other);
                    self.notes
                        .push(format!("--{name} overrides the file's {name} of {other}"));
                }
                (size.clone(), DecidedBy::Option)
            }
            (None, Some(Ok(size))) => (size, DecidedBy::File),
            (None, Some(Err(error))) => {
                return Err(error.advising(format_args!("give it with --{name}")));
            }
            (None, None) => (Rational::one(), DecidedBy::Default),
        };
        if !size.is_positive() {
            refuse!(at stated.map_or(0, |fact| fact.value.line), "the {name} must be above 0");
        }
        Ok((size.reduced(), decided_by))
    }

    fn frame(
        &mut self,
        rectangle: &Rectangle,
        is_assumed: bool,
        packing: &Packing,
        options: &Options,
    ) -> Result<(Frame, DecidedBy)> {
        let sketch = Sketch::new(rectangle, packing);
        let stated = self
            .facts
            .get(Role::Frame)
            .and_then(|frame| frame.value.text.parse().ok());
        let (frame, decided_by) = match (options.frame, stated) {
            (Some(frame), _) => (frame, DecidedBy::Option),
            (None, Some(frame)) => (frame, DecidedBy::File),
            (None, None) => (
                sketch.frame(self.usually_centred, &mut self.doubts)?,
                DecidedBy::Coordinates,
            ),
        };
        if is_assumed {
            sketch.refuse_other_container(frame, self.name.as_deref(), &mut self.doubts)?;
        }
        if options.columns.is_none() {
            self.doubts.extend(sketch.radius_first());
        }
        Ok((frame, decided_by))
    }

    /// Every circle meets the walls, so each is charged for the rectangle's digits too.
    fn packing(&self, container: &Container, digits: &mut Tally) -> Result<Packing> {
        let side_digits = match container {
            Container::Rectangle(Rectangle { width, height }) => {
                digits_of(width).max(digits_of(height))
            }
            Container::Perimeter(perimeter) => digits_of(perimeter),
        };
        let mut circles = Vec::with_capacity(self.rows.len());
        let within = self.name.as_ref().map(|name| format!(" of `{name}`"));
        let within = within.unwrap_or_default();
        for (number, [x, y, r]) in (1..).zip(&self.rows) {
            let mut read = |cell: &Cell, part: &str| {
                let value = cell.number(format_args!("the {part} of circle {number}{within}"))?;
                digits.add(digits_of(&value) + side_digits).map(|()| value)
            };
            let (x, y, r) = (read(x, "x")?, read(y, "y")?, read(r, "radius")?);
            circles.push(Circle { x, y, r });
        }
        let cells = self.rows.as_flattened();
        let with = |mark: char| cells.iter().find(|cell| cell.text.contains(mark));
        if let (Some(comma), Some(point)) = (with(','), with('.')) {
            let (first, second) = (shown(&comma.text), shown(&point.text));
            refuse!(at comma.line, "`{first}` has a comma and `{second}` a point; use one decimal mark");
        }
        let count = self.facts.get(Role::Count).map(|count| &count.value);
        if let Some(count) = count.filter(|count| count.whole() != Some(circles.len())) {
            let (stated, found) = (shown(&count.text), circles.len());
            refuse!(at count.line, "it says that there are {stated} circles, and holds {found}");
        }
        Ok(Packing { circles })
    }
}

fn digits_of(number: &Rational) -> usize {
    let bits = number.numer().bits().max(number.denom().bits());
    (bits as f64 * std::f64::consts::LOG10_2) as usize
}
