//! The grid incumbent: equal circles in rows and columns.

use std::error::Error;
use std::io;

use exact::{Instance, grid};

fn main() -> Result<(), Box<dyn Error>> {
    let instance = Instance::from_json(&serde_json::from_reader(io::stdin().lock())?)?;
    println!("{}", grid(&instance).to_wire());
    Ok(())
}
