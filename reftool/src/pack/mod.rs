//! `reftool pack`.

mod arena;
mod packomania;
mod portfolio;

use std::cmp::Ordering;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use exact::{Container, Packing, Rational, cut_decimal, full_number, parse_written};
use formats::{Format, Options, Signature, Standing, margin};
use num_traits::{Signed, ToPrimitive};
use serde_json::json;
use store::files;
use terminal::note;

use crate::Outcome;
use crate::provenance::TOOL;
use crate::records::{self, Attempt};
use crate::runs::BILLION;
pub(crate) use arena::Arena;
use portfolio::Limit;

const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Finds the best packing that it can, on every core. Ctrl-C keeps the best so far
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  reftool pack 500 --time 20s --out square-500.json
  reftool pack 21 --perimeter 4
  reftool pack 84 --from theirs.csv --author 'Your Name' --out csqv84.pck")]
pub struct Pack {
    /// The number of circles, from 1 to 10002
    #[arg(value_parser = clap::value_parser!(u16).range(1..=search::MAX_CIRCLES as i64))]
    n: u16,
    /// The width of a rectangle of height 1, from 1/20 to 20 [default: as in --from, or else 1]
    #[arg(value_parser = parse_length)]
    width: Option<Rational>,
    /// Packs the best rectangle that has this perimeter, of any shape
    #[arg(long, value_name = "P", value_parser = parse_length, conflicts_with = "width")]
    perimeter: Option<Rational>,
    /// How long to search, such as 20s or 2m [default: 10s]
    #[arg(long, value_parser = parse_time, conflicts_with = "budget")]
    time: Option<Duration>,
    /// Work to spend in all, in billions. The result is then the same on every machine
    #[arg(long, value_name = "BILLIONS", value_parser = parse_budget)]
    budget: Option<u64>,
    /// Independent searches that share --budget [default: two, or more for a large budget]
    #[arg(long, value_name = "N", requires = "budget")]
    runs: Option<NonZeroU32>,
    /// Another seed searches afresh
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Packings to start from, of about N circles, in any layout that `sumradii check` reads
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The literal or array to read from a script, notebook or archive
    #[arg(long, requires = "from")]
    name: Option<String>,
    /// Also writes the packing to a .json, .csv, .pck or .svg file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Signs a .pck for Packomania, and exits 1 unless it meets that site's rules
    #[arg(long, value_name = "NAMES", requires = "out")]
    author: Option<String>,
    /// Enters the result in a folder of records, as `hunt` does
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
}

fn parse_length(text: &str) -> Result<Rational> {
    let length = parse_written(text.trim()).map_err(|cause| anyhow!("it {cause}"))?;
    ensure!(length.is_positive(), "it must be above 0");
    Ok(length.reduced())
}

/// A bare number counts seconds.
fn parse_time(text: &str) -> Result<Duration> {
    match text.trim().parse() {
        Ok(seconds) => Ok(Duration::try_from_secs_f64(seconds)?),
        Err(_) => Ok(humantime::parse_duration(text)?),
    }
}

fn parse_budget(text: &str) -> Result<u64> {
    let billions = parse_written(text.trim()).map_err(|cause| anyhow!("it {cause}"))?;
    let work = (billions * Rational::from_integer(BILLION.into())).floor();
    work.to_integer()
        .to_u64()
        .context("it must lie from 0 to 1e10")
}

/// The end of a command that makes one search again.
pub(crate) fn replay_options(seed: u64, work: u64) -> String {
    let billions = full_number(&Rational::new(work.into(), BILLION.into()));
    format!("--seed {seed} --budget {billions} --runs 1")
}

impl Pack {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        let (container, given) = self.read()?;
        let arena = Arena::new(self.n.into(), container)?;
        let out = self.out.as_deref();
        let out = out.map(|path| self.destination(path, &arena)).transpose()?;
        if let Some(folder) = &self.records {
            records::enter(folder, Vec::new())?;
        }

        let limit = match self.budget {
            Some(work) => Limit::Work(work, self.runs),
            None => Limit::Time(self.time.unwrap_or(DEFAULT_TIME)),
        };
        let best = portfolio::search(&arena, &given, self.seed, limit)?;
        let command = format!(
            "{} {}",
            self.problem()?,
            replay_options(best.seed, best.work)
        );
        let (rectangle, packing) = (&best.rectangle, &best.packing);
        let sum = packing.sum();
        note(format_args!(
            "n = {}: feasible, sum of radii {}",
            self.n,
            cut_decimal(&sum, 15)
        ));
        note(standing(Standing::of(&sum, arena.n, &arena.container)));
        note(format_args!("with {TOOL}, this makes it again: {command}"));

        let signature = Signature {
            author: self.author.as_deref(),
            command: Some(&command),
        };
        let text = Format::Json.write_signed(rectangle, packing, signature);
        // Printed first, so that a file which cannot be written does not lose the search.
        terminal::print(text.trim_end())?;
        if let Some((path, format)) = out {
            files::write(path, format.write_signed(rectangle, packing, signature))?;
        }
        let contacts = self.author.as_ref().map(|_| packomania::contacts(packing));
        if let Some(folder) = &self.records {
            let attempt = Attempt {
                container: arena.container,
                rectangle: best.rectangle,
                packing: best.packing,
                provenance: json!({"by": "pack", "tool": TOOL, "command": command}),
                is_ours: self.from.is_none(),
                command: Some(command).filter(|_| self.from.is_none()),
            };
            records::enter(folder, vec![attempt])?
                .into_iter()
                .for_each(note);
        }
        Ok(contacts.unwrap_or(Outcome::Yes(String::new())))
    }

    /// The container, and the packings to start from.
    fn read(&self) -> Result<(Container, Vec<Packing>)> {
        let Some(path) = &self.from else {
            let one = || Rational::from_integer(1.into());
            let (width, height) = (self.width.clone().unwrap_or_else(one), one());
            let rectangle = Container::Rectangle(exact::Rectangle { width, height });
            let perimeter = self.perimeter.clone().map(Container::Perimeter);
            return Ok((perimeter.unwrap_or(rectangle), Vec::new()));
        };
        let options = Options {
            width: self.width.clone(),
            height: self
                .width
                .as_ref()
                .map(|_| Rational::from_integer(1.into())),
            perimeter: self.perimeter.clone(),
            name: self.name.clone(),
            ..Options::default()
        };
        let name = path.display();
        let entries = formats::read(fs_err::File::open(path)?, &options);
        let entries = entries.with_context(|| name.to_string())?;
        let container = entries[0].container.clone();
        ensure!(
            entries.iter().all(|entry| entry.container == container),
            "the packings of {name} have different containers; give WIDTH or --perimeter"
        );
        Ok((
            container,
            entries.into_iter().map(|entry| entry.packing).collect(),
        ))
    }

    /// Finds what is wrong with `--out` before the search is paid for.
    fn destination<'a>(&self, path: &'a Path, arena: &Arena) -> Result<(&'a Path, Format)> {
        let format = Format::of_path(path)?;
        if let Some(from) = &self.from {
            files::ensure_not_input(path, Some(from))?;
        }
        files::ensure_writable(path)?;
        if let Some(author) = &self.author {
            packomania::ensure_signable(author, format, &arena.container)?;
        }
        Ok((path, format))
    }

    /// The start of a command that poses this problem.
    fn problem(&self) -> Result<String> {
        let mut words = vec!["reftool".into(), "pack".into(), self.n.to_string()];
        words.extend(self.width.as_ref().map(full_number));
        let options = [
            ("--perimeter", self.perimeter.as_ref().map(full_number)),
            (
                "--from",
                self.from.as_ref().map(|path| path.display().to_string()),
            ),
            ("--name", self.name.clone()),
        ];
        for (option, value) in options {
            words.extend(value.into_iter().flat_map(|value| [option.into(), value]));
        }
        Ok(shlex::try_join(words.iter().map(String::as_str))?)
    }
}

fn standing(standing: Option<Standing>) -> String {
    let Some(standing) = standing else {
        return "the tables have no best known sum for this problem".into();
    };
    let margin = margin(&standing.difference);
    let relation = match standing.order() {
        Ordering::Less => format!("{margin} short of"),
        Ordering::Equal => "a tie with".into(),
        Ordering::Greater => format!("{margin} ahead of"),
    };
    let (sum, credit) = (full_number(&standing.best.sum), standing.best.credit());
    format!("that is {relation} the table's {sum} ({credit})")
}
