//! Grades a worker of our own, and watches it from the inside meanwhile.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;
use exact::Instance;
use grader::{Client, Graded, grade};
use host_worker::{Packer, Run, Server, ServerOptions, terms};
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use store::{Entry, InstanceSet};

use super::record::record;
use store::run::InstanceRecord;
use terminal::note;

/// The backstop ends every search, so the grader's own limit only has to stay out of its way.
const PATIENCE: Duration = terms::BACKSTOP.saturating_mul(10);
const BAR: &str = "{bar:36} {pos}/{len} instances, {elapsed} so far{msg}";
const BAR_TICK: Duration = Duration::from_millis(250);

/// Runs of one instance differ in wall time alone, so a request may take any of them.
type Observed = Mutex<HashMap<Instance, Vec<Run>>>;

pub struct Worker {
    client: Client,
    observed: Arc<Observed>,
    jobs: NonZeroUsize,
    _server: Server,
}

impl Worker {
    pub fn start(packer: Packer, fuel: u64, jobs: NonZeroUsize) -> anyhow::Result<Self> {
        let observed = Arc::new(Observed::default());
        let log = Arc::clone(&observed);
        let observe = move |instance: &Instance, run: &Run| {
            let mut log = log.lock().expect("no thread panics with the lock");
            log.entry(instance.clone()).or_default().push(run.clone());
        };
        let options = ServerOptions {
            jobs,
            fuel,
            keep_history: true,
            observer: Some(Arc::new(observe)),
            ..ServerOptions::default()
        };
        let server = Server::start(packer, options).context("cannot listen on loopback")?;
        let client = Client::new(&server.url())?;
        client.wait_until_ready(PATIENCE)?;
        Ok(Self {
            client,
            observed,
            jobs,
            _server: server,
        })
    }

    /// Returns what came of each entry, in file order.
    pub fn grade_all(&self, set: &InstanceSet) -> anyhow::Result<Vec<(Graded, InstanceRecord)>> {
        let count = set.entries.len();
        let style = ProgressStyle::with_template(BAR).expect("the template is valid");
        let bar = ProgressBar::new(count as u64).with_style(style);
        bar.enable_steady_tick(BAR_TICK);
        let finished = AtomicUsize::new(0);
        let show_finished = |entry: &Entry| {
            let finished = finished.fetch_add(1, Ordering::Relaxed) + 1;
            bar.inc(1);
            bar.set_message(format!(", about {:#} left", HumanDuration(bar.eta())));
            if bar.is_hidden() {
                note(format_args!("[{finished}/{count}] {}", entry.instance));
            }
        };
        let pool = ThreadPoolBuilder::new().num_threads(self.jobs.get().min(count));
        // Instances differ in length, so each is a task of its own that an idle thread can take.
        let entries = set.entries.par_iter().with_max_len(1);
        let results = entries.map(|entry| {
            let result = self.grade_one(entry);
            show_finished(entry);
            result
        });
        let results = pool.build()?.install(|| results.collect());
        bar.finish_and_clear();
        Ok(results)
    }

    fn grade_one(&self, entry: &Entry) -> (Graded, InstanceRecord) {
        let graded = grade(&self.client, entry, PATIENCE);
        let mut observed = self
            .observed
            .lock()
            .expect("no thread panics with the lock");
        let run = observed.get_mut(&entry.instance).and_then(Vec::pop);
        drop(observed);
        let record = record(entry, &graded, run.as_ref());
        (graded, record)
    }
}
