//! `sumradii compare`: whether one run is a step beyond another.

mod bootstrap;
mod comparison;
mod rule;

use std::path::PathBuf;

use anyhow::ensure;
use store::files::Lock;

use crate::{report, secrecy};
use comparison::Comparison;
use rule::Rule;
use store::run::{COMPARISON_FILE, RunFolder, write_page};
use terminal::{Verdict, note, print};

/// Say whether the second run is a step beyond the first
///
/// Exits 0 for a step under autoresearch.toml, and 1 otherwise. Invalid runs are refused, and so
/// are runs on different instance files, contract versions or budgets.
#[derive(clap::Args)]
#[command(after_help = "Example:
  sumradii run --out before
  sumradii run --out after --packer better.wasm
  sumradii compare before after")]
pub struct Args {
    /// The incumbent's results, from `sumradii run` or the grader
    #[arg(value_name = "FIRST_DIR")]
    first: PathBuf,
    /// The candidate's results
    #[arg(value_name = "SECOND_DIR")]
    second: PathBuf,
    /// The step rule [default: autoresearch.toml here or in the checkout, or else the built-in one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Where to write the page for both runs [default: comparison.html in SECOND_DIR]
    #[arg(long, value_name = "FILE.html", value_parser = parse_page)]
    out: Option<PathBuf>,
    /// Print one line of JSON in place of the table
    #[arg(long)]
    json: bool,
}

/// The extension keeps the page from replacing a run's own files.
fn parse_page(text: &str) -> anyhow::Result<PathBuf> {
    ensure!(
        text.to_lowercase().ends_with(".html"),
        "it must end in .html"
    );
    Ok(text.into())
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Verdict> {
        let (rule, source) = Rule::find(self.config.as_deref())?;
        let runs = [
            RunFolder::read(&self.first)?,
            RunFolder::read(&self.second)?,
        ];
        let means = match comparable(runs.each_ref()) {
            Ok(means) => means,
            Err(refusal) => {
                note(format_args!("refused: {refusal}"));
                return Ok(Verdict::No);
            }
        };
        note(format_args!("rule: {source}"));
        let comparison = Comparison::new(runs.each_ref(), means, &rule);
        let lines = comparison.lines();
        if self.json {
            print(serde_json::to_string(&comparison)?)?;
        } else {
            let table = comparison.table();
            print(format_args!("{table}\n\n{}", lines.join("\n")))?;
        }
        for warning in &comparison.warnings {
            note(format_args!("warning: {warning}"));
        }
        match self.write_page(runs, &lines, &comparison.warnings) {
            Ok(path) => note(format_args!("the page is {}", path.display())),
            // Results may lie in a folder that cannot be written, and the verdict stands anyway.
            Err(error) if self.out.is_none() => note(format_args!("warning: no page: {error:#}")),
            Err(error) => return Err(error),
        }
        Ok(comparison.step.into())
    }

    fn write_page(
        &self,
        mut runs: [RunFolder; 2],
        lines: &[String],
        warnings: &[String],
    ) -> anyhow::Result<PathBuf> {
        let (path, _lock) = match &self.out {
            Some(out) => (out.clone(), None),
            None => (
                self.second.join(COMPARISON_FILE),
                Some(Lock::folder(&self.second)?),
            ),
        };
        let recorded = runs.iter().filter(|run| run.record.is_some());
        let copies = Vec::from_iter(recorded.map(|run| run.path.as_path()));
        let set = runs[0].result.items_sha256.as_deref().unwrap_or_default();
        if !copies.is_empty() && secrecy::would_expose(set, &copies, &path)? {
            note(
                "the page has scores alone, since it lies inside a checkout and the instances outside",
            );
            runs.iter_mut().for_each(|run| run.record = None);
        }
        write_page(
            &path,
            report::comparison_page(runs.each_ref(), lines, warnings)?,
        )?;
        Ok(path)
    }
}

/// The runs' primary values, or why one says nothing about the other.
fn comparable(runs: [&RunFolder; 2]) -> Result<[f64; 2], String> {
    let means = [primary_value(runs[0])?, primary_value(runs[1])?];
    let [first, second] = runs.map(|run| &run.result);
    if first.contract_version != second.contract_version {
        return Err(format!(
            "the runs have contract versions {} and {}; repeat the older one",
            first.contract_version, second.contract_version
        ));
    }
    if (&first.items_sha256, first.n_items) != (&second.items_sha256, second.n_items) {
        let cause = "the instance files differ, in their instances or references or otherwise";
        return Err(format!("{cause}; run both packers on one file"));
    }
    if first.budget != second.budget {
        let [first, second] = [first, second].map(|result| result.budget.unwrap_or(1.0));
        return Err(format!(
            "the runs had budgets of {first} and {second}; give both the same --budget"
        ));
    }
    Ok(means)
}

fn primary_value(run: &RunFolder) -> Result<f64, String> {
    run.result.primary.value.ok_or_else(|| {
        let (path, kinds) = (run.path.display(), &run.result.failure_kinds);
        format!("the run in {path} is invalid, with the failures {kinds:?}")
    })
}
