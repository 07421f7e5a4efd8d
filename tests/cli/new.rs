//! `sumradii new`.

use std::fs;
use std::process::Command;

use harness::{Finished, GRID, Scratch};

use crate::SUMRADII;

/// The ends of the ranges that the worker serves, and two instances of the benchmark.
const INSTANCES: [(usize, &str); 5] = [
    (1, "1/20"),
    (26, "1"),
    (57, "19/12"),
    (1000, "20"),
    (1000, "1/20"),
];

/// The scores of `packer`, and those of the grid packer.
fn scores_beside_the_grid(scratch: &Scratch, packer: &str) -> [Vec<f64>; 2] {
    let item =
        |(n, width): &(usize, &str)| format!(r#"{{"n": {n}, "width": "{width}", "ref": "1"}}"#);
    let items: Vec<_> = INSTANCES.iter().map(item).collect();
    scratch
        .write("items.jsonl", items.join("\n"))
        .write("grid.wasm", GRID);
    [packer, "grid.wasm"].map(|packer| {
        scratch
            .run(&format!("run --items items.jsonl --packer {packer}"))
            .exits(0);
        serde_json::from_value(scratch.json("result/items.json")["item_scores"].take()).unwrap()
    })
}

#[test]
#[ignore = "needs the wasm target"]
fn a_new_packer_builds_and_scores_as_the_grid_does() {
    let scratch = Scratch::new(SUMRADII);
    scratch
        .run("new mine")
        .exits(0)
        .says("cargo build --target wasm32-wasip1");
    let module = checkout::build(&scratch.path("mine"), &["--target-dir=target"]).unwrap();
    scratch.write("mine.wasm", fs::read(module).unwrap());
    let [mine, grid] = scores_beside_the_grid(&scratch, "mine.wasm");
    assert_eq!(mine, grid);
}

fn new_in_c() -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    scratch
        .run("new mine --language c")
        .exits(0)
        .says("Edit main.c");
    scratch
}

fn make(scratch: &Scratch) {
    let made = Finished::of(Command::new("make").current_dir(scratch.path("mine")));
    assert_eq!(made.exits(0).stderr, "", "the compiler warned");
}

#[test]
#[ignore = "needs .ci/install-clang"]
fn a_new_packer_in_c_builds_and_scores_nearly_as_the_grid_does() {
    let scratch = new_in_c();
    make(&scratch);
    // This width reaches the packer as a decimal.
    let long_width = format!("1.{}", "3".repeat(100));
    scratch
        .run(&format!("pack 30 {long_width} --packer mine/packer.wasm"))
        .exits(0);
    let [mine, grid] = scores_beside_the_grid(&scratch, "mine/packer.wasm");
    assert_eq!(mine.len(), INSTANCES.len());
    for (mine, grid) in mine.into_iter().zip(grid) {
        assert!(
            (0.0..2e-9).contains(&(grid - mine)),
            "{mine} against {grid}"
        );
    }
}

#[test]
#[ignore = "needs .ci/install-clang"]
fn a_packer_in_c_keeps_its_last_line_when_the_fuel_runs_out() {
    let scratch = new_in_c();
    let source = r#"#include <stdio.h>
        int main(void) {
            char line[256];
            fgets(line, sizeof line, stdin);
            for (int i = 9; i >= 3; i--) printf("{\"circles\":[[\"1/2\",\"1/2\",\"1/%d\"]]}\n", i);
            for (volatile unsigned spin = 0;; spin++) {}
        }"#;
    scratch.write("mine/main.c", source);
    make(&scratch);
    scratch
        .run("pack 1 --packer mine/packer.wasm --budget 0.001")
        .exits(0)
        .prints("1/3");
}

#[test]
fn a_folder_that_is_not_empty_is_left_alone() {
    let scratch = Scratch::new(SUMRADII);
    scratch.write("mine/.notes", "keep");
    scratch.run("new mine").exits(1).says("not empty");
    assert_eq!(fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
}
