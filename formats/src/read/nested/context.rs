//! What a map says about the packings in it: their names, container and claims.

use std::collections::BTreeMap;

use super::shapes::numbers;
use super::{Field, fields};
use crate::read::draft::Draft;
use crate::read::error::shown;
use crate::read::facts::Facts;
use crate::read::keys::Role;
use crate::read::tree::Node;

/// `found` has the place of each packing's field.
pub(super) fn describe<'a>(fields: &[Field<'_, 'a>], found: &mut [(usize, Draft<'a>)]) {
    let mut by_tag = BTreeMap::new();
    collect_facts(fields, &mut by_tag);
    let title = fields.iter().find(|field| field.key.is(Role::Name));
    let title = title.and_then(|field| Some(&*field.value.scalar()?.text));
    let is_single =
        found.len() == 1 || found.iter().filter(|(_, draft)| !draft.unlikely).count() == 1;
    let several_fields = found.iter().any(|(at, _)| *at != found[0].0);
    for (at, draft) in found {
        let Field { name, key, .. } = &fields[*at];
        // Several packings can share a container, but not a count or a sum.
        for (tag, facts) in key.scopes().filter_map(|tag| by_tag.get_key_value(tag)) {
            let is_own = is_single || !tag.is_empty();
            draft.facts.inherit(facts, |role| {
                is_own || !matches!(role, Role::Count | Role::Claim)
            });
        }
        if is_single && !draft.unlikely {
            for facts in by_tag.values() {
                draft.facts.inherit(facts, |role| role == Role::Claim);
            }
        }
        let parts = [
            title,
            several_fields.then_some(*name),
            draft.name.as_deref(),
        ];
        let parts = parts.into_iter().flatten().filter(|part| !part.is_empty());
        let name = parts.map(shown).collect::<Vec<_>>().join(": ");
        draft.name = Some(shown(&name)).filter(|name| !name.is_empty());
    }
}

fn collect_facts<'a>(of: &[Field<'_, 'a>], by_tag: &mut BTreeMap<String, Facts<'a>>) {
    for Field { name, key, value } in of {
        let Some(role) = key.role.filter(|_| !key.is_part_of_circle()) else {
            continue;
        };
        if let (Role::Details, Node::Map(members, _)) = (role, value) {
            collect_facts(&fields(members), by_tag);
        }
        // A size may be repeated for each circle, and `container` may list the two sides.
        let cells = numbers(value).unwrap_or(Vec::from_iter(value.scalar()));
        let facts = by_tag.entry(key.tag.clone()).or_default();
        match (role, &cells[..]) {
            (Role::Details, [width, height]) if width.is_numeric() => {
                facts.state(Role::Width, name, (*width).clone());
                facts.state(Role::Height, name, (*height).clone());
            }
            (_, [_, _, ..]) if !role.is_size() => {}
            _ => cells
                .into_iter()
                .for_each(|cell| facts.state(role, name, cell.clone())),
        }
    }
}
