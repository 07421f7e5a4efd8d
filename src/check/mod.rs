//! `sumradii check`: an exact verdict on anyone's packing.

mod figures;
mod json;
mod repair;
mod text;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use exact::{Allowance, Rational, full_number, parse_written};
use formats::{Columns, Entry, Finding, Frame, Options, ReadError};
use num_traits::Signed;

use repair::Destination;
use terminal::{Verdict, note, print};

/// Check anyone's packing exactly, with no tolerance
///
/// Reads JSON, CSV, TSV, plain columns, Packomania's text and .pck, pasted Python, notebooks, .npy
/// and .npz, keeping every digit. Exits 0 if every packing in the file is feasible, 1 if one is not,
/// and 2 if the file cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sumradii check packing.json
  sumradii check wide.csv --width 3/2 --repair feasible.csv
  sumradii check results.ipynb --name centers_21 --perimeter 4
  sumradii pack 26 | sumradii check - --json")]
pub struct Args {
    /// The file, or - for standard input [default: standard input]
    file: Option<PathBuf>,
    /// The rectangle's width, such as 3/2 or 1.5 [default: the file's, or else 1]
    #[arg(long, value_name = "W", value_parser = parse_side, allow_negative_numbers = true)]
    width: Option<Rational>,
    /// The rectangle's height [default: the file's, or else 1]
    #[arg(long, value_name = "H", value_parser = parse_side, allow_negative_numbers = true)]
    height: Option<Rational>,
    /// Allow a rectangle of any shape and at any place, with at most this perimeter
    #[arg(long, value_name = "P", value_parser = parse_side, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["width", "height", "frame"])]
    perimeter: Option<Rational>,
    /// Where the origin lies: corner or centred [default: told from the coordinates]
    #[arg(long)]
    frame: Option<Frame>,
    /// What each column holds, such as r,x,y or _,x,y,r [default: the titles, or else x,y,r]
    #[arg(long, value_name = "NAMES")]
    columns: Option<Columns>,
    /// Start another packing at each blank, comment or title line of a table
    #[arg(long)]
    split: bool,
    /// Check only this literal or array of a script, notebook or archive, as it is written
    #[arg(long, allow_hyphen_values = true)]
    name: Option<String>,
    /// Check only the file's Kth packing, counted from 1
    #[arg(long, value_name = "K")]
    pick: Option<NonZeroUsize>,
    /// Print one line of JSON for each packing
    #[arg(long)]
    json: bool,
    /// Write a feasible packing close to this one: .json, .csv, .pck or .svg
    #[arg(long, value_name = "OUT")]
    repair: Option<PathBuf>,
    /// Let --repair replace a file that exists
    #[arg(long, requires = "repair")]
    force: bool,
}

fn parse_side(text: &str) -> anyhow::Result<Rational> {
    let side = parse_written(text.trim())
        .map_err(|cause| anyhow!("it {cause}; write it as 3/2 or 1.5"))?;
    ensure!(side.is_positive(), "it must be above 0");
    Ok(side)
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Verdict> {
        ensure!(
            self.file.is_some() || !io::stdin().is_terminal(),
            "name a file to check, or - to paste a packing"
        );
        let path = self.file.as_deref().filter(|path| *path != Path::new("-"));
        let source = path.map_or("standard input".into(), Path::to_string_lossy);
        let destination = |out| Destination::new(out, path, self.force);
        let destination = self.repair.as_deref().map(destination).transpose()?;
        let entries = self.read(path).with_context(|| source.to_string())?;

        let (mut findings, mut allowance) = (Vec::new(), Allowance::default());
        for entry in entries {
            let number = entry.number;
            let finding = Finding::new(entry, &mut allowance);
            findings.push(finding.with_context(|| format!("{source}: packing {number}"))?);
        }
        let repairs = destination
            .as_ref()
            .map(|destination| destination.repair(&findings));
        let repairs = repairs.transpose()?.unwrap_or_default();
        let written = destination.map(|destination| destination.write(&findings, &repairs));
        for (index, finding) in findings.iter().enumerate() {
            print(match self.json {
                true => json::line(finding, repairs.get(index)),
                false => text::paragraph(finding, repairs.get(index), &source),
            })?;
        }
        let count = findings.len();
        let feasible = findings
            .iter()
            .filter(|finding| finding.survey.feasible())
            .count();
        if count > 1 && !self.json {
            print(format_args!("{feasible} of {count} packings are feasible"))?;
        }
        if let Some(outcome) = written.transpose()? {
            note(outcome);
        }
        Ok((feasible == count).into())
    }

    fn read(&self, path: Option<&Path>) -> anyhow::Result<Vec<Entry>> {
        let options = Options {
            width: self.width.clone(),
            height: self.height.clone(),
            perimeter: self.perimeter.clone(),
            frame: self.frame,
            columns: self.columns,
            split: self.split,
            name: self.name.clone(),
            pick: self.pick,
        };
        let entries = match path {
            Some(path) => formats::read(std::fs::File::open(path)?, &options),
            None => formats::read(io::stdin().lock(), &options),
        };
        entries.map_err(|error| match self.command_that_chooses(path, &error) {
            Some(command) => anyhow!("{error}. For example:\n  {command}"),
            None => error.into(),
        })
    }

    /// The command that checks the first literal that `error` lists, in the same container.
    fn command_that_chooses(&self, path: Option<&Path>, error: &ReadError) -> Option<String> {
        let ReadError::Content { names, .. } = error else {
            return None;
        };
        let file = match path.map(Path::to_string_lossy) {
            Some(file) if file.starts_with('-') => format!("./{file}"),
            file => file.unwrap_or("-".into()).into_owned(),
        };
        let mut words = vec![file, "--name".into(), names.first()?.clone()];
        let sizes = [
            ("--width", &self.width),
            ("--height", &self.height),
            ("--perimeter", &self.perimeter),
        ];
        for (option, size) in sizes {
            words.extend(
                size.iter()
                    .flat_map(|size| [option.into(), full_number(size)]),
            );
        }
        let words = shlex::try_join(words.iter().map(String::as_str)).ok()?;
        Some(format!("sumradii check {words}"))
    }
}
