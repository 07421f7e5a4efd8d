//! The log of how a folder was made: program, machine, commands and times.

use std::io;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::{Folder, Stored};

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

impl Machine {
    /// Describes this machine.
    pub fn here() -> Self {
        let fact = |file: &str, key: &str| {
            let text = std::fs::read_to_string(file).ok()?;
            Some(
                text.lines()
                    .find(|line| line.starts_with(key))?
                    .split_once(':')?
                    .1
                    .trim()
                    .to_owned(),
            )
        };
        Self {
            cpu: fact("/proc/cpuinfo", "model name"),
            memory: fact("/proc/meminfo", "MemTotal"),
            logical_cores: Some(rayon::current_num_threads()),
            software: Some(format!(
                "{} {}",
                std::env::consts::OS,
                std::env::consts::ARCH
            )),
        }
    }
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

/// This program and its version.
pub const PROGRAM: &str = concat!("diskcover ", env!("CARGO_PKG_VERSION"));

fn now_ms() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .map_or(0, |time| time.as_millis() as u64)
}

impl Run {
    /// Does one stage of work, and logs its start and its end in the folder.
    pub fn stage<T>(
        &mut self,
        folder: &Folder,
        command: &str,
        name: &str,
        work: impl FnOnce() -> T,
    ) -> io::Result<T> {
        let index = self.stages.len();
        self.stages.push(Stage {
            name: name.to_owned(),
            command: command.to_owned(),
            program: PROGRAM.to_owned(),
            machine: Machine::here(),
            started_ms: now_ms(),
            ended_ms: None,
        });
        folder.save(self)?;
        let result = work();
        self.stages[index].ended_ms = Some(now_ms());
        folder.save(self)?;
        Ok(result)
    }
}
