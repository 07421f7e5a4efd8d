//! `--name`: one literal of a program, or one member of any map, with what belongs to it.

use super::shapes::are_points;
use super::{Field, fields, find};
use crate::read::Options;
use crate::read::error::{ReadError, shown};
use crate::read::keys::{Key, Role};
use crate::read::tree::Node;

/// The most names that a refusal tries, and so lists.
const MOST_TRIED: usize = 20;

/// A copy with only the members of this name, their other halves, and the facts that may apply.
pub(super) fn chosen<'a>(node: &Node<'a>, name: &str) -> Option<Node<'a>> {
    let (members, line) = match node {
        Node::Scalar(_) => return None,
        Node::List(items, line) => {
            let items: Vec<_> = items.iter().filter_map(|item| chosen(item, name)).collect();
            return (!items.is_empty()).then_some(Node::List(items, *line));
        }
        Node::Map(members, line) => (members, *line),
    };
    let inner = |(key, value): &(_, Node<'a>)| {
        if key == name {
            Some(value.clone())
        } else {
            chosen(value, name)
        }
    };
    let named: Vec<_> = members.iter().map(inner).collect();
    named.iter().flatten().next()?;

    let (key, fields) = (Key::of(name), fields(members));
    let is_half = node
        .get(name)
        .is_some_and(|value| key.is_part_of_circle() || are_points(value));
    let is_other_half = |field: &Field, tag: &str| {
        is_half
            && field.key.is_part_of_circle()
            && field.key.role != key.role
            && field.key.tag == tag
    };
    let tag = key
        .scopes()
        .find(|tag| fields.iter().any(|field| is_other_half(field, tag)));
    let belongs = |field: &Field| match field.key.role {
        // A program has many uses for `n` and for sums, and so has a file of several packings.
        Some(Role::Claim) => field.key.tag == key.tag && !key.tag.is_empty(),
        Some(Role::Details | Role::Frame | Role::Columns) => true,
        role => role.is_some_and(Role::is_size) || tag.is_some_and(|tag| is_other_half(field, tag)),
    };
    let kept =
        members
            .iter()
            .zip(&fields)
            .zip(named)
            .filter_map(|(((key, value), field), named)| {
                Some((
                    key.clone(),
                    named.or_else(|| belongs(field).then(|| value.clone()))?,
                ))
            });
    Some(Node::Map(kept.collect(), line))
}

/// A refusal that lists the names which do give a packing.
pub(super) fn refusal(
    root: &Node,
    options: &Options,
    line: Option<u32>,
    cause: String,
) -> ReadError {
    let mut names = Vec::new();
    collect_names(root, &mut names);
    // Those that are named like circles come first.
    names.sort_by_cached_key(|name| Key::of(name).role.is_none());
    let (mut tried, mut list, mut working) = (Vec::new(), Vec::new(), Vec::new());
    for name in names {
        if tried.len() < MOST_TRIED && !tried.contains(&name) {
            tried.push(name);
            if let Some(Ok(drafts)) =
                chosen(root, name).map(|node| find(&node, options, Vec::new()))
            {
                list.push(format!("`{}` (n = {})", shown(name), drafts[0].rows.len()));
                working.push(name.to_owned());
            }
        }
    }
    let advice = match list.is_empty() {
        true => "it writes out no packing, so run it and save the numbers that it gives".into(),
        false => format!("--name checks one of these as written: {}", list.join(", ")),
    };
    ReadError::Content {
        line,
        cause,
        names: working,
    }
    .advising(advice)
}

/// The names of lists of rows, of centres and of x coordinates.
fn collect_names<'n>(node: &'n Node, names: &mut Vec<&'n str>) {
    match node {
        Node::Scalar(_) => {}
        Node::List(items, _) => items.iter().for_each(|item| collect_names(item, names)),
        Node::Map(members, _) => {
            for (name, value) in members {
                match value.items() {
                    Some([first, ..]) if first.scalar().is_none() || Key::of(name).is(Role::X) => {
                        names.push(name)
                    }
                    _ => collect_names(value, names),
                }
            }
        }
    }
}
