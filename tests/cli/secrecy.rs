//! A set from outside a checkout is not copied into it, where a packer's build could read it.

use std::path::Path;

use harness::Scratch;

use crate::guests::{TWO_CIRCLES, printing};
use crate::run::prepared;

const REFERENCE: &str = "1.2345677";

fn beside_a_checkout() -> Scratch {
    let set = format!(r#"{{"n": 2, "width": "2", "ref": "{REFERENCE}"}}"#);
    let scratch = prepared(&set, &printing(TWO_CIRCLES));
    scratch.write("checkout/packer-wasm/Cargo.toml", "");
    scratch
}

/// The files in the checkout that tell of the instance, its reference or its packing.
fn telling(scratch: &Scratch) -> Vec<String> {
    let files = scratch.files().into_iter().filter(|(path, contents)| {
        let text = String::from_utf8_lossy(contents);
        let signs = ["2345677", "\"circles\"", "<circle", "W = 2"];
        path.starts_with("checkout") && signs.iter().any(|sign| text.contains(sign))
    });
    let name = |path: &Path| path.file_name().unwrap().display().to_string();
    files.map(|(path, _)| name(&path)).collect()
}

fn run(scratch: &Scratch, items: &str, out: &str) -> harness::Finished {
    let arguments = format!("run --packer packer.wasm --items {items} --out {out}");
    scratch.run(&arguments).exits(0)
}

#[test]
fn a_run_on_an_outside_set_leaves_only_scores_in_the_checkout() {
    let scratch = beside_a_checkout();
    std::os::unix::fs::symlink("checkout/packer-wasm", scratch.path("link")).unwrap();
    for out in ["checkout/result", "link/deep/result"] {
        let finished = run(&scratch, "items.jsonl", out);
        finished
            .prints("METRIC mean_ratio=0.81")
            .says("scores alone");
        assert_eq!(telling(&scratch), [""; 0]);
    }
    let compared = scratch.run("compare checkout/result link/deep/result");
    compared.exits(1).prints("NO STEP");
}

#[test]
fn nor_does_a_comparison_bring_it_in() {
    let scratch = beside_a_checkout();
    run(&scratch, "items.jsonl", "outside");
    run(&scratch, "items.jsonl", "checkout/result");
    assert!(scratch.read("outside/run.json").contains("2345677"));
    for runs in [
        "outside checkout/result",
        "outside outside --out checkout/page.html",
    ] {
        let compared = scratch.run(&format!("compare {runs}"));
        compared.exits(1).says("scores alone").says("the page is");
        assert_eq!(telling(&scratch), [""; 0]);
    }
}

#[test]
fn a_practice_set_in_the_checkout_gets_every_file() {
    let scratch = beside_a_checkout();
    std::fs::rename(scratch.path("items.jsonl"), scratch.path("checkout/mine")).unwrap();
    run(&scratch, "checkout/mine", "checkout/result");
    scratch.run("compare checkout/result checkout/result");
    let all = [
        "mine",
        "comparison.html",
        "packings.jsonl",
        "report.html",
        "run.json",
    ];
    assert_eq!(telling(&scratch), all);
}
