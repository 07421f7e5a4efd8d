//! The values of JSON, Python and numpy files, in one shape.

use std::borrow::Cow;

use super::cell::Cell;

#[derive(Debug)]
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

    /// The cells of a list that holds nothing else.
    pub fn flat(&self) -> Option<Vec<Cell<'a>>> {
        self.items()?
            .iter()
            .map(|item| item.scalar().cloned())
            .collect()
    }
}
