//! What a map says about the packings in it: their names, columns, container and claims.

use std::collections::{BTreeMap, HashMap};

use super::{Field, fields};
use crate::read::Columns;
use crate::read::draft::Draft;
use crate::read::error::shown;
use crate::read::facts::Facts;
use crate::read::keys::Role;
use crate::read::tree::Node;

/// `["r", "x", "y"]`, or `"[r, x, y]"`.
pub(super) fn columns_named(value: &Node) -> Option<Columns> {
    let names: Vec<_> = value.cells()?.into_iter().map(|cell| cell.text).collect();
    names.join(",").parse().ok()
}

/// `found` has the place of each packing's field.
pub(super) fn describe<'a>(
    fields: &[Field<'_, 'a>],
    found: Vec<(usize, Draft<'a>)>,
) -> Vec<Draft<'a>> {
    let Some(&(first, _)) = found.first() else {
        return Vec::new();
    };
    let mut by_tag = BTreeMap::new();
    collect_facts(fields, &mut by_tag);
    let title = fields.iter().find(|field| field.key.is(Role::Name));
    let title = title.and_then(|field| Some(&*field.value.scalar()?.text));
    let is_single =
        found.len() == 1 || found.iter().filter(|(_, draft)| !draft.unlikely).count() == 1;
    let several_fields = found.iter().any(|&(at, _)| at != first);
    let mut tag_counts: HashMap<&str, usize> = HashMap::new();
    for (at, _) in &found {
        *tag_counts.entry(&fields[*at].key.tag).or_default() += 1;
    }

    let describe_one = |(at, mut draft): (usize, Draft<'a>)| {
        let Field { name, key, .. } = &fields[at];
        for tag in key.scopes() {
            // Several packings can share a container, but not a count or a sum.
            let is_own = is_single || (!tag.is_empty() && tag_counts[key.tag.as_str()] == 1);
            let wanted = |role| is_own || !matches!(role, Role::Count | Role::Claim);
            if let Some(facts) = by_tag.get(tag) {
                draft.facts.inherit(facts, wanted);
            }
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
        draft
    };
    found.into_iter().map(describe_one).collect()
}

fn collect_facts<'a>(of: &[Field<'_, 'a>], by_tag: &mut BTreeMap<String, Facts<'a>>) {
    for Field { name, key, value } in of {
        match (key.role, value) {
            (Some(Role::Details | Role::Container), Node::Map(members, _)) => {
                collect_facts(&fields(members), by_tag)
            }
            (Some(Role::Container), Node::List(sides, _)) if sides.len() == 2 => {
                let sides = value.flat().unwrap_or_default();
                for (role, side) in [Role::Width, Role::Height].into_iter().zip(sides) {
                    by_tag
                        .entry(String::new())
                        .or_default()
                        .state(role, name, side);
                }
            }
            (Some(role), Node::Scalar(cell)) if !key.is_part_of_circle() => {
                by_tag
                    .entry(key.tag.clone())
                    .or_default()
                    .state(role, name, cell.clone());
            }
            _ => {}
        }
    }
}
