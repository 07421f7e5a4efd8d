//! The sandbox and the worker, with real guests and real loopback sockets.

mod costly;
mod golden;
mod guest;
mod http;
mod lines;
mod load;
mod misbehaving;
mod process;
mod rejected;
mod wire;
mod written_terms;
