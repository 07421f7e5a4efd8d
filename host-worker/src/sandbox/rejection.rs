//! Why a module is refused before any of it runs.

use std::fmt;

use super::Import;
use crate::terms;

/// How many refused imports a message names.
const NAMED_IMPORTS: usize = 16;

/// Why a module cannot be a packer. The message is written for its author.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    /// The bytes are not a binary core module.
    #[error("it is not a binary WebAssembly module; build it with `--target wasm32-wasip1`")]
    NotAModule,
    /// The bytes are a component, as the `wasm32-wasip2` target makes.
    #[error("it is a component, not a module; build it with `--target wasm32-wasip1`")]
    Component,
    /// The file is longer than [`terms::MAX_MODULE`].
    #[error("it is larger than the limit of {} bytes", terms::MAX_MODULE)]
    TooLarge,
    /// A part of the module is too large.
    #[error("it is over the limit on {}: {} against {}", .0.what, .0.found, .0.limit)]
    OverLimit(Measure),
    /// These imports are not provided.
    #[error("it imports what the sandbox does not provide: {}", list(.0))]
    Imports(Vec<Import>),
    /// The module has a start section.
    #[error("it has a start function, which would run before its fuel is set")]
    StartFunction,
    /// The function `_start` or the memory `memory` is not exported.
    #[error("it does not export `{0}`; build it as a program with a `main`, not as a library")]
    MissingExport(&'static str),
    /// The module is malformed, or uses a feature that is turned off.
    #[error("it is not valid WebAssembly 2.0: {0}")]
    Invalid(String),
    /// The compiler failed.
    #[error("it could not be compiled: {0}")]
    Compilation(String),
    /// Compiling took longer than [`terms::COMPILE_TIMEOUT`].
    #[error("compiling it took more than {} s", terms::COMPILE_TIMEOUT.as_secs())]
    CompileTimeout,
    /// A segment does not fit, or `_start` has the wrong type.
    #[error("it cannot be started: {0}")]
    Instantiation(String),
    /// The fault is the host's, not the module's.
    #[error("the sandbox could not be set up on this host: {0}")]
    Host(String),
}

impl Rejection {
    pub(super) fn host(error: impl fmt::Display) -> Self {
        Self::Host(format!("{error:#}"))
    }
}

/// A size of a module, beside its limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub struct Measure {
    /// What is measured.
    pub what: &'static str,
    /// The module's size.
    pub found: u64,
    /// The most that is allowed.
    pub limit: u64,
}

impl Measure {
    pub(super) fn is_over(&self) -> bool {
        self.found > self.limit
    }
}

fn list(imports: &[Import]) -> String {
    let named = imports.iter().take(NAMED_IMPORTS).map(Import::to_string);
    let named = named.collect::<Vec<_>>().join(", ");
    match imports.len().saturating_sub(NAMED_IMPORTS) {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
