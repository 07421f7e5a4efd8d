//! The real `sumradii` command, run in fresh folders.

mod audit;
mod check;
mod compare;
mod crates;
mod guests;
mod help;
mod new;
mod pack;
mod report;
mod run;
mod scratch;
