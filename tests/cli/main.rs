//! The real `sumradii` command, run in fresh folders.

mod audit;
#[cfg(unix)]
mod cache;
mod check;
mod compare;
mod crates;
mod files;
mod guests;
mod help;
mod new;
mod pack;
mod report;
mod run;
mod secrecy;
mod stored;

const SUMRADII: &str = env!("CARGO_BIN_EXE_sumradii");
