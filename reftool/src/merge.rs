//! `reftool merge`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::line::Line;
use crate::set_file::{self, SetFile};
use crate::shard::{ShardMark, instances_sha256};
use crate::summary::summary;
use crate::{Outcome, hidden};

/// Joins the shards of `solve --shard` into the file that one machine would have written
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  reftool merge ~/hidden/shard-*.jsonl --out ~/hidden/items.jsonl"
)]
pub struct Merge {
    /// Every shard, in any order
    #[arg(required = true)]
    shards: Vec<PathBuf>,
    /// Where to write the set; it may be the file that the shards came from
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

struct Part<'a> {
    path: &'a Path,
    mark: ShardMark,
    lines: Vec<Line>,
}

impl Merge {
    /// Runs the command.
    pub fn run(self) -> Result<Outcome> {
        let mut parts: Vec<Part> = self
            .shards
            .iter()
            .map(|path| Part::read(path))
            .collect::<Result<_>>()?;
        for shard in &self.shards {
            if let Some(refusal) = hidden::refuse_leak(shard, &self.out)? {
                return Ok(refusal);
            }
        }
        let faults = faults(&parts);
        if !faults.is_empty() {
            return Ok(Outcome::No(faults.join("\n")));
        }
        parts.sort_by_key(|part| part.mark.index);
        let expected = parts[0].mark.whole.instances_sha256.clone();
        let mut ranked: Vec<(usize, Line)> = parts
            .into_iter()
            .flat_map(|part| part.lines.into_iter().enumerate())
            .collect();
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut lines: Vec<Line> = ranked.into_iter().map(|(_, line)| line).collect();
        if instances_sha256(&lines) != expected {
            return Ok(Outcome::No(
                "the shards do not add up to their set: a line was added, dropped or moved".into(),
            ));
        }
        lines.iter_mut().for_each(|line| line.shard = None);
        let mut file = SetFile::open(&self.out, lines)?;
        file.save()?;
        Ok(Outcome::Yes(format!(
            "{}: {}",
            self.out.display(),
            summary(&file.lines)
        )))
    }
}

impl<'a> Part<'a> {
    fn read(path: &'a Path) -> Result<Self> {
        let lines = set_file::read(path)?;
        let mark = lines[0].shard.clone();
        let mut mark = mark.with_context(|| {
            format!(
                "{} is not a shard; `reftool solve --shard I/N` writes one",
                path.display()
            )
        })?;
        mark.solved = lines
            .iter()
            .all(|line| line.shard.as_ref().is_some_and(|mark| mark.solved));
        Ok(Self { path, mark, lines })
    }
}

fn faults(parts: &[Part]) -> Vec<String> {
    let (first, count) = (
        &parts[0],
        parts[0].mark.whole.shards.min(store::set::MAX_INSTANCES),
    );
    let (mut faults, mut seen) = (Vec::new(), BTreeMap::new());
    for Part { path, mark, .. } in parts {
        let (name, index) = (path.display(), mark.index);
        if mark.whole != first.mark.whole {
            faults.push(format!(
                "{name} and {} differ in their set, shard count, seed, budget or version",
                first.path.display()
            ));
        } else if let Some(earlier) = seen.insert(index, path.display()) {
            faults.push(format!(
                "shard {index}/{count} is repeated: {earlier} and {name}"
            ));
        } else if !mark.solved {
            faults.push(format!(
                "shard {index}/{count} in {name} is unfinished; run its command again to resume"
            ));
        }
    }
    let missing = (1..=count).filter(|index| !seen.contains_key(index));
    faults.extend(missing.map(|index| format!("shard {index}/{count} is missing")));
    faults
}
