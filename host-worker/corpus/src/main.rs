//! The corpus as a guest. The input's `n` picks a kernel, counting from 1, and it prints the result.

use std::error::Error;
use std::io;

use fuel_corpus::Kernel;
use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    let request: Value = serde_json::from_reader(io::stdin().lock())?;
    let number = request["n"].as_u64().ok_or("the request has no `n`")?;
    let kernels = Kernel::all();
    let kernel = kernels.get(number as usize - 1).ok_or("no such kernel")?;
    println!("\"{}\"", kernel.run());
    Ok(())
}
