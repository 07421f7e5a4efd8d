//! `reftool hunt`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use exact::{Instance, Rational};

use crate::Outcome;
use crate::line::Line;
use crate::provenance::Effort;
use crate::records::keep_records;
use crate::runs::{Job, Starts, search_and_save};
use crate::set_file::SetFile;
use crate::summary::summary;

/// Packings with up to this many circles more or fewer serve as starts.
const NEIGHBOURHOOD: usize = 4;

/// Hunts for records in the square, starting from the packings of neighbouring n
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  reftool hunt ~/hunt.jsonl --from 60 --to 200 --rounds 4 --records records"
)]
pub struct Hunt {
    /// The hunt's own instance set, made if it is missing. Run the command again to resume
    file: PathBuf,
    /// The least n
    #[arg(long, default_value_t = 60, value_name = "N")]
    from: usize,
    /// The greatest n
    #[arg(long, default_value_t = 200, value_name = "N")]
    to: usize,
    /// Passes over every n; each starts from the packings of the last
    #[arg(long, default_value_t = 4, value_name = "N")]
    rounds: u64,
    /// Work for each n in each round, in billions
    #[arg(long, default_value_t = 640, value_name = "BILLIONS", value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// Where each packing that beats the best known sum by over 1e-9 is kept
    #[arg(long, default_value = "records", value_name = "DIR")]
    records: PathBuf,
}

impl Hunt {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        ensure!(self.from <= self.to, "--from must not exceed --to");
        let squares = (1..).zip(self.from..=self.to).map(|(number, n)| {
            Ok(Line::bare(
                number,
                Instance::new(n, Rational::from_integer(1.into()))?,
            ))
        });
        let mut file = SetFile::open(&self.file, squares.collect::<Result<_>>()?)?;
        let mut records = keep_records(&file.lines, &self.records)?;
        for round in 1..=self.rounds {
            let effort = Effort {
                neighbours: true,
                ..Effort::new(round, self.budget)
            };
            let due = (0..file.lines.len()).filter(|&line| !file.lines[line].was_searched(&effort));
            let jobs: Vec<Job> = due.map(|line| job(&file.lines, line)).collect();
            search_and_save(
                &mut file,
                &jobs,
                &effort,
                &format!("Round {round} of {}", self.rounds),
            )?;
            records = keep_records(&file.lines, &self.records)?;
        }
        let count = records.len();
        Ok(Outcome::Yes(format!(
            "{}\nRecords in {}: {count}\n{}",
            summary(&file.lines),
            self.records.display(),
            records.join("\n")
        )))
    }
}

fn job(lines: &[Line], line: usize) -> Job {
    let near =
        &lines[line.saturating_sub(NEIGHBOURHOOD)..lines.len().min(line + NEIGHBOURHOOD + 1)];
    let starts = Starts::of(near);
    Job { line, starts }
}
