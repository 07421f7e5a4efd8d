//! `sumradii new`.

use std::fs;

use crate::guests::{GRID, build};
use crate::scratch::Scratch;

#[test]
fn a_new_packer_builds_and_scores_as_the_grid_does() {
    let scratch = Scratch::new();
    scratch
        .run("new mine")
        .exits(0)
        .says("cargo build --target wasm32-wasip1");
    scratch.write("mine.wasm", build(&scratch.path("mine"), ""));
    scratch.write("grid.wasm", &*GRID);
    let items = [(1, "1/20"), (26, "1"), (57, "19/12"), (1000, "20")]
        .map(|(n, width)| format!(r#"{{"n": {n}, "width": "{width}", "ref": "1"}}"#));
    scratch.write("items.jsonl", items.join("\n"));
    let scores = |packer: &str| {
        scratch
            .run(&format!("run --items items.jsonl --packer {packer}"))
            .exits(0);
        scratch.read("result/items.json")
    };
    assert_eq!(scores("mine.wasm"), scores("grid.wasm"));
}

#[test]
fn a_folder_that_is_not_empty_is_left_alone() {
    let scratch = Scratch::new();
    scratch.write("mine/.notes", "keep");
    scratch.run("new mine").exits(1).says("not empty");
    assert_eq!(fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
}
