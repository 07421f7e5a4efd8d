//! What the limits on compile cost let through, and how soon they refuse the rest.
//!
//! `cargo bench --bench compile` finds the largest accepted module of each costly shape, and
//! compiles it in a process of its own to learn its peak memory, which needs Linux.

#[path = "../tests/worker/costly.rs"]
mod costly;

use std::env;
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use host_worker::{Packer, Scan};

use costly::{SHAPES, Shape};

fn main() -> Result<()> {
    let wanted = env::args().nth(1).unwrap_or_default();
    if let Some(shape) = SHAPES.into_iter().find(|shape| shape.0 == wanted) {
        return measure(shape);
    }
    println!(
        "{:<24}{:>18}{:>10}{:>9}{:>12}",
        "shape", "largest accepted", "compiles", "memory", "refusal"
    );
    for (name, ..) in SHAPES {
        let status = Command::new(env::current_exe()?).arg(name).status()?;
        ensure!(status.success(), "{name} failed");
    }
    Ok(())
}

fn measure((name, too_large, module): Shape) -> Result<()> {
    let sizes: Vec<_> = (1..too_large).collect();
    let accepted = sizes.partition_point(|&size| Scan::of(&module(size)).rejections.is_empty());
    let (largest, refused) = (module(accepted), module(too_large));

    let started = Instant::now();
    Packer::load(&largest)?;
    let compiling = started.elapsed();
    let started = Instant::now();
    ensure!(Packer::load(&refused).is_err(), "{name} was not refused");
    let refusing = started.elapsed();

    let status = fs_err::read_to_string("/proc/self/status")?;
    let mut words = status
        .split_whitespace()
        .skip_while(|&word| word != "VmHWM:");
    let peak: u64 = words.nth(1).context("no peak memory")?.parse()?;
    let (kilobytes, megabytes) = (largest.len() / 1000, peak / 1000);
    println!("{name:<24}{kilobytes:>15} kB{compiling:>10.1?}{megabytes:>6} MB{refusing:>12.1?}");
    Ok(())
}
