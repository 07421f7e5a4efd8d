//! rayon.
