//! Reads a value that is written out in full, as Python spells or prints it.
//!
//! numpy prints lists without commas, and MATLAB ends each row with `;`, so a parser of Python
//! itself would not do. Anything that would have to be evaluated is code, and stops the reading.

use super::source::{Span, is_name_part};
use crate::read::cell::{Cell, is_ellipsis, is_numeric};
use crate::read::limits::{self, Tally};
use crate::read::tree::Node;

/// Calls whose value is their argument.
const WRAPPERS: &[&str] = &[
    "array", "Array", "asarray", "matrix", "tensor", "list", "tuple", "float32", "Decimal", "mpf",
];
/// Types that keep a double as it is. They are wrappers too.
const TYPES: &[&str] = &["float", "float64", "double", "float128", "longdouble"];
/// Calls on an array that keep its numbers and its shape.
const KEEPERS: &[&str] = &[".tolist()", ".copy()"];
/// What PyTorch prints after a tensor's numbers.
const TENSOR_OPTIONS: &[&str] = &["device=", "requires_grad=", "grad_fn="];
const CONSTANTS: &[&str] = &["null", "None", "true", "True", "false", "False"];

/// The error is the text from the first place that is not a literal.
type Result<'a, T> = std::result::Result<T, Cell<'a>>;

pub(super) struct Parser<'a, 'c, 't> {
    pub rest: Span<'a, 'c>,
    /// Reading stops at its limit, and the caller reports that.
    values: &'t mut Tally,
    /// Whether a variable passes for a value.
    takes_names: bool,
}

impl<'a, 'c, 't> Parser<'a, 'c, 't> {
    pub fn new(rest: Span<'a, 'c>, values: &'t mut Tally) -> Self {
        let takes_names = false;
        Self {
            rest,
            values,
            takes_names,
        }
    }

    /// The variable that all of the span is, as in `radii` or `np.array(radii)`.
    pub fn variable(mut self) -> Option<String> {
        self.takes_names = true;
        match self.sequence().as_deref() {
            Ok([Node::Scalar(name)]) => Some(name.text.to_string()),
            _ => None,
        }
    }

    /// All the values to the end of the span.
    pub fn sequence(&mut self) -> Result<'a, Vec<Node<'a>>> {
        let start = self.rest;
        match self.contents("")? {
            Node::List(items, _) => Ok(items),
            _ => Err(start.cell()),
        }
    }

    pub fn value(&mut self) -> Result<'a, Node<'a>> {
        let start = self.rest;
        self.values.add(1).map_err(|_| start.cell())?;
        let value = if self.rest.eat("[") {
            self.contents("]")?
        } else if self.rest.eat("(") {
            self.contents(")")?
        } else if self.rest.eat("{") {
            self.contents("}")?
        } else {
            let word = self.word();
            if self.rest.eat("(") {
                self.call(&word.text, start)?
            } else if start.code.starts_with('"') || self.is_value(&word.text) {
                Node::Scalar(word)
            } else {
                return Err(start.cell());
            }
        };
        self.after_methods(value)
    }

    /// A damaged number such as `0.5cm` passes, so that its refusal can name the circle.
    fn is_value(&self, word: &str) -> bool {
        let is_plain = || word.chars().all(is_name_part) && !word.is_empty() && !is_ellipsis(word);
        is_numeric(word)
            || CONSTANTS.contains(&word)
            || (is_plain() && (self.takes_names || word.starts_with(char::is_numeric)))
    }

    /// A string's contents, or a run of anything but punctuation, with any ` / ` and divisor.
    fn word(&mut self) -> Cell<'a> {
        let start = self.rest;
        if self.rest.eat("\"") {
            let inside = self.rest.take_until(|symbol| symbol == '"');
            self.rest.eat("\"");
            return inside.cell();
        }
        let ends = |symbol: char| {
            symbol.is_whitespace()
                || matches!(
                    symbol,
                    ',' | ';' | ':' | '=' | '[' | ']' | '(' | ')' | '{' | '}'
                )
        };
        self.rest.take_until(ends);
        if self.rest.eat(" / ") {
            self.rest.take_until(ends);
        }
        let length = start.text.len() - self.rest.text.len();
        Cell::new(&start.text[..length], start.line)
    }

    /// The name before a `:` or `=`, if one comes next.
    fn key(&mut self) -> Option<Cell<'a>> {
        let start = self.rest;
        let key = self.word();
        self.rest.skip_blanks();
        if self.rest.eat(":") || self.rest.eat("=") {
            self.rest.skip_blanks();
            return Some(key);
        }
        self.rest = start;
        None
    }

    /// What lies before `closer`: values that are all named or all unnamed.
    fn contents(&mut self, closer: &str) -> Result<'a, Node<'a>> {
        let line = self.rest.line;
        let (mut rows, mut items, mut members) = (Vec::new(), Vec::new(), Vec::new());
        // `[0.5, 0.3 -0.1]` is a subtraction, so a row has all its commas or none.
        let (mut has_commas, mut is_parted) = (None, true);
        loop {
            self.rest.skip_blanks();
            let start = self.rest;
            let is_over = self.rest.code.is_empty() && closer.is_empty();
            if is_over || (!closer.is_empty() && self.rest.eat(closer)) {
                break;
            }
            if self.rest.eat(";") {
                rows.push(Node::List(std::mem::take(&mut items), start.line));
                has_commas = None;
                continue;
            }
            if !items.is_empty() && *has_commas.get_or_insert(is_parted) != is_parted {
                return Err(start.cell());
            }
            match self.key() {
                Some(key) if items.is_empty() => members.push((key.text, self.value()?)),
                None if members.is_empty() => items.push(self.value()?),
                _ => return Err(start.cell()),
            }
            if let [.., Node::List(..), Node::Scalar(_)] = items[..]
                && !is_parted
            {
                return Err(start.cell());
            }
            // A bracket straight after a value indexes or calls it.
            if self.rest.code.starts_with(['[', '(', '.', '+', '-']) {
                return Err(self.rest.cell());
            }
            self.rest.skip_blanks();
            is_parted = self.rest.eat(",");
        }
        if !members.is_empty() {
            return Ok(Node::Map(members, line));
        }
        if closer == ")" && items.len() == 1 && !is_parted {
            return Ok(items.remove(0));
        }
        if rows.is_empty() {
            return Ok(Node::List(items, line));
        }
        rows.extend(
            items
                .first()
                .map(Node::line)
                .map(|line| Node::List(items, line)),
        );
        Ok(Node::List(rows, line))
    }

    /// The value of a call, whose bracket is open.
    fn call(&mut self, path: &str, start: Span<'a, 'c>) -> Result<'a, Node<'a>> {
        let function = without_module(path);
        if !path.chars().all(is_name_part) {
            return Err(start.cell());
        }
        if WRAPPERS.contains(&function) || TYPES.contains(&function) {
            self.rest.skip_blanks();
            let value = self.value()?;
            self.close_keeping_type()?;
            return Ok(value);
        }
        let is_record = function == "dict" || function.starts_with(char::is_uppercase);
        let is_integer = ["int", "int32", "int64"].contains(&function);
        if !is_record && !is_integer {
            return Err(start.cell());
        }
        let arguments = self.contents(")")?;
        match (&arguments, arguments.flat().as_deref()) {
            (Node::Map(..), _) if is_record => Ok(arguments),
            (Node::Scalar(_), _) if function == "Fraction" => Ok(arguments),
            (Node::Scalar(cell), _) if is_integer && cell.whole().is_some() => Ok(arguments),
            (_, Some([above, below])) if function == "Fraction" => {
                let quotient = format!("{}/{}", above.text, below.text);
                Ok(Node::Scalar(Cell::new(quotient, start.line)))
            }
            _ => Err(start.cell()),
        }
    }

    /// Passes the rest of a call, which may only name a type that changes no number.
    fn close_keeping_type(&mut self) -> Result<'a, ()> {
        let options = self.rest.take_until(|symbol| symbol == ')');
        let keeps = |option: Span| {
            let name = option.code.trim_start_matches("dtype");
            let name = name.trim_start_matches([' ', '=']);
            // numpy prints a bare `float32`, after numbers that it has rounded already.
            ["", "float32", "object"].contains(&name)
                || TENSOR_OPTIONS.iter().any(|option| name.starts_with(option))
                || TYPES.contains(&without_module(name))
        };
        if !options.items().all(keeps) || !self.rest.eat(")") {
            return Err(options.trimmed().cell());
        }
        Ok(())
    }

    /// Applies the methods of an array that change none of its numbers.
    fn after_methods(&mut self, mut value: Node<'a>) -> Result<'a, Node<'a>> {
        while self.rest.code.starts_with('.') {
            let start = self.rest;
            if self.rest.eat(".astype(") && !self.rest.code.starts_with("float32") {
                self.close_keeping_type()?;
            } else if self.rest.eat(".reshape(") {
                value = reshaped(&value, &self.contents(")")?).ok_or_else(|| start.cell())?;
            } else if !KEEPERS.iter().any(|call| self.rest.eat(call)) {
                return Err(start.cell());
            }
        }
        Ok(value)
    }
}

/// A flat list, cut into points or circles.
fn reshaped<'a>(list: &Node<'a>, shape: &Node) -> Option<Node<'a>> {
    let [_, across] = &shape.flat()?[..] else {
        return None;
    };
    let length = across
        .whole()
        .filter(|&length| (2..=limits::COLUMNS.most).contains(&length))?;
    let row =
        |row: &[Cell<'a>]| Node::List(row.iter().cloned().map(Node::Scalar).collect(), row[0].line);
    let rows = list.flat()?.chunks(length).map(row).collect();
    Some(Node::List(rows, list.line()))
}

pub(super) fn without_module(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
