//! The real `sumradii` command, run in fresh folders.

mod guests;
mod run;
mod scratch;
