//! The real `sumradii` command, run in fresh folders.

mod guests;
mod pack;
mod run;
mod scratch;
