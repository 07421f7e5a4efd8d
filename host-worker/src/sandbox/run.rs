//! What a run is given, and how it ended.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::Value;
use wasmtime::{Trap, WasmBacktrace};
use wasmtime_wasi::I32Exit;
use wiggle::GuestError;

use super::output::{Line, Stderr, Stdout, excerpt, read_answer};
use crate::terms;

/// The settings of one run. The default is the contract's.
#[derive(Debug, Clone)]
pub struct RunOptions {
    /// The budget, which the guest is told.
    pub fuel: u64,
    /// A further key for the guest's input, to benchmark a search apart from its luck. The worker
    /// never sends one.
    pub seed: Option<u64>,
    /// The running time after which the guest is stopped, unscored.
    pub backstop: Duration,
    /// Stops the run from another thread.
    pub cancel: Cancel,
    /// Whether to fill [`Run::history`].
    pub keep_history: bool,
}

impl RunOptions {
    /// The contract's settings, with another budget.
    pub fn with_fuel(fuel: u64) -> Self {
        Self {
            fuel,
            seed: None,
            backstop: terms::BACKSTOP,
            cancel: Cancel::default(),
            keep_history: false,
        }
    }
}

impl Default for RunOptions {
    fn default() -> Self {
        Self::with_fuel(terms::BUDGET)
    }
}

/// A switch, shared by its clones, that stops a run within about 10 ms.
#[derive(Debug, Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops every run that holds this switch.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The two ways to stop that leave a guest's output standing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// It returned from `main`, or exited with status 0.
    Exited,
    /// It spent its budget.
    OutOfFuel,
}

/// The last complete line of a run that ended well. It is JSON, but not yet known to be a packing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Answer {
    /// How the guest stopped.
    pub ending: Ending,
    /// The line as printed, without surrounding blanks.
    pub line: String,
    /// The line, parsed.
    pub output: Value,
}

/// Why a run has no answer. The message is written for the packer's author and may quote the
/// guest, so a log that must not leak an instance takes [`Failure::kind`] alone.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// The guest ended well, but completed no line.
    #[error("{}", describe_silence(*.ending, *.unfinished_bytes))]
    NoAnswer {
        /// How the guest stopped.
        ending: Ending,
        /// What it had written of a line.
        unfinished_bytes: usize,
    },
    /// The last line is not JSON that a reply can carry.
    #[error("the packer's last line is not a packing ({cause}); notes belong on stderr: {start}")]
    BadLine {
        /// The start of the line.
        start: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The guest trapped, as a Rust panic does.
    #[error("the packer trapped: {cause}{}", describe_frames(.frames))]
    Trap {
        /// The kind of trap.
        cause: String,
        /// The functions on the stack, innermost first.
        frames: Vec<String>,
    },
    /// The guest used more than [`terms::MAX_STACK`].
    #[error("the packer overflowed its {} KiB call stack", terms::MAX_STACK >> 10)]
    StackOverflow,
    /// The guest exited with a status other than 0.
    #[error("the packer exited with status {0}; only status 0 or spent fuel leaves an answer")]
    BadExit(i32),
    /// The guest wrote a line longer than [`terms::MAX_LINE`].
    #[error("the packer wrote a line of more than {} KiB", terms::MAX_LINE >> 10)]
    OutputLimit,
    /// The guest still had fuel after this long.
    #[error(
        "the backstop stopped the packer after {0:?} with fuel left, so nothing is scored: either \
         this host is very slow, or the packer mostly waits for memory, which burns little fuel"
    )]
    Backstop(Duration),
    /// The run's [`Cancel`] was used.
    #[error("the run was cancelled")]
    Cancelled,
    /// The host could not supply what the guest was entitled to.
    #[error("the host failed, through no fault of the packer: {0}")]
    Host(String),
}

impl Failure {
    /// A fixed name that holds nothing of the guest's.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::NoAnswer { .. } => "no_answer",
            Self::BadLine { .. } => "bad_line",
            Self::Trap { .. } => "trap",
            Self::StackOverflow => "stack_overflow",
            Self::BadExit(_) => "bad_exit",
            Self::OutputLimit => "output_limit",
            Self::Backstop(_) => "backstop",
            Self::Cancelled => "cancelled",
            Self::Host(_) => "host_error",
        }
    }
}

fn describe_silence(ending: Ending, unfinished_bytes: usize) -> String {
    let what = match ending {
        Ending::Exited => "the packer exited with no line printed",
        Ending::OutOfFuel => "the packer spent all its fuel with no line printed",
    };
    match unfinished_bytes {
        0 => format!("{what}; print a first packing early, and better ones as they come"),
        bytes => format!("{what}; it wrote {bytes} bytes, but no newline"),
    }
}

fn describe_frames(frames: &[String]) -> String {
    let lines = frames.iter().map(|name| ["\n    in ", name]);
    lines.flatten().collect()
}

/// Everything that is known of a finished run.
#[derive(Debug, Clone)]
pub struct Run {
    /// The answer, or why there is none.
    pub result: Result<Answer, Failure>,
    /// The fuel spent. The engine keeps no exact count through a trap or an interruption.
    pub fuel_used: Option<u64>,
    /// The time from instantiation to the end. Nothing that is scored depends on it.
    pub wall_time: Duration,
    /// The last [`terms::KEPT_STDERR`] bytes of stderr, made safe to print.
    pub stderr: String,
    /// How many complete lines were printed, blank ones aside.
    pub lines_printed: u64,
    /// With [`RunOptions::keep_history`], those lines. Past 1,024 lines or 16 MiB it is an evenly
    /// spaced selection, which includes the first and the last.
    pub history: Vec<Line>,
}

impl Run {
    /// `exited`, `out_of_fuel`, or the [`Failure::kind`].
    pub fn outcome(&self) -> &'static str {
        match self.result.as_ref().map(|answer| answer.ending) {
            Ok(Ending::Exited) => "exited",
            Ok(Ending::OutOfFuel) => "out_of_fuel",
            Err(failure) => failure.kind(),
        }
    }

    pub(super) fn conclude(
        stopped: wasmtime::Result<()>,
        fuel_used: u64,
        stdout: Stdout,
        stderr: Stderr,
        wall_time: Duration,
    ) -> Self {
        let ending = stopped.map_or_else(|error| classify(&error), |()| Ok(Ending::Exited));
        let counted = matches!(ending, Ok(_) | Err(Failure::BadExit(_)));
        Self {
            result: ending.and_then(|ending| answer(ending, &stdout)),
            fuel_used: counted.then_some(fuel_used),
            wall_time,
            stderr: stderr.into_text(),
            lines_printed: stdout.lines_printed(),
            history: stdout.into_history(),
        }
    }
}

fn answer(ending: Ending, stdout: &Stdout) -> Result<Answer, Failure> {
    let (line, output) = read_answer(stdout.last_line().ok_or(Failure::NoAnswer {
        ending,
        unfinished_bytes: stdout.unfinished_bytes(),
    })?)?;
    Ok(Answer {
        ending,
        line,
        output,
    })
}

fn classify(error: &wasmtime::Error) -> Result<Ending, Failure> {
    if let Some(failure) = error.downcast_ref::<Failure>() {
        return Err(failure.clone());
    }
    if let Some(&I32Exit(status)) = error.downcast_ref() {
        let succeeded = (status == 0).then_some(Ending::Exited);
        return succeeded.ok_or(Failure::BadExit(status));
    }
    let cause = match (error.downcast_ref(), error.downcast_ref::<GuestError>()) {
        (Some(Trap::OutOfFuel), _) => return Ok(Ending::OutOfFuel),
        (Some(Trap::StackOverflow), _) => return Err(Failure::StackOverflow),
        (Some(Trap::UnreachableCodeReached), _) => "it panicked or reached `unreachable`".into(),
        (Some(trap), _) => trap.to_string().replace("wasm trap: ", ""),
        (None, Some(argument)) => format!("bad argument to a host call: {argument}"),
        (None, None) => return Err(Failure::Host(error.root_cause().to_string())),
    };
    let frames = error.downcast_ref().map_or(&[][..], WasmBacktrace::frames);
    let names = frames.iter().filter_map(|frame| frame.func_name());
    let frames = names.map(|name| excerpt(name.as_bytes())).collect();
    Err(Failure::Trap { cause, frames })
}
