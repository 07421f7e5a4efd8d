//! Sets that earlier releases wrote open, whole. `reftool/tests/stored/v1` is from commit d6079d8.

use harness::Scratch;

use crate::REFTOOL;

fn version_1() -> Scratch {
    let folder = Scratch::new(REFTOOL);
    folder.copy(harness::root().join("reftool/tests/stored/v1"), ".");
    folder
}

#[test]
fn sets_of_version_1_verify_and_are_saved_again_unchanged() {
    let folder = version_1();
    for name in ["solved", "published", "imported", "hunt"] {
        let verified = folder.run(&format!("verify {name}.jsonl"));
        verified.exits(0).prints("3 of 3 instances");
        folder
            .run(&format!("solve {name}.jsonl --budget 0 --out copy-{name}"))
            .exits(0);
        assert_eq!(
            folder.read(format!("copy-{name}")),
            folder.read(format!("{name}.jsonl"))
        );
    }
}

#[test]
fn shards_of_version_1_merge_into_the_set_that_it_solved_whole() {
    let folder = version_1();
    folder
        .run("merge shard-2.jsonl shard-1.jsonl --out merged")
        .exits(0);
    let solved = folder.read("solved.jsonl").replace(r#""note":"mine","#, "");
    assert_eq!(folder.read("merged"), solved);
}

#[test]
fn a_record_of_version_1_is_taken_in_with_its_sum() {
    let folder = version_1();
    folder.write("set.jsonl", r#"{"n": 112, "width": "1"}"#);
    let taken = folder.run("solve set.jsonl --budget 0 --take records/square-112.json");
    taken.exits(0).prints("took 1 of 1");
    let circles = &folder.json("set.jsonl")["provenance"]["circles"];
    assert_eq!(circles, &folder.json("records/square-112.json")["circles"]);
}
