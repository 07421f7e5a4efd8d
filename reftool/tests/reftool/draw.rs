use std::collections::BTreeSet;

use exact::{Instance, to_f64};

use crate::Folder;

fn instances(bytes: &[u8]) -> Vec<Instance> {
    store::set::parse_lines(bytes, |_, instance, _| Ok(instance)).unwrap()
}

#[test]
fn a_draw_keeps_the_rules() {
    let folder = Folder::new();
    let sample = instances(include_bytes!("../../../sample/items.jsonl"));
    // The second takes every instance that the rules allow: 81 sizes of 47 widths, less the sample.
    for (options, count, squares) in [
        ("--out a/set.jsonl", 96, 16),
        ("--out b/set.jsonl --count 3795 --squares 79", 3795, 79),
    ] {
        folder.run(&format!("draw {options}"), 0);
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
    folder.says(
        "draw --out c.jsonl --count 80 --squares 80",
        2,
        "only 79 distinct squares",
    );
}

#[test]
fn only_a_given_seed_repeats() {
    let folder = Folder::new();
    for options in ["a", "b", "c --seed 5", "d --seed 5"] {
        folder.run(&format!("draw --out {options}"), 0);
    }
    assert_ne!(folder.read("a"), folder.read("b"));
    assert_eq!(folder.read("c"), folder.read("d"));
    folder.says("draw --out c", 1, "exists");
    assert_eq!(folder.read("c"), folder.read("d"));
}

#[test]
fn no_hidden_set_is_written_inside_a_checkout() {
    let folder = Folder::unsolved();
    folder.write("checkout/packer-wasm/Cargo.toml", "");
    std::os::unix::fs::symlink(folder.path("checkout/packer-wasm"), folder.path("link")).unwrap();
    for out in [
        "checkout/set",
        "checkout/new/deep/set",
        "link/set",
        "link/../set",
        "absent/../checkout/set",
    ] {
        folder.says(&format!("draw --out {out}"), 1, "inside the checkout");
        folder.says(
            &format!("solve set.jsonl --out {out}"),
            1,
            "inside the checkout",
        );
    }
    assert_eq!(
        std::fs::read_dir(folder.path("checkout")).unwrap().count(),
        1
    );
    folder.run("draw --out checkout/../hidden", 0);
}
