//! Run folders that earlier releases wrote open, whole. `tests/stored/v1` is from commit d6079d8.

use exact::{check, cut_decimal};
use harness::{GRID, Scratch};
use serde_json::to_value;
use store::InstanceSet;
use store::run::{RunFolder, SUM_PLACES};

use crate::SUMRADII;

fn version_1() -> Scratch {
    let scratch = Scratch::new(SUMRADII);
    scratch.copy(harness::root().join("tests/stored/v1"), ".");
    scratch
}

#[test]
fn every_field_of_version_1_is_read() {
    let scratch = version_1();
    let set = InstanceSet::read(&scratch.path("items.jsonl")).unwrap();
    for (folder, packings) in [("run", 3), ("partial", 3), ("graded", 0)] {
        let stored = |name: &str| scratch.json(format!("{folder}/{name}"));
        let run = RunFolder::read(&scratch.path(folder)).unwrap();
        assert_eq!(to_value(&run.result).unwrap(), stored("result.json"));
        assert_eq!(
            to_value(&run.scores).unwrap(),
            stored("items.json")["item_scores"]
        );
        assert_eq!(run.result.items_sha256.as_ref(), Some(&set.sha256));
        assert_eq!(run.packings().unwrap().len(), packings);
        let Some(record) = &run.record else { continue };
        assert_eq!(to_value(record).unwrap(), stored("run.json"));
        for (index, packing) in run.packings().unwrap().into_iter().enumerate() {
            let packing = packing.unwrap();
            check(&set.entries[index].instance, &packing).unwrap();
            let sum = cut_decimal(&packing.sum(), SUM_PLACES);
            assert_eq!(record.instances[index].sum, Some(sum));
        }
    }
}

#[test]
fn runs_of_version_1_compare_with_each_other() {
    let scratch = version_1();
    let compared = scratch.run("compare graded run").exits(1);
    compared
        .prints("wins: 0, ties: 3, losses: 0")
        .says("the page is");
    assert!(scratch.read("run/comparison.html").contains("<circle"));
}

#[test]
fn a_new_run_knows_the_files_of_version_1_as_ours() {
    let scratch = version_1();
    scratch.write("grid.wasm", GRID);
    for folder in ["run", "graded", "partial"] {
        let run = format!("run --items items.jsonl --packer grid.wasm --out {folder}");
        scratch.run(&run).exits(0);
        assert_eq!(scratch.path(folder).read_dir().unwrap().count(), 5);
    }
}
