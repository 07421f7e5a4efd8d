//! wiggle.
