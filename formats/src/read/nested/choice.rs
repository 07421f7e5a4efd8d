//! `--name`: one literal of a program, or one member of any map, with what belongs to it.

use std::collections::HashSet;

use super::shapes::{are_circles, are_points, centres_and_radii, numbers};
use super::{Field, fields};
use crate::read::error::{ReadError, Result, shown};
use crate::read::keys::{Key, Role};
use crate::read::tree::{Document, Node};
use crate::read::{Columns, Options};

/// The most literals that a refusal lists.
const MOST_LISTED: usize = 20;

/// Cuts the document down to the member that is named. A program is refused if none is.
pub(super) fn choose(document: &mut Document, options: &Options) -> Result<()> {
    let Document { root, code, notes } = document;
    let (line, cause) = match (&options.name, code) {
        (Some(name), code) if holds(root, name) => {
            prune(root, name, code.is_some());
            if code.is_some() {
                notes.push(format!(
                    "`{}` was read as written; the program was not run, and may change it",
                    shown(name)
                ));
            }
            return Ok(());
        }
        (Some(name), _) => (None, format!("nothing in it is named `{}`", shown(name))),
        (None, Some(code)) => {
            let cause = format!(
                "it is a program, which is never run, and `{}` may change its numbers",
                shown(&code.text)
            );
            (Some(code.line), cause)
        }
        (None, None) => return Ok(()),
    };
    let mut literals = Vec::new();
    list_literals(root, options.columns, &mut literals);
    let mut seen = HashSet::new();
    literals.retain(|(name, _)| seen.insert(name.clone()));
    // Those that are named like circles come first.
    literals.sort_by_cached_key(|(name, _)| Key::of(name).role.is_none());
    literals.truncate(MOST_LISTED);
    let described = |(name, length): &(String, usize)| format!("`{}` (n = {length})", shown(name));
    let list: Vec<_> = literals.iter().map(described).collect();
    let advice = match list.is_empty() {
        true => "it writes out no packing, so run it and save the numbers that it gives".into(),
        false => format!("--name checks one of these as written: {}", list.join(", ")),
    };
    let names = literals.into_iter().map(|(name, _)| name).collect();
    Err(ReadError::Content { line, cause, names }.advising(advice))
}

/// A map that gives this as its own name or title.
fn is_titled(node: &Node, name: &str) -> bool {
    let is_title = |key| {
        node.get(key)
            .and_then(Node::scalar)
            .is_some_and(|title| title.text == name)
    };
    ["name", "label", "title"].into_iter().any(is_title)
}

fn holds(node: &Node, name: &str) -> bool {
    match node {
        Node::Scalar(_) => false,
        Node::List(items, _) => items.iter().any(|item| holds(item, name)),
        Node::Map(members, _) => {
            is_titled(node, name)
                || members
                    .iter()
                    .any(|(key, value)| key == name || holds(value, name))
        }
    }
}

/// Keeps the members of this name, their other halves, and the facts that may apply to them.
fn prune(node: &mut Node, name: &str, is_program: bool) {
    if is_titled(node, name) {
        return;
    }
    match node {
        Node::Scalar(_) => {}
        Node::List(items, _) => {
            items.retain(|item| holds(item, name));
            items
                .iter_mut()
                .for_each(|item| prune(item, name, is_program));
        }
        Node::Map(members, _) => {
            let kept = belonging(&fields(members), name, is_program);
            let mut kept = kept.into_iter();
            members.retain(|_| kept.next() == Some(true));
            let outer = members
                .iter_mut()
                .filter(|(key, value)| key != name && holds(value, name));
            outer.for_each(|(_, value)| prune(value, name, is_program));
        }
    }
}

/// Which of the fields `prune` keeps.
fn belonging(fields: &[Field], name: &str, is_program: bool) -> Vec<bool> {
    let chosen = Key::of(name);
    let is_half = fields
        .iter()
        .any(|field| field.name == name && (chosen.is_part_of_circle() || are_points(field.value)));
    let is_other_half =
        |field: &Field| is_half && field.key.is_part_of_circle() && field.key.role != chosen.role;
    let has_halves = |tag: &&str| {
        fields
            .iter()
            .any(|field| is_other_half(field) && field.key.tag == *tag)
    };
    let tag = chosen.scopes().find(has_halves);
    let belongs = |field: &Field| {
        let is_fact = match field.key.role {
            // A program has many uses for `n` and for sums, and so has a file of several packings.
            Some(Role::Count | Role::Claim) => {
                !is_program && field.key.tag == chosen.tag && !chosen.tag.is_empty()
            }
            Some(Role::Container | Role::Details | Role::Frame | Role::Columns) => true,
            role => role.is_some_and(Role::is_size) && field.value.scalar().is_some(),
        };
        field.name == name
            || is_fact
            || (is_other_half(field) && tag == Some(&field.key.tag))
            || holds(field.value, name)
    };
    fields.iter().map(belongs).collect()
}

/// Collects the names of the lists that look like packings, with their numbers of circles.
fn list_literals(node: &Node, columns: Option<Columns>, found: &mut Vec<(String, usize)>) {
    let members = match node {
        Node::Scalar(_) => return,
        Node::List(items, _) => {
            for item in items {
                list_literals(item, columns, found);
            }
            return;
        }
        Node::Map(members, _) => fields(members),
    };
    let has_radii = members.iter().any(|field| field.key.is(Role::Radius));
    for Field { name, key, value } in members.into_iter().filter(|field| !field.name.is_empty()) {
        let is_half =
            has_radii && (are_points(value) || (key.is(Role::X) && numbers(value).is_some()));
        let length = match value.items() {
            Some(items) if is_half => Some(items.len()),
            _ => count_circles(value, columns),
        };
        match length {
            Some(length) => found.push((name.into(), length)),
            None => list_literals(value, columns, found),
        }
    }
}

/// The circles of the packing that a list is, or of the first in it.
fn count_circles(list: &Node, columns: Option<Columns>) -> Option<usize> {
    let items = list.items()?;
    if let Some([centres, _]) = centres_and_radii(items) {
        return centres.items().map(<[_]>::len);
    }
    if are_circles(&Vec::from_iter(items), columns) {
        return Some(items.len());
    }
    count_circles(items.first()?, columns)
}
