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
use shapes::{centres_and_radii, from_centres, from_rows, is_circle, is_row_of_numbers, mostly};

/// The document's packings, or those that have the chosen name. A program is refused without one.
pub(super) fn drafts<'a>(document: Document<'a>, options: &Options) -> Result<Vec<Draft<'a>>> {
    let Document {
        root,
        code,
        mut notes,
    } = document;
    let Some(name) = &options.name else {
        let Some(Cell { text, line }) = code else {
            return find(&root, options, notes);
        };
        let cause = format!(
            "it is a program, which is never run, and `{}` may change its numbers",
            shown(&text)
        );
        return Err(choice::refusal(&root, options, Some(line), cause));
    };
    let Some(chosen) = choice::chosen(&root, name) else {
        let cause = format!("nothing in it is named `{}`", shown(name));
        return Err(choice::refusal(&root, options, None, cause));
    };
    let name = shown(name);
    notes.extend(code.map(|_| {
        format!("`{name}` was read as written; the program was not run, and may change it")
    }));
    find(&chosen, options, notes)
}

/// There is at least one packing, and the first takes the `notes`.
fn find<'a>(root: &Node<'a>, options: &Options, notes: Vec<String>) -> Result<Vec<Draft<'a>>> {
    let mut finder = Finder {
        packings: Tally::new(limits::PACKINGS),
        notes,
    };
    let mut drafts = finder.in_node(root, options.columns, true)?;
    if drafts.iter().any(|draft| !draft.unlikely) {
        for draft in drafts.extract_if(.., |draft| draft.unlikely) {
            let name = draft.name.unwrap_or("a table".into());
            finder.notes.push(format!(
                "`{name}` does not look like circles, and was not checked"
            ));
        }
    }
    let Some(first) = drafts.first_mut() else {
        let detail = finder
            .notes
            .last()
            .map(|note| format!(" ({note})"))
            .unwrap_or_default();
        refuse!(
            "it holds no packing{detail}; give rows of [x, y, r], or a list of centres and one of radii"
        );
    };
    first.notes.append(&mut finder.notes);
    Ok(drafts)
}

struct Finder {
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

/// `["r", "x", "y"]`, or `"[r, x, y]"`.
fn columns_named(value: &Node) -> Option<Columns> {
    let names: Vec<_> = value.cells()?.into_iter().map(|cell| cell.text).collect();
    names.join(",").parse().ok()
}

type Drafts<'a> = Result<Vec<Draft<'a>>>;

impl Finder {
    /// `columns` are those that the user names, or else an enclosing map. Where a packing is
    /// `expected`, a list of the wrong shape is an error.
    fn in_node<'a>(
        &mut self,
        node: &Node<'a>,
        columns: Option<Columns>,
        expected: bool,
    ) -> Drafts<'a> {
        let items = match node {
            Node::Scalar(_) => return Ok(Vec::new()),
            Node::Map(_, line) if node.get("index").and_then(columns_named).is_some() => {
                refuse!(
                    at * line,
                    "its `index` names the rows x, y and r; save the table transposed, with a circle in each row"
                )
            }
            Node::Map(members, _) => return self.in_map(&fields(members), columns, expected),
            Node::List(items, _) => items,
        };
        if let Some([centres, radii]) = centres_and_radii(items) {
            let mut draft = from_centres(centres, radii)?;
            if let Some(sum) = items.get(2).and_then(Node::scalar) {
                draft
                    .facts
                    .state(Role::Claim, "the value after the radii", sum.clone());
            }
            return self.packings.add(1).map(|()| vec![draft]);
        }
        let is_table = expected && !items.is_empty() && items.iter().all(is_row_of_numbers);
        if is_table || mostly(items, |row| is_circle(row, columns)) {
            // Logs and lists of contacts start each row with a count.
            let count = |row: &Node| row.items()?.first()?.scalar()?.whole();
            let unlikely = !expected && items.iter().all(|row| count(row).is_some());
            return self.rows(&Vec::from_iter(items), columns, unlikely);
        }
        let (mut drafts, mut barren) = (Vec::new(), None);
        for item in items.iter().filter(|item| item.scalar().is_none()) {
            let found = self.in_node(item, columns, expected)?;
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

    fn rows<'a>(
        &mut self,
        rows: &[&Node<'a>],
        columns: Option<Columns>,
        unlikely: bool,
    ) -> Drafts<'a> {
        match from_rows(rows, columns) {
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

    fn in_map<'a>(
        &mut self,
        fields: &[Field<'_, 'a>],
        mut columns: Option<Columns>,
        expected: bool,
    ) -> Drafts<'a> {
        for Field { value, .. } in fields.iter().filter(|field| field.key.is(Role::Columns)) {
            columns = columns.or_else(|| columns_named(value));
            let names_x =
                |titles: Vec<Cell>| titles.iter().any(|title| Key::of(&title.text).is(Role::X));
            if columns.is_none() && value.flat().is_some_and(names_x) {
                refuse!(at value.line(), "the columns do not name x, y and the radius once each; name them with --columns");
            }
        }
        let mut joined = HashSet::new();
        let mut found = parallel::join(fields, &mut joined)?;
        self.packings.add(found.len())?;
        let others = || {
            fields
                .iter()
                .enumerate()
                .filter(|(at, _)| !joined.contains(at))
        };

        let is_named_list =
            |field: &Field| !field.name.is_empty() && field.value.scalar().is_none();
        let expects_unnamed = expected && !fields.iter().any(is_named_list);
        for (at, Field { name, key, value }) in others() {
            let is_named = key.is(Role::Circles) && key.is_plain();
            let drafts = self.in_node(
                value,
                columns,
                is_named || (expects_unnamed && name.is_empty()),
            )?;
            if is_named && drafts.is_empty() && !value.scalar().is_some_and(Cell::is_numeric) {
                refuse!(at value.line(), "`{}` holds no circles", shown(name));
            }
            found.extend(drafts.into_iter().map(|draft| (at, draft)));
        }

        let mut loose = Vec::new();
        for (_, field @ Field { name, key, value }) in others() {
            if let Some(half) = parallel::other_half(field) {
                let fault = format!("`{}` has no list of {half} beside it", shown(name));
                // Beside whole circles, it may be another view of them.
                if key.is_plain() && (found.is_empty() || !joined.is_empty()) {
                    refuse!(at value.line(), "{fault}");
                }
                self.notes.push(format!("{fault}, and was not checked"));
            } else if key.role.is_none_or(|role| role == Role::Circles) && is_circle(value, columns)
            {
                loose.push(format!("`{}` was not read as a circle", shown(name)));
            }
        }
        if !found.is_empty() {
            self.notes.append(&mut loose);
        } else if loose.len() > 1 && !fields.iter().any(|field| field.key.is_part_of_circle()) {
            // A map from each circle's number or name to the circle, which may be damaged.
            let is_row = |field: &&Field| {
                field.value.scalar().is_none()
                    || (field.key.role.is_none() && field.name.ends_with(char::is_numeric))
            };
            let rows = Vec::from_iter(fields.iter().filter(is_row).map(|field| field.value));
            found.extend(
                self.rows(&rows, columns, true)?
                    .into_iter()
                    .map(|draft| (0, draft)),
            );
        }
        found.sort_by_key(|&(at, _)| at);
        context::describe(fields, &mut found);
        Ok(found.into_iter().map(|(_, draft)| draft).collect())
    }
}
