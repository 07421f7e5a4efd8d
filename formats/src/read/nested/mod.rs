//! Finds the packings in a tree of lists and maps, by shape first and by name second.

mod choice;
mod context;
mod parallel;
mod shapes;

use std::collections::HashSet;

use super::cell::Cell;
use super::draft::Draft;
use super::error::{Result, refuse, shown};
use super::keys::{Key, Role};
use super::limits::{self, Tally};
use super::tree::{Document, Member, Node};
use super::{Columns, Options};
use context::{columns_named, describe};
use shapes::{are_circles, centres_and_radii, from_centres, from_rows, is_circle};

pub(super) fn drafts<'a>(mut document: Document<'a>, options: &Options) -> Result<Vec<Draft<'a>>> {
    choice::choose(&mut document, options)?;
    let mut finder = Finder {
        columns: options.columns,
        packings: Tally::new(limits::PACKINGS),
        notes: document.notes,
    };
    let mut drafts = finder.find(&document.root, true)?;
    if drafts.iter().any(|draft| !draft.unlikely) {
        for draft in drafts.extract_if(.., |draft| draft.unlikely) {
            let name = draft.name.unwrap_or("a table".into());
            finder.notes.push(format!(
                "`{name}` does not look like circles, and was not checked"
            ));
        }
    }
    let Some(first) = drafts.first_mut() else {
        let detail = finder.notes.last().map(|note| format!(" ({note})"));
        refuse!(
            "it holds no packing{}; give rows of [x, y, r], or a list of centres and one of radii",
            detail.unwrap_or_default()
        );
    };
    first.notes.append(&mut finder.notes);
    Ok(drafts)
}

struct Finder {
    /// Those that the user names, or else those that an enclosing map does.
    columns: Option<Columns>,
    packings: Tally,
    notes: Vec<String>,
}

/// A map's member, with the meaning of its name.
struct Field<'n, 'a> {
    name: &'n str,
    key: Key,
    value: &'n Node<'a>,
}

fn fields<'n, 'a>(members: &'n [Member<'a>]) -> Vec<Field<'n, 'a>> {
    let field = |(name, value): &'n Member<'a>| Field {
        name,
        key: Key::of(name),
        value,
    };
    members.iter().map(field).collect()
}

impl Finder {
    /// Where a packing is `expected`, a list of the wrong shape is an error.
    fn find<'a>(&mut self, node: &Node<'a>, expected: bool) -> Result<Vec<Draft<'a>>> {
        match node {
            Node::Scalar(_) => Ok(Vec::new()),
            Node::List(items, _) => self.in_list(items, expected),
            Node::Map(members, line) => {
                if node.get("index").and_then(columns_named).is_some() {
                    refuse!(
                        at * line,
                        "its `index` names the rows x, y and r; save the table transposed, with a circle in each row"
                    );
                }
                let (outer, fields) = (self.columns, fields(members));
                self.columns = outer.or_else(|| {
                    fields
                        .iter()
                        .filter(|field| field.key.is(Role::Columns))
                        .find_map(|field| columns_named(field.value))
                });
                let drafts = self.in_map(&fields, expected);
                self.columns = outer;
                drafts
            }
        }
    }

    fn in_list<'a>(&mut self, items: &[Node<'a>], expected: bool) -> Result<Vec<Draft<'a>>> {
        if let Some([centres, radii]) = centres_and_radii(items) {
            let mut draft = from_centres(centres, radii)?;
            if let Some(sum) = items.get(2).and_then(Node::scalar) {
                draft
                    .facts
                    .state(Role::Claim, "the value after the radii", sum.clone());
            }
            self.packings.add(1)?;
            return Ok(vec![draft]);
        }
        let rows: Vec<_> = items.iter().collect();
        let is_table = || !rows.is_empty() && rows.iter().all(|row| shapes::is_row_of_numbers(row));
        if are_circles(&rows, self.columns) || (expected && is_table()) {
            // Logs and lists of contacts start each row with a count.
            let is_counted = |row: &&Node| {
                row.items()
                    .and_then(|row| row.first()?.scalar()?.whole())
                    .is_some()
            };
            return self.rows(&rows, !expected && rows.iter().all(is_counted));
        }

        let (mut drafts, mut barren) = (Vec::new(), None);
        for item in items.iter().filter(|item| item.scalar().is_none()) {
            let found = self.find(item, expected)?;
            barren = barren.or(found.is_empty().then(|| item.line()));
            drafts.extend(found);
        }
        if let Some(line) = barren.filter(|_| !drafts.is_empty()) {
            self.notes.push(format!(
                "the value that opens on line {line} holds no packing"
            ));
        }
        Ok(drafts)
    }

    fn rows<'a>(&mut self, rows: &[&Node<'a>], unlikely: bool) -> Result<Vec<Draft<'a>>> {
        match from_rows(rows, self.columns) {
            Ok(draft) => self
                .packings
                .add(1)
                .map(|()| vec![Draft { unlikely, ..draft }]),
            Err(error) if unlikely => {
                self.notes
                    .push(format!("a table was not read as circles: {error}"));
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        }
    }

    fn in_map<'a>(&mut self, fields: &[Field<'_, 'a>], expected: bool) -> Result<Vec<Draft<'a>>> {
        let mut found = parallel::join(fields, &mut self.packings)?;
        let joined: HashSet<usize> = found.iter().map(|&(at, _)| at).collect();
        let is_named_list =
            |field: &Field| !field.name.is_empty() && field.value.scalar().is_none();
        let expects_unnamed = expected && !fields.iter().any(is_named_list);
        for (at, Field { name, key, value }) in fields.iter().enumerate() {
            if joined.contains(&at) {
                continue;
            }
            let is_named = key.is(Role::Circles) && key.tag.chars().all(char::is_numeric);
            let drafts = self.find(value, is_named || (expects_unnamed && name.is_empty()))?;
            if is_named && drafts.is_empty() && !value.scalar().is_some_and(Cell::is_numeric) {
                refuse!(at value.line(), "`{}` holds no circles", shown(name));
            }
            found.extend(drafts.into_iter().map(|draft| (at, draft)));
        }
        parallel::account_for_lists(fields, &found, &mut self.notes)?;

        let columns = self.columns;
        let is_loose = |field: &&Field| {
            field.key.role.is_none_or(|role| role == Role::Circles)
                && is_circle(field.value, columns)
        };
        let loose = fields.iter().filter(is_loose);
        if !found.is_empty() {
            let note = |field: &Field| format!("`{}` was not read as a circle", shown(field.name));
            self.notes.extend(loose.map(note));
        } else if loose.count() > 1 && !fields.iter().any(|field| field.key.is_part_of_circle()) {
            // A map from each circle's number or name to the circle.
            let values = fields.iter().map(|field| field.value);
            let rows: Vec<_> = values.filter(|value| value.scalar().is_none()).collect();
            found.extend(self.rows(&rows, true)?.into_iter().map(|draft| (0, draft)));
        }
        found.sort_by_key(|&(at, _)| at);
        Ok(describe(fields, found))
    }
}
