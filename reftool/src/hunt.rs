//! `reftool hunt`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use exact::{Instance, Rational};

use crate::Outcome;
use crate::line::Line;
use crate::provenance::Effort;
use crate::records::{self, Attempt, LARGEST_KEPT};
use crate::runs::{Job, Starts, search_and_save};
use crate::set_file::SetFile;
use crate::shard::Shard;
use crate::summary::summary;

/// Packings with up to this many circles more or fewer serve as starts.
const NEIGHBOURHOOD: usize = 4;
/// The circles of all sizes together. More would not fit an instance file.
const MOST_CIRCLES: usize = 2_000_000;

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
    /// Only the sizes that the table of best known sums has
    #[arg(long)]
    tabled: bool,
    /// Passes over every n; each starts from the packings of the last
    #[arg(long, default_value_t = 4, value_name = "N")]
    rounds: u64,
    /// Work for each n in each round, in billions
    #[arg(long, default_value_t = 640, value_name = "BILLIONS", value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,
    /// Where the table of results is kept, and each packing that leads by over 1e-9
    #[arg(long, default_value = "records", value_name = "DIR")]
    records: PathBuf,
    /// Searches only every Nth size from the Ith, in the next round alone, for `merge` to join
    #[arg(long, value_name = "I/N", requires = "out")]
    shard: Option<Shard>,
    /// Where to write the shard
    #[arg(long, value_name = "FILE", requires = "shard")]
    out: Option<PathBuf>,
}

impl Hunt {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        let mut file = SetFile::open(&self.file, self.squares()?)?;
        let efforts = (1..=self.rounds).map(|round| Effort {
            neighbours: true,
            ..Effort::new(round, self.budget)
        });
        let is_due =
            |lines: &[Line], effort: &Effort| lines.iter().any(|line| !line.was_searched(effort));
        if let Some((shard, out)) = self.shard.zip(self.out.as_ref()) {
            store::files::ensure_not_input(out, Some(&self.file))?;
            let Some(effort) = efforts.clone().find(|effort| is_due(&file.lines, effort)) else {
                return Ok(Outcome::No(format!("all {} rounds are done", self.rounds)));
            };
            let part = self.search(
                &file.lines,
                shard.select(file.lines.clone(), &effort)?,
                out,
                &effort,
            )?;
            let (round, out) = (effort.seed, out.display());
            return Ok(Outcome::Yes(format!(
                "{out}: round {round}; {}",
                summary(&part)
            )));
        }

        // A round's starts are the last round's packings, so its own wait in another file until it
        // ends. That makes a hunt that was killed go on as if it had not been.
        let unfinished = self.file.with_added_extension("round");
        let enter = |lines: &[Line]| {
            records::enter(
                &self.records,
                lines.iter().filter_map(Attempt::of).collect(),
            )
        };
        let mut records = enter(&file.lines)?;
        file.save()?;
        for effort in efforts {
            if is_due(&file.lines, &effort) {
                file.lines = self.search(&file.lines, file.lines.clone(), &unfinished, &effort)?;
                file.save()?;
                fs_err::remove_file(&unfinished)?;
                records = enter(&file.lines)?;
            }
        }
        Ok(Outcome::Yes(format!(
            "{}\nRecords in {}: {}\n{}",
            summary(&file.lines),
            self.records.display(),
            records.len(),
            records.join("\n")
        )))
    }

    fn squares(&self) -> Result<Vec<Line>> {
        let most = search::MAX_CIRCLES;
        ensure!(
            self.from <= self.to && self.to <= most,
            "--from must not exceed --to, nor that {most}"
        );
        let sizes =
            (self.from..=self.to).filter(|&n| !self.tabled || formats::best_known(n).is_some());
        let circles: usize = sizes.clone().sum();
        ensure!(circles > 0, "there is no size to search in that range");
        ensure!(
            circles <= MOST_CIRCLES,
            "those sizes have over {MOST_CIRCLES} circles in all; add --tabled, or split the range"
        );
        let square = |(number, n)| {
            let instance = Instance::up_to(most, n, Rational::from_integer(1.into()))?;
            Ok(Line::bare(number, instance))
        };
        (1..).zip(sizes).map(square).collect()
    }

    /// One round for the lines `own`, saved at `path` as it goes, with starts from the `whole` hunt.
    fn search(
        &self,
        whole: &[Line],
        own: Vec<Line>,
        path: &Path,
        effort: &Effort,
    ) -> Result<Vec<Line>> {
        let mut file = SetFile::open(path, own)?;
        let starts = |n: usize| {
            // A large record is kept as its command, so it must come from nothing.
            let is_near =
                |line: &&Line| n <= LARGEST_KEPT && line.instance.n().abs_diff(n) <= NEIGHBOURHOOD;
            Starts::of(whole.iter().filter(is_near))
        };
        let jobs = Job::all_due(&mut file.lines, effort, starts);
        let label = format!("Round {} of {}", effort.seed, self.rounds);
        search_and_save(&mut file, &jobs, effort, &label)?;
        Ok(file.lines)
    }
}
