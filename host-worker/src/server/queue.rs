//! Takes requests in turn, and runs their guests off the async thread.

use std::sync::Arc;

use exact::Instance;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::ServerOptions;
use crate::{Cancel, Packer, RunOptions};

pub(super) struct Queue {
    packer: Packer,
    options: ServerOptions,
    /// A permit for each request that is running or waiting.
    places: Semaphore,
    /// A permit for each running guest.
    cores: Arc<Semaphore>,
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Queue {
    pub fn new(packer: Packer, options: ServerOptions) -> Self {
        let jobs = options.jobs.get().min(Semaphore::MAX_PERMITS);
        let places = jobs.saturating_add(options.queue);
        Self {
            places: Semaphore::new(places.min(Semaphore::MAX_PERMITS)),
            cores: Arc::new(Semaphore::new(jobs)),
            packer,
            options,
        }
    }

    /// A place for one request, unless the queue is full.
    pub fn admit(&self) -> Option<SemaphorePermit<'_>> {
        self.places.try_acquire().ok()
    }

    /// The packer's line for an instance, if it gives one. Dropping the future stops the guest.
    pub async fn answer(&self, instance: Instance) -> Option<String> {
        let core = Arc::clone(&self.cores).acquire_owned().await.ok()?;
        let options = RunOptions {
            backstop: self.options.backstop,
            keep_history: self.options.keep_history,
            ..RunOptions::with_fuel(self.options.fuel)
        };
        let _stop = CancelOnDrop(options.cancel.clone());
        let (packer, observer) = (self.packer.clone(), self.options.observer.clone());
        let search = tokio::task::spawn_blocking(move || {
            let run = packer.run(&instance, &options);
            if let Some(observe) = observer {
                observe(&instance, &run);
            }
            // Held until here, since a cancelled guest occupies its core until it has stopped.
            drop(core);
            run.result.ok().map(|answer| answer.line)
        });
        search.await.ok()?
    }
}
