//! One command's work on a solution folder: its stages are logged, and it ends with the checker.

use std::time::{Instant, SystemTime, UNIX_EPOCH};

use checker::certificate::folder::VERIFICATION;
use checker::certificate::run::{Machine, Run, Stage};
use checker::check::{self, Verdict};

use crate::budget::Budget;
use crate::locked::LockedFolder;
use crate::progress::Progress;
use crate::solve::{Degeneracy, polynomial};
use crate::{Error, prove};

/// This program and its version.
const PROGRAM: &str = concat!("diskcover ", env!("CARGO_PKG_VERSION"));

/// What a command could not add, and why.
#[derive(Debug, thiserror::Error)]
pub enum Missing {
    /// None of this many starts led to a covering.
    #[error("no covering was found in {0} starts; raise --starts")]
    Covering(usize),
    /// The covering is certified, but not as the root of its contact system.
    #[error(
        "the contact system is degenerate ({0}), so the radius is only a fraction just above the optimum's, and it has no polynomial"
    )]
    Contacts(Degeneracy),
    /// Part 1.
    #[error("the polynomial and its proofs: {0}")]
    Polynomial(polynomial::Failure),
    /// Part 4.
    #[error("the lower bound: {0}")]
    LowerBound(prove::Failure),
}

/// How far a command got.
#[derive(Debug)]
pub struct Outcome {
    /// What the checker finds in the folder now.
    pub verdict: Verdict,
    /// What the command could not add.
    pub missing: Option<Missing>,
}

pub(crate) struct Session<'a> {
    pub folder: &'a LockedFolder<'a>,
    pub budget: &'a Budget,
    pub progress: &'a Progress,
    pub run: Run,
    /// The command line, without paths or the budget.
    pub command: String,
}

impl Session<'_> {
    /// Does one stage of work, and logs its start and its end in the folder.
    pub fn stage<T>(&mut self, name: &str, work: impl FnOnce() -> T) -> Result<T, Error> {
        let (index, start) = (self.run.stages.len(), Instant::now());
        self.run.stages.push(Stage {
            name: name.to_owned(),
            command: format!(
                "{} --budget {}ms",
                self.command,
                self.budget.allowed().as_millis()
            ),
            program: PROGRAM.to_owned(),
            machine: this_machine(),
            started_ms: now_ms(),
            ended_ms: None,
        });
        self.folder.save(&self.run)?;
        let result = work();
        self.run.stages[index].ended_ms = Some(now_ms());
        self.folder.save(&self.run)?;
        self.progress
            .note(&format!("{name}: {:.2} s", start.elapsed().as_secs_f64()));
        Ok(result)
    }

    /// Ends a command that had nothing to add. The log stays as it is, unless its last check was cut short.
    pub fn already_done(self, verdict: Verdict) -> Result<Outcome, Error> {
        if !self.folder.holds(VERIFICATION, &verdict.to_string()) {
            return self.finish(None);
        }
        Ok(Outcome {
            verdict,
            missing: None,
        })
    }

    /// Runs the checker on the folder, and keeps what it prints.
    pub fn finish(mut self, missing: Option<Missing>) -> Result<Outcome, Error> {
        if let Some(missing) = &missing {
            self.budget.missing.get_or_init(|| missing.to_string());
        }
        let folder = self.folder;
        self.progress.begin("verification", 0);
        let verdict = self.stage("verification", || check::verify(folder))??;
        folder.save_verification(&verdict.to_string())?;
        Ok(Outcome { verdict, missing })
    }
}

fn now_ms() -> u64 {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH);
    since_epoch.map_or(0, |time| time.as_millis() as u64)
}

fn this_machine() -> Machine {
    let fact = |file: &str, key: &str| {
        let text = std::fs::read_to_string(file).ok()?;
        let line = text.lines().find(|line| line.starts_with(key))?;
        Some(line.split_once(':')?.1.trim().to_owned())
    };
    let (os, arch) = (std::env::consts::OS, std::env::consts::ARCH);
    Machine {
        cpu: fact("/proc/cpuinfo", "model name"),
        memory: fact("/proc/meminfo", "MemTotal"),
        logical_cores: Some(rayon::current_num_threads()),
        software: Some(format!("{os} {arch}")),
    }
}
