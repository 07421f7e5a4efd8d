//! `reftool solve`.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::import::take_packings;
use crate::provenance::Effort;
use crate::runs::{Job, Starts, search_and_save};
use crate::set_file::{self, SetFile};
use crate::shard::Shard;
use crate::summary::summary;
use crate::{Outcome, hidden};

/// Gives each instance a reference, or raises the one it has. Run it again to resume
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  reftool solve ~/hidden/items.jsonl
  reftool solve ~/hidden/items.jsonl --budget 0 --take run/packings.jsonl
  reftool solve ~/hidden/items.jsonl --shard 2/8 --out ~/hidden/shard-2.jsonl")]
pub struct Solve {
    /// One instance a line, such as {"n": 26, "width": "3/2"}
    pub file: PathBuf,
    /// Where to write the set [default: FILE itself]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Work for each instance, in billions. The sandbox allows 80; the default takes under a minute of one core
    #[arg(long, default_value_t = 3840, value_name = "BILLIONS")]
    pub budget: u32,
    /// Another seed searches every instance afresh, and keeps what is better
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// Takes in the packings of a run that beat those on file; may be repeated
    #[arg(long, value_name = "PACKINGS.jsonl")]
    pub take: Vec<PathBuf>,
    /// Solves only every Nth instance from the Ith, for `merge` to join
    #[arg(long, value_name = "I/N", requires = "out")]
    pub shard: Option<Shard>,
}

impl Solve {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        let effort = Effort::new(self.seed, self.budget);
        let mut lines = set_file::read(&self.file)?;
        let out = self.out.as_ref().unwrap_or(&self.file);
        if let Some(refusal) = hidden::refuse_leak(&self.file, out)? {
            return Ok(refusal);
        }
        for packings in &self.take {
            store::files::ensure_not_input(out, Some(packings))?;
        }
        for line in &lines {
            let width = exact::to_f64(line.instance.width());
            ensure!(
                search::WIDTHS.contains(&width),
                "{}: line {}: the width must lie from 1/20 to 20",
                self.file.display(),
                line.number
            );
        }
        if let Some(shard) = self.shard {
            lines = shard.select(lines, &effort)?;
        }
        let mut file = SetFile::open(out, lines)?;
        let imports: String = self
            .take
            .iter()
            .map(|path| take_packings(path, &mut file.lines))
            .collect::<Result<_>>()?;

        let jobs = Job::all_due(&mut file.lines, &effort, |_| Starts::default());
        search_and_save(&mut file, &jobs, &effort, "Solving")?;
        Ok(Outcome::Yes(format!(
            "{imports}{}: searched {}; {}",
            out.display(),
            jobs.len(),
            summary(&file.lines)
        )))
    }
}
