//! Packings whose centres and radii are separate members of a map.

use std::collections::{HashMap, HashSet, VecDeque};

use super::Field;
use super::shapes::{are_points, from_axes, from_centres, numbers};
use crate::read::draft::Draft;
use crate::read::error::Result;
use crate::read::keys::Role;

/// Joins each list of radii to its centres, and gives the place of the centres' field. `used` gets
/// the place of every field that is joined.
pub(super) fn join<'a>(
    fields: &[Field<'_, 'a>],
    used: &mut HashSet<usize>,
) -> Result<Vec<(usize, Draft<'a>)>> {
    let mut waiting: HashMap<(Role, &str), VecDeque<usize>> = HashMap::new();
    let mut lists = Vec::new();
    for (at, Field { key, value, .. }) in fields.iter().enumerate() {
        let role = match key.role {
            Some(Role::Centres) if value.items().is_some() && value.flat().is_none() => {
                Role::Centres
            }
            Some(role @ (Role::X | Role::Y | Role::Radius)) if numbers(value).is_some() => role,
            _ => continue,
        };
        match role {
            Role::Radius => lists.push(at),
            _ => waiting.entry((role, &key.tag)).or_default().push_back(at),
        }
    }
    let mut found = Vec::new();
    for &list in &lists {
        let Field {
            key, value: radii, ..
        } = &fields[list];
        let mut next = |role| waiting.get_mut(&(role, key.tag.as_str()))?.pop_front();
        let (at, draft) = if let (Some(x), Some(y)) = (next(Role::X), next(Role::Y)) {
            (x, from_axes(fields[x].value, fields[y].value, radii)?)
        } else if let Some(at) =
            next(Role::Centres).or_else(|| (lists.len() == 1).then(|| only_points(fields))?)
        {
            (at, from_centres(fields[at].value, radii)?)
        } else {
            continue;
        };
        used.extend([at, list]);
        found.push((at, draft));
    }
    Ok(found)
}

/// The list of points that is named like one, or else the only one.
fn only_points(fields: &[Field]) -> Option<usize> {
    let is_named = |&at: &usize| {
        let name = fields[at].name.to_lowercase();
        ["cent", "point", "pos", "coord", "xy"]
            .iter()
            .any(|stem| name.contains(stem))
    };
    let mut points = (0..fields.len()).filter(|&at| are_points(fields[at].value));
    let named = points.clone().find(is_named);
    named.or(points.next().filter(|_| points.next().is_none()))
}

/// What a list of centres or of radii needs beside it.
pub(super) fn other_half(Field { key, value, .. }: &Field) -> Option<&'static str> {
    match key.role? {
        Role::Centres if are_points(value) => Some("radii"),
        Role::Radius if numbers(value).is_some() => Some("centres"),
        _ => None,
    }
}
