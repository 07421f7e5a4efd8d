//! `reftool draw`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use exact::{Instance, Rational};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::line::Line;
use crate::set_file::SetFile;
use crate::{Outcome, hidden};

const SIZES: RangeInclusive<usize> = 20..=100;
const LARGEST_DENOMINATOR: i64 = 12;

/// Draws a hidden set: distinct instances, none from the sample
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  reftool draw --out ~/hidden/items.jsonl")]
pub struct Draw {
    /// A new file, outside the checkout
    #[arg(long, value_name = "FILE")]
    pub out: PathBuf,
    /// Instances in all
    #[arg(long, default_value_t = 96, value_name = "N")]
    pub count: usize,
    /// How many of them are squares [default: a sixth]
    #[arg(long, value_name = "N")]
    pub squares: Option<usize>,
    /// Makes the draw repeatable, and so guessable [default: from the system, and not kept]
    #[arg(long)]
    pub seed: Option<u64>,
}

impl Draw {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        if let Some(refusal) = hidden::refuse_inside(&self.out)? {
            return Ok(refusal);
        }
        if self.out.exists() {
            return Ok(Outcome::No(format!(
                "refused: {} exists, and a draw cannot be repeated; name a new file",
                self.out.display()
            )));
        }
        let squares = self.squares.unwrap_or(self.count / 6);
        ensure!(
            self.count >= squares.max(1),
            "--count must be at least 1, and at least --squares"
        );
        let mut random = match self.seed {
            Some(seed) => Xoshiro256PlusPlus::seed_from_u64(seed),
            None => {
                let mut seed = [0; 32];
                getrandom::fill(&mut seed)?;
                Xoshiro256PlusPlus::from_seed(seed)
            }
        };
        let (all_squares, all_rectangles) = outside_sample()?
            .into_iter()
            .partition(|instance| *instance.width() == Rational::from_integer(1.into()));
        let mut drawn = choose(all_squares, squares, "squares", &mut random)?;
        drawn.extend(choose(
            all_rectangles,
            self.count - squares,
            "rectangles",
            &mut random,
        )?);
        let shuffled = choose(drawn, self.count, "instances", &mut random)?;

        let lines = (1..)
            .zip(shuffled)
            .map(|(number, instance)| Line::bare(number, instance));
        SetFile::open(&self.out, lines.collect())?.save()?;
        Ok(Outcome::Yes(format!(
            "{}: {} instances, {squares} of them squares. Next: reftool solve",
            self.out.display(),
            self.count
        )))
    }
}

/// Every instance that the rules allow, but for the sample's.
fn outside_sample() -> Result<Vec<Instance>> {
    let sample = store::set::parse_lines(sample::ITEMS, search::MAX_CIRCLES, |_, instance, _| {
        Ok(instance)
    })?;
    let fractions = (1..=LARGEST_DENOMINATOR)
        .flat_map(|q| (q..=2 * q).map(move |p| Rational::new(p.into(), q.into())));
    let widths: BTreeSet<Rational> = fractions.collect();
    let all = SIZES.flat_map(|n| {
        widths
            .iter()
            .map(move |width| Instance::new(n, width.clone()))
    });
    let mut all: Vec<Instance> = all.collect::<Result<_, _>>()?;
    all.retain(|instance| !sample.contains(instance));
    Ok(all)
}

fn choose(
    mut pool: Vec<Instance>,
    count: usize,
    kind: &str,
    random: &mut Xoshiro256PlusPlus,
) -> Result<Vec<Instance>> {
    ensure!(
        count <= pool.len(),
        "the rules allow only {} distinct {kind} outside the sample, not {count}",
        pool.len()
    );
    Ok((0..count)
        .map(|_| pool.swap_remove(random.random_range(0..pool.len())))
        .collect())
}
