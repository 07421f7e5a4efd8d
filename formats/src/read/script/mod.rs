//! Reads the values in a script, or in what one printed. Nothing is run.
//!
//! A statement either writes out a value, or is on the short list of what is harmless. Any other
//! makes the script a program, whose literals are still collected so that the user can choose one.

mod harmless;
mod literal;
mod source;
mod variables;

pub(super) use source::has_code;

use super::cell::{Cell, starts_with_ellipsis};
use super::error::{CUT_SHORT, Result, refuse, refuse_row};
use super::keys::Key;
use super::limits::{COLUMNS, Tally};
use super::prose::{could_be_row, facts_in};
use super::tree::{Document, Node};
use harmless::{derives, is_control, is_preamble, only_observes};
use literal::Parser;
use source::{Span, code_of, is_name_part, names};
use variables::Variables;

/// A fault this far into a statement is quoted in place of the statement's start.
const FAR_IN: usize = 40;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let mut script = Script::default();
    let is_heading = |line: &&str| line.trim().is_empty() || line.starts_with('#');
    let heading_lines = text.lines().take_while(is_heading).count() as u32;
    let code = code_of(text, |comment, is_within_brackets| {
        script.read_comment(comment, heading_lines, is_within_brackets)
    })?;
    let mut rest = Span::new(text, &code);
    while !rest.code.is_empty() {
        let before = &code[..code.len() - rest.code.len()];
        let mut statement = rest.take_statement()?;
        let indent = statement.skip_blanks().code.len();
        let statement = without_prompt(statement);
        if statement.code.is_empty() {
            continue;
        }
        if before.ends_with('\n') {
            script.variables.dedent(indent);
        }
        let fault = script.read(statement, indent)?;
        script.code = script.code.or(fault);
        script.values.add(1)?;
    }
    let code = script.code.or_else(|| script.variables.partial_return());
    Ok(Document {
        root: script.variables.into_tree(code.is_some()),
        code,
        notes: script.notes,
    })
}

/// The statement after `>>>`, or after IPython's `In [1]:` or `Out[1]:`.
fn without_prompt<'a, 'c>(mut statement: Span<'a, 'c>) -> Span<'a, 'c> {
    if !statement.eat(">>>") && (statement.eat("In [") || statement.eat("Out[")) {
        statement.take_until(|symbol| symbol == ':');
        statement.eat(":");
    }
    statement.trimmed()
}

#[derive(Default)]
struct Script<'a> {
    variables: Variables<'a>,
    /// The first code that is not known to be harmless.
    code: Option<Cell<'a>>,
    notes: Vec<String>,
    values: Tally,
}

/// A statement, parted at its last `=` or `:`.
struct Parts<'a, 'c> {
    /// Without any annotation. It is empty if the statement is only a value.
    target: Span<'a, 'c>,
    is_assignment: bool,
    value: Span<'a, 'c>,
}

impl<'a, 'c> Parts<'a, 'c> {
    fn of(mut value: Span<'a, 'c>) -> Self {
        let code = value.code;
        let compares = |at: usize| {
            code[..at].ends_with(['=', '<', '>', '!']) || code[at + 1..].starts_with('=')
        };
        let mark = value.outermost(b"=:").filter(|&at| !compares(at)).last();
        // `print("Centers", centers)` puts only a blank after its label.
        let is_label = |label: &&str| {
            label
                .chars()
                .all(|symbol| symbol.is_alphanumeric() || " _".contains(symbol))
        };
        let label = code
            .split_once(" [")
            .map(|(label, _)| label)
            .filter(is_label);
        let mut target = value.take(mark.or(label.map(str::len)).unwrap_or(0));
        let is_assignment = mark.is_some() && value.take(1).code == "=";
        if let Some(colon) = target.outermost(b":").next().filter(|_| is_assignment) {
            // `radii: list = ...` names its value on the left, and `Best: radii = ...` on the right.
            let left = target.take(colon);
            target.take(1);
            if Key::of(target.code).role.is_none() {
                target = left;
            }
        }
        Self {
            target: target.trimmed(),
            is_assignment,
            value: value.trimmed(),
        }
    }

    /// Whether the statement updates a variable, or assigns to one of its items or attributes.
    fn changes_in_place(&self) -> bool {
        let is_plain = |symbol: char| symbol.is_alphanumeric() || " _,()'".contains(symbol);
        self.is_assignment && !self.target.code.chars().all(is_plain)
    }
}

impl<'a> Script<'a> {
    /// The comments that head a file may state its container.
    fn read_comment(
        &mut self,
        comment: Cell<'a>,
        heading_lines: u32,
        is_within_brackets: bool,
    ) -> Result<()> {
        self.values.add(1)?;
        let Cell { text, line } = comment;
        if is_within_brackets && text.starts_with(['[', '(', '{']) && could_be_row(&text) {
            self.notes.push(format!(
                "line {line} is a comment, and was not read as a circle"
            ));
        }
        let facts = (line <= heading_lines).then(|| facts_in(&text));
        for (role, name, value) in facts.into_iter().flatten() {
            let value = Cell::new(value.to_owned(), line);
            if role.is_size() && value.is_numeric() {
                self.variables.state(name.to_owned(), value);
            }
        }
        Ok(())
    }

    /// Gives the statement's code, unless that is harmless.
    fn read(&mut self, statement: Span<'a, '_>, indent: usize) -> Result<Option<Cell<'a>>> {
        let mut rest = statement;
        // A parameter or an import would take the place of the data that has its name.
        let hides_data = || names(statement.code).any(|name| self.variables.is_data(name));
        let is_harmless = if is_preamble(statement) {
            !hides_data()
        } else if rest.eat("def ") {
            let name = rest.take_until(|symbol| symbol == '(').trimmed().text;
            let is_harmless = !hides_data() && only_observes(rest, &self.variables);
            self.variables.define(name, indent);
            is_harmless
        } else if is_control(statement.code) {
            self.keep_literals(statement, "");
            false
        } else if names(rest.code).next() == Some("return") && rest.eat("return") {
            self.variables.last_return = Some(statement.cell());
            self.read_return(rest.trimmed())
        } else {
            return self.read_value(statement);
        };
        Ok((!is_harmless).then_some(statement.cell()))
    }

    /// Whether the function returns its values as they are written.
    fn read_return(&mut self, mut value: Span<'a, '_>) -> bool {
        let function = self.variables.function();
        if let Ok(values) = self.parser(value).sequence() {
            self.variables.assign(function, values);
            self.variables.returned.insert(function.into());
            return true;
        }
        if value.code.ends_with(')') && value.items().count() == 1 && value.eat("(") {
            value = value.take(value.code.len() - 1);
        }
        for item in value.items() {
            let name = self.parser(item).variable();
            self.variables.returned.extend(name);
        }
        !self.keep_literals(value, function)
            && only_observes(value, &self.variables)
            && !derives(value.code)
    }

    /// Reads an assignment, a printed value, a call or prose.
    fn read_value(&mut self, statement: Span<'a, '_>) -> Result<Option<Cell<'a>>> {
        let parts = Parts::of(statement);
        let Parts {
            target,
            is_assignment,
            value,
        } = parts;
        let targets = target.items().map(|name| name.text);
        let targets: Vec<_> = targets.take(COLUMNS.most).collect();
        if parts.changes_in_place() || !only_observes(target, &self.variables) {
            self.keep_literals(value, "");
            self.variables.compute(&targets, statement.cell());
            return Ok(Some(statement.cell()));
        }
        let stop = match self.parser(value).sequence() {
            Ok(values) => {
                match is_assignment {
                    true => self.variables.unpack(&targets, target.text, values),
                    false => self.variables.print(target.text, values),
                }
                return Ok(None);
            }
            Err(stop) => stop,
        };
        if self.code.is_none() && starts_with_ellipsis(stop.text.trim_start_matches(['#', '/'])) {
            refuse!(at stop.line, "{CUT_SHORT}");
        }
        if is_assignment || value.code.starts_with(char::is_numeric) {
            self.variables.compute(&targets, value.cell());
        }
        let name = if is_assignment { target.text } else { "" };
        if self.keep_literals(value, name) || !only_observes(value, &self.variables) {
            let is_far_in = statement.text.len() - stop.text.len() > FAR_IN;
            return Ok(Some(if is_far_in { stop } else { statement.cell() }));
        }
        if is_assignment {
            return Ok((!self.keeps_data(&targets, value)).then_some(statement.cell()));
        }
        if self.code.is_none() && !value.code.starts_with("print") && could_be_row(statement.code) {
            return refuse_row(statement.text, statement.line);
        }
        Ok(None)
    }

    /// Whether assigning `value`, which only observes, leaves every circle as it was written.
    fn keeps_data(&mut self, targets: &[&str], value: Span<'a, '_>) -> bool {
        let is_itself = self
            .parser(value)
            .variable()
            .is_some_and(|name| targets == [&name]);
        let called = value.code.strip_suffix("()").unwrap_or_default();
        let is_result = self.variables.is_function(called);
        let is_free = |name: &&str| {
            !self.variables.is_data(name) || (is_result && !self.variables.is_set_here(name))
        };
        is_itself || (!derives(value.code) && targets.iter().all(is_free))
    }

    /// Keeps the lists that are written out within some code, and tells whether there are any.
    fn keep_literals(&mut self, mut rest: Span<'a, '_>, name: &'a str) -> bool {
        let (line, mut found) = (rest.line, Vec::new());
        // Prose has intervals, such as [0, 1].
        let shortest = if name.is_empty() { 3 } else { 1 };
        let is_data = |list: &Node| list.flat().is_none_or(|cells| cells.len() >= shortest);
        while let Some(at) = rest.code.find('[') {
            let before = rest.take(at).code;
            let is_index = before.ends_with(|last| is_name_part(last) || "])".contains(last));
            let mut parser = self.parser(rest);
            match parser
                .value()
                .ok()
                .filter(|list| !is_index && is_data(list))
            {
                Some(list) => {
                    rest = parser.rest;
                    found.push(list);
                }
                None => _ = rest.take(1),
            }
        }
        let has_any = !found.is_empty();
        match name {
            "" => self.variables.assign(format!("line {line}"), found),
            name => self.variables.assign(name, found),
        }
        has_any
    }

    fn parser<'c>(&mut self, span: Span<'a, 'c>) -> Parser<'a, 'c, '_> {
        Parser::new(span, &mut self.values)
    }
}
