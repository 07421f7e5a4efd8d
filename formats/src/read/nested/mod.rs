//! Finds the packings in a tree of lists and maps, by shape first and by name second.

mod shapes;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use super::draft::Draft;
use super::error::{Result, refuse, shown};
use super::facts::Facts;
use super::keys::{Key, Role};
use super::limits::{self, Tally};
use super::tree::{Member, Node};
use super::{Columns, Options};
use shapes::{are_circles, are_points, from_axes, from_centres, from_rows, is_circle};

/// More notes than this would bury the verdict.
const MOST_NOTES: usize = 10;

pub(super) fn drafts<'a>(root: &Node<'a>, options: &Options) -> Result<Vec<Draft<'a>>> {
    let mut finder = Finder {
        options: options.clone(),
        packings: Tally::new(limits::PACKINGS),
        notes: Vec::new(),
    };
    let mut drafts = finder.find(root, true)?;
    if drafts.iter().any(|draft| !draft.unlikely) {
        for draft in drafts.extract_if(.., |draft| draft.unlikely) {
            let name = draft.name.unwrap_or("a table".into());
            finder.note(format!(
                "`{name}` does not look like circles, and was not checked"
            ));
        }
    }
    let Some(first) = drafts.first_mut() else {
        let detail = finder.notes.first().map(|note| format!(" ({note})"));
        refuse!(
            "it holds no packing{}; give rows of [x, y, r], or a list of centres and one of radii",
            detail.unwrap_or_default()
        );
    };
    first.notes.append(&mut finder.notes);
    Ok(drafts)
}

struct Finder {
    /// With the columns that an enclosing map names, if the user named none.
    options: Options,
    packings: Tally,
    notes: Vec<String>,
}

/// A map's member, with the meaning of its name.
struct Field<'n, 'a> {
    name: &'n str,
    key: Key,
    value: &'n Node<'a>,
}

impl Finder {
    fn note(&mut self, note: String) {
        self.notes
            .extend((self.notes.len() < MOST_NOTES).then_some(note));
    }

    /// Where a packing is `expected`, a list of the wrong shape is an error.
    fn find<'a>(&mut self, node: &Node<'a>, expected: bool) -> Result<Vec<Draft<'a>>> {
        match node {
            Node::Scalar(_) => Ok(Vec::new()),
            Node::List(items, _) => self.in_list(items, expected),
            Node::Map(members, _) => {
                let (outer, fields) = (self.options.columns, fields(members));
                self.options.columns = outer.or_else(|| fields.iter().find_map(stated_columns));
                let drafts = self.in_map(&fields, expected);
                self.options.columns = outer;
                drafts
            }
        }
    }

    fn in_list<'a>(&mut self, items: &[Node<'a>], expected: bool) -> Result<Vec<Draft<'a>>> {
        if let [centres, radii, rest @ ..] = items
            && rest.len() <= 1
            && rest.iter().all(|item| item.scalar().is_some())
            && are_points(centres)
            && shapes::numbers(radii).is_some()
        {
            let mut draft = from_centres(centres, radii)?;
            for sum in rest.iter().filter_map(Node::scalar) {
                draft
                    .facts
                    .state(Role::Claim, "the value after the radii", sum.clone())?;
            }
            self.packings.add(1)?;
            return Ok(vec![draft]);
        }
        let rows: Vec<_> = items.iter().collect();
        let is_table = || !rows.is_empty() && rows.iter().all(|row| shapes::is_row_of_numbers(row));
        if are_circles(&rows, &self.options) || (expected && is_table()) {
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
            self.note(format!(
                "the value that opens on line {line} holds no packing"
            ));
        }
        Ok(drafts)
    }

    fn rows<'a>(&mut self, rows: &[&Node<'a>], unlikely: bool) -> Result<Vec<Draft<'a>>> {
        match from_rows(rows, &self.options) {
            Ok(draft) => self
                .packings
                .add(1)
                .map(|()| vec![Draft { unlikely, ..draft }]),
            Err(error) if unlikely => {
                self.note(format!("a table was not read as circles: {error}"));
                Ok(Vec::new())
            }
            Err(error) => Err(error),
        }
    }

    fn in_map<'a>(&mut self, fields: &[Field<'_, 'a>], expected: bool) -> Result<Vec<Draft<'a>>> {
        refuse_changed_data(fields)?;
        let mut found = self.parallel_lists(fields)?;
        let paired: HashSet<usize> = found.iter().map(|&(at, _)| at).collect();
        let is_named_list =
            |field: &Field| !field.name.is_empty() && field.value.scalar().is_none();
        let expects_unnamed = expected && !fields.iter().any(is_named_list);
        for (at, field) in fields
            .iter()
            .enumerate()
            .filter(|(at, _)| !paired.contains(at))
        {
            let is_named =
                field.key.is(Role::Circles) && field.key.tag.chars().all(char::is_numeric);
            let drafts = self.find(
                field.value,
                is_named || (expects_unnamed && field.name.is_empty()),
            )?;
            if is_named
                && drafts.is_empty()
                && !field.value.scalar().is_some_and(|count| count.is_numeric())
            {
                refuse!(at field.value.line(), "`{}` holds no circles", shown(field.name));
            }
            found.extend(drafts.into_iter().map(|draft| (at, draft)));
        }
        refuse_lone_lists(fields, &found)?;
        if found.is_empty() && !fields.iter().any(|field| field.key.is_part_of_circle()) {
            // A map from each circle's number or name to the circle.
            let values = fields.iter().map(|field| field.value);
            let rows: Vec<_> = values.filter(|value| value.scalar().is_none()).collect();
            if rows
                .iter()
                .filter(|row| is_circle(row, &self.options))
                .count()
                > 1
            {
                found.extend(self.rows(&rows, true)?.into_iter().map(|draft| (0, draft)));
            }
        }
        found.sort_by_key(|&(at, _)| at);
        describe(fields, found)
    }

    /// Joins each list of radii to its centres, and gives the place of the centres' field.
    fn parallel_lists<'a>(&mut self, fields: &[Field<'_, 'a>]) -> Result<Vec<(usize, Draft<'a>)>> {
        let mut waiting: HashMap<(Role, &str), VecDeque<usize>> = HashMap::new();
        for (at, Field { key, value, .. }) in fields.iter().enumerate() {
            let role = match key.role {
                Some(Role::Centres)
                    if value
                        .items()
                        .is_some_and(|items| items.iter().any(|item| item.scalar().is_none())) =>
                {
                    Role::Centres
                }
                Some(axis @ (Role::X | Role::Y)) if shapes::numbers(value).is_some() => axis,
                _ => continue,
            };
            waiting.entry((role, &key.tag)).or_default().push_back(at);
        }
        let is_radii = |field: &&Field| {
            let is_shared = field
                .value
                .scalar()
                .is_some_and(|radius| radius.is_numeric());
            field.key.is(Role::Radius) && (is_shared || shapes::numbers(field.value).is_some())
        };
        let mut radii: Vec<_> = fields.iter().filter(is_radii).collect();
        // A list comes before one radius for all, which may only be a summary.
        radii.sort_by_key(|field| field.value.scalar().is_some());
        let lists = radii
            .iter()
            .filter(|field| field.value.scalar().is_none())
            .count();

        let (mut found, mut joined) = (Vec::new(), HashSet::new());
        for field in radii {
            let mut next = |role| {
                waiting
                    .get_mut(&(role, field.key.tag.as_str()))?
                    .pop_front()
            };
            let only_points = || {
                let mut points = (0..fields.len()).filter(|&at| are_points(fields[at].value));
                let named = points.clone().find(|&at| is_place_name(fields[at].name));
                named.or(points.next().filter(|_| points.next().is_none()))
            };
            let is_only_list = lists == 1 && field.value.scalar().is_none();
            let (at, draft) = if let Some(at) = next(Role::Centres) {
                (at, from_centres(fields[at].value, field.value)?)
            } else if let (Some(x), Some(y)) = (next(Role::X), next(Role::Y)) {
                (x, from_axes(fields[x].value, fields[y].value, field.value)?)
            } else if let Some(at) = is_only_list.then(only_points).flatten() {
                (at, from_centres(fields[at].value, field.value)?)
            } else if field.value.scalar().is_none() && joined.contains(field.name) {
                refuse!(at field.value.line(), "`{}` is given again, with no centres of its own", shown(field.name));
            } else {
                continue;
            };
            joined.insert(field.name);
            self.packings.add(1)?;
            found.push((at, draft));
        }
        Ok(found)
    }
}

fn fields<'n, 'a>(members: &'n [Member<'a>]) -> Vec<Field<'n, 'a>> {
    let field = |(name, value): &'n Member<'a>| Field {
        name,
        key: Key::of(name),
        value,
    };
    members.iter().map(field).collect()
}

/// `"columns": ["r", "x", "y"]`, or `"format": "[r, x, y]"`.
fn stated_columns(Field { key, value, .. }: &Field) -> Option<Columns> {
    let cells = key
        .is(Role::Columns)
        .then(|| value.flat().or_else(|| Some(vec![value.scalar()?.clone()])))??;
    let names: Vec<_> = cells.iter().map(|cell| &*cell.text).collect();
    names.join(",").parse().ok()
}

fn is_place_name(name: &str) -> bool {
    let name = name.to_lowercase();
    ["cent", "point", "pos", "coord", "xy"]
        .iter()
        .any(|stem| name.contains(stem))
}

/// Refuses `radii = [...]` followed by `radii *= 0.99`.
fn refuse_changed_data(fields: &[Field]) -> Result<()> {
    let mut lists = HashSet::new();
    for Field { name, value, .. } in fields {
        match value.scalar() {
            None if value.items().is_some_and(<[_]>::is_empty) => {}
            None => drop(lists.insert(name)),
            Some(code)
                if lists.contains(name) && !code.text.ends_with(&format!("array({name})")) =>
            {
                let (name, code) = (shown(name), shown(&code.text));
                refuse!(at value.line(), "`{name}` is changed by `{code}`, which is not evaluated; paste the numbers that it gives");
            }
            Some(_) => {}
        }
    }
    Ok(())
}

/// Refuses centres or radii that belong to no packing, unless they repeat part of one.
fn refuse_lone_lists(fields: &[Field], found: &[(usize, Draft)]) -> Result<()> {
    let sizes: HashSet<usize> = found.iter().map(|(_, draft)| draft.rows.len()).collect();
    let used: HashSet<usize> = found.iter().map(|&(at, _)| at).collect();
    let used_names: HashSet<&str> = used.iter().map(|&at| fields[at].name).collect();
    for (at, Field { name, key, value }) in fields.iter().enumerate() {
        let size = value.items().map_or(0, <[_]>::len);
        let lacking = match key.role {
            Some(Role::Centres) if are_points(value) && !used.contains(&at) => "radii",
            Some(Role::Radius)
                if size > 0 && !sizes.contains(&size) && key.tag.chars().all(char::is_numeric) =>
            {
                "centres"
            }
            _ => continue,
        };
        if !sizes.contains(&size) || !key.tag.is_empty() || used_names.contains(name) {
            refuse!(at value.line(), "`{}` has no list of {lacking} beside it", shown(name));
        }
    }
    Ok(())
}

/// Gives each packing the names and facts that the map holds for it.
fn describe<'a>(
    fields: &[Field<'_, 'a>],
    found: Vec<(usize, Draft<'a>)>,
) -> Result<Vec<Draft<'a>>> {
    if found.is_empty() {
        return Ok(Vec::new());
    }
    let mut scopes = BTreeMap::new();
    collect_facts(fields, &mut scopes)?;
    let title = fields.iter().find(|field| field.key.is(Role::Name));
    let title = title
        .and_then(|field| field.value.scalar())
        .map(|title| &*title.text);
    let likely = || found.iter().filter(|(_, draft)| !draft.unlikely);
    let is_single = found.len() == 1 || likely().count() == 1;
    let mut tag_counts: HashMap<&str, usize> = HashMap::new();
    for (at, _) in &found {
        *tag_counts.entry(&fields[*at].key.tag).or_default() += 1;
    }

    let mut drafts = Vec::new();
    let several_fields = found.iter().any(|&(at, _)| at != found[0].0);
    for (at, mut draft) in found {
        let Field { name, key, .. } = &fields[at];
        let number = key
            .tag
            .rsplit(' ')
            .find(|word| word.starts_with(char::is_numeric));
        for tag in [Some(key.tag.as_str()), number, Some("")]
            .into_iter()
            .flatten()
        {
            let Some(facts) = scopes.get(tag) else {
                continue;
            };
            draft.facts.inherit_setting(facts);
            if is_single || (!tag.is_empty() && tag_counts[key.tag.as_str()] == 1) {
                draft.facts.inherit_totals(facts);
            }
        }
        if is_single && !draft.unlikely {
            for (name, sum) in scopes.values().filter_map(|facts| facts.claim.clone()) {
                draft.facts.claim(name, sum);
            }
        }
        let parts = [
            title,
            several_fields.then_some(*name),
            draft.name.as_deref(),
        ];
        let parts: Vec<_> = parts
            .into_iter()
            .flatten()
            .filter(|part| !part.is_empty())
            .map(shown)
            .collect();
        draft.name = (!parts.is_empty()).then(|| shown(&parts.join(": ")));
        drafts.push(draft);
    }
    Ok(drafts)
}

/// Sorts the facts by the tags of their names.
fn collect_facts<'a>(of: &[Field<'_, 'a>], scopes: &mut BTreeMap<String, Facts<'a>>) -> Result<()> {
    for Field { name, key, value } in of {
        match (key.role, value) {
            (Some(Role::Details | Role::Container), Node::Map(members, _)) => {
                collect_facts(&fields(members), scopes)?
            }
            (Some(Role::Container), Node::List(sides, _)) if sides.len() == 2 => {
                let (facts, sides) = (scopes.entry(String::new()).or_default(), value.flat());
                for (role, side) in [Role::Width, Role::Height]
                    .into_iter()
                    .zip(sides.unwrap_or_default())
                {
                    facts.state(role, name, side)?;
                }
            }
            (Some(role), Node::Scalar(cell)) if !key.is_part_of_circle() => {
                scopes
                    .entry(key.tag.clone())
                    .or_default()
                    .state(role, name, cell.clone())?;
            }
            _ => {}
        }
    }
    Ok(())
}
