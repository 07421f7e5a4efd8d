//! Tests of the public interface. Random cases come from fixed seeds.

mod checks;
mod floats;
mod numbers;
mod repairs;

use exact::{Circle, Packing, Rational, Rectangle, parse_written};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

type Rng = Xoshiro256PlusPlus;

fn seeds(count: u64) -> impl Iterator<Item = (u64, Rng)> {
    (0..count).map(|seed| (seed, Rng::seed_from_u64(seed)))
}

fn number(text: &str) -> Rational {
    parse_written(text).unwrap()
}

fn rectangle(width: &str, height: &str) -> Rectangle {
    Rectangle {
        width: number(width),
        height: number(height),
    }
}

/// Reads `x y r; x y r`.
fn packing(rows: &str) -> Packing {
    let circle = |row: &str| {
        let numbers: Vec<_> = row.split_whitespace().map(number).collect();
        let [x, y, r] = numbers.try_into().unwrap();
        Circle { x, y, r }
    };
    Packing {
        circles: rows.split(';').map(circle).collect(),
    }
}

/// Circles on a lattice of 24ths in the 3/2 x 1 rectangle, where exact contacts are common.
/// Some numbers are then moved by far less than a float can show.
fn lattice_packing(rng: &mut Rng) -> Packing {
    let count = [2, 3, 5, 40][rng.random_range(0..4)];
    let mut draw = |steps: std::ops::RangeInclusive<i32>| {
        let on_lattice = Rational::new(rng.random_range(steps).into(), 24.into());
        let nudge = ["0", "0", "0", "0", "1e-30", "-1e-30", "1e-25/7"][rng.random_range(0..7)];
        on_lattice + number(nudge)
    };
    let circle = |_| Circle {
        x: draw(2..=34),
        y: draw(2..=22),
        r: draw(1..=3),
    };
    Packing {
        circles: (0..count).map(circle).collect(),
    }
}
