//! `sumradii check`: an exact verdict on anyone's packing.

mod finding;
mod json;
mod repair;
mod text;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use exact::{Allowance, Rational, parse_written};
use formats::{Columns, Entry, Frame, Options};
use num_traits::Signed;

use finding::Finding;
use repair::Destination;
use terminal::{Verdict, note, print};

/// Check anyone's packing exactly, with no tolerance
///
/// Reads JSON, CSV, TSV, plain columns, Packomania's text and .pck, pasted Python and .npy, keeping
/// every digit. Exits 0 if every packing in the file is feasible, 1 if one is not, and 2 if the
/// file cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sumradii check packing.json
  sumradii check wide.csv --width 3/2 --repair feasible.csv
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
    /// Where the origin lies: corner or centred [default: told from the coordinates]
    #[arg(long)]
    frame: Option<Frame>,
    /// What each column holds, such as r,x,y or _,x,y,r [default: the titles, or else x,y,r]
    #[arg(long, value_name = "NAMES")]
    columns: Option<Columns>,
    /// Start another packing at each blank, comment or title line of a table
    #[arg(long)]
    split: bool,
    /// Check only the file's Kth packing, counted from 1
    #[arg(long, value_name = "K")]
    pick: Option<NonZeroUsize>,
    /// Print one line of JSON for each packing
    #[arg(long)]
    json: bool,
    /// Write a feasible packing close to this one: .csv, .pck or .svg, and otherwise JSON
    #[arg(long, value_name = "OUT")]
    repair: Option<PathBuf>,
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
        let entries = self.read(path).with_context(|| source.to_string())?;
        let count = entries.len();
        let mut numbered: Vec<_> = (1..).zip(entries).collect();
        if let Some(pick) = self.pick {
            numbered.retain(|(number, _)| *number == pick.get());
            ensure!(
                !numbered.is_empty(),
                "--pick must be from 1 to {count} for {source}"
            );
        }
        let destination = |out| Destination::new(out, path, numbered.len());
        let destination = self.repair.as_deref().map(destination).transpose()?;

        let (mut findings, mut allowance) = (Vec::new(), Allowance::default());
        for (number, entry) in numbered {
            let finding = Finding::new(number, entry, destination.as_ref(), &mut allowance);
            findings.push(finding.with_context(|| format!("{source}: packing {number}"))?);
        }
        let written = destination.map(|destination| destination.write(&findings));
        for finding in &findings {
            print(match self.json {
                true => json::line(finding),
                false => text::paragraph(finding, &source, count),
            })?;
        }
        let feasible = findings
            .iter()
            .filter(|finding| finding.survey.feasible())
            .count();
        if findings.len() > 1 && !self.json {
            print(format_args!("{feasible} of {count} packings are feasible"))?;
        }
        if let Some(outcome) = written.transpose()? {
            note(outcome);
        }
        Ok((feasible == findings.len()).into())
    }

    fn read(&self, path: Option<&Path>) -> anyhow::Result<Vec<Entry>> {
        let options = Options {
            width: self.width.clone(),
            height: self.height.clone(),
            frame: self.frame,
            columns: self.columns,
            split: self.split,
        };
        Ok(match path {
            Some(path) => formats::read(std::fs::File::open(path)?, &options)?,
            None => formats::read(io::stdin().lock(), &options)?,
        })
    }
}
