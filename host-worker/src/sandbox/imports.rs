//! The only functions that a packer may import.

use std::fmt;

use wasmtime::wasmparser::ValType::{self, I32, I64};
use wasmtime::wasmparser::{self, FuncType};

use super::output::excerpt;

pub(super) const WASI: &str = "wasi_snapshot_preview1";

/// A function of `wasi_snapshot_preview1` that the host provides.
#[derive(Debug, PartialEq, Eq)]
pub struct AllowedImport {
    /// The function's name.
    pub name: &'static str,
    /// What the host does when it is called.
    pub effect: &'static str,
    parameters: &'static [ValType],
    results: &'static [ValType],
}

impl AllowedImport {
    const fn new(name: &'static str, parameters: &'static [ValType], effect: &'static str) -> Self {
        Self {
            name,
            effect,
            parameters,
            results: &[I32],
        }
    }
}

/// What the standard libraries of Rust, C, C++ and Go need for stdio, clocks, randomness, arguments,
/// sleep and exit. None of them is given a path or an address.
pub static ALLOWED_IMPORTS: [AllowedImport; 20] = [
    AllowedImport::new("args_get", &[I32; 2], "gives no arguments"),
    AllowedImport::new("args_sizes_get", &[I32; 2], "gives no arguments"),
    AllowedImport::new("clock_res_get", &[I32; 2], "gives one nanosecond"),
    AllowedImport::new(
        "clock_time_get",
        &[I32, I64, I32],
        "gives the fuel spent, as time",
    ),
    AllowedImport::new("environ_get", &[I32; 2], "gives no variables"),
    AllowedImport::new("environ_sizes_get", &[I32; 2], "gives no variables"),
    AllowedImport::new(
        "fd_close",
        &[I32],
        "does nothing, and the stream stays open",
    ),
    AllowedImport::new(
        "fd_fdstat_get",
        &[I32; 2],
        "calls stdout a terminal, so that C flushes each line",
    ),
    AllowedImport::new(
        "fd_fdstat_set_flags",
        &[I32; 2],
        "fails, as a stream has no flags to set",
    ),
    AllowedImport::new(
        "fd_filestat_get",
        &[I32; 2],
        "gives a stream's type, and no size or times",
    ),
    AllowedImport::new(
        "fd_prestat_dir_name",
        &[I32; 3],
        "fails, as no folder is open",
    ),
    AllowedImport::new("fd_prestat_get", &[I32; 2], "fails, as no folder is open"),
    AllowedImport::new("fd_read", &[I32; 4], "reads the instance line from memory"),
    AllowedImport::new(
        "fd_seek",
        &[I32, I64, I32, I32],
        "fails, as a stream has no position",
    ),
    AllowedImport::new("fd_tell", &[I32; 2], "fails, as a stream has no position"),
    AllowedImport::new(
        "fd_write",
        &[I32; 4],
        "writes stdout or stderr to a bounded buffer",
    ),
    AllowedImport::new(
        "poll_oneoff",
        &[I32; 4],
        "burns the fuel that a sleep stands for, without waiting",
    ),
    AllowedImport {
        results: &[],
        ..AllowedImport::new("proc_exit", &[I32], "ends the run")
    },
    AllowedImport::new("random_get", &[I32; 2], "gives the same bytes in every run"),
    AllowedImport::new("sched_yield", &[], "does nothing"),
];

/// Something that a module imports.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Import {
    /// `module.name`, shortened and made safe to print.
    pub name: String,
    /// The host's function, or why there is none.
    pub provided: Result<&'static AllowedImport, &'static str>,
}

impl Import {
    /// Judges an import, given its type if it is a function.
    pub(super) fn judge(import: &wasmparser::Import, function: Option<&FuncType>) -> Self {
        let allowed = ALLOWED_IMPORTS
            .iter()
            .find(|allowed| import.module == WASI && import.name == allowed.name);
        let provided = match (function, allowed) {
            (None, _) => Err("only functions can be imported"),
            (Some(found), Some(allowed)) => {
                let fits =
                    (found.params(), found.results()) == (allowed.parameters, allowed.results);
                fits.then_some(allowed).ok_or("it has the wrong type")
            }
            (Some(_), None) if import.name.starts_with("sock_") => Err("there is no network"),
            (Some(_), None) if import.name.starts_with("path_") => Err("there are no files"),
            (Some(_), None) => Err("it is not on the allow-list"),
        };
        let name = excerpt(format!("{}.{}", import.module, import.name).as_bytes());
        Self { name, provided }
    }
}

impl fmt::Display for Import {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let note = self.provided.map_or_else(|why| why, |host| host.effect);
        write!(formatter, "{} ({note})", self.name)
    }
}
