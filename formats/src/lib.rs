//! Circle packings in files: read as people share them, written, drawn, and set beside the best
//! known sums.
//!
//! ```
//! use formats::{Format, Options, read};
//!
//! let pasted = "centers = np.array([[0.25, 0.5], [0.75, 0.5]])\nradii = [0.25, 2.5e-1]";
//! let entry = &read(pasted.as_bytes(), &Options::default())?[0];
//! assert!(exact::survey(&entry.rectangle, &entry.packing)?.feasible());
//! let csv = Format::Csv.write(&entry.rectangle, &entry.packing);
//! assert_eq!(csv, "x,y,radius\n0.25,0.5,0.25\n0.75,0.5,0.25\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_known;
mod read;
mod write;

pub use best_known::{BestKnown, best_known, ever_best_known};
pub use read::{Claim, Columns, Entry, Frame, Options, Origin, ReadError, limits, read};
pub use write::{Format, UnknownFormat};
