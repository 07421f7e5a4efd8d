//! Circle packings in files: read as people share them, judged, repaired, written, and set beside
//! the best known sums.
//!
//! ```
//! use formats::{Finding, Format, Options, read};
//!
//! let pasted = "centers = np.array([[0.25, 0.5], [0.75, 0.5]])\nradii = [0.25, 2.5e-1]";
//! let entry = read(pasted.as_bytes(), &Options::default())?.remove(0);
//! let csv = Format::Csv.write(entry.container.clone(), &entry.packing);
//! assert_eq!(csv, "x,y,radius\n0.25,0.5,0.25\n0.75,0.5,0.25\n");
//! assert!(Finding::new(entry, &mut Default::default())?.survey.feasible());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_known;
mod finding;
mod read;
mod repair;
mod write;

pub use best_known::{
    BestKnown, Standing, best_known, best_known_in_perimeter_4, ever_best_known, margin,
};
pub use finding::Finding;
pub use read::{Claim, Columns, DecidedBy, Entry, Frame, Options, ReadError, limits, read};
pub use repair::{Repair, Unrepaired};
pub use write::{Format, Signature, UnknownFormat};
