//! The search on every core. An effort is cut into runs by its budget alone, so threads change nothing.

use std::collections::{BTreeSet, HashMap};
use std::sync::mpsc;

use anyhow::Result;
use exact::{Instance, Packing, grid, snap, to_f64};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use search::{Circle, Problem, Task};

use crate::line::Line;
use crate::provenance::{Discovery, Effort, Origin};
use crate::set_file::SetFile;

pub const BILLION: u64 = 1_000_000_000;

/// The longest run for n circles, in billions. Fresh runs gain more than a longer one would.
pub fn longest_run(n: usize) -> u32 {
    640 * n.div_ceil(250) as u32
}

/// A line to search, and the packings that it may start from.
pub struct Job {
    pub line: usize,
    pub starts: Starts,
}

impl Job {
    /// A job for each line that lacks the `effort`, with the `starts` for its n. A shard's lines are
    /// marked as solved or not.
    pub fn all_due(
        lines: &mut [Line],
        effort: &Effort,
        starts: impl Fn(usize) -> Starts,
    ) -> Vec<Self> {
        let mut jobs = Vec::new();
        for (index, line) in lines.iter_mut().enumerate() {
            let is_due = effort.budget > 0 && !line.was_searched(effort);
            if is_due {
                let starts = starts(line.instance.n());
                jobs.push(Self {
                    line: index,
                    starts,
                });
            }
            if let Some(mark) = &mut line.shard {
                mark.solved = !is_due;
            }
        }
        jobs
    }
}

/// Packings to start from, and the imports that they descend from.
#[derive(Default)]
pub struct Starts {
    packings: Vec<Vec<Circle>>,
    imports: BTreeSet<String>,
}

impl Starts {
    pub fn of<'a>(lines: impl Iterator<Item = &'a Line>) -> Self {
        let mut starts = Self::default();
        for backing in lines.filter_map(|line| line.backing.as_ref()) {
            starts.packings.push(backing.packing.to_floats());
            starts.imports.extend(backing.provenance.found.imports());
        }
        starts
    }
}

pub fn run_count(effort: &Effort, n: usize) -> u32 {
    effort.budget.div_ceil(longest_run(n))
}

/// The search's own arguments for one run of an effort.
pub fn seed_and_budget(effort: &Effort, run: u32, n: usize) -> (u64, u64) {
    // Never 0 for a small seed, so that a reference does not repeat the shipped packer's run.
    let seed = effort.seed.rotate_left(32) ^ u64::from(run);
    // Only the last run is cut short, so that more budget never gives less.
    let (longest, before) = (longest_run(n), run.saturating_sub(1));
    let left = effort.budget.saturating_sub(longest.saturating_mul(before));
    (seed, u64::from(left.min(longest)) * BILLION)
}

/// One run, counted from 1. It gives the grid, as start 0, where it finds nothing better.
pub fn run(instance: &Instance, effort: &Effort, run: u32, starts: &Starts) -> (Packing, Origin) {
    let (seed, budget) = seed_and_budget(effort, run, instance.n());
    let task = Task {
        problem: Problem {
            n: instance.n(),
            width: to_f64(instance.width()),
        },
        seed,
        budget,
        starts: &starts.packings,
    };
    let grid = grid(instance);
    let found = search::solve(&task, &mut |_| ()).ok().and_then(|found| {
        let snapped = snap(instance.width(), &found.circles).ok()?;
        (snapped.sum() > grid.sum()).then(|| (snapped.to_packing(), found.start, found.hop))
    });
    let (packing, start, hop) = found.unwrap_or((grid, 0, 0));
    let discovery = Discovery {
        effort: Effort {
            neighbours: !starts.packings.is_empty(),
            ..effort.clone()
        },
        run,
        start,
        hop,
    };
    if starts.imports.is_empty() {
        return (packing, Origin::Search(discovery));
    }
    let imports = starts.imports.clone();
    (packing, Origin::Refinement { discovery, imports })
}

pub fn progress_bar(label: &str, steps: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {percent}% in {elapsed}, {eta} left");
    let bar = ProgressBar::new(steps as u64).with_style(style.expect("the template is valid"));
    bar.enable_steady_tick(std::time::Duration::from_millis(250));
    bar.with_prefix(label.to_owned())
}

/// Searches the jobs in order, and saves the file as each one ends.
pub fn search_and_save(
    file: &mut SetFile,
    jobs: &[Job],
    effort: &Effort,
    label: &str,
) -> Result<()> {
    // A file that cannot be written should fail now, not after the first search.
    file.save()?;
    let instances: Vec<Instance> = file
        .lines
        .iter()
        .map(|line| line.instance.clone())
        .collect();
    let runs = |job: &Job| run_count(effort, instances[job.line].n());
    let bar = progress_bar(label, jobs.iter().map(|job| runs(job) as usize).sum());
    let (sender, results) = mpsc::channel();
    let saved = std::thread::scope(|scope| {
        scope.spawn(|| {
            let in_order = jobs
                .iter()
                .flat_map(|job| (1..=runs(job)).map(move |number| (job, number)));
            // Sending fails once a save has failed, which stops the search.
            in_order
                .par_bridge()
                .try_for_each_with(sender, |sender, (job, number)| {
                    let (packing, origin) = run(&instances[job.line], effort, number, &job.starts);
                    bar.inc(1);
                    sender
                        .send(Ended {
                            line: job.line,
                            number,
                            packing,
                            origin,
                        })
                        .ok()
                })
        });
        collect(file, results, effort)
    });
    bar.finish_and_clear();
    saved
}

struct Ended {
    line: usize,
    number: u32,
    packing: Packing,
    origin: Origin,
}

fn collect(file: &mut SetFile, results: mpsc::Receiver<Ended>, effort: &Effort) -> Result<()> {
    let mut in_hand: HashMap<usize, Vec<Ended>> = HashMap::new();
    while let Ok(first) = results.recv() {
        let mut changed = false;
        // All that has queued goes into one save, so quick searches of a large set stay linear.
        for ended in std::iter::once(first).chain(results.try_iter()) {
            let line = &mut file.lines[ended.line];
            let runs = in_hand.entry(ended.line).or_default();
            runs.push(ended);
            if runs.len() == run_count(effort, line.instance.n()) as usize {
                runs.sort_by_key(|ended| ended.number);
                for Ended {
                    packing, origin, ..
                } in runs.drain(..)
                {
                    line.offer(packing, origin)?;
                }
                line.record_search(effort);
                changed = true;
            }
        }
        if changed {
            file.save()?;
        }
    }
    Ok(())
}
