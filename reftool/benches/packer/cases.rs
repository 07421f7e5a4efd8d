//! The instances, each with the sum to reach.

use std::path::Path;

use anyhow::{Context, Result, bail};
use exact::{Instance, Rational};
use reftool::Outcome;
use reftool::draw::Draw;
use reftool::solve::Solve;
use store::InstanceSet;

/// Rectangles with more circles than this are the hard ones.
const LARGE: usize = 80;

pub struct Case {
    pub instance: Instance,
    pub reference: Rational,
}

fn one() -> Rational {
    Rational::from_integer(1.into())
}

pub fn squares() -> Result<Vec<Case>> {
    let case = |n| {
        Ok(Case {
            instance: Instance::new(n, one())?,
            reference: formats::best_known(n).context("no published sum")?.sum,
        })
    };
    (20..=100).map(case).collect()
}

/// The rectangles of a solved set.
pub fn rectangles(solved: &Path) -> Result<Vec<Case>> {
    let entries = InstanceSet::read(solved)?.entries.into_iter();
    let rectangles = entries.filter(|entry| *entry.instance.width() != one());
    let cases = rectangles.map(|entry| Case {
        instance: entry.instance,
        reference: entry.reference,
    });
    Ok(cases.collect())
}

/// Draws `count` rectangles, half of them large, and solves them with `budget` billions each.
pub fn fresh_rectangles(count: usize, budget: u32) -> Result<Vec<Case>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("items.jsonl");
    let draw = Draw {
        out: file.clone(),
        count: 8 * count,
        squares: Some(0),
        seed: None,
    };
    if let Outcome::No(reason) = draw.run()? {
        bail!(reason);
    }
    let (mut kept, mut wanted) = (String::new(), [count / 2, count.div_ceil(2)]);
    for line in fs_err::read_to_string(&file)?.lines() {
        let n = Instance::from_json(&serde_json::from_str(line)?)?.n();
        let wanted = &mut wanted[usize::from(n > LARGE)];
        if *wanted > 0 {
            *wanted -= 1;
            kept += &format!("{line}\n");
        }
    }
    fs_err::write(&file, kept)?;
    let solve = Solve {
        file: file.clone(),
        out: None,
        budget,
        seed: 0,
        take: Vec::new(),
        shard: None,
    };
    solve.run()?;
    rectangles(&file)
}
