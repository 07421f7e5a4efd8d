//! What the host holds for one running guest, and the limits that it enforces on it.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use wasmtime::{Engine, Memory, ResourceLimiter, Store, UpdateDeadline};
use wasmtime_wasi::WasiCtxBuilder;
use wasmtime_wasi::p1::WasiP1Ctx;
use wasmtime_wasi::p2::pipe::MemoryInputPipe;

use super::engine::TICK;
use super::output::{Stderr, Stdout};
use super::{Failure, RunOptions};
use crate::terms;

const RANDOM_SEED: u64 = 0;

pub(super) struct Guest {
    pub wasi: WasiP1Ctx,
    pub stdout: Stdout,
    pub stderr: Stderr,
    pub budget: u64,
    /// Set once the module is instantiated, before any of its code runs.
    pub memory: Option<Memory>,
}

impl Guest {
    pub fn store(engine: &Engine, stdin: String, options: &RunOptions) -> Store<Self> {
        // The builder starts with no directory, argument or variable, and nothing adds one.
        let wasi = WasiCtxBuilder::new()
            .stdin(MemoryInputPipe::new(stdin))
            .secure_random(Xoshiro256PlusPlus::seed_from_u64(RANDOM_SEED))
            .build_p1();
        let guest = Self {
            wasi,
            stdout: Stdout::new(options.keep_history),
            stderr: Stderr::default(),
            budget: options.fuel,
            memory: None,
        };
        let mut store = Store::new(engine, guest);
        store.limiter(|guest| guest);
        watch(&mut store, options);
        store
    }
}

/// Counts only the ticks in which the guest ran, so a suspended process trips no backstop.
fn watch(store: &mut Store<Guest>, options: &RunOptions) {
    let (cancel, backstop) = (options.cancel.clone(), options.backstop);
    let mut time_left = backstop;
    store.set_epoch_deadline(1);
    store.epoch_deadline_callback(move |_| {
        if cancel.is_cancelled() {
            return Err(Failure::Cancelled.into());
        }
        time_left = time_left
            .checked_sub(TICK)
            .ok_or(Failure::Backstop(backstop))?;
        Ok(UpdateDeadline::Continue(1))
    });
}

/// Growth is refused by rule alone. If the system then fails to supply what was approved, the run
/// ends, since an answer of -1 would let the host's state into the guest's output.
impl ResourceLimiter for Guest {
    fn memory_growing(
        &mut self,
        _current: usize,
        desired: usize,
        declared_maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        Ok(desired <= terms::MAX_MEMORY.min(declared_maximum.unwrap_or(usize::MAX)))
    }

    fn memory_grow_failed(&mut self, error: wasmtime::Error) -> wasmtime::Result<()> {
        Err(Failure::Host(format!("{error:#}")).into())
    }

    fn table_growing(
        &mut self,
        _current: usize,
        desired: usize,
        declared_maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        Ok(desired <= terms::MAX_TABLE_ELEMENTS.min(declared_maximum.unwrap_or(usize::MAX)))
    }

    fn instances(&self) -> usize {
        1
    }

    fn tables(&self) -> usize {
        1
    }

    fn memories(&self) -> usize {
        1
    }
}
