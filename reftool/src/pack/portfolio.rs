//! Independent searches of one problem, side by side.
//!
//! A search's course depends on its seed alone. So however they were ended, the winner's seed and
//! the work that it had spent by its last gain are enough to find the packing again.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use exact::{Container, Packing, Rectangle, to_f64};
use rayon::prelude::*;
use search::{Problem, Shaped, Task, Watch};

use super::Arena;
use crate::runs::{BILLION, longest_run, progress_bar};

/// The seeds of a portfolio's searches lie this far apart.
const SEED_STRIDE: u64 = 1_000_000;
const BAR_STEPS: usize = 1000;
const WATCH_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Clone, Copy)]
pub enum Limit {
    /// One search on each thread, for this long.
    Time(Duration),
    /// This much work in all, and how many searches share it.
    Work(u64, Option<NonZeroU32>),
}

impl Limit {
    /// The work for the search with this index, from 0, which is none past the last search. No
    /// search gets less when there is more in all, so more budget never gives a worse packing.
    fn budget(self, index: u64, n: usize) -> u64 {
        let longest = u64::from(longest_run(n)) * BILLION;
        match self {
            Self::Time(_) if index < rayon::current_num_threads() as u64 => u64::MAX,
            Self::Work(work, Some(runs)) if index < runs.get().into() => {
                work / u64::from(runs.get())
            }
            Self::Work(work, None) if index < 2 => (work / 2).min(longest),
            Self::Work(work, None) => work.saturating_sub(index * longest).min(longest),
            _ => 0,
        }
    }
}

/// A checked packing, and the arguments of the one search that gives it.
pub struct Best {
    pub rectangle: Rectangle,
    pub packing: Packing,
    pub seed: u64,
    pub work: u64,
}

/// Never less than the grid, or than any of the packings `given` that has n circles, polished.
pub fn search(arena: &Arena, given: &[Packing], seed: u64, limit: Limit) -> Result<Best> {
    let (start, watch) = (Instant::now(), Arc::new(Watch::default()));
    let on_signal = Arc::clone(&watch);
    ctrlc::set_handler(move || on_signal.stop())?;

    let mut answers = vec![(arena.grid()?, seed, 0)];
    let mut starts = Vec::new();
    for packing in given {
        let count = packing.circles.len();
        ensure!(
            count.abs_diff(arena.n) <= 4 + arena.n / 4,
            "a packing of {count} circles is too unlike one of {} to start from",
            arena.n
        );
        starts.push(arena.to_floats(packing)?);
        if count == arena.n {
            answers.push((arena.polish(packing)?, seed, 0));
        }
    }
    let found = showing_progress(start, limit, &watch, || {
        race(arena, starts, seed, limit, &watch)
    });
    if let Some((seed, shaped)) = found {
        answers.push((arena.to_exact(&shaped)?, seed, shaped.work));
    }
    let best = answers
        .into_iter()
        .rev()
        .max_by_key(|((_, packing), ..)| packing.sum());
    let ((rectangle, packing), seed, work) = best.expect("the grid is an answer");
    Ok(Best {
        rectangle,
        packing,
        seed,
        work,
    })
}

/// The best search's seed and packing, unless none had time for one.
fn race(
    arena: &Arena,
    starts: Vec<Shaped>,
    seed: u64,
    limit: Limit,
    watch: &Arc<Watch>,
) -> Option<(u64, Shaped)> {
    let width = starts
        .first()
        .map_or(to_f64(&arena.ratio()), |first| first.width);
    let starts = Vec::from_iter(starts.into_iter().map(|start| start.circles));
    let run = |(index, budget): (u64, u64)| {
        let task = Task {
            problem: Problem { n: arena.n, width },
            seed: seed.wrapping_add(index * SEED_STRIDE),
            budget,
            starts: &starts,
        };
        let shaped = match arena.container {
            Container::Perimeter(_) => search::solve_any_shape(&task, watch),
            Container::Rectangle(_) => search::solve_watched(&task, watch).map(|found| Shaped {
                width,
                circles: found.circles,
                work: found.work,
            }),
        };
        Some((task.seed, shaped.ok()?))
    };
    let budgets = (0..).map(|index| (index, limit.budget(index, arena.n)));
    let due = budgets
        .take_while(|&(_, budget)| budget > 0 && !watch.is_stopped())
        .par_bridge();
    // The seed breaks a tie, so that the threads' order cannot.
    let order =
        |a: &(u64, Shaped), b: &(u64, Shaped)| a.1.sum().total_cmp(&b.1.sum()).then(b.0.cmp(&a.0));
    due.filter_map(run).max_by(order)
}

/// Does `job` under a progress bar, and stops the searches when their time is up.
fn showing_progress<T>(start: Instant, limit: Limit, watch: &Watch, job: impl FnOnce() -> T) -> T {
    let (running, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = progress_bar("Packing", BAR_STEPS);
            while ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let share = match limit {
                    Limit::Time(time) => start.elapsed().div_duration_f64(time),
                    Limit::Work(work, _) => watch.spent() as f64 / work as f64,
                };
                if matches!(limit, Limit::Time(_)) && share >= 1.0 {
                    watch.stop();
                }
                bar.set_position((share.min(1.0) * BAR_STEPS as f64) as u64);
            }
            bar.finish_and_clear();
        });
        let _running = running;
        job()
    })
}

#[test]
fn no_search_gets_less_of_a_larger_budget() {
    let shares = |billions| {
        (0..4).map(move |index| Limit::Work(billions * BILLION, None).budget(index, 100))
    };
    for billions in [0, 2, 640, 1279, 1280, 1281, 1920, 2000] {
        assert_eq!(shares(billions).sum::<u64>(), billions * BILLION);
        assert!(
            shares(billions)
                .zip(shares(billions + 1))
                .all(|(less, more)| less <= more)
        );
    }
}
