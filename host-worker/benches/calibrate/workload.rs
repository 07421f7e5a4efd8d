//! Builds the guests, and counts the operators that each workload executes.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use exact::{Instance, parse_number};
use host_worker::prices::{Class, Prices};
use host_worker::{Ending, Failure, Packer, Run, RunOptions, read_module, terms};
use serde::{Deserialize, Serialize};

const PACKER_INSTANCES: [(usize, &str); 3] = [(26, "1"), (60, "3/2"), (100, "7/4")];
const PACKER_FUEL: u64 = terms::BUDGET / 20;
const NO_PRICES: Prices = Prices([0; Class::ALL.len()]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Fitted,
    Packer,
    HeldOut,
    Outlier,
}

/// A fixed piece of work. Its fuel is linear in the prices, so one count serves every table.
#[derive(Clone, Serialize, Deserialize)]
pub struct Workload {
    pub name: String,
    pub role: Role,
    n: usize,
    width: String,
    /// The fuel for host calls and for bytes copied, which no class covers.
    fixed_fuel: u64,
    counts: Vec<u64>,
}

impl Workload {
    fn new(name: String, role: Role, n: usize, width: &str) -> Self {
        Self {
            name,
            role,
            n,
            width: width.into(),
            fixed_fuel: 0,
            counts: Vec::new(),
        }
    }

    pub fn fuel(&self, prices: &Prices) -> u64 {
        let priced = self.counts.iter().zip(prices.0);
        let costs = priced.map(|(count, price)| count * u64::from(price));
        self.fixed_fuel + costs.sum::<u64>()
    }

    fn run(&self, guest: &Packer) -> Result<Run> {
        let instance = Instance::new(self.n, parse_number(&self.width)?)?;
        let options = RunOptions {
            seed: Some(1),
            ..RunOptions::with_fuel(PACKER_FUEL)
        };
        Ok(guest.run(&instance, &options))
    }

    /// Runs to the end, which a workload must reach for its counts to belong together.
    pub fn complete(&self, guest: &Packer) -> Result<(u64, f64)> {
        let run = self.run(guest)?;
        let ending = run.result.context(run.stderr)?.ending;
        ensure!(ending == Ending::Exited, "{} ran out of fuel", self.name);
        let fuel = run.fuel_used.context("the fuel was not counted")?;
        Ok((fuel, run.wall_time.as_secs_f64()))
    }
}

/// Each module, with the workloads that it runs.
pub struct Guests(pub [(Vec<u8>, Vec<Workload>); 2]);

impl Guests {
    pub fn prepare(packer: Option<PathBuf>) -> Result<Self> {
        let corpus = read_module(&build("fuel-corpus")?)?;
        let packer = read_module(&packer.map_or_else(|| build("packer-wasm"), Ok)?)?;
        let kernels = counted(&corpus, list_kernels)?;
        let searches = counted(&packer, |_| {
            let search = |(n, w)| Workload::new(format!("packer, n = {n}"), Role::Packer, n, w);
            Ok(PACKER_INSTANCES.map(search).to_vec())
        })?;
        Ok(Self([(corpus, kernels), (packer, searches)]))
    }
}

fn scratch() -> &'static Path {
    Path::new(env!("CARGO_TARGET_TMPDIR"))
}

fn build(package: &str) -> Result<PathBuf> {
    let target = scratch().parent().context("there is no target folder")?;
    let status = Command::new(env!("CARGO"))
        .args(["build", "--release", "--target", "wasm32-wasip1"])
        .args(["--package", package, "--target-dir"])
        .arg(target)
        .status()?;
    ensure!(status.success(), "{package} does not build");
    Ok(target.join(format!("wasm32-wasip1/release/{package}.wasm")))
}

/// The corpus names kernel n, and is silent past its last.
fn list_kernels(corpus: &Packer) -> Result<Vec<Workload>> {
    let mut kernels = Vec::new();
    loop {
        let mut kernel = Workload::new(String::new(), Role::Fitted, kernels.len() + 1, "1");
        let output = match kernel.run(corpus)?.result {
            Err(Failure::NoAnswer { .. }) => return Ok(kernels),
            result => result?.output,
        };
        kernel.name = output["kernel"].as_str().context("no name")?.into();
        kernel.role = Role::deserialize(&output["role"])?;
        kernels.push(kernel);
    }
}

/// With one class priced at 1 and the others at 0, the fuel used counts that class's operators.
fn counted(module: &[u8], list: fn(&Packer) -> Result<Vec<Workload>>) -> Result<Vec<Workload>> {
    let unpriced = Packer::load_with_prices(module, &NO_PRICES)?;
    let classes = format!("{:?}", Class::ALL);
    let rules = [
        classes.as_bytes(),
        include_bytes!("../../src/prices/classify.rs"),
        include_bytes!("../../src/terms.rs"),
        include_bytes!("workload.rs"),
        unpriced.sha256().as_bytes(),
    ];
    let key = hex::encode(<sha2::Sha256 as sha2::Digest>::digest(rules.concat()));
    let cache = scratch().join(format!("operator-counts-{key}.json"));
    if cache.exists() {
        return Ok(serde_json::from_slice(&fs_err::read(&cache)?)?);
    }

    let mut workloads = list(&unpriced)?;
    for workload in &mut workloads {
        workload.fixed_fuel = workload.complete(&unpriced)?.0;
    }
    eprintln!("counting the operators of {} workloads", workloads.len());
    for &class in Class::ALL {
        let mut prices = NO_PRICES;
        prices.0[class as usize] = 1;
        let guest = Packer::load_with_prices(module, &prices)?;
        for workload in &mut workloads {
            let fuel = workload.complete(&guest)?.0;
            workload.counts.push(fuel - workload.fixed_fuel);
        }
    }
    fs_err::write(&cache, serde_json::to_vec(&workloads)?)?;
    Ok(workloads)
}
