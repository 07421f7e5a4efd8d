//! Reads packings in the layouts that people share.
//!
//! A file is either a table, or a tree of lists and maps: JSON, a script or numpy's arrays. Both
//! yield drafts, whose numbers are still text. One step then makes a draft exact, so every layout
//! has the same grammar, limits and frames.

mod archive;
mod cell;
mod columns;
mod draft;
mod error;
mod facts;
mod frame;
mod json;
mod keys;
pub mod limits;
mod nested;
mod notebook;
mod numpy;
mod picture;
mod prose;
mod script;
mod table;
mod tree;

use std::borrow::Cow;
use std::io::Read;
use std::num::NonZeroUsize;

use exact::{Container, Packing, Rational};

pub use columns::Columns;
pub use error::ReadError;
pub use frame::Frame;

use draft::Draft;
use error::{Result, refuse};
use limits::{MAX_BYTES, Tally};
use notebook::Notebook;

/// What a file may leave open. Each option overrides the file.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The rectangle's width.
    pub width: Option<Rational>,
    /// The rectangle's height.
    pub height: Option<Rational>,
    /// The perimeter of a rectangle of any shape. It overrides the width and the height.
    pub perimeter: Option<Rational>,
    /// Where the file's origin lies.
    pub frame: Option<Frame>,
    /// The meaning of each column of a table, or each place in a row.
    pub columns: Option<Columns>,
    /// Whether a blank or comment line in a table starts another packing.
    pub split: bool,
    /// The one literal, array or member to read. A program is refused without it.
    pub name: Option<String>,
    /// The one packing to read, by its [`Entry::number`].
    pub pick: Option<NonZeroUsize>,
}

/// One packing of a file.
#[derive(Debug, Clone)]
pub struct Entry {
    /// Its place among the file's packings, from 1.
    pub number: usize,
    /// How many packings the file has.
    pub count: usize,
    /// What the file calls it, shortened and free of control characters.
    pub name: Option<String>,
    /// What must hold the circles. A rectangle's side that nothing states is 1.
    pub container: Container,
    /// What decided the container.
    pub container_decided_by: DecidedBy,
    /// The circles in file order. In a rectangle they are moved to the corner frame.
    pub packing: Packing,
    /// The frame that the file was read in, and what decided it. A perimeter needs none.
    pub frame: Option<(Frame, DecidedBy)>,
    /// The sum that the file claims.
    pub claim: Option<Claim>,
    /// What was passed over or overridden.
    pub notes: Vec<String>,
    /// Other readings, which matter only if this one is infeasible. Each names its option.
    pub doubts: Vec<String>,
}

/// What decided a setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum DecidedBy {
    /// Nothing did, so it has the usual value.
    Default,
    /// The coordinates or the layout.
    Coordinates,
    /// The file states it.
    File,
    /// One of the [`Options`].
    Option,
}

/// A sum of radii that a file states.
#[derive(Debug, Clone)]
pub struct Claim {
    /// The file's name for it.
    pub key: String,
    /// Its value.
    pub sum: Rational,
}

/// Reads every packing in `source`, whose layout is told from its content. There is at least one.
///
/// ```
/// use formats::{Frame, Options, read};
///
/// let text = "# index x y radius\n1 -0.25 0 0.25\n2 0.25 0 0.25\n# sumradii = 0.5";
/// let entry = &read(text.as_bytes(), &Options::default())?[0];
/// assert_eq!(entry.frame.unwrap().0, Frame::Centred);
/// assert_eq!(entry.packing.to_floats()[0], [0.25, 0.5, 0.25]);
/// assert_eq!(entry.claim.as_ref().unwrap().sum, entry.packing.sum());
/// # Ok::<(), formats::ReadError>(())
/// ```
pub fn read(source: impl Read, options: &Options) -> Result<Vec<Entry>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        refuse!("it is larger than the limit of {} MiB", MAX_BYTES >> 20);
    }
    if let [0x80, 2..=5, ..] = bytes[..] {
        refuse!("it {}", numpy::PICKLE);
    }
    if bytes.starts_with(numpy::MAGIC) {
        return read_tree(numpy::parse(&bytes)?.into(), options);
    }
    if bytes.starts_with(archive::MAGIC) {
        return read_tree(archive::parse(&bytes, options)?, options);
    }
    // A byte of another encoding, as in an author's name, becomes a mark that no number can hold.
    let (mut text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\r') {
        text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    match read_text(&text, options) {
        Err(_) if text.contains('\0') => {
            refuse!("it is not text, .npy or .npz; save it as UTF-8 text")
        }
        entries => entries,
    }
}

fn read_text(text: &str, options: &Options) -> Result<Vec<Entry>> {
    if text.trim().is_empty() {
        refuse!("it is empty");
    }
    if let Some(values) = json::parse(text)? {
        let Some(notebook) = Notebook::of(&values) else {
            return read_tree(values.into(), options);
        };
        let entries = script::parse(&notebook.script).and_then(|code| read_tree(code, options));
        return entries.map_err(|error| notebook.locate(error));
    }
    let drafts = if picture::is_svg(text) {
        vec![picture::draft(text)?]
    } else if table::is_table(text) && !script::has_code(text) {
        table::drafts(text, options)?
    } else {
        return read_tree(script::parse(text)?, options);
    };
    if options.name.is_some() {
        refuse!("it has no named values for --name; --pick chooses a packing by its number");
    }
    entries(drafts, options)
}

fn read_tree(document: tree::Document, options: &Options) -> Result<Vec<Entry>> {
    entries(nested::drafts(document, options)?, options)
}

fn entries(drafts: Vec<Draft>, options: &Options) -> Result<Vec<Entry>> {
    limits::CIRCLES.admit(drafts.iter().map(|draft| draft.rows.len()).sum())?;
    let (count, pick) = (drafts.len(), options.pick.map(NonZeroUsize::get));
    if pick > Some(count) {
        refuse!("--pick must be from 1 to {count}");
    }
    let mut digits = Tally::new(limits::DIGITS);
    let picked = (1..)
        .zip(drafts)
        .filter(|(number, _)| pick.is_none_or(|pick| pick == *number));
    picked
        .map(|(number, draft)| draft.into_entry(number, count, options, &mut digits))
        .collect()
}
