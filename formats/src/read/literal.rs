//! Parses JSON, JSON Lines and pasted Python, as one language.
//!
//! A JSON library would round the numbers, and could not name the circle that holds a NaN. Nothing
//! is evaluated: code around the data is passed over, and code that would change it is refused.

use std::borrow::Cow;

use super::cell::{Cell, is_numeric};
use super::error::{Result, refuse, shown};
use super::limits::{self, Tally};
use super::tree::{Member, Node};

/// Calls whose value is their first argument.
const WRAPPERS: &[&str] = &[
    "array",
    "Array",
    "asarray",
    "matrix",
    "tensor",
    "list",
    "tuple",
    "float",
    "float32",
    "float64",
    "float128",
    "longdouble",
    "double",
    "int",
    "int32",
    "int64",
    "Decimal",
    "Fraction",
    "mpf",
];
/// Calls on an array that keep its numbers and its shape.
const KEEPERS: &[&str] = &[
    ".tolist()",
    ".copy()",
    ".astype(float)",
    ".astype(np.float64)",
];
/// Methods that change a list.
const MUTATORS: &[&str] = &[
    "append", "extend", "insert", "pop", "remove", "sort", "reverse",
];
/// The characters after a variable in which an assignment to one of its items is looked for.
const LONGEST_INDEX: usize = 80;
const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];
const OPERATORS: [char; 8] = ['+', '-', '*', '/', '@', '%', '.', '['];

/// The file as a map of its assignments. Values without a name are listed under the empty name.
pub(super) fn parse(text: &str) -> Result<Node<'_>> {
    let mut parser = Parser::new(text);
    let (mut members, mut unnamed) = (Vec::new(), Vec::new());
    loop {
        parser.skip_blanks();
        if parser.rest.is_empty() {
            break;
        }
        match parser.statement()? {
            Some((name, value)) if name.is_empty() => unnamed.push(value),
            Some(member) => members.push(member),
            None => {}
        }
    }
    if let Some(line) = unnamed.first().map(Node::line) {
        members.push(("".into(), Node::List(unnamed, line)));
    }
    Ok(Node::Map(members, 0))
}

/// The value that `text` starts with.
pub(super) fn parse_value(text: &str) -> Result<Node<'_>> {
    Parser::new(text).value(0)
}

struct Parser<'a> {
    rest: &'a str,
    line: u32,
    values: Tally,
}

impl<'a> Parser<'a> {
    fn new(rest: &'a str) -> Self {
        let values = Tally::new(limits::VALUES);
        Self {
            rest,
            line: 1,
            values,
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, stop: impl FnMut(char) -> bool) -> &'a str {
        self.take(self.rest.find(stop).unwrap_or(self.rest.len()))
    }

    fn eat(&mut self, symbols: &[char]) -> bool {
        let found = self.rest.starts_with(symbols);
        self.take(usize::from(found));
        found
    }

    fn skip_spaces(&mut self) {
        self.take_until(|symbol| symbol == '\n' || !symbol.is_whitespace());
    }

    fn skip_blanks(&mut self) {
        loop {
            self.take_until(|symbol| !symbol.is_whitespace() && symbol != '\\');
            if !self.rest.starts_with('#') && !self.rest.starts_with("//") {
                return;
            }
            self.take_until(|symbol| symbol == '\n');
        }
    }

    /// Reads a value with any name before it, or else passes over some code or prose.
    fn statement(&mut self) -> Result<Option<Member<'a>>> {
        if self.eat(&[',', ';']) {
            return Ok(None);
        }
        if starts_data(self.rest) {
            return Ok(Some(("".into(), self.data()?)));
        }
        let words = self.take_until(|symbol| "\n#=:[{(".contains(symbol));
        if self.eat(&['=']) {
            return self.assignment(words).map(Some);
        }
        if self.eat(&[':']) {
            return self.labelled(words);
        }
        if let Some(name) = changed_in_place(words, self.rest) {
            self.values.add(1)?;
            let code = format!(
                "{}{}",
                words.trim(),
                self.take_until(|symbol| symbol == '\n')
            );
            return Ok(Some((
                name.into(),
                Node::Scalar(Cell::new(code, self.line)),
            )));
        }
        // A bracket straight after a name indexes or calls it, and holds no data of its own.
        // IPython's prompt is `In [1]`.
        if words.ends_with(is_name_part) || words == "In " || !starts_data(self.rest) {
            self.eat(&OPENERS);
        }
        Ok(None)
    }

    fn assignment(&mut self, target: &'a str) -> Result<Member<'a>> {
        let name = target.trim_end_matches(OPERATORS).trim();
        self.skip_blanks();
        let is_update = target.ends_with(OPERATORS);
        if !is_update && (starts_data(self.rest) || self.rest.starts_with("[]")) {
            return Ok((name.into(), self.data()?));
        }
        self.values.add(1)?;
        let line = self.line;
        let code = self.take_until(|symbol| "\n#,;[".contains(symbol)).trim();
        let text = match is_update {
            true => format!("{target}= {code}").into(),
            false if self.rest.starts_with('[') => {
                if starts_data(self.rest) && !code.ends_with(is_name_part) {
                    refuse!(at line, "`{}` is not evaluated; paste the numbers that it gives", shown(code));
                }
                self.eat(&['[']);
                format!("{code}[").into()
            }
            false => code.trim_matches(['"', '\'']).into(),
        };
        Ok((name.into(), Node::Scalar(Cell { text, line })))
    }

    /// What follows a colon: a value as a program printed it, or a variable's type.
    fn labelled(&mut self, label: &'a str) -> Result<Option<Member<'a>>> {
        // IPython's `Out[1]:` names nothing.
        let label = if label.ends_with(']') { "" } else { label };
        self.skip_blanks();
        if starts_data(self.rest) || self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            return self.assignment(label).map(Some);
        }
        let in_type = |symbol: char| is_name_part(symbol) || " []|".contains(symbol);
        let after_type = self.rest.trim_start_matches(in_type);
        if after_type.starts_with('=')
            && !label.is_empty()
            && label.trim().chars().all(is_name_part)
            && !label.ends_with(char::is_numeric)
        {
            self.take(self.rest.len() - after_type.len() + 1);
            return self.assignment(label).map(Some);
        }
        Ok(None)
    }

    /// A value outside any bracket, which no operator may follow.
    fn data(&mut self) -> Result<Node<'a>> {
        let value = self.value(0)?;
        let value = self.after_methods(value)?;
        self.skip_spaces();
        let is_indexed = self.rest.starts_with('[') && !starts_data(self.rest);
        let is_operator = self.rest.starts_with(OPERATORS) && !self.rest.starts_with("//");
        if is_indexed || (is_operator && !self.rest.starts_with('[')) {
            let code = shown(self.take_until(|symbol| symbol == '\n'));
            refuse!(at self.line, "`{code}` is not evaluated; paste the numbers that it gives");
        }
        Ok(value)
    }

    /// Applies the methods of an array that change none of its numbers.
    fn after_methods(&mut self, mut value: Node<'a>) -> Result<Node<'a>> {
        while let Some(call) = KEEPERS.iter().find(|&call| self.rest.starts_with(call)) {
            self.take(call.len());
        }
        let call = self.rest.strip_prefix(".reshape(");
        let shape = call.and_then(|call| Some(call.split_once(')')?.0));
        let sides = shape.and_then(|shape| shape.trim_start_matches('(').split_once(','));
        if let Some(Ok(length @ 2..=3)) = sides.map(|(_, across)| across.trim().parse())
            && let Some(cells) = value.flat()
        {
            self.take(".reshape".len());
            self.brackets(1)?;
            let row = |row: &[Cell<'a>]| {
                Node::List(row.iter().cloned().map(Node::Scalar).collect(), row[0].line)
            };
            value = Node::List(cells.chunks(length).map(row).collect(), value.line());
        }
        Ok(value)
    }

    fn value(&mut self, depth: usize) -> Result<Node<'a>> {
        self.values.add(1)?;
        let line = self.line;
        if self.rest.starts_with(['"', '\'']) {
            return Ok(Node::Scalar(Cell::new(self.string()?, line)));
        }
        if self.rest.starts_with(OPENERS) {
            let is_object = self.rest.starts_with('{');
            let (items, members) = self.brackets(depth + 1)?;
            return match (items.is_empty(), members.is_empty()) {
                (false, false) => refuse!(at line, "this bracket mixes named and unnamed values"),
                (true, no_members) if is_object || !no_members => Ok(Node::Map(members, line)),
                _ => Ok(Node::List(items, line)),
            };
        }
        let start = self.rest;
        let word = self.word();
        if word.is_empty() {
            refuse!(at line, "a value is missing before `{}`", shown(self.take_until(|symbol| symbol == '\n')));
        }
        if !self.rest.starts_with('(') {
            return Ok(Node::Scalar(Cell::new(word, line)));
        }
        let (mut arguments, named) = self.brackets(depth + 1)?;
        let code = &start[..start.len() - self.rest.len()];
        Ok(match &arguments[..] {
            [] if !named.is_empty() => Node::Map(named, line),
            [Node::Scalar(above), Node::Scalar(below)] if function(word) == "Fraction" => {
                Node::Scalar(Cell::new(format!("{}/{}", above.text, below.text), line))
            }
            [_, ..] if WRAPPERS.contains(&function(word)) => arguments.swap_remove(0),
            _ => Node::Scalar(Cell::new(code, line)),
        })
    }

    /// A run of anything but punctuation, with a spaced slash and what follows it.
    fn word(&mut self) -> &'a str {
        let ends = |symbol: char| symbol.is_whitespace() || ",;:=#[](){}".contains(symbol);
        let start = self.rest;
        self.take_until(ends);
        if let Some(below) = self.rest.strip_prefix(" / ") {
            self.rest = below;
            self.take_until(ends);
        }
        &start[..start.len() - self.rest.len()]
    }

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let bytes = self.rest.as_bytes();
        let mut end = 1;
        while bytes
            .get(end)
            .is_some_and(|&byte| byte != bytes[0] && byte != b'\n')
        {
            end += 1 + usize::from(bytes[end] == b'\\');
        }
        if bytes.get(end) != Some(&bytes[0]) {
            refuse!(at self.line, "a quote is never closed; the file may be cut short");
        }
        let quoted = self.take(end + 1);
        let unescaped = quoted
            .contains('\\')
            .then(|| serde_json::from_str::<String>(quoted).ok());
        Ok(unescaped
            .flatten()
            .map_or(quoted[1..end].into(), Cow::Owned))
    }

    /// The unnamed and the named values in a bracket. numpy prints them with no commas, and MATLAB
    /// and Julia end each row with `;`.
    fn brackets(&mut self, depth: usize) -> Result<(Vec<Node<'a>>, Vec<Member<'a>>)> {
        limits::NESTING.admit(depth)?;
        let (line, opener) = (self.line, self.take(1));
        let kind = OPENERS
            .iter()
            .position(|&symbol| opener.starts_with(symbol));
        let closer = CLOSERS[kind.expect("the caller saw an opener")];
        let (mut rows, mut items, mut members) = (Vec::new(), Vec::new(), Vec::new());
        let row =
            |items: Vec<Node<'a>>| Some(items.first()?.line()).map(|line| Node::List(items, line));
        loop {
            self.skip_blanks();
            if self.eat(&[';']) {
                rows.extend(row(std::mem::take(&mut items)));
                continue;
            }
            if self.eat(&[closer]) {
                if rows.is_empty() {
                    return Ok((items, members));
                }
                rows.extend(row(items));
                return Ok((rows, members));
            }
            if self.rest.is_empty() || self.rest.starts_with(CLOSERS) {
                refuse!(at line, "a `{opener}` is never closed; the file may be cut short");
            }
            let value = self.value(depth)?;
            self.skip_blanks();
            match value {
                Node::Scalar(name) if self.eat(&[':', '=']) => {
                    self.skip_blanks();
                    members.push((name.text, self.value(depth)?));
                    self.skip_blanks();
                }
                Node::Scalar(cell) if cell.text == "..." => refuse!(
                    at cell.line,
                    "`...` stands for numbers that were left out; print the whole array, as with .tolist()"
                ),
                value => items.push(value),
            }
            self.eat(&[',']);
        }
    }
}

fn is_name_part(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '.'
}

/// The variable in `radii[0] = ...` or `circles.append(...)`, split before its bracket.
fn changed_in_place<'a>(words: &'a str, rest: &str) -> Option<&'a str> {
    let target = words.trim_start();
    if let Some((name, method)) = target.rsplit_once('.') {
        return MUTATORS.contains(&method).then_some(name);
    }
    let in_index = |symbol: char| {
        is_name_part(symbol) || "[]:, ".contains(symbol) || OPERATORS.contains(&symbol)
    };
    let end = rest
        .chars()
        .take(LONGEST_INDEX)
        .find(|&symbol| !in_index(symbol));
    (rest.starts_with('[') && target.ends_with(is_name_part) && end == Some('=')).then_some(target)
}

/// A function's name without its module.
fn function(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}

/// Whether `text` opens a literal, and not a heading in brackets or code such as `[f(x) for ...]`.
fn starts_data(text: &str) -> bool {
    let (mut rest, mut in_list) = (text, false);
    for opened in 0..=limits::NESTING.most {
        let after_name = rest.trim_start_matches(is_name_part);
        let name = &rest[..rest.len() - after_name.len()];
        let is_call = after_name.starts_with('(');
        if name.is_empty() && rest.starts_with('{') {
            return true;
        } else if (name.is_empty() && rest.starts_with(OPENERS))
            || (is_call && WRAPPERS.contains(&function(name)))
        {
            in_list |= rest.starts_with('[');
            rest = after_name[1..].trim_start();
            while rest.starts_with('#') {
                rest = rest
                    .split_once('\n')
                    .map_or("", |(_, next)| next.trim_start());
            }
        } else {
            let is_number = is_numeric(name) || rest.starts_with(['-', '+', '\u{2212}']);
            // `(26 circles)` is prose.
            let is_prose = !in_list
                && after_name
                    .strip_prefix(' ')
                    .is_some_and(|next| next.starts_with(char::is_alphabetic));
            let is_other =
                rest.starts_with(['"', '\'']) || ["null", "None", "dict"].contains(&name);
            return (opened > 0 && ((is_number && !is_prose) || is_other))
                || (opened > 1 && in_list)
                || (is_call
                    && (name == "dict" || (in_list && name.starts_with(char::is_uppercase))));
        }
    }
    true
}
