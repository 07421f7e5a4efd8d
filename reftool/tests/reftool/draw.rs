use std::collections::BTreeSet;

use exact::{Instance, to_f64};

use harness::Scratch;

use crate::{REFTOOL, unsolved};

fn instances(bytes: &[u8]) -> Vec<Instance> {
    store::set::parse_lines(bytes, search::MAX_CIRCLES, |_, instance, _| Ok(instance)).unwrap()
}

#[test]
fn a_draw_keeps_the_rules() {
    let folder = Scratch::new(REFTOOL);
    let sample = instances(sample::ITEMS);
    // The second takes every instance that the rules allow: 81 sizes of 47 widths, less the sample.
    for (options, count, squares) in [
        ("--out a/set.jsonl", 96, 16),
        ("--out b/set.jsonl --count 3795 --squares 79", 3795, 79),
    ] {
        folder.run(&format!("draw {options}")).exits(0);
        let drawn = instances(folder.read(options.split(' ').nth(1).unwrap()).as_bytes());
        assert_eq!(
            (drawn.len(), drawn.iter().collect::<BTreeSet<_>>().len()),
            (count, count)
        );
        assert_eq!(
            drawn
                .iter()
                .filter(|instance| to_f64(instance.width()) == 1.0)
                .count(),
            squares
        );
        for instance in &drawn {
            assert!(
                (20..=100).contains(&instance.n())
                    && (1.0..=2.0).contains(&to_f64(instance.width()))
            );
            assert!(*instance.width().denom() <= 12.into() && !sample.contains(instance));
        }
    }
    folder
        .run("draw --out c.jsonl --count 80 --squares 80")
        .exits(2)
        .says("only 79 distinct squares");
}

#[test]
fn only_a_given_seed_repeats() {
    let folder = Scratch::new(REFTOOL);
    for options in ["a", "b", "c --seed 5", "d --seed 5"] {
        folder.run(&format!("draw --out {options}")).exits(0);
    }
    assert_ne!(folder.read("a"), folder.read("b"));
    assert_eq!(folder.read("c"), folder.read("d"));
    folder.run("draw --out c").exits(1).says("exists");
    assert_eq!(folder.read("c"), folder.read("d"));
}

#[test]
fn no_hidden_set_is_written_inside_a_checkout() {
    let folder = unsolved();
    folder.write("checkout/packer-wasm/Cargo.toml", "");
    std::os::unix::fs::symlink(folder.path("checkout/packer-wasm"), folder.path("link")).unwrap();
    for out in [
        "checkout/set",
        "checkout/new/deep/set",
        "link/set",
        "link/../set",
        "absent/../checkout/set",
    ] {
        folder
            .run(&format!("draw --out {out}"))
            .exits(1)
            .says("inside the checkout");
        folder
            .run(&format!("solve set.jsonl --out {out}"))
            .exits(1)
            .says("inside the checkout");
    }
    assert_eq!(
        std::fs::read_dir(folder.path("checkout")).unwrap().count(),
        1
    );
    folder.run("draw --out checkout/../hidden").exits(0);
}
