//! wide.
