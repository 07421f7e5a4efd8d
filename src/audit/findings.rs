//! What an audit found, as JSON and as text.

use std::fmt;

use host_worker::{Measure, Packer, Rejection, Scan, terms};
use serde::Serialize;

use super::build_code::BuildCode;
use crate::packer::Chosen;

/// The version of the JSON's layout.
const SCHEMA: u32 = 1;

#[derive(Serialize)]
pub struct Findings {
    schema: u32,
    pub accepted: bool,
    /// Why it is refused.
    reasons: Vec<String>,
    contract_version: u32,
    /// `None` if the checkout was not safe to build.
    module: Option<Module>,
    /// `None` unless the packer is a checkout's.
    build_code: Option<Vec<BuildCode>>,
}

#[derive(Serialize)]
pub struct Module {
    origin: String,
    /// `None` for a file too large to be read to its end.
    sha256: Option<String>,
    /// `None` for a module that is not valid, or is over a limit.
    features: Option<Vec<&'static str>>,
    data_bytes: u64,
    limits: Vec<Measure>,
    run_limits: RunLimits,
    imports: Vec<Import>,
    #[serde(skip)]
    rejections: Vec<Rejection>,
}

#[derive(Serialize)]
struct RunLimits {
    fuel: u64,
    memory_bytes: usize,
    stack_bytes: usize,
    line_bytes: usize,
    backstop_s: u64,
}

#[derive(Serialize)]
struct Import {
    name: String,
    allowed: bool,
    /// What the host does for it, or why it is refused.
    effect: &'static str,
}

impl Module {
    pub fn examine(chosen: &Chosen) -> anyhow::Result<Self> {
        let mut scan = Scan::of(&chosen.bytes);
        if scan.rejections.is_empty() {
            match Packer::load(&chosen.bytes) {
                Err(fault @ Rejection::Host(_)) => return Err(fault.into()),
                loaded => scan.rejections.extend(loaded.err()),
            }
        }
        let features = scan.features_used(&chosen.bytes);
        let imports = scan.imports.into_iter().map(|import| Import {
            name: import.name,
            allowed: import.provided.is_ok(),
            effect: import.provided.map_or_else(|why| why, |host| host.effect),
        });
        Ok(Self {
            origin: chosen.origin.to_string(),
            sha256: (chosen.bytes.len() <= terms::MAX_MODULE).then_some(scan.sha256),
            features,
            data_bytes: scan.data_bytes,
            limits: scan.measures,
            run_limits: RunLimits {
                fuel: terms::BUDGET,
                memory_bytes: terms::MAX_MEMORY,
                stack_bytes: terms::MAX_STACK,
                line_bytes: terms::MAX_LINE,
                backstop_s: terms::BACKSTOP.as_secs(),
            },
            imports: imports.collect(),
            rejections: scan.rejections,
        })
    }
}

impl Findings {
    pub fn new(module: Option<Module>, build_code: Option<Vec<BuildCode>>) -> Self {
        let unknown = build_code.iter().flatten().filter(|code| !code.known);
        let unknown = unknown.map(|BuildCode { name, kind, .. }| {
            format!("it was not built, since {name} ({kind}) could run code outside the sandbox")
        });
        let rejections = module.iter().flat_map(|module| &module.rejections);
        let reasons: Vec<_> = unknown
            .chain(rejections.map(Rejection::to_string))
            .collect();
        Self {
            schema: SCHEMA,
            accepted: reasons.is_empty(),
            reasons,
            contract_version: terms::VERSION,
            module,
            build_code,
        }
    }
}

impl fmt::Display for Module {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "packer: {}", self.origin)?;
        if let Some(sha256) = &self.sha256 {
            writeln!(out, "SHA-256: {sha256}")?;
        }
        if self.limits.is_empty() {
            // It could not be read as a module, so there is nothing to list.
            return Ok(());
        }
        match self.features.as_deref() {
            Some([]) => writeln!(out, "features: none beyond WebAssembly 1.0")?,
            Some(features) => writeln!(out, "features: {}", features.join(", "))?,
            None => {}
        }
        writeln!(out, "embedded data: {} bytes", self.data_bytes)?;

        writeln!(out, "\nlimits")?;
        for Measure { what, found, limit } in &self.limits {
            writeln!(out, "  {what:<26}{found:>9} of {limit}")?;
        }
        writeln!(out, "  {}", self.run_limits)?;

        let none = if self.imports.is_empty() {
            ": none"
        } else {
            ""
        };
        writeln!(out, "\nimports{none}")?;
        for import in &self.imports {
            let refused = if import.allowed { "" } else { "REFUSED: " };
            writeln!(out, "  {:<43} {refused}{}", import.name, import.effect)?;
        }
        Ok(())
    }
}

impl fmt::Display for RunLimits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "each run: {} fuel, {} MiB of memory, {} KiB of stack, {} KiB a line, {} s backstop",
            self.fuel,
            self.memory_bytes >> 20,
            self.stack_bytes >> 10,
            self.line_bytes >> 10,
            self.backstop_s,
        )
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(module) = &self.module {
            writeln!(out, "{module}")?;
        }
        if let Some(build_code) = &self.build_code {
            let none = if build_code.is_empty() { ": none" } else { "" };
            writeln!(out, "build scripts and proc-macros{none}")?;
            for BuildCode { name, kind, known } in build_code {
                let status = if *known { "known" } else { "REFUSED" };
                writeln!(out, "  {name:<28} {kind:<14} {status}")?;
            }
            writeln!(out)?;
        }
        let verdict = if self.accepted { "accepted" } else { "refused" };
        write!(
            out,
            "verdict: {verdict} under contract {}",
            self.contract_version
        )?;
        if self.accepted {
            write!(
                out,
                "; it can reach no file, network, real clock or real randomness"
            )?;
        }
        let mut reasons = self.reasons.iter();
        reasons.try_for_each(|reason| write!(out, "\n  {reason}"))
    }
}
