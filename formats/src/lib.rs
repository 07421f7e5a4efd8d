//! Circle packings in files: written, drawn, and set beside the best known sums.

mod best_known;
mod contacts;
mod drawing;
mod write;

pub use best_known::{BestKnown, best_known};
pub use drawing::Drawing;
pub use write::{Format, UnknownFormat};
