//! `reftool verify`.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use exact::parse_number;
use rayon::prelude::*;

use crate::line::{Backing, Line, cut};
use crate::provenance::{Discovery, Origin, Published, TOOL};
use crate::summary::summary;
use crate::{Outcome, runs, set_file};

/// Rechecks every reference against its provenance, exactly
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  reftool verify sample/items.jsonl --replay")]
pub struct Verify {
    /// An instance set
    file: PathBuf,
    /// Also finds each packing again from its recorded arguments
    #[arg(long)]
    replay: bool,
    /// Replays only this line; may be repeated
    #[arg(long, requires = "replay", value_name = "NUMBER")]
    line: Vec<usize>,
}

impl Verify {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        let place = |line: &Line| format!("{}: line {}", self.file.display(), line.number);
        let (mut lines, mut faults) = (Vec::new(), Vec::new());
        for line in set_file::read_each(&self.file)? {
            match line.and_then(|line| {
                check_reference(&line)
                    .with_context(|| place(&line))
                    .map(|()| line)
            }) {
                Ok(line) => lines.push(line),
                Err(fault) => faults.push(fault),
            }
        }
        let mut report = format!("{}: verified; {}", self.file.display(), summary(&lines));
        if self.replay && faults.is_empty() {
            let absent = self
                .line
                .iter()
                .find(|&&number| lines.iter().all(|line| line.number != number));
            ensure!(
                absent.is_none(),
                "{} has no instance on line {}",
                self.file.display(),
                absent.unwrap_or(&0)
            );
            lines.retain(|line| self.line.is_empty() || self.line.contains(&line.number));
            let bar = runs::progress_bar("Replaying", lines.len());
            let replays = lines
                .par_iter()
                .with_max_len(1)
                .map(|line| replay(line).with_context(|| place(line)));
            let replays: Vec<Result<bool>> = replays.inspect(|_| bar.inc(1)).collect();
            bar.finish_and_clear();
            let repeated = replays
                .iter()
                .filter(|replay| matches!(replay, Ok(true)))
                .count();
            report += &format!(
                "\nFound again: {repeated}. Imported or hunted, so not replayed: {}",
                lines.len() - repeated
            );
            faults.extend(replays.into_iter().filter_map(Result::err));
        }
        let faults: Vec<String> = faults.iter().map(|fault| format!("{fault:#}")).collect();
        Ok(if faults.is_empty() {
            Outcome::Yes(report)
        } else {
            Outcome::No(faults.join("\n"))
        })
    }
}

/// The packing and the hash were checked as the line was read.
fn check_reference(line: &Line) -> Result<()> {
    let reference = line
        .reference
        .as_ref()
        .context("it has no `ref`; run `reftool solve`")?;
    let backing = line
        .backing
        .as_ref()
        .context("it has no provenance from reftool; run `reftool solve`")?;
    let Some(published) = &backing.provenance.published else {
        ensure!(
            *reference == cut(&backing.sum),
            "`ref` is not the sum of its packing, cut to 30 places"
        );
        return Ok(());
    };
    let sum = parse_number(&published.sum)?;
    ensure!(
        *reference == sum && sum > backing.sum,
        "`ref` is not the higher of its published sum and its packing's"
    );
    ensure!(
        line.best_known().is_some(),
        "it cites a published sum, but none is known for this instance"
    );
    let mut cited = formats::ever_best_known(line.instance.n()).map(Published::from);
    ensure!(
        cited.any(|known| known == *published),
        "its published sum, source or date is in no table that we have shipped"
    );
    Ok(())
}

/// Whether the line's arguments are all that its search needed.
fn replay(line: &Line) -> Result<bool> {
    let Some(Backing {
        provenance,
        packing,
        ..
    }) = &line.backing
    else {
        return Ok(false);
    };
    match &provenance.found {
        Origin::Search(Discovery { effort, run, .. }) if !effort.neighbours => {
            ensure!(
                effort.tool == TOOL,
                "{:?} found it, and only that version can replay it",
                effort.tool
            );
            ensure!(
                (1..=runs::run_count(effort, line.instance.n())).contains(run),
                "its budget has no run {run}"
            );
            if runs::run(&line.instance, effort, *run, &Default::default())
                != (packing.clone(), provenance.found.clone())
            {
                bail!("its recorded arguments find another packing");
            }
            Ok(true)
        }
        _ => Ok(false),
    }
}
