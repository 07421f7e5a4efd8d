//! The instances, each with the sum to reach.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use exact::{Instance, Rational};
use reftool::Outcome;
use reftool::draw::Draw;
use reftool::solve::Solve;
use store::InstanceSet;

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

/// The first `count` rectangles of `solved`, or of a new draw.
pub fn rectangles(solved: Option<PathBuf>, count: usize, budget: u32) -> Result<Vec<Case>> {
    let folder = tempfile::tempdir()?;
    let path = match solved {
        Some(path) => path,
        None => {
            let file = folder.path().join("items.jsonl");
            if let Outcome::No(reason) = (Draw {
                out: file.clone(),
                count,
                squares: Some(0),
                seed: None,
            })
            .run()?
            {
                bail!(reason);
            }
            Solve {
                file: file.clone(),
                out: None,
                budget,
                seed: 0,
                take: Vec::new(),
                shard: None,
            }
            .run()?;
            file
        }
    };
    let entries = InstanceSet::read(&path)?.entries.into_iter();
    let rectangles = entries
        .filter(|entry| *entry.instance.width() != one())
        .take(count);
    let cases: Vec<Case> = rectangles
        .map(|entry| Case {
            instance: entry.instance,
            reference: entry.reference,
        })
        .collect();
    ensure!(
        cases.len() == count,
        "{} has only {} rectangles",
        path.display(),
        cases.len()
    );
    Ok(cases)
}
