//! A packing as a layout found it, and the step that makes it exact.

use exact::unreduced::half;
use exact::{Circle, Packing, Rational, Rectangle, full_number};
use num_traits::{One, Signed};

use super::cell::Cell;
use super::error::{Result, refuse, shown};
use super::facts::Facts;
use super::frame::{self, Frame};
use super::limits::Tally;
use super::{Claim, Entry, Options, Origin};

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

    pub fn into_entry(mut self, options: &Options, digits: &mut Tally) -> Result<Entry> {
        let facts = std::mem::take(&mut self.facts);
        let (width, width_origin) = self.side("width", &options.width, &facts.width)?;
        let (height, height_origin) = self.side("height", &options.height, &facts.height)?;
        let rectangle = Rectangle { width, height };
        let mut packing = self.packing(
            digits_of(&rectangle.width).max(digits_of(&rectangle.height)),
            digits,
        )?;
        if let Some(count) = facts
            .count
            .filter(|count| count.whole() != Some(self.rows.len()))
        {
            let (stated, found) = (shown(&count.text), self.rows.len());
            refuse!(at count.line, "it says that there are {stated} circles, and holds {found}");
        }

        let stated = facts.frame.and_then(|frame| frame.text.parse().ok());
        let (frame, frame_origin) = match (options.frame, stated) {
            (Some(frame), _) => (frame, Origin::Option),
            (None, Some(frame)) => (frame, Origin::File),
            (None, None) => {
                frame::infer(&rectangle, &packing, self.usually_centred, &mut self.doubts)?
            }
        };
        let rectangle_origin = width_origin.max(height_origin);
        if rectangle_origin == Origin::Assumed {
            self.doubts
                .extend(frame::room_needed(&rectangle, &packing, frame));
        }
        if options.columns.is_none() {
            self.doubts
                .extend(frame::radius_first(&rectangle, &packing));
        }
        if frame == Frame::Centred {
            packing = packing.moved(&half(&rectangle.width), &half(&rectangle.height));
        }
        let claim = |(key, sum): (String, Cell)| sum.number(&key).map(|sum| Claim { key, sum });
        Ok(Entry {
            name: self.name,
            rectangle,
            packing,
            frame,
            frame_origin,
            rectangle_origin,
            claim: facts.claim.map(claim).transpose()?,
            notes: self.notes,
            doubts: self.doubts,
        })
    }

    fn side(
        &mut self,
        name: &str,
        option: &Option<Rational>,
        stated: &Option<Cell>,
    ) -> Result<(Rational, Origin)> {
        let in_file = stated
            .as_ref()
            .map(|cell| cell.number(format_args!("the {name}")));
        let line = stated.as_ref().map_or(0, |cell| cell.line);
        let (side, origin) = match (option, in_file) {
            (Some(side), in_file) => {
                let other = in_file.and_then(Result::ok).filter(|other| other != side);
                let note = |other| {
                    format!(
                        "--{name} overrides the file's {name} of {}",
                        full_number(&other)
                    )
                };
                self.notes.extend(other.map(note));
                (side.clone(), Origin::Option)
            }
            (None, Some(Ok(side))) => (side, Origin::File),
            (None, Some(Err(error))) => refuse!("{error}; give it with --{name}"),
            (None, None) => (Rational::one(), Origin::Assumed),
        };
        if !side.is_positive() {
            refuse!(at line, "the {name} must be above 0");
        }
        Ok((side.reduced(), origin))
    }

    /// Every circle meets the walls, so each is charged for the rectangle's digits too.
    fn packing(&self, side_digits: usize, digits: &mut Tally) -> Result<Packing> {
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
        Ok(Packing { circles })
    }
}

fn digits_of(number: &Rational) -> usize {
    let bits = number.numer().bits().max(number.denom().bits());
    (bits as f64 * std::f64::consts::LOG10_2) as usize
}
