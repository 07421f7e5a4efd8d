//! The values that a script writes out, gathered into a map in which each function is a map too.

use crate::read::tree::{Member, Node};

#[derive(Default)]
pub(super) struct Values<'a> {
    pub members: Vec<Member<'a>>,
    unnamed: Vec<Node<'a>>,
    /// A printed label and its values, which the lines below may add to.
    printed: Option<(&'a str, Vec<Node<'a>>)>,
    /// The outermost function that is open, and the place of its first member.
    pub function: Option<(&'a str, usize)>,
}

impl<'a> Values<'a> {
    /// Takes a printed line. Values of one shape that follow a label are one list.
    pub fn print(&mut self, label: &'a str, mut values: Vec<Node<'a>>) {
        if values.iter().all(|value| value.scalar().is_some()) {
            values = Vec::from_iter(Node::tuple(values));
        }
        let length = |value: &Node| value.cells().map(|row| row.len());
        let runs_on = |earlier: &[Node]| {
            let ends = earlier.last().zip(values.first());
            ends.is_none_or(|(last, next)| length(last).is_some() && length(last) == length(next))
        };
        match &mut self.printed {
            Some((_, earlier)) if label.is_empty() && runs_on(earlier) => earlier.extend(values),
            _ if label.is_empty() => {
                self.end_printed();
                values.retain(|value| value.scalar().is_none());
                self.unnamed.extend(values);
            }
            _ => {
                self.end_printed();
                self.printed = Some((label, values));
            }
        }
    }

    pub fn has_printed_rows(&self) -> bool {
        let last = self.printed.as_ref().and_then(|(_, values)| values.last());
        last.or(self.unnamed.last()).and_then(Node::items).is_some()
    }

    pub fn end_printed(&mut self) {
        if let Some((label, values)) = self.printed.take() {
            self.members
                .extend(Node::tuple(values).map(|value| (label.into(), value)));
        }
    }

    pub fn end_function(&mut self) {
        if let Some((name, start)) = self.function.take() {
            let members = self.members.split_off(start);
            self.members.push((name.into(), Node::Map(members, 0)));
        }
    }

    /// Values without a name are listed under the empty one, or in a program under their line.
    pub fn into_tree(mut self, is_program: bool) -> Node<'a> {
        self.end_function();
        self.end_printed();
        if let Some(line) = self.unnamed.first().map(Node::line) {
            let name = is_program.then(|| format!("line {line}").into());
            let values = Node::List(self.unnamed, line);
            self.members.push((name.unwrap_or_default(), values));
        }
        Node::Map(self.members, 0)
    }
}
