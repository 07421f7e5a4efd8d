//! Reads the values in a script, or in what one printed. Nothing is run.
//!
//! A statement either writes out a value, or is on the short list of what is harmless. Any other
//! makes the script a program, whose literals are still collected so that the user can choose one.

mod harmless;
mod literal;
mod statement;
mod tokens;
mod values;

use std::collections::HashSet;

use super::cell::{Cell, tells_of_omission};
use super::error::{CUT_SHORT, Result, refuse, refuse_row};
use super::keys::{Key, Role};
use super::limits;
use super::prose::{could_be_row, facts_in};
use super::tree::{Document, Node};
use harmless::{Names, derives, is_control, is_preamble, is_summary, narrows};
use statement::{Parts, items, statements};
use tokens::{Kind, Lexer, Token};
use values::Values;

/// A fault this many bytes into a statement is quoted in place of the statement's start.
const FAR_IN: u32 = 40;

/// Whether the text has a line that only Python would have.
pub(super) fn has_code(text: &str) -> bool {
    let marks = [" *= ", " += ", " -= ", " /= ", "= \"\"\"", "= '''"];
    let is_code = |line: &str| {
        line.starts_with("import ")
            || (line.starts_with("def ") && line.contains('('))
            || (line.contains('=') && marks.iter().any(|mark| line.contains(mark)))
    };
    let lines = text.lines().map(str::trim_start);
    lines.filter(|line| !line.starts_with('#')).any(is_code)
}

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let (mut script, mut code) = (Script::default(), None);
    script.text = text;
    script.read_heading()?;
    let mut lexer = Lexer::new(text);
    while !lexer.is_done() {
        let line = lexer.tokens(0)?;
        let is_unindented = |first: &Token| text[..first.start as usize].ends_with('\n');
        if line.first().is_some_and(is_unindented) {
            script.values.end_function();
        }
        for statement in statements(&line) {
            let is_harmless = script.read(statement, code.is_some())?;
            let fault = script.stop.take().unwrap_or(script.cell(statement));
            code = code.or((!is_harmless).then_some(fault));
        }
    }
    // A result that leaves out some of the script's lists may be other circles.
    let is_partial = !script.names.lists.is_subset(&script.returned);
    let code = code.or(script.last_return.filter(|_| is_partial));
    let (root, notes) = (script.values.into_tree(code.is_some()), lexer.notes);
    Ok(Document { root, code, notes })
}

/// Each `read` method keeps a statement's literals, and tells whether the statement is harmless.
#[derive(Default)]
struct Script<'a> {
    text: &'a str,
    values: Values<'a>,
    names: Names<'a>,
    returned: HashSet<&'a str>,
    last_return: Option<Cell<'a>>,
    /// The variable in each place of the last `return`.
    result: Vec<Option<&'a str>>,
    /// Where a long statement ceased to be a literal.
    stop: Option<Cell<'a>>,
}

impl<'a> Script<'a> {
    /// The comments above the first list may state the container.
    fn read_heading(&mut self) -> Result<()> {
        let heading = self
            .text
            .lines()
            .take_while(|line| line.starts_with('#') || !line.contains('['));
        for (line, text) in (1..).zip(heading).filter(|(_, text)| text.starts_with('#')) {
            for (role, name, value) in facts_in(text.trim_start_matches('#')) {
                let value = Cell::new(value, line);
                if role.is_size() && value.is_numeric() {
                    self.values.members.push((name.into(), Node::Scalar(value)));
                }
            }
            limits::VALUES.admit(self.values.members.len())?;
        }
        Ok(())
    }

    /// The text from the first token to the last.
    fn text_of(&self, code: &[Token]) -> &'a str {
        let ends = code.first().zip(code.last());
        ends.map_or("", |(first, last)| {
            &self.text[first.start as usize..last.end()]
        })
    }

    fn cell(&self, statement: &[Token]) -> Cell<'a> {
        Cell::new(self.text_of(statement), statement[0].line)
    }

    fn read(&mut self, statement: &[Token<'a>], is_program: bool) -> Result<bool> {
        Ok(match statement {
            // An import or a parameter would take the place of the list that has its name.
            [.., last] if is_preamble(self.text_of(statement)) => {
                !self.names.has_list(statement) && (!last.is("*") || self.names.lists.is_empty())
            }
            [def, name, signature @ ..] if def.is("def") => {
                self.names.functions.insert(name.text);
                let start = self.values.members.len();
                self.values.function.get_or_insert((name.text, start));
                !self.names.has_list(statement) && self.names.only_observes(signature)
            }
            [first, value @ ..] if first.is("return") => {
                self.last_return = Some(self.cell(statement));
                self.read_return(value)
            }
            [first, ..] if is_control(first) => {
                self.keep_lists(statement, None);
                false
            }
            _ => return self.read_value(statement, is_program),
        })
    }

    fn read_return(&mut self, value: &[Token<'a>]) -> bool {
        let function = self.values.function.map_or("return", |(name, _)| name);
        self.result = items(value).map(literal::variable).collect();
        self.returned.extend(self.result.iter().flatten());
        self.returned.insert(function);
        if let Ok(values) = literal::values(value) {
            return self.assign(function, values) && !narrows(value);
        }
        !self.keep_lists(value, Some(function))
            && items(value).all(|item| self.only_passes_on(item))
    }

    /// Reads an assignment, a printed value, a call or prose.
    fn read_value(&mut self, statement: &[Token<'a>], is_program: bool) -> Result<bool> {
        let (parts, whole) = (Parts::of(statement), self.cell(statement));
        let (name, value) = (self.text_of(parts.target), parts.value);
        let targets = Vec::from_iter(items(parts.target).map(|target| self.text_of(target)));
        let is_plain = !parts.changes_in_place() && self.names.only_observes(parts.target);
        let stop = match literal::values(value) {
            Ok(values) if is_plain && parts.is_assignment => {
                return Ok(self.unpack(&targets, name, values) && !narrows(value));
            }
            Ok(values) if is_plain => {
                self.values.print(name, values);
                return Ok(true);
            }
            outcome => outcome.err(),
        };
        let is_prose = !parts.is_assignment
            && !["print", "assert"].contains(&statement[0].text)
            && statement[0].kind != Kind::Quoted;
        // A word of prose may end in dots too.
        let is_gap = |stop: &Token| {
            stop.inside.is_empty()
                && !stop.text.starts_with(char::is_alphabetic)
                && tells_of_omission(stop.text)
        };
        let follows_rows = is_prose && self.values.has_printed_rows();
        if stop.is_some_and(is_gap) || (follows_rows && tells_of_omission(&whole.text)) {
            // An ellipsis that stands alone in a script is for code, and the literals are whole.
            let is_alone = matches!(statement, [only] if only.inside.is_empty());
            if !is_program && (follows_rows || !is_alone) {
                refuse!(at stop.map_or(whole.line, |stop| stop.line), "{CUT_SHORT}");
            }
            return Ok(false);
        }
        let far_stop = stop.filter(|stop| stop.start > statement[0].start + FAR_IN);
        self.stop = far_stop.map(|stop| Cell::new(&self.text[stop.start as usize..], stop.line));
        // A side that is computed must not pass for 1.
        let is_size = |name: &&&str| Key::of(name).role.is_some_and(Role::is_size);
        let sizes = targets
            .iter()
            .filter(is_size)
            .map(|&name| (name.into(), Node::Scalar(whole.clone())));
        self.values.members.extend(sizes);

        let is_named = parts.is_assignment && (is_plain || parts.target.len() == 1);
        if self.keep_lists(value, is_named.then_some(name)) || !is_plain {
            return Ok(false);
        }
        if parts.is_assignment {
            return Ok(self.keeps_lists(&targets, value));
        }
        let is_harmless = self.names.only_observes(value);
        if is_harmless && is_prose && !is_program && could_be_row(&whole.text) {
            return refuse_row(&whole.text, whole.line);
        }
        Ok(is_harmless)
    }

    /// Whether the code gives a variable as it is, a summary such as a sum, or a function's result.
    fn only_passes_on(&self, code: &[Token<'a>]) -> bool {
        let is_known =
            literal::variable(code).is_some() || is_summary(code) || self.names.is_own_call(code);
        is_known && self.names.only_observes(code) && !derives(code) && !narrows(code)
    }

    /// Whether assigning `value` leaves every list as it was written, and makes no other.
    fn keeps_lists(&self, targets: &[&str], value: &[Token<'a>]) -> bool {
        let variable = [literal::variable(value)];
        let given = if self.names.is_own_call(value) {
            &self.result[..]
        } else {
            &variable
        };
        let is_kept = |(at, &name): (usize, &&str)| {
            !self.names.lists.contains(name) || given.get(at) == Some(&Some(name))
        };
        let is_unknown = variable[0].is_some() && !self.names.has_list(value);
        let is_slice = matches!(value, [list, index] if list.takes(index, '[') && self.names.only_observes(value));
        (is_slice || self.only_passes_on(value))
            && !is_unknown
            && targets.iter().enumerate().all(is_kept)
    }

    /// Keeps the lists that are written out within some code, and tells whether there are any.
    fn keep_lists(&mut self, code: &[Token<'a>], name: Option<&'a str>) -> bool {
        let mut found = Vec::new();
        literal::lists_within(code, &mut found);
        // Prose has intervals, such as [0, 1].
        found.retain(|list| name.is_some() || list.flat().is_none_or(|cells| cells.len() > 2));
        let Some(lists) = Node::tuple(found) else {
            return false;
        };
        let name = name.map_or_else(|| format!("line {}", code[0].line).into(), Into::into);
        self.values.members.push((name, lists));
        true
    }

    /// Gives each name its value if they are as many, and else the `whole` target all the values.
    fn unpack(&mut self, names: &[&'a str], whole: &'a str, mut values: Vec<Node<'a>>) -> bool {
        if let ([_, _, ..], [Node::List(items, _)]) = (names, &mut values[..]) {
            values = std::mem::take(items);
        }
        if names.len() != values.len() {
            return self.assign(whole, values);
        }
        let assigned = names
            .iter()
            .zip(values)
            .map(|(name, value)| self.assign(name, vec![value]));
        assigned.filter(|is_harmless| !is_harmless).count() == 0
    }

    /// A list that replaces another is judged too, but anything else would hide the first.
    fn assign(&mut self, name: &'a str, values: Vec<Node<'a>>) -> bool {
        self.values.end_printed();
        let Some(value) = Node::tuple(values) else {
            return true;
        };
        let is_list =
            value.scalar().is_none() && value.items().is_none_or(|items| !items.is_empty());
        self.names.lists.extend(is_list.then_some(name));
        self.values.members.push((name.into(), value));
        is_list || !self.names.lists.contains(name)
    }
}
