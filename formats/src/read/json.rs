//! JSON and JSON Lines, through serde_json, with each number kept as its text.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::cell::Cell;
use super::error::{ReadError, Result};
use super::limits::{self, Tally};
use super::tree::Node;

/// A list of the file's values, or `None` if it is not JSON.
pub(super) fn parse(text: &str) -> Result<Option<Node<'_>>> {
    if !text.trim_start().starts_with(['[', '{']) {
        return Ok(None);
    }
    let mut json = serde_json::Deserializer::from_str(text);
    let mut builder = Builder {
        rest: text,
        line: 1,
        ..Builder::default()
    };
    let mut values = Vec::new();
    while !builder.rest.is_empty() {
        match builder.deserialize(&mut json) {
            Ok(Node::Scalar(_)) => return Ok(None),
            Ok(value) => values.push(value),
            Err(_) => return builder.past_limit.map_or(Ok(None), Err),
        }
        builder.skip_punctuation();
    }
    Ok(json.end().ok().map(|()| Node::List(values, 1)))
}

/// serde_json gives a number's text only to those who ask for it beforehand, and tells no lines.
/// So this follows along in the text, to see what kind of value comes next and where.
#[derive(Default)]
struct Builder<'a> {
    rest: &'a str,
    line: u32,
    depth: usize,
    values: Tally,
    past_limit: Option<ReadError>,
}

impl<'a> Builder<'a> {
    fn skip_punctuation(&mut self) {
        let rest = self
            .rest
            .trim_start_matches([' ', '\t', '\n', ',', ':', ']', '}']);
        let skipped = &self.rest[..self.rest.len() - rest.len()];
        self.line += skipped.bytes().filter(|&byte| byte == b'\n').count() as u32;
        self.rest = rest;
    }

    fn take_text<E: de::Error>(&mut self, raw: &'a RawValue) -> Result<Cow<'a, str>, E> {
        let raw = raw.get();
        self.skip_punctuation();
        self.rest = &self.rest[raw.len()..];
        if raw.contains('\\') {
            return serde_json::from_str::<String>(raw)
                .map(Cow::Owned)
                .map_err(E::custom);
        }
        Ok(raw.trim_matches('"').into())
    }
}

impl<'a> DeserializeSeed<'a> for &mut Builder<'a> {
    type Value = Node<'a>;

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<Node<'a>, D::Error> {
        if let Err(error) = self.values.add(1).and(limits::NESTING.admit(self.depth)) {
            self.past_limit = Some(error);
            return Err(de::Error::custom("past a limit"));
        }
        self.skip_punctuation();
        let Some(inside) = self.rest.strip_prefix(['[', '{']) else {
            let text = self.take_text(<&RawValue>::deserialize(json)?)?;
            return Ok(Node::Scalar(Cell::new(text, self.line)));
        };
        (self.rest, self.depth) = (inside, self.depth + 1);
        let value = json.deserialize_any(&mut *self);
        self.depth -= 1;
        value
    }
}

impl<'a> Visitor<'a> for &mut Builder<'a> {
    type Value = Node<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Node<'a>, A::Error> {
        let (line, mut items) = (self.line, Vec::new());
        while let Some(item) = list.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Node::List(items, line))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Node<'a>, A::Error> {
        let (line, mut members) = (self.line, Vec::new());
        while let Some(name) = object.next_key()? {
            members.push((self.take_text(name)?, object.next_value_seed(&mut *self)?));
        }
        Ok(Node::Map(members, line))
    }
}
