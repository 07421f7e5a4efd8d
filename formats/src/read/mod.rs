//! Reads packings in the layouts that people share.
//!
//! Each layout yields drafts, whose numbers are still text. One step then makes them exact, so
//! every layout has the same grammar, limits and frames.

mod cell;
mod columns;
mod draft;
mod error;
mod facts;
mod frame;
mod keys;
mod labelled;
pub mod limits;
mod lines;
mod literal;
mod nested;
mod npy;
mod picture;
mod table;
mod tree;

use std::borrow::Cow;
use std::io::Read;

use exact::{Packing, Rational, Rectangle};

pub use columns::Columns;
pub use error::ReadError;
pub use frame::Frame;

use draft::Draft;
use error::{Result, refuse};
use limits::{MAX_BYTES, Tally};

/// What a file may leave open. Each option overrides the file.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The rectangle's width.
    pub width: Option<Rational>,
    /// The rectangle's height.
    pub height: Option<Rational>,
    /// Where the file's origin lies.
    pub frame: Option<Frame>,
    /// The meaning of each column of a table, or each place in a row.
    pub columns: Option<Columns>,
    /// Whether a blank or comment line in a table starts another packing.
    pub split: bool,
}

/// One packing of a file.
#[derive(Debug, Clone)]
pub struct Entry {
    /// What the file calls it, shortened and free of control characters.
    pub name: Option<String>,
    /// The container. A side that nothing states is 1.
    pub rectangle: Rectangle,
    /// The circles in file order, moved to the corner frame.
    pub packing: Packing,
    /// The frame that the file was read in.
    pub frame: Frame,
    /// What decided the frame.
    pub frame_origin: Origin,
    /// What decided the rectangle.
    pub rectangle_origin: Origin,
    /// The sum that the file claims.
    pub claim: Option<Claim>,
    /// What was passed over or overridden.
    pub notes: Vec<String>,
    /// Other readings, which matter only if this one is infeasible. Each names its option.
    pub doubts: Vec<String>,
}

/// What decided a setting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// Nothing did, so it has the usual value.
    Assumed,
    /// The coordinates or the layout.
    Inferred,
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
/// assert_eq!(entry.frame, Frame::Centred);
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
    if bytes.starts_with(npy::MAGIC) {
        return entries(nested::drafts(&npy::parse(&bytes)?, options)?, options);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        refuse!("it is a zip archive; save a spreadsheet as CSV, or an .npz's arrays as .npy");
    }
    // A byte of another encoding, as in an author's name, becomes a mark that no number can hold.
    let (mut text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\r') {
        text = Cow::Owned(text.replace("\r\n", "\n").replace('\r', "\n"));
    }
    match text_drafts(&text, options) {
        Err(_) if text.contains('\0') => refuse!("it is not text or .npy; save it as UTF-8 text"),
        drafts => entries(drafts?, options),
    }
}

fn text_drafts<'a>(text: &'a str, options: &Options) -> Result<Vec<Draft<'a>>> {
    if text.trim().is_empty() {
        refuse!("it is empty");
    }
    if picture::is_svg(text) {
        Ok(vec![picture::draft(text)?])
    } else if labelled::is_labelled(text) {
        Ok(vec![labelled::draft(text)?])
    } else if lines::is_table(text) {
        table::drafts(text, options)
    } else {
        nested::drafts(&literal::parse(text)?, options)
    }
}

fn entries(drafts: Vec<Draft>, options: &Options) -> Result<Vec<Entry>> {
    limits::CIRCLES.admit(drafts.iter().map(|draft| draft.rows.len()).sum())?;
    let mut digits = Tally::new(limits::DIGITS);
    let entry = |draft: Draft| draft.into_entry(options, &mut digits);
    drafts.into_iter().map(entry).collect()
}
