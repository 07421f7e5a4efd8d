//! JSON and JSON Lines, through serde_json, with each number kept as its text.
//!
//! serde_json gives a number's text only as part of a raw value, so each level is parsed in turn.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, Visitor};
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
        let mut inner = |value: &'a RawValue| self.node(value.get(), depth + 1);
        if raw.starts_with('[') {
            let items: Vec<_> = serde_json::from_str(raw).map_err(std::io::Error::from)?;
            return Ok(Node::List(
                items.into_iter().map(inner).collect::<Result<_>>()?,
                line,
            ));
        }
        let members = Deserializer::from_str(raw)
            .deserialize_map(Members)
            .map_err(std::io::Error::from)?;
        let member = |[name, value]: [&'a RawValue; 2]| Ok((unquoted(name.get()), inner(value)?));
        Ok(Node::Map(
            members.into_iter().map(member).collect::<Result<_>>()?,
            line,
        ))
    }
}

fn unquoted(raw: &str) -> Cow<'_, str> {
    match raw.contains('\\') {
        true => serde_json::from_str(raw).map_or(raw.into(), Cow::Owned),
        false => raw.trim_matches('"').into(),
    }
}

/// Takes an object's members in order. A map would drop those whose names repeat.
struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<[&'a RawValue; 2]>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let members = std::iter::from_fn(|| object.next_entry().transpose());
        members.map(|member| member.map(Into::into)).collect()
    }
}
