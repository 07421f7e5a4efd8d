use formats::{Format, Options, read};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::archives::{COMPRESSED, NAMED};
use crate::layouts::{LITERALS, TABLES};
use crate::scripts::{HARMLESS, TWO_PACKINGS, notebook};
use crate::{THREE, npy, only};

/// Set `FUZZ_CASES` for a longer run.
#[test]
fn random_damage_gives_circles_or_a_printable_refusal() {
    let three = only(THREE);
    let mut files: Vec<Vec<u8>> = TABLES
        .iter()
        .chain(LITERALS)
        .chain(HARMLESS)
        .map(|&file| file.into())
        .collect();
    files.push(Format::Svg.write(three.container, &three.packing).into());
    files.push(npy(
        "<f8",
        "False",
        "(2, 3)",
        [0.25; 6].map(f64::to_le_bytes).concat(),
    ));
    files.extend([
        COMPRESSED.into(),
        NAMED.into(),
        notebook(&[TWO_PACKINGS]).into(),
    ]);
    let pieces: Vec<_> =
        "[ ] ( ) { } \" ' \\ , ; : = # / . - e 0 9 \n \t \0 é \u{2212} \u{a0} < > x r n"
            .split(' ')
            .chain([" "])
            .collect();
    let cases = std::env::var("FUZZ_CASES").map_or(30_000, |cases| cases.parse().unwrap());
    let mut accepted = 0;
    for seed in 0..cases {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut file = files[rng.random_range(0..files.len())].clone();
        for _ in 0..rng.random_range(1..5) {
            let start = rng.random_range(0..=file.len());
            let end = file
                .len()
                .min(start + [0, 1, 3, 20][rng.random_range(0..4)]);
            file.splice(
                start..end,
                pieces[rng.random_range(0..pieces.len())].bytes(),
            );
        }
        match read(&file[..], &Options::default()) {
            Ok(entries) => {
                assert!(
                    entries
                        .iter()
                        .all(|entry| !entry.packing.circles.is_empty()),
                    "seed {seed}"
                );
                accepted += 1;
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control), "seed {seed}"),
        }
    }
    assert!(accepted > cases / 20 && accepted < cases / 2, "{accepted}");
}
