//! Instance files: one JSON object a line, with `n`, `width` and `ref`.

use std::io;
use std::path::Path;

use exact::{Instance, InstanceError, NumberError, Rational, number_from_json, parse_json};
use num_traits::Signed;
use serde_json::Value;

use crate::files::{decode_text, read_at_most, sha256_hex};

/// The most instances in a set: the scores of more might not fit the 1 MiB of `items.json`.
pub const MAX_INSTANCES: usize = 40_000;
/// The largest instance file.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

const EXAMPLE: &str = r#"{"n": 26, "width": "3/2", "ref": "3.2"}"#;

/// One line of an instance file.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The line's number, from 1.
    pub line: usize,
    /// What the worker is asked.
    pub instance: Instance,
    /// The sum of radii that scores 1.
    pub reference: Rational,
    /// Where the reference came from, or `null`. Grading ignores it.
    pub provenance: Value,
}

/// A whole instance file, checked.
#[derive(Debug, Clone)]
pub struct InstanceSet {
    /// At least one entry, in file order.
    pub entries: Vec<Entry>,
    /// The hash of the file's bytes.
    pub sha256: String,
}

/// Why a file is not an instance set. No message quotes a value, which may be held-out data.
#[derive(Debug, thiserror::Error)]
pub enum SetError {
    /// The file is missing, unreadable or too large.
    #[error("{0}; name a file with a line such as {EXAMPLE} for each instance")]
    Unreadable(io::Error),
    /// The bytes are not text.
    #[error("it is not UTF-8 text; save it as UTF-8")]
    NotText,
    /// There is no instance.
    #[error("it holds no instance; write a line such as {EXAMPLE} for each")]
    Empty,
    /// There are more than [`MAX_INSTANCES`].
    #[error("it holds more than {MAX_INSTANCES} instances; split it")]
    TooMany,
    /// A line, counted from 1, is at fault.
    #[error("line {0}: {1}")]
    Line(usize, LineError),
}

/// What is wrong with one line.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// The line is not one JSON value.
    #[error("not JSON at column {0}; write each instance whole on its own line, as in {EXAMPLE}")]
    NotJson(usize),
    /// The line is not JSON, for a reason that is common in files made by hand.
    #[error("{0}; write only instances, each on its own line, as in {EXAMPLE}")]
    Layout(&'static str),
    /// `n` or `width` is at fault.
    #[error("{0}, as in {EXAMPLE}")]
    Instance(InstanceError),
    /// There is no `ref`.
    #[error("`ref` is missing; give the best known sum of radii, which `reftool solve` finds")]
    NoReference,
    /// `ref` is not an exact number.
    #[error("`ref` is not an exact number: {0}")]
    Reference(NumberError),
    /// `ref` is zero or negative.
    #[error("`ref` must be above 0")]
    ReferenceNotPositive,
}

impl InstanceSet {
    /// Reads and checks the file at `path`.
    pub fn read(path: &Path) -> Result<Self, SetError> {
        Self::parse(&read_at_most(path, MAX_FILE_BYTES).map_err(SetError::Unreadable)?)
    }

    /// Checks a file's bytes.
    pub fn parse(bytes: &[u8]) -> Result<Self, SetError> {
        let entries = parse_lines(bytes, |line, instance, mut object| {
            Ok(Entry {
                line,
                instance,
                reference: reference(&object)?.ok_or(LineError::NoReference)?,
                provenance: object["provenance"].take(),
            })
        })?;
        let sha256 = sha256_hex(bytes);
        Ok(Self { entries, sha256 })
    }
}

/// Reads any file of instances, with or without references. `read` gets each line's number,
/// instance and whole object.
pub fn parse_lines<T>(
    bytes: &[u8],
    mut read: impl FnMut(usize, Instance, Value) -> Result<T, LineError>,
) -> Result<Vec<T>, SetError> {
    let text = decode_text(bytes).ok_or(SetError::NotText)?;
    let mut parse = |number, line: &str| {
        let object = parse_json(line.as_bytes()).map_err(|error| not_json(line, &error))?;
        let instance = Instance::from_json(&object).map_err(LineError::Instance)?;
        read(number, instance, object)
    };
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        if line.trim().is_empty() {
            continue;
        }
        if entries.len() == MAX_INSTANCES {
            return Err(SetError::TooMany);
        }
        entries.push(parse(number, line).map_err(|cause| SetError::Line(number, cause))?);
    }
    if entries.is_empty() {
        return Err(SetError::Empty);
    }
    Ok(entries)
}

fn not_json(line: &str, error: &serde_json::Error) -> LineError {
    let line = line.trim();
    LineError::Layout(match line.chars().next() {
        Some('#' | '/') => "it is a comment",
        Some('`') => "it is a Markdown fence",
        Some('[') => "it starts a JSON array",
        _ if line.contains('\r') => "its lines end in a carriage return with no line feed",
        _ if line.ends_with("},") => "it ends with a comma",
        _ => return LineError::NotJson(error.column()),
    })
}

/// A line's `ref`, if it has one.
pub fn reference(object: &Value) -> Result<Option<Rational>, LineError> {
    let Some(value) = object.get("ref") else {
        return Ok(None);
    };
    let reference = number_from_json(value).map_err(LineError::Reference)?;
    if !reference.is_positive() {
        return Err(LineError::ReferenceNotPositive);
    }
    Ok(Some(reference))
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = r#"{"n": 2, "width": "2", "ref": "5/4", "provenance": {"by": "é"}}"#;

    #[test]
    fn the_way_a_file_was_saved_does_not_matter() {
        let windows = format!("\u{feff}\r\n \r\n{LINE}\r\n\r\n");
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [windows.into_bytes(), utf16] {
            let set = InstanceSet::parse(&bytes).unwrap();
            let [entry] = &set.entries[..] else {
                panic!("{set:?}")
            };
            assert_eq!(entry.line, 3);
            assert_eq!(entry.instance.to_string(), "n = 2, W = 2");
            assert_eq!(entry.reference.to_string(), "5/4");
            assert_eq!(entry.provenance["by"], "é");
        }
    }

    #[test]
    fn a_fault_names_its_line_and_field_but_not_its_value() {
        for (line, field) in [
            (r#"{"n": 7777, "width": "1", "ref": "1"}"#, "`n`"),
            (r#"{"n": "7777", "width": "1", "ref": "1"}"#, "`n`"),
            (r#"{"n": 1, "width": 1.7777, "ref": "1"}"#, "`width`"),
            (r#"{"n": 1, "width": "-7777", "ref": "1"}"#, "`width`"),
            (r#"{"n": 1, "width": "1", "ref": "7777/0"}"#, "`ref`"),
            (r#"{"n": 1, "width": "1", "ref": "-7777"}"#, "`ref`"),
            (r#"{"n": 1, "width": "7777"}"#, "`ref` is missing"),
            (r#"{"n": 7777,"#, "not JSON"),
            ("[7777]", "object"),
            ("# 7777", "a comment"),
            ("[", "array"),
            (r#"{"n": 7777},"#, "comma"),
            ("{}\r{}", "carriage return"),
        ] {
            let error = InstanceSet::parse(format!("{LINE}\n{line}").as_bytes()).unwrap_err();
            let message = error.to_string();
            assert!(message.starts_with("line 2: "), "{message}");
            assert!(message.contains(field), "{message}");
            assert!(!message.contains("7777"), "{message}");
        }
    }

    #[test]
    fn a_set_has_a_bounded_number_of_instances() {
        let parse = |count| InstanceSet::parse(format!("{LINE}\n").repeat(count).as_bytes());
        assert!(matches!(parse(0), Err(SetError::Empty)));
        assert!(parse(MAX_INSTANCES).is_ok());
        assert!(matches!(parse(MAX_INSTANCES + 1), Err(SetError::TooMany)));
    }
}
