//! The engine's settings, its ticking epoch, and compilation under a time limit.

use std::num::NonZeroUsize;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use wasmtime::wasmparser::WasmFeatures;
use wasmtime::{Config, Engine, Module};

use super::Rejection;
use crate::prices::Prices;
use crate::terms;

/// How often a running guest is checked for cancellation and against the backstop.
pub(super) const TICK: Duration = Duration::from_millis(10);

/// How many frames a trap's message names.
const BACKTRACE_FRAMES: Option<NonZeroUsize> = NonZeroUsize::new(12);

/// The extensions of WebAssembly 1.0 that a packer may use: those of WebAssembly 2.0.
pub const FEATURES: [(&str, WasmFeatures); 6] = [
    ("bulk-memory", WasmFeatures::BULK_MEMORY),
    ("multivalue", WasmFeatures::MULTI_VALUE),
    ("nontrapping-fptoint", WasmFeatures::SATURATING_FLOAT_TO_INT),
    ("reference-types", WasmFeatures::REFERENCE_TYPES),
    ("sign-ext", WasmFeatures::SIGN_EXTENSION),
    ("simd128", WasmFeatures::SIMD),
];

pub(super) fn allowed_features() -> WasmFeatures {
    // `externref` would need a garbage collector, which this build of the engine lacks.
    let base = WasmFeatures::WASM1 - WasmFeatures::GC_TYPES;
    FEATURES.iter().fold(base, |all, (_, one)| all | *one)
}

/// Compiles on a thread of its own, because neither fuel nor the epoch bounds compilation.
pub(super) fn compile(module: Vec<u8>, settings: &Config) -> Result<Module, Rejection> {
    let engine = start_engine(settings).map_err(Rejection::host)?;
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new()
        .name("compile".into())
        .spawn(move || sender.send(Module::from_binary(&engine, &module)).is_ok())
        .map_err(Rejection::host)?;
    // Waiting a second at a time leaves out any time that the process spends suspended.
    for _ in 0..terms::COMPILE_TIMEOUT.as_secs() {
        let cause = match receiver.recv_timeout(Duration::from_secs(1)) {
            Ok(Ok(module)) => return Ok(module),
            Ok(Err(error)) => format!("{error:#}"),
            Err(RecvTimeoutError::Disconnected) => "the compiler panicked".into(),
            Err(RecvTimeoutError::Timeout) => continue,
        };
        return Err(Rejection::Compilation(cause));
    }
    Err(Rejection::CompileTimeout)
}

/// The engine leaves NaNs as the processor makes them, so a module must come through [`super::nan`].
pub(super) fn settings(prices: &Prices) -> Result<Config, Rejection> {
    let mut config = Config::new();
    config
        .wasm_features(WasmFeatures::all(), false)
        .wasm_features(allowed_features(), true)
        .consume_fuel(true)
        .operator_cost(prices.operator_cost())
        .epoch_interruption(true)
        .max_wasm_stack(terms::MAX_STACK)
        .wasm_backtrace_max_frames(BACKTRACE_FRAMES)
        // Go writes tens of thousands of data segments. Unless they become one image of the memory,
        // the engine compiles code for each.
        .memory_init_cow(true)
        .memory_guaranteed_dense_image_size(terms::MAX_MEMORY as u64);
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    fix_instruction_set(&mut config).map_err(Rejection::host)?;
    Ok(config)
}

fn start_engine(settings: &Config) -> wasmtime::Result<Engine> {
    let engine = Engine::new(settings)?;
    let ticking = engine.weak();
    thread::Builder::new().name("epoch".into()).spawn(move || {
        while let Some(engine) = ticking.upgrade() {
            engine.increment_epoch();
            thread::sleep(TICK);
        }
    })?;
    Ok(engine)
}

/// Stack frames follow the generated code. Generating the same code on every x86-64-v3 host makes
/// a deep recursion overflow at the same depth on all of them.
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn fix_instruction_set(config: &mut Config) -> wasmtime::Result<()> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("fma")
        && is_x86_feature_detected!("lzcnt");
    if supported {
        config.target("x86_64-unknown-linux-gnu")?;
        // SAFETY: these flags only choose instructions, and the engine checks each against the
        // processor before it loads any code.
        #[allow(unsafe_code)]
        unsafe {
            config.cranelift_flag_enable("x86-64-v3");
            config.cranelift_flag_enable("has_avx");
        }
    }
    Ok(())
}
