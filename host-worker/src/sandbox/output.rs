//! A guest's stdout and stderr, held in bounded memory however much it prints.

use std::collections::VecDeque;
use std::mem;

use serde_json::Value;

use super::Failure;
use crate::terms::{KEPT_STDERR, MAX_LINE};

const HISTORY_LINES: usize = 1024;
const HISTORY_BYTES: usize = 16 << 20;
const EXCERPT_BYTES: usize = 100;

/// A complete line of a guest's stdout.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Line {
    /// The fuel spent when the line was completed.
    pub fuel: u64,
    /// The line, without its newline.
    pub bytes: Vec<u8>,
}

/// The last complete line that is not blank, and the line being written.
#[derive(Default)]
pub(super) struct Stdout {
    partial: Vec<u8>,
    last: Line,
    count: u64,
    history: Option<History>,
}

impl Stdout {
    pub fn new(keep_history: bool) -> Self {
        Self {
            history: keep_history.then(History::default),
            ..Self::default()
        }
    }

    pub fn write(&mut self, bytes: &[u8], fuel: u64) -> Result<(), Failure> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let completed = piece.strip_suffix(b"\n");
            let text = completed.unwrap_or(piece);
            if self.partial.len() + text.len() > MAX_LINE {
                return Err(Failure::OutputLimit);
            }
            self.partial.extend_from_slice(text);
            if completed.is_some() {
                self.complete_line(fuel);
            }
        }
        Ok(())
    }

    fn complete_line(&mut self, fuel: u64) {
        if !self.partial.trim_ascii().is_empty() {
            mem::swap(&mut self.last.bytes, &mut self.partial);
            self.last.fuel = fuel;
            if let Some(history) = &mut self.history {
                history.offer(self.count, &self.last);
            }
            self.count += 1;
        }
        self.partial.clear();
    }

    pub fn lines_printed(&self) -> u64 {
        self.count
    }

    pub fn unfinished_bytes(&self) -> usize {
        self.partial.len()
    }

    pub fn last_line(&self) -> Option<&[u8]> {
        (self.count > 0).then_some(&self.last.bytes)
    }

    pub fn into_history(self) -> Vec<Line> {
        let Some(mut history) = self.history else {
            return Vec::new();
        };
        if self.count > 0 && !history.wants(self.count - 1) {
            history.lines.push(self.last);
        }
        history.lines
    }
}

/// Every line at first; each time that it fills, every other one of those.
#[derive(Default)]
struct History {
    lines: Vec<Line>,
    bytes: usize,
    halvings: u32,
}

impl History {
    fn wants(&self, index: u64) -> bool {
        index.trailing_zeros() >= self.halvings
    }

    fn offer(&mut self, index: u64, line: &Line) {
        if !self.wants(index) {
            return;
        }
        self.lines.push(line.clone());
        self.bytes += line.bytes.len();
        while self.lines.len() > HISTORY_LINES || self.bytes > HISTORY_BYTES {
            self.lines = self.lines.drain(..).step_by(2).collect();
            self.bytes = self.lines.iter().map(|line| line.bytes.len()).sum();
            self.halvings += 1;
        }
    }
}

/// The end of stderr, where a panic's message is.
#[derive(Default)]
pub(super) struct Stderr(VecDeque<u8>);

impl Stderr {
    pub fn write(&mut self, bytes: &[u8]) {
        let bytes = &bytes[bytes.len().saturating_sub(KEPT_STDERR)..];
        let excess = (self.0.len() + bytes.len()).saturating_sub(KEPT_STDERR);
        self.0.drain(..excess);
        self.0.extend(bytes);
    }

    pub fn into_text(mut self) -> String {
        printable(&String::from_utf8_lossy(self.0.make_contiguous()))
    }
}

/// Reads a line as one JSON value that can stand in a reply without spoiling its neighbours.
/// Whether the value is a packing is left to the grader, which can then name what is wrong.
pub(super) fn read_answer(line: &[u8]) -> Result<(String, Value), Failure> {
    let refuse = |cause: String| Failure::BadLine {
        start: excerpt(line),
        cause,
    };
    let output = exact::parse_json(line).map_err(|error| refuse(error.to_string()))?;
    if output.is_null() {
        return Err(refuse("it is null".into()));
    }
    // A reply puts the line two levels down, and a reader's depth is limited.
    let nested = [b"[[", line, b"]]"].concat();
    exact::parse_json(&nested).map_err(|_| refuse("it is nested too deeply".into()))?;
    let text = str::from_utf8(line).map_err(|error| refuse(error.to_string()))?;
    Ok((text.trim_ascii().to_owned(), output))
}

/// Replaces the control characters with which a guest's text could drive a terminal.
pub(super) fn printable(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() && c != '\n' && c != '\t';
    text.replace(is_unsafe, "\u{fffd}")
}

/// The start of a guest's text, on one line.
pub(super) fn excerpt(bytes: &[u8]) -> String {
    let (start, rest) = bytes.split_at(bytes.len().min(EXCERPT_BYTES));
    let start = printable(&String::from_utf8_lossy(start)).replace('\n', " ");
    start + if rest.is_empty() { "" } else { "..." }
}
