//! Loads a packer once, and runs it on instances, each in a store of its own.

mod compile_cost;
mod engine;
mod guest;
mod host_calls;
mod imports;
mod nan;
mod output;
mod rejection;
mod run;
mod scan;

use std::fmt;
use std::time::Instant;

use exact::Instance;
use wasmtime::{Config, InstancePre, Store, TypedFunc};

pub use self::engine::FEATURES;
use self::guest::Guest;
pub use self::imports::{ALLOWED_IMPORTS, AllowedImport, Import};
pub use self::output::Line;
pub use self::rejection::{Measure, Rejection};
pub use self::run::{Answer, Cancel, Ending, Failure, Run, RunOptions};
pub use self::scan::{Scan, read_module};
use crate::prices::Prices;

/// Instantiation burns a platform-dependent amount of fuel, so it has its own allowance.
const INSTANTIATION_FUEL: u64 = 1 << 40;

/// A packer that has passed the scan and been compiled. Clones are cheap and share the code.
#[derive(Clone)]
pub struct Packer {
    linked: InstancePre<Guest>,
    sha256: String,
}

impl Packer {
    /// Scans and compiles a binary module. None of its code runs.
    ///
    /// ```
    /// let module = wat::parse_str(r#"(module (import "env" "system" (func)))"#)?;
    /// let rejection = host_worker::Packer::load(&module).unwrap_err();
    /// assert!(rejection.to_string().contains("env.system"));
    /// # Ok::<(), wat::Error>(())
    /// ```
    pub fn load(module: &[u8]) -> Result<Self, Rejection> {
        Self::load_with_prices(module, &Prices::CONTRACT)
    }

    /// Like [`Packer::load`], but compiles only if the engine's cache in `folder` lacks the module.
    /// A cache that cannot be read or written is passed over.
    ///
    /// The cache holds native code, so nobody else may be able to write to `folder`. The engine
    /// also deletes from it whatever it does not recognise.
    #[cfg(feature = "cache")]
    pub fn load_cached(module: &[u8], folder: &std::path::Path) -> Result<Self, Rejection> {
        let mut cache = wasmtime::CacheConfig::new();
        cache.with_directory(folder);
        let mut settings = engine::settings(&Prices::CONTRACT)?;
        settings.cache(wasmtime::Cache::new(cache).ok());
        Self::load_with(module, &settings)
    }

    /// Like [`Packer::load`], with other prices than the contract's. This is for calibration.
    pub fn load_with_prices(module: &[u8], prices: &Prices) -> Result<Self, Rejection> {
        Self::load_with(module, &engine::settings(prices)?)
    }

    fn load_with(module: &[u8], settings: &Config) -> Result<Self, Rejection> {
        let scan = Scan::of(module);
        if let Some(rejection) = scan.rejections.into_iter().next() {
            return Err(rejection);
        }
        let module = engine::compile(nan::add_fix_ups(module)?, settings)?;
        let linked = host_calls::link(&module).map_err(Rejection::host)?;
        let packer = Self {
            linked,
            sha256: scan.sha256,
        };
        // A segment that does not fit, or a `_start` of another type, shows only at this step.
        let mut store = Guest::store(module.engine(), String::new(), &RunOptions::default());
        match packer.instantiate(&mut store) {
            Ok(_) => Ok(packer),
            Err(error) => Err(Rejection::Instantiation(format!("{error:#}"))),
        }
    }

    /// The SHA-256 of the module, in lower-case hexadecimal.
    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    /// Runs the packer on this thread, which needs 1 MiB of free stack. Rust's threads have 2 MiB.
    pub fn run(&self, instance: &Instance, options: &RunOptions) -> Run {
        let started = Instant::now();
        let engine = self.linked.module().engine();
        let mut store = Guest::store(engine, input_line(instance, options), options);
        let stopped = self.instantiate(&mut store).and_then(|start| {
            store.set_fuel(options.fuel)?;
            start.call(&mut store, ())
        });
        let fuel_left = store.get_fuel().expect("the engine meters fuel");
        let fuel_used = options.fuel.saturating_sub(fuel_left);
        let Guest { stdout, stderr, .. } = store.into_data();
        Run::conclude(stopped, fuel_used, stdout, stderr, started.elapsed())
    }

    fn instantiate(&self, store: &mut Store<Guest>) -> wasmtime::Result<TypedFunc<(), ()>> {
        store.set_fuel(INSTANTIATION_FUEL)?;
        let instance = self.linked.instantiate(&mut *store)?;
        store.data_mut().memory = instance.get_memory(&mut *store, "memory");
        instance.get_typed_func(store, "_start")
    }
}

impl fmt::Debug for Packer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Packer").field(&self.sha256).finish()
    }
}

fn input_line(instance: &Instance, options: &RunOptions) -> String {
    let (n, width, fuel) = (
        instance.n(),
        exact::write_number(instance.width()),
        options.fuel,
    );
    let seed = options.seed.map(|seed| format!(r#","seed":{seed}"#));
    let seed = seed.unwrap_or_default();
    format!("{{\"n\":{n},\"width\":\"{width}\",\"fuel\":{fuel}{seed}}}\n")
}
