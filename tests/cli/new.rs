//! `sumradii new`.

use std::fs;

use crate::SUMRADII;
use harness::GRID;
use harness::Scratch;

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
    scratch.write("grid.wasm", GRID);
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
    let scratch = Scratch::new(SUMRADII);
    scratch.write("mine/.notes", "keep");
    scratch.run("new mine").exits(1).says("not empty");
    assert_eq!(fs::read_dir(scratch.path("mine")).unwrap().count(), 1);
}
