//! A packer: it reads an instance and prints packings, of which the last counts. See README.md.

use std::error::Error;
use std::io;

/// `n` circles in a rectangle of width `p / q` and height 1.
struct Instance {
    n: u128,
    p: u128,
    q: u128,
}

fn main() -> Result<(), Box<dyn Error>> {
    let instance = read_instance()?;
    // A first answer costs little, and stands if the fuel runs out before the next.
    print_packing(&grid(&instance));
    // Search here, and print each packing that is better than the last.
    Ok(())
}

fn read_instance() -> Result<Instance, Box<dyn Error>> {
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let value = |key: &str| {
        let words = line.split(['{', '}', '"', ':', ',', ' ']);
        let mut words = words.filter(|word| !word.is_empty());
        words.find(|&word| word == key);
        words.next().ok_or(format!("the input has no `{key}`"))
    };
    let width = value("width")?;
    let (p, q) = width.split_once('/').unwrap_or((width, "1"));
    // Numbers of 32 bits leave the grid's products room in 128.
    Ok(Instance {
        n: value("n")?.parse()?,
        p: p.parse::<u32>()?.into(),
        q: q.parse::<u32>()?.into(),
    })
}

/// Equal circles on the grid whose cells hold the largest circle, as exact `[x, y, r]`.
fn grid(&Instance { n, p, q }: &Instance) -> Vec<[String; 3]> {
    // Each radius is a numerator and a denominator.
    let by_size = |(a, b): &(u128, u128), (c, d): &(u128, u128)| (a * d).cmp(&(c * b));
    let radius = |columns: u128| {
        std::cmp::min_by((p, 2 * q * columns), (1, 2 * n.div_ceil(columns)), by_size)
    };
    let best = (1..=n).max_by(|&a, &b| by_size(&radius(a), &radius(b)));
    let columns = best.expect("n is at least 1");
    let (a, b) = radius(columns);
    let radii = |count: u128| format!("{}/{b}", count * a);
    let circle = |index| [2 * (index % columns) + 1, 2 * (index / columns) + 1, 1].map(radii);
    (0..n).map(circle).collect()
}

fn print_packing(circles: &[[String; 3]]) {
    println!("{{\"circles\": {circles:?}}}");
}
