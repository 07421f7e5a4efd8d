//! The worker: serves one packer over HTTP until it is told to stop.

use std::net::{SocketAddr, TcpListener};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use clap::Parser;
use exact::Instance;
use host_worker::{Failure, HostSpeed, Packer, Run, Server, ServerOptions, read_module, terms};
use tracing::{error, info, warn};

/// Serve a sandboxed packer: GET /healthz and POST /run, as CONTRACT.md describes.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  host-worker --packer packer.wasm --listen 127.0.0.1:8080"
)]
struct Args {
    /// The packer, built for wasm32-wasip1
    #[arg(long, value_name = "FILE.wasm")]
    packer: PathBuf,
    /// The IP address and port to listen on; port 0 picks a free one
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// How many instances to pack at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// How many further requests may wait; the next is refused with 503
    #[arg(long, value_name = "N", default_value_t = ServerOptions::default().queue)]
    queue: usize,
    /// The share of the fuel budget to give each instance; only 1 keeps the contract
    #[arg(long, value_name = "FRACTION", default_value = "1", value_parser = parse_budget)]
    budget: u64,
    /// If the worker cannot start, exit only once a client has connected
    #[arg(long)]
    await_client: bool,
}

fn parse_budget(text: &str) -> Result<u64> {
    let fraction = exact::to_f64(&exact::parse_number(text)?);
    terms::fraction_of_budget(fraction).context("it must be above 0 and at most 1")
}

fn main() -> ExitCode {
    let args: Args = terminal::arguments();
    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false)
        .init();
    let Err(error) = serve(&args);
    error!("{}", terminal::harmless(format_args!("{error:#}")));
    if args.await_client {
        // Our exit makes compose stop the grader, and one that is still starting would miss the
        // signal and leave no result. Its first probe shows that it is ready.
        let _ = TcpListener::bind(args.listen).and_then(|listener| listener.accept());
    }
    ExitCode::FAILURE
}

fn serve(args: &Args) -> Result<std::convert::Infallible> {
    // The worker holds nothing that needs saving, so it can go at once, even in mid-compilation.
    ctrlc::set_handler(|| process::exit(0)).context("cannot handle signals")?;

    let packer = Packer::load(&read_module(&args.packer)?)
        .with_context(|| format!("the packer {} is rejected", args.packer.display()))?;
    let (sha256, fuel) = (packer.sha256(), args.budget);
    info!(%sha256, contract_version = terms::VERSION, fuel, "packer loaded");
    if fuel != terms::BUDGET {
        warn!("this is not the contract's budget, so the scores are not comparable");
    }
    if let Some(warning) = HostSpeed::measure()?.warning() {
        warn!("{warning}");
    }

    let options = ServerOptions {
        listen: args.listen,
        jobs: args.jobs.map_or_else(thread::available_parallelism, Ok)?,
        queue: args.queue,
        fuel,
        observer: Some(Arc::new(log_outcome)),
        ..ServerOptions::default()
    };
    let server = Server::start(packer, options)
        .with_context(|| format!("cannot listen on {}", args.listen))?;
    info!("listening on {}", server.url());
    loop {
        thread::park();
    }
}

/// Instances are held-out data, so the log takes neither one nor anything that a guest wrote.
fn log_outcome(_: &Instance, run: &Run) {
    let outcome = run.outcome();
    match &run.result {
        Ok(_) => info!(%outcome, "item answered"),
        Err(cause @ (Failure::Backstop(_) | Failure::Host(_))) => warn!(%outcome, "{cause}"),
        Err(_) => warn!(%outcome, "item not answered"),
    }
}
