//! The values of JSON, Python and numpy files, in one shape.

use std::borrow::Cow;

use super::cell::Cell;

#[derive(Debug, Clone)]
pub(super) enum Node<'a> {
    /// A number, a text, or code that is not evaluated.
    Scalar(Cell<'a>),
    /// The items, and the line that opens them.
    List(Vec<Node<'a>>, u32),
    /// The members in file order, repeated names included, and the line that opens them.
    Map(Vec<Member<'a>>, u32),
}

pub(super) type Member<'a> = (Cow<'a, str>, Node<'a>);

impl<'a> Node<'a> {
    /// The one value, or a list of several.
    pub fn tuple(mut values: Vec<Self>) -> Option<Self> {
        let line = values.first()?.line();
        match values.len() {
            1 => values.pop(),
            _ => Some(Self::List(values, line)),
        }
    }

    pub fn line(&self) -> u32 {
        match self {
            Self::Scalar(Cell { line, .. }) | Self::List(_, line) | Self::Map(_, line) => *line,
        }
    }

    pub fn scalar(&self) -> Option<&Cell<'a>> {
        match self {
            Self::Scalar(cell) => Some(cell),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items, _) => Some(items),
            _ => None,
        }
    }

    /// A map's first member of this name.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Map(members, _) = self else {
            return None;
        };
        Some(&members.iter().find(|(key, _)| key == name)?.1)
    }

    /// The cells of a flat list, or the one that this is.
    pub fn cells(&self) -> Option<Vec<Cell<'a>>> {
        self.flat().or_else(|| Some(vec![self.scalar()?.clone()]))
    }

    /// The cells of a list that holds nothing else.
    pub fn flat(&self) -> Option<Vec<Cell<'a>>> {
        self.items()?
            .iter()
            .map(|item| item.scalar().cloned())
            .collect()
    }
}

/// A whole file.
#[derive(Debug)]
pub(super) struct Document<'a> {
    pub root: Node<'a>,
    /// The first statement that may change the numbers, if the file is a program.
    pub code: Option<Cell<'a>>,
    /// What was passed over.
    pub notes: Vec<String>,
}

impl<'a> From<Node<'a>> for Document<'a> {
    fn from(root: Node<'a>) -> Self {
        let (code, notes) = (None, Vec::new());
        Self { root, code, notes }
    }
}
