//! The real `sumradii` command, run in fresh folders.

mod compare;
mod guests;
mod new;
mod pack;
mod run;
mod scratch;
