//! `report.html`, and the page that `compare` writes.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::SUMRADII;
use crate::guests::{ITEM, TWO_CIRCLES, printing, scripted, with_radius};
use harness::GRID;
use harness::{Finished, Scratch};

/// A folder's and a packer's name, and what a packer prints. No page may take it for markup.
const MARKUP: &str = "<img src=x onerror=document.title='broken'>";

/// Runs in `grid`, `failed` and [`MARKUP`], and the comparison of the first and the last.
fn pages() -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    let reference: Value = serde_json::from_str(TWO_CIRCLES).unwrap();
    let items = [
        json!({"n": 2, "width": "2", "ref": "1", "provenance": reference}),
        json!({"n": 26, "width": "1", "ref": "2.635983084919"}),
        json!({"n": 9, "width": "3/2", "ref": "1.4", "provenance": {"circles": MARKUP}}),
    ];
    let overlapping =
        r#"{"circles": [["1/2","1/2","1/2"], ["1.4","1/2","1/2"], ["1.95","0.05","0.05"]]}"#;
    scratch
        .write(
            "items.jsonl",
            items.map(|item| format!("{item}\n")).concat(),
        )
        .write("failing.jsonl", ITEM.replace("2,", "3,") + ITEM)
        .write("grid.wasm", GRID)
        .write(format!("{MARKUP}.wasm"), GRID)
        .write(
            "failing.wasm",
            scripted(&format!("{overlapping}\n"), MARKUP, ""),
        );
    scratch
        .run("run --items items.jsonl --packer grid.wasm --out grid")
        .exits(0);
    scratch
        .run("run --items failing.jsonl --packer failing.wasm --out failed")
        .exits(1);
    let mut named = scratch.command("run --items items.jsonl --packer");
    Finished::from(
        named
            .args([&format!("{MARKUP}.wasm"), "--out", MARKUP])
            .output()
            .unwrap(),
    )
    .exits(0);
    let mut compare = scratch.command("compare --out comparison.html grid");
    Finished::from(compare.arg(MARKUP).output().unwrap()).exits(1);
    scratch
}

#[track_caller]
fn assert_holds(page: &str, counts: &[(&str, usize)]) {
    for &(text, count) in counts {
        assert_eq!(page.matches(text).count(), count, "{text}");
    }
}

#[test]
fn the_pages_show_scores_packings_and_failures() {
    let scratch = pages();
    let counts = [
        ("class=\"circles\"", 4),
        ("class=\"chart\"", 4),
        (">2 of 3<", 1),
        (">0.8219577276<", 1),
        ("gives only the sum", 2),
    ];
    assert_holds(&scratch.read("grid/report.html"), &counts);
    let counts = [
        ("class=\"marked\"", 4),
        ("circles 1 and 2 overlap by 1e-1", 2),
        ("Invalid run: 2 of 2", 1),
        ("3 circles, not 2", 1),
        ("<img", 0),
    ];
    assert_holds(&scratch.read("failed/report.html"), &counts);
    let counts = [
        ("class=\"circles\"", 7),
        ("class=\"curve run1\"", 4),
        (">NO STEP<", 1),
        ("<img", 0),
    ];
    assert_holds(&scratch.read("comparison.html"), &counts);
}

#[test]
fn a_partial_run_is_marked_and_a_run_without_records_can_be_compared() {
    let scratch = Scratch::new(SUMRADII);
    scratch
        .write("items.jsonl", ITEM)
        .write("packer.wasm", printing(TWO_CIRCLES));
    for out in ["a", "b"] {
        scratch
            .run(&format!(
                "run --items items.jsonl --packer packer.wasm --budget 0.5 --out {out}"
            ))
            .exits(0);
    }
    assert_holds(&scratch.read("a/report.html"), &[("PARTIAL BUDGET", 1)]);
    fs::remove_file(scratch.path("a/run.json")).unwrap();
    scratch.run("compare a b").exits(1);
    assert_holds(
        &scratch.read("b/comparison.html"),
        &[("PARTIAL BUDGET", 1), ("kept no packings", 1)],
    );
    scratch
        .run("compare a b --out a/result.json")
        .exits(2)
        .says(".html");
}

#[test]
fn decimals_whose_fractions_pass_the_length_limit_are_shown() {
    let (scratch, tail) = (Scratch::new(SUMRADII), "0".repeat(100) + "1");
    let item = json!({"n": 2, "width": format!("2.{tail}"), "ref": format!("1.25{tail}")});
    scratch
        .write("items.jsonl", item.to_string())
        .write("packer.wasm", with_radius(&format!("0.25{tail}")))
        .run("run --items items.jsonl --packer packer.wasm --out long")
        .exits(0);
    let counts = [("class=\"circles\"", 1), (">0.7500000000<", 1)];
    assert_holds(&scratch.read("long/report.html"), &counts);
}

#[test]
#[ignore = "needs scripts/install-browser"]
fn the_pages_work_in_a_browser() {
    let scratch = pages();
    let mut python = Command::new(harness::root().join("target/browser/bin/python"));
    python.arg(harness::root().join("tests/cli/report_in_browser.py"));
    Finished::from(python.arg(scratch.path("")).arg(MARKUP).output().unwrap()).exits(0);
}
