//! The real `sumradii` command, run in fresh folders.

mod compare;
mod crates;
mod guests;
mod help;
mod new;
mod pack;
mod run;
mod scratch;
