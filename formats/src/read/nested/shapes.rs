//! The shapes that circles take in lists and maps.

use crate::read::cell::Cell;
use crate::read::columns::{self, Columns, Titles, values};
use crate::read::draft::Draft;
use crate::read::error::{Result, refuse};
use crate::read::keys::{Key, Role, locate, position};
use crate::read::limits;
use crate::read::tree::{Member, Node};

/// Half is enough, so that a damaged item is refused and the list is not passed over.
pub(super) fn mostly(items: &[Node], test: impl Fn(&Node) -> bool) -> bool {
    let mut passing = items.iter().filter(|item| test(item));
    passing.nth(items.len().saturating_sub(1) / 2).is_some()
}

pub(super) fn are_points(node: &Node) -> bool {
    node.items()
        .is_some_and(|items| mostly(items, |item| point(item).is_some()))
}

/// `[centres, radii]`, with perhaps a sum after them.
pub(super) fn centres_and_radii<'n, 'a>(items: &'n [Node<'a>]) -> Option<[&'n Node<'a>; 2]> {
    match items {
        [centres, radii] | [centres, radii, Node::Scalar(_)]
            if are_points(centres) && numbers(radii).is_some() =>
        {
            Some([centres, radii])
        }
        _ => None,
    }
}

pub(super) fn is_circle(node: &Node, chosen: Option<Columns>) -> bool {
    let fits = |length| chosen.map_or((3..=4).contains(&length), |named| named.count == length);
    (node.items().is_some_and(|row| fits(row.len())) && is_row_of_numbers(node))
        || structured_circle(node).is_some()
}

pub(super) fn is_row_of_numbers(node: &Node) -> bool {
    node.items().is_some_and(|row| {
        let mut cells = row.iter().map(Node::scalar);
        cells.clone().all(|cell| cell.is_some())
            && cells.any(|cell| cell.is_some_and(Cell::is_numeric))
    })
}

/// A flat list, numpy's column of one-item rows, or pandas' map from 0, 1, 2 and so on.
pub(super) fn numbers<'n, 'a>(node: &'n Node<'a>) -> Option<Vec<&'n Cell<'a>>> {
    if let Node::Map(members, _) = node
        && !members.is_empty()
    {
        let cell = |(at, (name, value)): (usize, &'n Member<'a>)| {
            value.scalar().filter(|_| name.parse() == Ok(at))
        };
        return members.iter().enumerate().map(cell).collect();
    }
    let cell = |item: &'n Node<'a>| match item.items() {
        Some([only]) => only.scalar(),
        _ => item.scalar(),
    };
    node.items()
        .filter(|items| !items.is_empty())?
        .iter()
        .map(cell)
        .collect()
}

fn keys(members: &[Member]) -> Vec<Key> {
    members.iter().map(|(name, _)| Key::of(name)).collect()
}

/// `[x, y]` or `{"x", "y"}`.
fn point<'n, 'a>(node: &'n Node<'a>) -> Option<[&'n Cell<'a>; 2]> {
    match node {
        Node::List(items, _) if items.len() == 2 => Some([items[0].scalar()?, items[1].scalar()?]),
        Node::Map(members, _) if members.len() == 2 => {
            let keys = keys(members);
            let axis = |role| members[position(&keys, role, "")?].1.scalar();
            Some([axis(Role::X)?, axis(Role::Y)?])
        }
        _ => None,
    }
}

/// `[[x, y], r]`, `{"x", "y", "r"}` or `{"center", "radius"}`.
fn structured_circle<'a>(node: &Node<'a>) -> Option<[Cell<'a>; 3]> {
    let (centre, radius) = match node {
        Node::List(items, _) if items.len() == 2 => (&items[0], &items[1]),
        Node::Map(members, _) if members.len() <= limits::COLUMNS.most => {
            let keys = keys(members);
            if let Some(places) = locate(&keys) {
                let [x, y, r] = places.map(|at| members[at].1.scalar().cloned());
                return Some([x?, y?, r?]);
            }
            let part = |role| Some(&members[position(&keys, role, "")?].1);
            (part(Role::Centres)?, part(Role::Radius)?)
        }
        _ => return None,
    };
    let ([x, y], r) = (point(centre)?, radius.scalar()?);
    Some([x, y, r].map(Cell::clone))
}

/// A circle from each row. The first may name the columns instead.
pub(super) fn from_rows<'a>(rows: &[&Node<'a>], chosen: Option<Columns>) -> Result<Draft<'a>> {
    limits::CIRCLES.admit(rows.len())?;
    if rows.iter().any(|row| structured_circle(row).is_some()) {
        let mut draft = Draft::default();
        for (number, row) in (1..).zip(rows) {
            let Some(circle) = structured_circle(row) else {
                refuse!(at row.line(), "circle {number} must have one x, one y and one radius, as the others do");
            };
            draft.rows.push(circle);
            if let Node::Map(members, _) = row
                && (members.len() > 3 || members.iter().any(|(_, value)| value.scalar().is_none()))
            {
                let cells = members.iter().map(|(_, value)| value.scalar());
                draft.state_sizes(&keys(members), cells);
            }
        }
        return Ok(draft);
    }

    let mut table = Vec::with_capacity(rows.len());
    for (number, row) in (1..).zip(rows) {
        let Some(cells) = row.flat() else {
            refuse!(at row.line(), "circle {number} is not a row of numbers, as the others are");
        };
        if cells.len() > 4 && rows.len() == 1 && chosen.is_none() {
            refuse!(at row.line(), "a list of {} numbers is not a circle; write a row of [x, y, r] for each", cells.len());
        }
        table.push(cells);
    }
    let titles = Titles::of(&table[0][..table[0].len().min(limits::COLUMNS.most)]);
    let titles = Some(titles).filter(|titles| locate(&titles.keys).is_some() && table.len() > 1);
    let rows = &table[usize::from(titles.is_some())..];
    Ok(columns::draft(rows, titles.as_ref(), chosen)?.0)
}

pub(super) fn from_centres<'a>(centres: &Node<'a>, radii: &Node<'a>) -> Result<Draft<'a>> {
    let centre = |(number, centre): (usize, _)| match point(centre) {
        Some(point) => Ok(point),
        None => refuse!(at centre.line(), "the centre of circle {number} is not a pair [x, y]"),
    };
    let points = (1..).zip(centres.items().unwrap_or_default()).map(centre);
    with_radii(points.collect::<Result<_>>()?, radii)
}

pub(super) fn from_axes<'a>(xs: &Node<'a>, ys: &Node<'a>, radii: &Node<'a>) -> Result<Draft<'a>> {
    let [across, up] = [xs, ys].map(|axis| numbers(axis).unwrap_or_default());
    if across.len() != up.len() {
        refuse!(at ys.line(), "x has {}, and y has {}", values(across.len()), up.len());
    }
    with_radii(across.into_iter().zip(up).map(Into::into).collect(), radii)
}

fn with_radii<'a>(points: Vec<[&Cell<'a>; 2]>, radii: &Node<'a>) -> Result<Draft<'a>> {
    limits::CIRCLES.admit(points.len())?;
    let each = numbers(radii).unwrap_or_default();
    if each.len() != points.len() {
        refuse!(at radii.line(), "the lists differ in length: {} for the centres, and {} for the radii", points.len(), each.len());
    }
    let circle = |([x, y], r): ([&Cell<'a>; 2], _)| [x, y, r].map(Cell::clone);
    Ok(Draft::new(
        points.into_iter().zip(each).map(circle).collect(),
    ))
}
