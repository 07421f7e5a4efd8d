//! The ways in which an instance, or a whole run, can fail.

/// Why one instance has no score. No message quotes the worker's bytes.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The reply was not complete by the deadline.
    #[error("the reply was not complete in time")]
    Timeout,
    /// The exchange broke off, or was not HTTP.
    #[error("the connection failed, or the reply was not HTTP")]
    Connection,
    /// The body passed its limit.
    #[error("the reply is too large")]
    TooLarge,
    /// The status was not 200.
    #[error("the reply has status {0}")]
    Status(u16),
    /// The body is not JSON.
    #[error("the reply is not JSON")]
    NotJson,
    /// The body is not an object with an `outputs` array.
    #[error("the reply has no `outputs` array")]
    BadShape,
    /// There is not exactly one output.
    #[error("the reply does not hold one output for each item")]
    WrongCount,
    /// Checking the output broke down.
    #[error("checking the output broke down")]
    CheckError,
    /// The output fails one of the eight checks.
    #[error(transparent)]
    Output(#[from] exact::Failure),
    /// The run's deadline came before the answer.
    #[error("the run's deadline came first")]
    RunDeadline,
}

impl Fault {
    /// The contract's name for this fault.
    pub fn kind(&self) -> String {
        match self {
            Self::Timeout => "timeout",
            Self::Connection => "connection",
            Self::TooLarge => "too_large",
            Self::Status(status) => return format!("http_{status}"),
            Self::NotJson => "not_json",
            Self::BadShape => "bad_shape",
            Self::WrongCount => "wrong_count",
            Self::CheckError => "check_error",
            Self::Output(failure) => failure.kind(),
            Self::RunDeadline => "run_deadline",
        }
        .to_owned()
    }
}

/// Why a run failed as a whole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RunFault {
    /// The startup limit passed.
    WorkerNotReady,
    /// The instance file is missing, empty or malformed.
    InvalidSet,
    /// The grader was told to stop.
    Stopped,
    /// Anything else.
    GraderError,
}

impl RunFault {
    /// The contract's name for this fault.
    pub fn kind(self) -> &'static str {
        match self {
            Self::WorkerNotReady => "worker_not_ready",
            Self::InvalidSet => "invalid_set",
            Self::Stopped => "stopped",
            Self::GraderError => "grader_error",
        }
    }
}
