//! The log of how a folder was made: program, machine, commands and times.

use serde::{Deserialize, Serialize};

use super::Stored;

/// The last millisecond of the year 9999, in Unix time.
pub const LAST_MS: u64 = 253_402_300_799_999;

/// The machine of a run. What is not known is null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Machine {
    /// The processor's model.
    pub cpu: Option<String>,
    /// The size of the memory, with its generation if known.
    pub memory: Option<String>,
    /// The threads that the run used.
    pub logical_cores: Option<usize>,
    /// The operating system and other software.
    pub software: Option<String>,
}

/// One stage of work.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stage {
    /// What was done.
    pub name: String,
    /// The command that did it, without paths.
    pub command: String,
    /// The program and its version.
    pub program: String,
    /// Where it ran.
    pub machine: Machine,
    /// When it began, in milliseconds of Unix time.
    pub started_ms: u64,
    /// When it ended. A stage that was interrupted has no end.
    pub ended_ms: Option<u64>,
}

/// The log.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// The number of disks.
    pub n: usize,
    /// What the solver was given.
    pub starting_materials: String,
    /// The stages, in order.
    pub stages: Vec<Stage>,
}

impl Stored for Run {
    const FILE: &str = "run.json";
}

impl Run {
    /// The start and the end of every stage.
    pub fn times(&self) -> impl Iterator<Item = u64> {
        let stages = self.stages.iter();
        stages.flat_map(|stage| [stage.started_ms].into_iter().chain(stage.ended_ms))
    }
}
