//! `sumradii pack`: one instance, straight through the sandbox.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use exact::{Instance, MAX_CIRCLES, Packing, Rational, Rectangle, check_output, cut_decimal, grid};
use host_worker::{Ending, Failure, Run, RunOptions, terms};
use serde_json::Value;
use store::files;

use crate::budget::Budget;
use crate::packer::{self, diagnosis::with_depth};
use store::run::{PackingLine, SUM_PLACES};
use terminal::{Verdict, note, print};

/// The shipped packer prints its first line within this share of the budget.
const FIRST_LINE_BUDGET: f64 = 0.01;

/// Pack N circles into a WIDTH x 1 rectangle, with the largest sum of radii
///
/// Prints {"n", "width", "circles"}, where each circle is an exact [x, y, r] and the origin is a
/// corner. The packing is checked with no tolerance, and is the same on every machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  sumradii pack 26
  sumradii pack 50 3/2 --budget 0.1 --out fifty.svg")]
pub struct Args {
    /// The number of circles, from 1 to 1000
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_CIRCLES as i64))]
    n: u16,
    /// The rectangle's width, from 1/20 to 20, such as 3/2 or 1.5
    #[arg(default_value = "1", value_parser = parse_width)]
    width: Rational,
    /// The packer to run [default: the checkout's, or else any that is built in]
    #[arg(long, value_name = "FILE.wasm")]
    packer: Option<PathBuf>,
    /// The share of the fuel budget to spend
    #[arg(long, value_name = "FRACTION", default_value = "1")]
    budget: Budget,
    /// Also write the packing to a .json, .csv, .pck or .svg file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn parse_width(text: &str) -> anyhow::Result<Rational> {
    let width = exact::parse_written(text.trim()).context("write it like 3/2 or 1.5")?;
    // The worker's grammar sets the longest width that a packer is given.
    let width = exact::parse_number(&exact::write_number(&width.reduced()))?;
    ensure!(terms::widths().contains(&width), packer::width_rule());
    Ok(width)
}

impl Args {
    pub fn execute(self) -> anyhow::Result<Verdict> {
        let instance = Instance::new(self.n.into(), self.width.clone())?;
        let out = self.out.as_deref().map(destination).transpose()?;
        let Some(packer) = packer::choose(self.packer.as_deref())?.load()? else {
            return Ok(Verdict::No);
        };
        let run = packer.run(&instance, &RunOptions::with_fuel(self.budget.fuel));
        if !run.stderr.is_empty() {
            note(format_args!("the packer's stderr:\n{}", run.stderr.trim()));
        }
        let packing = match self.packing(&instance, &run) {
            Ok(packing) => packing,
            Err(cause) => {
                note(format_args!("{instance}: {cause}"));
                return Ok(Verdict::No);
            }
        };
        note(format_args!(
            "{instance}: feasible, sum of radii {}, in {:.2} s and {:.1}% of the full budget",
            cut_decimal(&packing.sum(), SUM_PLACES),
            run.wall_time.as_secs_f64(),
            100.0 * run.fuel_used.unwrap_or_default() as f64 / terms::BUDGET as f64,
        ));
        print(PackingLine::new(&instance, &packing, None))?;
        if let Some((path, format)) = out {
            files::write(path, format.write(&Rectangle::of(&instance), &packing))?;
        }
        Ok(Verdict::Yes)
    }

    /// The packer's own answer, checked; but with no `--packer`, never less than the grid.
    fn packing(&self, instance: &Instance, run: &Run) -> Result<Packing, String> {
        let grid_because = |reason: &str| {
            note(format_args!("{reason}, so this is the grid"));
            Ok(grid(instance))
        };
        match &run.result {
            Ok(answer) => {
                let packing = checked(instance, &answer.output)?;
                if self.packer.is_none() && packing.sum() < grid(instance).sum() {
                    return grid_because("the packer's sum is below the grid's");
                }
                Ok(packing)
            }
            Err(Failure::NoAnswer {
                ending: Ending::OutOfFuel,
                ..
            }) if self.packer.is_none() && self.budget.fraction < FIRST_LINE_BUDGET => {
                grid_because("that budget ran out before the packer's first line")
            }
            Err(failure) => Err(format!("{}: {failure}", failure.kind())),
        }
    }
}

fn checked(instance: &Instance, output: &Value) -> Result<Packing, String> {
    check_output(instance, output).map_err(|failure| {
        let cause = format!("{}: {failure}", failure.kind());
        with_depth(cause, instance, Packing::from_wire(output).ok().as_ref())
    })
}

/// Finds what is wrong with `--out` before the search is paid for.
fn destination(path: &Path) -> anyhow::Result<(&Path, formats::Format)> {
    let format = formats::Format::of_path(path)?;
    files::ensure_writable(path)?;
    Ok((path, format))
}
