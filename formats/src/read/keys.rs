//! What the name of a column, key or variable means.

/// A longer name is prose.
const LONGEST: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Claim,
    Width,
    Height,
    /// That of a rectangle of any shape.
    Perimeter,
    X,
    Y,
    Radius,
    Centres,
    Circles,
    Count,
    Frame,
    /// Both sides of a square.
    Side,
    /// The order of the numbers in each row.
    Columns,
    /// `[width, height]`, or an object with both.
    Container,
    Name,
    /// An object whose facts are its parent's, as in `"problem": {"width": 2}`.
    Details,
}

impl Role {
    /// Whether it gives the container's size.
    pub fn is_size(self) -> bool {
        matches!(
            self,
            Self::Width | Self::Height | Self::Side | Self::Perimeter
        )
    }
}

/// Words that give a role wherever they stand in a name. The first row that matches wins.
const ROLE_WORDS: &[(Role, &[&str])] = &[
    (Role::Claim, &["sum", "sumradii", "total"]),
    (Role::Width, &["width", "w"]),
    (Role::Height, &["height", "h"]),
    (Role::Perimeter, &["perimeter"]),
    (Role::X, &["x", "xs", "cx", "xc"]),
    (Role::Y, &["y", "ys", "cy", "yc"]),
    (Role::Radius, &["r", "rs", "rad", "radius", "radii"]),
    (Role::Centres, CENTRES),
    (Role::Circles, &["circles"]),
];
/// Names that give a role only as a whole.
const ROLE_NAMES: &[(Role, &[&str])] = &[
    (
        Role::Count,
        &["n", "n circles", "num circles", "number of circles"],
    ),
    (Role::Claim, &["score", "best score", "objective"]),
    (Role::Perimeter, &["max perimeter", "perimeter limit"]),
    (Role::Frame, &["frame", "origin"]),
    (Role::Name, &["name", "label", "title"]),
    (Role::Side, &["side", "side length", "square side"]),
    (Role::Columns, &["columns", "fields", "format", "order"]),
    (Role::Container, CONTAINERS),
    (
        Role::Details,
        &[
            "instance", "problem", "meta", "metadata", "metrics", "params",
        ],
    ),
];
const CENTRES: &[&str] = &["center", "centers", "centre", "centres"];
const CONTAINERS: &[&str] = &["container", "rectangle", "rect", "box"];
const FILLERS: &[&str] = &[
    "of",
    "the",
    "i",
    "circle",
    "circles",
    "coord",
    "coords",
    "coordinate",
    "coordinates",
    "pos",
    "position",
    "list",
    "array",
    "values",
];
/// A sum with one of these words is not a claim about the packing beside it.
const OTHER_SUMS: &[&str] = &[
    "known",
    "previous",
    "ref",
    "reference",
    "record",
    "target",
    "baseline",
    "time",
    "seconds",
    "area",
    "iterations",
    "overlap",
    "violation",
    "contacts",
];

#[derive(Debug, Clone, Default)]
pub(super) struct Key {
    pub role: Option<Role>,
    /// The other words, which tie `centers_26` to `radii_26` and keep `line_width` apart.
    pub tag: String,
}

impl Key {
    pub fn of(name: &str) -> Self {
        if name.len() > LONGEST {
            return Self::default();
        }
        let words = words(name);
        let whole_name = words.join(" ");
        if let Some(&(role, _)) = ROLE_NAMES
            .iter()
            .find(|(_, names)| names.contains(&&*whole_name))
        {
            let (role, tag) = (Some(role), String::new());
            return Self { role, tag };
        }
        let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
        let role = ROLE_WORDS.iter().find(|(_, any)| has(any));
        let role = role.map(|&(role, _)| role);
        let says_more = |word: &&str| {
            let lists = ROLE_WORDS.iter().map(|&(_, list)| list);
            !lists
                .chain([CONTAINERS, FILLERS])
                .any(|list| list.contains(word))
        };
        let tag: Vec<_> = words.iter().map(String::as_str).filter(says_more).collect();
        Self {
            role: role.filter(|&role| role != Role::Claim || !has(OTHER_SUMS)),
            tag: tag.join(" "),
        }
    }

    pub fn is(&self, role: Role) -> bool {
        self.role == Some(role)
    }

    /// The tags of the facts that apply to what this names, the closest first: `best_width_26`,
    /// `width_26` and `width` all apply to `best_centers_26`.
    pub fn scopes(&self) -> impl Iterator<Item = &str> {
        let number = self
            .tag
            .rsplit(' ')
            .find(|word| word.starts_with(char::is_numeric));
        [Some(&*self.tag), number, Some("")].into_iter().flatten()
    }

    pub fn is_part_of_circle(&self) -> bool {
        matches!(
            self.role,
            Some(Role::X | Role::Y | Role::Radius | Role::Centres)
        )
    }
}

/// The lower-case words and numbers of a name, without a unit in brackets after them.
fn words(name: &str) -> Vec<String> {
    let name = match name.split_once(['(', '[', '（']) {
        Some((before, _)) if before.contains(char::is_alphabetic) => before,
        _ => name,
    };
    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    for symbol in name.chars() {
        if symbol.is_alphanumeric() {
            let continues = previous.is_alphanumeric()
                && previous.is_numeric() == symbol.is_numeric()
                && !(previous.is_lowercase() && symbol.is_uppercase());
            match words.last_mut() {
                Some(word) if continues => word.extend(symbol.to_lowercase()),
                _ => words.push(symbol.to_lowercase().collect()),
            }
        }
        previous = symbol;
    }
    words
}

/// The one key with this role and tag.
pub(super) fn position(keys: &[Key], role: Role, tag: &str) -> Option<usize> {
    let mut matching = (0..keys.len()).filter(|&at| keys[at].is(role) && keys[at].tag == tag);
    matching.next().filter(|_| matching.next().is_none())
}

/// Where x, y and the radius are, if the names leave no doubt.
pub(super) fn locate(keys: &[Key]) -> Option<[usize; 3]> {
    let with = |tag: &str| {
        let radius = position(keys, Role::Radius, tag).or(position(keys, Role::Radius, ""));
        Some([
            position(keys, Role::X, tag)?,
            position(keys, Role::Y, tag)?,
            radius?,
        ])
    };
    let mut xs = keys.iter().filter(|key| key.is(Role::X));
    with("").or_else(|| with(&xs.next().filter(|_| xs.next().is_none())?.tag))
}
