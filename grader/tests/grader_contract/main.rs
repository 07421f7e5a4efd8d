//! The grader's conformance cases, G1 to G24 of CONTRACT.md: the real command against scripted
//! workers on loopback sockets.

mod command;
mod files;
mod mutations;
mod packings;
mod replies;
mod runs;
mod stub;
mod view;
