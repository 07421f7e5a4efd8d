//! Instance files: one JSON object a line, with `n`, `width` and `ref`. Objects spread over
//! several lines, as `jq` prints them, or gathered in one array, are read too, and comments
//! between them are skipped.

use std::io;
use std::path::Path;

use exact::{Instance, InstanceError, NumberError, Rational, number_from_json, parse_json};
use num_traits::Signed;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};

use crate::files::{decode_text, read_at_most, sha256_hex};

/// The most instances in a set: the scores of more might not fit the 1 MiB of `items.json`.
pub const MAX_INSTANCES: usize = 40_000;
/// The largest instance file.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

const EXAMPLE: &str = r#"{"n": 26, "width": "3/2", "ref": "3.2"}"#;
/// What starts a comment, or a Markdown fence around pasted text.
const COMMENT_MARKS: [&str; 3] = ["#", "//", "```"];

/// One line of an instance file.
#[derive(Debug, Clone)]
pub struct Entry {
    /// The number of the line on which it starts, from 1.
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
    /// The file ends inside its array.
    #[error("its array has no closing `]`, so it may be cut short")]
    Unclosed,
    /// A line, counted from 1, is at fault.
    #[error("line {0}: {1}")]
    Line(usize, LineError),
}

/// What is wrong with one line.
#[derive(Debug, thiserror::Error)]
pub enum LineError {
    /// What starts on the line is not JSON, for this reason.
    #[error("not JSON ({0}); write each instance as in {EXAMPLE}")]
    NotJson(String),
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
        let entries = parse_lines(bytes, exact::MAX_CIRCLES, |line, instance, mut object| {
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

/// Reads any file of instances, with or without references, and with n up to `most_circles`. `read` gets each line's number,
/// instance and whole object.
pub fn parse_lines<T>(
    bytes: &[u8],
    most_circles: usize,
    mut read: impl FnMut(usize, Instance, Value) -> Result<T, LineError>,
) -> Result<Vec<T>, SetError> {
    let text = decode_text(bytes).ok_or(SetError::NotText)?;
    let (mut rest, mut number, mut in_array) = (&*text, 1, false);
    let mut entries = Vec::new();
    while let Some(next) = rest.chars().next() {
        let at_line = |cause| SetError::Line(number, cause);
        let length = if next.is_whitespace() || next == ',' {
            next.len_utf8()
        } else if next == if in_array { ']' } else { '[' } {
            in_array = !in_array;
            1
        } else if COMMENT_MARKS.iter().any(|mark| rest.starts_with(mark)) {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if entries.len() == MAX_INSTANCES {
            return Err(SetError::TooMany);
        } else {
            let source = first_value(rest).map_err(at_line)?;
            let (instance, object) = parse_item(source, most_circles).map_err(at_line)?;
            entries.push(read(number, instance, object).map_err(at_line)?);
            source.len()
        };
        number += rest[..length].matches('\n').count();
        rest = &rest[length..];
    }
    if in_array {
        return Err(SetError::Unclosed);
    }
    if entries.is_empty() {
        return Err(SetError::Empty);
    }
    Ok(entries)
}

fn first_value(text: &str) -> Result<&str, LineError> {
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match values.next() {
        // Skipping a value tells less of what is wrong with it than reading it does.
        Some(Err(error)) => Err(not_json(parse_json(text.as_bytes()).err().unwrap_or(error))),
        _ => Ok(&text[..values.byte_offset()]),
    }
}

fn parse_item(source: &str, most_circles: usize) -> Result<(Instance, Value), LineError> {
    let mut object = parse_json(source.as_bytes()).map_err(not_json)?;
    // Spreadsheets and data frames write a count as "26" or 26.0.
    if let Some(n) = object.get_mut("n")
        && let Some(count) = n.as_f64().or_else(|| n.as_str()?.trim().parse().ok())
        && count.fract() == 0.0
    {
        *n = (count as i64).into();
    }
    let instance = Instance::from_json_up_to(most_circles, &object).map_err(LineError::Instance)?;
    Ok((instance, object))
}

/// A syntax error quotes nothing. Its position is dropped, as it counts from the value's start.
fn not_json(error: serde_json::Error) -> LineError {
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    LineError::NotJson(cause.to_owned())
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
    fn objects_may_be_spread_over_lines_or_gathered_in_an_array() {
        let spread = LINE.replace(", ", ",\n");
        for (text, lines) in [
            (format!("{spread}\n{spread}"), [1, 5]),
            (format!("\n[\n{spread},\n{LINE},\n]\n"), [3, 7]),
            (format!("[{LINE},{LINE}]"), [1, 1]),
            (
                format!("```json\n{LINE} // é\n# {LINE}\n{LINE}\n```"),
                [2, 4],
            ),
            (format!("{LINE}\r{LINE}\r"), [1, 1]),
            (format!("{LINE}\n{}", LINE.replace("2,", "2.0,")), [1, 2]),
            (format!("{LINE}\n{}", LINE.replace("2,", "\"2\",")), [1, 2]),
        ] {
            let entries = InstanceSet::parse(text.as_bytes()).unwrap().entries;
            assert!(entries.iter().map(|entry| entry.line).eq(lines), "{text}");
            assert_eq!(entries[1].instance.to_string(), "n = 2, W = 2");
        }
        let cut_short = InstanceSet::parse(format!("[{LINE},\n{LINE}").as_bytes());
        assert!(matches!(cut_short, Err(SetError::Unclosed)));
    }

    #[test]
    fn a_fault_names_its_line_and_field_but_not_its_value() {
        for (line, field) in [
            (r#"{"n": 7777, "width": "1", "ref": "1"}"#, "`n`"),
            (r#"{"n": 2.7777, "width": "1", "ref": "1"}"#, "`n`"),
            (r#"{"n": 1, "width": 1.7777, "ref": "1"}"#, "`width`"),
            (r#"{"n": 1, "width": "-7777", "ref": "1"}"#, "`width`"),
            (r#"{"n": 1, "width": "1", "ref": "7777/0"}"#, "`ref`"),
            (r#"{"n": 1, "width": "1", "ref": "-7777"}"#, "`ref`"),
            (r#"{"n": 1, "width": "7777"}"#, "`ref` is missing"),
            (r#"{"n": 7777,"#, "not JSON"),
            ("[7777]", "object"),
            (r#"{"n": 7777,}"#, "trailing comma"),
            ("{'n': 7777}", "key must be a string"),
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
