use harness::Scratch;

use crate::{solved, unsolved};

fn sharded() -> Scratch {
    let folder = unsolved();
    for index in 1..=3 {
        folder
            .run(&format!(
                "solve set.jsonl --budget 2 --shard {index}/3 --out {index}"
            ))
            .exits(0);
    }
    folder
}

#[test]
fn merged_shards_equal_one_run() {
    let (folder, whole) = (sharded(), solved().read("set.jsonl"));
    folder
        .run("solve set.jsonl --budget 2 --shard 2/3 --out 2")
        .exits(0)
        .prints("searched 0");
    for out in ["merged.jsonl", "set.jsonl"] {
        folder.run(&format!("merge 3 1 2 --out {out}")).exits(0);
        assert_eq!(folder.read(out), whole);
    }
}

#[test]
fn a_faulty_shard_is_named_and_nothing_is_written() {
    let folder = sharded();
    folder
        .run("merge 1 3 --out out")
        .exits(1)
        .says("shard 2/3 is missing");
    folder
        .run("merge 1 2 3 3 --out out")
        .exits(1)
        .says("shard 3/3 is repeated");
    folder
        .run("solve set.jsonl --budget 1 --shard 3/3 --out weak")
        .exits(0);
    folder
        .run("merge 1 2 weak --out out")
        .exits(1)
        .says("weak and 1 differ");
    folder.write(
        "begun",
        folder
            .read("2")
            .replacen(r#""solved":true"#, r#""solved":false"#, 1),
    );
    folder
        .run("merge 1 begun 3 --out out")
        .exits(1)
        .says("shard 2/3 in begun is unfinished");
    folder.write("short", folder.read("2").lines().next().unwrap());
    folder
        .run("merge 1 short 3 --out out")
        .exits(1)
        .says("do not add up");
    folder
        .run("merge set.jsonl --out out")
        .exits(2)
        .says("not a shard");
    folder
        .run("solve set.jsonl --shard 0/3 --out out")
        .exits(2)
        .says("I from 1 to N");
    assert!(!folder.path("out").exists());
}
