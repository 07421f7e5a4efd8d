//! Reads a value that is written out in full, as Python spells or prints it.
//!
//! numpy prints lists without commas, so a parser of Python itself would not do. Anything that
//! would have to be evaluated is code, and stops the reading.

use super::tokens::{Kind, Token};
use crate::read::cell::{Cell, is_numeric};
use crate::read::tree::Node;

/// Calls whose value is their argument.
const WRAPPERS: &[&str] = &[
    "array", "Array", "asarray", "matrix", "tensor", "list", "tuple", "float32", "Decimal", "mpf",
];
/// Types that keep a double as it is. They are wrappers too.
const TYPES: &[&str] = &["float", "float64", "double", "longdouble", "object"];
const CONSTANTS: &[&str] = &["null", "None", "true", "True", "false", "False"];

/// The error is the first token that is not part of a literal.
type Result<'t, 'a, T> = std::result::Result<T, &'t Token<'a>>;

/// The values in `tokens`, which are parted by commas or else by blanks.
pub(super) fn values<'t, 'a>(mut tokens: &'t [Token<'a>]) -> Result<'t, 'a, Vec<Node<'a>>> {
    let has_commas = tokens.iter().any(|token| token.is(","));
    let mut items: Vec<Node> = Vec::new();
    while let [first, ..] = tokens {
        items.push(value(first, &mut tokens)?);
        let [next, rest @ ..] = tokens else { break };
        // `[0.5, 0.3 -0.1]` and `array([0.5]) -0.1` are subtractions, and `[0.5][1]` is an item.
        let is_alike = items[0].scalar().is_none() == ends_in_list(tokens);
        match has_commas {
            true if next.is(",") => tokens = rest,
            false if is_alike && !first.takes(next, '[') => {}
            _ => return Err(next),
        }
    }
    Ok(items)
}

fn ends_in_list(tokens: &[Token]) -> bool {
    tokens
        .last()
        .is_some_and(|last| last.kind == Kind::Brackets)
}

/// Takes the value that `tokens` start with.
fn value<'t, 'a>(first: &'t Token<'a>, tokens: &mut &'t [Token<'a>]) -> Result<'t, 'a, Node<'a>> {
    // A damaged number such as `0.5cm` passes, so that its refusal can name the circle.
    let is_number = |word: &str| word.starts_with(char::is_numeric) || is_numeric(word);
    let (value, mut rest) = match &tokens[1..] {
        [slash, below, rest @ ..]
            if slash.is("/") && is_number(first.text) && is_number(below.text) =>
        {
            (quotient(first.text, below.text, first.line), rest)
        }
        [arguments, rest @ ..] if first.takes(arguments, '(') => (call(first, arguments)?, rest),
        rest if first.kind == Kind::Brackets => (contents(first)?, rest),
        rest if first.kind == Kind::Quoted
            || CONSTANTS.contains(&first.text)
            || is_number(first.text) =>
        {
            (Node::Scalar(Cell::new(unquoted(first), first.line)), rest)
        }
        _ => return Err(first),
    };
    while let [method, arguments, after @ ..] = rest
        && [".tolist", ".copy", ".astype"].contains(&method.text)
        && keeps_type(&arguments.inside)
    {
        rest = after;
    }
    *tokens = rest;
    Ok(value)
}

fn unquoted<'a>(token: &Token<'a>) -> &'a str {
    token.text.trim_matches(['"', '\''])
}

fn quotient<'a>(above: &str, below: &str, line: u32) -> Node<'a> {
    Node::Scalar(Cell::new(format!("{above}/{below}"), line))
}

/// The list or map within a pair of brackets.
fn contents<'t, 'a>(brackets: &'t Token<'a>) -> Result<'t, 'a, Node<'a>> {
    let Token { inside, line, .. } = brackets;
    let parts = inside
        .split(|token| token.is(","))
        .filter(|part| !part.is_empty());
    let has = |mark| inside.iter().any(|token| token.is(mark));
    if has(":") || has("=") {
        let member = |part: &'t [Token<'a>]| match part {
            [name, mark, value @ ..] if mark.is(":") || mark.is("=") => {
                let value = Node::tuple(values(value)?).ok_or(mark)?;
                Ok((unquoted(name).into(), value))
            }
            _ => Err(&part[0]),
        };
        return Ok(Node::Map(parts.map(member).collect::<Result<_>>()?, *line));
    }
    let mut items = values(inside)?;
    if brackets.text.starts_with('(') && items.len() == 1 && !has(",") {
        return Ok(items.remove(0));
    }
    Ok(Node::List(items, *line))
}

fn call<'t, 'a>(function: &'t Token<'a>, arguments: &'t Token<'a>) -> Result<'t, 'a, Node<'a>> {
    if let Some(wrapped) = wrapped(function, arguments) {
        return Node::tuple(values(wrapped)?).ok_or(function);
    }
    let (name, value) = (last_name(function), contents(arguments)?);
    match (&value, value.flat().as_deref()) {
        (Node::Map(..), _) if name == "dict" || name.starts_with(char::is_uppercase) => Ok(value),
        (Node::Scalar(cell), _) if name.starts_with("int") && cell.whole().is_some() => Ok(value),
        (Node::Scalar(_), _) if name == "Fraction" => Ok(value),
        (_, Some([above, below])) if name == "Fraction" => {
            Ok(quotient(&above.text, &below.text, above.line))
        }
        _ => Err(function),
    }
}

/// The first argument of a call that gives it back.
fn wrapped<'t, 'a>(function: &Token, arguments: &'t Token<'a>) -> Option<&'t [Token<'a>]> {
    let name = last_name(function);
    let is_wrapper = WRAPPERS.contains(&name) || TYPES.contains(&name);
    let mut parts = arguments.inside.split(|token| token.is(","));
    parts.next().filter(|_| is_wrapper && parts.all(keeps_type))
}

fn keeps_type(option: &[Token]) -> bool {
    match option {
        // PyTorch prints these after a tensor's numbers.
        [name, ..] if ["device", "requires_grad", "grad_fn"].contains(&name.text) => true,
        // numpy prints a bare `float32`, after numbers that it has rounded already.
        [kind] | [_, _, kind] => kind.is("float32") || TYPES.contains(&last_name(kind)),
        other => other.is_empty(),
    }
}

/// The variable that `tokens` give unchanged, as `radii`, `np.array(radii)` and `radii.tolist()` do.
pub(super) fn variable<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    match tokens {
        [name] => Some(name.text),
        [method, none] if none.is("()") => [".tolist", ".copy"]
            .iter()
            .find_map(|keeper| method.text.strip_suffix(keeper)),
        [function, arguments] => variable(wrapped(function, arguments)?),
        _ => None,
    }
}

/// The lists that are written out within some code. Part of a list is never taken for one.
pub(super) fn lists_within<'a>(tokens: &[Token<'a>], found: &mut Vec<Node<'a>>) {
    for (at, token) in tokens.iter().enumerate() {
        let is_taken = |opening| at > 0 && tokens[at - 1].takes(token, opening);
        if is_taken('(') || token.text.starts_with('{') {
            lists_within(&token.inside, found);
        } else if token.kind == Kind::Brackets && !is_taken('[') {
            // A short tuple is a shape or a size.
            let is_data = |list: &Node| {
                token.text.starts_with('[') || list.cells().is_none_or(|cells| cells.len() > 2)
            };
            found.extend(contents(token).ok().filter(is_data));
        }
    }
}

/// A name without its modules. A sign before it stays, so that `-np.array` is no wrapper.
pub(super) fn last_name<'a>(word: &Token<'a>) -> &'a str {
    match word.text.rsplit_once('.') {
        Some((_, name)) if !word.text.starts_with(['-', '\u{2212}']) => name,
        _ => unquoted(word),
    }
}
