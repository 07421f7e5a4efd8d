//! The values that a script names, gathered into a tree in which each function is a map.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use crate::read::cell::Cell;
use crate::read::keys::{Key, Role};
use crate::read::tree::{Member, Node};

#[derive(Default)]
pub(super) struct Variables<'a> {
    members: Vec<Member<'a>>,
    unnamed: Vec<Node<'a>>,
    /// A printed label and its values, which the lines below may add to.
    printed: Option<(&'a str, Vec<Node<'a>>)>,
    /// The outermost function that is open.
    open: Option<Function<'a>>,
    functions: HashSet<&'a str>,
    /// The names of lists and of parts of circles, each with the function that sets it.
    data: HashMap<Cow<'a, str>, &'a str>,
    pub returned: HashSet<String>,
    pub last_return: Option<Cell<'a>>,
}

struct Function<'a> {
    name: &'a str,
    indent: usize,
    /// The place of its first member.
    start: usize,
}

impl<'a> Variables<'a> {
    pub fn define(&mut self, name: &'a str, indent: usize) {
        self.end_printed();
        self.functions.insert(name);
        let start = self.members.len();
        self.open.get_or_insert(Function {
            name,
            indent,
            start,
        });
    }

    /// Closes the open function, unless a line with this indent is within it.
    pub fn dedent(&mut self, indent: usize) {
        if let Some(function) = self.open.take_if(|function| indent <= function.indent) {
            self.end_printed();
            let members = self.members.split_off(function.start);
            let line = members.first().map_or(0, |(_, value)| value.line());
            self.members
                .push((function.name.into(), Node::Map(members, line)));
        }
    }

    /// The open function's name, which is empty at the top level.
    pub fn function(&self) -> &'a str {
        self.open.as_ref().map_or("", |function| function.name)
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.functions.contains(name)
    }

    pub fn is_data(&self, name: &str) -> bool {
        self.data.contains_key(name)
    }

    pub fn is_set_here(&self, name: &str) -> bool {
        self.data.get(name) == Some(&self.function())
    }

    pub fn state(&mut self, name: impl Into<Cow<'a, str>>, value: Cell<'a>) {
        self.members.push((name.into(), Node::Scalar(value)));
    }

    /// Several values are a tuple.
    pub fn assign(&mut self, name: impl Into<Cow<'a, str>>, values: Vec<Node<'a>>) {
        self.end_printed();
        let (name, Some(value)) = (name.into(), one_value(values)) else {
            return;
        };
        if value.scalar().is_none() || Key::of(&name).is_part_of_circle() {
            self.data.insert(name.clone(), self.function());
        }
        self.members.push((name, value));
    }

    /// Gives each name its value if they are as many, and else the `whole` target all the values.
    pub fn unpack(&mut self, names: &[&'a str], whole: &'a str, values: Vec<Node<'a>>) {
        if names.len() != values.len() {
            return self.assign(whole, values);
        }
        for (name, value) in names.iter().zip(values) {
            self.assign(*name, vec![value]);
        }
    }

    /// Notes that `code` gives these variables. A side that is computed must not pass for 1.
    pub fn compute(&mut self, names: &[&'a str], code: Cell<'a>) {
        for name in names {
            if Key::of(name).role.is_some_and(Role::is_size) {
                self.state(*name, code.clone());
            }
        }
    }

    /// Takes a printed line. Rows that follow a label, or each other, are one list.
    pub fn print(&mut self, label: &'a str, mut values: Vec<Node<'a>>) {
        if values.len() > 1 && values.iter().all(|value| value.scalar().is_some()) {
            values = Vec::from_iter(one_value(values));
        }
        let length = |value: &Node| value.flat().map(|row| row.len());
        let runs_on = |earlier: &[Node]| {
            let ends = earlier.last().zip(values.first());
            ends.is_none_or(|(last, next)| length(last).is_some() && length(last) == length(next))
        };
        match &mut self.printed {
            Some((_, earlier)) if label.is_empty() && runs_on(earlier) => earlier.extend(values),
            _ => {
                self.end_printed();
                if label.is_empty() {
                    values.retain(|value| value.scalar().is_none());
                    self.unnamed.extend(values);
                } else {
                    self.printed = Some((label, values));
                }
            }
        }
    }

    fn end_printed(&mut self) {
        if let Some((label, values)) = self.printed.take() {
            self.assign(label, values);
        }
    }

    /// A `return`, if the script's results leave out some of its data, and so may be other circles.
    pub fn partial_return(&self) -> Option<Cell<'a>> {
        let is_left_out = self
            .data
            .keys()
            .any(|name| !self.returned.contains(&**name));
        self.last_return.clone().filter(|_| is_left_out)
    }

    /// Values without a name are listed under the empty one, or in a program under their line.
    pub fn into_tree(mut self, is_program: bool) -> Node<'a> {
        self.end_printed();
        self.dedent(0);
        if let Some(line) = self.unnamed.first().map(Node::line) {
            let name = if is_program {
                format!("line {line}")
            } else {
                String::new()
            };
            self.members
                .push((name.into(), Node::List(self.unnamed, line)));
        }
        Node::Map(self.members, 0)
    }
}

fn one_value(mut values: Vec<Node>) -> Option<Node> {
    match &values[..] {
        [first, _, ..] => {
            let line = first.line();
            Some(Node::List(values, line))
        }
        _ => values.pop(),
    }
}
