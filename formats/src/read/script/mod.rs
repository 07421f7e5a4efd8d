//! Reads the values in a script, or in what one printed. Nothing is run.
//!
//! A statement either writes out a value, or is on the short list of what is harmless. Any other
//! makes the script a program, whose literals are still collected so that the user can choose one.

mod harmless;
mod literal;
mod statement;
mod tokens;

use std::collections::HashSet;

use super::cell::{Cell, tells_of_omission};
use super::error::{CUT_SHORT, Result, refuse, refuse_row};
use super::keys::{Key, Role};
use super::limits;
use super::prose::{could_be_row, facts_in};
use super::tree::{Document, Member, Node};
use harmless::{Names, derives, is_control, is_preamble, narrows};
use statement::{Parts, items, statements};
use tokens::{Kind, Lexer, Token};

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

/// A map of the script's variables, in which each function is a map of its own.
pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let mut script = Script {
        text,
        ..Script::default()
    };
    script.read_heading()?;
    let mut lexer = Lexer::new(text);
    while !lexer.is_done() {
        let line = lexer.tokens(0)?;
        if line
            .first()
            .is_some_and(|first| text[..first.start as usize].ends_with('\n'))
        {
            script.end_function();
        }
        statements(&line).try_for_each(|statement| script.read(statement))?;
    }
    script.end_function();
    script.end_printed();
    let Script {
        mut members,
        unnamed,
        names,
        returned,
        ..
    } = script;
    // A result that leaves out some of the script's data may be other circles.
    let code = script.code.or(script
        .last_return
        .filter(|_| !names.data.is_subset(&returned)));
    if let Some(line) = unnamed.first().map(Node::line) {
        let name = code.as_ref().map(|_| format!("line {line}"));
        members.push((name.unwrap_or_default().into(), Node::List(unnamed, line)));
    }
    let (root, notes) = (Node::Map(members, 0), lexer.notes);
    Ok(Document { root, code, notes })
}

#[derive(Default)]
struct Script<'a> {
    text: &'a str,
    members: Vec<Member<'a>>,
    unnamed: Vec<Node<'a>>,
    /// A printed label and its values, which the lines below may add to.
    printed: Option<(&'a str, Vec<Node<'a>>)>,
    /// The outermost function that is open, and the place of its first member.
    function: Option<(&'a str, usize)>,
    names: Names<'a>,
    returned: HashSet<&'a str>,
    last_return: Option<Cell<'a>>,
    /// The variable in each place of the last `return`.
    result: Vec<Option<&'a str>>,
    /// The first code that is not known to be harmless.
    code: Option<Cell<'a>>,
}

impl<'a> Script<'a> {
    /// The comments that head a file may state its container.
    fn read_heading(&mut self) -> Result<()> {
        let is_heading = |line: &&str| line.trim().is_empty() || line.starts_with('#');
        for (line, text) in (1..).zip(self.text.lines().take_while(is_heading)) {
            for (role, name, value) in facts_in(text.trim_start_matches('#')) {
                let value = Cell::new(value, line);
                if role.is_size() && value.is_numeric() {
                    self.members.push((name.into(), Node::Scalar(value)));
                }
            }
            limits::VALUES.admit(self.members.len())?;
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

    fn read(&mut self, statement: &[Token<'a>]) -> Result<()> {
        let whole = Cell::new(self.text_of(statement), statement[0].line);
        let is_harmless = match statement {
            // An import or a parameter would take the place of the data that has its name.
            _ if is_preamble(&whole.text) => !self.names.has_data(statement),
            [def, name, signature @ ..] if def.is("def") => {
                self.end_printed();
                self.names.functions.insert(name.text);
                self.function.get_or_insert((name.text, self.members.len()));
                !self.names.has_data(statement) && self.names.only_observes(signature)
            }
            [first, value @ ..] if first.is("return") => {
                self.last_return = Some(whole.clone());
                self.read_return(value)
            }
            [first, ..] if is_control(first) => {
                self.keep_lists(statement, "");
                false
            }
            _ => self.read_value(statement, &whole)?,
        };
        if !is_harmless {
            self.code.get_or_insert(whole);
        }
        Ok(())
    }

    /// Whether the function returns its values as they are written.
    fn read_return(&mut self, value: &[Token<'a>]) -> bool {
        let function = self.function.map_or("return", |(name, _)| name);
        self.result = items(value).map(literal::variable).collect();
        self.returned
            .extend(self.result.iter().flatten().chain([&function]));
        if let Ok(values) = literal::values(value) {
            self.assign(function, values);
            return !narrows(value);
        }
        !self.keep_lists(value, function)
            && self.names.only_observes(value)
            && !items(value).any(derives)
            && !narrows(value)
    }

    /// Reads an assignment, a printed value, a call or prose, and tells whether it is harmless.
    fn read_value(&mut self, statement: &[Token<'a>], whole: &Cell<'a>) -> Result<bool> {
        let Parts {
            target,
            is_assignment,
            value,
        } = Parts::of(statement);
        let name = self.text_of(target);
        let targets: Vec<_> = items(target).map(|target| self.text_of(target)).collect();
        let is_plain = |token: &Token| {
            (token.kind == Kind::Word && !token.text.contains('.'))
                || token.text.starts_with([',', '('])
        };
        let binds_names =
            (!is_assignment || target.iter().all(is_plain)) && self.names.only_observes(target);
        let stop = match literal::values(value) {
            Ok(values) if binds_names => {
                if !is_assignment {
                    self.print(name, values);
                } else if targets.len() == values.len() {
                    targets
                        .iter()
                        .zip(values)
                        .for_each(|(name, value)| self.assign(name, vec![value]));
                } else {
                    self.assign(name, values);
                }
                return Ok(!is_assignment || !narrows(value));
            }
            Ok(_) => whole.clone(),
            Err(stop) => stop,
        };
        if self.code.is_none()
            && !stop.text.starts_with(char::is_alphabetic)
            && !stop.text.ends_with(['"', '\''])
            && tells_of_omission(&stop.text)
        {
            refuse!(at stop.line, "{CUT_SHORT}");
        }
        // A side that is computed must not pass for 1.
        let first_word = if is_assignment {
            &targets[..]
        } else {
            &[statement[0].text]
        };
        if is_assignment
            || statement
                .iter()
                .any(|mark| mark.kind == Kind::Mark && mark.text.contains(['=', ':']))
        {
            let sizes = first_word
                .iter()
                .filter(|name| Key::of(name).role.is_some_and(Role::is_size));
            self.members
                .extend(sizes.map(|&name| (name.into(), Node::Scalar(whole.clone()))));
        }
        let has_lists = self.keep_lists(
            value,
            if is_assignment && binds_names {
                name
            } else {
                ""
            },
        );
        if has_lists || !binds_names || !self.names.only_observes(value) {
            return Ok(false);
        }
        if is_assignment {
            return Ok(!narrows(value) && self.keeps_data(&targets, value));
        }
        if self.code.is_none()
            && !statement[0].is("print")
            && !statement[0].is("assert")
            && statement[0].kind != Kind::Quoted
            && could_be_row(&whole.text)
        {
            return refuse_row(&whole.text, whole.line);
        }
        Ok(true)
    }

    /// Whether assigning `value`, which only observes, leaves every circle as it was written.
    fn keeps_data(&self, targets: &[&str], value: &[Token<'a>]) -> bool {
        let is_call = matches!(value, [name, _] if self.names.functions.contains(name.text));
        let given = if is_call {
            &self.result[..]
        } else {
            &[literal::variable(value)]
        };
        let is_kept = |(at, &name): (usize, &&str)| {
            !self.names.data.contains(name) || given.get(at) == Some(&Some(name))
        };
        !derives(value) && targets.iter().enumerate().all(is_kept)
    }

    /// Keeps the lists that are written out within some code, and tells whether there are any.
    fn keep_lists(&mut self, code: &[Token<'a>], name: &'a str) -> bool {
        let mut found = Vec::new();
        literal::lists_within(code, &mut found);
        // Prose has intervals, such as [0, 1].
        found.retain(|list| !name.is_empty() || list.flat().is_none_or(|cells| cells.len() > 2));
        let has_any = !found.is_empty();
        if !name.is_empty() {
            self.assign(name, found);
        } else if let Some(lists) = Node::tuple(found) {
            self.members
                .push((format!("line {}", code[0].line).into(), lists));
        }
        has_any
    }

    fn assign(&mut self, name: &'a str, values: Vec<Node<'a>>) {
        self.end_printed();
        let Some(value) = Node::tuple(values) else {
            return;
        };
        if value.scalar().is_none() || Key::of(name).is_part_of_circle() {
            self.names.data.insert(name);
        }
        self.members.push((name.into(), value));
    }

    /// Takes a printed line. Values of one shape that follow a label are one list.
    fn print(&mut self, label: &'a str, mut values: Vec<Node<'a>>) {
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
            _ => {
                self.end_printed();
                match label {
                    "" => self
                        .unnamed
                        .extend(values.into_iter().filter(|value| value.scalar().is_none())),
                    _ => self.printed = Some((label, values)),
                }
            }
        }
    }

    fn end_printed(&mut self) {
        if let Some((label, values)) = self.printed.take() {
            self.assign(label, values);
        }
    }

    fn end_function(&mut self) {
        if let Some((name, start)) = self.function.take() {
            self.end_printed();
            let members = self.members.split_off(start);
            self.members.push((name.into(), Node::Map(members, 0)));
        }
    }
}
