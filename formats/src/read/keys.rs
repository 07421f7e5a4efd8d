//! What the name of a column, key or variable means.

/// A longer name is prose.
const LONGEST: usize = 80;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    Name,
    /// An object whose facts are its parent's, as in `"problem": {"width": 2}`, or a list of the
    /// two sides.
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

/// The role that a word gives wherever it stands in a name. Of several, the least wins.
fn role_of_word(word: &str) -> Option<Role> {
    Some(match word {
        "sum" | "sumradii" | "total" => Role::Claim,
        "width" | "w" => Role::Width,
        "height" | "h" => Role::Height,
        "perimeter" => Role::Perimeter,
        "x" | "xs" | "cx" | "xc" => Role::X,
        "y" | "ys" | "cy" | "yc" => Role::Y,
        "r" | "rs" | "rad" | "radius" | "radii" => Role::Radius,
        "center" | "centers" | "centre" | "centres" => Role::Centres,
        "circles" => Role::Circles,
        _ => return None,
    })
}

/// The role that a name gives only as a whole.
fn role_of_name(name: &str) -> Option<Role> {
    Some(match name {
        "n" | "n circles" | "num circles" | "number of circles" => Role::Count,
        "score" | "best score" | "objective" => Role::Claim,
        "max perimeter" | "perimeter limit" => Role::Perimeter,
        "frame" | "origin" => Role::Frame,
        "name" | "label" | "title" => Role::Name,
        "side" | "side length" | "square side" | "square size" | "box size" => Role::Side,
        "columns" | "fields" | "format" | "order" => Role::Columns,
        "container" | "rectangle" | "rect" | "box" => Role::Details,
        "instance" | "problem" | "meta" | "metadata" | "metrics" => Role::Details,
        "params" | "parameters" | "config" | "settings" => Role::Details,
        _ => return None,
    })
}

fn is_filler(word: &str) -> bool {
    matches!(
        word,
        "of" | "the" | "i" | "circle" | "list" | "array" | "values"
    ) || matches!(
        word,
        "container" | "rectangle" | "rect" | "box" | "pos" | "position"
    ) || word.starts_with("coord")
}

/// A sum with such a word is not a claim about the packing beside it.
fn names_other_sum(word: &str) -> bool {
    matches!(
        word,
        "known" | "previous" | "ref" | "reference" | "record" | "target" | "baseline"
    ) || matches!(word, "time" | "seconds" | "iterations")
        || matches!(word, "area" | "overlap" | "violation" | "contacts")
}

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
        let name = spaced(name);
        if let role @ Some(_) = role_of_name(&name) {
            return Self {
                role,
                ..Self::default()
            };
        }
        let words = name.split(' ');
        let role = words.clone().filter_map(role_of_word).min();
        let role = role.filter(|&role| role != Role::Claim || !words.clone().any(names_other_sum));
        let others = words.filter(|word| role_of_word(word).is_none() && !is_filler(word));
        let tag = others.collect::<Vec<_>>().join(" ");
        Self { role, tag }
    }

    /// Whether the name adds at most a number to its role.
    pub fn is_plain(&self) -> bool {
        self.tag.chars().all(char::is_numeric)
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
fn spaced(name: &str) -> String {
    let name = match name.split_once(['(', '[', '（']) {
        Some((before, _)) if before.contains(char::is_alphabetic) => before,
        _ => name,
    };
    let (mut words, mut previous) = (String::with_capacity(name.len()), ' ');
    for symbol in name.chars() {
        let continues = previous.is_alphanumeric()
            && previous.is_numeric() == symbol.is_numeric()
            && !(previous.is_lowercase() && symbol.is_uppercase());
        if symbol.is_alphanumeric() {
            if !continues && !words.is_empty() {
                words.push(' ');
            }
            words.extend(symbol.to_lowercase());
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
