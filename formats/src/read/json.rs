//! JSON and JSON Lines, through serde_json, with each number kept as its text.
//!
//! serde_json gives a number's text only as part of a raw value, so each level is parsed in turn.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::cell::Cell;
use super::error::Result;
use super::limits::{self, Tally};
use super::tree::Node;

/// A list of the file's values, or `None` if it is not JSON.
pub(super) fn parse(text: &str) -> Result<Option<Node<'_>>> {
    let (mut builder, mut values) = (
        Builder {
            rest: text,
            line: 1,
            values: Tally::default(),
        },
        Vec::new(),
    );
    if !text.trim_start().starts_with(['[', '{']) {
        return Ok(None);
    }
    for value in Deserializer::from_str(text).into_iter::<&RawValue>() {
        match value.map(RawValue::get) {
            Ok(raw) if raw.starts_with(['[', '{']) => values.push(builder.node(raw, 1)?),
            _ => return Ok(None),
        }
    }
    Ok(Some(Node::List(values, 1)))
}

struct Builder<'a> {
    /// The file from the start of the last value, which is on `line`.
    rest: &'a str,
    line: u32,
    values: Tally,
}

impl<'a> Builder<'a> {
    /// `raw` is valid JSON, and a part of `rest`.
    fn node(&mut self, raw: &'a str, depth: usize) -> Result<Node<'a>> {
        self.values.add(1)?;
        let passed;
        (passed, self.rest) = self
            .rest
            .split_at(raw.as_ptr().addr() - self.rest.as_ptr().addr());
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count() as u32;
        let line = self.line;
        if !raw.starts_with(['[', '{']) {
            return Ok(Node::Scalar(Cell::new(unquoted(raw), line)));
        }
        limits::NESTING.admit(depth)?;
        let parts = Deserializer::from_str(raw).deserialize_any(Parts);
        let parts = parts.map_err(std::io::Error::from)?.into_iter();
        let mut inner = |value: &'a RawValue| self.node(value.get(), depth + 1);
        if raw.starts_with('[') {
            let items = parts.map(|(_, item)| inner(item));
            return Ok(Node::List(items.collect::<Result<_>>()?, line));
        }
        let members = parts.map(|(name, value)| Ok((unquoted(name), inner(value)?)));
        Ok(Node::Map(members.collect::<Result<_>>()?, line))
    }
}

fn unquoted(raw: &str) -> Cow<'_, str> {
    match raw.contains('\\') {
        true => serde_json::from_str(raw).map_or(raw.into(), Cow::Owned),
        false => raw.trim_matches('"').into(),
    }
}

/// Takes the items of a list, or an object's members in order, even those whose names repeat.
struct Parts;

impl<'a> Visitor<'a> for Parts {
    type Value = Vec<(&'a str, &'a RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        to_limit(|| Ok(list.next_element()?.map(|item| ("", item))))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        to_limit(|| {
            Ok(object
                .next_entry()?
                .map(|(name, value)| (RawValue::get(name), value)))
        })
    }
}

/// Passes all the parts, and keeps no more than it takes to exceed the limit on values.
fn to_limit<T, E>(mut next: impl FnMut() -> Result<Option<T>, E>) -> Result<Vec<T>, E> {
    let mut parts = Vec::new();
    while let Some(part) = next()? {
        if parts.len() < limits::VALUES.most {
            parts.push(part);
        }
    }
    Ok(parts)
}
