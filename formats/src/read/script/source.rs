//! Cuts a script into statements, and hides what is not code.

use crate::read::cell::{Cell, starts_with_ellipsis};
use crate::read::error::{Result, refuse};
use crate::read::limits;

/// A piece of a script.
#[derive(Debug, Clone, Copy)]
pub(super) struct Span<'a, 'c> {
    pub text: &'a str,
    /// The same bytes, with blanks for each comment and `"__"` for each string.
    pub code: &'c str,
    pub line: u32,
}

impl<'a, 'c> Span<'a, 'c> {
    pub fn new(text: &'a str, code: &'c str) -> Self {
        let line = 1;
        Self { text, code, line }
    }

    /// Removes the first `length` bytes, and returns them.
    pub fn take(&mut self, length: usize) -> Self {
        let (text, code, line) = (&self.text[..length], &self.code[..length], self.line);
        (self.text, self.code) = (&self.text[length..], &self.code[length..]);
        self.line += text.bytes().filter(|&byte| byte == b'\n').count() as u32;
        Self { text, code, line }
    }

    pub fn cell(self) -> Cell<'a> {
        Cell::new(self.text, self.line)
    }

    pub fn take_until(&mut self, stop: impl FnMut(char) -> bool) -> Self {
        self.take(self.code.find(stop).unwrap_or(self.code.len()))
    }

    /// Removes `prefix`, if it is there.
    pub fn eat(&mut self, prefix: &str) -> bool {
        let found = self.code.starts_with(prefix);
        if found {
            self.take(prefix.len());
        }
        found
    }

    pub fn skip_blanks(&mut self) -> Self {
        self.take_until(|symbol| !symbol.is_whitespace())
    }

    pub fn trimmed(mut self) -> Self {
        self.skip_blanks();
        self.take(self.code.trim_end().len())
    }

    /// The places of `symbols` outside all brackets.
    pub fn outermost(self, symbols: &[u8]) -> impl Iterator<Item = usize> {
        let mut depth = 0_usize;
        let is_outermost = move |&(_, byte): &(usize, u8)| {
            depth = depth_after(depth, byte);
            depth == 0 && symbols.contains(&byte)
        };
        let bytes = self.code.bytes().enumerate();
        bytes.filter(is_outermost).map(|(at, _)| at)
    }

    /// The parts between the commas that are outside all brackets.
    pub fn items(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let end = self.outermost(b",").next().unwrap_or(self.code.len());
            let item = self.take(end).trimmed();
            (self.eat(",") || !item.code.is_empty()).then_some(item)
        })
    }

    /// Removes the next statement, with the blanks that indent it.
    pub fn take_statement(&mut self) -> Result<Self> {
        let is_header = self
            .code
            .trim_start_matches([' ', '\t'])
            .starts_with("def ");
        let (mut depth, mut has_label, mut comma) = (0, false, None);
        for (at, byte) in self.code.bytes().enumerate() {
            depth = depth_after(depth, byte);
            limits::NESTING.admit(depth)?;
            match (depth, byte, comma) {
                (0, b'\n' | b';', _) => return Ok(self.take_through(at)),
                (0, b':', _) if is_header => return Ok(self.take_through(at)),
                // Programs print several values on a line: `n = 26, width = 2`.
                (0, b'=' | b':', Some(comma)) => return Ok(self.take_through(comma)),
                (0, b'=' | b':', None) => has_label = true,
                (0, b',', _) if has_label => comma = Some(at),
                _ => {}
            }
        }
        if depth > 0 {
            refuse!(at self.line, "a bracket is never closed; the file may be cut short");
        }
        Ok(self.take(self.code.len()))
    }

    fn take_through(&mut self, end: usize) -> Self {
        let statement = self.take(end);
        self.take(1);
        statement
    }
}

fn depth_after(depth: usize, byte: u8) -> usize {
    match byte {
        b'[' | b'(' | b'{' => depth + 1,
        b']' | b')' | b'}' => depth.saturating_sub(1),
        _ => depth,
    }
}

pub(super) fn is_name_part(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol == '.'
}

pub(super) fn names(code: &str) -> impl Iterator<Item = &str> {
    code.split(|symbol| !is_name_part(symbol))
}

/// The name, with any modules before it, that `code` ends in.
pub(super) fn last_name(code: &str) -> &str {
    &code[code.trim_end_matches(is_name_part).len()..]
}

/// Whether the text has a line that only Python would have.
pub(in crate::read) fn has_code(text: &str) -> bool {
    let marks = [" *= ", " += ", " -= ", " /= ", "= \"\"\"", "= '''"];
    let is_code = |line: &str| {
        line.starts_with("import ")
            || (line.starts_with("def ") && line.contains('('))
            || (line.contains('=') && marks.iter().any(|mark| line.contains(mark)))
    };
    let lines = text.lines().map(str::trim_start);
    lines.filter(|line| !line.starts_with('#')).any(is_code)
}

/// The [`Span::code`] of `text`. `visit` gets each comment, and whether it is within brackets.
pub(super) fn code_of<'a>(
    text: &'a str,
    mut visit: impl FnMut(Cell<'a>, bool) -> Result<()>,
) -> Result<String> {
    let is_python = has_code(text);
    let mut code = String::with_capacity(text.len());
    let (mut rest, mut depth) = (Span::new(text, text), 0);
    loop {
        let plain = rest
            .take_until(|symbol| matches!(symbol, '"' | '\'' | '#' | '/' | '%' | '\\'))
            .text;
        depth = plain.bytes().fold(depth, depth_after);
        code += plain;
        if rest.text.is_empty() {
            return Ok(code);
        }
        if rest.text.starts_with('#') || (!is_python && starts_foreign_comment(&code, rest.text)) {
            let comment = rest.take_until(|symbol| symbol == '\n');
            let words = comment.text.trim_start_matches(['#', '/', '%']);
            visit(Cell::new(words.trim(), comment.line), depth > 0)?;
            // `# ...` among the items of a list is an ellipsis like any other.
            let mask = if depth > 0 && starts_with_ellipsis(words) {
                '.'
            } else {
                ' '
            };
            code.extend(std::iter::repeat_n(mask, comment.text.len()));
        } else if let Some(length) = string_length(&code, rest.text) {
            rest.take(length);
            code.push('"');
            code.extend(std::iter::repeat_n('_', length - 2));
            code.push('"');
        } else if rest.eat("\\\n") {
            code += "  ";
        } else if ["\\\\", "\\\"", "\\'"]
            .iter()
            .any(|escape| rest.eat(escape))
        {
            code += "\\\\";
        } else {
            code += &rest.take(1).text.replace('"', "'");
        }
    }
}

/// JavaScript's `//` and MATLAB's `%` start comments where no value comes before them.
fn starts_foreign_comment(before: &str, rest: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t']);
    let follows_value = !before.is_empty() && !before.ends_with(['\n', ',', ';', ':', '[', '{']);
    !follows_value && (rest.starts_with("//") || rest.starts_with("% "))
}

/// `None` for anything but a string that is closed. The apostrophe in `it's` opens none.
fn string_length(before: &str, rest: &str) -> Option<usize> {
    let quotes = ["\"\"\"", "'''", "\"", "'"];
    let quote = quotes.into_iter().find(|quote| rest.starts_with(quote))?;
    if !last_name(before)
        .chars()
        .all(|prefix| "fFrRbBu".contains(prefix))
    {
        return None;
    }
    let (bytes, mut end) = (rest.as_bytes(), quote.len());
    while !bytes.get(end..)?.starts_with(quote.as_bytes()) {
        match bytes.get(end)? {
            b'\n' if quote.len() == 1 => return None,
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
    Some(end + quote.len())
}
