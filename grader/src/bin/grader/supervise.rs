//! Grades on one thread and watches from another, so that a signal or the run's deadline gets a
//! result at once, whatever the worker is doing.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use grader::{Client, Fault, Graded, REQUEST_LIMIT, RunFault, grade};
use store::InstanceSet;
use terminal::note;

use crate::settings::{Settings, saturating_duration, unix_now};

enum Event {
    Ready,
    Graded(Graded),
    Failed(RunFault),
}

/// A run in which every instance was graded, or met the deadline.
pub struct Finished {
    pub graded: Vec<Graded>,
    pub startup: Duration,
}

pub struct Supervisor {
    sender: Sender<Event>,
    events: Receiver<Event>,
}

impl Supervisor {
    /// From here on, SIGTERM and SIGINT end the run as `stopped`.
    pub fn start() -> Self {
        let (sender, events) = channel();
        let signals = sender.clone();
        let on_signal = move || drop(signals.send(Event::Failed(RunFault::Stopped)));
        if let Err(error) = ctrlc::set_handler(on_signal) {
            note(format_args!("a signal will leave no result: {error}"));
        }
        Self { sender, events }
    }

    pub fn run(self, set: &Arc<InstanceSet>, settings: Settings) -> Result<Finished, RunFault> {
        let Self { sender, events } = self;
        let thread_set = Arc::clone(set);
        thread::spawn(move || {
            let send = |event| drop(sender.send(event));
            let work = || grade_all(&thread_set, &settings.client, settings.startup_limit, send);
            if catch_unwind(AssertUnwindSafe(work)).is_err() {
                send(Event::Failed(RunFault::GraderError));
            }
        });

        let since_worker_start = || saturating_duration(unix_now() - settings.worker_started_at);
        let time_left = || {
            let left = |stop_at: Instant| stop_at.saturating_duration_since(Instant::now());
            settings.stop_at.map_or(Duration::MAX, left)
        };
        let (mut graded, mut startup, mut request_start) = (Vec::new(), None, None::<Instant>);
        while graded.len() < set.entries.len() {
            match events.recv_timeout(time_left()) {
                Ok(Event::Ready) => startup = Some(since_worker_start()),
                Ok(Event::Graded(item)) => graded.push(item),
                Ok(Event::Failed(fault)) => return Err(fault),
                Err(_) => {
                    let waited = request_start.map(|start| start.elapsed());
                    let late = |elapsed| Graded::failed(Fault::RunDeadline, elapsed);
                    graded.push(late(waited.unwrap_or_default()));
                    graded.resize(set.entries.len(), late(Duration::ZERO));
                }
            }
            request_start = Some(Instant::now());
        }
        let startup = startup.unwrap_or_else(since_worker_start);
        Ok(Finished { graded, startup })
    }
}

fn grade_all(set: &InstanceSet, client: &Client, startup_limit: Duration, send: impl Fn(Event)) {
    if let Err(not_ready) = client.wait_until_ready(startup_limit) {
        note(not_ready);
        return send(Event::Failed(RunFault::WorkerNotReady));
    }
    send(Event::Ready);
    for entry in &set.entries {
        send(Event::Graded(grade(client, entry, REQUEST_LIMIT)));
    }
}
