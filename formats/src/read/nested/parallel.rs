//! Packings whose centres and radii are separate members of a map.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet, VecDeque};

use super::Field;
use super::shapes::{are_points, from_axes, from_centres, numbers};
use crate::read::cell::Cell;
use crate::read::draft::Draft;
use crate::read::error::{Result, refuse, shown};
use crate::read::keys::Role;
use crate::read::limits::Tally;

/// Joins each list of radii to its centres, and gives the place of the centres' field.
pub(super) fn join<'a>(
    fields: &[Field<'_, 'a>],
    packings: &mut Tally,
) -> Result<Vec<(usize, Draft<'a>)>> {
    let mut waiting: HashMap<(Role, &str), VecDeque<usize>> = HashMap::new();
    let (mut lists, mut shared) = (Vec::new(), Vec::new());
    for (at, field @ Field { key, value, .. }) in fields.iter().enumerate() {
        let is_nested = || value.items().is_some() && value.flat().is_none();
        let role = match key.role {
            Some(Role::Centres) if is_nested() => Role::Centres,
            Some(axis @ (Role::X | Role::Y)) if numbers(value).is_some() => axis,
            Some(Role::Radius) => {
                lists.extend(numbers(value).map(|_| field));
                shared.extend(
                    value
                        .scalar()
                        .filter(|radius| Cell::is_numeric(radius))
                        .map(|_| field),
                );
                continue;
            }
            _ => continue,
        };
        waiting.entry((role, &key.tag)).or_default().push_back(at);
    }

    let (mut found, mut joined) = (Vec::new(), HashSet::new());
    // A list comes before one radius for all, which may only be a summary.
    for &Field {
        name,
        key,
        value: radii,
    } in lists.iter().chain(&shared)
    {
        let mut next = |role| waiting.get_mut(&(role, key.tag.as_str()))?.pop_front();
        let is_only_list = lists.len() == 1 && radii.scalar().is_none();
        let (at, draft) = if let Some(at) = next(Role::Centres) {
            (at, from_centres(fields[at].value, radii)?)
        } else if let (Some(x), Some(y)) = (next(Role::X), next(Role::Y)) {
            (x, from_axes(fields[x].value, fields[y].value, radii)?)
        } else if let Some(at) = is_only_list.then(|| only_points(fields)).flatten() {
            (at, from_centres(fields[at].value, radii)?)
        } else if joined.contains(name)
            || (radii.scalar().is_none() && joined.contains(key.tag.as_str()))
        {
            refuse!(at radii.line(), "`{}` is given again, with no centres of its own", shown(name));
        } else {
            continue;
        };
        joined.extend([*name, &key.tag]);
        packings.add(1)?;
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

/// Refuses centres or radii that belong to no packing, unless they may be another view of one.
pub(super) fn account_for_lists(
    fields: &[Field],
    found: &[(usize, Draft)],
    notes: &mut Vec<String>,
) -> Result<()> {
    let sizes: HashSet<usize> = found.iter().map(|(_, draft)| draft.rows.len()).collect();
    let used: HashSet<usize> = found.iter().map(|&(at, _)| at).collect();
    let used_names: HashSet<&str> = used.iter().map(|&at| fields[at].name).collect();
    let used_radii = LazyCell::new(|| {
        let radii = found
            .iter()
            .map(|(_, draft)| Vec::from_iter(draft.rows.iter().map(|[_, _, r]| &r.text)));
        radii.collect::<HashSet<_>>()
    });
    for (at, Field { name, key, value }) in fields.iter().enumerate() {
        let fits = sizes.contains(&value.items().map_or(0, <[_]>::len));
        let is_unused = |radii: Vec<&Cell>| {
            !used_radii.contains(&Vec::from_iter(radii.iter().map(|r| &r.text)))
        };
        let (lacking, is_fault) = match key.role {
            Some(Role::Centres) if are_points(value) && !used.contains(&at) => (
                "radii",
                !fits || !key.tag.is_empty() || used_names.contains(name),
            ),
            Some(Role::Radius) if numbers(value).is_some_and(is_unused) => {
                ("centres", !fits && key.tag.chars().all(char::is_numeric))
            }
            _ => continue,
        };
        if is_fault {
            refuse!(at value.line(), "`{}` has no list of {lacking} beside it", shown(name));
        }
        if lacking == "centres" {
            notes.push(format!(
                "`{}` has no list of centres beside it, and was not checked",
                shown(name)
            ));
        }
    }
    Ok(())
}
